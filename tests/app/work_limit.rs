//! Reaching and raising the default work limit on the page, and showing very large expansions.

use crate::driver::Driver;
use crate::layout::build_scene;
use searchlab::i18n::Lang;
use searchlab::layout::state_index::StateIndex;
use searchlab::layout::tree::{DroppedSuccessors, Vertices};
use searchlab::scenario::Scenario;
use searchlab::search::{DEFAULT_WORK_LIMIT, NodeId, StopReason};
use searchlab::state::{Action, Edit, ExplorerAction, StepUnit};
use serde_json::{Value, json};
use std::time::Duration;

/// Opens an endless search whose work limit is `work_limit`, without running it.
fn open_walled_maze(work_limit: Duration) -> Driver {
    let scenario = Scenario::from_json(include_str!("../cases/regressions/walled-8x8.json")).unwrap();
    let mut driver = Driver::open_example("romania");
    driver.0.update(Action::Open(Scenario { work_limit: Some(work_limit), ..scenario }));
    driver
}

#[test]
fn continue_doubles_the_selected_count_and_the_scenario_reproduces_the_run() {
    let mut driver = open_walled_maze(Duration::from_millis(5));
    let run = driver.seek_end().frame().run;
    assert_eq!(run.stop_reason(), Some(StopReason::Budget));
    let selected_count = run.totals().selected;
    for factor in [2, 4] {
        let totals = driver.dispatch(ExplorerAction::ContinueSearch).frame().run.totals();
        assert_eq!(totals.selected, factor * selected_count);
        assert_eq!(Driver::load_scenario(&driver.0.scenario().to_json()).frame().run.totals(), totals);
    }
    driver.0.update(Action::Edit(Edit::DefaultLimits));
    assert_eq!(
        (driver.0.scenario().explicit_max_selected(), driver.0.scenario().work_limit),
        (None, Some(DEFAULT_WORK_LIMIT))
    );
}

#[test]
fn continue_after_stop_keeps_the_work_limit() {
    let mut driver = open_walled_maze(Duration::from_millis(5));
    let expected = driver.0.scenario().run().unwrap().totals();
    assert!(driver.dispatch(ExplorerAction::StopSearch).frame().run.stop_reason().is_none());
    assert_eq!(driver.dispatch(ExplorerAction::ContinueSearch).frame().run.totals(), expected);
    assert_eq!(driver.0.scenario().explicit_max_selected(), None);
}

/// Opens a graph that starts at S, with the given `nodes`, `edges` and `goals`, searched by `strategy` under
/// `textbook`.
fn open_graph(nodes: &Value, edges: &Value, goals: &Value, strategy: Value, textbook: &str) -> Driver {
    let problem = json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": ["S"], "goals": goals});
    Driver::load_scenario(
        &json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook}).to_string(),
    )
}

/// Computes what the page shows at the current position, and returns the first row of OPEN.
fn render_views(driver: &Driver) -> Option<NodeId> {
    assert!(!driver.0.explorer().narration().text(Lang::En).is_empty());
    assert!(driver.0.explorer().graph_overlay(&mut StateIndex::default()).is_some());
    for vertices in [Vertices::Nodes, Vertices::States] {
        assert!(build_scene(driver, vertices, DroppedSuccessors::Current).items.len() < 700);
    }
    driver.frame().open_rows(0..40).first().copied()
}

#[test]
fn an_expansion_with_20_000_parallel_edges_is_shown_by_step_and_by_line() {
    let nodes = json!([{"name": "S"}, {"name": "A"}, {"name": "G"}]);
    let falling = (1..=20_000).rev().map(|cost| json!({"from": "S", "to": "A", "cost": cost}));
    let edges: Value = falling.chain([json!({"from": "A", "to": "G"})]).collect();
    for textbook in ["nilsson", "aima4"] {
        let mut driver = open_graph(&nodes, &edges, &json!(["G"]), json!({"kind": "ucs"}), textbook);
        let cheapest = Some(NodeId::new(20_000));
        assert_eq!(render_views(driver.dispatch(ExplorerAction::Seek(1))), cheapest);
        driver.dispatch(ExplorerAction::SetStepUnit(StepUnit::Line)).dispatch(ExplorerAction::StepBack);
        assert!(driver.frame().data.progress.is_some());
        assert_eq!(render_views(&driver), cheapest);
    }
}

#[test]
fn a_graph_with_50_000_goals_opens_with_the_straight_line_heuristic() {
    let names: Vec<String> = (0..50_000).map(|index| format!("g{index}")).collect();
    let goals = names.iter().zip(0..).map(|(name, index)| json!({"name": name, "x": index % 250, "y": index / 250}));
    let nodes: Value = goals.chain([json!({"name": "S", "x": -3, "y": -4})]).collect();
    let edges = json!([{"from": "S", "to": "g0", "cost": 5}]);
    let strategy = json!({"kind": "astar", "heuristic": "straight_line"});
    let mut driver = open_graph(&nodes, &edges, &json!(names), strategy, "nilsson");
    assert_eq!(driver.format_open(), "S 5");
    assert_eq!(render_views(driver.seek_end()), None);
    assert_eq!(driver.format_closed(), "S 5, g0 5");
}

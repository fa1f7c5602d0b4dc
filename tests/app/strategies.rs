//! Playback of the algorithms that have a stack, a pruned OPEN or two frontiers.

use crate::driver::{Driver, format_puzzle_scenario};
use crate::layout::{assert_valid_layout, build_scene};
use searchlab::export::step_table::{StepTable, TableFormat};
use searchlab::i18n::Lang;
use searchlab::layout::node_style::NodeStyle;
use searchlab::layout::state_index::StateIndex;
use searchlab::layout::tree::{DroppedSuccessors, Vertices};
use searchlab::problems::graph::GraphEdit;
use searchlab::search::{Algorithm, Named};
use searchlab::state::{Edit, ExplorerAction, StepUnit, SuggestedAction, View};
use serde_json::json;

impl Driver {
    fn format_headline(&self) -> String {
        self.0.explorer().headline().unwrap().text(Lang::En)
    }

    fn list_stack(&self) -> Vec<String> {
        self.frame().data.stack.iter().map(|&id| self.frame().run.node_name(id)).collect()
    }

    fn export_table(&self) -> String {
        StepTable::new(self.0.explorer().narrator().unwrap(), Lang::En).export(TableFormat::Markdown).text
    }

    /// Returns the names of the vertices that are drawn with `style`.
    fn list_vertices_with_style(&self, style: NodeStyle) -> Vec<String> {
        let marks = self.0.explorer().graph_overlay(&mut StateIndex::default()).unwrap();
        let vertices = self.0.explorer().graph().unwrap().vertices.iter().zip(marks.vertices);
        vertices.filter(|(_, mark)| mark.style == Some(style)).map(|(vertex, _)| vertex.name.clone()).collect()
    }
}

#[test]
fn layer_stepping_shows_one_ida_star_iteration() {
    let mut driver = Driver::open_example("ida-star");
    driver.dispatch(ExplorerAction::SetStepUnit(StepUnit::Layer));
    for (bound, next) in [(366, 393), (393, 413), (413, 415), (415, 417), (417, 418)] {
        assert!(
            driver
                .dispatch(ExplorerAction::StepForward)
                .format_headline()
                .ends_with(&format!("f ≤ {bound}; lowest pruned f: {next}"))
        );
    }
    assert!(driver.dispatch(ExplorerAction::StepBack).format_headline().starts_with("Iteration 4"));
    driver.dispatch(ExplorerAction::Seek(5));
    assert_eq!(
        (driver.list_stack(), driver.list_vertices_with_style(NodeStyle::Open)),
        (vec!["Arad".into()], vec!["Arad".into()])
    );
    assert_eq!(
        (
            build_scene(&driver, Vertices::Nodes, DroppedSuccessors::None).items.len(),
            driver.list_vertices_with_style(NodeStyle::Dropped).len()
        ),
        (1, 0)
    );
    assert!(
        driver.export_table().contains("| 2 | Zerind (pruned) | Zerind(449), Arad(366) | 366 |"),
        "{}",
        driver.export_table()
    );
}

#[test]
fn a_depth_first_tree_grows_by_one_node_a_step() {
    for example in ["backtracking", "iterative-deepening", "branch-and-bound"] {
        let mut driver = Driver::open_example(example);
        while !driver.0.explorer().is_at_end() {
            let tree =
                build_scene(driver.dispatch(ExplorerAction::StepForward), Vertices::Nodes, DroppedSuccessors::None);
            let before = driver
                .frame()
                .run
                .iteration_at(driver.frame().step())
                .map_or(0, |iteration| iteration.earlier_step_count);
            assert_valid_layout(&tree);
            assert!(!tree.is_complete || tree.items.len() as u64 == u64::from(driver.step()) - before, "{example}");
        }
    }
}

#[test]
fn by_line_the_stack_is_popped_before_the_next_node_is_pushed() {
    let mut driver = Driver::open_example("backtracking");
    driver.dispatch(ExplorerAction::Seek(5)).dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
    assert_eq!(driver.list_stack(), ["()", "(1)", "(1,4)", "(1,4,2)"]);
    assert_eq!(driver.dispatch(ExplorerAction::StepForward).list_stack(), ["()"]);
    assert_eq!(
        driver.dispatch(ExplorerAction::StepForward).dispatch(ExplorerAction::StepForward).list_stack(),
        ["()", "(2)"]
    );
}

#[test]
fn every_algorithm_supports_prediction_to_the_end() {
    for &algorithm in Algorithm::all().iter().filter(|algorithm| !algorithm.uses_open_closed()) {
        let mut driver = Driver::open_example("romania");
        driver.apply_edit(Edit::Algorithm(algorithm)).dispatch(ExplorerAction::TogglePredict);
        while driver.0.explorer().awaits_pick() {
            let open = driver.frame().open_rows(0..2);
            let step = driver.step();
            if let Some(&wrong) = open.get(1) {
                assert!(
                    driver
                        .dispatch(ExplorerAction::Activate(wrong))
                        .0
                        .explorer()
                        .quiz()
                        .unwrap()
                        .error_feedback
                        .is_some()
                );
            }
            assert_eq!(driver.dispatch(ExplorerAction::Activate(open[0])).step(), step + 1);
        }
        assert!(driver.format_result().starts_with("Solution, cost "), "{algorithm:?}");
    }
}

#[test]
fn bidirectional_search_replaces_its_first_meeting_with_a_cheaper_one() {
    let edges = [("S", "M", 5), ("M", "G", 5), ("S", "A", 3), ("A", "B", 3), ("B", "G", 3)];
    let edges = edges.map(|(from, to, cost)| json!({"from": from, "to": to, "cost": cost}));
    let nodes = ["S", "M", "A", "B", "G"].map(|name| json!({"name": name}));
    let problem =
        json!({"kind": "graph", "directed": true, "nodes": nodes, "edges": edges, "starts": ["S"], "goals": ["G"]});
    let mut driver = Driver::load_scenario(
        &json!({"version": 1, "problem": problem, "strategy": {"kind": "bidirectional"}}).to_string(),
    );
    let mut headlines = vec![driver.format_headline()];
    while !driver.0.explorer().is_at_end() {
        headlines.push(driver.dispatch(ExplorerAction::StepForward).format_headline());
    }
    headlines.dedup();
    assert_eq!(headlines[1..], ["Best meeting point: M, 5 + 5 = 10", "Best meeting point: B, 6 + 3 = 9"]);
    assert_eq!(driver.list_vertices_with_style(NodeStyle::Best), ["B"]);
    assert!(driver.export_table().contains("| 0 |  | S(0), ←G(0) |  |"), "{}", driver.export_table());
    driver.dispatch(ExplorerAction::ShowSolution(0)).dispatch(ExplorerAction::Seek(3));
    assert_eq!(
        driver.0.explorer().narration().text(Lang::En),
        "Move 3: from B to G costs 3, so g = 9. The goal is reached."
    );
}

#[test]
fn no_solution_is_reported_only_without_pruning() {
    let mut driver = Driver::open_example("hill-climbing");
    let start = driver.0.explorer().graph().unwrap().find_vertex("Timisoara").unwrap();
    driver.apply_edit(Edit::Graph(GraphEdit::SetStarts(vec![start]))).seek_end();
    assert!(
        driver.0.explorer().narration().text(Lang::En).contains("local minimum")
            && driver.format_result().contains("stuck")
    );

    let mut driver =
        Driver::load_scenario(&format_puzzle_scenario("2 1 3/4 0 5", "1 2 3/4 0 5", r#"{"kind": "beam", "width": 1}"#));
    driver.seek_end();
    assert_eq!(driver.0.explorer().summary().unwrap().suggestions, [SuggestedAction::WidenBeam(2)]);
    assert!(driver.apply_edit(Edit::BeamWidth(400)).format_result().contains("no goal is reachable"));
}

#[test]
fn branch_and_bound_claims_optimality_only_after_termination() {
    let mut driver = Driver::open_example("branch-and-bound");
    assert!(driver.apply_edit(Edit::MaxSelected(7)).seek_end().format_result().contains("best so far"));
    let result = driver.dispatch(ExplorerAction::ContinueSearch).format_result();
    assert!(result.contains("cost 34") && result.contains("This solution is optimal"), "{result}");
}

#[test]
fn changing_algorithm_resets_unsupported_views_and_rules() {
    let mut driver = Driver::open_example("five-cities");
    driver.dispatch(ExplorerAction::SetView(View::Graph)).apply_edit(Edit::AllSolutions(true));
    let paths = driver.frame().run.solutions().len();
    driver.apply_edit(Edit::Algorithm(Algorithm::Backtracking));
    assert_eq!((driver.0.explorer().settings().view, driver.0.scenario().rules.count()), (View::Tree, 0));
    assert_eq!(driver.frame().run.solutions().len(), paths);
    assert_eq!(driver.apply_edit(Edit::Algorithm(Algorithm::Bfs)).0.scenario().rules.count(), 3);
    assert!(!driver.apply_edit(Edit::Algorithm(Algorithm::Iddfs)).0.scenario().all_solutions);
}

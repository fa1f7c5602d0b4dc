//! A user's search in an explorer: its narration, source lines, result and marks.

use crate::driver::Driver;
use crate::tree_geometry::with_request;
use searchlab::i18n::Lang;
use searchlab::layout::graph::EdgeMark;
use searchlab::layout::tree::{Scene, Vertices};
use searchlab::problems::AnyProblem;
use searchlab::problems::maze::Cell;
use searchlab::python::{
    ExpansionRecord, JobEnd, JobUpdate, Limit, PythonFailure, ReturnedPath, SearchProgram, SourceFile, SourceLocation,
};
use searchlab::scenario::{Example, Scenario, UserSearch, UserSource};
use searchlab::search::{Algorithm, StateId, Step};
use searchlab::state::grid::GridOverlayCache;
use searchlab::state::{Explorer, ExplorerAction, StepUnit};
use searchlab::task::Task;
use searchlab::trace::ScenarioRun;
use serde_json::json;

fn create_scenario(example: &str, source: UserSource) -> Scenario {
    let scenario = Example::find(example).unwrap().load_scenario().unwrap();
    Scenario { user_search: Some(UserSearch { source, has_reference: true }), ..scenario }
}

fn open_trace(example: &str, text: &str) -> Driver {
    Driver::load_scenario(&create_scenario(example, UserSource::Trace(text.into())).to_json())
}

fn find_cities(names: &str) -> Vec<StateId> {
    let scenario = Example::find("romania").unwrap().load_scenario().unwrap();
    names.split(' ').map(|name| scenario.problem.graph().unwrap().find_vertex(name).unwrap().state()).collect()
}

/// Returns the explorer of a Python search of Romania whose job expands `expansions` at line 9, and ends with `end`.
fn open_python_search(expansions: Vec<StateId>, end: JobEnd) -> Explorer {
    // Jobs are cached by their source.
    let source = format!("# {expansions:?} {end:?}").into();
    let program = SearchProgram { source, function: "search".into(), files: Default::default() };
    let mut explorer = Explorer::new(create_scenario("romania", UserSource::Python(program)));
    let expansions = expansions.into_iter().map(|state| ExpansionRecord { state, line: 9 }).collect();
    let update = JobUpdate { expansions, output: "printed\n".into(), end: Some(end), ..JobUpdate::default() };
    explorer.job().unwrap().apply_update(update).unwrap();
    explorer.run_to_completion();
    explorer
}

fn return_at_line_11(path: &str) -> JobEnd {
    JobEnd {
        returned: Some(ReturnedPath::States(find_cities(path))),
        return_location: Some(SourceLocation { file: SourceFile::Search, line: 11 }),
        failure: None,
    }
}

fn open_early_goal_test() -> Explorer {
    open_python_search(find_cities("Arad Sibiu Rimnicu Fagaras"), return_at_line_11("Arad Sibiu Fagaras Bucharest"))
}

fn format_summary(explorer: &mut Explorer) -> String {
    explorer.update(ExplorerAction::Seek(u32::MAX));
    explorer.summary().unwrap().message.text(Lang::En)
}

#[test]
fn each_step_is_narrated_with_its_line() {
    let mut explorer = open_early_goal_test();
    assert_eq!((explorer.position(), explorer.source_line()), ((0, 4), None));
    assert_eq!(explorer.narration().text(Lang::En), "Your search starts at Arad.");
    explorer.update(ExplorerAction::Seek(3));
    let expected = "Line 9 expands Rimnicu (f = 413). Its successors are Craiova, Pitesti and Sibiu.";
    assert_eq!((explorer.narration().text(Lang::En).as_str(), explorer.source_line()), (expected, Some(9)));
    assert!(explorer.narration().text(Lang::Zh).starts_with("第 9 行扩展 Rimnicu（f = 413）。"));
    assert_eq!(
        format_summary(&mut explorer),
        "Your search returns a path of cost 450: Arad → Sibiu → Fagaras → Bucharest."
    );
    assert_eq!(explorer.source_line(), Some(11));
}

#[test]
fn last_step_shows_both_paths_and_the_expected_state() {
    let mut explorer = open_early_goal_test();
    let count_marks = |explorer: &Explorer| {
        let marks = explorer.graph_overlay(&mut Default::default()).unwrap();
        let count_edges = |mark| marks.edges.iter().filter(|&&other| other == mark).count();
        let expected_count = marks.vertices.iter().filter(|mark| mark.is_expected).count();
        [count_edges(EdgeMark::Solution), count_edges(EdgeMark::Reference), expected_count]
    };
    explorer.update(ExplorerAction::Seek(3));
    assert_eq!(count_marks(&explorer), [0, 0, 0]);
    explorer.update(ExplorerAction::StepForward);
    assert_eq!(count_marks(&explorer), [3, 3, 1]);
    assert_eq!(explorer.iter_expected_states().collect::<Vec<_>>(), find_cities("Pitesti"));
    assert_eq!(explorer.first_difference_step(), Some(Step(4)));
    let (reference, is_optimal) = explorer.reference_solution().unwrap();
    assert_eq!((reference.cost.floor(), is_optimal, explorer.has_costlier_path()), (418, true, true));
    assert!(!explorer.summary().unwrap().is_success);
    let scene = with_request(&explorer.scenario().problem, Vertices::Nodes, |request| {
        Scene::new(explorer.frame().unwrap(), &request)
    });
    let is_on_path = scene.find_items_on_path(explorer.visible_reference_path());
    assert_eq!(is_on_path.into_iter().filter(|&is_on_path| is_on_path).count(), 4);
}

#[test]
fn grid_shows_the_reference_path() {
    let scenario = json!({"version": 1,
        "problem": {"kind": "maze", "rows": ["...", "..."], "start": [0, 0], "goal": [2, 0], "moves": 4},
        "strategy": {"kind": "trace", "states": "(0,0) (0,1) (1,1) (2,1) (2,0)", "reference": {"kind": "ucs"}}});
    let mut driver = Driver::load_scenario(&scenario.to_string());
    let explorer = driver.seek_end().0.explorer();
    let AnyProblem::Maze(maze) = &explorer.scenario().problem else { unreachable!() };
    let overlay = GridOverlayCache::default().get_overlay(explorer, &maze.grid);
    assert_eq!((overlay.marks.path.len(), overlay.marks.reference_path.len()), (5, 3));
    assert_eq!(overlay.marks.expected_cells, [Cell { x: 1, y: 0 }]);
}

#[test]
fn tree_has_the_nodes_that_were_never_on_open() {
    let mut driver = open_trace("romania", "Arad Sibiu Arad Iasi");
    let explorer = driver.seek_end().0.explorer();
    let frame = explorer.frame().unwrap();
    let scene = with_request(&explorer.scenario().problem, Vertices::Nodes, |request| Scene::new(frame, &request));
    assert_eq!(scene.items.len(), frame.counts().nodes as usize);
    let narrator = explorer.narrator().unwrap();
    let describe = |step| narrator.describe_step(Step(step)).text(Lang::En);
    assert!(describe(3).contains("Its state was already expanded at step 1."), "{}", describe(3));
    assert!(describe(4).starts_with("Line 1 of your trace expands Iasi. No earlier expansion generated its state"));
    let repeated = frame.run.step_record(Step(3)).unwrap().node;
    let history = narrator.describe_history(repeated, Step(4));
    assert!(history[0].1.text(Lang::En).starts_with("Expanded as a successor of Sibiu, with g = 280"));
}

#[test]
fn invalid_or_unfinished_run_is_not_solved() {
    let expansions = || find_cities("Arad Sibiu");
    let mut invalid = open_python_search(expansions(), return_at_line_11("Arad Bucharest"));
    assert!(format_summary(&mut invalid).starts_with("Your search returns an invalid path. Item 2"));
    let location = SourceLocation { file: SourceFile::Search, line: 7 };
    let failure = Some(PythonFailure::Limit(Limit::Stall, Some(location)));
    let mut failed = open_python_search(expansions(), JobEnd { failure, ..JobEnd::default() });
    assert!(format_summary(&mut failed).starts_with("The search did not finish."));
    assert_eq!((failed.position(), failed.source_line()), ((2, 2), Some(7)));
    for explorer in [invalid, failed] {
        let summary = explorer.summary().unwrap();
        assert_eq!((summary.outcome.solution_or_incumbent(), summary.suggestions), (None, Vec::new()));
    }
    let foreign = open_python_search(vec![StateId(999)], return_at_line_11("Arad"));
    assert_eq!(foreign.narration().text(Lang::En), "Expansion 1 is not of a state of this problem.");
}

#[test]
fn user_search_has_no_pseudocode_guarantee_or_prediction() {
    let mut driver = open_trace("romania", "Arad\nSibiu\nRimnicu\nFagaras\nPitesti\nBucharest");
    driver.dispatch(ExplorerAction::TogglePredict).dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
    assert_eq!(driver.dispatch(ExplorerAction::StepForward).dispatch(ExplorerAction::StepForward).step(), 2);
    let explorer = driver.seek_end().0.explorer();
    assert!(explorer.quiz().is_none() && explorer.pseudocode().is_none() && explorer.guarantee().is_none());
    assert!(explorer.summary().unwrap().is_success && explorer.reference_solution().is_none());
    assert_eq!(explorer.narration().text(Lang::En), "Line 6 of your trace is the goal, Bucharest (f = 418).");
    assert!(!driver.format_result().contains("optimal"));
}

#[test]
fn every_step_renders_under_every_reference() {
    for &algorithm in <Algorithm as searchlab::search::Named>::all() {
        let text = "Arad Arad Zerind Sibiu Iasi Arad Zerind Oradea Sibiu Sibiu Fagaras Bucharest";
        let mut scenario = create_scenario("romania", UserSource::Trace(text.into()));
        scenario.set_strategy(scenario.strategy.with_algorithm(algorithm));
        let mut explorer = Explorer::new(scenario);
        explorer.run_to_completion();
        assert_eq!(explorer.step_table(Lang::Zh).unwrap().rows(0..99, 5).len(), 13, "{algorithm:?}");
        for step in 1..=12 {
            explorer.update(ExplorerAction::Seek(step));
            let frame = explorer.frame().unwrap();
            assert!(explorer.narration().text(Lang::Zh).starts_with("扩展序列第 1 行"));
            assert!(explorer.graph_overlay(&mut Default::default()).unwrap().current.is_some());
            for vertices in [Vertices::Nodes, Vertices::States] {
                let scene = with_request(&explorer.scenario().problem, vertices, |request| Scene::new(frame, &request));
                let current_state = frame.run.state(frame.current().unwrap());
                assert!(scene.items.iter().any(|item| item.content.state() == current_state), "{algorithm:?} {step}");
            }
        }
    }
}

#[test]
fn report_has_the_comparison_lines_and_output() {
    let mut run = ScenarioRun::start(open_early_goal_test().scenario()).unwrap();
    run.run_to_completion();
    let report = serde_json::to_value(run.create_report(false).unwrap()).unwrap();
    assert_eq!(report["expanded"], json!(["Arad", "Sibiu", "Rimnicu", "Fagaras"]));
    assert_eq!(report["comparison"]["first_difference"], 5);
    let extras = ["cost", "lines", "output", "path_error"].map(|key| report[key].clone());
    assert_eq!(extras, [json!(450), json!([9, 9, 9, 9]), json!("printed\n"), json!(null)]);
}

//! The default work limit, the size limit of a report, and inputs on which a naive method is superlinear.

use crate::{command_line, parse_scenario, report};
use searchlab::scenario::{EXAMPLES, Example, Report, Scenario};
use searchlab::search::{
    Algorithm, Cost, Named, NodeId, Outcome, Step, StopReason, SuccessorOutcome, Timeline, Totals,
};
use serde_json::{Value, json};
use std::time::Duration;

const WALLED_MAZE: &str = include_str!("../cases/regressions/walled-8x8.json");
const UNEQUAL_EXPRESSIONS: &str = include_str!("../cases/regressions/algebra-unequal.json");

fn load_example(name: &str, kind: Algorithm) -> Scenario {
    let mut scenario = Example::find(name).unwrap().load_scenario().unwrap();
    scenario.set_strategy(scenario.strategy.with_algorithm(kind));
    scenario
}

fn make_graph_scenario(nodes: Value, edges: Value, strategy: Value, textbook: &str) -> Value {
    let problem =
        json!({"kind": "graph", "directed": true, "nodes": nodes, "edges": edges, "starts": ["S"], "goals": ["G"]});
    json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook})
}

/// Runs `scenario`, asserts that the work limit stops it, and returns its totals.
fn run_to_work_limit(scenario: &Scenario) -> Totals {
    let run = scenario.run().unwrap();
    assert_eq!(
        (run.stop_reason(), run.outcome(), run.is_complete()),
        (Some(StopReason::Budget), Outcome::Limit, false)
    );
    assert!((1.0..1.01).contains(&run.work_fraction().unwrap()));
    run.totals()
}

/// Asserts that `scenario` has the default work limit, and that this allows `expected_work` steps and successors.
///
/// It runs to a hundredth of the limit, because the whole takes over a minute in a test build.
fn assert_default_limit(scenario: Scenario, expected_work: u64) {
    assert_eq!(scenario.work_limit, Some(Duration::from_secs(10)));
    let totals = run_to_work_limit(&Scenario { work_limit: Some(Duration::from_millis(100)), ..scenario });
    // The last expansion is completed.
    let expected = expected_work / 100..expected_work / 100 + 30;
    assert!(expected.contains(&(totals.selected + totals.pruned + totals.successors)), "{totals:?}");
}

#[test]
fn iterative_deepening_in_the_example_maze_stops_at_the_default_limit() {
    assert_default_limit(load_example("maze", Algorithm::Iddfs), 166_666_666);
}

#[test]
fn ida_star_in_a_maze_with_an_unreachable_goal_stops_at_the_default_limit() {
    assert_default_limit(Scenario::from_json(WALLED_MAZE).unwrap(), 166_666_666);
}

#[test]
fn a_search_between_unequal_expressions_stops_at_the_default_limit() {
    assert_default_limit(Scenario::from_json(UNEQUAL_EXPRESSIONS).unwrap(), 4_975_124);
}

#[test]
fn every_example_uses_a_small_fraction_of_the_default_limit() {
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let run = example.load_scenario().unwrap().run().unwrap();
        assert!(run.is_complete() && run.work_fraction().unwrap() < 0.1, "{}", example.name);
    }
}

#[test]
fn every_algorithm_stops_at_the_same_step_whatever_the_slice_size_and_can_resume() {
    for &kind in Algorithm::all().iter().filter(|kind| !kind.supports_picks()) {
        let mut stopped_count = 0;
        for name in ["ida-star-15", "maze", "romania", "algebra", "queens", "salesman"] {
            for limit_nanos in [200, 3_000, 100_000] {
                let work_limit = Some(Duration::from_nanos(limit_nanos));
                let limited = Scenario { work_limit, ..load_example(name, kind) };
                let Ok(unsliced) = limited.run() else {
                    assert_eq!(kind, Algorithm::Bidirectional);
                    continue;
                };
                for slice_work in [1, 7, 300] {
                    let mut sliced = limited.start().unwrap();
                    while sliced.advance(slice_work).is_none() {}
                    assert_eq!(
                        (sliced.stop_reason(), sliced.totals()),
                        (unsliced.stop_reason(), unsliced.totals()),
                        "{kind:?} {name}"
                    );
                }
                if unsliced.stop_reason() == Some(StopReason::Budget) {
                    stopped_count += 1;
                    assert_resumes(unsliced, limited);
                }
            }
        }
        assert!(stopped_count > 0, "{kind:?}");
    }
}

/// Asserts that raising the limit of the stopped `run` gives the report of `scenario` with that `max_selected`.
fn assert_resumes(mut run: Box<dyn Timeline>, mut scenario: Scenario) {
    let max_selected = 2 * run.totals().selected as u32 + 1;
    run.set_budget(max_selected);
    run.finish();
    scenario.set_max_selected(Some(max_selected));
    assert_eq!(report(&*run, false), report(&*scenario.run().unwrap(), false));
}

#[test]
fn a_costly_heuristic_lowers_the_number_of_selections() {
    let count_selected = |heuristic: &str| {
        let mut json: Value = serde_json::from_str(&load_example("ida-star-15", Algorithm::IdaStar).to_json()).unwrap();
        json["strategy"]["heuristic"] = heuristic.into();
        run_to_work_limit(&Scenario { work_limit: Some(Duration::from_millis(1)), ..parse_scenario(&json) }).selected
    };
    assert!(count_selected("manhattan") > 20 * count_selected(&format!("max({})", ["P"; 60].join(","))));
}

#[test]
fn an_explicit_max_selected_replaces_the_work_limit_even_at_its_default_value() {
    let mut json: Value = serde_json::from_str(UNEQUAL_EXPRESSIONS).unwrap();
    assert!(!parse_scenario(&json).to_json().contains("max_selected"));
    json["max_selected"] = 2_000_000.into();
    let reloaded = Scenario::from_json(&parse_scenario(&json).to_json()).unwrap();
    assert_eq!(reloaded.explicit_max_selected(), Some(2_000_000));
    assert_eq!(reloaded.start().unwrap().work_fraction(), None);
}

#[test]
fn the_command_line_takes_max_selected_and_writes_no_progress_to_a_pipe() {
    let output =
        command_line::run_program("run", &["-", "--max-selected", "20000"], UNEQUAL_EXPRESSIONS.as_bytes(), "C");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["outcome"], &report["counts"]["selected"]), (&json!("limit"), &json!(20_000)));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

/// A zero-cost cycle between two nodes whose names have 200 characters, and an edge of `goal_cost` to the goal.
fn make_zero_cost_cycle(goal_cost: u32) -> Value {
    let (a, b) = ("a".repeat(200), "b".repeat(200));
    let nodes = json!([{"name": "S"}, {"name": a}, {"name": b}, {"name": "G"}]);
    let edges = json!([
        {"from": "S", "to": a, "cost": 0}, {"from": a, "to": b, "cost": 0}, {"from": b, "to": a, "cost": 0},
        {"from": b, "to": "G", "cost": goal_cost},
    ]);
    make_graph_scenario(nodes, edges, json!({"kind": "ucs"}), "poole")
}

/// Returns the report of `json` with tables, and its size in bytes.
fn measure_report(json: &Value) -> (Value, usize) {
    let run = parse_scenario(json).run().unwrap();
    let bytes = serde_json::to_vec(&Report { run: &*run, includes_open_lists: true }).unwrap();
    (serde_json::from_slice(&bytes).unwrap(), bytes.len())
}

#[test]
fn the_report_of_a_zero_cost_cycle_is_truncated_and_keeps_its_counts() {
    let (report, byte_count) = measure_report(&make_zero_cost_cycle(1));
    assert!(byte_count < 50_000_000, "{byte_count}");
    assert_eq!((&report["outcome"], &report["counts"]["selected"]), (&json!("limit"), &json!(2_000_000)));
    assert_eq!((&report["steps_truncated"], &report["open_truncated"]), (&json!(true), &json!(true)));
    // S takes 8 bytes of the 32,000,000, and each other node 406.
    assert_eq!(report["selected"].as_array().unwrap().len(), 1 + 78_817);
    assert_eq!(report["selected"], report["expanded"]);
}

#[test]
fn the_solutions_through_a_zero_cost_cycle_are_truncated() {
    let mut json = make_zero_cost_cycle(0);
    json["strategy"]["kind"] = "bfs".into();
    json["all_solutions"] = true.into();
    let (report, byte_count) = measure_report(&json);
    assert!(byte_count < 40_000_000, "{byte_count}");
    assert_eq!((&report["solutions_truncated"], report.get("steps_truncated")), (&json!(true), None));
    assert_eq!(report["solutions"][0]["path"], report["path"]);
}

#[test]
fn straight_line_finds_the_nearest_of_50_000_goals() {
    const GOAL_COUNT: u32 = 50_000;
    let mut nodes = vec![json!({"name": "S", "x": 0, "y": 1e6})];
    let mut edges = vec![json!({"from": "g0", "to": "g1", "cost": 10})];
    for index in 0..GOAL_COUNT {
        // Goal `index` is nearest, at the hypotenuse of a 3-4-5 triangle.
        nodes.push(json!({"name": format!("g{index}"), "x": 10 * index, "y": 0}));
        nodes.push(json!({"name": format!("n{index}"), "x": 10 * index + 3, "y": 4}));
        edges.push(json!({"from": "S", "to": format!("n{index}"), "cost": 1e7}));
    }
    let strategy = json!({"kind": "astar", "heuristic": "straight_line"});
    let mut json = make_graph_scenario(nodes.into(), edges.into(), strategy, "nilsson");
    json["problem"]["goals"] = (0..GOAL_COUNT).map(|index| format!("g{index}")).collect();
    let run = parse_scenario(&json).run().unwrap();
    let successors = run.successors(Step(1));
    assert_eq!(successors.len(), GOAL_COUNT as usize);
    assert!(successors.iter().all(|successor| successor.h == Cost::from_integer(5)));
}

/// `edge_count` edges from S to A, each cheaper than the one before, and an edge from A to the goal.
fn make_parallel_edges(edge_count: usize, kind: &str, textbook: &str) -> Value {
    let mut edges: Vec<Value> =
        (1..=edge_count).rev().map(|cost| json!({"from": "S", "to": "A", "cost": cost})).collect();
    edges.push(json!({"from": "A", "to": "G", "cost": 1e6}));
    let nodes = json!([{"name": "S"}, {"name": "A"}, {"name": "G"}]);
    make_graph_scenario(nodes, edges.into(), json!({"kind": kind}), textbook)
}

#[test]
fn each_of_20_000_parallel_edges_with_falling_costs_improves_on_the_previous_one() {
    for (kind, textbook, make_outcome) in [
        ("ucs", "nilsson", SuccessorOutcome::Replaces as fn(NodeId) -> SuccessorOutcome),
        ("ucs", "aima4", SuccessorOutcome::ImprovesOnOpen),
        ("ucs", "cs188", SuccessorOutcome::Repeats),
        ("bidirectional", "nilsson", SuccessorOutcome::Replaces),
    ] {
        let run = parse_scenario(&make_parallel_edges(20_000, kind, textbook)).run().unwrap();
        assert_eq!(report(&*run, false)["cost"], 1_000_001);
        let successors = run.successors(Step(1));
        assert_eq!(successors.len(), 20_000);
        for pair in successors.windows(2) {
            assert_eq!(pair[1].outcome, make_outcome(pair[0].node.unwrap()), "{kind} {textbook}");
        }
        assert!(run.work_fraction().unwrap() < 0.001);
    }
}

#[test]
fn ida_star_keeps_one_pruned_f_past_the_recorded_steps() {
    let run = parse_scenario(&make_parallel_edges(2_000, "ida_star", "nilsson")).run().unwrap();
    assert!(run.is_complete() && run.is_recording_truncated());
    assert_eq!(run.incumbents().iter().filter(|best| best.node.is_none()).count(), 1);
}

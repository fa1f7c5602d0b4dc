//! Tests of the comparison of a user's trace with the reference algorithm.

mod brute_force;
mod correct_programs;
mod explanations;
mod planted_bugs;
mod program;
mod recursive_programs;

use crate::generators::Random;
use crate::problems::samples::GENERATORS;
use searchlab::python::{Limit, PythonFailure, ReturnedPath};
use searchlab::scenario::Scenario;
use searchlab::search::StateId;
use searchlab::trace::{Trace, TraceCheck, TraceComparison, TraceEnding};
use serde_json::{Value, json};

/// The number of expansions at which a test program is stopped.
const MAX_EXPANSIONS: usize = 150;

fn compare(scenario: &Scenario, trace: &Trace) -> TraceComparison {
    TraceCheck::new(scenario, trace).finish()
}

fn create_trace(expansions: Vec<StateId>, ending: TraceEnding) -> Trace {
    Trace { lines: vec![0; expansions.len()], expansions, ending }
}

fn create_returned_ending(path: Option<Vec<StateId>>) -> TraceEnding {
    TraceEnding::Returned { path: path.map_or(ReturnedPath::NoSolution, ReturnedPath::States), line: None }
}

fn create_limit_ending() -> TraceEnding {
    TraceEnding::Failed(PythonFailure::Limit(Limit::Expansions(MAX_EXPANSIONS as u32), None))
}

/// Returns a scenario whose reference stops soon after a test program would.
fn create_scenario(problem: &Value, strategy: Value, textbook: &str) -> Scenario {
    crate::parse_scenario(&json!({
        "version": 1, "problem": problem, "strategy": strategy, "textbook": textbook, "max_selected": 2_000,
    }))
}

/// Returns a graph, a maze or a puzzle, and the name of a heuristic for it.
fn generate_problem(random: &mut Random) -> (Value, &'static str) {
    match random.below(5) {
        0 => (random.generate_puzzle(), random.pick(&["manhattan", "misplaced"])),
        1 => (GENERATORS[GENERATORS.len() - 1](random), random.pick(&["manhattan", "octile"])),
        _ => (random.generate_graph(), random.pick(&["table", "table", "straight_line"])),
    }
}

/// Returns a graph on `node_count` nodes with one start, one goal, integer values and no parallel edges.
fn generate_simple_graph(random: &mut Random, node_count: usize, max_value: usize) -> Value {
    let nodes: Vec<Value> = (0..node_count)
        .map(|index| json!({"name": format!("n{index}"), "h": random.below(max_value) * usize::from(index > 0)}))
        .collect();
    let mut edges = Vec::new();
    for (from, to) in (0..node_count).flat_map(|from| (0..from).map(move |to| (from, to))) {
        if random.below(node_count) < 3 {
            edges.push(
                json!({"from": nodes[from]["name"], "to": nodes[to]["name"], "cost": 1 + random.below(max_value)}),
            );
        }
    }
    let start = &nodes[if random.one_in(20) { 0 } else { node_count - 1 }]["name"];
    json!({"kind": "graph", "nodes": nodes, "edges": random.shuffled(edges), "starts": [start], "goals": ["n0"]})
}

fn describe_case(scenario: &Scenario, trace: &Trace, comparison: &TraceComparison) -> String {
    let names: Vec<String> = trace.expansions.iter().map(|&state| scenario.problem.name(state)).collect();
    let document: Value = serde_json::from_str(&scenario.to_json()).unwrap();
    format!("{document}\n{names:?} {:?}\n{}", trace.ending, serde_json::to_string(comparison).unwrap())
}

/// Asserts that `trace` is not called wrong, and is verified unless a limit has ended it.
#[track_caller]
fn assert_accepted(scenario: &Scenario, trace: &Trace, context: &str) {
    let comparison = compare(scenario, trace);
    let is_accepted = match trace.ending {
        TraceEnding::Failed(_) => comparison.first_difference.is_none(),
        _ => comparison.passes(),
    };
    assert!(is_accepted, "{context}\n{}", describe_case(scenario, trace, &comparison));
    assert_eq!(comparison.likely_mistakes, []);
}

//! The validation of a returned path.

use super::{find_states, load_example};
use crate::parse_scenario;
use searchlab::python::ReturnedPath;
use searchlab::scenario::Scenario;
use searchlab::search::{Operator, StateId};
use searchlab::trace::validate_path;
use serde_json::json;

fn describe_path(scenario: &Scenario, path: &ReturnedPath) -> String {
    match validate_path(&scenario.problem, path) {
        Ok(Some(path)) => format!("{} states, cost {}", path.steps.len(), path.cost()),
        Ok(None) => "no solution".into(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn list_of_states_is_validated() {
    let romania = load_example("romania");
    for (names, expected) in [
        ("Arad Sibiu Fagaras Bucharest", "4 states, cost 450"),
        ("Sibiu Fagaras Bucharest", "4 states, cost 450"),
        ("Arad Zerind Arad Sibiu Fagaras Bucharest", "6 states, cost 600"),
        ("", "no solution"),
        ("Arad Sibiu Pitesti Bucharest", "Item 3 of the path is Pitesti, but there is no edge from Sibiu to Pitesti."),
        ("Sibiu Pitesti Bucharest", "Item 2 of the path is Pitesti, but there is no edge from Sibiu to Pitesti."),
        ("Fagaras Bucharest", "The path begins at Fagaras, but the start state is Arad."),
        ("Arad Sibiu Fagaras", "The path ends at Fagaras, which is not a goal."),
        ("Bucharest Fagaras Sibiu Arad", "The path leads from the goal to the start. Reverse it."),
    ] {
        assert_eq!(describe_path(&romania, &ReturnedPath::States(find_states(&romania, names))), expected, "{names}");
    }
}

#[test]
fn action_selects_its_parallel_edge_and_a_state_the_cheapest() {
    let scenario = parse_scenario(&json!({"version": 1, "strategy": {"kind": "ucs"}, "problem": {
        "kind": "graph", "nodes": [{"name": "S"}, {"name": "G"}], "starts": ["S"], "goals": ["G"],
        "edges": [{"from": "S", "to": "G", "cost": 7}, {"from": "S", "to": "G", "cost": 2}]}}));
    let [start, goal] = find_states(&scenario, "S G")[..] else { unreachable!() };
    let apply = |operator| ReturnedPath::Actions { start, steps: vec![(Operator(operator), goal)] };
    assert_eq!(describe_path(&scenario, &apply(0)), "2 states, cost 7");
    assert_eq!(describe_path(&scenario, &ReturnedPath::States(vec![start, goal])), "2 states, cost 2");
    assert_eq!(describe_path(&scenario, &apply(5)), "Item 1 of the path is G, but there is no edge from S to G.");
    assert_eq!(describe_path(&scenario, &ReturnedPath::Actions { start, steps: Vec::new() }), "no solution");
}

#[test]
fn empty_list_is_a_solution_if_the_start_is_a_goal() {
    let scenario = parse_scenario(&json!({"version": 1, "strategy": {"kind": "bfs"},
        "problem": {"kind": "puzzle", "start": "123456780", "goal": "123456780"}}));
    assert_eq!(describe_path(&scenario, &ReturnedPath::States(Vec::new())), "1 states, cost 0");
}

#[test]
fn foreign_state_is_never_decoded() {
    for name in ["romania", "lecture-bfs", "maze", "jugs", "family", "salesman", "algebra", "queens", "dont-care"] {
        let scenario = load_example(name);
        let start = scenario.problem.state_space().unwrap().starts()[0];
        for states in [vec![start, StateId(u128::MAX)], vec![StateId(u128::MAX), start]] {
            assert!(describe_path(&scenario, &ReturnedPath::States(states)).contains('?'), "{name}");
        }
    }
}

//! Results from the course, and other published values.

use super::{create_scenario_json, find_all_solutions, load_example_problem, run_scenario};
use crate::report;
use searchlab::problems::StateGraph;
use searchlab::scenario::Example;
use serde_json::{Value, json};

fn run_example(name: &str) -> Value {
    report(&*Example::find(name).unwrap().load_scenario().unwrap().run().unwrap(), false)
}

fn count_states(name: &str) -> usize {
    StateGraph::enumerate(Example::find(name).unwrap().load_scenario().unwrap().problem.state_space().unwrap(), 5000)
        .unwrap()
        .states
        .len()
}

fn list_solution_paths(report: &Value) -> Vec<Value> {
    report["solutions"].as_array().unwrap().iter().map(|solution| solution["path"].clone()).collect()
}

#[test]
fn each_example_finds_an_optimal_solution() {
    for name in ["family", "salesman", "monkey", "missionaries", "queens", "algebra", "top-row", "dont-care", "maze"] {
        let optimal =
            run_scenario(&create_scenario_json(&load_example_problem(name, json!({})), json!({"kind": "ucs"})));
        assert_eq!((&optimal["outcome"], &run_example(name)["cost"]), (&json!("found"), &optimal["cost"]), "{name}");
    }
}

#[test]
fn family_goal_conditions_select_the_expected_descendants() {
    assert_eq!(run_example("family")["path"], json!(["A", "B2", "E1"]));
    let find_paths =
        |goal: &str| list_solution_paths(&find_all_solutions(&load_example_problem("family", json!({"goal": goal}))));
    assert_eq!(find_paths("age = 77"), [json!(["A", "B1"]), json!(["A", "B3", "D1"])]);
    assert_eq!(find_paths("age = 47"), [] as [Value; 0]);
    assert_eq!(find_paths("年龄 ＞ ９２"), [json!(["A", "B2", "E1", "G1"])]);
    assert_eq!([">= 92", "< 32", "≤ 32"].map(|goal| find_paths(goal).len()), [2, 1, 2]);
}

#[test]
fn salesman_has_two_optimal_tours_of_cost_34() {
    let report = run_example("salesman");
    assert_eq!(report["cost"], 34);
    assert!(["(A,C,D,E,B,A)", "(A,B,E,D,C,A)"].contains(&report["path"][5].as_str().unwrap()));
    let tours = find_all_solutions(&load_example_problem("salesman", json!({})));
    let optimal = tours["solutions"].as_array().unwrap().iter().filter(|tour| tour["cost"] == 34).count();
    assert_eq!((list_solution_paths(&tours).len(), optimal, count_states("salesman")), (24, 2, 89));
}

#[test]
fn monkey_reaches_the_bananas_in_four_steps() {
    assert_eq!(run_example("monkey")["path"], json!(["(a,0,b,0)", "(b,0,b,0)", "(c,0,c,0)", "(c,1,c,0)", "(c,1,c,1)"]));
    assert_eq!(count_states("monkey"), 13);
}

#[test]
fn missionaries_crossing_counts_match_known_values() {
    assert_eq!((&run_example("missionaries")["cost"], count_states("missionaries")), (&json!(11), 16));
    let solutions = list_solution_paths(&find_all_solutions(&load_example_problem("missionaries", json!({}))));
    assert_eq!(solutions.iter().map(|path| path.as_array().unwrap().len()).collect::<Vec<_>>(), [12; 4]);
    let crossings = |(pairs, boat): (u32, u32)| {
        let problem =
            load_example_problem("missionaries", json!({"missionaries": pairs, "cannibals": pairs, "boat": boat}));
        run_scenario(&create_scenario_json(&problem, json!({"kind": "bfs"})))["cost"].as_u64()
    };
    let known = [
        ((2, 2), Some(5)),
        ((4, 2), None),
        ((4, 3), Some(9)),
        ((5, 3), Some(11)),
        ((6, 3), None),
        ((100, 4), Some(197)),
    ];
    assert_eq!(known.map(|case| crossings(case.0)), known.map(|case| case.1));
}

#[test]
fn queens_solution_counts_match_known_values() {
    let solve_size = |size: u32| find_all_solutions(&load_example_problem("queens", json!({"size": size})));
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7, 8].map(|size| list_solution_paths(&solve_size(size)).len()),
        [1, 0, 0, 2, 10, 4, 40, 92]
    );
    assert_eq!((&solve_size(8)["counts"]["selected"], count_states("queens")), (&json!(2057), 2057));
    assert_eq!(run_example("queens")["path"][8], "(1,5,8,6,3,7,2,4)");
}

#[test]
fn any_board_that_satisfies_the_condition_is_a_goal() {
    let last = |name| run_example(name)["path"].as_array().unwrap().last().unwrap().as_str().unwrap().to_owned();
    assert!(!last("top-row")[..5].contains(['6', '7', '8']));
    assert!(last("dont-care").starts_with("1 2 3/"));
    let goals = |goal: &str| {
        let problem = load_example_problem("top-row", json!({"start": "1 2 3/4 5 0", "goal": goal}));
        let space = crate::parse_scenario(&create_scenario_json(&problem, json!({"kind": "bfs"})))
            .problem
            .state_space()
            .unwrap();
        StateGraph::enumerate(space, 360).unwrap().goals.len()
    };
    // Half of the 720 boards are reachable. Three of 0, 1, 2 and 3 fill the row in 24 ways, and the rest in 6.
    assert_eq!(["row 1 <= 3", "第2列 > 4", "1 ? ?/? ? _", "??????"].map(goals), [72, 24, 12, 360]);
}

#[test]
fn maze_moves_cost_the_entered_cell_and_cannot_cut_corners() {
    let cost = |rows: Value, moves: u32| {
        let problem = json!({"kind": "maze", "rows": rows, "start": [0, 0], "goal": "(1,1)", "moves": moves});
        run_scenario(&create_scenario_json(&problem, json!({"kind": "astar", "heuristic": "octile"})))["cost"].as_f64()
    };
    assert_eq!(cost(json!(["9.", "5."]), 4), Some(2.0));
    assert_eq!(cost(json!(["..", ".2"]), 8), Some(2.828428));
    assert_eq!(cost(json!([".#", ".."]), 8), Some(2.0));
    assert_eq!(cost(json!([".#", "#."]), 8), None);
}

#[test]
fn jugs_measure_exactly_the_multiples_of_the_gcd() {
    let solve = |a: u32, b: u32, goal: u32| {
        run_scenario(&create_scenario_json(
            &load_example_problem("jugs", json!({"a": a, "b": b, "goal": goal})),
            json!({"kind": "bfs"}),
        ))
    };
    assert_eq!(solve(4, 3, 2)["path"], json!(["(0,0)", "(4,0)", "(1,3)", "(1,0)", "(0,1)", "(4,1)", "(2,3)"]));
    assert_eq!(solve(5, 3, 4)["cost"], 6);
    for (a, b, divisor) in [(6, 4, 2), (9, 6, 3), (7, 5, 1), (4, 8, 4)] {
        for goal in 1..=a {
            assert_eq!(solve(a, b, goal)["outcome"] == "found", goal % divisor == 0, "{goal} from {a} and {b}");
        }
    }
}

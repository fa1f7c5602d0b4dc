//! Depth-first and bidirectional algorithms on the course's other problems.

use super::{create_scenario_json, load_example_problem, run_scenario, samples};
use crate::generators::Random;
use crate::parse_scenario;
use searchlab::analysis::{Guarantee, HeuristicClass, Optimality};
use searchlab::scenario::ScenarioErrorKind;
use serde_json::json;

#[test]
fn results_match_the_lectures() {
    let mut queens = create_scenario_json(&load_example_problem("queens", json!({})), json!({"kind": "backtracking"}));
    queens["all_solutions"] = true.into();
    let queens = run_scenario(&queens);
    assert_eq!((queens["solutions"].as_array().unwrap().len(), &queens["counts"]["selected"]), (92, &json!(2057)));

    let cost = |example, strategy| {
        run_scenario(&create_scenario_json(&load_example_problem(example, json!({})), strategy))["cost"].take()
    };
    for heuristic in ["zero", "spanning_tree"] {
        assert_eq!(cost("salesman", json!({"kind": "branch_and_bound", "heuristic": heuristic})), 34);
    }
    assert_eq!(cost("missionaries", json!({"kind": "bidirectional"})), 11);
    assert_eq!(cost("monkey", json!({"kind": "iddfs"})), 4);
    assert_eq!(cost("algebra", json!({"kind": "iddfs"})), cost("algebra", json!({"kind": "bfs"})));
    assert_eq!(cost("maze", json!({"kind": "bidirectional"})), cost("maze", json!({"kind": "ucs"})));
    for example in ["queens", "top-row", "family", "salesman"] {
        let error = parse_scenario(&create_scenario_json(
            &load_example_problem(example, json!({})),
            json!({"kind": "bidirectional"}),
        ))
        .start()
        .err();
        assert_eq!(error.map(|error| error.kind), Some(ScenarioErrorKind::Irreversible), "{example}");
    }
}

#[test]
fn optimal_algorithms_agree_with_uniform_cost_search() {
    let mut optimal_counts = [0; 4];
    for (seed, generate) in (0..20).flat_map(|seed| samples::GENERATORS.map(|generate| (seed, generate))) {
        let problem = generate(&mut Random::new(seed));
        let uniform = parse_scenario(&create_scenario_json(&problem, json!({"kind": "ucs"})));
        let heuristic: &str = uniform.problem.kind().heuristics()[0].into();
        let strategies = [
            json!({"kind": "bidirectional"}),
            json!({"kind": "iddfs"}),
            json!({"kind": "ida_star", "heuristic": heuristic}),
            json!({"kind": "branch_and_bound", "heuristic": heuristic}),
        ];
        let optimal_cost = run_scenario(&create_scenario_json(&problem, json!({"kind": "ucs"})))["cost"].take();
        for (strategy, count) in strategies.into_iter().zip(&mut optimal_counts) {
            let mut json = create_scenario_json(&problem, strategy);
            json["max_selected"] = 2000.into();
            let scenario = parse_scenario(&json);
            let class = HeuristicClass::classify(&scenario.problem, scenario.effective_heuristic());
            let optimality = Guarantee::new(&scenario.problem, &scenario.search_config().unwrap(), &class).optimality;
            if optimality == Optimality::Optimal && scenario.run().is_ok_and(|run| run.is_complete()) {
                assert_eq!(run_scenario(&json)["cost"], optimal_cost, "{json}");
                *count += 1;
            }
        }
    }
    assert!(optimal_counts.iter().all(|&count| count >= 20), "{optimal_counts:?}");
}

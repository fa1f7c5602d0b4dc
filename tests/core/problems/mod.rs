//! Tests of the problems other than the puzzle and the graph.

mod algebra;
mod explanations;
mod files;
mod known_results;
mod properties;
pub mod samples;
mod strategies;

use crate::{parse_scenario, report};
use searchlab::i18n::Lang;
use searchlab::scenario::{Example, Scenario, describe_scenario_error};
use serde_json::{Value, json};

/// Returns the JSON problem of `example`, with the fields in `changes` replaced.
fn load_example_problem(example: &str, changes: Value) -> Value {
    let document: Value =
        serde_json::from_str(&Example::find(example).unwrap().load_scenario().unwrap().to_json()).unwrap();
    let mut problem = document["problem"].clone();
    problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    problem
}

fn create_scenario_json(problem: &Value, strategy: Value) -> Value {
    json!({"version": 1, "problem": problem, "strategy": strategy})
}

fn run_scenario(document: &Value) -> Value {
    report(&*parse_scenario(document).run().unwrap(), false)
}

fn find_all_solutions(problem: &Value) -> Value {
    let mut document = create_scenario_json(problem, json!({"kind": "bfs"}));
    document["all_solutions"] = true.into();
    document["textbook"] = "nilsson_tree".into();
    run_scenario(&document)
}

/// Returns the English message of the error from reading or starting `problem`. Panics if there is none.
fn expect_error_message(problem: &Value) -> String {
    let parsed = Scenario::from_json(&create_scenario_json(problem, json!({"kind": "bfs"})).to_string());
    let error = parsed.and_then(|scenario| scenario.start()).err().unwrap_or_else(|| panic!("{problem} runs"));
    assert!(!describe_scenario_error(&error).text(Lang::Zh).is_empty());
    describe_scenario_error(&error).text(Lang::En)
}

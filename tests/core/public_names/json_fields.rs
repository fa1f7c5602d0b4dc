//! The field names of the JSON files and reports.

use super::run_command;
use searchlab::comparison::SearchSettings;
use searchlab::export::snapshot::{AnalysisSettings, Snapshot};
use searchlab::homework::{Assignment, Submission};
use searchlab::problems::BuiltinHeuristic;
use searchlab::scenario::{EXAMPLES, Example, Scenario};
use serde_json::Value;
use std::collections::BTreeSet;

/// Asserts that the keys at all depths of `documents` are the sorted, space-separated `expected` names.
#[track_caller]
fn assert_fields(documents: impl IntoIterator<Item = String>, expected: &str) {
    let mut stack: Vec<Value> = documents.into_iter().map(|json| serde_json::from_str(&json).unwrap()).collect();
    let mut names = BTreeSet::new();
    while let Some(value) = stack.pop() {
        match value {
            Value::Array(items) => stack.extend(items),
            Value::Object(fields) => {
                names.extend(fields.keys().cloned());
                stack.extend(fields.into_values());
            }
            _ => {}
        }
    }
    assert_eq!(Vec::from_iter(names).join(" "), expected);
}

#[test]
fn scenario_fields_are_unchanged() {
    let examples = EXAMPLES.iter().map(|example| example.load_scenario());
    let edge_cases = include_str!("../golden/edge_cases.jsonl").lines().map(Scenario::from_json);
    assert_fields(
        examples.chain(edge_cases).map(|scenario| scenario.unwrap().to_json()),
        "a age all_solutions ancestors b bananas boat box cannibals children cost depth_bound directed edges f \
         from goal goal_test goals h h_goals heuristic kind laws max_selected missionaries monkey moves name nodes \
         on_closed on_open people picks places problem python rows rules size source start starts strategy successor_order \
         textbook ties to version weight width x y",
    );
}

#[test]
fn report_fields_are_unchanged() {
    let run_example = |name| run_command(&["run", &format!("static/examples/{name}.json"), "--tables"]);
    assert_fields(
        ["romania", "ida-star"].map(run_example),
        "bound complete cost counts expanded generated open outcome path peak_open pruned rounds selected skipped \
         solutions steps successors",
    );
    let check_example = |name| run_command(&["check", &format!("static/examples/{name}.json")]);
    assert_fields(
        ["overestimate", "reopening"].map(check_example),
        "admissible complete consistent cost from h h_from h_star h_to heuristic inconsistency overestimate state \
         states to",
    );
}

#[test]
fn homework_fields_are_unchanged() {
    let assignment = Assignment::from_json(include_str!("../golden/edge_case_assignment.json")).unwrap();
    assert_fields(
        [assignment.to_json()],
        "a aim among ancestors ask b correct cost depth directed edges en feedback fewer_than from generate \
         generator goal goal_test goals h h_goals heuristic id kind must_reopen must_update name no_ties node \
         nodes note of on_closed on_open options own_goal points problem questions rules searchlab set several \
         starts steps strategy successor_order text textbook ties title to version weight x y zh",
    );
    let submission = Submission::from_json(include_str!("../homework/v1/hand-in.json")).unwrap();
    assert_fields([submission.to_json()], "answers assignment final name searchlab seen student version");
}

#[test]
fn snapshot_fields_are_unchanged() {
    let example = Example::find("romania").unwrap();
    let scenario = example.load_scenario().unwrap();
    let snapshot = Snapshot {
        settings: AnalysisSettings {
            runs: vec![SearchSettings::from_scenario(&scenario)],
            second_heuristic: Some(BuiltinHeuristic::Zero.into()),
        },
        scenario: Some(scenario),
        example: Some(example),
        view_params: "step=1".into(),
        name: Some("name".into()),
        is_draft: true,
        saved_key: Some("key".into()),
        time: Some(1),
    };
    let fields: serde_json::Map<String, Value> = serde_json::from_str(&snapshot.to_json(|_| "{}".into())).unwrap();
    let names: BTreeSet<_> = fields.keys().map(String::as_str).collect();
    assert_eq!(
        Vec::from_iter(names).join(" "),
        "draft example name runs saved_key scenario second_heuristic show snapshot time"
    );
}

//! Scenarios with independently computed expected results.

use crate::{parse_scenario, read_shared_file, report};
use searchlab::scenario::{EXAMPLES, Example, Report};
use serde_json::{Value, json};

fn map_array(list: &Value, transform: impl Fn(&Value) -> Value) -> Value {
    list.as_array().unwrap().iter().map(transform).collect()
}

fn sort_array(list: &Value) -> Value {
    let mut items = list.as_array().unwrap().clone();
    items.sort_by_key(Value::to_string);
    items.into()
}

/// Returns `true` if `actual` matches `expected`. A null in an expected array matches anything, and an expected object
/// may omit fields.
fn matches_expected(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual
                    .iter()
                    .zip(expected)
                    .all(|(actual, expected)| expected.is_null() || matches_expected(actual, expected))
        }
        (_, Value::Object(expected)) => {
            expected.iter().all(|(field, expected)| matches_expected(&actual[field], expected))
        }
        (Value::Number(actual), Value::Number(expected)) => actual.as_f64() == expected.as_f64(),
        _ => actual == expected,
    }
}

fn check_cases(lines: &str) {
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let expect = case["expect"].as_object().unwrap();
        let tables = expect.keys().any(|field| field.starts_with("open"));
        let report = report(&*parse_scenario(&case["scenario"]).run().unwrap(), tables);
        for (field, expected) in expect {
            let (actual, expected) = match field.as_str() {
                "open_names" => {
                    (map_array(&report["open"], |row| map_array(row, |entry| entry[0].clone())), expected.clone())
                }
                "open_unordered" => (map_array(&report["open"], sort_array), map_array(expected, sort_array)),
                "solution_paths" => (
                    sort_array(&map_array(&report["solutions"], |solution| solution["path"].clone())),
                    sort_array(expected),
                ),
                _ => (report.get(field).unwrap().clone(), expected.clone()),
            };
            assert!(matches_expected(&actual, &expected), "{}: {field} is {actual}, not {expected}", case["id"]);
        }
    }
}

#[test]
fn worked_cases() {
    check_cases(include_str!("../cases/worked.jsonl"));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_cases() {
    for lines in ["cases/published.jsonl", "cases/worked.jsonl"].into_iter().map(read_shared_file) {
        check_cases(&lines);
    }
}

#[test]
fn example_counts_match_the_lectures() {
    for (name, expanded, generated, moves) in [
        ("lecture-bfs", 26, 46, 5),
        ("lecture-bfs-centre", 16, 26, 4),
        ("lecture-dfs-5", 18, 34, 5),
        ("lecture-dfs-4", 9, 17, 4),
        ("lecture-ordered", 6, 13, 5),
    ] {
        let actual = report(&*Example::find(name).unwrap().load_scenario().unwrap().run().unwrap(), false);
        let expected = json!({"cost": moves, "counts": {"expanded": expanded, "generated": generated}});
        assert!(matches_expected(&actual, &expected), "{name}: {actual}");
    }
}

#[test]
fn every_example_finds_a_solution() {
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let run = example.load_scenario().unwrap().run().unwrap();
        // A million names take long to write and to read.
        let outline = || {
            serde_json::from_slice(
                &Report { run: &*run, includes_open_lists: false }.serialize_without_steps().unwrap(),
            )
            .unwrap()
        };
        let report = if run.is_recording_truncated() { outline() } else { report(&*run, true) };
        let is_truncated = report["steps_truncated"] == true;
        assert_eq!(
            (&report["outcome"], is_truncated),
            (&"found".into(), example.name == "ida-star-15"),
            "{}",
            example.name
        );
    }
}

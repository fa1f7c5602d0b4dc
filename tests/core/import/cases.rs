//! One small file for each kind of misreading, through the command line. `cases.jsonl` has the expected results.

use crate::command_line::run_program;
use serde_json::Value;

const CASE_DIRECTORY: &str = "tests/core/import/cases";
/// A 16-city tour, which tests the salesman's search and not the import.
const SLOW_CASE: &str = "26-tsp-16-a.tsp";

/// Returns why the command line fails `case`, or `None` if it passes.
fn find_failure(case: &Value) -> Option<String> {
    let mut arguments = vec![format!("{CASE_DIRECTORY}/{}", case["file"].as_str().unwrap())];
    for argument in case["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap()) {
        let is_path = arguments.last().is_some_and(|option| option == "--h-file");
        arguments.push(if is_path { format!("{CASE_DIRECTORY}/{argument}") } else { argument.into() });
    }
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let output = run_program("run", &arguments, b"", "C");
    let message = String::from_utf8_lossy(&output.stderr);
    let is_correct = match (output.status.code(), case["expect_error_mentions"].as_str()) {
        (Some(2), Some(expected)) => message.contains(expected),
        (Some(2), None) => case["may_refuse"] == true && message.contains("--read-as"),
        (Some(0), None) => {
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            case["expect"].as_object().unwrap().iter().all(|(field, expected)| report[field] == *expected)
        }
        _ => false,
    };
    (!is_correct).then(|| format!("{}: {message}{}", case["file"], String::from_utf8_lossy(&output.stdout)))
}

#[test]
fn every_case_gives_the_expected_result() {
    let cases = include_str!("cases/cases.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let failures: Vec<String> =
        cases.filter(|case| case["file"] != SLOW_CASE).filter_map(|case| find_failure(&case)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

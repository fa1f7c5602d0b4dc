//! The `trace` command, and the other commands on scenarios with users' code.

use crate::command_line::{expect_report, run_program};
use serde_json::{Value, json};

const ROMANIA: &str = "static/examples/romania.json";
const EARLY_GOAL_TEST: &str = "Arad\nSibiu\nRimnicu\nFagaras\nBucharest\n";

/// Returns the exit code and the JSON that `searchlab trace` prints for `trace` on standard input.
fn run_trace(scenario: &str, options: &[&str], trace: &[u8], locale: &str) -> (i32, Value) {
    let output = run_program("trace", &[&[scenario, "-"], options].concat(), trace, locale);
    let stderr = String::from_utf8_lossy(&output.stderr);
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_else(|_| json!(stderr)))
}

fn create_romania_scenario(strategy: Value) -> String {
    let mut scenario: Value = serde_json::from_str(&std::fs::read_to_string(ROMANIA).unwrap()).unwrap();
    scenario["strategy"] = strategy;
    scenario.to_string()
}

#[test]
fn trace_exits_1_on_a_difference_and_0_on_none() {
    let (exit_code, comparison) = run_trace(ROMANIA, &[], EARLY_GOAL_TEST.as_bytes(), "C");
    assert_eq!((exit_code, &comparison["first_difference"], &comparison["line"]), (1, &json!(5), &json!(5)));
    assert_eq!(comparison["expected"], json!(["Pitesti"]));
    assert!(comparison["likely_mistakes"][0].is_string());
    assert!(comparison["message"].as_str().unwrap().contains("Likely mistake"));
    assert!(
        run_trace(ROMANIA, &[], EARLY_GOAL_TEST.as_bytes(), "zh_CN").1["message"].as_str().unwrap().contains("差异")
    );

    let (exit_code, comparison) = run_trace(ROMANIA, &[], b"Arad, Sibiu, Rimnicu, Fagaras, Pitesti", "C");
    assert_eq!(
        (exit_code, &comparison["first_difference"], &comparison["likely_mistakes"]),
        (0, &json!(null), &json!([]))
    );
    assert_eq!(run_trace(ROMANIA, &["--strategy", "greedy"], b"Arad Sibiu Fagaras Bucharest", "C").0, 0);
}

#[test]
fn trace_reads_utf16_from_powershell() {
    let text = "\u{FEFF}Arad\r\nSibiu\r\nRimnicu\r\nFagaras\r\nPitesti\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_trace(ROMANIA, &[], &bytes, "C").0, 0);
}

#[test]
fn trace_exits_2_on_bad_input() {
    let (exit_code, message) = run_trace(ROMANIA, &[], b"Arad\nSibu", "C");
    assert_eq!(exit_code, 2);
    assert!(message.as_str().unwrap().starts_with("searchlab: -: Line 2, column 1: “Sibu” is not"), "{message}");
    assert_eq!(
        run_trace("-", &[], b"", "C"),
        (2, json!("searchlab: SCENARIO and FILE cannot both be standard input (-).\n"))
    );
}

#[test]
fn no_command_runs_python() {
    let trace_path = format!("{}/romania-trace.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&trace_path, EARLY_GOAL_TEST).unwrap();
    let search = json!({"kind": "python", "source": "", "reference": {"kind": "astar", "heuristic": "table"}});
    let search = create_romania_scenario(search);
    let heuristic = create_romania_scenario(json!({"kind": "astar", "heuristic": {"python": ""}}));
    let problem = std::fs::read_to_string("static/examples/hanoi.json").unwrap();
    for (command, arguments) in
        [("run", &["-"][..]), ("check", &["-"]), ("convert", &["-"]), ("trace", &["-", &trace_path])]
    {
        for scenario in [&search, &heuristic, &problem] {
            let output = run_program(command, arguments, scenario.as_bytes(), "C");
            if (command, scenario) == ("trace", &search) {
                assert_eq!(output.status.code(), Some(1));
                continue;
            }
            assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{command}");
            assert!(String::from_utf8(output.stderr).unwrap().contains("needs Python"), "{command}");
        }
    }
}

#[test]
fn run_reports_a_pasted_trace() {
    let strategy = json!({"kind": "trace", "states": "My trace\nArad\nSibiu\nFagaras"});
    let scenario = create_romania_scenario(strategy);
    let report = expect_report(&["-"], scenario.as_bytes());
    assert_eq!((&report["expanded"], &report["lines"]), (&json!(["Arad", "Sibiu", "Fagaras"]), &json!([2, 3, 4])));
    assert_eq!((&report["cost"], report.get("comparison")), (&json!(450), None));
    let report = expect_report(&["-", "--strategy", "astar", "--heuristic", "table"], scenario.as_bytes());
    assert_eq!(report["comparison"]["first_difference"], 3);
}

//! End-to-end tests of the `searchlab` executable.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};

const ROMANIA: &str = "static/examples/romania.json";
const CHINA: &str = include_str!("../../static/examples/china.json");

fn run_search(arguments: &[&str], input: &[u8], locale: &str) -> Output {
    run_program("run", arguments, input, locale)
}

pub fn run_program(subcommand: &str, arguments: &[&str], input: &[u8], locale: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_searchlab"));
    command.arg(subcommand).args(arguments).env("LC_ALL", locale);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

pub fn expect_report(arguments: &[&str], input: &[u8]) -> Value {
    let output = run_search(arguments, input, "C");
    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

pub fn expect_error(arguments: &[&str], input: &[u8], locale: &str) -> String {
    let output = run_search(arguments, input, locale);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn prints_the_report_with_tables_on_request() {
    let plain = expect_report(&[ROMANIA], b"");
    assert_eq!((&plain["cost"], plain.get("open")), (&json!(418), None));
    assert_eq!(expect_report(&[ROMANIA, "--tables"], b"")["open"][0], json!([["Arad", 366]]));
}

#[test]
fn options_change_the_scenario() {
    assert_eq!(expect_report(&[ROMANIA, "--strategy", "greedy"], b"")["cost"], 450);
    assert_eq!(expect_report(&[ROMANIA, "--heuristic", "zero"], b"")["counts"]["expanded"], 12);
    assert_eq!(expect_report(&[ROMANIA, "--start", "Sibiu", "--start", "Oradea", "--goal", "Arad"], b"")["cost"], 140);
    let board = "static/examples/lecture-bfs.json";
    assert_eq!(expect_report(&[board, "--start", "283104765"], b"")["counts"]["generated"], 26);
    assert_eq!(expect_report(&[board, "--textbook", "graphsearch"], b"")["counts"]["expanded"], 45);
}

#[test]
fn search_without_a_solution_exits_0() {
    let arguments = ["static/examples/lecture-dfs-4.json", "--goal", "213804765"];
    assert_eq!(expect_report(&arguments, b"")["outcome"], "cutoff");
}

#[test]
fn warns_when_the_h_table_is_stale() {
    assert!(
        String::from_utf8(run_search(&[ROMANIA, "--goal", "Iasi"], b"", "C").stderr)
            .unwrap()
            .contains("h = 0 is used instead")
    );
}

#[test]
fn bad_input_exits_2_with_a_message() {
    for (arguments, input, expected) in [
        (&["absent.json"][..], "", "absent.json: Could not read the file"),
        (&["-"], "", "empty"),
        (&["-"], "{\n  oops", "Line 2, column 3"),
        (&[ROMANIA, "--strategy", "best"], "", "--strategy: Unknown value “best”"),
        (&[ROMANIA, "--start", "Paris"], "", "--start: There is no node named “Paris”"),
        (&[ROMANIA, "--strategy", "bfs", "--heuristic", "table"], "", "does not accept the option “heuristic”"),
        (&[ROMANIA, "--tabels"], "", "--tabels"),
    ] {
        let message = expect_error(arguments, input.as_bytes(), "C");
        assert!(message.contains(expected), "{message}");
    }
    assert!(expect_error(&[ROMANIA, "--start", "Paris"], b"", "zh_CN.UTF-8").contains("节点"));
}

#[test]
fn reads_unicode_with_a_bom_and_rejects_other_encodings() {
    let with_bom = format!("\u{FEFF}{}", CHINA.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| with_bom.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [with_bom.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(expect_report(&["-"], &bytes), expect_report(&["-"], CHINA.as_bytes()));
    }
    assert!(expect_error(&["-"], &encoding_rs::GBK.encode(CHINA).0, "C").contains("Save it as UTF-8"));
}

#[test]
fn runs_formulas_and_reports_error_positions() {
    let deepest = expect_report(&[ROMANIA, "--strategy", "ordered", "--f", "-d", "--tables"], b"");
    assert_eq!(deepest["open"][1][0][1], -1);
    assert_eq!(expect_report(&[ROMANIA, "--heuristic", "2h"], b"")["cost"], 450);
    assert!(
        expect_error(&[ROMANIA, "--heuristic", "h + g"], b"", "C").contains("--heuristic: Character 5: h must depend")
    );
}

#[test]
fn checks_a_heuristic() {
    let check = |arguments: &[&str]| -> Value {
        let output = run_program("check", arguments, b"", "C");
        assert_eq!(output.status.code(), Some(0));
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let expected = json!({"admissible": true, "consistent": true, "heuristic": "table", "complete": true, "states": 20,
        "overestimate": null, "inconsistency": null});
    assert_eq!(check(&[ROMANIA]), expected);
    let doubled = check(&[ROMANIA, "--heuristic", "2h"]);
    assert_eq!(doubled["overestimate"], json!({"state": "Urziceni", "h": 160, "h_star": 85}));
    assert_eq!(
        doubled["inconsistency"],
        json!({"from": "Urziceni", "to": "Bucharest", "cost": 85, "h_from": 160, "h_to": 0})
    );
    assert_eq!(check(&["static/examples/lecture-bfs.json", "--heuristic", "nilsson"])["admissible"], false);
    assert_eq!(run_program("check", &[ROMANIA, "--heuristic", "W"], b"", "C").status.code(), Some(2));
}

//! The native tests of the search, the problems, scenario files and the command line.
#![cfg(not(target_arch = "wasm32"))]

mod all_solutions;
mod cases;
mod command_line;
mod comparison;
mod compatibility;
mod depth_first_and_frontier;
mod differential;
mod errors;
mod files;
mod formulas;
mod fuzzing;
mod generators;
mod golden;
mod guarantees;
mod heuristic_check;
mod homework;
mod import;
#[path = "../support/interpreter.rs"]
mod interpreter;
mod limits;
mod problems;
mod public_names;
mod puzzle;
mod python_jobs;
mod reference;
mod size_limit;
mod starter_code;
mod test_suite;
mod textbook_variants;
mod theorems;
mod trace_check;
mod user_code_files;
mod user_run;
mod work_limit;

use searchlab::scenario::{Report, Scenario};
use searchlab::search::Timeline;
use serde_json::Value;
use std::path::Path;

/// Serializes `json` with U+FFFD escaped, because the reader treats an unescaped one as an encoding error.
fn to_json_text(json: &Value) -> String {
    json.to_string().replace('\u{FFFD}', "\\ufffd")
}

fn parse_scenario(json: &Value) -> Scenario {
    Scenario::from_json(&to_json_text(json)).unwrap_or_else(|error| panic!("{error:?} in {json}"))
}

fn report(run: &dyn Timeline, tables: bool) -> Value {
    serde_json::from_str(&serde_json::to_string(&Report { run, includes_open_lists: tables }).unwrap()).unwrap()
}

/// Reads `path` in `../shared`, which holds other people's data and is absent from a clone of the project.
///
/// A test that calls this is marked `#[ignore]`. `./dev test` includes those tests if the directory exists.
fn read_shared_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)).unwrap()
}

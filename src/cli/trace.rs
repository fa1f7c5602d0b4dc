//! The `trace` command: compares the states that a program expanded with a reference algorithm.

use super::input_file::read_text;
use super::{SearchArgs, error_in_file, print_report, reject_python};
use crate::i18n::{Lang, Locale, Message};
use crate::scenario::{Scenario, describe_scenario_error};
use crate::trace::{self, TraceCheck, TraceComparison, Verdict, describe_matching_textbooks};
use clap::Args;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Args)]
#[command(mut_arg("file", |argument| argument.value_name("SCENARIO").index(1)))]
pub struct TraceArgs {
    #[command(flatten)]
    search: SearchArgs,
    /// The states that the program expanded, in order, one on each line, or - for standard input
    #[arg(value_name = "FILE", index = 2)]
    trace_file: PathBuf,
}

#[derive(Serialize)]
struct TraceReport<'a> {
    #[serde(flatten)]
    comparison: &'a TraceComparison,
    /// The line of the file that has the first difference. `None` if there is none, or the trace ends before it.
    #[serde(rename = "line")]
    line: Option<u32>,
    #[serde(rename = "state_count")]
    state_count: usize,
    /// What the page shows, in the user's language: one paragraph on each line.
    #[serde(rename = "message")]
    message: String,
}

fn format_message(comparison: &TraceComparison, scenario: &Scenario, lang: Lang) -> String {
    let locale = Locale { lang, vocabulary: scenario.textbook.vocabulary() };
    let paragraphs = [comparison.headline.clone(), comparison.explanation.clone()].into_iter();
    let paragraphs = paragraphs
        .chain(comparison.describe_mistakes())
        .chain(describe_matching_textbooks(&comparison.matching_textbooks));
    paragraphs.map(|paragraph| paragraph.text(locale)).collect::<Vec<_>>().join("\n")
}

/// Prints the comparison. The exit code is 1 if the trace differs from the reference, and otherwise 0.
pub fn run_trace(TraceArgs { search, trace_file }: TraceArgs, lang: Lang) -> Result<ExitCode, Message> {
    let scenario_file = &search.input.file;
    if scenario_file == Path::new("-") && trace_file == Path::new("-") {
        return Err(Message::new("user_run.cli.two_inputs"));
    }
    let mut scenario = search.load_scenario(lang)?;
    if scenario.user_search.take().is_some_and(|user_search| !user_search.has_reference) {
        return Err(error_in_file(scenario_file, Message::new("user_run.cli.no_reference")));
    }
    reject_python(&scenario, scenario_file)?;
    // The comparison would call a trace unverified if its reference cannot start.
    scenario.start().map_err(|error| error_in_file(scenario_file, describe_scenario_error(&error)))?;
    let text = read_text(&trace_file, search.input.encoding)?;
    let trace = trace::read_text(&scenario, &text);
    let trace = trace.map_err(|error| error_in_file(&trace_file, describe_scenario_error(&error)))?;
    let comparison = TraceCheck::new(&scenario, &trace).finish();
    let report = TraceReport {
        comparison: &comparison,
        line: comparison.first_difference.and_then(|number| trace.lines.get(number as usize - 1).copied()),
        state_count: trace.expansions.len(),
        message: format_message(&comparison, &scenario, lang),
    };
    print_report(&scenario, &report, lang)?;
    if comparison.verdict == Verdict::Unverified {
        eprintln!("searchlab: {}", comparison.explanation.text(lang));
    }
    let has_difference = matches!(comparison.verdict, Verdict::DifferentExpansion | Verdict::WrongResult);
    Ok(ExitCode::from(u8::from(has_difference)))
}

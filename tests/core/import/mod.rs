//! Other programs' files, read and written.

mod cases;
mod code;
mod course_files;
mod formats;
mod graph_languages;
mod mazes_and_boards;
mod random_files;
mod round_trip;
mod samples;
mod tables;
mod warnings;
pub mod workbooks;

use searchlab::i18n::Lang;
use searchlab::import::{Import, ImportContext, ImportFile, ImportOptions, ImportResult, graph_text};
use searchlab::problems::AnyProblem;
use searchlab::problems::graph::Graph;
use searchlab::scenario::ScenarioOverrides;

fn import_texts(texts: &[&str], options: ImportOptions) -> Result<ImportResult, String> {
    let files: Vec<ImportFile> = texts.iter().map(|&text| ImportFile::new("file", text)).collect();
    let import =
        Import::read(&files, &ImportContext::default()).map_err(|failure| failure.error.message().text(Lang::En))?;
    Ok(import.resolve(options, &ScenarioOverrides::default()).unwrap())
}

/// Imports `text` with the readings `ids` selected, as `--read-as` does.
fn import_as(text: &str, ids: &[&str]) -> Result<ImportResult, String> {
    let requested_ids: Vec<String> = ids.iter().map(|&id| id.into()).collect();
    let file = ImportFile { name: "file", text, requested_ids: &requested_ids };
    let import = Import::read(&[file], &ImportContext::default()).map_err(|failure| failure.error.to_string())?;
    Ok(import.resolve(ImportOptions::default(), &ScenarioOverrides::default()).unwrap())
}

/// Returns the ids of each candidate for `text`, joined by spaces. Fails unless `text` is ambiguous.
fn list_candidates(text: &str) -> Vec<String> {
    let Err(failure) = Import::read(&[ImportFile::new("file", text)], &ImportContext::default()) else {
        panic!("not ambiguous: {text}")
    };
    assert!(!failure.candidates.is_empty(), "{failure}\n{text}");
    failure.candidates.iter().map(|candidate| candidate.ids.join(" ")).collect()
}

fn import_text(text: &str) -> ImportResult {
    import_texts(&[text], ImportOptions::default()).unwrap_or_else(|message| panic!("{message}\n{text}"))
}

fn refusal(text: &str) -> String {
    import_texts(&[text], ImportOptions::default()).map(|read| format_graph(&read)).expect_err(text)
}

fn graph(import_result: &ImportResult) -> &Graph {
    let AnyProblem::Graph(graph) = &import_result.scenario.problem else { panic!("no graph") };
    graph
}

/// As the editor writes it, on one line.
fn format_graph(import_result: &ImportResult) -> String {
    let text = graph_text::write(graph(import_result), Lang::En);
    text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
}

fn format_warnings(import_result: &ImportResult) -> String {
    import_result.warnings.iter().map(|note| note.message().text(Lang::En)).collect::<Vec<_>>().join("\n")
}

/// Reports every text that means something else, and not just the first.
fn assert_all_import_as(meaning: &str, texts: &[&str]) {
    let read = |text| import_texts(&[text], ImportOptions::default()).map(|read| format_graph(&read));
    let wrong: Vec<_> =
        texts.iter().map(|&text| (text, read(text))).filter(|(_, read)| read.as_deref() != Ok(meaning)).collect();
    assert!(wrong.is_empty(), "not {meaning}: {wrong:#?}");
}

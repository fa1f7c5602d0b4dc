//! Opens dropped and chosen files in the editors, and names helper files.

use super::{CodePane, EditorFile, outline, selection, sources};
use crate::i18n::{Lang, Message};
use crate::import::has_decoding_errors;
use crate::scenario::Scenario;
use crate::state::import::InputFile;

const PYTHON_EXTENSION: &str = ".py";
/// The name that both CS188 and AIMA give to the file with the algorithms.
const COURSE_SEARCH_FILE: &str = "search.py";
/// In characters.
const MAX_FILE_NAME_LENGTH: usize = 40;

/// A file that has been read.
struct TextFile<'a> {
    name: &'a str,
    text: String,
}

pub(in crate::state) fn is_python_file(file: &InputFile) -> bool {
    file.name.as_ref().is_some_and(|name| name.to_ascii_lowercase().ends_with(PYTHON_EXTENSION))
}

/// Returns `input` as the name of a helper file, adding `.py` if it is missing.
///
/// # Errors
///
/// Fails if Python could not import a module of that name.
pub fn parse_file_name(input: &str) -> Result<String, Message> {
    let input = input.trim();
    let module = input.strip_suffix(PYTHON_EXTENSION).unwrap_or(input);
    let is_identifier = module.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && module.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_identifier || module.chars().count() > MAX_FILE_NAME_LENGTH {
        return Err(Message::new("code.file.bad_name").count(MAX_FILE_NAME_LENGTH));
    }
    Ok(format!("{module}{PYTHON_EXTENSION}"))
}

fn describe_file_error(name: &str, cause: Message) -> Message {
    Message::new("file.not_opened").with("name", name).with_message("cause", cause)
}

/// Returns the text of `file` with `\n` line endings, as an editor would report it.
fn read_text_file(file: &InputFile, lang: Lang) -> Result<TextFile<'_>, Message> {
    let name = file.name.as_deref().unwrap_or(lang.text("import.pasted"));
    let text = file.text.as_ref().map_err(|cause| describe_file_error(name, cause.clone()))?;
    if has_decoding_errors(text) {
        return Err(describe_file_error(name, Message::new("code.file.not_unicode")));
    }
    Ok(TextFile { name, text: text.replace("\r\n", "\n").replace('\r', "\n") })
}

/// Returns the pane whose main text `source` could be, preferring `current_pane`.
fn classify_source(source: &str, current_pane: CodePane) -> Option<CodePane> {
    let fits_pane = |pane: &CodePane| match pane {
        CodePane::Search => !outline::list_search_functions(source).is_empty(),
        CodePane::Heuristic => outline::defines_function(source, "heuristic"),
        CodePane::Problem => {
            outline::defines_function(source, "successors") || source.lines().any(|line| line.starts_with("problem ="))
        }
        CodePane::Trace => false,
    };
    [current_pane, CodePane::Search, CodePane::Problem, CodePane::Heuristic].into_iter().find(fits_pane)
}

/// Returns the editor of each of the Python `files`. `search_source` is the current text of the Search pane.
fn assign_editors(files: &[TextFile], current_pane: CodePane, search_source: &str) -> Vec<Option<CodePane>> {
    let is_imported = |file: &TextFile| {
        let module = file.name.strip_suffix(PYTHON_EXTENSION).unwrap_or(file.name);
        let is_in_current_search = current_pane == CodePane::Search && outline::imports_module(search_source, module);
        let is_in_other_file = files.iter().any(|other| outline::imports_module(&other.text, module));
        file.name != COURSE_SEARCH_FILE && (is_in_current_search || is_in_other_file)
    };
    if let [file] = files {
        let fallback = Some(current_pane).filter(|pane| !pane.has_reference());
        return vec![classify_source(&file.text, current_pane).or(fallback).filter(|_| !is_imported(file))];
    }
    let is_search = |file: &TextFile| classify_source(&file.text, CodePane::Search) == Some(CodePane::Search);
    let candidates = files.iter().enumerate().filter(|(_, file)| is_search(file) && !is_imported(file));
    let main_index = candidates.min_by_key(|(_, file)| file.name != COURSE_SEARCH_FILE).map(|(index, _)| index);
    (0..files.len()).map(|index| (Some(index) == main_index).then_some(CodePane::Search)).collect()
}

/// Stores `files` as drafts of `scenario`, and returns their editors. Files that are not Python are a trace.
///
/// # Errors
///
/// Fails if a file is unreadable or exceeds a limit. `scenario` may then hold some of the others.
pub(super) fn open_files(
    scenario: &mut Scenario,
    files: &[InputFile],
    current_pane: CodePane,
    has_reference: bool,
    lang: Lang,
) -> Result<Vec<EditorFile>, Message> {
    let (python_files, trace_files): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_python_file(file));
    if trace_files.len() > 1 {
        return Err(Message::new("code.trace.one_file"));
    }
    let read_files = |files: Vec<_>| files.into_iter().map(|file| read_text_file(file, lang)).collect();
    let (python_files, trace_files): (Result<Vec<_>, _>, Result<Vec<_>, _>) =
        (read_files(python_files), read_files(trace_files));
    let python_files = python_files?;
    let panes = assign_editors(&python_files, current_pane, &sources::read_program(scenario, lang).source);
    let trace_files = trace_files?.into_iter().map(|file| (file, Some(CodePane::Trace)));
    let mut editors = Vec::new();
    for (TextFile { name, text }, pane) in trace_files.chain(python_files.into_iter().zip(panes)) {
        let describe_error = |cause| describe_file_error(name, cause);
        let editor = match pane {
            Some(pane) => pane.into(),
            None => {
                let helper_name = Some(parse_file_name(name).map_err(describe_error)?);
                EditorFile { pane: CodePane::Search, helper_name }
            }
        };
        sources::write_text(scenario, &editor, text.into(), lang).map_err(describe_error)?;
        editors.push(editor);
    }
    if editors.contains(&CodePane::Search.into()) {
        // The previous search must not run against the reference that is guessed for this one.
        selection::deselect_search(scenario, lang);
        selection::resolve_function(scenario, has_reference, lang)?;
    }
    Ok(editors)
}

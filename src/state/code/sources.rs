//! Reads and writes the editors' text in a scenario.
//!
//! An editor shows the scenario's draft, else the code that the scenario runs, else the starter code.

use super::{CodePane, EditorFile};
use crate::i18n::{Lang, Message};
use crate::python::limits::MAX_FILE_COUNT;
use crate::python::{SearchProgram, Source};
use crate::scenario::starter_code::{build_heuristic_starter, build_problem_starter, build_search_starter};
use crate::scenario::{CodeDrafts, Scenario};
use crate::search::Named;

/// Returns the starter code of `pane` for `scenario`, with comments in `lang`. A trace starts empty.
pub(super) fn build_starter(scenario: &Scenario, pane: CodePane, lang: Lang) -> Source {
    match pane {
        CodePane::Search => build_search_starter(scenario, lang).into(),
        CodePane::Heuristic => build_heuristic_starter(scenario, lang).into(),
        CodePane::Problem => build_problem_starter(lang).into(),
        CodePane::Trace => Source::default(),
    }
}

/// Returns the text of `file` in `code`.
pub(super) fn find_text<'a>(code: &'a CodeDrafts, file: &EditorFile) -> Option<&'a Source> {
    match (file.pane, &file.helper_name) {
        (CodePane::Search, Some(name)) => code.search.as_ref()?.files.get(name),
        (CodePane::Search, None) => code.search.as_ref().map(|program| &program.source),
        (CodePane::Heuristic, _) => code.heuristic.as_ref(),
        (CodePane::Problem, _) => code.problem.as_ref(),
        (CodePane::Trace, _) => code.trace.as_ref(),
    }
}

/// Sets the main text of `pane` in `code`. `None` removes the pane's code, including helper files.
fn set_main_text(code: &mut CodeDrafts, pane: CodePane, text: Option<Source>) {
    match pane {
        CodePane::Search => {
            let previous = code.search.take().unwrap_or_else(|| SearchProgram::new(""));
            code.search = text.map(|source| SearchProgram { source, ..previous });
        }
        CodePane::Heuristic => code.heuristic = text,
        CodePane::Problem => code.problem = text,
        CodePane::Trace => code.trace = text,
    }
}

/// Returns the text that the editor of `file` shows for `scenario`.
pub fn read_text(scenario: &Scenario, file: &EditorFile, lang: Lang) -> Source {
    let latest = CodeDrafts::from_latest(scenario);
    find_text(&latest, file).cloned().unwrap_or_else(|| build_starter(scenario, file.pane, lang))
}

/// Returns the search that the Search pane shows for `scenario`.
pub fn read_program(scenario: &Scenario, lang: Lang) -> SearchProgram {
    let latest = CodeDrafts::from_latest(scenario).search;
    latest.unwrap_or_else(|| SearchProgram::new(build_starter(scenario, CodePane::Search, lang)))
}

/// Returns the latest code of `scenario`, without the parts that are its unmodified starter code in any language.
pub(in crate::state) fn find_authored_code(scenario: &Scenario) -> CodeDrafts {
    let mut code = CodeDrafts::from_latest(scenario);
    let has_helper_files = code.search.as_ref().is_some_and(|program| !program.files.is_empty());
    for &pane in CodePane::all() {
        let is_starter = |text: &Source| Lang::all().iter().any(|&lang| *text == build_starter(scenario, pane, lang));
        if !(pane == CodePane::Search && has_helper_files) && find_text(&code, &pane.into()).is_some_and(is_starter) {
            set_main_text(&mut code, pane, None);
        }
    }
    code
}

/// Returns `true` if any text that the user has written in `previous` differs in `next`.
pub(super) fn discards_code(previous: &Scenario, next: &Scenario) -> bool {
    let authored_code = find_authored_code(previous);
    let next_code = CodeDrafts::from_latest(next);
    let helper_names = authored_code.search.iter().flat_map(|program| program.files.keys());
    let helper_files = helper_names.map(|name| EditorFile { pane: CodePane::Search, helper_name: Some(name.clone()) });
    CodePane::all().iter().map(|&pane| pane.into()).chain(helper_files).any(|file| {
        find_text(&authored_code, &file)
            .is_some_and(|text| !text.is_empty() && find_text(&next_code, &file) != Some(text))
    })
}

/// Makes `authored_code` the latest code of `scenario`. Each missing part becomes the starter code in `lang`, which is
/// stored only if it must hide other code that the scenario runs.
pub(super) fn store_authored_code(mut authored_code: CodeDrafts, scenario: &mut Scenario, lang: Lang) {
    // This deselects a heuristic that the algorithm does not use.
    CodeDrafts::default().store_in(scenario);
    let selected = CodeDrafts::from_selected(scenario);
    let selected_authored = find_authored_code(scenario);
    for &pane in CodePane::all() {
        let has_text = |code: &CodeDrafts| find_text(code, &pane.into()).is_some();
        if !has_text(&authored_code) && has_text(&selected) && has_text(&selected_authored) {
            set_main_text(&mut authored_code, pane, Some(build_starter(scenario, pane, lang)));
        }
    }
    authored_code.store_in(scenario);
}

/// Calls `change` on the latest code of `scenario`, and stores the result as its drafts.
fn change_drafts(scenario: &mut Scenario, lang: Lang, change: impl FnOnce(&mut CodeDrafts)) {
    let mut code = CodeDrafts::from_latest(scenario);
    change(&mut code);
    code.store_in(scenario);
    store_authored_code(find_authored_code(scenario), scenario, lang);
}

/// Calls `change` on the search that the Search pane shows, and stores the result as a draft.
pub(super) fn change_program(scenario: &mut Scenario, lang: Lang, change: impl FnOnce(&mut SearchProgram)) {
    let mut program = read_program(scenario, lang);
    change(&mut program);
    change_drafts(scenario, lang, |code| code.search = Some(program));
}

/// Stores `text` as the draft of `file`, and creates that file if it is a new helper file.
///
/// # Errors
///
/// Fails if `text` or the number of helper files would exceed its limit.
pub(super) fn write_text(scenario: &mut Scenario, file: &EditorFile, text: Source, lang: Lang) -> Result<(), Message> {
    let max_bytes = file.pane.max_bytes();
    if text.len() > max_bytes {
        return Err(Message::new("python.source_too_large").count(max_bytes / 1_000_000));
    }
    let Some(name) = &file.helper_name else {
        change_drafts(scenario, lang, |code| set_main_text(code, file.pane, Some(text)));
        return Ok(());
    };
    let files = read_program(scenario, lang).files;
    if files.len() >= MAX_FILE_COUNT && !files.contains_key(name) {
        return Err(Message::new("code.file.too_many").count(MAX_FILE_COUNT));
    }
    change_program(scenario, lang, |program| drop(program.files.insert(name.clone(), text)));
    Ok(())
}

/// Returns `true` if `scenario` runs a version of `file` that differs from the editor's, or does not run it.
pub(super) fn differs_from_selected(scenario: &Scenario, file: &EditorFile) -> bool {
    let selected = CodeDrafts::from_selected(scenario);
    find_text(&selected, file).is_none_or(|text| Some(text) != find_text(&CodeDrafts::from_latest(scenario), file))
}

/// Returns `true` if any code that `scenario` runs has been edited since.
pub fn is_outdated(scenario: &Scenario) -> bool {
    let selected = CodeDrafts::from_selected(scenario);
    let is_edited = |file: EditorFile| [&selected, &scenario.code].iter().all(|code| find_text(code, &file).is_some());
    CodePane::all().iter().any(|&pane| is_edited(pane.into()))
}

/// Returns the size of the latest code of `scenario`, in bytes.
pub(in crate::state) fn measure_code(scenario: &Scenario) -> usize {
    let code = CodeDrafts::from_latest(scenario);
    let main_texts = CodePane::all().iter().filter_map(|&pane| find_text(&code, &pane.into()));
    let helper_texts = code.search.iter().flat_map(|program| program.files.values());
    main_texts.chain(helper_texts).map(|text| text.len()).sum()
}

/// Returns `true` if `old` and `new` differ at most in their drafts, so that they have the same run.
pub(in crate::state) fn has_same_run(old: &Scenario, new: &Scenario) -> bool {
    *new == Scenario { code: new.code.clone(), ..old.clone() }
}

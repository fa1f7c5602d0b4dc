//! Connects the Code tab to the document, its history and its run.

use super::code::{self, CodeAction, CodeContext, CodePane, CodeRequest, CodeScreen};
use super::import::{ImportAction, InputFile};
use super::{Action, AppState, Document, Explorer, ExplorerAction, Tab};
use crate::i18n::Message;
use crate::python::retry_job;
use crate::scenario::{CodeDrafts, Scenario};

/// Returns the explorer on screen: that of the chosen test case, or else the document's.
pub fn find_visible_explorer(state: &AppState) -> &Explorer {
    state.code_state.tests().case_explorer().map_or(&state.explorer, |case| &case.explorer)
}

fn find_visible_explorer_mut(state: &mut AppState) -> &mut Explorer {
    if state.code_state.tests().case_explorer().is_some()
        && let Some(explorer) = state.code_state.tests.explorer_mut()
    {
        return explorer;
    }
    &mut state.explorer
}

/// Ends the undo step of the text being typed, and withdraws the status, unless `action` is a background event.
pub(super) fn prepare_for(state: &mut AppState, action: &Action) {
    let is_background_event = matches!(
        action,
        Action::SyncStorage
            | Action::Import(ImportAction::SetBusy(_))
            | Action::Explore(ExplorerAction::Tick | ExplorerAction::Hover(_))
    );
    if is_background_event {
        return;
    }
    if state.code_state.status().is_some() {
        state.code_state.set_status(None);
    }
    if state.code_state.is_typing() && !matches!(action, Action::Code(CodeAction::SetText(_))) {
        state.code_state.end_typing();
        state.history.is_adjusting = false;
    }
}

pub(super) fn apply_action(state: &mut AppState, action: CodeAction) {
    if matches!(action, CodeAction::ShowPane(_)) && state.view_settings.tab != Tab::Code {
        state.show_tab(Tab::Code);
    }
    let context = CodeContext {
        scenario: &state.history.present().scenario,
        lang: state.view_settings.lang,
        embed_config: *state.embed_config,
        time: state.records.now(),
    };
    match state.code_state.update(action, context) {
        Ok(Some(CodeRequest::Edit { scenario, is_typing, continues_undo_step })) => {
            // A keystroke is not followed by a sync, and neither is the undo step that it ends.
            if !continues_undo_step && state.history.is_adjusting() {
                state.history.is_adjusting = false;
                state.sync_document();
            }
            replace_scenario(state, *scenario, is_typing);
        }
        Ok(Some(CodeRequest::Fork(scenario))) => {
            let document = create_edited_draft(state.document(), *scenario);
            state.change_document(|history| history.push(document, false));
        }
        Ok(Some(CodeRequest::Run(scenario))) => run_scenario(state, *scenario),
        Ok(Some(CodeRequest::Stop)) => stop_jobs(state),
        Ok(Some(CodeRequest::SeekResult)) => {
            state.explorer.pause();
            state.code_state.awaits_result = true;
        }
        Ok(None) => {}
        Err(error) => state.notice = Some(error),
    }
}

/// Returns a document with a new identity for `scenario`, which is an edit of `original`.
fn create_edited_draft(original: &Document, scenario: Scenario) -> Document {
    Document { example: original.example, is_edited: true, ..Document::new_draft(scenario) }
}

/// Makes `scenario` the document's, as an undo step that stays open if `is_typing`.
fn replace_scenario(state: &mut AppState, scenario: Scenario, is_typing: bool) {
    state.notice = None;
    let previous = state.scenario();
    // Typing changes only the drafts, and a large problem is slow to compare.
    let has_same_run = is_typing || code::has_same_run(previous, &scenario);
    if has_same_run && scenario.code == previous.code {
        return;
    }
    let document = if scenario.problem.kind() == previous.problem.kind() {
        Document { scenario, is_edited: true, ..state.document().clone() }
    } else {
        Document::new_draft(scenario)
    };
    if has_same_run {
        state.history.push(document, is_typing);
    } else {
        state.change_document(|history| history.push(document, false));
        state.code_state.awaits_result = code::is_selected(state.scenario(), state.code_state.pane());
    }
}

fn run_scenario(state: &mut AppState, scenario: Scenario) {
    replace_scenario(state, scenario, false);
    // An explicit job runs even if an equal one has a result, was stopped, or reached a limit before a reload.
    if let Some(job) = state.explorer.job().filter(|job| job.is_finished() || !job.is_explicit()) {
        retry_job(job);
    }
    if let Some(job) = state.heuristics_state.check_job().filter(|job| job.failure().is_some())
        && state.code_state.pane() == CodePane::Heuristic
    {
        retry_job(job);
    }
    let scenario = state.scenario().clone();
    state.explorer.restart(scenario);
    state.explorer.seek_start();
    state.code_state.tests.reset(true);
    state.code_state.awaits_result = true;
}

fn stop_jobs(state: &mut AppState) {
    let jobs = [state.explorer.job(), find_visible_explorer(state).job(), state.heuristics_state.check_job()];
    for job in jobs.into_iter().flatten().filter(|job| !job.is_finished()) {
        job.cancel();
    }
    find_visible_explorer_mut(state).update(ExplorerAction::StopSearch);
}

/// Returns `true` if the Heuristic pane is waiting to show whether its heuristic is admissible and consistent.
pub(super) fn awaits_heuristic_check(state: &AppState) -> bool {
    state.view_settings.tab == Tab::Code
        && state.code_state.pane() == CodePane::Heuristic
        && code::is_selected(state.scenario(), CodePane::Heuristic)
        && state.heuristics_state.report().is_none()
        && !state.explorer.is_awaiting_python()
        // The check would only repeat the search's failure, or wait for the same time limit.
        && code::find_failure(&state.explorer).is_none()
}

/// Returns `true` if the button that runs the code must stop it instead.
pub fn is_code_running(state: &AppState) -> bool {
    let explorer = find_visible_explorer(state);
    let is_own_search = explorer.is_searching() && code::is_selected(explorer.scenario(), state.code_state.pane());
    let is_checking = awaits_heuristic_check(state) && state.heuristics_state.has_pending_job();
    explorer.is_awaiting_python() || is_own_search || is_checking || state.code_state.tests().is_running()
}

/// Applies `action` to the chosen test case's run. Returns `false` if the document's run is on screen.
pub(super) fn apply_explorer_action(state: &mut AppState, action: ExplorerAction) -> bool {
    if action.controls_playback() && state.code_state.awaits_result {
        state.code_state.awaits_result = false;
    }
    let shows_test_case = state.code_state.tests().case_explorer().is_some();
    if shows_test_case {
        find_visible_explorer_mut(state).update(action);
    }
    shows_test_case
}

/// Discards what belongs to the previous run. Call it whenever the document's run restarts.
pub(super) fn handle_restart(state: &mut AppState) {
    let awaits_result = state.view_settings.tab == Tab::Code && state.scenario().user_search.is_some();
    state.code_state.tests.reset(false);
    state.code_state.awaits_result = awaits_result;
}

/// Shows the result of a run that a link or an autosave has opened. `has_position` keeps the step that it names.
pub(super) fn handle_navigation(state: &mut AppState, pane: Option<CodePane>, has_position: bool) {
    let pane = pane.unwrap_or_default();
    state.code_state.show_file(pane.into());
    let has_run = code::is_selected(state.scenario(), pane);
    state.code_state.awaits_result = has_run && !has_position;
    if has_position {
        state.code_state.show_screen(CodeScreen::Result);
    }
}

/// Makes the deferred code that applies to the document its draft, wherever the document has no code of its own.
fn adopt_deferred_code(state: &mut AppState) {
    let problem_kind = state.scenario().problem.kind();
    let has_heuristic = state.code_state.deferred_heuristic.as_ref().is_some_and(|(kind, _)| *kind == problem_kind);
    if state.code_state.deferred_search.is_none() && !has_heuristic {
        return;
    }
    let deferred_code = CodeDrafts {
        search: state.code_state.deferred_search.take(),
        heuristic: state.code_state.deferred_heuristic.take_if(|_| has_heuristic).map(|(_, source)| source),
        ..CodeDrafts::default()
    };
    let mut scenario = state.scenario().clone();
    code::find_authored_code(&scenario)
        .or(deferred_code)
        .or(CodeDrafts::from_latest(&scenario))
        .store_in(&mut scenario);
    replace_scenario(state, scenario, false);
}

/// Starts the test suite when the Search pane shows a Python search, and seeks to a result that has arrived.
pub(super) fn sync(state: &mut AppState) {
    if state.view_settings.tab != Tab::Code {
        if state.code_state.tests().case_explorer().is_some() {
            state.code_state.tests.show_case(None);
        }
        return;
    }
    adopt_deferred_code(state);
    let shows_search = state.code_state.pane() == CodePane::Search;
    if shows_search
        && state.code_state.tests().suite().is_none()
        && code::is_selected(state.scenario(), CodePane::Search)
    {
        let document = state.history.present();
        // An example's title is its problem, a colon and its algorithm, which need not be the reference.
        let title = document.default_title(state.view_settings.lang).split([':', '：']).next().unwrap_or_default();
        state.code_state.tests.start(&document.scenario, Message::verbatim(title));
    }
    if state.code_state.awaits_result && !code::is_result_pending(find_visible_explorer(state)) {
        state.code_state.awaits_result = false;
        let explorer = find_visible_explorer_mut(state);
        explorer.update(ExplorerAction::Seek(code::find_result_step(explorer)));
    }
}

/// Removes the files that belong in the Code tab's editors from `files`, and opens them there.
pub(super) fn open_code_files(state: &mut AppState, files: &mut Vec<InputFile>) {
    let accepts_any_text = state.code_state.pane() == CodePane::Trace;
    let code_files: Vec<_> = files.extract_if(.., |file| accepts_any_text || code::is_python_file(file)).collect();
    if !code_files.is_empty() {
        apply_action(state, CodeAction::OpenFiles(code_files));
    }
}

/// Opens `document`, which the user has chosen. Their code follows them to it. On another tab it does
/// so only once they return, so that the document stays as it was chosen.
pub(super) fn open_with_code(state: &mut AppState, document: Document) {
    if state.document().is_unmodified_example() {
        state.open_document(document);
        return;
    }
    let previous = &state.history.present().scenario;
    let lang = state.lang();
    let mut authored_code = code::find_authored_code(previous);
    if let Some(example) = state.document().example.and_then(|example| example.load_scenario().ok()) {
        let example_code = CodeDrafts::from_selected(&example);
        authored_code.problem.take_if(|source| Some(&*source) == example_code.problem.as_ref());
        authored_code.heuristic.take_if(|source| Some(&*source) == example_code.heuristic.as_ref());
    }
    if let Some(source) = authored_code.heuristic.clone().filter(|_| previous.problem.python().is_none()) {
        state.code_state.deferred_heuristic = Some((previous.problem.kind(), source));
    }
    if state.view_settings.tab != Tab::Code {
        state.code_state.deferred_search = authored_code.search.or(state.code_state.deferred_search.take());
        state.open_document(document);
        return;
    }
    let has_edits = state.document().is_draft();
    let carried = code::carry_over_code(previous, &document.scenario, state.code_state.has_reference(previous), lang);
    state.open_document(match carried {
        // A new identity, so that the library keeps any other code that the document had.
        Some(scenario) if scenario != document.scenario => create_edited_draft(&document, scenario),
        _ => document,
    });
    let latest_code = CodeDrafts::from_latest(state.scenario());
    if has_edits && authored_code.or(latest_code.clone()) != latest_code {
        state.code_state.set_status(Some(Message::new("code.status.kept")));
    }
}

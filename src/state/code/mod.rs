//! The Code tab: the user's search, heuristic, problem or trace, and the result of running it.
//!
//! The text itself is in the scenario, so that it is stored, shared and undone with the rest of the document. Typing
//! changes only the scenario's drafts, and Run selects them.

mod action;
mod diagnosis;
mod files;
pub mod outline;
mod pane;
mod selection;
mod sources;
mod test_cases;
mod typing;

pub(super) use action::CodeRequest;
pub use action::{CodeAction, CodeScreen};
pub use diagnosis::{LineMarks, RunError, find_failure, find_output, find_result_step, is_result_pending};
pub(super) use files::is_python_file;
pub use files::parse_file_name;
pub use pane::{CodePane, ConsoleTab, EditorFile};
pub(super) use selection::carry_over_code;
pub use selection::is_selected;
pub(super) use sources::{find_authored_code, has_same_run, measure_code};
pub use sources::{is_outdated, read_program, read_text};
pub use test_cases::{CaseExplorer, TestState};

use super::{Edit, EmbedConfig, Explorer, Permission};
use crate::i18n::{Lang, Message};
use crate::problems::{Heuristic, ProblemKind};
use crate::python::{PythonFailure, SearchProgram, Source};
use crate::scenario::{CodeDrafts, Scenario};
use typing::TextChange;

/// What a [`CodeAction`] reads outside the Code tab's own state.
#[derive(Clone, Copy)]
pub(super) struct CodeContext<'a> {
    pub scenario: &'a Scenario,
    pub lang: Lang,
    pub embed_config: EmbedConfig,
    /// In milliseconds since 1970.
    pub time: u64,
}

/// A request to move the caret of the visible editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaretRequest {
    /// One-based.
    pub line: u32,
    /// Differs from that of the previous request, so that the same line can be requested again.
    pub id: u32,
}

#[derive(Default)]
pub struct CodeState {
    file: EditorFile,
    /// The user's choice since the last run.
    console_tab: Option<ConsoleTab>,
    screen: CodeScreen,
    /// The choice for the next search. A search that the scenario runs holds its own.
    omits_reference: bool,
    caret_request: Option<CaretRequest>,
    caret_request_count: u32,
    last_text_change: Option<TextChange>,
    /// Confirms an action that replaced text, until the next action.
    status: Option<Message>,
    /// Whether playback moves to the first difference or the end when the run on screen has finished.
    pub(super) awaits_result: bool,
    /// The search of a document that was replaced on another tab. It follows the user when this tab is next shown.
    pub(super) deferred_search: Option<SearchProgram>,
    /// Likewise for a heuristic, which waits for a problem of its kind.
    pub(super) deferred_heuristic: Option<(ProblemKind, Source)>,
    pub(super) tests: TestState,
}

impl CodeState {
    pub fn pane(&self) -> CodePane {
        self.file.pane
    }

    /// Returns the file in the editor. That is the pane's main text if the chosen helper file is not in `scenario`.
    pub fn visible_file(&self, scenario: &Scenario) -> EditorFile {
        let exists = sources::find_text(&CodeDrafts::from_latest(scenario), &self.file).is_some();
        if exists { self.file.clone() } else { self.pane().into() }
    }

    pub fn screen(&self) -> CodeScreen {
        self.screen
    }

    pub fn caret_request(&self) -> Option<CaretRequest> {
        self.caret_request
    }

    pub fn status(&self) -> Option<&Message> {
        self.status.as_ref()
    }

    pub fn tests(&self) -> &TestState {
        &self.tests
    }

    /// Returns `true` if a user's search in `scenario` is, or will be, compared with its built-in strategy.
    pub fn has_reference(&self, scenario: &Scenario) -> bool {
        let is_omitted = self.omits_reference && scenario.strategy.algorithm == selection::UNREFERENCED_ALGORITHM;
        scenario.user_search.as_ref().map_or(!is_omitted, |search| search.has_reference)
    }

    /// Returns the tab below the editor: the user's choice, or else the most informative one for `explorer`'s run.
    pub fn console_tab(&self, explorer: &Explorer) -> ConsoleTab {
        let tabs = self.pane().console_tabs();
        let has_run = is_selected(explorer.scenario(), self.pane());
        let shows_traceback =
            find_failure(explorer).is_some_and(|failure| matches!(failure, PythonFailure::Exception(_)));
        let candidates = [
            self.console_tab,
            shows_traceback.then_some(ConsoleTab::Output),
            has_run.then_some(ConsoleTab::Tests),
            has_run.then_some(ConsoleTab::Properties),
            (has_run && !find_output(explorer).is_empty()).then_some(ConsoleTab::Output),
            Some(ConsoleTab::Interface),
        ];
        candidates.into_iter().flatten().find(|tab| tabs.contains(tab)).unwrap_or(tabs[0])
    }

    pub(super) fn show_file(&mut self, file: EditorFile) {
        if file.pane != self.pane() {
            self.console_tab = None;
            if file.pane != CodePane::Search {
                self.tests.show_case(None);
            }
        }
        self.file = file;
        self.caret_request = None;
        self.screen = CodeScreen::Editor;
    }

    pub(super) fn is_typing(&self) -> bool {
        self.last_text_change.is_some()
    }

    /// Makes the next keystroke begin an undo step.
    pub(super) fn end_typing(&mut self) {
        self.last_text_change = None;
    }

    pub(super) fn show_screen(&mut self, screen: CodeScreen) {
        self.screen = screen;
    }

    pub(super) fn set_status(&mut self, status: Option<Message>) {
        self.status = status;
    }

    /// Applies `action`, and returns what it requires of the document.
    ///
    /// # Errors
    ///
    /// Fails if the embed lacks a permission, or if text exceeds a limit. The document must then stay unchanged.
    pub(super) fn update(&mut self, action: CodeAction, context: CodeContext) -> Result<Option<CodeRequest>, Message> {
        match action {
            CodeAction::ShowPane(pane) => self.show_file(pane.into()),
            CodeAction::ShowFile(file) => self.show_file(file),
            CodeAction::ShowLine(file, line) => {
                self.show_file(file);
                self.caret_request_count = self.caret_request_count.wrapping_add(1);
                self.caret_request = Some(CaretRequest { line, id: self.caret_request_count });
            }
            CodeAction::ShowConsoleTab(tab) => self.console_tab = Some(tab),
            CodeAction::ShowScreen(screen) => self.screen = screen,
            CodeAction::ShowTestCase(case_index) => {
                self.tests.show_case(case_index);
                self.console_tab = self.console_tab.or(Some(ConsoleTab::Tests));
                self.screen = CodeScreen::Result;
                return Ok(Some(CodeRequest::SeekResult));
            }
            CodeAction::SeekResult => return Ok(Some(CodeRequest::SeekResult)),
            CodeAction::SetText(text) => return self.type_text(text, context).map(Some),
            CodeAction::Run => return self.run_pane(context).map(Some),
            CodeAction::Stop => {
                self.tests.stop();
                return Ok(Some(CodeRequest::Stop));
            }
            edit => {
                let mut scenario = Box::new(context.scenario.clone());
                let replaces_text = matches!(
                    edit,
                    CodeAction::ResetToStarter | CodeAction::RemoveHelperFile(_) | CodeAction::OpenFiles(_)
                );
                self.edit_scenario(edit, &mut scenario, context)?;
                // Undoing a fork opens a document, which an embed may forbid.
                if replaces_text
                    && sources::discards_code(context.scenario, &scenario)
                    && context.embed_config.check_open_permission().is_ok()
                {
                    return Ok(Some(CodeRequest::Fork(scenario)));
                }
                return Ok(Some(CodeRequest::Edit { scenario, is_typing: false, continues_undo_step: false }));
            }
        }
        Ok(None)
    }

    fn type_text(
        &mut self,
        text: Source,
        CodeContext { scenario, lang, embed_config, time }: CodeContext,
    ) -> Result<CodeRequest, Message> {
        embed_config.check_permission(self.pane().permission())?;
        let file = self.visible_file(scenario);
        let change = TextChange::new(file.clone(), &read_text(scenario, &file, lang), &text, time);
        let mut scenario = Box::new(scenario.clone());
        sources::write_text(&mut scenario, &file, text, lang)?;
        let continues_undo_step = self.last_text_change.as_ref().is_some_and(|previous| change.continues(previous));
        self.last_text_change = Some(change);
        Ok(CodeRequest::Edit { scenario, is_typing: true, continues_undo_step })
    }

    fn run_pane(&mut self, context: CodeContext) -> Result<CodeRequest, Message> {
        let mut scenario = Box::new(context.scenario.clone());
        selection::select_pane(&mut scenario, self.pane(), self.has_reference(context.scenario), context.lang)?;
        // Running the author's code again changes nothing, so it needs no permission.
        if !has_same_run(context.scenario, &scenario) {
            context.embed_config.check_permission(self.pane().permission())?;
        }
        if scenario.problem != context.scenario.problem {
            context.embed_config.check_permission(Permission::Problem)?;
        }
        self.omits_reference = !self.has_reference(context.scenario);
        // A user who is reading printed output keeps that tab.
        self.console_tab.take_if(|tab| *tab != ConsoleTab::Output);
        self.screen = CodeScreen::Result;
        Ok(CodeRequest::Run(scenario))
    }

    /// Applies `action`, which changes the files or the settings of the run, to `scenario`.
    fn edit_scenario(
        &mut self,
        action: CodeAction,
        scenario: &mut Scenario,
        CodeContext { lang, embed_config, .. }: CodeContext,
    ) -> Result<(), Message> {
        let pane = self.pane();
        let has_reference = self.has_reference(scenario);
        embed_config.check_permission(match action {
            CodeAction::ResetToStarter | CodeAction::OpenFiles(_) => pane.permission(),
            CodeAction::SetTextbook(_) => Permission::Rules,
            _ => Permission::Strategy,
        })?;
        match action {
            CodeAction::ResetToStarter => {
                let starter = sources::build_starter(scenario, pane, lang);
                sources::write_text(scenario, &pane.into(), starter, lang)?;
                self.file = pane.into();
                self.status = Some(Message::new("code.status.reset"));
            }
            CodeAction::AddHelperFile(name) => {
                let name = parse_file_name(&name)?;
                let text = read_program(scenario, lang).files.remove(&name).unwrap_or_default();
                let file = EditorFile { pane: CodePane::Search, helper_name: Some(name) };
                sources::write_text(scenario, &file, text, lang)?;
                self.show_file(file);
            }
            CodeAction::RemoveHelperFile(name) => {
                sources::change_program(scenario, lang, |program| drop(program.files.remove(&name)));
                self.status = Some(Message::new("code.status.removed").with("name", name));
            }
            CodeAction::OpenFiles(files) => {
                let editors = files::open_files(scenario, &files, pane, has_reference, lang)?;
                editors.iter().try_for_each(|editor| embed_config.check_permission(editor.pane.permission()))?;
                if let Some(editor) = editors.into_iter().min_by_key(|editor| editor.helper_name.is_some()) {
                    self.show_file(editor);
                }
                let names = files.iter().filter_map(|file| file.name.as_ref()).map(Message::verbatim);
                let names: Vec<_> = names.collect();
                let status = (!names.is_empty()).then(|| Message::new("code.status.opened"));
                self.status = status.map(|status| status.with_all("names", names, "join.list"));
            }
            CodeAction::SetFunction(function) => {
                selection::set_function(scenario, &function, has_reference, lang)?;
                if is_selected(scenario, CodePane::Search) {
                    selection::select_pane(scenario, CodePane::Search, has_reference, lang)?;
                }
            }
            CodeAction::SetAlgorithm(algorithm) => {
                if pane == CodePane::Search {
                    // Otherwise Run would choose a function, and replace this reference with a guess.
                    selection::resolve_function(scenario, false, lang)?;
                } else if !pane.has_reference() {
                    selection::deselect_search(scenario, lang);
                }
                selection::set_reference(scenario, algorithm, lang)?;
                self.omits_reference = algorithm.is_none();
            }
            CodeAction::SetHeuristic(heuristic) => {
                let edit = match heuristic {
                    Heuristic::Named(builtin) => Edit::Heuristic(builtin),
                    Heuristic::Formula(formula) => Edit::HFormula(formula),
                    Heuristic::Python(python) => Edit::PythonHeuristic(python),
                };
                selection::edit_strategy(scenario, edit, lang)?;
            }
            CodeAction::SetTextbook(textbook) => selection::edit_strategy(scenario, Edit::Textbook(textbook), lang)?,
            _ => {}
        }
        Ok(())
    }
}

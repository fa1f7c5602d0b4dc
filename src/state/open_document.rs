//! Edits and replaces the current document, and keeps the other features in step with it.

use super::document::{History, precompute_layout};
use super::homework::HomeworkFile;
use super::import::{ImportAction, InputFile};
use super::{AppState, Aside, Document, Edit, Pane, Player, Tab, UrlParams, View, code, code_tab};
use crate::export::snapshot::parse_native_scenario;
use crate::i18n::{Lang, Message};
use crate::problems::graph::GraphEdit;
use crate::problems::{BuiltinHeuristic, ProblemKind};
use crate::scenario::{Chapter, CodeDrafts, Example};
use crate::search::Step;

/// Returns the parameters of `text` if it is one URL that names a document, or whose fragment has an error.
fn parse_link(text: &str) -> Option<UrlParams> {
    let (address, fragment) = text.trim().split_once('#')?;
    let is_url = ["http://", "https://", "file://"].iter().any(|scheme| address.starts_with(scheme));
    let params = (is_url && !address.contains('\n')).then(|| UrlParams::parse(fragment))?;
    (params.specifies_document() || params.error.is_some()).then_some(params)
}

/// Returns `true` if `text` is a link or a Searchlab file that opens, unlike one that is still being typed.
fn is_complete_native_text(text: &str) -> bool {
    parse_link(text).is_some_and(|params| params.error.is_none())
        || HomeworkFile::detect(text).is_some()
        || parse_native_scenario(text).is_some_and(|parsed| parsed.is_ok())
}

impl AppState {
    /// Applies `edit` to the document. Consecutive edits with `is_adjusting` form one undo step.
    pub(super) fn apply_edit(&mut self, edit: Edit, is_adjusting: bool) {
        let only_moves_vertices = edit.only_moves_vertices();
        let is_tuning = edit.is_tuning();
        let chooses_strategy = edit.chooses_strategy();
        let invalidates_ids =
            matches!(edit, Edit::ReplaceGraph(_) | Edit::Graph(GraphEdit::DeleteVertex(_) | GraphEdit::DeleteEdge(_)));
        if matches!(edit, Edit::ReplaceGraph(_) | Edit::AutoLayout) {
            self.explorer.settings.camera_reset_count += 1;
        }
        let mut document = Document { is_edited: true, ..self.document().clone() };
        let begins_document = edit.begins_document();
        self.notice = edit.apply(&mut document.scenario).err();
        if self.notice.is_some() || document.scenario == *self.scenario() {
            return;
        }
        if !self.check_allowed(self.embed_config.check_edit_permission(
            self.scenario(),
            &document.scenario,
            chooses_strategy,
        )) {
            return;
        }
        if begins_document {
            self.sync_document();
            document = Document::new(document.scenario);
        }
        self.history.push(document, is_adjusting);
        if begins_document {
            self.restore_analysis_settings();
        }
        if invalidates_ids {
            self.explorer.selection.selected = None;
        }
        let scenario = self.scenario().clone();
        // Python code may read the positions too.
        if only_moves_vertices && !scenario.uses_heuristic(BuiltinHeuristic::StraightLine) && !scenario.needs_python() {
            self.explorer.set_equivalent_scenario(scenario);
        } else if only_moves_vertices || is_tuning && self.explorer.is_showing_end() {
            self.explorer.restart_at_same_position(scenario);
        } else {
            self.explorer.restart(scenario);
            self.explorer.seek_start();
        }
        self.sync_heuristics();
        code_tab::handle_restart(self);
    }

    /// Calls `change`, which replaces the present document in the history, and restarts the search.
    pub(super) fn change_document(&mut self, change: impl FnOnce(&mut History)) {
        self.sync_document();
        let previous = self.document().clone();
        change(&mut self.history);
        // Undoing a change of text leaves the run as it is.
        if previous.identity == self.document().identity && code::has_same_run(&previous.scenario, self.scenario()) {
            self.notice = None;
            return;
        }
        if previous.identity != self.document().identity {
            self.restore_analysis_settings();
            self.library.dismiss_resume_offer(&self.records);
        }
        let scenario = self.scenario().clone();
        let previous_kind = previous.scenario.problem.kind();
        if previous_kind != scenario.problem.kind() {
            self.explorer.settings.view = View::default_for(scenario.problem.kind());
            self.inactive_documents.retain(|inactive| inactive.scenario.problem.kind() != previous_kind);
            self.inactive_documents.push(previous);
        }
        self.notice = None;
        self.explorer.selection.selected = None;
        let pick_count = scenario.strategy.picks.len() as u32;
        self.explorer.restart(scenario);
        // Undoing a pick goes back one pick, not to the start.
        self.explorer.go_to_step(Step(pick_count), Some(usize::MAX), false);
        if self.explorer.step() == Step::START {
            self.explorer.seek_start();
        }
        self.sync_heuristics();
        code_tab::handle_restart(self);
    }

    pub(super) fn open_document(&mut self, document: Document) {
        if !self.check_allowed(self.embed_config.check_open_permission()) {
            return;
        }
        let default_view = View::default_for(document.scenario.problem.kind());
        self.change_document(|history| history.push(document, false));
        if self.view_settings.tab == Tab::Homework {
            self.view_settings.tab = Tab::Explore;
        }
        let settings = &mut self.explorer.settings;
        if settings.view == View::Solution {
            settings.view = default_view;
        }
        settings.camera_reset_count += 1;
        settings.shows_overview = false;
        self.explorer.seek_start();
    }

    /// Opens `example` with the course's view settings, which its note refers to.
    pub(super) fn open_lesson(&mut self, example: Example) {
        if !self.check_allowed(self.embed_config.check_open_permission()) {
            return;
        }
        let view_params = UrlParams::parse(example.url_params);
        self.explorer.player.step_unit = view_params.step_unit.unwrap_or(Player::default().step_unit);
        self.explorer.reset_quiz(false);
        code_tab::open_with_code(self, Document::from_example(example, self.lang()));
        let view = view_params.view.unwrap_or(View::default_for(self.scenario().problem.kind()));
        self.explorer.set_view(view);
        let view_settings = &mut *self.view_settings;
        let keeps_aside = view_settings.aside != Aside::Theory || example.chapter == Chapter::Theory;
        view_settings.aside = view_params.aside.unwrap_or(if keeps_aside { view_settings.aside } else { Aside::Steps });
        // The note of such a lesson refers to the details panel.
        if view_params.step_unit.is_some() || view_params.aside.is_some() {
            view_settings.aside = view_params.aside.unwrap_or(Aside::Steps);
            view_settings.layout.set_open(Pane::Details, Some(true));
        }
        view_settings.shows_notes |= self.dialogs.open.take().is_some();
    }

    /// Opens the files of `action` that are in a Searchlab format, and passes the rest to the import dialog.
    pub(super) fn apply_import_action(&mut self, mut action: ImportAction) {
        match &mut action {
            ImportAction::OpenFiles(files) => {
                let file_count = files.len();
                files.retain(|file| !self.open_native_file(file));
                if self.view_settings.tab == Tab::Code && self.import_state.preview.is_none() {
                    code_tab::open_code_files(self, files);
                }
                if files.len() < file_count {
                    self.update_import(ImportAction::Cancel);
                }
            }
            ImportAction::SetText(text) if self.import_state.preview.is_some() && is_complete_native_text(text) => {
                self.open_native_file(&InputFile::from_pasted_text(text));
                self.update_import(ImportAction::SetText(String::new()));
                self.update_import(ImportAction::RemoveFile);
                action = ImportAction::Cancel;
            }
            _ => {}
        }
        let opens_preview = match &action {
            ImportAction::OpenFiles(files) => !files.is_empty(),
            action => matches!(action, ImportAction::StartTyping),
        };
        if opens_preview {
            if !self.check_allowed(self.embed_config.check_open_permission()) {
                return;
            }
            self.explorer.pause();
        }
        self.update_import(action);
    }

    fn update_import(&mut self, action: ImportAction) {
        let lang = self.lang();
        if let Some(document) = self.import_state.update(action, self.history.present(), lang, &mut self.records) {
            code_tab::open_with_code(self, document);
        }
    }

    /// Opens `file` without a preview if it is a Searchlab file or link. Returns `false` for any other format.
    fn open_native_file(&mut self, file: &InputFile) -> bool {
        let Ok(text) = &file.text else { return false };
        let name = file.name.clone().unwrap_or_else(|| self.lang().text("import.pasted").into());
        if let Some(params) = parse_link(text) {
            self.open_pasted_link(params);
            return true;
        }
        if let Some(file) = HomeworkFile::detect(text) {
            let is_tab_visible = self.view_settings.tab == Tab::Homework;
            self.update_homework(|homework, context| homework.open_file(&name, file, is_tab_visible, context));
            return true;
        }
        let Some(parsed) = parse_native_scenario(text) else { return false };
        match parsed {
            Ok(scenario) if CodeDrafts::from_latest(&scenario).is_empty() => {
                code_tab::open_with_code(self, Document::new_draft(precompute_layout(scenario)))
            }
            Ok(scenario) => self.open_document(Document::new_draft(precompute_layout(scenario))),
            Err(error) => {
                let message = Message::new("file.not_opened").with("name", name);
                self.notice = Some(message.with_message("cause", error));
            }
        }
        true
    }

    pub(super) fn switch_problem(&mut self, kind: ProblemKind) {
        if kind != self.scenario().problem.kind() {
            let inactive =
                self.inactive_documents.iter().find(|inactive| inactive.scenario.problem.kind() == kind).cloned();
            code_tab::open_with_code(self, inactive.unwrap_or_else(|| Document::default_for(kind, self.lang())));
        }
    }

    pub(super) fn set_lang(&mut self, lang: Lang) {
        // The title of one test case is in the previous language. The suite's jobs are cached.
        if std::mem::replace(&mut self.view_settings.lang, lang) != lang {
            self.code_state.tests.reset(false);
        }
        if !self.document().is_unmodified_example() {
            return;
        }
        let Some(example) = self.document().example else { return };
        let translated =
            Document { identity: self.document().identity.clone(), ..Document::from_example(example, lang) };
        if translated.scenario.problem != self.scenario().problem {
            self.explorer.restart(translated.scenario.clone());
            *self.history.present_mut() = translated;
            self.sync_heuristics();
        }
    }
}

//! Routes each [`Action`] to the feature that it belongs to.

use super::compare::CompareAction;
use super::document::History;
use super::homework::{HomeworkContext, HomeworkRequest, HomeworkState};
use super::import::{ImportAction, InputFile};
use super::{
    Action, AppState, Document, EnumSet, ExplorerAction, ExplorerEvent, Permission, ShareAction, Tab, View, code_tab,
    library, unparsed_text, welcome,
};
use crate::i18n::Message;
use crate::scenario::Scenario;
use std::rc::Rc;

impl AppState {
    pub fn update(&mut self, action: impl Into<Action>) {
        self.apply_and_sync(action.into());
    }

    fn apply_and_sync(&mut self, action: Action) {
        if action.is_transient() {
            self.apply_action(action);
            return;
        }
        self.sync_records();
        self.apply_action(action);
        self.sync_records();
    }

    fn apply_action(&mut self, action: Action) {
        code_tab::prepare_for(self, &action);
        if self.check_allowed(self.check_action_permission(&action)) {
            self.route_action(action);
        }
        if self.view_settings.shows_welcome && !welcome::is_untouched(self) {
            self.view_settings.shows_welcome = false;
        }
        let mode = self.view_settings.explorer_mode();
        if self.explorer.settings().mode != mode {
            self.explorer.set_mode(mode);
        }
        self.sync_comparison();
        super::tasks::release_unneeded_jobs(self);
        code_tab::sync(self);
        if self.view_settings.tab == Tab::Homework && !self.homework.is_restored() {
            self.update_homework(|homework, context| {
                homework.restore(context);
                None
            });
        }
    }

    fn route_action(&mut self, action: Action) {
        match action {
            Action::Edit(edit) => self.apply_edit(edit, false),
            Action::Adjust(edit) => self.apply_edit(edit, true),
            Action::EndAdjusting => self.history.is_adjusting = false,
            // The Homework tab hides the scenario, so undo and redo must not change it.
            Action::Undo if self.view_settings.tab == Tab::Homework => self.update_homework(|homework, context| {
                homework.undo(context);
                None
            }),
            Action::Redo if self.view_settings.tab == Tab::Homework => {}
            Action::Undo if self.history.can_undo() => self.change_document(History::undo),
            Action::Redo if self.history.can_redo() => self.change_document(History::redo),
            Action::Undo | Action::Redo => {}
            Action::Open(scenario) => self.open_document(Document::new(scenario)),
            Action::OpenFile { name, text } => {
                let file = InputFile::new(Some(name), text.map(Into::into));
                self.apply_import_action(ImportAction::OpenFiles(vec![file]));
            }
            Action::OpenExample(example) => {
                code_tab::open_with_code(self, Document::from_example(example, self.lang()))
            }
            Action::OpenLesson(example) => self.open_lesson(example),
            Action::SwitchProblem(kind) => self.switch_problem(kind),
            Action::ConvertToGraph => super::graph_conversion::start_conversion(self),
            Action::Navigate(params) => self.navigate(params, None),
            Action::NavigateWithAutosave(params, autosave) => self.navigate(params, Some(&autosave)),
            Action::FromHost(action) => {
                let permissions = std::mem::replace(&mut self.embed_config.permissions, EnumSet::full());
                self.apply_action(*action);
                self.embed_config.permissions = permissions;
            }
            Action::SyncStorage => self.records.notify_external_change(),

            Action::Explore(action) => self.apply_explorer_action(action),
            Action::Compare(action) => self.apply_compare_action(action),
            Action::Heuristics(action) => self.heuristics_state.update(action),
            Action::Code(action) => code_tab::apply_action(self, action),
            Action::Homework(action) => self.update_homework(|homework, context| homework.update(action, context)),
            Action::Import(action) => self.apply_import_action(action),
            Action::Share(action) => self.apply_share_action(action),

            Action::SetTab(tab) => self.show_tab(tab),
            Action::SetLang(lang) => self.set_lang(lang),
            Action::SetTheme(theme) => self.view_settings.theme = theme,
            Action::Layout(action) => self.view_settings.layout.update(action),
            Action::ToggleNotes => self.view_settings.shows_notes ^= true,
            Action::SetAside(aside) => self.view_settings.show_aside(aside),
            Action::ToggleTextEditor => self.toggle_text_editor(),
            Action::SetUnparsedGraphText(text) => {
                let graph = self.history.present().scenario.problem.graph();
                unparsed_text::store_graph_text(&mut self.records, graph.map(Rc::as_ref), text);
            }
            Action::SetProjector(is_enabled) => self.view_settings.set_projector_mode(is_enabled),
            Action::SetCopyFallback(fallback) => self.dialogs.copy_fallback = fallback,
            Action::SetNotice(notice) => self.notice = notice,
        }
    }

    /// Checks the permission for an `action` that neither edits nor opens a document.
    fn check_action_permission(&self, action: &Action) -> Result<(), Message> {
        match action {
            Action::Compare(CompareAction::SetRun(..) | CompareAction::AddRun | CompareAction::RemoveRun(_)) => {
                self.embed_config.check_permission(Permission::Strategy)
            }
            // A host page may have loaded one scenario after another.
            Action::Undo if self.history.undo_changes_identity() => self.embed_config.check_open_permission(),
            _ => Ok(()),
        }
    }

    /// Returns `true` if `permission_check` passed, and otherwise shows its message.
    pub(super) fn check_allowed(&mut self, permission_check: Result<(), Message>) -> bool {
        let Err(message) = permission_check else { return true };
        self.notice = Some(message);
        false
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.explorer.pause();
        self.view_settings.tab = tab;
    }

    fn toggle_text_editor(&mut self) {
        self.view_settings.shows_text_editor ^= true;
        if self.view_settings.shows_text_editor
            && self.explorer.editable_graph().is_some()
            && self.explorer.settings().view != View::MapAndTree
        {
            self.explorer.settings.view = View::Map;
        }
    }

    fn apply_explorer_action(&mut self, action: ExplorerAction) {
        if action.controls_playback() && self.is_side_by_side() {
            self.compare_state.control_playback(action, &mut self.explorer.player);
            return;
        }
        if code_tab::apply_explorer_action(self, action) {
            return;
        }
        let event = self.explorer.update(action);
        // Typing changes the document's drafts without the explorer.
        let changed_scenario = || Scenario { code: self.scenario().code.clone(), ..self.explorer.scenario().clone() };
        match event {
            Some(ExplorerEvent::LimitRaised) => self.history.present_mut().scenario = changed_scenario(),
            Some(ExplorerEvent::PickRecorded) => {
                let document = Document { scenario: changed_scenario(), ..self.document().clone() };
                self.history.push(document, false);
                self.sync_heuristics();
            }
            Some(ExplorerEvent::Failed(message)) => self.notice = Some(message),
            None => {}
        }
    }

    pub(super) fn apply_compare_action(&mut self, action: CompareAction) {
        // Every run highlights the hovered state.
        if let CompareAction::Explore(_, hover @ ExplorerAction::Hover(_)) = action {
            self.explorer.update(hover);
        } else if self.compare_state.update(action, &self.history.present().scenario) {
            self.explorer.pause();
        }
    }

    /// Updates the comparison for the current document, speed and hovered state, if the Compare tab is visible.
    pub(super) fn sync_comparison(&mut self) {
        if self.view_settings.tab != Tab::Compare {
            return;
        }
        if !self.compare_state.is_current(self.history.revision()) {
            self.compare_state.sync_with_document(self.history.present(), self.history.revision());
        }
        self.compare_state.sync_explorers(&self.explorer);
    }

    /// Updates the heuristic check for the current scenario, and passes its result to the explorer if that needs it.
    pub(super) fn sync_heuristics(&mut self) {
        self.heuristics_state.sync_with_scenario(&self.history.present().scenario);
        if !self.explorer.heuristic_class().is_decided()
            && let Some(Ok(report)) = self.heuristics_state.report()
        {
            self.explorer.set_heuristic_class(report.to_class(self.heuristics_state.problem()));
        }
    }

    /// Calls `update` with the homework state and its context, and carries out the request that it returns.
    pub(super) fn update_homework(
        &mut self,
        update: impl FnOnce(&mut HomeworkState, &mut HomeworkContext) -> Option<HomeworkRequest>,
    ) {
        let mut context = HomeworkContext {
            records: &mut self.records,
            scenario: &self.history.present().scenario,
            lang: self.view_settings.lang,
            notice: &mut self.notice,
        };
        match update(&mut self.homework, &mut context) {
            Some(HomeworkRequest::ShowTab) => self.show_tab(Tab::Homework),
            Some(HomeworkRequest::OpenScenario(scenario)) => self.open_document(Document::new(*scenario)),
            None => {}
        }
    }

    fn apply_share_action(&mut self, action: ShareAction) {
        match action {
            ShareAction::Show(dialog) => {
                self.explorer.pause();
                self.dialogs.open = dialog;
            }
            ShareAction::SaveAs(name) => {
                self.library.save_as(&mut self.records, &self.history, &name, self.view_settings.lang)
            }
            ShareAction::Open(key) => {
                self.dialogs.open = None;
                match library::load_entry(&self.records, &key, self.lang()) {
                    Some(document) => self.open_document(document),
                    None => self.notice = Some(Message::new("library.gone")),
                }
            }
            ShareAction::Delete(key) => self.library.delete_entry(&mut self.records, self.history.present(), &key),
            ShareAction::DismissWarning => self.records.set_warning_dismissed(true),
            ShareAction::DismissResumeOffer => self.library.dismiss_resume_offer(&self.records),
            ShareAction::Reset => self.reset_to_url(),
        }
    }
}

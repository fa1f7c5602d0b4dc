//! Applies URL parameters to the state, and restores autosaves.

use super::compare::CompareAction;
use super::embed_config::{EmbedConfig, EnumSet};
use super::library::DocumentIdentity;
use super::url_params::UrlFlag;
use super::{AppState, Document, MAX_LINK_BYTES, PanelLayout, PayloadKind, Tab, UrlParams, View, code_tab, welcome};
use crate::export::snapshot::Snapshot;
use crate::i18n::Message;
use crate::scenario::CodeDrafts;
use crate::search::Step;

/// The most recent navigation.
#[derive(Default)]
pub(super) struct LastNavigation {
    params: UrlParams,
    /// The identity of the document that the URL opened.
    identity: DocumentIdentity,
}

/// Returns the snapshot that `params` specifies, and the snapshot's view parameters overridden by those in `params`.
fn unpack_snapshot(params: UrlParams) -> (Option<Snapshot>, UrlParams) {
    let Some(payload) = params.payload.as_ref().filter(|payload| payload.kind == PayloadKind::Scenario) else {
        return (params.example.map(|example| Snapshot { example: Some(example), ..Snapshot::default() }), params);
    };
    match Snapshot::from_json(&payload.json) {
        Ok(snapshot) => {
            let plain_params = UrlParams { payload: None, ..params.clone() }.to_string();
            let merged = UrlParams::parse(&snapshot.view_params).with_fragment(&plain_params, MAX_LINK_BYTES);
            let error = params.error.or(merged.error.clone());
            // A shared link must not refer to an entry in this browser's library.
            let snapshot = snapshot.without_save_state();
            (Some(snapshot), UrlParams { payload: params.payload, error, ..merged })
        }
        Err(error) => (None, UrlParams { error: Some(error), ..params }),
    }
}

impl AppState {
    /// Opens what `params` specifies. `autosave`, from an earlier visit to the same URL, takes precedence over it.
    pub(super) fn navigate(&mut self, params: UrlParams, autosave: Option<&str>) {
        let original_params = params.clone();
        let is_first_navigation = self.explorer.frame_id().run_id == 1;
        let (linked, params) = unpack_snapshot(params);
        self.view_settings.is_embedded = params.embed;
        self.view_settings.shows_welcome = is_first_navigation && welcome::is_plain_address(&original_params);
        *self.embed_config = EmbedConfig::default();
        self.view_settings.theme = params.theme.unwrap_or(self.view_settings.theme);
        if params.specifies_document() || params.step.is_some() {
            self.view_settings.tab = Tab::Explore;
        }
        self.set_lang(params.lang.unwrap_or(self.lang()));

        let autosave = autosave.and_then(|text| Snapshot::from_json(text).ok());
        let view_params =
            autosave.as_ref().map_or_else(|| params.clone(), |autosave| UrlParams::parse(&autosave.view_params));
        let matches_link = autosave.as_ref().is_none_or(|autosave| {
            linked.as_ref().is_some_and(|linked| linked.resolve_scenario() == autosave.resolve_scenario())
        });
        let snapshot = autosave.or(linked);
        if let Some(document) = snapshot.as_ref().and_then(|snapshot| Document::from_snapshot(snapshot, self.lang())) {
            self.open_document(document.clone());
            self.explorer.settings.view = View::default_for(document.scenario.problem.kind());
            // The default example is not the user's work, so undo must not return to it.
            if is_first_navigation {
                self.history.clear();
                self.inactive_documents.clear();
            }
        }
        let identity = if matches_link { self.document().identity.clone() } else { DocumentIdentity::default() };
        self.origin = LastNavigation { params: original_params, identity };
        self.notice = params.error.clone();
        self.apply_view_params(&view_params);
        // A link with code is an exercise, to which a student returns.
        let has_code = !CodeDrafts::from_latest(self.scenario()).is_empty();
        if is_first_navigation && !params.embed && (params.payload.is_none() || has_code) {
            let is_default_page = params.example.is_none() && params.payload.is_none();
            self.library.offer_latest_entry(&self.records, self.history.present(), is_default_page);
        }
        if let Some(payload) = params.payload.as_ref().filter(|payload| payload.kind == PayloadKind::Assignment) {
            self.update_homework(|homework, context| homework.open_link(&payload.json, context));
        }
        if params.embed {
            self.apply_embed_params(&params);
        }
    }

    /// Opens the scenario or assignment of a pasted link. Unlike a navigation, this keeps the embed's configuration.
    pub(super) fn open_pasted_link(&mut self, params: UrlParams) {
        if !self.check_allowed(self.embed_config.check_open_permission()) {
            return;
        }
        let (snapshot, params) = unpack_snapshot(params);
        if let Some(document) = snapshot.and_then(|snapshot| Document::from_snapshot(&snapshot, self.lang())) {
            self.view_settings.tab = Tab::Explore;
            self.open_document(document);
            self.apply_view_params(&UrlParams { theme: None, ..params.clone() });
        }
        if let Some(payload) = params.payload.as_ref().filter(|payload| payload.kind == PayloadKind::Assignment) {
            self.update_homework(|homework, context| homework.open_link(&payload.json, context));
        }
        self.notice = params.error.or(self.notice.take());
    }

    fn apply_view_params(&mut self, view_params: &UrlParams) {
        let view_settings = &mut *self.view_settings;
        let is_enabled = |flag| view_params.flags.contains(flag);
        view_settings.tab = view_params.tab.unwrap_or(view_settings.tab);
        if let Some(aside) = view_params.aside {
            view_settings.show_aside(aside);
        }
        view_settings.theme = view_params.theme.unwrap_or(view_settings.theme);
        self.explorer.settings.shows_dropped_successors = is_enabled(UrlFlag::DroppedSuccessors);
        self.explorer.settings.shows_overview = is_enabled(UrlFlag::Overview);
        view_settings.shows_notes = is_enabled(UrlFlag::Notes);
        match view_params.view {
            Some(view) if View::for_problem(self.scenario().problem.kind()).contains(&view) => {
                self.explorer.set_view(view)
            }
            Some(view) => {
                self.notice =
                    Some(Message::new("link.no_such_view").with_message("view", Message::from_variant("view", view)))
            }
            None => {}
        }
        self.explorer.player.step_unit = view_params.step_unit.unwrap_or(self.explorer.player.step_unit);
        self.explorer.player.speed_index = view_params.speed_index.unwrap_or(self.explorer.player.speed_index);
        self.explorer.reset_quiz(is_enabled(UrlFlag::Predict));
        if self.view_settings.tab == Tab::Compare {
            self.apply_compare_action(CompareAction::Show(view_params.part.unwrap_or_default(), self.records.clock()));
            self.apply_compare_action(CompareAction::ShowTrees(is_enabled(UrlFlag::Trees)));
            self.sync_comparison();
            self.compare_state.restart_at(view_params.step.map(Step));
        } else if view_params.step.is_some() || view_params.line.is_some() {
            self.explorer.go_to_step(
                Step(view_params.step.unwrap_or_default()),
                view_params.line.map(|line| line as usize),
                false,
            );
        }
        if view_params.solution_number.is_some() || view_params.move_count.is_some() {
            self.explorer.player.solution_index = view_params.solution_number.unwrap_or(1).saturating_sub(1) as usize;
            self.explorer.player.move_count = view_params.move_count.unwrap_or_default();
        }
        self.explorer.refresh_frame();
        self.explorer.player.is_playing = is_enabled(UrlFlag::Autoplay);
        if self.view_settings.tab == Tab::Code {
            let has_position = view_params.step.is_some() || is_enabled(UrlFlag::Autoplay);
            code_tab::handle_navigation(self, view_params.pane, has_position);
        }
    }

    fn apply_embed_params(&mut self, params: &UrlParams) {
        let panels = params.panels.unwrap_or_else(EnumSet::full);
        let permissions = params.permissions.unwrap_or_else(EnumSet::full);
        *self.embed_config = EmbedConfig { regions: panels, permissions };
        let config = *self.embed_config;
        if params.aside.is_some_and(|aside| config.asides().any(|allowed| allowed == aside)) {
            return;
        }
        self.view_settings.layout = PanelLayout::with_active_panel(config.initial_panel());
        self.view_settings.aside = config.initial_aside();
    }

    /// Returns `true` if the document is the one that the URL opened, and has no unsaved changes.
    pub fn matches_url(&self) -> bool {
        self.document().identity == self.origin.identity && !self.document().is_draft()
    }

    /// Reopens the last URL. Unsaved changes remain in the library as a draft.
    pub(super) fn reset_to_url(&mut self) {
        let mut params = self.origin.params.clone();
        if !params.specifies_document() {
            params.example = Document::default_for(crate::problems::ProblemKind::Puzzle, self.lang()).example;
        }
        self.navigate(params, None);
    }
}

//! Serializes the state for a link, a standalone HTML file or an autosave.

use super::code::CodePane;
use super::compare::ComparePart;
use super::url_params::UrlFlag;
use super::{AppState, MAX_LINK_BYTES, Payload, PayloadKind, Player, Tab, Theme, UrlParams, View};
use crate::export::snapshot::Snapshot;

/// The maximum length of a link's fragment, in characters.
pub const MAX_LINK_LENGTH: usize = 16_000;

/// How a link encodes an unmodified example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkDetail {
    /// Includes the scenario, so the link opens identically in every later release.
    #[default]
    Full,
    /// Includes only the example's name, so the link's QR code can be scanned from a distance.
    ByName,
}

/// Returns `value` unless it equals `default`.
fn omit_default<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

impl AppState {
    /// Returns the URL parameters that reproduce the current view. Default values are omitted.
    pub fn view_params(&self) -> UrlParams {
        let view_settings = &self.view_settings;
        let player = self.explorer.player();
        let settings = self.explorer.settings();
        let default_player = Player::default();
        let step = if self.is_side_by_side() {
            Some(self.compare_state.playback().position().0)
        } else {
            omit_default(self.explorer.step().0, 0)
        };
        let is_replay = settings.view == View::Solution;
        let flags = [
            (UrlFlag::Predict, self.explorer.quiz().is_some()),
            (UrlFlag::DroppedSuccessors, settings.shows_dropped_successors),
            (UrlFlag::Overview, settings.shows_overview),
            (UrlFlag::Notes, view_settings.shows_notes),
            (UrlFlag::Trees, self.is_side_by_side() && self.compare_state.shows_trees),
        ];
        UrlParams {
            tab: omit_default(view_settings.tab, Tab::Explore),
            part: if view_settings.tab == Tab::Compare {
                omit_default(self.compare_state.part, ComparePart::default())
            } else {
                None
            },
            pane: omit_default(self.code_state.pane(), CodePane::default()).filter(|_| view_settings.tab == Tab::Code),
            view: Some(settings.view),
            aside: omit_default(view_settings.aside, self.embed_config.initial_aside()),
            step_unit: omit_default(player.step_unit, default_player.step_unit),
            speed_index: omit_default(player.speed_index, default_player.speed_index),
            step,
            line: player.line_index.map(|line_index| line_index as u32),
            solution_number: omit_default(player.solution_index as u32 + 1, 1).filter(|_| is_replay),
            move_count: omit_default(player.move_count, 0).filter(|_| is_replay),
            flags: flags.into_iter().filter_map(|(flag, is_enabled)| is_enabled.then_some(flag)).collect(),
            ..UrlParams::default()
        }
    }

    fn to_snapshot(&self, view_params: &UrlParams, detail: LinkDetail) -> Snapshot {
        let document = self.document();
        let snapshot = document.to_snapshot();
        let includes_scenario = detail == LinkDetail::Full || !document.is_unmodified_example();
        Snapshot {
            scenario: if includes_scenario { snapshot.scenario } else { None },
            view_params: view_params.to_string(),
            ..snapshot
        }
    }

    /// Returns a single compressed parameter with the scenario and `view_params`, so the URL has no `&` for an HTML
    /// editor to corrupt.
    pub fn to_shared_params(&self, view_params: &UrlParams, detail: LinkDetail) -> UrlParams {
        // The name of the library entry is private to the user.
        let mut snapshot = self.to_snapshot(view_params, detail).without_save_state();
        if self.is_side_by_side() {
            snapshot.settings.runs = self.compare_state.run_list.run_settings();
        }
        UrlParams {
            payload: Some(Payload {
                kind: PayloadKind::Scenario,
                json: snapshot.to_json(|_| self.library.serialize_scenario(&self.history)).into(),
            }),
            ..UrlParams::default()
        }
    }

    /// Returns the current view's URL parameters, including the language.
    pub fn localized_view_params(&self) -> UrlParams {
        UrlParams { lang: Some(self.lang()), ..self.view_params() }
    }

    /// Returns the fragment of a link with `view_params`, or `None` if the scenario is too large for a link.
    pub fn to_link_fragment(&self, view_params: &UrlParams, detail: LinkDetail) -> Option<String> {
        let params = self.to_shared_params(view_params, detail);
        if params.payload.as_ref()?.json.len() > MAX_LINK_BYTES {
            return None;
        }
        let fragment = params.to_string();
        (fragment.len() <= MAX_LINK_LENGTH).then_some(fragment)
    }

    /// Returns the autosave from which [`Action::NavigateWithAutosave`](super::Action::NavigateWithAutosave) restores
    /// this state.
    pub fn to_autosave(&self) -> String {
        let theme = omit_default(self.view_settings.theme, Theme::System);
        self.to_snapshot(&UrlParams { theme, ..self.view_params() }, LinkDetail::ByName)
            .to_json(|_| self.library.serialize_scenario(&self.history))
    }
}

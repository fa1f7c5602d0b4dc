//! The first-visit screen, which replaces the picture at step 0 of the default example.

use super::{AppState, Document, Tab, UrlParams, View, library};
use crate::problems::ProblemKind;

/// Returns `true` if `params` is no link to anything: it sets at most the language and the theme.
pub(super) fn is_plain_address(params: &UrlParams) -> bool {
    *params == UrlParams { lang: params.lang, theme: params.theme, ..UrlParams::default() }
}

/// Returns `true` if the visitor has no saved work, and has not yet edited, played or left the default example.
pub(super) fn is_untouched(state: &AppState) -> bool {
    let explorer = state.explorer();
    let view_settings = state.view_settings();
    view_settings.tab == Tab::Explore
        && !view_settings.shows_notes
        && !view_settings.is_projector_mode
        && !state.history().can_undo()
        && state.document().is_unmodified_example()
        && state.document().example == Document::default_for(ProblemKind::Puzzle, state.lang()).example
        && explorer.is_at_start()
        && !explorer.player().is_playing
        && explorer.settings().view == View::Tree
        && explorer.quiz().is_none()
        && library::list_entry_keys(state.records()).is_empty()
}

//! The setup controls for a user's code.

use super::strategy::list_algorithm_options;
use crate::scenario::{CodeDrafts, Scenario, UserSearch, UserSource};
use crate::search::Algorithm;
use crate::state::code::{CodeAction, CodePane};
use crate::state::{Edit, Tab};
use crate::ui::context::AppContext;
use crate::ui::setup::get_algorithm_group;
use crate::ui::widgets::{render_button, render_grouped_select};
use yew::prelude::*;

/// Renders a button that opens `pane` of the Code tab. An embed has no tabs by which to return, so it has no button.
pub fn render_edit_code_button(app: &AppContext, pane: CodePane) -> Html {
    let label = app.t(match pane {
        CodePane::Problem => "setup.edit_code",
        CodePane::Heuristic => "setup.edit_heuristic",
        CodePane::Search => "setup.edit_search",
        CodePane::Trace => "setup.edit_trace",
    });
    html! {
        if !app.view_settings().is_embedded && app.view_settings().tab != Tab::Code {
            <div class="sl-code-buttons">{render_button(label, app.action_callback(CodeAction::ShowPane(pane)))}</div>
        }
    }
}

/// Returns the user's search and trace in `scenario`, selected or not, as options of the algorithm selector.
pub fn list_user_search_options(app: &AppContext, scenario: &Scenario) -> Vec<(UserSource, AttrValue, AttrValue)> {
    let code = CodeDrafts::from_selected(scenario).or(scenario.code.clone());
    let search = code.search.map(|program| (UserSource::Python(program), "python", "setup.user_search"));
    let trace = code.trace.map(|text| (UserSource::Trace(text), "trace", "setup.user_trace"));
    search.into_iter().chain(trace).map(|(source, name, key)| (source, name.into(), app.t(key).into())).collect()
}

/// Renders the button that edits `search`, and the selector of its reference, which is `algorithm` if it has one.
pub fn render_user_search_controls(app: &AppContext, search: &UserSearch, algorithm: Algorithm) -> Html {
    let pane = if matches!(search.source, UserSource::Python(_)) { CodePane::Search } else { CodePane::Trace };
    let no_reference = (None, "none".into(), app.t("setup.no_reference").into());
    let algorithms = list_algorithm_options(app).into_iter().filter(|option| !option.0.supports_picks());
    let algorithms = algorithms.map(|(algorithm, name, text)| (Some(algorithm), name, text));
    html! {
        <>
            {render_edit_code_button(app, pane)}
            {render_grouped_select(
                app.t("setup.reference"),
                [no_reference].into_iter().chain(algorithms),
                |&algorithm| get_algorithm_group(app, algorithm?),
                &search.has_reference.then_some(algorithm),
                app.edit_callback(Edit::Reference),
            )}
        </>
    }
}

//! The left column: the problem, and how to search it.

mod formula;
mod rules;
mod strategy;
mod user_code;

pub use formula::{find_or_create_user_heuristic, render_heuristic_select, set_heuristic_action};
pub use strategy::{AlgorithmCaption, get_algorithm_group, parse_beam_width, parse_depth_bound};
pub use user_code::render_edit_code_button;

use super::context::{AppContext, use_app};
use super::frame::render_panel_buttons;
use super::lessons::render_example_caption;
use super::problems::get_problem_view;
use super::widgets::{Icon, render_icon_button, render_named_select};
use crate::i18n::Message;
use crate::problems::{AnyProblem, ProblemKind};
use crate::search::Named;
use crate::state::{Action, Pane, Permission, Tab};
use yew::prelude::*;

pub fn render_history_buttons(app: &AppContext) -> Html {
    let history = app.history();
    html! {
        <div class="sl-row sl-history">
            {render_icon_button(Icon::Undo, app.t("setup.undo"), history.can_undo(), app.action_callback(Action::Undo))}
            {render_icon_button(Icon::Redo, app.t("setup.redo"), history.can_redo(), app.action_callback(Action::Redo))}
        </div>
    }
}

/// Wraps `controls` in a fieldset that is disabled, but still visible, if the embed lacks `permission`.
fn render_with_permission(app: &AppContext, permission: Permission, controls: Html) -> Html {
    html!(<fieldset disabled={!app.embed_config().may_change(permission)}>{controls}</fieldset>)
}

fn render_operators(app: &AppContext, problem: &AnyProblem) -> Html {
    html! {
        <details class="sl-more sl-operators">
            <summary>{app.t("setup.operators")}</summary>
            <ul>
                for line in [
                    Message::from_variant("state", problem.kind())
                ].iter().chain(&problem.definition().describe_operators()) {
                    <li>{app.render_message(line)}</li>
                }
            </ul>
        </details>
    }
}

#[component]
fn ExampleCaption() -> Html {
    let app = use_app();
    let is_visible = app.view_settings().tab == Tab::Explore && !app.view_settings().shows_welcome;
    html!(<div class="sl-setup-footer">if is_visible { {render_example_caption(&app)} }</div>)
}

#[component]
pub fn Setup() -> Html {
    let app = use_app();
    let problem = app.scenario().problem.clone();
    let kind = problem.kind();
    html! {
        <section class="sl-setup" aria-label={app.t("panel.setup")}>
            <div class="sl-heading">
                <h2>{app.t("setup.problem")}</h2>
                {render_history_buttons(&app)}
                {render_panel_buttons(&app, Pane::Setup)}
            </div>
            <fieldset disabled={!app.embed_config().may_open()}><div class="sl-unlabelled">
                {render_named_select(
                    &app,
                    ("setup.problem", "problem"),
                    ProblemKind::all(),
                    kind,
                    app.map_callback(Action::SwitchProblem),
                )}
            </div></fieldset>
            {render_with_permission(
                &app,
                Permission::Problem,
                html!(<key={kind.name()}>{get_problem_view(&problem).render_editor(&app)}</>),
            )}
            {render_operators(&app, &problem)}
            <hr />
            {render_with_permission(&app, Permission::Strategy, html!(<strategy::StrategyPanel />))}
            <strategy::GuaranteeSummary />
            <rules::OptionsPanel />
            <ExampleCaption />
        </section>
    }
}

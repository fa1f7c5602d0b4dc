//! The right panel: pseudocode, flowchart, tables or theorems, with the selected node and the counters below.

use super::render_panel_buttons;
use crate::state::{Action, Aside, Pane, VisiblePanes};
use crate::ui::context::use_app;
use crate::ui::heuristic_explanation::HeuristicExplanation;
use crate::ui::inspector::Inspector;
use crate::ui::lists::{Counters, Lists};
use crate::ui::pseudocode::ProcedurePanel;
use crate::ui::widgets::render_button_group;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panes: VisiblePanes,
}

/// The tables and the pseudocode stay mounted while they are hidden, because a printed page includes both.
#[component]
pub fn DetailsPanel(&Props { panes }: &Props) -> Html {
    let app = use_app();
    let aside = app.view_settings().aside;
    let tabs = app.embed_config().asides().map(|option| {
        (app.translate_value("aside", option), option == aside, app.action_callback(Action::SetAside(option)))
    });
    html! {
        <aside class="sl-details" data-aside={<&str>::from(aside)} aria-label={app.t("workspace.details")}>
            <div class="sl-heading">
                {render_button_group("sl-tabs", app.t("workspace.details"), tabs)}
                {render_panel_buttons(&app, Pane::Details)}
            </div>
            <div class="sl-details-body">
                <Lists />
                <ProcedurePanel />
                if panes.shows_details && aside == Aside::Steps { <HeuristicExplanation /> }
            </div>
            if panes.shows_details { <Inspector /> }
            <Counters />
        </aside>
    }
}

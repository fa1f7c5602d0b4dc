//! The page layout: the header, the current tab, and the side panels around it.

mod details;
mod file_menu;
mod header;
mod panel_controls;
mod welcome;

pub use panel_controls::{render_maximize_button, render_panel_buttons};
pub use welcome::Welcome;

use super::code::CodePage;
use super::compare::ComparePage;
use super::context::use_app;
use super::embed::EmbedBar;
use super::heuristics::HeuristicsPage;
use super::homework::HomeworkPage;
use super::hooks::use_size;
use super::lessons::LessonNote;
use super::main_panel::MainPanel;
use super::setup::Setup;
use super::share::{render_resume_offer, render_storage_warning};
use super::widgets::{Icon, Severity, render_callout, render_icon_button};
use crate::search::Named;
use crate::state::{Action, Pane, Tab};
use details::DetailsPanel;
use header::Header;
use panel_controls::{render_panel_switcher, render_rail};
use yew::prelude::*;

#[component]
fn Notices() -> Html {
    let app = use_app();
    let state = app.state();
    let tab = state.view_settings().tab;
    let dismiss = app.action_callback(Action::SetNotice(None));
    html! {
        <div class="sl-notices" role="alert">
            if let Some(notice) = state.notice() {
                <div class="sl-notice">
                    {render_callout(Severity::Error, app.render_message(notice))}
                    {render_icon_button(Icon::Close, app.t("main_panel.dismiss"), true, dismiss)}
                </div>
            }
            // The Homework tab has a separate warning, which offers the homework files for download.
            if tab != Tab::Homework { {render_storage_warning(&app)} }
            if matches!(tab, Tab::Explore | Tab::Code) && app.mount_mode == super::MountMode::FullPage {
                {render_resume_offer(&app)}
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub root: NodeRef,
}

#[component]
pub fn Frame(Props { root }: &Props) -> Html {
    let app = use_app();
    let size = use_size(root);
    let view_settings = app.view_settings();
    let tab = view_settings.tab;
    let panes = view_settings.resolve_panes(size, app.embed_config());
    let class = classes!(
        "sl-frame",
        if panes.is_compact { "sl-compact" } else { "sl-spacious" },
        panes.shows_setup.then_some("sl-with-setup"),
        panes.shows_details.then_some("sl-with-details"),
    );
    html! {
        <div {class} data-tab={tab.name()} data-maximized={panes.maximized.map(<&str>::from)}>
            <Header />
            <Notices />
            if view_settings.shows_setup() {
                {render_rail(&app, Pane::Setup, panes)}
                <Setup />
            }
            {match tab {
                Tab::Explore => html! {
                    <>
                        <LessonNote />
                        <MainPanel {panes} />
                        {render_panel_switcher(&app, panes)}
                        {render_rail(&app, Pane::Details, panes)}
                        <DetailsPanel {panes} />
                    </>
                },
                Tab::Compare => html!(<ComparePage />),
                Tab::Heuristics => html!(<HeuristicsPage />),
                Tab::Code => html!(<CodePage {panes} />),
                Tab::Homework => html!(<HomeworkPage />),
            }}
            if view_settings.is_embedded { <EmbedBar root={root.clone()} /> }
        </div>
    }
}

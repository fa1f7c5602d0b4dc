//! The layout of the Code tab, and its toolbar.

use super::console::Console;
use super::diagnosis::Diagnosis;
use super::file_bar::FileBar;
use super::pane_editor::PaneEditor;
use super::settings::RunSettings;
use crate::search::Named;
use crate::state::code::{CodeAction, CodePane, CodeScreen, is_selected};
use crate::state::{VisiblePanes, is_code_running};
use crate::ui::context::{AppContext, AppScope, ExplorerId, use_app};
use crate::ui::main_panel::MainPanel;
use crate::ui::widgets::{CallbackExt, render_button_group};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panes: VisiblePanes,
}

fn render_pane_tab(app: &AppContext, pane: CodePane) -> Html {
    let label = app.translate_value("code.pane", pane);
    let is_current = pane == app.code_state().pane();
    html! {
        <button aria-pressed={is_current.to_string()} aria-label={label}
            onclick={app.action_callback(CodeAction::ShowPane(pane))}>
            if pane == CodePane::Trace {
                <span class="sl-code-long-label">{label}</span>
                <span class="sl-code-short-label">{app.t("code.trace.short_label")}</span>
            } else {
                {label}
            }
        </button>
    }
}

#[component]
fn RunButton() -> Html {
    let app = use_app();
    let state = app.state();
    let pane = state.code_state().pane();
    let is_running = is_code_running(&state);
    let is_enabled =
        is_running || state.embed_config().may_change(pane.permission()) || is_selected(state.scenario(), pane);
    let action = if is_running { CodeAction::Stop } else { CodeAction::Run };
    // The second click of a double click would stop what the first has started.
    let onclick = app.action_callback(action).filter_map_input(|event: MouseEvent| (event.detail() < 2).then_some(()));
    html! {
        <button class="sl-button sl-primary" aria-disabled={(!is_enabled).then_some("true")}
            title={(!is_running).then(|| app.t("code.run.shortcut"))} {onclick}>
            {app.t(if is_running { "main_panel.stop" } else { "code.run" })}
        </button>
    }
}

#[component]
pub fn CodePage(&Props { panes }: &Props) -> Html {
    let app = use_app();
    let code_state = app.code_state();
    let current_screen = code_state.screen();
    let screens = CodeScreen::all().iter().map(|&screen| {
        let onclick = app.action_callback(CodeAction::ShowScreen(screen));
        (app.translate_value("code.screen", screen), screen == current_screen, onclick)
    });
    let case_index = code_state.tests().case_explorer().map(|case| case.case_index);
    let scope = app.scope_for(case_index.map_or(ExplorerId::Document, ExplorerId::TestCase));
    html! {
        <div class="sl-code-page" data-screen={current_screen.name()}>
            <section class="sl-code-toolbar" aria-label={app.t("code.toolbar")}>
                <div class="sl-tabs" role="group" aria-label={app.t("code.panes")}>
                    for &pane in CodePane::all() { {render_pane_tab(&app, pane)} }
                </div>
                <RunButton />
            </section>
            <section class="sl-code-editing" aria-label={app.t("code.screen.editor")}>
                <FileBar />
                <PaneEditor />
                <Console />
            </section>
            <div class="sl-code-result">
                <RunSettings />
                <ContextProvider<AppScope> context={scope}>
                    // The views cache by frame id, which is unique only within one explorer.
                    <MainPanel key={format!("{case_index:?}")} {panes} children={html!(<Diagnosis />)} />
                </ContextProvider<AppScope>>
            </div>
            <nav class="sl-code-screens" aria-label={app.t("code.screens")}>
                {render_button_group("sl-panels", app.t("code.screens"), screens)}
            </nav>
        </div>
    }
}

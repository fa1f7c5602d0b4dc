//! The File menu: opening, importing and saving.

use crate::state::import::ImportAction;
use crate::state::{Action, DialogKind, Tab};
use crate::ui::context::use_app;
use crate::ui::import::use_file_picker;
use crate::ui::share::{save_file_callback, save_page_callback, show_dialog_callback};
use crate::ui::widgets::{Icon, Menu, Severity, render_callout};
use yew::prelude::*;

#[component]
pub fn FileMenu() -> Html {
    let app = use_app();
    let (open_picker, file_input) = use_file_picker();
    let render_item = |label, hint, onclick: Callback<MouseEvent>| {
        html! {
            <div class="sl-described-item">
                <button class="sl-menu-item" data-closes="" {onclick}>{app.t(label)}</button>
                <p class="sl-hint">{app.t(hint)}</p>
            </div>
        }
    };
    // The other items act on the scenario, which a student would mistake for their answers.
    let shows_scenario = app.view_settings().tab != Tab::Homework;
    let error = app.state().records().error().filter(|_| shows_scenario);
    let start_import = app.action_callback(Action::Import(ImportAction::StartTyping));
    html! {
        <div class={classes!("sl-row", error.map(|_| "sl-storage-error"))}>
            if error.is_some() { {Icon::Warning.render()} }
            <Menu label={app.t("workspace.file")}>
                if let Some(error) = error { {render_callout(Severity::Warning, app.render_message(&error.message()))} }
                {render_item("header.open", "workspace.open.hint", open_picker)}
                if shows_scenario {
                    {render_item("workspace.paste", "workspace.paste.hint", start_import)}
                    <hr />
                    {render_item("save.file", "save.file.hint", save_file_callback(&app))}
                    {render_item("save.page", "save.page.hint", save_page_callback(&app, None))}
                    {render_item("save.library", "save.library.hint", show_dialog_callback(&app, DialogKind::Library))}
                }
            </Menu>
            {file_input}
        </div>
    }
}

//! Saving the scenario as a file, alone or with the app.

use crate::browser::download;
use crate::browser::standalone_export::StandalonePage;
use crate::state::{Action, LinkDetail, ShareAction, UrlParams, select_assets};
use crate::ui::context::AppContext;
use crate::ui::widgets::{Icon, Severity, render_button, render_callout, render_icon_button};
use yew::prelude::*;

/// Returns the document's download name. The browser replaces characters that the file system does not allow.
fn build_file_name(app: &AppContext, extension: &str) -> String {
    let state = app.state();
    let name = state.document().identity.name().unwrap_or_else(|| state.document().file_stem().into());
    format!("{name}.{extension}")
}

pub fn save_file_callback<E>(app: &AppContext) -> Callback<E> {
    let app = app.clone();
    Callback::from(move |_| {
        let text = app.scenario().to_json();
        download::download_text(&app.store, &build_file_name(&app, "json"), "application/json", &text);
    })
}

/// Returns a callback that downloads the standalone page. It opens with `url_params`, or the current view if `None`.
pub fn save_page_callback<E>(app: &AppContext, url_params: Option<UrlParams>) -> Callback<E> {
    let app = app.clone();
    Callback::from(move |_| {
        let view_params = url_params.clone().unwrap_or_else(|| app.state().localized_view_params());
        let page = StandalonePage {
            title: app.state().document().identity.name().unwrap_or_else(|| app.t("app.name").into()),
            url_params: app.state().to_shared_params(&view_params, LinkDetail::Full),
            assets: select_assets(&app.scenario(), &view_params),
        };
        let file_name = build_file_name(&app, "html");
        page.export(&app.store, move |store, html| {
            download::download_bytes(store, &file_name, "text/html", html.as_bytes());
            Ok(())
        });
    })
}

/// Renders the storage warning, unless there is none or it has been dismissed.
pub fn render_storage_warning(app: &AppContext) -> Option<Html> {
    let error = app.state().records().warning()?;
    // This warning's button saves the scenario. A student's pane has its own warning, which saves the answers.
    if app.homework().is_answering() {
        return None;
    }
    let content = html!(
        <><p>{app.render_message(&error.message())}</p>{render_button(app.t("save.file"), save_file_callback(app))}</>
    );
    Some(html! {
        <div class="sl-notice sl-warning">
            {render_callout(Severity::Warning, content)}
            {render_icon_button(
                Icon::Close,
                app.t("main_panel.dismiss"),
                true,
                app.action_callback(Action::Share(ShareAction::DismissWarning)),
            )}
        </div>
    })
}

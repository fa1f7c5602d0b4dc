//! The dialogs for sharing, embedding, saving and reopening scenarios.

mod embed_builder;
mod library_dialog;
mod link;
mod save_menu;

pub use library_dialog::render_resume_offer;
pub use link::{QrCode, render_link_too_long};
pub use save_menu::{render_storage_warning, save_file_callback, save_page_callback};

use super::context::{AppContext, use_app};
use super::widgets::{CopyBox, Dialog, Field, Severity, render_button_group, render_callout};
use crate::browser::base_url::{BaseUrl, Reachability};
use crate::i18n::Message;
use crate::state::{Action, CopyFallback, DialogKind, ExportDestination, ShareAction};
use yew::prelude::*;

pub fn show_dialog_callback<E>(app: &AppContext, dialog: DialogKind) -> Callback<E> {
    app.action_callback(Action::Share(ShareAction::Show(Some(dialog))))
}

pub fn close_dialog_callback(app: &AppContext) -> Callback<()> {
    app.action_callback(Action::Share(ShareAction::Show(None)))
}

fn render_copy_fallback(app: &AppContext, CopyFallback { destination, text }: &CopyFallback) -> Html {
    let explanation = match destination {
        ExportDestination::File(name) => Message::new("copy.no_download").with("name", name),
        ExportDestination::Clipboard => Message::new("copy.no_clipboard"),
        ExportDestination::NewTab => Message::new("copy.no_tab"),
    };
    html! {
        <Dialog title={app.t("copy.title")} onclose={app.action_callback(Action::SetCopyFallback(None))}>
            <p>{app.render_message(&explanation)}</p>
            <CopyBox label={app.t("copy.text")} text={text.clone()} rows=8 />
        </Dialog>
    }
}

/// Returns the base URL for links and, if students cannot reach this page's URL, a field that asks for a public one.
#[hook]
pub fn use_base_url() -> (BaseUrl, Html) {
    let app = use_app();
    let page_url = use_memo((), |()| BaseUrl::current());
    let public_url = use_state(BaseUrl::load_public);
    if page_url.reach == Reachability::Anyone {
        return ((*page_url).clone(), Html::default());
    }
    let configured_url = (*public_url).clone();
    let commit = Callback::from(move |text: String| {
        let site = if text.trim().is_empty() {
            None
        } else {
            match BaseUrl::parse(&text) {
                Ok(site) => Some(site),
                Err(error) => return Some(error),
            }
        };
        BaseUrl::store_public(site.as_ref());
        public_url.set(site);
        None
    });
    let warning = if page_url.reach == Reachability::ThisNetwork { "share.site.network" } else { "share.site.local" };
    let value = configured_url.as_ref().map(|site| site.page().to_owned()).unwrap_or_default();
    let is_configured = configured_url.is_some();
    let base_url_field = html! {
        <div class="sl-site">
            // Both messages share one grid cell, so the hidden one reserves its height.
            <div class="sl-alternatives">
                <div data-inactive={is_configured.then_some("")}>
                    {render_callout(Severity::Warning, app.render_message(&Message::new(warning)))}
                </div>
                <div data-inactive={(!is_configured).then_some("")}>
                    {render_callout(Severity::Success, app.t("share.site.configured").into())}
                </div>
            </div>
            <Field label={app.t("share.site.label")} {value} {commit} placeholder="https://example.edu/searchlab/" />
        </div>
    };
    (configured_url.unwrap_or_else(|| (*page_url).clone()), base_url_field)
}

#[derive(Properties, PartialEq)]
struct ShareProps {
    kind: DialogKind,
}

#[component]
fn ShareDialog(&ShareProps { kind }: &ShareProps) -> Html {
    let app = use_app();
    let (site, base_url_field) = use_base_url();
    let tabs = [("share.link", DialogKind::Link), ("share.embed", DialogKind::Embed)];
    let is_builder = kind == DialogKind::Embed;
    html! {
        <Dialog title={app.t("share.title")} class={classes!(is_builder.then_some("sl-wide"))}
            onclose={close_dialog_callback(&app)}>
            {render_button_group(
                "sl-tabs",
                app.t("share.title"),
                tabs.map(|(text, tab)| (app.t(text), tab == kind, show_dialog_callback(&app, tab))),
            )}
            {base_url_field}
            if is_builder { <embed_builder::EmbedBuilder {site} /> } else { <link::LinkPanel {site} /> }
        </Dialog>
    }
}

#[component]
pub fn Dialogs() -> Html {
    let app = use_app();
    let state = app.state();
    let open = state.dialogs().open.and_then(|kind| match kind {
        DialogKind::Library => Some(html!(<library_dialog::LibraryDialog />)),
        DialogKind::Link | DialogKind::Embed => Some(html!(<ShareDialog {kind} />)),
        DialogKind::Lessons => None,
    });
    html! {
        <>
            <div class="sl-dialogs">{open}</div>
            <div class="sl-dialogs">
                {state.dialogs().copy_fallback.as_ref().map(|fallback| render_copy_fallback(&app, fallback))}
            </div>
        </>
    }
}

//! A link to the current view, with its QR code.

use super::save_menu::{save_file_callback, save_page_callback};
use crate::browser::base_url::BaseUrl;
use crate::browser::download;
use crate::export::qr::Qr;
use crate::i18n::Message;
use crate::state::{LinkDetail, MAX_LINK_LENGTH};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{CopyBox, Dialog, Severity, render_button, render_callout, render_checkbox};
use yew::prelude::*;

/// The link length that triggers a warning. Some chat apps truncate messages at about this length.
const LONG_LINK_LENGTH: usize = 2_000;

pub fn render_link_too_long(app: &AppContext) -> Html {
    render_callout(Severity::Warning, app.render_message(&Message::new("share.too_big").count(MAX_LINK_LENGTH)))
}

fn render_qr_code(label: &'static str, Qr { side_length: side, path }: &Qr) -> Html {
    html! {
        <svg class="sl-qr" role="img" aria-label={label} viewBox={format!("0 0 {side} {side}")}>
            <path d={path.clone()} />
        </svg>
    }
}

#[derive(Properties, PartialEq)]
pub struct QrCodeProps {
    pub link: AttrValue,
}

/// A link's QR code, which can fill the screen or be saved for a slide.
#[component]
pub fn QrCode(QrCodeProps { link }: &QrCodeProps) -> Html {
    let app = use_app();
    let is_large = use_state(|| false);
    let qr = use_memo(link.clone(), |link| Qr::from_link(link));
    let Some(code) = &*qr else { return render_callout(Severity::Info, app.t("share.qr.too_long").into()) };
    let set_large = {
        let is_large = is_large.setter();
        Callback::from(move |value| is_large.set(value))
    };
    let save = {
        let store = app.store.clone();
        let svg = code.to_svg();
        Callback::from(move |_| download::download_text(&store, "searchlab-qr.svg", "image/svg+xml", &svg))
    };
    html! {
        <div class="sl-qr-box">
            {render_qr_code(app.t("share.qr"), code)}
            <div>
                <p>{app.t("share.qr.hint")}</p>
                <div class="sl-buttons">
                    {render_button(app.t("share.qr.enlarge"), set_large.reform(|_| true))}
                    {render_button(app.t("share.qr.save"), save)}
                </div>
            </div>
            if *is_large {
                <Dialog title={app.t("share.qr")} class="sl-qr-large" onclose={set_large.reform(|()| false)}>
                    {render_qr_code(app.t("share.qr"), code)}
                </Dialog>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub site: BaseUrl,
}

#[component]
pub fn LinkPanel(Props { site }: &Props) -> Html {
    let app = use_app();
    let detail = use_state(LinkDetail::default);
    let state = app.state();
    let fragment =
        use_memo((state.history().revision(), state.localized_view_params(), *detail), |(_, url_params, detail)| {
            state.to_link_fragment(url_params, *detail)
        });
    let link = fragment.as_deref().map(|fragment| AttrValue::from(site.link(fragment)));
    let is_short = *detail == LinkDetail::ByName;
    let toggle = Callback::from(move |_| detail.set(if is_short { LinkDetail::Full } else { LinkDetail::ByName }));
    html! {
        <div class="sl-stack">
            if let Some(link) = link {
                <CopyBox label={app.t("share.link")} text={&link} />
                <p class="sl-hint">{app.t("share.link.hint")}</p>
                if state.document().is_unmodified_example() {
                    {render_checkbox(app.t("share.link.short"), is_short, toggle)}
                }
                if link.len() > LONG_LINK_LENGTH {
                    {render_callout(
                        Severity::Warning,
                        app.render_message(&Message::new("share.link.long").count(link.len())),
                    )}
                }
                <QrCode {link} />
            } else {
                {render_link_too_long(&app)}
            }
            <h2>{app.t("share.files")}</h2>
            <p class="sl-hint">{app.t("share.files.hint")}</p>
            <div class="sl-buttons">
                {render_button(app.t("save.page"), save_page_callback(&app, None))}
                {render_button(app.t("save.file"), save_file_callback(&app))}
            </div>
        </div>
    }
}

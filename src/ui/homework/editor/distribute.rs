//! Distributes an assignment as a link, a JSON file, a standalone page or a SCORM package.

use crate::browser::download;
use crate::browser::standalone_export::StandalonePage;
use crate::homework::{Assignment, scorm};
use crate::i18n::Message;
use crate::state::MAX_LINK_LENGTH;
use crate::ui::context::{AppContext, use_app};
use crate::ui::share::{QrCode, render_link_too_long, use_base_url};
use crate::ui::widgets::{CopyBox, Severity, render_button, render_callout, render_placeholder};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum DownloadFormat {
    File,
    Page,
    Package,
}

fn download_assignment(app: &AppContext, draft: Rc<Assignment>, format: DownloadFormat) {
    let lang = app.lang;
    let name = draft.name(lang).to_string();
    if format == DownloadFormat::File {
        return download::download_text(&app.store, &format!("{name}.json"), "application/json", &draft.to_json());
    }
    let Some(url_params) = app.homework().editor.as_ref().map(|editor| editor.to_url_params()) else { return };
    // No question runs or displays code.
    StandalonePage { title: name.clone(), url_params, assets: &[] }.export(&app.store, move |store, html| {
        if format == DownloadFormat::Page {
            download::download_bytes(store, &format!("{name}.html"), "text/html", html.as_bytes());
        } else {
            let bytes = scorm::build_package(&draft, lang, html).map_err(scorm::StateTooLarge::message)?;
            download::download_bytes(store, &format!("{name}-scorm.zip"), "application/zip", &bytes);
        }
        Ok(())
    });
}

fn render_download_option(
    app: &AppContext,
    draft: &Rc<Assignment>,
    format: DownloadFormat,
    (label, hint): (&'static str, &'static str),
    error: Option<Message>,
) -> Html {
    let callback_app = app.clone();
    let draft = draft.clone();
    let onclick = Callback::from(move |_| download_assignment(&callback_app, draft.clone(), format));
    html! {
        <div class="sl-hw-box">
            <p>{app.render_message(&Message::new(hint))}</p>
            {match error {
                Some(error) => render_callout(Severity::Warning, app.render_message(&error)),
                None => html!(<div>{render_button(app.t(label), onclick)}</div>),
            }}
        </div>
    }
}

#[component]
pub fn DistributePanel() -> Html {
    let app = use_app();
    let (site, base_url_field) = use_base_url();
    let homework = app.homework();
    let editor = homework.editor.as_ref();
    let link_data = use_memo(editor.map(|editor| editor.draft.clone()), |draft| {
        Some((editor?.to_url_params().to_string(), draft.as_ref()?.estimate_state_length().err()))
    });
    let (Some(editor), Some((fragment, size_error))) = (editor, &*link_data) else { return render_placeholder() };
    let draft = &editor.draft;
    let link = AttrValue::from(site.link(fragment));
    html! {
        <div class="sl-hw-ways">
            <div class="sl-hw-box">
                <p>{app.render_message(&Message::new("assignment_editor.link_hint"))}</p>
                {base_url_field}
                if fragment.len() > MAX_LINK_LENGTH {
                    {render_link_too_long(&app)}
                } else {
                    <CopyBox label={app.t("assignment_editor.link")} text={&link} />
                    <QrCode {link} />
                }
            </div>
            <div class="sl-hw-pane">
                {render_download_option(
                    &app, draft, DownloadFormat::File, ("assignment_editor.file", "assignment_editor.file_hint"), None
                )}
                {render_download_option(
                    &app, draft, DownloadFormat::Page, ("assignment_editor.page", "assignment_editor.page_hint"), None
                )}
                {render_download_option(
                    &app,
                    draft,
                    DownloadFormat::Package,
                    ("assignment_editor.package", "assignment_editor.package_hint"),
                    size_error.map(scorm::StateTooLarge::message),
                )}
                <p class="sl-hint">{app.t("assignment_editor.limits")}</p>
            </div>
        </div>
    }
}

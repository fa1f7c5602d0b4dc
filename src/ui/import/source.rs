//! The files of an import, and the editable text of one of them with its format and encoding selectors.

use super::callbacks::import_callback;
use crate::browser::file_input;
use crate::browser::file_input::BUSY_THRESHOLD_BYTES;
use crate::import::Encoding;
use crate::import::common::InputFormat;
use crate::search::Named;
use crate::state::Action;
use crate::state::import::{ImportAction, PreviewState};
use crate::ui::context::AppContext;
use crate::ui::widgets::{render_named_select, render_select};
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// The length of the prefix that is displayed of a text that is too long to edit.
const PREVIEW_BYTES: usize = 2000;

fn render_file_tabs(app: &AppContext, preview: &PreviewState) -> Html {
    html! {
        <div class="sl-tabs" role="group" aria-label={app.t("import.files")}>
            for (index, file) in preview.files.iter().enumerate() {
                <button aria-pressed={(index == preview.displayed_index).to_string()}
                    onclick={app.action_callback(Action::Import(ImportAction::DisplayFile(index)))}>
                    {app.format_message(file.describe(index))}
                </button>
            }
        </div>
    }
}

fn render_text(app: &AppContext, text: &Rc<str>) -> Html {
    let is_long = text.len() >= BUSY_THRESHOLD_BYTES;
    let value: AttrValue = if is_long {
        format!("{}…", &text[..text.floor_char_boundary(PREVIEW_BYTES)]).into()
    } else {
        text.clone().into()
    };
    let store = app.store.clone();
    let label = app.t(if is_long { "import.text_start" } else { "import.text" });
    let oninput = move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        let bytes = text.len();
        file_input::dispatch(&store, ImportAction::SetText(text), bytes);
    };
    html! {
        <label class="sl-field sl-import-text">
            <span>{label}</span>
            <textarea {value} aria-label={label} readonly={is_long} wrap="off" spellcheck="false" autocapitalize="off"
                autofocus={text.is_empty()} placeholder={app.t("import.sample")} {oninput} />
        </label>
    }
}

/// Renders the "Read as" selector. Its first option leaves the format to be detected.
fn render_format_select(app: &AppContext, preview: &PreviewState) -> Html {
    let current_format = preview.displayed_format();
    let other_format = current_format.filter(|format| !InputFormat::TABULAR.contains(format));
    let formats = other_format.iter().chain(InputFormat::TABULAR);
    let options =
        formats.map(|&format| (Some(format), format.name().into(), app.translate_value("import.form", format).into()));
    let automatic_option = (None, "".into(), app.t("import.detect_format").into());
    let file_index = preview.displayed_index;
    let set_format = import_callback(app, preview, move |format: Option<InputFormat>| ImportAction::SetReading {
        file_index,
        ids: format.iter().map(|format| format.name().into()).collect(),
    });
    render_select(app.t("import.read_as"), [automatic_option].into_iter().chain(options), &current_format, set_format)
}

pub fn render_source(app: &AppContext, preview: &PreviewState) -> Html {
    let file = preview.displayed_file();
    let file_index = preview.displayed_index;
    let text = file.editable_text();
    let store = app.store.clone();
    let set_encoding = Callback::from(move |encoding| file_input::decode_again(&store, file_index, encoding));
    let offers_encoding = file.bytes.is_some() && (file.encoding != Encoding::default() || text.is_none());
    let can_append = file_index > 0 && text.is_some() && preview.files[file_index - 1].editable_text().is_some();
    let render_link = |label: &'static str, action: ImportAction| {
        let onclick = import_callback(app, preview, move |_| action.clone());
        html!(<button class="sl-link" {onclick}>{app.t(label)}</button>)
    };
    html! {
        <div class="sl-import-source">
            if preview.files.len() > 1 { {render_file_tabs(app, preview)} }
            {text.map(|text| render_text(app, text))}
            <div class="sl-row sl-even">
                if text.is_some_and(|text| !text.is_empty()) { {render_format_select(app, preview)} }
                if offers_encoding {
                    {render_named_select(
                        app,
                        ("import.encoding_title", "import.encoding"),
                        Encoding::all(),
                        file.encoding,
                        set_encoding,
                    )}
                }
            </div>
            <div class="sl-import-file-actions">
                if preview.files.len() > 1 { {render_link("import.remove_file", ImportAction::RemoveFile)} }
                if can_append { {render_link("import.append_file", ImportAction::AppendToPreviousFile)} }
                if app.import_state().has_earlier_draft() && preview.files.iter().all(|file| file.name.is_none()) {
                    {render_link("import.earlier_draft", ImportAction::RestoreEarlierDraft)}
                }
            </div>
        </div>
    }
}

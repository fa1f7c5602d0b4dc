//! Imports files and pasted text, and exports graphs.

mod callbacks;
mod candidates;
mod export;
mod preview;
mod source;
mod summary;
mod thumbnail;

use super::MountMode;
use super::context::use_app;
use super::widgets::render_button;
use crate::browser::{Store, file_input};
use export::ExportDialog;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use preview::PreviewDialog;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element, EventTarget, HtmlInputElement};
use yew::prelude::*;

/// Opens the dropped or pasted files in `data`. Returns `false` if there are none.
pub fn open_transferred_files(store: &Store, data: Option<DataTransfer>) -> bool {
    let Some(files) = data.and_then(|data| data.files()).filter(|files| files.length() > 0) else { return false };
    file_input::open(store, &files);
    true
}

/// Imports a paste `event` that targets no text field. Text takes precedence over an image, because cells copied from a
/// spreadsheet arrive as both. Returns `None` if the event is ignored.
fn handle_paste(store: &Store, event: &web_sys::Event) -> Option<()> {
    let target: Element = event.target()?.dyn_into().ok()?;
    let is_for_field =
        target.closest("textarea, input[type=text], [contenteditable], dialog:not(.sl-import)").ok()?.is_some();
    if is_for_field || event.default_prevented() {
        return None;
    }
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
    let is_file = data.files().and_then(|files| files.get(0)).is_some_and(|file| !file.type_().starts_with("image/"));
    match data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty() && !is_file) {
        Some(text) => file_input::paste(store, &text),
        None => {
            if !open_transferred_files(store, Some(data)) {
                return None;
            }
        }
    }
    event.prevent_default();
    Some(())
}

#[derive(Properties, PartialEq)]
pub struct FilePickerProps {
    pub label: &'static str,
}

/// Returns a callback that opens the file picker, and the hidden input that the caller must render. The chosen files
/// are added to the import preview, if one is open.
#[hook]
pub fn use_file_picker() -> (Callback<MouseEvent>, Html) {
    let app = use_app();
    let node = use_node_ref();
    let input = node.clone();
    let open_picker = Callback::from(move |_| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.click();
        }
    });
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(files) = input.files() {
            file_input::open(&app.store, &files);
        }
        // Reset the input, so that choosing the same file again after editing it fires `change`.
        input.set_value("");
    };
    (open_picker, html!(<input ref={node} type="file" multiple=true hidden=true {onchange} />))
}

#[component]
pub fn FilePicker(&FilePickerProps { label }: &FilePickerProps) -> Html {
    let (open_picker, file_input) = use_file_picker();
    html!(<>{render_button(label, open_picker)}{file_input}</>)
}

#[component]
pub fn ImportDialogs() -> Html {
    let app = use_app();
    let node = use_node_ref();
    use_effect_with((app.store.clone(), app.mount_mode, node.clone()), |(store, mount_mode, node)| {
        let root = node
            .cast::<Element>()
            .and_then(|node| node.closest(".sl").ok()?)
            .filter(|_| *mount_mode == MountMode::Embedded);
        let store = store.clone();
        let listener_target = root.map_or_else(|| EventTarget::from(document()), Into::into);
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&listener_target, "paste", options, move |event| {
            handle_paste(&store, event);
        });
        move || drop(listener)
    });
    let import_state = app.import_state();
    html! {
        <div ref={node} class="sl-dialogs">
            if import_state.preview.is_some() { <PreviewDialog /> }
            if let Some(format) = import_state.export_format { <ExportDialog {format} /> }
            <div role="status">
                if import_state.is_busy && import_state.preview.is_none() {
                    <p class="sl-busy">{app.t("import.busy")}</p>
                }
            </div>
        </div>
    }
}

//! File downloads and the clipboard.

use super::{Store, history};
use crate::i18n::Message;
use crate::state::{Action, CopyFallback, ExportDestination, ShareAction};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, ClipboardEvent, HtmlAnchorElement, HtmlCanvasElement, HtmlDocument, HtmlImageElement,
};

/// Browsers reject a canvas that is much larger than these limits, in pixels.
const MAX_PNG_SIDE: f64 = 16_000.0;
const MAX_PNG_AREA: f64 = 16_000_000.0;

/// Displays a notice if `result` is an error.
pub fn report_save_result(store: &Store, result: Result<(), JsValue>) {
    if result.is_err() {
        store.dispatch(Action::SetNotice(Some(Message::new("file.not_saved"))));
    }
}

fn click_download_link(name: &str, url: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(url);
    link.set_download(name);
    link.click();
    Ok(())
}

fn save_bytes(name: &str, mime: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(bytes, Some(mime)));
    click_download_link(name, &url)?;
    // The browser reads the blob some time after the click.
    Timeout::new(60_000, move || drop(url)).forget();
    Ok(())
}

/// Returns `true` in WeChat and in any frame, where a download may fail silently. A frame cannot read its sandbox
/// flags.
fn may_block_downloads() -> bool {
    let is_sandboxed =
        window().origin() == "null" && window().location().protocol().is_ok_and(|scheme| scheme != "file:");
    is_sandboxed
        || history::is_framed()
        || window().navigator().user_agent().is_ok_and(|agent| agent.contains("MicroMessenger"))
}

/// Downloads `text` as the file `name`. If that may have failed, displays the text for copying.
pub fn download_text(store: &Store, name: &str, mime: &str, text: &str) {
    if save_bytes(name, mime, text.as_bytes()).is_err() || may_block_downloads() {
        let text = text.trim_start_matches('\u{FEFF}').into();
        store.dispatch(Action::SetCopyFallback(Some(CopyFallback {
            destination: ExportDestination::File(name.into()),
            text,
        })));
    }
}

/// Downloads `bytes` as the file `name`. If that may have failed, displays a notice.
pub fn download_bytes(store: &Store, name: &str, mime: &str, bytes: &[u8]) {
    let result = save_bytes(name, mime, bytes);
    warn_if_blocked(store, name);
    report_save_result(store, result);
}

fn warn_if_blocked(store: &Store, name: &str) {
    if may_block_downloads() {
        // A dialog would hide the notice.
        store.dispatch(Action::Share(ShareAction::Show(None)));
        store.dispatch(Action::SetNotice(Some(Message::new("copy.no_binary_download").with("name", name))));
    }
}

/// Copies `text`, or else displays it for manual copying. Returns `true` if it was copied.
pub fn copy_or_show(store: &Store, text: &str) -> bool {
    let is_copied = copy_to_clipboard(text.into());
    if !is_copied {
        store.dispatch(Action::SetCopyFallback(Some(CopyFallback {
            destination: ExportDestination::Clipboard,
            text: text.into(),
        })));
    }
    is_copied
}

/// Downloads `svg` as the PNG file `name`, at up to three times its size.
pub async fn save_png(store: &Store, name: &str, svg: &str) -> Result<(), JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let scale = (MAX_PNG_AREA / (width * height)).sqrt().min(MAX_PNG_SIDE / width.max(height)).min(3.0);
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width * scale, height * scale)?;
    warn_if_blocked(store, name);
    click_download_link(name, &canvas.to_data_url()?)
}

/// Copies `text` and returns `true` on success. The copy command, unlike the clipboard API, works in a sandbox and
/// over HTTP.
pub fn copy_to_clipboard(text: String) -> bool {
    let _listener = EventListener::new_with_options(
        &document(),
        "copy",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if let Some(data) = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data) {
                let _ = data.set_data("text/plain", &text);
                event.prevent_default();
            }
        },
    );
    document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or_default()
}

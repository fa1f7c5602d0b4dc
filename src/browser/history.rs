//! The URL, the history entry and the document language, which an app changes only if it owns the whole page.

use super::autosave::{self, Slot};
use super::{Store, reload_journal};
use crate::i18n::Lang;
use crate::scenario::MAX_FILE_BYTES;
use crate::state::library::DocumentIdentity;
use crate::state::{AppState, MAX_LINK_BYTES, PayloadKind, UrlParams};
use gloo::events::EventListener;
use gloo::utils::{document, document_element, window};
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// Returns the first of the browser's preferred languages that the app supports.
pub fn detect_lang() -> Lang {
    window().navigator().languages().iter().find_map(|tag| Lang::from_tag(&tag.as_string()?)).unwrap_or_default()
}

/// The state that the current history entry represents.
#[derive(Default)]
struct HistoryEntry {
    /// The fragment that the app last read or wrote. `hashchange` reports a new one only later.
    hash: String,
    /// The history state that the app last read or wrote.
    history_state: Option<String>,
    identity: DocumentIdentity,
    lang: Lang,
    /// Resolved early, since frame indices change while the host page unloads.
    slot: Option<Slot>,
}

impl HistoryEntry {
    fn from_state(state: &AppState, slot: Option<Slot>) -> HistoryEntry {
        HistoryEntry {
            hash: read_fragment(),
            history_state: read_history_state(),
            identity: state.document().identity.clone(),
            lang: state.lang(),
            slot,
        }
    }
}

thread_local! {
    static CURRENT_ENTRY: RefCell<HistoryEntry> = RefCell::default();
}

fn read_fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Returns the parent window, or `None` unless this page is in a frame.
pub fn parent() -> Option<web_sys::Window> {
    window().parent().ok()?.filter(|parent| !js_sys::Object::is(parent, &window()))
}

/// Returns `true` if this page is in a frame.
pub fn is_framed() -> bool {
    parent().is_some()
}

/// Returns a frame's autosave slot, keyed by its index in the host page, since reloading the host resets the
/// frame's history.
fn find_slot() -> Option<Slot> {
    let parent = parent()?;
    let is_this_frame = |&index: &u32| {
        js_sys::Reflect::get_u32(&parent, index).is_ok_and(|frame| js_sys::Object::is(&frame, &window()))
    };
    let index = (0..parent.length()).find(is_this_frame);
    Some(Slot::new(&format!("{} {index:?}", document().referrer()), &window().location().href().ok()?))
}

/// Returns the URL parameters. A standalone file's embedded parameters apply unless the URL names something to open.
fn read_url_params() -> UrlParams {
    let current_params = UrlParams::parse(&read_fragment());
    let embedded_fragment = document().get_element_by_id("sl-root").and_then(|root| root.get_attribute("data-address"));
    match embedded_fragment.filter(|_| !current_params.specifies_document()) {
        Some(embedded_fragment) => UrlParams::default()
            .with_fragment(&embedded_fragment, MAX_FILE_BYTES)
            .with_fragment(&read_fragment(), MAX_LINK_BYTES),
        None => current_params,
    }
}

/// Returns the autosave of this frame or history entry.
pub fn read_autosave() -> Option<String> {
    find_slot().and_then(|slot| slot.read()).or_else(read_history_state)
}

fn read_history_state() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// Applies the current URL to `store`, restoring `autosave` if there is one.
fn open_entry(store: &Store, autosave: Option<String>) {
    autosave::navigate(store, read_url_params(), autosave);
    CURRENT_ENTRY.set(HistoryEntry::from_state(&store.read(), find_slot()));
}

/// Applies the URL to `store` now and on every navigation, restoring the autosave of each history entry.
pub fn follow_url(store: Store) {
    let initial_state = read_autosave();
    let newer_autosave = reload_journal::find_newer_autosave(&read_fragment(), initial_state.as_deref());
    open_entry(&store, newer_autosave.or(initial_state));
    let visit = move || {
        reload_journal::reset();
        let newer_autosave = reload_journal::take_departed_autosave(&read_fragment(), read_history_state().as_deref());
        CURRENT_ENTRY.with_borrow(|departed| {
            reload_journal::record_departure(
                &departed.hash,
                departed.history_state.as_deref(),
                store.read().to_autosave(),
            );
        });
        open_entry(&store, newer_autosave.or_else(read_autosave));
    };
    let on_new_hash = visit.clone();
    // Two entries may have the same URL, and then only this event reports the navigation.
    EventListener::new(&window(), "popstate", move |_| visit()).forget();
    EventListener::new(&window(), "hashchange", move |_| {
        if CURRENT_ENTRY.with_borrow(|entry| entry.hash != read_fragment()) {
            on_new_hash();
        }
    })
    .forget();
}

/// Returns the parameters that the URL should have, if its current ones would open something else.
fn find_canonical_params(state: &AppState, entry: &HistoryEntry) -> Option<UrlParams> {
    let current_params = UrlParams::parse(&entry.hash);
    let is_new_lang = state.lang() != entry.lang;
    if state.matches_url() {
        // The language may have come from an earlier address. A link holds its own.
        let is_carried_over =
            current_params.lang.is_none() && current_params.payload.is_none() && state.lang() != detect_lang();
        return (is_new_lang || is_carried_over).then_some(UrlParams { lang: Some(state.lang()), ..current_params });
    }
    let payload = current_params.payload.clone().filter(|payload| payload.kind != PayloadKind::Scenario);
    let example = state.document().example.filter(|_| payload.is_none() && state.document().is_unmodified_example());
    let includes_lang = is_new_lang || current_params.lang.is_some() || state.lang() != detect_lang();
    let lang = includes_lang.then_some(state.lang());
    let canonical = UrlParams { payload, example, lang, ..UrlParams::default() };
    (canonical != current_params).then_some(canonical)
}

/// Stores the autosave `text` in the current history entry, so that each tab restores its own after a reload.
/// Only opening a document pushes an entry, and a framed page never adds one to its host's history.
pub fn store_autosave(state: &AppState, text: &str) {
    CURRENT_ENTRY.with_borrow_mut(|entry| {
        // If the user has just navigated, the new entry must not be overwritten.
        if entry.hash != read_fragment() {
            return;
        }
        let Ok(history) = window().history() else { return };
        let text = autosave::filter_autosave(state, text);
        let owns_history = !is_framed() && !state.view_settings().is_embedded;
        if let Some(slot) = &entry.slot {
            slot.write(text);
        }
        let fragment =
            owns_history.then(|| find_canonical_params(state, entry)).flatten().map(|address| format!("#{address}"));
        if owns_history && let Some(text) = text {
            reload_journal::record(&entry.hash, read_history_state().as_deref(), text);
        }
        let history_state = text.map_or(JsValue::NULL, JsValue::from);
        let is_opened = owns_history && entry.identity != state.document().identity && !state.history().can_redo();
        // A browser may reject a very large state, or too many changes in a few seconds.
        let _ = if is_opened {
            history.push_state_with_url(&history_state, "", fragment.as_deref())
        } else {
            history.replace_state_with_url(&history_state, "", fragment.as_deref())
        };
        *entry = HistoryEntry::from_state(state, entry.slot.take());
    });
}

pub fn set_document_lang(lang: Lang) {
    let _ = document_element().set_attribute("lang", lang.tag());
}

/// Requests a frame height of at least `pixels` from the host page. Canvas honours it, and most hosts do not.
pub fn request_frame_height(pixels: u32) {
    let text = format!(r#"{{"subject":"lti.frameResize","height":{pixels}}}"#);
    // Older hosts expect JSON text, and newer ones an object.
    for message in js_sys::JSON::parse(&text).into_iter().chain([text.as_str().into()]) {
        if let Some(parent) = parent() {
            let _ = parent.post_message(&message, "*");
        }
    }
}

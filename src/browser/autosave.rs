//! Writes the autosave, which restores the current view after a reload.

use super::Store;
use super::storage::{Storage, StorageArea};
use super::store::is_halted;
use crate::i18n::Lang;
use crate::state::{Action, AppState, Theme, UrlParams, digest_texts};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// During a drag, typing or playback, the autosave is written only after a pause of this length.
const DEBOUNCE_MILLIS: u32 = 300;
/// An autosave larger than this is not rewritten when only the step changes.
const LARGE_AUTOSAVE_BYTES: usize = 200_000;

/// Creates an app state in `lang` that stores its records in the browser.
pub fn create_app_state(lang: Lang) -> AppState {
    let clock = || window().performance().map_or_else(js_sys::Date::now, |time| time.time_origin() + time.now());
    AppState::new(lang)
        .with_shared_storage(Rc::new(StorageArea::Local), clock)
        .with_tab_storage(Rc::new(StorageArea::Session))
}

/// The tab storage key for the autosave of an app that has no history entry of its own.
pub struct Slot(String);

impl Slot {
    /// `mount_id` distinguishes the app from others with the same `address`.
    pub fn new(mount_id: &str, address: &str) -> Slot {
        Slot(format!("slot.{}", digest_texts(&[mount_id, address])))
    }

    pub fn read(&self) -> Option<String> {
        StorageArea::Session.get(&self.0)
    }

    /// Stores `text`, or deletes the slot if it is `None`. A failure is reported by the record store, which fails too.
    pub fn write(&self, text: Option<&str>) {
        if text.is_none_or(|text| StorageArea::Session.set(&self.0, text).is_err()) {
            StorageArea::Session.remove(&self.0);
        }
    }
}

pub fn navigate(store: &Store, address: UrlParams, autosave: Option<String>) {
    store.dispatch(match autosave {
        Some(autosave) => Action::NavigateWithAutosave(address, autosave),
        None => Action::Navigate(address),
    });
}

/// Returns `autosave`, or `None` for an unchanged embed, which must start as its author configured it.
pub fn filter_autosave<'a>(state: &AppState, autosave: &'a str) -> Option<&'a str> {
    (!state.view_settings().is_embedded || !state.matches_url()).then_some(autosave)
}

type Save = Box<dyn Fn(&AppState, &str)>;

struct Autosaver {
    save: Save,
    saved_revision: Cell<Option<u32>>,
    saved_size: Cell<usize>,
    observed: RefCell<Option<(u32, bool, UrlParams, Theme)>>,
    pending: Cell<Option<Timeout>>,
}

impl Autosaver {
    fn save(&self, store: &Store) {
        if is_halted() {
            return;
        }
        self.pending.take();
        let revision = Some(store.read().history().revision());
        if self.saved_revision.replace(revision) != revision && store.read().history().is_adjusting() {
            store.flush_records();
        }
        let text = store.read().to_autosave();
        self.saved_size.set(text.len());
        (self.save)(&store.read(), &text);
    }

    fn on_state_change(self: &Rc<Autosaver>, store: &Store) {
        let state = store.read();
        let is_edited = self.saved_revision.get() != Some(state.history().revision());
        let mut view_params = state.localized_view_params();
        if self.saved_size.get() > LARGE_AUTOSAVE_BYTES {
            view_params.step = None;
            view_params.line = None;
            view_params.move_count = None;
        }
        let current = Some((
            state.history().revision() + state.records().revision(),
            state.history().is_adjusting(),
            view_params,
            state.view_settings().theme,
        ));
        let is_same_language =
            self.observed.borrow().as_ref().is_some_and(|observed| observed.2.lang == Some(state.lang()));
        if self.observed.replace(current.clone()) != current {
            let autosaver = self.clone();
            let store = store.clone();
            let save = move || {
                if autosaver.pending.take().is_some() {
                    autosaver.save(&store);
                }
            };
            self.pending.set(Some(Timeout::new(DEBOUNCE_MILLIS, save.clone())));
            // A reload may precede any timer, so a completed edit is saved in a microtask.
            if is_edited && !state.history().is_adjusting() || !is_same_language {
                spawn_local(async move { save() });
            }
        }
    }
}

/// Calls `save` with the app state and its autosave soon after each change, and when the page is hidden.
pub fn start(store: &Store, save: impl Fn(&AppState, &str) + 'static) {
    let autosaver = Rc::new(Autosaver {
        save: Box::new(save),
        saved_revision: None.into(),
        saved_size: 0.into(),
        observed: None.into(),
        pending: None.into(),
    });
    let on_page_hidden = {
        let autosaver = autosaver.clone();
        let store = store.clone();
        move |_: &web_sys::Event| {
            if !is_halted() {
                store.flush_records();
            }
            if autosaver.pending.take().is_some() {
                autosaver.save(&store);
            }
        }
    };
    let on_storage_change = {
        let store = store.clone();
        move |_: &web_sys::Event| store.dispatch(Action::SyncStorage)
    };
    // A mobile browser may discard a hidden page without another event.
    let listeners = [
        EventListener::new(&document(), "visibilitychange", on_page_hidden.clone()),
        EventListener::new(&window(), "pagehide", on_page_hidden),
        EventListener::new(&window(), "storage", on_storage_change.clone()),
        // A page in the back-forward cache receives no storage events.
        EventListener::new(&window(), "pageshow", on_storage_change),
    ];
    autosaver.on_state_change(store);
    store.watch(move |store| {
        let _listeners = &listeners;
        autosaver.on_state_change(store);
    });
}

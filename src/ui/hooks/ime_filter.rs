//! Withholds the key presses that an input method editor (IME) consumes from every key handler of the app.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// The `keyCode` of a key press that an IME has processed.
const IME_KEY_CODE: u32 = 229;

/// Returns `true` if an IME consumed `event`. Safari sends the Enter that confirms a word after `compositionend`, so
/// `isComposing` is already `false` and only `keyCode` identifies it.
fn is_ime_event(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == IME_KEY_CODE
}

/// Stops the propagation of each IME `keydown` inside `root`, so no handler needs its own check. The default action,
/// which enters the text, still happens.
#[hook]
pub fn use_ime_filter(root: &NodeRef) {
    use_effect_with(root.clone(), |root| {
        let root = root.clone();
        // Yew dispatches from a capturing listener on an ancestor of `root`, so this one must be on the window.
        let options = EventListenerOptions::run_in_capture_phase();
        let listener = EventListener::new_with_options(&window(), "keydown", options, move |event| {
            let is_inside_root = || root.get().is_some_and(|root| event.composed_path().includes(&root, 0));
            if event.dyn_ref().is_some_and(is_ime_event) && is_inside_root() {
                event.stop_propagation();
            }
        });
        move || drop(listener)
    });
}

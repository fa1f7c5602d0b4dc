//! Postpones the effect of leaving a field until the click that caused it has a target.

use crate::browser::scheduler;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// The controls that act on `click`. A drop-down list or a drag acts on the press, and must see the committed value.
const CLICK_TARGET_SELECTOR: &str = "button, summary, a[href], .sl-check, [type=checkbox], [type=radio]";

#[derive(Clone, Copy, Default, PartialEq)]
enum PressState {
    #[default]
    Released,
    Pressed,
    /// The press has moved the focus out of the field.
    BlurPending,
}

fn is_on_click_target(event: &Event) -> bool {
    // `target` is the shadow host if the app is inside a custom element.
    let target = event.composed_path().get(0).dyn_into::<Element>();
    target.is_ok_and(|target| target.closest(CLICK_TARGET_SELECTOR).is_ok_and(|control| control.is_some()))
}

/// Returns a `blur` handler that emits `onblur`. While `is_enabled`, a blur caused by pressing a button is emitted when
/// the button is released, before its `click`.
///
/// Committing a field can change the layout. If that happened between the press and the release, the click would miss.
#[hook]
pub fn use_deferred_blur(is_enabled: bool, onblur: Callback<()>) -> Callback<FocusEvent> {
    let press_state = use_memo(is_enabled, |_| std::cell::Cell::new(PressState::default()));
    use_effect_with((is_enabled, onblur.clone()), {
        let press_state = press_state.clone();
        move |(is_enabled, onblur)| {
            let add_listener = |event_type: &'static str| {
                let press_state = press_state.clone();
                let onblur = onblur.clone();
                let options = EventListenerOptions::run_in_capture_phase();
                EventListener::new_with_options(&window(), event_type, options, move |event| {
                    let is_pressed = event_type == "mousedown" && is_on_click_target(event);
                    let next_state = if is_pressed { PressState::Pressed } else { PressState::Released };
                    if press_state.replace(next_state) == PressState::BlurPending {
                        onblur.emit(());
                        wasm_bindgen_futures::spawn_local(async { scheduler::render_now() });
                    }
                })
            };
            // A touch moves the focus during its emulated mouse events, which follow its pointer events. The last three
            // events end a press whose `mouseup` is never delivered.
            let event_types = ["mousedown", "mouseup", "keydown", "contextmenu", "dragstart"];
            let listeners = is_enabled.then(|| event_types.map(add_listener));
            move || drop(listeners)
        }
    });
    Callback::from(move |_| match press_state.get() {
        PressState::Released => onblur.emit(()),
        PressState::Pressed | PressState::BlurPending => press_state.set(PressState::BlurPending),
    })
}

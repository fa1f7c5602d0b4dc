//! A button for an irreversible action, which needs two separate presses.

use wasm_bindgen::JsCast;
use yew::prelude::*;

/// Two taps within this interval are a double tap. Some touch browsers report no click count.
const DOUBLE_TAP_MILLIS: f64 = 500.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The accessible names before and after the first press.
    pub labels: [String; 2],
    /// The contents before and after the first press.
    pub faces: [Html; 2],
    pub onconfirm: Callback<()>,
}

/// Returns `true` if `event` continues a double click or a double tap whose previous click was at `previous_time`.
fn is_repeated_click(event: &MouseEvent, previous_time: f64) -> bool {
    let is_touch = event.dyn_ref::<PointerEvent>().is_some_and(|event| event.pointer_type() == "touch");
    event.detail() > 1 || is_touch && event.time_stamp() - previous_time < DOUBLE_TAP_MILLIS
}

#[component]
pub fn Confirm(Props { labels, faces, onconfirm }: &Props) -> Html {
    let is_armed = use_state_eq(|| false);
    let last_click_time = use_mut_ref(|| f64::NEG_INFINITY);
    let onclick = {
        let is_armed = is_armed.clone();
        let onconfirm = onconfirm.clone();
        move |event: MouseEvent| {
            if is_repeated_click(&event, last_click_time.replace(event.time_stamp())) {
                return;
            }
            let is_confirmed = *is_armed;
            is_armed.set(!is_confirmed);
            if is_confirmed {
                onconfirm.emit(());
            }
        }
    };
    // Holding Enter down clicks a button repeatedly.
    let onkeydown = |event: KeyboardEvent| {
        if event.repeat() && event.key() == "Enter" {
            event.prevent_default();
        }
    };
    let index = usize::from(*is_armed);
    html! {
        <button class={classes!("sl-button", "sl-confirm", is_armed.then_some("sl-bad"))}
            aria-label={labels[index].clone()}
            {onclick} {onkeydown} onblur={move |_| is_armed.set(false)}>
            {faces[index].clone()}
        </button>
    }
}

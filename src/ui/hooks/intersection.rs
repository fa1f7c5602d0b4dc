//! Observes whether an element is in the viewport.

use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};
use yew::prelude::*;

/// While `is_enabled`, calls `onchange` with whether any part of `node` is in the viewport, initially and on each
/// change. Only the `onchange` of the render that starts the observation is used.
#[hook]
pub fn use_intersection_observer(node: &NodeRef, is_enabled: bool, onchange: Callback<bool>) {
    use_effect_with((node.clone(), is_enabled), |(node, is_enabled)| {
        let observation = node.cast::<Element>().filter(|_| *is_enabled).and_then(|element| {
            let callback = Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
                onchange.emit(entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting());
            });
            let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, callback))
        });
        move || {
            if let Some((observer, _)) = &observation {
                observer.disconnect();
            }
        }
    });
}

//! DOM helpers for sizes, media queries, scrolling and focus.

use crate::layout::Size;
use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

/// Returns the client size of `node`. It is zero on the first render and while the element is hidden.
#[hook]
pub fn use_size(node: &NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let observation = node.cast::<Element>().and_then(|element| {
            let observed_element = element.clone();
            let measure = move || {
                setter.set(Size::new(observed_element.client_width().into(), observed_element.client_height().into()))
            };
            measure();
            let callback = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, callback))
        });
        move || {
            if let Some((observer, _)) = &observation {
                observer.disconnect();
            }
        }
    });
    *size
}

/// Returns `true` if the media query `query` matches, and re-renders when that changes.
#[hook]
pub fn use_media_query(query: &'static str) -> bool {
    let list = use_memo(query, |query| window().match_media(query).ok().flatten());
    let force_update = use_force_update();
    use_effect_with(list.clone(), move |list| {
        let listener =
            list.as_ref().as_ref().map(|list| EventListener::new(list, "change", move |_| force_update.force_update()));
        move || drop(listener)
    });
    list.as_ref().as_ref().is_some_and(|list| list.matches())
}

/// Sets CSS properties of `node` in pixels. A strict content security policy would block a `style` attribute.
pub fn set_pixel_properties(node: &NodeRef, values: &[(&str, f64)]) {
    if let Some(element) = node.cast::<HtmlElement>() {
        for (name, value) in values {
            let _ = element.style().set_property(name, &format!("{}px", value.round() as i64));
        }
    }
}

/// Scrolls `scroller` minimally to show the first match of `selector`. `scrollIntoView` would scroll a host page too.
pub fn scroll_into_view(scroller: &Element, selector: &str) {
    let Ok(Some(target)) = scroller.query_selector(selector) else { return };
    let viewport = scroller.get_bounding_client_rect();
    let target = target.get_bounding_client_rect();
    let distance = (target.bottom() + 8.0 - viewport.bottom()).max(0.0).min(target.top() - 8.0 - viewport.top());
    let zoom = viewport.height() / f64::from(scroller.client_height().max(1));
    scroller.set_scroll_top(scroller.scroll_top() + (distance / zoom) as i32);
}

/// Focuses the match of the first of `selectors` that has one in the app that contains `node`.
pub fn focus_in_app(node: &NodeRef, selectors: &[&str]) {
    let root = node.cast::<Element>().and_then(|node| node.closest(".sl").ok()?);
    let target = root.and_then(|root| selectors.iter().find_map(|selector| root.query_selector(selector).ok()?));
    if let Some(target) = target {
        let _ = target.unchecked_ref::<HtmlElement>().focus();
    }
}

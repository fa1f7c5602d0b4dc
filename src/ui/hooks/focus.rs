//! Restores the keyboard focus when a render removes the focused control.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, HtmlElement, HtmlInputElement};
use yew::prelude::*;

const CONTROL_SELECTOR: &str = "button, select, input:not([hidden]), textarea, summary, [tabindex='0']";

/// A control followed by its ancestors, innermost first.
type FocusPath = Vec<Element>;

fn get_accessible_name(control: &Element) -> Option<String> {
    let labelled_element = control.closest("label").ok().flatten().unwrap_or_else(|| control.clone());
    control.get_attribute("aria-label").or_else(|| labelled_element.text_content())
}

/// Moves the focus to the nearest remaining ancestor of the removed control `path[0]` that has a candidate: a
/// control with the same name, else the `data-landing` element, else the first visible control.
fn restore_focus(path: &FocusPath) {
    let Some((removed, ancestors)) = path.split_first() else { return };
    let is_focus_lost = document().active_element().is_none_or(|active| active.tag_name() == "BODY");
    if removed.is_connected() || !is_focus_lost {
        return;
    }
    for ancestor in ancestors.iter().filter(|ancestor| ancestor.is_connected()) {
        let Ok(nodes) = ancestor.query_selector_all(CONTROL_SELECTOR) else { continue };
        let controls = (0..nodes.length()).filter_map(|index| nodes.get(index)?.dyn_into::<HtmlElement>().ok());
        let mut visible = controls.filter(|control| control.get_client_rects().length() > 0);
        let find_fallback = || ancestor.query_selector("[data-landing]").ok()??.dyn_into().ok();
        let same_name = visible.clone().find(|control| get_accessible_name(control) == get_accessible_name(removed));
        if let Some(replacement) = same_name.or_else(find_fallback).or_else(|| visible.next()) {
            let _ = replacement.focus();
            return;
        }
    }
}

/// Returns the path from `control` to the app's root element. It is empty if `control` is not an element.
fn build_focus_path(control: Option<EventTarget>) -> FocusPath {
    let find_parent = |element: &Element| element.parent_element().filter(|_| !element.matches(".sl").unwrap_or(true));
    std::iter::successors(control.and_then(|control| control.dyn_into().ok()), find_parent).collect()
}

/// Updates `path` to the control that has, or is about to have, the keyboard focus after `event`.
fn track_focus(path: &RefCell<FocusPath>, event: &Event) {
    if let Some(key_event) = event.dyn_ref::<KeyboardEvent>() {
        // The default action of this Enter would click whichever button has the focus by then.
        let is_in_input = event.target().is_some_and(|target| target.has_type::<HtmlInputElement>());
        if is_in_input && key_event.key() == "Enter" {
            event.prevent_default();
        }
        path.replace(build_focus_path(event.target()));
    } else if let Some(focus_event) = event.dyn_ref::<FocusEvent>() {
        // Tab commits a field before the next control has the focus, and that render may remove the next control.
        if !path.borrow().is_empty() && focus_event.related_target().is_some() {
            path.replace(build_focus_path(focus_event.related_target()));
        }
    } else {
        path.take();
    }
}

/// Restores the focus inside `root`, but only after keyboard input. A pointer user does not need it, and on a
/// phone it would open the on-screen keyboard.
#[hook]
pub fn use_focus_restoration(root: &NodeRef) {
    let path: Rc<RefCell<FocusPath>> = use_mut_ref(Vec::new);
    let recorded_path = path.clone();
    use_effect_with(root.clone(), move |root| {
        let add_listener = |root: &Element, event_type: &'static str| {
            let path = recorded_path.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(root, event_type, options, move |event| track_focus(&path, event))
        };
        let listeners = root
            .cast()
            .map(|root| ["keydown", "focusout", "pointerdown"].map(|event_type| add_listener(&root, event_type)));
        move || drop(listeners)
    });
    use_effect(move || {
        if path.borrow().first().is_some_and(|control| !control.is_connected()) {
            restore_focus(&path.take());
        }
    });
}

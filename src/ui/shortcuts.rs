//! Global keyboard shortcuts, and leaving projector mode when full screen ends.

use super::MountMode;
use crate::browser::Store;
use crate::state::{Action, AppState, ExplorerAction, LayoutAction, Tab, find_visible_explorer};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

/// An attribute that is set on the root element from a `pointerdown` until the next Tab key press.
const POINTER_ATTRIBUTE: &str = "data-pointer";

/// Returns `true` if the target of `event` received the focus from a pointer rather than from the Tab key.
pub fn has_pointer_focus(event: &KeyboardEvent) -> bool {
    let root = event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(".sl").ok()?);
    root.is_some_and(|root| root.has_attribute(POINTER_ATTRIBUTE))
}

fn map_key_to_action(event: &KeyboardEvent, state: &AppState) -> Option<Action> {
    let target: Element = event.target()?.dyn_into().ok()?;
    let target_matches = |selector| target.matches(selector).unwrap_or_default();
    let is_typing = target_matches("textarea, input[type=text], [contenteditable]");
    if event.default_prevented() || event.alt_key() || is_typing || target_matches("dialog, dialog *") {
        return None;
    }
    let key = event.key();
    if event.ctrl_key() || event.meta_key() {
        return match key.to_lowercase().as_str() {
            "z" if !event.shift_key() => Some(Action::Undo),
            "z" | "y" => Some(Action::Redo),
            _ => None,
        };
    }
    if !matches!(state.view_settings().tab, Tab::Explore | Tab::Code) && !state.is_side_by_side() && key != "Escape" {
        return None;
    }
    let speed = find_visible_explorer(state).player().speed_index;
    let action = match key.as_str() {
        // Presentation remotes send these two keys, so they apply wherever the focus is.
        "PageDown" => ExplorerAction::StepForward,
        "PageUp" => ExplorerAction::StepBack,
        "ArrowLeft" | "ArrowRight" | "Home" | "End" if target_matches(".sl-weight input") => return None,
        _ if target_matches("select")
            && !(has_pointer_focus(event) && matches!(key.as_str(), " " | "ArrowLeft" | "ArrowRight")) =>
        {
            return None;
        }
        " " if target_matches(".sl-board button") => return None,
        " " if has_pointer_focus(event) || !target_matches("button, summary, input[type=checkbox]") => {
            ExplorerAction::TogglePlay
        }
        "ArrowRight" => ExplorerAction::StepForward,
        "ArrowLeft" => ExplorerAction::StepBack,
        "Home" => ExplorerAction::Seek(0),
        "End" => ExplorerAction::Seek(u32::MAX),
        "+" | "=" => ExplorerAction::SetSpeed(speed + 1),
        "-" => ExplorerAction::SetSpeed(speed.saturating_sub(1)),
        "Escape" if find_visible_explorer(state).selection().selected.is_some() => ExplorerAction::Select(None),
        "Escape" if state.view_settings().layout.maximized().is_some() => {
            return Some(Action::Layout(LayoutAction::Maximize(None)));
        }
        "Escape" if state.view_settings().is_projector_mode => return Some(Action::SetProjector(false)),
        _ => return None,
    };
    Some(action.into())
}

/// Adds the keyboard, pointer and full screen listeners for `root`. Dropping the result removes them.
pub fn add_listeners(store: &Store, root: &Element, mount_mode: MountMode) -> [EventListener; 3] {
    let listener_target = mount_mode.listener_target(root);
    let on_key = {
        let store = store.clone();
        let root = root.clone();
        move |event: &web_sys::Event| {
            if event.dyn_ref().is_some_and(|event: &KeyboardEvent| event.key() == "Tab") {
                let _ = root.remove_attribute(POINTER_ATTRIBUTE);
            }
            let action = event.dyn_ref().and_then(|event| map_key_to_action(event, &store.read()));
            if let Some(action) = action {
                event.prevent_default();
                store.dispatch(action);
            }
        }
    };
    let store = store.clone();
    let root_element = root.clone();
    let on_fullscreen_change = move |_: &web_sys::Event| {
        if document().fullscreen_element().is_none() {
            store.dispatch(Action::SetProjector(false));
        }
    };
    [
        EventListener::new_with_options(
            &listener_target,
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            on_key,
        ),
        EventListener::new(root, "pointerdown", move |_| {
            let _ = root_element.set_attribute(POINTER_ATTRIBUTE, "");
        }),
        EventListener::new(root, "fullscreenchange", on_fullscreen_change),
    ]
}

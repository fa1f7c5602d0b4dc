//! The Yew components. Each reads the state through [`context::AppContext`], and changes it only through actions.

mod code;
mod compare;
mod context;
mod embed;
mod flowchart;
mod frame;
mod framed_thumbnail;
mod gallery;
mod graph;
mod heuristic_explanation;
mod heuristics;
mod homework;
mod hooks;
mod import;
mod inspector;
mod lessons;
mod lists;
mod main_panel;
mod open_queue;
mod plot;
mod problems;
mod pseudocode;
mod puzzle;
mod python_status;
mod root;
mod setup;
mod share;
mod shortcuts;
mod state_card;
mod state_space;
mod state_thumbnail;
mod svg;
mod theorems;
mod tree;
mod widgets;

use crate::browser::Store;
use crate::browser::api::Unmount;
use root::{Root, RootProps};
use web_sys::{Element, EventTarget};

/// Whether the app owns the document or is mounted inside a host page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MountMode {
    /// The app handles all keyboard events and sets the document's language.
    FullPage,
    /// The app modifies nothing outside its root element.
    Embedded,
}

impl MountMode {
    /// Returns the target for listeners that must run after Yew's handlers, which are attached to `root`'s parent.
    fn listener_target(self, root: &Element) -> EventTarget {
        match root.parent_element() {
            Some(parent) if self == MountMode::Embedded => parent.into(),
            _ => gloo::utils::document().into(),
        }
    }
}

/// Mounts an app in `root`, replacing its children. Returns the function that unmounts it.
pub fn mount(root: Element, store: Store, mount_mode: MountMode) -> Unmount {
    let app = yew::Renderer::<Root>::with_root_and_props(root, RootProps { store, mount_mode }).render();
    Box::new(move || app.destroy())
}

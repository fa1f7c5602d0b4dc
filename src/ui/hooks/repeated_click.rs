//! Makes a double click count as one pick from OPEN.

use crate::browser::Store;
use crate::ui::context::use_app;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

/// Rejects the rest of a multiple click whose first click picked a node.
///
/// A pick advances the run, so the second click would hit another node, or a view that has become editable.
#[derive(Clone)]
pub struct RepeatedClickFilter {
    store: Store,
    /// The player's `pick_count` before the first click of the current sequence.
    initial_pick_count: Rc<Cell<u32>>,
}

impl RepeatedClickFilter {
    /// Returns `true` if `event`, a `click` or `dblclick`, should be handled. Call it before handling each one.
    pub fn accepts(&self, event: &MouseEvent) -> bool {
        let pick_count = self.store.read().explorer().player().pick_count;
        if event.detail() <= 1 {
            self.initial_pick_count.set(pick_count);
        }
        self.initial_pick_count.get() == pick_count
    }

    /// Returns a click handler that passes only accepted events to `handler`.
    pub fn wrap_handler(&self, handler: Callback<MouseEvent>) -> Callback<MouseEvent> {
        let filter = self.clone();
        Callback::from(move |event| {
            if filter.accepts(&event) {
                handler.emit(event);
            }
        })
    }
}

#[hook]
pub fn use_repeated_click_filter() -> RepeatedClickFilter {
    let store = use_app().store;
    let initial_pick_count = use_memo((), |()| Cell::new(store.read().explorer().player().pick_count));
    RepeatedClickFilter { store, initial_pick_count }
}

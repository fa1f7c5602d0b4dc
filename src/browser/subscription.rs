//! Notifies each component only of changes to the features that it has read.

use crate::state::{AppState, Feature};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use strum::{EnumCount, VariantArray};

/// One component's dependencies on the state. Dropping it unsubscribes.
pub struct Subscription {
    /// The revision of each feature that has been read since the last `reset`.
    read_revisions: [Cell<Option<u32>>; Feature::COUNT],
    depends_on_everything: Cell<bool>,
    on_change: Box<dyn Fn()>,
}

impl Subscription {
    /// Forgets all dependencies. Call it at the start of a render, which then records them again.
    pub fn reset(&self) {
        self.depends_on_everything.set(false);
        for revision in &self.read_revisions {
            revision.set(None);
        }
    }

    /// Records a read of `feature` from `state`. The earliest read counts, since the render may have used it.
    pub fn depend_on(&self, feature: Feature, state: &AppState) {
        self.read_revisions[feature as usize].update(|revision| revision.or(Some(state.feature_revision(feature))));
    }

    /// Requests the next notification, whatever has changed.
    pub fn depend_on_everything(&self) {
        self.depends_on_everything.set(true);
    }

    fn is_outdated(&self, state: &AppState) -> bool {
        let has_changed = |&feature: &Feature| {
            self.read_revisions[feature as usize].get().is_some_and(|read| read != state.feature_revision(feature))
        };
        self.depends_on_everything.get() || Feature::VARIANTS.iter().any(has_changed)
    }
}

#[derive(Default)]
pub(super) struct Subscribers(RefCell<Vec<Weak<Subscription>>>);

impl Subscribers {
    pub fn add(&self, on_change: Box<dyn Fn()>) -> Rc<Subscription> {
        let subscription = Rc::new(Subscription {
            read_revisions: Default::default(),
            depends_on_everything: false.into(),
            on_change,
        });
        self.0.borrow_mut().push(Rc::downgrade(&subscription));
        subscription
    }

    pub fn clear(&self) {
        self.0.take();
    }

    /// Calls the listener of each subscription that has read a part of `state` that has since changed.
    pub fn notify(&self, state: &RefCell<AppState>) {
        let mut outdated = Vec::new();
        self.0.borrow_mut().retain(|subscriber| {
            let Some(subscription) = subscriber.upgrade() else { return false };
            if subscription.is_outdated(&state.borrow()) {
                outdated.push(subscription);
            }
            true
        });
        for subscription in outdated {
            (subscription.on_change)();
        }
    }
}

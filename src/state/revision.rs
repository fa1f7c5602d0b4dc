//! Change tracking for each feature's state, so that a component re-renders only if a feature that it read changed.

use std::ops::{Deref, DerefMut};

/// A part of the application state with its own revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
pub enum Feature {
    Document,
    Explorer,
    Compare,
    Heuristics,
    Code,
    Homework,
    Import,
    ViewSettings,
    EmbedConfig,
}

/// A value whose revision increases on each mutable access, so that no change can go unreported.
#[derive(Default)]
pub(super) struct Tracked<T> {
    value: T,
    revision: u32,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Tracked<T> {
        Tracked { value, revision: 0 }
    }

    /// An associated function, so that it cannot shadow a method of `T`.
    pub fn revision(tracked: &Tracked<T>) -> u32 {
        tracked.revision
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.revision = self.revision.wrapping_add(1);
        &mut self.value
    }
}

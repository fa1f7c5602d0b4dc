//! Selects the states of a Python problem to expand ahead of a long search, since each call of Python has a fixed cost.

use crate::python::SpaceTable;
use rustc_hash::FxHashSet;

/// A search that has requested fewer states prefetches none, so that what its functions print follows its steps.
const MIN_REQUEST_COUNT: usize = 1_000;
/// The maximum number of prefetched states that have not been requested, which bounds the wasted work.
const MAX_UNREQUESTED_STATES: usize = 256;

/// Prefetches in the order of generation, which breadth-first search follows and uniform-cost search approximates.
#[derive(Default)]
pub struct Prefetcher {
    request_count: usize,
    unrequested_indices: FxHashSet<u32>,
    next_index: u32,
    is_disabled: bool,
}

impl Prefetcher {
    pub fn record_request(&mut self, state_index: u32) {
        self.request_count += 1;
        self.unrequested_indices.remove(&state_index);
    }

    pub fn disable(&mut self) {
        self.is_disabled = true;
    }

    /// Returns the indices of unexpanded states of `space`. It never returns an index twice.
    pub fn select_batch(&mut self, space: &SpaceTable) -> Vec<u32> {
        let free_count = MAX_UNREQUESTED_STATES - self.unrequested_indices.len();
        if self.is_disabled || self.request_count < MIN_REQUEST_COUNT || free_count < MAX_UNREQUESTED_STATES / 8 {
            return Vec::new();
        }
        let state_count = space.state_count() as u32;
        let batch: Vec<u32> =
            (self.next_index..state_count).filter(|&index| !space.is_expanded(index)).take(free_count).collect();
        self.next_index = batch.last().map_or(state_count, |last| last + 1);
        self.unrequested_indices.extend(&batch);
        batch
    }
}

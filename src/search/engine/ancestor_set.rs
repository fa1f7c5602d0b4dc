//! The set of states on the current path, which detects a cycle without following parent pointers.

use super::chunked_vec::ChunkedVec;
use super::state_table::hash_state;
use crate::search::StateId;
use std::num::NonZeroU32;

const MIN_BUCKET_BITS: u32 = 8;
/// The table grows by this many bits at a time, so that a long path is rehashed while it is still short.
const GROWTH_BITS: u32 = 4;
const MAX_BUCKET_BITS: u32 = 20;

/// The depth of an entry, plus one.
type Link = Option<NonZeroU32>;

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u32,
    /// The next shallower entry in the same bucket.
    next: Link,
}

/// A chained hash table that is also a stack. The deepest entry is always the head of its chain, so a pop takes O(1).
///
/// It stores hashes only; the caller keeps the path itself.
#[derive(Default)]
pub struct AncestorSet {
    /// Indexed by depth. Only the first `len` are on the path.
    entries: ChunkedVec<Entry>,
    len: usize,
    /// The head of each chain. The length is zero or a power of two.
    buckets: Vec<Link>,
}

impl AncestorSet {
    /// Removes the states at `depth` or deeper.
    pub fn truncate(&mut self, depth: usize) {
        while self.len > depth {
            self.len -= 1;
            let entry = self.entries[self.len];
            let bucket = self.bucket_index(entry.hash);
            self.buckets[bucket] = entry.next;
        }
    }

    /// Appends `state` to the path.
    #[inline]
    pub fn push(&mut self, state: StateId) {
        if self.len == self.entries.len() {
            self.grow();
        }
        self.link(self.len, hash_state(state).1);
        self.len += 1;
    }

    /// Returns the greatest depth at which `state` is on the path. `state_at` returns the state at a given depth.
    #[inline]
    pub fn find(&self, state: StateId, state_at: impl Fn(usize) -> StateId) -> Option<usize> {
        let (_, hash) = hash_state(state);
        let mut link = *self.buckets.get(self.bucket_index(hash))?;
        loop {
            let depth = link?.get() as usize - 1;
            let entry = self.entries[depth];
            if entry.hash == hash && state_at(depth) == state {
                return Some(depth);
            }
            link = entry.next;
        }
    }

    #[inline(always)]
    fn bucket_index(&self, hash: u32) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    /// Makes the entry at `depth` the head of the chain of `hash`.
    #[inline(always)]
    fn link(&mut self, depth: usize, hash: u32) {
        let bucket = self.bucket_index(hash);
        let next = std::mem::replace(&mut self.buckets[bucket], NonZeroU32::new(depth as u32 + 1));
        self.entries[depth] = Entry { hash, next };
    }

    /// Adds capacity for one entry, and rehashes if every bucket has one on average.
    #[inline(never)]
    fn grow(&mut self) {
        self.entries.push(Entry::default());
        if self.len == self.buckets.len() && self.len < 1 << MAX_BUCKET_BITS {
            self.buckets = vec![None; (self.len << GROWTH_BITS).max(1 << MIN_BUCKET_BITS)];
            for depth in 0..self.len {
                self.link(depth, self.entries[depth].hash);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_deepest_occurrence_across_rehashes_and_truncations() {
        let mut path: Vec<StateId> = Vec::new();
        let mut ancestors = AncestorSet::default();
        assert_eq!(ancestors.find(StateId(0), |depth| path[depth]), None);
        for (truncated_length, length) in [(0, 300), (100, 5000), (700, 701), (0, 2)] {
            path.truncate(truncated_length);
            ancestors.truncate(truncated_length);
            while path.len() < length {
                let state = StateId(((path.len() + length) % 900) as u128);
                path.push(state);
                ancestors.push(state);
            }
            for state in (0..1000).map(StateId) {
                let expected = path.iter().rposition(|&ancestor| ancestor == state);
                assert_eq!(ancestors.find(state, |depth| path[depth]), expected);
            }
        }
    }
}

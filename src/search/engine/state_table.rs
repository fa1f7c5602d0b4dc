//! Maps a state to its latest node: an array if the problem ranks its states, and a hash table otherwise.

use super::arena::Arena;
use crate::search::{NodeId, Problem, StateId};
use hashbrown::HashTable;
use std::cell::Cell;

thread_local! {
    /// The array of the last dropped table, for reuse. Initializing a new one takes longer than a typical A* run.
    static RECYCLED_ARRAY: Cell<Vec<NodeId>> = const { Cell::new(Vec::new()) };
}

#[derive(Default)]
pub struct StateTable {
    /// One bit per rank, set if the rank has a node. The other entries of `ranked` are stale.
    occupied_bits: Vec<u32>,
    ranked: Vec<NodeId>,
    /// Sharded, so that no single rehash is long enough to block the page.
    shards: Vec<HashTable<Entry>>,
}

/// A hash table entry, keyed by the state of `node`.
struct Entry {
    node: NodeId,
    hash: u32,
}

const SHARD_COUNT: usize = 32;

/// Returns the shard index and the hash of state `id`.
#[inline(always)]
pub fn hash_state(id: StateId) -> (usize, u32) {
    let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = mix(mix(id.0 as u64 ^ mix((id.0 >> 64) as u64)));
    // Shards of equal size would all rehash in the same time slice, so their sizes differ up to threefold.
    let byte = usize::from((mixed >> 24) as u8);
    (byte * (byte + 256) * SHARD_COUNT / (256 * 512), (mixed >> 32) as u32)
}

/// hashbrown reads the low half on 32-bit targets, and both ends on others.
#[inline(always)]
fn widen_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl StateTable {
    pub fn new<P: Problem>(problem: &P) -> StateTable {
        let mut state_table = StateTable::default();
        if P::RANKED {
            state_table.occupied_bits = vec![0; problem.rank_count().div_ceil(32)];
            state_table.ranked = RECYCLED_ARRAY.take();
            state_table.ranked.resize(state_table.ranked.len().max(problem.rank_count()), NodeId::new(0));
        } else {
            state_table.shards.resize_with(SHARD_COUNT, HashTable::new);
        }
        state_table
    }

    /// Returns `false` for the default table, which supports no other method.
    pub fn is_allocated(&self) -> bool {
        !self.occupied_bits.is_empty() || !self.shards.is_empty()
    }

    #[inline(always)]
    pub fn latest<P: Problem>(&self, problem: &P, nodes: &Arena<P>, state: P::State) -> Option<NodeId> {
        if P::RANKED {
            let rank = problem.rank(state);
            return (self.occupied_bits[rank / 32] >> (rank % 32) & 1 == 1).then(|| self.ranked[rank]);
        }
        let (shard, hash) = hash_state(problem.id(state));
        let matches_state =
            |entry: &Entry| entry.hash == hash && problem.id(nodes[entry.node].state) == problem.id(state);
        self.shards[shard].find(widen_hash(hash), matches_state).map(|entry| entry.node)
    }

    /// Sets the latest node of `state` to `node`. `earlier` is its previous latest node.
    #[inline(always)]
    pub fn set<P: Problem>(&mut self, problem: &P, state: P::State, earlier: Option<NodeId>, node: NodeId) {
        if P::RANKED {
            let rank = problem.rank(state);
            self.occupied_bits[rank / 32] |= 1 << (rank % 32);
            self.ranked[rank] = node;
            return;
        }
        let (shard, hash) = hash_state(problem.id(state));
        let table = &mut self.shards[shard];
        match earlier.and_then(|earlier| table.find_mut(widen_hash(hash), |entry| entry.node == earlier)) {
            Some(entry) => entry.node = node,
            None => {
                table.insert_unique(widen_hash(hash), Entry { node, hash }, |entry| widen_hash(entry.hash));
            }
        }
    }
}

impl Drop for StateTable {
    fn drop(&mut self) {
        if !self.ranked.is_empty() {
            // This fails only while the thread ends, when no run will follow.
            _ = RECYCLED_ARRAY.try_with(|recycled| recycled.set(std::mem::take(&mut self.ranked)));
        }
    }
}

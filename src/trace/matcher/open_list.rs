//! OPEN for a simulation: ordered by priority, and searchable by state, in O(log n) for each operation.

use super::indexed_trace::StateIndex;
use super::search_model::{Priority, Rank};
use crate::search::{NodeId, NodeOrder};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    /// Every correct program holds the node, and selects it when it is first.
    Required,
    /// A correct program may select the node when it is first, or may never hold it. A stale entry is an example.
    Optional,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    state: StateIndex,
    presence: Presence,
    rank: Rank,
    id: NodeId,
}

#[derive(Default)]
pub struct OpenList {
    /// Indexed by node. `None` once the node has been removed.
    entries: Vec<Option<Entry>>,
    by_state: BTreeSet<Entry>,
    /// Indexed by [`Presence`]. Removed nodes are deleted lazily.
    heaps: [BinaryHeap<Reverse<Priority>>; 2],
}

impl OpenList {
    /// Inserts node `id`, or moves it if it is already on OPEN. A move must not raise its priority value.
    pub fn insert(&mut self, id: NodeId, state: StateIndex, presence: Presence, (rank, priority): (Rank, Priority)) {
        self.entries.resize(self.entries.len().max(id.index() + 1), None);
        self.remove(id);
        let entry = Entry { state, presence, rank, id };
        self.entries[id.index()] = Some(entry);
        self.by_state.insert(entry);
        self.heaps[presence as usize].push(Reverse(priority));
    }

    pub fn remove(&mut self, id: NodeId) {
        if let Some(entry) = self.entries[id.index()].take() {
            self.by_state.remove(&entry);
        }
    }

    /// Returns `None` if node `id` is not on OPEN.
    pub fn presence(&self, id: NodeId) -> Option<Presence> {
        self.entries[id.index()].map(|entry| entry.presence)
    }

    /// Returns `None` if node `id` is not on OPEN.
    pub fn rank(&self, id: NodeId) -> Option<Rank> {
        self.entries[id.index()].map(|entry| entry.rank)
    }

    /// Returns the first node with `presence`, and its priority under `order`.
    pub fn peek(&mut self, presence: Presence, order: &NodeOrder) -> Option<(NodeId, Priority)> {
        loop {
            let &Reverse(priority @ [.., last_word]) = self.heaps[presence as usize].peek()?;
            let id = order.node_at(last_word);
            if self.presence(id) == Some(presence) {
                return Some((id, priority));
            }
            self.heaps[presence as usize].pop();
        }
    }

    /// Returns the nodes of `state` with `presence` and a rank of at most `max_rank`, by rank and then oldest first.
    pub fn list_nodes(&self, state: StateIndex, presence: Presence, max_rank: Rank) -> impl Iterator<Item = NodeId> {
        let first = Entry { state, presence, rank: [0; _], id: NodeId::new(0) };
        // Most searches have no optional node, which saves a lookup at each step.
        let entries = (!self.heaps[presence as usize].is_empty()).then(|| self.by_state.range(first..));
        entries
            .unwrap_or_default()
            .take_while(move |entry| entry.state == state && entry.presence == presence && entry.rank <= max_rank)
            .map(|entry| entry.id)
    }
}

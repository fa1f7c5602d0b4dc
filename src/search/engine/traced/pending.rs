//! The nodes and discarded successors to which a later expansion of a state may refer.

use crate::search::{Cost, NodeId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A sort key of [`super::TracedSearch::short_order`].
pub type ShortKey = [u64; 4];

/// A state may keep this many more pending nodes than twice its remaining expansions.
const SPARE_PENDING_COUNT: usize = 16;

/// The fields are in the order of preference: the least pending node of a state is expanded first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PendingNode {
    /// Whether the reference would leave it unexpanded because of a bound.
    pub exceeds_bound: bool,
    /// Whether it is known not to be on OPEN.
    pub is_discarded: bool,
    pub sort_key: ShortKey,
    /// `None` if it was never generated.
    pub node: Option<NodeId>,
    /// Its parent, and the cost of the edge from there. `None` for a root.
    pub incoming_edge: Option<(NodeId, Cost)>,
}

/// A state that the script expands. All fields but `remaining_count` describe the current iteration.
#[derive(Default)]
pub struct TracedState {
    /// The number of its expansions that have not been played.
    pub remaining_count: u32,
    /// The index of the first node of the iteration that the other fields describe.
    first_root_index: usize,
    /// Its best node on CLOSED, and the least depth of any such node.
    pub closed: Option<(NodeId, u32)>,
    pending: BinaryHeap<Reverse<PendingNode>>,
}

impl TracedState {
    /// Resets the state unless it describes the iteration that begins with the node at `first_root_index`.
    pub fn enter_iteration(&mut self, first_root_index: usize) -> &mut TracedState {
        if self.first_root_index != first_root_index {
            *self = TracedState { remaining_count: self.remaining_count, first_root_index, ..TracedState::default() };
        }
        self
    }

    /// Adds `pending_node`, unless the state will not be expanded again.
    pub fn push(&mut self, pending_node: PendingNode) {
        let remaining_count = self.remaining_count as usize;
        if remaining_count == 0 {
            return;
        }
        self.pending.push(Reverse(pending_node));
        if self.pending.len() > 2 * remaining_count + SPARE_PENDING_COUNT {
            self.pending = std::iter::from_fn(|| self.pending.pop()).take(remaining_count).collect();
        }
    }

    /// Removes and returns the best pending node. `is_open` returns whether a node is still on OPEN.
    pub fn pop(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<PendingNode> {
        loop {
            let Reverse(best) = self.pending.pop()?;
            if best.is_discarded || best.node.is_some_and(&is_open) {
                return Some(best);
            }
            self.pending.push(Reverse(PendingNode { is_discarded: true, ..best }));
        }
    }

    /// Counts one expansion, and frees the pending nodes after the last.
    pub fn count_expansion(&mut self) {
        self.remaining_count -= 1;
        if self.remaining_count == 0 {
            self.pending = BinaryHeap::new();
        }
    }
}

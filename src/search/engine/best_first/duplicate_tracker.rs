//! Tracks which nodes of a state are on CLOSED and on OPEN.

use crate::search::engine::arena::Arena;
use crate::search::engine::chunked_vec::ChunkedVec;
use crate::search::engine::run_view::RunView;
use crate::search::{NodeId, OnClosed, OnOpen, Problem, SearchConfig, Step, SuccessorOutcome};
use std::iter::successors;

#[derive(Clone, Copy, Default)]
struct DuplicateLinks {
    /// The state's best node on CLOSED. It is maintained only in the entry of the state's latest node.
    closed: Option<NodeId>,
    /// The duplicate that was the best on CLOSED before this node.
    previous_closed: Option<NodeId>,
    /// Under `add_if_better`, the duplicate on OPEN that this node improved on.
    previous_open: Option<NodeId>,
}

pub struct DuplicateTracker {
    /// Whether the rules generate a successor only if it improves on all its duplicates, and never skip a node. If so,
    /// the latest node represents its state, and `links` stays empty.
    pub latest_is_best: bool,
    /// Indexed by node.
    links: ChunkedVec<DuplicateLinks>,
}

impl DuplicateTracker {
    pub fn new(config: &SearchConfig) -> DuplicateTracker {
        let latest_is_best = match (config.rules.on_open, config.rules.on_closed) {
            // A selected goal does not count as a duplicate.
            _ if config.all_solutions => false,
            (OnOpen::KeepBoth, _) | (OnOpen::AddIfBetter, OnClosed::Drop) => false,
            (_, on_closed) => !on_closed.accepts_all_successors(),
        };
        DuplicateTracker { latest_is_best, links: ChunkedVec::default() }
    }

    #[inline]
    pub fn on_closed<P: Problem>(&self, nodes: &Arena<P>, latest: NodeId) -> Option<NodeId> {
        if self.latest_is_best {
            (!nodes[latest].is_open()).then_some(latest)
        } else {
            self.links[latest.index()].closed
        }
    }

    /// Returns the best node on OPEN of the state whose newest node is `latest`, under rules that compare duplicates.
    #[inline]
    pub fn on_open<P: Problem>(&mut self, nodes: &Arena<P>, latest: NodeId) -> Option<NodeId> {
        if nodes[latest].is_open() {
            return Some(latest);
        }
        if self.latest_is_best {
            return None;
        }
        let open = successors(Some(latest), |id| self.links[id.index()].previous_open).find(|&id| nodes[id].is_open());
        // Path compression: a node never returns to OPEN, so the next lookup can skip the same nodes.
        self.links[latest.index()].previous_open = open;
        open
    }

    pub fn close(&mut self, latest: NodeId, best: NodeId) {
        self.links[best.index()].previous_closed = self.links[latest.index()].closed.replace(best);
    }

    /// Returns the node on CLOSED during `step` of the state whose newest node was then `latest`.
    pub fn on_closed_at(&self, view: RunView, latest: NodeId, step: Step) -> Option<NodeId> {
        let was_selected = |&id: &NodeId| view.was_popped(id, step);
        if self.latest_is_best {
            successors(Some(latest), |&id| view.store.previous_duplicate(id)).find(was_selected)
        } else {
            successors(self.links[latest.index()].closed, |id| self.links[id.index()].previous_closed)
                .find(was_selected)
        }
    }

    /// Adds the entry of the next node, which follows `earlier` as the newest node of its state.
    pub fn push(&mut self, earlier: Option<NodeId>, outcome: SuccessorOutcome) {
        if !self.latest_is_best {
            let closed = earlier.and_then(|earlier| self.links[earlier.index()].closed);
            let previous_open = match outcome {
                SuccessorOutcome::ImprovesOnOpen(duplicate) => Some(duplicate),
                _ => None,
            };
            self.links.push(DuplicateLinks { closed, previous_closed: None, previous_open });
        }
    }
}

//! Reads the nodes of any run as they were at an earlier step.

use super::node_store::DynNodeStore;
use super::run_log::RunLog;
use crate::search::iteration::find_roots;
use crate::search::{NodeId, PathInfo, StateId, Status, Step};
use std::iter::successors;
use std::ops::Range;

/// The nodes and the log of a run, without the problem's types.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub store: &'a dyn DynNodeStore,
    pub log: &'a RunLog,
}

impl RunView<'_> {
    /// Returns the path of node `id` after `step`.
    #[inline]
    pub fn path_info(self, id: NodeId, step: Step) -> PathInfo {
        self.log.steps.earlier_path_info(id, step).unwrap_or_else(|| self.store.path_info(id))
    }

    /// Returns `id` and its ancestors after `step`, ending with a root.
    pub fn path_to_root(self, id: NodeId, step: Step) -> impl Iterator<Item = NodeId> {
        successors(Some(id), move |&id| self.path_info(id, step).parent)
    }

    /// Returns the indices of the root nodes of the search tree at `step`.
    pub fn roots(self, step: Step) -> Range<usize> {
        find_roots(&self.log.iterations, self.log.steps.root_count as usize, step)
    }

    /// Returns `true` if a step up to and including `step` removed node `id` from OPEN as its own node.
    pub fn was_popped(self, id: NodeId, step: Step) -> bool {
        let removed_at = self.store.removed_at(id);
        removed_at <= step && self.log.steps.removed_node(removed_at) == Some(id)
    }

    pub fn status(self, id: NodeId, step: Step) -> Status {
        let algorithm = self.log.config.strategy.algorithm;
        let removed_at = self.store.removed_at(id);
        if removed_at > step {
            return Status::Open;
        }
        if self.log.steps.removed_node(removed_at) != Some(id) {
            return match &self.log.trace {
                Some(trace) => trace.get_removed_status(id),
                None if algorithm.prunes_open() => Status::Pruned,
                None => Status::Replaced,
            };
        }
        match self.log.steps.closed_row(removed_at) {
            Some(row) => Status::Closed(row),
            None if algorithm.is_stack_based() => Status::Pruned,
            None => Status::Skipped,
        }
    }

    /// Returns the nodes of `state` among the first `node_count`, newest first. `latest` is its newest node in the
    /// entire run. Requires a search in one direction that indexes its states.
    pub fn find_state_nodes(
        self,
        state: StateId,
        latest: Option<NodeId>,
        node_count: usize,
    ) -> impl Iterator<Item = NodeId> {
        let chain = move |first| successors(first, move |&id| self.store.previous_duplicate(id));
        // The duplicate chain is short for a rare state, and the backward scan for a common one, so both run in
        // lockstep.
        let mut pairs = chain(latest).zip((0..node_count).rev().map(NodeId::new));
        chain(pairs.find_map(|(linked, recent)| {
            if linked.index() < node_count {
                return Some(linked);
            }
            (self.store.state(recent) == state).then_some(recent)
        }))
    }
}

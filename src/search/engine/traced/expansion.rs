//! Generates the successors of a traced expansion, and applies the reference's duplicate rules to them.

use super::TracedSearch;
use super::pending::{PendingNode, ShortKey};
use crate::search::duplicate_detection::{NodeScore, classify_successor, improves_on_duplicate};
use crate::search::engine::best_first::redirect::propagate_path;
use crate::search::engine::successors::{collect_successors, extend_path};
use crate::search::trace_script::Removal;
use crate::search::{Ancestors, Cost, DecodeState, NodeId, OnOpen, PathInfo, StopReason, SuccessorOutcome};
use std::cmp::Reverse;

/// An ancestor is found by following at most this many parent pointers. A longer path is indexed by state.
const MAX_ANCESTOR_SCAN: u32 = 32;

/// The number of a state's newest nodes among which a duplicate on OPEN is sought.
const MAX_DUPLICATE_SCAN: usize = 32;

impl<P: DecodeState> TracedSearch<P> {
    /// Returns the position on OPEN of a node with `state` and `path_info`, and with the age of node `id`.
    pub(super) fn compute_short_key(&self, id: NodeId, state: P::State, path_info: PathInfo) -> ShortKey {
        let order = &self.short_order;
        order.sort_key(&order.sort_key_inputs(&*self.store.problem, &self.log.config, id, state, path_info))
    }

    /// Generates the successors of node `id`. Fails if g overflows.
    pub(super) fn expand(&mut self, id: NodeId) -> Result<(), StopReason> {
        let problem = self.store.problem.clone();
        let parent_path = self.store.nodes[id].path_info();
        let mut edges = Vec::new();
        collect_successors(&*problem, &self.log.config, self.store.nodes[id].state, &mut edges);
        let mut redirects = Vec::new();
        for edge in edges {
            let path_info = extend_path(id, parent_path, &edge)?;
            let state = problem.score(edge.to, path_info);
            let outcome = self.classify(id, state, path_info);
            self.log.totals.successors += 1;
            self.trace_log_mut().outcomes.push(outcome);
            match outcome {
                SuccessorOutcome::Replaces(duplicate) => self.remove_node(duplicate, Removal::Replaced),
                SuccessorOutcome::Redirects(duplicate) => redirects.push((duplicate, path_info)),
                _ => {}
            }
            let node = outcome.is_generated().then(|| self.insert_node(state, path_info));
            self.counts.generated += u32::from(node.is_some());
            self.record_candidate(node, state, path_info, edge.cost);
        }
        for (duplicate, path_info) in redirects {
            propagate_path(&mut self.store, &mut self.log, duplicate, path_info, &mut |_, _, _| Ok(()))?;
        }
        Ok(())
    }

    /// Returns the outcome of the successor of `parent` that has `state` and `path_info`.
    fn classify(&mut self, parent: NodeId, state: P::State, path_info: PathInfo) -> SuccessorOutcome {
        let Some(latest) = self.find_latest(state) else { return SuccessorOutcome::New };
        let problem = self.store.problem.clone();
        let expanded = self.find_traced_state(problem.id(state)).and_then(|traced_state| traced_state.closed);
        let rules = &self.log.config.rules;
        // The other rules for CLOSED drop every ancestor anyway, unless f has fallen around a zero-cost cycle.
        let needs_ancestor = rules.on_closed.accepts_all_successors() || problem.f(state).is_some();
        let ancestor = expanded
            .filter(|_| rules.ancestors == Ancestors::Drop && needs_ancestor)
            .and_then(|(_, min_depth)| self.find_ancestor(parent, state, min_depth));
        let nodes = &self.store.nodes;
        // The reference also puts a node on CLOSED if it is at the depth bound.
        let closed = expanded.map(|(id, _)| id).or((!nodes[latest].is_open()).then_some(latest));
        let improves_on = |duplicate: NodeId| {
            let duplicate_score = NodeScore::new(nodes[duplicate].path_info(), problem.f(nodes[duplicate].state));
            let score = NodeScore::new(path_info, problem.f(state));
            improves_on_duplicate(self.log.config.strategy.algorithm, score, duplicate_score)
        };
        let rules = &self.log.config.rules;
        // Only under `add_if_better` can the best duplicate on OPEN be older than the latest node, and matter.
        let scan_count = if rules.on_open == OnOpen::AddIfBetter { MAX_DUPLICATE_SCAN } else { 1 };
        let duplicates = std::iter::successors(Some(latest), |&id| nodes[id].previous_duplicate);
        let find_open = || duplicates.take(scan_count).find(|&id| nodes[id].is_open());
        classify_successor(rules, || ancestor, closed, find_open, improves_on)
    }

    /// Returns the node of `state` on the path to `end`. No such node is shallower than `min_depth`.
    fn find_ancestor(&mut self, end: NodeId, state: P::State, min_depth: u32) -> Option<NodeId> {
        let (problem, nodes) = (&*self.store.problem, &self.store.nodes);
        let distance = nodes[end].depth.checked_sub(min_depth)?;
        if distance > MAX_ANCESTOR_SCAN {
            return self.current_path.find(problem, nodes, end, state, &mut self.log.extra_work);
        }
        let mut ancestors = std::iter::successors(Some(end), |&id| nodes[id].parent).take(distance as usize + 1);
        ancestors.find(|&id| problem.id(nodes[id].state) == problem.id(state))
    }

    /// Records a successor with `state` and `path_info`, so that a later expansion can refer to it. `node` is the node
    /// that it became, if any, and `edge_cost` is the cost of the edge from its parent.
    fn record_candidate(&mut self, node: Option<NodeId>, state: P::State, path_info: PathInfo, edge_cost: Cost) {
        let id = node.unwrap_or(NodeId::new(self.store.nodes.len()));
        let inputs = self.short_order.sort_key_inputs(&*self.store.problem, &self.log.config, id, state, path_info);
        let sort_key: ShortKey = self.short_order.sort_key(&inputs);
        let exceeds_bound = self.inference.has_key_bound && inputs.key > self.key_bound
            || self.log.config.strategy.depth_bound.is_some_and(|bound| path_info.depth >= bound);
        if let Some(node) = node {
            if exceeds_bound || self.is_stale(node) {
                self.unexpandable.push(Reverse((sort_key, node)));
            } else if self.inference.is_depth_first {
                // The first word is the depth, so only a shallower node follows this key.
                self.unexpandable.push(Reverse(([sort_key[0], u64::MAX, u64::MAX, u64::MAX], node)));
            }
        }
        let incoming_edge = path_info.parent.map(|parent| (parent, edge_cost));
        if let Some(traced_state) = self.find_traced_state(self.store.problem.id(state)) {
            traced_state.push(PendingNode {
                exceeds_bound,
                is_discarded: node.is_none(),
                sort_key,
                node,
                incoming_edge,
            });
        }
    }
}

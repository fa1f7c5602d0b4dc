//! Adds the successors of a simulated node to OPEN, by the engine's duplicate detection.

use super::indexed_trace::StateIndex;
use super::open_list::Presence;
use super::search_model::SimulatedNode;
use super::simulation::Simulation;
use crate::search::{Algorithm, Edge, NodeId, OnClosed, OnOpen, SuccessorOrder, SuccessorOutcome, classify_successor};
use crate::sort::CompactSort;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

impl Simulation {
    pub fn expand_node(&mut self, id: NodeId) {
        let trace = Rc::clone(&self.trace);
        let parent = self.node(id);
        if self.model.checks_ancestors() {
            self.move_current_path(id);
        }
        let mut redirects = Vec::new();
        for edge in self.order_edges(parent.state, trace.edges(parent.state)).iter() {
            self.work_done += 1;
            let is_uphill = trace.state(edge.to).h >= trace.state(parent.state).h;
            if self.model.algorithm() == Algorithm::HillClimbing && is_uphill {
                continue;
            }
            let successor = self.model.create_node(&trace, edge.to, Some((id, &parent)), edge.cost);
            if let SuccessorOutcome::Redirects(duplicate) = self.insert_successor(successor, &parent) {
                redirects.push((duplicate, successor));
            }
        }
        for (duplicate, successor) in redirects {
            self.propagate_path(duplicate, successor);
        }
    }

    /// Returns `edges`, which leave `state`, in the order in which they are inserted.
    ///
    /// With free ties, only the order among parallel edges has an effect.
    fn order_edges<'a>(&mut self, state: StateIndex, edges: &'a [Edge<StateIndex>]) -> Cow<'a, [Edge<StateIndex>]> {
        let mut edges = Cow::Borrowed(edges);
        if !self.model.has_free_ties() {
            match self.model.config.rules.successor_order {
                SuccessorOrder::Listed => {}
                SuccessorOrder::Reversed => edges.to_mut().reverse(),
                SuccessorOrder::ByName => edges.to_mut().compact_sort_by_key(|edge| self.trace.name_order(edge.to)),
            }
        } else if self.trace.state(state).has_parallel_edges && self.model.depends_on_g() {
            // By descending cost, every edge that some order would push leaves at least an optional node.
            edges.to_mut().compact_sort_by_key(|edge| (edge.to, Reverse(edge.cost)));
            let style = self.model.style;
            if style.on_open == OnOpen::Drop
                || (style.on_open, style.on_closed) == (OnOpen::AddIfBetter, OnClosed::Ignore)
            {
                for group in edges.to_mut().chunk_by_mut(|first, second| first.to == second.to) {
                    let has_equal_costs = group[0].cost == group[group.len() - 1].cost;
                    let first_index = self.choose(if has_equal_costs { 1 } else { group.len() }, false);
                    group.rotate_left(first_index);
                }
            }
        }
        edges
    }

    /// Applies the duplicate rules to `successor`, a child of `parent`, and inserts it if they let it pass.
    fn insert_successor(&mut self, successor: SimulatedNode, parent: &SimulatedNode) -> SuccessorOutcome {
        let model = Rc::clone(&self.model);
        let status = self.status(successor.state);
        // Beam search may have pruned a node of the current layer. If not, it is expanded and this one is skipped.
        let open_duplicate = self.find_on_open(successor.state).filter(|&id| {
            model.algorithm() != Algorithm::Beam || self.node(id).path_info.depth == successor.path_info.depth
        });
        let is_ancestor = match parent.path_info.parent {
            _ if !model.style.checks_only_parent => status.path_count > 0,
            grandparent => grandparent.is_some_and(|id| self.node(id).state == successor.state),
        };
        let outcome = classify_successor(
            &model.config.rules,
            || status.closed.filter(|_| is_ancestor),
            status.closed,
            || open_duplicate,
            |duplicate| model.improves_on(&successor, &self.node(duplicate)),
        );
        if self.depends_on_relaxed_choice(&successor) {
            self.insert_node(successor, Presence::Optional);
            return SuccessorOutcome::New;
        }
        // An entry that a better one supersedes may be removed, skipped on pop, or expanded to no effect.
        let has_lazy_equivalent = model.style.on_closed != OnClosed::Ignore;
        match outcome {
            SuccessorOutcome::Replaces(stale) | SuccessorOutcome::ImprovesOnOpen(stale) if has_lazy_equivalent => {
                self.push_open(stale, Presence::Optional);
            }
            SuccessorOutcome::Replaces(duplicate) => self.open.remove(duplicate),
            SuccessorOutcome::NoBetterThanOpen(duplicate) | SuccessorOutcome::NoBetterThanClosed(duplicate)
                if self.may_round_lower(&successor, &self.node(duplicate)) =>
            {
                self.insert_node(successor, Presence::Optional);
            }
            _ => {}
        }
        if outcome.is_generated() {
            self.insert_node(successor, Presence::Required);
        }
        outcome
    }

    /// Returns `true` if an option that a relaxed simulation did not take could change the outcome of `successor`.
    fn depends_on_relaxed_choice(&self, successor: &SimulatedNode) -> bool {
        if !(self.is_relaxed() && self.is_ambiguous) {
            return false;
        }
        let status = self.status(successor.state);
        self.has_uncertain_g() && status.is_generated
            || self.model.depends_on_ancestors(&self.trace) && status.closed.is_some()
    }

    /// Returns `true` if `successor` ties with `duplicate` in exact arithmetic, but may be better in floating point.
    fn may_round_lower(&self, successor: &SimulatedNode, duplicate: &SimulatedNode) -> bool {
        !self.model.algorithm().compares_depth()
            && successor.path_info.g == duplicate.path_info.g
            && (successor.has_rounded_cost || duplicate.has_rounded_cost)
    }

    /// Makes `current_path` the path to node `end`, in time proportional to the number of nodes that change.
    fn move_current_path(&mut self, end: NodeId) {
        let mut new_nodes = Vec::new();
        let mut ancestor = Some(end);
        while let Some(id) =
            ancestor.filter(|&id| self.current_path.get(self.node(id).path_info.depth as usize) != Some(&id))
        {
            new_nodes.push(id);
            ancestor = self.node(id).path_info.parent;
        }
        let shared_length = ancestor.map_or(0, |id| self.node(id).path_info.depth as usize + 1);
        for id in self.current_path.drain(shared_length..) {
            self.statuses[self.nodes[id.index()].state as usize].path_count -= 1;
        }
        self.work_done += new_nodes.len();
        for id in new_nodes.into_iter().rev() {
            self.current_path.push(id);
            self.status_mut(self.node(id).state).path_count += 1;
        }
    }

    /// Gives node `duplicate` the path of `successor`, and passes the lower g on, as the `redirect` rule does.
    fn propagate_path(&mut self, duplicate: NodeId, successor: SimulatedNode) {
        let trace = Rc::clone(&self.trace);
        let mut updates = vec![(duplicate, successor)];
        let mut pending = BinaryHeap::from([Reverse((successor.path_info.g, 0))]);
        while let Some(Reverse((g, update_index))) = pending.pop() {
            let (id, node) = updates[update_index];
            self.work_done += 1;
            if g >= self.node(id).path_info.g {
                continue;
            }
            self.nodes[id.index()] = node;
            if let Some(presence) = self.open.presence(id) {
                self.push_open(id, presence);
                continue;
            }
            for edge in trace.edges(node.state) {
                if let Some(child_id) = self.status(edge.to).closed.or_else(|| self.find_on_open(edge.to)) {
                    let child = self.model.create_node(&trace, edge.to, Some((id, &node)), edge.cost);
                    pending.push(Reverse((child.path_info.g, updates.len())));
                    updates.push((child_id, child));
                }
            }
        }
    }
}

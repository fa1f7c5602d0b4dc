//! Finds the node that an expansion refers to: one on OPEN if possible, and otherwise a late node.

use super::TracedSearch;
use super::pending::{PendingNode, TracedState};
use super::setup::RestartPolicy;
use crate::search::duplicate_detection::{NodeScore, improves_on_duplicate};
use crate::search::trace_script::Removal;
use crate::search::{Cost, DecodeState, Direction, Iteration, NodeId, NodeOrigin, PathInfo, ScriptEnding, StateId};
use std::cmp::Reverse;

impl<P: DecodeState> TracedSearch<P> {
    /// Returns the entry of `state` in the current iteration, or `None` if the script never expands it.
    pub(super) fn find_traced_state(&mut self, state: StateId) -> Option<&mut TracedState> {
        Some(self.states.get_mut(&state)?.enter_iteration(self.first_root_index))
    }

    /// Returns the newest node of `state` in the current iteration.
    pub(super) fn find_latest(&self, state: P::State) -> Option<NodeId> {
        let latest = self.store.find_latest(&self.store.problem, state, Direction::Forward);
        latest.filter(|id| id.index() >= self.first_root_index)
    }

    /// Puts a node with `state` and `path_info` on OPEN.
    pub(super) fn insert_node(&mut self, state: P::State, path_info: PathInfo) -> NodeId {
        let problem = self.store.problem.clone();
        let latest = self.store.find_latest(&problem, state, Direction::Forward);
        self.counts.open += 1;
        self.store.insert(&problem, state, Direction::Forward, path_info, latest)
    }

    /// As [`Self::insert_node`], for a node whose parent was expanded in an earlier step or not at all.
    pub(super) fn insert_late_node(&mut self, state: StateId, path_info: PathInfo) -> NodeId {
        let problem = &self.store.problem;
        let id = self.insert_node(problem.score(problem.decode(state), path_info), path_info);
        self.trace_log_mut().push_late_node(path_info.parent, id);
        id
    }

    pub(super) fn insert_roots(&mut self) {
        for start in self.store.problem.starts() {
            self.insert_node(self.store.problem.score(start, PathInfo::ROOT), PathInfo::ROOT);
        }
    }

    /// Returns the start node of the current iteration that has `state`.
    pub(super) fn find_root(&self, state: StateId) -> Option<NodeId> {
        let mut roots = self.iter_iteration_nodes().take(self.log.steps.root_count as usize);
        roots.find(|&id| self.store.problem.id(self.store.nodes[id].state) == state)
    }

    /// Removes the node of the next expansion, which is of `state`, from OPEN and adds it to CLOSED.
    pub(super) fn select_node(&mut self, state: StateId) -> (NodeId, NodeOrigin) {
        let (id, origin) = match self.follow_returned_path(state) {
            Some(id) => (id, NodeOrigin::Open),
            None => self.find_or_create_node(state),
        };
        self.store.nodes[id].removed_at = self.log.steps.current_step();
        self.counts.open -= 1;
        self.remove_passed_nodes(id);
        self.add_to_closed(state, id);
        self.key_bound = self.key_bound.max(self.compute_key(id));
        let node = &self.store.nodes[id];
        let is_cheapest = self.listed_goal.is_none_or(|goal| node.g() < self.store.nodes[goal].g());
        if self.store.problem.is_goal(node.state) && is_cheapest && origin != NodeOrigin::Ungenerated {
            self.listed_goal = Some(id);
        }
        (id, origin)
    }

    /// Without a reference, only the returned path says which parent a node has. Returns a node on OPEN for `state`
    /// under its predecessor on that path, if that was the last state of the path to be expanded.
    fn follow_returned_path(&mut self, state: StateId) -> Option<NodeId> {
        let ScriptEnding::Path(path) = &self.script.ending else { return None };
        if self.inference.has_reference {
            return None;
        }
        let (parent, index) = self.path_cursor.or_else(|| Some((self.find_root(path.first()?.0)?, 0)))?;
        let &(_, g) = path.get(index + 1).filter(|&&(next_state, _)| next_state == state)?;
        let path_info = PathInfo { parent: Some(parent), depth: index as u32 + 1, g };
        let open_node = self.find_latest(self.store.problem.decode(state));
        let open_node = open_node.filter(|&id| self.store.nodes[id].is_open() && !self.store.nodes[parent].is_open());
        let mut id = open_node?;
        if self.store.nodes[id].path_info() != path_info {
            self.remove_node(id, Removal::Replaced);
            id = self.insert_late_node(state, path_info);
            self.counts.generated += 1;
        }
        self.path_cursor = Some((id, index + 1));
        Some(id)
    }

    /// Returns a node on OPEN for the expansion of `state`, which it creates if there is none.
    fn find_or_create_node(&mut self, state: StateId) -> (NodeId, NodeOrigin) {
        let root = self.find_root(state);
        let nodes = &self.store.nodes;
        let open_root = root.filter(|&root| nodes[root].is_open());
        let open_root = open_root.map(|root| (root, self.compute_short_key(root, nodes[root].state, PathInfo::ROOT)));
        let traced_state = self.states.entry(state).or_default().enter_iteration(self.first_root_index);
        let previous_step = traced_state.closed.map(|(id, _)| nodes[id].removed_at);
        let pending_node = traced_state.pop(|id| nodes[id].is_open());
        let is_expected = |pending_node: PendingNode| !pending_node.is_discarded && !pending_node.exceeds_bound;
        // A start node is not among the pending nodes.
        if let Some((root, root_key)) = open_root
            && !pending_node.is_some_and(|node| is_expected(node) && node.sort_key < root_key)
        {
            if let Some(pending_node) = pending_node {
                traced_state.push(pending_node);
            }
            return (root, NodeOrigin::Open);
        }
        let restarts = match self.inference.restart_policy {
            RestartPolicy::Always => {
                !pending_node.is_some_and(|node| self.inference.has_reference && is_expected(node))
            }
            RestartPolicy::IfUngenerated => pending_node.is_none(),
        };
        if restarts
            && open_root.is_none()
            && let Some(root) = root
        {
            return (self.start_iteration(root), NodeOrigin::Restart);
        }
        match pending_node {
            Some(PendingNode { is_discarded: false, node: Some(id), .. }) => (id, NodeOrigin::Open),
            Some(PendingNode { incoming_edge: Some((parent, cost)), .. }) => {
                let PathInfo { depth, g, .. } = self.store.nodes[parent].path_info();
                let path_info = PathInfo { parent: Some(parent), depth: depth + 1, g: g.saturating_add(cost) };
                self.counts.generated += 1;
                let origin = previous_step.map_or(NodeOrigin::Discarded, NodeOrigin::Repeated);
                (self.insert_late_node(state, path_info), origin)
            }
            _ => {
                // A program may ask for the successors of one node twice.
                let closed = self.find_traced_state(state).and_then(|traced_state| traced_state.closed);
                let path_info = closed.map_or(PathInfo::ROOT, |(id, _)| self.store.nodes[id].path_info());
                self.counts.generated += u32::from(path_info.parent.is_some());
                let origin = previous_step.map_or(NodeOrigin::Ungenerated, NodeOrigin::Repeated);
                (self.insert_late_node(state, path_info), origin)
            }
        }
    }

    /// Empties OPEN and CLOSED, and puts new start nodes on OPEN. Returns the one that corresponds to `old_root`.
    fn start_iteration(&mut self, old_root: NodeId) -> NodeId {
        let mut next_bound = Cost::MAX;
        for id in self.iter_iteration_nodes() {
            let key = self.compute_key(id);
            if key > self.key_bound {
                next_bound = next_bound.min(key);
            }
            if self.store.nodes[id].is_open() {
                self.remove_node(id, Removal::Pruned);
            }
            self.log.extra_work += 1;
        }
        let root_offset = old_root.index() - self.first_root_index;
        let iterations = &mut self.log.iterations;
        if iterations.is_empty() {
            let first_root = Some(NodeId::new(0));
            iterations.push(Iteration { number: 1, bound: self.key_bound, earlier_step_count: 0, first_root });
        }
        self.first_root_index = self.store.nodes.len();
        self.key_bound = next_bound;
        iterations.push(Iteration {
            number: iterations.len() as u32 + 1,
            bound: next_bound,
            earlier_step_count: self.log.steps.last_step().0.into(),
            first_root: Some(NodeId::new(self.first_root_index)),
        });
        self.unexpandable.clear();
        self.path_cursor = None;
        self.listed_goal = None;
        self.insert_roots();
        NodeId::new(self.first_root_index + root_offset)
    }

    /// Removes the nodes that the reference would have taken off OPEN before node `id`, without expanding them.
    fn remove_passed_nodes(&mut self, id: NodeId) {
        let node = &self.store.nodes[id];
        let sort_key = self.compute_short_key(id, node.state, node.path_info());
        while let Some(&Reverse((_, passed))) = self.unexpandable.peek().filter(|Reverse((key, _))| *key < sort_key) {
            self.unexpandable.pop();
            if self.store.nodes[passed].is_open() {
                self.remove_node(passed, if self.is_stale(passed) { Removal::Skipped } else { Removal::Pruned });
            }
        }
    }

    /// Returns `true` if the rules skip node `id`, because its state is on CLOSED.
    pub(super) fn is_stale(&self, id: NodeId) -> bool {
        let traced_state = self.states.get(&self.store.problem.id(self.store.nodes[id].state));
        let closed = traced_state.and_then(|traced_state| traced_state.closed);
        self.log.config.rules.on_closed.skips()
            && closed.is_some_and(|(closed, _)| closed.index() >= self.first_root_index)
    }

    fn add_to_closed(&mut self, state: StateId, id: NodeId) {
        let nodes = &self.store.nodes;
        let traced_state = self.states.entry(state).or_default().enter_iteration(self.first_root_index);
        traced_state.count_expansion();
        let depth = nodes[id].depth;
        if let Some((best, min_depth)) = traced_state.closed {
            let [score, best_score] =
                [id, best].map(|id| NodeScore::new(nodes[id].path_info(), self.store.problem.f(nodes[id].state)));
            let is_better = improves_on_duplicate(self.log.config.strategy.algorithm, score, best_score);
            traced_state.closed = Some((if is_better { id } else { best }, min_depth.min(depth)));
            return;
        }
        traced_state.closed = Some((id, depth));
        if self.log.config.rules.on_closed.skips() {
            let duplicates =
                std::iter::successors(self.find_latest(nodes[id].state), |&id| nodes[id].previous_duplicate);
            let duplicates = duplicates.take_while(|id| id.index() >= self.first_root_index);
            for duplicate in duplicates.filter(|&id| nodes[id].is_open()) {
                let sort_key = self.compute_short_key(duplicate, nodes[duplicate].state, nodes[duplicate].path_info());
                self.unexpandable.push(Reverse((sort_key, duplicate)));
            }
        }
    }
}

//! Finds the solution of a traced run after its last step.

use super::TracedSearch;
use crate::search::engine::search_loop::SearchLoop;
use crate::search::trace_script::Removal;
use crate::search::{DecodeState, NodeId, PathInfo, ScriptEnding, StateId, Status, StopReason};

impl<P: DecodeState> TracedSearch<P> {
    /// Does one unit of the work that follows the last step. An error is the reason why the run has stopped.
    pub(super) fn advance_ending(&mut self) -> Result<(), StopReason> {
        self.log.extra_work += 1;
        let path = match &self.script.ending {
            ScriptEnding::Path(path) => path,
            ScriptEnding::NoPath => return Err(StopReason::NoPath),
            ScriptEnding::InvalidPath => return Err(StopReason::InvalidPath),
            ScriptEnding::Interrupted => return Err(StopReason::TraceInterrupted),
            ScriptEnding::Unknown => return Err(self.infer_ending()),
        };
        let root = || Some((self.find_root(path.first()?.0)?, 0));
        let (parent, index) = self.path_cursor.or_else(root).ok_or(StopReason::InvalidPath)?;
        let Some(&(state, g)) = path.get(index + 1) else {
            self.log.solutions.push(parent);
            self.include_path_nodes();
            return Err(StopReason::Goal);
        };
        let path_info = PathInfo { parent: Some(parent), depth: index as u32 + 1, g };
        let existing_node = self.find_child(parent, state, path_info, index + 2 == path.len());
        let id = existing_node.unwrap_or_else(|| self.insert_path_node(state, path_info));
        self.path_cursor = Some((id, index + 1));
        Ok(())
    }

    /// Returns a child of `parent` with `state` and `path_info`, preferably an expanded one. If `is_goal`, the child
    /// must be on OPEN or CLOSED, since views draw any other as discarded.
    fn find_child(&self, parent: NodeId, state: StateId, path_info: PathInfo, is_goal: bool) -> Option<NodeId> {
        let view = self.view();
        let trace = self.log.trace.as_ref()?;
        let last_step = self.log.steps.last_step();
        let expansion = trace.get_step(view.store.removed_at(parent)).filter(|_| view.was_popped(parent, last_step));
        let generated = expansion.map(|step| step.children.clone()).unwrap_or_default();
        // A redirected node is the latest of its state.
        let children = generated
            .map(|index| NodeId::new(index as usize))
            .chain(trace.get_late_nodes(Some(parent)).iter().copied())
            .chain(self.find_latest(self.store.problem.decode(state)));
        children
            .filter(|&id| view.store.state(id) == state && view.store.path_info(id) == path_info)
            .filter(|&id| !is_goal || matches!(view.status(id, last_step), Status::Open | Status::Closed(_)))
            .min_by_key(|&id| !view.was_popped(id, last_step))
    }

    /// Adds a node that only completes the returned path.
    fn insert_path_node(&mut self, state: StateId, path_info: PathInfo) -> NodeId {
        let id = self.insert_late_node(state, path_info);
        self.remove_node(id, Removal::PathOnly);
        self.store.nodes[id].removed_at = self.log.steps.last_step();
        id
    }

    /// Makes the nodes of [`Self::insert_path_node`] exist at the last step, if there is one.
    fn include_path_nodes(&mut self) {
        let node_count = self.store.nodes.len() as u32;
        self.log.steps.set_last_node_count(node_count);
        if let Some(last_step) = self.trace_log_mut().steps.last_mut() {
            last_step.counts.nodes = node_count;
        }
    }

    /// Returns the stop reason of a trace that does not say how it ended, and records the goal that it reached.
    fn infer_ending(&mut self) -> StopReason {
        let nodes = &self.store.nodes;
        let last_step = self.log.steps.last_step();
        let open_nodes = || self.iter_iteration_nodes().filter(|&id| nodes[id].is_open() && !self.is_stale(id));
        let sort_key = |&id: &NodeId| self.compute_short_key(id, nodes[id].state, nodes[id].path_info());
        // A goal that is not listed is reached if the last step generated it, or if it would be selected next.
        let is_reached = |goal: &NodeId| {
            let is_new = last_step.0 > 0 && self.log.steps.generated_at(*goal) == last_step;
            let goal_key = self.compute_key(*goal);
            is_new || open_nodes().min_by_key(sort_key).is_some_and(|first| self.compute_key(first) == goal_key)
        };
        let open_goal = || {
            open_nodes()
                .filter(|&id| self.store.problem.is_goal(nodes[id].state))
                .min_by_key(sort_key)
                .filter(is_reached)
        };
        let descends_from_start = |&goal: &NodeId| {
            let root = self.view().path_to_root(goal, last_step).last();
            root.is_some_and(|root| self.view().roots(last_step).contains(&root.index()))
        };
        match self.listed_goal.or_else(open_goal).filter(descends_from_start) {
            Some(goal) => {
                self.log.solutions.push(goal);
                StopReason::Goal
            }
            None if open_nodes().next().is_none() && self.listed_goal.is_none() => StopReason::NoPath,
            None => StopReason::TraceInterrupted,
        }
    }
}

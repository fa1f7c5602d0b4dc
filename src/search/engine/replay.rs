//! The [`Timeline`] of every run. It reconstructs any step from the nodes and the log, without per-step snapshots, and
//! is compiled once for all problem types.

use super::arena::NEVER;
use super::duplicate_cache::{Candidate, DuplicateCache};
use super::node_store::{DynNodeStore, StateInfo};
use super::run_log::RunLog;
use super::search_loop::SearchLoop;
use super::successors::extend_path;
use super::work_limit::WorkLimit;
use crate::search::{
    Cost, Counts, Direction, Edge, FrontierSummary, GoalTest, Incumbent, Iteration, Node, NodeId, OpenInterval,
    Operator, PathChange, PathInfo, SearchConfig, SelectionOutcome, StateId, Step, StepRecord, StopReason, Successor,
    SuccessorOutcome, Timeline, Totals, TraceLog,
};
use std::ops::Range;

pub struct Replay {
    search: Box<dyn SearchLoop>,
}

impl Replay {
    pub fn new(search: Box<dyn SearchLoop>) -> Replay {
        Replay { search }
    }

    fn log(&self) -> &RunLog {
        self.search.view().log
    }

    fn store(&self) -> &dyn DynNodeStore {
        self.search.view().store
    }

    fn list_edges(&self, parent: NodeId) -> Vec<Edge<StateInfo>> {
        self.store().list_edges(Some(parent), self.direction(parent), self.config()).unwrap_or_default()
    }
}

/// Returns the displayed key under `config` of a node with `path_info` and `state`.
fn compute_key(config: &SearchConfig, path_info: PathInfo, state: StateInfo) -> Cost {
    state.f.or_else(|| config.strategy.key(path_info.depth, path_info.g, state.h)).unwrap_or(Cost::MAX)
}

impl Timeline for Replay {
    fn advance(&mut self, work: u32) -> Option<StopReason> {
        if self.stop_reason().is_none() {
            self.search.run_log_mut().stop_reason = self.search.run(work).err();
        }
        self.stop_reason()
    }

    fn set_budget(&mut self, max_selected: u32) {
        let log = self.search.run_log_mut();
        log.config.max_selected = max_selected;
        log.config.work_limit = None;
        log.work_limit = WorkLimit::UNLIMITED;
        log.stop_reason.take_if(|stop_reason| *stop_reason == StopReason::Budget);
    }

    fn work_fraction(&self) -> Option<f64> {
        let log = self.log();
        log.work_limit.fraction(log.work_done())
    }

    fn expand_node(&mut self, node: NodeId) {
        if self.stop_reason().is_none() {
            self.search.run_log_mut().stop_reason = self.search.expand_node(node).err();
        }
    }

    fn best_candidates(&self, candidates: &[(NodeId, Cost)], f_m: Cost) -> Vec<NodeId> {
        self.search.best_candidates(candidates, f_m)
    }

    fn config(&self) -> &SearchConfig {
        &self.log().config
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.log().stop_reason
    }

    fn step_count(&self) -> Step {
        self.log().steps.last_step()
    }

    fn totals(&self) -> Totals {
        self.log().totals
    }

    fn solutions(&self) -> &[NodeId] {
        &self.log().solutions
    }

    fn has_discarded_paths(&self) -> bool {
        self.log().has_discarded_paths
    }

    fn reached_size_limit(&self) -> bool {
        self.store().reached_size_limit()
    }

    fn root_count(&self) -> usize {
        self.log().steps.root_count as usize
    }

    fn counts(&self, step: Step) -> Counts {
        self.search.counts(step)
    }

    fn step_record(&self, step: Step) -> Option<StepRecord> {
        let view = self.search.view();
        let mut record = view.log.steps.step_record(step)?;
        if let Some(traced_step) = view.log.trace.as_ref().and_then(|trace| trace.get_step(step)) {
            record.children = traced_step.children.start as usize..traced_step.children.end as usize;
        }
        // The roots of an iteration are created in the last step of the previous one, but are not its children.
        if view.log.iterations.len() > 1
            && !record.children.is_empty()
            && view.store.path_info(NodeId::new(record.children.start)).parent.is_none()
        {
            record.children.end = record.children.start;
        }
        Some(record)
    }

    fn successors(&self, step: Step) -> Vec<Successor> {
        let Some(StepRecord { node: parent, outcome: SelectionOutcome::Expanded, mut children }) =
            self.step_record(step)
        else {
            return Vec::new();
        };
        let view = self.search.view();
        let config = &view.log.config;
        let direction = self.direction(parent);
        let parent_path = view.path_info(parent, step);
        let changes = self.changes(step..step.next()).iter();
        let mut redirects = changes.filter(|change| change.after.parent == Some(parent)).peekable();
        let mut cache = DuplicateCache::default();
        let mut successors = Vec::new();
        for (edge_index, edge) in self.list_edges(parent).iter().enumerate() {
            let Ok(path_info) = extend_path(parent, parent_path, edge) else { break };
            let latest = view.store.latest_of_target(edge_index, direction);
            let candidate =
                Candidate { step, edge_index, state: edge.to, path_info, latest, node_count: children.start };
            let mut outcome = self.search.replay_outcome(&mut cache, &candidate);
            // An earlier redirection in this step may have given the duplicate an equally cheap path.
            if let SuccessorOutcome::Redirects(duplicate) = outcome
                && redirects.next_if(|change| change.node == duplicate && change.after == path_info).is_none()
            {
                outcome = SuccessorOutcome::NoBetterThanClosed(duplicate);
            }
            let mut node = None;
            if outcome.is_generated() {
                // An overflow ends an expansion before its last successor.
                let Some(index) = children.next() else { break };
                node = Some(NodeId::new(index));
            }
            successors.push(Successor {
                state: edge.to.id,
                operator: edge.operator,
                depth: path_info.depth,
                g: path_info.g,
                h: edge.to.h,
                key: compute_key(config, path_info, edge.to),
                is_goal: edge.to.is_goal,
                outcome,
                node,
            });
            if edge.to.is_goal && config.rules.goal_test == GoalTest::Generation {
                break;
            }
        }
        successors
    }

    fn changes(&self, steps: Range<Step>) -> &[PathChange] {
        self.log().steps.changes_in(steps)
    }

    fn node(&self, id: NodeId, step: Step) -> Node {
        let view = self.search.view();
        let path_info = view.path_info(id, step);
        let state = view.store.state_info(id);
        Node {
            id,
            state: state.id,
            parent: path_info.parent,
            depth: path_info.depth,
            g: path_info.g,
            h: state.h,
            key: compute_key(&view.log.config, path_info, state),
            is_goal: state.is_goal,
            status: view.status(id, step),
        }
    }

    fn path_info(&self, id: NodeId, step: Step) -> PathInfo {
        self.search.view().path_info(id, step)
    }

    fn key(&self, id: NodeId, path_info: PathInfo) -> Cost {
        let view = self.search.view();
        compute_key(&view.log.config, path_info, view.store.state_info_at(id, path_info))
    }

    fn open_interval(&self, id: NodeId) -> OpenInterval {
        let view = self.search.view();
        let removed_at = view.store.removed_at(id);
        OpenInterval {
            generated_at: view.log.steps.generated_at(id),
            removed_at: (removed_at != NEVER).then_some(removed_at),
        }
    }

    fn state(&self, id: NodeId) -> StateId {
        self.store().state(id)
    }

    fn name(&self, state: StateId) -> String {
        self.store().name(state)
    }

    fn operator(&self, id: NodeId, step: Step) -> Option<Operator> {
        let view = self.search.view();
        let steps = &view.log.steps;
        let path_info = view.path_info(id, step);
        let parent = path_info.parent?;
        let state = view.store.state(id);
        let mut edges = self.list_edges(parent);
        edges.retain(|edge| edge.to.id == state);
        if let [only_edge] = edges[..] {
            return Some(only_edge.operator);
        }
        // Among parallel edges, find the one that generated the node or last redirected it.
        let change = steps.last_change(id, step);
        let linked_at = change.map_or_else(|| steps.generated_at(id), |change| change.step);
        let edge_cost = path_info.g.saturating_sub(view.path_info(parent, linked_at).g);
        edges.retain(|edge| edge.cost == edge_cost);
        if change.is_some() && steps.removed_node(linked_at) != Some(parent) {
            // Cost reductions propagate in listed order, regardless of the successor order.
            return edges.iter().map(|edge| edge.operator).min_by_key(|operator| operator.0);
        }
        // Parallel edges of equal cost may generate identical nodes, in edge order.
        let older_nodes = (0..id.index()).rev().map(NodeId::new);
        let identical_sibling_count = older_nodes
            .take_while(|&other| view.path_info(other, step).parent == Some(parent))
            .filter(|&sibling| view.store.state(sibling) == state && view.path_info(sibling, step) == path_info)
            .take(edges.len().saturating_sub(1))
            .count();
        edges.get(identical_sibling_count).map(|edge| edge.operator)
    }

    fn duplicates(&self, id: NodeId, step: Step) -> Vec<NodeId> {
        let view = self.search.view();
        let state = view.store.state(id);
        let node_count = view.log.steps.node_count_at(step) as usize;
        if view.log.config.strategy.algorithm.uses_open_closed() {
            return view.find_state_nodes(state, view.store.latest_duplicate(id), node_count).collect();
        }
        // The depth-first loop does not link duplicates, and the frontier loop links each direction separately.
        (0..node_count).rev().map(NodeId::new).filter(|&other| view.store.state(other) == state).collect()
    }

    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.search.open_rows(step, rows)
    }

    fn sort(&self, step: Step, nodes: &mut [NodeId]) {
        self.search.sort(step, nodes);
    }

    fn closed_node(&self, row: usize) -> NodeId {
        self.log().steps.closed_node(row)
    }

    fn trace_log(&self) -> Option<&TraceLog> {
        self.log().trace.as_deref()
    }

    fn iterations(&self) -> &[Iteration] {
        &self.log().iterations
    }

    fn incumbents(&self) -> &[Incumbent] {
        &self.log().incumbents
    }

    fn pruned(&self, step: Step) -> &[NodeId] {
        self.search.pruned(step)
    }

    fn direction(&self, id: NodeId) -> Direction {
        self.search.direction(id)
    }

    fn frontiers(&self, step: Step) -> Option<[FrontierSummary; 2]> {
        self.search.frontiers(step)
    }

    fn open_in_direction(&self, direction: Direction, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.search.open_in_direction(direction, step, rows)
    }
}

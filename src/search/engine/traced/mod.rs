//! The loop that plays a user's expansions, one in each step.
//!
//! A trace says only which states were expanded. OPEN, parents and g are inferred by applying the reference algorithm's
//! rules to those expansions, so the tree is the reference's for as long as the two agree.
//!
//! - `setup` derives the rules from the reference, and `restarts` recognizes iterative deepening.
//! - `selection` finds or creates the node of each expansion, from the candidates that `pending` keeps.
//! - `expansion` generates its successors, and `ending` finds the solution.

mod ending;
mod expansion;
mod pending;
mod restarts;
mod selection;
mod setup;

use super::best_first::current_path::CurrentPath;
use super::best_first::sort_key::{MAX_WORDS, NodeOrder};
use super::duplicate_cache::{Candidate, DuplicateCache};
use super::node_store::NodeStore;
use super::run_log::RunLog;
use super::run_view::RunView;
use super::search_loop::SearchLoop;
use crate::search::trace_script::{Removal, TraceLog, TracedStep};
use crate::search::{
    Ancestors, Cost, Counts, DecodeState, NODE_CAP, NodeId, ScriptEnding, SearchConfig, SelectionOutcome, StateId,
    Step, StopReason, SuccessorOutcome, TraceScript,
};
use pending::{ShortKey, TracedState};
use rustc_hash::FxHashMap;
use setup::Inference;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// A step or a successor takes about as long as this many work units of the other loops.
const WORK_PER_ITEM: u64 = 4;

pub struct TracedSearch<P: DecodeState> {
    store: NodeStore<P>,
    log: RunLog,
    script: TraceScript,
    inference: Inference,
    /// The order of OPEN.
    order: NodeOrder,
    /// `order` without the tie-breakers that cannot distinguish the nodes of one state.
    short_order: NodeOrder,
    /// The states that the script expands.
    states: FxHashMap<StateId, TracedState>,
    /// The number of expansions that `states` has counted. The first step is taken once that is all of them.
    indexed_count: usize,
    /// The nodes on OPEN that the reference would remove without expanding them. Deletion is lazy.
    unexpandable: BinaryHeap<Reverse<(ShortKey, NodeId)>>,
    current_path: CurrentPath,
    /// The index of the current iteration's first node.
    first_root_index: usize,
    /// The greatest key that an iterative reference expands in the current iteration.
    key_bound: Cost,
    /// The latest node that is known to be on the returned path, and its index in that path.
    path_cursor: Option<(NodeId, usize)>,
    /// The goal node of least cost that the script lists in the current iteration.
    listed_goal: Option<NodeId>,
    counts: Counts,
}

impl<P: DecodeState> TracedSearch<P> {
    /// Creates a run of `script` on `problem` under the rules of `reference`, with the start nodes on OPEN.
    pub fn new(problem: P, script: TraceScript, reference: Option<SearchConfig>) -> Self {
        let inference = Inference::new(reference.as_ref(), &script.expansions);
        let config = setup::derive_config(reference);
        let [order, short_order] = inference.create_orders(&config, P::NAME_BITS);
        let store = NodeStore::new(problem, config.strategy.algorithm);
        let mut search = TracedSearch {
            store,
            log: RunLog { trace: Some(Box::default()), ..RunLog::new(config, 1) },
            script,
            inference,
            order,
            short_order,
            states: FxHashMap::default(),
            indexed_count: 0,
            unexpandable: BinaryHeap::new(),
            current_path: CurrentPath::default(),
            first_root_index: 0,
            key_bound: Cost::ZERO,
            path_cursor: None,
            listed_goal: None,
            counts: Counts::default(),
        };
        search.insert_roots();
        search.log.steps.root_count = search.store.nodes.len() as u32;
        search.key_bound = search.iter_iteration_nodes().map(|id| search.compute_key(id)).min().unwrap_or_default();
        search.update_totals();
        search
    }

    fn trace_log_mut(&mut self) -> &mut TraceLog {
        self.log.trace.get_or_insert_default()
    }

    /// Returns the nodes of the current iteration, oldest first.
    fn iter_iteration_nodes(&self) -> impl Iterator<Item = NodeId> + use<P> {
        (self.first_root_index..self.store.nodes.len()).map(NodeId::new)
    }

    fn compute_key(&self, id: NodeId) -> Cost {
        let node = &self.store.nodes[id];
        self.short_order.sort_key_inputs(&*self.store.problem, &self.log.config, id, node.state, node.path_info()).key
    }

    /// Takes node `id` off OPEN in the current step, without expanding it.
    fn remove_node(&mut self, id: NodeId, removal: Removal) {
        self.store.nodes[id].removed_at = self.log.steps.current_step();
        self.counts.open -= 1;
        self.counts.skipped += u32::from(removal == Removal::Skipped);
        self.trace_log_mut().set_removal(id, removal);
    }

    fn update_totals(&mut self) {
        self.counts.nodes = self.store.nodes.len() as u32;
        let totals = &mut self.log.totals;
        totals.selected = self.counts.selected.into();
        totals.expanded = self.counts.expanded.into();
        totals.generated = self.counts.generated.into();
        totals.open = self.counts.open;
        totals.peak_open = totals.peak_open.max(totals.open);
    }

    /// Counts one more expansion of the script in `states`.
    fn index_expansion(&mut self) {
        self.states.entry(self.script.expansions[self.indexed_count]).or_default().remaining_count += 1;
        self.indexed_count += 1;
        self.log.extra_work += 1;
    }

    /// Takes the step that expands `state`. An error is the reason why the run has stopped.
    fn run_step(&mut self, state: StateId) -> Result<(), StopReason> {
        let first_outcome = self.log.totals.successors as u32;
        if self.store.nodes.len().max(first_outcome as usize) >= NODE_CAP {
            return Err(StopReason::MemoryLimit);
        }
        let (id, origin) = self.select_node(state);
        let first_child = self.store.nodes.len() as u32;
        let is_last = self.log.steps.current_step().0 as usize == self.script.expansions.len();
        // A program that prints each state as it removes it from OPEN ends with the goal, which it does not expand.
        let is_final_goal = is_last
            && self.script.ending == ScriptEnding::Unknown
            && self.store.problem.is_goal(self.store.nodes[id].state);
        let result = if is_final_goal { Ok(()) } else { self.expand(id) };
        self.counts.selected += 1;
        self.counts.expanded += u32::from(!is_final_goal);
        self.update_totals();
        let outcome = if is_final_goal { SelectionOutcome::Goal } else { SelectionOutcome::Expanded };
        self.log.steps.push(id, outcome, self.store.nodes.len());
        let counts = self.counts;
        self.trace_log_mut().steps.push(TracedStep {
            origin,
            children: first_child..counts.nodes,
            first_outcome,
            counts,
        });
        result
    }

    fn compute_sort_key(&self, id: NodeId, step: Step) -> [u64; MAX_WORDS] {
        let state = self.store.nodes[id].state;
        let path_info = self.view().path_info(id, step);
        self.order.sort_key(&self.order.sort_key_inputs(&*self.store.problem, &self.log.config, id, state, path_info))
    }
}

impl<P: DecodeState> SearchLoop for TracedSearch<P> {
    fn run(&mut self, work: u32) -> Result<(), StopReason> {
        let slice_end = self.log.work_done() + u64::from(work).div_ceil(WORK_PER_ITEM);
        while self.log.work_done() < slice_end {
            if self.indexed_count < self.script.expansions.len() {
                self.index_expansion();
            } else if let Some(&state) = self.script.expansions.get(self.log.steps.last_step().0 as usize) {
                self.run_step(state)?;
            } else {
                self.advance_ending()?;
            }
        }
        Ok(())
    }

    fn view(&self) -> RunView<'_> {
        RunView { store: &self.store, log: &self.log }
    }

    fn run_log_mut(&mut self) -> &mut RunLog {
        &mut self.log
    }

    fn replay_outcome(&self, _: &mut DuplicateCache, candidate: &Candidate) -> SuccessorOutcome {
        let recorded = self.log.trace.as_ref().and_then(|trace| {
            trace.outcomes.get(trace.get_step(candidate.step)?.first_outcome as usize + candidate.edge_index)
        });
        let outcome = recorded.copied().unwrap_or(SuccessorOutcome::New);
        // The loop does not look for an ancestor if the rule for CLOSED drops it anyway.
        let (SuccessorOutcome::DuplicateOnClosed(closed) | SuccessorOutcome::NoBetterThanClosed(closed)) = outcome
        else {
            return outcome;
        };
        let before = candidate.step.previous();
        let mut ancestors = candidate.path_info.parent.into_iter().flat_map(|id| self.view().path_to_root(id, before));
        let drops_ancestors = self.log.config.rules.ancestors == Ancestors::Drop;
        if drops_ancestors && ancestors.any(|id| id == closed) { SuccessorOutcome::Ancestor(closed) } else { outcome }
    }

    fn counts(&self, step: Step) -> Counts {
        let traced_step = self.log.trace.as_ref().and_then(|trace| trace.get_step(step));
        traced_step.map_or_else(|| self.log.steps.counts(step), |traced_step| traced_step.counts)
    }

    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        let nodes = (self.view().roots(step).start..self.log.steps.node_count_at(step) as usize).map(NodeId::new);
        let mut sort_keys = Vec::new();
        for id in nodes.filter(|&id| self.store.nodes[id].removed_at > step) {
            sort_keys.push(self.compute_sort_key(id, step));
            if sort_keys.len() > rows.end.saturating_mul(4).max(1024) {
                sort_keys.select_nth_unstable(rows.end);
                sort_keys.truncate(rows.end);
            }
        }
        let rows = rows.start..rows.end.min(sort_keys.len());
        if rows.is_empty() { Vec::new() } else { self.order.rows(sort_keys, rows) }
    }

    fn sort(&self, step: Step, nodes: &mut [NodeId]) {
        let sort_keys = nodes.iter().map(|&id| self.compute_sort_key(id, step)).collect();
        nodes.copy_from_slice(&self.order.rows(sort_keys, 0..nodes.len()));
    }
}

//! Depth-first search: backtracking, IDDFS, IDA* and branch and bound.
//!
//! `inner_loop` takes the common steps in batches, and `main_loop` the rest. `history` reconstructs earlier steps.

mod history;
mod inner_loop;
mod main_loop;

use super::ancestor_set::AncestorSet;
use super::duplicate_cache::{Candidate, DuplicateCache};
use super::node_store::NodeStore;
use super::priority::sort_by_priority;
use super::run_log::RunLog;
use super::run_view::RunView;
use super::search_loop::SearchLoop;
use crate::search::{
    Algorithm, Cost, Counts, Edge, MAX_STACK, NodeId, Problem, SearchConfig, Step, StopReason, SuccessorOrder,
    SuccessorOutcome,
};
use inner_loop::{Limits, StepBatch, VisitOf};
use std::ops::Range;
use std::rc::Rc;

/// The estimated cost of a work unit in the inner loop and in the main loop.
const INNER_LOOP_UNIT_NANOS: u32 = 8;
const MAIN_LOOP_UNIT_NANOS: u32 = 55;

/// The maximum work units in a step that the inner loop completes: the step itself, and the four moves of a puzzle.
const MAX_INNER_STEP_WORK: u64 = 5;

/// The state of the loop. A method's `problem` parameter is always that of `store`.
pub struct DepthFirstSearch<P: Problem> {
    store: NodeStore<P>,
    log: RunLog,
    /// See [`inner_loop::InnerLoop`] for `untried`, `untried_count`, `stack` and `uses_pruned_successors`.
    untried: Vec<VisitOf<P>>,
    untried_count: usize,
    stack: Vec<VisitOf<P>>,
    uses_pruned_successors: bool,
    limits: Limits,
    batch: StepBatch,
    /// The states on `stack`. `None` if only the edge back to the parent is pruned.
    ancestors: Option<AncestorSet>,
    /// Whether successors and starts are visited last to first.
    is_newest_first: bool,
    is_recording: bool,
    /// The total length of all solutions.
    extra_entry_count: usize,
    edge_buffer: Vec<Edge<P::State>>,
}

impl<P: Problem> DepthFirstSearch<P> {
    /// Creates a run of `config` in the empty `store`, with the start nodes untried.
    pub fn new(store: NodeStore<P>, config: SearchConfig) -> Self {
        let problem = Rc::clone(&store.problem);
        let detects_cycles = config.strategy.algorithm != Algorithm::IdaStar || !P::FEW_CYCLES;
        let uses_pruned_successors = !detects_cycles && config.rules.successor_order == SuccessorOrder::Listed;
        let loop_nanos = if uses_pruned_successors { INNER_LOOP_UNIT_NANOS } else { MAIN_LOOP_UNIT_NANOS };
        let depth_limit = config.strategy.depth_bound.map_or(MAX_STACK, |bound| bound.min(MAX_STACK));
        let mut search = DepthFirstSearch {
            store,
            untried: Vec::new(),
            untried_count: 0,
            stack: Vec::new(),
            uses_pruned_successors,
            limits: Limits { f: Cost::MAX, depth: depth_limit, min_pruned_f: Cost::ZERO },
            batch: StepBatch::EMPTY,
            ancestors: detects_cycles.then(AncestorSet::default),
            is_newest_first: config.rules.prefers_newest(),
            is_recording: true,
            extra_entry_count: 0,
            edge_buffer: Vec::new(),
            log: RunLog::new(config, loop_nanos + problem.work_unit_nanos()),
        };
        search.start_first_iteration(&problem);
        search
    }
}

impl<P: Problem> SearchLoop for DepthFirstSearch<P> {
    fn run(&mut self, work: u32) -> Result<(), StopReason> {
        let problem = Rc::clone(&self.store.problem);
        let slice_end = self.log.work_done() + u64::from(work);
        while self.log.work_done() < slice_end {
            let remaining_work = self.log.remaining_work();
            if remaining_work == 0 {
                return Err(StopReason::Budget);
            }
            // `run_batches` takes up to one step per unit. Only the last may cross the work limit, or the result would
            // depend on the sizes of the slices.
            let batch_work = remaining_work.div_ceil(MAX_INNER_STEP_WORK).min(slice_end - self.log.work_done());
            self.run_batches(&problem, batch_work)?;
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
        history::replay_outcome(self.view(), candidate)
    }

    fn counts(&self, step: Step) -> Counts {
        history::count_nodes(self.view(), step)
    }

    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        history::select_untried(self.view(), step, rows)
    }

    fn sort(&self, _: Step, nodes: &mut [NodeId]) {
        sort_by_priority(self.view(), nodes);
    }
}

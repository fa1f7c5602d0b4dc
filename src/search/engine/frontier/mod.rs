//! Hill climbing, beam search and bidirectional search, which prune OPEN or keep one per direction. They are compiled
//! once for all problem types.

mod duplicate_lookup;
mod main_loop;

use super::duplicate_cache::{Candidate, DuplicateCache};
use super::node_store::DynNodeStore;
use super::priority::{Priority, select_by_priority, sort_by_priority};
use super::run_log::RunLog;
use super::run_view::RunView;
use super::search_loop::SearchLoop;
use crate::search::{Counts, Direction, FrontierSummary, NodeId, SearchConfig, Step, StopReason, SuccessorOutcome};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// The estimated cost of a work unit in the loop.
const LOOP_UNIT_NANOS: u32 = 100;

pub struct FrontierSearch {
    store: Box<dyn DynNodeStore>,
    log: RunLog,
    /// Indexed by direction. Replaced nodes are deleted lazily.
    open: [BinaryHeap<Reverse<Priority>>; 2],
    sizes: [u32; 2],
    /// The depth of the last selected node.
    layer_depth: u32,
    /// Indexed by node.
    directions: Vec<Direction>,
    /// The nodes that left OPEN without being selected, parallel to `StepLog::replaced`.
    removed: Vec<NodeId>,
    /// Indexed by step. Empty unless the search is bidirectional.
    frontiers: Vec<[FrontierSummary; 2]>,
}

impl FrontierSearch {
    /// Creates a run of `config` in the empty `store`, with the roots on OPEN. `problem_unit_nanos` is the problem's
    /// [`crate::search::Problem::work_unit_nanos`].
    #[inline(never)]
    pub fn new(store: Box<dyn DynNodeStore>, config: SearchConfig, problem_unit_nanos: u32) -> FrontierSearch {
        let mut search = FrontierSearch {
            store,
            log: RunLog::new(config, LOOP_UNIT_NANOS + problem_unit_nanos),
            open: Default::default(),
            sizes: [0; 2],
            layer_depth: 0,
            directions: Vec::new(),
            removed: Vec::new(),
            frontiers: Vec::new(),
        };
        search.log.stop_reason = search.insert_roots().err();
        search
    }

    /// Returns the range `rows` of OPEN after `step`: that of `direction`, or of both if it is `None`.
    fn select_open_rows(&self, direction: Option<Direction>, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        let is_listed = |&id: &NodeId| {
            direction.is_none_or(|direction| self.direction(id) == direction) && self.store.removed_at(id) > step
        };
        let nodes = (0..self.log.steps.node_count_at(step) as usize).map(NodeId::new);
        select_by_priority(self.view(), nodes.filter(is_listed), rows)
    }
}

impl SearchLoop for FrontierSearch {
    fn run(&mut self, work: u32) -> Result<(), StopReason> {
        let slice_end = self.log.work_done() + u64::from(work);
        while self.log.work_done() < slice_end {
            self.run_step()?;
        }
        Ok(())
    }

    fn view(&self) -> RunView<'_> {
        RunView { store: &*self.store, log: &self.log }
    }

    fn run_log_mut(&mut self) -> &mut RunLog {
        &mut self.log
    }

    fn replay_outcome(&self, cache: &mut DuplicateCache, candidate: &Candidate) -> SuccessorOutcome {
        duplicate_lookup::classify_candidate(self.view(), cache, candidate, &mut 0)
    }

    fn counts(&self, step: Step) -> Counts {
        let mut counts = self.log.steps.counts(step);
        if self.log.config.strategy.algorithm.prunes_open() {
            counts.pruned = counts.nodes - counts.open - counts.selected;
        }
        counts
    }

    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.select_open_rows(None, step, rows)
    }

    fn sort(&self, _: Step, nodes: &mut [NodeId]) {
        sort_by_priority(self.view(), nodes);
    }

    fn pruned(&self, step: Step) -> &[NodeId] {
        if !self.log.config.strategy.algorithm.prunes_open() {
            return &[];
        }
        let count_before = |step: Step| self.log.steps.replaced.partition_point(|&removed_at| removed_at < step);
        &self.removed[count_before(step)..count_before(step.next())]
    }

    fn direction(&self, id: NodeId) -> Direction {
        self.directions.get(id.index()).copied().unwrap_or_default()
    }

    fn frontiers(&self, step: Step) -> Option<[FrontierSummary; 2]> {
        self.frontiers.get(step.0 as usize).copied()
    }

    fn open_in_direction(&self, direction: Direction, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.select_open_rows(Some(direction), step, rows)
    }
}

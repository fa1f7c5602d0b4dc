//! Best-first search: every algorithm on OPEN and CLOSED.
//!
//! - `main_loop` is the textbook algorithm, and `insertion` applies the duplicate rules to each successor.
//! - `open_list` is OPEN, ordered by `sort_key`. `duplicate_tracker` is CLOSED, and `current_path` finds ancestors.
//! - `fast_path` decides whether the loop may omit the checks that only the rarer rules need.
//! - `manual` selects the nodes that a user picks, and `redirect` propagates cheaper paths.
//! - `open_range` and `duplicate_lookup` reconstruct OPEN and a successor's duplicates at an earlier step.

pub(super) mod current_path;
mod duplicate_lookup;
mod duplicate_tracker;
mod fast_path;
mod insertion;
mod main_loop;
mod manual;
mod open_list;
mod open_range;
pub(super) mod redirect;
pub(super) mod sort_key;

use super::duplicate_cache::{Candidate, DuplicateCache};
use super::node_store::NodeStore;
use super::run_log::RunLog;
use super::run_view::RunView;
use super::search_loop::SearchLoop;
use crate::search::{
    Cost, Counts, Edge, NodeId, OnClosed, OnOpen, PathInfo, Problem, SearchConfig, Step, StopReason, SuccessorOutcome,
};
use current_path::CurrentPath;
use duplicate_tracker::DuplicateTracker;
use open_list::OpenList;
use sort_key::SortKeyInputs;
use std::ops::Range;
use std::rc::Rc;

/// The estimated cost of a work unit on the fast path and in the general loop. [`crate::search::NODE_CAP`] bounds the
/// number of generated nodes, so these are the costs of a successor that is dropped.
const FAST_PATH_UNIT_NANOS: u32 = 8;
const GENERAL_UNIT_NANOS: u32 = 50;

/// The state of the loop. A method's `problem` parameter is always that of `store`.
pub struct BestFirstSearch<P: Problem> {
    store: NodeStore<P>,
    log: RunLog,
    open_list: OpenList,
    duplicates: DuplicateTracker,
    current_path: CurrentPath,
    uses_fast_path: bool,
    /// Whether the rules drop every successor that has a duplicate, even a worse one.
    drops_all_duplicates: bool,
    /// The nodes on CLOSED to which the current step has found a cheaper path, with that path.
    redirects: Vec<(NodeId, PathInfo)>,
    /// The number of pointer changes and solution path entries, which count toward the node limit as nodes do.
    extra_entry_count: usize,
    edge_buffer: Vec<Edge<P::State>>,
    /// The node that the next step must select, if the caller has chosen one.
    forced_node: Option<NodeId>,
}

impl<P: Problem> BestFirstSearch<P> {
    /// Creates a run of `config` in the empty `store`, with the start nodes on OPEN.
    pub fn new(store: NodeStore<P>, config: SearchConfig) -> Self {
        let problem = Rc::clone(&store.problem);
        let duplicates = DuplicateTracker::new(&config);
        let uses_fast_path = fast_path::is_supported::<P>(&config, &duplicates);
        let loop_nanos = if uses_fast_path { FAST_PATH_UNIT_NANOS } else { GENERAL_UNIT_NANOS };
        let mut search = BestFirstSearch {
            store,
            open_list: OpenList::new(&*problem, &config),
            duplicates,
            current_path: CurrentPath::default(),
            uses_fast_path,
            drops_all_duplicates: config.rules.on_open == OnOpen::Drop && config.rules.on_closed == OnClosed::Drop,
            redirects: Vec::new(),
            extra_entry_count: 0,
            edge_buffer: Vec::new(),
            forced_node: None,
            log: RunLog::new(config, loop_nanos + problem.work_unit_nanos()),
        };
        search.log.stop_reason = search.insert_starts(&problem).err();
        search
    }
}

impl<P: Problem> SearchLoop for BestFirstSearch<P> {
    fn run(&mut self, work: u32) -> Result<(), StopReason> {
        let problem = Rc::clone(&self.store.problem);
        if self.uses_fast_path {
            self.run_steps::<true>(&problem, work)
        } else {
            self.run_steps::<false>(&problem, work)
        }
    }

    fn view(&self) -> RunView<'_> {
        RunView { store: &self.store, log: &self.log }
    }

    fn run_log_mut(&mut self) -> &mut RunLog {
        &mut self.log
    }

    fn replay_outcome(&self, cache: &mut DuplicateCache, candidate: &Candidate) -> SuccessorOutcome {
        duplicate_lookup::replay_outcome(self.view(), &self.duplicates, cache, candidate)
    }

    fn counts(&self, step: Step) -> Counts {
        self.log.steps.counts(step)
    }

    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.select_open_rows(step, rows)
    }

    fn sort(&self, step: Step, nodes: &mut [NodeId]) {
        nodes.copy_from_slice(&self.select_sorted(step, nodes, 0..nodes.len()));
    }

    fn expand_node(&mut self, node: NodeId) -> Result<(), StopReason> {
        let problem = Rc::clone(&self.store.problem);
        self.open_list.leave_fifo_mode(&*problem, &mut self.store.nodes);
        self.forced_node = Some(node);
        self.run_steps::<false>(&problem, 1)
    }

    fn best_candidates(&self, candidates: &[(NodeId, Cost)], f_m: Cost) -> Vec<NodeId> {
        let config = &self.log.config;
        let order = &self.open_list.order;
        let collect_inputs = |&(id, key): &(NodeId, Cost)| {
            let node = &self.store.nodes[id];
            let inputs = order.sort_key_inputs(&*self.store.problem, config, id, node.state, node.path_info());
            SortKeyInputs { key, ..inputs }
        };
        let candidates: Vec<SortKeyInputs> = candidates.iter().map(collect_inputs).collect();
        order.best_candidates(config.strategy.algorithm, &candidates, f_m)
    }
}

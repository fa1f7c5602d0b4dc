//! The search loops, their data structures, and the replay of recorded steps.
//!
//! - Three loops implement `search_loop`: `best_first` for every algorithm on OPEN and CLOSED, `depth_first` for
//!   backtracking, IDDFS, IDA* and branch and bound, and `frontier` for hill climbing, beam and bidirectional search.
//! - A fourth, `traced`, plays the expansions of a user's program.
//! - Each writes its nodes to a `node_store` (an `arena` and `state_table`s) and its steps to a `run_log`.
//! - `run_view` reads both without the problem's types, and `replay` builds the [`Timeline`] on it.
//! - `ancestor_set` and `duplicate_cache` serve duplicate detection.
//! - `work_limit` bounds the work of a run that has no explicit `max_selected`.

mod ancestor_set;
mod arena;
mod best_first;
mod chunked_vec;
mod depth_first;
mod duplicate_cache;
mod frontier;
mod node_store;
mod priority;
mod replay;
mod run_log;
mod run_view;
mod search_loop;
mod state_table;
mod step_log;
mod successors;
mod traced;
mod work_limit;

use super::{AlgorithmFamily, DecodeState, Problem, SearchConfig, Timeline, TraceScript};
use best_first::BestFirstSearch;
pub(crate) use best_first::sort_key::{MAX_WORDS, NodeOrder, SortKeyInputs};
use depth_first::DepthFirstSearch;
use frontier::FrontierSearch;
use node_store::NodeStore;
use replay::Replay;
use search_loop::SearchLoop;
use traced::TracedSearch;

/// Creates a run of `config` on `problem`, with the start nodes on OPEN. It takes no step until [`Timeline::advance`].
///
/// See [`Problem`] for an example.
pub fn start<P: Problem>(problem: P, config: SearchConfig) -> Box<dyn Timeline> {
    let algorithm = config.strategy.algorithm;
    let problem_unit_nanos = problem.work_unit_nanos();
    let store = NodeStore::new(problem, algorithm);
    let search: Box<dyn SearchLoop> = match algorithm.family() {
        AlgorithmFamily::OpenAndClosed => Box::new(BestFirstSearch::new(store, config)),
        AlgorithmFamily::Stack => Box::new(DepthFirstSearch::new(store, config)),
        AlgorithmFamily::Frontier => Box::new(FrontierSearch::new(Box::new(store), config, problem_unit_nanos)),
    };
    Box::new(Replay::new(search))
}

/// Creates a run whose steps are the expansions of `script` on `problem`. OPEN and the tree follow the key and the
/// duplicate rules of `reference`, or those of uniform-cost search if that is `None`.
pub fn start_trace<P: DecodeState>(
    problem: P,
    script: TraceScript,
    reference: Option<SearchConfig>,
) -> Box<dyn Timeline> {
    Box::new(Replay::new(Box::new(TracedSearch::new(problem, script, reference))))
}

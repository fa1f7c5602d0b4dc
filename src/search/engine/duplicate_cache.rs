//! Classifies the successors of one expansion from the recorded nodes, looking up each state's duplicates once.
//!
//! A lookup can visit every node of a state. Without the cache, an expansion with n parallel edges would take O(n²)
//! time.

use super::node_store::StateInfo;
use super::run_view::RunView;
use crate::search::duplicate_detection::{NodeScore, classify_successor, improves_on_duplicate};
use crate::search::{NodeId, PathInfo, StateId, Step, SuccessorOutcome};
use rustc_hash::FxHashMap;

/// A successor before duplicate detection.
pub struct Candidate {
    /// The step that expands its parent.
    pub step: Step,
    /// Its index among the successors of its parent.
    pub edge_index: usize,
    pub state: StateInfo,
    pub path_info: PathInfo,
    /// The newest node of its state and direction in the entire run.
    pub latest: Option<NodeId>,
    /// The number of nodes that exist when it is considered, which is its index if it is generated.
    pub node_count: usize,
}

/// The nodes that duplicate detection compares a successor with.
#[derive(Clone, Copy, Default)]
pub struct Duplicates {
    pub ancestor: Option<NodeId>,
    pub closed: Option<NodeId>,
    pub open: Option<NodeId>,
}

impl Duplicates {
    /// Returns the outcome of `candidate`, given that these are its duplicates in the run of `view`.
    #[inline]
    pub fn classify(self, view: RunView, candidate: &Candidate) -> SuccessorOutcome {
        let config = &view.log.config;
        let improves_on = |duplicate| {
            // Pointers change only after the expansion.
            let path_info = view.path_info(duplicate, candidate.step.previous());
            let f = candidate.state.f.and_then(|_| view.store.state_info(duplicate).f);
            let candidate_score = NodeScore::new(candidate.path_info, candidate.state.f);
            improves_on_duplicate(config.strategy.algorithm, candidate_score, NodeScore::new(path_info, f))
        };
        classify_successor(&config.rules, || self.ancestor, self.closed, || self.open, improves_on)
    }
}

/// Valid for a single expansion.
#[derive(Default)]
pub struct DuplicateCache(FxHashMap<StateId, Duplicates>);

impl DuplicateCache {
    /// Returns the outcome of `candidate`. Calls `find_duplicates` only for the first candidate of each state.
    pub fn classify(
        &mut self,
        view: RunView,
        candidate: &Candidate,
        find_duplicates: &mut dyn FnMut() -> Duplicates,
    ) -> SuccessorOutcome {
        let duplicates = self.0.entry(candidate.state.id).or_insert_with(find_duplicates);
        let outcome = duplicates.classify(view, candidate);
        if outcome.is_generated() {
            duplicates.open = Some(NodeId::new(candidate.node_count));
        }
        outcome
    }
}

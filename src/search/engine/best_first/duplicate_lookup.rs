//! Finds the duplicates that a successor had at an earlier step of a best-first search.

use super::duplicate_tracker::DuplicateTracker;
use crate::search::duplicate_detection::{NodeScore, improves_on_duplicate};
use crate::search::engine::duplicate_cache::{Candidate, DuplicateCache, Duplicates};
use crate::search::engine::run_view::RunView;
use crate::search::{Ancestors, NodeId, OnOpen, SuccessorOutcome};

/// Returns the outcome that `candidate` had in the run of `view` and `tracker`.
pub fn replay_outcome(
    view: RunView,
    tracker: &DuplicateTracker,
    cache: &mut DuplicateCache,
    candidate: &Candidate,
) -> SuccessorOutcome {
    cache.classify(view, candidate, &mut || find_duplicates(view, tracker, candidate))
}

/// Returns the duplicates of `candidate`, omitting those that the rules do not consult.
fn find_duplicates(view: RunView, tracker: &DuplicateTracker, candidate: &Candidate) -> Duplicates {
    let rules = &view.log.config.rules;
    let step = candidate.step;
    let mut state_nodes = view.find_state_nodes(candidate.state.id, candidate.latest, candidate.node_count).peekable();
    let closed = state_nodes.peek().and_then(|&latest| tracker.on_closed_at(view, latest, step));
    let mut duplicates = Duplicates { closed, ..Duplicates::default() };
    if rules.ancestors == Ancestors::Drop {
        duplicates.ancestor = closed.and_then(|closed| find_ancestor(view, candidate, closed));
    }
    if rules.on_open != OnOpen::KeepBoth || closed.is_none() {
        // A duplicate that this step replaced counts as open. Its replacement, if already generated, is found first.
        duplicates.open = state_nodes.find(|&id| view.store.removed_at(id) >= step && !view.was_popped(id, step));
    }
    duplicates
}

/// Returns the node on the path to `candidate` that has its state. `closed` is the state's best node on CLOSED.
fn find_ancestor(view: RunView, candidate: &Candidate, closed: NodeId) -> Option<NodeId> {
    let algorithm = view.log.config.strategy.algorithm;
    // Pointers change only after the expansion.
    let previous_step = candidate.step.previous();
    let closed_score = NodeScore::new(view.path_info(closed, previous_step), None);
    let mut id = candidate.path_info.parent?;
    loop {
        let path_info = view.path_info(id, previous_step);
        // No node of the state is better than `closed`, so the scan can stop there. An f gives no such bound.
        if candidate.state.f.is_none()
            && improves_on_duplicate(algorithm, NodeScore::new(path_info, None), closed_score)
        {
            return None;
        }
        if view.store.state(id) == candidate.state.id {
            return Some(id);
        }
        id = path_info.parent?;
    }
}

//! Finds the duplicates of a successor in a frontier search. The loop and the replay both use it.

use crate::search::engine::duplicate_cache::{Candidate, DuplicateCache, Duplicates};
use crate::search::engine::run_view::RunView;
use crate::search::{NodeId, OnOpen, SuccessorOutcome};

/// Returns the outcome of `candidate`. Adds the number of nodes inspected to `visited_count`.
#[inline(always)]
pub fn classify_candidate(
    view: RunView,
    cache: &mut DuplicateCache,
    candidate: &Candidate,
    visited_count: &mut u64,
) -> SuccessorOutcome {
    let Some(latest) = candidate.latest else { return SuccessorOutcome::New };
    // Most states have one node, which is faster to inspect than to cache.
    if view.store.previous_duplicate(latest).is_none() {
        return find_duplicates(view, candidate, visited_count).classify(view, candidate);
    }
    cache.classify(view, candidate, &mut || find_duplicates(view, candidate, visited_count))
}

fn find_duplicates(view: RunView, candidate: &Candidate, visited_count: &mut u64) -> Duplicates {
    let RunView { store, log } = view;
    let step = candidate.step;
    let chain = std::iter::successors(candidate.latest, |&id| store.previous_duplicate(id));
    // Under the other rules, a node is generated only once its duplicates have been removed.
    let max_live_count = if log.config.rules.on_open == OnOpen::KeepBoth { usize::MAX } else { 1 };
    // Of the nodes that leave OPEN during the step, only those pruned at its start are already removed.
    let first_child = log.steps.node_count_at(step.previous()) as usize;
    let is_pruned_at_start = |id: NodeId| log.config.strategy.algorithm.prunes_open() && id.index() < first_child;
    let mut duplicates = Duplicates::default();
    for id in chain.filter(|id| id.index() < candidate.node_count).take(max_live_count) {
        *visited_count += 1;
        if Some(id) == candidate.path_info.parent || view.was_popped(id, step.previous()) {
            duplicates.closed = Some(id);
            break;
        }
        let removed_at = store.removed_at(id);
        let is_open = removed_at > step || removed_at == step && !is_pruned_at_start(id);
        if is_open && duplicates.open.is_none() {
            duplicates.open = Some(id);
        }
    }
    duplicates
}

//! The conditions of the `FAST_PATH` instantiation of the loop.

use super::duplicate_tracker::DuplicateTracker;
use crate::search::{
    Algorithm, Ancestors, GoalTest, OnClosed, OnOpen, PathCost, Problem, SearchConfig, SuccessorOrder,
};

/// Returns `true` if `config` can run on the fast path, which uses [`Problem::pruned_successors`] and omits the checks
/// that only other rules need.
///
/// On the fast path, a state's latest node is its best, and successors are all counted and in listed order. No node
/// changes, so the edge back to the parent is always dropped, as is a costlier path to a successor of the parent.
pub fn is_supported<P: Problem>(config: &SearchConfig, duplicates: &DuplicateTracker) -> bool {
    let algorithm = config.strategy.algorithm;
    let rules = &config.rules;
    // Along a zero-cost edge, the path back to the parent may have a lower f and no higher g.
    let may_return_to_parent =
        algorithm == Algorithm::Ordered && rules.ancestors == Ancestors::Keep && !P::PathCost::IS_DEPTH;
    // The parent's better path could be dropped while the duplicate is open, and a worse one accepted later.
    let may_accept_worse_path = rules.on_open == OnOpen::Drop && rules.on_closed != OnClosed::Drop;
    duplicates.latest_is_best
        && !may_return_to_parent
        && !may_accept_worse_path
        && algorithm != Algorithm::Manual
        && rules.on_closed != OnClosed::Redirect
        && rules.successor_order == SuccessorOrder::Listed
        && rules.goal_test != GoalTest::Generation
}

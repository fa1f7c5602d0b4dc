//! Successor generation that all search loops share.

use crate::search::{Edge, NodeId, PathInfo, Problem, SearchConfig, StopReason, SuccessorOrder};
use crate::sort::CompactSort;

/// Returns the path that extends `parent_path`, the path to `parent`, by `edge`. Fails if g overflows.
#[inline(always)]
pub fn extend_path<S>(parent: NodeId, parent_path: PathInfo, edge: &Edge<S>) -> Result<PathInfo, StopReason> {
    Ok(PathInfo {
        parent: Some(parent),
        depth: parent_path.depth + 1,
        g: parent_path.g.checked_add(edge.cost).ok_or(StopReason::Overflow)?,
    })
}

/// Replaces the contents of `edges` with the successors of `state`, in the successor order of `config`.
pub fn collect_successors<P: Problem>(
    problem: &P,
    config: &SearchConfig,
    state: P::State,
    edges: &mut Vec<Edge<P::State>>,
) {
    edges.clear();
    edges.extend(problem.successors(state));
    sort_successors(problem, config, edges);
}

/// Reorders `edges` from listed order to the successor order of `config`.
pub fn sort_successors<P: Problem>(problem: &P, config: &SearchConfig, edges: &mut [Edge<P::State>]) {
    match config.rules.successor_order {
        SuccessorOrder::Listed => {}
        SuccessorOrder::Reversed => edges.reverse(),
        SuccessorOrder::ByName => edges.compact_sort_by_key(|edge| problem.name_order(edge.to)),
    }
}

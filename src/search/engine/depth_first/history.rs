//! Reconstructs the untried nodes, counts and successor outcomes at an earlier step of a depth-first search.

use crate::search::engine::duplicate_cache::Candidate;
use crate::search::engine::run_view::RunView;
use crate::search::iteration::find_iteration;
use crate::search::{Counts, NodeId, Step, SuccessorOutcome};
use std::ops::Range;

/// Returns the outcome of `candidate`. The loop generates every successor except ancestors, so one that is not the next
/// child of its step is an ancestor.
pub fn replay_outcome(view: RunView, candidate: &Candidate) -> SuccessorOutcome {
    let Some(parent) = candidate.path_info.parent else { return SuccessorOutcome::New };
    let has_state = |id: NodeId| view.store.state(id) == candidate.state.id;
    let next_node = NodeId::new(candidate.node_count);
    if candidate.node_count < view.log.steps.node_count_at(candidate.step) as usize
        && view.store.path_info(next_node).parent == Some(parent)
        && has_state(next_node)
    {
        return SuccessorOutcome::New;
    }
    let ancestor = view.path_to_root(parent, candidate.step).find(|&id| has_state(id));
    SuccessorOutcome::Ancestor(ancestor.unwrap_or(parent))
}

/// Returns the counts after `step`. A node counts as generated only once it is visited.
pub fn count_nodes(view: RunView, step: Step) -> Counts {
    let counts = view.log.steps.counts(step);
    let earlier_iteration_count =
        find_iteration(&view.log.iterations, step).map_or(0, |iteration| iteration.number - 1);
    let earlier_root_count = earlier_iteration_count * view.log.steps.root_count;
    let roots = in_visit_order(view, view.roots(step));
    let visited_root_count = roots.take_while(|&root| view.store.removed_at(root) <= step).count() as u32;
    Counts { generated: step.0 - earlier_root_count - visited_root_count, pruned: counts.skipped, skipped: 0, ..counts }
}

/// Returns the range `rows` of the nodes that are untried after `step`, in the order in which they will be visited.
/// They are among the children of the nodes on the stack, and the roots.
pub fn select_untried(view: RunView, step: Step, rows: Range<usize>) -> Vec<NodeId> {
    let steps = &view.log.steps;
    let stack = steps.removed_node(step).into_iter().flat_map(|top| view.path_to_root(top, step));
    let sibling_ranges = stack.map(|id| steps.generated_in(view.store.removed_at(id))).chain([view.roots(step)]);
    let siblings = sibling_ranges.flat_map(|range| in_visit_order(view, range));
    siblings.filter(|&id| view.store.removed_at(id) > step).take(rows.end).skip(rows.start).collect()
}

/// Returns the nodes with the indices `siblings`, in the order in which the loop visits them.
fn in_visit_order(view: RunView, siblings: Range<usize>) -> impl Iterator<Item = NodeId> {
    let is_newest_first = view.log.config.rules.prefers_newest();
    let Range { start, end } = siblings;
    siblings.map(move |index| NodeId::new(if is_newest_first { end - 1 - (index - start) } else { index }))
}

//! Step 7 of GRAPHSEARCH: propagates a cheaper path to a node on CLOSED to the nodes that it reaches.

use super::BestFirstSearch;
use crate::search::engine::node_store::NodeStore;
use crate::search::engine::run_log::RunLog;
use crate::search::{Direction, NodeId, PathChange, PathInfo, Problem, SearchConfig, StopReason};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// Moves a node on OPEN, whose path has changed, to its new position.
type Requeue<'a, P> = dyn FnMut(&mut NodeStore<P>, &SearchConfig, NodeId) -> Result<(), StopReason> + 'a;

impl<P: Problem> BestFirstSearch<P> {
    /// Applies the redirections that the current step found, in order.
    #[cold]
    pub(super) fn apply_redirects(&mut self, problem: &P) -> Result<(), StopReason> {
        let earlier_change_count = self.log.steps.changes.len();
        let mut requeue = |store: &mut NodeStore<P>, config: &SearchConfig, id: NodeId| {
            let (state, path_info) = (store.nodes[id].state, store.nodes[id].path_info());
            self.open_list.push(problem, config, &mut store.nodes, id, state, path_info)
        };
        for (duplicate, path_info) in std::mem::take(&mut self.redirects) {
            propagate_path(&mut self.store, &mut self.log, duplicate, path_info, &mut requeue)?;
        }
        self.extra_entry_count += self.log.steps.changes.len() - earlier_change_count;
        Ok(())
    }
}

/// Gives `duplicate` the path `path_info` if that is cheaper, and updates the nodes that it reaches in turn. Calls
/// `requeue` for each changed node that is on OPEN. Fails if g overflows.
pub fn propagate_path<P: Problem>(
    store: &mut NodeStore<P>,
    log: &mut RunLog,
    duplicate: NodeId,
    path_info: PathInfo,
    requeue: &mut Requeue<P>,
) -> Result<(), StopReason> {
    let problem = Rc::clone(&store.problem);
    let step = log.steps.current_step();
    let mut updates = vec![(duplicate, path_info)];
    // Ordered by g, then by index in `updates`.
    let mut pending = BinaryHeap::from([Reverse((path_info.g, 0))]);
    while let Some(Reverse((_, update_index))) = pending.pop() {
        let (node, after) = updates[update_index];
        let state = store.nodes[node].state;
        let before = store.nodes[node].path_info();
        if after.g >= before.g {
            continue;
        }
        store.nodes[node].set_path_info(after);
        log.steps.push_change(PathChange { step, node, before, after });
        log.extra_work += 1;
        if store.nodes[node].is_open() {
            requeue(store, &log.config, node)?;
            continue;
        }
        for edge in problem.successors(state) {
            log.extra_work += 1;
            // Under `replace` and `redirect`, a state's latest node is its only live one.
            let Some(next) = store.find_latest(&problem, edge.to, Direction::Forward) else { continue };
            let g = after.g.checked_add(edge.cost).ok_or(StopReason::Overflow)?;
            if g < store.nodes[next].g() {
                pending.push(Reverse((g, updates.len())));
                updates.push((next, PathInfo { parent: Some(node), depth: after.depth + 1, g }));
            }
        }
    }
    Ok(())
}

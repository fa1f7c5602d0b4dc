//! The order of OPEN in the depth-first and frontier loops, which have no configurable tie-breakers.

use super::run_view::RunView;
use crate::search::{Algorithm, Cost, NodeId, PathInfo, SearchConfig};
use std::ops::Range;

/// The sort key of a node on OPEN. The lowest is selected first.
pub type Priority = (u32, Cost, NodeId);

/// Returns the priority under `config` of node `id`, which has `path_info` and `h`.
pub fn compute_priority(config: &SearchConfig, id: NodeId, path_info: PathInfo, h: Cost) -> Priority {
    let algorithm = config.strategy.algorithm;
    match algorithm {
        Algorithm::Iddfs if config.rules.prefers_newest() => {
            (!path_info.depth, Cost::from_integer(!(id.index() as u32)), id)
        }
        _ if algorithm.is_stack_based() => (!path_info.depth, Cost::ZERO, id),
        Algorithm::HillClimbing => (!path_info.depth, h, id),
        Algorithm::Beam => (path_info.depth, h, id),
        _ => (0, path_info.g, id),
    }
}

fn read_priority(view: RunView, id: NodeId) -> Priority {
    compute_priority(&view.log.config, id, view.store.path_info(id), view.store.state_info(id).h)
}

/// Sorts `nodes`, which belong to the run of `view`, by priority.
pub fn sort_by_priority(view: RunView, nodes: &mut [NodeId]) {
    let mut priorities: Vec<Priority> = nodes.iter().map(|&id| read_priority(view, id)).collect();
    priorities.sort_unstable();
    for (node, (.., id)) in nodes.iter_mut().zip(priorities) {
        *node = id;
    }
}

/// Returns the range `rows` of `nodes` sorted by priority, in memory proportional to `rows.end`.
pub fn select_by_priority(view: RunView, nodes: impl Iterator<Item = NodeId>, rows: Range<usize>) -> Vec<NodeId> {
    let mut priorities = Vec::new();
    let mut upper_bound = None;
    for id in nodes {
        let priority = read_priority(view, id);
        if upper_bound.is_none_or(|upper_bound| priority < upper_bound) {
            priorities.push(priority);
        }
        if priorities.len() > rows.end.saturating_mul(4).max(1024) {
            priorities.sort_unstable();
            priorities.truncate(rows.end);
            upper_bound = priorities.last().copied();
        }
    }
    priorities.sort_unstable();
    priorities.iter().take(rows.end).skip(rows.start).map(|&(.., id)| id).collect()
}

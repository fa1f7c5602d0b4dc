//! The search status of each state, for views that draw each state once.

use super::Explorer;
use crate::layout::state_index::{StateIndex, StateStatus};
use crate::search::Node;

#[derive(Default)]
pub struct StateOverlay {
    pub statuses: Vec<StateStatus>,
    /// The path from a start to the current node, or the solution path.
    pub path: Vec<Node>,
    pub is_solution: bool,
}

/// A longer path, which can arise from cycles, is truncated to its last nodes.
const MAX_PATH_LENGTH: usize = 200_000;

impl Explorer {
    /// Returns `(path, is_solution)`: the solution path if there is one, and otherwise the path to the current node.
    pub(super) fn current_path(&self) -> (Vec<Node>, bool) {
        if !self.settings.mode.shows_search() {
            return Default::default();
        }
        let Some(frame) = self.frame() else { return Default::default() };
        let run = frame.run;
        let replayed = self.replayed_node();
        let get_node = |id| if replayed.is_some() { run.node(id, run.step_count()) } else { frame.node(id) };
        let solution = replayed.or(frame.solution());
        let ancestors =
            std::iter::successors(solution.or(frame.current()).map(get_node), |child| child.parent.map(get_node));
        let mut path: Vec<Node> = ancestors.take(MAX_PATH_LENGTH).collect();
        path.reverse();
        (path, solution.is_some())
    }

    /// Returns the overlay for the current frame. `state_index` must not have been used with another run.
    pub fn state_overlay(&self, state_index: &mut StateIndex) -> StateOverlay {
        let shows_search = self.settings.mode.shows_search() && self.replayed_goal().is_none();
        let (path, is_solution) = self.current_path();
        let statuses = match self.frame() {
            Some(frame) if shows_search => state_index.collect_statuses(frame).collect(),
            _ => Vec::new(),
        };
        StateOverlay { statuses, path, is_solution }
    }
}

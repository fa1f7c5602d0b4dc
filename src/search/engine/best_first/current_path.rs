//! Keeps an [`AncestorSet`] on the path to the node that a best-first search is expanding.

use crate::search::engine::ancestor_set::AncestorSet;
use crate::search::engine::arena::Arena;
use crate::search::{NodeId, Problem};

/// Valid only while no parent pointer changes.
#[derive(Default)]
pub struct CurrentPath {
    by_depth: Vec<NodeId>,
    states: AncestorSet,
}

impl CurrentPath {
    /// Returns the node of `state` on the path to `end`. Adds the number of nodes that joined the path to `extra_work`.
    pub fn find<P: Problem>(
        &mut self,
        problem: &P,
        nodes: &Arena<P>,
        end: NodeId,
        state: P::State,
        extra_work: &mut u64,
    ) -> Option<NodeId> {
        if self.by_depth.last() != Some(&end) {
            *extra_work += self.move_to(problem, nodes, end) as u64;
        }
        let depth = self.states.find(problem.id(state), |depth| problem.id(nodes[self.by_depth[depth]].state))?;
        Some(self.by_depth[depth])
    }

    /// Makes this the path to `end`, and returns the number of nodes that joined it.
    fn move_to<P: Problem>(&mut self, problem: &P, nodes: &Arena<P>, end: NodeId) -> usize {
        let length = nodes[end].depth as usize + 1;
        let previous_length = self.by_depth.len();
        self.by_depth.resize(length, end);
        let mut shared_length = length;
        let mut ancestor = Some(end);
        while let Some(id) = ancestor
            && (shared_length > previous_length || self.by_depth[shared_length - 1] != id)
        {
            shared_length -= 1;
            self.by_depth[shared_length] = id;
            ancestor = nodes[id].parent;
        }
        self.states.truncate(shared_length);
        for &id in &self.by_depth[shared_length..] {
            self.states.push(problem.id(nodes[id].state));
        }
        length - shared_length
    }
}

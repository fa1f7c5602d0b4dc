//! Selection in a manual search, where the user picks each node.

use super::BestFirstSearch;
use crate::search::{NodeId, Problem, StopReason};

/// Formatting a state's name takes about as long as this many work units.
const NAME_WORK: u64 = 8;

impl<P: Problem> BestFirstSearch<P> {
    /// Returns the node on OPEN that the next pick names. Fails if there is no further pick, or no such node.
    #[cold]
    pub(super) fn resolve_pick(&mut self, problem: &P) -> Result<NodeId, StopReason> {
        let nodes = &self.store.nodes;
        let step = self.log.steps.last_step();
        let pick_index = step.0 as usize;
        self.log.extra_work += nodes.len() as u64 + u64::from(self.open_count()) * NAME_WORK;
        let pick = self.log.config.strategy.picks.get(pick_index).ok_or(StopReason::AwaitingPick)?;
        let is_match = |&id: &NodeId| nodes[id].is_open() && problem.name(problem.id(nodes[id].state)) == pick.state;
        let matches: Vec<NodeId> = (0..nodes.len()).map(NodeId::new).filter(is_match).collect();
        let sorted_matches = self.select_sorted(step, &matches, 0..matches.len());
        sorted_matches.get(pick.entry as usize).copied().ok_or(StopReason::InvalidPick(pick_index))
    }
}

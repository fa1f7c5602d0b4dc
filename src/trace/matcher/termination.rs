//! Checks that a simulated search can end as its trace does, and describes a step that it cannot make.

use super::indexed_trace::StateIndex;
use super::open_list::Presence;
use super::search_model::OpenOrdering;
use super::simulation::Simulation;
use super::{ClaimedEnding, MatchResult};
use crate::search::{Algorithm, Cost, NodeId, OnClosed, StateId};
use crate::trace::difference::{Difference, DifferenceKind, NodeSummary};

/// The maximum number of nodes that are inspected for [`Difference::expected`].
const MAX_EXPECTED_NODES: usize = 8;

impl Simulation {
    /// Compares the end of the search with `ending`, once every expansion has been matched.
    ///
    /// `listed_goal` is the goal with which the trace ends, if it lists one that is not an expansion.
    pub fn match_ending(&mut self, ending: &ClaimedEnding, listed_goal: Option<StateIndex>) -> MatchResult {
        if *ending == ClaimedEnding::Unfinished && listed_goal.is_none() {
            return MatchResult::Match;
        }
        let returned_goal = match ending {
            ClaimedEnding::Path { states, .. } => states.last().and_then(|&goal| self.trace.find_state(goal)),
            _ => None,
        };
        let mut goals = self.list_generated_goals().to_vec();
        if goals.is_empty() {
            self.select_unlisted_nodes(None);
            goals = self.list_final_goals(listed_goal.or(returned_goal));
            if goals.is_empty() && self.peek_required_node().is_some() {
                if *ending == ClaimedEnding::Unknown && listed_goal.is_none() && self.has_reached_node_limit() {
                    return MatchResult::Match;
                }
                return MatchResult::Mismatch(self.describe_early_stop(listed_goal, returned_goal));
            }
        }
        if let Some(state) = listed_goal
            && !goals.iter().any(|&goal| self.node(goal).state == state)
        {
            let kind = match self.list_generated_goals().first() {
                Some(&goal) => DifferenceKind::AfterGoal(self.summarize_node(goal).state),
                None => self.classify_unexpected_state(state),
            };
            return MatchResult::Mismatch(self.create_difference(kind, listed_goal));
        }
        let is_possible = match ending {
            ClaimedEnding::Unknown | ClaimedEnding::Unfinished => true,
            ClaimedEnding::NoSolution => goals.is_empty(),
            ClaimedEnding::InvalidPath => !goals.is_empty(),
            ClaimedEnding::Path { states, cost } => goals.iter().any(|&goal| self.can_return_path(goal, states, *cost)),
        };
        if is_possible {
            return MatchResult::Match;
        }
        let goal = goals.first().copied();
        MatchResult::WrongResult { found_path: goal.map(|goal| (self.list_path_states(goal), self.node(goal).cost)) }
    }

    /// Returns the goals with which the search can end without another expansion, those of `claimed_goal` first.
    fn list_final_goals(&mut self, claimed_goal: Option<StateIndex>) -> Vec<NodeId> {
        let first = self.peek_required_node();
        if self.continues_after_goal() {
            return if first.is_none() { self.solutions.clone() } else { Vec::new() };
        }
        let first_optional = self.open.peek(Presence::Optional, &self.model.priority_order).map(|(id, _)| id);
        let front_states = [first, first_optional].map(|id| Some(self.node(id?).state));
        let states = [claimed_goal].into_iter().chain(front_states).flatten();
        let mut goals: Vec<NodeId> = states.flat_map(|state| self.list_candidates(state)).collect();
        goals.retain(|&id| self.is_goal(id));
        goals
    }

    fn has_reached_node_limit(&self) -> bool {
        self.selected_count >= self.model.config.max_selected
    }

    fn list_path_states(&self, end: NodeId) -> Vec<StateId> {
        let ancestors = std::iter::successors(Some(end), |&id| self.node(id).path_info.parent);
        // A distorted g can make `redirect` close a cycle of parent pointers.
        let mut states: Vec<StateId> =
            ancestors.take(self.nodes.len()).map(|id| self.trace.state(self.node(id).state).id).collect();
        states.reverse();
        states
    }

    /// Returns `true` if a correct program that ends at node `goal` can return `states`, a valid path of `cost`.
    ///
    /// Programs keep different parents among equally good ones, so any path of expanded states that is as good as the
    /// simulated one is accepted. A depth-first search has only one path.
    fn can_return_path(&self, goal: NodeId, states: &[StateId], cost: Cost) -> bool {
        let node = self.node(goal);
        let Some((&last, interior)) = states.split_last() else { return false };
        if last != self.trace.state(node.state).id {
            return false;
        }
        if self.list_path_states(goal) == states {
            return true;
        }
        let indices =
            interior.iter().map(|&id| self.trace.find_state(id).filter(|&index| self.trace.is_expanded(index)));
        let Some(indices) = indices.collect::<Option<Vec<StateIndex>>>() else { return false };
        // A table of parents can hold a better path than the goal's node, through a state that is still to be reopened.
        let reopens = matches!(self.model.style.on_closed, OnClosed::Reopen | OnClosed::Redirect);
        match self.model.ordering {
            _ if self.continues_after_goal() => cost == node.cost,
            OpenOrdering::Deepest | OpenOrdering::DeepestThenKey => false,
            OpenOrdering::Shallowest | OpenOrdering::ShallowestThenKey => {
                interior.len() == node.path_info.depth as usize
            }
            _ if self.model.key_uses_g() => cost == node.cost || reopens && cost < node.cost,
            _ => {
                let mut expansions = self.trace.expansions.iter();
                reopens || indices.iter().all(|index| expansions.any(|expanded| expanded == index))
            }
        }
    }

    fn describe_early_stop(
        &mut self,
        listed_goal: Option<StateIndex>,
        returned_goal: Option<StateIndex>,
    ) -> Difference {
        let kind = match listed_goal {
            Some(goal) => self.classify_unexpected_state(goal),
            None => DifferenceKind::Missing(returned_goal.and_then(|goal| self.summarize_open_state(goal))),
        };
        self.create_difference(kind, listed_goal)
    }

    /// Returns the reason why the model cannot select `state` next.
    pub fn classify_unexpected_state(&mut self, state: StateIndex) -> DifferenceKind {
        let status = self.status(state);
        match self.summarize_open_state(state) {
            Some(node) => DifferenceKind::NotFirst(node),
            None if status.expansion_number > 0 => DifferenceKind::AlreadyExpanded(status.expansion_number),
            None if status.is_generated => DifferenceKind::Discarded,
            None if self.is_successor_of_expansion(state) => DifferenceKind::Discarded,
            None => DifferenceKind::NotGenerated,
        }
    }

    /// Returns `true` if hill climbing has rejected `state` as a successor of the last expanded state.
    fn is_successor_of_expansion(&self, state: StateIndex) -> bool {
        let last_expansion = self.trace.expansions[..self.position].last();
        last_expansion.is_some_and(|&parent| self.trace.edges(parent).iter().any(|edge| edge.to == state))
    }

    /// Returns the first required node of `state` on OPEN.
    fn summarize_open_state(&mut self, state: StateIndex) -> Option<NodeSummary> {
        let nodes = self.list_selectable_nodes(state, Presence::Required, [u64::MAX; _]);
        nodes.first().map(|&id| self.summarize_node(id))
    }

    fn summarize_node(&self, id: NodeId) -> NodeSummary {
        let node = self.node(id);
        let state = self.trace.state(node.state);
        NodeSummary {
            state: state.id,
            depth: node.path_info.depth,
            g: node.path_info.g,
            key: node.key,
            is_goal: state.is_goal,
            is_below_f_m: self.model.algorithm() == Algorithm::AstarFm && node.key < self.f_m,
        }
    }

    /// Returns the difference of `kind` at the current step, where the trace has `found`. It empties the front of OPEN.
    pub fn create_difference(&mut self, kind: DifferenceKind, found: Option<StateIndex>) -> Difference {
        let mut expected: Vec<NodeSummary> = Vec::new();
        let first = self.peek_required_node().filter(|_| self.list_generated_goals().is_empty());
        let best_rank = first.and_then(|id| self.open.rank(id));
        for _ in 0..if self.model.has_free_ties() { MAX_EXPECTED_NODES } else { 1 } {
            let Some(id) = self.peek_required_node().filter(|&id| self.open.rank(id) == best_rank) else { break };
            let summary = self.summarize_node(id);
            self.open.remove(id);
            if expected.iter().all(|other| other.state != summary.state) {
                expected.push(summary);
            }
        }
        let found = found.map(|state| self.trace.state(state).id);
        Difference { number: self.position as u32 + 1, kind, found, expected }
    }
}

//! Finds the node that a trace's next state stands for, and performs the selections that a trace does not list.

use super::indexed_trace::StateIndex;
use super::open_list::Presence;
use super::search_model::{Rank, SimulatedNode};
use super::simulation::Simulation;
use super::style::SkipRule;
use crate::search::{Algorithm, Cost, NodeId};
use crate::sort::CompactSort;
use crate::trace::LoopOverride;
use crate::trace::difference::DifferenceKind;

/// The maximum number of tied nodes of one state that are considered for a selection.
const MAX_CANDIDATES: usize = 16;

impl Simulation {
    /// Selects and expands `state`, the next state of the trace.
    ///
    /// # Errors
    ///
    /// Returns the reason if the model cannot expand `state` now.
    pub fn match_expansion(&mut self, state: StateIndex) -> Result<(), DifferenceKind> {
        self.work_done += 1;
        if let Some(&goal) = self.list_generated_goals().first() {
            let goal_state = self.trace.state(self.node(goal).state).id;
            return Err(DifferenceKind::AfterGoal(goal_state));
        }
        self.select_unlisted_nodes(Some(state));
        let candidates = self.list_candidates(state);
        let Some(id) = self.choose_candidate(&candidates) else {
            return Err(self.classify_unexpected_state(state));
        };
        let is_goal = self.is_goal(id);
        let lists_goals = self.model.config.expands_goals || self.model.style.lists_selections;
        if is_goal && !(self.continues_after_goal() && lists_goals) {
            return Err(DifferenceKind::GoalExpanded);
        }
        if !self.will_expand(id) && !self.model.style.lists_selections {
            return Err(DifferenceKind::Discarded);
        }
        self.discard_passed_optional_nodes(id);
        self.position += 1;
        self.status_mut(state).expansion_number = self.position as u32;
        if self.is_closed_duplicate(id) {
            self.open.remove(id);
        } else if self.select_node(id) {
            self.expand_node(id);
        }
        Ok(())
    }

    /// Removes nodes from the front of OPEN until the first is one that the trace must list, or that ends the search.
    ///
    /// `next_state` is the state that the trace expands next, if any.
    pub fn select_unlisted_nodes(&mut self, next_state: Option<StateIndex>) {
        loop {
            let Some(id) = self.peek_required_node() else {
                if self.start_next_iteration() {
                    continue;
                }
                return;
            };
            let is_goal = self.is_goal(id);
            if self.model.style.lists_selections
                || self.will_expand(id)
                || is_goal && (!self.continues_after_goal() || self.defers_goal(next_state))
            {
                return;
            }
            let selected = if is_goal { self.choose_tied_goal(id) } else { id };
            self.select_node(selected);
        }
    }

    /// Returns the goal that is selected next, where the goal `first` is at the front of OPEN.
    ///
    /// Under branch and bound, a sibling goal with a nonzero h may be pruned or not, depending on the order.
    fn choose_tied_goal(&mut self, first: NodeId) -> NodeId {
        if self.model.algorithm() != Algorithm::BranchAndBound || !self.model.has_free_ties() {
            return first;
        }
        let mut states = match self.node(first).path_info.parent {
            Some(parent) => self.trace.edges(self.node(parent).state).iter().map(|edge| edge.to).collect(),
            None => self.trace.starts.clone(),
        };
        states.retain(|&state| self.trace.state(state).is_goal);
        if states.iter().all(|&state| self.trace.state(state).h == Cost::ZERO) {
            return first;
        }
        states.compact_sort();
        states.dedup();
        let goals: Vec<NodeId> = states.into_iter().flat_map(|state| self.list_candidates(state)).collect();
        goals.get(self.choose(goals.len(), false)).copied().unwrap_or(first)
    }

    /// Returns the first required node on OPEN, after discarding those that the model skips or prunes.
    pub fn peek_required_node(&mut self) -> Option<NodeId> {
        loop {
            let (id, _) = self.open.peek(Presence::Required, &self.model.priority_order)?;
            if !self.discard_if_skipped(id) {
                return Some(id);
            }
        }
    }

    /// Returns `true` if branch and bound expands `next_state` before a tied goal, which would lower the bound.
    fn defers_goal(&mut self, next_state: Option<StateIndex>) -> bool {
        let can_defer = self.model.algorithm() == Algorithm::BranchAndBound
            && next_state.is_some_and(|state| !self.list_candidates(state).is_empty());
        can_defer && self.choose(2, false) == 1
    }

    fn will_expand(&self, id: NodeId) -> bool {
        let is_at_bound = self.bounds.depth.is_some_and(|bound| self.node(id).path_info.depth >= bound);
        !is_at_bound && (!self.is_goal(id) || self.model.config.expands_goals)
    }

    fn is_closed_duplicate(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let is_skipped_for = |closed| self.model.skips_duplicate(&node, &self.node(closed));
        self.status(node.state).closed.is_some_and(is_skipped_for) && !self.has_uncertain_skip(id)
    }

    /// Returns `true` if an option that a relaxed simulation did not take could change whether node `id` is skipped.
    fn has_uncertain_skip(&self, id: NodeId) -> bool {
        self.has_uncertain_g()
            && self.model.style.skip_rule == SkipRule::UnlessBetter
            && self.status(self.node(id).state).closed.is_some()
    }

    /// Removes node `id` from OPEN if the model would discard it instead of selecting it, and makes it optional if the
    /// model might. Returns `true` in both cases.
    fn discard_if_skipped(&mut self, id: NodeId) -> bool {
        if self.has_uncertain_skip(id) && self.open.presence(id) == Some(Presence::Required) {
            self.push_open(id, Presence::Optional);
            return true;
        }
        let node = self.node(id);
        let depth = node.path_info.depth;
        let algorithm = self.model.algorithm();
        let width = if algorithm == Algorithm::Beam { self.model.config.strategy.width } else { 1 };
        let exceeds_width = algorithm.prunes_open() && depth > 0 && (depth, width) <= self.bounds.layer;
        let exceeds_f_bound = node.key > self.bounds.f;
        if exceeds_f_bound {
            self.bounds.next = Some(self.bounds.next.map_or(node.key, |bound| bound.min(node.key)));
        }
        let is_skipped =
            self.model.variant.loop_override != LoopOverride::ExpandsSkipped && self.is_closed_duplicate(id);
        let is_discarded = exceeds_width || exceeds_f_bound || is_skipped;
        if is_discarded {
            self.work_done += 1;
            self.open.remove(id);
        }
        is_discarded
    }

    /// Returns the nodes of `state` that the model may select next, required nodes first.
    pub fn list_candidates(&mut self, state: StateIndex) -> Vec<NodeId> {
        let first = self.peek_required_node();
        let max_rank = first.and_then(|id| self.open.rank(id)).unwrap_or([u64::MAX; _]);
        if self.model.has_free_ties() {
            let mut candidates = self.list_selectable_nodes(state, Presence::Required, max_rank);
            candidates.extend(self.list_selectable_nodes(state, Presence::Optional, max_rank));
            return candidates;
        }
        let mut optional_nodes = self.list_selectable_nodes(state, Presence::Optional, max_rank);
        let compute_priority = |id| self.model.compute_sort_keys(&self.trace, id, &self.node(id), self.f_m).1;
        optional_nodes.retain(|&id| first.is_none_or(|first| compute_priority(id) < compute_priority(first)));
        first.into_iter().filter(|&id| self.node(id).state == state).chain(optional_nodes).collect()
    }

    /// Returns the first nodes of `state` on OPEN that have `presence`, a rank up to `max_rank`, and are not skipped.
    pub fn list_selectable_nodes(&mut self, state: StateIndex, presence: Presence, max_rank: Rank) -> Vec<NodeId> {
        loop {
            let mut nodes: Vec<NodeId> = self.open.list_nodes(state, presence, max_rank).take(MAX_CANDIDATES).collect();
            let listed_count = nodes.len();
            nodes.retain(|&id| !self.discard_if_skipped(id));
            if nodes.len() == listed_count {
                return nodes;
            }
        }
    }

    /// Chooses among the `candidates` that can lead to different expansions.
    fn choose_candidate(&mut self, candidates: &[NodeId]) -> Option<NodeId> {
        if candidates.len() < 2 {
            return candidates.first().copied();
        }
        let depends_on_g = self.model.depends_on_g();
        let depends_on_depth = self.model.algorithm() == Algorithm::Ordered;
        let depends_on_ancestors = self.model.depends_on_ancestors(&self.trace);
        let mut options: Vec<NodeId> = Vec::new();
        let mut has_different_keys = false;
        for &id in candidates {
            let SimulatedNode { path_info, cost, .. } = self.node(id);
            let is_equivalent = |&option: &NodeId| {
                let other = self.node(option).path_info;
                let has_other_g = depends_on_g && (path_info.g, cost) != (other.g, self.node(option).cost);
                let has_other_depth = depends_on_depth && path_info.depth != other.depth;
                has_different_keys |= has_other_depth || has_other_g && self.model.key_uses_g();
                !(has_other_g || has_other_depth || depends_on_ancestors && path_info.parent != other.parent)
            };
            if !options.iter().any(is_equivalent) {
                options.push(id);
            }
        }
        // The candidates beyond the maximum are options that no exact simulation tries.
        self.has_uncovered_choice |= !self.is_relaxed() && options.len() > 1 && candidates.len() >= MAX_CANDIDATES;
        Some(options[self.choose(options.len(), !has_different_keys)])
    }

    /// Removes the optional nodes that a program would have selected before node `id`, had it held them.
    fn discard_passed_optional_nodes(&mut self, id: NodeId) {
        while let Some((optional, _)) = self.open.peek(Presence::Optional, &self.model.priority_order)
            && self.open.rank(optional) < self.open.rank(id)
        {
            self.open.remove(optional);
        }
    }

    /// Moves node `id` from OPEN to CLOSED, or records it as a solution. Returns `true` if it is to be expanded.
    fn select_node(&mut self, id: NodeId) -> bool {
        let node = self.node(id);
        let depth = node.path_info.depth;
        self.open.remove(id);
        self.work_done += 1;
        self.selected_count += 1;
        self.f_m = self.f_m.max(node.key);
        self.bounds.layer = (depth, if depth == self.bounds.layer.0 { self.bounds.layer.1 + 1 } else { 1 });
        if self.is_goal(id) {
            if self.model.algorithm() == Algorithm::BranchAndBound {
                self.solutions.clear();
                self.bounds.f = node.path_info.g.next_down();
            }
            self.solutions.push(id);
            if !self.model.config.expands_goals {
                return false;
            }
        }
        let is_unmarked = self.model.variant.loop_override == LoopOverride::StartNotMarked && depth == 0;
        let closed = self.status(node.state).closed;
        if !is_unmarked && closed.is_none_or(|closed| self.model.improves_on(&node, &self.node(closed))) {
            self.status_mut(node.state).closed = Some(id);
        }
        let will_expand = self.will_expand(id);
        if !will_expand {
            self.bounds.next = Some(Cost::from_integer(depth + 1));
        }
        will_expand
    }
}

//! A scenario with a tie policy, and with the modifications that a scenario cannot express.

use crate::problems::puzzle::Board;
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::scenario::Scenario;
use crate::search::{Algorithm, Cost, Node, NodeId, SelectionOutcome, StateId, Step, Timeline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum TiePolicy {
    /// The scenario's rules break ties.
    #[default]
    #[strum(serialize = "ruled")]
    ByRules,
    /// Any node with the best key may be selected.
    #[strum(serialize = "open")]
    Any,
}

/// A modification of node evaluation or selection that a scenario cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyOverride {
    /// The strategy's key, unmodified.
    None,
    OnlyH,
    OnlyG,
    Sum,
    /// The cost of the last edge replaces g.
    LastEdge,
    /// The blank counts as a tile.
    Blank,
    /// The most recently generated nodes take priority over all others.
    Newest,
    /// OPEN is a LIFO stack. Only a program's trace is compared with this and the following overrides.
    Stack,
    /// OPEN is a FIFO queue.
    Queue,
    /// The highest key is selected first.
    Highest,
    /// A child's g is its parent's f plus the edge cost.
    AccumulatedG,
    /// A child's key is its parent's key plus the edge cost and its own h, while g stays correct.
    AccumulatedKey,
    /// A child's g is the edge cost alone, in duplicate detection too.
    EdgeAsG,
    /// Every edge adds 1 to g.
    DepthAsG,
    /// A child's key uses its parent's h.
    ParentH,
}

/// A modification of a program's main loop that a scenario cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopOverride {
    None,
    /// The goal's successors are requested before the search ends.
    ExpandsGoal,
    /// A node's successors are requested before the node is skipped.
    ExpandsSkipped,
    /// A node is expanded even if its state has reached CLOSED since it was generated.
    NoCheckOnPop,
    /// Successors are not compared with their ancestors.
    NoCycleCheck,
    /// A start node is not recorded as visited.
    StartNotMarked,
    /// The goal test is not applied to a start node.
    StartNotTested,
}

#[derive(Clone, Debug)]
pub struct SearchVariant {
    pub scenario: Scenario,
    pub tie_policy: TiePolicy,
    pub key_override: KeyOverride,
    pub loop_override: LoopOverride,
    /// Whether a misconception has changed the duplicate detection, so that no equivalent of the rules applies.
    pub has_modified_duplicate_rules: bool,
}

/// Returns `true` if `algorithm` selects each node from OPEN by key, so that a grader can choose each node.
pub fn selects_from_open(algorithm: Algorithm) -> bool {
    algorithm.uses_open_closed() && algorithm != Algorithm::Manual
}

/// Returns the states that `run` selected, in order, omitting skipped nodes.
pub fn list_selected_states(run: &dyn Timeline) -> Vec<StateId> {
    let steps = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    steps.filter(|pass| pass.outcome != SelectionOutcome::Skipped).map(|pass| run.state(pass.node)).collect()
}

/// Returns every node that `run` has generated so far.
pub fn list_nodes(run: &dyn Timeline) -> impl Iterator<Item = NodeId> + use<> {
    (0..run.counts(run.step_count()).nodes as usize).map(NodeId::new)
}

impl SearchVariant {
    pub fn new(scenario: Scenario, tie_policy: TiePolicy) -> SearchVariant {
        SearchVariant {
            scenario,
            tie_policy,
            key_override: KeyOverride::None,
            loop_override: LoopOverride::None,
            has_modified_duplicate_rules: false,
        }
    }

    pub fn problem(&self) -> &AnyProblem {
        &self.scenario.problem
    }

    pub fn selects_from_open(&self) -> bool {
        selects_from_open(self.scenario.resolved_algorithm())
    }

    /// Returns the amount that counting the blank would add to the h of `state`, or `None` unless h counts tiles.
    pub(super) fn compute_blank_penalty(&self, state: StateId) -> Option<Cost> {
        let AnyProblem::Puzzle(puzzle) = self.problem() else { return None };
        let shape = puzzle.goal.shape();
        let distance = shape.distance(Board::from_state(shape, state).blank_cell(), puzzle.goal.blank_cell()) as u32;
        let penalties = [(BuiltinHeuristic::Misplaced, distance.min(1)), (BuiltinHeuristic::Manhattan, distance)];
        let (_, penalty) = penalties.into_iter().find(|&(heuristic, _)| self.scenario.uses_heuristic(heuristic))?;
        Some(Cost::from_integer(penalty))
    }

    /// Returns this variant's value for a node of `state` with the given `key`, `g` and `h`, and `parent_g`.
    pub fn compute_value(&self, state: StateId, [key, g, h]: [Cost; 3], parent_g: Cost) -> Cost {
        let value = match self.key_override {
            KeyOverride::OnlyH => Some(h),
            KeyOverride::OnlyG => Some(g),
            KeyOverride::Sum => g.checked_add(h),
            KeyOverride::LastEdge => key.checked_sub(parent_g),
            KeyOverride::Blank => self.compute_blank_penalty(state).and_then(|penalty| key.checked_add(penalty)),
            _ => Some(key),
        };
        value.unwrap_or(key)
    }

    pub fn evaluate_node(&self, run: &dyn Timeline, node: &Node) -> Cost {
        let parent_g = node.parent.map_or(Cost::ZERO, |parent| run.path_info(parent, run.step_count()).g);
        self.compute_value(node.state, [node.key, node.g, node.h], parent_g)
    }
}

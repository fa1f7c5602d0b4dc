//! The first step of a trace that a search could not have made.

use crate::search::{Cost, StateId};

/// A node on the reference's OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeSummary {
    pub state: StateId,
    pub depth: u32,
    pub g: Cost,
    /// See [`crate::search::Strategy::key`].
    pub key: Cost,
    pub is_goal: bool,
    /// Whether modified A* orders the node by g.
    pub is_below_f_m: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifferenceKind {
    /// The state is on OPEN as this node, but another node comes first.
    NotFirst(NodeSummary),
    /// The state is not on OPEN, and was last expanded at this one-based step.
    AlreadyExpanded(u32),
    /// The state was generated, but a depth bound or pruning keeps it from being expanded.
    Discarded,
    /// The state is not a start or a successor of an expanded state.
    NotGenerated,
    /// The state is a goal, at which the search ends without expanding it.
    GoalExpanded,
    /// The search has already ended, because it generated this goal.
    AfterGoal(StateId),
    /// The state is not the next of a reference whose order is fixed.
    OutOfOrder,
    /// The trace ends, but the search goes on. Holds the returned goal's node, if that is on OPEN.
    Missing(Option<NodeSummary>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The one-based number of the expansion.
    pub number: u32,
    pub kind: DifferenceKind,
    /// The state that the trace has at this step. `None` if it has ended.
    pub found: Option<StateId>,
    /// The first few nodes that the search may select at this step, a goal first. Empty if it has ended.
    pub expected: Vec<NodeSummary>,
}

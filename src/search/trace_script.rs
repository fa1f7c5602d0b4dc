//! The input of a run whose expansions a user's program has chosen, and what that run records besides its steps.

use super::{Cost, Counts, NodeId, StateId, Status, Step, SuccessorOutcome};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How a user's program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptEnding {
    /// It returned this valid path: each state from a start to a goal, with the cost of the path up to it.
    Path(Vec<(StateId, Cost)>),
    NoPath,
    InvalidPath,
    /// An exception or a limit ended it.
    Interrupted,
    /// Only its expansions are known. The solution is the path to the goal that they reach, if there is one.
    Unknown,
}

/// What [`super::start_trace`] plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceScript {
    /// The expanded states, in order. Each must be a state of the problem.
    pub expansions: Vec<StateId>,
    pub ending: ScriptEnding,
}

/// Where the node of a step came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeOrigin {
    /// Its state was on OPEN.
    Open,
    /// Its state had no node on OPEN, and was expanded at this earlier step.
    Repeated(Step),
    /// The rules had discarded or pruned it.
    Discarded,
    /// No expansion of the iteration has generated its state, so it is an extra root.
    Ungenerated,
    /// It is a start node of a new iteration.
    Restart,
}

/// Why a node that no step expanded is not on OPEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Removal {
    #[default]
    Replaced,
    Skipped,
    Pruned,
    PathOnly,
}

pub(super) struct TracedStep {
    pub origin: NodeOrigin,
    /// The indices of the successors that the step put on OPEN.
    pub children: Range<u32>,
    /// The index of the step's first entry in [`TraceLog::outcomes`].
    pub first_outcome: u32,
    /// The counts after the step.
    pub counts: Counts,
}

/// What a run of a [`TraceScript`] records besides its steps.
///
/// A *late* node is created after its parent's expansion: by the step that expands it, or to complete the returned
/// path. It is in no [`super::StepRecord::children`].
#[derive(Default)]
pub struct TraceLog {
    pub(super) steps: Vec<TracedStep>,
    /// The outcome of every successor of every step.
    pub(super) outcomes: Vec<SuccessorOutcome>,
    late_nodes_by_parent: FxHashMap<Option<NodeId>, Vec<NodeId>>,
    /// Indexed by node. A missing entry is the default.
    removals: Vec<Removal>,
}

impl TraceLog {
    pub(super) fn get_step(&self, step: Step) -> Option<&TracedStep> {
        self.steps.get(step.0.checked_sub(1)? as usize)
    }

    /// Returns where the node of `step` came from, or `None` for [`Step::START`].
    pub fn get_origin(&self, step: Step) -> Option<NodeOrigin> {
        self.get_step(step).map(|traced_step| traced_step.origin)
    }

    /// Returns the late nodes that were created under `parent`, or the extra roots if that is `None`, oldest first.
    pub fn get_late_nodes(&self, parent: Option<NodeId>) -> &[NodeId] {
        self.late_nodes_by_parent.get(&parent).map_or(&[], Vec::as_slice)
    }

    pub(super) fn push_late_node(&mut self, parent: Option<NodeId>, id: NodeId) {
        self.late_nodes_by_parent.entry(parent).or_default().push(id);
    }

    pub(super) fn set_removal(&mut self, id: NodeId, removal: Removal) {
        self.removals.resize(self.removals.len().max(id.index() + 1), Removal::default());
        self.removals[id.index()] = removal;
    }

    /// Returns the status of node `id`, which has left OPEN without being expanded.
    pub(super) fn get_removed_status(&self, id: NodeId) -> Status {
        match self.removals.get(id.index()).copied().unwrap_or_default() {
            Removal::Replaced => Status::Replaced,
            Removal::Skipped => Status::Skipped,
            Removal::Pruned => Status::Pruned,
            Removal::PathOnly => Status::PathOnly,
        }
    }
}

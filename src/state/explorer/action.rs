//! The inputs and outputs of [`Explorer::update`](super::Explorer::update).

use super::{SelectionTarget, StepUnit, View};
use crate::i18n::Message;
use crate::search::{NodeId, StateId};
use crate::state::grid::GridSettings;

#[derive(Clone, Copy, Debug)]
pub enum ExplorerAction {
    StopSearch,
    /// Resumes a stopped search, or doubles the limit of one that has reached it.
    ContinueSearch,

    TogglePlay,
    /// The playback timer has fired.
    Tick,
    StepForward,
    StepBack,
    /// Seeks to a step, or to a move in the solution view. The value is clamped to the end.
    Seek(u32),
    /// Seeks to the next step that selects the state, wrapping around to the start.
    SeekToState(StateId),
    SetSpeed(usize),
    SetStepUnit(StepUnit),
    ShowSolution(usize),

    Hover(Option<StateId>),
    Select(Option<SelectionTarget>),
    /// Selects a node, or picks it if a pick from OPEN is awaited.
    Activate(NodeId),
    /// Centers the tree's camera on a node.
    Focus(Option<NodeId>),
    ToggleCollapse(NodeId),
    TogglePredict,
    /// Highlights the witnesses of the theorem with this index.
    HighlightTheorem(Option<usize>),

    SetView(View),
    SetGridSettings(GridSettings),
    ShowOverview(bool),
    ToggleDroppedSuccessors,
}

impl ExplorerAction {
    /// Returns `true` for the actions of the playback controls, which a comparison applies to all its runs.
    pub fn controls_playback(self) -> bool {
        matches!(self, Self::TogglePlay | Self::Tick | Self::StepForward | Self::StepBack | Self::Seek(_))
    }
}

/// A result of an action that concerns the explorer's owner.
#[derive(Clone, Debug, PartialEq)]
pub enum ExplorerEvent {
    /// The scenario's `max_selected` has been raised.
    LimitRaised,
    /// A manual pick has changed the scenario and restarted the search.
    PickRecorded,
    /// The action had no effect, for this reason.
    Failed(Message),
}

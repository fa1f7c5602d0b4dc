//! Hover, selection, collapsed nodes, and the score in predict mode.

use crate::i18n::Message;
use crate::problems::graph::{EdgeId, VertexId};
use crate::search::{NodeId, StateId, Step};
use rustc_hash::FxHashSet;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionTarget {
    Node(NodeId),
    Vertex(VertexId),
    Edge(EdgeId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SelectionState {
    pub hovered: Option<StateId>,
    pub selected: Option<SelectionTarget>,
    /// The node on which the tree view is centered until the next step.
    pub focus: Option<NodeId>,
    pub collapsed: Rc<FxHashSet<NodeId>>,
}

/// The score and feedback of predict mode.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quiz {
    /// The number of steps that were scored.
    pub answer_count: u32,
    /// The number of steps that were predicted correctly at the first attempt.
    pub correct_count: u32,
    /// The explanation of the last incorrect prediction for the next step.
    pub error_feedback: Option<Message>,
    /// Whether the current step was reached by a correct prediction.
    pub was_correct: bool,
    /// The steps that were answered or displayed. Their answers are known, so they are not scored.
    revealed_steps: FxHashSet<Step>,
}

impl Quiz {
    /// Records an answer for `step`, and scores it unless the step was already answered or displayed.
    pub(super) fn score_answer(&mut self, step: Step, is_correct: bool) {
        if self.revealed_steps.insert(step) {
            self.answer_count += 1;
            self.correct_count += u32::from(is_correct);
        }
    }

    /// Records that playback has moved to `step`, and clears the feedback on the last answer.
    pub(super) fn reveal_step(&mut self, step: Step) {
        self.revealed_steps.insert(step);
        self.error_feedback = None;
        self.was_correct = false;
    }
}

//! The reasons why a problem cannot be searched.

use super::MAX_ENUMERATED_STATES;
use super::puzzle::MAX_ENUMERABLE_CELLS;
use crate::i18n::{Lang, Message};
use crate::search::{Cost, FormulaError};

/// Why a problem that can be edited and saved cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum ValidationError {
    NoStart,
    NoGoal,
    /// The straight-line heuristic needs a position for the vertex with this name.
    NoPosition(String),
    /// Nilsson's S needs a 3×3 goal with the blank in the centre.
    SequenceScoreUndefined,
    /// The `exact` heuristic needs a state space small enough to enumerate.
    TooLargeToEnumerate,
    /// An h or h* value exceeds [`Cost::MAX`].
    Overflow,
    /// A formula uses a variable that this problem does not define.
    Formula(FormulaError),
    /// The problem or the heuristic is Python source that has not been run.
    NeedsPython,
    /// A problem-specific error.
    Custom(Message),
}

impl ValidationError {
    pub fn message(&self) -> Message {
        match self {
            ValidationError::NoStart => Message::new("error.no_start"),
            ValidationError::NoGoal => Message::new("error.no_goal"),
            ValidationError::NoPosition(name) => Message::new("error.no_position").with("name", name),
            ValidationError::SequenceScoreUndefined => Message::new("error.no_rim"),
            ValidationError::TooLargeToEnumerate => {
                Message::new("error.too_large_to_list").count(MAX_ENUMERATED_STATES).with("cells", MAX_ENUMERABLE_CELLS)
            }
            ValidationError::NeedsPython => Message::new("python.not_run"),
            ValidationError::Custom(message) => message.clone(),
            ValidationError::Overflow => Message::new("error.overflow").count(Cost::MAX.floor()),
            ValidationError::Formula(error) => error.message_with_position(),
        }
    }
}

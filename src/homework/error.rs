//! The reasons why a question cannot be instantiated.

use crate::i18n::{Lang, Message};
use crate::scenario::{ScenarioError, describe_scenario_error};
use crate::search::Algorithm;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum QuestionError {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    NeedsProblem,
    NeedsGraph,
    NeedsPuzzle,
    NeedsOpen(Algorithm),
    NeedsHeuristic,
    /// The scenario is a manual search or asks for all solutions, so there is no unique answer.
    NoUniqueAnswer,
    SlowHeuristic,
    /// The scenario has Python or a user's search.
    UserCode,
    TooLarge {
        limit: usize,
    },
    UnknownNode(String),
    NoText,
    TooFewOptions,
    NoCorrectOption,
    /// The generator finds too few instances within the limits.
    TooStrict,
    // The remaining variants depend on the generated instance, so a retry may succeed.
    TooManySteps {
        limit: u32,
    },
    OpenTooLarge {
        limit: u32,
    },
    TooManyOrders {
        limit: usize,
    },
    TooManyDecimals,
    EmptySearch,
    NoSolution,
    NoRange,
    AlreadySatisfied,
    Unsatisfiable,
    OutsideLimits,
}

impl QuestionError {
    /// Returns `true` if another generated instance may not have this error.
    pub(super) fn is_retryable(&self) -> bool {
        use QuestionError::*;
        matches!(self, TooManySteps { .. } | OpenTooLarge { .. } | TooManyOrders { .. } | TooManyDecimals | EmptySearch)
            || matches!(self, NoSolution | NoRange | AlreadySatisfied | Unsatisfiable | OutsideLimits)
    }

    pub fn message(&self) -> Message {
        match self {
            QuestionError::Scenario(error) => describe_scenario_error(error),
            QuestionError::NeedsProblem => Message::new("hw.invalid.needs_problem"),
            QuestionError::NeedsGraph => Message::new("hw.invalid.needs_graph"),
            QuestionError::NeedsPuzzle => Message::new("hw.invalid.needs_puzzle"),
            QuestionError::NeedsOpen(algorithm) => Message::new("hw.invalid.needs_open")
                .with_message("strategy", Message::from_variant("strategy", *algorithm)),
            QuestionError::NeedsHeuristic => Message::new("hw.invalid.needs_heuristic"),
            QuestionError::NoUniqueAnswer => Message::new("hw.invalid.no_one_answer"),
            QuestionError::SlowHeuristic => Message::new("hw.invalid.slow_heuristic"),
            QuestionError::UserCode => Message::new("hw.invalid.user_code"),
            QuestionError::TooLarge { limit } => Message::new("hw.invalid.too_large").count(*limit),
            QuestionError::UnknownNode(name) => Message::new("error.unknown_name").with("name", name),
            QuestionError::NoText => Message::new("hw.invalid.no_text"),
            QuestionError::TooFewOptions => Message::new("hw.invalid.few_options"),
            QuestionError::NoCorrectOption => Message::new("hw.invalid.none_correct"),
            QuestionError::TooStrict | QuestionError::OutsideLimits => Message::new("hw.invalid.too_strict"),
            QuestionError::TooManySteps { limit } => Message::new("hw.invalid.too_long").count(*limit),
            QuestionError::OpenTooLarge { limit } => Message::new("hw.invalid.too_wide").count(*limit),
            QuestionError::TooManyOrders { limit } => Message::new("hw.invalid.too_many_orders").count(*limit),
            QuestionError::TooManyDecimals => Message::new("hw.invalid.long_decimals"),
            QuestionError::EmptySearch => Message::new("hw.invalid.nothing_to_do"),
            QuestionError::NoSolution => Message::new("hw.invalid.no_solution"),
            QuestionError::NoRange => Message::new("hw.invalid.no_range"),
            QuestionError::AlreadySatisfied => Message::new("hw.invalid.already_built"),
            QuestionError::Unsatisfiable => Message::new("hw.invalid.cannot_be_built"),
        }
    }

    /// Returns the message prefixed with the number of the question at the zero-based `index`.
    pub fn message_for_question(&self, index: usize) -> Message {
        Message::new("hw.invalid.in_question").count(index + 1).with_message("cause", self.message())
    }
}

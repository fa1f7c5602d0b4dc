//! Why a case failed, in a few words.

use crate::i18n::Message;
use crate::python::{Limit, PythonFailure};
use crate::search::Textbook;
use crate::trace::{Misconception, TraceComparison};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// An exception, or a limit other than that on expansions.
    Error,
    /// The search reached the limit on expansions.
    Endless,
    InvalidPath,
    /// The search returned no path, although it should have found one.
    MissedSolution,
    /// The path costs more than that of the reference.
    Cost,
    /// The expansions are correct, but they lead to another path than the returned one.
    OtherPath,
    /// The reference could not have made the expansions.
    Order,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFailure {
    pub kind: FailureKind,
    /// Such as "cost 450, expected 418".
    pub reason: Message,
    /// Each reproduces the whole trace of this case.
    pub likely_mistakes: Vec<Misconception>,
    /// The other textbooks under which the trace of this case is correct.
    pub matching_textbooks: Vec<Textbook>,
}

impl CaseFailure {
    fn new(kind: FailureKind, reason: Message) -> CaseFailure {
        CaseFailure { kind, reason, likely_mistakes: Vec::new(), matching_textbooks: Vec::new() }
    }

    pub(super) fn from_python_failure(failure: &PythonFailure) -> CaseFailure {
        match failure {
            PythonFailure::Limit(Limit::Expansions(count), _) => {
                CaseFailure::new(FailureKind::Endless, Message::new("suite.reason.endless").count(*count))
            }
            _ => CaseFailure::new(FailureKind::Error, failure.message()),
        }
    }

    pub(super) fn from_invalid_path() -> CaseFailure {
        CaseFailure::new(FailureKind::InvalidPath, Message::new("suite.reason.invalid_path"))
    }

    pub(super) fn from_missed_solution() -> CaseFailure {
        CaseFailure::new(FailureKind::MissedSolution, Message::new("suite.reason.missed_solution"))
    }

    /// Describes the most visible fault of a search that has the failing `comparison`, and ended with `python_failure`.
    ///
    /// The reference's cost is quoted only if `is_cost_determined`, since it otherwise depends on the order of ties.
    pub(super) fn from_comparison(
        comparison: &TraceComparison,
        python_failure: Option<&PythonFailure>,
        is_cost_determined: bool,
    ) -> CaseFailure {
        let expected_cost = comparison.reference_solution.as_ref().map(|solution| solution.cost);
        let failure = match (python_failure, comparison.returned_cost, expected_cost, comparison.first_difference) {
            (Some(failure), ..) => CaseFailure::from_python_failure(failure),
            _ if comparison.is_path_valid == Some(false) => CaseFailure::from_invalid_path(),
            (_, None, Some(_), _) | (_, None, _, None) => CaseFailure::from_missed_solution(),
            (_, Some(cost), Some(expected), _) if is_cost_determined && cost > expected => {
                let reason = Message::new("suite.reason.cost").with("cost", cost).with("expected", expected);
                CaseFailure::new(FailureKind::Cost, reason)
            }
            (.., Some(number)) => {
                CaseFailure::new(FailureKind::Order, Message::new("suite.reason.order").count(number))
            }
            _ => CaseFailure::new(FailureKind::OtherPath, Message::new("suite.reason.other_path")),
        };
        CaseFailure {
            likely_mistakes: comparison.likely_mistakes.clone(),
            matching_textbooks: comparison.matching_textbooks.clone(),
            ..failure
        }
    }

    /// Returns `true` if this failure is of the same kind as `original`, and has all of its explanations.
    pub(super) fn reproduces(&self, original: &CaseFailure) -> bool {
        self.kind == original.kind
            && (self.kind != FailureKind::Error || self.reason == original.reason)
            && original.likely_mistakes.iter().all(|mistake| self.likely_mistakes.contains(mistake))
    }
}

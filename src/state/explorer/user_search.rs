//! The part of a run that only a user's search has: its source lines, and its comparison with the reference.

use crate::i18n::Message;
use crate::narration::SourceLines;
use crate::python::{PythonFailure, SourceFile};
use crate::scenario::{Scenario, UserSource};
use crate::search::{Cost, PathInfo, StateId, Step, StopReason, Timeline};
use crate::task::Task;
use crate::trace::{ReferenceSolution, TraceCheck, TraceComparison, TraceEnding, UserRun, Verdict, start_check};

pub struct UserSearchState {
    user_run: UserRun,
    is_pasted: bool,
    /// `None` if the search has no reference.
    check: Option<TraceCheck>,
    /// Whether the reference has a solution that is not the user's. It is set when `check` finishes.
    has_other_path: bool,
}

/// Returns the innermost line of the search's main source at the time of `failure`.
fn find_failure_line(failure: &PythonFailure) -> Option<u32> {
    let callers = match failure {
        PythonFailure::Exception(exception) => &exception.traceback[..],
        _ => &[],
    };
    let mut locations = failure.location().into_iter().chain(callers.iter().rev().map(|frame| &frame.location));
    locations.find(|location| location.file == SourceFile::Search).map(|location| location.line)
}

impl UserSearchState {
    /// `user_run` must be that of the bound `scenario`.
    pub fn new(scenario: &Scenario, user_run: UserRun) -> UserSearchState {
        let search = scenario.user_search.as_ref();
        let check = start_check(scenario, &user_run);
        let is_pasted = search.is_some_and(|search| matches!(search.source, UserSource::Trace(_)));
        UserSearchState { user_run, is_pasted, check, has_other_path: false }
    }

    pub fn is_comparing(&self) -> bool {
        self.check.has_work()
    }

    /// Does one unit of the comparison. `timeline` is the user's run.
    pub fn advance_comparison(&mut self, timeline: &dyn Timeline) {
        self.check.advance();
        if let Some(reference) = self.comparison().and_then(|comparison| comparison.reference_solution.as_ref()) {
            let path = timeline.solutions().iter().flat_map(|&goal| timeline.path_to_root(goal, timeline.step_count()));
            self.has_other_path = path.map(|id| timeline.state(id)).ne(reference.path.iter().rev().copied());
        }
    }

    pub fn comparison(&self) -> Option<&TraceComparison> {
        self.check.as_ref()?.comparison()
    }

    /// The reference's solution, if it differs from the user's for another reason than the order of ties.
    pub fn other_solution(&self) -> Option<&ReferenceSolution> {
        self.comparison().filter(|comparison| self.has_other_path && !comparison.passes())?.reference_solution.as_ref()
    }

    /// Returns `true` if the search is wrong, and its solution, of cost `cost`, is costlier than the reference's.
    pub fn is_costlier(&self, cost: Cost) -> bool {
        let is_wrong = |comparison: &&TraceComparison| {
            matches!(comparison.verdict, Verdict::DifferentExpansion | Verdict::WrongResult)
        };
        let reference = self.comparison().filter(is_wrong).and_then(|wrong| wrong.reference_solution.as_ref());
        reference.is_some_and(|reference| cost > reference.cost)
    }

    /// Returns the states that the reference could have selected at the first difference.
    pub fn iter_expected_states(&self) -> impl Iterator<Item = StateId> {
        let difference = self.comparison().and_then(|comparison| comparison.difference.as_ref());
        difference.into_iter().flat_map(|difference| &difference.expected).map(|node| node.state)
    }

    pub fn source_lines(&self) -> SourceLines<'_> {
        SourceLines { lines: &self.user_run.trace.lines, is_pasted: self.is_pasted }
    }

    /// Returns the line that returned or failed if `shows_end` and there is one, and otherwise the line of `step`.
    pub fn find_source_line(&self, step: Step, shows_end: bool) -> Option<u32> {
        let last_line = match &self.user_run.trace.ending {
            TraceEnding::Returned { line, .. } => *line,
            TraceEnding::Failed(failure) => find_failure_line(failure),
            TraceEnding::Unknown => None,
        };
        last_line.filter(|_| shows_end).or(self.source_lines().get_line(step))
    }

    /// Describes the solution whose goal has `goal_path`: by the `labels` of its states, or else by its length.
    pub fn describe_solution(&self, goal_path: PathInfo, labels: Option<Vec<Message>>) -> Message {
        let length = || Message::new("user_run.result.length").count(goal_path.depth);
        let path = labels.map_or_else(length, |labels| Message::joined(labels, "join.path"));
        let key = if self.is_pasted { "user_run.result.trace_path" } else { "user_run.result.path" };
        Message::new(key).with("cost", goal_path.g).with_message("path", path)
    }

    /// Explains why `timeline`, the user's run, has no solution. Returns `None` if the cause is not in the trace.
    pub fn explain_ending(&self, timeline: &dyn Timeline) -> Option<Message> {
        Some(match (timeline.stop_reason()?, &self.user_run.trace.ending, &self.user_run.returned_path) {
            (StopReason::InvalidPath, _, Err(error)) => {
                Message::new("user_run.result.invalid_path").with_message("cause", error.message())
            }
            (StopReason::NoPath, TraceEnding::Returned { .. }, _) => Message::new("user_run.result.no_path"),
            (StopReason::NoPath, ..) => Message::new("user_run.result.trace_exhausted"),
            (StopReason::TraceInterrupted, TraceEnding::Failed(failure), _) => describe_failure(failure),
            (StopReason::TraceInterrupted, ..) => Message::new("user_run.result.trace_unfinished"),
            _ => return None,
        })
    }
}

/// Describes a run that `failure` has cut short.
pub fn describe_failure(failure: &PythonFailure) -> Message {
    Message::new("user_run.result.failed").with_message("cause", failure.message())
}

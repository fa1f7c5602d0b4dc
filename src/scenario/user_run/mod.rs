//! What a user's search did, whether it ran here or was pasted as text.

mod path;
mod state_name_parser;
mod states;
mod text;

pub use path::{PathError, ValidPath, validate_path};
pub use state_name_parser::{ParsedName, StateNameParser};
pub use text::read_text;

use super::{Scenario, ScenarioError, ScenarioErrorKind, UserSource};
use crate::i18n::Message;
use crate::problems::{self, ValidationError};
use crate::python::{PythonFailure, ReturnedPath};
use crate::search::{ScriptEnding, StateId, Timeline, TraceScript};
use states::StateValidator;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TraceEnding {
    /// The search function returned `path` at `line`.
    Returned { path: ReturnedPath, line: Option<u32> },
    /// An exception, a limit or the user ended the search.
    Failed(PythonFailure),
    /// A pasted trace does not say how the search ended.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The expanded states, in order.
    pub expansions: Vec<StateId>,
    /// For each expansion, its one-based line in the source or in the pasted text, or 0 if that is unknown.
    pub lines: Vec<u32>,
    pub ending: TraceEnding,
}

fn to_scenario_error(error: ValidationError) -> ScenarioError {
    ScenarioError::at_field("", ScenarioErrorKind::Validation(error))
}

impl Trace {
    /// Returns the trace of the user's search in the bound `scenario`, or `None` if its strategy is built in.
    pub fn from_scenario(scenario: &Scenario) -> Result<Option<Trace>, ScenarioError> {
        let Some(search) = &scenario.user_search else { return Ok(None) };
        if let UserSource::Trace(text) = &search.source {
            return read_text(scenario, text).map(Some);
        }
        let result = scenario.job_result().ok_or_else(|| to_scenario_error(ValidationError::NeedsPython))?;
        let space = scenario.problem.definition().indexed_state_space().map_err(to_scenario_error)?;
        let mut validator = StateValidator::new(&scenario.problem, space);
        if let Some(index) = result.expansions.iter().position(|record| !validator.contains(record.state)) {
            let message = Message::new("user_run.foreign_state").count(index + 1);
            return Err(ScenarioError::at_field("", ScenarioErrorKind::Custom(message)));
        }
        let line = result.end.return_location.as_ref().map(|location| location.line);
        let ending = match (result.end.failure.clone(), result.end.returned.clone()) {
            (Some(failure), _) => TraceEnding::Failed(failure),
            (None, Some(path)) => TraceEnding::Returned { path, line },
            (None, None) => TraceEnding::Unknown,
        };
        let (expansions, lines) = result.expansions.iter().map(|record| (record.state, record.line)).unzip();
        Ok(Some(Trace { expansions, lines, ending }))
    }
}

/// A trace, and the result of validating the path that it returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserRun {
    pub trace: Trace,
    /// `Ok(None)` unless the search returned a path.
    pub returned_path: Result<Option<ValidPath>, PathError>,
}

impl UserRun {
    /// Returns the user's run in the bound `scenario`, or `None` if its strategy is built in.
    pub fn from_scenario(scenario: &Scenario) -> Result<Option<UserRun>, ScenarioError> {
        Ok(Trace::from_scenario(scenario)?.map(|trace| UserRun::new(scenario, trace)))
    }

    /// `trace` must consist of states of `scenario`'s problem.
    pub fn new(scenario: &Scenario, trace: Trace) -> UserRun {
        let returned_path = match &trace.ending {
            TraceEnding::Returned { path, .. } => validate_path(&scenario.problem, path),
            TraceEnding::Failed(_) | TraceEnding::Unknown => Ok(None),
        };
        UserRun { trace, returned_path }
    }

    /// Returns the run at step 0. Its steps are the expansions, and its tree follows `scenario`'s reference.
    pub fn start(&self, scenario: &Scenario) -> Result<Box<dyn Timeline>, ScenarioError> {
        let ending = match (&self.trace.ending, &self.returned_path) {
            (TraceEnding::Failed(_), _) => ScriptEnding::Interrupted,
            (TraceEnding::Unknown, _) => ScriptEnding::Unknown,
            (_, Ok(Some(path))) => ScriptEnding::Path(path.steps.clone()),
            (_, Ok(None)) => ScriptEnding::NoPath,
            (_, Err(_)) => ScriptEnding::InvalidPath,
        };
        let script = TraceScript { expansions: self.trace.expansions.clone(), ending };
        let has_reference = scenario.user_search.as_ref().is_none_or(|search| search.has_reference);
        let reference = has_reference.then(|| scenario.search_config()).transpose()?;
        problems::start_trace(&scenario.problem, &scenario.effective_heuristic(), script, reference)
            .map_err(to_scenario_error)
    }
}

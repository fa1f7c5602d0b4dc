//! What the Code tab shows of a run besides its picture: its phase, error, output and source lines.

use super::sources::differs_from_selected;
use super::{CodePane, EditorFile, is_selected};
use crate::i18n::Message;
use crate::python::PythonFailure;
use crate::scenario::{Location, Scenario, describe_scenario_error};
use crate::state::Explorer;

/// An error that ended a run or prevented it.
#[derive(Clone, Debug, PartialEq)]
pub struct RunError {
    /// A description that does not name a line of Python.
    pub cause: Message,
    /// The file, and its one-based line.
    pub location: Option<(EditorFile, u32)>,
}

impl RunError {
    /// Returns the error of `explorer`'s run. It is `None` while Python is running.
    pub fn from_explorer(explorer: &Explorer) -> Option<RunError> {
        if let Some(failure) = find_failure(explorer) {
            let location = failure.location().map(|location| ((&location.file).into(), location.line));
            return Some(RunError { cause: failure.describe_cause(), location });
        }
        let error = explorer.run().err().filter(|error| !error.is_awaiting_python())?;
        let location = match error.location {
            Location::Text { line, .. } => Some((CodePane::Trace.into(), line as u32)),
            _ => None,
        };
        Some(RunError { cause: describe_scenario_error(error), location })
    }
}

/// Returns the failure of the Python job of `explorer`'s run.
pub fn find_failure(explorer: &Explorer) -> Option<&PythonFailure> {
    explorer.job()?.failure()
}

/// Returns what the code printed during `explorer`'s run.
pub fn find_output(explorer: &Explorer) -> &str {
    explorer.job().and_then(|job| job.result()).map_or("", |result| &result.output)
}

/// Returns `true` until `explorer`'s run and its comparison with the reference have ended.
pub fn is_result_pending(explorer: &Explorer) -> bool {
    explorer.is_awaiting_python() || explorer.is_searching() || explorer.is_comparing()
}

/// Returns the step that shows the result of `explorer`'s run: that of its first difference, or else the last.
pub fn find_result_step(explorer: &Explorer) -> u32 {
    explorer.first_difference_step().map_or(u32::MAX, |step| step.0)
}

/// The lines that an editor highlights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineMarks {
    /// The one-based line of the current step.
    pub current_line: Option<u32>,
    /// The one-based line of an error, and its description.
    pub error: Option<(u32, Message)>,
}

impl LineMarks {
    /// Returns the marks of `explorer`'s run in `file`. There are none if the document's `scenario` has an edited
    /// version of that file, whose lines may have moved.
    pub fn new(scenario: &Scenario, explorer: &Explorer, file: &EditorFile) -> LineMarks {
        if differs_from_selected(scenario, file) {
            return LineMarks::default();
        }
        let is_running_file =
            file.pane.has_reference() && file.helper_name.is_none() && is_selected(scenario, file.pane);
        let error = RunError::from_explorer(explorer).and_then(|RunError { cause, location }| {
            location.filter(|(error_file, _)| error_file == file).map(|(_, line)| (line, cause))
        });
        LineMarks { current_line: explorer.source_line().filter(|_| is_running_file), error }
    }
}

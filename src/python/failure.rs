//! The reasons why a job ends without a result.

use super::{InterfaceError, SourceFile, limits};
use crate::i18n::{Lang, Message};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLocation {
    pub file: SourceFile,
    /// One-based.
    pub line: u32,
}

/// A call in the user's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracebackFrame {
    pub location: SourceLocation,
    pub function: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PythonException {
    /// The name of the exception's class.
    pub type_name: String,
    pub text: String,
    /// Outermost first.
    pub traceback: Vec<TracebackFrame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// See [`limits::MAX_STALL_SECONDS`].
    Stall,
    /// See [`limits::MAX_JOB_SECONDS`].
    Time,
    Memory,
    Output,
    Recursion,
    /// The user's search reached this number of expansions.
    Expansions(u32),
}

impl Limit {
    fn message(self) -> Message {
        match self {
            Limit::Stall => Message::new("python.limit.stall").count(limits::MAX_STALL_SECONDS),
            Limit::Time => Message::new("python.limit.time").count(limits::MAX_JOB_SECONDS),
            Limit::Memory => Message::new("python.limit.memory").count(limits::MAX_MEMORY_MEGABYTES),
            Limit::Output => Message::new("python.limit.output").count(limits::MAX_OUTPUT_CHARACTERS),
            Limit::Recursion => Message::new("python_error.recursion").count(limits::MAX_RECURSION_DEPTH),
            Limit::Expansions(count) => Message::new("python.limit.expansions").count(count),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum PythonFailure {
    Exception(PythonException),
    Interface(Box<InterfaceError>),
    /// The limit, and the line that was running if that is known.
    Limit(Limit, Option<SourceLocation>),
    /// The user stopped the job.
    Stopped,
    /// The job did not end normally the last time, so it runs again only on request.
    NotRerun,
    /// The runtime could not start, or crashed, for this reason.
    Runtime(String),
}

impl PythonFailure {
    /// The innermost line of the user's code at the time of the failure.
    pub fn location(&self) -> Option<&SourceLocation> {
        match self {
            PythonFailure::Exception(exception) => exception.traceback.last().map(|frame| &frame.location),
            PythonFailure::Interface(error) => error.location.as_ref(),
            PythonFailure::Limit(_, location) => location.as_ref(),
            _ => None,
        }
    }

    /// Describes the failure without its location.
    pub fn describe_cause(&self) -> Message {
        match self {
            PythonFailure::Exception(PythonException { type_name, text, .. }) if text.is_empty() => {
                Message::verbatim(type_name)
            }
            PythonFailure::Exception(PythonException { type_name, text, .. }) => {
                Message::verbatim(format!("{type_name}: {text}"))
            }
            PythonFailure::Interface(error) => error.message(),
            PythonFailure::Limit(limit, _) => limit.message(),
            PythonFailure::Stopped => Message::new("python.stopped"),
            PythonFailure::NotRerun => Message::new("python.not_rerun"),
            PythonFailure::Runtime(cause) => Message::new("python.runtime_failed").with("cause", cause),
        }
    }

    /// Describes the failure and its location.
    pub fn message(&self) -> Message {
        let Some(SourceLocation { file, line }) = self.location() else { return self.describe_cause() };
        let located = match file {
            SourceFile::Search => Message::new("python.at_line.search"),
            SourceFile::Heuristic => Message::new("python.at_line.heuristic"),
            SourceFile::Problem => Message::new("python.at_line.problem"),
            SourceFile::Module(name) => Message::new("python.at_line.module").with("file", name),
        };
        located.with("line", line).with_message("cause", self.describe_cause())
    }
}

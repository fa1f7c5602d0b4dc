//! Scenario errors, with their locations and messages.

use super::{MAX_FILE_BYTES, VERSION};
use crate::i18n::{Lang, Message};
use crate::problems::ValidationError;
use crate::problems::graph::MAX_NAME_LENGTH;
use crate::problems::puzzle::{BoardError, Shape};
use crate::python::{JobHandle, PythonFailure};
use crate::search::{Algorithm, CostError, FormulaError, Named, RedirectRequirement};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", describe_scenario_error(self).text(Lang::En))]
pub struct ScenarioError {
    pub location: Location,
    pub kind: ScenarioErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Document,
    /// A one-based line and column. The column is in characters.
    Text {
        line: usize,
        column: usize,
    },
    /// A JSON path such as `problem.edges[2].cost`, or a command-line option.
    Field(String),
}

impl ScenarioError {
    /// Returns an error at the JSON path `field`, or for the whole document if `field` is empty.
    pub fn at_field(field: &str, kind: ScenarioErrorKind) -> ScenarioError {
        let location = if field.is_empty() { Location::Document } else { Location::Field(field.into()) };
        ScenarioError { location, kind }
    }

    /// The Python job that has not finished or has failed, if that is the error.
    pub fn job(&self) -> Option<&JobHandle> {
        match &self.kind {
            ScenarioErrorKind::AwaitingPython(job) | ScenarioErrorKind::PythonFailed(job) => Some(job),
            _ => None,
        }
    }

    pub fn is_awaiting_python(&self) -> bool {
        matches!(self.kind, ScenarioErrorKind::AwaitingPython(_))
    }

    /// Returns `true` if the operation that gave this error would now have another result, because its job has
    /// finished or has been queued again.
    pub fn should_retry(&self) -> bool {
        self.job().is_some_and(|job| job.is_replaced() || self.is_awaiting_python() && job.is_finished())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Expected {
    Object,
    List,
    Text,
    Number,
    WholeNumber,
    Boolean,
    Coordinate,
    Moves,
    Pick,
    Width,
    // The remaining variants describe JSON syntax errors.
    Value,
    Key,
    Colon,
    CommaOrEnd,
    NoTrailingComma,
    ValidText,
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", describe_error_kind(self).text(Lang::En))]
pub enum ScenarioErrorKind {
    EmptyFile,
    FileTooLarge,
    NotUnicode,
    JsonUnexpectedEnd,
    JsonTooDeep,
    Json {
        expected: Expected,
        found: String,
    },
    WrongType {
        expected: Expected,
        found: String,
    },
    MissingField(&'static str),
    UnknownField {
        field: String,
        known: Vec<&'static str>,
    },
    UnknownValue {
        value: String,
        known: Vec<&'static str>,
    },
    UnsupportedVersion(u32),
    Cost {
        error: CostError,
        found: String,
    },
    Board(BoardError),
    Formula(FormulaError),
    ShapeMismatch {
        start: Shape,
        goal: Shape,
    },
    BlankName,
    NameTooLong,
    DuplicateName(String),
    UnknownName(String),
    TooMany {
        limit: usize,
    },
    UnsupportedOption {
        option: &'static str,
        algorithm: Algorithm,
    },
    /// The algorithm does not support `all_solutions`.
    AllSolutionsUnsupported(Algorithm),
    /// The puzzle's parity shows that it has no solution, and the algorithm could not detect that.
    Unsolvable,
    /// The problem cannot be searched backward.
    Irreversible,
    Redirect(RedirectRequirement),
    Validation(ValidationError),
    NotOnOpen(String),
    Overflow,
    /// The job has not finished. It is abandoned if this error is dropped.
    AwaitingPython(JobHandle),
    /// The job has finished with a failure.
    PythonFailed(JobHandle),
    /// A problem-specific error.
    Custom(Message),
}

/// Returns the message of `error`, prefixed with its location.
pub fn describe_scenario_error(error: &ScenarioError) -> Message {
    let cause = describe_error_kind(&error.kind);
    let located = match &error.location {
        Location::Document => return cause,
        Location::Text { line, column } => Message::new("error.at_text").with("line", line).with("column", column),
        Location::Field(field) => Message::new("error.at_field").with("field", field),
    };
    located.with_message("cause", cause)
}

fn describe_error_kind(kind: &ScenarioErrorKind) -> Message {
    let mismatch = |key, expected, found| {
        Message::new(key).with_message("expected", Message::from_variant("expected", expected)).with("found", found)
    };
    let unknown = |key, found, known: &[&str]| Message::new(key).with("found", found).with("known", known.join(", "));
    match kind {
        ScenarioErrorKind::EmptyFile => Message::new("error.empty_file"),
        ScenarioErrorKind::FileTooLarge => Message::new("error.file_too_large").count(MAX_FILE_BYTES / 1_000_000),
        ScenarioErrorKind::NotUnicode => Message::new("error.not_unicode"),
        ScenarioErrorKind::JsonUnexpectedEnd => Message::new("error.json_ends_early"),
        ScenarioErrorKind::JsonTooDeep => Message::new("error.json_too_deep"),
        ScenarioErrorKind::Json { expected, found } => mismatch("error.json", *expected, found),
        ScenarioErrorKind::WrongType { expected, found } => mismatch("error.wrong_type", *expected, found),
        ScenarioErrorKind::MissingField(field) => Message::new("error.missing_field").with("field", field),
        ScenarioErrorKind::UnknownField { field, known } => unknown("error.unknown_field", field, known),
        ScenarioErrorKind::UnknownValue { value, known } => unknown("error.unknown_value", value, known),
        ScenarioErrorKind::UnsupportedVersion(version) => {
            Message::new("error.version").with("found", version).with("known", VERSION)
        }
        ScenarioErrorKind::Cost { error, found } => error.message(found),
        ScenarioErrorKind::Board(error) => error.message(),
        ScenarioErrorKind::ShapeMismatch { start, goal } => {
            Message::new("board.shapes_differ").with("start", start).with("goal", goal)
        }
        ScenarioErrorKind::BlankName => Message::new("error.blank_name"),
        ScenarioErrorKind::NameTooLong => Message::new("error.long_name").count(MAX_NAME_LENGTH),
        ScenarioErrorKind::DuplicateName(name) => Message::new("error.repeated_name").with("name", name),
        ScenarioErrorKind::UnknownName(name) => Message::new("error.unknown_name").with("name", name),
        ScenarioErrorKind::TooMany { limit } => Message::new("error.too_many").count(*limit),
        ScenarioErrorKind::UnsupportedOption { option, algorithm } => {
            Message::new("error.option_not_taken").with("option", option).with("strategy", algorithm.name())
        }
        ScenarioErrorKind::AllSolutionsUnsupported(algorithm) => {
            Message::new("error.one_solution").with("strategy", algorithm.name())
        }
        ScenarioErrorKind::Unsolvable => Message::new("error.unsolvable"),
        ScenarioErrorKind::Irreversible => Message::new("error.irreversible"),
        ScenarioErrorKind::Redirect(RedirectRequirement::UcsOrAstar) => Message::new("error.redirect_strategy"),
        ScenarioErrorKind::Redirect(RedirectRequirement::Replace) => Message::new("error.redirect_replace"),
        ScenarioErrorKind::Redirect(RedirectRequirement::OneSolution) => Message::new("error.redirect_all"),
        ScenarioErrorKind::Validation(error) => error.message(),
        ScenarioErrorKind::Formula(error) => error.message_with_position(),
        ScenarioErrorKind::NotOnOpen(name) => Message::new("error.not_on_open").with("name", name),
        ScenarioErrorKind::AwaitingPython(job) | ScenarioErrorKind::PythonFailed(job) => {
            job.failure().map_or_else(|| Message::new("python.running"), PythonFailure::message)
        }
        ScenarioErrorKind::Custom(message) => message.clone(),
        ScenarioErrorKind::Overflow => ValidationError::Overflow.message(),
    }
}

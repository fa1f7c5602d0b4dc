//! Errors in a formula, and their messages.

use super::{MAX_FORMULA, MAX_NESTING};
use crate::i18n::{Lang, Message};
use crate::search::Cost;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message_with_position().text(Lang::En))]
pub struct FormulaError {
    /// 0-based character offsets in the original text. Empty if something is missing at the end.
    pub range: Range<usize>,
    /// The text in `range`, truncated to 40 characters.
    pub found: String,
    pub kind: FormulaErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormulaErrorKind {
    Empty,
    TooLong,
    TooDeep,
    Character,
    Division,
    BadNumber,
    LargeNumber,
    ValueExpected,
    UnexpectedEnd,
    OperatorExpected,
    Unclosed,
    Unopened,
    StrayComma,
    /// `max` or `min` without two or more values in brackets.
    Arguments,
    UnknownName {
        known: Vec<&'static str>,
    },
    /// g or d in a heuristic, which must depend on the state alone.
    DependsOnPath,
}

impl FormulaError {
    /// Describes the error without its position, for callers that highlight its range.
    pub fn message(&self) -> Message {
        match &self.kind {
            FormulaErrorKind::Empty => Message::new("formula.empty"),
            FormulaErrorKind::TooLong => Message::new("formula.too_long").count(MAX_FORMULA),
            FormulaErrorKind::TooDeep => Message::new("formula.too_deep").count(MAX_NESTING),
            FormulaErrorKind::Character => Message::new("formula.character"),
            FormulaErrorKind::Division => Message::new("formula.division"),
            FormulaErrorKind::BadNumber => Message::new("error.not_a_number"),
            FormulaErrorKind::LargeNumber => Message::new("formula.large_number").count(Cost::MAX_INPUT.floor()),
            FormulaErrorKind::ValueExpected => Message::new("formula.value_expected"),
            FormulaErrorKind::UnexpectedEnd => Message::new("formula.ends_early"),
            FormulaErrorKind::OperatorExpected => Message::new("formula.operator_expected"),
            FormulaErrorKind::Unclosed => Message::new("formula.unclosed"),
            FormulaErrorKind::Unopened => Message::new("formula.unopened"),
            FormulaErrorKind::StrayComma => Message::new("formula.stray_comma"),
            FormulaErrorKind::Arguments => Message::new("formula.arguments"),
            FormulaErrorKind::UnknownName { known } => {
                Message::new("formula.unknown_name").with("known", known.join(", "))
            }
            FormulaErrorKind::DependsOnPath => Message::new("formula.depends_on_path"),
        }
        .with("found", &self.found)
    }

    /// Returns an excerpt of `text` with the range of the error emphasized, followed by a line that describes it.
    pub fn highlight(&self, text: &str) -> Message {
        const CONTEXT_LENGTH: usize = 24;
        if self.kind == FormulaErrorKind::Empty {
            return self.message();
        }
        let substring = |from: usize, count: usize| text.chars().skip(from).take(count).collect::<String>();
        let from = self.range.start.saturating_sub(CONTEXT_LENGTH);
        Message::new("setup.mistake")
            .with("before", substring(from, self.range.start - from))
            .with("found", if self.found.is_empty() { "?" } else { &self.found })
            .with("after", substring(self.range.end, CONTEXT_LENGTH))
            .with_message("cause", self.message())
    }

    /// Describes the error, with the one-based position at which its range starts.
    pub fn message_with_position(&self) -> Message {
        Message::new("formula.at").count(self.range.start + 1).with_message("cause", self.message())
    }
}

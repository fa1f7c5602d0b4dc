//! Types and helpers shared by all importers: the graph builder, warnings and errors.

mod error;
mod graph_builder;
mod input_format;
mod warnings;

pub use error::{BinaryFileKind, ParseError, ParseErrorKind, at_line, truncate_text};
pub use graph_builder::{EdgeListing, GraphBuilder};
pub use input_format::InputFormat;
pub use warnings::{Warning, WarningKind, Warnings};

use crate::i18n::Message;
use crate::problems::graph::MAX_COORDINATE;
use crate::problems::text_input;
use crate::search::Cost;

/// The maximum nesting depth of brackets, braces and XML elements.
pub const MAX_DEPTH: usize = 32;

/// Returns `true` if `text` starts like a number, even if it is not a valid one.
pub fn looks_numeric(text: &str) -> bool {
    let mut chars = text.chars().map(text_input::normalize_char).skip_while(|c| matches!(c, '-' | '+' | '.'));
    chars.next().is_some_and(|c| c.is_ascii_digit())
}

/// Returns a comparison key for `name` that ignores case, character width, whitespace and a trailing period.
pub fn fold_name(name: &str) -> String {
    let name: String = name
        .chars()
        .map(text_input::normalize_char)
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_lowercase)
        .collect();
    name.strip_suffix('.').map(String::from).unwrap_or(name)
}

/// Parses a cost or an h value. Fails if `text` is nonzero and would be rounded to 0.
pub fn parse_cost(text: &str) -> Result<Cost, ParseErrorKind> {
    let cost = text_input::parse_cost(text).map_err(|error| ParseErrorKind::Cost { error, found: text.into() })?;
    let mut mantissa = text.chars().map(text_input::normalize_char).take_while(|c| !matches!(c, 'e' | 'E'));
    if cost == Cost::ZERO && mantissa.any(|c| matches!(c, '1'..='9')) {
        let message = Message::new("import.table.rounds_to_zero").with("value", truncate_text(text));
        return Err(ParseErrorKind::FormatSpecific(message));
    }
    Ok(cost)
}

pub fn parse_coordinate(text: &str) -> Result<f64, ParseErrorKind> {
    text_input::parse_number(text)
        .filter(|value| value.abs() <= MAX_COORDINATE)
        .ok_or_else(|| ParseErrorKind::InvalidCoordinate(text.into()))
}

/// Returns the lines of `text` with 1-based numbers. Accepts LF, CRLF and CR line endings.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Like [`numbered_lines`], but trims each line and skips blank lines and comments.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text).filter_map(|(number, line)| Some((number, text_input::trim_content_line(line)?)))
}

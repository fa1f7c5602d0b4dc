//! Reads a pasted trace: the states that a program in any language expanded, as it printed them.
//!
//! - `tokens` splits a line, and `annotations` and `keywords` recognize what surrounds its states.
//! - `boards` reads a sliding puzzle's states, and `named_states` those of any other problem, from a `name_index`.
//! - `assembly` decides which lines are expansions, as opposed to a title or the solution.

mod annotations;
mod assembly;
mod boards;
mod error;
mod keywords;
mod line;
mod name_index;
mod named_states;
mod tokens;

use super::{StateNameParser, Trace, to_scenario_error};
use crate::i18n::Message;
use crate::problems::puzzle::Board;
use crate::problems::{AnyProblem, Naming, ValidationError};
use crate::python::limits::MAX_TRACE_BYTES;
use crate::scenario::{Scenario, ScenarioError, ScenarioErrorKind};
use crate::search::StateId;
use assembly::TraceAssembler;
use boards::BoardReader;
use error::LineError;
use line::{LineContent, is_comment_line, iter_lines};
use name_index::NameIndex;
use named_states::NamedStateReader;

/// A word is split into names only if it and the list of known states are at most this long.
const MAX_CONCATENATED_LENGTH: usize = 400;

enum LineReader {
    Boards(BoardReader),
    Names(Box<NamedStateReader>),
}

fn create_error(message: Message) -> ScenarioError {
    ScenarioError::at_field("", ScenarioErrorKind::Custom(message))
}

/// Reads `line` as names without separators, such as `SAB`.
fn read_concatenated_names(problem: &AnyProblem, line: &str) -> Option<LineContent> {
    let word = line.trim();
    if word.len() > MAX_CONCATENATED_LENGTH || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let names = StateNameParser::new(problem).parse_list(word);
    let states = names.into_iter().map(|name| name.state).collect::<Option<Vec<StateId>>>()?;
    Some(LineContent { states, ..LineContent::default() })
}

/// Reads `text`, which lists states of `scenario`'s problem in the order of their expansion.
///
/// # Errors
///
/// Fails at the first line that is unknown or ambiguous, with [`crate::scenario::Location::Text`], or if `text` is
/// too large or names no state.
pub fn read_text(scenario: &Scenario, text: &str) -> Result<Trace, ScenarioError> {
    if text.len() > MAX_TRACE_BYTES {
        return Err(create_error(Message::new("user_run.text.too_large").count(MAX_TRACE_BYTES / 1_000_000)));
    }
    let problem = &scenario.problem;
    let space = problem.definition().indexed_state_space().map_err(to_scenario_error)?;
    let start = *space.starts().first().ok_or_else(|| to_scenario_error(ValidationError::NoStart))?;
    let content_lines = iter_lines(text).map(|(_, line)| line).filter(|line| !is_comment_line(line));
    let is_single_line = content_lines.clone().nth(1).is_none();
    let has_number_column = annotations::has_number_column(content_lines.clone());
    let has_boards = problem.kind().metadata().naming == Naming::Boards;
    let mut reader = match Board::parse(&problem.name(start), None) {
        Ok(board) if has_boards => LineReader::Boards(BoardReader::new(board.shape(), has_number_column)),
        _ => {
            let index = NameIndex::new(problem, space.clone());
            LineReader::Names(Box::new(NamedStateReader::new(index, content_lines, has_number_column)))
        }
    };
    let locate = |(line, error): (u32, LineError)| error.into_scenario_error(text, line, problem, start);
    let mut assembler = TraceAssembler::new(space);
    for (line_number, line) in iter_lines(text) {
        if line.contains('\0') {
            return Err(locate((line_number, LineError::Encoding)));
        }
        let result = match &mut reader {
            LineReader::Boards(reader) if is_comment_line(line) && reader.unfinished_line().is_none() => continue,
            LineReader::Names(reader)
                if is_comment_line(line) && reader.index.find_exact_name(line.trim()).is_none() =>
            {
                continue;
            }
            LineReader::Boards(reader) => reader.read_line(line, line_number),
            LineReader::Names(reader) => reader.read_line(line).or_else(|error| {
                let is_small = is_single_line && reader.index.state_count() <= MAX_CONCATENATED_LENGTH;
                is_small.then(|| read_concatenated_names(problem, line)).flatten().ok_or(error)
            }),
        };
        if let (Err(error), LineReader::Boards(reader)) = (&result, &mut reader) {
            if matches!(error, LineError::MissingRows) {
                return Err(locate((reader.unfinished_line().unwrap_or(line_number), LineError::MissingRows)));
            }
            reader.discard_rows();
        }
        let result = match result {
            Ok(content) => assembler.add_line(line_number, content),
            Err(_) if line.contains(char::REPLACEMENT_CHARACTER) => {
                assembler.add_error(line_number, LineError::Encoding)
            }
            Err(error) => assembler.add_error(line_number, error),
        };
        result.map_err(locate)?;
        if assembler.is_finished() {
            break;
        }
    }
    if let LineReader::Boards(reader) = &reader
        && let Some(line) = reader.unfinished_line()
    {
        return Err(locate((line, LineError::MissingRows)));
    }
    let trace = assembler.finish().map_err(locate)?;
    if trace.expansions.is_empty() {
        return Err(create_error(Message::new("user_run.text.empty")));
    }
    Ok(trace)
}

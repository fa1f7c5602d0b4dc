//! The reasons why a pasted trace cannot be read.

use super::line::iter_lines;
use super::tokens::normalize_line;
use crate::i18n::Message;
use crate::problems::AnyProblem;
use crate::problems::puzzle::BoardError;
use crate::problems::text_input::excerpt;
use crate::scenario::{Location, ScenarioError, ScenarioErrorKind};
use crate::search::StateId;

#[derive(Clone, Debug)]
pub enum LineError {
    /// `text` names no state. The line has `state_count` states that are known.
    UnknownName {
        text: String,
        state_count: usize,
    },
    /// `text` matches each of `states` equally well.
    Ambiguous {
        text: String,
        states: Vec<StateId>,
    },
    /// The line has several states, although the trace began with one on each line.
    SeveralStates([StateId; 2]),
    Board(BoardError),
    TileCount {
        found: usize,
        expected: usize,
    },
    /// A row is one tile short, and the position of the blank is unclear.
    MissingBlank,
    /// The board that begins on the line has too few rows.
    MissingRows,
    /// The line has a character that indicates a wrong encoding.
    Encoding,
    TooManyStates(usize),
}

impl LineError {
    /// Returns the one-based column of the error in `line_text`, or 1 if it concerns the whole line.
    fn find_column(&self, line_text: &str) -> usize {
        let (LineError::UnknownName { text, .. } | LineError::Ambiguous { text, .. }) = self else { return 1 };
        let line_text = normalize_line(line_text);
        1 + line_text.rfind(text).map_or(0, |offset| line_text[..offset].chars().count())
    }

    /// Returns the error at the one-based `line` of `text`, a trace of `problem` with the start state `start`.
    pub fn into_scenario_error(self, text: &str, line: u32, problem: &AnyProblem, start: StateId) -> ScenarioError {
        let line_text = iter_lines(text).find(|&(number, _)| number == line).map_or("", |(_, line_text)| line_text);
        let location = Location::Text { line: line as usize, column: self.find_column(line_text) };
        let name = |state: StateId| excerpt(&problem.name(state));
        let cause = match self {
            LineError::UnknownName { text, .. } => {
                Message::new("user_run.text.unknown_name").with("text", excerpt(&text)).with("start", name(start))
            }
            LineError::Ambiguous { text, states } => {
                let names = states.into_iter().take(3).map(|state| Message::verbatim(name(state))).collect();
                Message::new("user_run.text.ambiguous").with("text", excerpt(&text)).with_all(
                    "names",
                    names,
                    "join.list",
                )
            }
            LineError::SeveralStates([first, second]) => {
                Message::new("user_run.text.several_states").with("first", name(first)).with("second", name(second))
            }
            LineError::Board(error) => error.message(),
            LineError::TileCount { found, expected } => Message::new("user_run.text.tile_count")
                .count(found)
                .with("expected", expected)
                .with("start", name(start)),
            LineError::MissingBlank => Message::new("user_run.text.missing_blank"),
            LineError::MissingRows => Message::new("user_run.text.missing_rows"),
            LineError::Encoding => Message::new("user_run.text.encoding"),
            LineError::TooManyStates(limit) => Message::new("user_run.text.too_many_states").count(limit),
        };
        ScenarioError { location, kind: ScenarioErrorKind::Custom(cause) }
    }
}

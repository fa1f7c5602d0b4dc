//! Errors from parsing a board.

use super::MAX_CELLS;
use crate::i18n::{Lang, Message};

/// Rows and columns are one-based.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum BoardError {
    Empty,
    TooLarge,
    /// A single row whose tile count is not a square.
    NoShape {
        tiles: usize,
    },
    BadShape {
        rows: usize,
        columns: usize,
    },
    Ragged {
        row: usize,
        tiles: usize,
        expected: usize,
    },
    NotATile {
        text: String,
        row: usize,
        column: usize,
    },
    OutOfRange {
        text: String,
        row: usize,
        column: usize,
        max_tile: usize,
    },
    DuplicateTile {
        tile: u8,
        first: (usize, usize),
        second: (usize, usize),
        missing: u8,
    },
}

impl BoardError {
    pub fn message(&self) -> Message {
        let cell = |(row, column): (usize, usize)| Message::new("board.cell").with("row", row).with("column", column);
        let tile = |tile: u8| Message::new(if tile == 0 { "board.blank" } else { "board.tile" }).with("tile", tile);
        match self {
            BoardError::Empty => Message::new("board.empty"),
            BoardError::TooLarge => Message::new("board.too_large").count(MAX_CELLS),
            BoardError::NoShape { tiles } => Message::new("board.no_shape").count(*tiles),
            BoardError::BadShape { rows, columns } => {
                Message::new("board.bad_shape").with("rows", rows).with("columns", columns)
            }
            BoardError::Ragged { row, tiles, expected } => {
                Message::new("board.ragged").with("row", row).count(*tiles).with("expected", expected)
            }
            BoardError::NotATile { text, row, column } => {
                Message::new("board.not_a_tile").with("found", text).with_message("cell", cell((*row, *column)))
            }
            BoardError::OutOfRange { text, row, column, max_tile } => Message::new("board.out_of_range")
                .with("found", text)
                .with_message("cell", cell((*row, *column)))
                .with("highest", max_tile),
            BoardError::DuplicateTile { tile: repeated, first, second, missing } => Message::new("board.repeated")
                .with_message("tile", tile(*repeated))
                .with_message("first", cell(*first))
                .with_message("second", cell(*second))
                .with_message("missing", tile(*missing)),
        }
    }
}

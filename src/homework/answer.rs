//! A student's answer as typed: rows of text cells, which each question type interprets.

use crate::problems::text_input::normalize_char;
use crate::search::{Cost, Formula, FormulaErrorKind};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer(pub Vec<Vec<String>>);

impl Answer {
    pub const MAX_ROWS: usize = 200;
    pub const MAX_CELLS: usize = 200;
    /// The maximum length of a cell, in characters.
    pub const MAX_CELL_LENGTH: usize = 10_000;

    /// Creates an answer with one row for each of `cells`.
    pub fn from_rows(cells: impl IntoIterator<Item = impl ToString>) -> Answer {
        Answer(cells.into_iter().map(|cell| vec![cell.to_string()]).collect())
    }

    /// Creates an answer whose first row selects the option indices in `options`.
    pub fn from_selection(options: impl IntoIterator<Item = usize>) -> Answer {
        Answer(vec![options.into_iter().map(|option| option.to_string()).collect()])
    }

    pub fn row(&self, row: usize) -> &[String] {
        self.0.get(row).map_or(&[], Vec::as_slice)
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.row(row).get(column).map_or("", String::as_str)
    }

    /// Returns the first cell of `row`, trimmed.
    pub fn text(&self, row: usize) -> &str {
        self.cell(row, 0).trim()
    }

    pub fn is_selected(&self, row: usize, option: usize) -> bool {
        self.row(row).contains(&option.to_string())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().flatten().all(|cell| cell.trim().is_empty())
    }

    pub fn is_within_limits(&self) -> bool {
        self.0.len() <= Answer::MAX_ROWS
            && self.0.iter().all(|row| row.len() <= Answer::MAX_CELLS)
            && self.0.iter().flatten().all(|cell| cell.chars().count() <= Answer::MAX_CELL_LENGTH)
    }

    pub fn row_mut(&mut self, row: usize) -> &mut Vec<String> {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        &mut self.0[row]
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = self.row_mut(row);
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    pub fn toggle(&mut self, row: usize, option: usize) {
        let cells = self.row_mut(row);
        let option = option.to_string();
        match cells.iter().position(|cell| *cell == option) {
            Some(index) => {
                cells.remove(index);
            }
            None => cells.push(option),
        }
    }
}

/// Parses a typed number, optionally with its derivation or a unit: `7`, `３＋４`, `f = 3 + 4 = 7`, `7 个`.
pub fn parse_number(text: &str) -> Option<Cost> {
    let result = text.rsplit(|c| normalize_char(c) == '=').next()?.trim().trim_end_matches(['.', '。']);
    let units = ["个节点", "个", "步", "次", "nodes", "moves", "steps"];
    let result = units.iter().find_map(|unit| result.strip_suffix(unit)).unwrap_or(result);
    Formula::parse(result).ok()?.bind(|_| Err::<(), _>(FormulaErrorKind::Character)).ok()?.evaluate(|()| None)
}

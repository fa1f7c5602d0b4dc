//! Reads a sliding puzzle: a start board, and optionally its size and a goal board.

use super::reader::{Content, Reader, Reading, Source, Support};
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, WarningKind, Warnings, content_lines};
use crate::problems::AnyProblem;
use crate::problems::puzzle::{Board, BoardError, Move, Puzzle, Shape};
use crate::problems::text_input::{normalize_char, parse_u32};
use std::rc::Rc;

/// Enough for two boards of 12 rows, with a size and labels.
const MAX_LINES: usize = 32;
const GOAL_LABELS: [&str; 6] = ["goal", "final", "target", "end", "目标", "终"];

/// Returns the reading of a puzzle from `start` to `goal`, or to the ordered board if that is `None`.
pub fn create_puzzle_reading(start: Board, goal: Option<Board>, mut warnings: Warnings) -> Reading {
    let goal = goal.unwrap_or_else(|| {
        let ordered = Board::ordered(start.shape());
        warnings.add_text(WarningKind::DefaultGoal, &ordered.name());
        ordered
    });
    let problem = AnyProblem::Puzzle(Rc::new(Puzzle { start, goal, moves: Move::LURD }));
    // Four numbers are a permutation too easily for that to be evidence.
    let support = if start.shape().cell_count() > 4 { Support::Confirmed } else { Support::Consistent };
    Reading::new(InputFormat::Board, Ok(Content::Problem(problem, warnings))).with_support(support)
}

/// Splits `line` into its label, such as `Goal state:`, and the tiles after it. Either may be empty.
fn split_label(line: &str) -> (&str, &str) {
    if let Some((label, tiles)) = line.split_once([':', '：', '=']) {
        return (label, tiles.trim());
    }
    let is_word_letter =
        |symbol: char| symbol.is_alphabetic() && !symbol.is_ascii_hexdigit() && !"xX空".contains(symbol);
    let is_label =
        line.replace("None", "").replace("null", "").chars().filter(|&symbol| is_word_letter(symbol)).count() >= 2;
    if is_label { (line, "") } else { ("", line) }
}

/// Returns the shape that `line` states as `3` or `3 4`.
fn parse_size_line(line: &str) -> Option<Shape> {
    let line: String = line.chars().map(normalize_char).collect();
    let words = line.split([' ', '\t', ',', ';', '×', '*']).filter(|word| !word.is_empty());
    match words.take(3).map(parse_u32).collect::<Option<Vec<_>>>()?[..] {
        [side] => Shape::new(side as usize, side as usize),
        [rows, columns] => Shape::new(rows as usize, columns as usize),
        _ => None,
    }
}

/// Parses `rows` as one board, or as two of the same shape, which must be `size` if that is given.
fn parse_boards(rows: &[&str], size: Option<Shape>) -> Result<(Board, Option<Board>), BoardError> {
    let parse = |rows: &[&str]| {
        let board = Board::parse(&rows.join("\n"), size)?;
        let tiles = board.shape().cell_count();
        if size.is_none_or(|size| size == board.shape()) { Ok(board) } else { Err(BoardError::NoShape { tiles }) }
    };
    let (first_half, second_half) = rows.split_at(rows.len() / 2);
    match (parse(rows), parse(first_half), parse(second_half)) {
        (Ok(board), ..) => Ok((board, None)),
        (_, Ok(first), Ok(second)) if first.shape() == second.shape() => Ok((first, Some(second))),
        (Err(error), ..) => Err(error),
    }
}

pub struct BoardReader;

impl Reader for BoardReader {
    fn read(&self, source: &Source) -> Vec<Reading> {
        let lines: Vec<(usize, &str)> = content_lines(source.text).take(MAX_LINES + 1).collect();
        if lines.len() > MAX_LINES {
            return Vec::new();
        }
        let mut rows: Vec<&str> = Vec::new();
        let mut is_goal_first = false;
        for (_, line) in lines {
            let (label, tiles) = split_label(line);
            // A name with a colon begins a row of an adjacency list.
            if !tiles.is_empty() && (1..3).contains(&label.trim().len()) {
                return Vec::new();
            }
            let label = label.to_lowercase();
            is_goal_first |= rows.len() <= 1
                && GOAL_LABELS.iter().any(|word| label.starts_with(word))
                && rows.iter().all(|row| parse_size_line(row).is_some());
            if tiles.chars().any(|symbol| !matches!(symbol, ',' | ';' | '\t' | ' ')) {
                rows.push(tiles);
            }
        }
        let size = rows.first().and_then(|row| parse_size_line(row));
        let sized_boards = size.and_then(|size| parse_boards(&rows[1..], Some(size)).ok());
        match sized_boards.map_or_else(|| parse_boards(&rows, None), Ok) {
            Ok((goal, Some(start))) if is_goal_first => {
                vec![create_puzzle_reading(start, Some(goal), Warnings::default())]
            }
            Ok((start, goal)) => vec![create_puzzle_reading(start, goal, Warnings::default())],
            Err(error) if source.is_requested(InputFormat::Board) => {
                let error = ParseError::from(ParseErrorKind::FormatSpecific(error.message()));
                vec![Reading::new(InputFormat::Board, Err(error))]
            }
            Err(_) => Vec::new(),
        }
    }
}

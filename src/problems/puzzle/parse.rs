//! Parses a board in any common notation.

use super::{Board, BoardError, MAX_CELLS, Shape};
use crate::problems::text_input::normalize_char;

/// Longer text, in bytes, is rejected without parsing.
const MAX_TEXT_BYTES: usize = 4096;

fn parse_tile(text: &str) -> Option<usize> {
    let is_blank = matches!(text, "" | "_" | "__" | "*" | "x" | "X" | "-" | "." | "#" | "□" | "空" | "None" | "null");
    match text.len() {
        _ if is_blank => Some(0),
        1 => usize::from_str_radix(text, 16).ok(),
        _ => text.parse().ok(),
    }
}

/// Rewrites `text` if `_` or `-` separates its rows or tiles, as in `413_726_x58` and `1-2-3-0`. Either is a separator
/// only if the blank is written some other way.
fn replace_joiners(text: String) -> String {
    let has_other_blank = text
        .split(['-', '_'])
        .any(|part| part == "0" || part.contains(['x', 'X']) || part.len() > 2 && part.contains('0'));
    if !has_other_blank || text.trim().contains(|c: char| c.is_whitespace() || matches!(c, ',' | '/')) {
        return text;
    }
    let separator = if text.contains('_') { '_' } else { '-' };
    let has_single_tiles = text.split(separator).any(|part| part.trim().len() == 1);
    text.replace(separator, if has_single_tiles { " " } else { "/" }).replace('-', " ")
}

/// Splits `row` into cells. An empty cell between commas or tabs is the blank, as in spreadsheet exports.
fn split_cells(row: &str) -> Vec<&str> {
    if row.chars().all(|c| c == ',' || c.is_whitespace()) {
        return Vec::new();
    }
    let cells = row.split([',', '\t']);
    cells.flat_map(|cell| if cell.trim().is_empty() { vec![""] } else { cell.split_whitespace().collect() }).collect()
}

fn split_rows(text: &str) -> Vec<Vec<String>> {
    let text: String = text.chars().map(normalize_char).filter(|c| !matches!(c, '"' | '\'')).collect();
    let text = replace_joiners(text);
    let line_count = text.lines().filter(|line| !line.trim().is_empty()).count();
    // `;` and `|` separate rows in single-line text, and tiles in multi-line text.
    let text = text
        .replace(';', if line_count > 1 { "," } else { "\n" })
        .replace('|', if line_count > 1 { " " } else { "\n" });
    let rows =
        text.split(['\n', '\r', '/', '[', ']', '(', ')', '{', '}']).map(split_cells).filter(|row| !row.is_empty());
    let mut rows: Vec<Vec<&str>> = rows.collect();
    // If the blank is explicit, an empty cell is only a redundant separator.
    if rows.iter().flatten().any(|cell| !cell.is_empty() && (parse_tile(cell) == Some(0) || cell.contains('_'))) {
        for row in &mut rows {
            row.retain(|cell| !cell.is_empty());
        }
    }
    let lengths = || rows.iter().flatten().map(|cell| cell.chars().count());
    let has_hex_digit = rows.iter().flatten().any(|cell| cell.contains(['a', 'A']));
    if lengths().all(|length| length > 1) && lengths().sum::<usize>() <= if has_hex_digit { 16 } else { 10 } {
        // Digits without separators, as in `283164705`, `283 164 705` and `1234/5678/9ABC/DEF0`.
        return rows.iter().flatten().map(|row| row.chars().map(String::from).collect()).collect();
    }
    rows.into_iter().map(|row| row.into_iter().map(String::from).collect()).collect()
}

fn infer_shape(rows: &[Vec<String>], expected: Option<Shape>) -> Result<Shape, BoardError> {
    let tiles: usize = rows.iter().map(Vec::len).sum();
    match rows {
        [] => Err(BoardError::Empty),
        _ if tiles > MAX_CELLS => Err(BoardError::TooLarge),
        [_] => {
            let shapes = [expected, Shape::new(tiles.isqrt(), tiles.isqrt())];
            shapes.into_iter().flatten().find(|shape| shape.cell_count() == tiles).ok_or(BoardError::NoShape { tiles })
        }
        _ => {
            // Report the row whose length differs from the majority, even if it is the first.
            let count_rows_with_length = |length: &usize| rows.iter().filter(|row| row.len() == *length).count();
            let columns = rows.iter().map(Vec::len).rev().max_by_key(count_rows_with_length).unwrap_or_default();
            if let Some(row) = rows.iter().position(|row| row.len() != columns) {
                return Err(BoardError::Ragged { row: row + 1, tiles: rows[row].len(), expected: columns });
            }
            Shape::new(rows.len(), columns).ok_or(BoardError::BadShape { rows: rows.len(), columns })
        }
    }
}

impl Board {
    /// Parses `text`. A single row of tiles takes the `expected` shape if its count matches, and is otherwise square.
    ///
    /// ```
    /// use searchlab::problems::puzzle::Board;
    /// assert_eq!(Board::parse("283 164 7_5", None).unwrap().name(), "2 8 3/1 6 4/7 0 5");
    /// ```
    pub fn parse(text: &str, expected: Option<Shape>) -> Result<Board, BoardError> {
        let (shape, tiles) = parse_cells(text, expected, None)?;
        Ok(Board::from_fn(shape, |cell| tiles[cell].unwrap_or_default()))
    }
}

/// Like [`Board::parse`], but `?` is a wildcard, returned as `None`.
pub fn parse_pattern(text: &str, expected: Option<Shape>) -> Result<(Shape, Vec<Option<u8>>), BoardError> {
    parse_cells(text, expected, Some("?"))
}

fn parse_cells(
    text: &str,
    expected: Option<Shape>,
    wildcard: Option<&str>,
) -> Result<(Shape, Vec<Option<u8>>), BoardError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(BoardError::TooLarge);
    }
    let rows = split_rows(text);
    for (row, cells) in rows.iter().enumerate() {
        if let Some(column) = cells.iter().position(|cell| parse_tile(cell).is_none() && wildcard != Some(cell)) {
            return Err(BoardError::NotATile { text: cells[column].clone(), row: row + 1, column: column + 1 });
        }
    }
    let shape = infer_shape(&rows, expected)?;
    let location = |cell: usize| (shape.coordinates(cell).0 + 1, shape.coordinates(cell).1 + 1);
    let mut tiles: Vec<Option<u8>> = Vec::new();
    for (cell, text) in rows.into_iter().flatten().enumerate() {
        let tile = parse_tile(&text);
        if tile.is_some_and(|tile| tile >= shape.cell_count()) {
            let (row, column) = location(cell);
            return Err(BoardError::OutOfRange { text, row, column, max_tile: shape.cell_count() - 1 });
        }
        tiles.push(tile.map(|tile| tile as u8));
    }
    for (second, tile) in tiles.iter().enumerate().filter_map(|(cell, &tile)| Some((cell, tile?))) {
        if let Some(first) = tiles[..second].iter().position(|&earlier| earlier == Some(tile)) {
            let missing = (0..).find(|&tile| !tiles.contains(&Some(tile))).unwrap_or_default();
            return Err(BoardError::DuplicateTile { tile, first: location(first), second: location(second), missing });
        }
    }
    Ok((shape, tiles))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_notations_parse_to_the_same_board() {
        for text in [
            "283164705",
            "283/164/705",
            "283_164_7x5",
            "283-164-705",
            "2-8-3-1-6-4-7-0-5",
            "2-8-3_1-6-4_7-x-5",
            "2831647_5",
            "283 164 7_5",
            "2 8 3 / 1 6 4 / 7 _ 5",
            "2 8 3\r\n\r\n1 6 4\r\n7 0 5\r\n",
            "[[2,8,3],[1,6,4],[7,0,5]]",
            "[[2, 8, 3],\n [1, 6, 4],\n [7, None, 5]]",
            "(2,8,3,1,6,4,7,0,5)",
            "２，８，３；１，６，４；７，０，５",
            "２８３１６４７０５",
            "2\t8\t3\n1\t6\t4\n7\t\t5",
            "2;8;3\n1;6;4\n7;;5",
            "2,8,3,\n1,6,4,\n7,0,5,\n,,,",
            "| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | * | 5 |",
            "\"2 8 3/1 6 4/7 空 5\"",
        ] {
            assert_eq!(Board::parse(text, None).map(|board| board.name()), Ok("2 8 3/1 6 4/7 0 5".into()), "{text}");
        }
    }

    #[test]
    fn hexadecimal_tiles_are_10_to_15() {
        for text in [
            "1234-5678-9ABC-DEF0",
            "123456789abcdef0",
            "1 2 3 4\n5 6 7 8\n9 A B C\nD E F x",
            "1-2-3-4-5-6-7-8-9-a-b-c-d-e-f-0",
        ] {
            let name = Board::parse(text, None).map(|board| board.name());
            assert_eq!(name, Ok("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0".into()), "{text}");
        }
    }

    #[test]
    fn one_row_takes_the_expected_shape_or_a_square() {
        let name = |text, shape| Board::parse(text, shape).map(|board| board.name());
        assert_eq!(name("123450", Shape::new(2, 3)), Ok("1 2 3/4 5 0".into()));
        assert_eq!(name("123450", Shape::new(3, 3)), Err(BoardError::NoShape { tiles: 6 }));
        let fifteen = name("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", Shape::new(3, 3));
        assert_eq!(fifteen, Ok("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0".into()));
    }

    #[test]
    fn errors_report_their_location() {
        let error = |text| Board::parse(text, None).unwrap_err();
        assert_eq!(
            error("283/164/708"),
            BoardError::DuplicateTile { tile: 8, first: (1, 2), second: (3, 3), missing: 5 }
        );
        assert_eq!(error("2 8/1 6 4/7 0 5"), BoardError::Ragged { row: 1, tiles: 2, expected: 3 });
        assert_eq!(error("2 8 3/1 q 4/7 0 5"), BoardError::NotATile { text: "q".into(), row: 2, column: 2 });
        assert_eq!(error("283164795"), BoardError::OutOfRange { text: "9".into(), row: 3, column: 2, max_tile: 8 });
        assert_eq!(error("1/2/0"), BoardError::BadShape { rows: 3, columns: 1 });
        assert_eq!(error(" \n"), BoardError::Empty);
    }
}

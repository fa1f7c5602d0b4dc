//! Reads the boards of a sliding puzzle: several on a line, one on a line, or one row on a line.

use super::annotations::{Annotation, match_annotation, measure_numbering};
use super::error::LineError;
use super::keywords::Keyword;
use super::line::LineContent;
use super::tokens::{Token, TokenKind, normalize_line, tokenize};
use crate::problems::puzzle::{Board, Shape};
use crate::search::StateId;

/// With at most this many cells, every digit is a tile.
const MAX_SINGLE_DIGIT_CELLS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Tile(u8),
    /// A character that is the blank if the board has no other, and otherwise punctuation.
    Placeholder(char),
    Open,
    Close,
    Separator,
}

/// A row of a board that is written on several lines.
struct Row {
    /// Each tile with its byte offset in the line. The blank may be missing.
    tiles: Vec<(u8, usize)>,
    /// The index of an empty cell between two separators.
    empty_cell: Option<usize>,
    line_length: usize,
}

pub struct BoardReader {
    shape: Shape,
    has_number_column: bool,
    /// The rows of an unfinished board, and the number of its first line.
    rows: Vec<Row>,
    first_row_line: u32,
}

/// Returns the tiles among `items` with their offsets. The rarest placeholder is the blank if there is no tile 0 and
/// `is_complete` rejects the number of tiles without it.
fn collect_tiles(items: &[(Item, usize)], is_complete: impl Fn(usize) -> bool) -> Vec<(u8, usize)> {
    let collect = |blank: Option<char>| -> Vec<(u8, usize)> {
        let to_tile = |&(item, offset): &(Item, usize)| match item {
            Item::Tile(tile) => Some((tile, offset)),
            Item::Placeholder(c) if Some(c) == blank => Some((0, offset)),
            _ => None,
        };
        items.iter().filter_map(to_tile).collect()
    };
    let tiles = collect(None);
    if tiles.iter().any(|&(tile, _)| tile == 0) {
        return tiles;
    }
    let is_present = |&c: &char| items.iter().any(|&(item, _)| item == Item::Placeholder(c));
    let mut readings = PLACEHOLDERS.into_iter().filter(is_present).map(|blank| collect(Some(blank)));
    readings.find(|tiles| is_complete(tiles.len())).unwrap_or(tiles)
}

/// The characters that may stand for the blank, the likeliest first.
const PLACEHOLDERS: [char; 6] = ['_', '*', '□', '#', '.', '-'];

impl BoardReader {
    pub fn new(shape: Shape, has_number_column: bool) -> BoardReader {
        BoardReader { shape, has_number_column, rows: Vec::new(), first_row_line: 0 }
    }

    /// The number of the first line of a board that lacks some of its rows.
    pub fn unfinished_line(&self) -> Option<u32> {
        (!self.rows.is_empty()).then_some(self.first_row_line)
    }

    pub fn discard_rows(&mut self) {
        self.rows.clear();
    }

    /// Appends the items of the word `token`. Returns `false`, and appends nothing, if it is not made of tiles.
    fn push_word(&self, token: &Token, items: &mut Vec<(Item, usize)>) -> bool {
        let cell_count = self.shape.cell_count();
        let radix = if cell_count > MAX_SINGLE_DIGIT_CELLS { 16 } else { 10 };
        let to_item = |c: char| match c {
            'x' | 'X' | '空' => Some(Item::Tile(0)),
            '.' | '-' => Some(Item::Placeholder(c)),
            _ => c.to_digit(radix).map(|digit| Item::Tile(digit as u8)),
        };
        let whole_tile = match token.text {
            "None" | "null" => Some(0),
            text => text.parse().ok().filter(|_| cell_count > MAX_SINGLE_DIGIT_CELLS && text.len() <= 2),
        };
        let is_made_of_tiles = token.text.chars().all(|c| to_item(c).is_some());
        match whole_tile {
            Some(tile) => items.push((Item::Tile(tile), token.offset + token.text.len() - 1)),
            None if is_made_of_tiles => {
                items.extend(
                    token.text.char_indices().filter_map(|(index, c)| Some((to_item(c)?, token.offset + index))),
                );
            }
            None => return false,
        }
        true
    }

    /// Returns the items of `tokens` without annotations, and whether any word is neither a tile nor a keyword.
    fn scan(&self, tokens: &[Token], content: &mut LineContent) -> (Vec<(Item, usize)>, bool) {
        let mut items = Vec::new();
        let mut has_unknown_word = false;
        let mut has_tile = false;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let annotation = match_annotation(&tokens[index..], has_tile).filter(|_| token.text != "#");
            match (annotation, token.kind) {
                (Some(Annotation::Skip(length)), _) => index += length - 1,
                (Some(Annotation::Rest), _) => break,
                (Some(Annotation::Keyword(keyword)), _) => content.note_keyword(keyword),
                (None, TokenKind::Word) if self.push_word(token, &mut items) => has_tile = true,
                (None, TokenKind::Word) => has_unknown_word = true,
                (None, TokenKind::Open) => items.push((Item::Open, token.offset)),
                (None, TokenKind::Close) => items.push((Item::Close, token.offset)),
                (None, TokenKind::Separator) => items.push((Item::Separator, token.offset)),
                (None, _) => items.extend(token.text.chars().next().map(|c| (Item::Placeholder(c), token.offset))),
            }
            index += 1;
        }
        (items, has_unknown_word)
    }

    /// Returns the tiles of the whole boards among `items`, without the other numbers of the line.
    fn find_whole_boards(&self, items: &[(Item, usize)]) -> Option<Vec<(u8, usize)>> {
        let cell_count = self.shape.cell_count();
        let is_board = |tiles: &Vec<(u8, usize)>| tiles.len() == cell_count;
        let collect_board = |items: &[(Item, usize)]| collect_tiles(items, |count| count == cell_count);
        let all_tiles = collect_tiles(items, |count| count.is_multiple_of(cell_count));
        if all_tiles.len() <= cell_count {
            return Some(all_tiles).filter(is_board);
        }
        let mut open_indices = Vec::new();
        let mut bracketed = Vec::new();
        for (index, &(item, _)) in items.iter().enumerate() {
            if item == Item::Open {
                open_indices.push(index);
            } else if item == Item::Close
                && let Some(start) = open_indices.pop().filter(|start| index - start <= 4 * cell_count)
                && let Some(tiles) = Some(collect_board(&items[start..index])).filter(is_board)
            {
                bracketed.extend(tiles);
                open_indices.clear();
            }
        }
        let delimited = items.split(|&(item, _)| matches!(item, Item::Separator | Item::Open | Item::Close));
        let is_adjacent = |first: &(Item, usize), second: &(Item, usize)| first.1 + 1 == second.1;
        let words = delimited.clone().flat_map(|items| items.chunk_by(is_adjacent));
        let readings = [
            bracketed,
            delimited.map(collect_board).filter(is_board).flatten().collect(),
            words.map(collect_board).filter(is_board).flatten().collect(),
        ];
        // So many other numbers would be a mistyped board.
        let omits_no_board = |tiles: &Vec<_>| !tiles.is_empty() && tiles.len() + cell_count > all_tiles.len() + 1;
        let is_list = all_tiles.len().is_multiple_of(cell_count);
        readings.into_iter().find(omits_no_board).or(is_list.then_some(all_tiles))
    }

    fn create_state(&self, tiles: impl Iterator<Item = u8>) -> Result<StateId, LineError> {
        let tiles: Vec<u8> = tiles.collect();
        if let Some(board) = Board::from_tiles(self.shape, &tiles) {
            return Ok(board.state());
        }
        let text = tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        Board::parse(&text, Some(self.shape)).map(|board| board.state()).map_err(LineError::Board)
    }

    /// Returns the state of the complete `self.rows`. A missing blank is in an empty cell, or in the column that the
    /// other rows have and its row lacks.
    fn join_rows(&mut self) -> Result<StateId, LineError> {
        let rows = std::mem::take(&mut self.rows);
        let columns = self.shape.columns();
        let full_row = rows.iter().find(|row| row.tiles.len() == columns);
        let mut tiles = Vec::new();
        for row in &rows {
            let row_start = tiles.len();
            tiles.extend(row.tiles.iter().map(|&(tile, _)| tile));
            if row.tiles.len() < columns {
                let is_aligned = |&blank: &usize| {
                    let offsets = full_row.into_iter().flat_map(|full_row| &full_row.tiles).enumerate();
                    let offsets = offsets.filter(|&(column, _)| column != blank).map(|(_, tile)| tile.1);
                    // A line that stops short of the last column may instead have printed the blank as nothing.
                    let reaches_column = full_row.is_some_and(|full_row| full_row.tiles[blank].1 < row.line_length);
                    reaches_column && offsets.eq(row.tiles.iter().map(|tile| tile.1))
                };
                let blank = row.empty_cell.or_else(|| (0..columns).find(is_aligned)).ok_or(LineError::MissingBlank)?;
                tiles.insert(row_start + blank, 0);
            }
        }
        self.create_state(tiles.into_iter())
    }

    /// Returns the state of `line` if that is one board of decimal tiles and nothing else. Long traces consist of such
    /// lines, which need no tokens.
    fn read_plain_board(&self, line: &str) -> Option<StateId> {
        let words = line.split([' ', ',', '/', '[', ']', '(', ')']).filter(|word| !word.is_empty());
        let tiles: Option<Vec<u8>> = if self.shape.cell_count() <= MAX_SINGLE_DIGIT_CELLS {
            words.flat_map(str::bytes).map(|byte| byte.is_ascii_digit().then(|| byte - b'0')).collect()
        } else {
            words.map(|word| word.parse().ok()).collect()
        };
        Board::from_tiles(self.shape, &tiles?).map(|board| board.state())
    }

    /// Reads `raw_line`, whose number is `line_number`. A row gives no state until it completes a board.
    pub fn read_line(&mut self, raw_line: &str, line_number: u32) -> Result<LineContent, LineError> {
        if let Some(state) = self.read_plain_board(raw_line).filter(|_| self.rows.is_empty()) {
            return Ok(LineContent { states: vec![state], ..LineContent::default() });
        }
        let line = normalize_line(raw_line);
        let tokens = tokenize(&line);
        let (cell_count, columns) = (self.shape.cell_count(), self.shape.columns());
        let mut content = LineContent::default();
        let is_numbered = self.has_number_column && tokens.first().is_some_and(Token::is_number);
        let (mut items, mut has_unknown_word) = self.scan(&tokens, &mut content);
        let is_board_or_row = |count| count == cell_count || count == columns;
        let has_colon = tokens.get(1).is_some_and(|token| token.kind == TokenKind::Assign);
        if has_colon || !is_board_or_row(collect_tiles(&items, is_board_or_row).len()) {
            let skipped_count = measure_numbering(&tokens).max(usize::from(is_numbered));
            if skipped_count > 0 {
                (items, has_unknown_word) = self.scan(&tokens[skipped_count..], &mut content);
            }
        }
        let has_no_number = !items.iter().any(|&(item, _)| matches!(item, Item::Tile(1..)));
        if has_no_number || matches!(content.keyword, Some(Keyword::Path | Keyword::Remark)) {
            return Ok(content);
        }
        if let Some(tiles) = self.find_whole_boards(&items) {
            if !self.rows.is_empty() {
                return Err(LineError::MissingRows);
            }
            let boards = tiles.chunks(cell_count).map(|tiles| self.create_state(tiles.iter().map(|tile| tile.0)));
            return Ok(LineContent { states: boards.collect::<Result<_, _>>()?, ..content });
        }
        let tiles = collect_tiles(&items, |count| count == columns);
        if content.keyword == Some(Keyword::Plural) || has_unknown_word && !line.contains(char::is_numeric) {
            return Ok(content);
        }
        if has_unknown_word || !(columns - 1..=columns).contains(&tiles.len()) {
            return Err(LineError::TileCount { found: tiles.len(), expected: cell_count });
        }
        let cells: Vec<_> = items.split(|&(item, _)| item == Item::Separator).collect();
        let empty_cell = cells.iter().position(|cell| cell.is_empty()).filter(|_| cells.len() == columns);
        if self.rows.is_empty() {
            self.first_row_line = line_number;
        }
        self.rows.push(Row { tiles, empty_cell, line_length: line.len() });
        if self.rows.len() == self.shape.rows() {
            content.states.push(self.join_rows()?);
            content.first_line = Some(self.first_row_line);
        }
        Ok(content)
    }
}

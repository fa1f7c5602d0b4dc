//! Boards, their shapes and moves, and the parity test for solvability.

use crate::search::{Operator, StateId};
use std::fmt;
use strum::{IntoStaticStr, VariantArray};

pub const MAX_CELLS: usize = 25;

/// A move of the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Move {
    Left,
    Up,
    Right,
    Down,
}

impl Move {
    pub const LURD: [Move; 4] = [Move::Left, Move::Up, Move::Right, Move::Down];

    pub fn letter(self) -> char {
        ['L', 'U', 'R', 'D'][self as usize]
    }

    pub fn opposite(self) -> Move {
        Move::LURD[(self as usize + 2) % 4]
    }

    pub fn from_operator(operator: Operator) -> Move {
        Move::LURD[operator.0 as usize % 4]
    }

    pub fn operator(self) -> Operator {
        Operator(self as u32)
    }

    /// Parses an operator order such as `LURD`. Returns `None` unless `text` names each move exactly once.
    pub fn parse_order(text: &str) -> Option<[Move; 4]> {
        let parse_letter =
            |c: char| Move::LURD.into_iter().find(|direction| direction.letter() == c.to_ascii_uppercase());
        let letters = text.chars().map(crate::problems::text_input::normalize_char).filter(|c| !matches!(c, ' ' | ','));
        let order: [Move; 4] = letters.map(parse_letter).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Move::LURD.iter().all(|direction| order.contains(direction)).then_some(order)
    }
}

/// At least 2×2, and at most [`MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    pub fn new(rows: usize, columns: usize) -> Option<Shape> {
        (rows >= 2 && columns >= 2 && rows.saturating_mul(columns) <= MAX_CELLS).then_some(Shape { rows, columns })
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn columns(self) -> usize {
        self.columns
    }

    #[inline]
    pub fn cell_count(self) -> usize {
        self.rows * self.columns
    }

    /// Returns the zero-based `(row, column)` of `cell`.
    pub fn coordinates(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.coordinates(cell);
        match direction {
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Up => (row > 0).then(|| cell - self.columns),
            Move::Right => (column + 1 < self.columns).then(|| cell + 1),
            Move::Down => (row + 1 < self.rows).then(|| cell + self.columns),
        }
    }

    pub fn distance(self, a: usize, b: usize) -> usize {
        let ((row_a, column_a), (row_b, column_b)) = (self.coordinates(a), self.coordinates(b));
        row_a.abs_diff(row_b) + column_a.abs_diff(column_b)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}

pub(super) const fn bits_per_tile(cells: usize) -> usize {
    if cells <= 16 { 4 } else { 5 }
}

/// Returns a mask in which the lowest bit of each `bits`-wide tile is set if the tile is nonzero. Other bits are
/// unspecified.
#[inline(always)]
pub(super) fn nonzero_tile_mask(tiles: u128, bits: usize) -> u128 {
    if bits == 4 {
        let halves = tiles as u64 | tiles as u64 >> 1;
        return (halves | halves >> 2).into();
    }
    tiles | tiles >> 1 | tiles >> 2 | tiles >> 3 | tiles >> 4
}

/// A permutation of the tiles 0 to n − 1, in row-major order. Tile 0 is the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Shape,
    tiles: [u8; MAX_CELLS],
}

impl Board {
    /// `tile_at` must return each tile exactly once.
    pub(super) fn from_fn(shape: Shape, tile_at: impl Fn(usize) -> u8) -> Board {
        Board { shape, tiles: std::array::from_fn(|cell| if cell < shape.cell_count() { tile_at(cell) } else { 0 }) }
    }

    /// Returns the board of `shape` with `tiles` in row-major order, or `None` unless each tile occurs exactly once.
    pub fn from_tiles(shape: Shape, tiles: &[u8]) -> Option<Board> {
        let tile_bits = tiles.iter().fold(0u32, |bits, &tile| bits | 1u32.unbounded_shl(tile.into()));
        let is_permutation = tiles.len() == shape.cell_count() && tile_bits == (1 << tiles.len()) - 1;
        is_permutation.then(|| Board::from_fn(shape, |cell| tiles[cell]))
    }

    /// Returns `true` if `state` is the packed form of a board of `shape`.
    pub fn is_valid_state(shape: Shape, state: StateId) -> bool {
        Board::from_tiles(shape, Board::from_state(shape, state).tiles()).is_some_and(|board| board.state() == state)
    }

    /// Returns the board with ascending tiles and the blank last.
    pub fn ordered(shape: Shape) -> Board {
        Board::from_fn(shape, |cell| ((cell + 1) % shape.cell_count()) as u8)
    }

    /// Unpacks `state` as a board of `shape`.
    pub fn from_state(shape: Shape, state: StateId) -> Board {
        let bits = bits_per_tile(shape.cell_count());
        Board::from_fn(shape, |cell| (state.0 >> (bits * (shape.cell_count() - 1 - cell))) as u8 & ((1 << bits) - 1))
    }

    /// Packs the board. The first cell has the highest bits, so states sort lexicographically.
    pub fn state(&self) -> StateId {
        let bits = bits_per_tile(self.shape.cell_count());
        StateId(self.tiles().iter().fold(0, |packed, &tile| packed << bits | u128::from(tile)))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.shape.cell_count()]
    }

    pub fn cell_of(&self, tile: u8) -> usize {
        self.tiles().iter().position(|&candidate| candidate == tile).unwrap_or_default()
    }

    pub fn blank_cell(&self) -> usize {
        self.cell_of(0)
    }

    pub fn swapped(&self, a: usize, b: usize) -> Board {
        let mut board = *self;
        board.tiles[..self.shape.cell_count()].swap(a, b);
        board
    }

    /// Returns a board of the opposite parity, by swapping tiles 1 and 2.
    pub fn with_opposite_parity(&self) -> Board {
        self.swapped(self.cell_of(1), self.cell_of(2))
    }

    /// Returns the board after moving the blank in `direction`, or `None` if it would leave the board.
    pub fn moved(&self, direction: Move) -> Option<Board> {
        Some(self.swapped(self.blank_cell(), self.shape.neighbour(self.blank_cell(), direction)?))
    }

    /// Returns the number of out-of-order tile pairs in row-major order, ignoring the blank.
    pub fn inversion_count(&self) -> usize {
        let tiles = self.tiles();
        let smaller_after =
            |(cell, &tile): (usize, &u8)| tiles[cell..].iter().filter(|&&other| other != 0 && other < tile).count();
        tiles.iter().enumerate().map(smaller_after).sum()
    }

    /// Returns the inversion count, plus the blank's one-based row if the width is even. Its parity is invariant under
    /// moves.
    pub fn parity_count(&self) -> usize {
        let blank_row = self.shape.coordinates(self.blank_cell()).0 + 1;
        self.inversion_count() + if self.shape.columns.is_multiple_of(2) { blank_row } else { 0 }
    }

    /// Two boards are mutually reachable if and only if their parities are equal.
    pub fn parity(&self) -> usize {
        self.parity_count() % 2
    }

    /// Returns the short form for tables: `283 164 7_5`, or with more tiles `1 2 3 4/5 6 …`.
    pub fn to_compact_string(&self) -> String {
        if self.shape.cell_count() <= 10 { self.format_with("", " ", "_") } else { self.format_with(" ", "/", "_") }
    }

    pub fn format_with(&self, tile_separator: &str, row_separator: &str, blank: &str) -> String {
        let mut text = String::with_capacity(2 * self.shape.cell_count());
        for (row, tiles) in self.tiles().chunks(self.shape.columns).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                if column > 0 {
                    text.push_str(tile_separator);
                } else if row > 0 {
                    text.push_str(row_separator);
                }
                match tile {
                    0 => text.push_str(blank),
                    1..10 => text.push(char::from(b'0' + tile)),
                    _ => text.extend([tile / 10, tile % 10].map(|digit| char::from(b'0' + digit))),
                }
            }
        }
        text
    }

    /// Returns the name used in scenario files and reports: `2 8 3/1 6 4/7 0 5`.
    pub fn name(&self) -> String {
        self.format_with(" ", "/", "0")
    }
}

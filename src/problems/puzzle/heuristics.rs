//! The puzzle's heuristics, computed non-incrementally from packed tiles.

use super::board::{bits_per_tile, nonzero_tile_mask};
use super::{Board, MAX_CELLS};
use crate::search::StateId;

/// The table size: a power of two, so that a masked tile needs no bounds check.
const TABLE_SIZE: usize = MAX_CELLS.next_power_of_two();

/// The perimeter cells of a 3×3 board, clockwise.
const PERIMETER: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];
const CENTRE: usize = 4;

/// The contribution of one tile in one cell to each heuristic.
#[derive(Clone, Copy, Default)]
struct Contribution {
    distance: u8,
    /// `distance`, plus 2 if this is the tile's goal row, plus 2 if this is its goal column.
    upper_bound: u8,
    /// One bit per cell of each row, in reverse order. If this is the tile's goal row, the bits of its goal column and
    /// of all later columns are set. `in_column` is analogous.
    in_row: u32,
    in_column: u32,
}

pub struct PuzzleHeuristics {
    contributions: Vec<[Contribution; TABLE_SIZE]>,
    /// The goal's packed tiles. `low_bits` has the lowest bit of every tile, and `blank_bit` that of the blank.
    goal_tiles: u128,
    low_bits: u128,
    blank_bit: u128,
    /// For 4-bit tiles: the contribution to P of each byte of a board, least significant byte first.
    manhattan_by_byte: Option<Box<[[u8; 256]; 8]>>,
    /// The clockwise successor of each tile on the goal's perimeter.
    successor_tile: [u8; TABLE_SIZE],
}

/// One step of patience sorting: inserts a tile, given by its `suffix_mask`, into `ends`, the tails of a line's
/// increasing subsequences. The line's bit count is then the length of its longest increasing subsequence.
#[inline(always)]
fn insert_tail(ends: &mut u32, suffix_mask: u32) {
    *ends = *ends ^ (*ends & suffix_mask).isolate_lowest_one() | suffix_mask.isolate_lowest_one();
}

/// Returns the bits for the positions from `index` onward, in line number `line` of `length` cells.
fn suffix_mask(line: usize, length: usize, index: usize) -> u32 {
    ((1 << length) - (1 << (length - 1 - index))) << (line * length)
}

impl PuzzleHeuristics {
    /// Returns `true` if Nilsson's sequence score is defined for `goal`.
    pub fn supports_sequence_score(goal: &Board) -> bool {
        (goal.shape().rows(), goal.shape().columns(), goal.blank_cell()) == (3, 3, CENTRE)
    }

    pub fn new(goal: Board) -> PuzzleHeuristics {
        let shape = goal.shape();
        let mut contributions = vec![[Contribution::default(); TABLE_SIZE]; shape.cell_count()];
        for (cell, contributions) in contributions.iter_mut().enumerate() {
            for (goal_cell, &tile) in goal.tiles().iter().enumerate() {
                let ((row, column), (goal_row, goal_column)) = (shape.coordinates(cell), shape.coordinates(goal_cell));
                let contribution = &mut contributions[usize::from(tile)];
                if tile != 0 {
                    contribution.distance = shape.distance(cell, goal_cell) as u8;
                    contribution.in_row = u32::from(row == goal_row) * suffix_mask(row, shape.columns(), goal_column);
                    contribution.in_column =
                        u32::from(column == goal_column) * suffix_mask(column, shape.rows(), goal_row);
                    contribution.upper_bound =
                        contribution.distance + 2 * (u8::from(row == goal_row) + u8::from(column == goal_column));
                }
            }
        }
        let mut successor_tile = [0; TABLE_SIZE];
        if PuzzleHeuristics::supports_sequence_score(&goal) {
            for index in 0..8 {
                successor_tile[usize::from(goal.tiles()[PERIMETER[index]])] = goal.tiles()[PERIMETER[(index + 1) % 8]];
            }
        }
        let cells = shape.cell_count();
        let bits = bits_per_tile(shape.cell_count());
        let distance =
            |index: usize, tile: usize| contributions.iter().nth_back(index).map_or(0, |cell| cell[tile].distance);
        let byte = |index: usize| {
            std::array::from_fn(|pair| distance(2 * index, pair % 16) + distance(2 * index + 1, pair / 16))
        };
        let manhattan_by_byte = (bits == 4).then(|| Box::new(std::array::from_fn(byte)));
        let low = |cell: usize| 1 << (bits * (cells - 1 - cell));
        PuzzleHeuristics {
            goal_tiles: goal.state().0,
            low_bits: (0..cells).map(low).sum(),
            blank_bit: low(goal.blank_cell()),
            manhattan_by_byte,
            contributions,
            successor_tile,
        }
    }

    /// Calls `visit` with the contribution of each tile of `state`, from the last cell to the first.
    #[inline(always)]
    fn for_each_contribution(&self, state: StateId, mut visit: impl FnMut(Contribution)) {
        if self.manhattan_by_byte.is_some() {
            let mut tiles = state.0 as u64;
            for contributions in self.contributions.iter().rev() {
                visit(contributions[tiles as usize % 16]);
                tiles >>= 4;
            }
        } else {
            let mut tiles = state.0;
            for contributions in self.contributions.iter().rev() {
                visit(contributions[tiles as usize % 32]);
                tiles >>= 5;
            }
        }
    }

    /// Counts the misplaced tiles of `state`. The blank is misplaced if and only if its goal cell holds a tile.
    #[inline]
    pub fn misplaced(&self, state: StateId, with_blank: bool) -> u32 {
        let counted = if with_blank { self.low_bits } else { self.low_bits ^ self.blank_bit };
        (nonzero_tile_mask(state.0 ^ self.goal_tiles, bits_per_tile(self.contributions.len())) & counted).count_ones()
    }

    #[inline]
    pub fn manhattan(&self, state: StateId) -> u32 {
        if let Some(manhattan_by_byte) = &self.manhattan_by_byte {
            return manhattan_by_byte
                .iter()
                .zip((state.0 as u64).to_le_bytes())
                .map(|(distances, byte)| u32::from(distances[usize::from(byte)]))
                .sum();
        }
        let mut sum = 0;
        self.for_each_contribution(state, |contribution| sum += u32::from(contribution.distance));
        sum
    }

    /// Returns P, plus 2 for each tile in a minimum set that must leave its goal line for the rest to be in order.
    pub fn linear_conflict(&self, state: StateId) -> u32 {
        let mut upper_bound = 0;
        let mut row_ends = 0;
        let mut column_ends = 0;
        self.for_each_contribution(state, |contribution| {
            insert_tail(&mut row_ends, contribution.in_row);
            insert_tail(&mut column_ends, contribution.in_column);
            upper_bound += u32::from(contribution.upper_bound);
        });
        upper_bound - 2 * (row_ends.count_ones() + column_ends.count_ones())
    }

    /// Returns the contribution of each cell of the 3×3 `board` to [`PuzzleHeuristics::sequence_score`].
    pub fn list_sequence_scores(&self, board: &Board) -> [u32; 9] {
        let tile = |cell: usize| board.tiles()[cell];
        let mut scores = [0; 9];
        for (index, cell) in PERIMETER.into_iter().enumerate() {
            scores[cell] = 2 * self.count_sequence_break(tile, index);
        }
        scores[CENTRE] = u32::from(tile(CENTRE) != 0);
        scores
    }

    /// Returns 1 if the tile at `index` of the perimeter is not followed by its goal successor, and otherwise 0.
    #[inline(always)]
    fn count_sequence_break(&self, tile: impl Fn(usize) -> u8, index: usize) -> u32 {
        let (current, next) = (tile(PERIMETER[index]), tile(PERIMETER[(index + 1) % 8]));
        u32::from((current != 0) & (self.successor_tile[usize::from(current)] != next))
    }

    /// Returns Nilsson's S: 2 for each perimeter tile not followed clockwise by its goal successor, and 1 for a centre
    /// tile.
    #[inline]
    pub fn sequence_score(&self, state: StateId) -> u32 {
        let tile = |cell: usize| (state.0 as u64 >> (4 * (8 - cell))) as u8 % 16;
        2 * (0..8).map(|index| self.count_sequence_break(tile, index)).sum::<u32>() + u32::from(tile(CENTRE) != 0)
    }
}

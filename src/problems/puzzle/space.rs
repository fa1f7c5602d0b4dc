//! The search representation of the puzzle. A move updates the packed tiles, h and the rank by table lookup.

use super::board::bits_per_tile;
use super::{Board, MAX_CELLS, Move, Puzzle, Shape};
use crate::problems::BuiltinHeuristic;
use crate::search::{Cost, Edge, Operator, Problem, StateId, UnitCost, indices_except};
use std::ops::{BitXor, Shl, Shr};

/// The table size: a power of two, so that a masked index needs no bounds check.
const TABLE_SIZE: usize = MAX_CELLS.next_power_of_two();

pub trait PackedTiles:
    Copy
    + Default
    + Eq
    + From<u8>
    + Into<u128>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
    + BitXor<Output = Self>
    + 'static
{
    const TILE_MASK: usize;
    const BITS: u32;
    fn truncate(wide: u128) -> Self;
}

impl PackedTiles for u64 {
    const TILE_MASK: usize = 15;
    const BITS: u32 = 64;

    fn truncate(wide: u128) -> Self {
        wide as u64
    }
}

impl PackedTiles for u128 {
    const TILE_MASK: usize = 31;
    const BITS: u32 = 128;

    fn truncate(wide: u128) -> Self {
        wide
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct State<T> {
    tiles: T,
    /// The rank of the tile permutation, ignoring the blank.
    permutation_rank: u16,
    blank: Blank,
    h: u8,
}

/// The blank's cell, packed with the index of the move that undoes the previous one.
#[derive(Clone, Copy, Default)]
struct Blank(u8);

impl Blank {
    /// The `back_move` of a start state.
    const NO_BACK_MOVE: usize = 4;

    fn new(cell: usize, back_move: usize) -> Blank {
        Blank((back_move * TABLE_SIZE + cell) as u8)
    }

    #[inline(always)]
    fn cell(self) -> usize {
        usize::from(self.0) % TABLE_SIZE
    }

    #[inline(always)]
    fn back_move(self) -> usize {
        usize::from(self.0) / TABLE_SIZE
    }
}

/// Precomputed data for one move from one cell of the blank.
#[derive(Clone, Copy, Default)]
struct MoveEntry {
    operator: u8,
    blank: Blank,
    /// The bit offsets of the moving tile, before and after the move.
    from_shift: u8,
    to_shift: u8,
    /// The change in h due to the blank itself, as a wrapping difference.
    h_change: u8,
    /// Selects the tiles that the moving tile passes in row-major order. A horizontal move passes none.
    jumped_shift: u8,
    jumped_mask: u16,
}

pub struct PuzzleSpace<T, const RANKED: bool> {
    shape: Shape,
    start: State<T>,
    goal: State<T>,
    move_table: [(u8, [MoveEntry; 4]); TABLE_SIZE],
    /// The contribution to h, indexed by tile and cell.
    h: [[u8; TABLE_SIZE]; TABLE_SIZE],
    h_bound: u32,
    /// The change in `permutation_rank` when one tile passes another, indexed by direction and by the two tiles.
    rank_changes: [[[u16; 16]; 16]; 2],
}

/// Returns the weight of `tile`'s digit in the permutation rank. The digit is the number of smaller tiles that follow
/// it. Tile 2's digit is determined by parity, so it is omitted, which halves the range of ranks.
fn digit_weight(tile: usize) -> u16 {
    if tile <= 2 { 0 } else { (3..tile as u16).product() }
}

impl<T: PackedTiles, const RANKED: bool> PuzzleSpace<T, RANKED> {
    pub fn new(puzzle: &Puzzle, heuristic: BuiltinHeuristic) -> Self {
        let shape = puzzle.start.shape();
        let cells = shape.cell_count();
        let mut space = PuzzleSpace {
            shape,
            start: State::default(),
            goal: State::default(),
            move_table: [(0, [MoveEntry::default(); 4]); TABLE_SIZE],
            h: [[0; TABLE_SIZE]; TABLE_SIZE],
            h_bound: 0,
            rank_changes: [[[0; 16]; 16]; 2],
        };
        for (cell, &tile) in puzzle.goal.tiles().iter().enumerate() {
            let row = &mut space.h[usize::from(tile)];
            for (index, h) in row[..cells].iter_mut().enumerate() {
                *h = match heuristic {
                    BuiltinHeuristic::MisplacedWithBlank => u8::from(index != cell),
                    BuiltinHeuristic::Misplaced if tile != 0 => u8::from(index != cell),
                    BuiltinHeuristic::Manhattan if tile != 0 => shape.distance(index, cell) as u8,
                    _ => 0,
                };
            }
            space.h_bound += u32::from(row.iter().copied().max().unwrap_or_default());
        }
        space.build_move_table(puzzle.moves);
        space.start = space.pack_board(&puzzle.start);
        space.goal = space.pack_board(&puzzle.goal);
        if RANKED {
            for larger in 1..cells {
                let weight = digit_weight(larger);
                for smaller in 1..larger {
                    for (table, change) in space.rank_changes.iter_mut().zip([weight, weight.wrapping_neg()]) {
                        table[smaller][larger] = change;
                        table[larger][smaller] = change.wrapping_neg();
                    }
                }
            }
        }
        space
    }

    fn pack_board(&self, board: &Board) -> State<T> {
        let tiles = board.tiles();
        let digit = |(cell, &larger): (usize, &u8)| {
            digit_weight(larger.into()) * tiles[cell..].iter().filter(|tile| (1..larger).contains(tile)).count() as u16
        };
        State {
            tiles: T::truncate(board.state().0),
            permutation_rank: if RANKED { tiles.iter().enumerate().map(digit).sum() } else { 0 },
            blank: Blank::new(board.blank_cell(), Blank::NO_BACK_MOVE),
            h: tiles.iter().enumerate().map(|(cell, &tile)| self.h[usize::from(tile)][cell]).sum(),
        }
    }

    fn build_move_table(&mut self, moves: [Move; 4]) {
        let shape = self.shape;
        let cells = self.shape.cell_count();
        let shift = |cell: usize| (bits_per_tile(cells) * (cells - 1 - cell)) as u8;
        let neighbours: Vec<_> =
            (0..cells).map(|cell| moves.map(|direction| shape.neighbour(cell, direction))).collect();
        for (to, (count, move_table)) in self.move_table[..cells].iter_mut().enumerate() {
            for (from, operator) in
                neighbours[to].into_iter().zip(moves).filter_map(|(from, direction)| Some((from?, direction)))
            {
                let back_move = neighbours[from].iter().flatten().take_while(|&&cell| cell != to).count();
                move_table[usize::from(*count)] = MoveEntry {
                    operator: operator as u8,
                    blank: Blank::new(from, back_move),
                    from_shift: shift(from),
                    to_shift: shift(to),
                    h_change: self.h[0][from].wrapping_sub(self.h[0][to]),
                    jumped_shift: shift(from.max(to) - 1),
                    jumped_mask: if RANKED { (1 << (4 * (from.abs_diff(to) - 1))) - 1 } else { 0 },
                };
                *count += 1;
            }
        }
    }

    #[inline(always)]
    fn apply_move(&self, state: State<T>, entry: &MoveEntry) -> Edge<State<T>> {
        let (from, to) = (entry.blank.cell(), state.blank.cell());
        let tile = (state.tiles >> entry.from_shift).into() as usize & T::TILE_MASK;
        let mut permutation_rank = state.permutation_rank;
        if RANKED {
            // A ranked board has at most four columns, so a tile passes at most three others.
            let jumped = (state.tiles >> entry.jumped_shift).into() as usize & usize::from(entry.jumped_mask);
            let rank_change =
                |index: usize| self.rank_changes[usize::from(from > to)][tile % 16][(jumped >> (4 * index)) % 16];
            permutation_rank =
                permutation_rank.wrapping_add(rank_change(0)).wrapping_add(rank_change(1).wrapping_add(rank_change(2)));
        }
        let packed = T::from(tile as u8);
        let tiles = state.tiles ^ (packed << entry.from_shift) ^ (packed << entry.to_shift);
        let h = (state.h - self.h[tile][from] + self.h[tile][to]).wrapping_add(entry.h_change);
        Edge {
            to: State { tiles, permutation_rank, blank: entry.blank, h },
            cost: Cost::ONE,
            operator: Operator(entry.operator.into()),
        }
    }
}

impl<T: PackedTiles, const RANKED: bool> Problem for PuzzleSpace<T, RANKED> {
    type State = State<T>;
    type PathCost = UnitCost;
    const RANKED: bool = RANKED;
    const NAME_BITS: u32 = T::BITS;
    const FEW_CYCLES: bool = true;

    fn starts(&self) -> Vec<State<T>> {
        vec![self.start]
    }

    fn goals(&self) -> Option<Vec<State<T>>> {
        Some(vec![self.goal])
    }

    #[inline(always)]
    fn is_goal(&self, state: State<T>) -> bool {
        ({ self.goal.tiles }) == { state.tiles }
    }

    #[inline(always)]
    fn successors(&self, state: State<T>) -> impl Iterator<Item = Edge<State<T>>> {
        self.pruned_successors(State { blank: Blank::new(state.blank.cell(), Blank::NO_BACK_MOVE), ..state }).1
    }

    #[inline(always)]
    fn pruned_successors(&self, state: State<T>) -> (usize, impl Iterator<Item = Edge<State<T>>>) {
        let (count, move_table) = &self.move_table[state.blank.cell()];
        let count = usize::from(*count);
        (
            count,
            indices_except(state.blank.back_move(), count)
                .map(move |index| self.apply_move(state, &move_table[index % 4])),
        )
    }

    #[inline(always)]
    fn h(&self, state: State<T>) -> Cost {
        Cost::from_integer(u32::from(state.h))
    }

    fn work_unit_nanos(&self) -> u32 {
        if T::BITS > 64 { 4 } else { 2 }
    }

    #[inline(always)]
    fn integer_h_bound(&self) -> Option<u32> {
        Some(self.h_bound)
    }

    #[inline(always)]
    fn id(&self, state: State<T>) -> StateId {
        StateId(state.tiles.into())
    }

    #[inline(always)]
    fn name_order(&self, state: State<T>) -> u128 {
        state.tiles.into()
    }

    fn name(&self, state: StateId) -> String {
        Board::from_state(self.shape, state).name()
    }

    fn rank_count(&self) -> usize {
        (3..=self.shape.cell_count()).product()
    }

    /// Horizontal moves preserve the permutation, so the states that they connect have adjacent ranks.
    #[inline(always)]
    fn rank(&self, state: State<T>) -> usize {
        usize::from(state.permutation_rank) * self.shape.cell_count() + state.blank.cell()
    }
}

//! Generates successors directly from packed tiles, for traversing many boards outside a search.

use super::board::{bits_per_tile, nonzero_tile_mask};
use super::{Move, Shape};
use crate::search::StateId;

pub struct MoveTable {
    bits: usize,
    /// The lowest bit of each tile.
    low_bits: u128,
    /// Indexed by the blank's bit offset: each legal move, and the bit offset of the tile that it moves.
    moves: Vec<Vec<(Move, usize)>>,
}

impl MoveTable {
    pub fn new(shape: Shape) -> MoveTable {
        let cells = shape.cell_count();
        let bits = bits_per_tile(shape.cell_count());
        let shift = |cell: usize| bits * (cells - 1 - cell);
        let mut moves = vec![Vec::new(); bits * cells];
        for cell in 0..cells {
            let shifted = |direction| Some((direction, shift(shape.neighbour(cell, direction)?)));
            moves[shift(cell)] = Move::LURD.into_iter().filter_map(shifted).collect();
        }
        MoveTable { bits, low_bits: (0..cells).map(|cell| 1 << shift(cell)).sum(), moves }
    }

    /// Returns each legal move and the resulting state. The argument must be a board of this table's shape.
    #[inline]
    pub fn successors(&self, StateId(tiles): StateId) -> impl Iterator<Item = (Move, StateId)> {
        let blank = (self.low_bits & !nonzero_tile_mask(tiles, self.bits)).trailing_zeros() as usize;
        self.moves[blank].iter().map(move |&(direction, shift)| {
            let tile = tiles >> shift & ((1 << self.bits) - 1);
            (direction, StateId(tiles ^ tile << shift ^ tile << blank))
        })
    }
}

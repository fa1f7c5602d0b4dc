//! The eight moves on a grid, and the order in which a cell's successors are listed.

use crate::i18n::Message;
use crate::problems::puzzle::Move;
use crate::problems::text_input::normalize_char;
use crate::search::Named;
use std::fmt;

/// The discriminant is the move's operator number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GridMove {
    Left,
    Up,
    Right,
    Down,
    UpLeft,
    UpRight,
    DownRight,
    DownLeft,
}

impl GridMove {
    pub fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    pub fn arrow(self) -> &'static str {
        ["←", "↑", "→", "↓", "↖", "↗", "↘", "↙"][self as usize]
    }

    pub fn message(self) -> Message {
        Message::from_variant("grid.move", self)
    }

    /// Returns the name of the move in a scenario file.
    fn abbreviation(self) -> &'static str {
        ["L", "U", "R", "D", "UL", "UR", "DR", "DL"][self as usize]
    }
}

/// A permutation of the eight moves. A maze with four directions ignores the diagonal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder([GridMove; 8]);

impl Default for MoveOrder {
    fn default() -> MoveOrder {
        MoveOrder(std::array::from_fn(|index| GridMove::all()[index]))
    }
}

impl MoveOrder {
    /// Parses four straight moves such as `URDL`, which the diagonals follow in their default order, or all eight
    /// moves such as `U UR R DR D DL L UL`. Returns `None` unless `text` has each move once.
    pub fn parse(text: &str) -> Option<MoveOrder> {
        if let Some(straight_moves) = Move::parse_order(text) {
            let mut order = MoveOrder::default();
            order.0[..4].copy_from_slice(&straight_moves.map(|straight| GridMove::all()[straight as usize]));
            return Some(order);
        }
        let text: String = text.chars().map(|c| normalize_char(c).to_ascii_uppercase()).collect();
        let parse_move = |word| GridMove::all().iter().copied().find(|grid_move| grid_move.abbreviation() == word);
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let moves: [GridMove; 8] = words.map(parse_move).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        GridMove::all().iter().all(|grid_move| moves.contains(grid_move)).then_some(MoveOrder(moves))
    }

    pub fn moves(self) -> [GridMove; 8] {
        self.0
    }

    /// Returns the order with `listed[index]` one position earlier among `listed`, or last if `index` is 0.
    /// `listed` is a subsequence of this order. The other moves keep their positions.
    pub fn with_promoted_move(mut self, listed: &[GridMove], index: usize) -> MoveOrder {
        let mut reordered = listed.to_vec();
        match index {
            0 => reordered.rotate_left(1),
            _ => reordered.swap(index - 1, index),
        }
        for (slot, grid_move) in self.0.iter_mut().filter(|slot| listed.contains(slot)).zip(reordered) {
            *slot = grid_move;
        }
        self
    }

    /// Returns, for each bit mask of operator numbers, those numbers in this order: four bits each, lowest first.
    pub(super) fn build_sequence_table(self) -> [u32; 256] {
        std::array::from_fn(|mask| {
            let operators = self.0.iter().rev().map(|&grid_move| grid_move as u32);
            operators.filter(|operator| mask >> operator & 1 == 1).fold(0, |rest, operator| rest << 4 | operator)
        })
    }
}

/// Writes the shortest text that [`MoveOrder::parse`] accepts.
impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.map(GridMove::abbreviation);
        let has_default_diagonals = self.0[4..] == GridMove::all()[4..];
        f.write_str(&if has_default_diagonals { names[..4].concat() } else { names.join(" ") })
    }
}

//! The sliding-tile puzzle, from 2×2 to 25 cells.

mod board;
mod definition;
mod error;
mod heuristics;
mod move_table;
mod parse;
mod shuffle;
mod space;

pub use board::{Board, MAX_CELLS, Move, Shape};
pub use error::BoardError;
pub(super) use heuristics::PuzzleHeuristics;
pub(crate) use move_table::MoveTable;
pub(super) use parse::parse_pattern;
pub use shuffle::ShuffleResult;

use super::{AnyProblem, BuiltinHeuristic, Evaluator, Heuristic, ValidationError, evaluated_problem};
use crate::search::{Algorithm, SearchConfig, Tie, Timeline};
use space::PuzzleSpace;
use std::rc::Rc;

/// The maximum cell count for which all reachable boards can be enumerated in a few milliseconds.
pub const MAX_ENUMERABLE_CELLS: usize = 9;

/// `start` and `goal` have the same shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub start: Board,
    pub goal: Board,
    /// The operator order.
    pub moves: [Move; 4],
}

impl Puzzle {
    pub fn search(
        &self,
        heuristic: impl Into<Heuristic>,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        use BuiltinHeuristic::*;
        match (heuristic.into(), config.strategy.formula()) {
            (Heuristic::Named(incremental @ (Zero | Misplaced | MisplacedWithBlank | Manhattan)), None) => {
                Ok(self.search_with(incremental, None, config))
            }
            (heuristic, f) => {
                let evaluator =
                    Evaluator::with_options(&AnyProblem::Puzzle(Rc::new(self.clone())), &heuristic, f.as_ref(), None)?;
                Ok(self.search_with(Zero, Some(evaluator), config))
            }
        }
    }

    /// Starts a breadth-first search that selects every board reachable from `board`.
    pub(crate) fn enumerate_from(board: Board) -> Box<dyn Timeline> {
        let unsolvable = Puzzle { start: board, goal: board.with_opposite_parity(), moves: Move::LURD };
        unsolvable.search_with(BuiltinHeuristic::Zero, None, SearchConfig::standard(Algorithm::Bfs))
    }

    /// Starts a search with h from `evaluator` if there is one, and otherwise from the incrementally updated
    /// `heuristic`.
    fn search_with(
        &self,
        heuristic: BuiltinHeuristic,
        evaluator: Option<Evaluator>,
        config: SearchConfig,
    ) -> Box<dyn Timeline> {
        match self.start.shape().cell_count() {
            ..=MAX_ENUMERABLE_CELLS => {
                evaluated_problem::start(PuzzleSpace::<u64, true>::new(self, heuristic), evaluator, config)
            }
            cells if board::bits_per_tile(cells) * cells <= 64 => {
                evaluated_problem::start(PuzzleSpace::<u64, false>::new(self, heuristic), evaluator, config)
            }
            _ => evaluated_problem::start(PuzzleSpace::<u128, false>::new(self, heuristic), evaluator, config),
        }
    }

    pub fn is_solvable(&self) -> bool {
        self.start.parity() == self.goal.parity()
    }

    /// Returns the optimal solution length. `None` if there is no solution, or if a search short enough to run after
    /// each edit does not find it.
    pub fn find_solution_length(&self) -> Option<u32> {
        if !self.is_solvable() {
            return None;
        }
        let mut config = SearchConfig::standard(Algorithm::Astar);
        config.rules.ties = vec![Tie::HighG, Tie::Newest];
        config.max_selected = 30_000;
        let mut run = self.search_with(BuiltinHeuristic::Manhattan, None, config);
        run.finish();
        run.solutions().first().map(|&goal| run.path_info(goal, run.step_count()).depth)
    }

    /// Returns two adjacent cells of `start` whose swap flips its parity and leaves the fewest tiles misplaced.
    pub fn find_parity_swap(&self) -> (usize, usize) {
        let shape = self.start.shape();
        let blank = self.start.blank_cell();
        let pairs = (0..shape.cell_count())
            .flat_map(|a| [Move::Right, Move::Down].map(|direction| shape.neighbour(a, direction).map(|b| (a, b))))
            .flatten()
            .filter(|&(a, b)| a != blank && b != blank);
        let count_misplaced = |&(a, b): &(usize, usize)| {
            let swapped = self.start.swapped(a, b);
            swapped.tiles().iter().zip(self.goal.tiles()).filter(|(tile, expected)| tile != expected).count()
        };
        pairs.min_by_key(count_misplaced).unwrap_or_default()
    }
}

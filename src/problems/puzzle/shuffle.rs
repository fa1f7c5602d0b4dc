//! Generates random solvable start boards.

use super::{Board, MAX_ENUMERABLE_CELLS, Move, Puzzle};
use crate::problems::BuiltinHeuristic;
use crate::search::{Algorithm, NodeId, SearchConfig};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShuffleResult {
    pub board: Board,
    /// Less than requested if no board is that far from the goal.
    pub moves: u32,
}

impl Puzzle {
    /// Returns a random board, determined by `seed`. Up to [`MAX_ENUMERABLE_CELLS`] cells, it is uniform among the
    /// boards exactly `moves` from the goal. On larger boards it is the end of a non-backtracking random walk.
    pub fn shuffle(&self, moves: u32, seed: u64) -> ShuffleResult {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut random_below = |bound: usize| rng.next_u32() as usize % bound;
        if self.goal.shape().cell_count() > MAX_ENUMERABLE_CELLS {
            let mut board = self.goal;
            let mut back_move = None;
            for _ in 0..moves {
                let directions = Move::LURD.into_iter().filter(|&direction| Some(direction) != back_move);
                let choices: Vec<_> =
                    directions.filter_map(|direction| Some((board.moved(direction)?, direction))).collect();
                let (next, direction) = choices[random_below(choices.len())];
                board = next;
                back_move = Some(direction.opposite());
            }
            return ShuffleResult { board, moves };
        }
        // A breadth-first search from the goal to an unreachable board enumerates all boards by distance.
        let solved = Puzzle { start: self.goal, ..self.clone() };
        let (a, b) = solved.find_parity_swap();
        let mut run = Puzzle { goal: self.goal.swapped(a, b), ..solved }.search_with(
            BuiltinHeuristic::Zero,
            None,
            SearchConfig::standard(Algorithm::Bfs),
        );
        run.finish();
        let nodes = (0..run.counts(run.step_count()).nodes as usize).map(NodeId::new);
        let depth = |id: NodeId| run.path_info(id, run.step_count()).depth;
        let moves = moves.min(nodes.clone().next_back().map_or(0, depth));
        let layer: Vec<NodeId> = nodes.filter(|&id| depth(id) == moves).collect();
        ShuffleResult {
            board: Board::from_state(self.goal.shape(), run.state(layer[random_below(layer.len())])),
            moves,
        }
    }
}

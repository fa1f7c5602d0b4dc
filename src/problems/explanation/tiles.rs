//! The contribution of each tile of a board to a heuristic.

use crate::problems::BuiltinHeuristic;
use crate::problems::conditional_puzzle::{ConditionalPuzzle, GoalCondition, Line};
use crate::problems::puzzle::{Board, Puzzle, PuzzleHeuristics};
use crate::search::StateId;

/// The contribution of the tile in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileCost {
    /// The tile's Manhattan distance, or 1 if it is misplaced and the heuristic counts misplaced tiles.
    pub distance: u32,
    /// 2 for each line that the tile must leave to resolve a linear conflict, or its part of Nilsson's 3S.
    pub penalty: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileBreakdown {
    pub heuristic: BuiltinHeuristic,
    pub board: Board,
    /// Indexed by cell.
    pub costs: Vec<TileCost>,
    /// What the goal requires of each cell: a tile, a condition, `?` for any tile, or an empty string for the blank.
    pub goal_labels: Vec<String>,
}

impl TileBreakdown {
    pub(super) fn from_puzzle(puzzle: &Puzzle, heuristic: BuiltinHeuristic, state: StateId) -> TileBreakdown {
        let shape = puzzle.goal.shape();
        let board = Board::from_state(shape, state);
        let mut costs =
            compute_costs(&board, heuristic, |cell, tile| shape.distance(cell, puzzle.goal.cell_of(tile)) as u32);
        if heuristic == BuiltinHeuristic::LinearConflict {
            for cell in Line::all(shape).flat_map(|line| find_conflicting_cells(&board, &puzzle.goal, line)) {
                costs[cell].penalty += 2;
            }
        }
        if heuristic == BuiltinHeuristic::Nilsson && PuzzleHeuristics::supports_sequence_score(&puzzle.goal) {
            for (cost, score) in costs.iter_mut().zip(PuzzleHeuristics::new(puzzle.goal).list_sequence_scores(&board)) {
                cost.penalty = 3 * score;
            }
        }
        let goal_labels = puzzle.goal.tiles().iter().copied().map(format_tile).collect();
        TileBreakdown { heuristic, board, costs, goal_labels }
    }

    pub(super) fn from_conditional_puzzle(
        puzzle: &ConditionalPuzzle,
        heuristic: BuiltinHeuristic,
        state: StateId,
    ) -> TileBreakdown {
        let shape = puzzle.start.shape();
        let board = Board::from_state(shape, state);
        let costs = compute_costs(&board, heuristic, |cell, tile| puzzle.goal.compute_distance(shape, cell, tile));
        let format_requirement = |cell: usize| match &puzzle.goal {
            GoalCondition::Pattern(cells) => cells[cell].map_or("?".into(), format_tile),
            GoalCondition::Every(line, condition) if line.contains(shape, cell) => {
                condition.to_string().replace("<=", "≤").replace(">=", "≥").replace(' ', "")
            }
            GoalCondition::Every(..) => "?".into(),
        };
        let goal_labels = (0..shape.cell_count()).map(format_requirement).collect();
        TileBreakdown { heuristic, board, costs, goal_labels }
    }

    /// Returns `true` if the heuristic counts misplaced tiles, and `false` if it sums their distances.
    pub fn counts_tiles(&self) -> bool {
        counts_tiles(self.heuristic)
    }
}

fn counts_tiles(heuristic: BuiltinHeuristic) -> bool {
    matches!(heuristic, BuiltinHeuristic::Misplaced | BuiltinHeuristic::MisplacedWithBlank)
}

fn format_tile(tile: u8) -> String {
    if tile == 0 { String::new() } else { tile.to_string() }
}

/// Returns each cell's cost without penalties. `goal_distance(cell, tile)` is the tile's distance from its goal.
fn compute_costs(
    board: &Board,
    heuristic: BuiltinHeuristic,
    goal_distance: impl Fn(usize, u8) -> u32,
) -> Vec<TileCost> {
    let max_distance = if counts_tiles(heuristic) { 1 } else { u32::MAX };
    let compute_cost = |(cell, &tile): (usize, &u8)| {
        let is_counted = tile != 0 || heuristic == BuiltinHeuristic::MisplacedWithBlank;
        TileCost { distance: if is_counted { goal_distance(cell, tile).min(max_distance) } else { 0 }, penalty: 0 }
    };
    board.tiles().iter().enumerate().map(compute_cost).collect()
}

/// Returns the cells of a minimum set of tiles that must leave `line`, their goal line, for the rest to be in order.
/// The rest are a longest increasing subsequence of goal cells.
fn find_conflicting_cells(board: &Board, goal: &Board, line: Line) -> Vec<usize> {
    let shape = board.shape();
    let goal_cell = |cell: usize| goal.cell_of(board.tiles()[cell]);
    let mut cells: Vec<usize> = (0..shape.cell_count())
        .filter(|&cell| cell != board.blank_cell() && line.contains(shape, cell))
        .filter(|&cell| line.contains(shape, goal_cell(cell)))
        .collect();
    // Holds, for each cell so far, a longest increasing subsequence that ends with it.
    let mut subsequences: Vec<Vec<usize>> = Vec::new();
    for &cell in &cells {
        let prefixes = cells.iter().zip(&subsequences).filter(|&(&last, _)| goal_cell(last) < goal_cell(cell));
        let mut longest = prefixes.map(|(_, prefix)| prefix).max_by_key(|prefix| prefix.len()).cloned();
        longest.get_or_insert_default().push(cell);
        subsequences.extend(longest);
    }
    let ordered_cells = subsequences.into_iter().max_by_key(Vec::len).unwrap_or_default();
    cells.retain(|cell| !ordered_cells.contains(cell));
    cells
}

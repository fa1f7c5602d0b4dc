//! Why a heuristic has its value at a state: the parts that it sums, and a sentence that states them.

mod description;
mod tiles;
mod tour;

pub use description::describe_heuristic_value;
pub use tiles::{TileBreakdown, TileCost};
pub use tour::{TourEdge, TourEdgeRole};

use super::algebra::Endpoint;
use super::graph::{Graph, VertexId};
use super::maze::Cell;
use super::missionaries::RiverState;
use super::queens::Queens;
use super::{AnyProblem, BuiltinHeuristic, Heuristic, StateSpace, Term};
use crate::search::StateId;

/// The parts from which a built-in heuristic computes its value at one state.
#[derive(Clone, Debug, PartialEq)]
pub enum HeuristicBreakdown {
    /// The value is the sum of the tiles' costs.
    Tiles(TileBreakdown),
    /// The value is the sum of the costs of these edges of [`AnyProblem::graph`].
    TourEdges(Vec<TourEdge>),
    /// The value is `distance`, from `from` to the nearest `goal`, times the minimum cost per unit length of any edge.
    StraightLine { from: VertexId, goal: VertexId, distance: f64 },
    /// The value is a distance between two cells that are `dx` columns and `dy` rows apart.
    GridOffset { from: Cell, goal: Cell, dx: u16, dy: u16 },
    /// The value is `row_count - filled_row_count`. The filled rows are at the top.
    EmptyRows { filled_row_count: u32, row_count: u32 },
    /// The value is M + C − 2B, or 0 if that is negative.
    People(RiverState),
    /// The value is the number of these subexpressions.
    Subexpressions(Vec<String>),
}

impl HeuristicBreakdown {
    /// Returns the breakdown of `heuristic` at `state`. For a formula, that of its [primary
    /// term](find_primary_heuristic). Returns `None` if the value has no parts: 0, h\* or a given value.
    ///
    /// It runs no search and does not scan a graph's vertices, so a view may call it for each frame.
    pub fn new(problem: &AnyProblem, heuristic: &Heuristic, state: StateId) -> Option<HeuristicBreakdown> {
        let builtin = find_primary_heuristic(problem, heuristic)?;
        Some(match problem {
            AnyProblem::Puzzle(puzzle) => Self::Tiles(TileBreakdown::from_puzzle(puzzle, builtin, state)),
            AnyProblem::ConditionalPuzzle(puzzle) => {
                Self::Tiles(TileBreakdown::from_conditional_puzzle(puzzle, builtin, state))
            }
            AnyProblem::Graph(graph) => find_straight_line(graph, VertexId::from_state(state))?,
            AnyProblem::Salesman(salesman) => Self::TourEdges(tour::list_tour_edges(salesman, builtin, state)?),
            AnyProblem::Maze(maze) => {
                let from = Cell::from_state(state);
                let goal = maze.goal?;
                Self::GridOffset { from, goal, dx: from.x.abs_diff(goal.x), dy: from.y.abs_diff(goal.y) }
            }
            AnyProblem::Queens(queens) => {
                Self::EmptyRows { filled_row_count: Queens::columns(state).count() as u32, row_count: queens.size }
            }
            AnyProblem::Missionaries(_) => Self::People(RiverState::from_state(state)),
            AnyProblem::Algebra(algebra) => Self::Subexpressions(algebra.format_unmatched_subexpressions(state)),
            AnyProblem::Family(_) | AnyProblem::Monkey(_) | AnyProblem::Jugs(_) | AnyProblem::Python(_) => return None,
        })
    }

    /// Returns the end vertices of each line that shows this breakdown on a drawing of [`AnyProblem::graph`].
    pub fn list_segments(&self) -> Vec<(VertexId, VertexId)> {
        match self {
            Self::StraightLine { from, goal, .. } if from != goal => vec![(*from, *goal)],
            Self::TourEdges(edges) => edges.iter().map(|edge| (edge.from, edge.to)).collect(),
            _ => Vec::new(),
        }
    }
}

/// Returns the first built-in heuristic in `heuristic` whose value has parts.
pub fn find_primary_heuristic(problem: &AnyProblem, heuristic: &Heuristic) -> Option<BuiltinHeuristic> {
    problem.kind().bind_h(heuristic).ok()?.inputs().find_map(|term| match term {
        Term::Named(BuiltinHeuristic::Zero | BuiltinHeuristic::Exact | BuiltinHeuristic::Table) => None,
        Term::Named(builtin) => Some(builtin),
        _ => None,
    })
}

/// Returns the goal state of `problem` if it has exactly one that is known without a search.
pub fn find_single_goal(problem: &AnyProblem) -> Option<StateId> {
    match problem {
        AnyProblem::Puzzle(puzzle) => Some(puzzle.goal.state()),
        AnyProblem::Graph(graph) => graph.goals.first().filter(|_| graph.goals.len() == 1).map(|goal| goal.state()),
        AnyProblem::Maze(maze) => maze.goal.map(Cell::state),
        AnyProblem::Missionaries(missionaries) => missionaries.goals()?.first().copied(),
        AnyProblem::Algebra(algebra) => Some(algebra.endpoint_state(Endpoint::Target)),
        _ => None,
    }
}

/// Returns the line from `from` to the nearest goal, or `None` if there is no goal or a position is missing.
fn find_straight_line(graph: &Graph, from: VertexId) -> Option<HeuristicBreakdown> {
    let origin = graph.vertices.get(from.index())?.position?;
    let distances = graph.goals.iter().filter_map(|&goal| {
        let position = graph.vertex(goal).position?;
        Some((goal, (position.x - origin.x).hypot(position.y - origin.y)))
    });
    let (goal, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(HeuristicBreakdown::StraightLine { from, goal, distance })
}

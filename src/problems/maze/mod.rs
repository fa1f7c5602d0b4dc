//! Pathfinding on a grid whose cells are walls or have an entry cost. A state is a cell.

mod generator;
mod grid;
mod move_order;
mod space;

pub use generator::{MazeKind, generate_maze};
pub use grid::{Cell, Grid, MAX_SIDE, Terrain};
pub use move_order::{GridMove, MoveOrder};

use super::{
    AnyProblem, BuiltinHeuristic, Heuristic, ProblemDefinition, ProblemMetadata, StateSpace, Term, ValidationError,
    dyn_problem,
};
use crate::i18n::Message;
use crate::search::{self, Cost, Named, Operator, SearchConfig, StateId, Timeline};
use space::{DIAGONAL, MazeSpace};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    Four,
    /// A diagonal move requires both orthogonally adjacent cells to be free.
    Eight,
}

impl Connectivity {
    pub fn count(self) -> usize {
        if self == Connectivity::Four { 4 } else { 8 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Paint(Terrain),
    Start,
    Goal,
}

/// `start` and `goal` are inside the grid, and are not walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub grid: Rc<Grid>,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub connectivity: Connectivity,
    pub move_order: MoveOrder,
}

impl Maze {
    /// Returns the moves that `connectivity` allows, in the order in which successors are listed.
    pub fn list_moves(&self) -> Vec<GridMove> {
        let moves = self.move_order.moves().into_iter();
        moves.filter(|grid_move| self.connectivity == Connectivity::Eight || !grid_move.is_diagonal()).collect()
    }

    /// Returns the message `key` with the argument `moves`, the names of the moves in order.
    pub fn describe_move_order(&self, key: &'static str) -> Message {
        Message::new(key).with_all("moves", self.list_moves().into_iter().map(GridMove::message).collect(), "join.list")
    }

    /// Returns the effective brush for a stroke that begins at `cell`. On the start or goal it drags that endpoint, on
    /// the `selected` terrain it erases, and otherwise it is `selected`.
    pub fn brush_at(&self, cell: Cell, selected: Brush) -> Brush {
        match selected {
            _ if self.start == Some(cell) => Brush::Start,
            _ if self.goal == Some(cell) => Brush::Goal,
            Brush::Paint(terrain) if self.grid.terrain(cell) == terrain => Brush::Paint(Terrain::FREE),
            _ => selected,
        }
    }

    /// Returns the maze after a stroke of `brush` from `from` to `to`. An endpoint moves onto neither a wall nor
    /// the other endpoint, and no wall is painted on one.
    pub fn with_stroke(&self, brush: Brush, from: Cell, to: Cell) -> Maze {
        let is_vacant = self.grid.is_free(to) && ![self.start, self.goal].contains(&Some(to));
        let moved = |endpoint: Option<Cell>| if is_vacant { Some(to) } else { endpoint };
        match brush {
            Brush::Start => Maze { start: moved(self.start), ..self.clone() },
            Brush::Goal => Maze { goal: moved(self.goal), ..self.clone() },
            Brush::Paint(terrain) => {
                let mut grid = Grid::clone(&self.grid);
                let is_protected = |cell| terrain == Terrain::WALL && [self.start, self.goal].contains(&Some(cell));
                for cell in from.line_to(to) {
                    if !is_protected(cell) {
                        grid.set(cell, terrain);
                    }
                }
                Maze { grid: Rc::new(grid), ..*self }
            }
        }
    }

    /// Returns the maze resized to `width` × `height`. New cells are free, and endpoints are clamped to the grid.
    pub fn resized(&self, width: u16, height: u16) -> Maze {
        let clamp = |endpoint: Option<Cell>| {
            endpoint.map(|endpoint| Cell { x: endpoint.x.min(width - 1), y: endpoint.y.min(height - 1) })
        };
        let (start, goal) = (clamp(self.start), clamp(self.goal));
        let grid = Grid::from_fn(width, height, |cell| match self.grid.terrain(cell) {
            Terrain::WALL if !self.grid.contains(cell) || [start, goal].contains(&Some(cell)) => Terrain::FREE,
            terrain => terrain,
        });
        Maze { grid: Rc::new(grid), start, goal, ..*self }
    }

    fn build_space(&self, heuristic: BuiltinHeuristic) -> Result<MazeSpace, ValidationError> {
        let missing_error = |key| ValidationError::Custom(Message::new(key));
        let start = self.start.ok_or_else(|| missing_error("maze.no_start"))?;
        let goal = self.goal.ok_or_else(|| missing_error("maze.no_goal"))?;
        let move_sequences = self.move_order.build_sequence_table();
        Ok(MazeSpace { grid: self.grid.clone(), start, goal, moves: self.connectivity, move_sequences, heuristic })
    }
}

impl ProblemDefinition for Maze {
    fn metadata() -> ProblemMetadata {
        use BuiltinHeuristic::*;
        ProblemMetadata {
            formula_variables: &[("P", Term::Named(Manhattan))],
            has_unit_costs: false,
            has_map: true,
            states_are_positions: true,
            ..ProblemMetadata::new("maze", &[Octile, Manhattan, StraightLine, Exact, Zero])
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(Rc::new(self.build_space(BuiltinHeuristic::Zero)?))
    }

    fn contains_state(&self, state: StateId) -> Option<bool> {
        let cell = Cell::from_state(state);
        Some(cell.state() == state && self.grid.contains(cell))
    }

    fn parse_name(&self, name: &str) -> Option<StateId> {
        Cell::parse(name).filter(|&cell| self.grid.is_free(cell)).map(Cell::state)
    }

    fn name(&self, state: StateId) -> String {
        Cell::from_state(state).to_string()
    }

    fn describe_operators(&self) -> Vec<Message> {
        let diagonal = (self.connectivity == Connectivity::Eight).then(|| Message::new("maze.diagonal"));
        let order = self.describe_move_order("grid.action.order");
        [Message::new("grid.action.straight")].into_iter().chain(diagonal).chain([order]).collect()
    }

    fn edge_label(&self, operator: Operator) -> Option<Message> {
        GridMove::all().get(operator.0 as usize).map(|grid_move| Message::verbatim(grid_move.arrow()))
    }

    fn cost_range(&self) -> (Cost, Cost) {
        let max_length = if self.connectivity == Connectivity::Eight { DIAGONAL } else { Cost::ONE.millionths() };
        (Cost::ONE, Cost::from_millionths(max_length * u64::from(self.grid.max_cost())))
    }

    fn consistency_factor(&self, heuristic: BuiltinHeuristic) -> Option<u32> {
        Some(if (heuristic, self.connectivity) == (BuiltinHeuristic::Manhattan, Connectivity::Eight) { 2 } else { 1 })
    }

    fn default_heuristic(&self) -> Option<BuiltinHeuristic> {
        (self.connectivity == Connectivity::Four).then_some(BuiltinHeuristic::Manhattan)
    }

    fn memory_size(&self) -> usize {
        1 + self.grid.cells().len() / 32
    }

    fn start_search(
        self: Rc<Self>,
        problem: &AnyProblem,
        heuristic: Heuristic,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        match (&heuristic, config.strategy.formula()) {
            (&Heuristic::Named(builtin), None) if builtin != BuiltinHeuristic::Exact => {
                Ok(search::start(self.build_space(builtin)?, config))
            }
            _ => dyn_problem::start(problem, &heuristic, config),
        }
    }
}

//! The sliding-tile puzzle whose goals are all boards that satisfy a condition.

use super::puzzle::{self, Board, Move, Shape};
use crate::i18n::Message;
use crate::problems::numeric_condition::{ComparisonOperator, NumericCondition};
use crate::problems::{
    BuiltinHeuristic, Naming, ProblemDefinition, ProblemMetadata, StateSpace, Term, ValidationError, text_input,
};
use crate::search::{Cost, Edge, Operator, StateId};
use std::rc::Rc;

/// A row or a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    pub fn all(shape: Shape) -> impl Iterator<Item = Line> {
        (0..shape.rows()).map(Line::Row).chain((0..shape.columns()).map(Line::Column))
    }

    pub fn contains(self, shape: Shape, cell: usize) -> bool {
        let (row, column) = shape.coordinates(cell);
        self == Line::Row(row) || self == Line::Column(column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalCondition {
    /// Every tile in the line satisfies the condition. The blank is exempt.
    Every(Line, NumericCondition),
    /// The required tile of each cell, or `None` for a wildcard.
    Pattern(Vec<Option<u8>>),
}

impl GoalCondition {
    /// Requires small tiles in the top row: on the 8-puzzle, none greater than 5.
    pub fn small_top_row(shape: Shape) -> GoalCondition {
        GoalCondition::Every(
            Line::Row(0),
            NumericCondition {
                operator: ComparisonOperator::AtMost,
                value: (shape.cell_count() - shape.columns() - 1) as u32,
            },
        )
    }

    /// Requires the top row to be in order. The other cells are wildcards.
    pub fn ordered_top_row(shape: Shape) -> GoalCondition {
        GoalCondition::Pattern(
            (0..shape.cell_count()).map(|cell| (cell < shape.columns()).then_some(cell as u8 + 1)).collect(),
        )
    }

    /// Returns the pattern `cells` with `cell` toggled between a wildcard and a tile. The tile is that of the ordered
    /// board at `cell`, or the next one that the pattern does not use.
    pub fn from_toggled_pattern(cells: &[Option<u8>], shape: Shape, cell: usize) -> GoalCondition {
        let ordered = Board::ordered(shape);
        let unused_tile =
            ordered.tiles()[cell..].iter().chain(ordered.tiles()).copied().find(|&tile| !cells.contains(&Some(tile)));
        let mut cells = cells.to_vec();
        cells[cell] = if cells[cell].is_none() { unused_tile } else { None };
        GoalCondition::Pattern(cells)
    }

    /// Parses `text` such as `row 1 <= 5`, `column 3 > 4` or `1 2 3/? ? ?/? ? ?`, for a board of `shape`.
    pub fn parse(text: &str, shape: Shape) -> Result<GoalCondition, Message> {
        let Some((subject, comparison)) = NumericCondition::parse(text) else {
            return match puzzle::parse_pattern(text, Some(shape)).map_err(|error| error.message())? {
                (found, cells) if found == shape => Ok(GoalCondition::Pattern(cells)),
                (found, _) => Err(Message::new("board.shapes_differ").with("start", shape).with("goal", found)),
            };
        };
        let (digits, word): (String, String) = subject.chars().partition(char::is_ascii_digit);
        let index = text_input::parse_u32(&digits).and_then(|number| (number as usize).checked_sub(1));
        let line = match word.trim_start_matches('第') {
            "row" | "行" => index.map(Line::Row),
            "column" | "col" | "列" => index.map(Line::Column),
            _ => None,
        };
        let line = line.filter(|&line| Line::all(shape).any(|known| known == line));
        let line = line.ok_or_else(|| Message::new("conditional.no_line").with("found", text_input::excerpt(text)))?;
        Ok(GoalCondition::Every(line, comparison))
    }

    pub fn to_text(&self, shape: Shape) -> String {
        match self {
            GoalCondition::Every(Line::Row(row), comparison) => format!("row {} {comparison}", row + 1),
            GoalCondition::Every(Line::Column(column), comparison) => format!("column {} {comparison}", column + 1),
            GoalCondition::Pattern(cells) => {
                let cells: Vec<String> =
                    cells.iter().map(|tile| tile.map_or("?".into(), |tile| tile.to_string())).collect();
                cells.chunks(shape.columns()).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
            }
        }
    }

    /// Returns the Manhattan distance from `cell` to the nearest cell in which the goal allows `tile`.
    pub(super) fn compute_distance(&self, shape: Shape, cell: usize, tile: u8) -> u32 {
        let allowed_cells = (0..shape.cell_count()).filter(|&target| self.allows(shape, target, tile));
        allowed_cells.map(|target| shape.distance(cell, target) as u32).min().unwrap_or_default()
    }

    /// Returns `true` if `tile` may be in `cell`. A board is a goal if and only if this holds for every cell.
    fn allows(&self, shape: Shape, cell: usize, tile: u8) -> bool {
        match self {
            GoalCondition::Every(line, comparison) => {
                tile == 0 || !line.contains(shape, cell) || comparison.matches(tile.into())
            }
            GoalCondition::Pattern(cells) => {
                cells[cell].map_or_else(|| !cells.contains(&Some(tile)), |expected| expected == tile)
            }
        }
    }
}

/// `goal` fits the shape of `start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionalPuzzle {
    pub start: Board,
    pub goal: GoalCondition,
    /// The operator order.
    pub moves: [Move; 4],
}

impl ConditionalPuzzle {
    /// Replaces the start. If the shape of `start` differs, the goal is reset to a default for that shape.
    pub fn with_start(&self, start: Board) -> ConditionalPuzzle {
        let goal = if start.shape() == self.start.shape() {
            self.goal.clone()
        } else {
            GoalCondition::ordered_top_row(start.shape())
        };
        ConditionalPuzzle { start, goal, moves: self.moves }
    }
}

impl ProblemDefinition for ConditionalPuzzle {
    fn metadata() -> ProblemMetadata {
        let heuristics = &[
            BuiltinHeuristic::Manhattan,
            BuiltinHeuristic::Misplaced,
            BuiltinHeuristic::Exact,
            BuiltinHeuristic::Zero,
        ];
        let letters =
            &[("W", Term::Named(BuiltinHeuristic::Misplaced)), ("P", Term::Named(BuiltinHeuristic::Manhattan))];
        ProblemMetadata {
            formula_variables: letters,
            naming: Naming::Boards,
            ..ProblemMetadata::new("top-row", heuristics)
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        let shape = self.start.shape();
        let tiles = 0..shape.cell_count() as u8;
        let count_allowed_tiles =
            |cell: usize| tiles.clone().filter(|&tile| self.goal.allows(shape, cell, tile)).count();
        if let GoalCondition::Every(line, _) = self.goal {
            let cells: Vec<usize> = (0..shape.cell_count()).filter(|&cell| line.contains(shape, cell)).collect();
            if cells.iter().any(|&cell| count_allowed_tiles(cell) < cells.len()) {
                return Err(ValidationError::Custom(Message::new("conditional.impossible")));
            }
        }
        let list_distances =
            |tile| (0..shape.cell_count()).map(|cell| self.goal.compute_distance(shape, cell, tile)).collect();
        let distances = tiles.clone().map(list_distances).collect();
        Ok(Rc::new(ConditionalSpace { start: self.start, moves: self.moves, distances }))
    }

    fn contains_state(&self, state: StateId) -> Option<bool> {
        Some(Board::is_valid_state(self.start.shape(), state))
    }

    fn name(&self, state: StateId) -> String {
        Board::from_state(self.start.shape(), state).name()
    }

    fn short_name(&self, state: StateId) -> String {
        Board::from_state(self.start.shape(), state).to_compact_string()
    }

    fn describe_operators(&self) -> Vec<Message> {
        self.moves.map(Move::describe_operator).into()
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        Some(Move::from_operator(operator).to_message())
    }

    /// A move shifts one tile by one cell.
    fn consistency_factor(&self, _: BuiltinHeuristic) -> Option<u32> {
        Some(1)
    }
}

struct ConditionalSpace {
    start: Board,
    moves: [Move; 4],
    /// Indexed by tile and cell: the distance to the nearest cell in which the goal allows that tile.
    distances: Vec<Vec<u32>>,
}

impl ConditionalSpace {
    /// Returns the sum of `tile_cost(tile, distance)` over the tiles of `state`.
    fn sum_tile_costs(&self, state: StateId, tile_cost: impl Fn(u8, u32) -> u32) -> u32 {
        let board = Board::from_state(self.start.shape(), state);
        board
            .tiles()
            .iter()
            .enumerate()
            .map(|(cell, &tile)| tile_cost(tile, self.distances[usize::from(tile)][cell]))
            .sum()
    }
}

impl StateSpace for ConditionalSpace {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start.state()]
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.sum_tile_costs(state, |_, distance| distance) == 0
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        Board::from_state(self.start.shape(), state).successors(self.moves)
    }

    fn estimate(&self, heuristic: BuiltinHeuristic, state: StateId) -> Cost {
        let max_distance = if heuristic == BuiltinHeuristic::Misplaced { 1 } else { u32::MAX };
        Cost::from_integer(
            self.sum_tile_costs(state, |tile, distance| if tile == 0 { 0 } else { distance.min(max_distance) }),
        )
    }
}

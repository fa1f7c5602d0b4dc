//! JSON for the sliding-tile puzzle, whose goal is a board or a condition.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::ProblemKind;
use crate::problems::conditional_puzzle::{ConditionalPuzzle, GoalCondition};
use crate::problems::puzzle::{Board, Move, Puzzle, Shape};
use crate::scenario::{Expected, ScenarioErrorKind};
use crate::search::Named;
use serde::Serialize;

fn read_board(field: JsonCursor, shape: Option<Shape>) -> ReadResult<Board> {
    Board::parse(field.as_str()?, shape).map_err(|error| field.error(ScenarioErrorKind::Board(error)))
}

fn read_moves(field: JsonCursor) -> ReadResult<[Move; 4]> {
    let read_order =
        |field: JsonCursor| Move::parse_order(field.as_str()?).ok_or_else(|| field.type_error(Expected::Moves));
    Ok(field.read_optional("moves", read_order)?.unwrap_or(Move::LURD))
}

#[derive(Serialize)]
struct PuzzleJson {
    #[serde(rename = "kind")]
    kind: &'static str,
    #[serde(rename = "start")]
    start: String,
    #[serde(rename = "goal")]
    goal: String,
    #[serde(rename = "moves")]
    moves: String,
}

impl PuzzleJson {
    fn new(kind: ProblemKind, start: &Board, goal: String, moves: [Move; 4]) -> PuzzleJson {
        PuzzleJson { kind: kind.name(), start: start.name(), goal, moves: moves.map(Move::letter).iter().collect() }
    }
}

impl JsonCodec for Puzzle {
    const FIELDS: &'static [&'static str] = &["kind", "start", "goal", "moves"];

    fn read(field: JsonCursor) -> ReadResult<Puzzle> {
        let start = read_board(field.require_field("start")?, None)?;
        let goal = read_board(field.require_field("goal")?, Some(start.shape()))?;
        if start.shape() != goal.shape() {
            return Err(field.error(ScenarioErrorKind::ShapeMismatch { start: start.shape(), goal: goal.shape() }));
        }
        Ok(Puzzle { start, goal, moves: read_moves(field)? })
    }

    fn to_json(&self) -> impl Serialize {
        PuzzleJson::new(ProblemKind::Puzzle, &self.start, self.goal.name(), self.moves)
    }
}

impl JsonCodec for ConditionalPuzzle {
    const FIELDS: &'static [&'static str] = Puzzle::FIELDS;

    fn read(field: JsonCursor) -> ReadResult<ConditionalPuzzle> {
        let start = read_board(field.require_field("start")?, None)?;
        let goal = field.require_field("goal")?;
        let goal = GoalCondition::parse(goal.as_str()?, start.shape()).map_err(|message| goal.custom_error(message))?;
        Ok(ConditionalPuzzle { start, goal, moves: read_moves(field)? })
    }

    fn to_json(&self) -> impl Serialize {
        PuzzleJson::new(ProblemKind::ConditionalPuzzle, &self.start, self.goal.to_text(self.start.shape()), self.moves)
    }
}

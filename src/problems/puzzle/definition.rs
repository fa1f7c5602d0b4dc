//! The [`ProblemDefinition`] and [`StateSpace`] implementations of [`Puzzle`].

use super::{Board, Move, Puzzle};
use crate::i18n::Message;
use crate::problems::definition::unit_edge;
use crate::problems::{
    AnyProblem, BuiltinHeuristic, Heuristic, Naming, ProblemDefinition, ProblemMetadata, StateSpace, Term,
    ValidationError,
};
use crate::search::{Edge, Operator, SearchConfig, StateId, Timeline};
use std::rc::Rc;

impl Move {
    pub fn to_message(self) -> Message {
        Message::from_variant("narration.move", self)
    }

    /// Describes the move as an operator, with its precondition.
    pub fn describe_operator(self) -> Message {
        Message::from_variant("puzzle.operator", self)
    }
}

impl Board {
    pub fn successors(&self, moves: [Move; 4]) -> Vec<Edge<StateId>> {
        moves
            .into_iter()
            .filter_map(|direction| Some(unit_edge(self.moved(direction)?.state(), direction as usize)))
            .collect()
    }
}

impl ProblemDefinition for Puzzle {
    fn metadata() -> ProblemMetadata {
        use BuiltinHeuristic::*;
        let heuristics = &[Misplaced, Manhattan, LinearConflict, Nilsson, MisplacedWithBlank, Exact, Zero];
        let letters = &[("W", Term::Named(Misplaced)), ("P", Term::Named(Manhattan)), ("S", Term::Sequence)];
        ProblemMetadata {
            formula_variables: letters,
            naming: Naming::Boards,
            ..ProblemMetadata::new("lecture-ordered", heuristics)
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn contains_state(&self, state: StateId) -> Option<bool> {
        Some(Board::is_valid_state(self.goal.shape(), state))
    }

    fn name(&self, state: StateId) -> String {
        Board::from_state(self.goal.shape(), state).name()
    }

    fn short_name(&self, state: StateId) -> String {
        Board::from_state(self.goal.shape(), state).to_compact_string()
    }

    fn describe_operators(&self) -> Vec<Message> {
        self.moves.map(Move::describe_operator).into()
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        Some(Move::from_operator(operator).to_message())
    }

    fn consistency_factor(&self, heuristic: BuiltinHeuristic) -> Option<u32> {
        match heuristic {
            // A move shifts one tile by one cell, so it changes W or P by at most 1. If the tile enters its goal line,
            // P decreases and the conflicts add at most 2; if it leaves that line, the reverse holds.
            BuiltinHeuristic::Misplaced | BuiltinHeuristic::Manhattan | BuiltinHeuristic::LinearConflict => Some(1),
            BuiltinHeuristic::MisplacedWithBlank => Some(2),
            _ => None,
        }
    }

    fn default_heuristic(&self) -> Option<BuiltinHeuristic> {
        Some(BuiltinHeuristic::Manhattan)
    }

    fn start_search(
        self: Rc<Self>,
        _: &AnyProblem,
        heuristic: Heuristic,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        self.search(heuristic, config)
    }
}

/// Used to enumerate a small puzzle. Searches use `PuzzleSpace`, and h comes from `PuzzleHeuristics`.
impl StateSpace for Puzzle {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start.state()]
    }

    fn is_goal(&self, state: StateId) -> bool {
        state == self.goal.state()
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        Board::from_state(self.goal.shape(), state).successors(self.moves)
    }
}

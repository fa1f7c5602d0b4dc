//! A resumable, exhaustive check of a heuristic's admissibility and consistency.

mod accumulator;
mod ranges;
mod report;
mod traversal;

pub use ranges::{CostRange, Ranges};
pub use report::{
    ConsistencyViolation, Dominance, HeuristicReport, HeuristicSample, PlotPoint, PropertyStatus, Relation, SamplePair,
    Scope, Side,
};

use crate::problems::graph::VertexId;
use crate::problems::puzzle::MoveTable;
use crate::problems::{AnyProblem, BuiltinHeuristic, Distances, Evaluator, Heuristic, ValidationError};
use accumulator::Accumulator;
use std::rc::Rc;
use traversal::{Checker, Traversal, TraversalKind};

/// If the boards are too many to enumerate, at least this many nearest the goal are examined.
pub const NEAR_GOAL_STATE_COUNT: usize = 50_000;

/// ```
/// use searchlab::{analysis::HeuristicCheck, scenario::Scenario};
/// let scenario = Scenario::from_json(
///     r#"{"version": 1, "problem": {"kind": "puzzle", "start": "283164705", "goal": "123804765"},
///         "strategy": {"kind": "astar", "heuristic": "P + 3S"}}"#,
/// );
/// let scenario = scenario.unwrap();
/// let report = HeuristicCheck::new(&scenario.problem, scenario.selected_heuristic()).finish().unwrap();
/// assert_eq!((report.state_count, report.admissible.holds()), (181_440, Some(false)));
/// ```
pub struct HeuristicCheck {
    problem: AnyProblem,
    heuristic: Heuristic,
    second: Option<Heuristic>,
    /// If set, only about this many states near the goal are examined.
    min_state_count: Option<usize>,
    pending_distances: Option<Distances>,
    h_star: Option<Rc<Distances>>,
    traversal: Option<Traversal>,
    outcome: Option<Result<HeuristicReport, ValidationError>>,
}

impl HeuristicCheck {
    /// Creates a check of `heuristic` on `problem`. Nothing is computed until [`HeuristicCheck::advance`].
    pub fn new(problem: &AnyProblem, heuristic: impl Into<Heuristic>) -> HeuristicCheck {
        HeuristicCheck {
            problem: problem.clone(),
            heuristic: heuristic.into(),
            second: None,
            min_state_count: None,
            pending_distances: None,
            h_star: None,
            traversal: None,
            outcome: None,
        }
    }

    pub(super) fn near_goal(problem: &AnyProblem, heuristic: Heuristic, min_state_count: usize) -> HeuristicCheck {
        HeuristicCheck { min_state_count: Some(min_state_count), ..HeuristicCheck::new(problem, heuristic) }
    }

    /// Also determines dominance between the checked heuristic and `second`.
    pub fn compare(self, second: impl Into<Heuristic>) -> HeuristicCheck {
        HeuristicCheck { second: Some(second.into()), ..self }
    }

    /// Reuses `h_star`, which must be [`Distances::is_exact`] and belong to the same edges and goals.
    pub fn with_h_star(self, h_star: Option<Rc<Distances>>) -> HeuristicCheck {
        HeuristicCheck { h_star, ..self }
    }

    /// Returns h* once it is computed. It stays `None` if the states are too many.
    pub fn h_star(&self) -> Option<Rc<Distances>> {
        self.h_star.clone()
    }

    /// Advances by about `work` units of search work. Returns `true` once the check has finished.
    pub fn advance(&mut self, work: u32) -> bool {
        if self.outcome.is_none() {
            self.outcome = self.advance_phase(work).transpose();
        }
        self.outcome.is_some()
    }

    /// Returns the result, or `None` until the check has finished.
    pub fn outcome(&self) -> Option<&Result<HeuristicReport, ValidationError>> {
        self.outcome.as_ref()
    }

    /// Runs the check to completion and returns its result.
    pub fn finish(&mut self) -> Result<HeuristicReport, ValidationError> {
        loop {
            if let Some(outcome) = &self.outcome {
                return outcome.clone();
            }
            self.advance(u32::MAX);
        }
    }

    /// Returns the ranges of h at `vertex`, in time linear in the edges. `None` unless a graph's check has succeeded.
    pub fn ranges(&self, vertex: VertexId) -> Option<Ranges> {
        match (&self.outcome, &self.traversal.as_ref()?.kind) {
            (Some(Ok(_)), TraversalKind::Graph { graph, h_star, h, .. }) if vertex.index() < h.len() => {
                Some(ranges::compute_ranges(graph, h_star, h, vertex))
            }
            _ => None,
        }
    }

    fn advance_phase(&mut self, work: u32) -> Result<Option<HeuristicReport>, ValidationError> {
        if let Some(traversal) = &mut self.traversal {
            let Some(scope) = traversal.advance(work)? else { return Ok(None) };
            return Ok(Some(std::mem::take(&mut traversal.checker.accumulator).into_report(
                &self.problem,
                scope,
                &self.heuristic,
                self.second.as_ref(),
            )));
        }
        if let Some(mut distances) = self.pending_distances.take() {
            if distances.advance(work) {
                self.h_star = match distances.finish() {
                    Err(ValidationError::TooLargeToEnumerate) => return self.report_from_proof().map(Some),
                    h_star => Some(h_star?),
                };
            } else {
                self.pending_distances = Some(distances);
            }
            return Ok(None);
        }
        if matches!(&self.problem, AnyProblem::Graph(graph) if graph.goals.is_empty()) {
            return Err(ValidationError::NoGoal);
        }
        self.pending_distances = match self.min_state_count {
            _ if self.h_star.is_some() => None,
            None => Distances::to_goals(&self.problem),
            Some(_) if matches!(self.problem, AnyProblem::Puzzle(_)) => None,
            Some(min_state_count) => Distances::from_enumeration(&self.problem, min_state_count, true),
        };
        if self.pending_distances.is_none() {
            self.traversal = Some(self.start_traversal()?);
        }
        Ok(None)
    }

    fn report_from_proof(&self) -> Result<HeuristicReport, ValidationError> {
        let mut heuristics = [&self.heuristic].into_iter().chain(&self.second);
        if heuristics.any(|heuristic| heuristic.depends_on(self.problem.kind(), BuiltinHeuristic::Exact)) {
            return Err(ValidationError::TooLargeToEnumerate);
        }
        Ok(Accumulator::default().into_report(
            &self.problem,
            Scope::NotEnumerated,
            &self.heuristic,
            self.second.as_ref(),
        ))
    }

    fn start_traversal(&self) -> Result<Traversal, ValidationError> {
        let evaluator = |heuristic| Evaluator::with_options(&self.problem, heuristic, None, self.h_star());
        let checker = Checker {
            first: evaluator(&self.heuristic)?,
            second: self.second.as_ref().map(evaluator).transpose()?,
            accumulator: Accumulator::default(),
        };
        let kind = match (&self.problem, self.h_star()) {
            (AnyProblem::Puzzle(puzzle), Some(h_star)) => {
                TraversalKind::Boards { move_table: MoveTable::new(puzzle.goal.shape()), h_star }
            }
            (AnyProblem::Puzzle(puzzle), None) => {
                TraversalKind::near_goal(puzzle, self.min_state_count.unwrap_or(NEAR_GOAL_STATE_COUNT))
            }
            (AnyProblem::Graph(graph), h_star) => {
                TraversalKind::from_graph(graph, h_star.map_or_else(|| Distances::compute_h_star(&self.problem), Ok)?)
            }
            (_, h_star) => {
                TraversalKind::Enumerated { h_star: h_star.ok_or(ValidationError::TooLargeToEnumerate)?, h: Vec::new() }
            }
        };
        Ok(Traversal { kind, checker, processed_count: 0 })
    }
}

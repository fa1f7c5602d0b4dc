//! Evaluates a heuristic and an optional f formula on the states of one problem.

use super::graph::{Graph, GraphHeuristic, VertexId};
use super::puzzle::PuzzleHeuristics;
use super::python::{self, EstimateFunction};
use super::{AnyProblem, BuiltinHeuristic, Distances, Heuristic, StateSpace, Term, ValidationError};
use crate::search::{Cost, Formula, PathInfo, Program, StateId};
use std::rc::Rc;

/// Computes the values of the built-in heuristics.
enum TermSource {
    Puzzle(PuzzleHeuristics),
    /// An estimate that no formula uses is `GraphHeuristic::Zero`.
    Graph {
        graph: Rc<Graph>,
        table: GraphHeuristic,
        straight_line: GraphHeuristic,
    },
    Dynamic(Rc<dyn StateSpace>),
}

pub struct Evaluator {
    h: Program<Term>,
    f: Option<Program<Term>>,
    source: TermSource,
    h_star: Option<Rc<Distances>>,
    python_function: Option<EstimateFunction>,
}

impl Evaluator {
    /// Compiles `heuristic` for `problem`. If it uses `exact`, this blocks until h* is computed.
    pub fn new(problem: &AnyProblem, heuristic: &Heuristic) -> Result<Evaluator, ValidationError> {
        Evaluator::with_options(problem, heuristic, None, None)
    }

    /// Like [`Evaluator::new`], with an optional formula `f`, and `h_star` if that is already computed.
    pub fn with_options(
        problem: &AnyProblem,
        heuristic: &Heuristic,
        f: Option<&Formula>,
        mut h_star: Option<Rc<Distances>>,
    ) -> Result<Evaluator, ValidationError> {
        let kind = problem.kind();
        let h = kind.bind_h(heuristic).map_err(ValidationError::Formula)?;
        let f = f.map(|f| kind.bind_f(f)).transpose().map_err(ValidationError::Formula)?;
        let uses = |term| h.inputs().chain(f.iter().flat_map(Program::inputs)).any(|used| used == term);
        let python_function = match heuristic {
            Heuristic::Python(python) => Some(python.function.0.clone().ok_or(ValidationError::NeedsPython)?),
            _ => None,
        };
        let source = match problem {
            AnyProblem::Puzzle(puzzle) => {
                if (uses(Term::Sequence) || uses(Term::Named(BuiltinHeuristic::Nilsson)))
                    && !PuzzleHeuristics::supports_sequence_score(&puzzle.goal)
                {
                    return Err(ValidationError::SequenceScoreUndefined);
                }
                TermSource::Puzzle(PuzzleHeuristics::new(puzzle.goal))
            }
            AnyProblem::Graph(graph) => {
                let build_estimate = |builtin| {
                    GraphHeuristic::new(
                        graph,
                        if uses(Term::Named(builtin)) { builtin } else { BuiltinHeuristic::Zero },
                    )
                };
                TermSource::Graph {
                    graph: graph.clone(),
                    table: build_estimate(BuiltinHeuristic::Table)?,
                    straight_line: build_estimate(BuiltinHeuristic::StraightLine)?,
                }
            }
            _ => TermSource::Dynamic(problem.state_space()?),
        };
        if h_star.is_none() && uses(Term::Named(BuiltinHeuristic::Exact)) {
            h_star = Some(Distances::compute_h_star(problem)?);
        }
        Ok(Evaluator { h, f, source, h_star, python_function })
    }

    /// Returns h at `state`, or `None` on overflow or if it is a Python value that was not recorded.
    #[inline]
    pub fn h(&self, state: StateId) -> Option<Cost> {
        self.h
            .evaluate(|term| Some(self.evaluate_term(term, state)).filter(|&value| value != Cost::MAX))
            .map(|h| h.max(Cost::ZERO))
    }

    /// Returns f for a node with `state`, `path` and `h`. Returns `None` on overflow, or if there is no f formula.
    #[inline]
    pub fn f(&self, state: StateId, path: PathInfo, h: Cost) -> Option<Cost> {
        self.f.as_ref()?.evaluate(|term| {
            Some(match term {
                Term::G => path.g,
                Term::Depth => Cost::from_integer(path.depth),
                Term::ScenarioHeuristic => h,
                _ => self.evaluate_term(term, state),
            })
        })
    }

    pub(super) fn has_f(&self) -> bool {
        self.f.is_some()
    }

    /// The estimated time to evaluate h and f for one node, in nanoseconds.
    pub(super) fn evaluation_nanos(&self) -> u32 {
        /// The cost of one number, name or operation of a formula.
        const INSTRUCTION_NANOS: u32 = 2;
        let term_nanos = |term| match (term, &self.source) {
            (Term::G | Term::Depth | Term::ScenarioHeuristic | Term::Named(BuiltinHeuristic::Zero), _) => 0,
            (Term::Python, _) => python::ESTIMATE_NANOS,
            (Term::Named(BuiltinHeuristic::Exact), _) => 15,
            (Term::Named(BuiltinHeuristic::LinearConflict), _) => 20,
            (Term::Named(builtin), TermSource::Dynamic(space)) => space.estimate_nanos(builtin),
            _ => 5,
        };
        let program_nanos = |program: &Program<Term>| {
            program.instruction_count() as u32 * INSTRUCTION_NANOS + program.inputs().map(term_nanos).sum::<u32>()
        };
        program_nanos(&self.h) + self.f.as_ref().map_or(0, program_nanos)
    }

    /// Returns the value at `state` of a `term` that does not depend on the path, or [`Cost::MAX`] if it is unknown.
    #[inline]
    pub(super) fn evaluate_term(&self, term: Term, state: StateId) -> Cost {
        use BuiltinHeuristic::*;
        match (term, &self.source, &self.h_star) {
            (Term::Named(Exact), _, Some(h_star)) => h_star.estimate(state),
            (Term::Python, ..) => self.python_function.as_ref().and_then(|h| h(state)).unwrap_or(Cost::MAX),
            (_, TermSource::Puzzle(heuristics), _) => Cost::from_integer(match term {
                Term::Named(Misplaced) => heuristics.misplaced(state, false),
                Term::Named(MisplacedWithBlank) => heuristics.misplaced(state, true),
                Term::Named(Manhattan) => heuristics.manhattan(state),
                Term::Named(LinearConflict) => heuristics.linear_conflict(state),
                Term::Named(Nilsson) => heuristics.manhattan(state) + 3 * heuristics.sequence_score(state),
                Term::Sequence => heuristics.sequence_score(state),
                _ => 0,
            }),
            (Term::Named(Table), TermSource::Graph { graph, table, .. }, _) => {
                table.h(graph, VertexId::from_state(state))
            }
            (Term::Named(StraightLine), TermSource::Graph { graph, straight_line, .. }, _) => {
                straight_line.h(graph, VertexId::from_state(state))
            }
            (Term::Named(builtin), TermSource::Dynamic(space), _) if builtin != Zero => space.estimate(builtin, state),
            _ => Cost::ZERO,
        }
    }
}

//! Generates a problem from a seeded RNG.
//!
//! This is version 1, whose output must never change, because grading regenerates a submission's instances. It
//! therefore uses only integers and no tunable parameters. An improved generator must be added as a new version.

mod board;

pub use crate::problems::graph::HeuristicQuality;

use super::QuestionError;
use crate::problems::AnyProblem;
use crate::problems::graph::generate_graph;
use crate::rng::SeededRng;
use crate::search::{Step, SuccessorOutcome, Timeline};
use std::ops::RangeInclusive;

pub const VERSION: u32 = 1;
pub const VERTEX_COUNT_RANGE: RangeInclusive<u32> = 5..=12;
/// The upper bound of a limit on steps or on depth.
pub const MAX_STEPS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemFamily {
    Graph {
        nodes: u32,
        directed: bool,
        h: HeuristicQuality,
    },
    /// The 8-puzzle, with the goal used in the lectures or with a shuffled goal for each student.
    Puzzle {
        shuffle_goal: bool,
    },
}

/// The constraints on the search of a generated problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The number of iterations of the search loop.
    pub steps: RangeInclusive<u32>,
    /// The number of edges in the solution found.
    pub depth: RangeInclusive<u32>,
    /// The search must find a better path to a node on OPEN.
    pub must_update: bool,
    /// The search must find a better path to a node on CLOSED.
    pub must_reopen: bool,
    pub no_ties: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    pub family: ProblemFamily,
    pub limits: Limits,
}

impl ProblemFamily {
    pub const GRAPH: ProblemFamily =
        ProblemFamily::Graph { nodes: 8, directed: false, h: HeuristicQuality::Consistent };
    pub const PUZZLE: ProblemFamily = ProblemFamily::Puzzle { shuffle_goal: false };

    /// Returns a problem of this family, which a scenario holds until a student's problem is generated.
    pub fn placeholder_problem(self) -> AnyProblem {
        match self {
            ProblemFamily::Graph { .. } => AnyProblem::Graph(Default::default()),
            ProblemFamily::Puzzle { .. } => board::generate_puzzle(false, 0..=0, &mut SeededRng::new(&[])),
        }
    }
}

impl Generator {
    pub fn new(family: ProblemFamily) -> Generator {
        let limits = Limits { steps: 5..=7, depth: 3..=6, must_update: false, must_reopen: false, no_ties: false };
        Generator { family, limits }
    }

    pub(super) fn generate(&self, rng: &mut SeededRng) -> AnyProblem {
        match self.family {
            ProblemFamily::Graph { nodes, directed, h } => generate_graph(nodes, directed, h, rng),
            ProblemFamily::Puzzle { shuffle_goal } => {
                board::generate_puzzle(shuffle_goal, self.limits.depth.clone(), rng)
            }
        }
    }
}

impl Limits {
    /// Checks the finished `run` against every limit except `no_ties`.
    pub(super) fn check(&self, run: &dyn Timeline) -> Result<(), QuestionError> {
        let goal = run.solutions().first().ok_or(QuestionError::NoSolution)?;
        let has_outcome = |predicate: fn(SuccessorOutcome) -> bool| {
            (1..=run.step_count().0)
                .flat_map(|step| run.successors(Step(step)))
                .any(|successor| predicate(successor.outcome))
        };
        let is_within_limits = self.steps.contains(&run.step_count().0)
            && self.depth.contains(&run.path_info(*goal, run.step_count()).depth)
            && (!self.must_update
                || has_outcome(|outcome| {
                    matches!(outcome, SuccessorOutcome::Replaces(_) | SuccessorOutcome::ImprovesOnOpen(_))
                }))
            && (!self.must_reopen
                || has_outcome(|outcome| {
                    matches!(outcome, SuccessorOutcome::Reopens(_) | SuccessorOutcome::Redirects(_))
                }));
        if is_within_limits { Ok(()) } else { Err(QuestionError::OutsideLimits) }
    }
}

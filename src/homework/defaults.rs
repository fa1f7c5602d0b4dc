//! Default question settings that are known to be feasible, for practice and as templates for instructors.

use super::generate::{Generator, ProblemFamily};
use super::questions::QuestionKind;
use super::{LocalizedText, ProblemSource, Question, TiePolicy};
use crate::problems::BuiltinHeuristic;
use crate::scenario::Scenario;
use crate::search::Algorithm;

impl Generator {
    /// Creates a generator for `family` whose limits keep a `question_kind` question on `algorithm` solvable by hand.
    pub fn with_defaults(family: ProblemFamily, question_kind: QuestionKind, algorithm: Algorithm) -> Generator {
        let mut generator = Generator::new(family);
        // Each iteration restarts the search, which on a larger graph gives too many nodes to list.
        if let ProblemFamily::Graph { nodes, .. } = &mut generator.family
            && algorithm.is_iterative()
        {
            *nodes = 6.min(*nodes);
        }
        let limits = &mut generator.limits;
        let is_informed = algorithm.supports_heuristic();
        (limits.steps, limits.depth) = match (family, algorithm) {
            (ProblemFamily::Puzzle { .. }, _) if !question_kind.is_about_run() => (5..=7, 8..=14),
            (ProblemFamily::Puzzle { .. }, Algorithm::Ucs) => (4..=12, 2..=3),
            (ProblemFamily::Puzzle { .. }, _)
                if !is_informed && !super::trace_grading::selects_from_open(algorithm) =>
            {
                (4..=20, 2..=3)
            }
            (ProblemFamily::Puzzle { .. }, _) if !is_informed => (4..=10, 3..=3),
            (ProblemFamily::Puzzle { .. }, _) => (5..=7, 4..=5),
            (ProblemFamily::Graph { .. }, _) if !super::trace_grading::selects_from_open(algorithm) => (4..=25, 3..=6),
            (ProblemFamily::Graph { .. }, _) if question_kind == QuestionKind::Strategies => (4..=6, 3..=6),
            (ProblemFamily::Graph { .. }, Algorithm::Bfs | Algorithm::Dfs) => (4..=8, 3..=6),
            (ProblemFamily::Graph { .. }, _) => (6..=8, 3..=6),
        };
        generator
    }
}

impl QuestionKind {
    /// Returns `true` if this question type applies to problems of `family`.
    pub fn supports_family(self, family: ProblemFamily) -> bool {
        match self {
            QuestionKind::HeuristicCheck
            | QuestionKind::Range
            | QuestionKind::Counterexample
            | QuestionKind::Strategies => {
                matches!(family, ProblemFamily::Graph { .. })
            }
            QuestionKind::Solvable => matches!(family, ProblemFamily::Puzzle { .. }),
            _ => true,
        }
    }

    /// Returns `true` if the instructor chooses the algorithm for this question type.
    pub fn takes_algorithm(self) -> bool {
        self.is_about_run() && self != QuestionKind::Strategies
    }
}

impl Question {
    /// Creates a question with default settings, on the other problem family if `family` is unsupported.
    pub fn with_defaults(question_kind: QuestionKind, algorithm: Algorithm, family: ProblemFamily) -> Question {
        let family = if question_kind.supports_family(family) {
            family
        } else if question_kind.supports_family(ProblemFamily::GRAPH) {
            ProblemFamily::GRAPH
        } else {
            ProblemFamily::PUZZLE
        };
        let algorithm = if question_kind.takes_algorithm() { algorithm } else { Algorithm::Astar };
        let mut scenario = Scenario::new(family.placeholder_problem(), algorithm);
        let is_puzzle = matches!(family, ProblemFamily::Puzzle { .. });
        if algorithm.supports_heuristic() {
            scenario.heuristic = if is_puzzle { BuiltinHeuristic::Misplaced } else { BuiltinHeuristic::Table };
        }
        scenario.strategy.depth_bound = (is_puzzle && algorithm.supports_depth_bound()).then_some(3);
        let mut generator = Generator::with_defaults(family, question_kind, algorithm);
        if let (QuestionKind::HeuristicCheck, ProblemFamily::Graph { h, .. }) = (question_kind, &mut generator.family) {
            *h = super::generate::HeuristicQuality::Mixed;
        }
        let source = if question_kind == QuestionKind::Choice {
            ProblemSource::None
        } else {
            ProblemSource::Generated(generator)
        };
        Question {
            question_type: question_kind.to_default_type(),
            points: 10,
            text: LocalizedText::default(),
            source,
            scenario,
            tie_policy: TiePolicy::ByRules,
        }
    }
}

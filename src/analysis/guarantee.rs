//! The completeness and optimality that a configuration is proved to have on a problem, apart from its limits.

use super::HeuristicClass;
use super::formula_bounds::FormulaShape;
use crate::problems::{AnyProblem, ProblemKind};
use crate::search::{Algorithm, Ancestors, Cost, GoalTest, OnClosed, OnOpen, SearchConfig, Strategy};

/// Whether a solution is found when there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    Always,
    /// If one lies within the depth bound.
    WithinBound,
    /// A state that is first reached by a long path can hide a solution within the depth bound.
    MayMiss,
    /// The search may follow a cycle indefinitely.
    MayLoop,
    /// Complete, but a search that stores only its current path may take impractically long.
    Impractical,
    /// Hill climbing stops at a local minimum.
    MayStopAtLocalMinimum,
    /// Beam search may prune every path to a goal.
    MayPrune,
}

/// Why the first solution is not guaranteed to be optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SuboptimalityReason {
    IgnoresCost,
    #[strum(serialize = "by_hand")]
    ManualSelection,
    EarlyGoalTest,
    DropsBetterOnOpen,
    NeverReopens,
    Inadmissible,
    Unchecked,
    Weighted,
    /// The f of ordered search is not proved to be g plus an admissible h.
    #[strum(serialize = "own_formula")]
    CustomFormula,
    /// Nothing is reopened, and h is admissible but not known to be consistent.
    ConsistencyUnknown,
    /// A cheaper solution may lie below the depth bound.
    DepthBound,
}

impl SuboptimalityReason {
    /// Returns `true` if the algorithm would be optimal with other rules or another heuristic.
    pub fn is_avoidable(self) -> bool {
        !matches!(self, SuboptimalityReason::IgnoresCost | SuboptimalityReason::ManualSelection)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimality {
    Optimal,
    /// The solution has the fewest edges, but edge costs differ.
    FewestEdges,
    NotGuaranteed(SuboptimalityReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantee {
    pub completeness: Completeness,
    pub optimality: Optimality,
    /// Whether the algorithm could follow an infinite path, so that its completeness relies on a finite state space.
    pub needs_finite_space: bool,
}

impl Guarantee {
    /// Derives the guarantee of `config` on `problem`. `class` classifies the scenario's heuristic.
    pub fn new(problem: &AnyProblem, config: &SearchConfig, class: &HeuristicClass) -> Guarantee {
        let (min_cost, max_cost) = problem.definition().cost_range();
        let derive_guarantee = |config: &SearchConfig, class: &HeuristicClass| Guarantee {
            completeness: derive_completeness(problem, config, min_cost > Cost::ZERO),
            optimality: derive_optimality(config, class, min_cost == max_cost),
            needs_finite_space: !is_fair(config.strategy.algorithm, min_cost > Cost::ZERO),
        };
        // With such an f, ordered search takes the same steps as another algorithm under the same rules.
        let config_with = |algorithm| SearchConfig { strategy: Strategy::new(algorithm), ..config.clone() };
        match config.strategy.formula().map(|f| FormulaShape::from_formula(problem, &f, class)) {
            Some(FormulaShape::Depth) => derive_guarantee(&config_with(Algorithm::Bfs), class),
            Some(FormulaShape::Sum(remainder_class)) if remainder_class.is_admissible() => {
                derive_guarantee(&config_with(Algorithm::Astar), &remainder_class)
            }
            Some(FormulaShape::Sum(_)) => Guarantee {
                optimality: derive_guarantee(config, class).optimality,
                ..derive_guarantee(&config_with(Algorithm::Astar), class)
            },
            Some(FormulaShape::Other) | None => derive_guarantee(config, class),
        }
    }
}

/// Returns `true` if `algorithm` explores only finitely many nodes before any given one, even in an infinite tree.
fn is_fair(algorithm: Algorithm, costs_are_positive: bool) -> bool {
    use Algorithm::*;
    match algorithm {
        Bfs | Iddfs => true,
        Ucs | Astar | AstarFm | IdaStar | Bidirectional => costs_are_positive,
        Dfs | LocalBest | Greedy | Ordered | Manual | Backtracking | BranchAndBound | HillClimbing | Beam => false,
    }
}

fn derive_completeness(problem: &AnyProblem, config: &SearchConfig, costs_are_positive: bool) -> Completeness {
    let rules = &config.rules;
    let algorithm = config.strategy.algorithm;
    if config.strategy.depth_bound.is_some() {
        // In depth-first order a duplicate on OPEN is never deeper, so only CLOSED can hide a shorter path.
        return if rules.on_closed.skips() { Completeness::MayMiss } else { Completeness::WithinBound };
    }
    // Along a zero-cost cycle, a state may recur with a lower f and an equal g.
    let reopens_freely = algorithm == Algorithm::Ordered && rules.on_closed == OnClosed::Reopen && !costs_are_positive;
    let repeats_freely = (rules.on_closed == OnClosed::Ignore || reopens_freely) && rules.ancestors == Ancestors::Keep;
    let has_many_paths = {
        use ProblemKind::*;
        matches!(problem.kind(), Puzzle | ConditionalPuzzle | Maze | Algebra | Python)
    };
    match algorithm {
        Algorithm::Backtracking | Algorithm::BranchAndBound if has_many_paths => Completeness::Impractical,
        Algorithm::HillClimbing => Completeness::MayStopAtLocalMinimum,
        Algorithm::Beam => Completeness::MayPrune,
        _ if algorithm.uses_open_closed() && repeats_freely && !is_fair(algorithm, costs_are_positive) => {
            Completeness::MayLoop
        }
        _ => Completeness::Always,
    }
}

fn derive_optimality(config: &SearchConfig, class: &HeuristicClass, costs_are_equal: bool) -> Optimality {
    let rules = &config.rules;
    let strategy = &config.strategy;
    let is_uninformed =
        !strategy.algorithm.supports_heuristic() || *class == HeuristicClass::Zero || strategy.weight == Cost::ZERO;
    let reason = match strategy.algorithm {
        Algorithm::Bfs | Algorithm::Iddfs if costs_are_equal => return Optimality::Optimal,
        Algorithm::Bfs | Algorithm::Iddfs => return Optimality::FewestEdges,
        Algorithm::Dfs | Algorithm::LocalBest | Algorithm::Greedy => SuboptimalityReason::IgnoresCost,
        Algorithm::Backtracking | Algorithm::HillClimbing | Algorithm::Beam => SuboptimalityReason::IgnoresCost,
        Algorithm::BranchAndBound if strategy.depth_bound.is_some() => SuboptimalityReason::DepthBound,
        Algorithm::Manual => SuboptimalityReason::ManualSelection,
        Algorithm::Ordered => SuboptimalityReason::CustomFormula,
        // It then selects nodes in order of depth, as breadth-first search does.
        _ if is_uninformed && costs_are_equal => return Optimality::Optimal,
        _ if !is_uninformed && *class == HeuristicClass::Unknown => SuboptimalityReason::Unchecked,
        _ if !is_uninformed && !class.is_admissible() => SuboptimalityReason::Inadmissible,
        _ if !is_uninformed && strategy.weight > Cost::ONE => SuboptimalityReason::Weighted,
        _ if rules.goal_test != GoalTest::Selection => SuboptimalityReason::EarlyGoalTest,
        _ if rules.on_open == OnOpen::Drop => SuboptimalityReason::DropsBetterOnOpen,
        _ if !is_uninformed && *class == HeuristicClass::Admissible && rules.on_closed.skips() => {
            SuboptimalityReason::NeverReopens
        }
        _ if !is_uninformed && !class.is_consistent() && rules.on_closed.skips() => {
            SuboptimalityReason::ConsistencyUnknown
        }
        _ => return Optimality::Optimal,
    };
    Optimality::NotGuaranteed(reason)
}

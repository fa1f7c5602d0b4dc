//! Derives the rules by which a trace's tree is inferred from its reference algorithm.

use super::restarts::has_growing_iterations;
use crate::search::engine::best_first::sort_key::NodeOrder;
use crate::search::{Algorithm, GoalTest, NO_BUDGET, SearchConfig, StateId, Strategy, Tie};

/// When an expansion of a start state begins a new iteration, provided that the state is not on OPEN.
#[derive(Clone, Copy, PartialEq)]
pub enum RestartPolicy {
    Always,
    /// Only if no expansion has generated the state.
    IfUngenerated,
}

/// The properties of the reference that [`derive_config`] does not retain.
#[derive(Clone, Copy)]
pub struct Inference {
    pub has_reference: bool,
    /// Whether the reference keeps a stack, so that it never returns to a node that is deeper than the current one.
    pub is_depth_first: bool,
    /// Whether each iteration of the reference has a bound on the key.
    pub has_key_bound: bool,
    pub restart_policy: RestartPolicy,
}

impl Inference {
    pub fn new(reference: Option<&SearchConfig>, expansions: &[StateId]) -> Inference {
        let algorithm = reference.map(|config| config.strategy.algorithm);
        let has_key_bound = algorithm.is_some_and(Algorithm::is_iterative);
        let is_iterative = has_key_bound || has_growing_iterations(expansions);
        Inference {
            has_reference: reference.is_some(),
            is_depth_first: algorithm.is_some_and(Algorithm::is_stack_based),
            has_key_bound,
            restart_policy: if is_iterative { RestartPolicy::Always } else { RestartPolicy::IfUngenerated },
        }
    }

    /// Returns the order of OPEN under `config`, and that order without the tie-breakers that depend only on the state.
    pub fn create_orders(self, config: &SearchConfig, name_bits: u32) -> [NodeOrder; 2] {
        let algorithm = if self.is_depth_first { Algorithm::Dfs } else { config.strategy.algorithm };
        let mut ties = config.rules.effective_ties();
        let order = NodeOrder::with_ties(algorithm, &ties, name_bits);
        ties.retain(|tie| !matches!(tie, Tie::Goal | Tie::Name));
        [order, NodeOrder::with_ties(algorithm, &ties, 0)]
    }
}

/// Returns the configuration that views see: that of an OPEN/CLOSED algorithm with the key and the duplicate rules of
/// `reference`, and without limits. Without a reference, the key is g.
pub fn derive_config(reference: Option<SearchConfig>) -> SearchConfig {
    let mut config = reference.unwrap_or_else(|| SearchConfig::standard(Algorithm::Ucs));
    let algorithm = match config.strategy.algorithm {
        Algorithm::Backtracking | Algorithm::Iddfs => Algorithm::Dfs,
        Algorithm::IdaStar | Algorithm::BranchAndBound | Algorithm::Manual => Algorithm::Astar,
        Algorithm::HillClimbing => Algorithm::LocalBest,
        Algorithm::Beam => Algorithm::Greedy,
        Algorithm::Bidirectional => Algorithm::Ucs,
        algorithm => algorithm,
    };
    // A program receives all successors of a state at once, whenever it tests them.
    config.rules.goal_test = GoalTest::Selection;
    SearchConfig {
        strategy: Strategy { algorithm, ..config.strategy },
        rules: config.rules,
        all_solutions: false,
        expands_goals: false,
        max_selected: NO_BUDGET,
        work_limit: None,
    }
}

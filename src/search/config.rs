//! The resolved strategy, rules and limits: everything that the search loop reads besides the problem.

use super::{Algorithm, GoalTest, OnClosed, OnOpen, Overrides, Rules, Strategy, Textbook};
use std::time::Duration;

/// The default maximum number of selected nodes.
pub const DEFAULT_BUDGET: u32 = 2_000_000;

/// The work limit of a scenario that does not set `max_selected`, as estimated time in a native release build.
pub const DEFAULT_WORK_LIMIT: Duration = Duration::from_secs(10);

/// The value of `max_selected` that means unlimited.
pub const NO_BUDGET: u32 = u32::MAX;

/// The number of steps that a depth-first search records for playback. It then continues without recording.
pub const RECORDED_STEPS: u32 = 1_000_000;

/// The maximum depth of a depth-first search's stack.
pub const MAX_STACK: u32 = 1_000_000;

/// The maximum total number of nodes, path changes and solution path entries that a run stores.
pub const NODE_CAP: usize = 8_000_000;

/// The configuration of a run.
///
/// ```
/// use searchlab::search::{Algorithm, OnClosed, OnOpen, Overrides, SearchConfig, Strategy, Textbook};
///
/// let overrides = Overrides { on_closed: Some(OnClosed::Drop), ..Overrides::default() };
/// let config = SearchConfig::new(Strategy::new(Algorithm::Astar), Textbook::Nilsson, &overrides, false).unwrap();
/// assert_eq!(config.rules.on_open, OnOpen::Replace);
/// assert_eq!(config.rules.on_closed, OnClosed::Drop);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchConfig {
    /// Holds the algorithm that actually runs: see [`Textbook::resolve_algorithm`].
    pub strategy: Strategy,
    pub rules: Rules,
    pub all_solutions: bool,
    /// Whether a goal is expanded after its solution is recorded. Set only together with `all_solutions`.
    pub expands_goals: bool,
    pub max_selected: u32,
    /// The estimated time after which the run stops, even below `max_selected`. It is converted to a count of work
    /// units.
    pub work_limit: Option<Duration>,
}

/// A precondition of `redirect` that a configuration does not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedirectRequirement {
    UcsOrAstar,
    Replace,
    OneSolution,
}

impl SearchConfig {
    /// Resolves the rules of `strategy` under `textbook` and `overrides`, ignoring options that the algorithm does not
    /// support. A textbook's `redirect` becomes `reopen` if it cannot apply.
    ///
    /// # Errors
    ///
    /// Returns the unmet precondition if `overrides` requests a `redirect` that cannot apply.
    pub fn new(
        mut strategy: Strategy,
        textbook: Textbook,
        overrides: &Overrides,
        all_solutions: bool,
    ) -> Result<SearchConfig, RedirectRequirement> {
        let all_solutions = all_solutions && strategy.algorithm.supports_all_solutions();
        let mut rules = overrides.supported_by(strategy.algorithm).apply(textbook.base_rules(&strategy, all_solutions));
        strategy.algorithm = textbook.resolve_algorithm(strategy.algorithm);
        if all_solutions {
            rules.goal_test = GoalTest::Selection;
        }
        let mut config = SearchConfig {
            max_selected: strategy.algorithm.default_budget(),
            strategy,
            rules,
            all_solutions,
            expands_goals: false,
            work_limit: Some(DEFAULT_WORK_LIMIT),
        };
        if let (OnClosed::Redirect, Some(requirement)) = (config.rules.on_closed, config.unmet_redirect_requirement()) {
            if overrides.on_closed.is_some() {
                return Err(requirement);
            }
            config.rules.on_closed = OnClosed::Reopen;
        }
        Ok(config)
    }

    /// Returns the configuration of `algorithm` under the default textbook, with no work limit.
    pub fn standard(algorithm: Algorithm) -> SearchConfig {
        let strategy = Strategy::new(algorithm);
        let rules = Textbook::default().rules(&strategy);
        SearchConfig {
            strategy,
            rules,
            all_solutions: false,
            expands_goals: false,
            max_selected: algorithm.default_budget(),
            work_limit: None,
        }
    }

    pub fn unmet_redirect_requirement(&self) -> Option<RedirectRequirement> {
        if !matches!(self.strategy.algorithm, Algorithm::Ucs | Algorithm::Astar) {
            Some(RedirectRequirement::UcsOrAstar)
        } else if self.rules.on_open != OnOpen::Replace {
            Some(RedirectRequirement::Replace)
        } else {
            self.all_solutions.then_some(RedirectRequirement::OneSolution)
        }
    }
}

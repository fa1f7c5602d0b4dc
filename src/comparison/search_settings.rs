//! An algorithm with its heuristic and rules, independent of any problem.

use crate::problems::Heuristic;
use crate::scenario::Scenario;
use crate::search::{Algorithm, Overrides, Strategy, Textbook};

/// The maximum number of nodes that a compared run selects. It exceeds the 8-puzzle's 181,440 states.
pub const COMPARISON_MAX_SELECTED: u32 = 500_000;

#[derive(Clone, Debug, PartialEq)]
pub struct SearchSettings {
    pub strategy: Strategy,
    pub heuristic: Heuristic,
    pub textbook: Textbook,
    pub rules: Overrides,
}

impl SearchSettings {
    /// Creates settings for `algorithm` and `heuristic` under the default textbook.
    pub fn new(algorithm: Algorithm, heuristic: impl Into<Heuristic>) -> SearchSettings {
        let textbook = Textbook::default();
        let rules = Overrides::default();
        SearchSettings { strategy: Strategy::new(algorithm), heuristic: heuristic.into(), textbook, rules }
    }

    pub fn from_scenario(scenario: &Scenario) -> SearchSettings {
        let Scenario { strategy, textbook, rules, .. } = scenario.clone();
        SearchSettings { strategy, heuristic: scenario.selected_heuristic(), textbook, rules }
    }

    /// Returns `base` with these settings, limited by its own `max_selected` and by [`COMPARISON_MAX_SELECTED`]. The
    /// settings replace a user's search too.
    pub fn apply_to(&self, base: &Scenario) -> Scenario {
        let SearchSettings { strategy, heuristic, textbook, rules } = self.clone();
        let max_selected = base.max_selected.min(COMPARISON_MAX_SELECTED);
        let mut scenario = Scenario { textbook, rules, max_selected, user_search: None, ..base.clone() };
        scenario.set_strategy(strategy);
        scenario.set_heuristic(heuristic);
        scenario
    }
}

//! Presets that express the uninformed algorithms as ordered search with an f formula.

use super::Scenario;
use crate::search::{Algorithm, Formula, OnClosed, Overrides, Rules, Strategy, Textbook};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Preset {
    Bfs,
    Dfs,
    Ucs,
}

fn override_if_different<T: PartialEq>(target: T, base: T) -> Option<T> {
    (target != base).then_some(target)
}

impl Preset {
    /// Returns the algorithm that this preset reproduces step for step.
    pub fn algorithm(self) -> Algorithm {
        match self {
            Preset::Bfs => Algorithm::Bfs,
            Preset::Dfs => Algorithm::Dfs,
            Preset::Ucs => Algorithm::Ucs,
        }
    }

    pub fn strategy(self) -> Strategy {
        Strategy::ordered(Formula::from_static(match self {
            Preset::Bfs => "d",
            Preset::Dfs => "−d",
            Preset::Ucs => "g",
        }))
    }

    /// Returns the overrides that make ordered search follow `textbook`'s rules for this algorithm, given
    /// `all_solutions`.
    pub fn rules(self, textbook: Textbook, all_solutions: bool) -> Overrides {
        let [target, base] = [self.algorithm(), Algorithm::Ordered]
            .map(|algorithm| textbook.base_rules(&Strategy::new(algorithm), all_solutions));
        // Uniform-cost search never finds a cheaper path to a node on CLOSED, so `Redirect` and `Reopen` are
        // equivalent.
        let on_closed =
            |rules: &Rules| if rules.on_closed == OnClosed::Redirect { OnClosed::Reopen } else { rules.on_closed };
        Overrides {
            goal_test: override_if_different(target.goal_test, base.goal_test),
            successor_order: override_if_different(target.successor_order, base.successor_order),
            ancestors: override_if_different(target.ancestors, base.ancestors),
            on_open: override_if_different(target.on_open, base.on_open),
            on_closed: override_if_different(on_closed(&target), on_closed(&base)),
            ties: override_if_different(target.ties, base.ties),
        }
    }

    /// Returns `scenario` with its strategy and all its rule overrides replaced.
    pub fn apply(self, mut scenario: Scenario) -> Scenario {
        scenario.set_strategy(self.strategy());
        Scenario { rules: self.rules(scenario.textbook, scenario.all_solutions), ..scenario }
    }

    pub fn is_applied(self, scenario: &Scenario) -> bool {
        scenario.strategy == self.strategy() && scenario.rules == self.rules(scenario.textbook, scenario.all_solutions)
    }
}

//! Enumerates the runs that a search variant allows.

use super::Stepper;
use crate::search::Timeline;
use crate::trace::{ChoicePoints, KeyOverride, SearchVariant, TiePolicy};

/// The maximum number of runs that are tried under [`TiePolicy::Any`].
pub const MAX_ORDERS: usize = 200;

impl SearchVariant {
    /// Returns one finished run for each allowed way of breaking ties, up to [`MAX_ORDERS`] + 1 runs.
    pub fn runs(&self) -> impl Iterator<Item = Box<dyn Timeline>> {
        let is_deterministic = !self.selects_from_open()
            || (self.tie_policy, self.key_override) == (TiePolicy::ByRules, KeyOverride::None);
        let run = move |choice_points: &mut ChoicePoints| {
            if is_deterministic {
                return self.scenario.run().ok();
            }
            let mut stepper = Stepper::new(self)?;
            while !stepper.is_finished() {
                let choices = stepper.list_choices(&[]);
                stepper.select(choices[choice_points.choose(choices.len())].id);
            }
            Some(stepper.finish())
        };
        ChoicePoints::explore_all(run).take(MAX_ORDERS + 1).flatten()
    }
}

//! The default limit on the work of a run.
//!
//! A work unit is one step, one successor, or one iteration of a scan that a step performs. A unit's cost is a constant
//! estimate for the problem, heuristic and loop. No clock is read, so a run stops at the same step on every machine.

use crate::search::{SearchConfig, SuccessorOrder};

/// The cost that sorting successors by name adds to a work unit.
const SORT_NANOS: u32 = 30;

/// The number of work units after which a run stops.
#[derive(Clone, Copy)]
pub struct WorkLimit(Option<u64>);

impl WorkLimit {
    pub const UNLIMITED: WorkLimit = WorkLimit(None);

    /// Returns the limit for `config`, where a work unit costs `unit_nanos` in the problem and the loop together.
    pub fn new(config: &SearchConfig, unit_nanos: u32) -> WorkLimit {
        let sort_nanos = if config.rules.successor_order == SuccessorOrder::ByName { SORT_NANOS } else { 0 };
        WorkLimit(config.work_limit.map(|limit| limit.as_nanos() as u64 / u64::from(unit_nanos + sort_nanos)))
    }

    /// Returns the number of units that are left after `work_done` units.
    pub fn remaining(self, work_done: u64) -> u64 {
        self.0.unwrap_or(u64::MAX).saturating_sub(work_done)
    }

    /// Returns `work_done` as a fraction of the limit, or `None` if there is no limit.
    pub fn fraction(self, work_done: u64) -> Option<f64> {
        self.0.map(|limit| work_done as f64 / limit as f64)
    }
}

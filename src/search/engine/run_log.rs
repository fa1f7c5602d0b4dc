//! The configuration, steps and counters of a run.

use super::step_log::StepLog;
use super::work_limit::WorkLimit;
use crate::search::{Incumbent, Iteration, NO_BUDGET, NodeId, SearchConfig, StopReason, Totals, TraceLog};

/// The part of a run's state that does not depend on the problem's types.
pub struct RunLog {
    pub config: SearchConfig,
    pub steps: StepLog,
    pub totals: Totals,
    pub solutions: Vec<NodeId>,
    pub iterations: Vec<Iteration>,
    pub incumbents: Vec<Incumbent>,
    /// See [`crate::search::Timeline::has_discarded_paths`].
    pub has_discarded_paths: bool,
    /// The work units that `totals` omits: skipped nodes, and the iterations of scans whose length depends on the input.
    pub extra_work: u64,
    pub work_limit: WorkLimit,
    pub stop_reason: Option<StopReason>,
    /// `Some` if the run plays a user's expansions.
    pub trace: Option<Box<TraceLog>>,
}

impl RunLog {
    /// Creates the log of a run of `config`, in which a work unit takes an estimated `unit_nanos`.
    pub fn new(config: SearchConfig, unit_nanos: u32) -> RunLog {
        RunLog {
            work_limit: WorkLimit::new(&config, unit_nanos),
            config,
            steps: StepLog::default(),
            totals: Totals::default(),
            solutions: Vec::new(),
            iterations: Vec::new(),
            incumbents: Vec::new(),
            has_discarded_paths: false,
            extra_work: 0,
            stop_reason: None,
            trace: None,
        }
    }

    /// Returns the number of work units used so far.
    #[inline(always)]
    pub fn work_done(&self) -> u64 {
        self.totals.selected + self.totals.pruned + self.totals.successors + self.extra_work
    }

    /// Returns the number of work units that are left before the work limit.
    pub fn remaining_work(&self) -> u64 {
        self.work_limit.remaining(self.work_done())
    }

    /// Derives the totals that no limit depends on from `steps`, so that a loop that records every step need not count
    /// them.
    pub fn update_totals_from_steps(&mut self) {
        let counts = self.steps.counts(self.steps.last_step());
        self.totals.expanded = counts.expanded.into();
        self.totals.generated = counts.generated.into();
        self.totals.open = counts.open;
        self.totals.at_bound = self.steps.at_bound_count() as u64;
    }

    /// Returns the maximum number of nodes that may be selected.
    pub fn max_selected(&self) -> u64 {
        if self.config.max_selected == NO_BUDGET { u64::MAX } else { self.config.max_selected.into() }
    }
}

//! The description of a run's outcome that every view, export and report reads.

use super::{Cost, Counts, Outcome, Step, StopReason, Timeline, Totals};

/// The cost and length of a path from a start node to a goal node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub cost: Cost,
    pub depth: u32,
}

/// Why a search did not run to termination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The run can be resumed as it is: the user stopped it, or it is between two time slices.
    Suspended,
    /// A manual search needs the user's next pick.
    AwaitingPick,
    /// The run reached its work limit.
    WorkLimit,
    /// The run reached the limit on stored nodes or on stack depth.
    MemoryLimit,
    /// The run ended in an error, or it is a user's search that failed or returned an invalid path.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunStatus {
    /// The search terminated with a solution. Under `all_solutions` this is the first one found.
    Solved(Solution),
    /// The search terminated without a solution, but discarded nodes that may lead to one.
    Cutoff,
    /// The search terminated, and no goal is reachable, or a user's search has reported that.
    Exhausted,
    /// The search did not terminate. `incumbent` is a solution found before then, which is not the algorithm's answer.
    Interrupted { reason: Interruption, incumbent: Option<Solution> },
}

/// What a run has found, whether it terminated, and the work that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunOutcome {
    pub status: RunStatus,
    /// The counts over all steps, recorded or not.
    pub totals: Totals,
    /// The steps taken so far. This is the length of the search only if it [terminated](Self::has_terminated).
    pub step_count: u64,
    /// The steps that are available for playback.
    pub recorded_step_count: u32,
}

impl RunOutcome {
    /// Describes `run` as it is now. It need not have ended.
    pub fn from_run(run: &dyn Timeline) -> RunOutcome {
        let goal_path_info = run.solutions().first().map(|&goal| run.path_info(goal, run.step_count()));
        let solution = goal_path_info.map(|path_info| Solution { cost: path_info.g, depth: path_info.depth });
        let interrupted = |reason| RunStatus::Interrupted { reason, incumbent: solution };
        let status = match run.stop_reason() {
            None => interrupted(Interruption::Suspended),
            Some(StopReason::AwaitingPick) => interrupted(Interruption::AwaitingPick),
            Some(StopReason::Budget) => interrupted(Interruption::WorkLimit),
            Some(StopReason::MemoryLimit) => interrupted(Interruption::MemoryLimit),
            Some(
                StopReason::InvalidPick(_)
                | StopReason::Overflow
                | StopReason::Irreversible
                | StopReason::InvalidPath
                | StopReason::TraceInterrupted,
            ) => interrupted(Interruption::Error),
            Some(StopReason::Goal | StopReason::OpenEmpty | StopReason::NoPath) => match solution {
                Some(solution) => RunStatus::Solved(solution),
                None if run.outcome() == Outcome::Cutoff => RunStatus::Cutoff,
                None => RunStatus::Exhausted,
            },
        };
        RunOutcome {
            status,
            totals: run.totals(),
            step_count: run.total_step_count(),
            recorded_step_count: run.step_count().0,
        }
    }

    /// Returns `true` if the search ran to termination, with or without a solution.
    pub fn has_terminated(&self) -> bool {
        !matches!(self.status, RunStatus::Interrupted { .. })
    }

    /// Returns `true` if the search took more steps than were recorded.
    pub fn is_recording_truncated(&self) -> bool {
        self.step_count > u64::from(self.recorded_step_count)
    }

    /// Returns the algorithm's answer. An interrupted run has none.
    pub fn solution(&self) -> Option<Solution> {
        match self.status {
            RunStatus::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Returns the algorithm's answer or an interrupted run's incumbent. Its cost is an upper bound on the optimum.
    pub fn solution_or_incumbent(&self) -> Option<Solution> {
        match self.status {
            RunStatus::Interrupted { incumbent, .. } => incumbent,
            _ => self.solution(),
        }
    }
}

/// The counts that views show for one step of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisplayedCounts {
    pub selected: u64,
    pub expanded: u64,
    pub generated: u64,
    pub pruned: u64,
}

impl DisplayedCounts {
    /// Returns the counts of `run` after `step`. The last recorded step stands for the end of the run, so its counts
    /// include the steps that were not recorded.
    pub fn from_step(run: &dyn Timeline, step: Step) -> DisplayedCounts {
        if step < run.step_count() {
            return run.counts(step).into();
        }
        let Totals { selected, expanded, generated, pruned, .. } = run.totals();
        DisplayedCounts { selected, expanded, generated, pruned }
    }
}

impl From<Counts> for DisplayedCounts {
    fn from(counts: Counts) -> DisplayedCounts {
        DisplayedCounts {
            selected: counts.selected.into(),
            expanded: counts.expanded.into(),
            generated: counts.generated.into(),
            pruned: counts.pruned.into(),
        }
    }
}

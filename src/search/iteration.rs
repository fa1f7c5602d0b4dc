//! Algorithm-specific run data: iterations and their bounds, incumbents, and the frontiers of bidirectional search.

use super::{Cost, Counts, NodeId, Step, Timeline};
use std::ops::Range;

/// One depth-first search of iterative deepening or IDA*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    /// 1-based.
    pub number: u32,
    /// The bound on the depth under iterative deepening, or on f under IDA*.
    pub bound: Cost,
    /// The number of steps in all earlier iterations.
    pub earlier_step_count: u64,
    /// The iteration's first start node. `None` if the iteration began after recording stopped.
    pub first_root: Option<NodeId>,
}

/// A new best value: a cheaper solution under branch and bound, or a cheaper meeting under bidirectional search. Under
/// IDA* it is the lowest f that the iteration has pruned so far, which becomes the next bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incumbent {
    pub step: u64,
    pub cost: Cost,
    /// `None` after recording has stopped. For a meeting, the forward node.
    pub node: Option<NodeId>,
    /// The backward node of a meeting.
    pub backward_node: Option<NodeId>,
}

/// Whether a node descends from a start node or from a goal node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Direction {
        if self == Direction::Forward { Direction::Backward } else { Direction::Forward }
    }
}

/// A summary of the OPEN list of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrontierSummary {
    pub size: u32,
    /// The node with the lowest g.
    pub first: Option<NodeId>,
}

/// Returns the one of `iterations` that contains `step`. [`Step::START`] belongs to the first.
pub(super) fn find_iteration(iterations: &[Iteration], step: Step) -> Option<Iteration> {
    let started_count = iterations.partition_point(|iteration| iteration.earlier_step_count < step.0.into());
    iterations.get(started_count.saturating_sub(1)).copied()
}

/// Returns the indices of the `root_count` root nodes of the search tree at `step`, in a run with `iterations`.
pub(super) fn find_roots(iterations: &[Iteration], root_count: usize, step: Step) -> Range<usize> {
    let first = find_iteration(iterations, step).and_then(|iteration| iteration.first_root).map_or(0, NodeId::index);
    first..first + root_count
}

impl dyn Timeline + '_ {
    /// Returns the number of steps taken, including those that were not recorded.
    pub fn total_step_count(&self) -> u64 {
        if self.config().strategy.algorithm.is_stack_based() {
            let totals = self.totals();
            totals.selected + totals.pruned
        } else {
            self.step_count().0.into()
        }
    }

    /// Returns `true` if the search has taken more steps than were recorded.
    pub fn is_recording_truncated(&self) -> bool {
        self.total_step_count() > self.step_count().0.into()
    }

    /// Returns the iteration that contains `step`. [`Step::START`] belongs to the first.
    pub fn iteration_at(&self, step: Step) -> Option<Iteration> {
        find_iteration(self.iterations(), step)
    }

    /// Returns the number of steps that `iteration` has taken so far.
    pub fn iteration_step_count(&self, iteration: Iteration) -> u64 {
        self.iterations().get(iteration.number as usize).map_or(self.total_step_count(), |next| next.earlier_step_count)
            - iteration.earlier_step_count
    }

    /// Returns the indices of the root nodes of the search tree at `step`.
    pub fn roots(&self, step: Step) -> Range<usize> {
        find_roots(self.iterations(), self.root_count(), step)
    }

    /// Returns how many of `counts.nodes` belong to the search tree at `step`, excluding earlier iterations.
    pub fn tree_size(&self, step: Step, counts: Counts) -> usize {
        (counts.nodes as usize).saturating_sub(self.roots(step).start)
    }

    /// Returns the last recorded step of the iteration that contains `step`, or of the run if it has no iterations.
    pub fn iteration_end(&self, step: Step) -> Step {
        let next = self.iteration_at(step).and_then(|iteration| self.iterations().get(iteration.number as usize));
        next.and_then(|next| u32::try_from(next.earlier_step_count).ok())
            .map_or(self.step_count(), |end| Step(end).min(self.step_count()))
    }

    /// Returns the incumbent after `step`, if its iteration has one.
    pub fn incumbent_at(&self, step: Step) -> Option<Incumbent> {
        let incumbents = self.incumbents();
        let earlier_step_count = self.iteration_at(step).map(|iteration| iteration.earlier_step_count);
        let incumbent =
            incumbents[..incumbents.partition_point(|incumbent| incumbent.step <= step.0.into())].last().copied();
        incumbent
            .filter(|incumbent| earlier_step_count.is_none_or(|earlier_step_count| incumbent.step > earlier_step_count))
    }

    /// Returns the stack after `step`: the path from a start node to the visited node. Empty unless the algorithm is
    /// stack-based.
    pub fn stack(&self, step: Step) -> Vec<NodeId> {
        match self.step_record(step) {
            Some(record) if self.config().strategy.algorithm.is_stack_based() => self.path(record.node, step),
            _ => Vec::new(),
        }
    }

    /// Returns the size of OPEN after `step`, or of the stack if the algorithm is stack-based.
    pub fn frontier_size(&self, step: Step) -> u32 {
        if !self.config().strategy.algorithm.is_stack_based() {
            return self.counts(step).open;
        }
        self.step_record(step).map_or(0, |record| self.path_info(record.node, step).depth + 1)
    }
}

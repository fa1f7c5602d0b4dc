//! The interface between a search loop and the replay.

use super::duplicate_cache::{Candidate, DuplicateCache};
use super::run_log::RunLog;
use super::run_view::RunView;
use crate::search::{Cost, Counts, Direction, FrontierSummary, NodeId, Step, StopReason, SuccessorOutcome};
use std::ops::Range;

/// A search loop, and the queries whose answers depend on how it keeps OPEN and CLOSED.
///
/// A method that shares its name with one of [`crate::search::Timeline`] has the same contract.
pub trait SearchLoop {
    /// Takes steps until about `work` units are used. An error is the reason why the search has stopped.
    fn run(&mut self, work: u32) -> Result<(), StopReason>;
    fn view(&self) -> RunView<'_>;
    fn run_log_mut(&mut self) -> &mut RunLog;

    /// Returns the outcome that the loop gave `candidate`. `cache` must be new for each expansion.
    fn replay_outcome(&self, cache: &mut DuplicateCache, candidate: &Candidate) -> SuccessorOutcome;
    fn counts(&self, step: Step) -> Counts;
    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId>;
    fn sort(&self, step: Step, nodes: &mut [NodeId]);

    /// An error is the reason why the search has stopped.
    fn expand_node(&mut self, _node: NodeId) -> Result<(), StopReason> {
        Ok(())
    }
    fn best_candidates(&self, _candidates: &[(NodeId, Cost)], _f_m: Cost) -> Vec<NodeId> {
        Vec::new()
    }
    fn pruned(&self, _step: Step) -> &[NodeId] {
        &[]
    }
    fn direction(&self, _id: NodeId) -> Direction {
        Direction::Forward
    }
    fn frontiers(&self, _step: Step) -> Option<[FrontierSummary; 2]> {
        None
    }
    fn open_in_direction(&self, _direction: Direction, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        self.open_rows(step, rows)
    }
}

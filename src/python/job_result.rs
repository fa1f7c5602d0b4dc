//! Everything that one job has recorded.

use super::{ExpansionRecord, JobEnd, JobUpdate, PythonFailure, SpaceTable};
use crate::search::{Cost, StateId};
use rustc_hash::FxHashMap;

/// An update that the sandbox's own code cannot have sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sandbox sent an invalid message")]
pub struct InvalidUpdate;

#[derive(Default)]
pub struct JobResult {
    /// Empty unless the problem is written in Python.
    pub space: SpaceTable,
    /// Values of a Python problem's own heuristic.
    pub problem_estimates: FxHashMap<StateId, Cost>,
    /// Values of the strategy's Python heuristic.
    pub estimates: FxHashMap<StateId, Cost>,
    /// The expansions of a user's search. Their states are untrusted: they need not belong to the problem.
    pub expansions: Vec<ExpansionRecord>,
    /// See [`JobUpdate::selected_count`].
    pub selected_count: u32,
    /// What the code printed.
    pub output: String,
    pub end: JobEnd,
}

fn insert_estimates(table: &mut FxHashMap<StateId, Cost>, values: Vec<(StateId, Cost)>) -> Result<(), InvalidUpdate> {
    if values.iter().any(|(_, h)| !(Cost::ZERO..Cost::MAX).contains(h)) {
        return Err(InvalidUpdate);
    }
    table.extend(values);
    Ok(())
}

impl JobResult {
    /// Adds the records of `update`, apart from its `end`.
    pub(super) fn apply(&mut self, update: JobUpdate) -> Result<(), InvalidUpdate> {
        for state in update.states {
            self.space.push_state(state);
        }
        for action in update.actions {
            self.space.push_action(action);
        }
        let mut remaining_edges = &update.edges[..];
        for record in update.successors {
            let edges = remaining_edges.split_off(..record.edge_count as usize).ok_or(InvalidUpdate)?;
            self.space.set_successors(record.state_index, edges)?;
        }
        insert_estimates(&mut self.problem_estimates, update.problem_estimates)?;
        insert_estimates(&mut self.estimates, update.estimates)?;
        self.expansions.extend(update.expansions);
        self.selected_count = update.selected_count;
        self.output.push_str(&update.output);
        Ok(())
    }

    pub fn failure(&self) -> Option<&PythonFailure> {
        self.end.failure.as_ref()
    }

    /// The number of records, as a measure of memory use.
    pub(super) fn record_count(&self) -> usize {
        self.space.state_count() + self.problem_estimates.len() + self.estimates.len() + self.expansions.len()
    }
}

//! The step at which each of several runs first expanded each state.

use crate::search::{SelectionOutcome, StateId, Step, Timeline};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const NEVER: Step = Step(u32::MAX);

/// The index is sharded, so that no single rehash takes long.
const SHARDS: usize = 251;

/// The work units charged for [`Expansions::record`] and the other processing of one step of one run.
pub const STEP_WORK: u32 = 8;

pub struct Expansions<const RUNS: usize> {
    index: Vec<FxHashMap<StateId, u32>>,
    rows: Vec<(StateId, [Step; RUNS])>,
    /// For each run, its row indices in order of first expansion.
    orders: [Vec<u32>; RUNS],
    /// For each pair of runs, the steps at which their number of commonly expanded states increased.
    shared: [[Vec<Step>; RUNS]; RUNS],
}

fn shard(state: StateId) -> usize {
    (FxBuildHasher.hash_one(state) % SHARDS as u64) as usize
}

impl<const RUNS: usize> Expansions<RUNS> {
    pub fn new() -> Self {
        Expansions {
            index: vec![FxHashMap::default(); SHARDS],
            rows: Vec::new(),
            orders: std::array::from_fn(|_| Vec::new()),
            shared: std::array::from_fn(|_| std::array::from_fn(|_| Vec::new())),
        }
    }

    /// Records `step` of `run`. All runs must record a step before any records the next.
    pub fn record(&mut self, run_index: usize, run: &dyn Timeline, step: Step) {
        let record = (step <= run.step_count()).then(|| run.step_record(step)).flatten();
        let Some(record) = record.filter(|record| record.outcome == SelectionOutcome::Expanded) else { return };
        let state = run.state(record.node);
        let row = *self.index[shard(state)].entry(state).or_insert_with(|| {
            self.rows.push((state, [NEVER; RUNS]));
            self.rows.len() as u32 - 1
        });
        let first_steps = &mut self.rows[row as usize].1;
        if first_steps[run_index] == NEVER {
            first_steps[run_index] = step;
            self.orders[run_index].push(row);
            for other in (0..RUNS).filter(|&other| first_steps[other] != NEVER) {
                self.shared[run_index.min(other)][run_index.max(other)].push(step);
            }
        }
    }

    pub fn first_step(&self, run_index: usize, state: StateId) -> Option<Step> {
        let row = *self.index[shard(state)].get(&state)?;
        let step = self.rows[row as usize].1[run_index];
        (step != NEVER).then_some(step)
    }

    /// Returns how many states runs `first` and `other` have both expanded by `step`. They may be the same run.
    pub fn count_common(&self, first: usize, other: usize, step: Step) -> usize {
        self.shared[first.min(other)][first.max(other)].partition_point(|&first_step| first_step <= step)
    }

    /// Returns the states that `first` has expanded by `step`, in order, each with the step at which `other` first
    /// does.
    pub fn list_with_other_steps(
        &self,
        first: usize,
        other: usize,
        step: Step,
    ) -> impl Iterator<Item = (StateId, Option<Step>)> {
        let rows =
            self.orders[first][..self.count_common(first, first, step)].iter().map(|&row| &self.rows[row as usize]);
        rows.map(move |(state, first_steps)| {
            let first_step = first_steps[other];
            (*state, (first_step != NEVER).then_some(first_step))
        })
    }
}

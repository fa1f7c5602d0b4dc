//! What a job needs from the runtime that executes the user's code.

use crate::problems::Evaluator;
use crate::python::{JobUpdate, SearchProgram};
use crate::scenario::Scenario;
use crate::search::StateId;
use std::rc::Rc;

/// Identifies a Python heuristic. `job.py` uses the discriminants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeuristicSource {
    /// The `heuristic` function of a Python problem.
    Problem = 0,
    /// The strategy's Python heuristic.
    Strategy = 1,
}

/// The worker in which a job runs.
pub trait Environment {
    /// Returns the time on a monotonic clock.
    fn read_clock_millis(&self) -> f64;
    /// Returns `true` if an allocation of the interpreter has been refused since the last call.
    fn take_memory_failure(&self) -> bool;
    fn post(&self, update: JobUpdate);
}

pub struct SearchRequest<'a> {
    pub program: &'a SearchProgram,
    /// The heuristic that the program sees. It may call [`Interpreter::estimate`].
    pub evaluator: Rc<Evaluator>,
    pub max_expansions: u32,
}

/// Executes the user's code for one job. Each method reports its results, or its failure, to the job's
/// [`super::Recorder`].
pub trait Interpreter {
    /// Executes the sources of the problem and the heuristic of the unbound `scenario`, and records the start state of
    /// a Python problem.
    fn load(&self, scenario: &Scenario);

    /// Records the successors of the states of a Python problem at `state_indices`, in order, until one fails. It may
    /// also record the values of `heuristics` at them, which will be needed next.
    fn expand(&self, state_indices: &[u32], heuristics: &[HeuristicSource]);

    /// Records the value of `heuristic` at `state`.
    fn estimate(&self, heuristic: HeuristicSource, state: StateId);

    /// Runs a user's search, and records its expansions and its result.
    fn run_search(&self, request: SearchRequest<'_>);

    /// Discards whatever the code prints from now on.
    fn mute_output(&self) {}

    /// Releases the job's resources.
    fn finish(&self) {}
}

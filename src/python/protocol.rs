//! The messages between the page and the sandbox. Both run the same build, so the encoding needs no version.

use super::{PythonFailure, SourceLocation};
use crate::search::{Cost, Operator, StateId};
use serde::{Deserialize, Serialize};

/// The computation whose Python values a job records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum JobKind {
    /// The scenario's search. For a user's search or trace, its reference too.
    Search,
    /// The admissibility and consistency check of the scenario's heuristic.
    Check,
    /// The enumeration of a small state space, with h at each state.
    Enumerate,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Job {
    pub kind: JobKind,
    /// The text of a scenario file.
    pub scenario: String,
}

/// A new state of a Python problem. States are indexed in the order of their records; the start state is first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateRecord {
    /// The result of `format_state`, which need not be unique.
    pub text: String,
    pub is_goal: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EdgeRecord {
    pub target_index: u32,
    /// An index into the actions of all updates so far.
    pub action_index: u32,
    pub cost: Cost,
}

/// States that a state's successors are the next `edge_count` items of [`JobUpdate::edges`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SuccessorsRecord {
    pub state_index: u32,
    pub edge_count: u32,
}

/// One expansion by a user's search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExpansionRecord {
    pub state: StateId,
    /// The line of the search's main source that asked for the successors, or 0 if there is none.
    pub line: u32,
}

/// What a user's search returned. It has not been validated against the problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReturnedPath {
    NoSolution,
    States(Vec<StateId>),
    /// A list of actions, each resolved to its operator and target state.
    Actions {
        start: StateId,
        steps: Vec<(Operator, StateId)>,
    },
    /// The element at the zero-based `index`, shown as `text`, is neither a state nor an applicable action.
    InvalidElement {
        index: u32,
        text: String,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JobEnd {
    pub failure: Option<PythonFailure>,
    /// `Some` if a user's search returned.
    pub returned: Option<ReturnedPath>,
    pub return_location: Option<SourceLocation>,
}

/// What a job has recorded since its previous update.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JobUpdate {
    pub states: Vec<StateRecord>,
    pub actions: Vec<String>,
    pub successors: Vec<SuccessorsRecord>,
    pub edges: Vec<EdgeRecord>,
    /// Values of a Python problem's own heuristic.
    pub problem_estimates: Vec<(StateId, Cost)>,
    /// Values of the strategy's Python heuristic.
    pub estimates: Vec<(StateId, Cost)>,
    pub expansions: Vec<ExpansionRecord>,
    /// The number of selections of the built-in search for which every value has been recorded.
    pub selected_count: u32,
    pub output: String,
    /// `Some` in the last update.
    pub end: Option<JobEnd>,
}

impl Job {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Job> {
        postcard::from_bytes_exact(bytes).ok()
    }
}

impl JobUpdate {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<JobUpdate> {
        postcard::from_bytes_exact(bytes).ok()
    }
}

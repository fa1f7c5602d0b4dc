//! The problems: their states, operators and heuristics.
//!
//! Each problem has its own module, a type that implements [`ProblemDefinition`], and an entry in `registry`.

pub mod algebra;
pub mod conditional_puzzle;
mod definition;
mod distances;
mod dyn_problem;
mod edge_label;
mod error;
mod evaluated_problem;
mod evaluator;
pub mod explanation;
pub mod family;
mod goal;
pub mod graph;
mod heuristic;
pub mod jugs;
pub mod maze;
pub mod missionaries;
pub mod monkey;
pub mod numeric_condition;
mod packed_list;
pub mod puzzle;
pub mod python;
pub mod python_values;
pub mod queens;
mod registry;
pub mod salesman;
mod state_graph;
pub mod text_input;

pub use definition::{Expansion, Naming, ProblemDefinition, ProblemMetadata, StateSpace};
pub use distances::Distances;
pub use dyn_problem::start_trace;
pub use error::ValidationError;
pub use evaluator::Evaluator;
pub use goal::GoalSummary;
pub use heuristic::{BuiltinHeuristic, Heuristic, Term};
pub use registry::{AnyProblem, ProblemKind};
pub(crate) use registry::{with_kind, with_problem};
pub use state_graph::{IndexedEdge, MAX_EDGES_PER_STATE, MAX_ENUMERATED_STATES, MAX_SMALL_SPACE_STATES, StateGraph};

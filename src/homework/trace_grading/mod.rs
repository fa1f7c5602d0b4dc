//! Grades a student's search step by step. The engine performs the search, and the grader selects each node.
//!
//! - A [`SearchVariant`] defines a search: the correct one, or one with a [`Misconception`] applied.
//! - `stepper` runs a variant one step at a time, and lists the selections that it allows.
//! - `grader` grades a student's steps against a stepper, and `open_diff` the OPEN list written after each step.

mod allowed_runs;
mod grader;
mod open_diff;
mod stepper;

pub use crate::trace::{
    KeyOverride, Misconception, SearchVariant, TiePolicy, list_nodes, list_selected_states, selects_from_open,
};
pub use allowed_runs::MAX_ORDERS;
pub use grader::{AnswerStep, AnswerTrace, TraceDetail};
pub use open_diff::AnswerEntry;
pub use stepper::{OpenEntry, Stepper};

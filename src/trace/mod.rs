//! Compares the expansions of a user's search with a reference algorithm, and names the likely mistake.
//!
//! - [`TraceCheck`] is the entry point, and [`TraceComparison`] its result, which `description` puts into words.
//! - `matcher` decides whether a [`SearchVariant`] can produce a trace, and `fixed_order` does so for the algorithms
//!   that it cannot simulate.
//! - `diagnosis` tries the other textbooks and each [`Misconception`], a catalogue that homework grading shares.
//!   `program_variants` and `path_mistakes` define the forms that they take in code.

mod check;
mod choice_points;
mod comparison;
mod description;
mod diagnosis;
mod difference;
mod fixed_order;
mod matcher;
mod misconception;
mod path_mistakes;
mod program_variants;
mod report;
mod search_variant;
pub mod suite;

pub use check::TraceCheck;
pub(crate) use choice_points::ChoicePoints;
pub use comparison::{ReferenceSolution, TraceComparison, Verdict, describe_matching_textbooks, describe_mistakes};
pub use difference::{Difference, DifferenceKind, NodeSummary};
pub use misconception::Misconception;
pub use report::{ScenarioReport, ScenarioRun, start_check};
pub use search_variant::{
    KeyOverride, LoopOverride, SearchVariant, TiePolicy, list_nodes, list_selected_states, selects_from_open,
};

pub use crate::scenario::user_run::{PathError, Trace, TraceEnding, UserRun, ValidPath, read_text, validate_path};

//! State-space search algorithms, independent of any particular problem, file format or browser API.
//!
//! Implement [`Problem`], choose a [`SearchConfig`], and call [`start`] to get a [`Timeline`], which runs the search
//! and reconstructs any of its steps. [`Problem`] has a complete example.

mod config;
mod cost;
mod duplicate_detection;
mod engine;
mod formula;
mod frame;
mod iteration;
mod outcome;
mod problem;
mod rules;
mod strategy;
mod textbook;
mod timeline;
mod trace_script;

pub use config::{
    DEFAULT_BUDGET, DEFAULT_WORK_LIMIT, MAX_STACK, NO_BUDGET, NODE_CAP, RECORDED_STEPS, RedirectRequirement,
    SearchConfig,
};
pub use cost::{Cost, CostError};
pub use duplicate_detection::SuccessorOutcome;
pub(crate) use duplicate_detection::{NodeScore, classify_successor, improves_on_duplicate};
pub(crate) use engine::{MAX_WORDS, NodeOrder, SortKeyInputs};
pub use engine::{start, start_trace};
pub use formula::{
    Formula, FormulaError, FormulaErrorKind, MAX_FORMULA, MAX_NESTING, Operation, Program, normalize_char,
};
pub use frame::{Frame, FrameData, OpenOrder, Progress};
pub use iteration::{Direction, FrontierSummary, Incumbent, Iteration};
pub use outcome::{DisplayedCounts, Interruption, RunOutcome, RunStatus, Solution};
pub use problem::{
    DecodeState, Edge, Operator, PathCost, Problem, StateId, UnitCost, indices_except, invert_successors,
};
pub use rules::{Ancestors, GoalTest, Named, OnClosed, OnOpen, Overrides, Rules, SuccessorOrder, Tie};
pub use strategy::{Algorithm, AlgorithmFamily, DEFAULT_WIDTH, Measure, Pick, Strategy};
pub use textbook::Textbook;
pub use timeline::{
    Counts, Node, NodeId, OpenInterval, Outcome, PathChange, PathInfo, SelectionOutcome, Status, Step, StepRecord,
    StopReason, Successor, Timeline, Totals,
};
pub use trace_script::{NodeOrigin, ScriptEnding, TraceLog, TraceScript};

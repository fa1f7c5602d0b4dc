//! Comparisons of runs with each other and with the theorems about A*.
//!
//! Every long computation has an `advance(work)`, in the units of [`crate::search::Timeline::advance`], which
//! returns `true` once it has finished.

mod branching_factor;
mod expansions;
mod experiment;
mod search_settings;
mod side_by_side;
mod strategy_benchmark;
mod theorems;

pub use branching_factor::{branching_factor, outcome_branching_factor};
pub use experiment::{CostMetric, DepthRow, Experiment, ExperimentDesign, MAX_BOARD_COUNT, Means};
pub use search_settings::{COMPARISON_MAX_SELECTED, SearchSettings};
pub use side_by_side::{Comparison, Divergence, MAX_RUN_COUNT, SeriesKind};
pub use strategy_benchmark::{BenchmarkRow, IsOptimal, StrategyBenchmark, select_heuristic};
pub use theorems::{AssumptionViolation, TheoremChecker, TheoremResult, TheoremStatus, Witness};

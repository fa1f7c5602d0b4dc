//! Properties of heuristics, and the guarantees of search configurations.

mod classification;
mod formula_bounds;
mod guarantee;
pub mod guarantee_messages;
mod heuristic_check;
mod heuristic_class;
pub mod heuristic_messages;

pub use crate::problems::Distances;
pub use guarantee::{Completeness, Guarantee, Optimality, SuboptimalityReason};
pub use heuristic_check::{
    ConsistencyViolation, CostRange, Dominance, HeuristicCheck, HeuristicReport, HeuristicSample,
    NEAR_GOAL_STATE_COUNT, PlotPoint, PropertyStatus, Ranges, Relation, SamplePair, Scope, Side,
};
pub use heuristic_class::{HeuristicClass, Overestimate};

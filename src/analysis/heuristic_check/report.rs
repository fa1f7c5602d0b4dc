//! The results of a heuristic check. Every counterexample is minimal: by h*, then by [`StateId`].

use crate::analysis::{HeuristicClass, Overestimate};
use crate::problems::AnyProblem;
use crate::search::{Cost, Operator, StateId};

/// A state with its h and h*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeuristicSample {
    pub state: StateId,
    pub h: Cost,
    /// `None` is infinite, at a dead end.
    pub h_star: Option<Cost>,
}

/// Returns a sort key for `h_star` that puts infinity last.
#[inline]
pub(super) fn distance_sort_key(h_star: Option<Cost>) -> u64 {
    h_star.map_or(u64::MAX, Cost::millionths)
}

impl HeuristicSample {
    #[inline]
    pub(super) fn sort_key(&self) -> (u64, StateId) {
        (distance_sort_key(self.h_star), self.state)
    }
}

/// Why h is not consistent. A goal precedes any edge, and edges are ordered by their source state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConsistencyViolation {
    /// h is not 0 at this goal.
    Goal(HeuristicSample),
    /// h decreases along an edge by more than its cost. `operator` identifies the edge or move.
    Edge { from: HeuristicSample, to: StateId, h_to: Cost, cost: Cost, operator: Operator },
}

/// Whether a property holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyStatus<T> {
    /// Every state was examined.
    Checked,
    Proved,
    Fails(T),
    /// There is no proof, and no counterexample among the examined states.
    Unknown,
}

impl<T> PropertyStatus<T> {
    pub fn holds(&self) -> Option<bool> {
        match self {
            PropertyStatus::Checked | PropertyStatus::Proved => Some(true),
            PropertyStatus::Fails(_) => Some(false),
            PropertyStatus::Unknown => None,
        }
    }

    pub fn counterexample(&self) -> Option<&T> {
        if let PropertyStatus::Fails(example) = self { Some(example) } else { None }
    }
}

/// Which states were examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every vertex, every solvable board, or for other problems every state reachable from the start.
    AllStates,
    /// None, since they are too many to enumerate.
    NotEnumerated,
    /// Every board within this many moves of the goal.
    NearGoal(u32),
}

/// The states that share an h* and an h. `sample` is the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlotPoint {
    pub sample: HeuristicSample,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    /// This heuristic is never lower, and is higher at some state.
    AtLeast(Side),
    /// This heuristic is never lower, and is higher at every non-goal state.
    Above(Side),
    Neither,
    Unknown,
}

/// A state with the values of both heuristics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SamplePair {
    pub first: HeuristicSample,
    pub second: Cost,
}

/// How the values of two heuristics compare. The higher one dominates only if it is admissible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dominance {
    pub relation: Relation,
    pub first_higher: Option<SamplePair>,
    pub second_higher: Option<SamplePair>,
    /// A non-goal state at which they are equal.
    pub equal_at: Option<SamplePair>,
    /// The admissibility of the first and of the second heuristic.
    pub admissible: [PropertyStatus<HeuristicSample>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeuristicReport {
    pub scope: Scope,
    pub state_count: u32,
    pub admissible: PropertyStatus<HeuristicSample>,
    pub consistent: PropertyStatus<ConsistencyViolation>,
    /// Whether h is known to be 0 everywhere.
    pub is_zero: bool,
    /// In order of h*, then of h.
    pub plot: Vec<PlotPoint>,
    /// Set if the check had a second heuristic.
    pub dominance: Option<Dominance>,
}

impl HeuristicReport {
    pub fn to_class(&self, problem: &AnyProblem) -> HeuristicClass {
        match (self.admissible, self.consistent.holds()) {
            (PropertyStatus::Fails(HeuristicSample { state, h, h_star: Some(h_star) }), _) => {
                HeuristicClass::Inadmissible(Overestimate { state: problem.short_name(state), h, h_star })
            }
            (PropertyStatus::Fails(_) | PropertyStatus::Unknown, _) => HeuristicClass::Unknown,
            _ if self.is_zero => HeuristicClass::Zero,
            (_, Some(true)) => HeuristicClass::Consistent,
            (_, Some(false)) => HeuristicClass::Admissible,
            (_, None) => HeuristicClass::ProvedAdmissible,
        }
    }
}

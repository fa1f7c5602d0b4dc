//! What is known about the admissibility and consistency of a heuristic.

use crate::search::Cost;

/// A state whose h is above h*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overestimate {
    pub state: String,
    pub h: Cost,
    pub h_star: Cost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeuristicClass {
    /// h is 0 everywhere.
    Zero,
    /// Consistent, and therefore admissible.
    Consistent,
    /// Admissible, but not consistent.
    Admissible,
    /// Admissible. Consistency is unknown.
    ProvedAdmissible,
    Inadmissible(Overestimate),
    /// Nothing is proved. A [`super::HeuristicCheck`] may decide it.
    Unknown,
}

impl HeuristicClass {
    pub fn is_admissible(&self) -> bool {
        self.is_consistent() || matches!(self, HeuristicClass::Admissible | HeuristicClass::ProvedAdmissible)
    }

    pub fn is_consistent(&self) -> bool {
        matches!(self, HeuristicClass::Zero | HeuristicClass::Consistent)
    }

    /// Returns `true` if both properties are decided, so that no exhaustive check would change the class.
    pub fn is_decided(&self) -> bool {
        !matches!(self, HeuristicClass::ProvedAdmissible | HeuristicClass::Unknown)
    }
}

//! Messages for an algorithm's name and its guarantees.

use crate::analysis::{Completeness, Guarantee, HeuristicClass, Optimality, SuboptimalityReason};
use crate::i18n::Message;
use crate::search::{Algorithm, Cost, Strategy};

/// Returns the display name of `algorithm`. f = g + h is called A* only if `class` is admissible.
pub fn describe_algorithm(algorithm: Algorithm, strategy: &Strategy, class: &HeuristicClass) -> Message {
    match algorithm {
        Algorithm::Astar if strategy.algorithm == algorithm && strategy.weight != Cost::ONE => {
            Message::new("strategy.weighted").with("weight", strategy.weight)
        }
        Algorithm::Astar if !class.is_admissible() => Message::new("strategy.algorithm_a"),
        _ => Message::from_variant("strategy", algorithm),
    }
}

/// Returns the verdict on `guarantee` in a few words, such as "Complete, not optimal".
///
/// [`describe_optimality`] and [`describe_completeness`] give the reasons.
pub fn summarize_guarantee(guarantee: Guarantee) -> Message {
    use SuboptimalityReason::{ConsistencyUnknown, CustomFormula, Unchecked};
    let is_complete = matches!(guarantee.completeness, Completeness::Always | Completeness::Impractical);
    let optimality_key = match guarantee.optimality {
        Optimality::Optimal if !is_complete => "guarantee_summary.optimal_if_found",
        Optimality::Optimal if !guarantee.needs_finite_space => {
            return Message::new("guarantee_summary.complete_and_optimal");
        }
        Optimality::Optimal => "guarantee_summary.optimal",
        Optimality::NotGuaranteed(Unchecked | CustomFormula | ConsistencyUnknown) => {
            "guarantee_summary.optimality_unknown"
        }
        Optimality::FewestEdges | Optimality::NotGuaranteed(_) => "guarantee_summary.not_optimal",
    };
    let completeness_key = match (is_complete, guarantee.needs_finite_space) {
        (true, false) => "guarantee_summary.complete",
        (true, true) => "guarantee_summary.complete_if_finite",
        (false, _) => "guarantee_summary.not_complete",
    };
    Message::joined(vec![Message::new(completeness_key), Message::new(optimality_key)], "narration.comma")
}

/// Describes the optimality of the first solution under `guarantee`.
pub fn describe_optimality(guarantee: Guarantee, class: &HeuristicClass) -> Message {
    match (guarantee.optimality, class) {
        (Optimality::Optimal, HeuristicClass::Consistent) => Message::new("guarantee.consistent"),
        (Optimality::Optimal, HeuristicClass::Admissible) => Message::new("guarantee.admissible"),
        (Optimality::Optimal, _) => Message::new("guarantee.cheapest"),
        (Optimality::FewestEdges, _) => Message::new("guarantee.fewest_arcs"),
        (Optimality::NotGuaranteed(SuboptimalityReason::Inadmissible), HeuristicClass::Inadmissible(overestimate)) => {
            Message::from_variant("suboptimality", SuboptimalityReason::Inadmissible)
                .with("name", &overestimate.state)
                .with("h", overestimate.h)
                .with("h_star", overestimate.h_star)
        }
        (Optimality::NotGuaranteed(reason), _) => Message::from_variant("suboptimality", reason),
    }
}

/// Describes why the search may miss a solution. Returns `None` if it is complete.
pub fn describe_completeness(guarantee: Guarantee) -> Option<Message> {
    match guarantee.completeness {
        Completeness::Always => None,
        Completeness::WithinBound => Some(Message::new("guarantee.within_bound")),
        Completeness::MayMiss => Some(Message::new("guarantee.may_miss")),
        Completeness::Impractical => Some(Message::new("guarantee.eventually")),
        Completeness::MayStopAtLocalMinimum => Some(Message::new("guarantee.may_stick")),
        Completeness::MayPrune => Some(Message::new("guarantee.may_prune")),
        Completeness::MayLoop => Some(Message::new("guarantee.may_loop")),
    }
}

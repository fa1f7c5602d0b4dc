//! Compares a trace with the one run of a reference that cannot be simulated: manual and bidirectional search.

use super::difference::{Difference, DifferenceKind, NodeSummary};
use super::matcher::{ClaimedEnding, MatchResult};
use super::{ReferenceSolution, SearchVariant, TiePolicy};
use crate::search::{Algorithm, SelectionOutcome, StateId, Step, Timeline};

pub fn has_fixed_order(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Manual | Algorithm::Bidirectional)
}

/// Returns `true` if only the result of a search is compared with `reference`. A bidirectional search may alternate
/// its directions in many ways, and a trace does not say to which direction an expansion belongs.
pub fn compares_only_result(reference: &SearchVariant) -> bool {
    reference.scenario.resolved_algorithm() == Algorithm::Bidirectional && reference.tie_policy == TiePolicy::Any
}

/// Compares `expansions` and `ending` with `run`, the finished run of `reference`.
pub fn match_run(
    reference: &SearchVariant,
    run: &dyn Timeline,
    expansions: &[StateId],
    ending: &ClaimedEnding,
) -> MatchResult {
    let solution = ReferenceSolution::from_run(run);
    let expansions = match (expansions.split_last(), &solution) {
        (Some((last, earlier)), Some(solution))
            if *ending == ClaimedEnding::Unknown
                && solution.path.last() == Some(last)
                && earlier.len() as u64 >= run.totals().expanded =>
        {
            earlier
        }
        _ => expansions,
    };
    match find_difference(run, expansions, ending) {
        Some(difference) if !compares_only_result(reference) => return MatchResult::Mismatch(difference),
        Some(_) if *ending == ClaimedEnding::Unknown => return MatchResult::Undetermined,
        _ => {}
    }
    let is_expected = match ending {
        ClaimedEnding::Unknown | ClaimedEnding::Unfinished => true,
        _ if !run.is_complete() => return MatchResult::Undetermined,
        ClaimedEnding::NoSolution => solution.is_none(),
        ClaimedEnding::InvalidPath => solution.is_some(),
        ClaimedEnding::Path { cost, .. } => solution.as_ref().is_some_and(|solution| solution.cost == *cost),
    };
    if is_expected {
        return MatchResult::Match;
    }
    MatchResult::WrongResult { found_path: solution.map(|solution| (solution.path, solution.cost)) }
}

fn find_difference(run: &dyn Timeline, expansions: &[StateId], ending: &ClaimedEnding) -> Option<Difference> {
    let records = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    let mut expanded = records.filter(|record| record.outcome == SelectionOutcome::Expanded).map(|record| record.node);
    for (found, number) in expansions.iter().copied().map(Some).chain([None]).zip(1..) {
        let expected = expanded.next();
        let is_cut_short =
            found.is_none() && *ending == ClaimedEnding::Unfinished || expected.is_none() && !run.is_complete();
        if is_cut_short {
            return None;
        }
        if found != expected.map(|id| run.state(id)) {
            let expected = expected.map(|id| run.node(id, run.step_count())).map(|node| NodeSummary {
                state: node.state,
                depth: node.depth,
                g: node.g,
                key: node.key,
                is_goal: false,
                is_below_f_m: false,
            });
            let kind = if found.is_some() { DifferenceKind::OutOfOrder } else { DifferenceKind::Missing(None) };
            return Some(Difference { number, kind, found, expected: expected.into_iter().collect() });
        }
    }
    None
}

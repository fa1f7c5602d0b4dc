//! Accumulates the minimal counterexamples and the plot, independently of the order of states and edges.

use super::report::{
    ConsistencyViolation, Dominance, HeuristicReport, HeuristicSample, PlotPoint, PropertyStatus, Relation, SamplePair,
    Scope, Side, distance_sort_key,
};
use crate::analysis::{HeuristicClass, formula_bounds};
use crate::problems::{AnyProblem, Heuristic, ProblemKind};
use crate::search::{Cost, StateId};
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Accumulator {
    pub state_count: u32,
    overestimate: Option<HeuristicSample>,
    second_overestimate: Option<HeuristicSample>,
    violation: Option<ConsistencyViolation>,
    points: FxHashMap<(u64, Cost), PlotPoint>,
    first_higher: Option<SamplePair>,
    second_higher: Option<SamplePair>,
    equal_at: Option<SamplePair>,
}

#[inline]
fn retain_min<T, K: Ord>(minimum: &mut Option<T>, new: T, size: impl Fn(&T) -> K) {
    if minimum.as_ref().is_none_or(|minimum| size(&new) < size(minimum)) {
        *minimum = Some(new);
    }
}

#[inline]
fn record_overestimate(minimum: &mut Option<HeuristicSample>, sample: HeuristicSample) {
    if sample.h_star.is_some_and(|limit| sample.h > limit) {
        retain_min(minimum, sample, HeuristicSample::sort_key);
    }
}

fn violation_sort_key(violation: &ConsistencyViolation) -> ((u64, bool, StateId), Option<(StateId, u32)>) {
    match *violation {
        ConsistencyViolation::Goal(goal) => ((0, false, goal.state), None),
        ConsistencyViolation::Edge { from, to, operator, .. } => {
            ((distance_sort_key(from.h_star), true, from.state), Some((to, operator.0)))
        }
    }
}

impl Accumulator {
    #[inline]
    pub fn record_state(&mut self, sample: HeuristicSample, is_goal: bool, second: Option<Cost>) {
        self.state_count += 1;
        record_overestimate(&mut self.overestimate, sample);
        if is_goal && sample.h != Cost::ZERO {
            self.record_violation(ConsistencyViolation::Goal(sample));
        }
        let point =
            self.points.entry((distance_sort_key(sample.h_star), sample.h)).or_insert(PlotPoint { sample, count: 0 });
        point.count += 1;
        point.sample.state = point.sample.state.min(sample.state);
        if let Some(second) = second {
            record_overestimate(&mut self.second_overestimate, HeuristicSample { h: second, ..sample });
            let minimum = match sample.h.cmp(&second) {
                std::cmp::Ordering::Greater => &mut self.first_higher,
                std::cmp::Ordering::Less => &mut self.second_higher,
                std::cmp::Ordering::Equal if is_goal => return,
                std::cmp::Ordering::Equal => &mut self.equal_at,
            };
            retain_min(minimum, SamplePair { first: sample, second }, |pair| pair.first.sort_key());
        }
    }

    pub fn record_violation(&mut self, violation: ConsistencyViolation) {
        retain_min(&mut self.violation, violation, violation_sort_key);
    }

    /// Returns `true` if an edge from a state at distance `h_star` could still be the minimal violation.
    #[inline]
    pub fn needs_edges_from(&self, h_star: Cost) -> bool {
        self.violation.is_none_or(|violation| h_star.millionths() <= violation_sort_key(&violation).0.0)
    }

    pub fn into_report(
        self,
        problem: &AnyProblem,
        scope: Scope,
        heuristic: &Heuristic,
        second: Option<&Heuristic>,
    ) -> HeuristicReport {
        let is_exhaustive = scope == Scope::AllStates;
        let proved = if is_exhaustive { HeuristicClass::Unknown } else { formula_bounds::classify(problem, heuristic) };
        let informed = second.map(|second| self.compute_dominance(problem, is_exhaustive, heuristic, second));
        let mut plot: Vec<PlotPoint> = self.points.into_values().collect();
        plot.compact_sort_by_key(|point| (distance_sort_key(point.sample.h_star), point.sample.h));
        HeuristicReport {
            scope,
            state_count: self.state_count,
            admissible: resolve_status(self.overestimate, is_exhaustive, proved.is_admissible()),
            consistent: resolve_status(self.violation, is_exhaustive, proved.is_consistent()),
            is_zero: proved == HeuristicClass::Zero
                || is_exhaustive && plot.iter().all(|point| point.sample.h == Cost::ZERO),
            plot,
            dominance: informed,
        }
    }

    fn compute_dominance(
        &self,
        problem: &AnyProblem,
        is_exhaustive: bool,
        first: &Heuristic,
        second: &Heuristic,
    ) -> Dominance {
        let Accumulator { first_higher, second_higher, equal_at: level, .. } = *self;
        let never_lower = |high, low| is_exhaustive || formula_bounds::dominates(problem, high, low);
        // Each named heuristic but `zero` is positive on every board but the goal.
        let is_positive =
            |heuristic: &Heuristic| matches!(heuristic, Heuristic::Named(_)) && problem.kind() == ProblemKind::Puzzle;
        let classify_dominance = |side, high, low| match level {
            _ if !never_lower(high, low) => Relation::Unknown,
            None if is_exhaustive
                || is_positive(high) && formula_bounds::classify(problem, low) == HeuristicClass::Zero =>
            {
                Relation::Above(side)
            }
            _ => Relation::AtLeast(side),
        };
        let relation = match (first_higher, second_higher) {
            (Some(_), Some(_)) => Relation::Neither,
            (Some(_), None) => classify_dominance(Side::First, first, second),
            (None, Some(_)) => classify_dominance(Side::Second, second, first),
            (None, None) if never_lower(first, second) && never_lower(second, first) => Relation::Equal,
            (None, None) => Relation::Unknown,
        };
        let admissible = [(self.overestimate, first), (self.second_overestimate, second)].map(|(overestimate, h)| {
            let is_proved = !is_exhaustive && formula_bounds::classify(problem, h).is_admissible();
            resolve_status(overestimate, is_exhaustive, is_proved)
        });
        Dominance { relation, first_higher, second_higher, equal_at: level, admissible }
    }
}

fn resolve_status<T>(counter_example: Option<T>, is_exhaustive: bool, is_proved: bool) -> PropertyStatus<T> {
    match counter_example {
        Some(example) => PropertyStatus::Fails(example),
        None if is_exhaustive => PropertyStatus::Checked,
        None if is_proved => PropertyStatus::Proved,
        None => PropertyStatus::Unknown,
    }
}

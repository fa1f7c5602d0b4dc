//! The theorems that concern a single run.

use super::run_index::on_open;
use super::{AssumptionViolation, CheckResult, TheoremChecker, TheoremStatus, format_distance};
use crate::i18n::{Message, format_count};
use crate::search::{GoalTest, NodeId, RunOutcome, Status, Step};

impl TheoremChecker {
    fn message(&self, key: &'static str) -> Message {
        Message::new(key).with("optimum", format_distance(self.analyzed.optimum))
    }

    /// Returns the message `key` with the name and values of node `id` at `step`.
    pub(super) fn describe_node(&self, key: &'static str, id: NodeId, step: Step) -> Message {
        let node = self.analyzed.run.node(id, step);
        let message = self.message(key).with("name", self.analyzed.name(id));
        message.with("g", node.g).with("h", node.h).with("f", self.analyzed.f(&node))
    }

    /// Returns a `NotYet` result if the run has not terminated by `step`.
    fn check_unfinished(&self, step: Step) -> Option<CheckResult> {
        let run = &*self.analyzed.run;
        let key = if step < run.step_count() { "theory.running" } else { "theory.cut_short" };
        (step < run.step_count() || !run.is_complete())
            .then(|| CheckResult::new(TheoremStatus::NotYet, self.message(key)))
    }

    /// Checks the first theorem, g ≥ g*, for the node that `step` selects.
    pub(super) fn check_bounds(&self, step: Step) -> CheckResult {
        let analyzed = &self.analyzed;
        let id = analyzed.run.step_record(step).map_or(NodeId::new(0), |record| record.node);
        let node = analyzed.run.node(id, step);
        let g_star = analyzed.g_star.get(node.state);
        let h_star = analyzed.h_star.get(node.state);
        let f_star = g_star.zip(h_star).and_then(|(g, h)| g.checked_add(h));
        let (status, key) = match g_star {
            Some(g_star) if g_star > node.g => (TheoremStatus::Fails, "theory.bounds.below"),
            None => (TheoremStatus::Fails, "theory.bounds.below"),
            _ if f_star.is_none() => (TheoremStatus::Holds, "theory.bounds.dead_end"),
            _ if f_star == analyzed.optimum => (TheoremStatus::Holds, "theory.bounds.on_path"),
            _ => (TheoremStatus::Holds, "theory.bounds.off_path"),
        };
        let message = self
            .describe_node(key, id, step)
            .with("g_star", format_distance(g_star))
            .with("h_star", format_distance(h_star));
        CheckResult::new(status, message.with("f_star", format_distance(f_star))).with_witnesses([id])
    }

    /// Explains why OPEN has no node on an optimal path with f ≤ f*(S) at `step`. Returns `None` if it has one.
    pub(super) fn find_violation(&self, step: Step) -> Option<AssumptionViolation> {
        let mut open = on_open(&self.index.optimal_spans, step);
        if open.clone().any(|span| span.conforms) {
            return None;
        }
        Some(match open.next() {
            Some(high) => AssumptionViolation::from_high_f(&self.analyzed, self.analyzed.run.node(high.id, step)),
            None => self
                .index
                .losses
                .iter()
                .rfind(|find_loss| find_loss.0 <= step)
                .map_or(AssumptionViolation::Order, |find_loss| find_loss.1),
        })
    }

    /// Returns `step`, or the previous step if `step` finds the solution.
    fn step_before_solution(&self, step: Step) -> Step {
        if self.analyzed.run.solutions_at(step).is_empty() { step } else { step.previous() }
    }

    /// Checks the second theorem: OPEN has a node on an optimal path with f ≤ f*(S).
    pub(super) fn check_frontier(&self, step: Step) -> CheckResult {
        if self.analyzed.optimum.is_none() {
            return CheckResult::new(TheoremStatus::NotApplicable, Message::new("theory.no_solution"));
        }
        let target_step = self.step_before_solution(step);
        let conforming =
            on_open(&self.index.optimal_spans, target_step).filter(|span| span.conforms).map(|span| span.id);
        let result = match conforming.clone().next() {
            Some(id) => {
                CheckResult::new(TheoremStatus::Holds, self.describe_node("theory.frontier.holds", id, target_step))
                    .with_witnesses(conforming)
            }
            None => {
                let violation = self.find_violation(target_step).unwrap_or(AssumptionViolation::Order);
                let message = match on_open(&self.index.optimal_spans, target_step).next() {
                    Some(high) => self.describe_node("theory.frontier.high", high.id, target_step),
                    None => self.message("theory.frontier.lost"),
                };
                CheckResult::from_violation(message, violation).with_witnesses(violation.node())
            }
        };
        if target_step == step {
            return result;
        }
        CheckResult { message: Message::new("theory.before_last").with_message("said", result.message), ..result }
    }

    /// Explains why the search ended while a node with a lower f was on OPEN.
    fn explain_early_stop(&self) -> AssumptionViolation {
        let tests_early = self.analyzed.run.config().rules.goal_test != GoalTest::Selection;
        if tests_early && self.analyzed.orders_by_f() {
            AssumptionViolation::EarlyGoalTest
        } else {
            AssumptionViolation::Order
        }
    }

    /// Checks the third theorem: every node with f < f*(S) is expanded by the end of the run.
    pub(super) fn check_low_f_nodes(&self, step: Step) -> CheckResult {
        let run = &*self.analyzed.run;
        let open = on_open(&self.index.low_f_spans, step);
        let unexpanded = open.clone().filter(|span| !span.conforms).map(|span| span.id);
        let Some(id) = unexpanded.clone().next() else {
            let message = match open.clone().filter_map(|span| span.removed_at).max() {
                Some(last) => {
                    self.message("theory.low.holds").count(open.clone().count()).with("step", format_count(last.0))
                }
                None => self.message("theory.low.none"),
            };
            return CheckResult::new(TheoremStatus::Holds, message).with_witnesses(open.map(|span| span.id));
        };
        let never = self.describe_node("theory.low.never", id, step);
        match run.node(id, run.step_count()).status {
            Status::Closed(_) => CheckResult::from_violation(never, AssumptionViolation::DepthBound(id)),
            _ if run.is_complete() => CheckResult::from_violation(never, self.explain_early_stop()),
            _ => CheckResult::new(TheoremStatus::NotYet, self.describe_node("theory.low.waits", id, step)),
        }
        .with_witnesses(unexpanded)
    }

    /// Explains why a terminated run missed the optimal solution.
    fn explain_suboptimality(&self) -> AssumptionViolation {
        let run = &*self.analyzed.run;
        let violation = self.find_violation(self.step_before_solution(run.step_count()));
        violation
            .filter(|_| self.analyzed.orders_by_f() || run.solutions().is_empty())
            .unwrap_or_else(|| self.explain_early_stop())
    }

    /// Checks the fourth theorem: the solution is optimal.
    pub(super) fn check_optimality(&self, step: Step) -> CheckResult {
        let run = &*self.analyzed.run;
        self.check_unfinished(step).unwrap_or_else(|| {
            let goal = run.solutions().first().copied();
            let message = |found, not_found| {
                goal.map_or_else(|| self.message(not_found), |id| self.describe_node(found, id, step))
            };
            if goal.map(|id| run.path_info(id, step).g) == self.analyzed.optimum {
                return CheckResult::new(TheoremStatus::Holds, message("theory.optimal.holds", "theory.optimal.none"))
                    .with_witnesses(goal);
            }
            let violation = self.explain_suboptimality();
            let result =
                CheckResult::from_violation(message("theory.optimal.suboptimal", "theory.optimal.missed"), violation);
            result.with_witnesses(violation.node().into_iter().chain(goal))
        })
    }

    /// Checks the sixth theorem. It states only a possibility, so a run can illustrate it but never refute it.
    pub(super) fn check_overestimation_cost(&self, step: Step) -> CheckResult {
        if let Some(check_unfinished) = self.check_unfinished(step) {
            return check_unfinished;
        }
        let outcome = RunOutcome::from_run(&*self.analyzed.run);
        let Some(solution) = outcome.solution() else {
            return CheckResult::new(TheoremStatus::NotApplicable, Message::new("theory.price.unsolved"));
        };
        let violation = (Some(solution.cost) != self.analyzed.optimum).then(|| self.explain_suboptimality());
        let (status, key) = match violation {
            None => (TheoremStatus::Holds, "theory.price.kept"),
            Some(
                AssumptionViolation::Overestimate(_) | AssumptionViolation::Weight(_) | AssumptionViolation::HighF(_),
            ) => (TheoremStatus::Holds, "theory.price.lost"),
            Some(_) => (TheoremStatus::NotApplicable, "theory.price.lost_otherwise"),
        };
        let states = self.expansions.count_common(0, 0, step) as u64;
        let work =
            Message::new(if states < outcome.totals.expanded { "theory.price.repeats" } else { "theory.price.work" });
        let mut message = vec![
            self.message(key).with("cost", solution.cost),
            work.count(outcome.totals.expanded)
                .with("states", format_count(states))
                .with("depth", format_count(solution.depth)),
        ];
        let other = self.other.as_deref().map(RunOutcome::from_run);
        message.extend(other.and_then(|other| {
            let message = Message::new("theory.price.other").count(other.totals.expanded);
            Some(self.with_other_name(message.with("cost", other.solution()?.cost)))
        }));
        CheckResult::new(status, Message::joined(message, "join.sentences"))
            .with_witnesses(violation.and_then(AssumptionViolation::node))
    }
}

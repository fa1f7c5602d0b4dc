//! The dominance theorem, which compares the run with one that uses another heuristic.

use super::{AssumptionViolation, CheckResult, TheoremChecker, TheoremStatus};
use crate::i18n::{Message, format_count};
use crate::search::{Cost, GoalTest, Node, NodeId, Step, Timeline};

impl TheoremChecker {
    pub(super) fn check_dominance(&self, step: Step) -> CheckResult {
        let Some(other) = self.other.as_deref() else {
            return CheckResult::new(TheoremStatus::NotApplicable, Message::new("theory.informed.alone"));
        };
        let extra = self.index.first_extra.filter(|&target_step| target_step <= step);
        let Some((target_step, record)) =
            extra.and_then(|target_step| Some((target_step, self.analyzed.run.step_record(target_step)?)))
        else {
            let all = format_count(self.expansions.count_common(1, 1, other.step_count()) as u64);
            let message = Message::new("theory.informed.holds").count(self.expansions.count_common(0, 0, step));
            return CheckResult::new(TheoremStatus::Holds, self.with_other_name(message.with("all", all)));
        };
        if !other.is_complete() {
            let message = self.with_other_name(Message::new("theory.informed.cut_short"));
            return CheckResult::new(TheoremStatus::NotApplicable, message);
        }
        self.explain_extra_expansion(other, record.node, target_step).with_witnesses([record.node])
    }

    /// Returns the other heuristic's value at `node`, if the run `other` has expanded its parent.
    fn other_h(&self, other: &dyn Timeline, node: &Node) -> Option<Cost> {
        let Some(parent) = node.parent else { return Some(other.node(node.id, Step::START).h) };
        let expanded = self.expansions.first_step(1, self.analyzed.run.state(parent))?;
        other.successors(expanded).into_iter().find(|next| next.state == node.state).map(|next| next.h)
    }

    /// Explains why `target_step` expands the node `extra`, whose state the run `other` never expands.
    ///
    /// If the other run's f were below f*(S) along the whole path to it, the third theorem would imply its expansion.
    fn explain_extra_expansion(&self, other: &dyn Timeline, extra: NodeId, target_step: Step) -> CheckResult {
        let analyzed = &self.analyzed;
        let run = &*self.analyzed.run;
        let before = target_step.previous();
        let message = self.with_other_name(self.describe_node("theory.informed.extra", extra, before));
        let mut path = run.path_to_root(extra, before).map(|id| run.node(id, before));
        let optimum = analyzed.optimum.unwrap_or(Cost::MAX);
        let explanation = path.find_map(|node| {
            if node.key > optimum {
                return Some(CheckResult::from_violation(
                    message.clone(),
                    self.find_violation(run.open_interval(node.id).removed_at?.previous())?,
                ));
            }
            let h = self.other_h(other, &node)?;
            let f = run.config().strategy.key(node.depth, node.g, h).filter(|&f| f >= optimum)?;
            let key = if f > node.key { "theory.informed.not_better" } else { "theory.informed.tie" };
            let reason = self.with_other_name(self.describe_node(key, node.id, before).with("other", h));
            Some(CheckResult::new(
                TheoremStatus::NotApplicable,
                Message::joined(vec![message.clone(), reason], "join.sentences"),
            ))
        });
        let tests_early = run.config().rules.goal_test != GoalTest::Selection;
        let violation = if tests_early { AssumptionViolation::EarlyGoalTest } else { AssumptionViolation::OtherDrops };
        explanation.unwrap_or_else(|| CheckResult::from_violation(message, violation))
    }
}

//! Splits a step of a stack-based algorithm into one sub-step per pseudocode line.

use super::Role;
use super::line_steps::LineStepRecorder;
use crate::i18n::Message;
use crate::narration::join_sentences;
use crate::search::{Algorithm, SelectionOutcome, StepRecord};

impl LineStepRecorder<'_> {
    pub(super) fn record_visit(&mut self, record: &StepRecord) {
        let narrator = self.narrator;
        let step = self.step;
        let run = narrator.run;
        let new_iteration = narrator.describe_new_iteration(step);
        let backtrack = narrator.describe_backtrack(record, step).unwrap_or(Message::new("line_step.stack.stays"));
        self.record_line(self.procedure.head(), backtrack).cleared = true;
        let stack_sentence =
            Message::new(if new_iteration.is_some() { "line_step.stack.cut_off" } else { "line_step.stack.more" });
        self.record_role(Role::OpenIsEmpty, stack_sentence);
        self.record_role(Role::NewIteration, new_iteration.unwrap_or(Message::new("line_step.stack.same_round")));
        self.record_line(self.procedure.line(&[Role::Take]), narrator.describe_visited_node(record, step)).taken = true;

        let node = run.node(record.node, step);
        let algorithm = run.config().strategy.algorithm;
        let iteration_bound = run.iteration_at(step).map(|iteration| iteration.bound);
        let incumbent_cost = run.incumbent_at(step.previous()).map(|incumbent| incumbent.cost);
        let bound_sentence = match (algorithm, incumbent_cost) {
            (Algorithm::IdaStar, _) => {
                Message::new("line_step.stack.within").with("limit", iteration_bound.unwrap_or_default())
            }
            (_, Some(incumbent_cost)) => Message::new("line_step.stack.promising").with("limit", incumbent_cost),
            (_, None) => Message::new("line_step.stack.no_best"),
        };
        let bound = run.config().strategy.depth_bound.map(u64::from).or(iteration_bound.map(|bound| bound.floor()));
        let tests = [
            (SelectionOutcome::Skipped, Role::Prune, bound_sentence.with("f", node.key)),
            (SelectionOutcome::Goal, Role::IsGoal, Message::new("line_step.no_goal")),
            (
                SelectionOutcome::AtBound,
                Role::AtBound,
                Message::new("line_step.within_bound").with("bound", bound.unwrap_or_default()),
            ),
        ];
        let with_node = |message: Message| {
            message.with_message("node", narrator.describe_node(node.id, step)).with("depth", node.depth)
        };
        for (outcome, role, passed) in tests {
            if outcome == record.outcome {
                let sentence = join_sentences([
                    with_node(Message::new("line_step.tested")),
                    narrator.describe_visit_outcome(record, step),
                ]);
                self.record_line(self.procedure.line(&[role]), sentence).ends =
                    outcome == SelectionOutcome::Goal && !narrator.continues_after_goal();
                return;
            }
            self.record_test_passed(role, record, with_node(passed));
        }
        let sentence = join_sentences([
            with_node(Message::new("line_step.stack.listed")),
            narrator.describe_visit_outcome(record, step),
        ]);
        self.record_line(self.procedure.line(&[Role::Expand]), sentence).successors = run.successors(step).len();
    }
}

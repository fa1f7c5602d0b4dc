//! Narration for the stack-based algorithms: backtracking, iterative deepening, IDA* and branch and bound.

use super::{Narrator, join_sentences};
use crate::i18n::Message;
use crate::search::{Algorithm, Iteration, NodeId, SelectionOutcome, Step, StepRecord};

impl Narrator<'_> {
    /// Describes the bound of `iteration`, as in `f ≤ 7`.
    pub fn describe_bound(&self, iteration: Iteration) -> Message {
        let key = if self.algorithm() == Algorithm::Iddfs { "bound.depth" } else { "bound.f" };
        Message::new(key).with("bound", iteration.bound)
    }

    /// Describes `step` of a stack-based algorithm.
    pub(super) fn describe_visit(&self, step: Step) -> Message {
        let Some(record) = self.run.step_record(step) else { return self.describe_stack_starts() };
        let prefix = self.describe_new_iteration(step).or_else(|| self.describe_backtrack(&record, step));
        let descriptions = [
            prefix,
            Some(self.describe_visited_node(&record, step)),
            self.describe_expanded_goal(step),
            Some(self.describe_visit_outcome(&record, step)),
            self.describe_exhaustion(step),
        ];
        join_sentences(descriptions.into_iter().flatten())
    }

    pub(super) fn describe_stack_starts(&self) -> Message {
        let starts = Message::new("stack.starts").count(self.run.root_count());
        let starts = starts.with("name", self.format_state(self.run.state(NodeId::new(0))));
        let bound = |iteration| Message::new("stack.first_bound").with_message("bound", self.describe_bound(iteration));
        join_sentences([starts].into_iter().chain(self.run.iteration_at(Step::START).map(bound)))
    }

    /// Returns a message if `step` starts an iteration other than the first.
    pub(super) fn describe_new_iteration(&self, step: Step) -> Option<Message> {
        let iteration = self.run.iteration_at(step)?;
        let is_first_step = iteration.earlier_step_count + 1 == u64::from(step.0);
        if iteration.number <= 1 || !is_first_step {
            return None;
        }
        let key = if self.algorithm() == Algorithm::Iddfs { "stack.round.depth" } else { "stack.round.f" };
        Some(Message::new(key).count(iteration.number).with("bound", iteration.bound))
    }

    /// Describes the nodes that `step` popped before its visit. Returns `None` if it popped none.
    pub(super) fn describe_backtrack(&self, record: &StepRecord, step: Step) -> Option<Message> {
        let path_info = self.run.path_info(record.node, step);
        let popped = self.run.frontier_size(step.previous()) - path_info.depth;
        if popped == 0 {
            return None;
        }
        Some(match path_info.parent {
            Some(parent) => {
                Message::new("stack.backed_up").count(popped).with_message("node", self.describe_node(parent, step))
            }
            None => Message::new("stack.emptied"),
        })
    }

    pub(super) fn describe_visited_node(&self, record: &StepRecord, step: Step) -> Message {
        let node = self.run.node(record.node, step);
        let operator = self.run.operator(node.id, step).and_then(|operator| self.describe_operator(operator));
        let message = match (node.parent, operator) {
            (None, _) => Message::new("stack.began"),
            (Some(parent), None) => {
                Message::new("stack.generated").with_message("parent", self.describe_node(parent, step))
            }
            (Some(parent), Some(operator)) => Message::new("stack.generated_by")
                .with_message("parent", self.describe_node(parent, step))
                .with_message("move", operator),
        };
        message
            .with_message("node", self.describe_node(node.id, step))
            .with_message("value", self.describe_key(node.key))
    }

    /// Describes the outcome of `record`, the visit of `step`.
    pub(super) fn describe_visit_outcome(&self, record: &StepRecord, step: Step) -> Message {
        let run = self.run;
        let path_info = self.run.path_info(record.node, step);
        let limit = run
            .iteration_at(step)
            .map(|iteration| iteration.bound)
            .or(run.incumbent_at(step).map(|incumbent| incumbent.cost));
        let message = match record.outcome {
            SelectionOutcome::Skipped if self.algorithm() == Algorithm::IdaStar => Message::new("stack.over_bound"),
            SelectionOutcome::Skipped => Message::new("stack.no_better"),
            SelectionOutcome::AtBound => Message::new("stack.at_bound"),
            SelectionOutcome::Goal if self.algorithm() == Algorithm::BranchAndBound => Message::new("stack.new_best"),
            SelectionOutcome::Goal if run.config().all_solutions => self.describe_no_successors(record, step),
            SelectionOutcome::Goal => Message::new("stack.goal"),
            SelectionOutcome::Expanded if !record.children.is_empty() => {
                Message::new("stack.untried").count(record.children.len())
            }
            SelectionOutcome::Expanded if run.successors(step).is_empty() => Message::new("stack.dead_end"),
            SelectionOutcome::Expanded => Message::new("stack.only_back"),
        };
        message.with("cost", path_info.g).with("limit", limit.unwrap_or_default())
    }
}

//! The event history of one node.

use super::{Narrator, describe_measure, join_sentences, user_search};
use crate::i18n::Message;
use crate::problems::Naming;
use crate::search::{
    Cost, Direction, Measure, Node, NodeId, PathChange, PathInfo, SelectionOutcome, Status, Step, Successor,
    SuccessorOutcome,
};
use crate::sort::CompactSort;

impl Narrator<'_> {
    /// Returns the events of node `id` up to `step`, in step order.
    pub fn describe_history(&self, id: NodeId, step: Step) -> Vec<(Step, Message)> {
        let node = self.run.node(id, step);
        let interval = self.run.open_interval(id);
        let removed_at = interval.removed_at.filter(|&removed_at| removed_at <= step);
        if self.algorithm().is_stack_based() {
            let visit = removed_at.map(|removed_at| (removed_at, self.describe_visit(removed_at)));
            return [(interval.generated_at, Message::new("stack.listed"))].into_iter().chain(visit).collect();
        }
        let changes: Vec<&PathChange> =
            self.run.changes(interval.generated_at..step.next()).iter().filter(|change| change.node == id).collect();
        let first = changes.first().map_or_else(|| self.run.path_info(id, step), |change| change.before);
        let mut events = vec![(interval.generated_at, self.describe_generation(&node, first, interval.generated_at))];
        events.extend(changes.iter().map(|change| (change.step, self.describe_change(change))));
        if let Some(removed_at) = removed_at
            && let Some(message) = self.describe_removal(&node, removed_at)
        {
            events.push((removed_at, message));
        }
        if let Some(duplicate) = self.run.reopened_by(id, step) {
            let generated_at = self.run.open_interval(duplicate).generated_at;
            events.push((
                generated_at,
                self.describe_improvement(
                    "narration.life.reopened",
                    &self.run.node(duplicate, generated_at),
                    generated_at,
                ),
            ));
        }
        events.compact_sort_by_key(|(step, _)| *step);
        events
    }

    /// Describes the values of `node`, reached by `path_info`, that the strategy uses.
    fn describe_values(&self, path_info: PathInfo, node: &Node) -> Message {
        let h = node.h;
        let f = (Measure::F, self.run.key(node.id, path_info));
        let depth = (Measure::Depth, Cost::from_integer(path_info.depth));
        let values = match self.algorithm().key() {
            Measure::Depth => vec![depth],
            Measure::G => vec![(Measure::G, path_info.g)],
            Measure::H if self.algorithm().compares_depth() => vec![depth, (Measure::H, h)],
            Measure::H => vec![(Measure::G, path_info.g), (Measure::H, h)],
            Measure::F if self.algorithm().supports_f() => vec![depth, (Measure::G, path_info.g), f],
            Measure::F => vec![(Measure::G, path_info.g), (Measure::H, h), f],
        };
        Message::joined(
            values.into_iter().map(|(measure, amount)| describe_measure(measure, amount)).collect(),
            "narration.comma",
        )
    }

    fn describe_generation(&self, node: &Node, path_info: PathInfo, generated_at: Step) -> Message {
        let values = self.describe_values(path_info, node);
        if let Some(message) = user_search::describe_late_node(self, node, &values, generated_at) {
            return message;
        }
        let successor = self.run.successors(generated_at).into_iter().find(|successor| successor.node == Some(node.id));
        let Some((parent, successor)) = path_info.parent.zip(successor) else {
            let is_start = self.run.direction(node.id) == Direction::Forward;
            return Message::new(if is_start { "narration.life.start" } else { "bidirectional.life.goal" })
                .with_message("values", values);
        };
        let generated = match self.describe_operator(successor.operator) {
            Some(operator) => {
                let is_sliding_puzzle = self.naming() == Naming::Boards;
                Message::new(if is_sliding_puzzle { "narration.life.moved" } else { "narration.life.applied" })
                    .with_message("move", operator)
            }
            None => Message::new("narration.life.generated"),
        };
        let generated =
            generated.with_message("parent", self.describe_node(parent, generated_at)).with_message("values", values);
        let (key, duplicate) = match successor.outcome {
            SuccessorOutcome::Replaces(duplicate) => ("narration.life.replaces", duplicate),
            SuccessorOutcome::Reopens(duplicate) => ("narration.life.reopens", duplicate),
            SuccessorOutcome::ImprovesOnOpen(duplicate) => ("narration.life.outdoes", duplicate),
            _ => return generated,
        };
        let old = self.describe_value(self.run.path_info(duplicate, generated_at.previous()), duplicate);
        join_sentences([generated, Message::new(key).with_message("old", old)])
    }

    fn describe_removal(&self, node: &Node, removed_at: Step) -> Option<Message> {
        let Status::Closed(row) = node.status else {
            if node.status == Status::Skipped {
                return Some(Message::new("narration.life.skipped"));
            }
            if node.status == Status::Pruned {
                let is_traced = self.run.trace_log().is_some();
                return Some(Message::new(if is_traced { "user_run.life.pruned" } else { "narrow.life" }));
            }
            let replaces = |item: &Successor| item.outcome == SuccessorOutcome::Replaces(node.id);
            let duplicate = self.run.successors(removed_at).into_iter().find(replaces)?.node?;
            return Some(self.describe_improvement(
                "narration.life.replaced",
                &self.run.node(duplicate, removed_at),
                removed_at,
            ));
        };
        let key = match self.run.step_record(removed_at)?.outcome {
            SelectionOutcome::Goal => "narration.life.goal",
            SelectionOutcome::AtBound => "narration.life.at_bound",
            SelectionOutcome::Expanded | SelectionOutcome::Skipped => "narration.life.expanded",
        };
        Some(join_sentences([Message::new(key).count(row)].into_iter().chain(self.describe_expanded_goal(removed_at))))
    }

    /// Describes the better `duplicate` that was generated in step `generated_at`.
    fn describe_improvement(&self, key: &'static str, duplicate: &Node, generated_at: Step) -> Message {
        // Its path as generated, before any redirection in the same step.
        let path_info = self.run.path_info(duplicate.id, generated_at.previous());
        let parent = path_info.parent.unwrap_or(duplicate.id);
        Message::new(key)
            .with_message("parent", self.describe_node(parent, generated_at))
            .with_message("new", self.describe_value(path_info, duplicate.id))
    }
}

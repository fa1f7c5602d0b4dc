//! Describes the steps of a user's search. Only its expansions are known, so no sentence says why it chose a node, or
//! what it did with a successor.

use super::{MAX_NAMED_NODES, MAX_SENTENCE_LENGTH, Narrator, join_sentences, join_with_and};
use crate::i18n::{Lang, Message};
use crate::problems::Naming;
use crate::search::{Node, NodeId, NodeOrigin, SelectionOutcome, Status, Step};

/// The lines that the steps of a user's search come from.
#[derive(Clone, Copy)]
pub struct SourceLines<'a> {
    /// For each step, its one-based line, or 0 if that is unknown.
    pub lines: &'a [u32],
    /// Whether they are lines of a pasted trace, as opposed to Python source.
    pub is_pasted: bool,
}

impl SourceLines<'_> {
    /// Returns the line of `step`, if it is known.
    pub fn get_line(self, step: Step) -> Option<u32> {
        self.lines.get(step.0.checked_sub(1)? as usize).copied().filter(|&line| line > 0)
    }
}

fn describe_starts(narrator: &Narrator) -> Message {
    let run = narrator.run;
    let name = |index| Message::verbatim(narrator.format_state(run.state(NodeId::new(index))));
    match run.root_count() {
        count @ ..=MAX_NAMED_NODES => {
            Message::new("user_run.start").with_message("names", join_with_and((0..count).map(name).collect()))
        }
        count => Message::new("user_run.starts_counted").count(count),
    }
}

fn describe_origin(origin: NodeOrigin) -> Option<Message> {
    Some(match origin {
        NodeOrigin::Open => return None,
        NodeOrigin::Repeated(step) => Message::new("user_run.origin.repeated").count(step.0),
        NodeOrigin::Discarded => Message::new("user_run.origin.discarded"),
        NodeOrigin::Ungenerated => Message::new("user_run.origin.ungenerated"),
        NodeOrigin::Restart => Message::new("user_run.origin.restart"),
    })
}

/// Describes the successors of `step`: by name if `lists_names` and that is informative, and otherwise by their count.
fn describe_successors(narrator: &Narrator, step: Step, lists_names: bool) -> Message {
    let successors = narrator.run.successors(step);
    if successors.is_empty() {
        return Message::new("narration.no_successors");
    }
    if !lists_names || successors.len() > MAX_NAMED_NODES || narrator.naming() == Naming::Boards {
        return Message::new("user_run.successor_count").count(successors.len());
    }
    let names = successors.iter().map(|successor| narrator.describe_successor(successor)).collect();
    Message::new("user_run.successors").count(successors.len()).with_message("names", join_with_and(names))
}

pub(super) fn describe_step(narrator: &Narrator, step: Step) -> Message {
    let run = narrator.run;
    let Some((record, origin)) = run.step_record(step).zip(run.trace_log().and_then(|trace| trace.get_origin(step)))
    else {
        return describe_starts(narrator);
    };
    let is_goal = record.outcome == SelectionOutcome::Goal;
    let line = narrator.source_lines.and_then(|source| Some((source.get_line(step)?, source.is_pasted)));
    let action = Message::new(match line {
        _ if is_goal => "user_run.reaches_goal",
        Some((_, true)) => "user_run.trace_expands",
        Some((_, false)) => "user_run.line_expands",
        None => "user_run.expands",
    });
    // An extra root has no path, and so no key.
    let key = (origin != NodeOrigin::Ungenerated).then(|| narrator.describe_key(run.node(record.node, step).key));
    let value = key.map_or(Message::verbatim(""), |key| Message::new("user_run.value").with_message("value", key));
    let action = action
        .with("line", line.map_or(0, |(line, _)| line))
        .with_message("node", narrator.describe_node(record.node, step))
        .with_message("value", value);
    let build_description = |lists_names| {
        let successors = (!is_goal).then(|| describe_successors(narrator, step, lists_names));
        join_sentences([Some(action.clone()), describe_origin(origin), successors].into_iter().flatten())
    };
    let fits = |message: &Message| message.text(Lang::En).chars().count() <= MAX_SENTENCE_LENGTH;
    Some(build_description(true)).filter(fits).unwrap_or_else(|| build_description(false))
}

/// Describes the creation of `node`, which has `values`, if no expansion put it on OPEN.
pub(super) fn describe_late_node(narrator: &Narrator, node: &Node, values: &Message, step: Step) -> Option<Message> {
    let parent = narrator.run.path_info(node.id, Step::START).parent;
    narrator.run.get_late_nodes(parent).binary_search(&node.id).ok()?;
    let Some(parent) = parent else { return describe_origin(NodeOrigin::Ungenerated) };
    let key = if node.status == Status::PathOnly { "user_run.life.path_only" } else { "user_run.life.late" };
    let message = Message::new(key).with_message("parent", narrator.describe_node(parent, step));
    Some(message.with_message("values", values.clone()))
}

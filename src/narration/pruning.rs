//! Narration for beam search and hill climbing, which prune OPEN.

use super::{MAX_NAMED_NODES, Narrator, join_sentences, join_with_and};
use crate::i18n::{Message, format_count};
use crate::search::{Algorithm, NodeId, Step};

/// Returns the nodes that `step` pruned from OPEN before its selection, and those that it pruned after expanding.
fn split_pruned_nodes<'a>(narrator: &Narrator<'a>, step: Step) -> (&'a [NodeId], &'a [NodeId]) {
    let pruned = narrator.run.pruned(step);
    let previous_node_count = narrator.run.counts(step.previous()).nodes as usize;
    pruned.split_at(pruned.partition_point(|id| id.index() < previous_node_count))
}

/// Returns a message if `step` began by pruning a layer.
pub(super) fn describe_pruning(narrator: &Narrator, step: Step) -> Option<Message> {
    let (pruned, _) = split_pruned_nodes(narrator, step);
    let first_pruned = narrator.run.node(*pruned.first()?, step);
    let message = if narrator.algorithm() == Algorithm::Beam {
        Message::new("narrow.beam")
            .count(narrator.run.config().strategy.width)
            .with("depth", format_count(first_pruned.depth))
    } else {
        Message::new("narrow.climb")
    };
    Some(message.with("all", format_count(pruned.len() as u64)))
}

/// Like [`describe_pruning`], but also names the pruned nodes if there are at most [`MAX_NAMED_NODES`].
pub(super) fn describe_pruning_by_name(narrator: &Narrator, step: Step) -> Option<Message> {
    let (pruned, _) = split_pruned_nodes(narrator, step);
    let with_key = |&id: &NodeId| narrator.with_key(narrator.describe_node(id, step), narrator.run.node(id, step).key);
    let names = (pruned.len() <= MAX_NAMED_NODES).then(|| {
        Message::new("narrow.named").with_message("names", join_with_and(pruned.iter().map(with_key).collect()))
    });
    Some(join_sentences([describe_pruning(narrator, step)?].into_iter().chain(names)))
}

/// Returns a message if hill climbing reached a node with no better successor at `step`.
pub(super) fn describe_local_minimum(narrator: &Narrator, step: Step) -> Option<Message> {
    let (_, pruned_successors) = split_pruned_nodes(narrator, step);
    let best_successor_h = narrator.run.node(*pruned_successors.first()?, step).h;
    let current_h = narrator.run.node(narrator.run.step_record(step)?.node, step).h;
    Some(Message::new(if best_successor_h == current_h { "narrow.plateau" } else { "narrow.minimum" }))
}

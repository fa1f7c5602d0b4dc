//! Narration for bidirectional search.

use super::Narrator;
use crate::i18n::Message;
use crate::search::{Algorithm, Cost, Direction, Incumbent, NodeId, Step, StopReason};

/// Formats the cost of the meeting `incumbent`, as in `140 + 278 = 418`.
pub(super) fn format_meeting_cost(narrator: &Narrator, incumbent: Incumbent) -> String {
    let [forward, backward] =
        [incumbent.node, incumbent.backward_node].map(|id| id.map_or(Cost::ZERO, |id| path_cost(narrator, id)));
    format!("{forward} + {backward} = {}", incumbent.cost)
}

fn path_cost(narrator: &Narrator, id: NodeId) -> Cost {
    narrator.run.path_info(id, Step::START).g
}

/// Returns a message if `step` found the cheapest meeting so far.
pub(super) fn describe_meeting(narrator: &Narrator, step: Step) -> Option<Message> {
    let incumbent = narrator.run.incumbent_at(step).filter(|incumbent| incumbent.step == u64::from(step.0))?;
    let name = narrator.format_state(narrator.run.state(incumbent.backward_node?));
    Some(Message::new("bidirectional.met").with("name", name).with("sum", format_meeting_cost(narrator, incumbent)))
}

/// Describes the termination test after `step`: whether a cheaper meeting is still possible.
pub(super) fn describe_meeting_test(narrator: &Narrator, step: Step) -> Message {
    let Some(incumbent) = narrator.run.incumbent_at(step) else { return Message::new("bidirectional.none") };
    let firsts = narrator.run.frontiers(step).and_then(|[forward, backward]| forward.first.zip(backward.first));
    let Some((forward, backward)) =
        firsts.map(|(forward, backward)| (path_cost(narrator, forward), path_cost(narrator, backward)))
    else {
        return Message::new("bidirectional.spent").with("cost", incumbent.cost);
    };
    let key = if forward.saturating_add(backward) < incumbent.cost {
        "bidirectional.may_improve"
    } else {
        "bidirectional.settled"
    };
    Message::new(key).with("sum", format!("{forward} + {backward}")).with("cost", incumbent.cost)
}

/// Returns a message if a bidirectional search terminates at `step` with its best meeting.
pub(super) fn describe_final_meeting(narrator: &Narrator, step: Step) -> Option<Message> {
    let has_terminated = step == narrator.run.step_count() && narrator.run.stop_reason() == Some(StopReason::Goal);
    if !has_terminated || narrator.algorithm() != Algorithm::Bidirectional {
        return None;
    }
    Some(describe_meeting_test(narrator, step))
}

/// Returns a message if a frontier is empty at `step` and the frontiers have not met.
pub(super) fn describe_empty_frontier(narrator: &Narrator, step: Step) -> Option<Message> {
    let [forward, backward] = narrator.run.frontiers(step)?;
    if narrator.run.incumbent_at(step).is_some() {
        return None;
    }
    let direction = match (forward.size, backward.size) {
        (0, _) => Direction::Forward,
        (_, 0) => Direction::Backward,
        _ => return None,
    };
    Some(Message::from_variant("bidirectional.empty", direction))
}

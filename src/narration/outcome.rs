//! A run's outcome as text.

use crate::i18n::{Message, format_count};
use crate::search::{Interruption, RunOutcome, RunStatus};

/// Returns the status of `outcome` in a few words, for a table cell or a caption.
pub fn describe_status(outcome: &RunOutcome) -> Message {
    match outcome.status {
        RunStatus::Solved(solution) => {
            Message::new("compare.outcome.found").with("cost", solution.cost).count(solution.depth)
        }
        RunStatus::Cutoff => Message::new("compare.outcome.cutoff"),
        RunStatus::Exhausted => Message::new("compare.outcome.exhausted"),
        RunStatus::Interrupted { reason, incumbent } => {
            let status = Message::new(match reason {
                Interruption::WorkLimit | Interruption::MemoryLimit => "compare.outcome.limit",
                Interruption::Suspended | Interruption::AwaitingPick | Interruption::Error => {
                    "compare.outcome.unfinished"
                }
            });
            match incumbent {
                Some(solution) => {
                    Message::new("compare.outcome.incumbent").with_message("status", status).with("cost", solution.cost)
                }
                None => status,
            }
        }
    }
}

/// Returns a sentence on how much of the run was recorded, or `None` if all of it was.
pub fn describe_truncation(outcome: &RunOutcome) -> Option<Message> {
    if !outcome.is_recording_truncated() {
        return None;
    }
    let key = if outcome.has_terminated() { "result.truncated" } else { "result.truncated_unfinished" };
    Some(Message::new(key).count(outcome.recorded_step_count).with("all", format_count(outcome.step_count)))
}

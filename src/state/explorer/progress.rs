//! Progress reporting for a running search.

use super::Explorer;
use crate::i18n::Message;
use crate::search::{NO_BUDGET, Timeline};

/// Estimates the completed fraction of the current iteration of `run`, assuming that iterations grow geometrically.
/// Returns `None` before the third iteration, or if the estimate exceeds 1.
fn estimate_iteration_fraction(run: &dyn Timeline) -> Option<f64> {
    let [second_last, previous, current] =
        run.iterations().last_chunk()?.map(|iteration| run.iteration_step_count(iteration) as f64);
    let fraction = current * second_last / (previous * previous);
    (fraction <= 1.0).then_some(fraction)
}

/// Returns a progress message and, if it can be estimated, the completed fraction. `None` unless `explorer` is
/// searching.
pub fn describe_progress(explorer: &Explorer) -> Option<(Message, Option<f64>)> {
    if !explorer.is_searching() {
        return None;
    }
    let narrator = explorer.narrator()?;
    let run = narrator.run;
    let totals = run.totals();
    let message = match (run.iterations().last().filter(|_| run.trace_log().is_none()), run.incumbents().last()) {
        (Some(&iteration), _) => Message::new("progress.round")
            .count(totals.generated)
            .with("round", iteration.number)
            .with_message("bound", narrator.describe_bound(iteration)),
        (None, Some(incumbent)) => Message::new("progress.best").count(totals.selected).with("cost", incumbent.cost),
        (None, None) => Message::new("main_panel.progress").count(totals.selected),
    };
    let is_measured_by_iteration = run.config().max_selected == NO_BUDGET && !run.iterations().is_empty();
    Some((message, if is_measured_by_iteration { estimate_iteration_fraction(run) } else { run.limit_fraction() }))
}

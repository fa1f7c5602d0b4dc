//! An index built by one scan of a run, which answers the theorems' queries for any step.

use super::AnalyzedRun;
use super::assumptions::{AssumptionViolation, LostPath};
use crate::comparison::expansions::{Expansions, STEP_WORK};
use crate::search::{Node, NodeId, SelectionOutcome, Status, Step, SuccessorOutcome};
use crate::sort::CompactSort;

/// The interval during which a node with some property was on OPEN.
#[derive(Clone, Copy)]
pub struct OpenSpan {
    pub id: NodeId,
    from: Step,
    pub removed_at: Option<Step>,
    /// Whether the node satisfies the theorem.
    pub conforms: bool,
}

#[derive(Default)]
pub struct RunIndex {
    pub next_step: Step,
    /// Nodes whose path is a prefix of an optimal solution. They conform if f ≤ f*(S).
    pub optimal_spans: Vec<OpenSpan>,
    /// Nodes with f < f*(S). They conform if they are expanded, or superseded by a duplicate that is.
    pub low_f_spans: Vec<OpenSpan>,
    /// The steps at which an optimal path was discarded.
    pub losses: Vec<(Step, AssumptionViolation)>,
    /// The first step to expand a state that the other run never does.
    pub first_extra: Option<Step>,
}

/// Returns those of `spans` that contain `step`, oldest first.
pub fn on_open(spans: &[OpenSpan], step: Step) -> impl DoubleEndedIterator<Item = &OpenSpan> + Clone {
    let begun = &spans[..spans.partition_point(|span| span.from <= step)];
    begun.iter().filter(move |span| span.removed_at.is_none_or(|removed_at| removed_at > step))
}

impl RunIndex {
    pub fn advance(&mut self, work: u32, analyzed: &AnalyzedRun, expansions: &Expansions<2>) -> bool {
        let run = &*analyzed.run;
        let mut done = 0;
        while done < work as usize && self.next_step <= run.step_count() {
            let step = self.next_step;
            let record = run.step_record(self.next_step);
            let generated =
                record.as_ref().map_or(0..run.counts(step).nodes as usize, |record| record.children.clone());
            let mut changed: Vec<NodeId> = run.changes_at(step).iter().map(|change| change.node).collect();
            changed.retain(|id| !generated.contains(&id.index()));
            changed.compact_sort();
            changed.dedup();
            done += (1 + generated.len() + changed.len()) * STEP_WORK as usize;
            for id in generated.map(NodeId::new) {
                self.index_node(analyzed, expansions, run.node(id, step), None);
            }
            for id in changed {
                self.index_node(analyzed, expansions, run.node(id, step), Some(run.node(id, step.previous())));
            }
            if let Some(record) = record {
                let selected = run.node(record.node, step);
                if analyzed.is_on_optimal_path(selected.state, selected.g) {
                    self.losses.extend(
                        find_loss(analyzed, &selected, record.outcome, step).map(|violation| (step, violation)),
                    );
                }
                if record.outcome == SelectionOutcome::Expanded && expansions.first_step(1, selected.state).is_none() {
                    self.first_extra.get_or_insert(step);
                }
            }
            self.next_step = step.next();
        }
        self.next_step > run.step_count()
    }

    /// Indexes `node`, which the current step generated, or changed from `previous`.
    fn index_node(&mut self, analyzed: &AnalyzedRun, expansions: &Expansions<2>, node: Node, previous: Option<Node>) {
        let run = &*analyzed.run;
        let removed_at = analyzed.run.open_interval(node.id).removed_at;
        let span = |conforms| OpenSpan { id: node.id, from: self.next_step, removed_at, conforms };
        let has_low_f = |node: &Node| analyzed.optimum.is_none_or(|optimum| analyzed.f(node) < optimum);
        if analyzed.is_on_optimal_path(node.state, node.g) {
            self.optimal_spans.push(span(Some(analyzed.f(&node)) <= analyzed.optimum));
        }
        if has_low_f(&node) && !previous.as_ref().is_some_and(has_low_f) {
            let outcome = removed_at
                .and_then(|removed_at| run.step_record(removed_at))
                .filter(|record| record.node == node.id)
                .map(|record| record.outcome);
            let is_superseded = || removed_at.is_some() && expansions.first_step(0, node.state).is_some();
            self.low_f_spans.push(span(
                matches!(outcome, Some(SelectionOutcome::Expanded | SelectionOutcome::Goal)) || is_superseded(),
            ));
        }
    }
}

/// Returns how `step`, which selects the node `selected` on an optimal path, discards that path, if it does.
fn find_loss(
    analyzed: &AnalyzedRun,
    selected: &Node,
    outcome: SelectionOutcome,
    step: Step,
) -> Option<AssumptionViolation> {
    let run = &*analyzed.run;
    let lost = |retained: NodeId, g| {
        (run.path_info(retained, step.previous()).g > g).then_some(LostPath { step, retained, g })
    };
    match outcome {
        SelectionOutcome::Goal => None,
        SelectionOutcome::AtBound => Some(AssumptionViolation::DepthBound(selected.id)),
        SelectionOutcome::Skipped => {
            let is_closed = |&duplicate: &NodeId| matches!(run.node(duplicate, step).status, Status::Closed(_));
            lost(run.duplicates(selected.id, step).into_iter().find(is_closed)?, selected.g)
                .map(AssumptionViolation::NeverReopens)
        }
        SelectionOutcome::Expanded => {
            let mut optimal_successors =
                run.successors(step).into_iter().filter(|next| analyzed.is_on_optimal_path(next.state, next.g));
            optimal_successors.find_map(|next| match next.outcome {
                SuccessorOutcome::DuplicateOnClosed(duplicate) => {
                    lost(duplicate, next.g).map(AssumptionViolation::NeverReopens)
                }
                SuccessorOutcome::DuplicateOnOpen(duplicate) => {
                    lost(duplicate, next.g).map(AssumptionViolation::DropsOnOpen)
                }
                SuccessorOutcome::NoBetterThanClosed(duplicate) | SuccessorOutcome::NoBetterThanOpen(duplicate) => {
                    lost(duplicate, next.g).map(AssumptionViolation::PrefersHigherCost)
                }
                _ => None,
            })
        }
    }
}

//! The per-step log. An expansion takes eight bytes; rarer events are stored in sparse lists.

use super::chunked_vec::ChunkedVec;
use crate::search::{Counts, NodeId, PathChange, PathInfo, SelectionOutcome, Step, StepRecord};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
struct StepEntry {
    /// The index of the node that the step removed from OPEN.
    node: u32,
    /// The number of nodes after the step.
    nodes: u32,
}

#[derive(Default)]
pub struct StepLog {
    /// The number of nodes before the first step.
    pub root_count: u32,
    entries: ChunkedVec<StepEntry>,
    skipped: Vec<Step>,
    goals: Vec<Step>,
    at_bound: Vec<Step>,
    /// One entry for each node that was replaced on OPEN.
    pub replaced: Vec<Step>,
    pub changes: Vec<PathChange>,
    /// Indices into `changes`.
    changes_by_node: FxHashMap<NodeId, Vec<u32>>,
}

fn count_up_to(steps: &[Step], step: Step) -> u32 {
    steps.partition_point(|&logged| logged <= step) as u32
}

impl StepLog {
    /// Returns the last recorded step, which is also the number of steps.
    #[inline(always)]
    pub fn last_step(&self) -> Step {
        Step(self.entries.len() as u32)
    }

    /// Returns the step that the loop is taking, which it has not yet recorded.
    #[inline(always)]
    pub fn current_step(&self) -> Step {
        Step(self.entries.len() as u32 + 1)
    }

    #[inline(always)]
    pub fn push(&mut self, node: NodeId, selection: SelectionOutcome, nodes: usize) {
        self.entries.push(StepEntry { node: node.index() as u32, nodes: nodes as u32 });
        if selection != SelectionOutcome::Expanded {
            self.record_rare_outcome(selection);
        }
    }

    /// Appends `entries`, each a node index and the node count after the step. The steps at `skipped_offsets` skipped
    /// their nodes, and the rest expanded them.
    pub fn extend(&mut self, entries: &[(u32, u32)], skipped_offsets: &[u8]) {
        let first = self.current_step().0;
        self.skipped.extend(skipped_offsets.iter().map(|&offset| Step(first + u32::from(offset))));
        let spare = self.entries.spare_capacity();
        let (fitting, rest) = entries.split_at(spare.len().min(entries.len()));
        for (entry, &(node, nodes)) in spare.iter_mut().zip(fitting) {
            *entry = StepEntry { node, nodes };
        }
        self.entries.commit_spare(fitting.len());
        for &(node, nodes) in rest {
            self.entries.push(StepEntry { node, nodes });
        }
    }

    #[inline(never)]
    fn record_rare_outcome(&mut self, selection: SelectionOutcome) {
        let step = self.last_step();
        match selection {
            SelectionOutcome::Expanded => {}
            SelectionOutcome::Goal => self.goals.push(step),
            SelectionOutcome::AtBound => self.at_bound.push(step),
            SelectionOutcome::Skipped => self.skipped.push(step),
        }
    }

    /// Sets the number of nodes after the last step. Does nothing if there is no step.
    pub fn set_last_node_count(&mut self, node_count: u32) {
        if let Some(index) = self.entries.len().checked_sub(1) {
            self.entries[index].nodes = node_count;
        }
    }

    pub fn push_change(&mut self, change: PathChange) {
        self.changes_by_node.entry(change.node).or_default().push(self.changes.len() as u32);
        self.changes.push(change);
    }

    pub fn node_count_at(&self, step: Step) -> u32 {
        step.0.checked_sub(1).map_or(self.root_count, |index| self.entries[index as usize].nodes)
    }

    /// Returns the node that `step` removed from OPEN.
    pub fn removed_node(&self, step: Step) -> Option<NodeId> {
        (Step(1)..=self.last_step())
            .contains(&step)
            .then(|| NodeId::new(self.entries[step.0 as usize - 1].node as usize))
    }

    pub fn step_record(&self, step: Step) -> Option<StepRecord> {
        let node = self.removed_node(step)?;
        let rare_outcomes = [
            (&self.skipped, SelectionOutcome::Skipped),
            (&self.goals, SelectionOutcome::Goal),
            (&self.at_bound, SelectionOutcome::AtBound),
        ];
        let found = rare_outcomes.into_iter().find(|(steps, _)| steps.binary_search(&step).is_ok());
        let selection = found.map_or(SelectionOutcome::Expanded, |(_, selection)| selection);
        Some(StepRecord { node, outcome: selection, children: self.generated_in(step) })
    }

    /// Returns the indices of the nodes that `step` created.
    pub fn generated_in(&self, step: Step) -> Range<usize> {
        self.node_count_at(step.previous()) as usize..self.node_count_at(step) as usize
    }

    pub fn generated_at(&self, id: NodeId) -> Step {
        if id.index() < self.root_count as usize {
            return Step::START;
        }
        Step(self.entries.partition_point(|entry| entry.nodes as usize <= id.index()) as u32 + 1)
    }

    /// Returns the 1-based row of CLOSED that `step` added, or `None` if it skipped its node.
    pub fn closed_row(&self, step: Step) -> Option<u32> {
        self.skipped.binary_search(&step).err().map(|skipped| step.0 - skipped as u32)
    }

    /// Returns the node in the 0-based `row` of CLOSED.
    pub fn closed_node(&self, row: usize) -> NodeId {
        // The row lies after each skip that has at most `row` selections before it.
        let (mut low, mut high) = (0, self.skipped.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.skipped[middle].0 as usize - 1 - middle <= row {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        NodeId::new(self.entries[row + low].node as usize)
    }

    pub fn counts(&self, step: Step) -> Counts {
        let nodes = self.node_count_at(step);
        let skipped = count_up_to(&self.skipped, step);
        let selected = step.0 - skipped;
        Counts {
            selected,
            expanded: selected - count_up_to(&self.goals, step) - count_up_to(&self.at_bound, step),
            generated: nodes - self.root_count,
            skipped,
            pruned: 0,
            open: nodes - step.0 - count_up_to(&self.replaced, step),
            nodes,
        }
    }

    /// Returns the number of steps whose node was at the depth bound.
    pub fn at_bound_count(&self) -> usize {
        self.at_bound.len()
    }

    pub fn changes_in(&self, steps: Range<Step>) -> &[PathChange] {
        let before = |step: Step| self.changes.partition_point(|change| change.step < step);
        &self.changes[before(steps.start)..before(steps.end)]
    }

    pub fn last_change(&self, id: NodeId, step: Step) -> Option<&PathChange> {
        let change_indices = self.changes_by_node.get(&id)?.iter();
        change_indices.map(|&index| &self.changes[index as usize]).rfind(|change| change.step <= step)
    }

    /// Returns the path of node `id` at `step` if a later change has overwritten it.
    #[inline]
    pub fn earlier_path_info(&self, id: NodeId, step: Step) -> Option<PathInfo> {
        if self.changes.is_empty() {
            return None;
        }
        let change_indices = self.changes_by_node.get(&id)?;
        let next =
            change_indices.get(change_indices.partition_point(|&index| self.changes[index as usize].step <= step))?;
        Some(self.changes[*next as usize].before)
    }
}

//! A view of a run after a step, or partway through one.

use super::{
    Counts, Direction, Node, NodeId, Operator, PathChange, PathInfo, SelectionOutcome, Status, Step, StepRecord,
    Successor, SuccessorOutcome, Timeline,
};
use crate::sort::CompactSort;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// The order in which a view lists OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenOrder {
    /// By key and tie-breaking rules, so the next node to be selected is first.
    Priority,
    /// Oldest first, which does not depend on the algorithm's choice.
    Generation,
}

impl dyn Timeline + '_ {
    /// Returns the nodes on OPEN after `step`, oldest first. The cost is linear in the index of the last node read.
    pub fn iter_open_by_generation(&self, step: Step) -> impl Iterator<Item = NodeId> {
        let nodes = (0..self.counts(step).nodes as usize).map(NodeId::new);
        nodes.filter(move |&id| self.open_interval(id).removed_at.is_none_or(|removed_at| removed_at > step))
    }
}

/// How much of a step has been executed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Whether the step has discarded its nodes: the top of the stack, or the worst nodes of a layer.
    pub has_discarded_nodes: bool,
    /// Whether the step's node has been removed from OPEN.
    pub has_removed_node: bool,
    pub successors: usize,
    pub changes: usize,
}

/// The computed data of a [`Frame`], cached while the same frame is rendered again.
#[derive(Clone, Debug, Default)]
pub struct FrameData {
    pub step: Step,
    /// `None` if the step is complete.
    pub progress: Option<Progress>,
    pub step_record: Option<StepRecord>,
    /// The successors processed so far.
    pub successors: Vec<Successor>,
    pub counts: Counts,
    /// The stack of a depth-first search, start node first.
    pub stack: Vec<NodeId>,
    /// The nodes that `successors` have replaced on OPEN. Empty if the step is complete.
    replaced: FxHashSet<NodeId>,
    /// The paths that this step has changed so far. Empty if the step is complete.
    changed_paths: FxHashMap<NodeId, PathInfo>,
}

impl FrameData {
    pub fn new(run: &dyn Timeline, step: Step, progress: Option<Progress>) -> FrameData {
        let record = run.step_record(step);
        let mut successors = run.successors(step);
        let (Some(progress), Some(StepRecord { node, outcome: selection, children })) = (progress, record.clone())
        else {
            return FrameData {
                step,
                step_record: record,
                successors,
                counts: run.counts(step),
                stack: run.stack(step),
                ..FrameData::default()
            };
        };
        successors.truncate(progress.successors);
        let generated = successors.iter().filter(|successor| successor.node.is_some()).count() as u32;
        let outcomes = successors.iter().map(|successor| successor.outcome);
        let replaced: FxHashSet<NodeId> = outcomes
            .filter(|outcome| matches!(outcome, SuccessorOutcome::Replaces(_)))
            .filter_map(SuccessorOutcome::duplicate)
            .collect();
        let changes = run.changes_at(step).iter().take(progress.changes);
        let changed_paths = changes.map(|change| (change.node, change.after)).collect();
        let before = run.counts(step.previous());
        let discarded_count =
            run.pruned(step).iter().filter(|id| progress.has_discarded_nodes && id.index() < children.start).count()
                as u32;
        let mut counts = Counts {
            selected: before.selected + u32::from(progress.has_removed_node && selection != SelectionOutcome::Skipped),
            expanded: before.expanded + u32::from(!successors.is_empty()),
            generated: before.generated + generated,
            skipped: before.skipped + u32::from(progress.has_removed_node && selection == SelectionOutcome::Skipped),
            pruned: before.pruned + discarded_count,
            open: before.open + generated
                - replaced.len() as u32
                - discarded_count
                - u32::from(progress.has_removed_node),
            nodes: before.nodes + generated,
        };
        let mut stack = run.stack(if progress.has_removed_node { step } else { step.previous() });
        if run.config().strategy.algorithm.is_stack_based() {
            let Counts { generated, skipped, pruned, .. } =
                if progress.has_removed_node { run.counts(step) } else { before };
            counts = Counts { generated, skipped, pruned, ..counts };
            if progress.has_discarded_nodes && !progress.has_removed_node {
                stack.truncate(run.path_info(node, step).depth as usize);
            }
        }
        FrameData {
            step,
            progress: Some(progress),
            step_record: record,
            successors,
            counts,
            stack,
            replaced,
            changed_paths,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub run: &'a dyn Timeline,
    pub data: &'a FrameData,
}

impl<'a> Frame<'a> {
    pub fn step(self) -> Step {
        self.data.step
    }

    /// Returns the last step that is complete in this frame.
    pub fn last_completed_step(self) -> Step {
        if self.data.progress.is_some() { self.step().previous() } else { self.step() }
    }

    pub fn counts(self) -> Counts {
        self.data.counts
    }

    pub fn exists(self, id: NodeId) -> bool {
        id.index() < self.counts().nodes as usize
    }

    /// Returns `true` if the run has stopped and this frame shows its end.
    pub fn is_last(self) -> bool {
        self.run.stop_reason().is_some() && self.last_completed_step() == self.run.step_count()
    }

    /// Returns the node that this step has removed from OPEN.
    pub fn current(self) -> Option<NodeId> {
        if self.data.progress.is_some_and(|progress| !progress.has_removed_node) {
            return None;
        }
        self.data.step_record.as_ref().map(|record| record.node)
    }

    pub fn is_on_stack(self, node: &Node) -> bool {
        self.data.stack.get(node.depth as usize) == Some(&node.id)
    }

    /// Returns the goal that this step found or, in the last frame, the first solution. That [may not
    /// exist](Timeline::solutions) in this frame.
    pub fn solution(self) -> Option<NodeId> {
        match self.run.selected_goal(self.step()) {
            Some(goal) if self.data.progress.is_none() => Some(goal),
            _ if self.is_last() => self.run.solutions().first().copied(),
            _ => None,
        }
    }

    /// Returns the nodes whose paths form the displayed solution: the goal, or the two nodes that meet. Empty if the
    /// solution was found after recording stopped.
    pub fn solution_ends(self) -> Vec<NodeId> {
        let Some(goal) = self.solution() else { return Vec::new() };
        match self.run.incumbent_at(self.step()).and_then(|incumbent| incumbent.node.zip(incumbent.backward_node)) {
            Some(meeting) => <[NodeId; 2]>::from(meeting).into(),
            None if self.exists(goal) => vec![goal],
            None => Vec::new(),
        }
    }

    /// Returns the path changes that this step has made so far.
    pub fn changes(self) -> &'a [PathChange] {
        let changes = self.run.changes_at(self.step());
        &changes[..self.data.progress.map_or(changes.len(), |progress| progress.changes.min(changes.len()))]
    }

    pub fn path_info(self, id: NodeId) -> PathInfo {
        self.data.changed_paths.get(&id).copied().unwrap_or_else(|| self.run.path_info(id, self.last_completed_step()))
    }

    pub fn node(self, id: NodeId) -> Node {
        let node = self.run.node(id, self.last_completed_step());
        if self.data.progress.is_none() {
            return node;
        }
        let replaced = self.data.replaced.contains(&id);
        let is_old = self
            .data
            .step_record
            .as_ref()
            .is_some_and(|record| id.index() < record.children.start && id != record.node);
        let is_discarded = is_old && self.data.progress.is_some_and(|progress| progress.has_discarded_nodes);
        let is_removed = replaced
            || is_discarded && self.run.config().strategy.algorithm.prunes_open()
            || self.current() == Some(id);
        let status = if is_removed { self.run.node(id, self.step()).status } else { node.status };
        let path_info @ PathInfo { parent, depth, g } = self.path_info(id);
        let key = self.run.key(id, path_info);
        Node { parent, depth, g, key, status, ..node }
    }

    /// Returns the operator of the edge from the parent of node `id`.
    pub fn operator(self, id: NodeId) -> Option<Operator> {
        let has_final_path = self.path_info(id) == self.run.path_info(id, self.step());
        self.run.operator(id, if has_final_path { self.step() } else { self.last_completed_step() })
    }

    /// Returns `id` and its ancestors, ending with a start node.
    pub fn path_to_root(self, id: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        std::iter::successors(Some(id), move |&id| self.path_info(id).parent)
    }

    /// Returns the nodes with the state of node `id`, newest first.
    pub fn duplicates(self, id: NodeId) -> Vec<NodeId> {
        let mut duplicates = self.run.duplicates(id, self.step());
        duplicates.retain(|&duplicate| self.exists(duplicate));
        duplicates
    }

    /// Returns the successors of node `id` that have been processed.
    pub fn successors(self, id: NodeId) -> Vec<Successor> {
        if self.current() == Some(id) {
            return self.data.successors.clone();
        }
        match self.run.open_interval(id).removed_at {
            Some(removed_at)
                if removed_at <= self.last_completed_step()
                    && self.run.step_record(removed_at).is_some_and(|record| record.node == id) =>
            {
                self.run.successors(removed_at)
            }
            _ => Vec::new(),
        }
    }

    /// Returns `true` if a better node has reopened the state of the closed node `id`.
    pub fn is_reopened(self, id: NodeId) -> bool {
        self.run.reopened_by(id, self.step()).is_some_and(|duplicate| self.exists(duplicate))
    }

    /// Returns the range `rows` of OPEN.
    pub fn open_rows(self, rows: Range<usize>) -> Vec<NodeId> {
        self.open_in_direction(None, rows)
    }

    /// Returns the size of the OPEN list of `direction`.
    pub fn open_count_in_direction(self, direction: Direction) -> u32 {
        let size = |direction| {
            self.run.frontiers(self.last_completed_step()).map_or(0, |frontiers| frontiers[direction as usize].size)
        };
        // A step changes only the OPEN list of its node's direction.
        let is_active_direction =
            self.data.step_record.as_ref().is_some_and(|record| self.run.direction(record.node) == direction);
        if is_active_direction { self.counts().open - size(direction.opposite()) } else { size(direction) }
    }

    /// Returns `rows` of OPEN in [`OpenOrder::Generation`]. With a `direction`, lists only that frontier.
    pub fn list_open_by_generation(self, direction: Option<Direction>, rows: Range<usize>) -> Vec<NodeId> {
        let completed_node_count = self.run.counts(self.last_completed_step()).nodes as usize;
        let new_nodes = (completed_node_count..self.counts().nodes as usize).map(NodeId::new);
        self.run
            .iter_open_by_generation(self.last_completed_step())
            .chain(new_nodes)
            .filter(|&id| direction.is_none_or(|direction| self.run.direction(id) == direction))
            .filter(|&id| self.data.progress.is_none() || self.node(id).status == Status::Open)
            .take(rows.end)
            .skip(rows.start)
            .collect()
    }

    /// Returns the range `rows` of OPEN. With a `direction`, lists only that frontier.
    pub fn open_in_direction(self, direction: Option<Direction>, rows: Range<usize>) -> Vec<NodeId> {
        let fetch = |rows| match direction {
            Some(direction) => self.run.open_in_direction(direction, self.last_completed_step(), rows),
            None => self.run.open_rows(self.last_completed_step(), rows),
        };
        if self.data.progress.is_none() {
            return fetch(rows);
        }
        let max_removed_count = 1 + self.data.successors.len() + self.run.pruned(self.step()).len();
        let mut open = fetch(0..rows.end.saturating_add(max_removed_count));
        open.extend(self.data.successors.iter().filter_map(|successor| successor.node));
        open.extend(self.changes().iter().map(|change| change.node));
        open.compact_sort();
        open.dedup();
        open.retain(|&id| {
            self.node(id).status == Status::Open
                && direction.is_none_or(|direction| self.run.direction(id) == direction)
        });
        if self.changes().is_empty() {
            self.run.sort(self.last_completed_step(), &mut open);
        } else {
            // Only some of this step's changes have been applied, and each moves its node according to its key.
            self.run.sort(self.step(), &mut open);
            open.compact_sort_by_key(|&id| self.node(id).key);
        }
        open.into_iter().take(rows.end).skip(rows.start).collect()
    }
}

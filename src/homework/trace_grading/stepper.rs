//! Runs a search one step at a time, and lists the selections that a variant allows at each step.

use super::{KeyOverride, SearchVariant, TiePolicy};
use crate::search::{Cost, Node, NodeId, SelectionOutcome, StateId, Status, Timeline};

/// A node on OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenEntry {
    pub id: NodeId,
    pub state: StateId,
    pub parent: Option<StateId>,
    /// The node's key, with the variant's override applied.
    pub value: Cost,
    node: Node,
}

impl OpenEntry {
    pub fn is_goal(&self) -> bool {
        self.node.is_goal
    }
}

pub struct Stepper<'a> {
    pub variant: &'a SearchVariant,
    run: Box<dyn Timeline>,
    /// In the engine's order.
    open: Vec<OpenEntry>,
    /// The greatest value selected so far, which is the f_m of modified A*.
    max_selected_value: Cost,
}

impl<'a> Stepper<'a> {
    pub fn new(variant: &'a SearchVariant) -> Option<Stepper<'a>> {
        let run = variant.scenario.start().ok()?;
        let mut stepper = Stepper { variant, run, open: Vec::new(), max_selected_value: Cost::ZERO };
        stepper.update_open(0);
        Some(stepper)
    }

    fn update_open(&mut self, first_new: usize) {
        let run = &*self.run;
        let step = self.run.step_count();
        let new_ids = (first_new..run.counts(step).nodes as usize).map(NodeId::new);
        let mut ids: Vec<NodeId> = self.open.iter().map(|entry| entry.id).chain(new_ids).collect();
        run.sort(step, &mut ids);
        let to_entry = |node: Node| OpenEntry {
            id: node.id,
            state: node.state,
            parent: node.parent.map(|parent| run.state(parent)),
            value: self.variant.evaluate_node(run, &node),
            node,
        };
        let nodes = ids.into_iter().map(|id| run.node(id, step));
        self.open = nodes.filter(|node| node.status == Status::Open).map(to_entry).collect();
    }

    pub fn run(&self) -> &dyn Timeline {
        &*self.run
    }

    /// Finishes the run, so that the engine records its termination if OPEN is empty.
    pub fn finish(mut self) -> Box<dyn Timeline> {
        self.run.finish();
        self.run
    }

    pub fn open(&self) -> &[OpenEntry] {
        &self.open
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty() || self.run.stop_reason().is_some()
    }

    /// Returns `true` if the rules would discard `entry` on selection, because its state is on CLOSED.
    pub fn is_skipped(&self, entry: &OpenEntry) -> bool {
        let step = self.run.step_count();
        let is_closed = |id: NodeId| matches!(self.run.node(id, step).status, Status::Closed(_));
        self.run.config().rules.on_closed.skips() && self.run.duplicates(entry.id, step).into_iter().any(is_closed)
    }

    /// Returns the nodes that may be selected next, ignoring those in `overlooked`. The first is the rules' choice.
    pub fn list_choices(&self, overlooked: &[NodeId]) -> Vec<OpenEntry> {
        let mut candidates: Vec<(NodeId, Cost)> = self
            .open
            .iter()
            .filter(|entry| !overlooked.contains(&entry.id))
            .map(|entry| (entry.id, entry.value))
            .collect();
        let mut f_m = self.max_selected_value;
        if self.variant.key_override == KeyOverride::Newest {
            let newest_step = candidates.iter().map(|&(id, _)| self.run.open_interval(id).generated_at).max();
            candidates.retain(|&(id, _)| Some(self.run.open_interval(id).generated_at) == newest_step);
            f_m = Cost::ZERO;
        }
        let mut best = self.run.best_candidates(&candidates, f_m);
        if self.variant.tie_policy == TiePolicy::ByRules {
            best.truncate(1);
        }
        best.into_iter().filter_map(|id| self.entry(id)).collect()
    }

    /// Returns the entry of node `id`, if it is on OPEN.
    fn entry(&self, id: NodeId) -> Option<OpenEntry> {
        self.open.iter().find(|entry| entry.id == id).copied()
    }

    /// Selects node `id` from OPEN and performs one step. Returns `None` if the search's node limit is reached.
    pub fn select(&mut self, id: NodeId) -> Option<SelectionOutcome> {
        let entry = self.entry(id)?;
        let before = self.run.step_count();
        self.run.expand_node(id);
        if self.run.step_count() <= before {
            return None;
        }
        let pass = self.run.step_record(self.run.step_count())?;
        self.max_selected_value = self.max_selected_value.max(entry.value);
        self.update_open(self.run.counts(before).nodes as usize);
        Some(pass.outcome)
    }

    /// Performs the step that the rules prescribe. Returns its node and outcome, or `None` if the search has ended.
    pub fn select_next(&mut self) -> Option<(OpenEntry, SelectionOutcome)> {
        if self.is_finished() {
            return None;
        }
        let entry = *self.list_choices(&[]).first()?;
        Some((entry, self.select(entry.id)?))
    }

    /// Returns each successor of the last step, even if pruned, with its value and whether it was added to OPEN.
    pub fn list_successors(&self) -> Vec<(StateId, Cost, bool)> {
        let step = self.run.step_count();
        let g = self.run.step_record(step).map_or(Cost::ZERO, |pass| self.run.path_info(pass.node, step).g);
        let successors = self.run.successors(step).into_iter();
        successors
            .map(|successor| {
                (
                    successor.state,
                    self.variant.compute_value(successor.state, [successor.key, successor.g, successor.h], g),
                    successor.node.is_some(),
                )
            })
            .collect()
    }
}

//! The loop of hill climbing, beam search and bidirectional search.

use super::FrontierSearch;
use super::duplicate_lookup::classify_candidate;
use crate::search::engine::arena::NEVER;
use crate::search::engine::duplicate_cache::{Candidate, DuplicateCache};
use crate::search::engine::node_store::StateInfo;
use crate::search::engine::priority::{Priority, compute_priority};
use crate::search::engine::search_loop::SearchLoop;
use crate::search::engine::successors::extend_path;
use crate::search::{
    Algorithm, Cost, Direction, FrontierSummary, Incumbent, NODE_CAP, NodeId, PathInfo, SelectionOutcome, StopReason,
    SuccessorOutcome,
};
use std::cmp::Reverse;

/// This many nodes are inspected for duplicates in the time of one work unit.
const VISITS_PER_WORK_UNIT: u64 = 8;

impl FrontierSearch {
    /// Puts the roots of each direction on OPEN. An error is the reason why the search stops before its first step.
    pub(super) fn insert_roots(&mut self) -> Result<(), StopReason> {
        let directions = self.log.config.strategy.algorithm.directions();
        let result = directions.iter().try_for_each(|&direction| self.insert_roots_of(direction));
        self.log.steps.root_count = self.store.node_count() as u32;
        // Meetings of root nodes precede the first step.
        for best in &mut self.log.incumbents {
            best.step = 0;
        }
        result.and(self.check_termination())
    }

    fn insert_roots_of(&mut self, direction: Direction) -> Result<(), StopReason> {
        let roots = self.store.list_edges(None, direction, &self.log.config).ok_or(StopReason::Irreversible)?;
        for (edge_index, root) in roots.iter().enumerate() {
            let candidate = self.create_candidate(edge_index, root.to, direction, PathInfo::ROOT);
            self.push_open(edge_index, direction, &candidate)?;
        }
        Ok(())
    }

    /// Returns the candidate for `state`, the target of listed edge `edge_index`, reached by `path_info`.
    #[inline(always)]
    fn create_candidate(
        &self,
        edge_index: usize,
        state: StateInfo,
        direction: Direction,
        path_info: PathInfo,
    ) -> Candidate {
        Candidate {
            step: self.log.steps.current_step(),
            edge_index,
            state,
            path_info,
            latest: self.store.latest_of_target(edge_index, direction),
            node_count: self.directions.len(),
        }
    }

    /// Selects the first node on OPEN and expands it. An error is the reason why the search has stopped.
    pub(super) fn run_step(&mut self) -> Result<(), StopReason> {
        let front_priorities = self.peek_frontiers();
        let (_, _, id) = front_priorities.into_iter().flatten().min().ok_or(StopReason::OpenEmpty)?;
        if self.log.totals.selected >= self.log.max_selected() || self.log.remaining_work() == 0 {
            return Err(StopReason::Budget);
        }
        if self.store.node_count() >= NODE_CAP {
            return Err(StopReason::MemoryLimit);
        }
        let algorithm = self.log.config.strategy.algorithm;
        let direction = self.directions[id.index()];
        let path_info = self.store.path_info(id);
        let info = self.store.state_info(id);
        self.sizes[direction as usize] -= 1;
        self.open[direction as usize].pop();
        self.store.set_removed_at(id, self.log.steps.current_step());
        self.log.totals.selected += 1;
        if algorithm.prunes_open() && path_info.depth > std::mem::replace(&mut self.layer_depth, path_info.depth) {
            let width = if algorithm == Algorithm::Beam { self.log.config.strategy.width } else { 1 };
            self.prune(path_info.depth, width.saturating_sub(1) as usize);
        }
        let selection = if info.is_goal && algorithm != Algorithm::Bidirectional {
            SelectionOutcome::Goal
        } else {
            SelectionOutcome::Expanded
        };
        let result = if selection == SelectionOutcome::Goal {
            self.log.solutions.push(id);
            Err(StopReason::Goal)
        } else {
            self.expand(id)
        };
        self.log.totals.peak_open = self.log.totals.peak_open.max(self.sizes.iter().sum());
        if algorithm == Algorithm::HillClimbing && self.open[0].peek().is_some_and(|Reverse((_, h, _))| *h >= info.h) {
            self.prune(path_info.depth + 1, 0);
        }
        self.log.steps.push(id, selection, self.store.node_count());
        result.and(self.check_termination())
    }

    fn peek_frontiers(&mut self) -> [Option<Priority>; 2] {
        self.open.each_mut().map(|open| {
            while open.peek().is_some_and(|Reverse((.., id))| self.store.removed_at(*id) != NEVER) {
                open.pop();
            }
            open.peek().map(|first| first.0)
        })
    }

    fn remove(&mut self, id: NodeId) {
        let step = self.log.steps.current_step();
        self.store.set_removed_at(id, step);
        self.log.steps.replaced.push(step);
        self.removed.push(id);
        self.sizes[self.directions[id.index()] as usize] -= 1;
    }

    /// Prunes all but the first `keep_count` nodes at `depth`, which must be at the front of OPEN.
    fn prune(&mut self, depth: u32, keep_count: usize) {
        let mut kept = Vec::new();
        while let Some(&first) =
            self.open[0].peek().filter(|Reverse((.., id))| self.store.path_info(*id).depth == depth)
        {
            self.open[0].pop();
            if kept.len() < keep_count {
                kept.push(first);
            } else {
                self.remove(first.0.2);
                self.log.totals.pruned += 1;
                self.log.totals.at_bound += 1;
            }
        }
        self.open[0].extend(kept);
    }

    fn expand(&mut self, id: NodeId) -> Result<(), StopReason> {
        let direction = self.directions[id.index()];
        let parent_path = self.store.path_info(id);
        self.log.totals.expanded += 1;
        let mut cache = DuplicateCache::default();
        let mut visited_count = 0;
        let edges = self.store.list_edges(Some(id), direction, &self.log.config).unwrap_or_default();
        for (edge_index, edge) in edges.iter().enumerate() {
            let path_info = extend_path(id, parent_path, edge)?;
            self.log.totals.successors += 1;
            let candidate = self.create_candidate(edge_index, edge.to, direction, path_info);
            let outcome = classify_candidate(self.view(), &mut cache, &candidate, &mut visited_count);
            if let SuccessorOutcome::Replaces(duplicate) = outcome {
                self.remove(duplicate);
            }
            if outcome.is_generated() {
                self.log.totals.generated += 1;
                self.push_open(edge_index, direction, &candidate)?;
            }
        }
        self.log.extra_work += visited_count / VISITS_PER_WORK_UNIT;
        Ok(())
    }

    /// Pushes `candidate`, the target of listed edge `edge_index`, onto OPEN. Records a meeting if the opposite
    /// direction has reached its state at a lower total cost than the incumbent.
    fn push_open(&mut self, edge_index: usize, direction: Direction, candidate: &Candidate) -> Result<(), StopReason> {
        let Candidate { state, path_info, latest, .. } = *candidate;
        let id = self.store.insert_target(edge_index, direction, path_info, latest);
        self.directions.push(direction);
        self.sizes[direction as usize] += 1;
        self.open[direction as usize].push(Reverse(compute_priority(&self.log.config, id, path_info, state.h)));
        if self.log.config.strategy.algorithm == Algorithm::Bidirectional
            && let Some(other) = self.store.latest_of_target(edge_index, direction.opposite())
        {
            let cost = path_info.g.checked_add(self.store.path_info(other).g).ok_or(StopReason::Overflow)?;
            let (node, partner) = if direction == Direction::Forward { (id, other) } else { (other, id) };
            if self.log.incumbents.last().is_none_or(|best| cost < best.cost) {
                let step = self.log.steps.current_step().0.into();
                self.log.incumbents.push(Incumbent { step, cost, node: Some(node), backward_node: Some(partner) });
            }
        }
        if state.h == Cost::MAX { Err(StopReason::Overflow) } else { Ok(()) }
    }

    /// Updates the size totals, and stops a bidirectional search once no undiscovered path can be cheaper than the
    /// incumbent.
    fn check_termination(&mut self) -> Result<(), StopReason> {
        self.log.totals.open = self.sizes.iter().sum();
        self.log.totals.peak_open = self.log.totals.peak_open.max(self.log.totals.open);
        if self.log.config.strategy.algorithm != Algorithm::Bidirectional {
            return Ok(());
        }
        let front_priorities = self.peek_frontiers();
        self.frontiers.push([0, 1].map(|index| FrontierSummary {
            size: self.sizes[index],
            first: front_priorities[index].map(|(.., id)| id),
        }));
        let lower_bound = front_priorities[0]
            .zip(front_priorities[1])
            .map(|(forward, backward)| forward.1.saturating_add(backward.1));
        match self.log.incumbents.last().copied() {
            Some(best) if lower_bound.is_none_or(|lower_bound| lower_bound >= best.cost) => {
                let goal = self.join_paths(best);
                self.log.solutions.extend(goal);
                Err(StopReason::Goal)
            }
            _ if lower_bound.is_none() => Err(StopReason::OpenEmpty),
            _ => Ok(()),
        }
    }

    /// Extends the forward path from `meeting` to the goal, with nodes appended after the recorded ones. Returns the
    /// goal node.
    fn join_paths(&mut self, meeting: Incumbent) -> Option<NodeId> {
        let (mut end, mut backward_node) = meeting.node.zip(meeting.backward_node)?;
        while let Some(backward_parent) = self.store.path_info(backward_node).parent {
            let expected = (
                self.store.state(backward_parent),
                self.store.path_info(backward_node).g.saturating_sub(self.store.path_info(backward_parent).g),
            );
            let edges = self.store.list_edges(Some(end), Direction::Forward, &self.log.config)?;
            let edge_index = edges.iter().position(|edge| (edge.to.id, edge.cost) == expected)?;
            let path_info = extend_path(end, self.store.path_info(end), &edges[edge_index]).ok()?;
            let latest = self.store.latest_of_target(edge_index, Direction::Forward);
            end = self.store.insert_target(edge_index, Direction::Forward, path_info, latest);
            backward_node = backward_parent;
        }
        Some(end)
    }
}

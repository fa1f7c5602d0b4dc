//! The textbook loop on OPEN and CLOSED. Start reading at [`BestFirstSearch::run_step`].
//!
//! `FAST_PATH` only removes branches that [`super::fast_path::is_supported`] has ruled out.

use super::BestFirstSearch;
use crate::search::engine::successors::{collect_successors, extend_path};
use crate::search::{
    Algorithm, Direction, GoalTest, NODE_CAP, NodeId, PathInfo, Problem, SelectionOutcome, StopReason,
};

/// The node that the current step has removed from OPEN.
#[derive(Clone, Copy)]
struct SelectedNode<State> {
    id: NodeId,
    state: State,
    path_info: PathInfo,
}

impl<P: Problem> BestFirstSearch<P> {
    /// Puts the start nodes on OPEN. An error is the reason why the search stops before its first step.
    pub(super) fn insert_starts(&mut self, problem: &P) -> Result<(), StopReason> {
        let mut starts = problem.starts().into_iter();
        let result = starts.try_for_each(|start| self.insert_successor::<false>(problem, start, PathInfo::ROOT));
        self.log.steps.root_count = self.store.nodes.len() as u32;
        self.log.totals.peak_open = self.open_count();
        self.log.update_totals_from_steps();
        result?;
        self.stop_if_solved()
    }

    /// Takes steps until about `work` units are used. An error is the reason why the search has stopped.
    #[inline(never)]
    pub(super) fn run_steps<const FAST_PATH: bool>(&mut self, problem: &P, work: u32) -> Result<(), StopReason> {
        let slice_end = self.log.work_done() + self.log.remaining_work().min(work.into());
        let mut result = Ok(());
        while result.is_ok() && self.log.work_done() < slice_end {
            result = self.run_step::<FAST_PATH>(problem);
        }
        self.log.update_totals_from_steps();
        result?;
        if self.log.remaining_work() == 0 { Err(self.stop_at_limit(StopReason::Budget)) } else { Ok(()) }
    }

    /// Runs one iteration: removes the first node from OPEN, tests it, adds it to CLOSED, and expands it.
    #[inline(always)]
    fn run_step<const FAST_PATH: bool>(&mut self, problem: &P) -> Result<(), StopReason> {
        self.check_limits()?;
        let node = self.pop_open::<FAST_PATH>(problem)?;
        let is_goal = problem.is_goal(node.state);
        if is_goal {
            self.record_solution(node);
        }
        let mut expansion_result = Ok(());
        let outcome = if is_goal && !self.log.config.expands_goals {
            SelectionOutcome::Goal
        } else if !FAST_PATH && !self.add_to_closed(problem, node) {
            SelectionOutcome::Skipped
        } else if self.log.config.strategy.depth_bound.is_some_and(|bound| node.path_info.depth >= bound) {
            SelectionOutcome::AtBound
        } else {
            expansion_result = self.expand::<FAST_PATH>(problem, node);
            SelectionOutcome::Expanded
        };
        self.record_step(node.id, outcome);
        expansion_result?;
        self.stop_if_solved()
    }

    /// Fails if `max_selected` or [`NODE_CAP`] is reached.
    #[inline(always)]
    fn check_limits(&self) -> Result<(), StopReason> {
        if self.log.totals.selected >= self.log.config.max_selected.into() {
            return Err(self.stop_at_limit(StopReason::Budget));
        }
        if self.store.nodes.len() + self.extra_entry_count >= NODE_CAP {
            return Err(self.stop_at_limit(StopReason::MemoryLimit));
        }
        Ok(())
    }

    /// Returns `limit`, unless the search is complete because OPEN is empty.
    #[inline(always)]
    fn stop_at_limit(&self, limit: StopReason) -> StopReason {
        if self.open_count() == 0 { StopReason::OpenEmpty } else { limit }
    }

    /// Returns the size of OPEN between steps.
    #[inline(always)]
    pub(super) fn open_count(&self) -> u32 {
        (self.store.nodes.len() - self.log.steps.replaced.len()) as u32 - self.log.steps.last_step().0
    }

    /// Removes the first node from OPEN, skipping stale queue entries. Fails if OPEN is empty.
    #[inline(always)]
    fn pop_open<const FAST_PATH: bool>(&mut self, problem: &P) -> Result<SelectedNode<P::State>, StopReason> {
        // On the fast path, `open_list` detects this.
        if !FAST_PATH && self.open_count() == 0 {
            return Err(StopReason::OpenEmpty);
        }
        loop {
            let id = if !FAST_PATH && let Some(forced_node) = self.forced_node.take() {
                forced_node
            } else if !FAST_PATH && self.log.config.strategy.algorithm == Algorithm::Manual {
                self.resolve_pick(problem)?
            } else {
                self.open_list.pop(problem, &self.log.config, &self.store.nodes).ok_or(StopReason::OpenEmpty)?
            };
            let node = &mut self.store.nodes[id];
            if node.is_open() {
                node.removed_at = self.log.steps.current_step();
                return Ok(SelectedNode { id, state: node.state, path_info: node.path_info() });
            }
        }
    }

    #[inline(always)]
    fn record_solution(&mut self, goal: SelectedNode<P::State>) {
        self.log.solutions.push(goal.id);
        self.extra_entry_count += goal.path_info.depth as usize;
    }

    /// Adds `node` to CLOSED. Returns `false` if the rules skip it instead, because its state is already there.
    #[inline(always)]
    fn add_to_closed(&mut self, problem: &P, node: SelectedNode<P::State>) -> bool {
        if self.duplicates.latest_is_best {
            // CLOSED is implicit: it holds each state whose latest node has left OPEN.
            return true;
        }
        let latest = self.store.find_latest(problem, node.state, Direction::Forward).unwrap_or(node.id);
        match self.duplicates.on_closed(&self.store.nodes, latest) {
            Some(_) if self.log.config.rules.on_closed.skips() => {
                self.record_discarded_path(problem, node.path_info.parent, node.state);
                return false;
            }
            Some(best) if !self.improves_on(problem, node.state, node.path_info, best) => {}
            _ => self.duplicates.close(latest, node.id),
        }
        true
    }

    /// Generates the successors of `node` and inserts each into OPEN, subject to the duplicate rules.
    #[inline(always)]
    fn expand<const FAST_PATH: bool>(&mut self, problem: &P, node: SelectedNode<P::State>) -> Result<(), StopReason> {
        if FAST_PATH {
            let (successor_count, edges) = problem.pruned_successors(node.state);
            self.log.totals.successors += successor_count as u64;
            for edge in edges {
                self.insert_successor::<FAST_PATH>(problem, edge.to, extend_path(node.id, node.path_info, &edge)?)?;
            }
            return Ok(());
        }
        let mut edges = std::mem::take(&mut self.edge_buffer);
        collect_successors(problem, &self.log.config, node.state, &mut edges);
        for edge in &edges {
            self.log.totals.successors += 1;
            self.insert_successor::<FAST_PATH>(problem, edge.to, extend_path(node.id, node.path_info, edge)?)?;
            if self.log.config.rules.goal_test == GoalTest::Generation && !self.log.solutions.is_empty() {
                break;
            }
        }
        self.edge_buffer = edges;
        if self.redirects.is_empty() { Ok(()) } else { self.apply_redirects(problem) }
    }

    /// Records that the current step removed node `id` from OPEN, with `outcome`.
    #[inline(always)]
    fn record_step(&mut self, id: NodeId, outcome: SelectionOutcome) {
        self.log.steps.push(id, outcome, self.store.nodes.len());
        if outcome == SelectionOutcome::Skipped {
            self.log.extra_work += 1;
        } else {
            self.log.totals.selected += 1;
        }
        // OPEN never shrinks during an expansion.
        self.log.totals.peak_open = self.log.totals.peak_open.max(self.open_count());
    }

    #[inline(always)]
    fn stop_if_solved(&self) -> Result<(), StopReason> {
        if self.log.solutions.is_empty() || self.log.config.all_solutions { Ok(()) } else { Err(StopReason::Goal) }
    }
}

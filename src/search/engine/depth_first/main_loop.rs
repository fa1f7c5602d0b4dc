//! The loop of backtracking, IDDFS, IDA* and branch and bound. A step visits one node: the next untried successor of
//! the deepest node that has any. The algorithms differ only in their [`Limits`] and in how they handle a goal.

use super::DepthFirstSearch;
use super::inner_loop::{BATCH_SIZE, InnerLoop, Limits, SlowPathReason, StepBatch, Visit, VisitOf};
use crate::search::engine::run_log::RunLog;
use crate::search::engine::successors::collect_successors;
use crate::search::{
    Algorithm, Ancestors, Cost, Edge, Incumbent, Iteration, MAX_STACK, NODE_CAP, NodeId, PathInfo, Problem,
    RECORDED_STEPS, SelectionOutcome, StopReason,
};

/// The limit on each of: recorded nodes, untried nodes, and the total length of all solutions.
const MAX_NODES: usize = NODE_CAP / 2;

impl Limits {
    /// Starts an iteration with `bound`. `first` is the index of its first start node, if that is recorded.
    fn start_iteration(&mut self, run_log: &mut RunLog, bound: Cost, first: Option<usize>) {
        match run_log.config.strategy.algorithm {
            Algorithm::Iddfs => self.depth = bound.floor() as u32,
            Algorithm::IdaStar => {
                self.f = bound;
                self.min_pruned_f = Cost::MAX;
            }
            _ => return,
        }
        run_log.totals.at_bound = 0;
        let number = run_log.iterations.len() as u32 + 1;
        let before = run_log.visit_count();
        run_log.iterations.push(Iteration {
            number,
            bound,
            earlier_step_count: before,
            first_root: first.map(NodeId::new),
        });
    }

    /// Returns the bound of the next iteration, or `None` if this one cut off no node.
    fn next_bound(&self, run_log: &RunLog) -> Option<Cost> {
        match run_log.config.strategy.algorithm {
            Algorithm::Iddfs => (run_log.totals.at_bound > 0).then(|| Cost::from_integer(self.depth + 1)),
            Algorithm::IdaStar => (self.min_pruned_f != Cost::MAX).then_some(self.min_pruned_f),
            _ => None,
        }
    }
}

impl RunLog {
    fn visit_count(&self) -> u64 {
        self.totals.selected + self.totals.pruned
    }

    fn record_incumbent(&mut self, cost: Cost, node: Option<NodeId>) {
        self.incumbents.push(Incumbent { step: self.visit_count(), cost, node, backward_node: None });
    }

    /// Counts a node left unexpanded at `depth`, the depth limit. Fails if that is [`MAX_STACK`].
    fn count_cutoff(&mut self, depth: u32) -> Result<(), StopReason> {
        self.totals.at_bound += 1;
        if depth == MAX_STACK { Err(StopReason::MemoryLimit) } else { Ok(()) }
    }

    /// Adds the steps that the inner loop completed to the totals.
    fn add_batch(&mut self, batch: &StepBatch) {
        let expanded = (batch.step_count - batch.pruned) as u64;
        self.totals.selected += expanded;
        self.totals.expanded += expanded;
        self.totals.pruned += batch.pruned as u64;
        self.totals.successors += batch.successors as u64;
    }
}

impl<P: Problem> DepthFirstSearch<P> {
    pub(super) fn start_first_iteration(&mut self, problem: &P) {
        self.push_starts(problem);
        self.log.steps.root_count = self.store.nodes.len() as u32;
        let min_f = self.untried.iter().map(|start| problem.h(start.state)).min();
        let bound = min_f.filter(|_| self.log.config.strategy.algorithm == Algorithm::IdaStar).unwrap_or_default();
        self.limits.start_iteration(&mut self.log, bound, Some(0));
    }

    #[inline(never)]
    fn push_starts(&mut self, problem: &P) {
        let starts = problem.starts();
        self.push_untried(problem, starts.len(), &|index| (starts[index], PathInfo::ROOT));
    }

    /// Pushes `count` untried nodes, given by `node_at`. The first is visited next, or the last if `is_newest_first`.
    #[inline(never)]
    fn push_untried(&mut self, problem: &P, count: usize, node_at: &dyn Fn(usize) -> (P::State, PathInfo)) {
        self.untried_count += count;
        self.untried.resize(self.untried.len().max(self.untried_count), Visit::default());
        for (slot, (state, path_info)) in
            self.untried[..self.untried_count].iter_mut().rev().zip((0..count).map(node_at))
        {
            *slot = Visit::new(problem.score(state, path_info), path_info, self.store.nodes.len());
            if self.is_recording {
                self.store.nodes.push(slot.state, path_info, None);
            }
            if path_info.depth as usize == self.stack.len() {
                self.stack.push(*slot);
            }
        }
        if self.is_newest_first {
            self.untried[self.untried_count - count..self.untried_count].reverse();
        }
    }

    /// Runs for about `work` units.
    pub(super) fn run_batches(&mut self, problem: &P, work: u64) -> Result<(), StopReason> {
        let slice_end = self.log.work_done() + work;
        let mut result = Ok(());
        while result.is_ok() && self.log.work_done() < slice_end {
            result = self.run_batch(problem, slice_end - self.log.work_done());
        }
        // Start nodes are at the bottom of `untried`, and visiting one does not count as generating it.
        let unvisited = self.untried[..self.untried_count].partition_point(|visit| visit.depth == 0) as u64;
        self.log.totals.generated = self.log.visit_count() + unvisited
            - self.log.iterations.len().max(1) as u64 * u64::from(self.log.steps.root_count);
        result
    }

    /// Runs the inner loop once, then completes its last step if that needs the slow path.
    fn run_batch(&mut self, problem: &P, work: u64) -> Result<(), StopReason> {
        if self.untried_count == 0 {
            return Err(StopReason::OpenEmpty);
        }
        let mut max_steps =
            work.min(BATCH_SIZE as u64).min(self.log.max_selected().saturating_sub(self.log.totals.selected));
        if self.is_recording {
            max_steps = max_steps.min((RECORDED_STEPS - self.log.steps.last_step().0).into());
        }
        if max_steps == 0 {
            return Err(StopReason::Budget);
        }
        let inner_loop = InnerLoop::<P> {
            untried: &mut self.untried,
            untried_count: &mut self.untried_count,
            stack: &mut self.stack,
            limits: self.limits,
            uses_pruned_successors: self.uses_pruned_successors,
            record: self.is_recording.then(|| (self.store.nodes.len(), self.store.nodes.spare_capacity())),
        };
        let (visit, reason) = inner_loop.run(problem, max_steps as usize, &mut self.batch);
        self.log.add_batch(&self.batch);
        self.log.totals.open = visit.depth + 1;
        // The stack grows only for a node that is visited next.
        self.log.totals.peak_open = self.stack.len() as u32;
        if self.is_recording {
            let StepBatch { step_count, entries, pruned, pruned_offsets, generated_count, .. } = &self.batch;
            self.store.nodes.commit_spare(*generated_count);
            let mut step = self.log.steps.last_step();
            self.log.steps.extend(&entries[..*step_count], &pruned_offsets[..*pruned]);
            for &(node, _) in &entries[..*step_count] {
                step = step.next();
                self.store.nodes[NodeId::new(node as usize)].removed_at = step;
            }
        }
        let result = reason.map_or(Ok(()), |reason| self.run_slow_path(problem, visit, reason));
        self.is_recording &= self.log.steps.last_step().0 < RECORDED_STEPS && self.store.nodes.len() < MAX_NODES;
        result
    }

    /// Completes the step on `visit`, which the inner loop left unfinished for `reason`.
    #[inline(never)]
    fn run_slow_path(&mut self, problem: &P, visit: VisitOf<P>, reason: SlowPathReason) -> Result<(), StopReason> {
        let recorded = self.is_recording.then(|| NodeId::new(visit.node as usize));
        self.log.totals.selected +=
            u64::from(matches!(reason, SlowPathReason::GoalOrDepthBound | SlowPathReason::Expand));
        let (selection, mut result) = match reason {
            SlowPathReason::Overflow => {
                self.untried_count += 1;
                return Err(StopReason::Overflow);
            }
            SlowPathReason::Prune(f) => {
                self.log.totals.pruned += 1;
                if f < self.limits.min_pruned_f {
                    self.limits.min_pruned_f = f;
                    // Past the recorded steps, only the latest value is read.
                    self.log.incumbents.pop_if(|best| best.node.is_none());
                    self.log.record_incumbent(f, recorded);
                }
                (SelectionOutcome::Skipped, Ok(()))
            }
            SlowPathReason::GoalOrDepthBound if problem.is_goal(visit.state) => {
                match self.record_solution(visit, recorded) {
                    Ok(()) if self.log.config.expands_goals && visit.depth < self.limits.depth => {
                        (SelectionOutcome::Expanded, self.expand(problem, visit))
                    }
                    Ok(()) if self.log.config.expands_goals => {
                        (SelectionOutcome::AtBound, self.log.count_cutoff(visit.depth))
                    }
                    result => (SelectionOutcome::Goal, result),
                }
            }
            SlowPathReason::GoalOrDepthBound => (SelectionOutcome::AtBound, self.log.count_cutoff(visit.depth)),
            SlowPathReason::Expand => (SelectionOutcome::Expanded, self.expand(problem, visit)),
        };
        if self.untried_count == 0 && result.is_ok() {
            result = self.start_next_iteration(problem);
        }
        if let Some(id) = recorded {
            self.log.steps.push(id, selection, self.store.nodes.len());
            self.store.nodes[id].removed_at = self.log.steps.last_step();
        }
        result
    }

    fn expand(&mut self, problem: &P, visit: VisitOf<P>) -> Result<(), StopReason> {
        let mut edges = std::mem::take(&mut self.edge_buffer);
        collect_successors(problem, &self.log.config, visit.state, &mut edges);
        self.log.totals.expanded += 1;
        self.log.totals.successors += edges.len() as u64;
        if self.log.config.rules.ancestors == Ancestors::Drop {
            self.drop_ancestors(problem, visit, &mut edges);
        }
        self.push_untried(problem, edges.len(), &|index| (edges[index].to, visit.extend_path(&edges[index])));
        self.edge_buffer = edges;
        if self.untried_count < MAX_NODES { Ok(()) } else { Err(StopReason::MemoryLimit) }
    }

    /// Removes from `edges`, which leave `visit`, those that lead to a state on the stack.
    fn drop_ancestors(&mut self, problem: &P, visit: VisitOf<P>, edges: &mut Vec<Edge<P::State>>) {
        let depth = visit.depth as usize;
        let state_at = |depth: usize| problem.id(self.stack[depth].state);
        let parent = depth.checked_sub(1).map(state_at);
        if let Some(ancestors) = &mut self.ancestors {
            ancestors.truncate(depth);
            ancestors.push(problem.id(visit.state));
        }
        edges.retain(|edge| {
            let state = problem.id(edge.to);
            Some(state) != parent && self.ancestors.as_ref().is_none_or(|set| set.find(state, state_at).is_none())
        });
    }

    /// Records the stack from the start node to `goal` as a solution.
    fn record_solution(&mut self, goal: VisitOf<P>, recorded: Option<NodeId>) -> Result<(), StopReason> {
        let path = &self.stack[..=goal.depth as usize];
        let is_branch_and_bound = self.log.config.strategy.algorithm == Algorithm::BranchAndBound;
        if is_branch_and_bound {
            self.log.solutions.clear();
            self.limits.f = goal.g().next_down();
            self.log.record_incumbent(goal.g(), recorded);
        }
        // After recording has stopped, a solution's nodes are appended to the arena, where a better solution may
        // overwrite them.
        let first = if is_branch_and_bound {
            self.log.steps.node_count_at(self.log.steps.last_step()) as usize
        } else {
            self.store.nodes.len()
        };
        let mut end = recorded;
        if recorded.is_none() {
            for (visit, index) in path.iter().zip(first..) {
                let id = NodeId::new(index);
                let path_info = PathInfo { parent: end, depth: visit.depth, g: visit.g() };
                if index == self.store.nodes.len() {
                    self.store.nodes.push(visit.state, path_info, None);
                }
                self.store.nodes[id].state = visit.state;
                self.store.nodes[id].set_path_info(path_info);
                end = Some(id);
            }
        }
        self.log.solutions.extend(end);
        self.log.extra_work += path.len() as u64;
        self.extra_entry_count += if is_branch_and_bound { 0 } else { path.len() };
        if !is_branch_and_bound && !self.log.config.all_solutions {
            return Err(StopReason::Goal);
        }
        if self.extra_entry_count >= MAX_NODES { Err(StopReason::MemoryLimit) } else { Ok(()) }
    }

    fn start_next_iteration(&mut self, problem: &P) -> Result<(), StopReason> {
        self.log.totals.open = 0;
        let bound = self.limits.next_bound(&self.log).ok_or(StopReason::OpenEmpty)?;
        self.limits.start_iteration(&mut self.log, bound, self.is_recording.then(|| self.store.nodes.len()));
        self.push_starts(problem);
        Ok(())
    }
}

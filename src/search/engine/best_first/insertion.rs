//! Inserts a successor into OPEN: finds its duplicates, asks [`classify_successor`] for the outcome, and applies it.

use super::BestFirstSearch;
use crate::search::duplicate_detection::{NodeScore, classify_successor, improves_on_duplicate};
use crate::search::engine::arena::StoredNode;
use crate::search::engine::run_log::RunLog;
use crate::search::{
    Algorithm, Ancestors, Cost, Direction, GoalTest, NodeId, PathCost, PathInfo, Problem, StopReason, SuccessorOutcome,
};

impl<P: Problem> BestFirstSearch<P> {
    /// Pushes a node with `state` and `path_info` onto OPEN, unless the duplicate rules drop it. Fails on an overflow.
    #[inline(always)]
    pub(super) fn insert_successor<const FAST_PATH: bool>(
        &mut self,
        problem: &P,
        state: P::State,
        path_info: PathInfo,
    ) -> Result<(), StopReason> {
        let latest = self.store.find_latest(problem, state, Direction::Forward);
        // Scoring dominates the run time, and a lower f never compensates for a higher g.
        if P::SCORED
            && self.duplicates.latest_is_best
            && let Some(latest) = latest
            && !self.log.config.strategy.algorithm.compares_depth()
            && path_info.g > self.store.nodes[latest].g()
        {
            return Ok(());
        }
        let state = problem.score(state, path_info);
        if let Some(latest) = latest {
            // Most duplicates are dropped here, without determining which rule applies.
            let is_dominated = (FAST_PATH || self.duplicates.latest_is_best)
                && (self.drops_all_duplicates || !self.improves_on(problem, state, path_info, latest));
            if is_dominated || !self.apply_duplicate_rules(problem, state, path_info, latest) {
                return Ok(());
            }
        } else if !FAST_PATH {
            self.duplicates.push(None, SuccessorOutcome::New);
        }
        let id = self.store.insert(problem, state, Direction::Forward, path_info, latest);
        let RunLog { config, solutions, .. } = &mut self.log;
        if problem.is_goal(state) && config.rules.goal_test != GoalTest::Selection && solutions.is_empty() {
            solutions.push(id);
        }
        self.open_list.push(problem, config, &mut self.store.nodes, id, state, path_info)?;
        if P::SCORED && problem.h(state) == Cost::MAX { Err(StopReason::Overflow) } else { Ok(()) }
    }

    /// Applies the duplicate rules to a successor whose state already has the node `latest`. Returns `true` if the
    /// successor is to be generated.
    #[inline(never)]
    fn apply_duplicate_rules(&mut self, problem: &P, state: P::State, path_info: PathInfo, latest: NodeId) -> bool {
        let BestFirstSearch { store, log, duplicates, current_path, .. } = self;
        let RunLog { config, extra_work, .. } = log;
        let nodes = &store.nodes;
        let mut find_ancestor = || current_path.find(problem, nodes, path_info.parent?, state, extra_work);
        // Around a zero-cost cycle, an ancestor's state may recur with a lower f and no higher g.
        if problem.f(state).is_some() && config.rules.ancestors == Ancestors::Drop && find_ancestor().is_some() {
            return false;
        }
        let outcome = classify_successor(
            &config.rules,
            // The other rules for CLOSED drop every ancestor anyway.
            || if config.rules.on_closed.accepts_all_successors() { find_ancestor() } else { None },
            duplicates.on_closed(nodes, latest),
            || duplicates.on_open(nodes, latest),
            |duplicate| improves_on_node(problem, config.strategy.algorithm, state, path_info, &nodes[duplicate]),
        );
        match outcome {
            SuccessorOutcome::Redirects(duplicate) => self.redirects.push((duplicate, path_info)),
            SuccessorOutcome::Replaces(duplicate) => {
                self.record_discarded_path(problem, self.store.nodes[duplicate].parent, state);
                let step = self.log.steps.current_step();
                self.store.nodes[duplicate].removed_at = step;
                self.log.steps.replaced.push(step);
            }
            SuccessorOutcome::Ancestor(_) => {}
            _ if !outcome.is_generated() => self.record_discarded_path(problem, path_info.parent, state),
            _ => {}
        }
        if outcome.is_generated() {
            self.duplicates.push(Some(latest), outcome);
        }
        outcome.is_generated()
    }

    /// Records that duplicate detection discarded the path through `parent` to `state`.
    ///
    /// Only a search for all solutions is affected, and only if `state` is not already on that path.
    #[inline(always)]
    pub(super) fn record_discarded_path(&mut self, problem: &P, parent: Option<NodeId>, state: P::State) {
        let log = &mut self.log;
        if log.config.all_solutions && !log.has_discarded_paths {
            let ancestor = parent.and_then(|parent| {
                self.current_path.find(problem, &self.store.nodes, parent, state, &mut log.extra_work)
            });
            log.has_discarded_paths = ancestor.is_none();
        }
    }

    /// Returns `true` if a node with `state` and `path_info` would strictly improve on `duplicate`.
    #[inline(always)]
    pub(super) fn improves_on(&self, problem: &P, state: P::State, path_info: PathInfo, duplicate: NodeId) -> bool {
        improves_on_node(problem, self.log.config.strategy.algorithm, state, path_info, &self.store.nodes[duplicate])
    }
}

/// Calls [`improves_on_duplicate`] for a candidate with `state` and `path_info`, and the stored node `duplicate`.
#[inline(always)]
fn improves_on_node<P: Problem>(
    problem: &P,
    algorithm: Algorithm,
    state: P::State,
    path_info: PathInfo,
    duplicate: &StoredNode<P>,
) -> bool {
    // If g equals the depth, every algorithm compares as breadth-first search does.
    let algorithm = if P::PathCost::IS_DEPTH { Algorithm::Bfs } else { algorithm };
    let candidate = NodeScore::new(path_info, problem.f(state));
    improves_on_duplicate(algorithm, candidate, NodeScore::new(duplicate.path_info(), problem.f(duplicate.state)))
}

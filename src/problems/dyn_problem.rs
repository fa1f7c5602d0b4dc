//! A [`Problem`] adapter over `dyn` [`StateSpace`], so that the search loops are compiled once for all problems that
//! need no specialized representation.

use super::definition::Expansion;
use super::{AnyProblem, Evaluator, Heuristic, ProblemDefinition, StateSpace, ValidationError, evaluated_problem};
use crate::search::{
    Cost, DecodeState, Edge, Problem, SearchConfig, StateId, Timeline, TraceScript, invert_successors,
};
use std::cell::Cell;
use std::rc::Rc;

pub fn start(
    problem: &AnyProblem,
    heuristic: &Heuristic,
    config: SearchConfig,
) -> Result<Box<dyn Timeline>, ValidationError> {
    let adapter = DynProblem::new(problem)?;
    let evaluator = Evaluator::with_options(problem, heuristic, config.strategy.formula().as_ref(), None)?;
    Ok(evaluated_problem::start_with_evaluator(adapter, evaluator, config))
}

/// Starts a run that plays `script` on `problem`, with h from `heuristic`. See [`crate::search::start_trace`].
pub fn start_trace(
    problem: &AnyProblem,
    heuristic: &Heuristic,
    script: TraceScript,
    reference: Option<SearchConfig>,
) -> Result<Box<dyn Timeline>, ValidationError> {
    let adapter = DynProblem::new(problem)?;
    let f = reference.as_ref().and_then(|config| config.strategy.formula());
    let evaluator = Evaluator::with_options(problem, heuristic, f.as_ref(), None)?;
    Ok(evaluated_problem::start_trace(adapter, evaluator, script, reference))
}

struct DynProblem {
    definition: Rc<dyn ProblemDefinition>,
    space: Rc<dyn StateSpace>,
    reached_size_limit: Cell<bool>,
}

impl DynProblem {
    fn new(problem: &AnyProblem) -> Result<DynProblem, ValidationError> {
        let space = problem.definition().indexed_state_space()?;
        Ok(DynProblem { definition: problem.definition(), space, reached_size_limit: Cell::new(false) })
    }
}

impl DecodeState for DynProblem {
    fn decode(&self, id: StateId) -> u128 {
        id.0
    }
}

fn to_raw_edge(Edge { to, cost, operator }: Edge<StateId>) -> Edge<u128> {
    Edge { to: to.0, cost, operator }
}

impl Problem for DynProblem {
    type State = u128;
    type PathCost = Cost;
    const RANKED: bool = false;
    const NAME_BITS: u32 = u128::BITS;

    fn starts(&self) -> Vec<u128> {
        self.space.starts().into_iter().map(|state| state.0).collect()
    }

    fn goals(&self) -> Option<Vec<u128>> {
        Some(self.space.goals()?.into_iter().map(|state| state.0).collect())
    }

    fn predecessors(&self, state: u128) -> Vec<Edge<u128>> {
        match self.space.predecessors(StateId(state)) {
            Some(edges) => edges.into_iter().map(to_raw_edge).collect(),
            None => invert_successors(self, state),
        }
    }

    fn is_goal(&self, state: u128) -> bool {
        self.space.is_goal(StateId(state))
    }

    fn successors(&self, state: u128) -> impl Iterator<Item = Edge<u128>> {
        self.pruned_successors(state).1
    }

    fn pruned_successors(&self, state: u128) -> (usize, impl Iterator<Item = Edge<u128>>) {
        let Expansion { edges, reached_size_limit } = self.space.expand(StateId(state));
        self.reached_size_limit.update(|earlier| earlier || reached_size_limit);
        (edges.len(), edges.into_iter().map(to_raw_edge))
    }

    fn reached_size_limit(&self) -> bool {
        self.reached_size_limit.get()
    }

    /// Unused: the [`Evaluator`] supplies h.
    fn h(&self, _: u128) -> Cost {
        Cost::ZERO
    }

    fn work_unit_nanos(&self) -> u32 {
        self.space.work_unit_nanos()
    }

    fn integer_h_bound(&self) -> Option<u32> {
        None
    }

    fn id(&self, state: u128) -> StateId {
        StateId(state)
    }

    fn name_order(&self, state: u128) -> u128 {
        self.space.name_order(StateId(state))
    }

    fn name(&self, state: StateId) -> String {
        self.definition.name(state)
    }

    fn rank_count(&self) -> usize {
        0
    }

    fn rank(&self, _: u128) -> usize {
        0
    }
}

//! A [`Problem`] adapter that takes h and f from an [`Evaluator`], and caches them in each node's state.

use super::Evaluator;
use crate::search::{self, Cost, DecodeState, Edge, PathInfo, Problem, SearchConfig, StateId, Timeline, TraceScript};

/// Starts a search of `space`, with h from `evaluator` if there is one, and from `space` otherwise.
pub fn start<P: Problem>(space: P, evaluator: Option<Evaluator>, config: SearchConfig) -> Box<dyn Timeline> {
    match evaluator {
        Some(evaluator) => start_with_evaluator(space, evaluator, config),
        None => search::start(space, config),
    }
}

pub fn start_with_evaluator<P: Problem>(space: P, evaluator: Evaluator, config: SearchConfig) -> Box<dyn Timeline> {
    search::start(EvaluatedProblem { space, evaluator }, config)
}

/// Calls [`search::start_trace`] for `space`, with h from `evaluator`.
pub fn start_trace<P: DecodeState>(
    space: P,
    evaluator: Evaluator,
    script: TraceScript,
    reference: Option<SearchConfig>,
) -> Box<dyn Timeline> {
    search::start_trace(EvaluatedProblem { space, evaluator }, script, reference)
}

struct EvaluatedProblem<P> {
    space: P,
    evaluator: Evaluator,
}

#[derive(Clone, Copy, Default)]
struct ScoredState<S> {
    state: S,
    h: Cost,
    f: Cost,
}

#[inline(always)]
fn wrap_state<S>(state: S) -> ScoredState<S> {
    ScoredState { state, h: Cost::ZERO, f: Cost::ZERO }
}

#[inline(always)]
fn wrap_edge<S>(Edge { to, cost, operator }: Edge<S>) -> Edge<ScoredState<S>> {
    Edge { to: wrap_state(to), cost, operator }
}

impl<P: Problem> Problem for EvaluatedProblem<P> {
    type State = ScoredState<P::State>;
    type PathCost = P::PathCost;
    const RANKED: bool = P::RANKED;
    const NAME_BITS: u32 = P::NAME_BITS;
    const SCORED: bool = true;
    const FEW_CYCLES: bool = P::FEW_CYCLES;

    fn starts(&self) -> Vec<Self::State> {
        self.space.starts().into_iter().map(wrap_state).collect()
    }

    #[inline(always)]
    fn is_goal(&self, scored: Self::State) -> bool {
        self.space.is_goal(scored.state)
    }

    #[inline(always)]
    fn successors(&self, scored: Self::State) -> impl Iterator<Item = Edge<Self::State>> {
        self.space.successors(scored.state).map(wrap_edge)
    }

    #[inline(always)]
    fn pruned_successors(&self, scored: Self::State) -> (usize, impl Iterator<Item = Edge<Self::State>>) {
        let (successor_count, edges) = self.space.pruned_successors(scored.state);
        (successor_count, edges.map(wrap_edge))
    }

    fn goals(&self) -> Option<Vec<Self::State>> {
        Some(self.space.goals()?.into_iter().map(wrap_state).collect())
    }

    fn predecessors(&self, scored: Self::State) -> Vec<Edge<Self::State>> {
        self.space.predecessors(scored.state).into_iter().map(wrap_edge).collect()
    }

    fn reached_size_limit(&self) -> bool {
        self.space.reached_size_limit()
    }

    fn typical_cost(&self) -> Option<Cost> {
        self.space.typical_cost()
    }

    #[inline]
    fn score(&self, ScoredState { state, .. }: Self::State, path: PathInfo) -> Self::State {
        let id = self.space.id(state);
        let h = self.evaluator.h(id).unwrap_or(Cost::MAX);
        ScoredState { state, h, f: self.evaluator.f(id, path, h).unwrap_or(Cost::MAX) }
    }

    #[inline(always)]
    fn h(&self, scored: Self::State) -> Cost {
        scored.h
    }

    #[inline(always)]
    fn f(&self, scored: Self::State) -> Option<Cost> {
        self.evaluator.has_f().then_some(scored.f)
    }

    fn work_unit_nanos(&self) -> u32 {
        self.space.work_unit_nanos() + self.evaluator.evaluation_nanos()
    }

    fn integer_h_bound(&self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn id(&self, scored: Self::State) -> StateId {
        self.space.id(scored.state)
    }

    fn name_order(&self, scored: Self::State) -> u128 {
        self.space.name_order(scored.state)
    }

    fn name(&self, state: StateId) -> String {
        self.space.name(state)
    }

    fn rank_count(&self) -> usize {
        self.space.rank_count()
    }

    #[inline(always)]
    fn rank(&self, scored: Self::State) -> usize {
        self.space.rank(scored.state)
    }
}

impl<P: DecodeState> DecodeState for EvaluatedProblem<P> {
    fn decode(&self, id: StateId) -> Self::State {
        wrap_state(self.space.decode(id))
    }
}

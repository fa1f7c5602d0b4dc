//! The part of a state space that a trace touches, indexed once for all the simulations that follow the trace.

use crate::problems::{Evaluator, StateSpace};
use crate::scenario::Scenario;
use crate::search::{Cost, Edge, PathInfo, StateId};
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

/// An index into [`IndexedTrace::states`].
pub type StateIndex = u32;

pub struct IndexedState {
    pub id: StateId,
    pub h: Cost,
    pub is_goal: bool,
    /// Whether two outgoing edges have the same target.
    pub has_parallel_edges: bool,
    /// The indices of the outgoing edges. `None` unless the trace expands the state.
    edge_range: Option<Range<u32>>,
}

/// Only the successors of traced states are requested, since those of a Python problem must have been recorded.
pub struct IndexedTrace {
    space: Rc<dyn StateSpace>,
    evaluator: Evaluator,
    weight: Cost,
    indices: FxHashMap<StateId, StateIndex>,
    edges: Vec<Edge<StateIndex>>,
    pub states: Vec<IndexedState>,
    pub starts: Vec<StateIndex>,
    pub expansions: Vec<StateIndex>,
    /// Whether the weighted h is consistent on every indexed edge.
    pub is_consistent: bool,
    pub has_zero_cost_edge: bool,
    /// Whether h has overflowed at a state, or is a Python value that an interrupted job did not record.
    pub has_unknown_h: bool,
}

impl IndexedTrace {
    /// Returns an empty trace on the problem of `scenario`, or `None` if the problem or the heuristic is invalid.
    pub fn new(scenario: &Scenario) -> Option<IndexedTrace> {
        let heuristic = scenario.effective_heuristic();
        let formula = scenario.strategy.formula();
        let mut trace = IndexedTrace {
            space: scenario.problem.definition().indexed_state_space().ok()?,
            evaluator: Evaluator::with_options(&scenario.problem, &heuristic, formula.as_ref(), None).ok()?,
            weight: scenario.strategy.weight,
            indices: FxHashMap::default(),
            edges: Vec::new(),
            states: Vec::new(),
            starts: Vec::new(),
            expansions: Vec::new(),
            is_consistent: true,
            has_zero_cost_edge: false,
            has_unknown_h: false,
        };
        trace.starts = trace.space.starts().into_iter().map(|start| trace.intern_state(start)).collect();
        Some(trace)
    }

    fn intern_state(&mut self, id: StateId) -> StateIndex {
        *self.indices.entry(id).or_insert_with(|| {
            let h = self.evaluator.h(id);
            self.has_unknown_h |= h.is_none();
            self.states.push(IndexedState {
                id,
                h: h.unwrap_or(Cost::MAX),
                is_goal: self.space.is_goal(id),
                has_parallel_edges: false,
                edge_range: None,
            });
            self.states.len() as StateIndex - 1
        })
    }

    /// Appends an expansion of `id`, and returns the work units that it took.
    pub fn push_expansion(&mut self, id: StateId) -> usize {
        let index = self.intern_state(id);
        self.expansions.push(index);
        if self.is_expanded(index) {
            return 1;
        }
        let first_edge = self.edges.len();
        for Edge { to, cost, operator } in self.space.successors(id) {
            let to = self.intern_state(to);
            self.edges.push(Edge { to, cost, operator });
            self.has_zero_cost_edge |= cost == Cost::ZERO;
            self.is_consistent &= self.compute_weighted_h(index) <= cost.saturating_add(self.compute_weighted_h(to));
        }
        let mut targets: Vec<StateIndex> = self.edges[first_edge..].iter().map(|edge| edge.to).collect();
        targets.compact_sort();
        let state = &mut self.states[index as usize];
        state.has_parallel_edges = targets.array_windows().any(|[previous, next]| previous == next);
        state.edge_range = Some(first_edge as u32..self.edges.len() as u32);
        1 + targets.len()
    }

    fn compute_weighted_h(&self, index: StateIndex) -> Cost {
        self.state(index).h.checked_mul(self.weight).unwrap_or(Cost::MAX)
    }

    pub fn state(&self, index: StateIndex) -> &IndexedState {
        &self.states[index as usize]
    }

    /// Returns `None` if `id` is not a start, a traced state or a successor of one.
    pub fn find_state(&self, id: StateId) -> Option<StateIndex> {
        self.indices.get(&id).copied()
    }

    pub fn is_expanded(&self, index: StateIndex) -> bool {
        self.state(index).edge_range.is_some()
    }

    /// Returns the outgoing edges of state `index` in listed order, or none if the trace does not expand it.
    pub fn edges(&self, index: StateIndex) -> &[Edge<StateIndex>] {
        let range = self.state(index).edge_range.clone().unwrap_or_default();
        &self.edges[range.start as usize..range.end as usize]
    }

    pub fn name_order(&self, index: StateIndex) -> u128 {
        self.space.name_order(self.state(index).id)
    }

    /// Returns the value of the f formula for a node of state `index`, or `None` without a formula or on overflow.
    pub fn evaluate_formula(&self, index: StateIndex, path_info: PathInfo) -> Option<Cost> {
        let state = self.state(index);
        self.evaluator.f(state.id, path_info, state.h)
    }
}

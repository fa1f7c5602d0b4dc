//! Supplies the states and edges of a built-in problem to `builtin_space.py`, in batches.

use crate::problems::python_values::{decode_state, encode_action, encode_state};
use crate::problems::{AnyProblem, Evaluator, StateSpace};
use crate::python::Value;
use crate::search::StateId;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The maximum number of the oldest unexpanded states in a batch.
const MAX_PREFETCHED_STATES: usize = 1024;
/// The number of descendants of the requested state in a batch, unless the search is breadth-first.
const LOOKAHEAD_STATES: usize = 4;

/// The states that Python knows, by index.
pub struct BuiltinStates {
    problem: AnyProblem,
    pub space: Rc<dyn StateSpace>,
    /// The heuristic whose values accompany new states. It must not call Python.
    pub evaluator: Option<Evaluator>,
    states: Vec<StateId>,
    is_expanded: Vec<bool>,
    indices: FxHashMap<StateId, usize>,
    sent_count: usize,
    /// No state below this index is unexpanded.
    oldest_unexpanded: usize,
}

/// The edges of several states, as columns.
#[derive(Default)]
struct EdgeColumns {
    source_indices: Vec<Value>,
    end_offsets: Vec<Value>,
    actions: Vec<Value>,
    target_indices: Vec<Value>,
    costs: Vec<Value>,
}

impl BuiltinStates {
    /// Returns a table of the start states, none of which has been sent.
    pub fn new(problem: &AnyProblem) -> Option<BuiltinStates> {
        let mut table = BuiltinStates {
            problem: problem.clone(),
            space: problem.definition().indexed_state_space().ok()?,
            evaluator: None,
            states: Vec::new(),
            is_expanded: Vec::new(),
            indices: FxHashMap::default(),
            sent_count: 0,
            oldest_unexpanded: 0,
        };
        for state in table.space.starts() {
            table.insert(state);
        }
        Some(table)
    }

    pub fn state_at(&self, index: u32) -> Option<StateId> {
        self.states.get(index as usize).copied()
    }

    pub fn encode(&self, state: StateId) -> Value {
        encode_state(&self.problem, state)
    }

    fn insert(&mut self, state: StateId) -> usize {
        *self.indices.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.is_expanded.push(false);
            self.states.len() - 1
        })
    }

    /// Returns the arguments of `add_states` for the states that have not been sent.
    pub fn take_new_states(&mut self) -> Value {
        let indices = std::mem::replace(&mut self.sent_count, self.states.len())..self.states.len();
        let states = self.states[indices.clone()].iter().copied();
        let goal_indices = indices.filter(|&index| self.space.is_goal(self.states[index])).map(Value::from_count);
        let estimates = states.clone().map_while(|state| self.evaluator.as_ref()?.h(state));
        let values = Value::from_items(states.map(|state| self.encode(state)));
        Value::Tuple(vec![values, Value::from_items(goal_indices), Value::from_items(estimates)])
    }

    /// Adds the state that `value` represents, if there is one, and returns [`BuiltinStates::take_new_states`].
    pub fn add_value(&mut self, value: &Value) -> Value {
        if let Some(state) = decode_state(&self.problem, value) {
            self.insert(state);
        }
        self.take_new_states()
    }

    fn append_edges(&mut self, index: usize, columns: &mut EdgeColumns) {
        self.is_expanded[index] = true;
        for edge in self.space.successors(self.states[index]) {
            columns.actions.push(encode_action(&self.problem, &edge));
            columns.target_indices.push(Value::from_count(self.insert(edge.to)));
            columns.costs.push(edge.cost.into());
        }
        columns.source_indices.push(Value::from_count(index));
        columns.end_offsets.push(Value::from_count(columns.actions.len()));
    }

    fn find_oldest_unexpanded(&mut self) -> Option<usize> {
        while *self.is_expanded.get(self.oldest_unexpanded)? {
            self.oldest_unexpanded += 1;
        }
        Some(self.oldest_unexpanded)
    }

    /// Returns the edges of the state at `index`, and of states that are likely to be expanded next, as `load_edges`
    /// reads them. `hit_count` is the number of expansions since the previous batch, which bounds the wasted work.
    pub fn expand_batch(&mut self, index: u32, hit_count: usize) -> Option<Value> {
        self.state_at(index)?;
        let is_breadth_first = self.find_oldest_unexpanded() == Some(index as usize);
        let mut columns = EdgeColumns { end_offsets: vec![Value::Integer(0)], ..EdgeColumns::default() };
        let first_child = self.states.len();
        self.append_edges(index as usize, &mut columns);
        for descendant in (first_child..).take(if is_breadth_first { 0 } else { LOOKAHEAD_STATES }) {
            if descendant < self.states.len() {
                self.append_edges(descendant, &mut columns);
            }
        }
        let prefetch_count = if is_breadth_first { 2 * hit_count + LOOKAHEAD_STATES } else { hit_count };
        for _ in 0..prefetch_count.min(MAX_PREFETCHED_STATES) {
            let Some(oldest) = self.find_oldest_unexpanded() else { break };
            self.append_edges(oldest, &mut columns);
        }
        let EdgeColumns { source_indices, end_offsets, actions, target_indices, costs } = columns;
        let has_fractions = u8::from(costs.iter().any(|cost| matches!(cost, Value::Float(_))));
        let columns = [source_indices, end_offsets, actions, target_indices, costs].map(Value::Tuple);
        Some(Value::from_items([self.take_new_states()].into_iter().chain(columns).chain([has_fractions.into()])))
    }
}

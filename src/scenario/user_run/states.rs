//! Decides whether a state that arrived from the sandbox belongs to the problem. Decoding any other may panic.

use crate::problems::{AnyProblem, ProblemDefinition, StateGraph, StateSpace};
use crate::search::StateId;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The number of states that are enumerated to find one that no expansion has generated.
pub const MAX_ENUMERATED_STATES: usize = 10_000;

/// Returns the states of `space` in breadth-first order, up to about [`MAX_ENUMERATED_STATES`].
pub fn enumerate_states(space: Rc<dyn StateSpace>) -> Vec<StateId> {
    let mut graph = StateGraph::new(space, MAX_ENUMERATED_STATES);
    while !graph.advance(u32::MAX) {}
    graph.states
}

pub struct StateValidator {
    definition: Rc<dyn ProblemDefinition>,
    space: Rc<dyn StateSpace>,
    /// The states that have been generated. Used only if `definition` cannot check a state itself.
    generated: FxHashSet<StateId>,
    has_enumerated: bool,
}

impl StateValidator {
    /// `space` must be that of `problem`.
    pub fn new(problem: &AnyProblem, space: Rc<dyn StateSpace>) -> StateValidator {
        let generated = space.starts().into_iter().collect();
        StateValidator { definition: problem.definition(), space, generated, has_enumerated: false }
    }

    /// Returns `true` if `state` is known to be a state of the problem. Its successors are then known too.
    pub fn contains(&mut self, state: StateId) -> bool {
        if let Some(is_contained) = self.definition.contains_state(state) {
            return is_contained;
        }
        if !self.generated.contains(&state) && !std::mem::replace(&mut self.has_enumerated, true) {
            self.generated.extend(enumerate_states(self.space.clone()));
        }
        let is_generated = self.generated.contains(&state);
        if is_generated {
            self.generated.extend(self.space.successors(state).iter().map(|edge| edge.to));
        }
        is_generated
    }
}

//! A Python problem and heuristic whose values are computed when they are first needed.

use super::name_labels::NameLabels;
use super::prefetch::Prefetcher;
use super::{HeuristicSource, Interpreter, Recorder};
use crate::problems::python::{ESTIMATE_NANOS, PythonSpace, WORK_UNIT_NANOS};
use crate::problems::{BuiltinHeuristic, StateSpace};
use crate::scenario::Scenario;
use crate::search::{Cost, Edge, Operator, StateId};
use std::cell::RefCell;
use std::rc::Rc;

/// Once the job has failed, a state that was not recorded has no successors and no h, so every computation ends soon.
pub struct LiveFunctions {
    pub interpreter: Rc<dyn Interpreter>,
    pub recorder: Rc<Recorder>,
    /// The heuristics that are evaluated at every successor.
    pub eager_heuristics: Vec<HeuristicSource>,
    pub name_labels: RefCell<NameLabels>,
    prefetcher: RefCell<Prefetcher>,
}

impl LiveFunctions {
    pub fn new(
        interpreter: Rc<dyn Interpreter>,
        recorder: Rc<Recorder>,
        eager_heuristics: Vec<HeuristicSource>,
    ) -> Rc<LiveFunctions> {
        let (name_labels, prefetcher) = Default::default();
        Rc::new(LiveFunctions { interpreter, recorder, eager_heuristics, name_labels, prefetcher })
    }

    /// Returns `scenario` with these functions attached.
    pub fn bind(self: &Rc<Self>, scenario: &Scenario) -> Scenario {
        let mut bound = scenario.clone();
        if let Some(problem) = scenario.problem.python() {
            bound.problem = problem.bind(self.clone()).into();
        }
        if let Some(heuristic) = &mut bound.python_heuristic {
            let functions = self.clone();
            *heuristic = heuristic.bind(Rc::new(move |state| functions.evaluate(HeuristicSource::Strategy, state)));
        }
        bound
    }

    /// Runs `call` unless the job has failed.
    fn call_interpreter(&self, call: impl FnOnce(&dyn Interpreter)) {
        if !self.recorder.has_failed() {
            self.recorder.record_progress();
            call(&*self.interpreter);
        }
    }

    fn evaluate(&self, heuristic: HeuristicSource, state: StateId) -> Option<Cost> {
        self.recorder.find_estimate(heuristic, state).or_else(|| {
            self.call_interpreter(|interpreter| interpreter.estimate(heuristic, state));
            self.recorder.find_estimate(heuristic, state)
        })
    }

    /// Records the values of the eager heuristics at `states`.
    pub fn record_estimates(&self, states: impl Iterator<Item = StateId> + Clone) {
        for &heuristic in &self.eager_heuristics {
            for state in states.clone() {
                self.evaluate(heuristic, state);
            }
        }
    }

    fn load_successors(&self, state: StateId) -> Option<Vec<Edge<StateId>>> {
        let state_index = self.recorder.space().index_of(state)?;
        self.prefetcher.borrow_mut().record_request(state_index);
        if !self.recorder.space().is_expanded(state_index) {
            self.call_interpreter(|interpreter| interpreter.expand(&[state_index], &self.eager_heuristics));
            self.call_interpreter(|interpreter| self.prefetch(interpreter));
        }
        self.recorder.space().successors_at(state_index)
    }

    /// Expands states that have not been requested yet. They may never be, so their failure does not fail the job.
    fn prefetch(&self, interpreter: &dyn Interpreter) {
        let batch = self.prefetcher.borrow_mut().select_batch(&self.recorder.space());
        if !batch.is_empty() && !self.recorder.run_speculatively(|| interpreter.expand(&batch, &self.eager_heuristics))
        {
            self.prefetcher.borrow_mut().disable();
        }
    }
}

impl StateSpace for LiveFunctions {
    fn starts(&self) -> Vec<StateId> {
        self.recorder.space().id_at(0).into_iter().collect()
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.recorder.space().is_goal(state)
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let edges = self.load_successors(state).unwrap_or_default();
        self.record_estimates(edges.iter().map(|edge| edge.to));
        edges
    }

    fn name_order(&self, state: StateId) -> u128 {
        let space = self.recorder.space();
        space.name(state).map_or(u128::MAX, |name| self.name_labels.borrow_mut().assign_label(state, name))
    }

    fn estimate(&self, _: BuiltinHeuristic, state: StateId) -> Cost {
        self.evaluate(HeuristicSource::Problem, state).unwrap_or(Cost::MAX)
    }

    fn work_unit_nanos(&self) -> u32 {
        WORK_UNIT_NANOS
    }

    fn estimate_nanos(&self, _: BuiltinHeuristic) -> u32 {
        ESTIMATE_NANOS
    }
}

impl PythonSpace for LiveFunctions {
    fn name(&self, state: StateId) -> Option<String> {
        self.recorder.space().name(state).map(String::from)
    }

    fn action(&self, operator: Operator) -> Option<String> {
        self.recorder.space().action(operator).map(String::from)
    }
}

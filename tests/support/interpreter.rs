//! Runs Python jobs natively, with Rust closures in place of the user's code. The scenario's sources are ignored.
//!
//! ```ignore
//! let code = Closures::default().with_problem("0", |state| vec![("add".into(), format!("{state}0"), 1.0)], |_| false);
//! let bound = code.bind(&scenario, JobKind::Search).unwrap(); // Or `code.run_queued_jobs()` after an app's action.
//! ```
#![allow(dead_code, reason = "each test target uses a part of this module")]

use searchlab::problems::{AnyProblem, Evaluator};
use searchlab::python::{
    EdgeRecord, ExpansionRecord, JobHandle, JobKind, JobUpdate, Limit, PythonException, PythonFailure, ReturnedPath,
    StateRecord, take_next_job,
};
use searchlab::scenario::{Scenario, ScenarioError};
use searchlab::search::{Cost, Edge, StateId};
use searchlab::worker::{Environment, HeuristicSource, Interpreter, Recorder, SearchRequest, run_job};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub type CallResult<T> = Result<T, PythonFailure>;
/// An action, the next state and the cost.
pub type Successor = (String, String, f64);
type StateFunction<T> = Rc<dyn Fn(&str) -> T>;
type SearchFunction = Rc<dyn Fn(&SearchContext) -> CallResult<ReturnedPath>>;

/// Returns the failure of code that raises a `ValueError` with `text`.
pub fn create_exception(text: &str) -> PythonFailure {
    let type_name = "ValueError".into();
    PythonFailure::Exception(PythonException { type_name, text: text.into(), traceback: Vec::new() })
}

/// The user's functions. A state of a Python problem is a string, and a built-in state is passed as its name.
#[derive(Clone, Default)]
pub struct Closures {
    pub start: String,
    pub successors: Option<StateFunction<CallResult<Vec<Successor>>>>,
    pub is_goal: Option<StateFunction<bool>>,
    pub format_state: Option<StateFunction<String>>,
    /// Serves as both the problem's and the strategy's heuristic.
    pub heuristic: Option<StateFunction<CallResult<f64>>>,
    pub search: Option<SearchFunction>,
    /// The job's clock, which only the closures advance.
    pub clock_millis: Rc<Cell<f64>>,
}

impl Closures {
    pub fn with_problem(
        self,
        start: &str,
        successors: impl Fn(&str) -> Vec<Successor> + 'static,
        is_goal: impl Fn(&str) -> bool + 'static,
    ) -> Closures {
        let successors: StateFunction<_> = Rc::new(move |state| Ok(successors(state)));
        Closures { start: start.into(), successors: Some(successors), is_goal: Some(Rc::new(is_goal)), ..self }
    }

    pub fn with_heuristic(self, heuristic: impl Fn(&str) -> f64 + 'static) -> Closures {
        Closures { heuristic: Some(Rc::new(move |state| Ok(heuristic(state)))), ..self }
    }

    pub fn with_search(self, search: impl Fn(&SearchContext) -> CallResult<ReturnedPath> + 'static) -> Closures {
        Closures { search: Some(Rc::new(search)), ..self }
    }

    /// Runs every queued job, and returns their number.
    pub fn run_queued_jobs(&self) -> usize {
        std::iter::from_fn(take_next_job).map(|job| self.run_job(&job)).count()
    }

    pub fn run_job(&self, job: &JobHandle) {
        let recorder = Recorder::new(Rc::new(Page { job: job.clone(), clock_millis: self.clock_millis.clone() }));
        let interpreter = ClosureInterpreter {
            closures: self.clone(),
            recorder: recorder.clone(),
            problem: OnceCell::new(),
            states: RefCell::default(),
            indices: RefCell::default(),
            action_count: Cell::new(0),
        };
        run_job(job.job(), Rc::new(interpreter), &recorder);
        assert!(job.is_finished());
    }

    /// Runs the job of `kind` for `scenario`, and binds it as the page does. A search may be partial.
    ///
    /// Finished jobs are cached by scenario, so use a different source for different closures in one test.
    pub fn bind(&self, scenario: &Scenario, kind: JobKind) -> Result<Scenario, ScenarioError> {
        let _job = scenario.request_job(kind);
        self.run_queued_jobs();
        if kind == JobKind::Search { scenario.bind_partial_search() } else { scenario.bind(kind) }
    }
}

struct Page {
    job: JobHandle,
    clock_millis: Rc<Cell<f64>>,
}

impl Environment for Page {
    fn read_clock_millis(&self) -> f64 {
        self.clock_millis.get()
    }

    fn take_memory_failure(&self) -> bool {
        false
    }

    fn post(&self, update: JobUpdate) {
        self.job.apply_update(JobUpdate::from_bytes(&update.to_bytes()).unwrap()).unwrap();
    }
}

struct ClosureInterpreter {
    closures: Closures,
    recorder: Rc<Recorder>,
    problem: OnceCell<AnyProblem>,
    states: RefCell<Vec<String>>,
    indices: RefCell<HashMap<String, u32>>,
    action_count: Cell<u32>,
}

impl ClosureInterpreter {
    /// Returns `None` for a Python problem.
    fn builtin_problem(&self) -> Option<&AnyProblem> {
        self.problem.get().filter(|problem| problem.python().is_none())
    }

    fn insert_state(&self, state: &str) -> u32 {
        *self.indices.borrow_mut().entry(state.into()).or_insert_with(|| {
            let text = self.closures.format_state.as_ref().map_or(state.into(), |format| format(state));
            let is_goal = self.closures.is_goal.as_ref().is_some_and(|is_goal| is_goal(state));
            self.recorder.push_state(StateRecord { text, is_goal });
            self.states.borrow_mut().push(state.into());
            self.states.borrow().len() as u32 - 1
        })
    }

    fn expand_state(&self, state_index: u32) {
        let state = self.states.borrow()[state_index as usize].clone();
        let Some(successors) = self.check(self.closures.successors.as_ref().unwrap()(&state)) else { return };
        let to_edge = |(action, target, cost): Successor| {
            self.recorder.push_action(action);
            let action_index = self.action_count.replace(self.action_count.get() + 1);
            EdgeRecord { target_index: self.insert_state(&target), action_index, cost: Cost::from_f64(cost).unwrap() }
        };
        self.recorder.set_successors(state_index, &successors.into_iter().map(to_edge).collect::<Vec<_>>()).unwrap();
    }

    fn format_argument(&self, state: StateId) -> String {
        match self.builtin_problem() {
            Some(problem) => problem.name(state),
            None => self.states.borrow()[self.recorder.space().index_of(state).unwrap() as usize].clone(),
        }
    }

    /// Returns the value of `result`, or fails the job. Like the real interpreter, it checks the limits.
    fn check<T>(&self, result: CallResult<T>) -> Option<T> {
        let value = result.map_err(|failure| self.recorder.fail(failure)).ok();
        self.recorder.poll(None);
        value
    }
}

impl Interpreter for ClosureInterpreter {
    fn load(&self, scenario: &Scenario) {
        self.problem.get_or_init(|| scenario.problem.clone());
        if self.builtin_problem().is_none() {
            self.insert_state(&self.closures.start);
        }
    }

    fn expand(&self, state_indices: &[u32], _: &[HeuristicSource]) {
        for &state_index in state_indices.iter().take_while(|_| !self.recorder.has_failed()) {
            self.expand_state(state_index);
        }
    }

    fn estimate(&self, heuristic: HeuristicSource, state: StateId) {
        if let Some(value) = self.check(self.closures.heuristic.as_ref().unwrap()(&self.format_argument(state))) {
            self.recorder.set_estimate(heuristic, state, value);
        }
    }

    fn run_search(&self, SearchRequest { evaluator, max_expansions, .. }: SearchRequest<'_>) {
        let context = SearchContext { interpreter: self, evaluator, max_expansions, expansion_count: Cell::new(0) };
        if let Some(path) = self.check(self.closures.search.as_ref().unwrap()(&context)) {
            self.recorder.set_returned(path, None);
        }
    }
}

/// The `problem` argument of a user's search.
pub struct SearchContext<'a> {
    interpreter: &'a ClosureInterpreter,
    evaluator: Rc<Evaluator>,
    max_expansions: u32,
    expansion_count: Cell<u32>,
}

impl SearchContext<'_> {
    pub fn initial_state(&self) -> StateId {
        match self.interpreter.builtin_problem() {
            Some(problem) => problem.state_space().unwrap().starts()[0],
            None => self.interpreter.recorder.space().id_at(0).unwrap(),
        }
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        match self.interpreter.builtin_problem() {
            Some(problem) => problem.state_space().unwrap().is_goal(state),
            None => self.interpreter.recorder.space().is_goal(state),
        }
    }

    pub fn name(&self, state: StateId) -> String {
        self.interpreter.format_argument(state)
    }

    pub fn heuristic(&self, state: StateId) -> CallResult<Cost> {
        self.evaluator.h(state).ok_or(PythonFailure::Stopped)
    }

    /// Expands `state` at the source line `line`.
    pub fn successors(&self, state: StateId, line: u32) -> CallResult<Vec<Edge<StateId>>> {
        if self.expansion_count.replace(self.expansion_count.get() + 1) >= self.max_expansions {
            return Err(PythonFailure::Limit(Limit::Expansions(self.max_expansions), None));
        }
        let recorder = &self.interpreter.recorder;
        let edges = match self.interpreter.builtin_problem() {
            Some(problem) => problem.state_space().unwrap().successors(state),
            None => {
                let index = recorder.space().index_of(state).unwrap();
                if recorder.space().successors(state).is_none() {
                    self.interpreter.expand_state(index);
                }
                recorder.space().successors(state).ok_or(PythonFailure::Stopped)?
            }
        };
        recorder.push_expansion(ExpansionRecord { state, line });
        Ok(edges)
    }
}

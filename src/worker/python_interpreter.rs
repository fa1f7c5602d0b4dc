//! The [`Interpreter`] that sends requests to `static/python/searchlab/job.py`, and answers that code's requests.

use super::builtin_states::BuiltinStates;
use super::events::{read_location, read_message, split_name};
use super::job::list_heuristics;
use super::{HeuristicSource, Interpreter, Recorder, SearchRequest, marshal};
use crate::problems::python_values::list_parameters;
use crate::problems::{Evaluator, Heuristic};
use crate::python::limits::{MAX_OUTPUT_CHARACTERS, MAX_RECURSION_DEPTH};
use crate::python::{InvalidUpdate, PythonFailure, ReturnedPath, Value};
use crate::scenario::{Scenario, UserSearch, UserSource};
use crate::search::{Cost, Edge, StateId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A synchronous connection to Python.
pub trait Channel {
    /// Returns Python's reply to `request`. Meanwhile Python may call [`PythonInterpreter::answer`].
    ///
    /// # Errors
    ///
    /// Fails if the interpreter has crashed.
    fn call(&self, request: &[u8]) -> Result<Vec<u8>, PythonFailure>;
}

pub struct PythonInterpreter {
    channel: Rc<dyn Channel>,
    recorder: Rc<Recorder>,
    /// `None` for a Python problem.
    builtin_states: RefCell<Option<BuiltinStates>>,
    /// The heuristic of a user's search, while it runs.
    evaluator: RefCell<Option<Rc<Evaluator>>>,
    /// The number of expansions at the time of the last batch.
    batch_expansion_count: Cell<usize>,
}

impl PythonInterpreter {
    pub fn new(channel: Rc<dyn Channel>, recorder: Rc<Recorder>) -> PythonInterpreter {
        PythonInterpreter {
            channel,
            recorder,
            builtin_states: RefCell::default(),
            evaluator: RefCell::default(),
            batch_expansion_count: Cell::new(0),
        }
    }

    /// Fails the job if `result`, which was read from a message, is `None`.
    fn require<T>(&self, result: Option<T>) -> Option<T> {
        if result.is_none() {
            self.recorder.fail(PythonFailure::Runtime(InvalidUpdate.to_string()));
        }
        result
    }

    fn find_state(&self, index: u32) -> Option<StateId> {
        match &*self.builtin_states.borrow() {
            Some(table) => table.state_at(index),
            None => self.recorder.space().id_at(index),
        }
    }

    /// Records the events of `message`, and returns its payload unless the job has failed.
    fn receive(&self, message: &[u8]) -> Option<Value> {
        let payload = self.require(read_message(message, &self.recorder, |index| self.find_state(index)));
        payload.filter(|_| !self.recorder.has_failed())
    }

    /// Calls `method` of Python's `Job`, and returns its result unless the job has failed.
    fn call<const N: usize>(&self, method: &str, arguments: [Value; N]) -> Option<Value> {
        let request = marshal::encode(&Value::from_pair(method, Value::from_items(arguments)));
        self.receive(&self.channel.call(&request).map_err(|failure| self.recorder.fail(failure)).ok()?)
    }

    /// Returns the reply to Python's `message`, which is `None` if the job has failed.
    pub fn answer(&self, message: &[u8]) -> Vec<u8> {
        let reply = self.receive(message).and_then(|request| self.require(self.handle_request(&request)));
        marshal::encode(&reply.filter(|_| !self.recorder.has_failed()).into())
    }

    fn handle_request(&self, request: &Value) -> Option<Value> {
        match split_name(request)? {
            ("poll", [location]) => {
                self.recorder.poll(read_location(location));
                Some(Value::Integer(0))
            }
            ("flush", []) => {
                self.recorder.flush(None);
                Some(Value::Integer(0))
            }
            ("expand", [index]) => {
                let expansion_count = self.recorder.traced_count();
                let hit_count = expansion_count.saturating_sub(self.batch_expansion_count.replace(expansion_count));
                self.builtin_states.borrow_mut().as_mut()?.expand_batch(index.as_index()?, hit_count)
            }
            ("find", [value]) => Some(self.builtin_states.borrow_mut().as_mut()?.add_value(value)),
            ("estimate", [index]) => {
                let state = self.find_state(index.as_index()?)?;
                let evaluator = self.evaluator.borrow().clone()?;
                Some(evaluator.h(state).unwrap_or(Cost::MAX).into())
            }
            _ => None,
        }
    }

    fn find_edge(&self, state: StateId, position: u32) -> Option<Edge<StateId>> {
        let edges = match &*self.builtin_states.borrow() {
            Some(table) => table.space.successors(state),
            None => self.recorder.space().successors(state)?,
        };
        edges.get(position as usize).copied()
    }

    /// Reads the result of `convert_result` in `paths.py`.
    fn read_path(&self, value: &Value) -> Option<ReturnedPath> {
        let read_state = |index: &Value| self.find_state(index.as_index()?);
        Some(match split_name(value)? {
            ("none", []) => ReturnedPath::NoSolution,
            ("states", [Value::Tuple(indices)]) => {
                ReturnedPath::States(indices.iter().map(read_state).collect::<Option<_>>()?)
            }
            ("actions", [start, Value::Tuple(positions)]) => {
                let start = read_state(start)?;
                let mut state = start;
                let read_step = |position: &Value| {
                    let edge = self.find_edge(state, position.as_index()?)?;
                    state = edge.to;
                    Some((edge.operator, edge.to))
                };
                ReturnedPath::Actions { start, steps: positions.iter().map(read_step).collect::<Option<_>>()? }
            }
            ("invalid", [index, Value::Text(text)]) => {
                ReturnedPath::InvalidElement { index: index.as_index()?, text: text.clone() }
            }
            _ => return None,
        })
    }

    fn record_search_result(&self, result: &Value) -> Option<()> {
        let [path, location] = result.as_items()? else { return None };
        self.recorder.set_returned(self.read_path(path)?, read_location(location));
        Some(())
    }

    fn load_problem(&self, scenario: &Scenario, heuristics: &[HeuristicSource]) -> Option<Value> {
        if let Some(problem) = scenario.problem.python() {
            let uses_heuristic = u8::from(heuristics.contains(&HeuristicSource::Problem));
            return self.call("load_problem", [(&*problem.source).into(), uses_heuristic.into()]);
        }
        let mut table = BuiltinStates::new(&scenario.problem)?;
        let heuristic = scenario.effective_heuristic();
        if !matches!(heuristic, Heuristic::Python(_)) {
            table.evaluator = Evaluator::new(&scenario.problem, &heuristic).ok();
        }
        let start_batch = table.take_new_states();
        self.builtin_states.replace(Some(table));
        let parameters = list_parameters(&scenario.problem).into_iter();
        let parameters = Value::from_items(parameters.map(|(name, value)| Value::from_pair(name, value)));
        self.call("load_builtin_problem", [parameters, start_batch])
    }
}

impl Interpreter for PythonInterpreter {
    fn load(&self, scenario: &Scenario) {
        let files = match &scenario.user_search {
            Some(UserSearch { source: UserSource::Python(program), .. }) => program.files.iter().collect(),
            _ => Vec::new(),
        };
        let files = files.into_iter().map(|(name, source)| Value::from_pair(name.as_str(), &**source));
        let [max_output, max_depth] = [MAX_OUTPUT_CHARACTERS, MAX_RECURSION_DEPTH].map(Value::from_count);
        if self.call("start", [Value::from_items(files), max_output, max_depth]).is_some()
            && self.load_problem(scenario, &list_heuristics(scenario)).is_some()
            && let Heuristic::Python(heuristic) = scenario.effective_heuristic()
        {
            self.recorder.record_progress();
            self.call("load_heuristic", [(&*heuristic.source).into()]);
        }
    }

    fn expand(&self, state_indices: &[u32], heuristics: &[HeuristicSource]) {
        let heuristics = Value::from_items(heuristics.iter().map(|&heuristic| heuristic as u8));
        self.call("expand", [Value::from_items(state_indices.iter().copied().map(Value::from_count)), heuristics]);
    }

    fn estimate(&self, heuristic: HeuristicSource, state: StateId) {
        let source = Value::from(heuristic as u8);
        let builtin_value = self.builtin_states.borrow().as_ref().map(|table| table.encode(state));
        let python_index = self.recorder.space().index_of(state);
        if let Some(value) = builtin_value {
            let result = self.call("estimate", [source, value]);
            if let Some(estimate) = result.and_then(|result| self.require(result.as_number())) {
                self.recorder.set_estimate(heuristic, state, estimate);
            }
        } else if let Some(index) = python_index {
            self.call("estimate_at_index", [source, Value::from_count(index)]);
        }
    }

    fn run_search(&self, SearchRequest { program, evaluator, max_expansions }: SearchRequest<'_>) {
        self.evaluator.replace(Some(evaluator));
        let arguments =
            [(&*program.source).into(), program.function.as_str().into(), Value::from_count(max_expansions)];
        if let Some(result) = self.call("search", arguments) {
            self.require(self.record_search_result(&result));
        }
        self.evaluator.take();
    }

    fn mute_output(&self) {
        self.call("mute_output", []);
    }

    fn finish(&self) {
        self.call("finish", []);
    }
}

//! The computation of each kind of job.

use super::live::LiveFunctions;
use super::{HeuristicSource, Interpreter, Recorder, SearchRequest};
use crate::problems::{BuiltinHeuristic, Evaluator, Heuristic, MAX_SMALL_SPACE_STATES, StateSpace};
use crate::python::limits::DEFAULT_MAX_EXPANSIONS;
use crate::python::{Job, JobKind, PythonFailure};
use crate::scenario::python_analysis::{create_check, enumerate_small_space};
use crate::scenario::user_run::read_text;
use crate::scenario::{Scenario, UserSearch, UserSource};
use crate::search::{SelectionOutcome, StateId, Step, Timeline};
use crate::task::WORK_UNIT;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The number of steps between two readings of the clock.
const STEPS_PER_POLL: u32 = 256;

/// The time limits of the work that follows a job's search.
const REFERENCE_SECONDS: f64 = 20.0;
const AFTER_FAILURE_SECONDS: f64 = 3.0;
const SMALL_SPACE_SECONDS: f64 = 0.5;

/// Runs `job` with `interpreter`, which reports to `recorder`, and sends the job's last update.
pub fn run_job(job: &Job, interpreter: Rc<dyn Interpreter>, recorder: &Rc<Recorder>) {
    match Scenario::from_json(&job.scenario) {
        Ok(scenario) => run_scenario(job.kind, &scenario, interpreter.clone(), recorder),
        Err(error) => recorder.fail(PythonFailure::Runtime(error.to_string())),
    }
    recorder.run_optional(AFTER_FAILURE_SECONDS, || interpreter.finish());
    recorder.finish();
}

/// Returns the Python heuristics that the search of `scenario` evaluates.
pub(super) fn list_heuristics(scenario: &Scenario) -> Vec<HeuristicSource> {
    let uses_problem = scenario.uses_heuristic(BuiltinHeuristic::Problem);
    let uses_strategy = matches!(scenario.effective_heuristic(), Heuristic::Python(_));
    let sources =
        [uses_problem.then_some(HeuristicSource::Problem), uses_strategy.then_some(HeuristicSource::Strategy)];
    sources.into_iter().flatten().collect()
}

/// An invalid problem or configuration ends the job without a failure, since the page finds the same error.
fn run_scenario(kind: JobKind, scenario: &Scenario, interpreter: Rc<dyn Interpreter>, recorder: &Rc<Recorder>) {
    let eager_heuristics = if kind == JobKind::Search { list_heuristics(scenario) } else { Vec::new() };
    let functions = LiveFunctions::new(interpreter, recorder.clone(), eager_heuristics);
    let bound = functions.bind(scenario);
    let Ok(space) = bound.problem.definition().indexed_state_space() else { return };
    functions.interpreter.load(scenario);
    if recorder.has_failed() {
        return;
    }
    let runner = Runner { scenario: bound, space, functions: &functions, recorder };
    match kind {
        JobKind::Search => runner.run_search_job(),
        JobKind::Check => {
            let mut check = create_check(&runner.scenario);
            while runner.poll() && !check.advance(WORK_UNIT) {}
        }
        JobKind::Enumerate => runner.record_small_space(),
    }
}

struct Runner<'a> {
    /// Bound to `functions`.
    scenario: Scenario,
    space: Rc<dyn StateSpace>,
    functions: &'a LiveFunctions,
    recorder: &'a Recorder,
}

impl Runner<'_> {
    /// Checks the limits between two calls of the interpreter. Returns `false` if the job has failed.
    fn poll(&self) -> bool {
        self.recorder.record_progress();
        self.recorder.poll(None);
        !self.recorder.has_failed()
    }

    fn run_search_job(&self) {
        self.functions.record_estimates(self.space.starts().into_iter());
        match &self.scenario.user_search {
            _ if self.recorder.has_failed() => return,
            Some(search) => self.run_user_search(search),
            None => self.run_builtin_search(),
        }
        if self.recorder.is_interpreter_usable() && self.reads_python_values() {
            self.functions.interpreter.mute_output();
            if self.recorder.space().state_count() <= MAX_SMALL_SPACE_STATES {
                self.recorder.run_optional(SMALL_SPACE_SECONDS, || self.record_small_space());
            }
        }
    }

    /// Whether the page needs recorded values to search the problem.
    fn reads_python_values(&self) -> bool {
        self.scenario.problem.python().is_some() || !self.functions.eager_heuristics.is_empty()
    }

    fn record_small_space(&self) {
        // The page repeats the enumeration, and finds its errors.
        let _ = enumerate_small_space(&self.scenario);
    }

    /// Records the successors of `state`, and h at each of them.
    fn record_successors(&self, state: StateId) {
        self.functions.record_estimates(self.space.successors(state).iter().map(|edge| edge.to));
    }

    fn run_builtin_search(&self) {
        // With a user's search, the scenario would play that instead of its reference.
        let scenario = Scenario { user_search: None, ..self.scenario.clone() };
        while let Ok(mut run) = scenario.start_bound() {
            self.advance_search(&mut *run);
            let mut name_labels = self.functions.name_labels.borrow_mut();
            if !name_labels.is_exhausted() || self.recorder.has_failed() {
                break;
            }
            // OPEN holds the old labels, so the search restarts. It reads the values that are already recorded.
            name_labels.relabel();
        }
        self.poll();
    }

    /// Advances `run` until it stops, the job fails, or the name labels are exhausted.
    fn advance_search(&self, run: &mut dyn Timeline) {
        // The search of a built-in problem evaluates h only at the successors that it keeps.
        let needs_estimates = self.scenario.problem.python().is_none();
        let mut completed_states = FxHashSet::default();
        let mut completed_step = Step::START;
        for iteration in (0..STEPS_PER_POLL).cycle() {
            let is_stopped = run.advance(1).is_some();
            while needs_estimates && completed_step < run.step_count() {
                completed_step = completed_step.next();
                if let Some(record) = run.step_record(completed_step)
                    && record.outcome == SelectionOutcome::Expanded
                    && completed_states.insert(run.state(record.node))
                {
                    self.record_successors(run.state(record.node));
                }
            }
            if self.recorder.has_failed() || self.functions.name_labels.borrow().is_exhausted() {
                return;
            }
            self.recorder.raise_selected_count(run.totals().selected.try_into().unwrap_or(u32::MAX));
            if is_stopped || iteration == 0 && !self.poll() {
                return;
            }
        }
    }

    fn run_user_search(&self, search: &UserSearch) {
        let traced_states = match &search.source {
            UserSource::Python(program) => {
                let heuristic = self.scenario.effective_heuristic();
                let Ok(evaluator) = Evaluator::new(&self.scenario.problem, &heuristic) else { return };
                if self.poll() {
                    let max_expansions = self.scenario.explicit_max_selected().unwrap_or(DEFAULT_MAX_EXPANSIONS);
                    let request = SearchRequest { program, evaluator: Rc::new(evaluator), max_expansions };
                    self.functions.interpreter.run_search(request);
                    self.poll();
                }
                self.recorder.take_traced_states()
            }
            UserSource::Trace(text) => read_text(&self.scenario, text).map_or_default(|trace| trace.expansions),
        };
        let has_failed = self.recorder.has_failed();
        if !self.recorder.is_interpreter_usable()
            || !self.reads_python_values()
            || has_failed && traced_states.is_empty()
        {
            return;
        }
        self.functions.interpreter.mute_output();
        let record_traced_states = || {
            for states in traced_states.chunks(STEPS_PER_POLL as usize).take_while(|_| self.poll()) {
                self.functions.record_estimates(states.iter().copied());
                states.iter().for_each(|&state| self.record_successors(state));
            }
        };
        if has_failed {
            self.recorder.run_optional(AFTER_FAILURE_SECONDS, record_traced_states);
        } else {
            record_traced_states();
        }
        if search.has_reference && self.recorder.is_interpreter_usable() {
            let seconds = if self.recorder.has_failed() { AFTER_FAILURE_SECONDS } else { REFERENCE_SECONDS };
            self.recorder.run_optional(seconds, || self.run_builtin_search());
        }
    }
}

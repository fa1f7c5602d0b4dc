//! The implementation of `window.searchlab`. `static/boot.js` serialises its arguments.

use super::python::wait_for_job;
use super::{Store, scheduler};
use crate::i18n::Message;
use crate::problems::ValidationError;
use crate::python::{self, JobHandle, JobKind, Limit, PythonFailure};
use crate::scenario::{Scenario, ScenarioCheck, ScenarioError, ScenarioErrorKind, describe_scenario_error};
use crate::state::{Action, AppState, ExplorerAction, Tab, View};
use crate::task::{Task, WORK_UNIT};
use crate::trace::ScenarioRun;
use js_sys::{Array, Function, JSON, Promise, Reflect};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

/// The number of a report's state names that are converted between two checks of the clock.
const NAMES_PER_SLICE: usize = 1_000;

/// Removes an app from the page.
pub type Unmount = Box<dyn FnOnce()>;

/// Returns the current step, the step count, and whether playback is running.
fn read_position(state: &AppState) -> (u32, u32, bool) {
    let (step, steps) =
        if state.is_side_by_side() { state.compare_state().playback().position() } else { state.explorer().position() };
    (step, steps, state.explorer().player().is_playing)
}

/// Calls `attempt` until it no longer waits for Python. A call of the API is an explicit request, so a job that has
/// failed before runs again.
async fn await_python<T>(attempt: impl Fn() -> Result<T, ScenarioError>) -> Result<T, ScenarioError> {
    let mut awaited_job: Option<JobHandle> = None;
    loop {
        let result = attempt();
        let Some(job) = result.as_ref().err().and_then(ScenarioError::job) else { return result };
        let job = match job.failure() {
            None => job.clone(),
            Some(failure) if awaited_job.is_some() && *failure != PythonFailure::NotRerun => return result,
            Some(_) => python::retry_job(job),
        };
        wait_for_job(awaited_job.insert(job)).await;
    }
}

/// Binds `scenario` to its search. A user's search that has reached its limit of expansions is a result, as a built-in
/// one at its limit is. Any other failure is an error.
fn bind_search(scenario: &Scenario) -> Result<Scenario, ScenarioError> {
    scenario.bind(JobKind::Search).or_else(|error| match error.job().and_then(JobHandle::failure) {
        Some(PythonFailure::Limit(Limit::Expansions(_), _)) => scenario.bind_partial_search(),
        _ => Err(error),
    })
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Mounted {
    store: Store,
    unmount: Rc<Cell<Option<Unmount>>>,
}

impl Mounted {
    pub fn new(store: Store, unmount: Unmount) -> Mounted {
        Mounted { store, unmount: Rc::new(Some(unmount).into()) }
    }

    fn to_js_error(&self, message: &Message) -> JsValue {
        js_sys::Error::new(&message.text(self.store.read().lang())).into()
    }

    /// Converts `error`. If it has a location in Python source, the result has the properties `file` and `line`.
    fn to_scenario_error(&self, error: &ScenarioError) -> JsValue {
        let js_error = self.to_js_error(&describe_scenario_error(error));
        if let Some(location) = error.job().and_then(|job| job.failure()?.location()) {
            // Setting a property of a new error cannot fail.
            let _ = Reflect::set(&js_error, &"file".into(), &location.file.name().into());
            let _ = Reflect::set(&js_error, &"line".into(), &location.line.into());
        }
        js_error
    }

    async fn compute_report(self, text: String, includes_open_lists: bool) -> Result<JsValue, JsValue> {
        let to_error = |error| self.to_scenario_error(&error);
        let scenario = Scenario::from_json(&text).map_err(to_error)?;
        let scenario = await_python(|| bind_search(&scenario)).await.map_err(to_error)?;
        let mut run = ScenarioRun::start(&scenario).map_err(to_error)?;
        scheduler::run_in_slices(|| {
            if run.has_work() {
                run.advance();
            }
            !run.has_work()
        })
        .await;
        let mut report = run.create_report(includes_open_lists).map_err(to_error)?;
        report.lists_steps = false;
        let object = JSON::parse(&String::from_utf8_lossy(&serde_json::to_vec(&report).map_err(JsError::from)?))?;
        let get_array = |name: &str| Reflect::get(&object, &name.into()).map(Array::unchecked_from_js);
        let selected = get_array("selected")?;
        let expanded = get_array("expanded")?;
        let mut selections = report.search.selections();
        scheduler::run_in_slices(|| {
            let (names, were_expanded): (Vec<String>, Vec<bool>) = selections.by_ref().take(NAMES_PER_SLICE).unzip();
            // Decoding one string for each name takes several times as long as parsing them together.
            let parsed = serde_json::to_string(&names).ok().and_then(|text| JSON::parse(&text).ok());
            let js_names: Array = parsed.map_or_default(JsCast::unchecked_into);
            for (name, was_expanded) in js_names.iter().zip(were_expanded) {
                selected.push(&name);
                if was_expanded {
                    expanded.push(&name);
                }
            }
            names.len() < NAMES_PER_SLICE
        })
        .await;
        if selections.is_truncated() {
            Reflect::set(&object, &"steps_truncated".into(), &JsValue::TRUE)?;
        }
        Ok(object)
    }

    async fn compute_check(self, text: String, heuristic: Option<String>) -> Result<JsValue, JsValue> {
        let to_error = |error| self.to_scenario_error(&error);
        let scenario = Scenario::from_json(&text).and_then(|scenario| scenario.into_heuristic_check(heuristic));
        let scenario = scenario.map_err(to_error)?;
        let mut check = await_python(|| ScenarioCheck::new(&scenario)).await.map_err(to_error)?;
        scheduler::run_in_slices(|| check.advance(WORK_UNIT)).await;
        let report = serde_json::to_vec(&check.finish().map_err(to_error)?).map_err(JsError::from)?;
        JSON::parse(&String::from_utf8_lossy(&report))
    }

    async fn load_scenario(self, text: String) -> Result<JsValue, JsValue> {
        let scenario = Scenario::from_json(&text).map_err(|error| self.to_scenario_error(&error))?;
        // A graph without a start or a goal opens as unfinished work, but a missing position is an error.
        if let Err(error @ ScenarioError { kind: ScenarioErrorKind::Validation(ValidationError::NoPosition(_)), .. }) =
            scenario.start()
        {
            return Err(self.to_scenario_error(&error));
        }
        self.store.dispatch(Action::FromHost(Action::Open(scenario.clone()).into()));
        self.store.dispatch(Action::SetTab(Tab::Explore));
        let revision = self.store.read().history().revision();
        let is_same_run = || self.store.read().history().revision() == revision;
        let python_result = await_python(|| bind_search(&scenario)).await;
        self.store.wait_while(|state| is_same_run() && state.explorer().has_work()).await;
        // The scenario stays open, with its traceback and its partial run.
        python_result.map_err(|error| self.to_scenario_error(&error))?;
        let failure = self
            .store
            .read()
            .explorer()
            .run()
            .err()
            .filter(|error| !matches!(error.kind, ScenarioErrorKind::Validation(_)))
            .cloned();
        if let Some(error) = failure.filter(|_| is_same_run()) {
            self.store.dispatch(Action::FromHost(Action::Undo.into()));
            return Err(self.to_scenario_error(&error));
        }
        scheduler::wait_for_paint().await;
        Ok(JsValue::UNDEFINED)
    }

    async fn seek_step(self, step: JsValue) -> Result<JsValue, JsValue> {
        let number = step.as_f64().filter(|number| !number.is_nan());
        let step = number.ok_or_else(|| self.to_js_error(&Message::new("api.bad_step")))? as u32;
        if self.store.read().explorer().settings().view == View::Solution {
            let view = View::for_problem(self.store.read().scenario().problem.kind())[0];
            self.store.dispatch(ExplorerAction::SetView(view));
        }
        // An embedded comparison has no other tab to go to.
        if self.store.read().view_settings().is_embedded && self.store.read().is_side_by_side() {
            self.store
                .wait_while(|state| state.is_side_by_side() && state.compare_state().playback().outcome().is_none())
                .await;
        } else {
            self.store.dispatch(Action::SetTab(Tab::Explore));
        }
        self.store.wait_while(|state| state.explorer().is_awaiting_python()).await;
        self.store.dispatch(ExplorerAction::Seek(step));
        self.store.wait_while(|state| state.explorer().is_searching() && state.explorer().position().1 < step).await;
        scheduler::wait_for_paint().await;
        Ok(JsValue::UNDEFINED)
    }
}

#[wasm_bindgen]
impl Mounted {
    /// Resolves to the report of `scenario` without displaying it. `includes_open_lists` adds OPEN at each step.
    pub fn run(&self, scenario: String, includes_open_lists: bool) -> Promise {
        future_to_promise(self.clone().compute_report(scenario, includes_open_lists))
    }

    /// Resolves to the admissibility and consistency of `heuristic`, or else of the heuristic of `scenario`.
    pub fn check(&self, scenario: String, heuristic: Option<String>) -> Promise {
        future_to_promise(self.clone().compute_check(scenario, heuristic))
    }

    /// Displays `scenario` at step 0, and resolves when its search has finished.
    pub fn load(&self, scenario: String) -> Promise {
        future_to_promise(self.clone().load_scenario(scenario))
    }

    /// Displays `step`, clamped to the run, and resolves once it is rendered.
    pub fn seek(&self, step: JsValue) -> Promise {
        future_to_promise(self.clone().seek_step(step))
    }

    #[wasm_bindgen(js_name = setPlaying)]
    pub fn set_playing(&self, is_playing: bool) {
        if self.is_playing() != is_playing {
            self.store.dispatch(ExplorerAction::TogglePlay);
        }
    }

    pub fn step(&self) -> u32 {
        read_position(&self.store.read()).0
    }

    pub fn steps(&self) -> u32 {
        read_position(&self.store.read()).1
    }

    #[wasm_bindgen(js_name = isPlaying)]
    pub fn is_playing(&self) -> bool {
        read_position(&self.store.read()).2
    }

    /// Calls `listener` whenever the step, the step count or the playback state changes.
    #[wasm_bindgen(js_name = onStep)]
    pub fn on_step(&self, listener: Function) {
        let last = Cell::new(read_position(&self.store.read()));
        self.store.watch(move |store| {
            let now = read_position(&store.read());
            if last.replace(now) != now {
                let _ = listener.call0(&JsValue::NULL);
            }
        });
    }

    /// Stores any draft and removes the app from the page.
    pub fn unmount(&self) {
        self.store.flush_records();
        self.store.close();
        if let Some(unmount) = self.unmount.take() {
            unmount();
        }
    }
}

//! Runs any scenario for its report. The report of a user's search also has its comparison with the reference.

use super::{TraceCheck, TraceEnding, UserRun};
use crate::i18n::Lang;
use crate::scenario::{Report, Scenario, ScenarioError, find_run_error};
use crate::search::Timeline;
use crate::task::{Task, WORK_UNIT};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The search of a scenario, followed by the comparison if it is a user's search with a reference.
///
/// ```
/// use searchlab::scenario::Scenario;
/// use searchlab::task::Task;
/// use searchlab::trace::ScenarioRun;
///
/// let scenario = Scenario::from_json(
///     r#"{"version": 1, "problem": {"kind": "puzzle", "start": "123456708", "goal": "123456780"},
///         "strategy": {"kind": "trace", "states": ["123456708"], "reference": {"kind": "bfs"}}}"#,
/// );
/// let mut run = ScenarioRun::start(&scenario.unwrap()).unwrap();
/// run.run_to_completion();
/// let report = serde_json::to_value(run.create_report(false).unwrap()).unwrap();
/// assert_eq!(report["cost"], 1);
/// assert!(report["comparison"]["first_difference"].is_null());
/// ```
pub struct ScenarioRun {
    scenario: Scenario,
    timeline: Box<dyn Timeline>,
    user_run: Option<UserRun>,
    check: Option<TraceCheck>,
}

impl ScenarioRun {
    /// Starts the search of `scenario`, which must be bound if it needs Python.
    pub fn start(scenario: &Scenario) -> Result<ScenarioRun, ScenarioError> {
        let user_run = UserRun::from_scenario(scenario)?;
        let timeline = user_run.as_ref().map_or_else(|| scenario.start_bound(), |run| run.start(scenario))?;
        let check = user_run.as_ref().and_then(|user_run| start_check(scenario, user_run));
        Ok(ScenarioRun { scenario: scenario.clone(), timeline, user_run, check })
    }

    /// The search, for a caller that advances it in its own way.
    pub fn timeline_mut(&mut self) -> &mut dyn Timeline {
        &mut *self.timeline
    }

    /// Returns the report, once the task has no work. `includes_open_lists` adds OPEN before each step.
    ///
    /// # Errors
    ///
    /// Returns the error that stopped the search, if any.
    pub fn create_report(&self, includes_open_lists: bool) -> Result<ScenarioReport<'_>, ScenarioError> {
        let search = Report { run: &*self.timeline, includes_open_lists };
        find_run_error(search.run).map_or(Ok(ScenarioReport { search, run: self, lists_steps: true }), Err)
    }
}

/// Starts to compare `user_run` with the reference of the bound `scenario`. Returns `None` if it has none.
pub fn start_check(scenario: &Scenario, user_run: &UserRun) -> Option<TraceCheck> {
    scenario.user_search.as_ref()?.has_reference.then(|| TraceCheck::new(scenario, &user_run.trace))
}

impl Task for ScenarioRun {
    fn has_work(&self) -> bool {
        self.timeline.stop_reason().is_none() || self.check.has_work()
    }

    fn advance(&mut self) {
        if self.timeline.stop_reason().is_none() {
            self.timeline.advance(WORK_UNIT);
        } else {
            self.check.advance();
        }
    }
}

/// The entries of `search`, and those that only users' code has.
pub struct ScenarioReport<'a> {
    pub search: Report<'a>,
    /// If `false`, the lists of steps are empty, as in [`Report::serialize_without_steps`].
    pub lists_steps: bool,
    run: &'a ScenarioRun,
}

impl Serialize for ScenarioReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ScenarioRun { scenario, timeline, user_run, check } = self.run;
        let mut map = serializer.serialize_map(None)?;
        self.search.write_entries(&mut map, self.lists_steps)?;
        if let Some(comparison) = check.as_ref().and_then(TraceCheck::comparison) {
            map.serialize_entry("comparison", comparison)?;
        }
        if let Some(UserRun { trace, returned_path }) = user_run {
            map.serialize_entry("lines", &trace.lines[..timeline.step_count().0 as usize])?;
            map.serialize_entry("path_error", &returned_path.as_ref().err().map(ToString::to_string))?;
            if let TraceEnding::Failed(failure) = &trace.ending {
                map.serialize_entry("error", &failure.message().text(Lang::En))?;
            }
        }
        if let Some(result) = scenario.job_result() {
            map.serialize_entry("output", &result.output)?;
        }
        map.end()
    }
}

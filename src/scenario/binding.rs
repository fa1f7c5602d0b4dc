//! Attaches the values that a Python job has recorded to the scenario that needs them.

use super::{CodeDrafts, Scenario, ScenarioError, ScenarioErrorKind, UserSearch, UserSource};
use crate::problems::Heuristic;
use crate::python::{self, Binding, Job, JobHandle, JobKind, JobResult, PythonFailure};
use std::rc::Rc;

impl Scenario {
    /// Returns `true` if running the scenario runs Python.
    pub fn needs_python(&self) -> bool {
        self.problem.python().is_some()
            || matches!(self.effective_heuristic(), Heuristic::Python(_))
            || matches!(self.user_search, Some(UserSearch { source: UserSource::Python(_), .. }))
    }

    /// Requests the job of `kind` for this scenario. Returns `None` if the scenario needs no Python.
    pub fn request_job(&self, kind: JobKind) -> Option<JobHandle> {
        if !self.needs_python() {
            return None;
        }
        let scenario = Scenario { code: CodeDrafts::default(), ..self.clone() }.to_json();
        Some(python::request_job(Job { kind, scenario }))
    }

    /// Returns the scenario with the values that its job of `kind` has recorded, or unchanged if it needs no Python.
    ///
    /// # Errors
    ///
    /// [`ScenarioErrorKind::AwaitingPython`] until the job has finished, and [`ScenarioErrorKind::PythonFailed`] if it
    /// has failed.
    pub fn bind(&self, kind: JobKind) -> Result<Scenario, ScenarioError> {
        self.bind_if(kind, |result| result.failure().is_none())
    }

    /// As [`Scenario::bind`] for a search, but accepts a job that failed after its first step, so that the partial run
    /// can be shown. [`Scenario::python_failure`] then gives the failure.
    pub fn bind_partial_search(&self) -> Result<Scenario, ScenarioError> {
        self.bind_if(JobKind::Search, |result| {
            let step_count =
                if self.user_search.is_some() { result.expansions.len() } else { result.selected_count as usize };
            result.failure().is_none() || step_count > 0
        })
    }

    fn bind_if(&self, kind: JobKind, is_usable: impl Fn(&JobResult) -> bool) -> Result<Scenario, ScenarioError> {
        let Some(job) = self.request_job(kind) else {
            return Ok(Scenario { job: Binding::default(), ..self.clone() });
        };
        let Some(result) = job.result().cloned() else {
            return Err(ScenarioError::at_field("", ScenarioErrorKind::AwaitingPython(job)));
        };
        if !is_usable(&result) {
            return Err(ScenarioError::at_field("", ScenarioErrorKind::PythonFailed(job)));
        }
        let mut bound = Scenario { job: Binding(Some(job)), ..self.clone() };
        if let Some(problem) = self.problem.python() {
            bound.problem = problem.bind(result.clone()).into();
        }
        if let Some(heuristic) = &mut bound.python_heuristic {
            *heuristic = heuristic.bind(Rc::new(move |state| result.estimates.get(&state).copied()));
        }
        Ok(bound)
    }

    /// The result of the job to which the scenario is bound.
    pub fn job_result(&self) -> Option<&Rc<JobResult>> {
        self.job.0.as_ref()?.result()
    }

    /// The failure of the job to which the scenario is bound.
    pub fn python_failure(&self) -> Option<&PythonFailure> {
        self.job_result()?.failure()
    }
}

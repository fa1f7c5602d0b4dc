//! The state of a computation that waits for a Python job.

use super::ScenarioError;
use crate::python::JobHandle;

/// Holds the unfinished or failed job that blocks a computation. Resetting it abandons that job.
#[derive(Default)]
pub struct JobWait(Option<ScenarioError>);

impl JobWait {
    /// Returns `result`, or `None` if it is the error of a job, which then blocks the computation.
    pub fn intercept<T>(&mut self, result: Result<T, ScenarioError>) -> Option<Result<T, ScenarioError>> {
        self.0 = result.as_ref().err().filter(|error| error.job().is_some()).cloned();
        self.0.is_none().then_some(result)
    }

    /// As [`JobWait::intercept`], for the `result` of binding a scenario, which has no other errors.
    pub fn accept<T>(&mut self, result: Result<T, ScenarioError>) -> Option<T> {
        self.intercept(result)?.ok()
    }

    /// Returns `true` until the job has finished, and after a failure until it is queued again.
    pub fn is_blocked(&self) -> bool {
        self.0.as_ref().is_some_and(|error| !error.should_retry())
    }

    pub fn job(&self) -> Option<&JobHandle> {
        self.0.as_ref()?.job()
    }

    /// Returns `true` if the job is queued or running.
    pub fn is_pending(&self) -> bool {
        self.job().is_some_and(|job| !job.is_finished())
    }

    /// Abandons the job unless it has finished. The computation requests it again when it next advances.
    pub fn release_pending_job(&mut self) {
        if self.is_pending() {
            self.0 = None;
        }
    }
}

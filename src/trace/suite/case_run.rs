//! Runs the program on one problem, and judges the result.

use super::case_list::has_reference;
use super::designed_graph::minimizes_cost;
use super::{CaseFailure, CaseOrigin, CaseStatus, SuiteTrigger};
use crate::python::{self, JobHandle, JobKind, Limit, PythonFailure};
use crate::scenario::Scenario;
use crate::search::{Algorithm, RunOutcome, RunStatus, Timeline};
use crate::task::{Task, WORK_UNIT};
use crate::trace::{TraceCheck, TraceComparison, UserRun, Verdict};

enum Stage {
    AwaitingJob,
    Comparing(Box<TraceCheck>),
    /// A program without a reference has found no solution, and this search decides whether there is one.
    SeekingSolution(Box<dyn Timeline>),
}

pub struct CaseRun {
    scenario: Scenario,
    origin: CaseOrigin,
    trigger: SuiteTrigger,
    job: Option<JobHandle>,
    stage: Stage,
}

/// Returns `true` if `failure` says nothing about the program.
fn is_interruption(failure: &PythonFailure) -> bool {
    matches!(failure, PythonFailure::Stopped | PythonFailure::NotRerun | PythonFailure::Runtime(_))
}

impl CaseRun {
    /// Requests the job of `scenario`.
    pub fn new(scenario: Scenario, origin: CaseOrigin, trigger: SuiteTrigger) -> CaseRun {
        let retry_if_interrupted = |job: JobHandle| {
            let needs_retry = trigger == SuiteTrigger::User && job.failure().is_some_and(is_interruption);
            if needs_retry { python::retry_job(&job) } else { job }
        };
        let job = scenario.request_job(JobKind::Search).map(retry_if_interrupted);
        CaseRun { scenario, origin, trigger, job, stage: Stage::AwaitingJob }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn python_failure(&self) -> Option<&PythonFailure> {
        self.job.as_ref()?.failure()
    }

    /// Returns `false` while the job is unfinished.
    pub fn is_ready(&self) -> bool {
        self.job.as_ref().is_none_or(JobHandle::is_finished)
    }

    /// Does one unit of work, and returns the result once there is one. Requires [`CaseRun::is_ready`].
    pub fn advance(&mut self) -> Option<CaseStatus> {
        match &mut self.stage {
            Stage::AwaitingJob => self.read_job(),
            Stage::Comparing(check) if check.has_work() => {
                check.advance();
                None
            }
            Stage::Comparing(check) => {
                let comparison = check.comparison()?.clone();
                Some(self.judge_comparison(&comparison))
            }
            Stage::SeekingSolution(run) => {
                run.advance(WORK_UNIT)?;
                Some(match RunOutcome::from_run(&**run).status {
                    RunStatus::Solved(_) => CaseStatus::Failed(CaseFailure::from_missed_solution()),
                    RunStatus::Exhausted => CaseStatus::Passed,
                    RunStatus::Cutoff | RunStatus::Interrupted { .. } => CaseStatus::Skipped,
                })
            }
        }
    }

    fn read_job(&mut self) -> Option<CaseStatus> {
        let Some(job) = &self.job else { return Some(CaseStatus::Skipped) };
        if job.is_replaced() {
            self.job = self.scenario.request_job(JobKind::Search);
            return None;
        }
        match job.failure() {
            Some(PythonFailure::NotRerun) if self.trigger == SuiteTrigger::User && !job.is_explicit() => {
                self.job = Some(python::retry_job(job));
                return None;
            }
            Some(failure) if is_interruption(failure) => return Some(CaseStatus::Skipped),
            _ => {}
        }
        let job_status = job.failure().map(|failure| CaseStatus::Failed(CaseFailure::from_python_failure(failure)));
        let user_run = self.scenario.bind_partial_search().ok().and_then(|bound| {
            let user_run = UserRun::from_scenario(&bound).ok()??;
            Some((bound, user_run))
        });
        let Some((bound, user_run)) = user_run else { return job_status.or(Some(CaseStatus::Skipped)) };
        if has_reference(&bound) {
            self.stage = Stage::Comparing(Box::new(TraceCheck::new(&bound, &user_run.trace)));
            return None;
        }
        match user_run.returned_path {
            _ if job_status.is_some() => job_status,
            Ok(Some(_)) => Some(CaseStatus::Passed),
            Err(_) => Some(CaseStatus::Failed(CaseFailure::from_invalid_path())),
            Ok(None) => {
                let Ok(run) = Scenario::new(bound.problem, Algorithm::Bfs).start_bound() else {
                    return Some(CaseStatus::Skipped);
                };
                self.stage = Stage::SeekingSolution(run);
                None
            }
        }
    }

    fn judge_comparison(&self, comparison: &TraceComparison) -> CaseStatus {
        let python_failure = self.python_failure();
        let is_at_expansion_limit = matches!(python_failure, Some(PythonFailure::Limit(Limit::Expansions(_), _)));
        match comparison.verdict {
            Verdict::Correct => CaseStatus::Passed,
            Verdict::Unverified => CaseStatus::Skipped,
            Verdict::Unfinished if is_at_expansion_limit && self.origin == CaseOrigin::CurrentProblem => {
                CaseStatus::Skipped
            }
            // The reference can take as long under another order of ties, as a tree search does on a cycle.
            Verdict::Unfinished if is_at_expansion_limit => CaseStatus::Passed,
            Verdict::Unfinished | Verdict::DifferentExpansion | Verdict::WrongResult => {
                let minimizes_cost = minimizes_cost(self.scenario.resolved_algorithm());
                CaseStatus::Failed(CaseFailure::from_comparison(comparison, python_failure, minimizes_cost))
            }
        }
    }
}

//! The test suite of a user's search: designed graphs, the problem on screen, and seeded random graphs.

mod case;
mod case_list;
mod case_run;
mod designed_graph;
mod failure;
mod shrinker;

pub use case::{CaseOrigin, CaseStatus, TestCase};
pub use failure::{CaseFailure, FailureKind};

use super::Misconception;
use crate::i18n::Message;
use crate::python::{InterfaceErrorKind, Limit, PythonFailure, SourceFile};
use crate::scenario::{Scenario, UserSource};
use crate::search::Textbook;
use crate::task::Task;
use case_list::{create_graph_scenario, list_cases};
use case_run::CaseRun;
use shrinker::Shrinker;
use std::collections::VecDeque;

/// Who started a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuiteTrigger {
    /// The user pressed Run, so a job that was stopped or blocked earlier runs again.
    User,
    /// A scenario was opened or restored.
    Automatic,
}

enum SuiteStep {
    Test(usize),
    /// Reduces the graph of the case with this index, if it has failed.
    Shrink(usize),
}

struct ActiveRun {
    case_index: usize,
    run: CaseRun,
    /// `Some` if `run` tests a reduced graph instead of the case itself.
    shrinker: Option<Shrinker>,
}

/// Runs a user's program on each case, one job at a time. Dropping it abandons the current job.
///
/// [`Task::has_work`] is `false` while it waits for a job, so use [`TestSuite::is_finished`] to detect the end.
pub struct TestSuite {
    cases: Vec<TestCase>,
    trigger: SuiteTrigger,
    remaining_steps: VecDeque<SuiteStep>,
    active: Option<ActiveRun>,
}

impl TestSuite {
    /// Returns the suite for the program, reference, textbook and rules of `scenario`, or `None` if its search is not
    /// written in Python. `problem_title` names the case that is `scenario` itself.
    pub fn new(scenario: &Scenario, problem_title: Message, trigger: SuiteTrigger) -> Option<TestSuite> {
        let UserSource::Python(_) = scenario.user_search.as_ref()?.source else { return None };
        let cases = list_cases(scenario, problem_title);
        let select_indexes = |origin| (0..cases.len()).filter(|&index| cases[index].origin == origin).collect();
        // The job of the problem on screen has already been requested, and its failure may make the others pointless.
        let [current, designed, random]: [Vec<usize>; 3] =
            [CaseOrigin::CurrentProblem, CaseOrigin::Designed, CaseOrigin::Random].map(select_indexes);
        let tests = current.iter().chain(&designed).chain(&random).copied().map(SuiteStep::Test);
        let remaining_steps = tests.chain(random.iter().copied().map(SuiteStep::Shrink)).collect();
        Some(TestSuite { cases, trigger, remaining_steps, active: None })
    }

    /// The designed graphs in ascending size, the problem on screen, and the random graphs. An index never changes.
    pub fn cases(&self) -> &[TestCase] {
        &self.cases
    }

    pub fn is_finished(&self) -> bool {
        self.active.is_none() && self.remaining_steps.is_empty()
    }

    /// Abandons the current job, and skips the cases that have no result.
    pub fn stop(&mut self) {
        self.active = None;
        self.remaining_steps.clear();
        for case in self.cases.iter_mut().filter(|case| case.status == CaseStatus::Pending) {
            case.status = CaseStatus::Skipped;
        }
    }

    pub fn passed_count(&self) -> usize {
        self.cases.iter().filter(|case| case.status == CaseStatus::Passed).count()
    }

    /// Returns the heading of the list, such as "Tests: 7 of 10 pass".
    pub fn describe_progress(&self) -> Message {
        let pending_count = self.cases.iter().filter(|case| case.status == CaseStatus::Pending).count();
        let message = match pending_count {
            0 => Message::new("suite.summary").count(self.passed_count()),
            _ => Message::new("suite.progress").count(self.cases.len() - pending_count),
        };
        message.with("total", self.cases.len())
    }

    /// Returns the index of the failed case with the smallest problem.
    pub fn find_smallest_failure(&self) -> Option<usize> {
        let failed_indexes = (0..self.cases.len()).filter(|&index| self.cases[index].failure().is_some());
        failed_indexes.min_by_key(|&index| self.cases[index].problem_size())
    }

    /// Returns the mistakes that explain the most failures, followed by those that best explain the remaining ones.
    pub fn find_likely_mistakes(&self) -> Vec<Misconception> {
        let mut unexplained: Vec<&CaseFailure> = self.cases.iter().filter_map(TestCase::failure).collect();
        let mut mistakes = Vec::new();
        loop {
            let count_failures = |mistake: &Misconception| {
                unexplained.iter().filter(|failure| failure.likely_mistakes.contains(mistake)).count()
            };
            let candidates = Misconception::IN_PROGRAMS.iter();
            let Some(max_count @ 1..) = candidates.clone().map(count_failures).max() else { return mistakes };
            mistakes.extend(candidates.filter(|mistake| count_failures(mistake) == max_count));
            unexplained.retain(|failure| !failure.likely_mistakes.iter().any(|mistake| mistakes.contains(mistake)));
        }
    }

    /// Returns the other textbooks under which every failed case is correct. Empty if no case has failed.
    pub fn find_matching_textbooks(&self) -> Vec<Textbook> {
        let mut failures = self.cases.iter().filter_map(TestCase::failure);
        let mut textbooks = failures.next().map_or_default(|failure| failure.matching_textbooks.clone());
        for failure in failures {
            textbooks.retain(|textbook| failure.matching_textbooks.contains(textbook));
        }
        textbooks
    }

    fn start_step(&mut self, step: SuiteStep) {
        match step {
            SuiteStep::Test(case_index) => {
                let run =
                    CaseRun::new(self.cases[case_index].scenario.clone(), self.cases[case_index].origin, self.trigger);
                self.active = Some(ActiveRun { case_index, run, shrinker: None });
            }
            SuiteStep::Shrink(case_index) => {
                let case = &self.cases[case_index];
                if let (Some(_), Some(graph)) = (case.failure(), case.scenario.problem.graph()) {
                    self.start_candidate(case_index, Shrinker::new((**graph).clone()));
                }
            }
        }
    }

    /// Starts the run on the next graph that `shrinker` proposes, if there is one.
    fn start_candidate(&mut self, case_index: usize, mut shrinker: Shrinker) {
        let base = &self.cases[case_index].scenario;
        let scenario = std::iter::from_fn(|| shrinker.propose_candidate()).find_map(|g| create_graph_scenario(base, g));
        let run = scenario.map(|scenario| CaseRun::new(scenario, CaseOrigin::Random, self.trigger));
        self.active = run.map(|run| ActiveRun { case_index, run, shrinker: Some(shrinker) });
    }

    fn finish_run(&mut self, ActiveRun { case_index, run, shrinker }: ActiveRun, status: CaseStatus) {
        let case = &mut self.cases[case_index];
        let ends_suite = run.python_failure().is_some_and(|failure| would_repeat(failure, case.origin));
        match shrinker {
            None => case.status = status,
            Some(_) if ends_suite => {}
            Some(mut shrinker) => {
                if let CaseStatus::Failed(failure) = status
                    && let Some(graph) = run.scenario().problem.graph()
                    && case.try_reduce(run.scenario(), failure)
                {
                    shrinker.accept_candidate((**graph).clone());
                }
                self.start_candidate(case_index, shrinker);
            }
        }
        if ends_suite {
            self.stop();
        }
    }
}

/// Returns `true` if the other cases should not run after `failure` in a case of `origin`.
fn would_repeat(failure: &PythonFailure, origin: CaseOrigin) -> bool {
    match failure {
        PythonFailure::Stopped | PythonFailure::NotRerun | PythonFailure::Runtime(_) => true,
        // These limits cost a restart of the runtime. The problem on screen may reach one only because it is large.
        PythonFailure::Limit(Limit::Stall, _) => true,
        PythonFailure::Limit(Limit::Time | Limit::Memory, _) => origin != CaseOrigin::CurrentProblem,
        PythonFailure::Exception(exception) => exception.traceback.first().is_some_and(|frame| {
            // The program failed while it was compiled or imported, before it saw a problem.
            frame.function == "<module>" && frame.location.file == SourceFile::Search
        }),
        PythonFailure::Interface(error) => {
            use InterfaceErrorKind::*;
            // On the problem on screen, these may concern its own source or the heuristic's.
            origin != CaseOrigin::CurrentProblem && matches!(error.kind, MissingFunction | NoFunctions | Signature)
        }
        PythonFailure::Limit(..) => false,
    }
}

impl Task for TestSuite {
    fn has_work(&self) -> bool {
        self.active.as_ref().map_or(!self.remaining_steps.is_empty(), |active| active.run.is_ready())
    }

    fn advance(&mut self) {
        if let Some(mut active) = self.active.take() {
            match active.run.advance() {
                Some(status) => self.finish_run(active, status),
                None => self.active = Some(active),
            }
        } else if let Some(step) = self.remaining_steps.pop_front() {
            self.start_step(step);
        }
    }
}

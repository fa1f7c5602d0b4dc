//! The test suite of the document's search, and the run of the case that the user has chosen.

use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::state::{Explorer, ExplorerMode};
use crate::task::Task;
use crate::trace::suite::{CaseOrigin, CaseStatus, SuiteTrigger, TestSuite};

pub struct CaseExplorer {
    /// An index into [`TestSuite::cases`].
    pub case_index: usize,
    /// The case's title when it was chosen. The suite may reduce the case afterwards.
    pub title: Message,
    pub explorer: Explorer,
}

#[derive(Default)]
pub struct TestState {
    suite: Option<TestSuite>,
    case_explorer: Option<CaseExplorer>,
    /// Whether the user pressed Run, so that the next suite repeats jobs that were stopped earlier.
    is_requested: bool,
}

impl TestState {
    pub fn suite(&self) -> Option<&TestSuite> {
        self.suite.as_ref()
    }

    /// The case whose run replaces that of the document on screen.
    pub fn case_explorer(&self) -> Option<&CaseExplorer> {
        self.case_explorer.as_ref()
    }

    pub(in crate::state) fn explorer_mut(&mut self) -> Option<&mut Explorer> {
        self.case_explorer.as_mut().map(|case| &mut case.explorer)
    }

    /// Returns `true` until every case has a result. The suite then reduces its failed cases in the background.
    pub fn is_running(&self) -> bool {
        self.suite.iter().flat_map(TestSuite::cases).any(|case| case.status == CaseStatus::Pending)
    }

    /// Discards the results. `is_requested` says that the user pressed Run.
    pub(in crate::state) fn reset(&mut self, is_requested: bool) {
        *self = TestState { is_requested, ..TestState::default() };
    }

    /// Starts the suite for the Python search of `scenario`, whose own case is named `problem_title`.
    pub(in crate::state) fn start(&mut self, scenario: &Scenario, problem_title: Message) {
        let trigger = if self.is_requested { SuiteTrigger::User } else { SuiteTrigger::Automatic };
        self.suite = TestSuite::new(scenario, problem_title, trigger);
    }

    pub(super) fn stop(&mut self) {
        if let Some(suite) = &mut self.suite {
            suite.stop();
        }
    }

    /// Plays the case at `case_index`. `None`, like the case of the document's own problem, returns to the document.
    pub(in crate::state) fn show_case(&mut self, case_index: Option<usize>) {
        let case = self.suite.as_ref().zip(case_index).and_then(|(suite, index)| suite.cases().get(index));
        let case = case.filter(|case| case.origin != CaseOrigin::CurrentProblem);
        self.case_explorer = case.zip(case_index).map(|(case, case_index)| {
            let mut explorer = Explorer::new(case.scenario.clone());
            explorer.set_mode(ExplorerMode::ReadOnly);
            CaseExplorer { case_index, title: case.title(), explorer }
        });
    }
}

/// The chosen case's run comes before the remaining cases.
impl Task for TestState {
    fn has_work(&self) -> bool {
        self.case_explorer.as_ref().is_some_and(|case| case.explorer.has_work()) || self.suite.has_work()
    }

    fn advance(&mut self) {
        match self.explorer_mut().filter(|explorer| explorer.has_work()) {
            Some(explorer) => {
                explorer.advance();
                explorer.finish_slice();
            }
            None => self.suite.advance(),
        }
    }
}

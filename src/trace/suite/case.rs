//! One problem of the suite, and the program's result on it.

use super::CaseFailure;
use crate::i18n::Message;
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseOrigin {
    Designed,
    /// The problem on screen.
    CurrentProblem,
    Random,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseStatus {
    Pending,
    Passed,
    Failed(CaseFailure),
    /// The case did not run to a verdict: the suite was stopped, or the problem is too large to decide.
    Skipped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TestCase {
    pub origin: CaseOrigin,
    /// The user's search on this case's problem, which an explorer can play. It is not bound.
    pub scenario: Scenario,
    pub status: CaseStatus,
    title: Message,
    /// Whether `scenario` has a subgraph of the original graph.
    is_reduced: bool,
}

impl TestCase {
    pub(super) fn new(origin: CaseOrigin, title: Message, scenario: Scenario) -> TestCase {
        TestCase { origin, scenario, status: CaseStatus::Pending, title, is_reduced: false }
    }

    pub fn title(&self) -> Message {
        let title = self.title.clone();
        if self.is_reduced { Message::new("suite.case.reduced").with_message("title", title) } else { title }
    }

    /// Returns the title and the reason of any failure, such as "Romania: cost 450, expected 418".
    pub fn describe(&self) -> Message {
        let Some(failure) = self.failure() else { return self.title() };
        Message::new("suite.failed_case")
            .with_message("title", self.title())
            .with_message("reason", failure.reason.clone())
    }

    pub fn failure(&self) -> Option<&CaseFailure> {
        match &self.status {
            CaseStatus::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// `(vertex_count, edge_count)`. A problem that is not a graph counts as larger than every graph.
    pub(super) fn problem_size(&self) -> (usize, usize) {
        let graph = self.scenario.problem.state_graph();
        graph.map_or((usize::MAX, 0), |graph| (graph.vertices.len(), graph.edges.len()))
    }

    /// Adopts the smaller `scenario` if its `failure` is the same as this case's. Returns whether it did.
    pub(super) fn try_reduce(&mut self, scenario: &Scenario, failure: CaseFailure) -> bool {
        let CaseStatus::Failed(original) = &mut self.status else { return false };
        if !failure.reproduces(original) {
            return false;
        }
        // More mistakes are indistinguishable on a smaller graph, so the original diagnosis is the more specific.
        original.reason = failure.reason;
        self.scenario = scenario.clone();
        self.is_reduced = true;
        true
    }
}

//! Checks the course's six theorems on the current run while the Theory panel is open.

use crate::analysis::Distances;
use crate::comparison::{TheoremChecker, TheoremResult};
use crate::i18n::Message;
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::python::{JobHandle, JobKind};
use crate::scenario::python_analysis::bind_analysis;
use crate::scenario::{JobWait, Scenario, describe_scenario_error};
use crate::search::{StateId, Step};
use crate::task::WORK_UNIT;
use std::rc::Rc;

#[derive(Default)]
enum CheckStage {
    #[default]
    NotStarted,
    /// Computing h* and g* of the problem, which knows all its states.
    ComputingDistances(AnyProblem, Box<[Distances; 2]>),
    Checking(Box<TheoremChecker>),
    Ready(Box<TheoremChecker>),
    Unavailable(Message),
}

#[derive(Default)]
pub struct TheoremState {
    stage: CheckStage,
    wait: JobWait,
    /// The result of each theorem at the current step.
    results: Vec<TheoremResult>,
    /// The index of the theorem whose witnesses are highlighted in the views and tables.
    pub highlighted_index: Option<usize>,
}

impl TheoremState {
    /// Discards the results for a new run, and keeps the highlighted theorem.
    pub(super) fn restart(&mut self) {
        *self = TheoremState { highlighted_index: self.highlighted_index, ..TheoremState::default() };
    }

    pub(super) fn has_work(&self) -> bool {
        !matches!(self.stage, CheckStage::Ready(_) | CheckStage::Unavailable(_)) && !self.wait.is_blocked()
    }

    pub(super) fn job(&self) -> Option<&JobHandle> {
        self.wait.job()
    }

    /// Returns the result of each theorem at the current step, or a message that says why there is none.
    pub(super) fn results(&self) -> Result<&[TheoremResult], Message> {
        match &self.stage {
            CheckStage::Unavailable(reason) => Err(reason.clone()),
            CheckStage::Ready(_) => Ok(&self.results),
            _ => Err(Message::new("theory_panel.working")),
        }
    }

    /// Returns `true` if `state` is a witness of the highlighted theorem.
    pub(super) fn is_witness(&self, state: StateId) -> bool {
        let result = self.highlighted_index.and_then(|index| self.results.get(index));
        result.is_some_and(|result| result.witnesses.iter().any(|witness| witness.state == state))
    }

    /// Checks the theorems at `step`, or clears the results if that is `None`.
    pub(super) fn check_step(&mut self, step: Option<Step>) {
        self.results = match (&self.stage, step) {
            (CheckStage::Ready(checker), Some(step)) => checker.check_all(step).map(Vec::from).unwrap_or_default(),
            _ => Vec::new(),
        };
    }

    /// Does one unit of work on checking the theorems for the bound `scenario`.
    pub(super) fn advance(&mut self, scenario: &Scenario) {
        let too_large = || CheckStage::Unavailable(Message::new("theory_panel.too_large"));
        self.stage = match std::mem::take(&mut self.stage) {
            CheckStage::NotStarted if scenario.user_search.is_some() => {
                CheckStage::Unavailable(Message::new("theory_panel.user_search"))
            }
            CheckStage::NotStarted if !scenario.resolved_algorithm().uses_open_closed() => {
                CheckStage::Unavailable(Message::new("theory_panel.other"))
            }
            CheckStage::NotStarted => {
                // The check of any heuristic records the whole space of a Python problem.
                let bound = bind_analysis(&scenario.problem, &BuiltinHeuristic::Zero.into(), JobKind::Check);
                let Some(Scenario { problem, .. }) = self.wait.accept(bound) else { return };
                match Distances::to_goals(&problem).zip(Distances::from_starts(&problem)) {
                    Some(distance_tables) => CheckStage::ComputingDistances(problem, Box::new(distance_tables.into())),
                    None => too_large(),
                }
            }
            CheckStage::ComputingDistances(problem, mut distance_tables) => {
                if !distance_tables.iter_mut().all(|distances| distances.advance(WORK_UNIT)) {
                    CheckStage::ComputingDistances(problem, distance_tables)
                } else if distance_tables.iter().all(Distances::is_exact) {
                    let [h_star, g_star] = distance_tables.map(Rc::new);
                    match TheoremChecker::with_whole_problem(scenario, problem, h_star, g_star, BuiltinHeuristic::Zero)
                    {
                        Ok(checker) => CheckStage::Checking(Box::new(checker)),
                        Err(error) => CheckStage::Unavailable(describe_scenario_error(&error)),
                    }
                } else {
                    too_large()
                }
            }
            CheckStage::Checking(mut checker) => {
                if checker.advance(WORK_UNIT) {
                    CheckStage::Ready(checker)
                } else {
                    CheckStage::Checking(checker)
                }
            }
            finished => finished,
        };
    }
}

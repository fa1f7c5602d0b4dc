//! The context in which a question is instantiated, and the checks that several question types share.

use super::MAX_OPEN_SIZE;
use crate::homework::generate::Limits;
use crate::homework::trace_grading::{MAX_ORDERS, SearchVariant, Stepper, list_nodes};
use crate::homework::{QuestionError, TiePolicy};
use crate::problems::graph::Graph;
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::rng::SeededRng;
use crate::scenario::Scenario;
use crate::search::{Algorithm, Cost, Step, StopReason, Timeline};
use std::rc::Rc;

pub struct QuestionContext<'a> {
    pub variant: &'a mut SearchVariant,
    /// `Some` if the problem is generated.
    pub limits: Option<&'a Limits>,
    pub rng: &'a mut SeededRng,
}

impl QuestionContext<'_> {
    pub fn graph(&self) -> Result<Rc<Graph>, QuestionError> {
        if let AnyProblem::Graph(graph) = self.variant.problem() {
            Ok(graph.clone())
        } else {
            Err(QuestionError::NeedsGraph)
        }
    }

    /// Switches the scenario to A*. If it was a blind search on a graph, the graph's table becomes the heuristic.
    pub fn switch_to_astar(&mut self) -> Result<(), QuestionError> {
        self.variant.scenario = self.variant.scenario.clone().into_heuristic_check(None)?;
        self.variant.scenario.start()?;
        if self.variant.scenario.selected_heuristic() == BuiltinHeuristic::Zero {
            Err(QuestionError::NeedsHeuristic)
        } else {
            Ok(())
        }
    }

    /// Runs the search with the scenario's rules. Fails if it exceeds `max_steps` or violates the generator's limits.
    pub fn run_search(&self, max_steps: u32) -> Result<Box<dyn Timeline>, QuestionError> {
        let scenario = &self.variant.scenario;
        if scenario.all_solutions || scenario.strategy.algorithm == Algorithm::Manual {
            return Err(QuestionError::NoUniqueAnswer);
        }
        let max_steps = self.limits.map_or(max_steps, |limits| max_steps.min(*limits.steps.end()));
        let run = Scenario { max_selected: max_steps, ..scenario.clone() }.run()?;
        if matches!(run.stop_reason(), Some(StopReason::Budget | StopReason::MemoryLimit)) {
            return Err(QuestionError::TooManySteps { limit: max_steps });
        }
        if run.step_count() == Step::START {
            return Err(QuestionError::EmptySearch);
        }
        if let Some(limits) = self.limits {
            limits.check(&*run)?;
            if limits.no_ties && self.has_ties() {
                return Err(QuestionError::OutsideLimits);
            }
        }
        Ok(run)
    }

    fn has_ties(&self) -> bool {
        let variant = SearchVariant { tie_policy: TiePolicy::Any, ..self.variant.clone() };
        if !variant.selects_from_open() {
            return false;
        }
        let Some(mut stepper) = Stepper::new(&variant) else { return false };
        while stepper.list_choices(&[]).len() < 2 && stepper.select_next().is_some() {}
        !stepper.is_finished()
    }

    /// Runs the search for a question that asks for every value on OPEN. Fails if that is impractical by hand.
    pub fn run_tabulated_search(&self) -> Result<Box<dyn Timeline>, QuestionError> {
        if !self.variant.selects_from_open() && self.variant.scenario.strategy.algorithm != Algorithm::Manual {
            return Err(QuestionError::NeedsOpen(self.variant.scenario.strategy.algorithm));
        }
        let run = self.run_search(30)?;
        if run.totals().peak_open > MAX_OPEN_SIZE {
            return Err(QuestionError::OpenTooLarge { limit: MAX_OPEN_SIZE });
        }
        list_nodes(&*run).try_for_each(|id| check_decimal_places(run.node(id, run.step_count()).key))?;
        Ok(run)
    }

    /// Runs every search that the tie policy allows, for a question about the result. The first run follows the rules.
    pub fn run_all_searches(&mut self) -> Result<Vec<Box<dyn Timeline>>, QuestionError> {
        let run = self.run_search(200)?;
        // A misconception can lengthen a search far beyond what any student would have computed.
        self.variant.scenario.max_selected = 3 * run.step_count().0 + 20;
        if self.variant.tie_policy == TiePolicy::ByRules {
            return Ok(vec![run]);
        }
        let runs: Vec<_> = self.variant.runs().collect();
        if runs.len() > MAX_ORDERS || runs.iter().any(|run| !run.is_complete()) {
            return Err(QuestionError::TooManyOrders { limit: MAX_ORDERS });
        }
        Ok(runs)
    }
}

/// Fails if `value` has more than two decimal places, which is too many to compute by hand.
pub fn check_decimal_places(value: Cost) -> Result<(), QuestionError> {
    if value.signed_millionths() % 10_000 == 0 { Ok(()) } else { Err(QuestionError::TooManyDecimals) }
}

//! The JSON output of `searchlab check`, with counterexamples by state name.

use super::json_writer::ExactCost;
use super::python_analysis::{bind_analysis, create_check};
use super::{Scenario, ScenarioError, ScenarioErrorKind, ScenarioOverrides};
use crate::analysis::{ConsistencyViolation, HeuristicCheck, HeuristicReport, HeuristicSample, Scope};
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, ProblemKind};
use crate::python::JobKind;
use crate::search::{Algorithm, Strategy};
use serde::Serialize;

#[derive(Serialize)]
pub struct CheckReport {
    /// `None` if unknown. The same holds for `consistent`.
    #[serde(rename = "admissible")]
    admissible: Option<bool>,
    #[serde(rename = "consistent")]
    consistent: Option<bool>,
    #[serde(rename = "heuristic")]
    heuristic: String,
    /// Whether every state was checked. If not, a `true` above comes from a proof.
    #[serde(rename = "complete")]
    complete: bool,
    #[serde(rename = "states")]
    states: u32,
    #[serde(rename = "overestimate")]
    overestimate: Option<Overestimate>,
    #[serde(rename = "inconsistency")]
    inconsistency: Option<Inconsistency>,
}

#[derive(Serialize)]
struct Overestimate {
    #[serde(rename = "state")]
    state: String,
    #[serde(rename = "h")]
    h: ExactCost,
    #[serde(rename = "h_star")]
    h_star: Option<ExactCost>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Inconsistency {
    Goal {
        #[serde(rename = "goal")]
        goal: String,
        #[serde(rename = "h")]
        h: ExactCost,
    },
    Edge {
        #[serde(rename = "from")]
        from: String,
        #[serde(rename = "to")]
        to: String,
        #[serde(rename = "cost")]
        cost: ExactCost,
        #[serde(rename = "h_from")]
        h_from: ExactCost,
        #[serde(rename = "h_to")]
        h_to: ExactCost,
    },
}

impl CheckReport {
    pub fn new(problem: &AnyProblem, heuristic: &Heuristic, report: &HeuristicReport) -> CheckReport {
        let overestimate = |&HeuristicSample { state, h, h_star }: &HeuristicSample| Overestimate {
            state: problem.name(state),
            h: ExactCost(h),
            h_star: h_star.map(ExactCost),
        };
        let inconsistency = |violation: &ConsistencyViolation| match *violation {
            ConsistencyViolation::Goal(goal) => {
                Inconsistency::Goal { goal: problem.name(goal.state), h: ExactCost(goal.h) }
            }
            ConsistencyViolation::Edge { from, to, h_to, cost, .. } => Inconsistency::Edge {
                from: problem.name(from.state),
                to: problem.name(to),
                cost: ExactCost(cost),
                h_from: ExactCost(from.h),
                h_to: ExactCost(h_to),
            },
        };
        CheckReport {
            admissible: report.admissible.holds(),
            consistent: report.consistent.holds(),
            heuristic: heuristic.to_string(),
            complete: report.scope == Scope::AllStates,
            states: report.state_count,
            overestimate: report.admissible.counterexample().map(overestimate),
            inconsistency: report.consistent.counterexample().map(inconsistency),
        }
    }
}

/// The resumable computation behind the command line's `check` and the page's `searchlab.check`.
pub struct ScenarioCheck {
    /// Bound, so that it names the states of a Python problem.
    scenario: Scenario,
    check: HeuristicCheck,
}

impl ScenarioCheck {
    /// Prepares to check the heuristic of `scenario`, which is a result of [`Scenario::into_heuristic_check`].
    ///
    /// # Errors
    ///
    /// As [`Scenario::bind`].
    pub fn new(scenario: &Scenario) -> Result<ScenarioCheck, ScenarioError> {
        let scenario = bind_analysis(&scenario.problem, &scenario.selected_heuristic(), JobKind::Check)?;
        Ok(ScenarioCheck { check: create_check(&scenario), scenario })
    }

    /// Advances by about `work` units. Returns `true` once the check has finished.
    pub fn advance(&mut self, work: u32) -> bool {
        self.check.advance(work)
    }

    /// Does the remaining work and returns the report.
    pub fn finish(mut self) -> Result<CheckReport, ScenarioError> {
        let report =
            self.check.finish().map_err(|error| ScenarioError::at_field("", ScenarioErrorKind::Validation(error)))?;
        Ok(CheckReport::new(&self.scenario.problem, &self.scenario.selected_heuristic(), &report))
    }
}

impl Scenario {
    /// Returns this scenario under A*, with `heuristic` if given and its own heuristic otherwise. Under an uninformed
    /// algorithm, a graph defaults to its h table, and a Python problem to its own heuristic.
    pub fn into_heuristic_check(mut self, heuristic: Option<String>) -> Result<Scenario, ScenarioError> {
        match self.problem.kind() {
            _ if self.strategy.algorithm.supports_heuristic() => {}
            ProblemKind::Graph => self.set_heuristic(BuiltinHeuristic::Table.into()),
            ProblemKind::Python => self.set_heuristic(BuiltinHeuristic::Problem.into()),
            _ => {}
        }
        self.user_search = None;
        self.set_strategy(Strategy::new(Algorithm::Astar));
        ScenarioOverrides { heuristic, ..ScenarioOverrides::default() }.apply(self)
    }
}

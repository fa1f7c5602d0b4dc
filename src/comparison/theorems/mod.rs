//! The course's six theorems about A*, checked at any step of a run.
//!
//! f is the algorithm's key if it has an f, and otherwise g + h, with h = 0 for an uninformed search.

mod assumptions;
mod checks;
mod dominance;
mod run_index;

pub use assumptions::AssumptionViolation;

use super::COMPARISON_MAX_SELECTED;
use super::expansions::{Expansions, STEP_WORK};
use crate::analysis::{Distances, heuristic_messages};
use crate::i18n::Message;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic};
use crate::python::Binding;
use crate::scenario::{Scenario, ScenarioError};
use crate::search::{Algorithm, Cost, Measure, Node, NodeId, Overrides, StateId, Step, Timeline};
use run_index::RunIndex;
use std::rc::Rc;

/// The maximum number of witnesses of one check.
const MAX_WITNESSES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TheoremStatus {
    Holds,
    Fails,
    NotYet,
    NotApplicable,
}

/// A node that exists at the finding's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Witness {
    pub node: NodeId,
    pub state: StateId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TheoremResult {
    pub statement: Message,
    pub status: TheoremStatus,
    /// The values involved and, for a failure, the violated assumption.
    pub explanation: Message,
    pub violation: Option<AssumptionViolation>,
    pub witnesses: Vec<Witness>,
}

/// The result of a check, without the theorem's statement.
struct CheckResult {
    status: TheoremStatus,
    message: Message,
    violation: Option<AssumptionViolation>,
    nodes: Vec<NodeId>,
}

impl CheckResult {
    fn new(status: TheoremStatus, message: Message) -> CheckResult {
        CheckResult { status, message, violation: None, nodes: Vec::new() }
    }

    fn from_violation(message: Message, violation: AssumptionViolation) -> CheckResult {
        CheckResult { violation: Some(violation), ..CheckResult::new(TheoremStatus::Fails, message) }
    }

    fn with_witnesses(self, nodes: impl IntoIterator<Item = NodeId>) -> CheckResult {
        CheckResult { nodes: nodes.into_iter().take(MAX_WITNESSES).collect(), ..self }
    }
}

/// A run with the exact distances of its problem.
struct AnalyzedRun {
    problem: AnyProblem,
    run: Box<dyn Timeline>,
    h_star: Rc<Distances>,
    g_star: Rc<Distances>,
    /// f*(S), or `None` if no goal is reachable.
    optimum: Option<Cost>,
}

impl AnalyzedRun {
    fn algorithm(&self) -> Algorithm {
        self.run.config().strategy.algorithm
    }

    fn f(&self, node: &Node) -> Cost {
        if self.algorithm().key() == Measure::F { node.key } else { node.g.checked_add(node.h).unwrap_or(Cost::MAX) }
    }

    fn orders_by_f(&self) -> bool {
        self.algorithm() == Algorithm::Ucs || self.algorithm().key() == Measure::F && !self.algorithm().supports_picks()
    }

    /// Returns `true` if a path that reaches `state` at cost `g` can be extended to an optimal solution.
    fn is_on_optimal_path(&self, state: StateId, g: Cost) -> bool {
        self.h_star
            .get(state)
            .and_then(|remaining| g.checked_add(remaining))
            .is_some_and(|sum| Some(sum) == self.optimum)
    }

    fn name(&self, id: NodeId) -> String {
        self.problem.short_name(self.run.state(id))
    }
}

/// Checks the theorems on its own run of the scenario, up to the first solution. Its steps and node ids equal those of
/// any other run of the scenario.
pub struct TheoremChecker {
    analyzed: AnalyzedRun,
    /// The same search with the other heuristic, if that is a different A*.
    other: Option<Box<dyn Timeline>>,
    /// The name of the heuristic of `other`.
    other_name: Message,
    /// Of the analysed run and of `other`.
    expansions: Expansions<2>,
    next_step: Step,
    index: RunIndex,
}

impl TheoremChecker {
    /// `h_star` and `g_star` must be exact distances for the problem of `scenario`. `less_informed` is for the fifth
    /// theorem.
    pub fn new(
        scenario: &Scenario,
        h_star: Rc<Distances>,
        g_star: Rc<Distances>,
        less_informed: impl Into<Heuristic>,
    ) -> Result<TheoremChecker, ScenarioError> {
        TheoremChecker::with_whole_problem(scenario, scenario.problem.clone(), h_star, g_star, less_informed)
    }

    /// As [`TheoremChecker::new`] for a bound `scenario`, whose problem may know only the states of its own search.
    /// The search with `less_informed` runs on `whole_problem`.
    pub fn with_whole_problem(
        scenario: &Scenario,
        whole_problem: AnyProblem,
        h_star: Rc<Distances>,
        g_star: Rc<Distances>,
        less_informed: impl Into<Heuristic>,
    ) -> Result<TheoremChecker, ScenarioError> {
        // `all_solutions` changes these rules, and this run must take the same steps as the one that is displayed.
        let resolved = scenario.search_config()?.rules;
        let rules = Overrides {
            goal_test: Some(resolved.goal_test),
            ancestors: Some(resolved.ancestors),
            on_open: Some(resolved.on_open),
            on_closed: Some(resolved.on_closed),
            ..scenario.rules.clone()
        };
        let single_solution = Scenario { rules, all_solutions: false, ..scenario.clone() };
        let run = single_solution.start_bound()?;
        let less_informed = less_informed.into();
        let is_compared = matches!(single_solution.strategy.algorithm, Algorithm::Astar | Algorithm::AstarFm)
            && single_solution.selected_heuristic() != less_informed;
        let mut other = Scenario {
            problem: whole_problem,
            job: Binding::default(),
            max_selected: single_solution.max_selected.min(COMPARISON_MAX_SELECTED),
            ..single_solution
        };
        let other_name = if less_informed == BuiltinHeuristic::Zero {
            Message::verbatim("h = 0")
        } else {
            heuristic_messages::describe_heuristic(&less_informed)
        };
        other.set_heuristic(less_informed);
        let other = is_compared.then(|| other.start_bound()).transpose()?;
        let starts = (0..run.counts(Step::START).nodes as usize).map(NodeId::new);
        let optimum = starts.filter_map(|start| h_star.get(run.state(start))).min();
        Ok(TheoremChecker {
            analyzed: AnalyzedRun { problem: scenario.problem.clone(), run, h_star, g_star, optimum },
            other,
            other_name,
            expansions: Expansions::new(),
            next_step: Step::START,
            index: RunIndex::default(),
        })
    }

    pub fn advance(&mut self, work: u32) -> bool {
        let mut runs = std::iter::once(&mut self.analyzed.run).chain(&mut self.other);
        if let Some(run) = runs.find(|run| run.stop_reason().is_none()) {
            run.advance(work);
            return false;
        }
        let runs = [&self.analyzed.run].into_iter().chain(&self.other);
        let last = runs.clone().map(|run| run.step_count()).max().unwrap_or_default();
        if self.next_step > last {
            return self.index.advance(work, &self.analyzed, &self.expansions);
        }
        for step in (self.next_step.0..=last.0).take(work.div_ceil(2 * STEP_WORK) as usize).map(Step) {
            runs.clone().enumerate().for_each(|(run_index, run)| self.expansions.record(run_index, &**run, step));
            self.next_step = step.next();
        }
        false
    }

    /// Sets `{other_name}` in `message` to the name of the heuristic that the run is compared with.
    fn with_other_name(&self, message: Message) -> Message {
        message.with_message("other_name", self.other_name.clone())
    }

    /// f*(S), or `None` if no goal can be reached.
    pub fn optimum(&self) -> Option<Cost> {
        self.analyzed.optimum
    }

    /// Returns `true` if f*(`state`) = f*(S).
    pub fn is_on_optimal_path(&self, state: StateId) -> bool {
        self.analyzed.g_star.get(state).is_some_and(|g| self.analyzed.is_on_optimal_path(state, g))
    }

    /// Returns the checks at `step` in the course's order, or `None` until [`TheoremChecker::advance`] has returned
    /// `true`.
    pub fn check_all(&self, step: Step) -> Option<[TheoremResult; 6]> {
        let run = &*self.analyzed.run;
        if self.index.next_step <= run.step_count() {
            return None;
        }
        let step = step.min(run.step_count());
        let result = [
            ("theory.statement.bounds", self.check_bounds(step)),
            ("theory.statement.frontier", self.check_frontier(step)),
            ("theory.statement.low", self.check_low_f_nodes(step)),
            ("theory.statement.optimal", self.check_optimality(step)),
            ("theory.statement.informed", self.check_dominance(step)),
            ("theory.statement.price", self.check_overestimation_cost(step)),
        ];
        Some(result.map(|(statement, CheckResult { status, message, violation, nodes })| {
            let reason = violation.map(|violation| self.with_other_name(violation.message(&self.analyzed)));
            TheoremResult {
                statement: Message::new(statement),
                status,
                explanation: Message::joined([message].into_iter().chain(reason).collect(), "join.sentences"),
                violation,
                witnesses: nodes.into_iter().map(|node| Witness { node, state: run.state(node) }).collect(),
            }
        }))
    }
}

/// Formats a distance. `None` is infinite.
fn format_distance(cost: Option<Cost>) -> String {
    cost.map_or_else(|| "∞".into(), |cost| cost.to_string())
}

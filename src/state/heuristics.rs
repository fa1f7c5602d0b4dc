//! The Heuristics tab: the exhaustive check of a heuristic, and its comparison with a second one.
//!
//! A check runs only while the tab is visible or the heuristic cannot be classified without it. One that needs Python
//! can take seconds of the only interpreter, so it runs only while the tab is visible.

use crate::analysis::{Distances, Dominance, HeuristicCheck, HeuristicReport, Ranges};
use crate::problems::graph::VertexId;
use crate::problems::{AnyProblem, BuiltinHeuristic, Evaluator, Heuristic, ValidationError};
use crate::python::{JobHandle, JobKind};
use crate::scenario::python_analysis::{bind_analysis, create_check, find_user_heuristic, needs_python};
use crate::scenario::{JobWait, Scenario};
use crate::search::{Cost, StateId};
use crate::task::{Task, WORK_UNIT};
use std::rc::Rc;

const MAX_ROWS: usize = 200;
/// The maximum number of vertex and edge visits for one table. The ranges of each row visit every vertex and edge.
const MAX_VISITS: usize = 2_000_000;

/// A heuristic check with its inputs, which are bound once it has started.
struct CheckTask {
    problem: AnyProblem,
    heuristic: Heuristic,
    second_heuristic: Option<Heuristic>,
    h_star: Option<Rc<Distances>>,
    wait: JobWait,
    /// `None` until the Python values, if it needs any, have been recorded.
    check: Option<HeuristicCheck>,
}

impl CheckTask {
    fn new(
        problem: &AnyProblem,
        heuristic: Heuristic,
        second_heuristic: Option<Heuristic>,
        h_star: Option<Rc<Distances>>,
    ) -> CheckTask {
        CheckTask {
            problem: problem.clone(),
            heuristic,
            second_heuristic,
            h_star,
            wait: JobWait::default(),
            check: None,
        }
    }

    fn h_star(&self) -> Option<Rc<Distances>> {
        self.check.as_ref().map_or_else(|| self.h_star.clone(), HeuristicCheck::h_star)
    }

    fn outcome(&self) -> Option<&Result<HeuristicReport, ValidationError>> {
        self.check.as_ref()?.outcome()
    }

    /// Binds the heuristic and creates its check. Returns `None` while a job blocks that.
    fn start_check(&mut self) -> Option<HeuristicCheck> {
        let bound = self.wait.accept(bind_analysis(&self.problem, &self.heuristic, JobKind::Check))?;
        self.heuristic = bound.selected_heuristic();
        self.problem = bound.problem.clone();
        Some(create_check(&bound))
    }

    /// Creates the comparison of the heuristic, which is already bound, with `second`. Returns `None` while the job of
    /// `second` blocks that. Both jobs examine the same states.
    fn start_comparison(&mut self, mut second: Heuristic) -> Option<HeuristicCheck> {
        let uses_own = |heuristic: &Heuristic| heuristic.depends_on(self.problem.kind(), BuiltinHeuristic::Problem);
        let lacks_own_estimates = uses_own(&second) && !uses_own(&self.heuristic);
        if lacks_own_estimates || matches!(second, Heuristic::Python(_)) {
            let bound = self.wait.accept(bind_analysis(&self.problem, &second, JobKind::Check))?;
            second = bound.selected_heuristic();
            if lacks_own_estimates {
                self.problem = bound.problem;
            }
        }
        Some(HeuristicCheck::new(&self.problem, self.heuristic.clone()).compare(second))
    }

    fn advance(&mut self) {
        if self.check.is_none() {
            let check = match self.second_heuristic.clone() {
                Some(second) => self.start_comparison(second),
                None => self.start_check(),
            };
            self.check = check.map(|check| check.with_h_star(self.h_star.take()));
        }
        if let Some(check) = &mut self.check {
            check.advance(WORK_UNIT);
        }
    }

    /// Returns `true` if this check applies to `problem` and `heuristic`. A puzzle's start state does not affect it.
    fn applies_to(&self, problem: &AnyProblem, heuristic: &Heuristic) -> bool {
        self.heuristic == *heuristic
            && match (&self.problem, problem) {
                (AnyProblem::Puzzle(old), AnyProblem::Puzzle(new)) => old.goal == new.goal,
                (AnyProblem::Graph(old), AnyProblem::Graph(new)) if Rc::ptr_eq(old, new) => true,
                (old, new) => old == new,
            }
    }

    /// Returns this check's h* if it is also valid for `problem`.
    fn reusable_h_star(&self, problem: &AnyProblem) -> Option<Rc<Distances>> {
        let is_valid = match (&self.problem, problem) {
            (AnyProblem::Puzzle(old), AnyProblem::Puzzle(new)) => old.goal == new.goal,
            (AnyProblem::Graph(old), AnyProblem::Graph(new)) => {
                old.vertices.len() == new.vertices.len() && old.goals == new.goals && old.edges == new.edges
            }
            (old, new) => old == new,
        };
        if is_valid { self.h_star() } else { None }
    }
}

pub struct HeuristicsState {
    primary: CheckTask,
    /// The comparison with the second heuristic. It is separate from `primary`, so that an invalid second heuristic
    /// does not affect the classification. It starts when `primary` has finished, and reuses its h*.
    comparison: Option<CheckTask>,
    /// The second heuristic, once the user has chosen one.
    second_heuristic: Option<Heuristic>,
}

impl HeuristicsState {
    pub(super) fn new(scenario: &Scenario) -> HeuristicsState {
        let primary = CheckTask::new(&scenario.problem, select_checked_heuristic(scenario), None, None);
        HeuristicsState { primary, comparison: None, second_heuristic: None }
    }

    /// Returns the second heuristic, if the user has chosen one for this document.
    pub(super) fn chosen_second_heuristic(&self) -> Option<&Heuristic> {
        self.second_heuristic.as_ref()
    }

    pub(super) fn set_second_heuristic(&mut self, heuristic: Option<Heuristic>) {
        self.second_heuristic = heuristic;
        let second = self.second_heuristic();
        self.comparison.take_if(|task| task.second_heuristic != Some(second));
    }

    /// Returns the checked problem, which names the states of the results.
    pub fn problem(&self) -> &AnyProblem {
        &self.primary.problem
    }

    pub(super) fn needs_python(&self) -> bool {
        needs_python(&self.primary.problem, &self.primary.heuristic)
    }

    /// Returns the unfinished or failed job that blocks the check.
    pub fn check_job(&self) -> Option<&JobHandle> {
        self.primary.wait.job()
    }

    /// Returns the unfinished or failed job of the second heuristic.
    pub fn comparison_job(&self) -> Option<&JobHandle> {
        self.comparison.as_ref()?.wait.job()
    }

    pub(super) fn has_pending_job(&self) -> bool {
        self.check_job().or(self.comparison_job()).is_some_and(|job| !job.is_finished())
    }

    pub(super) fn release_pending_jobs(&mut self) {
        self.primary.wait.release_pending_job();
        self.comparison.take_if(|task| task.wait.is_pending());
    }

    pub fn checked_heuristic(&self) -> Heuristic {
        self.primary.heuristic.clone()
    }

    /// Returns the heuristic with which the checked one is compared.
    pub fn second_heuristic(&self) -> Heuristic {
        let CheckTask { problem, heuristic, .. } = &self.primary;
        self.second_heuristic.clone().unwrap_or_else(|| suggest_second_heuristic(problem, heuristic))
    }

    pub(super) fn update(&mut self, action: HeuristicsAction) {
        let HeuristicsAction::CompareWith(heuristic) = action;
        self.set_second_heuristic(Some(heuristic));
    }

    /// Discards the checks that do not match `scenario`. Call it after every change to the problem or heuristic.
    pub(super) fn sync_with_scenario(&mut self, scenario: &Scenario) {
        let heuristic = select_checked_heuristic(scenario);
        if !self.primary.applies_to(&scenario.problem, &heuristic) {
            let h_star = self.primary.reusable_h_star(&scenario.problem);
            self.primary = CheckTask::new(&scenario.problem, heuristic, None, h_star);
            self.comparison = None;
        }
        if let (Some(Heuristic::Python(_)), Some(latest)) = (&self.second_heuristic, find_user_heuristic(scenario)) {
            self.set_second_heuristic(Some(latest));
        }
    }

    /// Returns the table rows of the `selected` vertex and of the first vertices, within `MAX_ROWS` and `MAX_VISITS`.
    pub fn vertex_rows(&self, selected: Option<StateId>) -> Option<Vec<VertexRow>> {
        let CheckTask { problem, heuristic, check, .. } = &self.primary;
        let check = check.as_ref()?;
        let graph = problem.state_graph()?;
        let h_star = check.h_star()?;
        let evaluator = Evaluator::with_options(problem, heuristic, None, check.h_star()).ok()?;
        let row_count = (MAX_VISITS / (1 + graph.vertices.len() + graph.edges.len())).clamp(1, MAX_ROWS);
        let selected = selected.map(VertexId::from_state);
        let extra_vertex = selected.filter(|vertex| (row_count..graph.vertices.len()).contains(&vertex.index()));
        let create_row = |vertex: VertexId| {
            let ranges = check.ranges(vertex)?;
            Some(VertexRow { vertex, h: evaluator.h(vertex.state())?, h_star: h_star.get(vertex.state()), ranges })
        };
        extra_vertex.into_iter().chain(graph.vertex_ids().take(row_count)).map(create_row).collect()
    }

    /// Returns the result of the check, or `None` while it is running.
    pub fn report(&self) -> Option<Result<&HeuristicReport, &ValidationError>> {
        Some(self.primary.outcome()?.as_ref())
    }

    /// Returns the result of the comparison with the second heuristic, or `None` while it is running.
    pub fn dominance(&self) -> Option<Result<&Dominance, &ValidationError>> {
        self.comparison.as_ref()?.outcome()?.as_ref().map(|report| report.dominance.as_ref()).transpose()
    }
}

#[derive(Clone, Debug)]
pub enum HeuristicsAction {
    CompareWith(Heuristic),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VertexRow {
    pub vertex: VertexId,
    pub h: Cost,
    /// `None` means that no goal is reachable.
    pub h_star: Option<Cost>,
    pub ranges: Ranges,
}

/// Returns the heuristic to check: that of `scenario`, or if an uninformed search has none, the user's Python
/// heuristic or the problem's default.
pub fn select_checked_heuristic(scenario: &Scenario) -> Heuristic {
    match scenario.selected_heuristic() {
        Heuristic::Named(BuiltinHeuristic::Zero) if !scenario.strategy.algorithm.supports_heuristic() => {
            find_user_heuristic(scenario).unwrap_or(scenario.problem.kind().heuristics()[0].into())
        }
        heuristic => heuristic,
    }
}

/// Returns the heuristic with which `first` is compared on `problem` until the user chooses one.
fn suggest_second_heuristic(problem: &AnyProblem, first: &Heuristic) -> Heuristic {
    Heuristic::Named(match problem {
        AnyProblem::Puzzle(_) if *first == BuiltinHeuristic::Manhattan => BuiltinHeuristic::Misplaced,
        AnyProblem::Puzzle(_) => BuiltinHeuristic::Manhattan,
        _ if *first == BuiltinHeuristic::Zero => problem.kind().heuristics()[0],
        _ => BuiltinHeuristic::Zero,
    })
}

impl Task for HeuristicsState {
    fn has_work(&self) -> bool {
        let is_blocked = self.comparison.iter().chain([&self.primary]).any(|task| task.wait.is_blocked());
        self.dominance().is_none() && !is_blocked
    }

    fn advance(&mut self) {
        if self.report().is_none() {
            self.primary.advance();
            return;
        }
        let second = self.second_heuristic();
        let primary = &self.primary;
        let create_task =
            || CheckTask::new(&primary.problem, primary.heuristic.clone(), Some(second), primary.h_star());
        self.comparison.get_or_insert_with(create_task).advance();
    }
}

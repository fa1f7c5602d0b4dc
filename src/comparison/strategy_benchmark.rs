//! Runs every algorithm on one problem in sequence, retaining only each run's statistics.

use super::SearchSettings;
use crate::analysis::{Guarantee, HeuristicClass, Optimality};
use crate::problems::BuiltinHeuristic;
use crate::python::{JobHandle, Limit, PythonFailure};
use crate::scenario::{JobWait, Scenario, ScenarioError, find_run_error};
use crate::search::{Algorithm, Cost, Named, Overrides, RunOutcome, Timeline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IsOptimal {
    Yes,
    No,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BenchmarkRow {
    pub settings: SearchSettings,
    /// `None` until its run has stopped.
    pub result: Option<Result<RunOutcome, ScenarioError>>,
    /// The time spent in this run, by the caller's clock.
    pub time: f64,
    /// Whether the run repeats a Python job, whose time `time` does not include.
    pub needs_python: bool,
}

pub struct StrategyBenchmark {
    base: Scenario,
    rows: Vec<BenchmarkRow>,
    run: Option<Box<dyn Timeline>>,
    optimum: Option<Cost>,
    pub wait: JobWait,
}

/// Returns the heuristic of `scenario`, or the problem's default if the scenario is uninformed and has none.
pub fn select_heuristic(scenario: &Scenario) -> BuiltinHeuristic {
    if scenario.strategy.algorithm.supports_heuristic() || scenario.selected_heuristic() != BuiltinHeuristic::Zero {
        return scenario.heuristic;
    }
    scenario.problem.definition().default_heuristic().unwrap_or(scenario.problem.kind().heuristics()[0])
}

/// Returns `true` if `error` may be specific to one algorithm, so that the other algorithms should still run.
fn affects_one_row(error: &ScenarioError) -> bool {
    match error.job().and_then(JobHandle::failure) {
        Some(PythonFailure::Limit(limit, _)) => *limit != Limit::Stall,
        failure => matches!(failure, Some(PythonFailure::Exception(_))),
    }
}

impl BenchmarkRow {
    /// Returns the outcome of this row's run, or `None` if it is pending or ended in an error.
    pub fn outcome(&self) -> Option<&RunOutcome> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// Returns the cost of the algorithm's answer, or `None` unless the run is solved.
    fn solution_cost(&self) -> Option<Cost> {
        Some(self.outcome()?.solution()?.cost)
    }
}

impl StrategyBenchmark {
    /// Creates a benchmark of `scenario`'s problem. Each algorithm uses the textbook's rules and the scenario's depth
    /// bound or weight, and stops at its first solution. Ordered search is included only if the scenario has an f.
    pub fn new(scenario: &Scenario) -> StrategyBenchmark {
        let base = Scenario {
            heuristic: select_heuristic(scenario),
            rules: Overrides::default(),
            all_solutions: false,
            ..scenario.clone()
        };
        let row = |&algorithm: &Algorithm| {
            let settings = SearchSettings {
                strategy: base.strategy.with_algorithm(algorithm),
                ..SearchSettings::from_scenario(&base)
            };
            let needs_python = settings.apply_to(&base).needs_python();
            BenchmarkRow { settings, result: None, time: 0.0, needs_python }
        };
        let is_included = |algorithm: Algorithm| {
            !algorithm.supports_picks() && (!algorithm.supports_f() || algorithm == base.strategy.algorithm)
        };
        let rows = Algorithm::all().iter().filter(|&&algorithm| is_included(algorithm)).map(row).collect();
        StrategyBenchmark { base, rows, run: None, optimum: None, wait: JobWait::default() }
    }

    /// Returns `true` if a row has no result, and no Python job blocks it.
    pub fn has_work(&self) -> bool {
        self.rows.iter().any(|row| row.result.is_none()) && !self.wait.is_blocked()
    }

    pub fn advance(&mut self, work: u32, clock: &dyn Fn() -> f64) -> bool {
        let Some(row) = self.rows.iter_mut().find(|row| row.result.is_none()) else { return true };
        let scenario = row.settings.apply_to(&self.base);
        let start_time = clock();
        let started = self.run.take().map_or_else(|| scenario.start(), Ok);
        let started = match started {
            Err(error) if affects_one_row(&error) => {
                self.wait = JobWait::default();
                Err(error)
            }
            started => {
                let Some(started) = self.wait.intercept(started) else { return false };
                started
            }
        };
        let run = started.map(|mut run| (run.advance(work), run));
        row.time += clock() - start_time;
        match run {
            Err(error) => row.result = Some(Err(error)),
            Ok((None, run)) => self.run = Some(run),
            Ok((Some(_), run)) => {
                row.result = Some(find_run_error(&*run).map_or_else(|| Ok(RunOutcome::from_run(&*run)), Err));
                let is_guaranteed_optimal = |_: &Cost| {
                    let class = HeuristicClass::classify(&scenario.problem, scenario.effective_heuristic());
                    Guarantee::new(&scenario.problem, run.config(), &class).optimality == Optimality::Optimal
                };
                self.optimum = self.optimum.or_else(|| row.solution_cost().filter(is_guaranteed_optimal));
            }
        }
        self.rows.iter().all(|row| row.result.is_some())
    }

    pub fn rows(&self) -> &[BenchmarkRow] {
        &self.rows
    }

    /// Returns the maximum number of nodes that each run may select.
    pub fn max_selected(&self) -> u32 {
        self.base.max_selected.min(super::COMPARISON_MAX_SELECTED)
    }

    /// Returns the cost found by a run that is guaranteed to be optimal.
    pub fn optimum(&self) -> Option<Cost> {
        self.optimum
    }

    /// Returns whether the solution of `row` is optimal, or `None` unless its run is solved.
    ///
    /// An interrupted run is never judged, but its incumbent can prove another row suboptimal.
    pub fn is_optimal(&self, row: &BenchmarkRow) -> Option<IsOptimal> {
        let cost = row.solution_cost()?;
        if self.optimum == Some(cost) {
            return Some(IsOptimal::Yes);
        }
        let mut known_solutions = self.rows.iter().filter_map(|other| other.outcome()?.solution_or_incumbent());
        Some(if known_solutions.any(|other| other.cost < cost) { IsOptimal::No } else { IsOptimal::Unknown })
    }
}

//! Scenarios: versioned documents that specify a problem and a search, and the reports of running them.

mod binding;
mod check_report;
mod error;
mod examples;
mod graph;
mod job_wait;
pub(crate) mod json_cursor;
pub(crate) mod json_writer;
mod overrides;
mod preset;
mod problems;
pub mod python_analysis;
mod read;
mod report;
pub mod starter_code;
mod strategy;
mod user_code;
pub mod user_run;
mod write;

pub use check_report::{CheckReport, ScenarioCheck};
pub use error::{Expected, Location, ScenarioError, ScenarioErrorKind, describe_scenario_error};
pub use examples::{Chapter, EXAMPLES, Example};
pub use job_wait::JobWait;
pub use overrides::ScenarioOverrides;
pub use preset::Preset;
pub(crate) use read::parse_json;
pub use report::Report;
pub use user_code::{CodeDrafts, UserSearch, UserSource};

use crate::problems::python::PythonHeuristic;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, Term};
use crate::python::{Binding, JobHandle, JobKind};
use crate::search::{
    Algorithm, DEFAULT_WORK_LIMIT, Formula, Overrides, SearchConfig, StopReason, Strategy, Textbook, Timeline,
};
use std::time::Duration;

/// The version of the file format that this release writes.
pub const VERSION: u32 = 1;
/// The maximum size of a scenario file.
pub const MAX_FILE_BYTES: usize = 50_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub problem: AnyProblem,
    pub strategy: Strategy,
    /// Must be supported by `problem`. An uninformed algorithm ignores it, and it is then not saved.
    pub heuristic: BuiltinHeuristic,
    /// If set, overrides `heuristic`.
    pub h_formula: Option<Formula>,
    /// If set, overrides `heuristic`. At most one of this and `h_formula` is set.
    pub python_heuristic: Option<PythonHeuristic>,
    /// If set, this search runs, and `strategy` is its reference.
    pub user_search: Option<UserSearch>,
    pub code: CodeDrafts,
    /// The job whose values [`Scenario::bind`] has attached.
    pub job: Binding<JobHandle>,
    pub textbook: Textbook,
    pub rules: Overrides,
    pub all_solutions: bool,
    /// The maximum number of selected nodes. [`crate::search::NO_BUDGET`] means unlimited.
    pub max_selected: u32,
    /// See [`SearchConfig::work_limit`]. `None` once the user has set `max_selected`.
    pub work_limit: Option<Duration>,
}

impl Scenario {
    /// Returns a scenario with the default textbook and the zero heuristic.
    pub fn new(problem: AnyProblem, algorithm: Algorithm) -> Scenario {
        Scenario {
            problem,
            strategy: Strategy::new(algorithm),
            heuristic: BuiltinHeuristic::Zero,
            h_formula: None,
            python_heuristic: None,
            user_search: None,
            code: CodeDrafts::default(),
            job: Binding::default(),
            textbook: Textbook::default(),
            rules: Overrides::default(),
            all_solutions: false,
            max_selected: algorithm.default_budget(),
            work_limit: Some(DEFAULT_WORK_LIMIT),
        }
    }

    /// Makes `max_selected` the only limit of the run. `None` restores the default limits.
    pub fn set_max_selected(&mut self, max_selected: Option<u32>) {
        self.max_selected = max_selected.unwrap_or(self.strategy.algorithm.default_budget());
        self.work_limit = max_selected.is_none().then_some(DEFAULT_WORK_LIMIT);
    }

    /// The value of `max_selected`, or `None` if the default limits apply.
    pub fn explicit_max_selected(&self) -> Option<u32> {
        let is_default = self.work_limit.is_some() && self.max_selected == self.strategy.algorithm.default_budget();
        (!is_default).then_some(self.max_selected)
    }

    /// Returns the selected heuristic, whether or not the algorithm uses it.
    pub fn selected_heuristic(&self) -> Heuristic {
        match (&self.python_heuristic, &self.h_formula) {
            (Some(python), _) => Heuristic::Python(python.clone()),
            (None, Some(formula)) => Heuristic::Formula(formula.clone()),
            (None, None) => Heuristic::Named(self.heuristic),
        }
    }

    pub fn set_heuristic(&mut self, heuristic: Heuristic) {
        self.heuristic = BuiltinHeuristic::Zero;
        self.h_formula = None;
        self.python_heuristic = None;
        match heuristic {
            Heuristic::Named(builtin) => self.heuristic = builtin,
            Heuristic::Formula(formula) => self.h_formula = Some(formula),
            Heuristic::Python(python) => self.python_heuristic = Some(python),
        }
    }

    pub fn effective_heuristic(&self) -> Heuristic {
        if self.strategy.algorithm.supports_heuristic() {
            self.selected_heuristic()
        } else {
            BuiltinHeuristic::Zero.into()
        }
    }

    /// Returns `true` if the search evaluates `heuristic`, directly or in a formula.
    pub fn uses_heuristic(&self, heuristic: BuiltinHeuristic) -> bool {
        let kind = self.problem.kind();
        let programs =
            [Some(kind.bind_h(&self.effective_heuristic())), self.strategy.formula().map(|f| kind.bind_f(&f))];
        programs.iter().flatten().flatten().any(|program| program.inputs().any(|term| term == Term::Named(heuristic)))
    }

    /// Returns `true` if the search uses an h table that was written for other goals.
    pub fn uses_stale_h_table(&self) -> bool {
        let is_stale = matches!(&self.problem, AnyProblem::Graph(graph) if graph.is_h_table_stale());
        is_stale && self.uses_heuristic(BuiltinHeuristic::Table)
    }

    pub fn search_config(&self) -> Result<SearchConfig, ScenarioError> {
        let config = SearchConfig::new(self.strategy.clone(), self.textbook, &self.rules, self.all_solutions).map_err(
            |requirement| ScenarioError::at_field("rules.on_closed", ScenarioErrorKind::Redirect(requirement)),
        )?;
        let expands_goals = config.all_solutions && self.problem.kind().metadata().expands_goals;
        Ok(SearchConfig { max_selected: self.max_selected, work_limit: self.work_limit, expands_goals, ..config })
    }

    /// Returns the algorithm that runs, which the textbook may substitute for `strategy.algorithm`.
    pub fn resolved_algorithm(&self) -> Algorithm {
        self.textbook.resolve_algorithm(self.strategy.algorithm)
    }

    /// Returns the search at step 0. If the scenario needs Python, this fails as [`Scenario::bind`] does.
    pub fn start(&self) -> Result<Box<dyn Timeline>, ScenarioError> {
        if self.needs_python() { self.bind(JobKind::Search)?.start_bound() } else { self.start_bound() }
    }

    /// As [`Scenario::start`], with the Python values that are already attached. It requests no job.
    pub fn start_bound(&self) -> Result<Box<dyn Timeline>, ScenarioError> {
        if let Some(user_run) = user_run::UserRun::from_scenario(self)? {
            return user_run.start(self);
        }
        self.check_solvability()?;
        let mut config = self.search_config()?;
        if let Some(result) = self.job_result().filter(|result| result.failure().is_some()) {
            config.max_selected = result.selected_count;
        }
        let started = self.problem.start_search(self.effective_heuristic(), config);
        let run = started.map_err(|error| ScenarioError {
            location: Location::Document,
            kind: ScenarioErrorKind::Validation(error),
        })?;
        match find_run_error(&*run) {
            Some(error) if error.kind == ScenarioErrorKind::Irreversible => Err(error),
            _ => Ok(run),
        }
    }

    /// Runs the search to completion.
    ///
    /// ```
    /// use searchlab::scenario::Scenario;
    /// let scenario = Scenario::from_json(
    ///     r#"{"version": 1, "problem": {"kind": "puzzle", "start": "283164705", "goal": "123804765"},
    ///         "strategy": {"kind": "bfs"}}"#,
    /// );
    /// let run = scenario.unwrap().run().unwrap();
    /// assert_eq!(run.counts(run.step_count()).expanded, 26);
    /// ```
    pub fn run(&self) -> Result<Box<dyn Timeline>, ScenarioError> {
        let mut run = self.start()?;
        run.finish();
        match find_run_error(&*run) {
            Some(error) => Err(error),
            None => Ok(run),
        }
    }
}

/// Returns the error that stopped `run`, if any.
pub fn find_run_error(run: &dyn Timeline) -> Option<ScenarioError> {
    match run.stop_reason()? {
        StopReason::Overflow => Some(ScenarioError { location: Location::Document, kind: ScenarioErrorKind::Overflow }),
        StopReason::Irreversible => {
            Some(ScenarioError { location: Location::Document, kind: ScenarioErrorKind::Irreversible })
        }
        StopReason::InvalidPick(index) => {
            let error_kind = ScenarioErrorKind::NotOnOpen(run.config().strategy.picks[index].state.clone());
            Some(ScenarioError::at_field(&format!("strategy.picks[{index}]"), error_kind))
        }
        _ => None,
    }
}

//! The settings of the experiment, and its run.

use super::experiment_settings::ExperimentSettings;
use super::format_short_name;
use crate::analysis::HeuristicClass;
use crate::comparison::{CostMetric, Experiment, ExperimentDesign, SearchSettings};
use crate::i18n::{Lang, Message};
use crate::problems::puzzle::{Board, MAX_ENUMERABLE_CELLS};
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, ProblemKind};
use crate::python::{JobHandle, JobKind};
use crate::scenario::python_analysis::bind_analysis;
use crate::scenario::{JobWait, Scenario};
use crate::search::Algorithm;
use crate::state::Document;
use crate::state::persistence::{Binding, Persistent};
use crate::task::{Task, WORK_UNIT};

/// The offered algorithms. The first three are those in the textbooks' table.
const OFFERED_ALGORITHMS: [(Algorithm, BuiltinHeuristic); 7] = [
    (Algorithm::Bfs, BuiltinHeuristic::Zero),
    (Algorithm::Astar, BuiltinHeuristic::Misplaced),
    (Algorithm::Astar, BuiltinHeuristic::Manhattan),
    (Algorithm::Astar, BuiltinHeuristic::LinearConflict),
    (Algorithm::Astar, BuiltinHeuristic::Nilsson),
    (Algorithm::Greedy, BuiltinHeuristic::Manhattan),
    (Algorithm::Dfs, BuiltinHeuristic::Zero),
];

/// The stored id of each algorithm in [`OFFERED_ALGORITHMS`], followed by that of the scenario's own.
const ALGORITHM_IDS: [&str; OFFERED_ALGORITHMS.len() + 1] = [
    "bfs",
    "astar_misplaced",
    "astar_manhattan",
    "astar_linear_conflict",
    "astar_nilsson",
    "greedy_manhattan",
    "dfs",
    "scenario",
];
const DEFAULT_SELECTION: [bool; ALGORITHM_IDS.len()] = [true, true, true, false, false, false, false, false];
const SETTINGS_KEY: &str = "compare.experiment";

/// An algorithm and heuristic that the experiment offers.
pub struct ExperimentAlgorithm {
    settings: SearchSettings,
    pub name: Message,
    pub is_selected: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExperimentStatus {
    Running,
    Stopped,
    Done,
}

pub struct ExperimentState {
    pub algorithms: Vec<ExperimentAlgorithm>,
    /// The number of boards at each depth.
    pub board_count: u32,
    pub max_depth: u32,
    pub metric: CostMetric,
    pub goal: Option<Board>,
    /// Whether `goal` is that of the default 8-puzzle, because the boards of the open problem cannot be enumerated.
    uses_default_puzzle: bool,
    /// The puzzle whose goal is `goal`, on which a Python heuristic is evaluated.
    problem: Option<AnyProblem>,
    pub(super) wait: JobWait,
    /// The design that was last run, with its experiment or error.
    run: Option<(ExperimentDesign, Result<Experiment, Message>)>,
    status: ExperimentStatus,
    /// For each of [`ALGORITHM_IDS`], whether it takes part when it is offered.
    selection: [bool; ALGORITHM_IDS.len()],
    binding: Binding<ExperimentSettings>,
}

impl Default for ExperimentState {
    fn default() -> ExperimentState {
        ExperimentState {
            algorithms: Vec::new(),
            board_count: 50,
            max_depth: 28,
            metric: CostMetric::Successors,
            goal: None,
            uses_default_puzzle: false,
            problem: None,
            wait: JobWait::default(),
            run: None,
            status: ExperimentStatus::Stopped,
            selection: DEFAULT_SELECTION,
            binding: Binding::new(SETTINGS_KEY.into()),
        }
    }
}

impl Persistent for ExperimentState {
    type Record = ExperimentSettings;

    fn binding_mut(&mut self) -> &mut Binding<ExperimentSettings> {
        &mut self.binding
    }

    fn to_record(&self) -> Option<ExperimentSettings> {
        let settings = self.to_settings();
        (self.binding.has_record() || settings != ExperimentState::default().to_settings()).then_some(settings)
    }

    fn apply_record(&mut self, settings: ExperimentSettings) {
        self.selection = ALGORITHM_IDS.map(|id| settings.algorithm_ids.iter().any(|selected_id| selected_id == id));
        for (algorithm, is_selected) in self.algorithms.iter_mut().zip(self.selection) {
            algorithm.is_selected = is_selected;
        }
        self.board_count = settings.board_count;
        self.max_depth = settings.max_depth;
        self.metric = settings.metric;
        self.invalidate_results();
    }
}

/// Returns the goal of `problem` if that is a puzzle whose boards can all be enumerated.
fn enumerable_goal(problem: &AnyProblem) -> Option<Board> {
    let AnyProblem::Puzzle(puzzle) = problem else { return None };
    (puzzle.goal.shape().cell_count() <= MAX_ENUMERABLE_CELLS).then_some(puzzle.goal)
}

impl ExperimentState {
    fn to_settings(&self) -> ExperimentSettings {
        let selected = ALGORITHM_IDS.into_iter().zip(self.selection).filter(|&(_, is_selected)| is_selected);
        ExperimentSettings {
            algorithm_ids: selected.map(|(id, _)| id.into()).collect(),
            board_count: self.board_count,
            max_depth: self.max_depth,
            metric: self.metric,
        }
    }

    pub fn experiment(&self) -> Option<Result<&Experiment, &Message>> {
        let (_, experiment) = self.run.as_ref()?;
        Some(experiment.as_ref().and_then(|experiment| experiment.error().map_or(Ok(experiment), Err)))
    }

    /// Returns the unfinished or failed job that evaluates a Python heuristic.
    pub fn job(&self) -> Option<&JobHandle> {
        self.wait.job()
    }

    /// Names the puzzle on which the experiment runs, and says so if that is not the open problem.
    pub fn describe_puzzle(&self) -> Option<Message> {
        let shape = self.goal?.shape();
        let key = if self.uses_default_puzzle {
            "compare.experiment.default_puzzle"
        } else {
            "compare.experiment.open_puzzle"
        };
        let name = match shape.cell_count() - 1 {
            8 => Message::new("compare.experiment.eight_puzzle"),
            tile_count => Message::new("compare.experiment.other_puzzle").count(tile_count),
        };
        Some(Message::new(key).with_message("puzzle", name).with("shape", shape))
    }

    pub fn is_running(&self) -> bool {
        self.status == ExperimentStatus::Running && self.job().is_none_or(|job| job.failure().is_none())
    }

    /// Returns the selected algorithms in the order of the results, each with its index among all offered algorithms.
    pub fn selected_algorithms(&self) -> impl Iterator<Item = (usize, &ExperimentAlgorithm)> + Clone {
        self.algorithms.iter().enumerate().filter(|(_, algorithm)| algorithm.is_selected)
    }

    fn build_design(&self) -> Option<ExperimentDesign> {
        Some(ExperimentDesign {
            algorithms: self.selected_algorithms().map(|(_, algorithm)| algorithm.settings.clone()).collect(),
            depths: (2..=self.max_depth).step_by(2).collect(),
            board_count: self.board_count,
            ..ExperimentDesign::with_defaults(self.goal?)
        })
    }

    /// Uses the goal of `scenario` and offers its search settings. If it cannot be enumerated, uses the default
    /// 8-puzzle.
    pub(super) fn sync_with_scenario(&mut self, scenario: &Scenario) {
        let default_scenario = Document::default_for(ProblemKind::Puzzle, Lang::En).scenario;
        self.uses_default_puzzle = enumerable_goal(&scenario.problem).is_none();
        let scenario = if self.uses_default_puzzle { &default_scenario } else { scenario };
        let offered = OFFERED_ALGORITHMS.map(|(algorithm, heuristic)| SearchSettings::new(algorithm, heuristic));
        let scenario_settings =
            SearchSettings { heuristic: scenario.effective_heuristic(), ..SearchSettings::from_scenario(scenario) };
        // The exact heuristic would enumerate all boards again for each start board.
        let offers_scenario_settings = !scenario_settings.strategy.algorithm.supports_picks()
            && !scenario.uses_heuristic(BuiltinHeuristic::Exact)
            && !offered.contains(&scenario_settings);
        let create_entry = |(index, settings): (usize, SearchSettings)| {
            let name = format_short_name(
                scenario.problem.kind(),
                &settings,
                &HeuristicClass::classify(&scenario.problem, settings.heuristic.clone()),
            );
            let is_from_scenario = index == OFFERED_ALGORITHMS.len();
            ExperimentAlgorithm {
                name: if is_from_scenario { Message::new("compare.name.own").with_message("name", name) } else { name },
                is_selected: self.selection[index],
                settings,
            }
        };
        let mut candidates = Vec::from(offered);
        if offers_scenario_settings {
            candidates.push(scenario_settings);
        }
        self.algorithms = candidates.into_iter().enumerate().map(create_entry).collect();
        self.goal = enumerable_goal(&scenario.problem);
        self.problem = Some(scenario.problem.clone());
        self.invalidate_results();
    }

    pub(super) fn toggle_algorithm(&mut self, index: usize) {
        if let Some(algorithm) = self.algorithms.get_mut(index) {
            algorithm.is_selected ^= true;
            self.selection[index] = algorithm.is_selected;
        }
    }

    /// Discards the results if the design has changed, and reruns the experiment unless the user has stopped it.
    pub(super) fn invalidate_results(&mut self) {
        let design = self.build_design();
        let is_stale = self.run.take_if(|(previous_design, _)| Some(&*previous_design) != design.as_ref()).is_some();
        if (is_stale || self.job().is_some()) && self.status != ExperimentStatus::Stopped {
            self.start_experiment();
        }
    }

    /// Returns the design with each Python heuristic bound to its value at every board, which one job records. Returns
    /// `None` while that job blocks it.
    fn bind_design(&mut self) -> Option<ExperimentDesign> {
        let mut design = self.build_design()?;
        for settings in
            design.algorithms.iter_mut().filter(|settings| matches!(settings.heuristic, Heuristic::Python(_)))
        {
            let bound = bind_analysis(self.problem.as_ref()?, &settings.heuristic, JobKind::Check);
            settings.heuristic = self.wait.accept(bound)?.selected_heuristic();
        }
        self.wait = JobWait::default();
        Some(design)
    }

    pub(super) fn start_experiment(&mut self) {
        self.run = self.bind_design().map(|design| (design.clone(), Experiment::new(design)));
        let is_started = matches!(self.run, Some((_, Ok(_)))) || self.job().is_some();
        self.status = if is_started { ExperimentStatus::Running } else { ExperimentStatus::Done };
    }

    pub(super) fn stop(&mut self) {
        self.status = ExperimentStatus::Stopped;
        self.wait = JobWait::default();
    }
}

impl Task for ExperimentState {
    fn has_work(&self) -> bool {
        self.status == ExperimentStatus::Running && !self.wait.is_blocked()
    }

    fn advance(&mut self) {
        if self.run.is_none() {
            self.start_experiment();
            return;
        }
        let experiment = self.run.as_mut().and_then(|(_, experiment)| experiment.as_mut().ok());
        if experiment.is_none_or(|experiment| experiment.advance(WORK_UNIT)) {
            self.status = ExperimentStatus::Done;
        }
    }
}

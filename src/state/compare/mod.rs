//! The Compare tab: runs side by side, every strategy in a table, and the experiment.
//!
//! Only the visible part is computed, and an edit discards the results that it invalidates.

mod experiment;
mod experiment_settings;
mod labels;
mod playback;
mod run_list;
mod strategy_table;

pub use experiment::{ExperimentAlgorithm, ExperimentState};
pub use labels::{format_short_name, format_strategy_title};
pub use playback::ComparisonPlayback;
pub use run_list::RunList;
pub use strategy_table::{EXPANDED_COLUMN, OPTIMALITY_COLUMN, STRATEGY_COLUMNS, StrategyTable, format_two_decimals};

use super::space_enumeration::SpaceEnumeration;
use super::{Document, Explorer, ExplorerAction, Player};
use crate::analysis::HeuristicClass;
use crate::comparison::{CostMetric, SearchSettings, StrategyBenchmark};
use crate::i18n::Locale;
use crate::scenario::Scenario;
use crate::search::Step;
use crate::task::{Task, WORK_UNIT};

/// Returns the current time in milliseconds.
pub type Clock = fn() -> f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum ComparePart {
    #[default]
    #[strum(serialize = "side_by_side")]
    SideBySide,
    #[strum(serialize = "survey")]
    StrategyBenchmark,
    #[strum(serialize = "experiment")]
    Experiment,
}

#[derive(Clone, Debug)]
pub enum CompareAction {
    /// Shows a part. The clock measures the running times in the strategy benchmark.
    Show(ComparePart, Clock),

    SetRun(usize, SearchSettings),
    AddRun,
    RemoveRun(usize),
    /// Selects the two runs whose expansions are diffed.
    SetPair([usize; 2]),
    /// Shows search trees instead of maps, for a graph problem.
    ShowTrees(bool),
    /// Applies an action to the explorer of the run with this index.
    Explore(usize, ExplorerAction),

    ToggleAlgorithm(usize),
    SetBoardCount(u32),
    SetMaxDepth(u32),
    SetMetric(CostMetric),
    RunExperiment,
    StopExperiment,
}

#[derive(Default)]
pub struct CompareState {
    pub part: ComparePart,
    pub run_list: RunList,
    pub shows_trees: bool,
    pub experiment: ExperimentState,
    playback: ComparisonPlayback,
    /// The strategy benchmark, with the classification of its heuristic.
    benchmark: Option<(StrategyBenchmark, HeuristicClass)>,
    /// Classifies the heuristic of the benchmark if that needs Python.
    benchmark_enumeration: SpaceEnumeration,
    clock: Option<Clock>,
    /// The document revision for which the results are valid, with its scenario.
    source: Option<(u32, Scenario)>,
}

impl CompareState {
    pub fn playback(&self) -> &ComparisonPlayback {
        &self.playback
    }

    pub fn benchmark(&self) -> Option<&(StrategyBenchmark, HeuristicClass)> {
        self.benchmark.as_ref()
    }

    /// Returns the text of the benchmark in `locale`. `explorer` is the document's.
    pub fn strategy_table<'a>(&'a self, explorer: &'a Explorer, locale: Locale) -> Option<StrategyTable<'a>> {
        let (benchmark, heuristic_class) = self.benchmark.as_ref()?;
        Some(StrategyTable { benchmark, heuristic_class, explorer, locale })
    }

    pub(super) fn has_pending_job(&self) -> bool {
        let is_benchmark_pending = self.benchmark.as_ref().is_some_and(|(benchmark, _)| benchmark.wait.is_pending());
        is_benchmark_pending || self.playback.wait.is_pending() || self.experiment.wait.is_pending()
    }

    /// Abandons the unfinished Python jobs. Each part requests its job again when it is next shown.
    pub(super) fn release_pending_jobs(&mut self) {
        self.playback.wait.release_pending_job();
        self.experiment.wait.release_pending_job();
        if let Some((benchmark, _)) = &mut self.benchmark {
            benchmark.wait.release_pending_job();
        }
    }

    /// Returns `true` if the results belong to the document's `revision`.
    pub(super) fn is_current(&self, revision: u32) -> bool {
        self.source.as_ref().is_some_and(|(source_revision, _)| *source_revision == revision)
    }

    /// Discards the results and adopts the settings of `document`, which is at `revision`.
    pub(super) fn sync_with_document(&mut self, document: &Document, revision: u32) {
        self.source = Some((revision, document.scenario.clone()));
        self.benchmark = None;
        self.benchmark_enumeration = SpaceEnumeration::default();
        self.playback.restart(None);
        self.run_list.sync_with_document(document);
        self.experiment.sync_with_scenario(&document.scenario);
    }

    /// Applies `action` for `scenario`. Returns `true` if playback must pause.
    pub(super) fn update(&mut self, action: CompareAction, scenario: &Scenario) -> bool {
        let previous_settings = self.run_list.run_settings();
        let shows_part = matches!(action, CompareAction::Show(..));
        match action {
            CompareAction::Show(part, clock) => {
                if self.part != part {
                    self.release_pending_jobs();
                }
                self.part = part;
                self.clock = Some(clock);
            }
            CompareAction::SetRun(index, settings) => self.run_list.set_run(scenario, index, settings),
            CompareAction::AddRun => self.run_list.add_run(scenario),
            CompareAction::RemoveRun(index) => self.run_list.remove_run(index),
            CompareAction::SetPair(pair) => self.run_list.set_pair(pair),
            CompareAction::ShowTrees(is_enabled) => self.shows_trees = is_enabled,
            CompareAction::Explore(index, action) => self.playback.update_explorer(index, action),
            CompareAction::ToggleAlgorithm(index) => self.experiment.toggle_algorithm(index),
            CompareAction::SetBoardCount(board_count) => self.experiment.board_count = board_count,
            CompareAction::SetMaxDepth(depth) => self.experiment.max_depth = depth,
            CompareAction::SetMetric(metric) => self.experiment.metric = metric,
            CompareAction::RunExperiment => self.experiment.start_experiment(),
            CompareAction::StopExperiment => self.experiment.stop(),
        }
        self.experiment.invalidate_results();
        let changes_runs = self.run_list.run_settings() != previous_settings;
        if changes_runs {
            self.playback.restart(None);
        }
        shows_part || changes_runs
    }

    /// Restarts the side-by-side comparison, which then opens at `step`, or at its last step if that is `None`.
    pub(super) fn restart_at(&mut self, step: Option<Step>) {
        self.playback.restart(step);
    }

    /// Applies the playback `action` to all runs, at the speed of `player`, and starts or pauses `player`.
    pub(super) fn control_playback(&mut self, action: ExplorerAction, player: &mut Player) {
        self.playback.apply_action(action, player);
    }

    /// Moves each run's explorer to the shared step, with the speed and the hovered state of `leader`.
    pub(super) fn sync_explorers(&mut self, leader: &Explorer) {
        self.playback.sync_explorers(leader, self.run_list.pair());
    }
}

/// The work is that of the selected part.
impl Task for CompareState {
    fn has_work(&self) -> bool {
        let has_part_work = match self.part {
            ComparePart::SideBySide => self.playback.has_work(),
            ComparePart::StrategyBenchmark => match &self.benchmark {
                Some((benchmark, _)) => benchmark.has_work() || self.benchmark_enumeration.has_work(),
                None => true,
            },
            ComparePart::Experiment => self.experiment.has_work(),
        };
        has_part_work && self.source.is_some()
    }

    fn advance(&mut self) {
        let Some((_, scenario)) = &self.source else { return };
        match self.part {
            ComparePart::SideBySide => self.playback.advance(scenario, &self.run_list),
            ComparePart::StrategyBenchmark => {
                let enumeration = &mut self.benchmark_enumeration;
                let (benchmark, heuristic_class) = self.benchmark.get_or_insert_with(|| {
                    let heuristic = run_list::informed_heuristic(scenario);
                    *enumeration = SpaceEnumeration::new(&scenario.problem, heuristic.clone());
                    (StrategyBenchmark::new(scenario), HeuristicClass::classify(&scenario.problem, heuristic))
                });
                if enumeration.has_work() {
                    enumeration.advance();
                    if let Some(enumerated) = enumeration.result() {
                        *heuristic_class = enumerated.heuristic_class.clone();
                    }
                } else {
                    benchmark.advance(WORK_UNIT, &|| self.clock.map_or(0.0, |clock| clock()));
                }
            }
            ComparePart::Experiment => self.experiment.advance(),
        }
    }
}

/// Returns the classification of the heuristic in `settings`. That is `known_class`, unless it is the heuristic of
/// `explorer`, for which the exhaustive check may have found more.
pub fn select_heuristic_class<'a>(
    explorer: &'a Explorer,
    settings: &SearchSettings,
    known_class: &'a HeuristicClass,
) -> &'a HeuristicClass {
    if settings.heuristic == explorer.scenario().effective_heuristic() && !known_class.is_decided() {
        explorer.heuristic_class()
    } else {
        known_class
    }
}

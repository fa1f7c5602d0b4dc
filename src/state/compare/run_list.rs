//! The list of runs in the side-by-side comparison.

use crate::analysis::HeuristicClass;
use crate::comparison::{MAX_RUN_COUNT, SearchSettings, select_heuristic};
use crate::problems::{BuiltinHeuristic, Heuristic};
use crate::scenario::Scenario;
use crate::scenario::python_analysis::find_user_heuristic;
use crate::search::{Algorithm, Overrides, Strategy};
use crate::state::Document;

#[derive(Default)]
pub struct RunList {
    /// Each run's settings, with the classification of its heuristic.
    runs: Vec<(SearchSettings, HeuristicClass)>,
    pair: [usize; 2],
    /// Whether the user has changed the list.
    is_customized: bool,
    /// The document's search settings at the last synchronization.
    document_settings: Option<SearchSettings>,
    /// The document's Python heuristic at the last synchronization.
    user_heuristic: Option<Heuristic>,
}

/// Returns the heuristic of `scenario`, or the problem's default if the search is uninformed.
pub(super) fn informed_heuristic(scenario: &Scenario) -> Heuristic {
    match scenario.selected_heuristic() {
        Heuristic::Named(_) => select_heuristic(scenario).into(),
        custom => custom,
    }
}

/// Returns the search settings of `scenario`, always with a heuristic. Manual search is replaced with A*.
fn extract_settings(scenario: &Scenario) -> SearchSettings {
    let strategy = if scenario.strategy.algorithm.supports_picks() {
        Strategy::new(Algorithm::Astar)
    } else {
        scenario.strategy.clone()
    };
    SearchSettings { strategy, heuristic: informed_heuristic(scenario), ..SearchSettings::from_scenario(scenario) }
}

/// Returns an instructive run whose algorithm is not in `others`: uninformed if `scenario` is informed, and vice versa.
fn suggest_contrasting_run(scenario: &Scenario, others: &[SearchSettings]) -> SearchSettings {
    let scenario_settings = extract_settings(scenario);
    let algorithms = if scenario_settings.heuristic == BuiltinHeuristic::Zero {
        [Algorithm::Bfs, Algorithm::Ucs, Algorithm::Dfs, Algorithm::Astar]
    } else if !scenario_settings.strategy.algorithm.supports_heuristic() {
        [Algorithm::Astar, Algorithm::Greedy, Algorithm::Bfs, Algorithm::Ucs]
    } else if scenario.problem.kind().metadata().has_unit_costs {
        [Algorithm::Bfs, Algorithm::Astar, Algorithm::Greedy, Algorithm::Ucs]
    } else {
        [Algorithm::Ucs, Algorithm::Astar, Algorithm::Greedy, Algorithm::Bfs]
    };
    let algorithm =
        algorithms.into_iter().find(|&algorithm| others.iter().all(|other| other.strategy.algorithm != algorithm));
    SearchSettings {
        strategy: Strategy::new(algorithm.unwrap_or(Algorithm::Bfs)),
        rules: Overrides::default(),
        ..scenario_settings
    }
}

fn with_heuristic_class(scenario: &Scenario, settings: SearchSettings) -> (SearchSettings, HeuristicClass) {
    let heuristic_class = HeuristicClass::classify(&scenario.problem, settings.heuristic.clone());
    (settings, heuristic_class)
}

impl RunList {
    pub fn runs(&self) -> &[(SearchSettings, HeuristicClass)] {
        &self.runs
    }

    pub fn run_settings(&self) -> Vec<SearchSettings> {
        self.runs.iter().map(|(settings, _)| settings.clone()).collect()
    }

    /// Returns the runs if the user has chosen them, and otherwise an empty list.
    pub(in crate::state) fn customized_runs(&self) -> Vec<SearchSettings> {
        if self.is_customized { self.run_settings() } else { Vec::new() }
    }

    /// Replaces the runs with the stored `runs` of `document`. With fewer than two, the default runs apply.
    pub(in crate::state) fn restore(&mut self, document: &Document, runs: Vec<SearchSettings>) {
        *self = RunList::default();
        if runs.len() >= 2 {
            self.document_settings = Some(extract_settings(&document.scenario));
            self.user_heuristic = find_user_heuristic(&document.scenario);
            self.set_runs(&document.scenario, runs);
        }
    }

    /// Returns the indices of the two runs whose expansions are diffed.
    pub fn pair(&self) -> [usize; 2] {
        self.pair
    }

    /// Updates the runs for `document`. A customized list survives an edit, and its first run follows a change of
    /// strategy. Each run with a Python heuristic follows an edit of that.
    pub(super) fn sync_with_document(&mut self, document: &Document) {
        let scenario = &document.scenario;
        let scenario_settings = extract_settings(scenario);
        let mut run_settings = self.run_settings();
        if let Some(latest) = find_user_heuristic(scenario)
            && self.user_heuristic.replace(latest.clone()).as_ref() != Some(&latest)
        {
            let python_runs = run_settings.iter_mut().filter(|run| matches!(run.heuristic, Heuristic::Python(_)));
            python_runs.for_each(|run| run.heuristic = latest.clone());
        }
        match self.document_settings.replace(scenario_settings.clone()) {
            Some(previous) if self.is_customized => {
                if previous != scenario_settings {
                    run_settings[0] = scenario_settings;
                }
            }
            _ => {
                let other = suggest_contrasting_run(scenario, std::slice::from_ref(&scenario_settings));
                run_settings = vec![scenario_settings, other];
                self.pair = [0, 1];
                self.is_customized = false;
            }
        }
        self.runs = run_settings.into_iter().map(|settings| with_heuristic_class(scenario, settings)).collect();
    }

    pub(super) fn set_run(&mut self, scenario: &Scenario, index: usize, settings: SearchSettings) {
        if let Some(run) = self.runs.get_mut(index) {
            *run = with_heuristic_class(scenario, settings);
            self.is_customized = true;
        }
    }

    /// Replaces the runs with `run_settings`. A stored uninformed run has no heuristic, so it gets that of `scenario`.
    fn set_runs(&mut self, scenario: &Scenario, run_settings: Vec<SearchSettings>) {
        self.runs.clear();
        for mut settings in run_settings {
            if !settings.strategy.algorithm.supports_heuristic() {
                settings.heuristic = informed_heuristic(scenario);
            }
            self.runs.push(with_heuristic_class(scenario, settings));
        }
        self.pair = [0, 1];
        self.is_customized = true;
    }

    pub(super) fn add_run(&mut self, scenario: &Scenario) {
        if self.runs.len() < MAX_RUN_COUNT {
            self.runs.push(with_heuristic_class(scenario, suggest_contrasting_run(scenario, &self.run_settings())));
            self.is_customized = true;
        }
    }

    pub(super) fn remove_run(&mut self, index: usize) {
        if self.runs.len() > 2 && index < self.runs.len() {
            self.runs.remove(index);
            self.pair = [0, 1];
        }
    }

    pub(super) fn set_pair(&mut self, pair: [usize; 2]) {
        let [first, second] = pair;
        if first < second && second < self.runs.len() {
            self.pair = pair;
        }
    }
}

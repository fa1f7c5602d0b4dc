//! The Compare tab.

use crate::driver::{Driver, format_puzzle_scenario};
use searchlab::comparison::{Experiment, SearchSettings};
use searchlab::i18n::Lang;
use searchlab::problems::BuiltinHeuristic;
use searchlab::problems::graph::Graph;
use searchlab::search::{Algorithm, Textbook};
use searchlab::state::compare::{CompareAction, ComparePart};
use searchlab::state::{Action, Edit, ExplorerAction, Tab};

impl Driver {
    fn open_comparison(example: &str) -> Driver {
        let mut driver = Driver::open_example(example);
        driver.dispatch(Action::SetTab(Tab::Compare));
        driver
    }

    fn dispatch_compare(&mut self, action: CompareAction) -> &mut Driver {
        self.dispatch(Action::Compare(action))
    }

    fn show_part(&mut self, part: ComparePart) -> &mut Driver {
        self.dispatch_compare(CompareAction::Show(part, || 0.0))
    }

    fn list_algorithms(&self) -> Vec<Algorithm> {
        self.0.compare_state().run_list.runs().iter().map(|run| run.0.strategy.algorithm).collect()
    }

    fn list_expanded_counts(&self) -> Vec<u64> {
        let comparison = self.0.compare_state().playback().outcome().unwrap().unwrap();
        comparison.runs().iter().map(|run| run.totals().expanded).collect()
    }

    fn experiment(&self) -> Option<&Experiment> {
        self.0.compare_state().experiment.experiment().map(Result::unwrap)
    }
}

#[test]
fn default_runs_pair_an_uninformed_with_an_informed_algorithm() {
    let mut driver = Driver::open_comparison("romania");
    assert_eq!(
        (driver.list_algorithms(), driver.list_expanded_counts()),
        (vec![Algorithm::Astar, Algorithm::Ucs], vec![5, 12])
    );
    let driver = driver.apply_edit(Edit::Algorithm(Algorithm::Bfs));
    assert_eq!(
        (driver.list_algorithms(), driver.list_expanded_counts()[1]),
        (vec![Algorithm::Bfs, Algorithm::Astar], 5)
    );
}

#[test]
fn chosen_runs_persist_across_edits_and_reset_for_another_problem() {
    let mut driver = Driver::open_comparison("lecture-ordered");
    driver
        .dispatch_compare(CompareAction::SetRun(1, SearchSettings::new(Algorithm::Astar, BuiltinHeuristic::Manhattan)));
    assert_eq!(driver.list_expanded_counts(), [6, 5]);
    driver.apply_edit(Edit::Algorithm(Algorithm::Bfs));
    assert_eq!(driver.list_expanded_counts(), [26, 5]);
    for _ in 0..3 {
        driver.dispatch_compare(CompareAction::AddRun);
    }
    assert_eq!(driver.list_algorithms(), [Algorithm::Bfs, Algorithm::Astar, Algorithm::Greedy, Algorithm::Ucs]);
    driver.dispatch_compare(CompareAction::SetPair([2, 3])).dispatch_compare(CompareAction::RemoveRun(0));
    assert_eq!((driver.list_expanded_counts().len(), driver.0.compare_state().run_list.pair()), (3, [0, 1]));
    driver.dispatch(Action::SwitchProblem(searchlab::problems::ProblemKind::Graph));
    assert_eq!(driver.list_algorithms(), [Algorithm::Astar, Algorithm::Ucs]);
}

#[test]
fn comparison_playback_does_not_move_the_explore_run() {
    let mut driver = Driver::open_comparison("romania");
    let position = |driver: &Driver| driver.0.compare_state().playback().position();
    assert_eq!(position(driver.dispatch(ExplorerAction::StepForward)), (13, 13));
    assert_eq!(position(driver.dispatch(ExplorerAction::TogglePlay).dispatch(ExplorerAction::Tick)), (1, 13));
    assert_eq!(
        position(
            driver.dispatch(ExplorerAction::StepBack).dispatch(ExplorerAction::StepBack).dispatch(ExplorerAction::Tick)
        ),
        (0, 13)
    );
    assert_eq!(position(driver.dispatch(ExplorerAction::Seek(12)).dispatch(ExplorerAction::TogglePlay)), (13, 13));
    assert!(!driver.0.explorer().player().is_playing);
    assert_eq!(driver.step(), 0);
}

#[test]
fn shorter_run_is_clamped_and_marks_its_exclusive_expansions() {
    let mut driver = Driver::open_comparison("romania");
    let read_run = |driver: &Driver, run_index: usize| {
        let explorer = driver.0.compare_state().playback().explorer(run_index).unwrap();
        let graph = explorer.graph().unwrap();
        let exclusive = graph.vertex_ids().filter(|vertex| explorer.is_expanded_only_by_this_run(vertex.state()));
        (explorer.position().0, exclusive.map(|vertex| graph.vertex(vertex).name.clone()).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(read_run(&driver, 0), (6, String::new()));
    driver.dispatch(ExplorerAction::Seek(2));
    assert_eq!([read_run(&driver, 0), read_run(&driver, 1)], [(2, "Sibiu".into()), (2, "Zerind".into())]);
}

#[test]
fn edit_invalidates_results_and_hidden_tab_does_no_work() {
    let mut driver = Driver::open_comparison("romania");
    driver.show_part(ComparePart::StrategyBenchmark);
    assert!(driver.0.compare_state().benchmark().is_some());
    driver.0.update(Action::Edit(Edit::Textbook(Textbook::Aima4)));
    assert!(driver.0.compare_state().benchmark().is_none() && driver.0.compare_state().playback().outcome().is_none());
    driver.dispatch(Action::SetTab(Tab::Explore));
    assert!(driver.0.compare_state().benchmark().is_none());
    let (benchmark, _) = driver.dispatch(Action::SetTab(Tab::Compare)).0.compare_state().benchmark().unwrap();
    assert!(benchmark.rows().iter().all(|row| row.settings.textbook == Textbook::Aima4 && row.result.is_some()));
    assert!(driver.0.compare_state().playback().outcome().is_none());
}

#[test]
fn incomplete_graph_reports_a_comparison_error() {
    let mut driver = Driver::open_comparison("romania");
    driver.apply_edit(Edit::ReplaceGraph(Graph::default()));
    let reason = driver.0.compare_state().playback().outcome().unwrap().err().unwrap().text(Lang::En);
    assert_eq!(reason, format!("Run 1: {}", driver.0.explorer().narration().text(Lang::En)));
}

#[test]
fn experiment_restarts_on_new_settings_until_stopped() {
    let mut driver = Driver::load_scenario(&format_puzzle_scenario(
        "123/450",
        "123/405",
        r#"{"kind": "astar", "heuristic": "exact"}"#,
    ));
    driver
        .dispatch(Action::SetTab(Tab::Compare))
        .show_part(ComparePart::Experiment)
        .dispatch_compare(CompareAction::SetMaxDepth(6));
    assert!(driver.experiment().is_none());
    assert!(
        driver
            .0
            .compare_state()
            .experiment
            .algorithms
            .iter()
            .all(|algorithm| !algorithm.name.text(Lang::En).contains("h*"))
    );
    assert_eq!(driver.dispatch_compare(CompareAction::RunExperiment).experiment().unwrap().progress(), (150, 150));
    assert_eq!(driver.dispatch_compare(CompareAction::SetBoardCount(5)).experiment().unwrap().progress(), (15, 15));
    assert_eq!(
        driver.dispatch_compare(CompareAction::ToggleAlgorithm(0)).experiment().unwrap().rows()[0].means.len(),
        2
    );

    driver.0.update(Action::Compare(CompareAction::RunExperiment));
    assert_eq!(driver.dispatch_compare(CompareAction::StopExperiment).experiment().unwrap().progress().0, 0);
    assert!(driver.dispatch_compare(CompareAction::SetBoardCount(10)).experiment().is_none());
}

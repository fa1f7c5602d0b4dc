//! Comparisons, the strategy benchmark and the experiment.

use crate::generators::Random;
use crate::{parse_scenario, read_shared_file};
use searchlab::comparison::*;
use searchlab::i18n::Lang;
use searchlab::problems::BuiltinHeuristic;
use searchlab::problems::puzzle::Board;
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{
    Algorithm, Cost, GoalTest, Interruption, OnClosed, RunStatus, SelectionOutcome, StateId, Step, Textbook, Tie,
    Timeline,
};
use serde_json::json;
use std::cell::Cell;

pub fn load_example(name: &str) -> Scenario {
    Example::find(name).unwrap().load_scenario().unwrap()
}

pub fn create_puzzle_scenario(start: &str) -> Scenario {
    let problem = json!({"kind": "puzzle", "start": start, "goal": "123804765"});
    parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": "bfs"}}))
}

fn run_comparison(base: &Scenario, run_settings: &[SearchSettings]) -> Option<Comparison> {
    let mut comparison = Comparison::new(base, run_settings).ok()?;
    while !comparison.advance(70) {}
    Some(comparison)
}

/// Returns why the run of example `name` diverges from its run with `change` applied to the settings.
fn find_divergence(name: &str, change: impl Fn(&mut SearchSettings)) -> String {
    let base = load_example(name);
    let mut run_settings = [(); 2].map(|()| SearchSettings::from_scenario(&base));
    change(&mut run_settings[1]);
    run_comparison(&base, &run_settings).unwrap().divergence().unwrap().message().text(Lang::En)
}

#[test]
fn divergence_has_a_reason() {
    assert_eq!(
        find_divergence("romania", |run| run.strategy.algorithm = Algorithm::Greedy),
        "At step 3, run 1 pops Rimnicu and run 2 pops Fagaras. \
         Run 1: Fagaras has f = 415, but Rimnicu has f = 413, and the lowest goes first. \
         Run 2: Rimnicu has h = 193, but Fagaras has h = 176, and the lowest goes first."
    );
    let tied = find_divergence("lecture-ordered", |run| run.rules.ties = Some(vec![Tie::Newest]));
    assert!(tied.contains("the older node goes first") && tied.contains("the newer node goes first"), "{tied}");
    let dropped = find_divergence("reopening", |run| run.rules.on_closed = Some(OnClosed::Drop));
    assert!(
        dropped.contains("Run 2: C is not on OPEN: at step 4 it was discarded because it was on CLOSED"),
        "{dropped}"
    );
    let redirected = find_divergence("reopening", |run| run.textbook = Textbook::Graphsearch);
    assert!(redirected.contains("its parent changed to B"), "{redirected}");
    let early = find_divergence("romania", |run| run.rules.goal_test = Some(GoalTest::Generation));
    assert!(early.contains("run 2 has stopped") && early.contains("when Bucharest was generated"), "{early}");
    let bounded = find_divergence("lecture-dfs-5", |run| run.strategy.depth_bound = Some(2));
    assert!(bounded.contains("at the depth bound"), "{bounded}");
}

fn list_expanded_states(run: &dyn Timeline, step: Step) -> Vec<StateId> {
    let mut states = Vec::new();
    for record in (1..=step.min(run.step_count()).0).filter_map(|step| run.step_record(Step(step))) {
        if record.outcome == SelectionOutcome::Expanded && !states.contains(&run.state(record.node)) {
            states.push(run.state(record.node));
        }
    }
    states
}

#[test]
fn comparisons_agree_with_their_runs_read_one_by_one() {
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let problem = if random.one_in(5) { random.generate_puzzle() } else { random.generate_graph() };
        let count = 2 + random.below(3);
        let generated = std::iter::repeat_with(|| {
            Scenario::from_json(&crate::to_json_text(&random.generate_scenario(problem.clone())))
        });
        let scenarios: Vec<Scenario> = generated.flatten().take(count).collect();
        let run_settings: Vec<SearchSettings> = scenarios.iter().map(SearchSettings::from_scenario).collect();
        let Some(comparison) = run_comparison(&scenarios[0], &run_settings) else { continue };
        let runs = comparison.runs();
        let get_selected_state = |run_index: usize, step: Step| {
            (step <= runs[run_index].step_count())
                .then(|| runs[run_index].state(runs[run_index].step_record(step).unwrap().node))
        };
        let mut steps = (1..=comparison.step_count().0).map(Step);
        let divergence_step = steps.find(|&step| {
            (1..count).any(|run_index| get_selected_state(run_index, step) != get_selected_state(0, step))
        });
        assert_eq!(comparison.divergence().map(|divergence| divergence.step), divergence_step, "seed {seed}");
        if let Some(divergence) = comparison.divergence() {
            assert_eq!(divergence.reasons.len(), divergence.selected.iter().flatten().count(), "seed {seed}");
            assert_ne!(divergence.message().text(Lang::Zh), divergence.message().text(Lang::En));
        }
        for step in (0..=comparison.step_count().0).map(Step) {
            let first_index = random.below(count);
            let second_index = random.below(count);
            let mut exclusive_states = list_expanded_states(&*runs[first_index], step);
            let others = list_expanded_states(&*runs[second_index], step);
            exclusive_states.retain(|state| !others.contains(state));
            assert_eq!(
                comparison.list_exclusive_states(first_index, second_index, step, 0..usize::MAX),
                exclusive_states,
                "seed {seed}"
            );
            assert_eq!(comparison.count_exclusive(first_index, second_index, step), exclusive_states.len());
            assert!(exclusive_states.iter().all(|&state| comparison.is_exclusive(
                first_index,
                second_index,
                state,
                step
            )));
            assert!(!others.iter().any(|&state| comparison.is_exclusive(first_index, second_index, state, step)));
        }
    }
}

#[test]
fn long_series_is_downsampled_and_retains_its_peak() {
    let run_settings = [
        SearchSettings::new(Algorithm::Bfs, BuiltinHeuristic::Zero),
        SearchSettings::new(Algorithm::Astar, BuiltinHeuristic::Manhattan),
    ];
    let comparison = run_comparison(&create_puzzle_scenario("213804765"), &run_settings).unwrap();
    assert_eq!(comparison.count_both(0, 1, comparison.step_count()), 181_440);
    for (run_index, run) in comparison.runs().iter().enumerate() {
        let open = comparison.series(run_index, SeriesKind::OpenSize);
        assert!(open.len() < 410 && open.is_sorted_by(|a, b| a.0 < b.0));
        assert_eq!([open[0], open[open.len() - 1]], [(0.0, 1.0), (run.step_count().0.into(), 0.0)]);
        assert_eq!(open.iter().map(|point| point.1 as u32).max(), Some(run.totals().peak_open));
    }
    assert_eq!(comparison.series(0, SeriesKind::Key).last(), Some(&(181_440.0, 30.0)));
    assert!(Comparison::new(&create_puzzle_scenario("213804765"), &run_settings[..1]).is_err());
}

#[test]
fn the_branching_factor_solves_its_equation() {
    let is_near = |nodes, depth, b: f64| (branching_factor(nodes, depth).unwrap() - b).abs() < 1e-9;
    assert!(is_near(14, 3, 2.0) && is_near(7, 1, 7.0) && is_near(100_000, 100_000, 1.0));
    let b = branching_factor(180_000, 100_000).unwrap();
    assert!(((1..=100_000).map(|power| b.powi(power)).sum::<f64>() - 180_000.0).abs() < 0.01);
    assert_eq!([branching_factor(0, 0), branching_factor(5, 0), branching_factor(1, 2)], [None; 3]);
}

fn run_benchmark(scenario: &Scenario) -> StrategyBenchmark {
    let mut benchmark = StrategyBenchmark::new(scenario);
    let ticks = Cell::new(0.0);
    while !benchmark.advance(5000, &|| ticks.replace(ticks.get() + 1.0)) {}
    assert_eq!(benchmark.rows().iter().map(|row| row.time).sum::<f64>(), ticks.get() / 2.0);
    benchmark
}

#[test]
fn benchmark_claims_optimality_only_when_proved() {
    let row = |benchmark: &StrategyBenchmark, kind| {
        let row = benchmark.rows().iter().find(|row| row.settings.strategy.algorithm == kind).unwrap();
        (*row.outcome().unwrap(), benchmark.is_optimal(row))
    };
    let romania = run_benchmark(&load_example("romania"));
    assert_eq!(romania.optimum(), Some(Cost::from_integer(418)));
    let optimality = [Algorithm::Bfs, Algorithm::Greedy, Algorithm::Astar].map(|kind| row(&romania, kind).1.unwrap());
    assert_eq!(optimality, [IsOptimal::No, IsOptimal::No, IsOptimal::Yes]);

    let short = run_benchmark(&Scenario { max_selected: 4, ..load_example("romania") });
    assert_eq!(row(&short, Algorithm::Greedy).1, Some(IsOptimal::Unknown));
    let at_limit = RunStatus::Interrupted { reason: Interruption::WorkLimit, incumbent: None };
    assert_eq!((row(&short, Algorithm::Ucs).0.status, row(&short, Algorithm::Ucs).1), (at_limit, None));

    let lecture = run_benchmark(&load_example("lecture-bfs"));
    let bfs = row(&lecture, Algorithm::Bfs).0.totals;
    let astar = row(&lecture, Algorithm::Astar).0.totals;
    assert_eq!((bfs.expanded, bfs.generated, astar.expanded), (26, 46, 5));
}

fn create_design() -> ExperimentDesign {
    ExperimentDesign::with_defaults(Board::parse("012345678", None).unwrap())
}

fn run_experiment(design: ExperimentDesign, work: u32) -> Experiment {
    let mut experiment = Experiment::new(design).unwrap();
    while !experiment.advance(work) {}
    experiment
}

#[test]
fn an_experiment_depends_on_its_seed_alone() {
    let small = ExperimentDesign { depths: vec![12, 0, 7, 12, 40], board_count: 5, ..create_design() };
    let complete = run_experiment(small.clone(), u32::MAX);
    assert_eq!((complete.progress(), complete.rows().len()), ((10, 10), 2));
    assert!(complete.rows().iter().all(|row| row.means.iter().all(|means| means.moves() == Some(row.depth.into()))));
    assert_eq!(
        run_experiment(ExperimentDesign { depths: vec![12], ..small.clone() }, 50).rows(),
        &complete.rows()[1..]
    );
    assert_ne!(
        run_experiment(ExperimentDesign { seed: 2, ..small.clone() }, 5000).rows()[1].means,
        complete.rows()[1].means
    );

    let mut stopped = Experiment::new(ExperimentDesign { board_count: 100, ..small }).unwrap();
    while stopped.progress().0 < 10 {
        stopped.advance(100);
    }
    assert_eq!(stopped.rows(), complete.rows());
    let csv = stopped.to_csv(&["=1", "a,b", "P"].map(String::from), Lang::En).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    assert!(csv.starts_with("\u{FEFF}Depth,Instances,Generated: =1,\"Generated: a,b\","), "{csv}");
    assert!(csv.ends_with(",12.00,12.00,12.00,5,5,5\n"), "{csv}");
    assert!(Experiment::new(ExperimentDesign { board_count: 0, ..create_design() }).is_err());
}

#[test]
#[ignore = "needs ../shared"]
fn default_experiment_matches_russell_and_norvig() {
    let table = read_shared_file("data/aima4e_fig3_26.tsv");
    let experiment = run_experiment(create_design(), 5000);
    for line in table.lines().skip(1) {
        let published: Vec<f64> = line.split('\t').map(|cell| cell.parse().unwrap()).collect();
        let row = experiment.rows().iter().find(|row| f64::from(row.depth) == published[0]).unwrap();
        assert!(row.means.iter().map(|means| means.nodes(CostMetric::Generated)).is_sorted_by(|a, b| a > b));
        for (run_index, means) in row.means.iter().enumerate() {
            let ratio = means.nodes(CostMetric::Successors).unwrap() / published[1 + run_index];
            let gap = means.branching_factor(CostMetric::Successors).unwrap() - published[4 + run_index];
            assert!((0.8..1.2).contains(&ratio) && gap.abs() < 0.05, "depth {}: {ratio}, {gap}", row.depth);
        }
    }
}

//! Every view describes a run's outcome alike, and none presents an interrupted run as solved.

use crate::driver::Driver;
use searchlab::comparison::{
    Comparison, Experiment, ExperimentDesign, SearchSettings, StrategyBenchmark, outcome_branching_factor,
};
use searchlab::export::step_table::TableFormat;
use searchlab::i18n::{Lang, format_count};
use searchlab::narration::outcome::describe_status;
use searchlab::problems::BuiltinHeuristic;
use searchlab::problems::puzzle::Board;
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{
    Algorithm, Cost, DisplayedCounts, Interruption, Named, RECORDED_STEPS, RunOutcome, RunStatus, Step,
};
use searchlab::state::{Action, AppState, Edit, ExplorerAction, SuggestedAction};
use searchlab::task::Task;

fn get_default_scenario() -> Scenario {
    AppState::new(Lang::En).scenario().clone()
}

fn run_comparison(scenario: &Scenario, run_settings: &[SearchSettings]) -> Comparison {
    let mut comparison = Comparison::new(scenario, run_settings).unwrap();
    while !comparison.advance(100_000) {}
    comparison
}

#[test]
fn the_strategy_table_does_not_judge_branch_and_bound_at_its_limit() {
    let mut benchmark = StrategyBenchmark::new(&get_default_scenario());
    while !benchmark.advance(100_000, &|| 0.0) {}
    let row = benchmark.rows().iter().find(|row| row.settings.strategy.algorithm == Algorithm::BranchAndBound).unwrap();
    let outcome = row.outcome().unwrap();
    assert_eq!(describe_status(outcome).text(Lang::En), "Limit reached; best so far: cost 2881");
    assert_eq!((benchmark.is_optimal(row), outcome_branching_factor(outcome)), (None, None));
    assert_eq!(benchmark.optimum(), Some(Cost::from_integer(5)));
}

#[test]
fn no_view_calls_an_interrupted_run_solved() {
    let mut incumbent_count = 0;
    for &algorithm in Algorithm::all().iter().filter(|algorithm| !algorithm.supports_picks()) {
        for all_solutions in [false, algorithm.supports_all_solutions()] {
            for limit in 1..25 {
                let mut driver = Driver::open_example("romania");
                driver
                    .apply_edit(Edit::Algorithm(algorithm))
                    .apply_edit(Edit::AllSolutions(all_solutions))
                    .apply_edit(Edit::MaxSelected(limit));
                let summary = driver.seek_end().0.explorer().summary().unwrap();
                assert_eq!(summary.outcome.has_terminated(), driver.frame().run.is_complete());
                let RunStatus::Interrupted { reason, incumbent } = summary.outcome.status else { continue };
                assert_eq!((reason, summary.outcome.solution()), (Interruption::WorkLimit, None));
                assert!(summary.suggestions.contains(&SuggestedAction::Continue));
                let export = driver.0.explorer().step_table(Lang::En).unwrap().export(TableFormat::Markdown).text;
                assert!(export.lines().last().unwrap().starts_with("Limit reached"), "{export}");
                let mut texts = vec![driver.format_result(), describe_status(&summary.outcome).text(Lang::En)];
                if incumbent.is_some() {
                    incumbent_count += 1;
                    texts.push(driver.dispatch(ExplorerAction::ShowSolution(0)).format_result());
                    assert!(texts.iter().all(|text| text.contains("so far")), "{texts:?}");
                }
                for claim in ["Solved", "Solution,", "No solution", "is optimal", "an optimal", "fewest edges"] {
                    assert!(texts.iter().all(|text| !text.contains(claim)), "{algorithm:?}: {texts:?}");
                }
            }
        }
    }
    assert!(incumbent_count > 20, "{incumbent_count}");
}

#[test]
fn an_experiment_does_not_count_an_incumbent_as_solved() {
    let goal = Board::parse("123804765", None).unwrap();
    let run_settings = vec![SearchSettings::new(Algorithm::BranchAndBound, BuiltinHeuristic::Manhattan)];
    let design = ExperimentDesign {
        algorithms: run_settings,
        depths: vec![6],
        board_count: 2,
        ..ExperimentDesign::with_defaults(goal)
    };
    let mut experiment = Experiment::new(design).unwrap();
    while !experiment.advance(100_000) {}
    let means = experiment.rows()[0].means[0];
    // A branch and bound that terminates is optimal, so any other mean length comes from an incumbent.
    assert!(means.solved < 2 && means.moves().is_none_or(|moves| moves == 6.0), "{means:?}");
}

#[test]
fn a_comparison_shows_totals_and_makes_no_claim_past_the_recording() {
    let scenario = Example::find("ida-star-15").unwrap().load_scenario().unwrap();
    let comparison = run_comparison(
        &scenario,
        &[SearchSettings::from_scenario(&scenario), SearchSettings::from_scenario(&scenario)],
    );
    let run = &*comparison.runs()[0];
    let outcome = RunOutcome::from_run(run);
    assert!(outcome.is_recording_truncated() && !outcome.has_terminated(), "{outcome:?}");
    let counts = DisplayedCounts::from_step(run, comparison.step_count());
    assert_eq!((counts.selected, counts.generated), (500_000, 1_028_578));
    assert!(counts.generated > run.counts(Step(RECORDED_STEPS)).generated.into());
    let text = comparison.describe_difference().text(Lang::En);
    let expected = format!(
        "The runs pop the same states in all recorded steps. Run 1: The search has not ended after {} steps",
        format_count(outcome.step_count)
    );
    assert!(text.starts_with(&expected), "{text}");
}

#[test]
fn a_stopped_search_is_not_given_a_length() {
    let mut driver = Driver::open_example("romania");
    let scenario = Example::find("ida-star-15").unwrap().load_scenario().unwrap();
    driver.0.update(Action::Open(scenario));
    while !driver.frame().run.is_recording_truncated() {
        let mut slices = 0..1;
        driver.0.run_slice(|| slices.next().is_some());
    }
    let step_count = format_count(driver.dispatch(ExplorerAction::StopSearch).frame().run.total_step_count());
    let expected = format!("The search has not ended after {step_count} steps; only the first 1,000,000 are recorded.");
    assert!(
        driver.format_result().starts_with("Stopped after") && driver.format_result().ends_with(&expected),
        "{}",
        driver.format_result()
    );
    let result = driver.dispatch(ExplorerAction::ContinueSearch).format_result();
    assert!(result.starts_with("Solved in 40 moves") && result.contains("The search takes"), "{result}");
}

//! Python problems and heuristics in each feature, with Rust closures in place of the interpreter.

use crate::driver::Driver;
use crate::interpreter::{Closures, create_exception};
use searchlab::analysis::{HeuristicClass, Optimality, Relation, Side};
use searchlab::comparison::{SearchSettings, TheoremStatus};
use searchlab::homework::Assignment;
use searchlab::i18n::Lang;
use searchlab::layout::graph::{Detail, VertexMark};
use searchlab::problems::graph::{GraphEdit, Position, VertexId};
use searchlab::problems::python::PythonHeuristic;
use searchlab::problems::python::state_text::{CardLines, MAX_CARD_COLUMNS, MAX_CARD_LINES, format_single_line};
use searchlab::problems::{BuiltinHeuristic, Heuristic};
use searchlab::python::{JobKind, SearchProgram, take_next_job};
use searchlab::scenario::{EXAMPLES, Scenario, UserSource, describe_scenario_error};
use searchlab::search::Algorithm;
use searchlab::state::compare::{CompareAction, ComparePart};
use searchlab::state::gallery::find_python_endpoints;
use searchlab::state::graph_editor::create_graph_model;
use searchlab::state::heuristics::HeuristicsAction;
use searchlab::state::{Action, Aside, Edit, LinkDetail, Tab, View};
use searchlab::task::Task;
use serde_json::json;
use std::rc::Rc;

impl Driver {
    /// Runs the Python jobs with `code`, and the work that they unblock, until there is neither.
    pub fn run_python(&mut self, code: &Closures) -> &mut Driver {
        self.0.run_to_completion();
        while code.run_queued_jobs() > 0 {
            self.0.run_to_completion();
        }
        self
    }

    fn show_compare_part(&mut self, part: ComparePart) -> &mut Driver {
        self.dispatch(Action::SetTab(Tab::Compare)).dispatch(Action::Compare(CompareAction::Show(part, || 0.0)))
    }
}

/// A state has the peg of each disc, from the smallest. h is the number of discs that are not on peg C.
pub fn create_hanoi(disc_count: usize) -> Closures {
    let successors = |state: &str| {
        let moves = ["AB", "AC", "BA", "BC", "CA", "CB"].into_iter().filter_map(|pegs| {
            let (source, target) = pegs.split_at(1);
            state.find(source).filter(|&disc| !state[..disc].contains(target))?;
            Some((pegs.into(), state.replacen(source, target, 1), 1.0))
        });
        moves.collect()
    };
    Closures::default()
        .with_problem(&"A".repeat(disc_count), successors, |state| state.chars().all(|peg| peg == 'C'))
        .with_heuristic(|state| state.chars().filter(|&peg| peg != 'C').count() as f64)
}

/// The infinite space of the natural numbers, whose goal is 5.
pub fn create_counter() -> Closures {
    let successors = |state: &str| vec![("add".into(), (state.parse::<u32>().unwrap() + 1).to_string(), 1.0)];
    Closures::default().with_problem("0", successors, |state| state == "5").with_heuristic(|_| 0.0)
}

/// Counts the misplaced tiles of the lectures' 8-puzzle, times `factor`.
fn create_misplaced(factor: f64) -> Closures {
    Closures::default().with_heuristic(move |board| {
        let cells = board.chars().zip("1 2 3/8 0 4/7 6 5".chars());
        factor * cells.filter(|&(tile, goal)| tile != goal && tile != '0').count() as f64
    })
}

fn create_python_heuristic(source: &str) -> Edit {
    Edit::PythonHeuristic(PythonHeuristic::new(source))
}

#[test]
fn check_of_a_large_space_runs_only_on_the_heuristics_tab() {
    let code = create_misplaced(1.0);
    let mut driver = Driver::open_example("gaschnig");
    assert_eq!(code.run_queued_jobs(), 1);
    driver.0.run_to_completion();
    assert!(take_next_job().is_none() && !driver.0.is_heuristic_class_pending());
    assert_eq!(*driver.0.explorer().heuristic_class(), HeuristicClass::Unknown);

    driver.dispatch(Action::SetTab(Tab::Heuristics));
    assert_eq!(driver.0.heuristics_state().check_job().unwrap().job().kind, JobKind::Check);
    driver.dispatch(Action::SetTab(Tab::Explore));
    assert!(take_next_job().is_none(), "leaving the tab abandons its job");

    driver.dispatch(Action::SetTab(Tab::Heuristics)).run_python(&code);
    let report = driver.0.heuristics_state().report().unwrap().unwrap();
    assert_eq!((report.state_count, report.admissible.holds()), (181_440, Some(true)));
    assert_eq!(driver.0.heuristics_state().dominance().unwrap().unwrap().relation, Relation::AtLeast(Side::Second));
    assert_eq!(*driver.0.explorer().heuristic_class(), HeuristicClass::Consistent);
    driver.apply_edit(Edit::Algorithm(Algorithm::IdaStar)).run_python(&code);
    assert_eq!(driver.0.explorer().guarantee().unwrap().optimality, Optimality::Optimal);
}

#[test]
fn failure_at_an_unsearched_state_gives_no_verdict() {
    let heuristic = |city: &str| if city == "Neamt" { Err(create_exception("no value")) } else { Ok(0.0) };
    let code = Closures { heuristic: Some(Rc::new(heuristic)), ..Closures::default() };
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(create_python_heuristic("partial")).dispatch(Action::SetTab(Tab::Heuristics)).run_python(&code);
    assert!(driver.0.explorer().frame().is_some() && driver.0.heuristics_state().report().is_none());
    assert_eq!(*driver.0.explorer().heuristic_class(), HeuristicClass::Unknown);
    let failure = driver.0.heuristics_state().check_job().unwrap().failure().unwrap();
    assert_eq!(failure.message().text(Lang::En), "ValueError: no value");
}

#[test]
fn every_vertex_of_a_small_graph_shows_a_python_heuristic() {
    let code = Closures::default().with_heuristic(|city| if city == "Bucharest" { 0.0 } else { 100.0 });
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(create_python_heuristic("constant")).run_python(&code);
    let explorer = driver.0.explorer();
    let graph = explorer.graph().unwrap();
    let model = create_graph_model(graph, explorer);
    let labels = model.format_values(graph.find_vertex("Neamt").unwrap(), &VertexMark::default(), Detail::Full);
    assert_eq!(labels[0].1, "h 100");
    let HeuristicClass::Inadmissible(overestimate) = explorer.heuristic_class() else { panic!("h(Urziceni) > 85") };
    assert_eq!(overestimate.state, "Urziceni");
}

#[test]
fn moving_a_vertex_runs_a_python_heuristic_again() {
    let code = Closures::default().with_heuristic(|_| 0.0);
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(create_python_heuristic("positions")).run_python(&code);
    driver.apply_edit(Edit::Graph(GraphEdit::MoveVertex { vertex: VertexId(0), to: Position { x: 1.0, y: 2.0 } }));
    assert!(driver.0.explorer().is_awaiting_python());
    assert_eq!(driver.0.explorer().scenario().problem, driver.0.scenario().problem);
}

#[test]
fn guarantees_assume_unit_costs_only_once_every_edge_is_known() {
    let mut driver = Driver::open_example("hanoi");
    assert_eq!(driver.run_python(&create_hanoi(3)).0.explorer().guarantee().unwrap().optimality, Optimality::Optimal);
    assert!(driver.0.explorer().available_views().any(|view| view == View::StateSpace));

    let mut driver = Driver::open_example("three-jugs");
    driver.run_python(&create_counter());
    assert_eq!(driver.0.explorer().guarantee().unwrap().optimality, Optimality::FewestEdges);
    assert!(driver.0.explorer().available_views().all(|view| view != View::StateSpace));
    driver.apply_edit(Edit::Algorithm(Algorithm::Ucs)).run_python(&create_counter());
    assert!(driver.0.explorer().guarantee().unwrap().needs_finite_space);
    driver.apply_edit(Edit::Algorithm(Algorithm::Bidirectional)).run_python(&create_counter());
    assert!(driver.0.explorer().narration().text(Lang::En).contains("must first enumerate"));
}

#[test]
fn heuristics_of_a_python_problem_are_compared_with_each_other() {
    let code = create_hanoi(3);
    let mut driver = Driver::open_example("pancakes");
    driver.apply_edit(create_python_heuristic("own")).dispatch(Action::SetTab(Tab::Heuristics));
    for (second, expected) in
        [(BuiltinHeuristic::Problem, Relation::Equal), (BuiltinHeuristic::Exact, Relation::AtLeast(Side::Second))]
    {
        driver.dispatch(Action::Heuristics(HeuristicsAction::CompareWith(second.into()))).run_python(&code);
        assert_eq!(driver.0.heuristics_state().dominance().unwrap().unwrap().relation, expected);
    }
    let state = driver.0.heuristics_state();
    let report = state.report().unwrap().unwrap();
    assert_eq!((report.state_count, &*state.problem().short_name(report.plot[0].sample.state)), (27, "CCC"));
}

#[test]
fn theorems_hold_on_a_python_problem() {
    let mut driver = Driver::open_example("pancakes");
    driver.dispatch(Action::SetAside(Aside::Theory));
    driver.run_python(&create_hanoi(4)).seek_end();
    let results = driver.0.explorer().theorem_results().unwrap();
    assert!(results.iter().all(|result| result.status == TheoremStatus::Holds), "{results:?}");
}

#[test]
fn compared_run_follows_the_python_heuristic_and_is_saved_in_a_link() {
    let list_expanded_counts = |driver: &Driver| -> Vec<u64> {
        let comparison = driver.0.compare_state().playback().outcome().unwrap().unwrap();
        comparison.runs().iter().map(|run| run.totals().expanded).collect()
    };
    let mut driver = Driver::open_example("better-informed");
    driver.apply_edit(create_python_heuristic("zero")).apply_edit(Edit::Heuristic(BuiltinHeuristic::Misplaced));
    let run = SearchSettings::new(Algorithm::Astar, Heuristic::Python(PythonHeuristic::new("zero")));
    driver.show_compare_part(ComparePart::SideBySide).dispatch(Action::Compare(CompareAction::SetRun(1, run)));
    assert!(driver.0.compare_state().playback().job(1).is_some());
    assert_eq!(list_expanded_counts(driver.run_python(&create_misplaced(0.0))), [95, 1102]);

    driver.apply_edit(create_python_heuristic("misplaced")).apply_edit(Edit::Heuristic(BuiltinHeuristic::Manhattan));
    assert_eq!(list_expanded_counts(driver.run_python(&create_misplaced(1.0))), [25, 95]);
    let link = driver.0.to_link_fragment(&driver.0.view_params(), LinkDetail::Full).unwrap();
    assert_eq!(list_expanded_counts(Driver::navigate(&link).run_python(&create_misplaced(1.0))), [25, 95]);
}

#[test]
fn table_of_algorithms_reports_an_exception_in_the_informed_rows_only() {
    let code = Closures { heuristic: Some(Rc::new(|_| Err(create_exception("bad h")))), ..create_hanoi(2) };
    let mut driver = Driver::open_example("hanoi");
    driver.show_compare_part(ComparePart::StrategyBenchmark).run_python(&code);
    let (benchmark, _) = driver.0.compare_state().benchmark().unwrap();
    for row in benchmark.rows() {
        let error =
            row.result.as_ref().unwrap().as_ref().err().map(|error| describe_scenario_error(error).text(Lang::En));
        assert_eq!(
            error.as_deref(),
            row.settings.strategy.algorithm.supports_heuristic().then_some("ValueError: bad h")
        );
    }
    assert_eq!(benchmark.optimum().unwrap().to_string(), "3");
}

#[test]
fn experiment_with_a_python_heuristic_needs_one_job_and_survives_its_failure() {
    let mut driver = Driver::open_example("gaschnig");
    driver.run_python(&create_misplaced(1.0)).show_compare_part(ComparePart::Experiment);
    for action in [CompareAction::SetMaxDepth(12), CompareAction::ToggleAlgorithm(7), CompareAction::RunExperiment] {
        driver.dispatch(Action::Compare(action));
    }
    assert_eq!(create_misplaced(1.0).run_queued_jobs(), 1);
    driver.0.run_to_completion();
    let experiment = driver.0.compare_state().experiment.experiment().unwrap().unwrap();
    assert_eq!(experiment.progress(), (300, 300));
    assert!(experiment.rows().iter().all(|row| row.means[3] == row.means[1]));

    let failing = Closures { heuristic: Some(Rc::new(|_| Err(create_exception("bad h")))), ..Closures::default() };
    let experiment =
        &driver.apply_edit(create_python_heuristic("fails")).run_python(&failing).0.compare_state().experiment;
    assert!(experiment.experiment().is_none() && !experiment.is_running());
    assert!(experiment.job().unwrap().failure().is_some());
}

#[test]
fn setup_edits_keep_code_and_restore_it() {
    let mut driver = Driver::open_example("gaschnig");
    let original = driver.0.scenario().clone();
    let search = UserSource::Python(SearchProgram::new("search"));
    for edit in [
        Edit::UserSearch(search.clone()),
        Edit::Reference(None),
        Edit::Reference(Some(Algorithm::Greedy)),
        Edit::Algorithm(Algorithm::Bfs),
        Edit::Algorithm(Algorithm::Astar),
    ] {
        let scenario = driver.apply_edit(edit).0.scenario();
        assert_eq!(Scenario::from_json(&scenario.to_json()).as_ref(), Ok(scenario));
        assert!(scenario.to_json().contains("Gaschnig"));
    }
    let scenario = driver.0.scenario();
    assert_eq!((scenario.selected_heuristic(), &scenario.user_search), (original.selected_heuristic(), &None));
    assert_eq!(scenario.code.search.clone().map(UserSource::Python), Some(search));
}

#[test]
fn assignment_file_with_user_code_is_refused() {
    let puzzle = json!({"kind": "puzzle", "start": "283164705", "goal": "123804765"});
    for (problem, strategy) in [
        (&json!({"kind": "python", "source": ""}), json!({"kind": "bfs"})),
        (&puzzle, json!({"kind": "astar", "heuristic": {"python": ""}})),
        (&puzzle, json!({"kind": "trace", "states": "283164705"})),
    ] {
        let questions = [json!({"ask": "order", "problem": problem, "strategy": strategy})];
        let file = json!({"searchlab": "assignment", "version": 2, "generator": 1, "id": "a", "questions": questions});
        let error = Assignment::from_json(&file.to_string()).unwrap_err().to_string();
        assert!(error.contains("questions[0]") && error.contains("cannot use Python"), "{error}");
    }
}

#[test]
fn exactly_the_python_examples_have_endpoints_in_the_gallery() {
    for &example in EXAMPLES {
        let needs_python = example.load_scenario().unwrap().needs_python();
        assert_eq!((example.needs_python(), find_python_endpoints(example).is_some()), (needs_python, needs_python));
    }
}

#[test]
fn state_text_keeps_its_alignment_within_bounds() {
    let card = CardLines::new(" <b>\n\t北京\n");
    assert_eq!((card.lines.join("|").replace('\u{A0}', " "), card.column_count), (" <b>|    北京".into(), 8));
    let card = CardLines::new(&("京".repeat(500) + "\n").repeat(500));
    assert_eq!((card.lines.len(), card.lines.last().unwrap().as_str()), (MAX_CARD_LINES, "…"));
    assert!(card.column_count <= MAX_CARD_COLUMNS && card.lines[0].ends_with('…'));
    assert_eq!(format_single_line(" 1  2\r\n3 4\n", 9), "1 2/3 4");
    assert_eq!(format_single_line("abcdef", 4), "abc…");
}

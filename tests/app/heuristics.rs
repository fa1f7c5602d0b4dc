use crate::driver::{Driver, format_puzzle_scenario};
use searchlab::analysis::{HeuristicClass, Relation, Side, guarantee_messages};
use searchlab::i18n::Lang;
use searchlab::problems::graph::{GraphEdit, VertexId};
use searchlab::problems::puzzle::{Board, Shape};
use searchlab::problems::{BuiltinHeuristic, ValidationError};
use searchlab::search::{Algorithm, Cost, Formula};
use searchlab::state::heuristics::HeuristicsAction;
use searchlab::state::{Action, BoardSide, Edit, Tab};
use searchlab::task::Task;

fn create_h_edit(text: &str) -> Edit {
    Edit::HFormula(Formula::parse(text).unwrap())
}

fn format_algorithm_name(driver: &Driver) -> String {
    let strategy = &driver.0.scenario().strategy;
    guarantee_messages::describe_algorithm(strategy.algorithm, strategy, driver.0.explorer().heuristic_class())
        .text(Lang::En)
}

fn open_puzzle() -> Driver {
    Driver::load_scenario(&format_puzzle_scenario(
        "283164705",
        "123804765",
        r#"{"kind": "astar", "heuristic": "manhattan"}"#,
    ))
}

#[test]
fn exhaustive_check_runs_in_the_background_and_is_never_stale() {
    let mut driver = open_puzzle();
    assert!(driver.0.heuristics_state().report().is_none(), "a proof needs no exhaustive check");
    // P never exceeds 25, so this equals P, but the static proof cannot derive that.
    driver.0.update(Action::Edit(create_h_edit("P + max(0, P - 25)")));
    assert!(driver.0.is_heuristic_class_pending() && format_algorithm_name(&driver).starts_with("Algorithm A"));
    driver.0.run_to_completion();
    assert!(!driver.0.is_heuristic_class_pending() && format_algorithm_name(&driver).starts_with("A*"));
    // Changing the start keeps the report, and changing h invalidates it.
    driver.0.update(Action::Edit(Edit::Board(BoardSide::Start, Board::parse("283104765", None).unwrap())));
    assert_eq!(driver.0.explorer().heuristic_class(), &HeuristicClass::Consistent);
    driver.0.update(Action::Edit(create_h_edit("P + 9 max(0, P - 15)")));
    assert_eq!(driver.0.explorer().heuristic_class(), &HeuristicClass::Unknown);
    driver.0.run_to_completion();
    let class = driver.0.explorer().heuristic_class();
    assert!(matches!(class, HeuristicClass::Inadmissible(example) if example.h > example.h_star));
}

#[test]
fn vertex_table_updates_on_h_and_edge_edits() {
    let mut driver = Driver::open_example("romania");
    let get_arad_row = |driver: &Driver| driver.0.heuristics_state().vertex_rows(None).unwrap()[0];
    assert_eq!(get_arad_row(driver.dispatch(Action::SetTab(Tab::Heuristics))).h_star, Some(Cost::from_integer(418)));
    driver.apply_edit(Edit::Graph(GraphEdit::SetH { vertex: VertexId(0), h: Cost::from_integer(419) }));
    assert!(
        !get_arad_row(&driver).ranges.admissible.contains(get_arad_row(&driver).h)
            && format_algorithm_name(&driver).starts_with("Algorithm A")
    );
    let graph = driver.0.explorer().graph().unwrap().clone();
    let sibiu = graph.find_vertex("Sibiu").unwrap();
    let edge = graph.directed_edges().find(|&(from, to, _)| (from, to) == (VertexId(0), sibiu)).unwrap().2;
    driver.apply_edit(Edit::Graph(GraphEdit::SetCost { edge, cost: Cost::from_integer(150) }));
    assert_eq!(get_arad_row(&driver).h_star, Some(Cost::from_integer(428)));
    assert!(format_algorithm_name(&driver).starts_with("A*"));
}

#[test]
fn inapplicable_second_heuristic_does_not_affect_the_check() {
    let mut driver = open_puzzle();
    driver.apply_edit(Edit::Algorithm(Algorithm::Bfs)).apply_edit(Edit::Resize(Shape::new(2, 3).unwrap()));
    driver.dispatch(Action::SetTab(Tab::Heuristics));
    assert_eq!(driver.0.heuristics_state().dominance().unwrap().unwrap().relation, Relation::AtLeast(Side::First));
    driver.dispatch(Action::Heuristics(HeuristicsAction::CompareWith(BuiltinHeuristic::Nilsson.into())));
    assert_eq!(driver.0.heuristics_state().dominance(), Some(Err(&ValidationError::SequenceScoreUndefined)));
    assert_eq!(driver.0.heuristics_state().report().unwrap().unwrap().state_count, 360);
}

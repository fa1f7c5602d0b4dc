//! Narration, replay, editing and layout for each problem type.

use crate::driver::Driver;
use crate::grid_editing::get_maze;
use crate::python_features::create_hanoi;
use searchlab::i18n::Lang;
use searchlab::layout::state_index::StateIndex;
use searchlab::layout::{Size, state_space};
use searchlab::problems::graph::{EdgeId, GraphEdit, VertexId};
use searchlab::problems::maze::{Brush, Cell, Terrain};
use searchlab::problems::{ProblemKind, StateGraph};
use searchlab::search::{Algorithm, Cost, Named, Status};
use searchlab::state::{Action, Edit, ExplorerAction, StepUnit, Tab, View};

#[test]
fn summaries_and_replays_use_problem_specific_terms() {
    for (example, result, first_move) in [
        ("family", "Solution, cost 2: A → B2 → E1.", "from A to B2"),
        ("salesman", "Solution, cost 34: A → ", "costs"),
        ("monkey", "Solved in 4 moves: goto(b), pushbox(c), climbbox, grasp.", "goto(b) gives (b,0,b,0)"),
        ("missionaries", "Solved in 11 moves: 1M+1C across, 1M back, 2C across,", "1M+1C across gives (2,2,0)"),
        ("algebra", "Solved in 5 moves: distribute, commute, cancel, commute, cancel.", "gives AB/BC+CD/BC"),
    ] {
        let mut driver = Driver::open_example(example);
        assert!(driver.seek_end().format_result().starts_with(result), "{}", driver.format_result());
        let message = driver
            .dispatch(ExplorerAction::ShowSolution(0))
            .dispatch(ExplorerAction::StepForward)
            .0
            .explorer()
            .narration()
            .text(Lang::En);
        assert!(message.contains(first_move), "{message}");
    }
}

#[test]
fn every_algorithm_on_every_problem_has_narration() {
    for (&problem, &algorithm) in
        ProblemKind::all().iter().flat_map(|problem| Algorithm::all().iter().map(move |algorithm| (problem, algorithm)))
    {
        let mut driver = Driver::open_example(problem.metadata().default_example);
        driver
            .apply_edit(Edit::MaxSelected(20))
            .apply_edit(Edit::Algorithm(algorithm))
            .apply_edit(Edit::MaxSelected(20))
            .run_python(&create_hanoi(3))
            .dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
        for _ in 0..12 {
            let message = [Lang::En, Lang::Zh].map(|lang| driver.0.explorer().narration().text(lang));
            assert!(message[0] != message[1] && !message[0].is_empty(), "{algorithm:?} on {problem:?}: {message:?}");
            driver.dispatch(ExplorerAction::StepForward);
        }
    }
}

#[test]
fn paint_stroke_is_one_undo_step_and_updates_the_result() {
    let mut driver = Driver::open_example("maze");
    let before = get_maze(&driver);
    let cost = driver.seek_end().format_result();
    for (from, to) in
        [((3, 0), (3, 6)), ((3, 6), (0, 11))].map(|(a, b)| (Cell { x: a.0, y: a.1 }, Cell { x: b.0, y: b.1 }))
    {
        driver.dispatch(Action::Adjust(Edit::Problem(
            get_maze(&driver).with_stroke(Brush::Paint(Terrain::WALL), from, to).into(),
        )));
    }
    assert!(driver.dispatch(Action::EndAdjusting).format_result().starts_with("No solution."));
    assert_eq!((get_maze(driver.dispatch(Action::Undo)), driver.seek_end().format_result()), (before.clone(), cost));
    let start = before.start.unwrap();
    let wall = Cell { x: 7, y: 1 };
    assert_eq!(before.with_stroke(Brush::Paint(Terrain::WALL), start, start), before);
    assert_eq!(before.with_stroke(Brush::Start, start, wall), before);
    assert_eq!(before.brush_at(wall, Brush::Paint(Terrain::WALL)), Brush::Paint(Terrain::FREE));
    assert_eq!(before.resized(8, 2).goal.map(|goal| before.resized(8, 2).grid.is_free(goal)), Some(true));
}

#[test]
fn salesman_is_edited_as_a_graph_and_rendered_as_a_tour() {
    let mut driver = Driver::open_example("salesman");
    driver.apply_edit(Edit::Graph(GraphEdit::SetCost { edge: EdgeId(3), cost: Cost::ONE }));
    driver.apply_edit(Edit::Graph(GraphEdit::ToggleStart(VertexId(4))));
    assert!(driver.seek_end().format_result().starts_with("Solution, cost 26: E → "), "{}", driver.format_result());
    let marks = driver.0.explorer().graph_overlay(&mut StateIndex::default()).unwrap();
    let mut numbers: Vec<_> = marks.vertices.iter().map(|vertex| vertex.number.unwrap()).collect();
    assert_eq!(numbers[4], 1);
    numbers.sort_unstable();
    numbers.dedup();
    assert_eq!(numbers.len(), 5);
}

#[test]
fn a_tour_numbers_its_current_vertex_as_the_narration_does() {
    let driver = Driver::navigate("example=salesman&step=3");
    let marks = driver.0.explorer().graph_overlay(&mut StateIndex::default()).unwrap();
    assert_eq!(marks.vertex(marks.current.unwrap()).number, Some(3));
    assert!(driver.0.explorer().narration().text(Lang::En).contains("node 3"));
}

#[test]
fn views_and_tables_agree_on_each_state() {
    for example in ["maze", "monkey", "missionaries"] {
        let mut driver = Driver::open_example(example);
        let mut state_index = StateIndex::default();
        for step in [5, 0, 8, 3] {
            let overlay = driver.dispatch(ExplorerAction::Seek(step)).0.explorer().state_overlay(&mut state_index);
            let open = overlay.statuses.iter().filter(|entry| entry.node.status == Status::Open).count() as u32;
            let counts = driver.frame().counts();
            assert_eq!(
                (open, overlay.statuses.len() as u32 - open),
                (counts.open, counts.selected),
                "{example} at {step}"
            );
            assert_eq!(overlay.path.last().map(|node| node.id), driver.frame().solution().or(driver.frame().current()));
        }
    }
}

#[test]
fn small_state_spaces_fit_their_labels() {
    for example in ["family", "monkey", "missionaries"] {
        let mut driver = Driver::open_example(example);
        assert!(
            View::for_problem(driver.dispatch(Action::SetTab(Tab::Explore)).0.scenario().problem.kind())
                .contains(&View::StateSpace)
        );
        let state_graph =
            StateGraph::enumerate(driver.0.scenario().problem.state_space().unwrap(), state_space::MAX_DRAWN).unwrap();
        let measure = |_| Size::new(76.0, 22.0);
        let layout = state_space::StateSpaceLayout::new(state_graph, &measure, &measure);
        assert_ne!(layout.position_states(Size::new(732.0, 452.0)).detail, state_space::Detail::Dots, "{example}");
    }
}

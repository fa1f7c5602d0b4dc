//! Strokes on a grid, the maze generator and the move order.

use super::driver::Driver;
use searchlab::i18n::Lang;
use searchlab::problems::maze::{Brush, Cell, Maze, MazeKind, MoveOrder, Terrain, generate_maze};
use searchlab::problems::{AnyProblem, ProblemDefinition};
use searchlab::scenario::Scenario;
use searchlab::search::{Named, Outcome, Step};
use searchlab::state::grid::Stroke;
use searchlab::state::{Action, Edit};
use serde_json::{Value, json};
use std::path::Path;

pub fn get_maze(driver: &Driver) -> Maze {
    let AnyProblem::Maze(maze) = &driver.0.scenario().problem else { panic!("the problem is not a maze") };
    Maze::clone(maze)
}

/// Returns a breadth-first search from the centre of a free 3×3 grid, with `fields` added to the problem.
fn format_scenario(fields: Value) -> String {
    let mut problem = json!({"kind": "maze", "rows": ["...", "...", "..."], "start": [1, 1], "goal": [0, 0]});
    problem.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({"version": 1, "problem": problem, "strategy": {"kind": "bfs"}}).to_string()
}

fn format_first_successors(fields: Value) -> String {
    let run = Scenario::from_json(&format_scenario(fields)).unwrap().run().unwrap();
    run.successors(Step(1)).iter().map(|successor| run.name(successor.state)).collect()
}

fn format_rows(maze: &Maze) -> Vec<String> {
    let rows = maze.grid.cells().chunks(maze.grid.width().into());
    rows.map(|row| row.iter().map(|terrain| terrain.to_char()).collect()).collect()
}

#[test]
fn dragging_the_goal_shows_each_result_and_is_one_undo_step() {
    let mut driver = Driver::load_scenario(&format_scenario(json!({})));
    let original = get_maze(driver.seek_end());
    let mut stroke = Stroke::begin(&original, Brush::Paint(Terrain::WALL), Cell { x: 0, y: 0 }).unwrap();
    // The goal does not move onto the start, at (1,1), where the run would have no step to stay at.
    for (x, y, expected_depth) in [(1, 0, 1), (1, 1, 1), (2, 2, 2), (2, 1, 1)] {
        let action = stroke.extend(&get_maze(&driver), Cell { x, y }).unwrap();
        let frame = driver.dispatch(action).frame();
        assert!(frame.is_last());
        assert_eq!(frame.node(frame.solution().unwrap()).depth, expected_depth);
    }
    assert!(stroke.extend(&get_maze(&driver), Cell { x: 2, y: 1 }).is_none());
    assert!(stroke.extend(&get_maze(&driver), Cell { x: 3, y: 1 }).is_none());
    assert_eq!(get_maze(driver.dispatch(Action::EndAdjusting).dispatch(Action::Undo)), original);
    assert_eq!(Stroke::begin(&original, Brush::Goal, Cell { x: 3, y: 0 }), None);
}

#[test]
fn successors_follow_the_move_order() {
    assert_eq!(format_first_successors(json!({})), "(0,1)(1,0)(2,1)(1,2)");
    assert_eq!(format_first_successors(json!({"move_order": "drul"})), "(1,2)(2,1)(1,0)(0,1)");
    let clockwise = "U UR R DR D DL L UL";
    assert_eq!(format_first_successors(json!({"move_order": clockwise})), "(1,0)(2,1)(1,2)(0,1)");
    assert_eq!(
        format_first_successors(json!({"move_order": clockwise, "moves": 8})),
        "(1,0)(2,0)(2,1)(2,2)(1,2)(0,2)(0,1)(0,0)"
    );
    assert_eq!(
        format_first_successors(json!({"move_order": "DRUL", "moves": 8})),
        "(1,2)(2,1)(1,0)(0,1)(0,0)(2,0)(2,2)(0,2)"
    );
}

#[test]
fn move_order_is_stored_unless_it_is_the_default() {
    for (text, expected) in [
        ("LURD", Value::Null),
        ("L U R D UL UR DR DL", Value::Null),
        ("u, r, d, l", json!("URDL")),
        ("u,ur,r,dr,d,dl,l,ul", json!("U UR R DR D DL L UL")),
    ] {
        let scenario = Scenario::from_json(&format_scenario(json!({"move_order": text}))).unwrap();
        let stored: Value = serde_json::from_str(&scenario.to_json()).unwrap();
        assert_eq!(stored["problem"]["move_order"], expected);
        assert!(Scenario::from_json(&scenario.to_json()).unwrap() == scenario);
    }
    for text in ["", "LUR", "LURR", "LURDX", "U UR R DR D DL L L", "U UR R DR D DL L UL U"] {
        let error = Scenario::from_json(&format_scenario(json!({"move_order": text}))).err().unwrap();
        assert!(error.to_string().contains("is not a move order"), "{error}");
    }
}

#[test]
fn promoting_a_move_changes_the_description_of_the_actions() {
    let mut maze = get_maze(&Driver::load_scenario(&format_scenario(json!({"move_order": "U UR R DR D DL L UL"}))));
    maze.move_order = maze.move_order.with_promoted_move(&maze.list_moves(), 1);
    assert_eq!(Some(maze.move_order), MoveOrder::parse("R UR U DR D DL L UL"));
    maze.move_order = maze.move_order.with_promoted_move(&maze.list_moves(), 0);
    let description = maze.describe_operators().pop().unwrap();
    assert!(description.text(Lang::En).ends_with(": up, down, left, right."));
    assert!(description.text(Lang::Zh).ends_with("：上、下、左、右。"));
}

#[test]
fn every_generated_maze_is_solvable() {
    let mut scenario = Scenario::from_json(&format_scenario(json!({}))).unwrap();
    let template = get_maze(&Driver::load_scenario(&scenario.to_json()));
    for (width, height) in [(1, 1), (1, 6), (7, 1), (2, 2), (3, 4), (8, 5), (20, 12), (21, 13)] {
        for (&kind, seed) in MazeKind::all().iter().flat_map(|kind| (0..12).map(move |seed| (kind, seed))) {
            let maze = generate_maze(&template.resized(width, height), kind, seed);
            assert_eq!((maze.grid.width(), maze.grid.height()), (width, height));
            assert!([maze.start, maze.goal].iter().all(|cell| maze.grid.is_free(cell.unwrap())));
            assert_eq!(maze.start == maze.goal, width * height == 1);
            scenario.problem = maze.into();
            assert_eq!(scenario.run().unwrap().outcome(), Outcome::Found, "{kind:?} {seed} {width}×{height}");
        }
    }
}

#[test]
fn only_a_perfect_maze_is_a_tree() {
    let template = get_maze(&Driver::open_example("maze"));
    for (width, height) in [(20, 12), (21, 13), (20, 13)] {
        let count_extra_edges = |kind| {
            let grid = generate_maze(&template.resized(width, height), kind, 3).grid;
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
            let free_cells: Vec<Cell> = cells.filter(|&cell| grid.is_free(cell)).collect();
            let neighbours = free_cells.iter().flat_map(|cell| [cell.offset((1, 0)), cell.offset((0, 1))]);
            neighbours.filter(|&cell| grid.is_free(cell)).count() + 1 - free_cells.len()
        };
        assert_eq!(count_extra_edges(MazeKind::Perfect), 0);
        assert!(count_extra_edges(MazeKind::Loops) > 0);
    }
}

/// The browser tests compare the page's mazes with the same file.
#[test]
fn a_seed_generates_the_recorded_maze() {
    let mut driver = Driver::open_example("maze");
    let original = get_maze(&driver);
    let generate_rows = |&kind: &MazeKind| (kind.name().into(), json!(format_rows(&generate_maze(&original, kind, 7))));
    let actual = Value::Object(MazeKind::all().iter().map(generate_rows).collect());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/generated-mazes.json");
    let expected: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(actual == expected, "generated: {actual}");
    assert_ne!(generate_maze(&original, MazeKind::Perfect, 7), generate_maze(&original, MazeKind::Perfect, 8));

    driver.seek_end().apply_edit(Edit::Problem(generate_maze(&original, MazeKind::Loops, 7).into()));
    assert!(driver.frame().is_last());
    assert_eq!(get_maze(driver.dispatch(Action::Undo)), original);
}

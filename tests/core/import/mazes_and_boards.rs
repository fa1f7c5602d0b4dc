//! Text mazes and sliding-puzzle boards.

use super::*;
use searchlab::problems::maze::Cell;

/// Returns the maze of `result` in its scenario symbols, with `S` and `G`, and `/` between rows.
fn format_maze(result: &ImportResult) -> String {
    let AnyProblem::Maze(maze) = &result.scenario.problem else { panic!("not a maze: {:?}", result.format) };
    let format_cell = |cell: Cell| match Some(cell) {
        cell if cell == maze.start => 'S',
        cell if cell == maze.goal => 'G',
        _ => maze.grid.terrain(cell).to_char(),
    };
    let format_row = |y| (0..maze.grid.width()).map(|x| format_cell(Cell { x, y })).collect::<String>();
    (0..maze.grid.height()).map(format_row).collect::<Vec<_>>().join("/")
}

fn format_puzzle(result: &ImportResult) -> String {
    let AnyProblem::Puzzle(puzzle) = &result.scenario.problem else { panic!("not a puzzle: {:?}", result.format) };
    format!("{} to {}", puzzle.start.name(), puzzle.goal.name())
}

#[test]
fn every_maze_notation_gives_the_same_maze() {
    for text in [
        "#####\n#A  #\n### #\n#B  #\n#####",
        "#####\r\n#S..#\r\n###.#\r\n#G..#\r\n#####\r\n\r\n",
        "##### \n#A  #  \n### # \n#B  #\t\n##### ",
        "11111 \n1S001 \n11101 \n1E001 \n11111 ",
        "%%%%%\n%P  %\n%%% %\n%. G%\n%%%%%",
        "Maze for lab 2\n5 5\n11111\n1S001\n11101\n1E001\n11111",
        "1,1,1,1,1\n1,S,0,0,1\n1,1,1,0,1\n1,G,0,0,1\n1,1,1,1,1",
        "# # # # #\n# S . . #\n# # # . #\n# G . . #\n# # # # #",
        "#\t#\t#\t#\t#\n#\tS\t\t\t#\n#\t#\t#\t\t#\n#\tG\t\t\t#\n#\t#\t#\t#\t#",
        "＃＃＃＃＃\n＃Ｓ．．＃\n＃＃＃．＃\n＃Ｇ．．＃\n＃＃＃＃＃",
    ] {
        assert_eq!(format_maze(&import_text(text)), "#####/#S..#/###.#/#G..#/#####", "{text}");
    }
}

#[test]
fn open_maze_keeps_its_short_rows_and_its_terrain() {
    assert_eq!(format_maze(&import_text("#####B#\n#### \nA    ##")), "#####G#/####.../S....##");
    assert_eq!(format_maze(&import_text("S..#\n.5.#\n...G")), "S..#/.5.#/...G");
}

#[test]
fn grid_without_a_border_asks_which_digit_is_the_wall() {
    let text = "0 0 1 0\n1 0 1 0\n1 0 0 0";
    assert_eq!(list_candidates(text), ["maze wall:1", "maze wall:0"]);
    assert_eq!(format_maze(&import_as(text, &["wall:1"]).unwrap()), "..#./#.#./#...");
    assert_eq!(format_maze(&import_as(text, &["wall:0"]).unwrap()), "##.#/.#.#/.###");
}

#[test]
fn maze_errors_name_their_line() {
    for (text, expected) in [
        ("#####\n#S.G#\n#.?.#\n#####", "Line 3: “?” in column 3"),
        ("S..#\n.#?#\n...G", "Line 2: “?” in column 3"),
        ("#####\n#S.G#\n#.S.#\n#####", "Line 3: The maze has a second start"),
        ("%%%%%\n%P .%\n% . %\n%%%%%", "Line 3: The layout has a second dot"),
        ("#####\n#S.G#\n#...##\n#####", "Line 3: This row of the maze has 6 cells"),
    ] {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
    assert!(refusal(&"#.#\n".repeat(1025)).starts_with("Line 1025"));
}

#[test]
fn board_is_read_with_or_without_a_size_line() {
    for text in [
        "3\n4 1 3\n7 2 6\n0 5 8",
        "4 1 3\n7 2 6\n0 5 8",
        "3 3\n4,1,3\n7,2,6\nx,5,8",
        "413_726_x58",
        "Puzzle 4\n413726058",
    ] {
        let result = import_text(text);
        assert_eq!(format_puzzle(&result), "4 1 3/7 2 6/0 5 8 to 1 2 3/4 5 6/7 8 0", "{text}");
        assert!(format_warnings(&result).contains("no goal board"), "{text}");
    }
    assert!(
        format_puzzle(&import_text("1234\n5678\n9ABC\nDE0F")).starts_with("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15 to")
    );
}

#[test]
fn second_board_is_the_goal_unless_labelled_otherwise() {
    for text in [
        "283164705\n123804765",
        "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5",
        "Goal state\n1 2 3\n8 0 4\n7 6 5\nInitial state\n2 8 3\n1 6 4\n7 0 5",
        "初始状态：283164705\n目标状态：123804765",
    ] {
        assert_eq!(format_puzzle(&import_text(text)), "2 8 3/1 6 4/7 0 5 to 1 2 3/8 0 4/7 6 5", "{text}");
    }
}

#[test]
fn board_can_be_read_as_edges_on_request() {
    assert_eq!(format_graph(&import_as("4 1 3\n7 2 6\n0 5 8", &["roads"]).unwrap()), "4 1 3 / 7 2 6 / 0 5 8");
}

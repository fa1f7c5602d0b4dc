//! Predict mode: each step is scored once, and no view reveals an answer.

use crate::driver::{Driver, format_puzzle_scenario};
use searchlab::export::step_table::TableFormat;
use searchlab::i18n::Lang;
use searchlab::search::{Algorithm, Direction, Named, NodeId};
use searchlab::state::{Action, Edit, ExplorerAction, SelectionTarget, StepUnit, UrlParams};

fn start_predicting(example: &str) -> Driver {
    let mut driver = Driver::open_example(example);
    driver.dispatch(ExplorerAction::TogglePredict);
    driver
}

/// Returns `(correct_count, question_count)`.
fn get_score(driver: &Driver) -> (u32, u32) {
    let quiz = driver.0.explorer().quiz().unwrap();
    (quiz.correct_count, quiz.answer_count)
}

#[test]
fn a_repeated_correct_answer_is_scored_once() {
    let mut driver = start_predicting("romania");
    for _ in 0..3 {
        assert_eq!(driver.pick_node("Arad").step(), 1);
        assert!(driver.0.explorer().quiz().unwrap().was_correct);
        assert_eq!(get_score(driver.dispatch(ExplorerAction::StepBack)), (1, 1));
    }
    assert_eq!(get_score(driver.pick_node("Arad").pick_node("Sibiu")), (2, 2));
}

#[test]
fn a_wrong_answer_stays_wrong_after_navigation() {
    let mut driver = start_predicting("romania");
    driver.pick_node("Arad").pick_node("Zerind").pick_node("Zerind");
    driver
        .dispatch(ExplorerAction::StepBack)
        .dispatch(ExplorerAction::StepForward)
        .pick_node("Timisoara")
        .dispatch(ExplorerAction::SetStepUnit(StepUnit::Node));
    assert_eq!(get_score(driver.pick_node("Sibiu")), (1, 2));
}

#[test]
fn a_step_that_was_displayed_is_not_scored() {
    let mut driver = start_predicting("romania");
    driver.dispatch(ExplorerAction::StepForward).dispatch(ExplorerAction::StepBack);
    assert_eq!(get_score(driver.pick_node("Arad")), (0, 0));
    assert_eq!(get_score(driver.pick_node("Sibiu")), (1, 1));
}

#[test]
fn the_step_table_and_its_exports_do_not_reveal_the_answer() {
    let mut driver = start_predicting("romania");
    driver.pick_node("Arad").pick_node("Sibiu");
    let table = driver.0.explorer().step_table(Lang::En).unwrap();
    assert_eq!(table.row_count(), 3);
    let markdown = table.export(TableFormat::Markdown).text;
    let last_row = "| 2 | Sibiu | Zerind(449), Timisoara(447), Fagaras(415), Oradea(671), Rimnicu(413) | Arad, Sibiu |";
    assert_eq!(markdown.lines().last(), Some(last_row));
    for &format in TableFormat::all() {
        assert!(!table.export(format).text.contains("Pitesti"), "{format:?}");
    }
    let table = driver.dispatch(ExplorerAction::TogglePredict).0.explorer().step_table(Lang::En).unwrap();
    assert_eq!((table.row_count(), table.rows(2..3, 1)[0].open.entries[0].text.as_str()), (7, "Rimnicu(413)"));
}

#[test]
fn every_algorithm_lists_open_in_generation_order_on_every_line() {
    for &algorithm in Algorithm::all().iter().filter(|algorithm| !algorithm.supports_picks()) {
        let mut driver = Driver::open_example("romania");
        driver
            .apply_edit(Edit::Algorithm(algorithm))
            .dispatch(ExplorerAction::TogglePredict)
            .dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
        while !driver.0.explorer().is_at_end() {
            let frame = driver.dispatch(ExplorerAction::StepForward).frame();
            let backward = (algorithm == Algorithm::Bidirectional).then_some(Direction::Backward);
            for direction in [backward, None] {
                let mut expected = frame.open_in_direction(direction, 0..usize::MAX);
                expected.sort();
                assert_eq!(frame.list_open_by_generation(direction, 0..usize::MAX), expected, "{algorithm:?}");
            }
            if algorithm.is_stack_based() && algorithm != Algorithm::Backtracking {
                continue;
            }
            // The table is read from each of its rows in turn, as scrolling does, and carried to its last row.
            let frame = driver.frame();
            let expected: Vec<NodeId> =
                frame.run.iter_open_by_generation(frame.last_completed_step()).take(2).collect();
            for first_row in 0..=frame.last_completed_step().0 {
                let row = driver.0.explorer().step_table(Lang::En).unwrap().rows(first_row..u32::MAX, 2).pop().unwrap();
                let cell = if algorithm.is_stack_based() { row.closed } else { row.open };
                assert_eq!(cell.entries.iter().map(|entry| entry.node).collect::<Vec<_>>(), expected, "{algorithm:?}");
            }
        }
    }
}

#[test]
fn a_long_open_list_is_also_in_generation_order() {
    let mut driver = Driver::load_scenario(&format_puzzle_scenario("283164057", "123804765", r#"{"kind": "dfs"}"#));
    driver.dispatch(ExplorerAction::Seek(50_000)).dispatch(ExplorerAction::TogglePredict);
    let frame = driver.frame();
    assert!(frame.counts().open > 20_000);
    let mut expected = frame.open_rows(0..usize::MAX);
    expected.sort();
    assert_eq!(frame.list_open_by_generation(None, 100..200), expected[100..200]);
}

#[test]
fn the_length_of_the_run_is_hidden_until_its_end() {
    let mut driver = start_predicting("five-cities");
    assert_eq!(driver.0.explorer().visible_end(), None);
    assert_eq!(driver.seek_end().0.explorer().visible_end(), Some(5));
}

#[test]
fn the_inspector_drops_a_node_of_a_hidden_step() {
    let mut driver = Driver::open_example("romania");
    let goal = driver.seek_end().frame().current().unwrap();
    driver.dispatch(ExplorerAction::Select(Some(SelectionTarget::Node(goal)))).dispatch(ExplorerAction::TogglePredict);
    assert_eq!((driver.step(), driver.0.explorer().selection().selected), (0, None));
}

#[test]
fn playback_does_not_pass_a_question_by_itself() {
    let mut driver = Driver::open_example("romania");
    driver
        .dispatch(Action::Navigate(UrlParams::parse("example=romania&predict=1&autoplay=1")))
        .dispatch(ExplorerAction::Tick);
    assert_eq!((driver.step(), driver.0.explorer().player().is_playing), (0, false));
    driver.dispatch(ExplorerAction::SetSpeed(usize::MAX)).dispatch(ExplorerAction::TogglePlay);
    assert_eq!((driver.step(), driver.0.explorer().player().is_playing), (1, false));
}

#[test]
fn continuing_past_the_limit_does_not_reveal_later_steps() {
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(Edit::MaxSelected(2)).dispatch(ExplorerAction::TogglePredict).pick_node("Arad");
    assert_eq!(driver.dispatch(ExplorerAction::ContinueSearch).step(), 1);
    assert_eq!(driver.pick_node("Sibiu").pick_node("Rimnicu").step(), 3);
}

#[test]
fn a_tie_does_not_name_the_next_node() {
    let driver = &mut Driver::navigate("example=maze&step=60");
    assert!(driver.0.explorer().narration().text(Lang::En).contains("tied with (10,2)"));
    let sentence = driver.dispatch(ExplorerAction::TogglePredict).0.explorer().narration().text(Lang::En);
    assert!(sentence.contains("which tied with another node for the lowest f"), "{sentence}");
}

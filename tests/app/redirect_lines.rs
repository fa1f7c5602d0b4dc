//! Stepping by line through a redirection: each change happens on the line that describes it.

use crate::driver::Driver;
use searchlab::i18n::Lang;
use searchlab::search::{OnClosed, Textbook};
use searchlab::state::{Edit, ExplorerAction, StepUnit};

fn get_highlighted_line(driver: &Driver) -> String {
    driver.0.explorer().pseudocode().unwrap().lines[driver.0.explorer().highlighted_line().unwrap()].text.text(Lang::En)
}

/// Asserts that in step 5 of `driver`'s run, A's pointer moves on `pointer_line` and its descendants follow on another.
fn assert_change_lines(driver: &mut Driver, pointer_line: &str) {
    assert!(get_highlighted_line(driver.dispatch(ExplorerAction::Seek(5))).contains(pointer_line));
    driver
        .dispatch(ExplorerAction::Seek(4))
        .dispatch(ExplorerAction::SetStepUnit(StepUnit::Line))
        .dispatch(ExplorerAction::StepForward);
    let mut changed_nodes = Vec::new();
    while driver.step() == 5 {
        let frame = driver.frame();
        if let Some(change) = frame.changes().get(changed_nodes.len()) {
            let name = frame.run.node_name(change.node);
            let line = get_highlighted_line(driver);
            assert_eq!(frame.path_info(change.node), change.after);
            assert_eq!(change.before.parent != change.after.parent, name == "A");
            assert!(line.contains(if name == "A" { pointer_line } else { "descendants" }), "{name}: {line}");
            changed_nodes.push(name);
        }
        driver.dispatch(ExplorerAction::StepForward);
    }
    assert_eq!(changed_nodes, ["A", "C", "D", "E", "G"]);
}

#[test]
fn graphsearch_moves_the_pointer_on_the_redirect_line() {
    assert_change_lines(&mut Driver::open_example("redirect-descendants"), "set its parent to n");
}

#[test]
fn ordered_search_moves_the_pointer_on_the_pointer_line() {
    let mut scenario =
        Driver::open_example("redirect-descendants").apply_edit(Edit::Textbook(Textbook::Nilsson)).0.scenario().clone();
    scenario.rules.on_closed = Some(OnClosed::Redirect);
    assert_change_lines(&mut Driver::load_scenario(&scenario.to_json()), "set its parent to n");
}

//! What the page says about textbook variants, searches for all solutions, and size limits.

use crate::driver::Driver;
use searchlab::analysis::Completeness;
use searchlab::i18n::Lang;
use searchlab::search::{OnOpen, Overrides};
use searchlab::state::{Edit, ExplorerAction};

fn get_procedure_text(driver: &Driver) -> String {
    driver.0.explorer().pseudocode().unwrap().lines.iter().map(|line| line.text.text(Lang::En)).collect()
}

#[test]
fn the_procedure_describes_each_textbooks_iterative_deepening() {
    let aima3 = get_procedure_text(&Driver::load_scenario(include_str!("../cases/regressions/aima3-iddfs.json")));
    assert!(aima3.contains("no cycle check") && !aima3.contains("last untried node"), "{aima3}");
    let aima4 = get_procedure_text(&Driver::load_scenario(include_str!("../cases/regressions/aima4-iddfs.json")));
    assert!(aima4.contains("last untried node") && !aima4.contains("no cycle check"), "{aima4}");
}

#[test]
fn hill_climbing_with_backtracking_is_complete_and_prunes_nothing() {
    let mut driver = Driver::load_scenario(include_str!("../cases/regressions/mit-hill.json"));
    assert_eq!(driver.0.explorer().guarantee().unwrap().completeness, Completeness::Always);
    assert!(!get_procedure_text(&driver).contains("prune"));
    assert!(driver.seek_end().format_result().contains("S → B → G"), "{}", driver.format_result());
}

#[test]
fn the_result_reports_discarded_paths() {
    let mut driver = Driver::load_scenario(include_str!("../cases/regressions/all-solutions.json"));
    let result = driver.seek_end().format_result();
    assert!(result.contains("2 solutions") && !result.contains("missing"), "{result}");
    driver.apply_edit(Edit::Rules(Overrides { on_open: Some(OnOpen::Drop), ..Overrides::default() }));
    assert!(driver.seek_end().format_result().contains("may be missing"), "{}", driver.format_result());
}

#[test]
fn the_family_table_records_a_goal_and_expands_it() {
    let mut driver =
        Driver::load_scenario(&include_str!("../../static/examples/family.json").replace("age = 57", "age >= 50"));
    driver.apply_edit(Edit::AllSolutions(true)).dispatch(ExplorerAction::Seek(2));
    let sentence = driver.0.explorer().narration().text(Lang::En);
    assert!(sentence.contains("It is a goal: solution 1") && sentence.contains("C2"), "{sentence}");
    assert!(get_procedure_text(&driver).contains("record its path and continue"));
    let result = driver.seek_end().format_result();
    assert!(result.contains("9 solutions") && !result.contains("not expanded"), "{result}");
}

#[test]
fn the_result_names_the_size_limit() {
    let result =
        Driver::load_scenario(include_str!("../cases/regressions/algebra-cap.json")).seek_end().format_result();
    assert!(result.contains("No solution found") && result.contains("size limit"), "{result}");
}

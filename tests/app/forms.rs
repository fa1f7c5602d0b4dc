//! Links to a solution's move, table exports, and the description of the experiment.

use crate::driver::Driver;
use searchlab::export::table::TableFormat;
use searchlab::i18n::Lang;
use searchlab::scenario::EXAMPLES;
use searchlab::state::{Action, AppState, ExplorerAction, LinkDetail, UrlParams};

fn open_url(fragment: &str) -> Driver {
    let mut driver = Driver(AppState::new(Lang::En));
    driver.dispatch(Action::Navigate(UrlParams::parse(fragment)));
    driver
}

fn reopen_by_link(driver: &Driver) -> Driver {
    open_url(&driver.0.to_link_fragment(&driver.0.localized_view_params(), LinkDetail::Full).unwrap())
}

fn export_strategies(driver: &Driver, format: TableFormat) -> String {
    driver
        .0
        .compare_state()
        .strategy_table(driver.0.explorer(), driver.0.locale())
        .unwrap()
        .to_export_table()
        .write(format)
}

#[test]
fn link_restores_the_replayed_move() {
    let mut driver = open_url("example=romania&view=solution");
    driver.dispatch(ExplorerAction::Seek(3));
    assert_eq!(reopen_by_link(&driver).0.explorer().position(), (3, 4));
}

#[test]
fn link_restores_the_replayed_solution() {
    let mut driver = Driver::load_scenario(
        r#"{"version": 1, "problem": {"kind": "queens", "size": 4},
            "strategy": {"kind": "bfs"}, "all_solutions": true}"#,
    );
    driver.dispatch(ExplorerAction::ShowSolution(1)).dispatch(ExplorerAction::Seek(2));
    let reopened = reopen_by_link(&driver);
    assert_eq!(reopened.0.explorer().player().solution_index, 1);
    assert_eq!(reopened.0.explorer().position(), (2, 4));
}

#[test]
fn out_of_range_solution_and_move_are_clamped() {
    let mut driver = open_url("example=romania&view=solution&solution=9&move=99");
    let node = driver.0.explorer().replayed_node().unwrap();
    assert_eq!(driver.frame().run.node_name(node), "Bucharest");
    assert_eq!(driver.dispatch(ExplorerAction::StepBack).step(), 3);
}

#[test]
fn strategy_table_exports_every_row() {
    let driver = open_url("example=romania&tab=compare&part=survey");
    let row_count = driver.0.compare_state().benchmark().unwrap().0.rows().len();
    let csv = export_strategies(&driver, TableFormat::Csv);
    let records: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(records.len(), row_count + 1, "one record for each strategy, and the note");
    let astar = records.iter().find(|record| record[0].starts_with("A*")).unwrap();
    assert_eq!((&astar[1], &astar[3]), ("418", "5"));
    assert!(export_strategies(&driver, TableFormat::Markdown).contains("\n| A\\*"));
    let latex = export_strategies(&driver, TableFormat::Latex);
    assert!(latex.is_ascii(), "{latex}");
    assert_eq!(latex.matches(r"\\ \hline").count(), row_count + 1);
}

#[test]
fn english_latex_step_tables_are_ascii() {
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let mut scenario = example.load_scenario().unwrap();
        scenario.max_selected = scenario.max_selected.min(20);
        // These names are the user's text, and are typeset by the font package that the export names.
        if !scenario.to_json().is_ascii() {
            continue;
        }
        let mut driver = Driver(AppState::new(Lang::En));
        driver.dispatch(Action::Open(scenario));
        let latex = driver.0.explorer().step_table(Lang::En).unwrap().export(TableFormat::Latex).text;
        assert!(latex.is_ascii(), "{}: {latex}", example.name);
    }
}

#[test]
fn experiment_names_its_puzzle() {
    let describe_puzzle = |example: &str| {
        let driver = open_url(&format!("example={example}&tab=compare&part=experiment"));
        driver.0.compare_state().experiment.describe_puzzle().unwrap().text(Lang::En)
    };
    assert_eq!(describe_puzzle("lecture-bfs"), "The experiment uses the current problem: the 8-puzzle (3×3).");
    for example in ["romania", "ida-star-15"] {
        assert!(describe_puzzle(example).starts_with("The experiment uses the 8-puzzle (3×3), not the current"));
    }
}

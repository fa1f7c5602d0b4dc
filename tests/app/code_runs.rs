//! Run and Stop in each pane of the Code tab, the result on screen, and the test cases.

use crate::code_driver::{OWN_SEARCH, open_address, open_romania};
use crate::driver::Driver;
use searchlab::i18n::Lang;
use searchlab::problems::{Heuristic, ProblemKind};
use searchlab::python::{
    JobEnd, PythonException, PythonFailure, ReturnedPath, SourceFile, SourceLocation, TracebackFrame, take_next_job,
};
use searchlab::search::Algorithm;
use searchlab::state::code::{CodeAction, CodePane, ConsoleTab, EditorFile, LineMarks, RunError, is_outdated};
use searchlab::state::{Action, ExplorerAction, Tab, find_visible_explorer, is_code_running};

/// Runs a search on Romania that tests for the goal on generation, and so returns a path of cost 450 at line 11.
fn run_early_goal_test() -> Driver {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).dispatch(CodeAction::Run);
    let path = ReturnedPath::States(driver.find_states(&["Arad", "Sibiu", "Fagaras", "Bucharest"]));
    let return_location = Some(SourceLocation { file: SourceFile::Search, line: 11 });
    let end = JobEnd { failure: None, returned: Some(path), return_location };
    driver.finish_job(&["Arad", "Sibiu", "Rimnicu", "Fagaras"], 9, end);
    driver
}

#[test]
fn run_shows_the_result_and_an_edit_marks_it_outdated() {
    let mut driver = run_early_goal_test();
    assert_eq!(driver.0.explorer().position(), (4, 4));
    assert_eq!(driver.line_marks().current_line, Some(11));
    assert_eq!(driver.0.code_state().console_tab(driver.0.explorer()), ConsoleTab::Tests);
    assert_eq!(driver.dispatch(ExplorerAction::Seek(2)).line_marks().current_line, Some(9));
    assert!(!is_outdated(driver.0.scenario()));

    driver.type_text("#");
    assert!(is_outdated(driver.0.scenario()));
    assert_eq!((driver.step(), driver.line_marks()), (2, LineMarks::default()));
    driver.dispatch(Action::Undo);
    assert!(!is_outdated(driver.0.scenario()));
    assert_eq!(driver.line_marks().current_line, Some(9));
}

#[test]
fn stop_ends_the_job_and_the_tests_and_run_repeats_them() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).dispatch(CodeAction::Run);
    assert!(is_code_running(&driver.0));
    driver.dispatch(CodeAction::Stop);
    assert!(!is_code_running(&driver.0));
    assert_eq!(driver.0.explorer().job().unwrap().failure(), Some(&PythonFailure::Stopped));
    assert_eq!((take_next_job(), driver.editor_text().as_str()), (None, OWN_SEARCH));

    driver.dispatch(CodeAction::Run);
    assert!(is_code_running(&driver.0) && take_next_job().unwrap().is_explicit());
}

#[test]
fn an_exception_marks_its_line_in_its_own_file() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).dispatch(CodeAction::AddHelperFile("util".into())).dispatch(CodeAction::Run);
    let create_frame = |file, line| TracebackFrame { location: SourceLocation { file, line }, function: "f".into() };
    let traceback = vec![create_frame(SourceFile::Search, 2), create_frame(SourceFile::Module("util.py".into()), 1)];
    let exception = PythonException { type_name: "KeyError".into(), text: "'x'".into(), traceback };
    driver.finish_job(&[], 0, JobEnd { failure: Some(PythonFailure::Exception(exception)), ..JobEnd::default() });

    assert_eq!(driver.0.code_state().console_tab(driver.0.explorer()), ConsoleTab::Output);
    let (line, message) = driver.line_marks().error.unwrap();
    assert_eq!((line, message.text(Lang::En).as_str()), (1, "KeyError: 'x'"));
    driver.dispatch(CodeAction::ShowLine(CodePane::Search.into(), 2));
    assert_eq!((driver.editor_text().as_str(), driver.line_marks().error), (OWN_SEARCH, None));
    assert_eq!(driver.0.code_state().caret_request().unwrap().line, 2);
}

#[test]
fn a_test_case_plays_without_replacing_the_document() {
    let mut driver = run_early_goal_test();
    let scenario = driver.0.scenario().clone();
    driver.dispatch(CodeAction::ShowTestCase(Some(1)));
    let graph = find_visible_explorer(&driver.0).graph().unwrap().clone();
    assert_eq!(graph.vertices.len(), 2);
    let names = [graph.vertices[0].name.as_str(), &graph.vertices[1].name];
    let returned = Some(ReturnedPath::States(driver.find_states(&names)));
    driver.finish_job(&names[..1], 9, JobEnd { returned, ..JobEnd::default() });
    assert_eq!(find_visible_explorer(&driver.0).position(), (1, 1));

    driver.dispatch(ExplorerAction::StepBack);
    assert_eq!((find_visible_explorer(&driver.0).position().0, driver.step()), (0, 4));
    assert_eq!(*driver.0.scenario(), scenario);
    for way_back in [CodeAction::ShowTestCase(None).into(), Action::SetTab(Tab::Explore)] {
        driver.dispatch(CodeAction::ShowTestCase(Some(1))).dispatch(way_back);
        assert_eq!(find_visible_explorer(&driver.0).position(), (4, 4));
    }
}

#[test]
fn a_trace_seeks_to_its_first_difference_without_python() {
    let mut driver = open_address("example=romania&tab=code&pane=trace");
    assert!(driver.dispatch(CodeAction::Run).format_notice().starts_with("Paste the states"));
    driver.set_text("Arad\nSibiu\nFagaras\nRimnicu\nPitesti\n").dispatch(CodeAction::Run);
    assert_eq!(driver.0.explorer().position(), (3, 5));
    driver.dispatch(CodeAction::SetAlgorithm(Some(Algorithm::Ucs)));
    assert_eq!(driver.0.explorer().position(), (2, 5));

    driver.set_text("Arad\n\nAtlantis\n").dispatch(CodeAction::Run);
    let error = RunError::from_explorer(driver.0.explorer()).unwrap();
    assert_eq!(error.location, Some((EditorFile::from(CodePane::Trace), 3)));
    assert_eq!(take_next_job(), None);
}

#[test]
fn a_heuristic_switches_an_uninformed_search_to_astar() {
    let mut driver = open_address("example=five-cities&tab=code&pane=heuristic");
    let scenario = driver.dispatch(CodeAction::Run).0.scenario();
    assert_eq!(scenario.strategy.algorithm, Algorithm::Astar);
    assert!(matches!(scenario.effective_heuristic(), Heuristic::Python(_)));
    assert_eq!(driver.dispatch(Action::Undo).0.scenario().strategy.algorithm, Algorithm::Ucs);
}

#[test]
fn a_problem_opens_as_a_new_document_that_later_runs_edit() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).show_pane(CodePane::Problem).dispatch(CodeAction::Run);
    assert_eq!((driver.0.scenario().problem.kind(), driver.0.document().example), (ProblemKind::Python, None));
    let identity = driver.0.document().identity.clone();
    driver.type_text("# edited").dispatch(CodeAction::Run);
    assert!(driver.0.scenario().problem.python().unwrap().source.ends_with("# edited"));
    assert_eq!(driver.0.document().identity, identity);
    assert_eq!(driver.show_pane(CodePane::Search).editor_text(), OWN_SEARCH);
    assert_eq!(driver.list_library_files().len(), 2);
}

#[test]
fn the_unmodified_starter_search_follows_the_reference_after_it_has_run() {
    let mut driver = open_romania();
    let astar_starter = driver.dispatch(CodeAction::Run).editor_text();
    assert_ne!(driver.dispatch(CodeAction::SetAlgorithm(Some(Algorithm::Bfs))).editor_text(), astar_starter);
    assert!(driver.0.explorer().is_awaiting_python() && !is_outdated(driver.0.scenario()));
}

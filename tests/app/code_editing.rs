//! The Code tab's editors: starter code, undo, storage, files, and code that follows the user.

use crate::code_driver::{OWN_SEARCH, advance_clock, open_address, open_romania};
use searchlab::i18n::Lang;
use searchlab::problems::ProblemKind;
use searchlab::python::limits::{MAX_FILE_COUNT, MAX_SOURCE_BYTES};
use searchlab::python::{SearchProgram, take_next_job};
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{Algorithm, Named, Textbook};
use searchlab::state::code::outline::{guess_algorithm, list_search_functions, resolve_function};
use searchlab::state::code::{CodeAction, CodePane, parse_file_name, read_program};
use searchlab::state::{Action, Edit, ExplorerAction, Feature, LinkDetail, Tab, UrlParams};

const CS188_SEARCH: &str = "import util

class SearchProblem:
    def getStartState(self):
        util.raiseNotDefined()

def tinyMazeSearch(problem):
    return []

def depthFirstSearch(problem: SearchProblem):
    util.raiseNotDefined()

def breadthFirstSearch(
    problem,
):
    return []
    util.raiseNotDefined()

def nullHeuristic(state, problem=None):
    return 0

def aStarSearch(problem, heuristic=nullHeuristic):
    util.raiseNotDefined()

bfs = breadthFirstSearch
";

fn open_example(name: &str) -> Action {
    Action::OpenExample(Example::find(name).unwrap())
}

#[test]
fn starter_code_follows_the_problem_and_language_and_is_not_stored() {
    let mut driver = open_romania();
    driver.show_pane(CodePane::Heuristic);
    let graph_starter = driver.editor_text();
    assert!(graph_starter.contains("def heuristic(state, problem)"));
    driver.type_text("x").set_text(&graph_starter);
    assert!(driver.0.scenario().code.is_empty());
    assert_eq!(driver.list_library_files(), [] as [String; 0]);

    let maze_starter = driver.dispatch(open_example("maze")).editor_text();
    assert_ne!(maze_starter, graph_starter);
    assert_ne!(driver.dispatch(Action::SetLang(Lang::Zh)).editor_text(), maze_starter);
    assert!(driver.0.document().is_unmodified_example());
}

#[test]
fn typing_and_undoing_it_leave_the_run_untouched() {
    let mut driver = open_romania();
    driver.dispatch(ExplorerAction::Seek(3));
    let frame_id = driver.0.explorer().frame_id();
    let revision = driver.0.feature_revision(Feature::Explorer);
    driver.type_text("# note").dispatch(Action::Undo).dispatch(Action::Redo);
    assert!(driver.editor_text().ends_with("# note"));
    assert_eq!(driver.0.explorer().frame_id(), frame_id);
    assert_eq!(driver.0.feature_revision(Feature::Explorer), revision);
    assert_eq!(take_next_job(), None);
}

#[test]
fn a_pause_a_line_break_and_a_paste_each_begin_an_undo_step() {
    let mut driver = open_romania();
    let starter = driver.editor_text();
    driver.set_text("").type_text("one");
    advance_clock(2000.0);
    driver.type_text(" two\nthree").set_text("one two\nthree, and a long pasted text").type_text("!");
    for expected in ["one two\nthree, and a long pasted text", "one two\nthree", "one two", "one", "", &starter] {
        assert_eq!(driver.dispatch(Action::Undo).editor_text(), expected);
    }
    assert!(!driver.0.history().can_undo());
}

#[test]
fn an_adjustment_does_not_join_the_undo_step_of_typing() {
    let mut driver = open_romania();
    driver.type_text("#").dispatch(Action::Adjust(Edit::MaxSelected(3))).dispatch(Action::Undo);
    assert!(driver.editor_text().ends_with('#'));
}

#[test]
fn raising_the_node_limit_keeps_text_typed_since_the_run_began() {
    let mut driver = open_romania();
    driver.apply_edit(Edit::MaxSelected(2)).set_text(OWN_SEARCH).dispatch(ExplorerAction::ContinueSearch);
    assert_eq!((driver.0.scenario().max_selected, driver.editor_text().as_str()), (4, OWN_SEARCH));
}

#[test]
fn text_is_one_draft_and_survives_a_reload_and_a_link() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).type_text("# a\n# b\n").show_pane(CodePane::Trace).set_text("Arad");
    assert_eq!(driver.list_library_files().len(), 1);

    let mut reloaded = open_address("");
    reloaded.dispatch(Action::NavigateWithAutosave(UrlParams::default(), driver.0.to_autosave()));
    let linked = open_address(&driver.0.to_link_fragment(&driver.0.view_params(), LinkDetail::Full).unwrap());
    for mut restored in [reloaded, linked] {
        assert_eq!((restored.0.view_settings().tab, restored.0.code_state().pane()), (Tab::Code, CodePane::Trace));
        assert_eq!(restored.editor_text(), "Arad");
        assert_eq!(restored.show_pane(CodePane::Search).editor_text(), format!("{OWN_SEARCH}# a\n# b\n"));
    }
}

#[test]
fn reset_restores_the_starter_over_running_code_and_is_undoable() {
    let mut driver = open_romania();
    let starter = driver.editor_text();
    driver.set_text(OWN_SEARCH).dispatch(CodeAction::Run).dispatch(CodeAction::ResetToStarter);
    assert_eq!(driver.editor_text(), starter);
    assert_eq!(driver.dispatch(Action::Undo).editor_text(), OWN_SEARCH);
}

#[test]
fn running_each_pane_keeps_the_text_of_the_others() {
    let texts = [OWN_SEARCH, "def heuristic(state, problem):\n    return 1\n", "# a problem\n", "Arad\n"];
    let mut driver = open_romania();
    for (&pane, text) in CodePane::all().iter().zip(texts) {
        driver.show_pane(pane).set_text(text);
    }
    for running_pane in [CodePane::Search, CodePane::Heuristic, CodePane::Trace, CodePane::Search] {
        driver.show_pane(running_pane).dispatch(CodeAction::Run);
        driver.dispatch(CodeAction::SetAlgorithm(Some(Algorithm::Bfs)));
        let reopened = Scenario::from_json(&driver.0.scenario().to_json()).unwrap();
        assert_eq!(reopened.code, driver.0.scenario().code);
        for (&pane, text) in CodePane::all().iter().zip(texts) {
            assert_eq!(driver.show_pane(pane).editor_text(), text, "{pane:?} after running {running_pane:?}");
        }
    }
}

#[test]
fn choosing_a_builtin_heuristic_or_algorithm_in_explore_keeps_the_code() {
    let heuristic = "def heuristic(state, problem):\n    return 1\n";
    let mut driver = open_romania();
    driver.show_pane(CodePane::Heuristic).set_text(heuristic).dispatch(CodeAction::Run);
    driver.show_pane(CodePane::Search).set_text(OWN_SEARCH).dispatch(CodeAction::Run);
    driver.dispatch(Action::SetTab(Tab::Explore)).apply_edit(Edit::Algorithm(Algorithm::Bfs));
    let mut reloaded = open_address("");
    reloaded.dispatch(Action::NavigateWithAutosave(UrlParams::default(), driver.0.to_autosave()));
    assert_eq!(reloaded.show_pane(CodePane::Search).editor_text(), OWN_SEARCH);
    assert_eq!(reloaded.show_pane(CodePane::Heuristic).editor_text(), heuristic);
}

#[test]
fn a_search_follows_to_the_next_problem_with_its_files_and_reference() {
    let mut driver = open_romania();
    driver.drop_files(&[("search.py", CS188_SEARCH), ("util.py", "# util")]);
    driver.dispatch(CodeAction::SetTextbook(Textbook::Cs188));
    let program = read_program(driver.0.scenario(), Lang::En);
    for action in [open_example("maze"), Action::SwitchProblem(ProblemKind::Jugs), open_example("hanoi")] {
        let scenario = driver.dispatch(action).0.scenario();
        assert_eq!(read_program(scenario, Lang::En), program);
        assert_eq!((scenario.strategy.algorithm, scenario.textbook), (Algorithm::Bfs, Textbook::Cs188));
        assert_eq!(scenario.user_search, None, "a search that was never run must not start");
    }
    driver.dispatch(CodeAction::Run).dispatch(open_example("romania"));
    assert!(driver.0.scenario().user_search.is_some() && driver.0.explorer().is_awaiting_python());
}

#[test]
fn code_stays_in_the_library_when_it_does_not_follow() {
    let mut driver = open_romania();
    driver.show_pane(CodePane::Heuristic).set_text("# graph heuristic").dispatch(open_example("maze"));
    assert!(driver.editor_text().contains("def heuristic") && driver.0.code_state().status().is_some());
    assert!(driver.list_library_files()[0].contains("# graph heuristic"));

    let mut author = open_romania();
    let file = author.set_text("# the author's search").0.scenario().to_json();
    driver.show_pane(CodePane::Search).set_text("# my search").drop_files(&[("task.json", &file)]);
    assert_eq!(driver.editor_text(), "# the author's search");
    assert!(driver.list_library_files().iter().any(|file| file.contains("# my search")));
}

#[test]
fn the_function_and_its_reference_are_guessed_from_the_names() {
    let expected_names = ["tinyMazeSearch", "depthFirstSearch", "breadthFirstSearch", "aStarSearch"];
    assert_eq!(list_search_functions(CS188_SEARCH), expected_names);
    assert_eq!(resolve_function(&SearchProgram::new(CS188_SEARCH), Algorithm::Astar), "breadthFirstSearch");
    let alias = SearchProgram { function: "bfs".into(), ..SearchProgram::new(CS188_SEARCH) };
    assert_eq!(resolve_function(&alias, Algorithm::Astar), "bfs");
    for (name, expected) in [
        ("uniform_cost_search", Some(Algorithm::Ucs)),
        ("a_star", Some(Algorithm::Astar)),
        ("ida_star", Some(Algorithm::IdaStar)),
        ("iterativeDeepeningSearch", Some(Algorithm::Iddfs)),
        ("greedy_bfs", Some(Algorithm::Greedy)),
        ("search", None),
    ] {
        assert_eq!(guess_algorithm(name), expected, "{name}");
    }

    let mut driver = open_romania();
    driver.set_text(CS188_SEARCH).dispatch(CodeAction::Run);
    assert_eq!(driver.0.scenario().strategy.algorithm, Algorithm::Bfs);
    let scenario = driver.dispatch(CodeAction::SetFunction("aStarSearch".into())).0.scenario();
    assert_eq!(scenario.strategy.algorithm, Algorithm::Astar);
    assert!(scenario.code.is_empty() && scenario.to_json().contains(r#""function": "aStarSearch""#));
}

#[test]
fn run_does_not_replace_a_chosen_reference_with_a_guess() {
    let mut driver = open_romania();
    driver.set_text(CS188_SEARCH).dispatch(CodeAction::SetAlgorithm(Some(Algorithm::Ucs))).dispatch(CodeAction::Run);
    assert_eq!(driver.0.scenario().strategy.algorithm, Algorithm::Ucs);
    driver.dispatch(CodeAction::SetAlgorithm(None)).dispatch(CodeAction::SetFunction("aStarSearch".into()));
    assert!(!driver.0.scenario().to_json().contains("reference"));
}

#[test]
fn dropped_files_go_to_their_editors() {
    let mut driver = open_romania();
    driver.drop_files(&[("util.py", "def search(problem): pass\r\n"), ("mine.py", CS188_SEARCH)]);
    assert!(driver.0.import_state().preview.is_none());
    assert_eq!(driver.editor_text(), CS188_SEARCH);
    assert_eq!(&*read_program(driver.0.scenario(), Lang::En).files["util.py"], "def search(problem): pass\n");

    driver.drop_files(&[("util.py", "def bfs(problem): pass\n")]);
    assert_eq!(driver.0.code_state().visible_file(driver.0.scenario()).helper_name.as_deref(), Some("util.py"));
    driver.drop_files(&[("h.py", "def heuristic(state, problem): return 0\n")]);
    assert_eq!(driver.0.code_state().pane(), CodePane::Heuristic);

    driver.drop_files(&[("edges.txt", "A B 1\n")]);
    assert!(driver.0.import_state().preview.is_some(), "other text is a graph outside the Trace pane");
    let mut driver = open_address("example=romania&tab=code&pane=trace");
    assert_eq!(driver.drop_files(&[("out.txt", "Arad\r\nSibiu\r\n")]).editor_text(), "Arad\nSibiu\n");
}

#[test]
fn text_and_files_beyond_a_limit_change_nothing() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).set_text(&"#".repeat(MAX_SOURCE_BYTES + 1));
    assert_eq!(driver.format_notice(), "The text exceeds the limit of 1 MB.");
    driver.drop_files(&[("search.py", CS188_SEARCH), ("util.py", &"#".repeat(MAX_SOURCE_BYTES + 1))]);
    assert_eq!(driver.format_notice(), "Could not open util.py. The text exceeds the limit of 1 MB.");
    assert_eq!(driver.editor_text(), OWN_SEARCH);

    for index in 0..=MAX_FILE_COUNT {
        driver.dispatch(CodeAction::AddHelperFile(format!("module{index}")));
    }
    assert_eq!(driver.format_notice(), "A search can have at most 20 helper files.");
    assert_eq!(Scenario::from_json(&driver.0.scenario().to_json()).as_ref(), Ok(driver.0.scenario()));
}

#[test]
fn helper_files_are_added_edited_and_removed() {
    assert_eq!(parse_file_name(" util ").as_deref(), Ok("util.py"));
    assert!(["", "my util.py", "../util.py", "2d.py"].iter().all(|name| parse_file_name(name).is_err()));

    let mut driver = open_romania();
    let starter = driver.editor_text();
    driver.dispatch(CodeAction::AddHelperFile("util".into())).type_text("N = 1");
    assert_eq!(driver.dispatch(CodeAction::AddHelperFile("util.py".into())).editor_text(), "N = 1");
    assert_eq!(driver.dispatch(CodeAction::RemoveHelperFile("util.py".into())).editor_text(), starter);
    assert!(driver.0.scenario().code.is_empty());
    assert_eq!(driver.dispatch(Action::Undo).editor_text(), "N = 1");
}

#[test]
fn an_embed_allows_only_the_panes_of_its_permissions() {
    let mut driver = open_address("example=romania&tab=code&embed=1&allow=strategy");
    driver.set_text(OWN_SEARCH).dispatch(CodeAction::Run);
    assert!(driver.0.scenario().user_search.is_some());
    let allowed = driver.0.scenario().clone();
    driver.show_pane(CodePane::Problem);
    for action in [
        CodeAction::SetText("# mine".into()).into(),
        CodeAction::Run.into(),
        CodeAction::SetTextbook(Textbook::Cs188).into(),
        open_example("maze"),
    ] {
        assert!(driver.dispatch(action).format_notice().contains("locked"));
        assert_eq!(*driver.0.scenario(), allowed);
    }
    driver.show_pane(CodePane::Search).drop_files(&[("hanoi.py", "def successors(state): pass\n")]);
    assert_eq!(*driver.0.scenario(), allowed);

    let view_params = UrlParams::parse("tab=code&embed=1&allow=none");
    let mut locked = open_address(&driver.0.to_link_fragment(&view_params, LinkDetail::Full).unwrap());
    assert_eq!(locked.dispatch(CodeAction::Run).format_notice(), "");
    assert_eq!(locked.set_text("").editor_text(), OWN_SEARCH);
}

#[test]
fn a_search_follows_to_a_problem_chosen_on_another_tab_once_the_code_tab_is_shown() {
    let mut driver = open_romania();
    driver.set_text(OWN_SEARCH).dispatch(Action::SetTab(Tab::Explore));
    driver.dispatch(Action::SwitchProblem(ProblemKind::Jugs)).dispatch(open_example("maze"));
    assert!(driver.0.document().is_unmodified_example());
    assert_eq!(driver.dispatch(Action::SetTab(Tab::Code)).editor_text(), OWN_SEARCH);
    assert_eq!(driver.0.scenario().problem.kind(), ProblemKind::Maze);
    assert_ne!(driver.dispatch(Action::Undo).editor_text(), OWN_SEARCH);
}

#[test]
fn a_heuristic_returns_with_the_next_problem_of_its_kind() {
    let mut driver = open_romania();
    driver.show_pane(CodePane::Heuristic).set_text("# for graphs");
    assert_ne!(driver.dispatch(open_example("maze")).editor_text(), "# for graphs");
    assert_eq!(driver.dispatch(open_example("china")).editor_text(), "# for graphs");
}

#[test]
fn the_library_keeps_code_that_a_file_or_a_reset_replaces() {
    let mut driver = open_romania();
    driver.set_text("# typed").drop_files(&[("bfs.py", "def bfs(problem): pass # dropped")]);
    driver.dispatch(CodeAction::ResetToStarter);
    let files = driver.list_library_files();
    for text in ["# typed", "# dropped"] {
        assert!(files.iter().any(|file| file.contains(text)), "no library entry has {text}");
    }
    assert_eq!(driver.dispatch(Action::Undo).dispatch(Action::Undo).editor_text(), "# typed");
}

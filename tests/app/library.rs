//! The library: drafts, named scenarios, two tabs, and storage that fails.

use crate::driver::Driver;
use crate::persistence::FallibleStorage;
use searchlab::i18n::Lang;
use searchlab::problems::AnyProblem;
use searchlab::problems::graph::Graph;
use searchlab::scenario::Example;
use searchlab::search::Algorithm;
use searchlab::state::storage::{Storage, StorageError};
use searchlab::state::{Action, AppState, Edit, ExplorerAction, ShareAction, UrlParams, View, library};
use std::rc::Rc;

fn open_tab(storage: &Rc<FallibleStorage>) -> Driver {
    let mut driver = Driver(AppState::new(Lang::En).with_shared_storage(storage.clone(), || 1e12));
    driver.dispatch(Action::Navigate(UrlParams::parse("example=romania")));
    driver
}

/// Selects `algorithm` and flushes the draft.
fn set_algorithm(driver: &mut Driver, algorithm: Algorithm) {
    driver.apply_edit(Edit::Algorithm(algorithm)).0.flush_records();
}

fn save_as(driver: &mut Driver, name: &str) {
    driver.dispatch(Action::Share(ShareAction::SaveAs(name.into())));
}

fn describe_library(driver: &Driver) -> Vec<String> {
    let line = |entry: library::LibraryEntry| {
        let name = entry.snapshot.name.unwrap_or_default();
        let algorithm = entry.snapshot.scenario.unwrap().strategy.algorithm;
        format!("{} {name} {algorithm:?}", if entry.snapshot.is_draft { "draft" } else { "kept" })
    };
    let mut lines: Vec<_> =
        library::list_entries(driver.0.records(), driver.0.document()).into_iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
fn draft_tracks_edits_and_is_deleted_when_they_are_undone() {
    let driver = &mut open_tab(&Rc::default());
    driver.dispatch(Action::SetLang(Lang::Zh)).seek_end().0.flush_records();
    assert_eq!(library::list_entry_keys(driver.0.records()).len(), 0);
    set_algorithm(driver, Algorithm::Bfs);
    set_algorithm(driver, Algorithm::Dfs);
    assert_eq!(describe_library(driver), ["draft  Dfs"]);
    driver.dispatch(Action::Undo).dispatch(Action::Undo).0.flush_records();
    assert_eq!(library::list_entry_keys(driver.0.records()).len(), 0);
}

#[test]
fn opening_another_document_preserves_unsaved_edits() {
    let other = Example::find("five-cities").unwrap();
    let link = Driver::open_example("china").0.to_link_fragment(&UrlParams::default(), Default::default()).unwrap();
    for open_action in [
        Action::OpenExample(other),
        Action::Open(other.load_scenario().unwrap()),
        Action::Navigate(UrlParams::parse(&link)),
        Action::Navigate(UrlParams::parse("example=romania")),
        Action::SwitchProblem(searchlab::problems::ProblemKind::Puzzle),
        Action::Edit(Edit::ReplaceGraph(Graph::default())),
        Action::Share(ShareAction::Reset),
    ] {
        let storage = Rc::default();
        let driver = &mut open_tab(&storage);
        let edited = driver.apply_edit(Edit::Algorithm(Algorithm::Dfs)).0.scenario().to_json();
        set_algorithm(driver.dispatch(open_action.clone()), Algorithm::Bfs);

        let later = &mut open_tab(&storage);
        assert_eq!(describe_library(later), ["draft  Bfs", "draft  Dfs"], "{open_action:?}");
        let draft = library::list_entries(later.0.records(), later.0.document())
            .into_iter()
            .find(|entry| entry.snapshot.resolve_scenario().unwrap().to_json() == edited)
            .unwrap();
        assert_eq!(later.dispatch(Action::Share(ShareAction::Open(draft.key))).0.scenario().to_json(), edited);
    }
}

#[test]
fn reload_restores_the_draft_and_the_step() {
    let storage = Rc::default();
    let before = &mut open_tab(&storage);
    set_algorithm(before, Algorithm::Ucs);
    before.dispatch(ExplorerAction::SetView(View::Table)).dispatch(ExplorerAction::Seek(4));
    let after = &mut open_tab(&storage);
    after.dispatch(Action::NavigateWithAutosave(UrlParams::default(), before.0.to_autosave()));
    assert_eq!((after.format_screen(), after.0.explorer().settings().view), (before.format_screen(), View::Table));
    set_algorithm(after, Algorithm::Greedy);
    assert_eq!(describe_library(after), ["draft  Greedy"]);
}

#[test]
fn reload_restores_manual_picks() {
    let before = &mut open_tab(&Rc::default());
    before.apply_edit(Edit::Algorithm(Algorithm::Manual)).pick_node("Arad").pick_node("Zerind");
    let after = &mut open_tab(&Rc::default());
    assert_eq!(
        after.dispatch(Action::NavigateWithAutosave(UrlParams::default(), before.0.to_autosave())).format_closed(),
        before.format_closed()
    );
}

#[test]
fn two_tabs_fork_a_shared_draft() {
    let storage = Rc::default();
    let original = &mut open_tab(&storage);
    let copy = &mut open_tab(&storage);
    set_algorithm(original, Algorithm::Ucs);
    copy.dispatch(Action::NavigateWithAutosave(UrlParams::default(), original.0.to_autosave()));
    set_algorithm(copy, Algorithm::Bfs);
    // The flush on `pagehide` in the first tab.
    original.0.flush_records();
    assert_eq!(describe_library(original), ["draft  Bfs", "draft  Ucs"]);
    save_as(original, "Week 3");
    save_as(copy, "Week 3");
    assert_eq!(describe_library(original), ["kept Week 3 Bfs", "kept Week 3 Ucs"]);
}

#[test]
fn saving_again_replaces_only_the_entry_with_that_name() {
    let driver = &mut open_tab(&Rc::default());
    save_as(driver, " 第三周 ");
    set_algorithm(driver, Algorithm::Bfs);
    assert_eq!(describe_library(driver), ["draft 第三周 Bfs", "kept 第三周 Astar"]);
    save_as(driver, "第三周");
    set_algorithm(driver, Algorithm::Dfs);
    save_as(driver, "Exam");
    assert_eq!(describe_library(driver), ["kept Exam Dfs", "kept 第三周 Bfs"]);
    let current_entry = library::list_entries(driver.0.records(), driver.0.document())
        .into_iter()
        .find(|entry| entry.is_current)
        .unwrap();
    driver.dispatch(Action::Share(ShareAction::Delete(current_entry.key)));
    assert_eq!(describe_library(driver), ["draft Exam Dfs", "kept 第三周 Bfs"]);
}

#[test]
fn storage_error_is_reported_once_and_loses_nothing() {
    for error in [StorageError::Blocked, StorageError::Full] {
        let storage = Rc::<FallibleStorage>::default();
        let driver = &mut open_tab(&storage);
        set_algorithm(driver, Algorithm::Ucs);
        storage.error.set(Some(error));
        set_algorithm(driver, Algorithm::Bfs);
        assert_eq!(driver.0.records().warning(), Some(error));
        set_algorithm(driver.dispatch(Action::Share(ShareAction::DismissWarning)), Algorithm::Dfs);
        assert_eq!((driver.0.records().warning(), driver.0.records().error()), (None, Some(error)));
        assert_eq!(describe_library(driver), ["draft  Dfs", "draft  Ucs"]);
        assert_eq!(describe_library(&open_tab(&storage)), ["draft  Ucs"]);

        storage.error.set(None);
        driver.0.flush_records();
        assert_eq!(driver.0.records().error(), None);
        assert!(describe_library(&open_tab(&storage)).contains(&"draft  Dfs".into()));
    }
}

#[test]
fn unreadable_entry_is_not_deleted() {
    let storage = Rc::<FallibleStorage>::default();
    storage.set("kept.later", r#"{"snapshot": 2}"#).unwrap();
    let driver = &mut open_tab(&storage);
    set_algorithm(driver, Algorithm::Bfs);
    assert_eq!((describe_library(driver).len(), storage.keys("").len()), (1, 2));
}

#[test]
fn replacing_a_maze_keeps_its_draft() {
    let driver = &mut open_tab(&Rc::default());
    driver.dispatch(Action::OpenExample(Example::find("maze").unwrap()));
    set_algorithm(driver, Algorithm::Bfs);
    let AnyProblem::Maze(maze) = driver.0.scenario().problem.clone() else { panic!("the example is not a maze") };
    driver.apply_edit(Edit::NewProblem(maze.resized(8, 8).into()));
    set_algorithm(driver, Algorithm::Dfs);
    assert_eq!(describe_library(driver), ["draft  Bfs", "draft  Dfs"]);
}

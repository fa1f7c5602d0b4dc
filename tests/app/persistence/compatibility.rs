//! The storage and history states that release 0.1.0 left in Chromium still open, under the same keys.

use super::{BrowserTab, FallibleStorage};
use searchlab::search::Algorithm;
use searchlab::state::homework::Pane;
use searchlab::state::homework::list_replaced_drafts;
use searchlab::state::storage::{MemoryStorage, Storage};
use searchlab::state::{Action, Edit, ShareAction, Tab, UrlParams};
use serde_json::Value;
use std::rc::Rc;

/// Returns a tab with the stored fixture's storage, reloaded on the autosave in the fixture's `autosave_field`.
fn reload_fixture(autosave_field: &str) -> BrowserTab {
    let fixture: Value = serde_json::from_str(include_str!("../../stored/browser-storage-1.json")).unwrap();
    let shared_storage = Rc::<FallibleStorage>::default();
    let tab_storage = Rc::<MemoryStorage>::default();
    for (field, storage) in [("local_storage", &shared_storage.memory), ("session_storage", &*tab_storage)] {
        for (key, text) in fixture[field].as_object().unwrap() {
            storage.set(key.strip_prefix("searchlab.").unwrap(), text.as_str().unwrap()).unwrap();
        }
    }
    let mut tab = BrowserTab::create(&shared_storage, tab_storage);
    tab.dispatch(Action::NavigateWithAutosave(UrlParams::default(), fixture[autosave_field].as_str().unwrap().into()));
    tab
}

#[test]
fn an_autosave_finds_its_library_entry() {
    for (autosave_field, expected_key) in [
        ("saved_autosave", "kept.592bf8d3d78ff928"),
        ("named_draft_autosave", "draft.61a76edc39f5e5e0"),
        ("draft_autosave", "draft.bdb2cc3e53a5cfab"),
    ] {
        let entries = reload_fixture(autosave_field).list_entries();
        assert_eq!(entries.len(), 3, "{autosave_field}");
        assert_eq!(entries.iter().find(|entry| entry.is_current).unwrap().key, expected_key);
    }
}

#[test]
fn saving_again_replaces_the_stored_entry() {
    let mut tab = reload_fixture("saved_autosave");
    tab.dispatch(Action::Edit(Edit::Algorithm(Algorithm::Dfs)))
        .dispatch(Action::Share(ShareAction::SaveAs("第三周".into())));
    let saved: Vec<_> = tab.list_entries().into_iter().filter(|entry| !entry.snapshot.is_draft).collect();
    assert_eq!(saved.len(), 1);
    assert_eq!(saved[0].snapshot.scenario.as_ref().unwrap().strategy.algorithm, Algorithm::Dfs);
}

#[test]
fn the_open_assignment_draft_is_resumed() {
    let mut tab = reload_fixture("draft_autosave");
    tab.dispatch(Action::SetTab(Tab::Homework));
    assert_eq!(tab.state().homework().pane, Pane::Editor);
    assert_eq!((tab.open_draft().id.as_str(), tab.open_draft().questions.len()), ("899983110b", 1));
    assert!(list_replaced_drafts(tab.state().records()).is_empty());
}

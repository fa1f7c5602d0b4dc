//! Assignment drafts in two tabs, and drafts that a file replaces.

use super::{BrowserTab, FallibleStorage};
use searchlab::homework::questions::QuestionKind::{self, Count, OpenClosed, Order, Path};
use searchlab::homework::{Assignment, BUILTIN_ASSIGNMENTS};
use searchlab::state::Action;
use searchlab::state::homework::list_drafts;
use searchlab::state::homework::list_replaced_drafts;
use searchlab::state::homework::{EditorAction, EditorStage, HomeworkAction, Pane};
use searchlab::state::storage::{Storage, StorageError};
use std::rc::Rc;

fn list_question_types(assignment: &Assignment) -> Vec<QuestionKind> {
    assignment.questions.iter().map(|question| question.question_type.kind()).collect()
}

fn open_editor_tab(storage: &Rc<FallibleStorage>) -> BrowserTab {
    let mut tab = BrowserTab::open(storage, "tab=homework");
    tab.dispatch_homework(HomeworkAction::Show(Pane::Editor));
    tab
}

/// Opens one draft, with an `Order` question, in two tabs.
fn open_draft_twice(storage: &Rc<FallibleStorage>) -> (BrowserTab, BrowserTab) {
    let mut first = open_editor_tab(storage);
    first.dispatch_editor(EditorAction::New).dispatch_editor(EditorAction::Add(Order));
    let mut second = open_editor_tab(storage);
    second.dispatch_editor(EditorAction::Resume(first.open_draft().id.clone()));
    (first, second)
}

#[test]
fn preview_in_a_stale_tab_keeps_the_other_tabs_questions() {
    let (mut first, mut second) = open_draft_twice(&Rc::default());
    second.dispatch_editor(EditorAction::Add(Path)).dispatch_editor(EditorAction::Add(Count));
    first.dispatch_editor(EditorAction::Show(EditorStage::Preview));
    assert_eq!(list_question_types(&first.open_draft()), [Order, Path, Count]);
    assert_eq!(list_question_types(&second.reload().open_draft()), [Order, Path, Count]);
}

#[test]
fn undo_reverts_only_this_tabs_edit() {
    let (mut first, mut second) = open_draft_twice(&Rc::default());
    first.dispatch_editor(EditorAction::Add(OpenClosed));
    second.dispatch_editor(EditorAction::Add(Path));
    first.dispatch_editor(EditorAction::Undo);
    assert_eq!(list_question_types(&first.open_draft()), [Order, Path]);
}

#[test]
fn remove_in_a_stale_tab_removes_the_question_that_was_selected() {
    let (mut first, mut second) = open_draft_twice(&Rc::default());
    second.dispatch_editor(EditorAction::Add(Path)).dispatch_editor(EditorAction::MoveUp);
    first.dispatch_editor(EditorAction::Remove);
    assert_eq!(list_question_types(&first.open_draft()), [Path]);
}

#[test]
fn a_rejected_write_is_merged_with_what_another_tab_stored_since() {
    let storage = Rc::<FallibleStorage>::default();
    let (mut first, mut second) = open_draft_twice(&storage);
    storage.error.set(Some(StorageError::Full));
    first.dispatch_editor(EditorAction::Add(OpenClosed));
    assert_eq!(first.state().records().error(), Some(StorageError::Full));
    storage.error.set(None);
    second.dispatch_editor(EditorAction::Add(Path));
    first.dispatch(Action::SyncStorage);
    assert_eq!(first.state().records().error(), None);
    assert_eq!(list_question_types(&second.reload().open_draft()), [Order, OpenClosed, Path]);
}

#[test]
fn a_record_from_a_later_release_is_not_overwritten() {
    let storage = Rc::<FallibleStorage>::default();
    let (mut tab, _) = open_draft_twice(&storage);
    let key = format!("homework.draft.{}", tab.open_draft().id);
    let newer_record = r#"{"searchlab": "assignment", "version": 99}"#;
    storage.set(&key, newer_record).unwrap();
    tab.dispatch_editor(EditorAction::Add(Path)).dispatch_editor(EditorAction::Add(Count)).driver.0.flush_records();
    assert_eq!(storage.get(&key).unwrap(), newer_record);
    assert_eq!(tab.state().records().error(), Some(StorageError::NewerRecord));
    assert_eq!(list_question_types(&tab.open_draft()), [Order, Path, Count]);
}

#[test]
fn opening_an_older_file_keeps_the_newer_draft_after_a_restart() {
    let storage = Rc::default();
    let (mut tab, _) = open_draft_twice(&storage);
    let older = tab.open_draft();
    let newer = tab.dispatch_editor(EditorAction::Add(Path)).open_draft();
    tab.dispatch(Action::OpenFile { name: "week.json".into(), text: Ok(older.to_json()) });

    let mut restarted = open_editor_tab(&storage);
    assert_eq!(list_drafts(restarted.state().records()), std::slice::from_ref(&older));
    assert_eq!(list_replaced_drafts(restarted.state().records()), std::slice::from_ref(&newer));
    restarted.dispatch_editor(EditorAction::Open(newer.clone()));
    assert_eq!(
        (list_drafts(restarted.state().records()), list_replaced_drafts(restarted.state().records())),
        (vec![newer], vec![older])
    );
}

#[test]
fn a_copied_sample_and_its_student_ids_survive_a_reload_and_an_empty_draft_is_not_stored() {
    let mut tab = open_editor_tab(&Rc::default());
    tab.dispatch_editor(EditorAction::New).dispatch_editor(EditorAction::Close);
    assert!(list_drafts(tab.state().records()).is_empty());
    let copy = tab
        .dispatch_editor(EditorAction::CopyBuiltin(BUILTIN_ASSIGNMENTS[0]))
        .dispatch_editor(EditorAction::SetStudentIds("7 8 9".into()))
        .open_draft();
    assert_eq!(tab.reload().open_draft(), copy);
    assert_eq!(tab.state().homework().editor.as_ref().unwrap().student_ids, "7 8 9");
}

#[test]
fn a_deleted_draft_is_restored_only_by_a_further_edit() {
    let (mut first, mut second) = open_draft_twice(&Rc::default());
    let id = first.open_draft().id.clone();
    second.dispatch_editor(EditorAction::Close).dispatch_editor(EditorAction::Delete(id));
    assert!(list_drafts(first.dispatch(Action::SyncStorage).state().records()).is_empty());
    first.dispatch_editor(EditorAction::Add(Path));
    assert_eq!(list_question_types(&list_drafts(second.state().records())[0]), [Order, Path]);
}

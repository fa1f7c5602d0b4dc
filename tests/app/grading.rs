//! Grading a class on the page: which assignment it is graded by, and what survives a reload.

use crate::driver::Driver;
use searchlab::homework::class_results::{ClassResults, RejectionReason};
use searchlab::homework::entry::FileError;
use searchlab::homework::{Answer, Assignment, BUILTIN_ASSIGNMENTS, InstanceGenerator, Points, Student, Submission};
use searchlab::i18n::Lang;
use searchlab::state::homework::list_replaced_drafts;
use searchlab::state::homework::{EditorAction, EditorStage, GradingAction, GradingState, HomeworkAction, Pane};
use searchlab::state::storage::{MemoryStorage, Storage};
use searchlab::state::{Action, AppState, Tab};
use serde_json::json;
use std::rc::Rc;

/// A tab that shows the grading pane.
struct GradingTab {
    driver: Driver,
    shared_storage: Rc<MemoryStorage>,
    tab_storage: Rc<MemoryStorage>,
}

impl GradingTab {
    fn new() -> GradingTab {
        GradingTab::from_storage(Rc::default(), Rc::default())
    }

    fn from_storage(shared_storage: Rc<MemoryStorage>, tab_storage: Rc<MemoryStorage>) -> GradingTab {
        let state = AppState::new(Lang::En).with_shared_storage(shared_storage.clone(), || 0.0);
        let mut driver = Driver(state.with_tab_storage(tab_storage.clone()));
        driver.dispatch(Action::SetTab(Tab::Homework)).dispatch(Action::Homework(HomeworkAction::Show(Pane::Grading)));
        GradingTab { driver, shared_storage, tab_storage }
    }

    fn reload_page(&self) -> GradingTab {
        GradingTab::from_storage(self.shared_storage.clone(), self.tab_storage.clone())
    }

    fn open_new_tab(&self) -> GradingTab {
        GradingTab::from_storage(self.shared_storage.clone(), Rc::default())
    }

    fn dispatch(&mut self, action: GradingAction) -> &mut GradingTab {
        self.driver.dispatch(Action::Homework(HomeworkAction::Grading(action)));
        self
    }

    fn add_files(&mut self, files: &[(&str, String)]) -> &mut GradingTab {
        self.dispatch(GradingAction::AddFiles(
            files.iter().map(|(name, text)| (name.to_string(), Ok(text.clone()))).collect(),
        ))
    }

    /// Opens `assignment` in the editor at `stage`, and returns to the grading pane.
    fn edit_draft(&mut self, assignment: &Rc<Assignment>, stage: EditorStage) -> &mut GradingTab {
        for action in [
            HomeworkAction::Show(Pane::Editor),
            HomeworkAction::Editor(EditorAction::Open(assignment.clone())),
            HomeworkAction::Editor(EditorAction::Show(stage)),
            HomeworkAction::Show(Pane::Grading),
        ] {
            self.driver.dispatch(Action::Homework(action));
        }
        self
    }

    fn grading(&self) -> &GradingState {
        &self.driver.0.homework().grading
    }

    fn class(&self) -> &ClassResults {
        self.grading().class.as_ref().unwrap()
    }

    fn format_totals(&self) -> String {
        let totals =
            self.class().graded().map(|graded| format!("{}={}", graded.submission.student.id(), graded.total()));
        totals.collect::<Vec<_>>().join(" ")
    }

    fn count_first_duplicate(&mut self) -> &mut GradingTab {
        let find_duplicate = self.class().rejected().iter().find_map(|rejected| match &rejected.reason {
            RejectionReason::Duplicate { graded, .. } => Some(graded.clone()),
            _ => None,
        });
        let graded = find_duplicate.unwrap();
        self.dispatch(GradingAction::SelectEntry {
            student_key: graded.submission.student.key(),
            entry_id: graded.entry_id.clone(),
        })
    }
}

fn create_quiz(id: &str, options: [&str; 3], correct: u32, points: u32) -> Rc<Assignment> {
    let question =
        json!({"ask": "choice", "points": points, "text": "Which?", "options": options, "correct": [correct]});
    let file = json!({"searchlab": "assignment", "version": 1, "generator": 1, "id": id, "questions": [question]});
    Assignment::from_json(&file.to_string()).unwrap().into()
}

fn create_week(id: &str) -> Rc<Assignment> {
    create_quiz(id, ["Greedy", "A*", "Beam"], 2, 10)
}

fn answer_correctly(assignment: &Rc<Assignment>, student_id: &str) -> Submission {
    let student = Student::new(student_id, "").unwrap();
    let instances = InstanceGenerator::new(assignment, &student).finish().unwrap();
    let answers = instances.iter().map(|instance| instance.answer_key()).collect();
    Submission { answers, is_final: true, ..Submission::new(&assignment.id, student, &instances) }
}

fn submit_option(assignment: &Rc<Assignment>, student_id: &str, option: usize) -> String {
    Submission { answers: vec![Answer::from_selection([option])], ..answer_correctly(assignment, student_id) }.to_json()
}

#[test]
fn mixed_versions_are_graded_and_corrections_apply_at_once() {
    let first = create_week("week");
    let second = create_quiz("week", ["Greedy", "DFS", "UCS"], 3, 10);
    let mut tab = GradingTab::new();
    tab.edit_draft(&first, EditorStage::Distribute).edit_draft(&second, EditorStage::Distribute);
    tab.add_files(&[
        ("a", submit_option(&first, "a", 1)),
        ("b", submit_option(&second, "b", 2)),
        ("c", submit_option(&second, "c", 0)),
    ]);
    assert_eq!(tab.format_totals(), "a=10 b=10 c=0");
    tab.edit_draft(&create_quiz("week", ["Greedy", "DFS", "UCS"], 3, 20), EditorStage::Questions);
    assert_eq!(tab.format_totals(), "a=20 b=20 c=0");
    tab.dispatch(GradingAction::Review(Some("A".into())));
    assert_eq!(tab.grading().review.as_ref().unwrap().visible_score().unwrap().to_string(), "20");

    let id = tab.class().count_key_changes().keys().next().unwrap().id.clone();
    tab.dispatch(GradingAction::DecideKeyChange { id, is_applied: true });
    assert_eq!(tab.open_new_tab().format_totals(), "a=0 b=20 c=0");
    tab.edit_draft(&create_quiz("week", ["Greedy", "DFS", "UCS"], 1, 20), EditorStage::Questions);
    assert_eq!(tab.format_totals(), "a=0 b=0 c=20");
    tab.driver.dispatch(Action::Homework(HomeworkAction::Editor(EditorAction::Close)));
    tab.driver.dispatch(Action::Homework(HomeworkAction::Editor(EditorAction::Delete("week".into()))));
    assert_eq!(tab.reload_page().format_totals(), "a=0 b=0 c=20");
}

#[test]
fn a_legacy_submission_is_graded_by_the_published_version_or_by_the_selected_one() {
    let first = create_week("week");
    let second = create_quiz("week", ["Greedy", "DFS", "UCS"], 3, 10);
    let mut submission = answer_correctly(&first, "a");
    submission.fingerprints[0].truncate(5);
    let mut tab = GradingTab::new();
    tab.edit_draft(&first, EditorStage::Distribute).edit_draft(&second, EditorStage::Questions);
    assert_eq!(tab.add_files(&[("a", submission.to_json())]).format_totals(), "a=10");
    assert_eq!(tab.edit_draft(&second, EditorStage::Distribute).format_totals(), "");
    let version_id = tab.class().versions()[0].id.clone();
    tab.dispatch(GradingAction::SelectVersion { entry_id: None, version_id });
    assert_eq!(tab.reload_page().format_totals(), "a=10");
}

#[test]
fn a_returned_assignment_file_is_listed_and_changes_no_grade() {
    let week = create_week("week");
    let altered = create_quiz("week", ["Greedy", "A*", "Beam"], 1, 10);
    let submission = ("a", submit_option(&week, "a", 1));
    for returned in [&altered, &week, &create_week("other")] {
        let mut tab = GradingTab::new();
        tab.add_files(&[("week.json", week.to_json()), submission.clone()]);
        assert_eq!(tab.class().rejected(), []);
        assert_eq!(tab.add_files(&[("b.json", returned.to_json())]).format_totals(), "a=10");
        assert_eq!(tab.class().rejected()[0].reason, RejectionReason::AssignmentFile(returned.clone()));

        let mut tab = GradingTab::new();
        tab.edit_draft(&week, EditorStage::Distribute).add_files(&[("b.json", returned.to_json()), submission.clone()]);
        assert_eq!((tab.format_totals().as_str(), tab.class().rejected().len()), ("a=10", 1));
    }
    let mut tab = GradingTab::new();
    tab.add_files(&[("b.json", altered.to_json()), ("week.json", week.to_json()), submission]);
    assert_eq!(tab.grading().waiting_file_count(), 3, "two files disagree, so the instructor chooses");
    assert_eq!(tab.dispatch(GradingAction::UseAssignment(week)).format_totals(), "a=10");
    assert_eq!(tab.class().rejected()[0].file, "b.json");
    assert_eq!(tab.dispatch(GradingAction::UseAssignment(altered)).reload_page().format_totals(), "a=0");
}

#[test]
fn a_missing_version_can_be_added_as_a_file() {
    let first = create_week("week");
    let mut tab = GradingTab::new();
    tab.add_files(&[("new.json", create_quiz("week", ["Greedy", "DFS", "UCS"], 3, 20).to_json())]);
    tab.add_files(&[("a", submit_option(&first, "a", 1)), ("old.json", first.to_json())]);
    assert_eq!(tab.class().rejected().len(), 2);
    assert_eq!(tab.dispatch(GradingAction::AddEarlierVersion(first)).reload_page().format_totals(), "a=20");
    assert_eq!(tab.class().rejected(), []);
}

#[test]
fn a_class_survives_a_reload_and_a_restart() {
    let week = create_week("week");
    let mut tab = GradingTab::new();
    tab.add_files(&[
        ("a", submit_option(&week, "a", 0)),
        ("again", submit_option(&week, "a", 1)),
        ("essay", "Hi".into()),
    ]);
    let mut tab = tab.reload_page();
    assert_eq!(tab.grading().waiting_file_count(), 3);
    tab.add_files(&[("week.json", week.to_json()), ("cut", submit_option(&week, "c", 1)[..80].into())]);
    tab.dispatch(GradingAction::AddFiles(vec![("big".into(), Err(FileError::TooLarge))]));
    tab.dispatch(GradingAction::Paste(answer_correctly(&week, "b").to_code())).count_first_duplicate();
    assert_eq!((tab.format_totals().as_str(), tab.class().rejected().len()), ("a=10 b=10", 4));
    for restored in [tab.reload_page(), tab.open_new_tab()] {
        assert_eq!(restored.class().to_csv(Lang::Zh), tab.class().to_csv(Lang::Zh));
    }
    let mut tab = tab.reload_page();
    tab.dispatch(GradingAction::Paste(answer_correctly(&week, "d").to_code()));
    assert_eq!(tab.class().graded().last().unwrap().file, "Paste 2");
}

#[test]
fn two_tabs_keep_each_others_additions() {
    let week = create_week("week");
    let mut first = GradingTab::new();
    let mut second = first.open_new_tab();
    first.add_files(&[("week.json", week.to_json()), ("a", submit_option(&week, "a", 0))]);
    second.add_files(&[("again", submit_option(&week, "a", 1))]).count_first_duplicate();
    first.add_files(&[("b", submit_option(&week, "b", 1))]);
    second.add_files(&[("b", submit_option(&week, "b", 1)), ("c", submit_option(&week, "c", 1))]);
    let restored = first.reload_page();
    assert_eq!((restored.format_totals().as_str(), restored.class().rejected().len()), ("a=10 b=10 c=10", 1));
}

#[test]
fn several_classes_are_kept_until_one_is_deleted() {
    let mut tab = GradingTab::new();
    for week in [create_week("one"), create_week("two")] {
        tab.add_files(&[("week.json", week.to_json()), ("work", submit_option(&week, &week.id, 1))]);
    }
    assert_eq!((tab.format_totals().as_str(), tab.grading().stored_classes.len()), ("two=10", 2));
    let first_key = tab.grading().stored_classes[0].0.clone();
    tab.dispatch(GradingAction::OpenClass(Some(first_key)));
    let mut stale = tab.reload_page();
    assert_eq!(stale.format_totals(), "one=10");
    assert!(tab.dispatch(GradingAction::DeleteClass).reload_page().grading().class.is_none());
    assert!(stale.dispatch(GradingAction::Review(None)).grading().class.is_none());
    let restarted = tab.open_new_tab();
    assert_eq!((restarted.format_totals().as_str(), restarted.grading().stored_classes.len()), ("two=10", 1));
}

#[test]
fn a_class_of_1000_students_takes_a_small_part_of_the_storage() {
    let assignment = Rc::new(BUILTIN_ASSIGNMENTS[1].to_assignment());
    let create_file =
        |id: u32| (format!("{id}/work.json"), Ok(answer_correctly(&assignment, &id.to_string()).to_json()));
    let mut tab = GradingTab::new();
    let files = (2_026_000..2_027_000).map(create_file).collect();
    // The browser is closed before any grading is done.
    tab.driver.0.update(Action::Homework(HomeworkAction::Grading(GradingAction::AddFiles(files))));
    let stored_length = tab.shared_storage.get(tab.grading().open_key().unwrap()).unwrap().len();
    assert!(stored_length < 300_000, "{stored_length} characters");
    let restarted = tab.open_new_tab();
    let full_scores =
        restarted.class().graded().filter(|graded| graded.total() == Points::from_integer(assignment.points()));
    assert_eq!(full_scores.count(), 1000);
}

/// Returns a tab with a published quiz whose key was then corrected, and a submission for each of the two keys.
fn grade_corrected_quiz() -> GradingTab {
    let published = create_week("week");
    let mut tab = GradingTab::new();
    tab.edit_draft(&published, EditorStage::Distribute);
    tab.add_files(&[("a", submit_option(&published, "a", 1)), ("b", submit_option(&published, "b", 2))]);
    tab.edit_draft(&create_quiz("week", ["Greedy", "A*", "Beam"], 3, 30), EditorStage::Questions);
    assert_eq!(tab.format_totals(), "a=0 b=30");
    tab
}

#[test]
fn removing_a_corrected_question_from_the_draft_keeps_its_correction() {
    let mut tab = grade_corrected_quiz();
    tab.driver.dispatch(Action::Homework(HomeworkAction::Editor(EditorAction::Remove)));
    assert_eq!(tab.format_totals(), "a=0 b=30");
    assert_eq!(tab.reload_page().format_totals(), "a=0 b=30");
}

#[test]
fn opening_the_published_file_keeps_later_corrections() {
    let mut tab = grade_corrected_quiz();
    for action in [
        Action::Homework(HomeworkAction::Show(Pane::Editor)),
        Action::OpenFile { name: "week.json".into(), text: Ok(create_week("week").to_json()) },
        Action::Homework(HomeworkAction::Show(Pane::Grading)),
    ] {
        tab.driver.dispatch(action);
    }
    assert_eq!(tab.format_totals(), "a=0 b=30");
    assert_eq!(list_replaced_drafts(tab.driver.0.records()), [create_week("week")]);
}

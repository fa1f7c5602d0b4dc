//! The Homework tab for a student and an instructor: what is stored, and when feedback is visible.

use crate::driver::Driver;
use searchlab::homework::generate::ProblemFamily;
use searchlab::homework::questions::QuestionKind;
use searchlab::homework::{Answer, Assignment, BUILTIN_ASSIGNMENTS, Feedback, Question, Student, Submission};
use searchlab::i18n::Lang;
use searchlab::search::{Algorithm, Textbook};
use searchlab::state::homework::list_started_assignments;
use searchlab::state::homework::*;
use searchlab::state::storage::MemoryStorage;
use searchlab::state::{Action, AppState, Edit, Payload, PayloadKind, Tab, UrlParams};
use std::rc::Rc;

/// The shared storage of a browser, and the storage of one of its tabs.
#[derive(Clone, Default)]
struct Browser(Rc<MemoryStorage>, Rc<MemoryStorage>);

impl Browser {
    fn open_page(&self) -> Driver {
        Driver(AppState::new(Lang::En).with_shared_storage(self.0.clone(), || 0.0).with_tab_storage(self.1.clone()))
    }

    fn new_tab(&self) -> Browser {
        Browser(self.0.clone(), Rc::default())
    }

    fn open_assignment_link(&self, assignment: &Assignment) -> Driver {
        let payload = Some(Payload { kind: PayloadKind::Assignment, json: assignment.to_json().into() });
        let mut driver = self.open_page();
        driver.dispatch(Action::Navigate(UrlParams { payload, ..UrlParams::default() }));
        driver
    }
}

impl Driver {
    fn dispatch_homework(&mut self, action: HomeworkAction) -> &mut Driver {
        self.dispatch(Action::Homework(action))
    }

    fn dispatch_attempt(&mut self, action: AttemptAction) -> &mut Driver {
        self.dispatch_homework(HomeworkAction::Attempt(action))
    }

    fn sign_in(&mut self, id: &str) -> &mut Driver {
        self.dispatch_homework(HomeworkAction::Student(StudentAction::SignIn { id: id.into(), name: String::new() }));
        self.dispatch_homework(HomeworkAction::Student(StudentAction::ConfirmSignIn))
    }

    fn type_answer(&mut self, text: &str) -> &mut Driver {
        self.dispatch_attempt(AttemptAction::Edit(AnswerEdit::Type { row: 0, column: 0, text: text.into() }))
    }

    fn dispatch_editor(&mut self, action: EditorAction) -> &mut Driver {
        self.dispatch_homework(HomeworkAction::Editor(action))
    }

    fn open_file(&mut self, text: String) -> &mut Driver {
        self.dispatch(Action::OpenFile { name: "file".into(), text: Ok(text) })
    }

    fn attempt(&self) -> &Attempt {
        self.0.homework().attempt().unwrap()
    }
}

fn load_uninformed_sample(feedback: Feedback) -> Assignment {
    Assignment { feedback, ..BUILTIN_ASSIGNMENTS[0].to_assignment() }
}

#[test]
fn answers_are_stored_per_student_and_assignment() {
    let browser = Browser::default();
    let assignment = load_uninformed_sample(Feedback::Check);
    browser.open_assignment_link(&assignment).sign_in("s1").type_answer("S A");
    assert_eq!(
        browser.open_assignment_link(&assignment).attempt().answer(),
        Answer::from_rows(["S A"]),
        "after a reload"
    );
    let mut next = browser.new_tab().open_assignment_link(&assignment);
    assert!(next.0.homework().attempt().is_none(), "a new tab requires a sign-in");
    assert!(next.sign_in("s2").attempt().answer().is_empty());
    assert_eq!(next.type_answer("S B").sign_in("Ｓ1").attempt().answer(), Answer::from_rows(["S A"]));
    assert!(
        browser
            .open_assignment_link(&Assignment { id: "other".into(), ..assignment })
            .sign_in("s1")
            .attempt()
            .answer()
            .is_empty()
    );
}

#[test]
fn two_tabs_do_not_lose_each_others_answers() {
    let browser = Browser::default();
    let assignment = load_uninformed_sample(Feedback::Check);
    let [mut first, mut second] =
        [browser.new_tab().open_assignment_link(&assignment), browser.new_tab().open_assignment_link(&assignment)];
    first.sign_in("1");
    second.sign_in("1").dispatch_attempt(AttemptAction::GoToQuestion(1));
    first.type_answer("S A");
    second.type_answer("S B");
    assert_eq!(
        browser.open_assignment_link(&assignment).sign_in("1").attempt().work.answers[..2],
        [Answer::from_rows(["S A"]), Answer::from_rows(["S B"])]
    );
}

#[test]
fn a_stale_tab_never_writes_over_a_newer_answer() {
    let browser = Browser::default();
    let assignment = load_uninformed_sample(Feedback::AfterSubmission);
    let [mut old, mut new] =
        [browser.new_tab().open_assignment_link(&assignment), browser.new_tab().open_assignment_link(&assignment)];
    old.sign_in("1").type_answer("S").dispatch_attempt(AttemptAction::GoToQuestion(1));
    new.sign_in("1").type_answer("S A B");
    old.type_answer("S B");
    let expected = [Answer::from_rows(["S A B"]), Answer::from_rows(["S B"])];
    assert_eq!(
        new.dispatch_homework(HomeworkAction::Student(StudentAction::Submit)).attempt().work.answers[..2],
        expected
    );
    assert!(old.type_answer("S C").attempt().work.is_final, "it was submitted from the other tab");
    assert_eq!(browser.new_tab().open_assignment_link(&assignment).sign_in("1").attempt().work.answers[..2], expected);
}

#[test]
fn assignment_resumes_without_its_link_and_a_used_id_needs_confirmation() {
    let browser = Browser::default();
    let assignment = Assignment { id: "sent".into(), ..load_uninformed_sample(Feedback::Check) };
    let sign_in = |name: &str| HomeworkAction::Student(StudentAction::SignIn { id: "1".into(), name: name.into() });
    browser.open_assignment_link(&assignment).dispatch_homework(sign_in("张三")).type_answer("S A");
    let mut driver = browser.new_tab().open_page();
    assert_eq!(driver.dispatch(Action::SetTab(Tab::Homework)).0.homework().pane, Pane::Answer);
    let started = list_started_assignments(driver.0.records()).remove(0);
    driver.dispatch_homework(HomeworkAction::Student(StudentAction::Open(started))).dispatch_homework(sign_in("李四"));
    assert!(
        driver.0.homework().attempt().is_none()
            && driver.0.homework().student_session.as_ref().unwrap().id_warning.is_some()
    );
    assert_eq!(driver.dispatch_homework(sign_in("张三")).attempt().answer(), Answer::from_rows(["S A"]));
}

#[test]
fn practice_survives_a_reload() {
    let browser = Browser::default();
    let topic =
        PracticeTopic { question_kind: QuestionKind::Path, algorithm: Algorithm::Ucs, ..PracticeTopic::default() };
    let mut driver = browser.open_page();
    driver
        .dispatch(Action::SetTab(Tab::Homework))
        .dispatch_homework(HomeworkAction::Practice(topic))
        .type_answer("S A");
    let mut reloaded = browser.open_page();
    assert_eq!(reloaded.dispatch(Action::SetTab(Tab::Homework)).attempt().work, driver.attempt().work);
    assert_eq!(reloaded.0.homework().practice.topic, topic);
}

#[test]
fn selection_questions_cannot_be_checked_before_submission() {
    let selection_question = Question::with_defaults(QuestionKind::Solvable, Algorithm::Astar, ProblemFamily::PUZZLE);
    for (feedback, is_graded) in [(Feedback::Check, false), (Feedback::Full, true)] {
        let mut driver = Browser::default().open_assignment_link(&Assignment {
            questions: vec![selection_question.clone()],
            ..load_uninformed_sample(feedback)
        });
        assert_eq!(driver.sign_in("1").dispatch_attempt(AttemptAction::Check).attempt().grade(0).is_some(), is_graded);
        assert_eq!(
            driver
                .dispatch_homework(HomeworkAction::Student(StudentAction::Submit))
                .attempt()
                .visible_score()
                .is_some(),
            is_graded
        );
    }
}

#[test]
fn second_tap_focuses_the_existing_entry() {
    let mut driver = Browser::default().open_page();
    driver.dispatch(Action::SetTab(Tab::Homework)).dispatch_homework(HomeworkAction::Practice(PracticeTopic {
        question_kind: QuestionKind::OpenClosed,
        ..PracticeTopic::default()
    }));
    let suggested_states =
        driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::SelectNode(0))).attempt().suggested_states();
    for state in [suggested_states[0], suggested_states[1], suggested_states[0]] {
        driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::Tap(state)));
    }
    assert_eq!((driver.attempt().answer().row(0).len(), driver.attempt().focus_request.0), (1 + 2 * 3, Some((0, 2))));
}

#[test]
fn class_is_graded_by_the_published_version_after_a_draft_edit() {
    let mut driver = Browser::default().open_page();
    driver
        .apply_edit(Edit::Textbook(Textbook::Cs188))
        .dispatch(Action::SetTab(Tab::Homework))
        .dispatch_editor(EditorAction::New);
    driver
        .dispatch_editor(EditorAction::Add(QuestionKind::Order))
        .dispatch_editor(EditorAction::EditSearch(Edit::Algorithm(Algorithm::Ucs)));
    let draft = |driver: &Driver| driver.0.homework().editor.as_ref().unwrap().draft.clone();
    let published = draft(driver.dispatch_editor(EditorAction::Show(EditorStage::Distribute)));
    assert_eq!(published.questions[0].scenario.textbook, Textbook::Cs188);
    let work =
        Browser::default().open_assignment_link(&published).sign_in("1").type_answer("S").attempt().work.to_json();

    driver.dispatch_editor(EditorAction::Show(EditorStage::Questions));
    for source in [SourceKind::Puzzle, SourceKind::Fixed, SourceKind::Puzzle, SourceKind::Graph] {
        driver.dispatch_editor(EditorAction::SetSource(source));
    }
    assert_eq!(draft(&driver), published, "going through the list of problems and back changes nothing");
    driver.dispatch_editor(EditorAction::EditSearch(Edit::Algorithm(Algorithm::Bfs)));
    assert!(driver.0.homework().editor.as_ref().unwrap().has_changed_since_published());
    driver.dispatch_homework(HomeworkAction::Grading(GradingAction::AddFiles(vec![("1.json".into(), Ok(work))])));
    let class = driver.0.homework().grading.class.as_ref().unwrap();
    assert_eq!(
        class.graded().map(|graded| graded.version.original.to_json()).collect::<Vec<_>>(),
        [published.to_json()]
    );
}

#[test]
fn nothing_is_shown_before_the_feedback_allows() {
    use Feedback::*;
    for (feedback, before, after) in [
        (Full, [true, true], [true, true]),
        (Check, [true, false], [true, false]),
        (AfterSubmission, [false, false], [true, true]),
        (None, [false, false], [false, false]),
    ] {
        let mut driver = Browser::default().open_assignment_link(&load_uninformed_sample(feedback));
        assert_eq!(driver.0.homework().panes(), [Pane::Practice, Pane::Answer]);
        driver.sign_in("1").type_answer("S");
        for [shows_grades, key] in [before, after] {
            driver
                .dispatch_attempt(AttemptAction::Check)
                .dispatch_attempt(AttemptAction::Hint)
                .dispatch_attempt(AttemptAction::ShowKey(true));
            let attempt = driver.attempt();
            assert_eq!(
                [attempt.grade(0).is_some(), attempt.answer() != Answer::from_rows(["S"]), attempt.hint_count > 0],
                [shows_grades, key, key]
            );
            assert_eq!(
                driver.dispatch_homework(HomeworkAction::Explore).0.view_settings().tab == Tab::Explore,
                key,
                "{feedback:?}"
            );
            driver
                .dispatch(Action::SetTab(Tab::Homework))
                .dispatch_homework(HomeworkAction::Student(StudentAction::Submit));
        }
        let reopened = driver
            .dispatch_homework(HomeworkAction::Student(StudentAction::Reopen))
            .type_answer("S A")
            .attempt()
            .answer();
        assert_eq!(reopened == Answer::from_rows(["S A"]), feedback != AfterSubmission);
    }
}

#[test]
fn revision_invalidates_only_the_changed_answer() {
    let browser = Browser::default();
    let mut assignment = load_uninformed_sample(Feedback::Check);
    browser
        .open_assignment_link(&assignment)
        .sign_in("1")
        .type_answer("S A")
        .dispatch_attempt(AttemptAction::GoToQuestion(1))
        .type_answer("S B");
    assignment.questions[1].scenario.strategy.depth_bound = Some(5);
    let driver = browser.open_assignment_link(&assignment);
    assert_eq!(
        (&driver.attempt().outdated_indices[..], &driver.attempt().work.answers[..2]),
        (&[1][..], &[Answer::from_rows(["S A"]), Answer::default()][..])
    );
}

#[test]
fn lists_and_trees_can_be_answered_by_taps_and_undone() {
    for question_kind in [QuestionKind::OpenClosed, QuestionKind::Tree] {
        let mut driver = Browser::default().open_page();
        driver
            .dispatch(Action::SetTab(Tab::Homework))
            .dispatch_homework(HomeworkAction::Practice(PracticeTopic { question_kind, ..PracticeTopic::default() }));
        let instance = driver.attempt().current_instance().unwrap().clone();
        let key = instance.answer_key();
        let problem = &instance.scenario().unwrap().problem;
        let (head, width) = if question_kind == QuestionKind::OpenClosed { (1, 3) } else { (2, 2) };
        driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::SelectNode(0)));
        for entry in key.row(0)[head..].chunks(width) {
            let state =
                driver.attempt().suggested_states().into_iter().find(|&state| problem.name(state) == entry[0]).unwrap();
            let (row, column) =
                driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::Tap(state))).attempt().focus_request.0.unwrap();
            driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::Type { row, column, text: entry[1].clone() }));
        }
        assert_eq!(driver.dispatch_attempt(AttemptAction::Check).attempt().grade(0).unwrap().earned, 2);
        let scenario = driver.0.scenario().clone();
        driver.dispatch_attempt(AttemptAction::Edit(AnswerEdit::Clear)).dispatch(Action::Undo);
        assert_eq!((&driver.attempt().answer().0[..], driver.0.scenario()), (&key.0[..1], &scenario));
    }
}

#[test]
fn open_routes_each_file_type_to_its_pane() {
    let assignment = Assignment { id: "week-1".into(), ..load_uninformed_sample(Feedback::None) };
    let browser = Browser::default();
    let mut student = browser.open_page();
    student.open_file(assignment.to_json()).sign_in("007").type_answer("S A");
    let submission = student.attempt().work.clone();

    let mut elsewhere = Browser::default().open_assignment_link(&assignment);
    assert_eq!(
        elsewhere.open_file(submission.to_json()).attempt().work,
        submission,
        "the student's own, on another computer"
    );

    let mut instructor = Browser::default().open_page();
    instructor.open_file(submission.to_code());
    assert_eq!(
        (instructor.0.homework().pane, instructor.0.homework().grading.waiting_file_count()),
        (Pane::Grading, 1)
    );
    instructor
        .open_file(assignment.to_json())
        .dispatch_homework(HomeworkAction::Grading(GradingAction::Review(Some("007".into()))));
    assert!(instructor.attempt().visible_score().is_some() && !instructor.attempt().may_edit());
    instructor.open_file(assignment.to_json().replace("\"order\"", "\"oder\""));
    assert_eq!(instructor.0.homework().grading.class.as_ref().unwrap().graded().len(), 1);
    assert!(instructor.0.notice().unwrap().text(Lang::En).contains("questions[0].ask"));
}

#[test]
fn draft_survives_a_reload_and_an_invalid_question_blocks_publishing() {
    let browser = Browser::default();
    let mut driver = browser.open_page();
    driver
        .dispatch(Action::SetTab(Tab::Homework))
        .dispatch_homework(HomeworkAction::Show(Pane::Editor))
        .dispatch_editor(EditorAction::New);
    driver
        .dispatch_editor(EditorAction::Add(QuestionKind::OpenClosed))
        .dispatch_editor(EditorAction::EditSearch(Edit::Algorithm(Algorithm::Iddfs)));
    let get_publish_error = |driver: &Driver| {
        driver.0.homework().editor.as_ref().unwrap().publish_error().map(|reason| reason.text(Lang::En))
    };
    assert!(get_publish_error(&driver).unwrap().starts_with("Question 1: This question type requires OPEN and CLOSED"));
    assert_eq!(get_publish_error(driver.dispatch(Action::Undo)), None);
    let draft = driver.0.homework().editor.as_ref().unwrap().draft.to_json();
    let mut reloaded = browser.open_page();
    assert_eq!(
        reloaded.dispatch(Action::SetTab(Tab::Homework)).0.homework().editor.as_ref().unwrap().draft.to_json(),
        draft
    );
}

#[test]
fn a_course_site_never_overwrites_newer_work_or_learns_a_hidden_score_early() {
    let assignment = load_uninformed_sample(Feedback::AfterSubmission);
    let mut earlier = Browser::default().open_assignment_link(&assignment);
    let create_launch_action = |protocol, id: &str, state: &str| {
        let mode = LaunchMode::Normal;
        HomeworkAction::Launch(LaunchData {
            protocol,
            student_id: id.into(),
            student_name: String::new(),
            state: state.into(),
            mode,
            is_incomplete: true,
        })
    };
    let draft = earlier
        .dispatch_homework(create_launch_action(LmsProtocol::Scorm, "first-id", ""))
        .type_answer("S A")
        .0
        .homework()
        .lms_report()
        .unwrap();
    assert_eq!(draft.percent, None);
    let create_relaunch_action = |protocol| create_launch_action(protocol, "renamed", &draft.state);
    let mut late = Browser::default().open_assignment_link(&assignment);
    assert_eq!(
        late.sign_in("2")
            .type_answer("S B")
            .dispatch_homework(create_relaunch_action(LmsProtocol::Splice))
            .attempt()
            .answer(),
        Answer::from_rows(["S B"])
    );

    let mut driver = Browser::default().open_assignment_link(&assignment);
    let work = &driver.dispatch_homework(create_relaunch_action(LmsProtocol::Scorm)).attempt().work;
    assert_eq!(
        (&work.student, &work.answers[0]),
        (&Student::new("first-id", "").unwrap(), &Answer::from_rows(["S A"]))
    );
    assert!(driver.type_answer(&"S ".repeat(2100)).0.notice().is_some(), "exceeds the SCORM state limit");
    let report =
        driver.dispatch_homework(HomeworkAction::Student(StudentAction::Submit)).0.homework().lms_report().unwrap();
    assert_eq!(
        (report.percent, Submission::from_json(&report.state).unwrap().answers[0].text(0)),
        (driver.attempt().visible_score(), "S A")
    );
}

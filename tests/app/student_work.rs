//! A student's answers survive other tabs, other computers, revised assignments and full storage.

use crate::student::{Computer, build_assignment, build_choice};
use searchlab::homework::{Answer, Assignment, BUILTIN_ASSIGNMENTS, Feedback, InstanceGenerator, Student, Submission};
use searchlab::state::homework::StudentAction;
use searchlab::state::homework::list_started_assignments;
use searchlab::state::storage::Storage;

#[test]
fn a_submission_opened_on_another_computer_is_stored() {
    let assignment = build_assignment(Feedback::Check);
    let mut first = Computer::default().open(&assignment);
    let file =
        first.sign_in("1", "Ann").answer(0, "S A").answer(1, "S B").dispatch_student(StudentAction::Submit).work();
    let computer = Computer::default();
    computer.open(&assignment).open_file(&file);
    assert_eq!(computer.open(&assignment).sign_in("1", "Ann").work(), file);
    assert_eq!(list_started_assignments(computer.open_tab().state.records()).len(), 1);
}

#[test]
fn an_earlier_submission_keeps_newer_answers_and_replacing_them_can_be_undone() {
    let assignment = build_assignment(Feedback::Check);
    let computer = Computer::default();
    let mut tab = computer.open(&assignment);
    let file = tab.sign_in("1", "Ann").answer(0, "old").dispatch_student(StudentAction::Submit).work();
    tab.dispatch_student(StudentAction::Reopen).answer(0, "new").answer(1, "added").open_file(&file);
    assert_eq!(tab.answers(), ["new", "added", ""]);
    assert_eq!(tab.student_session().import().unwrap().conflicts, [0]);
    assert!(!tab.work().is_final);
    assert_eq!(tab.dispatch_student(StudentAction::AcceptImport).answers(), ["old", "added", ""]);
    let mut tab = computer.open(&assignment);
    assert_eq!(tab.sign_in("1", "Ann").answers(), ["old", "added", ""]);
    assert_eq!(tab.dispatch_student(StudentAction::UndoImport).answers(), ["new", "added", ""]);
    assert_eq!(computer.open(&assignment).sign_in("1", "Ann").answers(), ["new", "added", ""]);
}

#[test]
fn restoring_a_file_fills_blank_answers_and_can_be_undone() {
    let assignment = build_assignment(Feedback::Check);
    let file = Computer::default().open(&assignment).sign_in("1", "").answer(1, "from file").work();
    let mut tab = Computer::default().open(&assignment);
    assert_eq!(tab.sign_in("1", "").answer(0, "own").open_file(&file).answers(), ["own", "from file", ""]);
    assert_eq!(tab.dispatch_student(StudentAction::UndoImport).answers(), ["own", "", ""]);
    tab.open_file(&file).answer(2, "later").dispatch_student(StudentAction::UndoImport);
    assert_eq!(tab.answers(), ["own", "from file", "later"], "Undo must not erase a later answer");
}

#[test]
fn a_saved_draft_cannot_reopen_an_irreversible_submission() {
    let mut tab = Computer::default().open(&build_assignment(Feedback::AfterSubmission));
    let draft = tab.sign_in("1", "").answer(0, "draft").answer(1, "cleared").work();
    let submission = tab.answer(0, "final").answer(1, "").dispatch_student(StudentAction::Submit).work();
    assert_eq!(
        tab.open_file(&draft)
            .dispatch_student(StudentAction::AcceptImport)
            .dispatch_student(StudentAction::UndoImport)
            .work(),
        submission
    );
}

fn list_revisions(original: &Assignment) -> Vec<Assignment> {
    let mut revisions = vec![original.clone(); 4];
    revisions[0].questions.remove(0);
    revisions[1].questions.insert(0, original.questions[2].clone());
    revisions[2].questions.reverse();
    revisions[3].questions[1].scenario.strategy.depth_bound = Some(5);
    revisions
}

#[test]
fn answering_a_revised_assignment_keeps_every_answer_to_the_earlier_version() {
    let original = build_assignment(Feedback::Check);
    for revision in list_revisions(&original) {
        let computer = Computer::default();
        computer.open(&original).sign_in("1", "Ann").answer(0, "a").answer(1, "b").answer(2, "c");
        let mut tab = computer.open(&revision);
        let blank_index = tab.sign_in("1", "Ann").answers().iter().position(String::is_empty).unwrap();
        let revised_answers = tab.answer(blank_index, "revised").dispatch_student(StudentAction::Submit).answers();
        assert_eq!(computer.open(&original).sign_in("1", "Ann").answers(), ["a", "b", "c"]);
        assert_eq!(computer.open(&revision).sign_in("1", "Ann").answers(), revised_answers);
    }
}

#[test]
fn answers_follow_their_questions_even_if_all_have_the_same_options() {
    let computer = Computer::default();
    let open_version = |texts: &[&str]| {
        let questions = texts.iter().map(|text| build_choice(text)).collect();
        let mut tab = computer.open(&Assignment { questions, ..build_assignment(Feedback::Check) });
        tab.sign_in("1", "Ann");
        tab
    };
    open_version(&["A", "B", "C"]).answer(0, "0").answer(2, "1");
    assert_eq!(open_version(&["B", "C"]).answers(), ["", "1"]);
    assert_eq!(open_version(&["D", "A", "B", "C"]).answers(), ["", "0", "", "1"]);
    assert_eq!(open_version(&["A, corrected", "B", "C"]).answers(), ["0", "", "1"]);
    assert_eq!(open_version(&["C", "B", "A"]).answer(0, "0").answers(), ["0", "", "0"]);
    assert_eq!(open_version(&["A", "B", "C"]).answers(), ["0", "", "0"]);
}

#[test]
fn a_file_for_another_version_is_stored_for_that_version() {
    let original = build_assignment(Feedback::Check);
    let file = Computer::default().open(&original).sign_in("1", "Ann").answer(0, "a").answer(2, "c").work();
    let computer = Computer::default();
    computer.open(&list_revisions(&original)[0]).open_file(&file);
    assert_eq!(computer.open(&original).sign_in("1", "Ann").answers(), ["a", "", "c"]);
}

#[test]
fn a_used_id_needs_a_separate_confirmation_unless_the_name_matches() {
    let assignment = build_assignment(Feedback::Check);
    for (stored_name, typed_name) in [("Ann", "Bob"), ("Ann", ""), ("", ""), ("", "Bob")] {
        let computer = Computer::default();
        computer.open(&assignment).sign_in("1", stored_name).answer(0, "a");
        let mut tab = computer.open(&assignment);
        tab.sign_in("1", typed_name).sign_in("1", typed_name);
        assert!(
            tab.student_session().attempt.is_none() && tab.student_session().id_warning.is_some(),
            "{stored_name}, {typed_name}"
        );
        assert!(
            tab.dispatch_student(StudentAction::CancelSignIn)
                .dispatch_student(StudentAction::ConfirmSignIn)
                .student_session()
                .attempt
                .is_none()
        );
        assert_eq!(tab.sign_in("1", typed_name).dispatch_student(StudentAction::ConfirmSignIn).answers()[0], "a");
    }
}

#[test]
fn with_full_storage_answers_stay_in_memory_and_return_from_a_file() {
    let assignment = build_assignment(Feedback::AfterSubmission);
    let computer = Computer::default();
    computer.storage.is_full.set(true);
    let mut tab = computer.open(&assignment);
    let file = tab.sign_in("1", "Ann").answer(0, "a").work();
    assert!(tab.student_session().storage_error(tab.state.records()).is_some());
    assert_eq!(tab.dispatch_student(StudentAction::SignOut).sign_in("1", "Ann").work(), file);
    assert_eq!(computer.open(&assignment).open_file(&file).answer(1, "b").answers(), ["a", "b", ""]);
}

#[test]
fn two_tabs_merge_their_answers_after_storage_was_full() {
    let assignment = build_assignment(Feedback::Check);
    let computer = Computer::default();
    let mut first = computer.open(&assignment);
    let mut second = computer.open(&assignment);
    first.sign_in("1", "Ann");
    second.sign_in("1", "Ann");
    computer.storage.is_full.set(true);
    first.answer(0, "a");
    computer.storage.is_full.set(false);
    second.answer(1, "b");
    first.answer(2, "c");
    assert_eq!(computer.open(&assignment).sign_in("1", "Ann").answers(), ["a", "b", "c"]);
}

#[test]
fn tabs_on_different_versions_keep_each_others_answers() {
    let original = build_assignment(Feedback::Check);
    let revision = &list_revisions(&original)[3];
    let computer = Computer::default();
    let mut first = computer.open(&original);
    let mut second = computer.open(revision);
    first.sign_in("1", "Ann").answer(1, "original");
    second.sign_in("1", "Ann").answer(1, "revised").answer(0, "shared");
    first.answer(2, "last");
    assert_eq!(computer.open(&original).sign_in("1", "Ann").answers(), ["shared", "original", "last"]);
    assert_eq!(computer.open(revision).sign_in("1", "Ann").answers(), ["shared", "revised", "last"]);
}

#[test]
fn work_stored_by_the_first_release_opens_whole() {
    for builtin in BUILTIN_ASSIGNMENTS {
        let assignment = std::rc::Rc::new(builtin.to_assignment());
        let student = Student::new("s1", "Ann").unwrap();
        let instances = InstanceGenerator::new(&assignment, &student).finish().unwrap();
        for is_final in [false, true] {
            let stored = Submission {
                fingerprints: instances.iter().map(|instance| instance.base_fingerprint()).collect(),
                answers: (0..instances.len()).map(|index| Answer::from_rows([index])).collect(),
                is_final,
                ..Submission::new(&assignment.id, student.clone(), &instances)
            };
            let computer = Computer::default();
            computer.storage.set(&format!("homework.work.S1 {}", assignment.id), &stored.to_json()).unwrap();
            let work = computer.open(&assignment).sign_in("s1", "Ann").work();
            assert_eq!((work.answers, work.is_final), (stored.answers, is_final));
        }
    }
}

//! SCORM and SPLICE against mocks that reproduce the behaviour of Moodle, Open edX and Runestone.

use crate::student::{Computer, StudentTab, build_assignment, build_choice};
use searchlab::homework::{Assignment, Feedback, Points, Submission, scorm};
use searchlab::state::Action;
use searchlab::state::homework::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

const STATUS: &str = "cmi.core.lesson_status";
const SCORE: &str = "cmi.core.score.raw";
const STATE: &str = "cmi.suspend_data";

type Values = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Network {
    #[default]
    Connected,
    Offline,
    /// Requests are lost, but the browser reports that it is online.
    Unreachable,
    LoginExpired,
}

#[derive(Default)]
struct Server {
    values: RefCell<Values>,
    network: Cell<Network>,
    is_open_edx: bool,
}

impl Server {
    fn read_value(&self, element: &str) -> String {
        self.values.borrow().get(element).cloned().unwrap_or_default()
    }

    fn read_grade(&self) -> [String; 2] {
        [self.read_value(STATUS), self.read_value(SCORE)]
    }
}

/// One launch of a site's player.
struct Player {
    server: Rc<Server>,
    values: RefCell<Values>,
    /// The values at the last commit, whether or not it arrived. Moodle transmits only those that differ.
    committed_values: RefCell<Values>,
}

impl Player {
    fn commit(&self) -> bool {
        let previous = self.committed_values.replace(self.values.borrow().clone());
        if self.server.network.get() == Network::Connected {
            let mut changes = self.values.borrow().clone();
            changes.retain(|element, value| previous.get(element) != Some(value));
            self.server.values.borrow_mut().extend(changes);
        }
        self.server.network.get() != Network::LoginExpired
    }
}

impl ScormApi for Player {
    fn call(&self, function: &str, arguments: &[&str]) -> String {
        match (function, arguments) {
            ("LMSGetValue", [STATUS | "cmi.core.lesson_mode"]) if self.server.is_open_edx => return String::new(),
            ("LMSGetValue", [element]) => return self.values.borrow().get(*element).cloned().unwrap_or_default(),
            ("LMSSetValue", [element, value]) => {
                assert!(scorm::measure_length(value) <= scorm::MAX_STATE_LENGTH);
                self.values.borrow_mut().insert(element.to_string(), value.to_string());
                if self.server.is_open_edx {
                    self.server.values.borrow_mut().insert(element.to_string(), value.to_string());
                }
            }
            ("LMSFinish", _) => {
                if !self.server.is_open_edx && self.values.borrow()[STATUS] == "not attempted" {
                    self.values.borrow_mut().insert(STATUS.into(), "completed".into());
                }
                return self.commit().to_string();
            }
            ("LMSCommit", _) => return self.commit().to_string(),
            _ => {}
        }
        "true".into()
    }
}

/// The package running in a player, as `browser::lms` connects the two.
struct Activity {
    tab: StudentTab,
    client: ScormClient<Player>,
    server: Rc<Server>,
}

/// Two true-or-false questions, whose correct answer is "0".
fn build_quiz(feedback: Feedback) -> Assignment {
    Assignment { questions: vec![build_choice("A"), build_choice("B")], ..build_assignment(feedback) }
}

impl Activity {
    fn launch(server: &Rc<Server>, computer: &Computer, mode: &str) -> Activity {
        let defaults = [(STATUS, "not attempted"), ("cmi.core.student_id", "s1"), ("cmi.core.lesson_mode", mode)];
        let mut values: Values = defaults.map(|(element, value)| (element.into(), value.into())).into();
        values.extend(server.values.borrow().clone());
        let player = Player { server: server.clone(), values: values.clone().into(), committed_values: values.into() };
        let (client, launch_data) = ScormClient::launch(player).unwrap();
        let mut tab = computer.open(&build_quiz(Feedback::Check));
        tab.dispatch(Action::Homework(HomeworkAction::Launch(launch_data)));
        let mut activity = Activity { tab, client, server: server.clone() };
        activity.send_report();
        activity
    }

    fn send_report(&mut self) -> &mut Activity {
        if let Some(report) = self.tab.state.homework().lms_report() {
            let delivery = self.client.send(&report, self.server.network.get() != Network::Offline, 61);
            self.tab.dispatch_student(StudentAction::RecordDelivery(report, delivery));
        }
        self
    }

    fn answer(&mut self, index: usize, text: &str) -> &mut Activity {
        self.tab.answer(index, text);
        self.send_report()
    }

    fn submit(&mut self) -> &mut Activity {
        self.tab.dispatch_student(StudentAction::Submit);
        self.send_report()
    }

    fn close(&mut self) {
        self.send_report().client.finish(61);
    }

    fn status(&self) -> LmsStatus {
        self.tab.student_session().lms.status(&self.tab.work()).unwrap()
    }
}

#[test]
fn a_lost_submission_is_never_confirmed_and_is_resent_at_the_next_launch() {
    for (network, expected_status) in [
        (Network::Offline, LmsStatus::Failed),
        (Network::LoginExpired, LmsStatus::Failed),
        (Network::Unreachable, LmsStatus::Sent),
    ] {
        let server = Rc::<Server>::default();
        let computer = Computer::default();
        let mut activity = Activity::launch(&server, &computer, "normal");
        activity.answer(0, "1");
        server.network.set(network);
        assert_eq!(activity.answer(0, "0").submit().status(), expected_status);
        activity.close();
        assert_eq!(server.read_grade(), ["incomplete", ""]);

        server.network.set(Network::Connected);
        assert_eq!(Activity::launch(&server, &computer, "normal").tab.answers(), ["0", ""]);
        assert_eq!(server.read_grade(), ["completed", "50"], "{network:?}");
        assert_eq!(server.read_value("cmi.core.session_time"), "00:01:01");
        assert_eq!(Activity::launch(&server, &computer, "review").status(), LmsStatus::Confirmed);
    }
}

#[test]
fn a_retry_transmits_the_values_that_moodle_has_cached() {
    for (answer, expected_score) in [("0", "50"), ("1", "0")] {
        let server = Rc::<Server>::default();
        let mut activity = Activity::launch(&server, &Computer::default(), "normal");
        server.network.set(Network::Offline);
        activity.answer(0, answer).submit().send_report();
        server.network.set(Network::Connected);
        assert_eq!(activity.send_report().status(), LmsStatus::Sent);
        assert_eq!(server.read_grade(), ["completed", expected_score]);
        assert_eq!(Submission::from_json(&server.read_value(STATE)).unwrap(), activity.tab.work());
    }
}

#[test]
fn a_submission_is_resent_even_if_nothing_ever_reached_the_site() {
    let server = Rc::<Server>::default();
    let computer = Computer::default();
    server.network.set(Network::LoginExpired);
    Activity::launch(&server, &computer, "normal").answer(0, "0").submit().close();
    server.network.set(Network::Connected);
    Activity::launch(&server, &computer, "normal");
    assert_eq!(server.read_grade(), ["completed", "50"]);
}

#[test]
fn the_newer_answer_to_each_question_wins_across_computers() {
    let server = Rc::<Server>::default();
    let laptop = Computer::default();
    let mut activity = Activity::launch(&server, &laptop, "normal");
    activity.answer(0, "0").answer(1, "0").answer(1, "1");
    server.network.set(Network::Offline);
    activity.answer(0, "1").submit().close();
    server.network.set(Network::Connected);
    Activity::launch(&server, &Computer::default(), "normal").answer(1, "0").close();

    let activity = Activity::launch(&server, &laptop, "normal");
    assert_eq!(activity.tab.answers(), ["1", "0"]);
    assert_eq!(activity.status(), LmsStatus::Reopened);
    assert_eq!(Activity::launch(&server, &Computer::default(), "normal").tab.answers(), ["1", "0"]);
}

#[test]
fn a_submission_from_another_computer_is_displayed_and_unsent_answers_are_kept() {
    let server = Rc::<Server>::default();
    let laptop = Computer::default();
    let mut activity = Activity::launch(&server, &laptop, "normal");
    server.network.set(Network::Offline);
    activity.answer(0, "0").close();
    server.network.set(Network::Connected);
    Activity::launch(&server, &Computer::default(), "normal").answer(1, "0").submit();
    let activity = Activity::launch(&server, &laptop, "review");
    assert_eq!(activity.tab.answers(), ["", "0"]);
    assert_eq!(activity.tab.student_session().unsubmitted_work().unwrap().answers[0].text(0), "0");
}

#[test]
fn a_new_attempt_keeps_the_answers_and_is_not_submitted_automatically() {
    for is_started_elsewhere in [false, true] {
        let computer = Computer::default();
        Activity::launch(&Rc::default(), &computer, "normal").answer(0, "0").submit();
        let second_attempt = Rc::<Server>::default();
        if is_started_elsewhere {
            Activity::launch(&second_attempt, &Computer::default(), "normal").close();
        }
        let mut activity = Activity::launch(&second_attempt, &computer, "normal");
        assert_eq!(activity.status(), LmsStatus::Reopened);
        assert_eq!(second_attempt.read_grade(), ["incomplete", ""]);
        activity.answer(1, "0").submit();
        assert_eq!(second_attempt.read_grade(), ["completed", "100"]);
    }
}

#[test]
fn a_preview_changes_nothing_on_the_site() {
    let server = Rc::<Server>::default();
    let computer = Computer::default();
    let mut preview = Activity::launch(&server, &computer, "browse");
    assert_eq!(preview.answer(0, "0").submit().status(), LmsStatus::Preview);
    preview.close();
    assert!(server.values.borrow().is_empty() && !preview.tab.work().is_final);

    Activity::launch(&server, &computer, "normal").submit();
    let expected_values = server.values.borrow().clone();
    for computer in [computer, Computer::default()] {
        let mut preview = Activity::launch(&server, &computer, "browse");
        preview.tab.dispatch_student(StudentAction::Reopen);
        preview.answer(1, "0").submit().close();
        assert_eq!(preview.tab.answers(), ["0", ""]);
        assert_eq!(*server.values.borrow(), expected_values);
    }
}

#[test]
fn viewing_finished_work_on_open_edx_leaves_it_completed() {
    let server = Rc::new(Server { is_open_edx: true, ..Server::default() });
    let computer = Computer::default();
    let mut activity = Activity::launch(&server, &computer, "");
    assert_eq!(server.read_grade(), ["incomplete", ""]);
    activity.answer(0, "0").submit();
    for computer in [computer, Computer::default()] {
        let mut activity = Activity::launch(&server, &computer, "");
        activity.tab.dispatch_student(StudentAction::Reopen);
        activity.answer(1, "0").submit().close();
        assert_eq!(activity.status(), LmsStatus::Confirmed);
        assert_eq!(server.read_grade(), ["completed", "50"]);
    }
}

#[test]
fn a_state_without_timestamps_is_restored_and_a_conflict_is_left_to_the_student() {
    let server = Rc::<Server>::default();
    let draft = Computer::default().open(&build_quiz(Feedback::Check)).sign_in("s1", "").answer(0, "0").work();
    server.values.borrow_mut().insert(STATE.into(), draft.to_json());
    assert_eq!(Activity::launch(&server, &Computer::default(), "normal").tab.answers(), ["0", ""]);

    let computer = Computer::default();
    computer.open(&build_quiz(Feedback::Check)).sign_in("s1", "").answer(0, "1");
    let mut activity = Activity::launch(&server, &computer, "normal");
    assert_eq!(activity.tab.answers(), ["1", ""]);
    assert_eq!(server.read_value(STATE), draft.to_json());
    assert_eq!(activity.tab.dispatch_student(StudentAction::AcceptImport).answers(), ["0", ""]);
}

#[test]
fn a_site_is_never_sent_a_file_of_another_student_or_assignment() {
    let server = Rc::<Server>::default();
    let mut classmate = Computer::default().open(&build_quiz(Feedback::Check));
    let file = classmate.sign_in("s2", "").answer(0, "0").dispatch_student(StudentAction::Submit).work();
    let mut activity = Activity::launch(&server, &Computer::default(), "normal");
    assert!(activity.tab.open_file(&file).state.notice().is_some());
    activity.tab.dispatch_student(StudentAction::Open(Rc::new(build_assignment(Feedback::Full))));
    assert_eq!(activity.submit().tab.work().student.id(), "s1");
    assert_eq!(server.read_grade(), ["completed", "0"]);
}

fn respond_with_state(tab: &mut StudentTab, state: &str) {
    let launch_data = LaunchData {
        protocol: LmsProtocol::Splice,
        student_id: String::new(),
        student_name: String::new(),
        state: state.into(),
        mode: LaunchMode::Normal,
        is_incomplete: false,
    };
    tab.dispatch(Action::Homework(HomeworkAction::Launch(launch_data)));
}

#[test]
fn splice_reports_only_a_submission_and_locks_it_if_the_score_is_hidden() {
    for feedback in [Feedback::Full, Feedback::Check, Feedback::AfterSubmission, Feedback::None] {
        let mut tab = Computer::default().open(&build_quiz(feedback));
        respond_with_state(&mut tab, "");
        tab.sign_in("1", "");
        for option in ["0", "1", "0"] {
            assert_eq!(tab.answer(0, option).state.homework().lms_report(), None);
        }
        let report = tab.dispatch_student(StudentAction::Submit).state.homework().lms_report().unwrap();
        assert_eq!(report.percent, Some(Points::from_integer(50)));
        tab.dispatch_student(StudentAction::RecordDelivery(report.clone(), Delivery::Sent));
        assert_eq!(tab.state.homework().lms_report(), None);
        assert_eq!(tab.dispatch_student(StudentAction::Reopen).work().is_final, feedback != Feedback::Full);

        let mut elsewhere = Computer::default().open(&build_quiz(feedback));
        respond_with_state(&mut elsewhere, &report.state);
        assert_eq!(elsewhere.student_session().lms.status(&elsewhere.work()), Some(LmsStatus::Confirmed));
        assert_eq!(elsewhere.state.homework().lms_report(), None);
    }
}

#[test]
fn splice_resends_a_submission_that_the_host_lacks() {
    let computer = Computer::default();
    let assignment = build_quiz(Feedback::Check);
    computer.open(&assignment).sign_in("1", "Ann").answer(0, "0").dispatch_student(StudentAction::Submit);
    let mut tab = computer.open(&assignment);
    assert_eq!(tab.sign_in("1", "Ann").state.homework().lms_report(), None, "the host has not responded");
    respond_with_state(&mut tab, "");
    assert_eq!(tab.state.homework().lms_report().unwrap().percent, Some(Points::from_integer(50)));
}

//! Fixtures for a student's computer and its browser tabs.

use searchlab::homework::generate::ProblemFamily;
use searchlab::homework::questions::choice::Options;
use searchlab::homework::questions::{QuestionKind, QuestionType};
use searchlab::homework::{Assignment, BUILTIN_ASSIGNMENTS, Feedback, LocalizedText, Question, Submission};
use searchlab::i18n::Lang;
use searchlab::search::Algorithm;
use searchlab::state::homework::{AnswerEdit, AttemptAction, HomeworkAction, StudentAction, StudentSession};
use searchlab::state::storage::{MemoryStorage, Storage, StorageError};
use searchlab::state::{Action, AppState, Payload, PayloadKind, UrlParams};
use searchlab::task::Task;
use std::cell::Cell;
use std::rc::Rc;

thread_local! {
    static CLOCK_MILLIS: Cell<f64> = const { Cell::new(1.8e12) };
}

/// A clock that advances by one second at each reading.
fn read_clock() -> f64 {
    CLOCK_MILLIS.replace(CLOCK_MILLIS.get() + 1000.0)
}

/// Returns an assignment of three generated questions.
pub fn build_assignment(feedback: Feedback) -> Assignment {
    let strategies = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Ucs];
    let questions =
        strategies.map(|strategy| Question::with_defaults(QuestionKind::Order, strategy, ProblemFamily::GRAPH)).into();
    Assignment { id: "week-1".into(), feedback, questions, ..BUILTIN_ASSIGNMENTS[0].to_assignment() }
}

/// Returns a true-or-false question with `text`, whose first option is correct.
pub fn build_choice(text: &str) -> Question {
    let to_localized_text = |text: &str| LocalizedText { en: text.into(), zh: String::new() };
    let options = Options {
        texts: vec![(to_localized_text("True"), true), (to_localized_text("False"), false)],
        allows_multiple: false,
    };
    Question {
        question_type: QuestionType::Choice(options),
        text: to_localized_text(text),
        ..Question::with_defaults(QuestionKind::Choice, Algorithm::Bfs, ProblemFamily::GRAPH)
    }
}

#[derive(Default)]
pub struct FillableStorage {
    memory: MemoryStorage,
    pub is_full: Cell<bool>,
}

impl Storage for FillableStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.memory.get(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        if self.is_full.get() { Err(StorageError::Full) } else { self.memory.set(key, text) }
    }

    fn remove(&self, key: &str) {
        self.memory.remove(key);
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        self.memory.keys(prefix)
    }
}

#[derive(Default)]
pub struct Computer {
    pub storage: Rc<FillableStorage>,
}

impl Computer {
    pub fn open_tab(&self) -> StudentTab {
        StudentTab { state: AppState::new(Lang::En).with_shared_storage(self.storage.clone(), read_clock) }
    }

    /// Opens the link to `assignment` in a new tab.
    pub fn open(&self, assignment: &Assignment) -> StudentTab {
        let payload = Some(Payload { kind: PayloadKind::Assignment, json: assignment.to_json().into() });
        let mut tab = self.open_tab();
        tab.dispatch(Action::Navigate(UrlParams { payload, ..UrlParams::default() }));
        tab
    }
}

pub struct StudentTab {
    pub state: AppState,
}

impl StudentTab {
    pub fn dispatch(&mut self, action: Action) -> &mut StudentTab {
        self.state.update(action);
        self.state.run_to_completion();
        self
    }

    pub fn dispatch_student(&mut self, action: StudentAction) -> &mut StudentTab {
        self.dispatch(Action::Homework(HomeworkAction::Student(action)))
    }

    pub fn sign_in(&mut self, id: &str, name: &str) -> &mut StudentTab {
        self.dispatch_student(StudentAction::SignIn { id: id.into(), name: name.into() })
    }

    /// Types `text` into the first cell of question `index`.
    pub fn answer(&mut self, index: usize, text: &str) -> &mut StudentTab {
        let answer_edit = AnswerEdit::Type { row: 0, column: 0, text: text.into() };
        self.dispatch(Action::Homework(HomeworkAction::Attempt(AttemptAction::GoToQuestion(index))));
        self.dispatch(Action::Homework(HomeworkAction::Attempt(AttemptAction::Edit(answer_edit))))
    }

    pub fn open_file(&mut self, work: &Submission) -> &mut StudentTab {
        self.dispatch(Action::OpenFile { name: "answers.json".into(), text: Ok(work.to_json()) })
    }

    pub fn student_session(&self) -> &StudentSession {
        self.state.homework().student_session.as_ref().unwrap()
    }

    pub fn work(&self) -> Submission {
        self.student_session().attempt.as_ref().unwrap().work.clone()
    }

    /// Returns the first cell of each answer.
    pub fn answers(&self) -> Vec<String> {
        self.work().answers.iter().map(|answer| answer.text(0).into()).collect()
    }
}

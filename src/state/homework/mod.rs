//! The Homework tab: practice, answering an assignment, editing one, and grading a class.
//!
//! Each of the four panes has an [`Attempt`], in which one assignment instance is answered or reviewed. None of them
//! changes the other tabs' scenario, except through [`HomeworkAction::Explore`].

mod answer_edit;
mod assignment_text;
mod attempt;
mod context;
mod drafts;
mod editor;
mod grading;
mod lms;
mod practice;
mod scorm_client;
mod student_session;
mod student_work;

pub use answer_edit::AnswerEdit;
pub(super) use assignment_text::HomeworkFile;
pub use attempt::{Attempt, AttemptAction, Role};
pub(super) use context::HomeworkContext;
pub use drafts::{list_drafts, list_replaced_drafts};
pub use editor::{EditorAction, EditorStage, EditorState, SourceKind, StudentWorksheet};
pub use grading::{ClassSummary, GradingAction, GradingState};
pub use lms::{Delivery, LaunchData, LaunchMode, LmsProtocol, LmsReport, LmsState, LmsStatus};
pub use practice::{Practice, PracticeTopic};
pub use scorm_client::{ScormApi, ScormClient};
pub use student_session::{IdWarning, StudentAction, StudentSession, is_assignment_started, list_started_assignments};
pub use student_work::WorkImport;

use super::persistence::RecordStore;
use crate::homework::Submission;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::search::Named;
use crate::task::Task;
use assignment_text::{extract_assignment_json, parse_assignment_json};
use context::IdGenerator;

const PANE_KEY: &str = "homework.pane";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Pane {
    #[default]
    #[strum(serialize = "practise")]
    Practice,
    #[strum(serialize = "answer")]
    Answer,
    #[strum(serialize = "set")]
    Editor,
    #[strum(serialize = "mark")]
    Grading,
}

#[derive(Clone, Debug)]
pub enum HomeworkAction {
    Show(Pane),
    /// Applies to the attempt of the visible pane.
    Attempt(AttemptAction),
    /// Opens the current question in the Explore tab, if its answer key may be shown.
    Explore,
    /// Generates a practice question on this topic, even if the topic is unchanged.
    Practice(PracticeTopic),
    Student(StudentAction),
    Editor(EditorAction),
    Grading(GradingAction),
    Launch(LaunchData),
}

/// A change outside the Homework tab that an action asks for.
pub(super) enum HomeworkRequest {
    ShowTab,
    OpenScenario(Box<Scenario>),
}

#[derive(Default)]
pub struct HomeworkState {
    pub pane: Pane,
    pub practice: Practice,
    pub student_session: Option<StudentSession>,
    pub editor: Option<EditorState>,
    pub grading: GradingState,
    is_restored: bool,
    ids: IdGenerator,
}

impl HomeworkState {
    pub fn attempt(&self) -> Option<&Attempt> {
        match self.pane {
            Pane::Practice => self.practice.attempt.as_ref(),
            Pane::Answer => self.student_session.as_ref()?.attempt.as_ref(),
            Pane::Editor => self.editor.as_ref()?.preview.as_ref(),
            Pane::Grading => self.grading.review.as_ref(),
        }
    }

    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        match self.pane {
            Pane::Practice => self.practice.attempt.as_mut(),
            Pane::Answer => self.student_session.as_mut()?.attempt.as_mut(),
            Pane::Editor => self.editor.as_mut()?.preview.as_mut(),
            Pane::Grading => self.grading.review.as_mut(),
        }
    }

    /// Returns the available panes. A student who received an assignment is not offered the instructor's panes.
    pub fn panes(&self) -> &'static [Pane] {
        let is_assigned = self.student_session.as_ref().is_some_and(|session| session.is_assigned);
        if is_assigned { &[Pane::Practice, Pane::Answer] } else { Pane::all() }
    }

    /// Returns the report to send to the LMS. It stays the same until [`StudentAction::RecordDelivery`] reports
    /// success.
    pub fn lms_report(&self) -> Option<LmsReport> {
        self.student_session.as_ref().filter(|session| session.is_assigned)?.build_report()
    }

    /// Returns `true` if the visible pane has a student's own answers to an assignment.
    pub fn is_answering(&self) -> bool {
        self.pane == Pane::Answer && self.attempt().is_some()
    }

    pub(super) fn update(&mut self, action: HomeworkAction, context: &mut HomeworkContext) -> Option<HomeworkRequest> {
        if !matches!(action, HomeworkAction::Student(StudentAction::RecordDelivery(..))) {
            *context.notice = None;
        }
        match action {
            HomeworkAction::Show(pane) => self.show_pane(pane, context),
            HomeworkAction::Attempt(action) => self.update_attempt(action, context),
            HomeworkAction::Explore => {
                let attempt = self.attempt().filter(|attempt| attempt.may_see_key())?;
                let mut scenario = attempt.current_instance()?.scenario()?.clone();
                scenario.set_max_selected(None);
                return Some(HomeworkRequest::OpenScenario(scenario.into()));
            }
            HomeworkAction::Practice(topic) => {
                self.practice.generate_question(topic, self.ids.generate_id(context.records))
            }
            HomeworkAction::Student(action) => {
                student_session::update_session(&mut self.student_session, action, context)
            }
            HomeworkAction::Editor(action) => editor::update_editor(&mut self.editor, action, &mut self.ids, context),
            HomeworkAction::Grading(action) => self.grading.update(action, context.records, context.lang),
            HomeworkAction::Launch(launch_data) => {
                self.student_session.as_mut()?.handle_launch(launch_data, context.records, context.records.now())
            }
        }
        None
    }

    fn show_pane(&mut self, pane: Pane, context: &HomeworkContext) {
        self.pane = pane;
        context.records.write_tab_value(PANE_KEY, Some(pane.name()));
    }

    fn update_attempt(&mut self, action: AttemptAction, context: &mut HomeworkContext) {
        let Some(attempt) = self.attempt_mut() else { return };
        match attempt.apply_action(action, context.lang) {
            Ok(true) if self.pane == Pane::Answer => {
                if let Some(session) = &mut self.student_session {
                    session.record_answer(context.records.now());
                }
            }
            Ok(_) => {}
            Err(error) => *context.notice = Some(error),
        }
    }

    pub(super) fn undo(&mut self, context: &mut HomeworkContext) {
        if self.pane == Pane::Editor && self.attempt().is_none() {
            editor::update_editor(&mut self.editor, EditorAction::Undo, &mut self.ids, context);
        } else {
            self.update_attempt(AttemptAction::Undo, context);
        }
    }

    pub(super) fn is_restored(&self) -> bool {
        self.is_restored
    }

    /// Restores what was open before a reload. Only the first call has an effect.
    pub(super) fn restore(&mut self, context: &mut HomeworkContext) {
        if std::mem::replace(&mut self.is_restored, true) {
            return;
        }
        let pane = context.records.read_tab_value(PANE_KEY).and_then(|name| Pane::from_name(&name));
        student_session::resume_session(&mut self.student_session, context);
        if let Some(editor) = EditorState::resume(context.records) {
            self.editor = Some(editor);
        }
        self.practice.resume(context.records, &mut self.ids);
        let has_started_assignments = student_session::has_started_assignments(context.records);
        self.pane = pane.unwrap_or(if has_started_assignments { Pane::Answer } else { Pane::default() });
    }

    /// Applies other tabs' changes to each pane's records, and stores this tab's changes.
    pub(super) fn sync_records(&mut self, records: &mut RecordStore, is_tab_visible: bool) {
        self.practice.store_work(records);
        if let Some(session) = &mut self.student_session {
            session.adopt_generated_questions(records.now());
            session.sync(records);
        }
        if let Some(editor) = &mut self.editor {
            records.sync(editor);
            editor.store_published_version(records);
        }
        self.grading.sync_if_needed(records, is_tab_visible && self.pane == Pane::Grading);
    }

    /// Returns `true` if the student's questions have been generated since the last call of `sync_records`.
    pub(super) fn needs_sync(&self) -> bool {
        self.student_session.as_ref().is_some_and(StudentSession::has_new_questions)
    }

    /// Opens the assignment `json` from a URL.
    pub(super) fn open_link(&mut self, json: &str, context: &mut HomeworkContext) -> Option<HomeworkRequest> {
        match parse_assignment_json(json) {
            Ok(assignment) => {
                self.restore(context);
                self.show_pane(Pane::Answer, context);
                student_session::open_session(&mut self.student_session, assignment, true, context);
                Some(HomeworkRequest::ShowTab)
            }
            Err(error) => {
                *context.notice = Some(Message::new("homework_ui.bad_link").with_message("cause", error));
                None
            }
        }
    }

    /// Opens `file`, whose name is `name`, in the pane that suits its type and the visible pane.
    pub(super) fn open_file(
        &mut self,
        name: &str,
        file: HomeworkFile,
        is_tab_visible: bool,
        context: &mut HomeworkContext,
    ) -> Option<HomeworkRequest> {
        let pane = if is_tab_visible { self.pane } else { Pane::Answer };
        let is_assigned = self.student_session.as_ref().is_some_and(|session| session.is_assigned);
        let is_student = is_assigned || is_tab_visible && pane == Pane::Answer;
        *context.notice = None;
        match (file.assignment, pane) {
            (Some(Err(error)), _) => {
                *context.notice = Some(Message::new("file.not_opened").with("name", name).with_message("cause", error));
                return None;
            }
            (Some(Ok(assignment)), Pane::Editor) => {
                self.editor = Some(EditorState::open_file(assignment, context));
                return None;
            }
            (Some(Ok(assignment)), Pane::Practice | Pane::Answer) => {
                self.restore(context);
                self.show_pane(Pane::Answer, context);
                student_session::open_session(&mut self.student_session, assignment, false, context);
            }
            (None, Pane::Practice | Pane::Answer) if is_student && self.import_student_work(file.text, context) => {
                self.restore(context);
                self.show_pane(Pane::Answer, context);
            }
            _ => {
                self.restore(context);
                self.show_pane(Pane::Grading, context);
                let files = vec![(name.into(), Ok(file.text.into()))];
                self.grading.update(GradingAction::AddFiles(files), context.records, context.lang);
            }
        }
        Some(HomeworkRequest::ShowTab)
    }

    /// Imports a student's own submission or saved answers. Returns `false` if `text` is not for the open assignment.
    fn import_student_work(&mut self, text: &str, context: &mut HomeworkContext) -> bool {
        let (Some(copy), Some(session)) = (Submission::from_text(text), &mut self.student_session) else {
            return false;
        };
        if copy.assignment_id != session.assignment.id {
            return false;
        }
        *context.notice = session.import_file(copy, context.records, context.records.now()).err();
        true
    }
}

impl Task for HomeworkState {
    fn has_work(&self) -> bool {
        self.practice.attempt.has_work()
            || self.student_session.as_ref().is_some_and(|session| session.attempt.has_work())
            || self.editor.has_work()
            || self.grading.has_work()
    }

    fn advance(&mut self) {
        self.practice.attempt.advance();
        self.editor.advance();
        self.grading.advance();
        if let Some(session) = &mut self.student_session {
            session.attempt.advance();
        }
    }
}

//! Doing an assignment: signing in, answering, submitting, and restoring answers from a file or an LMS.

use super::context::HomeworkContext;
use super::student_work::{StudentWork, WorkImport, format_work_key};
use super::{Attempt, Delivery, LaunchData, LaunchMode, LmsProtocol, LmsReport, LmsState, Role, parse_assignment_json};
use crate::homework::{Assignment, QuestionSet, SavedWork, Student, Submission, Timestamp, scorm};
use crate::i18n::Message;
use crate::state::persistence::RecordStore;
use crate::state::storage::StorageError;
use std::rc::Rc;

/// The tab value that holds the open assignment.
const OPEN_KEY: &str = "homework.open";
/// Followed by an assignment's id: the version that was last answered in this browser.
const STARTED_PREFIX: &str = "homework.begun.";

#[derive(Clone, Debug)]
pub enum StudentAction {
    Open(Rc<Assignment>),
    SignIn {
        id: String,
        name: String,
    },
    /// Signs in as the student of [`StudentSession::id_warning`].
    ConfirmSignIn,
    /// Withdraws [`StudentSession::id_warning`].
    CancelSignIn,
    SignOut,
    Submit,
    /// Resumes editing after a submission.
    Reopen,
    Close,
    /// Replaces the conflicting answers of [`StudentSession::import`] with the imported ones.
    AcceptImport,
    UndoImport,
    DismissImport,
    RecordDelivery(LmsReport, Delivery),
}

/// A sign-in that awaits confirmation, because the answers stored under its id may be a classmate's.
pub struct IdWarning {
    pub student: Student,
    /// Whether the answers are stored under a name, which was not typed.
    pub has_other_name: bool,
}

/// A copy of the work that is imported once the questions have been generated.
struct PendingImport {
    copy: Submission,
    is_from_lms: bool,
}

pub struct StudentSession {
    pub assignment: Rc<Assignment>,
    /// Whether it was opened from a link, a standalone HTML file or an LMS.
    pub is_assigned: bool,
    /// `Some` once the student has signed in.
    pub attempt: Option<Attempt>,
    pub lms: LmsState,
    pub id_warning: Option<IdWarning>,
    /// `Some` whenever `attempt` is.
    work: Option<StudentWork>,
    pending_imports: Vec<PendingImport>,
    /// Whether the assignment must be stored beside the work, so that it can be opened without its link.
    should_store_assignment: bool,
}

fn format_student_key(assignment: &Assignment) -> String {
    format!("homework.student.{}", assignment.id)
}

fn format_started_key(assignment_id: &str) -> String {
    format!("{STARTED_PREFIX}{assignment_id}")
}

impl StudentSession {
    fn new(assignment: Rc<Assignment>, is_assigned: bool) -> StudentSession {
        StudentSession {
            assignment,
            is_assigned,
            attempt: None,
            lms: LmsState::default(),
            id_warning: None,
            work: None,
            pending_imports: Vec::new(),
            should_store_assignment: false,
        }
    }

    /// Returns the result of the last import, until the student dismisses it.
    pub fn import(&self) -> Option<&WorkImport> {
        self.work.as_ref()?.import.as_ref()
    }

    /// Whether the displayed work may still be changed, if necessary by reopening it.
    pub fn is_editable(&self) -> bool {
        self.attempt
            .as_ref()
            .is_some_and(|attempt| attempt.may_reopen() || !attempt.work.is_final && !attempt.is_closed)
    }

    /// Returns this browser's answers if they differ from the irreversible submission that is displayed.
    pub fn unsubmitted_work(&self) -> Option<Submission> {
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.work.is_final && attempt.is_closed)?;
        let work = self.work.as_ref()?;
        let draft = work.saved.to_draft(work.questions.as_ref()?, &attempt.work.student);
        (draft.answers != attempt.work.answers).then_some(draft)
    }

    /// Returns why the student's latest answers are not in `records`' storage.
    pub fn storage_error(&self, records: &RecordStore) -> Option<StorageError> {
        records.error_for(self.work.as_ref()?.storage_key())
    }

    /// Applies other tabs' changes to the displayed work, and stores this tab's.
    pub(super) fn sync(&mut self, records: &mut RecordStore) {
        let Some(work) = &mut self.work else { return };
        records.sync(work);
        work.store_import_undo(records);
        if std::mem::take(&mut self.should_store_assignment) && work.saved.has_answers() {
            let key = format_started_key(&self.assignment.id);
            if records.read_text(&key) != Some(self.assignment.to_json()) {
                records.insert(&key, &self.assignment);
            }
        }
        if std::mem::take(&mut work.has_external_change) {
            self.refresh_attempt();
        }
    }

    /// Returns `true` if the questions have been generated and the student's work on them is not loaded yet.
    pub(super) fn has_new_questions(&self) -> bool {
        let (Some(attempt), Some(work)) = (&self.attempt, &self.work) else { return false };
        work.questions.is_none() && !attempt.instances.is_empty()
    }

    /// Loads the student's work if [`StudentSession::has_new_questions`].
    pub(super) fn adopt_generated_questions(&mut self, now: Timestamp) {
        if self.has_new_questions()
            && let (Some(attempt), Some(work)) = (&self.attempt, &mut self.work)
        {
            work.questions = Some(QuestionSet::new(&attempt.instances));
            self.load_work(now);
        }
    }

    /// Stores the answer to the displayed question, which the student has just changed.
    pub(super) fn record_answer(&mut self, now: Timestamp) {
        self.edit_work(|saved, questions, attempt| {
            saved.set_answer(questions, attempt.question_index, &attempt.answer(), now)
        });
    }

    fn edit_work(&mut self, edit: impl FnOnce(&mut SavedWork, &QuestionSet, &Attempt)) {
        let (Some(attempt), Some(work)) = (&self.attempt, &mut self.work) else { return };
        let Some(questions) = &work.questions else { return };
        edit(&mut work.saved, questions, attempt);
        work.mark_edited();
        self.should_store_assignment = true;
        self.refresh_attempt();
    }

    /// Calls `resolve` with the work and its displayed form, if that may still be changed.
    fn resolve_import(&mut self, resolve: impl FnOnce(&mut StudentWork, &Submission)) {
        let is_editable = self.is_editable();
        if is_editable && let (Some(attempt), Some(work)) = (&self.attempt, &mut self.work) {
            resolve(work, &attempt.work);
            self.refresh_attempt();
        }
    }

    /// Displays the stored work, the LMS's, and any pending imports. Does nothing until the questions exist.
    fn load_work(&mut self, now: Timestamp) {
        let Some(questions) = self.work.as_ref().and_then(|work| work.questions.as_ref()) else { return };
        self.lms.set_questions(questions);
        self.refresh_attempt();
        for PendingImport { copy, is_from_lms } in std::mem::take(&mut self.pending_imports) {
            let (Some(attempt), Some(work)) = (&self.attempt, &mut self.work) else { return };
            if is_from_lms && attempt.work.is_final {
                continue;
            }
            // On an LMS only the student's own action may submit, since that sends a score.
            let may_submit = self.lms.protocol().is_none();
            if let Some(import) = work.import(&copy, &attempt.work, may_submit, now) {
                import.is_from_lms = is_from_lms;
            }
            work.import.take_if(|import| import.is_from_lms && import.conflicts.is_empty());
            self.should_store_assignment = true;
            self.refresh_attempt();
        }
    }

    fn refresh_attempt(&mut self) {
        let (Some(attempt), Some(work)) = (&mut self.attempt, &mut self.work) else { return };
        let Some(questions) = &work.questions else { return };
        let local_work = work.saved.to_submission(questions, &attempt.work.student);
        if local_work.is_final && self.lms.protocol().is_some() && self.lms.is_delivered(&local_work) {
            work.saved.mark_delivered();
        }
        let displayed = self.lms.locked_submission(attempt).cloned().unwrap_or(local_work);
        let is_locked = displayed.is_final && self.lms.locks_submission(&self.assignment);
        attempt.outdated_indices = work.saved.outdated_indices(questions);
        attempt.is_preview = self.lms.mode() == LaunchMode::Preview;
        attempt.max_length = (self.lms.protocol() == Some(LmsProtocol::Scorm)).then_some(scorm::MAX_STATE_LENGTH);
        attempt.replace_work(displayed, is_locked || self.lms.mode() == LaunchMode::Review);
    }

    fn is_signed_in_as(&self, student: &Student) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.work.student.key() == student.key())
    }

    /// Signs in as `student`, unless answers that may be a classmate's are stored under that id.
    fn request_sign_in(&mut self, student: Student, records: &RecordStore, now: Timestamp) {
        let stored = records.load(&format_work_key(&self.assignment, &student)).filter(SavedWork::has_answers);
        if let Some(stored) = stored {
            let has_name = !stored.student_name().is_empty();
            if !has_name || stored.student_name().to_lowercase() != student.name().to_lowercase() {
                self.id_warning = Some(IdWarning { student, has_other_name: has_name });
                return;
            }
        }
        self.sign_in(student, records, now);
    }

    fn sign_in(&mut self, student: Student, records: &RecordStore, now: Timestamp) {
        let mut work = StudentWork::open(records, &self.assignment, &student);
        work.saved.set_student_name(student.name(), now);
        let student = Student::new(student.id(), work.saved.student_name()).unwrap_or(student);
        let tab_value = format!("{} {}", student.id(), student.name());
        records.write_tab_value(&format_student_key(&self.assignment), Some(&tab_value));
        self.attempt = Some(Attempt::new(&self.assignment, student, Role::Student));
        self.work = Some(work);
        self.id_warning = None;
        self.pending_imports.clear();
        self.reconcile_with_lms(now);
    }

    fn sign_out(&mut self, records: &RecordStore) {
        self.attempt = None;
        self.work = None;
        records.write_tab_value(&format_student_key(&self.assignment), None);
    }

    fn reconcile_with_lms(&mut self, now: Timestamp) {
        let (Some(attempt), Some(work)) = (&self.attempt, &mut self.work) else { return };
        if let Some(copy) = self.lms.reconcile(&mut work.saved, &attempt.work.student, now) {
            self.pending_imports.push(PendingImport { copy, is_from_lms: true });
        }
        self.load_work(now);
    }

    pub(super) fn handle_launch(&mut self, launch_data: LaunchData, records: &RecordStore, now: Timestamp) {
        self.lms.set_launch_data(launch_data, &self.assignment);
        // A late response from the LMS must not replace an attempt that the student has started.
        let has_started = self.work.as_ref().is_some_and(|work| work.has_edits) && !self.lms.has_submission();
        match self.lms.student() {
            Some(student) if !self.is_signed_in_as(&student) && !has_started => self.sign_in(student, records, now),
            _ => self.reconcile_with_lms(now),
        }
    }

    /// Imports `copy` as the work of its student.
    ///
    /// # Errors
    ///
    /// Returns a message if an LMS has named another student.
    pub(super) fn import_file(
        &mut self,
        copy: Submission,
        records: &RecordStore,
        now: Timestamp,
    ) -> Result<(), Message> {
        if !self.is_signed_in_as(&copy.student) {
            if self.attempt.is_some() && !self.lms.allows_changing_student() {
                return Err(Message::new("homework_ui.import.other_student").with("id", copy.student.id()));
            }
            self.sign_in(copy.student.clone(), records, now);
        }
        self.pending_imports.push(PendingImport { copy, is_from_lms: false });
        self.load_work(now);
        Ok(())
    }

    pub(super) fn build_report(&self) -> Option<LmsReport> {
        let work = self.work.as_ref()?;
        // The LMS's differing answers are not overwritten before the student has chosen or continued.
        if !work.has_edits
            && work.import.as_ref().is_some_and(|import| import.is_from_lms && !import.conflicts.is_empty())
        {
            return None;
        }
        self.lms.build_report(self.attempt.as_ref()?, &work.saved, work.questions.as_ref()?)
    }

    fn update(&mut self, action: StudentAction, records: &RecordStore, now: Timestamp) -> Result<(), Message> {
        match action {
            StudentAction::SignIn { id, name } => {
                self.id_warning = None;
                let student = Student::new(&id, &name).ok_or_else(|| Message::new("homework_ui.bad_id"))?;
                self.request_sign_in(student, records, now);
            }
            StudentAction::ConfirmSignIn => {
                if let Some(warning) = self.id_warning.take() {
                    self.sign_in(warning.student, records, now);
                }
            }
            StudentAction::CancelSignIn => self.id_warning = None,
            StudentAction::SignOut | StudentAction::Close => self.sign_out(records),
            StudentAction::Submit if self.attempt.as_ref().is_some_and(Attempt::may_submit) => {
                self.lms.has_submitted = true;
                self.edit_work(|saved, questions, _| saved.submit(questions, now));
            }
            StudentAction::Reopen if self.attempt.as_ref().is_some_and(Attempt::may_reopen) => {
                self.edit_work(|saved, _, _| saved.reopen(now));
            }
            StudentAction::AcceptImport => self.resolve_import(|work, displayed| work.accept_import(displayed, now)),
            StudentAction::UndoImport => self.resolve_import(|work, displayed| work.undo_import(displayed, now)),
            StudentAction::DismissImport => {
                if let Some(work) = &mut self.work {
                    work.import = None;
                }
            }
            StudentAction::RecordDelivery(report, delivery) => {
                self.lms.record_delivery(report, delivery);
                self.refresh_attempt();
            }
            StudentAction::Open(_) | StudentAction::Submit | StudentAction::Reopen => {}
        }
        Ok(())
    }
}

/// Applies `action` to `current`, the open session if there is one.
pub(super) fn update_session(
    current: &mut Option<StudentSession>,
    action: StudentAction,
    context: &mut HomeworkContext,
) {
    if let StudentAction::Open(assignment) = action {
        open_session(current, assignment, false, context);
        return;
    }
    let is_closing = matches!(action, StudentAction::Close);
    let Some(session) = current else { return };
    if let Err(message) = session.update(action, context.records, context.records.now()) {
        *context.notice = Some(message);
    }
    if is_closing {
        *current = None;
        context.records.write_tab_value(OPEN_KEY, None);
    }
}

/// Replaces `current` with a session for `assignment`. `is_assigned` means that it came from a link or a course site.
pub(super) fn open_session(
    current: &mut Option<StudentSession>,
    assignment: Rc<Assignment>,
    is_assigned: bool,
    context: &mut HomeworkContext,
) {
    if let Some(session) = current {
        if session.assignment == assignment {
            session.is_assigned |= is_assigned;
            return;
        }
        // The LMS grades its own assignment, and must not be sent another's answers or score.
        if session.lms.protocol().is_some_and(|protocol| protocol == LmsProtocol::Scorm || !is_assigned) {
            *context.notice = Some(Message::new("homework_ui.site.other_assignment"));
            return;
        }
    }
    context.records.write_tab_value(OPEN_KEY, Some(&assignment.to_json()));
    let tab_value = context.records.read_tab_value(&format_student_key(&assignment)).unwrap_or_default();
    let mut session = StudentSession::new(assignment, is_assigned);
    if let Some(student) = tab_value.split_once(' ').and_then(|(id, name)| Student::new(id, name)) {
        session.sign_in(student, context.records, context.records.now());
    }
    *current = Some(session);
}

/// Reopens the assignment that this tab was answering before a reload.
pub(super) fn resume_session(current: &mut Option<StudentSession>, context: &mut HomeworkContext) {
    if let Some(Ok(assignment)) = context.records.read_tab_value(OPEN_KEY).map(|json| parse_assignment_json(&json)) {
        open_session(current, assignment, false, context);
    }
}

/// Returns the assignments to which anyone has answers in `records`.
pub fn list_started_assignments(records: &RecordStore) -> Vec<Rc<Assignment>> {
    records.load_all(STARTED_PREFIX)
}

/// Returns `true` if `assignment` has been written to the storage as a started one.
pub fn is_assignment_started(records: &RecordStore, assignment: &Assignment) -> bool {
    let key = format_started_key(&assignment.id);
    records.read_text(&key).is_some() && !records.is_pending(&key)
}

pub(super) fn has_started_assignments(records: &RecordStore) -> bool {
    !records.list_keys(STARTED_PREFIX).is_empty()
}

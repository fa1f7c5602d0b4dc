//! One assignment instance that is being answered or reviewed. It decides what is visible, so that no view can reveal
//! an answer key.

use super::AnswerEdit;
use crate::homework::questions::{AnswerOverlay, QuestionKind};
use crate::homework::{
    Answer, Assignment, AssignmentInstance, Feedback, Grade, InstanceGenerator, Points, QuestionInstance, Student,
    Submission, scorm,
};
use crate::i18n::{Lang, Message};
use crate::task::Task;
use std::rc::Rc;

const MAX_UNDO_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Restricted by the assignment's feedback setting.
    Student,
    /// Practicing or previewing an assignment, with all feedback visible.
    Unrestricted,
    /// Reviewing a student's work, read-only.
    Grader,
}

#[derive(Clone, Debug)]
pub enum AttemptAction {
    GoToQuestion(usize),
    Edit(AnswerEdit),
    Undo,
    /// Selects the step to edit, or the answer field that a tap on the graph fills.
    SelectRow(usize),
    Check,
    Hint,
    ShowKey(bool),
    /// Shows only this many steps of the answer.
    Replay(usize),
}

pub struct Attempt {
    pub assignment: Rc<Assignment>,
    pub role: Role,
    /// The answers. Until the questions have been generated, this holds any earlier work.
    pub work: Submission,
    pub instances: AssignmentInstance,
    pub generation_error: Option<Message>,
    /// The indices of the questions that have changed since they were answered.
    pub outdated_indices: Vec<usize>,
    pub question_index: usize,
    pub selected_row: Option<usize>,
    /// The `(row, column)` of the cell to focus, and a counter that is incremented by each focus request.
    pub focus_request: (Option<(usize, usize)>, u32),
    pub hint_count: usize,
    pub shows_key: bool,
    pub replayed_step_count: Option<usize>,
    /// The number of characters that the LMS can store.
    pub(super) max_length: Option<usize>,
    /// Whether the LMS accepts no more changes.
    pub(super) is_closed: bool,
    /// Whether the LMS has launched the assignment as a preview, which cannot be submitted.
    pub(super) is_preview: bool,
    generator: Option<InstanceGenerator>,
    /// The grade of each current answer that has been checked.
    grades: Vec<Option<Grade>>,
    history: Vec<(usize, Answer)>,
    /// The cell of the last typed edit. Consecutive edits of one cell form a single undo step.
    typing_cell: Option<(usize, usize)>,
}

impl Attempt {
    pub(super) fn new(assignment: &Rc<Assignment>, student: Student, role: Role) -> Attempt {
        Attempt::with_work(assignment, Submission::new(&assignment.id, student, &Vec::new()), role)
    }

    pub(super) fn with_work(assignment: &Rc<Assignment>, work: Submission, role: Role) -> Attempt {
        Attempt {
            generator: Some(InstanceGenerator::new(assignment, &work.student)),
            assignment: assignment.clone(),
            role,
            work,
            instances: Vec::new(),
            generation_error: None,
            outdated_indices: Vec::new(),
            question_index: 0,
            selected_row: None,
            focus_request: (None, 0),
            hint_count: 0,
            shows_key: false,
            replayed_step_count: None,
            max_length: None,
            is_closed: false,
            is_preview: false,
            grades: Vec::new(),
            history: Vec::new(),
            typing_cell: None,
        }
    }

    /// Grades every answer that may be graded if the work is submitted or under review, and otherwise clears the
    /// grades.
    pub(super) fn refresh_grades(&mut self) {
        let is_finished = self.work.is_final || self.role == Role::Grader;
        let mut grades = Vec::with_capacity(self.instances.len());
        for (instance, answer) in self.instances.iter().zip(&self.work.answers) {
            let is_visible = is_finished && self.may_show_grade(instance);
            grades.push(is_visible.then(|| instance.grade(answer)));
        }
        self.grades = grades;
    }

    pub fn current_instance(&self) -> Option<&Rc<QuestionInstance>> {
        self.instances.get(self.question_index)
    }

    pub fn may_check(&self) -> bool {
        self.role != Role::Student || self.assignment.feedback.shows_grades(self.work.is_final)
    }

    /// Returns `true` if the grade of `instance` may be shown. The grade of a multiple-choice question reveals its key
    /// to a student who can still change the answer.
    pub fn may_show_grade(&self, instance: &QuestionInstance) -> bool {
        self.may_check() && (self.may_see_key() || self.is_closed || !instance.kind().is_selection())
    }

    pub fn may_see_key(&self) -> bool {
        self.role != Role::Student || self.assignment.feedback.shows_key(self.work.is_final)
    }

    pub fn may_edit(&self) -> bool {
        self.role != Role::Grader
            && !self.work.is_final
            && !self.is_closed
            && !self.shows_key
            && self.current_instance().is_some()
    }

    pub fn may_submit(&self) -> bool {
        !self.work.is_final && !self.is_closed && !self.is_preview && !self.instances.is_empty()
    }

    /// Returns `true` if submitted work may be edited again. It may not if submitting revealed the answer key.
    pub fn may_reopen(&self) -> bool {
        self.work.is_final && !self.is_closed && self.assignment.feedback != Feedback::AfterSubmission
    }

    pub fn grade(&self, index: usize) -> Option<&Grade> {
        self.grades.get(index)?.as_ref()
    }

    /// Returns the total score, regardless of whether it may be shown.
    pub(super) fn compute_score(&self) -> Points {
        let questions = self.instances.iter().zip(&self.work.answers).zip(&self.assignment.questions);
        questions.map(|((instance, answer), question)| instance.grade(answer).to_points(question.points)).sum()
    }

    /// Returns the total score, or `None` unless every question's grade is visible.
    pub fn visible_score(&self) -> Option<Points> {
        let questions = self.assignment.questions.iter().enumerate();
        questions.map(|(index, question)| Some(self.grade(index)?.to_points(question.points))).sum()
    }

    /// Returns the answer key if it is shown, and otherwise the student's answer to the current question.
    pub fn answer(&self) -> Answer {
        match self.current_instance() {
            Some(instance) if self.shows_key => instance.answer_key(),
            _ => self.work.answers.get(self.question_index).cloned().unwrap_or_default(),
        }
    }

    /// Returns the number of steps in the displayed answer that can be replayed.
    pub fn replayable_step_count(&self) -> usize {
        match self.current_instance() {
            Some(instance) if !self.may_edit() && instance.kind() != QuestionKind::Strategies => {
                instance.build_overlay(&self.answer()).numbered.len()
            }
            _ => 0,
        }
    }

    /// Returns the displayed answer and its overlay, truncated to the replayed steps.
    pub fn displayed_answer(&self) -> (Answer, AnswerOverlay) {
        let mut answer = self.answer();
        let step_count = self.replayed_step_count.unwrap_or(usize::MAX);
        let Some(instance) = self.current_instance() else { return Default::default() };
        if matches!(instance.kind(), QuestionKind::OpenClosed | QuestionKind::Tree) {
            answer.0.truncate(step_count);
        }
        let mut overlay = instance.build_overlay(&answer);
        overlay.numbered.truncate(step_count);
        (answer, overlay)
    }

    /// Applies `action`. Returns whether an answer has changed, or an error if the new answer is too long.
    pub(super) fn apply_action(&mut self, action: AttemptAction, lang: Lang) -> Result<bool, Message> {
        let Some(instance) = self.current_instance().cloned() else { return Ok(false) };
        match action {
            AttemptAction::GoToQuestion(index) => self.go_to_question(index),
            AttemptAction::Edit(edit) if self.may_edit() => {
                let cell = if let AnswerEdit::Type { row, column, .. } = edit { Some((row, column)) } else { None };
                let answer = self.apply_edit(&instance, edit, lang);
                let previous_answer = self.answer();
                if answer == previous_answer {
                    return Ok(false);
                }
                self.set_answer(answer)?;
                if std::mem::replace(&mut self.typing_cell, cell).is_none_or(|last_cell| Some(last_cell) != cell) {
                    self.history.drain(..self.history.len().saturating_sub(MAX_UNDO_STEPS));
                    self.history.push((self.question_index, previous_answer));
                }
                return Ok(true);
            }
            AttemptAction::Undo if self.can_undo() => {
                let history_index = self.history.iter().rposition(|(index, _)| *index == self.question_index);
                let answer =
                    history_index.map(|history_index| self.history.remove(history_index).1).unwrap_or_default();
                self.typing_cell = None;
                self.selected_row = None;
                return self.set_answer(answer).map(|()| true);
            }
            AttemptAction::SelectRow(row) => self.selected_row = Some(row),
            AttemptAction::Check if self.may_show_grade(&instance) => {
                self.grades[self.question_index] = Some(instance.grade(&self.work.answers[self.question_index]))
            }
            AttemptAction::Hint if self.may_see_key() => self.hint_count += 1,
            AttemptAction::ShowKey(is_shown) => {
                self.shows_key = is_shown && self.may_see_key();
                self.replayed_step_count = None;
            }
            AttemptAction::Replay(step_count) => {
                self.replayed_step_count = (step_count < self.replayable_step_count()).then_some(step_count)
            }
            AttemptAction::Edit(_) | AttemptAction::Undo | AttemptAction::Check | AttemptAction::Hint => {}
        }
        Ok(false)
    }

    pub fn can_undo(&self) -> bool {
        self.may_edit() && self.history.iter().any(|(index, _)| *index == self.question_index)
    }

    /// Displays `work`, which has one answer for each question. Undo restores each answer that it replaces.
    pub(super) fn replace_work(&mut self, work: Submission, is_closed: bool) {
        let previous = std::mem::replace(&mut self.work, work);
        let has_status_changed = previous.is_final != self.work.is_final || self.is_closed != is_closed;
        self.is_closed = is_closed;
        let has_answer_changed = previous.answers != self.work.answers;
        for (index, answer) in previous.answers.into_iter().enumerate() {
            if self.work.answers.get(index) != Some(&answer) && !answer.is_empty() {
                self.history.push((index, answer));
                self.typing_cell = None;
            }
        }
        if has_status_changed {
            self.go_to_question(self.question_index);
        }
        if has_status_changed || has_answer_changed {
            self.refresh_grades();
        }
    }

    pub(super) fn go_to_question(&mut self, index: usize) {
        self.question_index = index.min(self.assignment.questions.len().saturating_sub(1));
        self.selected_row = None;
        self.typing_cell = None;
        self.replayed_step_count = None;
        self.focus_request.0 = None;
        self.hint_count = 0;
        self.shows_key = false;
    }

    fn set_answer(&mut self, answer: Answer) -> Result<(), Message> {
        let is_within_limits = answer.is_within_limits();
        let previous = std::mem::replace(&mut self.work.answers[self.question_index], answer);
        if !is_within_limits
            || self.max_length.is_some_and(|max_length| scorm::measure_length(&self.work.to_json()) >= max_length)
        {
            self.work.answers[self.question_index] = previous;
            return Err(Message::new("homework_ui.too_long"));
        }
        // The second hint reveals the next step. If it stayed visible, it would reveal every later step too.
        self.hint_count = self.hint_count.min(1);
        self.grades[self.question_index] = None;
        Ok(())
    }
}

impl Task for Attempt {
    fn has_work(&self) -> bool {
        self.generator.is_some()
    }

    fn advance(&mut self) {
        let Some(outcome) = self.generator.as_mut().and_then(InstanceGenerator::advance) else { return };
        self.generator = None;
        match outcome {
            Ok(instances) => self.instances = instances,
            Err((index, error)) => {
                self.generation_error = Some(error.message_for_question(index));
                return;
            }
        }
        let blank = Submission::new(&self.assignment.id, self.work.student.clone(), &self.instances);
        let previous = std::mem::replace(&mut self.work, blank);
        self.work.is_final = previous.is_final && previous.matches_instances(&self.instances);
        for (index, (fingerprint, answer)) in
            previous.fingerprints.iter().zip(previous.answers).enumerate().take(self.instances.len())
        {
            if self.instances[index].matches_fingerprint(fingerprint) {
                self.work.answers[index] = answer;
            } else if !answer.is_empty() {
                self.outdated_indices.push(index);
            }
        }
        self.question_index = self.question_index.min(self.instances.len().saturating_sub(1));
        self.refresh_grades();
    }
}

//! The result of grading one submission: its scores, or the reason why it is not counted.

use super::entry::{Entry, FileError};
use super::versions::{KeyChange, Version};
use super::{Assignment, AssignmentInstance, Misconception, Points, QuestionError, Submission};
use crate::i18n::{Lang, Message};
use crate::scenario::{ScenarioError, describe_scenario_error};
use std::rc::Rc;

/// A question index, and the misconceptions that each reproduce the answer to that question.
pub type Diagnosis = (usize, Vec<Misconception>);

#[derive(Clone, Debug, PartialEq)]
pub struct GradedSubmission {
    pub file: String,
    pub entry_id: String,
    /// The submission, with its fingerprints and selected options expressed for `version.corrected`.
    pub submission: Submission,
    pub version: Rc<Version>,
    /// The score for each question.
    pub points: Vec<Points>,
    pub diagnoses: Vec<Diagnosis>,
    /// The uncertain key changes on which `points` depends.
    pub key_changes: Vec<KeyChange>,
}

impl GradedSubmission {
    /// Grades `submission` on `instances`, the student's instances of `version.corrected`.
    pub(super) fn new(
        entry: &Entry,
        submission: Submission,
        version: Rc<Version>,
        instances: &AssignmentInstance,
    ) -> GradedSubmission {
        let mut points = Vec::new();
        let mut misconceptions = Vec::new();
        for (index, (instance, answer)) in instances.iter().zip(&submission.answers).enumerate() {
            let grade = instance.grade(answer);
            points.push(grade.to_points(version.corrected.questions[index].points));
            if !grade.misconceptions.is_empty() {
                misconceptions.push((index, grade.misconceptions));
            }
        }
        let key_changes = version.key_changes.clone();
        let file = entry.file.clone();
        GradedSubmission {
            file,
            entry_id: entry.compute_id(),
            submission,
            version,
            points,
            diagnoses: misconceptions,
            key_changes,
        }
    }

    pub fn total(&self) -> Points {
        self.points.iter().copied().sum()
    }

    /// Returns the maximum points of the answered version.
    pub fn max_points(&self) -> u32 {
        self.version.corrected.points()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum RejectionReason {
    File(FileError),
    /// It is no submission, and its directory holds the submission of exactly this one student.
    Attachment {
        student: String,
    },
    Damaged(ScenarioError),
    /// It is an assignment, which a student may have returned by mistake.
    AssignmentFile(Rc<Assignment>),
    OtherAssignment {
        student: String,
        id: String,
    },
    /// The answered version is not available, and `question` differs from the closest one that is.
    OtherVersion {
        student: String,
        question: usize,
    },
    /// The answered version is not available, and a question has both another wording and another key.
    ChangedKey {
        student: String,
        change: KeyChange,
    },
    /// The submission, from release 0.1, fits several versions, which give these different grades.
    AmbiguousVersion(Vec<Rc<GradedSubmission>>),
    InvalidQuestion(usize, QuestionError),
    /// Another submission of the same student is counted. `counted` is its file name and total.
    Duplicate {
        counted: (String, Points),
        graded: Rc<GradedSubmission>,
    },
}

impl RejectionReason {
    pub fn message(&self) -> Message {
        match self {
            RejectionReason::File(error) => error.message(),
            RejectionReason::Attachment { student } => Message::new("hw.refused.attachment").with("student", student),
            RejectionReason::Damaged(error) => {
                Message::new("hw.refused.damaged").with_message("cause", describe_scenario_error(error))
            }
            RejectionReason::AssignmentFile(_) => FileError::AssignmentFile.message(),
            RejectionReason::OtherAssignment { student, id } => {
                Message::new("hw.refused.other_assignment").with("student", student).with("id", id)
            }
            RejectionReason::OtherVersion { student, question }
            | RejectionReason::ChangedKey { student, change: KeyChange { question, .. } } => {
                Message::new("hw.refused.other_edition").with("student", student).count(question + 1)
            }
            RejectionReason::AmbiguousVersion(grades) => {
                let describe_grade = |grade: &Rc<GradedSubmission>| {
                    Message::new("hw.refused.score_by_version").with("total", grade.total()).count(grade.version.number)
                };
                Message::new("hw.refused.ambiguous_version")
                    .with("student", grades.first().map_or("", |grade| grade.submission.student.id()))
                    .with_all("scores", grades.iter().map(describe_grade).collect(), "hw.join.clauses")
            }
            RejectionReason::InvalidQuestion(question, error) => error.message_for_question(*question),
            RejectionReason::Duplicate { counted, graded } => {
                let key = if graded.submission.is_final { "hw.refused.second" } else { "hw.refused.second_unfinished" };
                Message::new(key)
                    .with("student", graded.submission.student.id())
                    .with("file", &counted.0)
                    .with("counted", counted.1)
                    .with("total", graded.total())
            }
        }
    }
}

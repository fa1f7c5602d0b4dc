//! Homework: assignments, per-student question instances, and grading.
//!
//! Assignments, submissions and the instances generated from a student id are stored formats. Every release must
//! read and grade them identically, so `tests/core/homework` holds frozen samples of each.

mod answer;
pub mod archive;
mod assignment;
mod assignment_json;
mod builtin;
pub mod class_results;
mod defaults;
pub mod entry;
mod error;
mod file_format;
mod fingerprint;
pub mod generate;
mod grade;
pub mod gradebook;
mod graded_submission;
mod grading;
pub mod graph_layout;
mod instance;
mod migration;
pub mod questions;
mod rule_description;
mod saved_work;
pub mod scorm;
mod student;
mod submission;
mod text_similarity;
mod trace_grading;
pub mod versions;

pub use crate::scenario::user_run::{ParsedName, StateNameParser};
pub use answer::{Answer, parse_number};
pub use assignment::{
    Assignment, Feedback, LocalizedText, MAX_POINTS, MAX_QUESTIONS, MAX_TEXT_LENGTH, ProblemSource, Question,
    to_question_scenario,
};
pub use builtin::{BUILTIN_ASSIGNMENTS, BuiltinAssignment};
pub use error::QuestionError;
pub use file_format::{FileKind, MAX_BYTES};
pub use grade::{Correctness, Grade, GradedPart, Points};
pub use instance::{AssignmentInstance, FeasibilityCheck, InstanceGenerator, QuestionInstance};
pub use saved_work::{QuestionSet, SavedWork, Timestamp};
pub use student::{MAX_STUDENT_FIELD_LENGTH, Student};
pub use submission::Submission;
pub use trace_grading::{Misconception, TiePolicy};

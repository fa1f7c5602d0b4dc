//! A student's answers, serialized as a file, a pasteable code or saved work. It never contains a score.

use super::file_format::{CODE_PREFIX, FileKind, MAX_BYTES, read_text};
use super::student::{MAX_STUDENT_FIELD_LENGTH, Student};
use super::{Answer, AssignmentInstance, MAX_QUESTIONS};
use crate::export::link_codec;
use crate::export::link_codec::DecodeError;
use crate::scenario::json_cursor::{JsonCursor, ReadResult};
use crate::scenario::json_writer::{Layout, to_json_text};
use crate::scenario::{ScenarioError, ScenarioErrorKind};
use crate::search::Named;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// The assignment's id.
    pub assignment_id: String,
    pub student: Student,
    /// The fingerprint of each answered question. See [`super::QuestionInstance::matches_fingerprint`].
    pub fingerprints: Vec<String>,
    /// One answer for each of `fingerprints`.
    pub answers: Vec<Answer>,
    /// `false` for work in progress.
    pub is_final: bool,
}

#[derive(Serialize)]
struct SubmissionJson<'a> {
    #[serde(rename = "searchlab")]
    file_kind: &'static str,
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "assignment")]
    assignment_id: &'a str,
    #[serde(rename = "student")]
    student_id: &'a str,
    #[serde(rename = "name")]
    student_name: &'a str,
    #[serde(rename = "final")]
    is_final: bool,
    #[serde(rename = "seen")]
    fingerprints: &'a [String],
    #[serde(rename = "answers")]
    answers: Vec<&'a [Vec<String>]>,
}

/// Lists are compact, because a course site limits the length of a saved state.
fn choose_layout(depth: usize, _key: &str) -> Layout {
    if depth == 0 { Layout::SingleLine } else { Layout::Compact }
}

fn read_answer(field: JsonCursor) -> ReadResult<Answer> {
    let read_row = |row: JsonCursor| row.read_array(Answer::MAX_CELLS, |cell| read_text(cell, Answer::MAX_CELL_LENGTH));
    field.read_array(Answer::MAX_ROWS, read_row).map(Answer)
}

impl Submission {
    pub fn new(assignment: &str, student: Student, instances: &AssignmentInstance) -> Submission {
        let fingerprints = instances.iter().map(|instance| instance.fingerprint()).collect();
        let answers = vec![Answer::default(); instances.len()];
        Submission { assignment_id: assignment.into(), student, fingerprints, answers, is_final: false }
    }

    /// Returns `true` if every answer is, unchanged, an answer to the question at its index in `instances`.
    pub fn matches_instances(&self, instances: &AssignmentInstance) -> bool {
        self.fingerprints.len() == instances.len()
            && instances.iter().zip(&self.fingerprints).all(|(instance, stored)| instance.matches_fingerprint(stored))
    }

    pub fn from_json(text: &str) -> Result<Submission, ScenarioError> {
        let value = FileKind::Submission.parse_json(text)?;
        let root = JsonCursor::root(&value);
        // A course site's state is a submission with timestamps in "modified", which `SavedWork` reads.
        root.deny_unknown_fields(&[
            "searchlab",
            "version",
            "assignment",
            "student",
            "name",
            "final",
            "seen",
            "answers",
            "modified",
        ])?;
        let id = root.require_field("student")?;
        let name = root.read_optional("name", |name| read_text(name, MAX_STUDENT_FIELD_LENGTH))?.unwrap_or_default();
        let student = Student::new(&read_text(id, MAX_STUDENT_FIELD_LENGTH)?, &name)
            .ok_or_else(|| id.error(ScenarioErrorKind::BlankName))?;
        let fingerprints = root
            .require_field("seen")?
            .read_array(MAX_QUESTIONS, |fingerprint| read_text(fingerprint, MAX_STUDENT_FIELD_LENGTH))?;
        let mut answers = root.require_field("answers")?.read_array(fingerprints.len(), read_answer)?;
        answers.resize(fingerprints.len(), Answer::default());
        let is_final = root.read_optional("final", |field| field.as_bool())?.unwrap_or_default();
        Ok(Submission {
            assignment_id: read_text(root.require_field("assignment")?, MAX_STUDENT_FIELD_LENGTH)?,
            student,
            fingerprints,
            answers,
            is_final,
        })
    }

    pub fn to_json(&self) -> String {
        let json = SubmissionJson {
            file_kind: FileKind::Submission.name(),
            version: FileKind::Submission.version(),
            assignment_id: &self.assignment_id,
            student_id: self.student.id(),
            student_name: self.student.name(),
            is_final: self.is_final,
            fingerprints: &self.fingerprints,
            answers: self.answers.iter().map(|answer| answer.0.as_slice()).collect(),
        };
        to_json_text(&json, choose_layout)
    }

    pub fn to_code(&self) -> String {
        format!("{CODE_PREFIX}{}", link_codec::encode(&self.to_json()))
    }

    /// Returns the codes in `text`, without their prefix. A code may span lines, and other text may separate codes.
    pub fn extract_codes(text: &str) -> Vec<String> {
        let text = text.to_ascii_uppercase().replace(CODE_PREFIX, &format!(" {CODE_PREFIX}"));
        let mut codes = Vec::<String>::new();
        // Mail clients prefix quoted lines with `>`.
        for word in text.split_whitespace().map(|word| word.trim_start_matches('>')) {
            let last = codes.last_mut();
            // A double click selects a code without its prefix. No continuation line of a code starts with `1`.
            let lacks_prefix = word.starts_with('1') && word.bytes().take_while(u8::is_ascii_alphanumeric).count() > 40;
            match (word.strip_prefix(CODE_PREFIX), last) {
                (Some(start), _) => codes.push(start.into()),
                (None, Some(last)) if last.is_empty() || !lacks_prefix => last.push_str(word),
                (None, _) if lacks_prefix => codes.push(word.into()),
                (None, _) => {}
            }
        }
        codes
    }

    /// Parses `text` as a submission file, or else parses the first code in it. Returns `None` if both fail.
    pub fn from_text(text: &str) -> Option<Submission> {
        let parse_first_code =
            || Submission::from_json(&Submission::decode(Submission::extract_codes(text).first()?).ok()?).ok();
        Submission::from_json(text).ok().or_else(parse_first_code)
    }

    /// Returns the JSON in `code`, an element of [`Submission::extract_codes`].
    pub fn decode(code: &str) -> Result<String, DecodeError> {
        link_codec::decode(code, MAX_BYTES)
    }
}

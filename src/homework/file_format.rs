//! The header, size limits and field readers that assignment files and submission files share.

use crate::i18n::Message;
use crate::scenario::json_cursor::{JsonCursor, ReadResult, find_by_name};
use crate::scenario::{ScenarioError, ScenarioErrorKind, parse_json};
use crate::search::Named;
use serde_json::Value;

/// The maximum size of an assignment file or a submission file.
pub const MAX_BYTES: usize = 1_000_000;
/// The maximum length of an assignment id or a student id, in characters.
pub(super) const MAX_ID_LENGTH: usize = 100;
/// The prefix of a submission code. The encoding never produces a hyphen, so the prefix cannot occur inside a code.
pub(super) const CODE_PREFIX: &str = "SLH-";

/// The value of a file's `searchlab` field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum FileKind {
    #[strum(serialize = "assignment")]
    Assignment,
    #[strum(serialize = "hand-in")]
    Submission,
}

impl FileKind {
    /// Detects the kind of `text` without parsing it, so that the matching parser can report a damaged file's error.
    pub fn detect(text: &str) -> Option<FileKind> {
        for (offset, key) in text.match_indices("\"searchlab\"") {
            let value = text[offset + key.len()..].trim_start_matches([' ', ':', '"', '\t']);
            if let Some(&kind) = FileKind::all().iter().find(|kind| value.starts_with(kind.name())) {
                return Some(kind);
            }
        }
        starts_with_code(text).then_some(FileKind::Submission)
    }

    /// Returns the format version that this release writes. It also reads every earlier one.
    pub(super) fn version(self) -> u32 {
        match self {
            FileKind::Assignment => 2,
            FileKind::Submission => 1,
        }
    }

    /// Parses `text`, and checks that it is a file of this kind with a supported version.
    pub(super) fn parse_json(self, text: &str) -> ReadResult<Value> {
        if text.len() > MAX_BYTES {
            return Err(ScenarioError::at_field("", create_length_error(MAX_BYTES)));
        }
        let value = parse_json(text.trim_start_matches('\u{FEFF}'))?;
        let root = JsonCursor::root(&value);
        let kind = root.require_field("searchlab")?;
        find_by_name(kind.as_str()?, &[self]).map_err(|error| kind.error(error))?;
        check_version(root.require_field("version")?, self.version())?;
        Ok(value)
    }
}

fn starts_with_code(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    text.get(..CODE_PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(CODE_PREFIX))
}

/// Checks that `field` is an integer from 1 to `max_version`.
pub(super) fn check_version(field: JsonCursor, max_version: u32) -> ReadResult<()> {
    let version = field.as_u32()?;
    if (1..=max_version).contains(&version) {
        return Ok(());
    }
    let message = Message::new("error.version").with("found", version).with("known", max_version);
    Err(field.error(ScenarioErrorKind::Custom(message)))
}

fn create_length_error(max_length: usize) -> ScenarioErrorKind {
    ScenarioErrorKind::Custom(Message::new("hw.file.too_long").count(max_length))
}

/// Reads `field` as a string of at most `max_length` characters.
pub(super) fn read_text(field: JsonCursor, max_length: usize) -> ReadResult<String> {
    let text = field.as_str()?;
    if text.chars().count() > max_length {
        return Err(field.error(create_length_error(max_length)));
    }
    Ok(text.into())
}

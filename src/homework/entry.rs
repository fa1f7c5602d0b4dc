//! The inputs of a class, reduced to what grading needs. This is a stored format.

use super::{FileKind, MAX_BYTES, Submission};
use crate::export::link_codec::DecodeError;
use crate::i18n::{Lang, Message};
use crate::problems::text_input::find_first_content_line;
use quick_xml::escape::{resolve_xml_entity, unescape_with};
use serde::{Deserialize, Serialize};

/// The tags of HTML, Word and OpenDocument that separate words.
const SEPARATOR_TAGS: [&str; 10] = ["br", "p", "div", "li", "td", "pre", "w:p", "w:br", "text:p", "text:line-break"];

/// A file's name, and its text or why it has no usable text.
pub type File = (String, Result<String, FileError>);

/// Why a file holds no readable submission.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum FileError {
    /// With the operating system's message.
    #[serde(rename = "unreadable")]
    Unreadable(String),
    #[serde(rename = "not_a_submission")]
    NotASubmission,
    #[serde(rename = "too_large")]
    TooLarge,
    #[serde(rename = "bad_archive")]
    BadArchive,
    /// The archive's listing is damaged or its size limit was reached, so it may hold students who are not counted.
    #[serde(rename = "incomplete_archive")]
    IncompleteArchive,
    #[serde(rename = "empty_directory")]
    EmptyDirectory,
    #[serde(rename = "assignment_file")]
    AssignmentFile,
    #[serde(rename = "truncated_code")]
    TruncatedCode,
    #[serde(rename = "bad_code")]
    BadCode,
}

impl FileError {
    pub fn message(&self) -> Message {
        match self {
            FileError::Unreadable(reason) => Message::new("error.unreadable").with("reason", reason),
            FileError::NotASubmission => Message::new("hw.refused.not_a_submission"),
            FileError::TooLarge => Message::new("hw.refused.too_large").count(MAX_BYTES / 1_000_000),
            FileError::BadArchive => Message::new("hw.refused.bad_archive"),
            FileError::IncompleteArchive => Message::new("hw.refused.incomplete_archive"),
            FileError::EmptyDirectory => Message::new("hw.refused.empty_directory"),
            FileError::AssignmentFile => Message::new("hw.refused.assignment_file"),
            FileError::TruncatedCode => Message::new("hw.refused.cut_off"),
            FileError::BadCode => Message::new("hw.refused.bad_code"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// The JSON of a submission, which may be damaged.
    #[serde(rename = "submission")]
    Submission(String),
    /// The JSON of an assignment, which may be damaged.
    #[serde(rename = "assignment")]
    Assignment(String),
    #[serde(rename = "error")]
    Error(FileError),
}

/// One file, or one of the codes in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(rename = "file")]
    pub file: String,
    #[serde(rename = "content")]
    pub content: Content,
}

impl Entry {
    /// Returns the entries of `file`: one per code, none for a file manager's metadata, and otherwise one.
    pub fn parse_file(file: &str, text: Result<String, FileError>) -> Vec<Entry> {
        if [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|metadata| file.ends_with(metadata)) {
            return Vec::new();
        }
        let contents = match text {
            Ok(text) => parse_text(&text),
            Err(error) => vec![Content::Error(error)],
        };
        let is_numbered = contents.len() > 1;
        let create_entry = |(number, content): (u32, Content)| {
            let file = if is_numbered { format!("{file} #{number}") } else { file.to_owned() };
            Entry { file, content }
        };
        (1..).zip(contents).map(create_entry).collect()
    }

    /// Returns a digest of the name and the content.
    pub fn compute_id(&self) -> String {
        format!("{:016x}", crate::rng::compute_digest([serde_json::to_string(self).unwrap_or_default()]))
    }
}

/// Returns at least one content for `text`, which may be JSON, markup, or any text with codes.
pub(super) fn parse_text(text: &str) -> Vec<Content> {
    if find_first_content_line(text).starts_with('{') {
        return vec![parse_json(text)];
    }
    let mut codes = Vec::new();
    let mut plain_text = text.to_owned();
    if find_first_content_line(text).trim_start().starts_with('<') || text.contains("<br") || text.contains("</p>") {
        plain_text = strip_markup(text);
        codes = Submission::extract_codes(&plain_text);
    }
    if codes.is_empty() {
        codes = Submission::extract_codes(text);
    }
    if codes.is_empty() {
        return vec![parse_json(&plain_text)];
    }
    let unpack_code = |code: &String| match Submission::decode(code) {
        Ok(json) => parse_json(&json),
        Err(DecodeError::Truncated) => Content::Error(FileError::TruncatedCode),
        Err(_) => Content::Error(FileError::BadCode),
    };
    codes.iter().map(unpack_code).collect()
}

fn parse_json(text: &str) -> Content {
    match FileKind::detect(text) {
        None => Content::Error(FileError::NotASubmission),
        Some(_) if text.len() > MAX_BYTES => Content::Error(FileError::TooLarge),
        Some(FileKind::Submission) => Content::Submission(text.into()),
        Some(FileKind::Assignment) => Content::Assignment(text.into()),
    }
}

/// Returns the character data of the HTML or XML in `markup`, with a line break for each of [`SEPARATOR_TAGS`].
pub(super) fn strip_markup(markup: &str) -> String {
    let resolve_entity = |name: &str| resolve_xml_entity(name).or(Some(if name == "shy" { "" } else { " " }));
    let mut text = String::new();
    for (index, piece) in markup.split('<').enumerate() {
        let (tag, data) = piece.split_once('>').filter(|_| index > 0).unwrap_or(("", piece));
        let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or_default();
        if SEPARATOR_TAGS.iter().any(|separator| separator.eq_ignore_ascii_case(name)) {
            text.push('\n');
        }
        text.push_str(&unescape_with(data, resolve_entity).unwrap_or(data.into()));
    }
    text
}

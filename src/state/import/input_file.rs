//! One file, sheet or pasted text in the import dialog.

use crate::i18n::Message;
use crate::import::{Encoding, GRAPH_FILE_ID, has_decoding_errors, read_workbook};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct InputFile {
    /// `None` for text that was pasted or typed.
    pub name: Option<String>,
    /// The decoded content, or the read error.
    pub text: Result<Rc<str>, Message>,
    /// The file's raw content, kept so that it can be decoded with another encoding.
    pub bytes: Option<Rc<[u8]>>,
    pub encoding: Encoding,
    /// The format and choices that the user has selected under "Read as" or among the alternatives.
    pub requested_ids: Vec<String>,
    /// The ids of each candidate that the user has selected. They apply only while the file is ambiguous.
    pub(super) selected_candidates: Vec<Vec<String>>,
    /// Whether this file was the preview's graph when other files were added.
    pub(super) is_graph: bool,
    pub(super) is_edited: bool,
}

impl InputFile {
    pub fn new(name: Option<String>, text: Result<Rc<str>, Message>) -> InputFile {
        InputFile {
            name,
            text,
            bytes: None,
            encoding: Encoding::default(),
            requested_ids: Vec::new(),
            selected_candidates: Vec::new(),
            is_graph: false,
            is_edited: false,
        }
    }

    pub fn from_pasted_text(text: &str) -> InputFile {
        InputFile::new(None, Ok(text.into()))
    }

    /// Returns a file for each non-empty sheet of the workbook `name`, or one file with the workbook's error.
    pub fn from_workbook(name: &str, bytes: &[u8]) -> Vec<InputFile> {
        match read_workbook(bytes) {
            Ok(sheets) => sheets
                .into_iter()
                .map(|sheet| InputFile::new(Some(format!("{name} [{}]", sheet.name)), sheet.text.map(Into::into)))
                .collect(),
            Err(error) => vec![InputFile::new(Some(name.into()), Err(error))],
        }
    }

    /// Returns the name to display for this file, which is at `index` in the preview.
    pub fn describe(&self, index: usize) -> Message {
        self.name.as_ref().map_or_else(|| Message::new("import.text_name").count(index + 1), Message::verbatim)
    }

    /// Returns the text if it was read and decoded without errors.
    pub fn editable_text(&self) -> Option<&Rc<str>> {
        self.text.as_ref().ok().filter(|text| !has_decoding_errors(text))
    }

    /// Returns the text if it is not blank and was typed, pasted or edited, so that no file on disk has it.
    pub(super) fn unsaved_text(&self) -> Option<&str> {
        self.text.as_deref().ok().filter(|text| (self.name.is_none() || self.is_edited) && !text.trim().is_empty())
    }

    pub(super) fn set_text(&mut self, text: &str) {
        self.text = Ok(text.into());
        self.bytes = None;
        self.is_edited = true;
    }

    pub(super) fn collect_requested_ids(&self) -> Vec<String> {
        self.requested_ids.iter().cloned().chain(self.is_graph.then(|| GRAPH_FILE_ID.into())).collect()
    }
}

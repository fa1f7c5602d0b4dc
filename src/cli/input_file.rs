//! Reads a path on the command line as one text, or as one text for each sheet of a workbook.

use super::error_in_file;
use super::input::read_bytes;
use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind};
use crate::import::{GRAPH_FILE_ID, ImportFile, is_xlsx, read_workbook, reject_binary_file};
use crate::scenario::MAX_FILE_BYTES;
use crate::search::Named;
use encoding_rs::Encoding;
use std::path::Path;

/// The prefix of a `--read-as` value that selects a sheet by name.
const SHEET_ID_PREFIX: &str = "sheet:";

pub struct InputText {
    name: String,
    pub text: String,
    requested_ids: Vec<String>,
}

impl InputText {
    pub fn as_import_file(&self) -> ImportFile<'_> {
        ImportFile { name: &self.name, text: &self.text, requested_ids: &self.requested_ids }
    }
}

#[derive(Default)]
pub struct InputFile {
    /// Never empty in a file that has been read.
    pub texts: Vec<InputText>,
    /// The `--read-as` value that selects each non-empty sheet. Empty for a text file.
    pub sheet_ids: Vec<String>,
}

fn read_limited_bytes(path: &Path) -> Result<Vec<u8>, Message> {
    let bytes = read_bytes(path).map_err(|error| Message::new("error.unreadable").with("reason", error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ParseError::from(ParseErrorKind::TooLarge { megabytes: MAX_FILE_BYTES / 1_000_000 }).message());
    }
    Ok(bytes)
}

fn decode_text(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Message> {
    reject_binary_file(bytes).map_err(|kind| ParseError::from(kind).message())?;
    Ok(encoding.decode(bytes).0.into_owned())
}

/// Reads the file at `path` as text in `encoding`. A byte-order mark overrides `encoding`.
pub fn read_text(path: &Path, encoding: &'static Encoding) -> Result<String, Message> {
    read_limited_bytes(path).and_then(|bytes| decode_text(&bytes, encoding)).map_err(|error| error_in_file(path, error))
}

impl InputFile {
    /// Reads the file at `path`. If `requested_ids` names sheets, only those are read, and the first is the graph.
    pub fn read(path: &Path, encoding: &'static Encoding, requested_ids: &[String]) -> Result<InputFile, Message> {
        let add_path = |error| error_in_file(path, error);
        let bytes = read_limited_bytes(path).map_err(add_path)?;
        let mut file = InputFile::default();
        if !is_xlsx(&bytes) {
            let text = decode_text(&bytes, encoding).map_err(add_path)?;
            file.texts.push(InputText { name: path.display().to_string(), text, requested_ids: requested_ids.into() });
            return Ok(file);
        }
        let sheets = read_workbook(&bytes).map_err(add_path)?;
        file.sheet_ids = sheets.iter().map(|sheet| format!("{SHEET_ID_PREFIX}{}", sheet.name)).collect();
        let find_sheet = |id: &String| file.sheet_ids.iter().position(|sheet_id| sheet_id == id);
        let selected: Vec<usize> = requested_ids.iter().filter_map(find_sheet).collect();
        let indexes = if selected.is_empty() { (0..sheets.len()).collect() } else { selected.clone() };
        for &index in &indexes {
            let name = format!("{} [{}]", path.display(), sheets[index].name);
            let text = sheets[index].text.clone();
            let text = text.map_err(|error| file.add_sheet_hint(error_in_file(Path::new(&name), error)))?;
            let is_first = file.texts.is_empty();
            let mut ids = requested_ids.to_vec();
            // Of several sheets, the first takes the format of a problem, and the others that of a vertex table.
            ids.retain(|id| {
                indexes.len() == 1
                    || InputFormat::from_name(id).is_none_or(|format| format.is_vertex_table() != is_first)
            });
            ids.extend((is_first && !selected.is_empty()).then(|| GRAPH_FILE_ID.into()));
            file.texts.push(InputText { name, text, requested_ids: ids });
        }
        Ok(file)
    }

    /// Appends the options that select sheets to `error`, if the file has several sheets.
    pub fn add_sheet_hint(&self, error: Message) -> Message {
        if self.sheet_ids.len() < 2 {
            return error;
        }
        let options: Vec<String> = self.sheet_ids.iter().map(|id| format!("--read-as {id:?}")).collect();
        Message::new("import.workbook.sheet_hint").with_message("cause", error).with("options", options.join(" "))
    }
}

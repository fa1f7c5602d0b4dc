//! Reads the code cells of a Jupyter notebook as one program.

use super::lexer::has_top_level_key;
use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, at_line};
use crate::import::reader::{Reader, Reading, Source};
use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    /// A string, or a list of lines.
    #[serde(default)]
    source: serde_json::Value,
}

/// Returns the code of `notebook`, and the number of lines before each cell.
fn join_code_cells(notebook: &Notebook) -> (String, Vec<usize>) {
    let mut code = String::new();
    let mut line_offsets = Vec::new();
    let mut line_count = 0;
    for cell in &notebook.cells {
        line_offsets.push(line_count);
        let parts = cell.source.as_array().map_or(std::slice::from_ref(&cell.source), Vec::as_slice);
        let source: String = parts.iter().filter_map(serde_json::Value::as_str).collect();
        let is_other_language =
            ["%%bash", "%%sh", "%%html", "%%markdown", "%%latex"].iter().any(|magic| source.starts_with(magic));
        for line in source.lines().filter(|_| cell.cell_type == "code" && !is_other_language) {
            // Magics and shell commands are not Python.
            code.push_str(if line.starts_with(['%', '!']) { "" } else { line });
            code.push('\n');
            line_count += 1;
        }
    }
    (code, line_offsets)
}

/// Converts the line of `error` in the joined code to a cell and a line in it.
fn locate_in_cell(error: &ParseError, line_offsets: &[usize]) -> ParseError {
    let Some(line) = error.line else { return error.clone() };
    let cell_number = line_offsets.partition_point(|&offset| offset < line).max(1);
    let line = line - line_offsets.get(cell_number - 1).unwrap_or(&0);
    let cause = at_line(line)(error.kind.clone()).message();
    ParseErrorKind::FormatSpecific(
        Message::new("import.code.in_cell").with("cell", cell_number).with_message("cause", cause),
    )
    .into()
}

pub struct NotebookReader;

impl Reader for NotebookReader {
    fn has_signature(&self, text: &str) -> bool {
        text.trim_start().starts_with('{')
            && text.contains("\"cell_type\"")
            && has_top_level_key(text, &mut |key, _| key == "cells")
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        let notebook: Notebook = match serde_json::from_str(source.text) {
            Ok(notebook) => notebook,
            Err(error) => {
                let kind = if error.is_eof() {
                    ParseErrorKind::UnexpectedEnd
                } else {
                    ParseErrorKind::Syntax(error.to_string())
                };
                return vec![Reading::new(InputFormat::Dictionary, Err(at_line(error.line())(kind)))];
            }
        };
        let (code, line_offsets) = join_code_cells(&notebook);
        let mut readings = super::CodeReader.read(&Source { text: &crate::import::encoding::to_nfc(&code), ..*source });
        for reading in &mut readings {
            if let Err(error) = &mut reading.content {
                *error = locate_in_cell(error, &line_offsets);
            }
        }
        readings
    }
}

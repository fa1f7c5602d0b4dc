//! Imports other programs' files: graphs, mazes and sliding puzzles.
//!
//! Each format has a `Reader`, which returns every reading of a text that accounts for all its data. A file
//! opens only if the readings agree on the problem; otherwise the error lists them as candidates.
//!
//! ```
//! use searchlab::import::{Import, ImportContext, ImportFile, ImportOptions};
//! let files = [ImportFile::new("edges.csv", "from;to;km\nA;B;2,5\nB;C;4\n"), ImportFile::new("h.txt", "A 6\nB 4\nC 0\n")];
//! let import = Import::read(&files, &ImportContext::default()).unwrap();
//! let result = import.resolve(ImportOptions::default(), &Default::default()).unwrap();
//! assert_eq!(result.likely_goal.as_deref(), Some("C"));
//! assert_eq!(result.warnings.iter().count(), 0);
//! ```

mod adjacency_matrix;
mod aispace;
mod attributed;
mod board;
mod code;
mod column_kind;
pub mod common;
mod computed_h;
mod cs188;
mod dot;
mod encoding;
mod graph_import;
pub mod graph_text;
mod graphml;
mod maze;
mod merge_arcs;
mod mermaid;
mod moving_ai;
mod pipeline;
mod prolog;
mod reader;
mod readers;
mod selection;
mod summary;
mod table;
mod tsplib;
mod validation;
mod workbook;
mod xml;

pub use encoding::{Encoding, has_decoding_errors, reject_binary_file};
pub use graph_import::ImportResult;
pub use pipeline::{Candidate, FileError, GRAPH_FILE_ID, Import, ImportContext, ImportFile};
pub use validation::{EdgeDirection, ImportOptions};
pub use workbook::{Sheet, is_xlsx, read_workbook};

use crate::scenario::MAX_FILE_BYTES;
use common::{ParseError, ParseErrorKind, at_line};
use std::borrow::Cow;

/// The size limit for XML and DOT, whose parsers need more time and memory per byte.
pub const MAX_MARKUP_BYTES: usize = 10_000_000;
pub const MAX_LINES: usize = 2_000_000;

/// Returns `true` if `text` looks like one of Searchlab's JSON files, valid or not. Another program's graph or notebook
/// may also have a `version`.
pub fn is_searchlab_json(text: &str) -> bool {
    let mut has_version = false;
    let mut has_foreign_data = false;
    let has_section = code::has_top_level_key(text, &mut |key, is_object| {
        has_version |= key == "version";
        has_foreign_data |= matches!(key, "nodes" | "edges" | "links" | "graph" | "cells");
        is_object && matches!(key, "problem" | "strategy")
    });
    has_section || has_version && !has_foreign_data
}

fn check_size(text: &str, max_bytes: usize) -> Result<&str, ParseErrorKind> {
    if text.len() <= max_bytes { Ok(text) } else { Err(ParseErrorKind::TooLarge { megabytes: max_bytes / 1_000_000 }) }
}

/// Checks the limits, converts line endings to `\n`, and normalizes `text` to NFC, since macOS may decompose accents.
fn normalize_text(text: &str) -> Result<Cow<'_, str>, ParseError> {
    let text = check_size(text, MAX_FILE_BYTES)?.trim_start_matches('\u{FEFF}');
    let text: Cow<str> =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
    let count_newlines = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    if let Some(offset) = encoding::find_decoding_error(&text) {
        return Err(at_line(1 + count_newlines(&text[..offset]))(ParseErrorKind::NotUnicode));
    } else if count_newlines(&text) > MAX_LINES {
        return Err(ParseErrorKind::TooManyLines(MAX_LINES).into());
    } else if text.trim().is_empty() {
        return Err(ParseErrorKind::Empty.into());
    }
    Ok(if text.is_ascii() { text } else { encoding::to_nfc(&text).into() })
}

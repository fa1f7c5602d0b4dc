//! Reads plain rows, typed or exported from a spreadsheet, as a graph or a vertex table.
//!
//! The text is split into cells once, and every reader in [`DOCUMENT_READERS`] gets that [`Document`]. What applies to
//! all of them is handled around them: rows that start with `#`, points in numbers, sections, a count line, and edges
//! that are listed in both directions.

mod adjacency_list;
mod columns;
mod count_line;
mod document;
pub(super) mod edge_direction;
mod edge_list;
mod hash_rows;
mod matrix;
mod matrix_layout;
mod networkx;
mod numbers;
mod quoted_cells;
mod records;
mod section_layout;
mod sections;
mod tokenizer;
mod vertex_table;

use crate::i18n::Message;
use crate::import::common::{GraphBuilder, ParseError, Warnings, content_lines, numbered_lines};
use crate::import::graph_text::directive::is_end_marker;
use crate::import::reader::{Choice, Content, Reader, Reading, Source, Support};
use document::Document;

/// Of two errors on one line, the earlier reader's is reported.
const DOCUMENT_READERS: [fn(&Document) -> Vec<Reading>; 4] =
    [matrix::read, adjacency_list::read, vertex_table::read, edge_list::read];

/// One resolution of a lexical ambiguity, as a text that no longer has it.
struct Variant {
    text: String,
    choice: Choice,
    max_support: Support,
}

/// Reads each of `variants` with `read_text`, or `text` itself if there are none.
fn read_variants(text: &str, variants: Vec<Variant>, read_text: &dyn Fn(&str) -> Vec<Reading>) -> Vec<Reading> {
    if variants.is_empty() {
        return read_text(text);
    }
    let mut readings = Vec::new();
    for Variant { text, choice, max_support } in variants {
        readings.extend(
            read_text(&text).into_iter().map(|reading| limit_support(reading, max_support).with_choice(choice.clone())),
        );
    }
    readings
}

fn limit_support(reading: Reading, max_support: Support) -> Reading {
    Reading { support: reading.support.min(max_support), ..reading }
}

fn get_builder(reading: &Reading) -> Option<&GraphBuilder> {
    if let Ok(Content::Graph(builder)) = &reading.content { Some(builder) } else { None }
}

/// Applies `update` to the graph of `reading`, if it has one. An error replaces the graph.
fn update_graph(mut reading: Reading, update: &dyn Fn(&mut GraphBuilder) -> Result<(), ParseError>) -> Reading {
    if let Ok(Content::Graph(builder)) = &mut reading.content
        && let Err(error) = update(builder)
    {
        reading.content = Err(error);
    }
    reading
}

/// Blanks the lines of `text` whose number and content fail `is_kept`, which preserves the line numbers.
fn filter_lines(text: &str, is_kept: &dyn Fn(usize, &str) -> bool) -> String {
    numbered_lines(text).flat_map(|(number, line)| [if is_kept(number, line) { line } else { "" }, "\n"]).collect()
}

/// Splits `line` at whitespace and at the separators of cells.
fn split_cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '，' | '；');
    line.split(is_separator).filter(|cell| !cell.is_empty())
}

/// Returns `true` if `text` is a CSV file with quoted cells, in which a line may start inside a cell.
fn has_quoted_cells(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.contains("\",\""))
}

/// Blanks the lines of `text` that are not data: Excel's `sep=;`, a Markdown table's rule, and an end marker.
fn blank_framing_lines(text: &str, warnings: &mut Warnings) -> String {
    let end_marker = content_lines(text).last().filter(|(_, line)| is_end_marker(line));
    if let Some((line_number, line)) = end_marker {
        warnings.add_skipped_line(line_number, line);
    }
    filter_lines(text, &|line_number, line| {
        !(end_marker.is_some_and(|marker| marker.0 == line_number)
            || line_number == 1 && line.trim().len() <= 5 && line.starts_with("sep=")
            || line.contains("---") && line.chars().all(|c| "-|:+ ".contains(c)))
    })
}

/// Returns the readings of `text`, which has no sections and no count line.
fn read_document(source: &Source, text: &str) -> Vec<Reading> {
    let table = tokenizer::Table::parse(&document::blank_directives(text));
    let document = Document::new(source, text, &table);
    DOCUMENT_READERS.iter().flat_map(|read| read(&document)).collect()
}

pub struct TableReader;

impl Reader for TableReader {
    fn read(&self, source: &Source) -> Vec<Reading> {
        let mut warnings = Warnings::default();
        let unquoted = quoted_cells::remove_redundant_quotes(source.text);
        let text = blank_framing_lines(unquoted.as_deref().unwrap_or(source.text), &mut warnings);
        let read_structure = |text: &str| {
            let mut readings = sections::read(source, text);
            if readings.is_empty() {
                return count_line::read(source, text);
            }
            let has_sections = readings.iter().any(|reading| reading.support == Support::Confirmed);
            let max_support = if has_sections { Support::OnRequest } else { Support::Confirmed };
            let choice = Choice::new("no_sections", Message::new("import.table.no_sections"));
            let to_alternative = |reading| limit_support(reading, max_support).with_choice(choice.clone());
            readings.extend(count_line::read(source, text).into_iter().map(to_alternative));
            readings
        };
        let readings = read_variants(&text, hash_rows::list_variants(source, &text), &|text| {
            read_variants(text, numbers::list_point_variants(text), &read_structure)
        });
        let add_warnings = |builder: &mut GraphBuilder| {
            builder.warnings.append(&warnings);
            Ok(())
        };
        readings
            .into_iter()
            .map(|reading| update_graph(reading, &add_warnings))
            .flat_map(edge_direction::resolve)
            .collect()
    }
}

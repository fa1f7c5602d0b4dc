//! Tells names that start with `#` from comments.

use super::tokenizer::SAMPLE_SIZE;
use super::{Variant, has_quoted_cells, split_cells};
use crate::i18n::Message;
use crate::import::common::{content_lines, looks_numeric, numbered_lines, truncate_text};
use crate::import::reader::{Choice, Source, Support};
use rustc_hash::FxHashSet;

fn split_names(line: &str) -> impl Iterator<Item = &str> + Clone {
    split_cells(line).flat_map(|cell| cell.split([':', '(', ')'])).filter(|name| !name.is_empty())
}

fn is_hash_name(cell: &str) -> bool {
    cell.strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(char::is_alphanumeric) && !rest.contains(['#', '"', '\\']))
}

/// Returns the number of cells in `line`, and whether the last is a number.
fn measure_shape(line: &str) -> (usize, bool) {
    (split_names(line).count(), split_names(line).last().is_some_and(looks_numeric))
}

/// Puts quotes around each name in `line` that starts with `#`.
fn quote_hash_names(line: &str) -> String {
    let mut quoted = String::new();
    let mut end = 0;
    for name in split_names(line).filter(|name| is_hash_name(name)) {
        let start = name.as_ptr().addr() - line.as_ptr().addr();
        quoted.extend([&line[end..start], "\"", name, "\""]);
        end = start + name.len();
    }
    quoted + &line[end..]
}

/// Returns `text` with its `#` names as data and as comments, or nothing if no such line could be a row.
///
/// A name that another row also has, or that the target graph has, is data. A line that has the shape of a row and
/// shares a name with the other rows may be a row that was commented out, so it is a choice.
pub fn list_variants(source: &Source, text: &str) -> Vec<Variant> {
    if !text.contains('#') {
        return Vec::new();
    }
    let is_quoting = has_quoted_cells(text);
    let is_candidate = |line: &str| {
        let has_quotes = line.contains('"') && (is_quoting || !line.starts_with('#'));
        !has_quotes && split_names(line).find(|cell| cell.starts_with('#')).is_some_and(is_hash_name)
    };
    let candidates: Vec<(usize, &str)> =
        numbered_lines(text).filter(|(_, line)| line.contains('#') && is_candidate(line)).collect();
    if candidates.is_empty() {
        return Vec::new();
    }
    let plain_lines = content_lines(text).map(|(_, line)| line).filter(|line| !line.contains('#'));
    let shapes: Vec<(usize, bool)> =
        plain_lines.clone().take(SAMPLE_SIZE).map(measure_shape).filter(|shape| shape.0 > 1).collect();
    let has_row_shape = |line: &str| {
        let shape = measure_shape(line);
        shapes.contains(&shape) || shapes.len() <= 1 && shape == (3, true)
    };
    let plain_names: FxHashSet<&str> = plain_lines.flat_map(split_names).collect();
    let uncommented_lines = candidates.iter().filter(|(_, line)| !line.trim_start().starts_with('#'));
    let inner_names: FxHashSet<&str> =
        uncommented_lines.flat_map(|(_, line)| split_names(line)).filter(|name| is_hash_name(name)).collect();
    let heads: FxHashSet<&str> = candidates.iter().filter_map(|(_, line)| split_names(line).next()).collect();
    let is_data = |line: &str| {
        let is_known = |name: &str| source.is_vertex(name) || inner_names.contains(name) && heads.contains(name);
        let is_inner_cell = !line.trim_start().starts_with('#') && measure_shape(line).1 && has_row_shape(line);
        is_inner_cell || split_names(line).find(|cell| is_hash_name(cell)).is_some_and(is_known)
    };
    let may_be_data = |line: &str| {
        let (cell_count, has_cost) = measure_shape(line);
        let mut names = split_names(line).take(cell_count - usize::from(has_cost && cell_count > 2));
        has_row_shape(line) && names.any(|name| plain_names.contains(name.trim_start_matches('#')))
    };
    let rows: Vec<(usize, &str)> =
        candidates.iter().copied().filter(|(_, line)| is_data(line) || may_be_data(line)).collect();
    let Some(&(line_number, line)) = rows.first() else { return Vec::new() };
    let row_numbers: FxHashSet<usize> = rows.iter().map(|row| row.0).collect();
    let quote_row = |(number, line): (usize, &str)| {
        if row_numbers.contains(&number) { quote_hash_names(line) + "\n" } else { format!("{line}\n") }
    };
    let create_choice =
        |id, key| Choice::new(id, Message::new(key).with("line", line_number).with("text", truncate_text(line)));
    vec![
        Variant {
            text: numbered_lines(text).map(quote_row).collect(),
            choice: create_choice("hash_names", "import.table.hash_names"),
            max_support: Support::Confirmed,
        },
        Variant {
            text: text.into(),
            choice: create_choice("hash_comments", "import.table.hash_comments"),
            max_support: if rows.iter().any(|(_, line)| is_data(line)) {
                Support::OnRequest
            } else {
                Support::Confirmed
            },
        },
    ]
}

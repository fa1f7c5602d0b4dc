//! Removes the quotes from a CSV file that quotes every cell, where they do not distinguish names from numbers.

use crate::import::graph_text::directive::Keyword;

/// Returns the cells of `line` if each is quoted and contains no quote.
fn split_quoted_cells(line: &str) -> Option<Vec<&str>> {
    let cells: Vec<&str> = line.strip_prefix('"')?.strip_suffix('"')?.split("\",\"").collect();
    cells.iter().all(|cell| !cell.contains('"')).then_some(cells)
}

/// Returns `true` if `cell` has the same meaning without quotes.
fn is_plain_cell(cell: &str) -> bool {
    let unsigned = cell.strip_prefix('-').filter(|rest| rest.parse::<f64>().is_ok()).unwrap_or(cell);
    unsigned.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '_')) && Keyword::from_word(cell).is_none()
}

/// Returns `text` without its redundant quotes, or `None` unless all its cells are quoted.
pub fn remove_redundant_quotes(text: &str) -> Option<String> {
    if !super::has_quoted_cells(text) {
        return None;
    }
    let mut unquoted = String::new();
    for line in text.lines().map(str::trim) {
        let cells = if line.is_empty() { Vec::new() } else { split_quoted_cells(line)? };
        let is_comment = line.starts_with("\"# ") && !line.contains(|c: char| c.is_ascii_digit());
        for (index, cell) in cells.into_iter().enumerate() {
            let separator = if index == 0 { "" } else { "," };
            if is_comment || is_plain_cell(cell.trim()) {
                unquoted.extend([separator, cell]);
            } else {
                unquoted.extend([separator, "\"", cell.trim(), "\""]);
            }
        }
        unquoted.push('\n');
    }
    Some(unquoted)
}

//! Wraps the text of flowchart boxes.

use super::FONT_SIZE;
use crate::layout::text_width;

/// Whether a row may end between two characters.
fn may_break(before: char, after: char) -> bool {
    let is_han = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
    let is_punctuation = |c: char| "，：；？、".contains(c);
    // 表 belongs to the name before it, as in "OPEN 表".
    after != '表' && (before == ' ' || is_punctuation(before) || is_han(before) && is_han(after))
}

/// Wraps `text` into the fewest rows that fit `width`, and balances their lengths.
pub fn wrap_text(text: &str, width: f64) -> Vec<String> {
    let chars: Vec<char> = text.chars().collect();
    let words: Vec<String> = chars.chunk_by(|&a, &b| !may_break(a, b)).map(String::from_iter).collect();
    let greedy_rows = wrap_greedily(&words, width);
    let narrower = (1..).map(|step| width - f64::from(step) * 6.0).take_while(|&width| width > 0.0);
    narrower
        .map(|width| wrap_greedily(&words, width))
        .take_while(|rows| rows.len() == greedy_rows.len())
        .last()
        .unwrap_or(greedy_rows)
}

fn wrap_greedily(words: &[String], width: f64) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in words {
        match rows.last_mut() {
            Some(row) if text_width(row, FONT_SIZE) + text_width(word.trim_end(), FONT_SIZE) <= width => {
                row.push_str(word);
            }
            _ => rows.push(word.clone()),
        }
    }
    rows.iter().map(|row| row.trim_end().into()).collect()
}

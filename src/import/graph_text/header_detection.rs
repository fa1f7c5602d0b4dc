//! Detects title lines above an edge list: lines that do not look like edges and mention none of its vertices.

use super::directive::Keyword;
use super::edge_line;
use super::edge_line::Entry;
use super::lexer::{Delimiter, Line, LinkDirection, tokenize_line};
use crate::import::common::numbered_lines;

/// The maximum number of non-blank lines before the list.
const MAX_TITLE_LINES: usize = 8;

/// Returns `true` if `word` occurs in `line` other than as a part of a longer word.
fn contains_word(line: &str, word: &str) -> bool {
    let is_inside_word = |(offset, _): (usize, &str)| {
        line[..offset].ends_with(char::is_alphanumeric)
            || line[offset + word.len()..].starts_with(char::is_alphanumeric)
    };
    !line.match_indices(word).all(is_inside_word)
}

fn has_cost(line: &Line) -> bool {
    let is_dashed = edge_line::is_hyphenated(line) && line.words.last().is_some_and(|last| last.is_numeric());
    let costs = line.words.windows(2).filter(|pair| !pair[0].is_numeric() && pair[1].is_numeric()).count();
    is_dashed || costs > 1 || matches!(edge_line::parse_entry(line), Ok(Entry::Edge { cost: Some(_), .. }))
}

/// Returns the title lines of `text` with their line numbers.
pub fn find_title_lines(text: &str) -> Vec<(usize, &str)> {
    let lines = numbered_lines(text).map(|(line_number, text)| (line_number, text, tokenize_line(text).ok()));
    let lines = lines.filter(|(.., line)| line.as_ref().is_none_or(|line| !line.words.is_empty()));
    let first_lines: Vec<(usize, &str, Option<Line>)> = lines.take(MAX_TITLE_LINES + 1).collect();
    let first_weighted = first_lines.iter().position(|(.., line)| line.as_ref().is_some_and(has_cost));
    let first_paragraph_length = first_lines.windows(2).position(|pair| pair[1].0 > pair[0].0 + 1).map(|last| last + 1);
    let first_paragraph_length = first_paragraph_length.filter(|&count| first_lines.len() > 2 * count);
    let is_invalid = |(.., line): &(usize, &str, Option<Line>)| {
        line.as_ref().is_none_or(|line| edge_line::parse_entry(line).is_err())
    };
    let count = match first_weighted {
        // A title may end in a year.
        Some(0) => usize::from(first_paragraph_length == Some(1)),
        Some(count) => count,
        None => first_paragraph_length.unwrap_or(usize::from(
            first_lines.len() > 2 && is_invalid(&first_lines[0]) && !is_invalid(&first_lines[1]),
        )),
    };
    let has_keyword = |(.., line): &(usize, &str, Option<Line>)| line.as_ref().and_then(Keyword::from_line).is_some();
    let has_multiple_words = |line: &Option<Line>| line.as_ref().is_some_and(|line| line.words.len() > 1);
    let Some(&(first, ..)) = first_lines
        .get(count)
        .filter(|row| has_multiple_words(&row.2) && (!has_keyword(row) || first_weighted.is_some()))
    else {
        return Vec::new();
    };
    let occurs_below = |word: &str| numbered_lines(text).skip(first - 1).any(|(_, line)| contains_word(line, word));
    let is_title = |line: &Line| {
        let words = line.words.as_slice();
        let max_name_words = if words.last().is_some_and(|last| last.is_numeric()) { 6 } else { 2 };
        let is_arrow =
            |delimiter| matches!(delimiter, Delimiter::Link(LinkDirection::Forward | LinkDirection::Backward));
        !words[0].is_quoted
            && !words.iter().any(|word| is_arrow(word.before))
            && words.iter().any(|word| !word.is_numeric() && word.text.chars().count() > 2)
            && !words.iter().take(max_name_words).any(|word| {
                !word.is_numeric() && word.text.split('-').take(4).any(|part| !part.is_empty() && occurs_below(part))
            })
    };
    let titles = first_lines[..count]
        .iter()
        .take_while(|row| !has_keyword(row))
        .filter(|(.., line)| line.as_ref().is_none_or(is_title));
    titles.map(|&(line_number, text, _)| (line_number, text)).collect()
}

//! Parses a line that contains an edge or an isolated vertex.

use super::lexer::{
    Delimiter, Line, LinkDirection, Word, ambiguous_comma_error, can_join, join_words, normalize_symbol,
};
use crate::import::common::ParseErrorKind;
use crate::search::Cost;
use rustc_hash::FxHashSet;

pub type NameSet = FxHashSet<String>;

pub enum Entry {
    Vertex(String),
    Edge { endpoints: [String; 2], cost: Option<Cost>, direction: LinkDirection },
}

impl Entry {
    pub fn names(&self) -> &[String] {
        match self {
            Entry::Vertex(name) => std::slice::from_ref(name),
            Entry::Edge { endpoints, .. } => endpoints,
        }
    }
}

fn is_hyphen(c: char) -> bool {
    normalize_symbol(c) == '-'
}

fn build_edge(endpoints: [String; 2], cost: Option<&Word>, direction: LinkDirection) -> Result<Entry, ParseErrorKind> {
    Ok(Entry::Edge { endpoints, cost: cost.map(Word::cost).transpose()?, direction })
}

/// Returns `true` for lines like `A-B 3` and `Cluj-Napoca Arad`, which only the other lines can disambiguate.
pub fn is_hyphenated(line: &Line) -> bool {
    match line.words.as_slice() {
        [first] | [first, _] => !line.has_connector() && !first.is_quoted && first.text.chars().skip(1).any(is_hyphen),
        _ => false,
    }
}

/// Parses a `line` that satisfies [`is_hyphenated`]. `vertices` holds the names from the unambiguous lines.
pub fn parse_hyphenated(line: &Line, vertices: &NameSet) -> Result<Entry, ParseErrorKind> {
    let word = line.words[0].text.as_ref();
    let second = line.words.get(1);
    let is_cost = second.is_some_and(Word::is_numeric);
    if vertices.contains(word) && !is_cost {
        return parse_entry(line);
    }
    // Real names have few hyphens, so the number of split points is limited.
    let hyphens = word.match_indices(is_hyphen).take(8);
    let mut splits: Vec<[&str; 2]> =
        hyphens.map(|(index, hyphen)| [&word[..index], &word[index + hyphen.len()..]]).collect();
    let count_known = |endpoints: &[&str; 2]| endpoints.iter().filter(|&&end| vertices.contains(end)).count();
    let max_known = splits.iter().map(count_known).max();
    splits.retain(|endpoints| Some(count_known(endpoints)) == max_known);
    let is_clearly_two_names =
        |endpoints: &[&str; 2]| count_known(endpoints) == 2 || endpoints.iter().all(|end| end.chars().count() <= 2);
    match splits.as_slice() {
        [endpoints] if second.is_some() && !is_cost && !is_clearly_two_names(endpoints) => parse_entry(line),
        [endpoints]
            if !vertices.contains(word)
                && endpoints.iter().all(|end| end.matches(is_hyphen).count() == 0 || vertices.contains(*end)) =>
        {
            build_edge(endpoints.map(String::from), second, LinkDirection::Both)
        }
        _ if second.is_some() && !is_cost => parse_entry(line),
        _ => Err(ParseErrorKind::AmbiguousHyphen(word.into())),
    }
}

/// Parses edges between single-letter vertices, as in `AC 3, AB 4` or `AB=7`. Returns `None` for any other `line`.
pub fn parse_letter_pairs(line: &Line) -> Option<Vec<Result<Entry, ParseErrorKind>>> {
    let parse_pair = |pair: &[Word]| match (pair, pair[0].text.as_bytes()) {
        ([endpoints, cost], &[from @ b'A'..=b'Z', to @ b'A'..=b'Z'])
            if !endpoints.is_quoted && from != to && cost.is_numeric() =>
        {
            Some(build_edge([from, to].map(|letter| char::from(letter).into()), Some(cost), LinkDirection::Both))
        }
        _ => None,
    };
    if line.has_connector() {
        return None;
    }
    line.words.chunks(2).map(parse_pair).collect()
}

/// Joins undelimited `words` into one name. Fails if they look more like several fields.
fn parse_name(words: &[Word]) -> Result<String, ParseErrorKind> {
    match words {
        [first, .., last] if first.text.len() == 1 || last.is_numeric() => {
            Err(ParseErrorKind::AmbiguousSpaces(join_words(words)))
        }
        _ => Ok(join_words(words)),
    }
}

/// Parses `line`, which must contain at least one word.
pub fn parse_entry(line: &Line) -> Result<Entry, ParseErrorKind> {
    let words = line.words.as_slice();
    let delimiters = words.iter().map(|word| word.before).chain([line.end]);
    let mut connectors = delimiters.enumerate().filter_map(|(index, delimiter)| {
        if let Delimiter::Link(direction) = delimiter { Some((index, direction)) } else { None }
    });
    let connector = connectors.next();
    let mut fields: Vec<&[Word]> = words.chunk_by(can_join).collect();
    // In `A - B - 3`, the second dash precedes the cost. In `1 - 2 - 3`, it may continue a path.
    let has_dashed_cost = matches!(fields[..], [[from, ..], [to, ..], [cost]]
        if !from.is_numeric() && !to.is_numeric() && cost.is_numeric());
    if connectors.any(|connector| !has_dashed_cost || connector != (words.len() - 1, LinkDirection::Both))
        || connector.is_some_and(|(index, _)| index != fields[0].len() || index == words.len())
    {
        return Err(ParseErrorKind::InvalidStatement);
    }
    if let [.., before, last] = words
        && last.before == Delimiter::DigitComma
        && before.before == Delimiter::Space
        && words.len() > 2
    {
        return Err(ambiguous_comma_error(before, last));
    }
    let only_spaces = words.iter().skip(1).all(|word| word.before == Delimiter::Space);
    let ends_in_cost = matches!(fields.as_slice(), [[_, _], [cost]] if cost.is_numeric());
    if only_spaces || (ends_in_cost && connector.is_none()) {
        fields = words.chunks(1).collect();
    }
    let direction = connector.map_or(LinkDirection::Both, |(_, direction)| direction);
    match *fields.as_slice() {
        [vertex] => Ok(Entry::Vertex(join_words(vertex))),
        [[from], [to]] if connector.is_none() && to.is_numeric() && !from.is_numeric() => {
            Err(ParseErrorKind::IncompleteEdge { name: from.text.to_string(), number: to.text.to_string() })
        }
        [from, [to @ .., cost]] if !to.is_empty() && cost.is_numeric() => {
            build_edge([parse_name(from)?, parse_name(to)?], Some(cost), direction)
        }
        [from, to] => build_edge([parse_name(from)?, parse_name(to)?], None, direction),
        [from, to, [cost]] => build_edge([join_words(from), join_words(to)], Some(cost), direction),
        _ => Err(ParseErrorKind::InvalidStatement),
    }
}

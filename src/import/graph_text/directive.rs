//! Parses lines that begin with `start`, `goal` or `h`. Each of these keywords may also be a vertex name.

use super::edge_line::NameSet;
use super::lexer::{Delimiter, Line, Word, ambiguous_comma_error, can_join, join_words, normalize_symbol};
use crate::import::common::ParseErrorKind;
use crate::problems::graph::VertexId;
use crate::search::Cost;

/// In a list of h values, a name with more words than this must be quoted.
const MAX_NAME_WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Start,
    Goal,
    H,
}

impl Keyword {
    pub fn from_word(text: &str) -> Option<Keyword> {
        match text.chars().take(8).map(|c| normalize_symbol(c).to_ascii_lowercase()).collect::<String>().as_str() {
            "start" | "starts" | "起点" | "起始" | "起始节点" | "初始节点" | "起始状态" | "初始状态" => {
                Some(Keyword::Start)
            }
            "goal" | "goals" | "目标" | "终点" | "目标节点" | "目标状态" => Some(Keyword::Goal),
            "h" => Some(Keyword::H),
            _ => None,
        }
    }

    /// Returns the keyword that `line` begins with. A line with an arrow or a dash is always an edge.
    pub fn from_line(line: &Line) -> Option<Keyword> {
        let first = line.words.first().filter(|word| !word.is_quoted)?;
        let keyword = Keyword::from_word(&first.text).filter(|_| !line.has_connector())?;
        let is_vertex_h = keyword == Keyword::H && line.words.len() == 1 && line.end < Delimiter::Colon;
        (!is_vertex_h).then_some(keyword)
    }

    /// Returns `true` if `line` is an edge from a vertex named like this keyword. `vertices` holds the names known so
    /// far. Fails if both interpretations are plausible.
    pub fn is_vertex(self, line: &Line, vertices: &NameSet) -> Result<bool, ParseErrorKind> {
        let (first, other, number) = match line.words.as_slice() {
            [first, other] => (first, other, None),
            [first, other, number] if number.is_numeric() && number.before != Delimiter::Equals => {
                (first, other, Some(number))
            }
            _ => return Ok(false),
        };
        if other.before >= Delimiter::Colon {
            return Ok(false);
        }
        let is_known = |word: &Word| vertices.contains(word.text.as_ref());
        let ambiguous = Err(ParseErrorKind::AmbiguousKeyword(first.text.to_string()));
        match self {
            Keyword::H if is_known(first) => {
                // If H is a known vertex, this is an edge, unless the line is more plausible as an h value.
                let is_zero = number.is_some_and(|number| number.cost() == Ok(Cost::ZERO));
                if first.text == "H" && other.text != "H" && !is_zero { Ok(true) } else { ambiguous }
            }
            // Vertices lettered this far may include an H that no other line mentions.
            Keyword::H if first.text == "H" && ["F", "G", "I"].iter().any(|&name| vertices.contains(name)) => ambiguous,
            Keyword::H if first.text == "h" && ["f", "g", "i"].iter().any(|&name| vertices.contains(name)) => ambiguous,
            Keyword::H => Ok(false),
            _ if number
                .is_some_and(|number| !is_known(number) && !vertices.contains(&join_words(&line.words[1..]))) =>
            {
                // `goal 4 5` is more likely a list with a typo than an edge.
                Ok(is_known(first) || !other.is_numeric())
            }
            _ if is_known(first) && other.text != first.text => ambiguous,
            _ => Ok(false),
        }
    }
}

/// Returns `true` if `line` is a `start`, `goal` or `h` directive regardless of the other lines.
pub fn is_directive(line: &Line) -> bool {
    match (Keyword::from_line(line), line.words.as_slice()) {
        (Some(Keyword::H), [first, name, _, ..]) => first.text != "H" && name.before == Delimiter::Colon,
        (Some(Keyword::Start | Keyword::Goal), [_, name, rest @ ..]) => {
            name.before >= Delimiter::Colon && !rest.last().is_some_and(Word::is_numeric)
                || rest.is_empty() && !name.is_numeric()
        }
        _ => false,
    }
}

/// Parses the `words` of a `start` or `goal` line. `find` resolves a name.
pub fn parse_vertex_list(
    words: &[Word],
    find: impl Fn(&str) -> Option<VertexId>,
) -> Result<Vec<VertexId>, ParseErrorKind> {
    let mut vertices = Vec::new();
    for field in words.chunk_by(can_join) {
        if let Some(vertex) = find(&join_words(field)) {
            vertices.push(vertex);
            continue;
        }
        for word in field {
            vertices.push(find(&word.text).ok_or_else(|| ParseErrorKind::UnknownVertex(word.text.to_string()))?);
        }
    }
    Ok(vertices)
}

/// Parses the `words` of an `h` line. `find` resolves a name.
pub fn parse_h_values(
    mut words: &[Word],
    find: impl Fn(&str) -> Option<VertexId>,
) -> Result<Vec<(VertexId, Cost)>, ParseErrorKind> {
    let mut values = Vec::new();
    while let Some(field) = words[..words.len().min(MAX_NAME_WORDS)].chunk_by(can_join).next() {
        let find_prefix = |length: usize| Some((find(&join_words(&field[..length]))?, length));
        let has_value = |&(_, length): &(VertexId, usize)| words.get(length).is_some_and(Word::is_numeric);
        let names = (1..=field.len()).rev().filter_map(find_prefix);
        let Some((vertex, length)) = names.clone().find(has_value).or_else(|| names.clone().next()) else {
            let length = 1 + field[1..].iter().take_while(|word| !word.is_numeric()).count();
            return Err(ParseErrorKind::UnknownVertex(join_words(&field[..length])));
        };
        let value = words.get(length).ok_or_else(|| ParseErrorKind::MissingH(join_words(&field[..length])))?;
        values.push((vertex, value.cost()?));
        words = match &words[length + 1..] {
            [digits] if digits.before == Delimiter::DigitComma => {
                return Err(ambiguous_comma_error(value, digits));
            }
            [next, rest @ ..] if repeats_h(next, rest) => rest,
            rest => rest,
        };
    }
    Ok(values)
}

/// Returns `true` if `word` repeats the keyword, as in `h(A) = 4, h(B) = 2` but not in `h: g: 4, h: 2`.
fn repeats_h(word: &Word, rest: &[Word]) -> bool {
    let follows_colon = |name: &Word| name.before == Delimiter::Colon;
    let is_value = |name: &Word| name.is_numeric() && rest.get(1).is_none_or(|next| next.before != Delimiter::Equals);
    !word.is_quoted
        && Keyword::from_word(&word.text) == Some(Keyword::H)
        && rest.first().is_some_and(|name| follows_colon(name) && !is_value(name))
}

/// Returns `true` if `line` only marks the end of the input. A quoted marker is a vertex name.
pub fn is_end_marker(line: &str) -> bool {
    const END_MARKERS: [&str; 5] = ["endofinput", "end", "eof", "endoffile", "结束"];
    line.len() < 30 && !line.contains('"') && END_MARKERS.contains(&crate::import::common::fold_name(line).as_str())
}

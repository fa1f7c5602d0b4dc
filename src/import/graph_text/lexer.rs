//! Splits a line into words, and records the delimiter before each.

use crate::import::common;
use crate::import::common::ParseErrorKind;
use crate::problems::graph::MAX_VERTICES;
use crate::problems::text_input;
use crate::search::{Cost, CostError};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkDirection {
    Both,
    Forward,
    Backward,
}

/// The delimiter between two words. If there are several, the greatest variant applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Delimiter {
    /// The words may be parts of one name.
    Space,
    /// A comma and nothing else, between digits: the words may be parts of one number.
    DigitComma,
    /// A comma, a tab, a closing bracket or the like.
    Comma,
    /// A colon or an opening bracket.
    Colon,
    Equals,
    Link(LinkDirection),
}

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: Cow<'a, str>,
    pub is_quoted: bool,
    pub before: Delimiter,
}

pub struct Line<'a> {
    pub words: Vec<Word<'a>>,
    /// The delimiter after the last word.
    pub end: Delimiter,
    /// The number of brackets that are still open at the end of the line.
    pub open_bracket_count: usize,
}

impl Line<'_> {
    pub fn has_connector(&self) -> bool {
        self.words.iter().any(|word| matches!(word.before, Delimiter::Link(_)))
    }
}

impl Word<'_> {
    /// Returns `true` if the word is unquoted and starts like a number, even an invalid one.
    pub fn is_numeric(&self) -> bool {
        !self.is_quoted && common::looks_numeric(&self.text)
    }

    pub fn cost(&self) -> Result<Cost, ParseErrorKind> {
        common::parse_cost(&self.text)
    }
}

/// Returns `true` if the consecutive words `first` and `second` may belong to one name.
pub fn can_join(first: &Word, second: &Word) -> bool {
    second.before == Delimiter::Space && !first.is_quoted && !second.is_quoted
}

pub fn join_words(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_ref()).collect::<Vec<_>>().join(" ")
}

/// Returns the error for a number like `1,200`, whose comma may be a thousands or a decimal separator.
pub fn ambiguous_comma_error(first: &Word, second: &Word) -> ParseErrorKind {
    ParseErrorKind::Cost { error: CostError::NotANumber, found: format!("{},{}", first.text, second.text) }
}

pub fn normalize_symbol(c: char) -> char {
    match c {
        '》' | '→' | '⇒' | '⟶' | '➔' | '➜' => '>',
        '《' | '←' | '⇐' | '⟵' => '<',
        '⇔' | '⟷' | '⇄' | '⇆' => '↔',
        '‐' | '‑' | '─' => '-',
        '\u{200B}' => ' ',
        _ => text_input::normalize_char(c),
    }
}

/// Returns the delimiter at the start of `text` and its length in bytes.
fn scan_delimiter(text: &str, in_word: bool) -> Option<(Delimiter, usize)> {
    let first = text.chars().next()?;
    let delimiter = match normalize_symbol(first) {
        '-' | '=' | '<' | '>' | '↔' => return scan_operator(text, in_word),
        ',' | ';' | '|' | '\t' | ')' | ']' | '}' => Delimiter::Comma,
        ':' | '(' | '[' | '{' => Delimiter::Colon,
        c if c.is_whitespace() => Delimiter::Space,
        _ => return None,
    };
    Some((delimiter, first.len_utf8()))
}

/// Scans an arrow, dash or equals sign at the start of `text`. Returns `None` for a hyphen or a minus sign, which is
/// part of a word.
fn scan_operator(text: &str, in_word: bool) -> Option<(Delimiter, usize)> {
    let after = text.trim_start_matches(|c| matches!(normalize_symbol(c), '-' | '=' | '<' | '>' | '↔'));
    let mut operator = &text[..text.len() - after.len()];
    let contains = |operator: &str, symbol: char| operator.chars().any(|c| normalize_symbol(c) == symbol);
    let digit_follows = after.starts_with(|c| matches!(normalize_symbol(c), '0'..='9' | '.'));
    if operator.chars().map(normalize_symbol).eq(['-']) {
        let word_follows =
            !after.is_empty() && scan_delimiter(after, false).is_none() && !after.starts_with(['"', '“']);
        if digit_follows || (in_word && word_follows) {
            return None;
        }
    } else if digit_follows && (contains(operator, '=') || contains(operator, '>')) {
        operator = operator.strip_suffix(|c| normalize_symbol(c) == '-').unwrap_or(operator);
    }
    let delimiter = match (contains(operator, '<'), contains(operator, '>')) {
        (false, true) => Delimiter::Link(LinkDirection::Forward),
        (true, false) => Delimiter::Link(LinkDirection::Backward),
        (false, false) if contains(operator, '=') => Delimiter::Equals,
        _ => Delimiter::Link(LinkDirection::Both),
    };
    Some((delimiter, operator.len()))
}

/// If `text` starts with a quote, returns the quoted name and the remaining text.
fn scan_quoted_name(text: &str) -> Option<Result<(Cow<'_, str>, &str), ParseErrorKind>> {
    const DOUBLE_QUOTES: &[char] = &['“', '”', '"', '＂'];
    let mut chars = text.chars();
    let closers: &[char] = match chars.next()? {
        '"' if text[1..].contains('"') => {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
            let name = strings.next()?.map_err(|_| ParseErrorKind::InvalidQuotes);
            return Some(name.map(|name| (name.into(), &text[strings.byte_offset()..])));
        }
        opener if DOUBLE_QUOTES.contains(&opener) => DOUBLE_QUOTES,
        '\'' | '‘' => &['\'', '’'],
        '「' => &['」'],
        _ => return None,
    };
    Some(
        chars.as_str().split_once(closers).map(|(name, rest)| (name.into(), rest)).ok_or(ParseErrorKind::InvalidQuotes),
    )
}

/// Returns `true` if `rest` starts a comment. A spreadsheet's `#N/A` in the cost column does not, or the edge would
/// silently cost 1.
fn is_comment(rest: &str, line: &Line) -> bool {
    let is_cell = line.words.len() == 2 && line.end == Delimiter::Comma;
    let is_error = is_cell && rest.chars().nth(1).is_some_and(char::is_alphabetic);
    text_input::is_comment(rest) && !is_error && (line.words.is_empty() || !rest.starts_with('%'))
}

pub fn tokenize_line(mut rest: &str) -> Result<Line<'_>, ParseErrorKind> {
    let mut line = Line { words: Vec::new(), end: Delimiter::Space, open_bracket_count: 0 };
    while !rest.is_empty() && !is_comment(rest, &line) {
        if line.words.len() > 4 * MAX_VERTICES {
            return Err(ParseErrorKind::TooManyVertices);
        }
        if let Some((delimiter, length)) = scan_delimiter(rest, false) {
            line.end = line.end.max(delimiter);
            match rest.chars().next().map(normalize_symbol) {
                Some('(' | '[' | '{') => line.open_bracket_count += 1,
                Some(')' | ']' | '}') => line.open_bracket_count = line.open_bracket_count.saturating_sub(1),
                _ => {}
            }
            rest = &rest[length..];
            continue;
        }
        let before = std::mem::replace(&mut line.end, Delimiter::Space);
        if let Some(quoted_name) = scan_quoted_name(rest) {
            let (text, after) = quoted_name?;
            line.words.push(Word { text, is_quoted: true, before });
            rest = after;
            // After a quoted name, a dash is a connector even before a digit.
            if let Some(after) = rest.strip_prefix(|c| normalize_symbol(c) == '-')
                && scan_delimiter(rest, false).is_none()
            {
                line.end = Delimiter::Link(LinkDirection::Both);
                rest = after;
            }
            continue;
        }
        let end = rest.char_indices().skip(1).find(|&(offset, _)| scan_delimiter(&rest[offset..], true).is_some());
        let (text, after) = rest.split_at(end.map_or(rest.len(), |(offset, _)| offset));
        line.words.push(Word { text: text.into(), is_quoted: false, before });
        rest = after;
        let is_digit = |c| normalize_symbol(c).is_ascii_digit();
        if let Some(after) = rest.strip_prefix(',')
            && text.ends_with(is_digit)
            && after.starts_with(is_digit)
        {
            line.end = Delimiter::DigitComma;
            rest = after;
        }
    }
    Ok(line)
}

//! Tokenizes DOT.

use crate::import::common::{ParseError, ParseErrorKind, at_line};

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.' || !c.is_ascii() && !c.is_whitespace()
}

/// Returns the byte length of the first token of `text`, or `None` if it is an unterminated string or comment.
fn token_length(text: &str) -> Option<usize> {
    let scan = |from: usize, predicate: fn(char) -> bool| {
        from + text[from..].find(|c| !predicate(c)).unwrap_or(text.len() - from)
    };
    let mut depth = 0;
    let mut is_escaped = false;
    let first = text.chars().next()?;
    Some(match first {
        _ if first.is_whitespace() => scan(0, char::is_whitespace),
        _ if text.starts_with("/*") => text[2..].find("*/")? + 4,
        _ if text.starts_with("//") || first == '#' || text.starts_with("```") => scan(0, |c| c != '\n'),
        _ if text.starts_with("->") || text.starts_with("--") => 2,
        '"' => {
            let is_closing_char = |c: char| {
                let is_closing_char = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_closing_char
            };
            text[1..].find(is_closing_char)? + 2
        }
        '<' => {
            let is_closing_char = |c: char| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            };
            text.find(is_closing_char)? + 1
        }
        '-' => scan(1, is_word_char),
        _ if is_word_char(first) => scan(0, is_word_char),
        _ => first.len_utf8(),
    })
}

/// Returns the tokens of `rest` with their line numbers, skipping whitespace and comments.
pub fn tokenize(mut rest: &str) -> impl Iterator<Item = Result<(usize, &str), ParseError>> {
    let mut line = 1;
    let all_tokens = std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let length = token_length(rest);
        let first = line;
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        line += token.matches('\n').count();
        Some(length.map(|_| (first, token)).ok_or_else(|| at_line(first)(ParseErrorKind::UnexpectedEnd)))
    });
    let is_trivia = |token: &str| {
        token.starts_with(char::is_whitespace)
            || ["/*", "//", "#", "```"].iter().any(|prefix| token.starts_with(prefix))
    };
    all_tokens.filter(move |token| !token.as_ref().is_ok_and(|(_, token)| is_trivia(token)))
}

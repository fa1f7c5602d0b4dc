//! Splits a line of a trace, or the name of a state, into tokens.

use super::keywords::measure_chinese_keyword;
use crate::i18n::is_han;
use crate::problems::text_input::normalize_char;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Letters and digits, a signed or decimal number, one Han character or keyword, or an empty pair of brackets.
    Word,
    Open,
    Close,
    /// A comma, a semicolon, a bar, a tab or an arrow.
    Separator,
    /// `:` or `=`.
    Assign,
    /// Any other character, which may be part of a name.
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The byte offset in the line.
    pub offset: usize,
}

/// The text of the token for any empty pair of brackets.
const EMPTY_LIST: &str = "()";

impl Token<'_> {
    pub fn is_number(&self) -> bool {
        let digits = self.text.trim_start_matches('-');
        digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
    }

    /// Returns `true` if the token distinguishes one name from another in every notation.
    pub fn is_significant(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Symbol)
    }

    pub fn is_bracket(&self) -> bool {
        matches!(self.kind, TokenKind::Open | TokenKind::Close)
    }
}

/// Replaces the full-width and typographic characters of `line`, and removes invisible ones and colour codes.
pub fn normalize_line(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && !line.contains('\u{1B}') {
        return line.into();
    }
    let mut parts = line.split("\u{1B}[");
    let uncoloured =
        parts.next().into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text)));
    let visible =
        uncoloured.flat_map(str::chars).filter(|c| !matches!(c, '\u{200B}'..='\u{200F}' | '\u{FE0F}' | '\u{FEFF}'));
    visible.map(|c| if matches!(c, '‘' | '’') { '\'' } else { normalize_char(c) }).collect::<String>().into()
}

/// Returns the length of the word that starts `text`.
fn measure_word(text: &str) -> usize {
    let is_digit_at = |offset: usize| text.as_bytes().get(offset).is_some_and(u8::is_ascii_digit);
    let is_in_word = |&(offset, c): &(usize, char)| {
        let is_combining_mark = ('\u{300}'..='\u{36F}').contains(&c);
        let is_decimal_point = c == '.' && offset > 0 && is_digit_at(offset - 1) && is_digit_at(offset + 1);
        // C++ prints a million as `1e+06`.
        let is_exponent_sign = || {
            c == '+'
                && offset > 1
                && is_digit_at(offset - 2)
                && text[..offset].ends_with(['e', 'E'])
                && is_digit_at(offset + 1)
        };
        offset == 0 || is_exponent_sign() || c.is_alphanumeric() && !is_han(c) || is_combining_mark || is_decimal_point
    };
    text.char_indices().find(|entry| !is_in_word(entry)).map_or(text.len(), |(offset, _)| offset)
}

/// Returns the kind and the length of the token that starts `rest` with `first`. `follows_word` says whether a word
/// or a closing bracket directly precedes it.
fn measure_token(rest: &str, first: char, follows_word: bool) -> (TokenKind, usize) {
    let after_first = &rest[first.len_utf8()..];
    let kind = match first {
        '-' | '=' if after_first.trim_start_matches(first).starts_with('>') => {
            return (TokenKind::Separator, rest.len() - rest.trim_start_matches(first).len() + 1);
        }
        '-' if !follows_word && after_first.starts_with(|c: char| c.is_ascii_digit()) => {
            return (TokenKind::Word, measure_word(rest));
        }
        // A rule such as `-----` is one token, so that it is scanned once.
        '-' | '=' if after_first.starts_with(first) => {
            return (TokenKind::Symbol, rest.len() - rest.trim_start_matches(first).len());
        }
        '(' | '[' | '{' => TokenKind::Open,
        ')' | ']' | '}' => TokenKind::Close,
        ',' | ';' | '|' | '\t' | '→' | '⇒' | '⇨' | '⟶' | '➔' | '➜' | '➝' | '➡' | '⮕' => {
            TokenKind::Separator
        }
        ':' | '=' => TokenKind::Assign,
        _ if is_han(first) => return (TokenKind::Word, measure_chinese_keyword(rest).unwrap_or(first.len_utf8())),
        _ if first.is_alphanumeric() => return (TokenKind::Word, measure_word(rest)),
        _ => TokenKind::Symbol,
    };
    (kind, first.len_utf8())
}

/// Returns the tokens of the normalized `line`, without spaces and quotes. A prime, as in `A'`, is a symbol.
pub fn tokenize(line: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut offset = 0;
    let mut follows_word = false;
    let mut is_in_single_quotes = false;
    while let Some(first) = line[offset..].chars().next() {
        let is_single_quote = first == '\'' && (is_in_single_quotes || !follows_word);
        is_in_single_quotes ^= is_single_quote;
        if is_single_quote || matches!(first, '"' | '`') || first != '\t' && first.is_whitespace() {
            offset += first.len_utf8();
            follows_word = false;
            continue;
        }
        let (kind, length) = measure_token(&line[offset..], first, follows_word);
        match tokens.last_mut() {
            Some(last) if (last.kind, kind) == (TokenKind::Open, TokenKind::Close) => {
                *last = Token { kind: TokenKind::Word, text: EMPTY_LIST, ..*last };
            }
            _ => tokens.push(Token { kind, text: &line[offset..offset + length], offset }),
        }
        offset += length;
        follows_word = matches!(kind, TokenKind::Word | TokenKind::Close);
    }
    tokens
}

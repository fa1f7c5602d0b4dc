//! The formula lexer. It accepts the full-width characters that Chinese input methods produce.

use super::{FormulaErrorKind, MAX_FORMULA, Operation};
use crate::search::Cost;
use std::ops::Range;

pub type SpannedToken = (Range<usize>, Token);
pub type SpannedError = (Range<usize>, FormulaErrorKind);

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Number(Cost),
    Name,
    Function(Operation),
    Sign(Operation),
    Open,
    Close,
    Comma,
}

/// Returns the ASCII equivalent of a full-width or typographic character `c`, and any other character unchanged.
pub fn normalize_char(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '\u{3000}' | '\u{A0}' | '\u{FEFF}' => ' ',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' | '–' | '—' => '-',
        '“' | '”' => '"',
        _ => c,
    }
}

pub fn fold_char(c: char) -> char {
    normalize_char(c).to_ascii_lowercase()
}

/// Returns the offset after `pattern` if `chars` matches it at `start`, ignoring whitespace.
fn match_pattern(chars: &[char], start: usize, pattern: &str) -> Option<usize> {
    pattern.chars().try_fold(start, |offset, expected| {
        let next = (offset..chars.len()).find(|&next| !chars[next].is_whitespace())?;
        (chars[next] == expected).then_some(next + 1)
    })
}

/// Returns the offset after an optional `(n)` or `(x)` at `start`, since textbooks write `W(n)` for `W`.
fn skip_node_argument(chars: &[char], start: usize) -> usize {
    match_pattern(chars, start, "(n)").or_else(|| match_pattern(chars, start, "(x)")).unwrap_or(start)
}

/// Returns the offset in `text` after any `f =` or `h =` prefix, and the tokens from there.
pub fn tokenize(text: &str) -> Result<(usize, Vec<SpannedToken>), SpannedError> {
    let chars: Vec<char> = text.chars().take(MAX_FORMULA + 1).map(fold_char).collect();
    if chars.len() > MAX_FORMULA {
        return Err((MAX_FORMULA..text.chars().count(), FormulaErrorKind::TooLong));
    }
    let match_prefix =
        |letter| match_pattern(&chars, skip_node_argument(&chars, match_pattern(&chars, 0, letter)?), "=");
    let start = match_prefix("f").or_else(|| match_prefix("h")).unwrap_or(0);
    let mut offset = start;
    let mut tokens = Vec::new();
    while let Some(&first) = chars.get(offset) {
        let take_run =
            |predicate: fn(&char) -> bool| offset..offset + chars[offset..].iter().take_while(|c| predicate(c)).count();
        let range = match first {
            '0'..='9' | '.' => take_run(|c| c.is_ascii_digit() || *c == '.'),
            _ if first.is_alphabetic() => take_run(|c| c.is_alphanumeric() || *c == '_'),
            _ => offset..offset + 1,
        };
        offset = range.end;
        if !first.is_whitespace() {
            let lexeme: String = chars[range.clone()].iter().collect();
            let token = parse_token(first, &lexeme).map_err(|kind| (range.clone(), kind))?;
            if token == Token::Name {
                offset = skip_node_argument(&chars, offset);
            }
            tokens.push((range, token));
        }
    }
    Ok((start, tokens))
}

fn parse_token(first: char, lexeme: &str) -> Result<Token, FormulaErrorKind> {
    Ok(match first {
        '0'..='9' | '.' => {
            let number = lexeme.parse().map_err(|_| FormulaErrorKind::BadNumber)?;
            Token::Number(Cost::from_f64(number).map_err(|_| FormulaErrorKind::LargeNumber)?)
        }
        '+' => Token::Sign(Operation::Add),
        '-' => Token::Sign(Operation::Subtract),
        '*' | '×' | '·' | '⋅' | '∗' => Token::Sign(Operation::Multiply),
        '(' => Token::Open,
        ')' => Token::Close,
        ',' => Token::Comma,
        '/' | '÷' => return Err(FormulaErrorKind::Division),
        _ if lexeme == "max" => Token::Function(Operation::Max),
        _ if lexeme == "min" => Token::Function(Operation::Min),
        _ if first.is_alphabetic() => Token::Name,
        _ => return Err(FormulaErrorKind::Character),
    })
}

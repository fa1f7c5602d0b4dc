//! Recognizes the parts of a line that are not states: numbering, labels and values such as `f=417`.

use super::keywords::{Keyword, find_keyword};
use super::tokens::{Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// This many tokens are to be ignored.
    Skip(usize),
    /// The rest of the line is to be ignored.
    Rest,
    /// One token, which is this keyword.
    Keyword(Keyword),
}

/// Returns `true` if `word` is a conventional symbol of a node's value.
pub fn is_value_symbol(word: &str) -> bool {
    matches!(word, "f" | "g" | "h" | "d" | "F" | "G" | "H")
}

/// Returns the number of tokens of the numbering that starts `tokens`: `3:`, `3.`, `3)`, `#3` or `[3]`.
pub fn measure_numbering(tokens: &[Token]) -> usize {
    let is_number_at = |index: usize| tokens.get(index).is_some_and(Token::is_number);
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    match [0, 1, 2].map(text_at) {
        [_, ":" | "." | ")", _] if is_number_at(0) => 2,
        ["#", ..] if is_number_at(1) => 2,
        ["[", _, "]"] if is_number_at(1) => 3,
        _ => 0,
    }
}

/// Returns the number of tokens of the value that starts `tokens`, such as `5` or `2 + 3 = 5`, or 0 if there is none.
fn measure_numeric_value(tokens: &[Token]) -> usize {
    if !tokens.first().is_some_and(|token| token.is_number() || token.text.eq_ignore_ascii_case("inf")) {
        return 0;
    }
    let is_term = |[operator, operand]: &&[Token; 2]| matches!(operator.text, "+" | "*" | "=") && operand.is_number();
    1 + 2 * tokens[1..].as_chunks().0.iter().take_while(is_term).count()
}

/// Returns the annotation that starts `tokens`, if there is one. `follows_state` says whether the line has a state
/// before them.
pub fn match_annotation(tokens: &[Token], follows_state: bool) -> Option<Annotation> {
    let (first, rest) = tokens.split_first()?;
    let text_at = |index: usize| tokens.get(index).map_or("", |token| token.text);
    if first.kind != TokenKind::Word {
        return match first.text {
            "#" => Some(Annotation::Skip(1 + measure_numeric_value(rest))),
            // A state's own colon introduces its value or its successors.
            ":" | "=" if follows_state => Some(match measure_numeric_value(rest) {
                0 => Annotation::Rest,
                length => Annotation::Skip(1 + length),
            }),
            _ => None,
        };
    }
    if first.is_number() {
        let is_count = find_keyword(text_at(1)) == Some(Keyword::Plural) || matches!(text_at(1), "步" | "次" | "个");
        return is_count.then_some(Annotation::Skip(2));
    }
    if matches!(first.text, "A" | "IDA") && text_at(1) == "*" {
        return Some(Annotation::Skip(2));
    }
    let keyword = find_keyword(first.text);
    // A key may have an argument, as in `f(n)`.
    let key_length = if (text_at(1), text_at(3)) == ("(", ")") && text_at(4) == "=" { 4 } else { 1 };
    let operator = tokens.get(key_length).filter(|token| token.kind == TokenKind::Assign).map(|token| token.text);
    let value_start = key_length + usize::from(operator.is_some());
    let value_length = measure_numeric_value(&tokens[value_start..]);
    let is_symbol = is_value_symbol(first.text);
    match (keyword, operator) {
        (Some(Keyword::Quantity), _) => Some(Annotation::Skip(value_start + value_length)),
        (Some(Keyword::Label | Keyword::Plural), _) => keyword.map(Annotation::Keyword),
        (Some(_), _) if follows_state => Some(Annotation::Rest),
        (Some(keyword), _) => Some(Annotation::Keyword(keyword)),
        (None, None) => None,
        (None, Some(operator)) if value_length > 0 && (operator == "=" || is_symbol || follows_state) => {
            Some(Annotation::Skip(value_start + value_length))
        }
        (None, Some(_)) if follows_state => Some(Annotation::Rest),
        (None, Some(_)) => Some(Annotation::Skip(value_start)),
    }
}

/// Returns `true` if `lines` are numbered consecutively, apart from any that do not begin with a number.
pub fn has_number_column<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let parse_number = |line: &str| {
        let (number, rest) = line.trim().split_once(|c: char| !c.is_ascii_digit())?;
        number.parse::<u64>().ok().filter(|_| !rest.is_empty())
    };
    let mut numbers = lines.filter_map(parse_number).peekable();
    let Some(first @ ..=1) = numbers.next() else { return false };
    numbers.peek().is_some() && numbers.zip(first + 1..).all(|(number, expected)| number == expected)
}

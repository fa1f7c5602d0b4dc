//! A recursive-descent parser for expressions such as `(AB + CD)/BC`.

use super::expression::{MAX_SYMBOLS, Symbol};
use crate::i18n::Message;
use crate::problems::text_input::normalize_char;

/// Longer text, in characters, is rejected without parsing. This also bounds the recursion depth.
const MAX_TEXT_LENGTH: usize = 200;
const MAX_NUMBER: u8 = 99;

/// A symbol, before the atoms of both expressions are numbered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Sign(Symbol),
    Atom(String),
}

/// Parses `text` and returns its tokens in prefix order.
pub fn parse(text: &str) -> Result<Vec<Token>, Message> {
    if text.chars().count() > MAX_TEXT_LENGTH {
        return Err(Message::new("formula.too_long").count(MAX_TEXT_LENGTH));
    }
    let normalize = |c| match c {
        '·' | '⋅' | '•' => '·',
        '×' => '*',
        '÷' => '/',
        '[' | '{' => '(',
        ']' | '}' => ')',
        c => normalize_char(c),
    };
    let mut parser = Parser { chars: text.chars().map(normalize).collect(), offset: 0 };
    let tokens = parser.parse_sum()?;
    match parser.peek() {
        Some(')') => Err(parser.error_at_offset("algebra.unopened")),
        Some(_) => Err(parser.error_at_offset("algebra.character")),
        None if tokens.len() > MAX_SYMBOLS => Err(Message::new("algebra.too_long").count(MAX_SYMBOLS.div_ceil(2))),
        None => Ok(tokens),
    }
}

struct Parser {
    chars: Vec<char>,
    offset: usize,
}

type ParseResult = Result<Vec<Token>, Message>;

fn build_binary(sign: Symbol, left: Vec<Token>, right: Vec<Token>) -> Vec<Token> {
    [vec![Token::Sign(sign)], left, right].concat()
}

impl Parser {
    fn peek(&mut self) -> Option<char> {
        self.offset += self.chars[self.offset..].iter().take_while(|c| c.is_whitespace()).count();
        self.chars.get(self.offset).copied()
    }

    fn consume_one_of(&mut self, candidates: &str) -> Option<char> {
        let next = self.peek().filter(|&c| candidates.contains(c))?;
        self.offset += 1;
        Some(next)
    }

    fn error_at_offset(&self, key: &'static str) -> Message {
        let error = Message::new(key).with("found", self.chars.get(self.offset).unwrap_or(&' ')).count(MAX_NUMBER);
        Message::new("formula.at").count(self.offset + 1).with_message("cause", error)
    }

    /// Parses a left-associative chain of `operand`s, separated by the characters in `operators`.
    fn parse_chain(&mut self, operators: &str, operand: fn(&mut Parser) -> ParseResult) -> ParseResult {
        let mut left = operand(self)?;
        while let Some(sign) = self.consume_one_of(operators).and_then(Symbol::from_char) {
            left = build_binary(sign, left, operand(self)?);
        }
        Ok(left)
    }

    fn parse_sum(&mut self) -> ParseResult {
        self.parse_chain("+-", |parser| parser.parse_chain("*/", Parser::parse_implicit_product))
    }

    /// Parses factors that are juxtaposed or separated by `·`. This product binds tighter than `/`.
    fn parse_implicit_product(&mut self) -> ParseResult {
        let mut left = self.parse_factor()?;
        while self.consume_one_of("·").is_some() || self.peek().is_some_and(|c| c == '(' || c.is_alphanumeric()) {
            left = build_binary(Symbol::TIMES, left, self.parse_factor()?);
        }
        Ok(left)
    }

    fn parse_factor(&mut self) -> ParseResult {
        if self.consume_one_of("(").is_some() {
            let inner = self.parse_sum()?;
            let key = if self.peek().is_some() { "algebra.character" } else { "algebra.unclosed" };
            return self.consume_one_of(")").map(|_| inner).ok_or_else(|| self.error_at_offset(key));
        }
        let digits: String = self.chars[self.offset..].iter().take_while(|c| c.is_ascii_digit()).collect();
        let token = match (self.peek(), digits.parse::<u8>()) {
            (_, Ok(1)) => Token::Sign(Symbol::ONE),
            (_, Ok(number @ 2..=MAX_NUMBER)) => Token::Atom(number.to_string()),
            _ if !digits.is_empty() => return Err(self.error_at_offset("algebra.number")),
            (Some(letter), _) if letter.is_alphabetic() => Token::Atom(letter.into()),
            (Some(sign), _) if !"+-*/·)".contains(sign) => return Err(self.error_at_offset("algebra.character")),
            _ => return Err(self.error_at_offset("algebra.operand")),
        };
        self.offset += digits.len().max(1);
        Ok(vec![token])
    }
}

//! Parses expressions. Code that is not a literal, a subscript or a call is reduced to its operands, and a syntax error
//! becomes a node of the tree, so that unrelated code cannot fail an import.

use super::lexer::{Dialect, Lexer, Token, TokenKind};
use super::value::{Call, ParseResult, Value, ValueKind};
use crate::import::common::{MAX_DEPTH, ParseErrorKind, at_line};

/// The maximum number of consecutive subscripts and calls that are kept as a tree.
const MAX_SUFFIX_COUNT: usize = 6;

pub struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    pub token: Token<'a>,
    /// The offset and 0-based column of the previous syntax error, from which the next column is counted.
    last_error: (usize, usize),
}

/// The contents of a pair of brackets.
#[derive(Default)]
pub struct Group<'a> {
    pub items: Vec<Value<'a>>,
    /// The entries written `key: value` or `key=value`.
    pub pairs: Vec<(Value<'a>, Value<'a>)>,
}

impl<'a> Group<'a> {
    fn into_value(mut self, line: u32, opener: char) -> Value<'a> {
        if self.items.is_empty() && (opener == '{' || !self.pairs.is_empty()) {
            return Value::from_pairs(line, self.pairs);
        }
        if !self.pairs.is_empty() {
            // An item among pairs is an error, or an unpacking such as `**other`.
            let to_defect = |item: Value<'a>| match item.kind {
                ValueKind::Text(_) | ValueKind::Bare(_) | ValueKind::List(_) | ValueKind::Map(_) => {
                    Value::new(item.line, ValueKind::Invalid(",", 1))
                }
                _ => item,
            };
            let item = to_defect(self.items.swap_remove(0));
            self.pairs.push((Value::new(item.line, ValueKind::Bare("")), item));
            return Value::from_pairs(line, self.pairs);
        }
        self.items.shrink_to_fit();
        Value::new(line, ValueKind::List(self.items))
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Parser<'a> {
        let mut lexer = Lexer::new(text, dialect);
        Parser { text, token: lexer.next_token(), lexer, last_error: (0, 0) }
    }

    pub fn advance(&mut self) -> Token<'a> {
        std::mem::replace(&mut self.token, self.lexer.next_token())
    }

    pub fn is_at(&self, symbol: char) -> bool {
        matches!(self.token.kind, TokenKind::Symbol(found) if found == symbol)
    }

    pub fn consume(&mut self, symbol: char) -> bool {
        let is_next = self.is_at(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Returns `true` if the next tokens are `{{`, which begin an initializer and not a block.
    pub fn is_at_nested_braces(&self) -> bool {
        self.is_at('{') && self.lexer.clone().next_token().kind == TokenKind::Symbol('{')
    }

    /// Returns a syntax error at the current token.
    pub fn create_invalid(&mut self) -> Value<'a> {
        let (previous_offset, previous_column) = self.last_error;
        let skipped = &self.text[previous_offset..self.token.offset];
        let column = match skipped.rsplit_once('\n') {
            Some((_, line_start)) => line_start.chars().count(),
            None => previous_column + skipped.chars().count(),
        };
        self.last_error = (self.token.offset, column);
        Value::new(self.token.line, ValueKind::Invalid(&self.text[self.token.offset..], column as u32 + 1))
    }

    /// Parses up to the next separator or closing bracket. At `depth` 0, a new line or a block also ends it.
    pub fn parse_expression(&mut self, depth: usize) -> ParseResult<Value<'a>> {
        let line = self.token.line;
        let mut first: Option<Value> = None;
        let mut others = Vec::new();
        let mut has_operator = false;
        let mut invalid = None;
        loop {
            let has_started = first.is_some() || has_operator;
            match self.token.kind {
                TokenKind::End | TokenKind::Symbol(',' | ':' | ';' | '=' | ')' | ']' | '}') => break,
                TokenKind::CompoundAssignment | TokenKind::Define if depth == 0 => break,
                _ if depth == 0 && has_started && self.token.indent.is_some() => break,
                TokenKind::Symbol('{') if depth == 0 && has_started && !has_operator => break,
                TokenKind::Symbol('{') if depth == 0 && !others.is_empty() => break,
                TokenKind::Operator | TokenKind::CompoundAssignment | TokenKind::Define | TokenKind::Symbol('.') => {
                    has_operator = true;
                    self.advance();
                }
                _ => {
                    let follows_literal = !has_operator
                        && others.is_empty()
                        && first.as_ref().is_some_and(|first| first.is_container() || first.as_scalar().is_some());
                    let is_keyword = matches!(self.token.kind, TokenKind::Word("for" | "if" | "in" | "or" | "and"));
                    if follows_literal && !is_keyword {
                        invalid = Some(self.create_invalid());
                    }
                    let operand = self.parse_operand(depth)?;
                    if first.is_none() { first = Some(operand) } else { others.push(operand) }
                }
            }
        }
        Ok(match (invalid, first) {
            (Some(invalid), _) => invalid,
            (_, Some(first)) if others.is_empty() && !has_operator => first,
            (_, None) if !has_operator => self.create_invalid(),
            (_, first) => Value::new(line, ValueKind::Computed(first.into_iter().chain(others).collect())),
        })
    }

    /// Parses the group that the current token opens.
    pub fn parse_group(&mut self, depth: usize) -> ParseResult<Group<'a>> {
        if depth >= MAX_DEPTH {
            return Err(at_line(self.token.line as usize)(ParseErrorKind::TooDeep));
        }
        let opener = self.advance();
        let closer = match opener.kind {
            TokenKind::Symbol('(') => ')',
            TokenKind::Symbol('[') => ']',
            _ => '}',
        };
        let mut group = Group::default();
        let first_token = self.token.clone();
        while !self.consume(closer) {
            match self.token.kind {
                TokenKind::End => {
                    // An unclosed dictionary that begins with a word and no colon has its first error at that word.
                    if let TokenKind::Word(word) = first_token.kind
                        && closer == '}'
                        && group.pairs.is_empty()
                    {
                        let line_start = self.text[..first_token.offset].rsplit('\n').next().unwrap_or_default();
                        let error = ParseErrorKind::Unexpected(line_start.chars().count() + 1, word.into());
                        return Err(at_line(first_token.line as usize)(error));
                    }
                    return Err(at_line(opener.line as usize)(ParseErrorKind::UnexpectedEnd));
                }
                TokenKind::Symbol(')' | ']' | '}') => {
                    group.items.push(self.create_invalid());
                    self.advance();
                    break;
                }
                _ => {}
            }
            let mut item = self.parse_expression(depth + 1)?;
            if self.is_at(':') || self.is_at('=') {
                if let (TokenKind::Symbol('='), ValueKind::Name(keyword)) = (self.advance().kind, &item.kind) {
                    item.kind = ValueKind::Text((*keyword).into());
                }
                group.pairs.push((item, self.parse_expression(depth + 1)?));
            } else {
                group.items.push(item);
            }
            if !self.consume(',') && matches!(self.token.kind, TokenKind::Symbol(':' | '=' | ';')) {
                group.items.push(self.create_invalid());
                self.advance();
            }
        }
        Ok(group)
    }

    fn parse_operand(&mut self, depth: usize) -> ParseResult<Value<'a>> {
        let line = self.token.line;
        let is_allocation = self.token.kind == TokenKind::Word("new")
            && matches!(self.lexer.clone().next_token(), Token { kind: TokenKind::Word(_), indent: None, .. });
        if is_allocation {
            self.advance();
        }
        let mut value = match self.token.kind {
            TokenKind::Symbol(opener @ ('(' | '[' | '{')) => self.parse_group(depth)?.into_value(line, opener),
            TokenKind::UnclosedQuote => {
                let invalid = self.create_invalid();
                self.advance();
                invalid
            }

            _ => Value::new(
                line,
                match self.advance().kind {
                    TokenKind::Word(word) => ValueKind::Name(word),
                    TokenKind::Number(number) => ValueKind::Bare(number),
                    TokenKind::Text(text) => ValueKind::Text(text),
                    _ => ValueKind::Computed(Vec::new()),
                },
            ),
        };
        // The type arguments in `new HashMap<>()`.
        if is_allocation && self.text[self.token.offset..].starts_with('<') {
            while self.token.indent.is_none()
                && !matches!(self.token.kind, TokenKind::Symbol('(' | ';') | TokenKind::End)
            {
                self.advance();
            }
        }
        let mut suffix_count = 0;
        while self.token.indent.is_none() {
            // A bracket after a literal is more likely a missing comma than a subscript or a call.
            let is_literal = value.is_container() || value.as_scalar().is_some();
            let kind = match self.token.kind {
                TokenKind::Symbol('[') if !is_literal || value.pairs().is_some() => {
                    let mut group = self.parse_group(depth)?;
                    let is_single = group.items.len() == 1 && group.pairs.is_empty();
                    let subscript = group.items.pop_if(|_| is_single).unwrap_or_else(|| group.into_value(line, '['));
                    ValueKind::Index([value, subscript].into())
                }
                TokenKind::Symbol('(') if !is_literal => self.parse_call(value, depth)?,
                TokenKind::Symbol('.') => {
                    self.advance();
                    let TokenKind::Word(path) = self.token.kind else { break };
                    self.advance();
                    let name = path.rsplit('.').next().unwrap_or(path);
                    if self.is_at('(') {
                        let Group { items: arguments, pairs: keywords } = self.parse_group(depth)?;
                        ValueKind::Call(Call { receiver: Some(value), name, arguments, keywords }.into())
                    } else {
                        ValueKind::Index([value, Value::new(line, ValueKind::Computed(Vec::new()))].into())
                    }
                }
                _ => break,
            };
            suffix_count += 1;
            value =
                Value::new(line, if suffix_count > MAX_SUFFIX_COUNT { ValueKind::Computed(Vec::new()) } else { kind });
        }
        if is_allocation && matches!(value.kind, ValueKind::Index(_)) {
            // An array without an initializer is filled by assignments.
            return Ok(if self.is_at('{') {
                self.parse_group(depth)?.into_value(line, '[')
            } else {
                Value::new(line, ValueKind::List(Vec::new()))
            });
        }
        Ok(value)
    }

    fn parse_call(&mut self, callee: Value<'a>, depth: usize) -> ParseResult<ValueKind<'a>> {
        let (receiver, name) = match callee.kind {
            ValueKind::Name(path) => match path.rsplit_once('.') {
                Some((receiver, name)) => (Some(Value::new(callee.line, ValueKind::Name(receiver))), name),
                None => (None, path),
            },
            _ => (Some(callee), ""),
        };
        let Group { items: arguments, pairs: keywords } = self.parse_group(depth)?;
        Ok(ValueKind::Call(Call { receiver, name, arguments, keywords }.into()))
    }
}

//! Converts tokens to postfix code, in one pass and without recursion.

use super::lexer::{SpannedError, Token};
use super::{FormulaErrorKind, Instruction, MAX_NESTING, Operation, lexer};
use crate::search::Cost;
use std::ops::Range;

type Code = Vec<Instruction<Range<usize>>>;

/// The operators that await their right operand at one level of bracket nesting.
#[derive(Default)]
struct NestingLevel {
    opening: Range<usize>,
    /// `max` or `min`, and the span of its name.
    function: Option<(Operation, Range<usize>)>,
    /// Whether an earlier argument is on the evaluation stack.
    has_argument: bool,
    sum: Option<Operation>,
    product: Option<Operation>,
    is_negated: bool,
}

impl NestingLevel {
    fn end_factor(&mut self, code: &mut Code) {
        if std::mem::take(&mut self.is_negated) {
            code.extend([Instruction::Number(Cost::MINUS_ONE), Instruction::Apply(Operation::Multiply)]);
        }
        if let Some(operation) = self.product.take() {
            code.push(Instruction::Apply(operation));
        }
    }

    fn end_term(&mut self, code: &mut Code) {
        self.end_factor(code);
        if let Some(operation) = self.sum.take() {
            code.push(Instruction::Apply(operation));
        }
    }

    fn end_argument(&mut self, code: &mut Code) {
        self.end_term(code);
        if let (Some((operation, _)), true) = (&self.function, self.has_argument) {
            code.push(Instruction::Apply(*operation));
        }
    }
}

/// Returns the offset in `text` after any `f =` prefix, and the postfix code.
pub fn parse(text: &str) -> Result<(usize, Code), SpannedError> {
    let (start, tokens) = lexer::tokenize(text)?;
    let length = text.chars().count();
    if tokens.is_empty() {
        return Err((length..length, FormulaErrorKind::Empty));
    }
    let mut code = Code::new();
    let mut level = NestingLevel::default();
    let mut outer_levels = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    let mut expects_operand = true;
    while let Some((range, token)) = tokens.next() {
        match (token, expects_operand) {
            (Token::Number(number), true) => {
                code.push(Instruction::Number(number));
                // As in `3S` or `2(W + P)`.
                expects_operand = matches!(tokens.peek(), Some((_, Token::Name | Token::Function(_) | Token::Open)));
                if expects_operand {
                    level.end_factor(&mut code);
                    level.product = Some(Operation::Multiply);
                }
                continue;
            }
            (Token::Name, true) => code.push(Instruction::Input(range)),
            (Token::Sign(Operation::Subtract), true) => level.is_negated ^= true,
            (Token::Open | Token::Function(_), true) => {
                let mut inner = NestingLevel { opening: range.clone(), ..NestingLevel::default() };
                if let Token::Function(operation) = token {
                    let bracket = tokens.next_if(|(_, next)| *next == Token::Open);
                    inner.opening = bracket.ok_or((range.clone(), FormulaErrorKind::Arguments))?.0;
                    inner.function = Some((operation, range));
                }
                if outer_levels.len() == MAX_NESTING {
                    return Err((inner.opening, FormulaErrorKind::TooDeep));
                }
                outer_levels.push(std::mem::replace(&mut level, inner));
            }
            (_, true) => return Err((range, FormulaErrorKind::ValueExpected)),
            (Token::Sign(Operation::Multiply), false) => {
                level.end_factor(&mut code);
                level.product = Some(Operation::Multiply);
            }
            (Token::Sign(operation), false) => {
                level.end_term(&mut code);
                level.sum = Some(operation);
            }
            (Token::Comma, false) if level.function.is_none() => return Err((range, FormulaErrorKind::StrayComma)),
            (Token::Comma, false) => {
                level.end_argument(&mut code);
                level.has_argument = true;
            }
            (Token::Close, false) => {
                if let (Some((_, name)), false) = (&level.function, level.has_argument) {
                    return Err((name.start..range.end, FormulaErrorKind::Arguments));
                }
                level.end_argument(&mut code);
                level = outer_levels.pop().ok_or((range, FormulaErrorKind::Unopened))?;
            }
            (_, false) => return Err((range, FormulaErrorKind::OperatorExpected)),
        }
        expects_operand = !matches!(token, Token::Name | Token::Close);
    }
    if expects_operand {
        return Err((length..length, FormulaErrorKind::UnexpectedEnd));
    }
    if !outer_levels.is_empty() {
        return Err((level.opening, FormulaErrorKind::Unclosed));
    }
    level.end_term(&mut code);
    Ok((start, code))
}

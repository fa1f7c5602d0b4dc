//! User-defined f and h formulas. A formula is parsed into postfix instructions, and never executed as code.

mod error;
mod lexer;
mod parse;

pub use error::{FormulaError, FormulaErrorKind};
pub use lexer::normalize_char;

use super::Cost;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// The maximum length of a formula, in characters.
pub const MAX_FORMULA: usize = 200;
/// The maximum depth of bracket nesting.
pub const MAX_NESTING: usize = 12;
/// The size of the evaluation stack. Each nesting level holds up to an argument, a term and a factor. The last operand
/// and its sign take two more slots.
const STACK_SIZE: usize = 3 * MAX_NESTING + 4;
/// The size of the evaluation stack for short formulas, which are the common case.
const SHORT_STACK_SIZE: usize = 4;

impl FormulaError {
    fn new(text: &str, range: Range<usize>, kind: FormulaErrorKind) -> FormulaError {
        let found = text.chars().skip(range.start).take(range.len().min(40)).collect();
        FormulaError { range, found, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Max,
    Min,
}

impl Operation {
    /// Returns `None` on overflow. A product is rounded down to six decimal digits.
    #[inline(always)]
    pub fn apply(self, a: Cost, b: Cost) -> Option<Cost> {
        match self {
            Operation::Add => a.checked_add(b),
            Operation::Subtract => a.checked_sub(b),
            Operation::Multiply => a.checked_mul(b),
            Operation::Max => Some(a.max(b)),
            Operation::Min => Some(a.min(b)),
        }
        .filter(|result| result.abs() < Cost::MAX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Instruction<T> {
    Number(Cost),
    Input(T),
    Apply(Operation),
}

/// A syntactically valid formula, whose names [`Formula::bind`] resolves. Cloning is cheap.
///
/// ```
/// use searchlab::search::{Cost, Formula};
/// let formula = Formula::parse("f = 0.1x − max(2, x)").unwrap();
/// let program = formula.bind(|_| Ok(())).unwrap();
/// assert_eq!(program.evaluate(|()| Some(Cost::from_integer(3))).unwrap().to_string(), "-2.7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    text: Rc<str>,
    /// The character offset of the expression, after any `f =` prefix.
    start: usize,
    /// Postfix instructions. A name is stored as its character range in `text`.
    code: Rc<[Instruction<Range<usize>>]>,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Formula, FormulaError> {
        let (start, code) = parse::parse(text).map_err(|(range, kind)| FormulaError::new(text, range, kind))?;
        Ok(Formula { text: text.into(), start, code: code.into() })
    }

    /// Parses a formula that is hard-coded in this crate. Panics if `text` is invalid.
    pub(crate) fn from_static(text: &'static str) -> Formula {
        Formula::parse(text).expect("a built-in formula is well formed")
    }

    /// Returns the original text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Resolves each name with `resolve`, which receives it normalized and in lowercase.
    pub fn bind<T>(
        &self,
        mut resolve: impl FnMut(&str) -> Result<T, FormulaErrorKind>,
    ) -> Result<Program<T>, FormulaError> {
        let bind = |instruction: &Instruction<Range<usize>>| match instruction {
            Instruction::Number(number) => Ok(Instruction::Number(*number)),
            Instruction::Apply(operation) => Ok(Instruction::Apply(*operation)),
            Instruction::Input(range) => {
                let name: String =
                    self.text.chars().skip(range.start).take(range.len()).map(lexer::fold_char).collect();
                let to_error = |kind| FormulaError::new(&self.text, range.clone(), kind);
                resolve(&name).map(Instruction::Input).map_err(to_error)
            }
        };
        self.code.iter().map(bind).collect::<Result<_, _>>().map(Program)
    }
}

/// Writes the expression without any `f =` prefix.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expression: String = self.text.chars().skip(self.start).collect();
        f.write_str(&expression.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// A formula whose names are resolved to inputs of type `T`.
#[derive(Clone, Debug)]
pub struct Program<T>(Vec<Instruction<T>>);

impl<T: Copy> Program<T> {
    /// Returns the program that evaluates to `input`.
    pub fn from_input(input: T) -> Program<T> {
        Program(vec![Instruction::Input(input)])
    }

    pub fn instruction_count(&self) -> usize {
        self.0.len()
    }

    pub fn inputs(&self) -> impl Iterator<Item = T> {
        self.0.iter().filter_map(|instruction| match instruction {
            Instruction::Input(input) => Some(*input),
            _ => None,
        })
    }

    /// Evaluates the program, reading each name's value from `input`. Returns `None` on overflow.
    #[inline]
    pub fn evaluate(&self, input: impl Fn(T) -> Option<Cost>) -> Option<Cost> {
        match self.0[..] {
            [Instruction::Input(only_input)] => input(only_input),
            // Initializing the full stack would take longer than evaluating a short formula. Half its instructions are
            // operands.
            _ if self.0.len() < 2 * SHORT_STACK_SIZE => {
                self.fold_with_stack::<SHORT_STACK_SIZE, _>(|number| number, input, Operation::apply)
            }
            _ => self.fold(|number| number, input, Operation::apply),
        }
    }

    /// Evaluates the program over any value type `V`, such as the static bounds of each subexpression.
    #[inline(never)]
    pub fn fold<V: Copy + Default>(
        &self,
        number: impl Fn(Cost) -> V,
        input: impl Fn(T) -> Option<V>,
        apply: impl Fn(Operation, V, V) -> Option<V>,
    ) -> Option<V> {
        self.fold_with_stack::<STACK_SIZE, V>(number, input, apply)
    }

    #[inline(always)]
    fn fold_with_stack<const N: usize, V: Copy + Default>(
        &self,
        number: impl Fn(Cost) -> V,
        input: impl Fn(T) -> Option<V>,
        apply: impl Fn(Operation, V, V) -> Option<V>,
    ) -> Option<V> {
        let mut top = V::default();
        let mut stack = [V::default(); N];
        let mut stack_len = 0;
        for instruction in &self.0 {
            let value = match *instruction {
                Instruction::Number(value) => number(value),
                Instruction::Input(name) => input(name)?,
                Instruction::Apply(operation) => {
                    stack_len -= 1;
                    top = apply(operation, stack[stack_len], top)?;
                    continue;
                }
            };
            stack[stack_len] = std::mem::replace(&mut top, value);
            stack_len += 1;
        }
        Some(top)
    }
}

//! Expressions in prefix notation, and their packing into a [`StateId`].

use crate::search::StateId;

/// The maximum length of an expression. Each symbol takes four bits, which allows 16 operands.
pub const MAX_SYMBOLS: usize = 31;
/// The maximum number of distinct atoms: variables, and numbers other than 1.
pub const MAX_ATOMS: usize = 10;

/// A 4-bit symbol code. Symbols sort by code, and code 0 terminates a packed expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol(u8);

impl Symbol {
    pub const PLUS: Symbol = Symbol(1);
    pub const MINUS: Symbol = Symbol(2);
    pub const TIMES: Symbol = Symbol(3);
    pub const DIVIDE: Symbol = Symbol(4);
    pub const ONE: Symbol = Symbol(5);

    /// `index` is below [`MAX_ATOMS`].
    pub fn atom(index: usize) -> Symbol {
        Symbol(6 + index as u8)
    }

    pub fn atom_index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(6)
    }

    pub fn from_char(sign: char) -> Option<Symbol> {
        "+-*/1".find(sign).map(|index| Symbol(index as u8 + 1))
    }

    pub fn is_operator(self) -> bool {
        self.0 < Symbol::ONE.0
    }

    pub fn text(self, atoms: &[String]) -> &str {
        self.atom_index().map_or_else(|| ["+", "−", "×", "/", "1"][usize::from(self.0) - 1], |index| &atoms[index])
    }
}

pub fn unpack(state: StateId) -> Vec<Symbol> {
    let nibbles = (0..MAX_SYMBOLS).map(|index| (state.0 >> (124 - 4 * index)) as u8 % 16);
    nibbles.take_while(|&nibble| nibble != 0).map(Symbol).collect()
}

/// Packs `symbols` into a state. Returns `None` if there are more than [`MAX_SYMBOLS`].
pub fn pack(symbols: &[Symbol]) -> Option<StateId> {
    let shifted = symbols.iter().enumerate().map(|(index, symbol)| u128::from(symbol.0) << (124 - 4 * index));
    (symbols.len() <= MAX_SYMBOLS).then(|| StateId(shifted.sum()))
}

/// Returns the prefix of `symbols` that is one complete expression.
pub fn leading_expression(symbols: &[Symbol]) -> &[Symbol] {
    let mut missing_operands = 1;
    let last = symbols.iter().position(|symbol| {
        missing_operands += if symbol.is_operator() { 1 } else { -1 };
        missing_operands == 0
    });
    &symbols[..last.map_or(0, |last| last + 1)]
}

/// Returns the two operands of `expression`, or `None` if it is an atom.
pub fn split_operands(expression: &[Symbol]) -> Option<[&[Symbol]; 2]> {
    let rest = expression.split_first().filter(|(root, _)| root.is_operator())?.1;
    Some(rest.split_at(leading_expression(rest).len()).into())
}

/// Formats `expression` in infix notation that parses to the same tree. Implicit multiplication binds tighter than `/`.
pub fn format_infix(expression: &[Symbol], atoms: &[String]) -> String {
    let precedence = |part: &[Symbol]| match part[0] {
        Symbol::PLUS | Symbol::MINUS => 0,
        Symbol::DIVIDE => 1,
        Symbol::TIMES => 2,
        _ => 3,
    };
    let Some([left, right]) = split_operands(expression) else { return expression[0].text(atoms).into() };
    let format_operand = |part, needs_parentheses: bool| {
        if needs_parentheses { format!("({})", format_infix(part, atoms)) } else { format_infix(part, atoms) }
    };
    let root_precedence = precedence(expression);
    let (left, right) = (
        format_operand(left, precedence(left) < root_precedence),
        format_operand(right, precedence(right) <= root_precedence),
    );
    match expression[0] {
        Symbol::TIMES if right.starts_with(|c: char| c.is_ascii_digit()) => format!("{left}·{right}"),
        Symbol::TIMES => left + &right,
        Symbol::DIVIDE => format!("{left}/{right}"),
        sign => format!("{left} {} {right}", sign.text(atoms)),
    }
}

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction(pub i128, pub i128);

/// Evaluates `expression` with the values `atoms`. Returns `None` on division by zero. Values up to 100 cannot
/// overflow.
pub fn evaluate(expression: &[Symbol], atoms: &[u8]) -> Option<Fraction> {
    let Some([left, right]) = split_operands(expression) else {
        return Some(Fraction(expression[0].atom_index().map_or(1, |index| atoms[index].into()), 1));
    };
    let (Fraction(a, b), Fraction(c, d)) = (evaluate(left, atoms)?, evaluate(right, atoms)?);
    let (numerator, denominator) = match expression[0] {
        Symbol::PLUS => (a * d + c * b, b * d),
        Symbol::MINUS => (a * d - c * b, b * d),
        Symbol::TIMES => (a * c, b * d),
        _ => (a * d, b * c),
    };
    let (mut gcd, mut rest) = (numerator.abs(), denominator.abs());
    while rest != 0 {
        (gcd, rest) = (rest, gcd % rest);
    }
    (denominator != 0).then(|| Fraction(numerator * denominator.signum() / gcd, denominator.abs() / gcd))
}

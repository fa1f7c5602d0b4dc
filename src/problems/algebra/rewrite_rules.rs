//! The rewrite rules, as pairs of prefix patterns in which x, y and z match any expression.

use super::expression::{Symbol, leading_expression};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
pub enum Law {
    #[strum(serialize = "distributive")]
    Distributive,
    #[strum(serialize = "associative")]
    Associative,
    #[strum(serialize = "commutative")]
    Commutative,
    #[strum(serialize = "cancellation")]
    Cancellation,
    /// The inverse of cancellation, applied with each atom in turn. It makes the state space infinite.
    #[strum(serialize = "extension")]
    Extension,
}

pub struct Rule {
    pub law: Law,
    from: &'static str,
    to: &'static str,
}

const fn rule(law: Law, from: &'static str, to: &'static str) -> Rule {
    Rule { law, from, to }
}

/// In operator order. `w` stands for any one atom of the problem.
pub const RULES: &[Rule] = &[
    rule(Law::Distributive, "/+xyz", "+/xz/yz"),
    rule(Law::Distributive, "/-xyz", "-/xz/yz"),
    rule(Law::Distributive, "*x+yz", "+*xy*xz"),
    rule(Law::Distributive, "*x-yz", "-*xy*xz"),
    rule(Law::Distributive, "+/xz/yz", "/+xyz"),
    rule(Law::Distributive, "-/xz/yz", "/-xyz"),
    rule(Law::Distributive, "+*xy*xz", "*x+yz"),
    rule(Law::Distributive, "-*xy*xz", "*x-yz"),
    rule(Law::Associative, "++xyz", "+x+yz"),
    rule(Law::Associative, "+x+yz", "++xyz"),
    rule(Law::Associative, "**xyz", "*x*yz"),
    rule(Law::Associative, "*x*yz", "**xyz"),
    rule(Law::Commutative, "+xy", "+yx"),
    rule(Law::Commutative, "*xy", "*yx"),
    rule(Law::Cancellation, "/*xy*xz", "/yz"),
    rule(Law::Cancellation, "/*xyx", "y"),
    rule(Law::Cancellation, "/x*xy", "/1y"),
    rule(Law::Cancellation, "/xx", "1"),
    rule(Law::Cancellation, "*1x", "x"),
    rule(Law::Cancellation, "/x1", "x"),
    rule(Law::Extension, "/yz", "/*wy*wz"),
];

fn variable_index(variable: char) -> usize {
    variable as usize - 'w' as usize
}

impl Rule {
    pub fn introduces_atom(&self) -> bool {
        self.to.contains('w')
    }

    /// Rewrites `expression`, with `w` bound to `atom`. Returns `None` if the rule does not match at the root.
    pub fn apply(&self, expression: &[Symbol], atom: Symbol) -> Option<Vec<Symbol>> {
        let atom = [atom];
        let mut bindings = [Some(&atom[..]), None, None, None];
        let mut rest = expression;
        for character in self.from.chars() {
            rest = match Symbol::from_char(character) {
                Some(sign) => rest.strip_prefix(&[sign])?,
                None => rest.strip_prefix(
                    *bindings[variable_index(character)].get_or_insert_with(|| leading_expression(rest)),
                )?,
            };
        }
        let mut result = Vec::new();
        for character in self.to.chars() {
            match Symbol::from_char(character) {
                Some(sign) => result.push(sign),
                None => result.extend(bindings[variable_index(character)]?),
            }
        }
        Some(result)
    }

    /// Returns the left and right sides, with w, x, y and z as atoms 0 to 3.
    pub fn sides(&self) -> [Vec<Symbol>; 2] {
        let symbol =
            |character| Symbol::from_char(character).unwrap_or_else(|| Symbol::atom(variable_index(character)));
        [self.from, self.to].map(|side| side.chars().map(symbol).collect())
    }
}

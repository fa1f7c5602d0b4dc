//! Algebraic simplification: rewrite one expression as another. A state is an expression's tree.

mod draft;
mod expression;
mod parse;
mod rewrite_rules;

pub use draft::AlgebraDraft;
pub use expression::{Fraction, MAX_SYMBOLS};
pub use rewrite_rules::Law;

use super::definition::{Expansion, unit_edge};
use super::{BuiltinHeuristic, Naming, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError};
use crate::i18n::Message;
use crate::search::{Cost, Edge, Operator, StateId};
use crate::sort::CompactSort;
use expression::{MAX_ATOMS, Symbol, evaluate, format_infix, leading_expression, pack, unpack};
use parse::Token;
use rewrite_rules::RULES;
use std::rc::Rc;

/// Test values for the variables. The first set is displayed; the others make an accidental equality unlikely.
const TEST_VALUES: [[u8; MAX_ATOMS]; 3] = [
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29],
    [97, 31, 71, 43, 89, 59, 37, 83, 53, 67],
    [41, 79, 23, 100, 47, 61, 94, 19, 73, 86],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Start,
    Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebra {
    /// The variables and numbers of both expressions, sorted.
    atoms: Vec<String>,
    start: StateId,
    target: StateId,
    laws: Vec<Law>,
}

impl Algebra {
    /// The default laws, which are those taught in the course.
    pub const DEFAULT_LAWS: [Law; 4] = [Law::Distributive, Law::Associative, Law::Commutative, Law::Cancellation];

    pub fn new(start: &str, target: &str, laws: &[Law]) -> Result<Algebra, (Endpoint, Message)> {
        let read = |endpoint, text| parse::parse(text).map_err(|error| (endpoint, error));
        let tokens = [read(Endpoint::Start, start)?, read(Endpoint::Target, target)?];
        let atom = |token: &Token| if let Token::Atom(atom) = token { Some(atom.clone()) } else { None };
        let mut atoms: Vec<String> = tokens.iter().flatten().filter_map(atom).collect();
        atoms.compact_sort();
        atoms.dedup();
        if atoms.len() > MAX_ATOMS {
            return Err((Endpoint::Target, Message::new("algebra.too_many").count(MAX_ATOMS)));
        }
        let symbol = |token: &Token| match token {
            Token::Sign(sign) => *sign,
            Token::Atom(atom) => Symbol::atom(atoms.partition_point(|known| known < atom)),
        };
        let [start, target] =
            tokens.map(|tokens| pack(&tokens.iter().map(symbol).collect::<Vec<_>>()).unwrap_or(StateId(0)));
        let algebra = Algebra { atoms, start, target, laws: Vec::new() }.with_laws(laws);
        for (endpoint, state) in [(Endpoint::Start, start), (Endpoint::Target, target)] {
            if (0..TEST_VALUES.len()).all(|trial| algebra.evaluate(state, trial).is_none()) {
                return Err((endpoint, Message::new("algebra.zero")));
            }
        }
        Ok(algebra)
    }

    pub fn with_laws(&self, laws: &[Law]) -> Algebra {
        let mut laws = laws.to_vec();
        laws.compact_sort();
        laws.dedup();
        Algebra { laws, ..self.clone() }
    }

    pub fn laws(&self) -> &[Law] {
        &self.laws
    }

    pub fn endpoint_state(&self, endpoint: Endpoint) -> StateId {
        if endpoint == Endpoint::Start { self.start } else { self.target }
    }

    /// Returns the symbols of `state` in prefix order, each with the index of its parent in the expression tree.
    pub fn to_tree(&self, state: StateId) -> Vec<(&str, Option<usize>)> {
        let symbols = unpack(state);
        let mut pending_parents = Vec::new();
        let to_tree_node = |(index, symbol): (usize, Symbol)| {
            let parent = pending_parents.pop();
            if symbol.is_operator() {
                pending_parents.extend([index; 2]);
            }
            (symbol.text(&self.atoms), parent)
        };
        symbols.into_iter().enumerate().map(to_tree_node).collect()
    }

    /// Returns the value of each atom in test `trial`. A numeric atom has its own value.
    fn atom_values(&self, trial: usize) -> Vec<u8> {
        self.atoms.iter().zip(TEST_VALUES[trial]).map(|(atom, value)| atom.parse().unwrap_or(value)).collect()
    }

    fn evaluate(&self, state: StateId, trial: usize) -> Option<Fraction> {
        evaluate(&unpack(state), &self.atom_values(trial))
    }

    fn describe_assignment(&self, key: &'static str, trial: usize) -> Message {
        let letters = self.atoms.iter().zip(self.atom_values(trial)).filter(|(atom, _)| atom.parse::<u8>().is_err());
        let values = letters.map(|(atom, value)| Message::verbatim(format!("{atom} = {value}"))).collect();
        Message::new(key).with_all("values", values, "join.list")
    }

    /// Describes the value of `state` for test values of its variables. Rewriting preserves that value.
    pub fn describe_value(&self, state: StateId) -> Option<Message> {
        let describe_trial =
            |trial| Some(self.describe_assignment("algebra.worth", trial).with("value", self.evaluate(state, trial)?));
        (0..TEST_VALUES.len()).find_map(describe_trial)
    }

    /// Describes variable values for which the start and the target differ, if a test finds any.
    pub fn find_counterexample(&self) -> Option<Message> {
        (0..TEST_VALUES.len()).find_map(|trial| {
            let (start, target) = (self.evaluate(self.start, trial)?, self.evaluate(self.target, trial)?);
            (start != target)
                .then(|| self.describe_assignment("algebra.unequal", trial).with("start", start).with("target", target))
        })
    }

    /// Returns the compound subexpressions of `symbols` that the target lacks.
    fn find_unmatched_subexpressions<'a>(&self, symbols: &'a [Symbol]) -> impl Iterator<Item = &'a [Symbol]> {
        let target = unpack(self.target);
        (0..symbols.len())
            .map(|offset| leading_expression(&symbols[offset..]))
            .filter(|subexpression| subexpression.len() > 1)
            .filter(move |subexpression| !target.windows(subexpression.len()).any(|window| window == *subexpression))
    }

    /// Returns the compound subexpressions of `state` that the target lacks, in infix notation.
    pub(super) fn format_unmatched_subexpressions(&self, state: StateId) -> Vec<String> {
        let symbols = unpack(state);
        self.find_unmatched_subexpressions(&symbols).map(|unmatched| format_infix(unmatched, &self.atoms)).collect()
    }
}

impl std::fmt::Display for Fraction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.1 == 1 { write!(f, "{}", self.0) } else { write!(f, "{}/{}", self.0, self.1) }
    }
}

impl ProblemDefinition for Algebra {
    fn metadata() -> ProblemMetadata {
        ProblemMetadata {
            naming: Naming::Long,
            ..ProblemMetadata::new(
                "algebra",
                &[BuiltinHeuristic::Unmatched, BuiltinHeuristic::Exact, BuiltinHeuristic::Zero],
            )
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn name(&self, state: StateId) -> String {
        format_infix(&unpack(state), &self.atoms)
    }

    fn short_name(&self, state: StateId) -> String {
        self.name(state).replace(' ', "")
    }

    fn describe_operators(&self) -> Vec<Message> {
        let variables = ["w", "x", "y", "z"].map(String::from);
        let describe_law = |&law: &Law| {
            let sides = RULES
                .iter()
                .filter(|rule| rule.law == law)
                .map(|rule| rule.sides().map(|side| format_infix(&side, &variables)));
            let sides: Vec<[String; 2]> = sides.collect();
            let equations = sides.iter().enumerate().filter_map(|(index, [from, to])| {
                let inverse = sides.iter().position(|other| (&other[0], &other[1]) == (to, from));
                let arrow = if inverse.is_some() { '⇄' } else { '→' };
                inverse.is_none_or(|inverse| inverse > index).then(|| Message::verbatim(format!("{from} {arrow} {to}")))
            });
            Message::new("algebra.rules").with_message("law", Message::from_variant("algebra.law", law)).with_all(
                "rules",
                equations.collect(),
                "algebra.join",
            )
        };
        self.laws
            .iter()
            .map(describe_law)
            .chain([Message::new("algebra.limit").count(MAX_SYMBOLS.div_ceil(2))])
            .collect()
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        Some(Message::from_variant("algebra.step", RULES.get(operator.0 as usize)?.law))
    }
}

impl StateSpace for Algebra {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start]
    }

    fn is_goal(&self, state: StateId) -> bool {
        state == self.target
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        self.expand(state).edges
    }

    /// Applies each rule to each subexpression, in prefix order. Duplicate results are omitted.
    fn expand(&self, state: StateId) -> Expansion {
        let mut reached_size_limit = false;
        let symbols = unpack(state);
        let mut edges: Vec<Edge<StateId>> = Vec::new();
        for offset in (0..symbols.len()).filter(|&offset| symbols[offset].is_operator()) {
            let subexpression = leading_expression(&symbols[offset..]);
            for (index, rule) in RULES.iter().enumerate().filter(|(_, rule)| self.laws.contains(&rule.law)) {
                let letters = (0..if rule.introduces_atom() { self.atoms.len() } else { 1 }).map(Symbol::atom);
                for rewritten in letters.filter_map(|letter| rule.apply(subexpression, letter)) {
                    let to = pack(&[&symbols[..offset], &rewritten, &symbols[offset + subexpression.len()..]].concat());
                    reached_size_limit |= to.is_none();
                    let is_new = |to: &StateId| *to != state && edges.iter().all(|edge| edge.to != *to);
                    if let Some(to) = to.filter(is_new) {
                        edges.push(unit_edge(to, index));
                    }
                }
            }
        }
        Expansion { edges, reached_size_limit }
    }

    /// Counts the compound subexpressions that the target lacks. One rewrite can fix several, so this is inadmissible.
    fn estimate(&self, _: BuiltinHeuristic, state: StateId) -> Cost {
        Cost::from_integer(self.find_unmatched_subexpressions(&unpack(state)).count() as u32)
    }

    fn work_unit_nanos(&self) -> u32 {
        2_000
    }

    fn estimate_nanos(&self, _: BuiltinHeuristic) -> u32 {
        300
    }
}

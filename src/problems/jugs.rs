//! The water jug problem: measure a given volume into the first of two unmarked jugs.

use super::definition::unit_edge;
use super::{BuiltinHeuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError};
use crate::i18n::Message;
use crate::search::{Edge, Operator, StateId};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The capacities `a` and `b`, and `goal`, are within [`Jugs::LITRES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jugs {
    pub a: u8,
    pub b: u8,
    /// The target volume in jug A.
    pub goal: u8,
}

/// The locale keys of the operators, in the order in which they are tried.
const OPERATORS: [&str; 6] =
    ["jugs.fill_a", "jugs.fill_b", "jugs.empty_a", "jugs.empty_b", "jugs.a_into_b", "jugs.b_into_a"];

/// Returns the volumes in jugs A and B, in litres.
pub fn decode_volumes(state: StateId) -> [u8; 2] {
    (state.0 as u16).to_be_bytes()
}

fn encode_state(levels: [u8; 2]) -> StateId {
    StateId(u16::from_be_bytes(levels).into())
}

impl Jugs {
    pub const LITRES: RangeInclusive<u32> = 1..=99;
}

impl ProblemDefinition for Jugs {
    fn metadata() -> ProblemMetadata {
        ProblemMetadata::new("jugs", &[BuiltinHeuristic::Exact, BuiltinHeuristic::Zero])
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        if self.goal > self.a { Err(ValidationError::Custom(Message::new("jugs.too_much"))) } else { Ok(self) }
    }

    fn name(&self, state: StateId) -> String {
        let [a, b] = decode_volumes(state);
        format!("({a},{b})")
    }

    fn describe_operators(&self) -> Vec<Message> {
        let names = OPERATORS.map(Message::new).into();
        vec![Message::new("jugs.operators").with_all("all", names, "join.list"), Message::new("jugs.pouring")]
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        OPERATORS.get(operator.0 as usize).map(|&key| Message::new(key))
    }
}

impl StateSpace for Jugs {
    fn starts(&self) -> Vec<StateId> {
        vec![encode_state([0, 0])]
    }

    fn is_goal(&self, state: StateId) -> bool {
        decode_volumes(state)[0] == self.goal
    }

    fn successors(&self, from: StateId) -> Vec<Edge<StateId>> {
        let [a, b] = decode_volumes(from);
        let (into_b, into_a) = (a.min(self.b - b), b.min(self.a - a));
        let results = [[self.a, b], [a, self.b], [0, b], [a, 0], [a - into_b, b + into_b], [a + into_a, b - into_a]];
        let edges = results.into_iter().enumerate().map(|(operator, to)| unit_edge(encode_state(to), operator));
        edges.filter(|edge| edge.to != from).collect()
    }
}

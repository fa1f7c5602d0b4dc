//! The monkey and the bananas.

use super::definition::unit_edge;
use super::{BuiltinHeuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError};
use crate::i18n::Message;
use crate::search::{Edge, Operator, StateId};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// Floor locations are indexed from 0, and named from `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monkey {
    /// The number of locations: within [`Monkey::LOCATION_COUNTS`], and greater than each of the other fields.
    pub location_count: u8,
    pub monkey: u8,
    pub box_location: u8,
    pub bananas: u8,
}

/// The state (W, x, Y, z).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MonkeyState {
    pub monkey: u8,
    pub is_on_box: bool,
    pub box_location: u8,
    pub has_bananas: bool,
}

impl MonkeyState {
    pub fn from_state(state: StateId) -> MonkeyState {
        let [monkey, on_box, the_box, has_bananas] = (state.0 as u32).to_be_bytes();
        MonkeyState { monkey, is_on_box: on_box == 1, box_location: the_box, has_bananas: has_bananas == 1 }
    }

    fn to_state(self) -> StateId {
        StateId(
            u32::from_be_bytes([self.monkey, self.is_on_box.into(), self.box_location, self.has_bananas.into()]).into(),
        )
    }
}

/// An operator's id is its index in this array times 256, plus the monkey's resulting location.
const OPERATORS: [&str; 4] = ["goto", "pushbox", "climbbox", "grasp"];

impl Monkey {
    pub const LOCATION_COUNTS: RangeInclusive<u32> = 2..=6;

    pub const LOCATION_NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

    pub fn location_name(location: u8) -> &'static str {
        Monkey::LOCATION_NAMES[usize::from(location)]
    }

    pub fn start_state(&self) -> StateId {
        MonkeyState { monkey: self.monkey, is_on_box: false, box_location: self.box_location, has_bananas: false }
            .to_state()
    }

    /// Returns the problem with `location_count` locations. Objects beyond the last location move to it.
    pub fn resized(self, location_count: u8) -> Monkey {
        let [monkey, the_box, bananas] =
            [self.monkey, self.box_location, self.bananas].map(|location| location.min(location_count - 1));
        Monkey { location_count, monkey, box_location: the_box, bananas }
    }
}

impl ProblemDefinition for Monkey {
    fn metadata() -> ProblemMetadata {
        ProblemMetadata::new("monkey", &[BuiltinHeuristic::Exact, BuiltinHeuristic::Zero])
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn name(&self, state: StateId) -> String {
        let current = MonkeyState::from_state(state);
        let [w, y] = [current.monkey, current.box_location].map(Monkey::location_name);
        format!("({w},{},{y},{})", u8::from(current.is_on_box), u8::from(current.has_bananas))
    }

    fn describe_operators(&self) -> Vec<Message> {
        let keys = ["monkey.goto", "monkey.pushbox", "monkey.climbbox", "monkey.grasp"];
        keys.map(|key| Message::new(key).with("c", Monkey::location_name(self.bananas))).into()
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        let [.., operator_index, location] = operator.0.to_be_bytes();
        let name = OPERATORS.get(usize::from(operator_index))?;
        Some(if operator_index < 2 {
            Message::verbatim(format!("{name}({})", Monkey::location_name(location)))
        } else {
            Message::verbatim(name)
        })
    }
}

impl StateSpace for Monkey {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start_state()]
    }

    fn is_goal(&self, state: StateId) -> bool {
        MonkeyState::from_state(state).has_bananas
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let current = MonkeyState::from_state(state);
        let make_edge = |operator_index: usize, to: MonkeyState| {
            unit_edge(to.to_state(), operator_index * 256 + usize::from(to.monkey))
        };
        if current.is_on_box {
            let can_grasp = current.box_location == self.bananas && !current.has_bananas;
            return if can_grasp {
                vec![make_edge(3, MonkeyState { has_bananas: true, ..current })]
            } else {
                Vec::new()
            };
        }
        let other_locations = (0..self.location_count).filter(|&location| location != current.monkey);
        let mut edges: Vec<_> =
            other_locations.clone().map(|location| make_edge(0, MonkeyState { monkey: location, ..current })).collect();
        if current.monkey == current.box_location {
            edges.extend(
                other_locations
                    .map(|location| make_edge(1, MonkeyState { monkey: location, box_location: location, ..current })),
            );
            edges.push(make_edge(2, MonkeyState { is_on_box: true, ..current }));
        }
        edges
    }
}

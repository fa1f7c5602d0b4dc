//! Missionaries and cannibals, who must all cross from the left bank to the right.

use super::definition::unit_edge;
use super::{BuiltinHeuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError};
use crate::i18n::Message;
use crate::search::{Cost, Edge, Operator, StateId};
use std::ops::RangeInclusive;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missionaries {
    /// The total numbers of people, each within [`Missionaries::GROUP_SIZES`].
    pub total: Group,
    /// The boat's capacity, within [`Missionaries::BOAT_CAPACITIES`].
    pub boat_capacity: u8,
}

/// A group of people, on a bank or in the boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group {
    pub missionaries: u8,
    pub cannibals: u8,
}

impl Group {
    fn is_safe(self) -> bool {
        self.missionaries == 0 || self.missionaries >= self.cannibals
    }

    pub fn checked_sub(self, other: Group) -> Option<Group> {
        let missionaries = self.missionaries.checked_sub(other.missionaries)?;
        Some(Group { missionaries, cannibals: self.cannibals.checked_sub(other.cannibals)? })
    }

    fn to_message(self) -> Message {
        let counts = [("missionaries.m", self.missionaries), ("missionaries.c", self.cannibals)];
        let parts = counts.into_iter().filter(|count| count.1 > 0).map(|(key, count)| Message::new(key).count(count));
        Message::joined(parts.collect(), "missionaries.and")
    }
}

/// The state (M, C, B): the group on the left bank, and whether the boat is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RiverState {
    pub left: Group,
    pub has_boat: bool,
}

impl RiverState {
    const GOAL: RiverState = RiverState { left: Group { missionaries: 0, cannibals: 0 }, has_boat: false };

    pub fn from_state(state: StateId) -> RiverState {
        let [_, missionaries, cannibals, boat] = (state.0 as u32).to_be_bytes();
        RiverState { left: Group { missionaries, cannibals }, has_boat: boat == 1 }
    }

    fn to_state(self) -> StateId {
        StateId(u32::from_be_bytes([0, self.left.missionaries, self.left.cannibals, self.has_boat.into()]).into())
    }
}

impl Missionaries {
    pub const GROUP_SIZES: RangeInclusive<u32> = 0..=100;
    pub const BOAT_CAPACITIES: RangeInclusive<u32> = 1..=20;

    pub fn start_state(&self) -> StateId {
        RiverState { left: self.total, has_boat: true }.to_state()
    }

    pub fn other_bank(&self, bank: Group) -> Group {
        self.total.checked_sub(bank).unwrap_or_default()
    }

    /// Returns the safe groups that fit in the boat, by ascending size and then by descending number of missionaries.
    fn loads(&self) -> impl Iterator<Item = Group> {
        let groups_of_size =
            |size| (0..=size).map(move |cannibals| Group { missionaries: size - cannibals, cannibals });
        (1..=self.boat_capacity)
            .flat_map(groups_of_size)
            .filter(|&load| load.is_safe() && self.total.checked_sub(load).is_some())
    }
}

impl ProblemDefinition for Missionaries {
    fn metadata() -> ProblemMetadata {
        ProblemMetadata::new(
            "missionaries",
            &[BuiltinHeuristic::PeopleLeft, BuiltinHeuristic::Exact, BuiltinHeuristic::Zero],
        )
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        match self.total {
            Group { missionaries: 0, cannibals: 0 } => {
                Err(ValidationError::Custom(Message::new("missionaries.nobody")))
            }
            all if !all.is_safe() => Err(ValidationError::Custom(Message::new("missionaries.unsafe"))),
            _ => Ok(self),
        }
    }

    fn name(&self, state: StateId) -> String {
        let RiverState { left, has_boat } = RiverState::from_state(state);
        format!("({},{},{})", left.missionaries, left.cannibals, u8::from(has_boat))
    }

    fn describe_operators(&self) -> Vec<Message> {
        let loads = self.loads().map(Group::to_message).collect();
        vec![
            Message::new("missionaries.loads").with_all("loads", loads, "join.list"),
            Message::new("missionaries.rule"),
        ]
    }

    /// An operator's id is encoded like a state: the boat's load, and whether the boat leaves from the left bank.
    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        let RiverState { left: load, has_boat } = RiverState::from_state(StateId(operator.0.into()));
        Some(
            Message::new(if has_boat { "missionaries.over" } else { "missionaries.back" })
                .with_message("load", load.to_message()),
        )
    }

    fn edge_label(&self, operator: Operator) -> Option<Message> {
        Some(RiverState::from_state(StateId(operator.0.into())).left.to_message())
    }
}

impl StateSpace for Missionaries {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start_state()]
    }

    fn goals(&self) -> Option<Vec<StateId>> {
        Some(vec![RiverState::GOAL.to_state()])
    }

    fn is_goal(&self, state: StateId) -> bool {
        RiverState::from_state(state) == RiverState::GOAL
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let RiverState { left, has_boat } = RiverState::from_state(state);
        let departure_bank = if has_boat { left } else { self.other_bank(left) };
        let cross = |load: Group| {
            let remaining = departure_bank
                .checked_sub(load)
                .filter(|&remaining| remaining.is_safe() && self.other_bank(remaining).is_safe())?;
            let to =
                RiverState { left: if has_boat { remaining } else { self.other_bank(remaining) }, has_boat: !has_boat };
            Some(unit_edge(to.to_state(), RiverState { left: load, has_boat }.to_state().0 as usize))
        };
        self.loads().filter_map(cross).collect()
    }

    fn estimate(&self, _: BuiltinHeuristic, state: StateId) -> Cost {
        let RiverState { left, has_boat } = RiverState::from_state(state);
        Cost::from_integer((left.missionaries + left.cannibals).saturating_sub(2 * u8::from(has_boat)).into())
    }

    /// An expansion tests every load, and most loads of a large boat are unsafe.
    fn work_unit_nanos(&self) -> u32 {
        50 + 5 * u32::from(self.boat_capacity)
    }
}

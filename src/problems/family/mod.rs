//! The family table: find a descendant whose age meets a condition. A state is a person.

mod text_format;

use super::definition::unit_edge;
use super::numeric_condition::{ComparisonOperator, NumericCondition};
use super::{BuiltinHeuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError, text_input};
use crate::i18n::Message;
use crate::search::{Edge, StateId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

pub const MAX_PEOPLE: usize = 2000;
pub const AGES: RangeInclusive<u32> = 0..=9999;
/// The maximum length of a name, in characters.
const MAX_NAME_LENGTH: usize = 40;

/// A row of the family table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    pub age: u32,
    pub children: Vec<String>,
}

/// A validated family table: names are unique, and the parent relation is a forest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyTable {
    rows: Vec<Person>,
    children: Vec<Vec<usize>>,
}

impl FamilyTable {
    /// Validates `rows`. An error includes the index of the invalid row.
    pub fn new(rows: Vec<Person>) -> Result<FamilyTable, (usize, Message)> {
        let row_error = |row: usize, key, name: &str| (row, Message::new(key).with("name", text_input::excerpt(name)));
        let mut row_by_name = FxHashMap::default();
        for (row, Person { name, .. }) in rows.iter().enumerate() {
            if name.is_empty() || name.chars().count() > MAX_NAME_LENGTH || name.contains(text_format::is_separator) {
                return Err((row, row_error(row, "family.bad_name", name).1.count(MAX_NAME_LENGTH)));
            }
            if row_by_name.insert(name.as_str(), row).is_some() {
                return Err(row_error(row, "family.repeated", name));
            }
        }
        let mut parents = vec![None; rows.len()];
        let mut children = vec![Vec::new(); rows.len()];
        for (row, name) in
            rows.iter().enumerate().flat_map(|(row, person)| person.children.iter().map(move |name| (row, name)))
        {
            let child = *row_by_name.get(name.as_str()).ok_or_else(|| row_error(row, "family.no_row", name))?;
            if std::iter::successors(Some(row), |&descendant| parents[descendant]).any(|ancestor| ancestor == child) {
                return Err(row_error(row, "family.circle", name));
            }
            if parents[child].replace(row).is_some() {
                return Err(row_error(row, "family.two_parents", name));
            }
            children[row].push(child);
        }
        if rows.is_empty() { Err((0, Message::new("family.nobody"))) } else { Ok(FamilyTable { rows, children }) }
    }

    pub fn rows(&self) -> &[Person] {
        &self.rows
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|person| person.name == name)
    }

    /// Returns the ascending indices of the rows whose name is not in `other`.
    fn list_rows_missing_from(&self, other: &FamilyTable) -> Vec<usize> {
        let other_names: FxHashSet<&str> = other.rows.iter().map(|person| person.name.as_str()).collect();
        (0..self.rows.len()).filter(|&row| !other_names.contains(self.rows[row].name.as_str())).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub people: FamilyTable,
    /// The row index of the person whose descendants are searched.
    pub start: usize,
    pub age: NumericCondition,
}

impl Family {
    pub fn person(&self, state: StateId) -> &Person {
        &self.people.rows[state.0 as usize]
    }

    /// Returns the row of the start person in `people`, an edited table, or `None` if that person was deleted.
    ///
    /// If the name is gone and a new name has appeared, the person was renamed. Removed and added names are paired in
    /// table order.
    pub fn find_start_in(&self, people: &FamilyTable) -> Option<usize> {
        people.find(&self.people.rows[self.start].name).or_else(|| {
            let removed_rows = self.people.list_rows_missing_from(people);
            let added_rows = people.list_rows_missing_from(&self.people);
            if removed_rows.len() == added_rows.len() {
                Some(added_rows[removed_rows.partition_point(|&row| row < self.start)])
            } else {
                let start = &self.people.rows[self.start];
                let has_same_data = |person: &Person| person.age == start.age && person.children == start.children;
                added_rows.into_iter().find(|&row| has_same_data(&people.rows[row]))
            }
        })
    }

    /// Replaces the table with `people`. If the start person was deleted, the start becomes the first row.
    pub fn with_people(&self, people: FamilyTable) -> Family {
        Family { start: self.find_start_in(&people).unwrap_or_default(), people, age: self.age }
    }

    /// Parses `text` such as `age >= 57`, `>= 57` or `57`.
    pub fn parse_goal(text: &str) -> Option<NumericCondition> {
        let parsed =
            NumericCondition::parse(text).filter(|(subject, _)| ["", "age", "年龄"].contains(&subject.as_str()));
        parsed.map(|(_, age)| age).or_else(|| {
            Some(NumericCondition { operator: ComparisonOperator::Equal, value: text_input::parse_u32(text)? })
        })
    }
}

impl ProblemDefinition for Family {
    fn metadata() -> ProblemMetadata {
        ProblemMetadata {
            expands_goals: true,
            ..ProblemMetadata::new("family", &[BuiltinHeuristic::Exact, BuiltinHeuristic::Zero])
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn name(&self, state: StateId) -> String {
        self.person(state).name.clone()
    }

    fn describe_operators(&self) -> Vec<Message> {
        vec![Message::new("family.operators")]
    }

    fn memory_size(&self) -> usize {
        2 * self.people.rows.len()
    }
}

impl StateSpace for Family {
    fn starts(&self) -> Vec<StateId> {
        vec![StateId(self.start as u128)]
    }

    /// The start is never a goal, because it is not its own descendant.
    fn is_goal(&self, state: StateId) -> bool {
        state.0 as usize != self.start && self.age.matches(self.person(state).age)
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        self.people.children[state.0 as usize].iter().map(|&child| unit_edge(StateId(child as u128), child)).collect()
    }

    fn name_order(&self, state: StateId) -> u128 {
        self.people.rows.iter().filter(|other| other.name < self.person(state).name).count() as u128
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn start_follows_its_person_through_edits() {
        let people = FamilyTable::parse("A 70: B, C\nB 40: D\nC 38\nD 9").unwrap();
        let family = Family { people, start: 1, age: Family::parse_goal("9").unwrap() };
        for (text, expected_start) in [
            ("A 70: Bo, C\nBo 40: D\nC 38\nD 9", "Bo"),
            ("Al 70: Bo, Cy\nBo 41: D\nCy 38\nD 9", "Bo"),
            ("Z 99: A\nA 70: Bo, C\nBo 40: D\nC 38\nD 9", "Bo"),
            ("D 9\nC 38\nB 40: D\nA 70: B, C", "B"),
            ("A 70: C\nC 38\nD 9", "A"),
        ] {
            let edited = family.with_people(FamilyTable::parse(text).unwrap());
            assert_eq!(edited.people.rows()[edited.start].name, expected_start, "{text}");
        }
    }
}

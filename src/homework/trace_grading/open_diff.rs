//! Compares the OPEN that a student wrote after a step with the expected one. Earlier errors are not counted again.

use super::OpenEntry;
use crate::search::{Cost, StateId};
use crate::sort::CompactSort;

/// An entry of a student's OPEN. A field that is blank or cannot be parsed is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnswerEntry {
    pub state: Option<StateId>,
    pub value: Option<Cost>,
    pub parent: Option<StateId>,
}

impl From<&OpenEntry> for AnswerEntry {
    fn from(entry: &OpenEntry) -> AnswerEntry {
        AnswerEntry { state: Some(entry.state), value: Some(entry.value), parent: entry.parent }
    }
}

impl AnswerEntry {
    /// Returns the entries of `list` that have `state`, sorted.
    pub fn filter_by_state(list: &[AnswerEntry], state: Option<StateId>) -> Vec<AnswerEntry> {
        let mut entries: Vec<AnswerEntry> = list.iter().filter(|entry| entry.state == state).copied().collect();
        entries.compact_sort();
        entries
    }

    /// Removes the first occurrence of this entry from `list`, if there is one.
    pub fn remove_from(&self, list: &mut Vec<AnswerEntry>) {
        if let Some(index) = list.iter().position(|entry| entry == self) {
            list.remove(index);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Missing,
    Extra,
    Value,
    Parent,
}

/// The student's and the expected OPEN, before and after one step. The `before` lists exclude the selected node.
pub struct OpenDiff<'a> {
    pub actual_before: &'a [AnswerEntry],
    pub actual_after: &'a [AnswerEntry],
    pub expected_before: &'a [AnswerEntry],
    pub expected_after: &'a [AnswerEntry],
    pub expanded: StateId,
    /// Each successor with its value, and whether it was generated.
    pub successors: &'a [(StateId, Cost, bool)],
    /// The amount by which the student's value for the expanded node exceeds the correct one.
    pub value_error: Cost,
    /// Whether the answer form lets the student change an entry that is not a successor.
    pub can_redirect: bool,
}

impl OpenDiff<'_> {
    /// Returns `Ok(true)` if the lists are equal, `Ok(false)` if they differ only through earlier errors, and
    /// otherwise the first mismatch with its state.
    pub fn compare(&self) -> Result<bool, (Mismatch, Option<StateId>)> {
        let mut is_equal = true;
        for state in self.actual_after.iter().chain(self.expected_after).map(|entry| entry.state) {
            let actual = AnswerEntry::filter_by_state(self.actual_after, state);
            let expected = AnswerEntry::filter_by_state(self.expected_after, state);
            if actual == expected {
                continue;
            }
            is_equal = false;
            if !self.is_follow_through(state, &actual) {
                let mismatch = match actual.len().cmp(&expected.len()) {
                    std::cmp::Ordering::Less => Mismatch::Missing,
                    std::cmp::Ordering::Greater => Mismatch::Extra,
                    _ if actual.iter().zip(&expected).all(|(actual, expected)| actual.value == expected.value) => {
                        Mismatch::Parent
                    }
                    _ => Mismatch::Value,
                };
                return Err((mismatch, state));
            }
        }
        Ok(is_equal)
    }

    /// Returns `true` if `after`, the student's entries for `state`, follows correctly from their previous entries.
    fn is_follow_through(&self, state: Option<StateId>, after: &[AnswerEntry]) -> bool {
        let before = AnswerEntry::filter_by_state(self.actual_before, state);
        let expected_before = AnswerEntry::filter_by_state(self.expected_before, state);
        let was_incorrect = before != expected_before;
        let mut successors = self.successors.iter().filter(|successor| Some(successor.0) == state);
        if after == before && !successors.clone().any(|successor| successor.2) {
            return was_incorrect || !self.can_redirect;
        }
        if !was_incorrect && self.value_error == Cost::ZERO {
            return false;
        }
        successors.any(|&(_, value, is_generated)| {
            [Some(value), value.checked_add(self.value_error)].into_iter().any(|value| {
                let is_dominated = before.iter().any(|old| old.value.is_some() && old.value <= value);
                let mut others = after.to_vec();
                AnswerEntry { state, value, parent: Some(self.expanded) }.remove_from(&mut others);
                let is_added = others.len() < after.len() && (others.is_empty() || others == before);
                is_added && (is_generated || !expected_before.is_empty() && !is_dominated)
                    || after == before && is_dominated
            })
        })
    }
}

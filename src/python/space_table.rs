//! The part of a Python problem's state space that a job has recorded.

use super::{EdgeRecord, InvalidUpdate, StateRecord};
use crate::search::{Cost, Edge, Operator, StateId};
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;
use siphasher::sip128::SipHasher13;
use std::cell::OnceCell;
use std::ops::Range;

struct StateEntry {
    id: StateId,
    name: String,
    is_goal: bool,
    /// A range of [`SpaceTable::edges`]. `None` if the state has not been expanded.
    successors: Option<Range<u32>>,
}

/// A state's id is a hash of its unique name, so that the runs of different jobs can be compared.
#[derive(Default)]
pub struct SpaceTable {
    states: Vec<StateEntry>,
    indices: FxHashMap<StateId, u32>,
    /// For each text that several states share, by its hash, the last number that was appended to it.
    last_suffixes: FxHashMap<StateId, u32>,
    edges: Vec<EdgeRecord>,
    actions: Vec<String>,
    /// Each state's position in the order of names. It is computed when first needed.
    name_ranks: OnceCell<Vec<u32>>,
}

fn hash_name(name: &str) -> StateId {
    StateId(SipHasher13::new().hash(name.as_bytes()).as_u128())
}

impl SpaceTable {
    /// Adds a state and returns its id. If another state has the same text, ` #2`, ` #3` and so on is appended.
    pub fn push_state(&mut self, StateRecord { text, is_goal }: StateRecord) -> StateId {
        let text_hash = hash_name(&text);
        let mut id = text_hash;
        let mut numbered_name = None;
        while self.indices.contains_key(&id) {
            let suffix = self.last_suffixes.entry(text_hash).or_insert(1);
            *suffix += 1;
            id = hash_name(numbered_name.insert(format!("{text} #{suffix}")));
        }
        self.indices.insert(id, self.states.len() as u32);
        self.states.push(StateEntry { id, name: numbered_name.unwrap_or(text), is_goal, successors: None });
        self.name_ranks.take();
        id
    }

    pub fn push_action(&mut self, label: String) {
        self.actions.push(label);
    }

    /// Records `edges` as the successors of the state at `state_index`.
    ///
    /// # Errors
    ///
    /// Fails if an index or a cost is out of range, or if that state already has successors.
    pub fn set_successors(&mut self, state_index: u32, edges: &[EdgeRecord]) -> Result<(), InvalidUpdate> {
        let is_valid = |edge: &EdgeRecord| {
            (edge.target_index as usize) < self.states.len()
                && (edge.action_index as usize) < self.actions.len()
                && (Cost::ZERO..=Cost::MAX_INPUT).contains(&edge.cost)
        };
        if !edges.iter().all(is_valid) {
            return Err(InvalidUpdate);
        }
        let entry = self.states.get_mut(state_index as usize).filter(|entry| entry.successors.is_none());
        let start = self.edges.len() as u32;
        entry.ok_or(InvalidUpdate)?.successors = Some(start..start + edges.len() as u32);
        self.edges.extend_from_slice(edges);
        Ok(())
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn id_at(&self, index: u32) -> Option<StateId> {
        self.states.get(index as usize).map(|entry| entry.id)
    }

    pub fn index_of(&self, state: StateId) -> Option<u32> {
        self.indices.get(&state).copied()
    }

    fn find_entry(&self, state: StateId) -> Option<&StateEntry> {
        Some(&self.states[self.index_of(state)? as usize])
    }

    pub fn name(&self, state: StateId) -> Option<&str> {
        self.find_entry(state).map(|entry| &*entry.name)
    }

    pub fn is_goal(&self, state: StateId) -> bool {
        self.find_entry(state).is_some_and(|entry| entry.is_goal)
    }

    /// Returns the label of `operator`, or `None` if it is empty.
    pub fn action(&self, operator: Operator) -> Option<&str> {
        self.actions.get(operator.0 as usize).map(String::as_str).filter(|label| !label.is_empty())
    }

    /// Returns the edges out of `state`, or `None` if they were not recorded.
    pub fn successors(&self, state: StateId) -> Option<Vec<Edge<StateId>>> {
        self.successors_at(self.index_of(state)?)
    }

    pub fn is_expanded(&self, state_index: u32) -> bool {
        self.states.get(state_index as usize).is_some_and(|entry| entry.successors.is_some())
    }

    /// As [`SpaceTable::successors`], for the state at `state_index`.
    pub fn successors_at(&self, state_index: u32) -> Option<Vec<Edge<StateId>>> {
        let Range { start, end } = self.states.get(state_index as usize)?.successors.clone()?;
        let to_edge = |edge: &EdgeRecord| Edge {
            to: self.states[edge.target_index as usize].id,
            cost: edge.cost,
            operator: Operator(edge.action_index),
        };
        Some(self.edges[start as usize..end as usize].iter().map(to_edge).collect())
    }

    /// Returns the number of recorded states whose names precede that of `state` by code point.
    pub fn name_rank(&self, state: StateId) -> Option<u32> {
        let ranks = self.name_ranks.get_or_init(|| {
            let mut by_name: Vec<(&str, usize)> = self.states.iter().map(|entry| &*entry.name).zip(0..).collect();
            by_name.compact_sort();
            let mut ranks = vec![0; by_name.len()];
            for (rank, (_, index)) in by_name.into_iter().enumerate() {
                ranks[index] = rank as u32;
            }
            ranks
        });
        Some(ranks[self.index_of(state)? as usize])
    }
}

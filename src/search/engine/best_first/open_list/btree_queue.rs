//! OPEN as a B-tree with one list per distinct sort key, ignoring age. A formula on unit costs has few distinct keys.

use super::binary_heap::PriorityQueue;
use crate::search::NodeId;
use crate::search::engine::best_first::sort_key::{NodeOrder, SortKeyInputs};
use std::collections::{BTreeMap, VecDeque};

/// Each node must be pushed once, in order of id.
#[derive(Default)]
pub struct BTreeQueue<const N: usize>(BTreeMap<[u64; N], VecDeque<NodeId>>);

impl<const N: usize> PriorityQueue for BTreeQueue<N> {
    fn push(&mut self, order: &NodeOrder, inputs: &SortKeyInputs) {
        let mut sort_key = order.sort_key::<N>(inputs);
        sort_key[N - 1] &= !u64::from(u32::MAX);
        self.0.entry(sort_key).or_default().push_back(inputs.id);
    }

    fn pop(&mut self, order: &NodeOrder) -> Option<NodeId> {
        let mut first = self.0.first_entry()?;
        let id = if order.newest_first { first.get_mut().pop_back() } else { first.get_mut().pop_front() };
        if first.get().is_empty() {
            first.remove();
        }
        id
    }

    fn min_first_word(&self) -> u64 {
        self.0.first_key_value().map_or(u64::MAX, |(sort_key, _)| sort_key[0])
    }
}

//! OPEN as a binary heap of sort keys, which supports any order.

use crate::search::engine::best_first::sort_key::{MAX_WORDS, NOT_BELOW_F_M, NodeOrder, SortKeyInputs};
use crate::search::{Algorithm, Cost, NodeId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub trait PriorityQueue {
    fn push(&mut self, order: &NodeOrder, inputs: &SortKeyInputs);
    fn pop(&mut self, order: &NodeOrder) -> Option<NodeId>;
    fn push_and_pop(&mut self, order: &NodeOrder, inputs: &SortKeyInputs) -> NodeId {
        self.push(order, inputs);
        self.pop(order).unwrap_or(inputs.id)
    }
    /// Returns the first word of the lowest sort key, or `u64::MAX` if the queue is empty.
    fn min_first_word(&self) -> u64;
}

/// Returns a heap with the narrowest sort key that fits `order`.
pub fn new(algorithm: Algorithm, order: &NodeOrder) -> Box<dyn PriorityQueue> {
    let f_m = (algorithm == Algorithm::AstarFm).then_some(Cost::ZERO);
    match order.word_count {
        ..=2 => Box::new(KeyHeap::<2> { sort_keys: BinaryHeap::new(), f_m }),
        3 => Box::new(KeyHeap::<3> { sort_keys: BinaryHeap::new(), f_m }),
        _ => Box::new(KeyHeap::<MAX_WORDS> { sort_keys: BinaryHeap::new(), f_m }),
    }
}

struct KeyHeap<const N: usize> {
    sort_keys: BinaryHeap<Reverse<[u64; N]>>,
    /// `Some` under `astar_fm`. It increases only when no node is below it, and never past a queued node, so whether a
    /// node is below it is fixed when the node is pushed.
    f_m: Option<Cost>,
}

impl<const N: usize> PriorityQueue for KeyHeap<N> {
    fn push(&mut self, order: &NodeOrder, inputs: &SortKeyInputs) {
        self.sort_keys.push(Reverse(order.priority(inputs, self.f_m)));
    }

    fn pop(&mut self, order: &NodeOrder) -> Option<NodeId> {
        let Reverse(sort_key) = self.sort_keys.pop()?;
        if let Some(f_m) = &mut self.f_m
            && sort_key[0] >= NOT_BELOW_F_M
        {
            *f_m = Cost::from_millionths(sort_key[0] - NOT_BELOW_F_M);
        }
        Some(order.node_at(sort_key[N - 1]))
    }

    /// Ignores `f_m`: only the calendar queue calls this, and `astar_fm` does not use one.
    fn push_and_pop(&mut self, order: &NodeOrder, inputs: &SortKeyInputs) -> NodeId {
        let sort_key = order.sort_key::<N>(inputs);
        match self.sort_keys.peek_mut().filter(|first| first.0 < sort_key) {
            Some(mut first) => order.node_at(std::mem::replace(&mut first.0, sort_key)[N - 1]),
            None => inputs.id,
        }
    }

    fn min_first_word(&self) -> u64 {
        self.sort_keys.peek().map_or(u64::MAX, |Reverse(sort_key)| sort_key[0])
    }
}

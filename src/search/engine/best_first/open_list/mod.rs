//! The OPEN list, which dispatches to the fastest priority queue that supports the configured order.
//!
//! Deletion is lazy: a node that has left OPEN stays queued until it reaches the front, where the loop skips it.

mod binary_heap;
mod btree_queue;
mod bucket_queue;
mod calendar_queue;

use super::sort_key::NodeOrder;
use crate::search::engine::arena::Arena;
use crate::search::{Algorithm, Cost, NodeId, OnClosed, PathCost, PathInfo, Problem, SearchConfig, StopReason};
use binary_heap::PriorityQueue;
use btree_queue::BTreeQueue;
use bucket_queue::{BucketFunction, BucketQueue};
use calendar_queue::CalendarQueue;

pub struct OpenList {
    pub order: NodeOrder,
    pub bucket_function: Option<BucketFunction>,
    /// The index of the next node to pop. `Some` while nodes leave in generation order, as in breadth-first search.
    fifo_cursor: Option<usize>,
    /// If `Some`, holds every node.
    buckets: Option<BucketQueue>,
    calendar: Option<CalendarQueue>,
    /// Holds the nodes that neither `buckets` nor `calendar` accepts.
    heap: Box<dyn PriorityQueue>,
    /// The cached value of [`PriorityQueue::min_first_word`].
    min_first_word: u64,
}

impl OpenList {
    pub fn new<P: Problem>(problem: &P, config: &SearchConfig) -> OpenList {
        let algorithm = config.strategy.algorithm;
        let order = NodeOrder::new(config, P::NAME_BITS);
        let bucket_function = BucketFunction::from_config(problem, config);
        // A redirected node keeps its age, and f_m changes the order dynamically.
        let is_pushed_in_age_order = config.rules.on_closed != OnClosed::Redirect && algorithm != Algorithm::AstarFm;
        let uses_btree = P::SCORED && P::PathCost::IS_DEPTH && is_pushed_in_age_order && !order.uses_name;
        let is_fifo = bucket_function.is_some_and(BucketFunction::is_depth)
            && algorithm != Algorithm::Dfs
            && is_pushed_in_age_order
            && !order.newest_first;
        OpenList {
            bucket_function,
            fifo_cursor: is_fifo.then_some(0),
            buckets: bucket_function
                .and_then(|bucket_function| BucketQueue::new(bucket_function, config, order.newest_first)),
            calendar: problem
                .typical_cost()
                .filter(|_| is_pushed_in_age_order && matches!(algorithm, Algorithm::Ucs | Algorithm::Astar))
                .map(CalendarQueue::new),
            heap: match order.word_count {
                ..=2 if uses_btree => Box::new(BTreeQueue::<2>::default()),
                3 if uses_btree => Box::new(BTreeQueue::<3>::default()),
                _ => binary_heap::new(algorithm, &order),
            },
            min_first_word: u64::MAX,
            order,
        }
    }

    /// Pushes node `id`, which has `state` and `path_info`. Fails if its key overflows.
    #[inline(always)]
    pub fn push<P: Problem>(
        &mut self,
        problem: &P,
        config: &SearchConfig,
        nodes: &mut Arena<P>,
        id: NodeId,
        state: P::State,
        path_info: PathInfo,
    ) -> Result<(), StopReason> {
        if self.fifo_cursor.is_some() {
            return Ok(());
        }
        if let Some(buckets) = &mut self.buckets {
            buckets.push(nodes, buckets.bucket_function.bucket(problem, state, path_info.depth), id);
            return Ok(());
        }
        if !P::PathCost::IS_DEPTH
            && let Some(calendar) = &mut self.calendar
            && let Some(key) = config.strategy.key(path_info.depth, path_info.g, problem.h(state))
            && let Ok(older) = calendar.try_push(key, id)
        {
            nodes[id].next = older;
            return Ok(());
        }
        self.push_on_heap(problem, config, nodes, id)
    }

    #[inline(always)]
    pub fn pop<P: Problem>(&mut self, problem: &P, config: &SearchConfig, nodes: &Arena<P>) -> Option<NodeId> {
        if let Some(next) = &mut self.fifo_cursor {
            *next += 1;
            return (*next <= nodes.len()).then(|| NodeId::new(*next - 1));
        }
        if let Some(buckets) = &mut self.buckets {
            return buckets.pop(nodes);
        }
        while !P::PathCost::IS_DEPTH
            && let Some(calendar) = &mut self.calendar
            && let heap_slot = calendar.slot(self.min_first_word)
            && let Some((slot, newest)) = calendar.pop_up_to(heap_slot)
        {
            let mut cursor = Some(newest);
            let mut candidate = None;
            let mut is_only_candidate = slot < heap_slot;
            while let Some(id) = cursor {
                let node = &nodes[id];
                cursor = node.next;
                // A slot is unordered, so the heap determines which of its nodes is first.
                if node.is_open()
                    && let Some(other) = candidate.replace(id)
                {
                    self.push_on_heap(problem, config, nodes, other).ok()?;
                    is_only_candidate = false;
                }
            }
            if let Some(id) = candidate {
                return Some(if is_only_candidate { id } else { self.push_and_pop(problem, config, nodes, id) });
            }
        }
        let first = self.heap.pop(&self.order);
        self.cache_min_first_word::<P>();
        first
    }

    /// Moves the FIFO queue's nodes into buckets. Call it before selecting a node out of order, because that node's
    /// successors will be deeper than some nodes generated later.
    pub fn leave_fifo_mode<P: Problem>(&mut self, problem: &P, nodes: &mut Arena<P>) {
        let (Some(next), Some(buckets)) = (self.fifo_cursor.take(), &mut self.buckets) else { return };
        for id in (next..nodes.len()).map(NodeId::new) {
            buckets.push(nodes, buckets.bucket_function.bucket(problem, nodes[id].state, nodes[id].depth), id);
        }
    }

    #[inline(never)]
    fn push_and_pop<P: Problem>(&mut self, problem: &P, config: &SearchConfig, nodes: &Arena<P>, id: NodeId) -> NodeId {
        let inputs = self.order.sort_key_inputs(problem, config, id, nodes[id].state, nodes[id].path_info());
        let first = self.heap.push_and_pop(&self.order, &inputs);
        if first != id {
            self.cache_min_first_word::<P>();
        }
        first
    }

    /// Updates the cached first word, which only the calendar queue reads.
    #[inline(always)]
    fn cache_min_first_word<P: Problem>(&mut self) {
        if !P::PathCost::IS_DEPTH {
            self.min_first_word = self.heap.min_first_word();
        }
    }

    #[inline(never)]
    fn push_on_heap<P: Problem>(
        &mut self,
        problem: &P,
        config: &SearchConfig,
        nodes: &Arena<P>,
        id: NodeId,
    ) -> Result<(), StopReason> {
        let inputs = self.order.sort_key_inputs(problem, config, id, nodes[id].state, nodes[id].path_info());
        self.heap.push(&self.order, &inputs);
        self.cache_min_first_word::<P>();
        if inputs.key < Cost::MAX { Ok(()) } else { Err(StopReason::Overflow) }
    }
}

//! OPEN as an array of linked lists, for orders in which the key and tie-breakers reduce to one small integer.

use crate::search::engine::arena::Arena;
use crate::search::{Algorithm, Cost, NodeId, OnClosed, PathCost, Problem, SearchConfig, Tie};

/// The number of buckets per unit of depth above which a heap is faster.
const MAX_STRIDE: i32 = 512;

#[derive(Clone, Copy, Default)]
struct LinkedList {
    head: Option<NodeId>,
    tail: Option<NodeId>,
}

/// A node's bucket is a linear function of its depth, its h and whether it is a goal.
#[derive(Clone, Copy, Default)]
pub struct BucketFunction {
    base: i32,
    per_depth: i32,
    per_h: i32,
    if_goal: i32,
}

impl BucketFunction {
    #[inline(always)]
    pub fn bucket<P: Problem>(&self, problem: &P, state: P::State, depth: u32) -> usize {
        let h = problem.integer_h_bound().map_or(0, |_| problem.h(state).floor() as i32);
        let base = if problem.is_goal(state) { self.base + self.if_goal } else { self.base };
        (base + self.per_depth * depth as i32 + self.per_h * h) as usize
    }

    pub fn is_depth(self) -> bool {
        matches!(self, BucketFunction { base: 0, per_depth: 1, per_h: 0, if_goal: 0 })
    }

    /// Splits each bucket into `parts`, among which `minor` chooses.
    fn refine(self, parts: i32, minor: BucketFunction) -> BucketFunction {
        BucketFunction {
            base: self.base * parts + minor.base,
            per_depth: self.per_depth * parts + minor.per_depth,
            per_h: self.per_h * parts + minor.per_h,
            if_goal: self.if_goal * parts + minor.if_goal,
        }
    }

    /// Returns `None` if the order of `config` is not a linear function with small integer coefficients.
    pub fn from_config<P: Problem>(problem: &P, config: &SearchConfig) -> Option<BucketFunction> {
        let strategy = &config.strategy;
        let has_unit_costs = P::PathCost::IS_DEPTH;
        let zero = BucketFunction::default();
        let h_bound = problem.integer_h_bound().map(|bound| bound as i32);
        let mut bucket_function = match strategy.algorithm {
            Algorithm::Bfs | Algorithm::Dfs => BucketFunction { per_depth: 1, ..zero },
            Algorithm::Ucs if has_unit_costs => BucketFunction { per_depth: 1, ..zero },
            Algorithm::Greedy if h_bound.is_some() => BucketFunction { per_h: 1, ..zero },
            Algorithm::Astar | Algorithm::AstarFm
                if has_unit_costs && h_bound.is_some() && strategy.weight <= Cost::from_integer(16) =>
            {
                // For a weight such as 1.5, some multiple of f is an integer.
                let scaled = |scale: u64| Cost::from_millionths(strategy.weight.millionths() * scale);
                let scale = (1..=10).find(|&scale| scaled(scale).is_integer())?;
                BucketFunction { per_depth: scale as i32, per_h: scaled(scale).floor() as i32, ..zero }
            }
            _ => return None,
        };
        let key_fixes_g = has_unit_costs && bucket_function.per_h == 0;
        let key_is_f = matches!(strategy.algorithm, Algorithm::Astar | Algorithm::AstarFm);
        for tie in config.rules.effective_ties() {
            bucket_function = match tie {
                Tie::Oldest | Tie::Newest => bucket_function,
                Tie::Goal if strategy.algorithm == Algorithm::Dfs => {
                    bucket_function.refine(2, BucketFunction { if_goal: 1, ..zero })
                }
                Tie::Goal => bucket_function.refine(2, BucketFunction { base: 1, if_goal: -1, ..zero }),
                Tie::LowG | Tie::HighG if key_fixes_g => bucket_function,
                // Among nodes of one f, a higher g is a lower h.
                Tie::HighG if key_is_f => bucket_function.refine(h_bound? + 1, BucketFunction { per_h: 1, ..zero }),
                Tie::LowG if key_is_f => {
                    bucket_function.refine(h_bound? + 1, BucketFunction { base: h_bound?, per_h: -1, ..zero })
                }
                _ => return None,
            };
        }
        (bucket_function.per_depth <= MAX_STRIDE).then_some(bucket_function)
    }
}

pub struct BucketQueue {
    pub bucket_function: BucketFunction,
    /// Whether to pop from the last non-empty bucket, as depth-first search does, instead of the first.
    from_last: bool,
    newest_first: bool,
    lists: Vec<LinkedList>,
    /// All buckets that precede this index in pop order are empty.
    cursor: usize,
}

impl BucketQueue {
    /// Returns `None` if `config` needs a heap.
    pub fn new(bucket_function: BucketFunction, config: &SearchConfig, newest_first: bool) -> Option<BucketQueue> {
        // A redirected node would have to be inserted mid-list to keep its age, and f_m changes the order dynamically.
        if config.rules.on_closed == OnClosed::Redirect || config.strategy.algorithm == Algorithm::AstarFm {
            return None;
        }
        let from_last = config.strategy.algorithm == Algorithm::Dfs;
        let cursor = if from_last { 0 } else { usize::MAX };
        Some(BucketQueue { bucket_function, from_last, newest_first, lists: Vec::new(), cursor })
    }

    /// Each node must be pushed once, in order of `id`.
    #[inline(always)]
    pub fn push<P: Problem>(&mut self, nodes: &mut Arena<P>, bucket: usize, id: NodeId) {
        if bucket >= self.lists.len() {
            self.grow_to_include(bucket);
        }
        self.cursor = if self.from_last { self.cursor.max(bucket) } else { self.cursor.min(bucket) };
        let list = &mut self.lists[bucket];
        match (list.head, list.tail) {
            (Some(_), _) if self.newest_first => nodes[id].next = list.head.replace(id),
            (Some(_), Some(last)) => {
                nodes[last].next = Some(id);
                list.tail = Some(id);
            }
            _ => *list = LinkedList { head: Some(id), tail: Some(id) },
        }
    }

    #[cold]
    fn grow_to_include(&mut self, bucket: usize) {
        self.lists.resize(bucket + 256, LinkedList::default());
    }

    #[inline(always)]
    pub fn pop<P: Problem>(&mut self, nodes: &Arena<P>) -> Option<NodeId> {
        loop {
            let list = self.lists.get_mut(self.cursor)?;
            if let Some(id) = list.head {
                list.head = nodes[id].next;
                return Some(id);
            }
            self.cursor = if self.from_last { self.cursor.checked_sub(1)? } else { self.cursor + 1 };
        }
    }
}

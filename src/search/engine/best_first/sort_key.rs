//! The total order on OPEN. A node's key and tie-breakers are packed into words that compare lexicographically.

use crate::search::{Algorithm, Cost, NodeId, PathInfo, Problem, SearchConfig, Tie};
use std::ops::Range;

/// The number of words that suffices for any list of tie-breakers.
pub const MAX_WORDS: usize = 7;

/// Under `astar_fm`, marks the first word of a node that is not below f_m.
pub const NOT_BELOW_F_M: u64 = 1 << 63;

/// The values that the sort key can depend on.
pub struct SortKeyInputs {
    pub id: NodeId,
    pub depth: u32,
    pub g: Cost,
    pub key: Cost,
    pub is_goal: bool,
    pub name: u128,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Unused,
    Key,
    Deepest,
    Goal,
    NameHigh,
    NameLow,
    LowG,
    HighG,
}

pub struct NodeOrder {
    /// The fields in each word, with their shifts. Only a depth, a goal and a name can share one.
    layout: [[(Field, u8); 3]; MAX_WORDS],
    pub newest_first: bool,
    /// The number of words in a sort key. The node's age fills the low half of the last word.
    pub word_count: usize,
    pub uses_name: bool,
    /// Flips the sign bit of a key that may be negative, so that it sorts as a word.
    sign_mask: u64,
}

impl NodeOrder {
    pub fn new(config: &SearchConfig, name_bits: u32) -> NodeOrder {
        NodeOrder::with_ties(config.strategy.algorithm, &config.rules.effective_ties(), name_bits)
    }

    /// Returns the order of `algorithm`, in which `ties` decide among equal keys and a name takes `name_bits` bits.
    pub fn with_ties(algorithm: Algorithm, ties: &[Tie], name_bits: u32) -> NodeOrder {
        let mut widths = match algorithm {
            Algorithm::Dfs => vec![(Field::Deepest, 32)],
            Algorithm::LocalBest => vec![(Field::Deepest, 32), (Field::Key, 64)],
            _ => vec![(Field::Key, 64)],
        };
        for tie in ties {
            match tie {
                Tie::Goal => widths.push((Field::Goal, 1)),
                Tie::Name if name_bits > 64 => widths.extend([(Field::NameHigh, 64), (Field::NameLow, 64)]),
                Tie::Name => widths.push((Field::NameLow, name_bits)),
                Tie::LowG => widths.push((Field::LowG, 64)),
                Tie::HighG => widths.push((Field::HighG, 64)),
                Tie::Oldest | Tie::Newest => {}
            }
        }
        let mut word = 0;
        let mut field_index = 0;
        let mut free_bits = 64;
        let mut layout = [[(Field::Unused, 0); _]; _];
        for (field, bits) in widths {
            if bits > free_bits {
                word += 1;
                field_index = 0;
                free_bits = 64;
            }
            free_bits -= bits;
            layout[word][field_index] = (field, free_bits as u8);
            field_index += 1;
        }
        NodeOrder {
            layout,
            newest_first: ties.contains(&Tie::Newest),
            word_count: word + if free_bits < 32 { 2 } else { 1 },
            uses_name: ties.contains(&Tie::Name),
            sign_mask: u64::from(algorithm == Algorithm::Ordered) << 63,
        }
    }

    /// Collects the sort key inputs of node `id`. A key that would overflow is [`Cost::MAX`].
    #[inline(always)]
    pub fn sort_key_inputs<P: Problem>(
        &self,
        problem: &P,
        config: &SearchConfig,
        id: NodeId,
        state: P::State,
        path_info: PathInfo,
    ) -> SortKeyInputs {
        SortKeyInputs {
            id,
            depth: path_info.depth,
            g: path_info.g,
            key: match problem.f(state) {
                Some(f) => f,
                None => config.strategy.key(path_info.depth, path_info.g, problem.h(state)).unwrap_or(Cost::MAX),
            },
            is_goal: problem.is_goal(state),
            name: if self.uses_name { problem.name_order(state) } else { 0 },
        }
    }

    /// Returns the sort key for `inputs`; the lowest is selected first. If `N < self.word_count`, returns only a
    /// prefix.
    #[inline(always)]
    pub fn sort_key<const N: usize>(&self, inputs: &SortKeyInputs) -> [u64; N] {
        let SortKeyInputs { depth, g, key, is_goal, name, .. } = *inputs;
        let g = g.millionths();
        let name_high = (name >> 64) as u64;
        // In the order of `Field`.
        let values = [
            0,
            key.signed_millionths().cast_unsigned() ^ self.sign_mask,
            (!depth).into(),
            (!is_goal).into(),
            name_high,
            name as u64,
            g,
            !g,
        ];
        let word = |parts: &[(Field, u8)]| {
            parts.iter().fold(0, |word, &(field, shift)| word | values[field as usize] << shift)
        };
        let mut sort_key = std::array::from_fn(|index| word(&self.layout[index]));
        if N >= self.word_count {
            sort_key[N - 1] |= u64::from(self.age(inputs.id.index() as u32));
        }
        sort_key
    }

    /// Returns [`NodeOrder::sort_key`], modified so that nodes whose key is below `f_m` come first, by lowest g.
    ///
    /// `f_m` is `Some` only under `astar_fm`.
    #[inline(always)]
    pub fn priority<const N: usize>(&self, inputs: &SortKeyInputs, f_m: Option<Cost>) -> [u64; N] {
        let mut priority = self.sort_key(inputs);
        if let Some(f_m) = f_m {
            priority[0] = if inputs.key < f_m { inputs.g.millionths() } else { priority[0] | NOT_BELOW_F_M };
        }
        priority
    }

    /// Returns the `candidates` that are first before ties are broken, sorted by this order.
    pub fn best_candidates(&self, algorithm: Algorithm, candidates: &[SortKeyInputs], f_m: Cost) -> Vec<NodeId> {
        let f_m = (algorithm == Algorithm::AstarFm).then_some(f_m);
        let key_order = NodeOrder::with_ties(algorithm, &[], 0);
        // The last word holds only the node's age, which is a tie-breaker.
        let rank = |inputs: &SortKeyInputs| {
            let [words @ .., _age] = key_order.priority::<MAX_WORDS>(inputs, f_m);
            words
        };
        let Some(best_rank) = candidates.iter().map(rank).min() else { return Vec::new() };
        let best = candidates.iter().filter(|inputs| rank(inputs) == best_rank);
        let priorities: Vec<_> = best.map(|inputs| self.priority(inputs, f_m)).collect();
        let count = priorities.len();
        self.rows(priorities, 0..count)
    }

    /// Returns the nodes in the range `rows` of the sorted `sort_keys`.
    pub fn rows(&self, mut sort_keys: Vec<[u64; MAX_WORDS]>, rows: Range<usize>) -> Vec<NodeId> {
        if rows.len() < sort_keys.len() {
            sort_keys.select_nth_unstable(rows.start);
            sort_keys[rows.start..].select_nth_unstable(rows.len().saturating_sub(1));
        }
        sort_keys[rows.clone()].sort_unstable();
        sort_keys[rows].iter().map(|sort_key| self.node_at(sort_key[MAX_WORDS - 1])).collect()
    }

    /// Returns the node whose sort key ends in `last_word`.
    #[inline]
    pub fn node_at(&self, last_word: u64) -> NodeId {
        NodeId::new(self.age(last_word as u32) as usize)
    }

    /// Converts a node index to its age tie-breaker. The conversion is its own inverse.
    #[inline]
    pub fn age(&self, index: u32) -> u32 {
        if self.newest_first { !index } else { index }
    }
}

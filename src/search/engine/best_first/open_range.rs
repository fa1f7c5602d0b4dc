//! Selects a range of rows of OPEN at any step, in one scan of the nodes and without sorting the other rows.

use super::BestFirstSearch;
use super::sort_key::MAX_WORDS;
use crate::search::engine::arena::StoredNode;
use crate::search::engine::chunked_vec::CHUNK_SIZE;
use crate::search::{Algorithm, NodeId, Problem, Step};
use std::ops::Range;

/// The approximate number of nodes sampled to estimate the bounds.
const SAMPLE_SIZE: usize = 8192;

/// The lower and upper bounding nodes of a range of rows. `None` means unbounded.
type Bounds = [Option<NodeId>; 2];

impl<P: Problem> BestFirstSearch<P> {
    /// Sorts `nodes` in the order of OPEN at `step`, and returns the range `rows` of the result.
    #[inline(never)]
    pub(super) fn select_sorted(&self, step: Step, nodes: &[NodeId], rows: Range<usize>) -> Vec<NodeId> {
        let sort_keys = nodes.iter().map(|&id| self.sort_key_at::<MAX_WORDS>(id, &self.store.nodes[id], step));
        self.open_list.order.rows(sort_keys.collect(), rows)
    }

    #[inline(always)]
    fn sort_key_at<const N: usize>(&self, id: NodeId, node: &StoredNode<P>, step: Step) -> [u64; N] {
        let order = &self.open_list.order;
        let path_info = self.log.steps.earlier_path_info(id, step).unwrap_or_else(|| node.path_info());
        order.sort_key(&order.sort_key_inputs(&*self.store.problem, &self.log.config, id, node.state, path_info))
    }

    /// Returns the range `rows` of OPEN after `step`.
    pub(super) fn select_open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId> {
        let size = self.log.steps.counts(step).open as usize;
        let rows = rows.start..rows.end.min(size);
        if rows.is_empty() {
            return Vec::new();
        }
        let mut bounds = self.estimate_bounds(step, &rows, size);
        loop {
            let (preceding_count, candidates) = self.partition(step, bounds);
            if preceding_count > rows.start {
                bounds[0] = None;
            } else if preceding_count + candidates.len() < rows.end {
                bounds[1] = None;
            } else {
                return self.select_sorted(step, &candidates, rows.start - preceding_count..rows.end - preceding_count);
            }
        }
    }

    /// Returns bounds that enclose `rows` with high probability. `size` is the size of OPEN at `step`.
    fn estimate_bounds(&self, step: Step, rows: &Range<usize>, size: usize) -> Bounds {
        let node_count = self.log.steps.node_count_at(step) as usize;
        let sampled_ids = (0..node_count).step_by((node_count / SAMPLE_SIZE) | 1).map(NodeId::new);
        let sample: Vec<NodeId> = sampled_ids.filter(|&id| self.store.nodes[id].removed_at > step).collect();
        let [first, last] = [rows.start, rows.end].map(|row| (row as u64 * sample.len() as u64 / size as u64) as usize);
        let margin = |index: usize| 2 * index.min(sample.len() - index).isqrt() + 8;
        let nth_sample = |index: usize| self.select_sorted(step, &sample, index..index + 1)[0];
        let lower = first.checked_sub(margin(first)).map(nth_sample);
        let upper_index = last + margin(last);
        [lower, (upper_index < sample.len()).then(|| nth_sample(upper_index))]
    }

    /// Returns the number of open nodes that certainly precede `bounds`, and the open nodes that may lie within them.
    fn partition(&self, step: Step, bounds: Bounds) -> (usize, Vec<NodeId>) {
        let problem = &*self.store.problem;
        let Some(bucket_function) = self.open_list.bucket_function.filter(|_| self.log.steps.changes.is_empty()) else {
            return self.partition_by(
                step,
                bounds,
                u128::MAX,
                #[inline(always)]
                |index, node| {
                    let [first, second] = self.sort_key_at(NodeId::new(index), node, step);
                    u128::from(first) << 64 | u128::from(second)
                },
            );
        };
        let deepest_first = if self.log.config.strategy.algorithm == Algorithm::Dfs { u32::MAX } else { 0 };
        let reversal = u64::from(deepest_first) << 32 | u64::from(self.open_list.order.age(0));
        self.partition_by(step, bounds, u64::MAX, move |index, node| {
            ((bucket_function.bucket(problem, node.state, node.depth) as u64) << 32 | index as u64) ^ reversal
        })
    }

    /// `coarse_key` must be monotonic in the order of OPEN and at most `max`. It may be equal for different nodes.
    #[inline(never)]
    fn partition_by<K: Ord + Copy + Default>(
        &self,
        step: Step,
        bounds: Bounds,
        max: K,
        coarse_key: impl Fn(usize, &StoredNode<P>) -> K,
    ) -> (usize, Vec<NodeId>) {
        let nodes = &self.store.nodes;
        let [low, high] = bounds.map(|bound| bound.map(|id| coarse_key(id.index(), &nodes[id])));
        let low = low.unwrap_or_default();
        let high = high.unwrap_or(max);
        let mut preceding_count = 0;
        let mut candidates = Vec::new();
        let mut matching_indices = [0; CHUNK_SIZE];
        for (first, chunk) in nodes.chunks(self.log.steps.node_count_at(step) as usize) {
            let mut count = 0;
            // Branchless, because `is_open` is unpredictable.
            for (index, node) in (first..).zip(chunk) {
                let is_open = node.removed_at > step;
                let key = coarse_key(index, node);
                preceding_count += usize::from(is_open & (key < low));
                matching_indices[count % CHUNK_SIZE] = index;
                count += usize::from(is_open & (low <= key) & (key <= high));
            }
            candidates.extend(matching_indices[..count].iter().copied().map(NodeId::new));
        }
        (preceding_count, candidates)
    }
}

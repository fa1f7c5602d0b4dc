//! Which vertices to draw: all of a small tree, and of a large one those nearest the focus.

use super::forest::Forest;
use crate::search::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// The maximum node count of a tree that is drawn completely.
pub const MAX_FULL_TREE_SIZE: usize = 500;
/// In a larger tree, vertices are unfolded up to this many arcs from the focus.
const RADIUS: u32 = 6;
/// In a larger tree, the maximum number of the focus's ancestors that are drawn.
const MAX_ANCESTORS: usize = 40;
pub const MAX_CHILDREN: usize = 100;

pub struct Window {
    pub roots: Vec<NodeId>,
    pub focus: NodeId,
    pub reaches_starts: bool,
    /// Whether the tree has at most [`MAX_FULL_TREE_SIZE`] nodes.
    pub is_small: bool,
    /// For each unfolded vertex: the children drawn, and whether there are others.
    expanded: FxHashMap<NodeId, (Vec<NodeId>, bool)>,
}

/// Truncates `siblings` to [`MAX_CHILDREN`] around `keep`, and returns them with whether any were removed.
fn limit_siblings(mut siblings: Vec<NodeId>, keep: Option<NodeId>) -> (Vec<NodeId>, bool) {
    let is_truncated = siblings.len() > MAX_CHILDREN;
    let keep_index = siblings.iter().position(|&id| Some(id) == keep);
    if is_truncated {
        siblings.drain(..keep_index.unwrap_or_default().saturating_sub(MAX_CHILDREN / 2));
        siblings.truncate(MAX_CHILDREN);
    }
    if keep_index.is_none() {
        siblings.extend(keep);
    }
    (siblings, is_truncated)
}

impl Window {
    /// The focus's siblings show at most `sibling_levels` of their descendants.
    pub fn new(forest: &Forest, focus: NodeId, folded: &FxHashSet<NodeId>, sibling_levels: u32) -> Window {
        let is_small = forest.frame.run.tree_size(forest.frame.step(), forest.frame.counts()) <= MAX_FULL_TREE_SIZE;
        let (radius, ancestors) = if is_small { (u32::MAX, MAX_FULL_TREE_SIZE) } else { (RADIUS, MAX_ANCESTORS) };
        let ancestor_path: Vec<NodeId> =
            std::iter::successors(Some(focus), |&id| forest.parent(id)).take(ancestors + 1).collect();
        let top = ancestor_path[ancestor_path.len() - 1];
        let reaches_starts = forest.parent(top).is_none();
        let (roots, are_roots_truncated) =
            limit_siblings(if reaches_starts { forest.roots() } else { Vec::new() }, Some(top));
        let mut window = Window {
            roots,
            focus,
            is_small,
            reaches_starts: reaches_starts && !are_roots_truncated,
            expanded: FxHashMap::default(),
        };

        // Each entry is a vertex and the number of levels that may still be unfolded below it.
        let mut queue = VecDeque::from([(focus, radius)]);
        let mut visible_count = window.roots.len();
        for (pair, distance) in ancestor_path.windows(2).zip(2..) {
            let (children, is_truncated) = limit_siblings(forest.children(pair[1]), Some(pair[0]));
            let levels = radius.saturating_sub(distance).min(if distance == 2 { sibling_levels } else { u32::MAX });
            queue.extend(children.iter().filter(|&&id| id != pair[0]).map(|&id| (id, levels)));
            // Once the node limit is reached, each further ancestor shows only its child on the path.
            let visible_children = if visible_count > MAX_FULL_TREE_SIZE {
                (vec![pair[0]], children.len() > 1)
            } else {
                (children, is_truncated)
            };
            visible_count += visible_children.0.len();
            window.expanded.insert(pair[1], visible_children);
        }
        let root_levels = radius.saturating_sub(ancestor_path.len() as u32);
        queue.extend(window.roots.iter().filter(|&&id| id != top).map(|&id| (id, root_levels)));
        while let Some((id, levels)) = queue.pop_front() {
            if levels > 0 && !folded.contains(&id) && (visible_count <= MAX_FULL_TREE_SIZE || id == focus) {
                let (children, is_truncated) = limit_siblings(forest.children(id), None);
                visible_count += children.len();
                queue.extend(children.iter().map(|&child| (child, levels - 1)));
                window.expanded.insert(id, (children, is_truncated));
            }
        }
        window
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.expanded.get(&id).map_or(&[], |(children, _)| children)
    }

    pub fn is_folded(&self, forest: &Forest, id: NodeId) -> bool {
        self.expanded.get(&id).map_or_else(|| !forest.children(id).is_empty(), |&(_, is_truncated)| is_truncated)
    }
}

//! Parents and children in a frame, among nodes or among states.

use crate::search::{Frame, NodeId, StateId, Status, Step};
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The maximum number of a state's newest nodes whose children are collected.
const MAX_DUPLICATES: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vertices {
    /// The search tree, including duplicates.
    #[default]
    Nodes,
    /// The search graph G: each state once, at the position of its best node.
    States,
}

pub struct Forest<'a> {
    pub frame: Frame<'a>,
    vertices: Vertices,
    /// Whether OPEN nodes are included. Stack-based algorithms have not generated those yet.
    shows_open: bool,
    /// Nodes that were ever redirected to each parent.
    redirected: FxHashMap<NodeId, Vec<NodeId>>,
    /// A cache, for each state: its best node, and its newest nodes.
    duplicates: RefCell<FxHashMap<StateId, (NodeId, Vec<NodeId>)>>,
}

impl<'a> Forest<'a> {
    pub fn new(frame: Frame<'a>, vertices: Vertices, untried: bool) -> Self {
        let mut redirected: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
        for change in frame.run.changes(Step::START..frame.step().next()) {
            if let Some(parent) = change.after.parent.filter(|_| change.after.parent != change.before.parent) {
                redirected.entry(parent).or_default().push(change.node);
            }
        }
        let shows_open = untried || !frame.run.config().strategy.algorithm.is_stack_based();
        Forest { frame, vertices, shows_open, redirected, duplicates: RefCell::default() }
    }

    fn duplicates(&self, id: NodeId) -> (NodeId, Vec<NodeId>) {
        if self.vertices == Vertices::Nodes {
            return (id, vec![id]);
        }
        let find = || {
            let mut duplicates = self.frame.duplicates(id);
            // The nodes of earlier iterations are not drawn.
            let first_root_index = self.frame.run.roots(self.frame.step()).start;
            duplicates.retain(|duplicate| duplicate.index() >= first_root_index);
            let by_depth = self.frame.run.config().strategy.algorithm.compares_depth();
            let sort_key = |&duplicate: &NodeId| {
                let path_info = self.frame.path_info(duplicate);
                (if by_depth { path_info.depth.into() } else { path_info.g.millionths() }, duplicate)
            };
            let best = duplicates.iter().copied().min_by_key(sort_key).unwrap_or(id);
            duplicates.truncate(MAX_DUPLICATES);
            if !duplicates.contains(&best) {
                duplicates.push(best);
            }
            (best, duplicates)
        };
        self.duplicates.borrow_mut().entry(self.frame.run.state(id)).or_insert_with(find).clone()
    }

    /// Returns the vertex that represents node `id`.
    pub fn vertex(&self, id: NodeId) -> NodeId {
        if self.vertices == Vertices::Nodes { id } else { self.duplicates(id).0 }
    }

    /// Returns the newest node of `vertex` that is on CLOSED.
    pub fn last_expanded(&self, vertex: NodeId) -> Option<NodeId> {
        self.duplicates(vertex).1.into_iter().find(|&id| matches!(self.frame.node(id).status, Status::Closed(_)))
    }

    /// Returns the roots of the current iteration, and those of the next if they are already on OPEN.
    pub fn roots(&self) -> Vec<NodeId> {
        let [current, next] = [self.frame.step(), self.frame.step().next()].map(|step| self.frame.run.roots(step));
        let next = next.filter(|root| self.shows_open && !current.contains(root));
        let extra_roots = self.frame.run.get_late_nodes(None).iter().map(|root| root.index());
        let extra_roots = extra_roots.filter(|&root| root >= current.start);
        current
            .clone()
            .chain(next)
            .chain(extra_roots)
            .map(NodeId::new)
            .filter(|&root| self.frame.exists(root))
            .collect()
    }

    pub fn parent(&self, vertex: NodeId) -> Option<NodeId> {
        self.frame.path_info(vertex).parent.map(|parent| self.vertex(parent))
    }

    pub fn children(&self, vertex: NodeId) -> Vec<NodeId> {
        let run = self.frame.run;
        let mut children = Vec::new();
        for &id in self.duplicates(vertex).1.iter().rev() {
            let record = run
                .open_interval(id)
                .removed_at
                .and_then(|step| run.step_record(step))
                .filter(|record| record.node == id);
            let generated = record.map(|record| record.children).unwrap_or_default();
            let mut redirected = self.redirected.get(&id).cloned().unwrap_or_default();
            redirected.extend(run.get_late_nodes(Some(id)));
            redirected.compact_sort();
            redirected.dedup();
            redirected.retain(|child| !generated.contains(&child.index()));
            let is_child = |&child: &NodeId| {
                self.frame.exists(child)
                    && self.frame.path_info(child).parent == Some(id)
                    && self.vertex(child) == child
                    && (self.shows_open || self.frame.node(child).status != Status::Open)
            };
            children.extend(generated.map(NodeId::new).chain(redirected).filter(is_child));
        }
        children
    }
}

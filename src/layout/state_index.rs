//! Selects the representative node of each state, for views that draw each state once.

use super::node_style::NodeStyle;
use crate::search::{Frame, Node, NodeId, StateId, Status};
use rustc_hash::FxHashMap;

/// The maximum number of a state's newest nodes that are examined, in addition to its first node.
const MAX_RECENT_NODES: usize = 32;

/// The nodes of each state of one run, indexed incrementally as frames need them.
#[derive(Default)]
pub struct StateIndex {
    /// One list for each state, in the order of the states' first nodes.
    nodes: Vec<Vec<NodeId>>,
    index_by_state: FxHashMap<StateId, usize>,
    indexed_node_count: usize,
}

/// A state that has a node on OPEN or CLOSED, or one that was pruned, in the current iteration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StateStatus {
    /// The best of those nodes.
    pub node: Node,
    pub style: NodeStyle,
    /// Its best node on OPEN.
    pub on_open: Option<NodeId>,
    /// Its first node in the iteration.
    pub first: NodeId,
}

impl StateStatus {
    /// Returns the node that a click on this state selects.
    pub fn click_target(&self) -> NodeId {
        self.on_open.unwrap_or(self.node.id)
    }
}

impl StateIndex {
    pub fn collect_statuses(&mut self, frame: Frame) -> impl Iterator<Item = StateStatus> {
        for id in (self.indexed_node_count..frame.counts().nodes as usize).map(NodeId::new) {
            let index = *self.index_by_state.entry(frame.run.state(id)).or_insert(self.nodes.len());
            self.nodes.resize(self.nodes.len().max(index + 1), Vec::new());
            self.nodes[index].push(id);
            self.indexed_node_count += 1;
        }
        let algorithm = frame.run.config().strategy.algorithm;
        let first_root_index = frame.run.roots(frame.step()).start;
        let sort_key = move |node: &Node| {
            // OPEN and CLOSED nodes rank equally, but a node on the stack takes precedence.
            let style = NodeStyle::from_node(frame, node);
            let ranks_by_style = algorithm.is_stack_based() || matches!(style, NodeStyle::Best | NodeStyle::Dropped);
            (
                if ranks_by_style { style } else { NodeStyle::Open },
                if algorithm.compares_depth() { node.depth.into() } else { node.g.millionths() },
                node.id,
            )
        };
        self.nodes.iter().take_while(move |ids| frame.exists(ids[0])).filter_map(move |ids| {
            let start = ids.partition_point(|id| id.index() < first_root_index);
            let end = ids.partition_point(|&id| frame.exists(id));
            let (&first, later) = ids[start..end].split_first()?;
            let candidates = later.iter().rev().take(MAX_RECENT_NODES).chain([&first]).map(|&id| frame.node(id));
            let mut best: Option<Node> = None;
            let mut on_open: Option<Node> = None;
            for node in
                candidates.filter(|node| !matches!(node.status, Status::Skipped | Status::Replaced | Status::PathOnly))
            {
                let select_better = |kept: Option<Node>| kept.into_iter().chain([node]).min_by_key(sort_key);
                best = select_better(best);
                if node.status == Status::Open {
                    on_open = select_better(on_open);
                }
            }
            Some(StateStatus {
                node: best?,
                style: NodeStyle::from_node(frame, &best?),
                on_open: on_open.map(|node| node.id),
                first,
            })
        })
    }
}

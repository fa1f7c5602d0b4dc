//! The front of OPEN, or of the stack, as the strip below the picture lists it.

use super::node_list::List;
use super::{Explorer, View};
use crate::search::{Algorithm, Frame, Node, NodeId, OpenOrder, Status, Tie};
use std::ops::Range;

/// Why an entry is labelled. An entry has the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryTag {
    /// The top of the stack of a stack-based search.
    Top,
    /// The next node that the search removes.
    Next,
    /// The current step has added the node.
    New,
    /// The current step has changed the node's path.
    Updated,
}

impl EntryTag {
    pub fn locale_key(self) -> &'static str {
        match self {
            EntryTag::Top => "open_queue.top",
            EntryTag::Next => "open_queue.next",
            EntryTag::New => "open_queue.new",
            EntryTag::Updated => "open_queue.updated",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueEntry {
    pub node: Node,
    pub tag: Option<EntryTag>,
}

/// One list of nodes in one frame, front first.
#[derive(Clone, Copy)]
pub struct NodeQueue<'a> {
    pub frame: Frame<'a>,
    pub list: List,
    /// [`OpenOrder::Generation`] if the user is to choose the next node.
    pub order: OpenOrder,
}

impl<'a> NodeQueue<'a> {
    /// Returns `list` in the current frame of `explorer`, or `None` if `explorer` displays no step of a search.
    pub fn new(explorer: &'a Explorer, list: List) -> Option<NodeQueue<'a>> {
        let settings = explorer.settings();
        let frame = explorer.frame().filter(|_| settings.mode.shows_search() && settings.view != View::Solution)?;
        let order = if explorer.hides_future() { OpenOrder::Generation } else { OpenOrder::Priority };
        Some(NodeQueue { frame, list, order })
    }

    pub fn node_count(self) -> usize {
        self.list.len(self.frame)
    }

    /// Returns `true` if node `id`, which was in this list in some frame of the run, is in it in this frame.
    pub fn contains(self, id: NodeId) -> bool {
        self.frame.exists(id) && {
            let node = self.frame.node(id);
            if self.list == List::Stack { self.frame.is_on_stack(&node) } else { node.status == Status::Open }
        }
    }

    /// Returns the locale key of the name of the list's data structure. Its argument is `key`, the priority's symbol.
    pub fn structure_key(self) -> &'static str {
        let config = self.frame.run.config();
        let is_oldest_first = || config.rules.effective_ties().first().is_none_or(|&tie| tie == Tie::Oldest);
        match config.strategy.algorithm {
            _ if self.frame.run.trace_log().is_some() => "user_run.inferred_open",
            _ if self.order == OpenOrder::Generation => "open_queue.generation_order",
            _ if self.list == List::Stack => "open_queue.path",
            Algorithm::Bfs if is_oldest_first() => "open_queue.fifo",
            Algorithm::Dfs => "open_queue.lifo",
            Algorithm::LocalBest => "open_queue.sorted_lifo",
            Algorithm::Beam => "open_queue.layers",
            _ => "open_queue.priority",
        }
    }

    /// Returns the entries at `indices`, counted from the front. Indices past the end are ignored.
    pub fn fetch_entries(self, indices: Range<usize>) -> Vec<QueueEntry> {
        let NodeQueue { frame, list, order } = self;
        let node_count = self.node_count();
        let indices = indices.start.min(node_count)..indices.end.min(node_count);
        let ids = if list == List::Stack {
            list.fetch_rows(frame, node_count - indices.end..node_count - indices.start, order)
                .into_iter()
                .rev()
                .collect()
        } else {
            list.fetch_rows(frame, indices.clone(), order)
        };
        let create_entry = |(index, id)| QueueEntry { node: frame.node(id), tag: self.find_tag(index, id) };
        indices.zip::<Vec<NodeId>>(ids).map(create_entry).collect()
    }

    fn find_tag(self, index: usize, id: NodeId) -> Option<EntryTag> {
        let frame = self.frame;
        if self.list == List::Stack {
            return (index == 0).then_some(EntryTag::Top);
        }
        // Until a step is complete, a node that it has yet to generate may precede those on OPEN.
        let is_order_final = frame.data.progress.is_none() || frame.current().is_none();
        if self.order == OpenOrder::Priority && (is_order_final || index == 0) && self.find_next_node() == Some(id) {
            return Some(EntryTag::Next);
        }
        if frame.data.step_record.as_ref().is_some_and(|record| record.children.contains(&id.index())) {
            return Some(EntryTag::New);
        }
        frame.changes().iter().any(|change| change.node == id).then_some(EntryTag::Updated)
    }

    /// Returns the node that the run removes next. It need not be at the front: A\* with f_m may pass over that.
    fn find_next_node(self) -> Option<NodeId> {
        let frame = self.frame;
        let is_removal_pending = frame.data.progress.is_some() && frame.current().is_none();
        let step = if is_removal_pending { frame.step() } else { frame.step().next() };
        (step <= frame.run.step_count()).then(|| frame.run.step_record(step))?.map(|record| record.node)
    }
}

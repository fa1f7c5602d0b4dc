//! The lists of nodes that a strategy keeps, and their rows.

use super::Explorer;
use crate::i18n::Message;
use crate::search::{Algorithm, Direction, Frame, NodeId, OpenOrder};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    /// OPEN, or the untried nodes of a stack-based search. With a direction, one frontier of a bidirectional search.
    Open(Option<Direction>),
    Stack,
    /// CLOSED, or the selected nodes of a stack-based search.
    Closed,
}

impl List {
    /// Returns the lists that precede CLOSED. In prediction mode, the untried nodes replace the stack.
    pub fn frontier_lists(explorer: &Explorer) -> &'static [List] {
        match explorer.displayed_algorithm() {
            Algorithm::Bidirectional => &[List::Open(Some(Direction::Forward)), List::Open(Some(Direction::Backward))],
            algorithm if algorithm.is_stack_based() && explorer.quiz().is_none() => &[List::Stack],
            _ => &[List::Open(None)],
        }
    }

    pub fn len(self, frame: Frame) -> usize {
        match self {
            List::Open(None) => frame.counts().open as usize,
            List::Open(Some(direction)) => frame.open_count_in_direction(direction) as usize,
            List::Stack => frame.data.stack.len(),
            List::Closed => frame.counts().selected as usize,
        }
    }

    pub fn fetch_rows(self, frame: Frame, rows: Range<usize>, order: OpenOrder) -> Vec<NodeId> {
        match self {
            List::Closed => rows.map(|row| frame.run.closed_node(row)).collect(),
            List::Stack => frame.data.stack[rows].to_vec(),
            List::Open(direction) if order == OpenOrder::Generation => frame.list_open_by_generation(direction, rows),
            List::Open(direction) => frame.open_in_direction(direction, rows),
        }
    }

    pub fn title_key(self, algorithm: Algorithm) -> &'static str {
        match self {
            List::Open(Some(Direction::Forward)) => "list.forward",
            List::Open(Some(Direction::Backward)) => "list.backward",
            List::Open(None) if algorithm.is_stack_based() => "stack.column.untried",
            List::Open(None) => "list.open",
            List::Stack => "list.stack",
            List::Closed if algorithm.is_stack_based() => "count.selected",
            List::Closed => "list.closed",
        }
    }

    /// Returns the message that describes the list's size and order. The caller supplies the count.
    pub fn size_message(self, algorithm: Algorithm, order: OpenOrder) -> Message {
        match self {
            List::Open(_) if order == OpenOrder::Generation && algorithm.is_stack_based() => Message::new("list.size"),
            List::Open(_) if order == OpenOrder::Generation => Message::new("list.by_age"),
            List::Open(_) => Message::from_variant("list.order", algorithm),
            List::Stack => Message::new("list.top_last"),
            List::Closed => Message::new("list.size"),
        }
    }
}

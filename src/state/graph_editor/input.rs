//! The inputs of the graph editor, and the effects that it requests.

use crate::i18n::Message;
use crate::layout::Point;
use crate::problems::graph::{EdgeId, GraphEdit, VertexId};
use crate::search::NodeId;
use crate::state::SelectionTarget;

/// An interactive part of the drawn graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Vertex(VertexId),
    /// The handle beside a vertex, from which a new edge is dragged.
    EdgeHandle(VertexId),
    Name(VertexId),
    H(VertexId),
    Edge(EdgeId),
    Cost(EdgeId),
}

impl Element {
    /// Returns the vertex that the element belongs to, or `None` for an edge or its cost.
    pub fn vertex(self) -> Option<VertexId> {
        match self {
            Element::Vertex(vertex) | Element::EdgeHandle(vertex) | Element::Name(vertex) | Element::H(vertex) => {
                Some(vertex)
            }
            Element::Edge(_) | Element::Cost(_) => None,
        }
    }
}

/// A pointer input. Positions are in screen pixels.
#[derive(Clone, Copy, Debug)]
pub enum PointerInput {
    Hover(Option<Element>),
    Tap {
        position: Point,
        target: Option<Element>,
    },
    DoubleTap {
        position: Point,
        target: Option<Element>,
    },
    /// `source` is the element on which the press began.
    Drag {
        position: Point,
        delta: Point,
        source: Option<Element>,
    },
    /// `position` is `None` if the drag was cancelled.
    Drop {
        position: Option<Point>,
    },
}

/// A keyboard command for the focused element. Directions are unit vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyCommand {
    MoveFocus(Point),
    /// Moves a vertex. On an edge it moves the focus.
    Nudge(Point),
    Activate,
    EditValue,
    Delete,
}

impl KeyCommand {
    /// Returns the command bound to `key`, a `KeyboardEvent.key` value, if there is one.
    pub fn from_key(key: &str, is_shift_pressed: bool) -> Option<KeyCommand> {
        let direction = match key {
            "Enter" | " " => return Some(KeyCommand::Activate),
            "F2" => return Some(KeyCommand::EditValue),
            "Delete" | "Backspace" => return Some(KeyCommand::Delete),
            "ArrowLeft" => Point::new(-1.0, 0.0),
            "ArrowRight" => Point::new(1.0, 0.0),
            "ArrowUp" => Point::new(0.0, -1.0),
            "ArrowDown" => Point::new(0.0, 1.0),
            _ => return None,
        };
        Some(if is_shift_pressed { KeyCommand::Nudge(direction) } else { KeyCommand::MoveFocus(direction) })
    }
}

/// A change that the caller must apply. Effects are applied in order.
#[derive(Clone, Debug)]
pub enum Effect {
    /// An edit that is one undo step.
    Edit(GraphEdit),
    /// An edit that shares an undo step with those up to the next `EndAdjusting`.
    Adjust(GraphEdit),
    EndAdjusting,
    Select(Option<SelectionTarget>),
    /// Picks this OPEN node as the next to expand.
    Pick(NodeId),
    Hover(Option<VertexId>),
    /// Tells the user why nothing was added.
    Notify(Message),
    /// Pans the viewport by this many pixels.
    Pan(Point),
}

//! The graph editor: converts pointer and keyboard input into edits, independently of the browser.

mod additions;
mod context;
mod input;
mod model;

pub use additions::{create_edge_edit, describe_existing_edge, find_existing_edge, find_free_position};
pub use context::{EditorContext, EditorMode};
pub use input::{Effect, Element, KeyCommand, PointerInput};
pub use model::{create_graph_model, find_selected_vertex, is_h_editable, list_heuristic_segments};

use super::SelectionTarget;
use crate::layout::Point;
use crate::problems::graph::{EdgeId, GraphEdit, VertexId};

/// A tap on the background within this many pixels of a vertex activates the vertex.
const TAP_DISTANCE: f64 = 5.0;
/// A new edge that is dropped within this many pixels of a vertex ends at that vertex.
const SNAP_DISTANCE: f64 = 14.0;
/// The distance by which one key press moves a vertex, in pixels.
const NUDGE_DISTANCE: f64 = 12.0;

/// The state of the interaction in progress.
#[derive(Debug, Default)]
pub struct GraphEditor {
    pending_edge: Option<(VertexId, Point)>,
    /// The vector from the pointer to the centre of the dragged vertex.
    drag_offset: Option<Point>,
    edited_value: Option<Element>,
}

/// Picks the OPEN node of `vertex` if the user is choosing the next node, and otherwise selects `vertex`.
fn activate_vertex(context: &EditorContext, vertex: VertexId) -> Effect {
    match context.marks.vertices.get(vertex.index()).and_then(|mark| mark.on_open) {
        Some(node) if context.mode.awaits_pick => Effect::Pick(node),
        _ => Effect::Select(Some(SelectionTarget::Vertex(vertex))),
    }
}

impl GraphEditor {
    /// Returns the source vertex and the end point, in scene coordinates, of the edge that is being dragged.
    pub fn pending_edge(&self) -> Option<(VertexId, Point)> {
        self.pending_edge
    }

    /// Returns the name, h value or cost that is being edited inline.
    pub fn edited_value(&self) -> Option<Element> {
        self.edited_value
    }

    /// Closes the inline field of `element`. A field that has been opened on another element stays open.
    pub fn finish_editing(&mut self, element: Element) {
        if self.edited_value == Some(element) {
            self.edited_value = None;
        }
    }

    /// Returns the effects of `input`.
    pub fn handle_pointer(&mut self, context: &EditorContext, input: PointerInput) -> Vec<Effect> {
        let effect = match input {
            PointerInput::Hover(target) => Some(Effect::Hover(target.and_then(Element::vertex))),
            PointerInput::Tap { position, target } => self.handle_tap(context, position, target),
            PointerInput::DoubleTap { position, target } => self.handle_double_tap(context, position, target),
            PointerInput::Drag { position, delta, source } => self.handle_drag(context, position, delta, source),
            PointerInput::Drop { position } => return self.handle_drop(context, position),
        };
        effect.into_iter().collect()
    }

    /// Applies `command` to the focused element `target`. Returns the element to focus next, and the effect.
    pub fn handle_key(
        &mut self,
        context: &EditorContext,
        command: KeyCommand,
        target: Element,
    ) -> (Element, Option<Effect>) {
        let effect = match (command, target) {
            (KeyCommand::Nudge(direction), Element::Vertex(vertex)) => {
                context.create_move_edit(vertex, direction * NUDGE_DISTANCE).map(Effect::Adjust)
            }
            (KeyCommand::Nudge(direction) | KeyCommand::MoveFocus(direction), _) => {
                return (context.find_next_element(target, direction).unwrap_or(target), None);
            }
            (KeyCommand::Activate, _) => self.handle_tap(context, Point::default(), Some(target)),
            (KeyCommand::EditValue, Element::Edge(edge)) => {
                self.edited_value = Some(Element::Cost(edge));
                None
            }
            (KeyCommand::EditValue, _) => {
                self.edited_value = target.vertex().map(Element::Name);
                None
            }
            (KeyCommand::Delete, Element::Edge(edge)) => Some(Effect::Edit(GraphEdit::DeleteEdge(edge))),
            (KeyCommand::Delete, _) => target.vertex().map(|vertex| Effect::Edit(GraphEdit::DeleteVertex(vertex))),
        };
        (target, effect)
    }

    fn handle_tap(&mut self, context: &EditorContext, position: Point, target: Option<Element>) -> Option<Effect> {
        let mode = context.mode;
        match target {
            Some(Element::Cost(_)) if mode.is_locked => None,
            _ if mode.is_read_only => None,
            Some(Element::Cost(_)) => {
                self.edited_value = target;
                None
            }
            Some(Element::Edge(edge)) => Some(Effect::Select(Some(SelectionTarget::Edge(edge)))),
            Some(element) => element.vertex().map(|vertex| activate_vertex(context, vertex)),
            None => match context.find_nearest_vertex(position, TAP_DISTANCE) {
                Some(vertex) => Some(activate_vertex(context, vertex)),
                None => Some(Effect::Select(None)),
            },
        }
    }

    fn handle_double_tap(
        &mut self,
        context: &EditorContext,
        position: Point,
        target: Option<Element>,
    ) -> Option<Effect> {
        if context.mode.is_locked || context.mode.is_read_only {
            return None;
        }
        match target {
            None => Some(self.add_vertex_at(context, position)),
            Some(_) if context.mode.hides_future || context.mode.awaits_pick => None,
            Some(Element::H(_)) => {
                self.edited_value = target;
                None
            }
            Some(element) => {
                self.edited_value = element.vertex().map(Element::Name).or(self.edited_value);
                None
            }
        }
    }

    fn handle_drag(
        &mut self,
        context: &EditorContext,
        position: Point,
        delta: Point,
        source: Option<Element>,
    ) -> Option<Effect> {
        if context.mode.is_locked || context.mode.is_read_only {
            return Some(Effect::Pan(delta));
        }
        match source {
            Some(Element::EdgeHandle(vertex)) => {
                self.pending_edge = Some((vertex, position - context.viewport.offset));
                None
            }
            Some(Element::Vertex(vertex) | Element::Name(vertex) | Element::H(vertex)) => {
                // Vertex positions are rounded, so summing deltas would drift.
                let centre =
                    context.scene.centre(context.scene.vertex_id_at(vertex.index())?) + context.viewport.offset;
                let offset = *self.drag_offset.get_or_insert(centre - (position - delta));
                context.create_move_edit(vertex, position + offset - centre).map(Effect::Adjust)
            }
            Some(Element::Edge(_) | Element::Cost(_)) | None => Some(Effect::Pan(delta)),
        }
    }

    fn handle_drop(&mut self, context: &EditorContext, position: Option<Point>) -> Vec<Effect> {
        self.drag_offset = None;
        let mut effects = match (self.pending_edge.take(), position) {
            (Some((from, _)), Some(position)) => self.finish_edge(context, from, position),
            _ => Vec::new(),
        };
        effects.push(Effect::EndAdjusting);
        effects
    }

    fn add_vertex_at(&mut self, context: &EditorContext, position: Point) -> Effect {
        self.edited_value = Some(Element::Name(VertexId(context.graph.vertices.len() as u32)));
        Effect::Edit(GraphEdit::AddVertex { position: context.to_graph_position(position) })
    }

    /// Adds an edge from `from` to the vertex at `position`, creating that vertex if there is none.
    /// If the edge exists, selects it instead.
    fn finish_edge(&mut self, context: &EditorContext, from: VertexId, position: Point) -> Vec<Effect> {
        let graph = context.graph;
        let mut effects = Vec::new();
        let to = match context.find_nearest_vertex(position, SNAP_DISTANCE) {
            Some(to) if to == from => return effects,
            Some(to) => to,
            None => {
                effects.push(Effect::Adjust(GraphEdit::AddVertex { position: context.to_graph_position(position) }));
                VertexId(graph.vertices.len() as u32)
            }
        };
        if let Some(edge) = find_existing_edge(graph, from, to) {
            let notification = Effect::Notify(describe_existing_edge(graph, edge));
            return vec![Effect::Select(Some(SelectionTarget::Edge(edge))), notification];
        }
        self.edited_value = Some(Element::Cost(EdgeId(graph.edges.len() as u32)));
        effects.push(Effect::Adjust(create_edge_edit(graph, from, to)));
        effects
    }
}

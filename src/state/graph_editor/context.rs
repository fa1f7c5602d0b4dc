//! What the graph editor reads, and geometric queries on it.

use super::input::Element;
use crate::layout::Point;
use crate::layout::graph::{Marks, VisibleScene};
use crate::layout::viewport::Viewport;
use crate::problems::graph::{Graph, GraphEdit, Position, VertexId};

/// The restrictions that the rest of the application puts on the editor.
#[derive(Clone, Copy, Debug, Default)]
pub struct EditorMode {
    /// The view is one of several compared runs.
    pub is_read_only: bool,
    /// The embedding page forbids changes to the problem.
    pub is_locked: bool,
    /// The user is choosing the next node to expand.
    pub awaits_pick: bool,
    /// The user is predicting steps, so a double tap must not start a rename.
    pub hides_future: bool,
}

/// The graph as it is currently drawn.
#[derive(Clone, Copy)]
pub struct EditorContext<'a> {
    pub graph: &'a Graph,
    /// The stored position of each vertex, in graph coordinates.
    pub positions: &'a [Point],
    /// The graph laid out at the scale of `viewport`.
    pub scene: &'a VisibleScene,
    pub marks: &'a Marks,
    pub viewport: Viewport,
    pub mode: EditorMode,
}

impl EditorContext<'_> {
    pub(super) fn to_graph_position(self, screen_position: Point) -> Position {
        self.viewport.to_content(screen_position).into()
    }

    /// Returns the edit that moves `vertex` by `delta` pixels from where it is drawn, which may differ from its
    /// stored position.
    pub(super) fn create_move_edit(self, vertex: VertexId, delta: Point) -> Option<GraphEdit> {
        let scale = self.viewport.scale;
        let to = *self.positions.get(vertex.index())? + Point::new(delta.x / scale.x, delta.y / scale.y);
        Some(GraphEdit::MoveVertex { vertex, to: to.into() })
    }

    /// Returns the vertex nearest to the screen `position`, if its bounds are within `max_distance` pixels.
    pub(super) fn find_nearest_vertex(&self, position: Point, max_distance: f64) -> Option<VertexId> {
        let point = position - self.viewport.offset;
        let distances = self
            .graph
            .vertex_ids()
            .map(|vertex| (vertex, (self.scene.vertex_shape(vertex).bounds.clamp_point(point) - point).length()));
        let (nearest, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= max_distance).then_some(nearest)
    }

    /// Returns the nearest vertex or edge from `from` in `direction`, penalizing lateral distance.
    pub(super) fn find_next_element(&self, from: Element, direction: Point) -> Option<Element> {
        let (vertices, edges) = self.scene.detailed()?;
        let vertices = vertices.iter().map(|&vertex| (Element::Vertex(vertex), self.scene.centre(vertex)));
        let edges = edges.iter().map(|&edge| (Element::Edge(edge), self.scene.edge_shape(edge).curve.point_at(0.5)));
        let elements = vertices.chain(edges);
        let (_, origin) = elements.clone().find(|(element, _)| *element == from)?;
        let scored = elements.filter_map(|(element, position)| {
            let offset = position - origin;
            let forward_distance = offset.x * direction.x + offset.y * direction.y;
            let lateral_distance = offset.x * direction.y - offset.y * direction.x;
            (forward_distance > 0.5).then_some((element, forward_distance + 2.0 * lateral_distance.abs()))
        });
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(element, _)| element)
    }
}

//! Where a new vertex goes, and whether a new edge would duplicate an existing one.

use crate::i18n::Message;
use crate::layout::graph::positions;
use crate::layout::{Point, Rect, Size};
use crate::problems::graph::{EdgeId, Graph, GraphEdit, Position, VertexId};
use crate::search::Cost;

/// The number of positions tried for a new vertex.
const SPIRAL_STEP_COUNT: u32 = 80;
/// The width of the area for a new vertex in a graph that has no extent, in graph coordinates.
const DEFAULT_EXTENT: f64 = 400.0;

fn is_new_edge_directed(graph: &Graph) -> bool {
    graph.edges.last().is_some_and(|edge| edge.is_directed)
}

/// Returns the edit that adds an edge of cost 1, which is directed if the last edge of `graph` is.
pub fn create_edge_edit(graph: &Graph, from: VertexId, to: VertexId) -> GraphEdit {
    GraphEdit::AddEdge { from, to, cost: Cost::ONE, is_directed: is_new_edge_directed(graph) }
}

/// Returns the edge that [`create_edge_edit`] would duplicate. Two opposite directed edges are not duplicates.
pub fn find_existing_edge(graph: &Graph, from: VertexId, to: VertexId) -> Option<EdgeId> {
    let is_directed = is_new_edge_directed(graph);
    let index = graph.edges.iter().position(|edge| {
        (edge.from, edge.to) == (from, to) || (edge.to, edge.from) == (from, to) && !(is_directed && edge.is_directed)
    });
    index.map(|index| EdgeId(index as u32))
}

/// Returns the message that `edge` was selected instead of being duplicated.
pub fn describe_existing_edge(graph: &Graph, edge: EdgeId) -> Message {
    let edge = &graph.edges[edge.index()];
    let name = |vertex| &graph.vertex(vertex).name;
    Message::new("graph_view.edge_exists").with("from", name(edge.from)).with("to", name(edge.to))
}

/// Returns the position in or just around `graph` that is furthest from all its vertices.
pub fn find_free_position(graph: &Graph) -> Position {
    let points = positions(graph);
    let Some(bounds) = Rect::bounding(points.iter().map(|&point| Rect { min: point, max: point })) else {
        return Point::default().into();
    };
    let Size { width, height } = bounds.size();
    let extent = if width.max(height) > 0.0 { width.max(height) } else { DEFAULT_EXTENT };
    // The area extends a little beyond the graph, which therefore grows as vertices are added.
    let half_size = Size::new(width.max(extent * 0.7), height.max(extent * 0.7)).half() * 1.2;
    let candidates = (0..SPIRAL_STEP_COUNT).map(|step| {
        let (sine, cosine) = (f64::from(step) * 2.4).sin_cos();
        let radius = (f64::from(step) / f64::from(SPIRAL_STEP_COUNT)).sqrt();
        let candidate = bounds.centre() + Point::new(cosine * half_size.x, sine * half_size.y) * radius;
        (candidate, points.iter().map(|&point| (point - candidate).length()).fold(f64::INFINITY, f64::min))
    });
    candidates.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(bounds.centre(), |(candidate, _)| candidate).into()
}

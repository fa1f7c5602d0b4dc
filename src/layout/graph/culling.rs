//! Viewport culling at one scale. A large graph has shapes only for the part in a window,
//! and only while that part is legible, so panning and zooming cost about one visit per vertex.

use super::scene::compute_frame;
use super::vector::{Segment, bounds};
use super::{Camera, Curve, Detail, EdgeShape, GraphModel, GraphScene, VertexShape};
use crate::layout::{Point, Rect};
use crate::problems::graph::{EdgeId, Graph, GraphEdge, VertexId};
use crate::sort::CompactSort;
use std::rc::Rc;

/// With more vertices or edges than these in the window, the graph is rasterized as dots and lines.
const MAX_DETAILED_VERTICES: usize = 240;
const MAX_DETAILED_EDGES: usize = 1000;
/// A window's sides move by steps of this many pixels, so that labels stay fixed during most of a pan.
const TILE_SIZE: f64 = 128.0;

pub fn is_large(graph: &Graph) -> bool {
    graph.vertices.len() > MAX_DETAILED_VERTICES || graph.edges.len() > MAX_DETAILED_EDGES
}

/// Returns `view`, expanded to tile boundaries.
pub fn window(view: Rect) -> Rect {
    let snapped = |point: Point, round: fn(f64) -> f64| {
        Point::new(round(point.x / TILE_SIZE), round(point.y / TILE_SIZE)) * TILE_SIZE
    };
    Rect { min: snapped(view.min, f64::floor), max: snapped(view.max, f64::ceil) }
}

/// Some vertices and edges, in order, and their shapes in the same order.
struct Subgraph {
    vertices: Vec<VertexId>,
    edges: Vec<EdgeId>,
    scene: GraphScene,
}

/// In pixels: position times scale.
pub struct VisibleScene {
    graph: Rc<Graph>,
    positions: Rc<[Point]>,
    scale: Point,
    subgraph: Option<Subgraph>,
    pub detail: Detail,
    /// The radius of a vertex that is drawn as a dot.
    pub radius: f64,
    /// The bounding box of the complete graph.
    pub bounds: Rect,
}

impl VisibleScene {
    /// Lays out `model` at the scale of `camera`. Of a large graph, it lays out only the part in `window`.
    pub fn new(model: &GraphModel, camera: &Camera, window: Rect) -> VisibleScene {
        let graph = &model.graph;
        let mut visible_scene = VisibleScene {
            graph: graph.clone(),
            positions: camera.compute_positions(model),
            scale: camera.viewport.scale,
            subgraph: None,
            detail: camera.detail,
            radius: 0.0,
            bounds: Rect::default(),
        };
        if is_large(graph) {
            let extent = bounds(graph.vertex_ids().map(|vertex| visible_scene.centre(vertex)));
            visible_scene.bounds = compute_frame([extent.inflate(4.0)]);
            let size = visible_scene.bounds.size();
            // The radius that the vertices would have if they were spread evenly.
            let spacing = (size.width * size.height / graph.vertices.len() as f64).sqrt();
            visible_scene.radius = (spacing * 0.1).clamp(1.3, 4.0);
            visible_scene.detail = camera.detail.min(Detail::Sparse);
            visible_scene.subgraph = visible_scene.layout_window(window);
        } else {
            let scene = camera.build_scene(model);
            visible_scene.bounds = scene.bounds;
            let edges = (0..graph.edges.len() as u32).map(EdgeId).collect();
            visible_scene.subgraph = Some(Subgraph { vertices: graph.vertex_ids().collect(), edges, scene });
        }
        if let Some(subgraph) = &visible_scene.subgraph {
            visible_scene.radius = subgraph.scene.dot_radius;
        }
        visible_scene
    }

    /// Lays out the subgraph in the window, including both endpoints of each edge that crosses it.
    fn layout_window(&self, window: Rect) -> Option<Subgraph> {
        let inside = self.graph.vertex_ids().filter(|&vertex| window.contains(self.centre(vertex)));
        let mut vertices: Vec<_> = inside.take(MAX_DETAILED_VERTICES + 1).collect();
        if vertices.len() > MAX_DETAILED_VERTICES {
            return None;
        }
        let crosses = |edge: &GraphEdge| Segment(self.centre(edge.from), self.centre(edge.to)).touches(window);
        let edges = self.graph.edges.iter().zip((0..).map(EdgeId)).filter(|(edge, _)| crosses(edge));
        let (mut detailed, edges): (Vec<GraphEdge>, Vec<EdgeId>) =
            edges.take(MAX_DETAILED_EDGES + 1).map(|(edge, id)| (edge.clone(), id)).unzip();
        if edges.len() > MAX_DETAILED_EDGES {
            return None;
        }
        vertices.extend(detailed.iter().flat_map(|edge| [edge.from, edge.to]));
        vertices.compact_sort();
        vertices.dedup();
        let renumbered = |vertex: &VertexId| vertices.binary_search(vertex).ok().map(|index| VertexId(index as u32));
        detailed
            .iter_mut()
            .flat_map(|edge| [&mut edge.from, &mut edge.to])
            .for_each(|end| *end = renumbered(end).unwrap_or(*end));
        let centres: Vec<Point> = vertices.iter().map(|&vertex| self.centre(vertex)).collect();
        Some(Subgraph { vertices, edges, scene: GraphScene::new(&detailed, &centres, None) })
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Returns the vertices and edges that have shapes, or `None` if the graph is rasterized.
    pub fn detailed(&self) -> Option<(&[VertexId], &[EdgeId])> {
        self.subgraph.as_ref().map(|subgraph| (&subgraph.vertices[..], &subgraph.edges[..]))
    }

    /// Returns `true` if every vertex is a pill that nothing overlaps at any step.
    pub fn is_legible(&self) -> bool {
        self.subgraph.as_ref().is_some_and(|subgraph| subgraph.scene.is_legible)
    }

    /// Returns `true` if every cost has a position that is free at every step.
    pub fn has_all_costs(&self) -> bool {
        self.subgraph.as_ref().is_some_and(|subgraph| subgraph.scene.has_all_costs())
    }

    pub(super) fn cell_size(&self) -> Option<f64> {
        self.subgraph.as_ref()?.scene.cell_size
    }

    pub fn centre(&self, vertex: VertexId) -> Point {
        let position = self.positions[vertex.index()];
        Point::new(position.x * self.scale.x, position.y * self.scale.y)
    }

    /// Returns the shape of a vertex. One outside the detailed subgraph is a dot.
    pub fn vertex_shape(&self, vertex: VertexId) -> VertexShape {
        let find_shape =
            |subgraph: &Subgraph| Some(subgraph.scene.vertices[subgraph.vertices.binary_search(&vertex).ok()?]);
        self.subgraph.as_ref().and_then(find_shape).unwrap_or_else(|| {
            let centre = self.centre(vertex);
            VertexShape {
                centre,
                bounds: Rect { min: centre, max: centre }.inflate(self.radius),
                badge: None,
                is_clear: false,
            }
        })
    }

    /// Returns the shape of an edge. One outside the detailed subgraph is straight.
    pub fn edge_shape(&self, edge: EdgeId) -> EdgeShape {
        let find_shape = |subgraph: &Subgraph| Some(subgraph.scene.edges[subgraph.edges.binary_search(&edge).ok()?]);
        self.subgraph.as_ref().and_then(find_shape).unwrap_or_else(|| {
            let GraphEdge { from, to, .. } = self.graph.edges[edge.index()];
            EdgeShape { curve: Curve::bowed(self.centre(from), self.centre(to), Point::default()), cost: None }
        })
    }

    pub fn vertex_id_at(&self, index: usize) -> Option<VertexId> {
        (index < self.positions.len()).then_some(VertexId(index as u32))
    }
}

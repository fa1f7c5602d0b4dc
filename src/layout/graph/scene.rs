//! The geometry of a graph at one scale that is the same at every step. Text keeps its size at any scale.

use super::labels::{Label, measure_badge, measure_cost, position_labels};
use super::obstacles::{CELL_SIZE, Obstacles};
use super::outline::{Outline, trim_curve};
use super::vector::{gaps, quantile};
use super::{Curve, edge_routing};
use crate::layout::{Point, Rect, Size};
use crate::problems::graph::GraphEdge;

/// The space around the vertices and edges into which badges and costs may extend.
pub const MARGIN: Point = Point::new(15.0, 9.0);
/// The minimum distance of a pill from other pills and from the edges that pass it.
const MIN_CLEARANCE: f64 = 2.0;
const MIN_DOT_RADIUS: f64 = 1.5;
const MAX_DOT_RADIUS: f64 = 6.0;
/// The minimum distance between neighbouring dots at which edges are routed around them and labelled.
const MIN_LABELLED_GAP: f64 = 16.0;
/// A badge reserves the space of this number.
const RESERVED_BADGE_NUMBER: u32 = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VertexShape {
    pub centre: Point,
    /// The largest extent of its pill, or the bounds of its dot.
    pub bounds: Rect,
    /// The space that is reserved for its badge.
    pub badge: Option<Rect>,
    /// Whether it is a pill that neither another pill nor a passing edge touches.
    pub is_clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeShape {
    /// From the centre of `from` to the centre of `to`.
    pub curve: Curve,
    /// The space that is reserved for its cost.
    pub cost: Option<Rect>,
}

/// In pixels: position times scale.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphScene {
    pub vertices: Vec<VertexShape>,
    pub edges: Vec<EdgeShape>,
    /// The bounding box of all shapes, plus `MARGIN`.
    pub bounds: Rect,
    pub dot_radius: f64,
    /// The cell size for an index of the shapes. `None` if they are too dense for labels.
    pub(super) cell_size: Option<f64>,
    /// Whether all vertices are pills with space for a badge, clear of each other and of passing edges.
    pub is_legible: bool,
}

/// Returns the bounding box of `rects`, plus `MARGIN`.
pub fn compute_frame(rects: impl IntoIterator<Item = Rect>) -> Rect {
    let bounds = Rect::bounding(rects).unwrap_or_default();
    Rect { min: bounds.min - MARGIN, max: bounds.max + MARGIN }
}

impl GraphScene {
    /// Lays out `edges` between `centres`. The vertices are pills of `pill_sizes`, or dots if that is `None`.
    pub fn new(edges: &[GraphEdge], centres: &[Point], pill_sizes: Option<&[Size]>) -> GraphScene {
        let gaps: Vec<f64> = gaps(centres).collect();
        let gap = |fraction| quantile(gaps.iter().copied(), fraction).unwrap_or(f64::INFINITY);
        let dot_radius = (gap(0.3).max(gap(0.7) * 0.6) * 0.25).clamp(MIN_DOT_RADIUS, MAX_DOT_RADIUS);
        let dot_size = Size::new(2.0 * dot_radius, 2.0 * dot_radius);
        let outlines: Vec<Outline> = (centres.iter().enumerate())
            .map(|(index, &centre)| {
                Outline::from_center_size(centre, pill_sizes.map_or(dot_size, |sizes| sizes[index]))
            })
            .collect();
        let cell_size = (pill_sizes.is_some() || gap(0.7) >= MIN_LABELLED_GAP).then(|| {
            let length = |edge: &GraphEdge| (centres[edge.to.index()] - centres[edge.from.index()]).length();
            quantile(edges.iter().map(length), 0.5).unwrap_or_default().min(gap(0.5) * 4.0).max(CELL_SIZE)
        });
        let rects = outlines.iter().map(|outline| outline.bounds);
        let obstacles = cell_size.map(|cell_size| Obstacles::new(rects.clone().collect(), cell_size));
        let curves = edge_routing::route_edges(edges, centres, &outlines, obstacles.as_ref());
        let vertices = centres.iter().zip(rects.clone());
        let mut scene = GraphScene {
            vertices: vertices
                .map(|(&centre, bounds)| VertexShape { centre, bounds, badge: None, is_clear: false })
                .collect(),
            edges: curves.iter().map(|&curve| EdgeShape { curve, cost: None }).collect(),
            bounds: compute_frame(rects.chain(curves.iter().map(Curve::bounds))),
            dot_radius,
            cell_size,
            is_legible: false,
        };
        if let Some(obstacles) = obstacles.filter(|_| pill_sizes.is_some()) {
            scene.reserve_labels(edges, &outlines, obstacles);
        }
        scene
    }

    /// Places every badge and cost around the largest `outlines` of the pills, and sets `is_legible`.
    fn reserve_labels(&mut self, edges: &[GraphEdge], outlines: &[Outline], mut obstacles: Obstacles) {
        let badge_size = measure_badge(RESERVED_BADGE_NUMBER);
        let mut labels: Vec<Label> =
            (0..outlines.len()).map(|vertex| Label::Badge { vertex, size: badge_size, reserved: None }).collect();
        for (index, vertex) in self.vertices.iter_mut().enumerate() {
            vertex.is_clear = !obstacles.overlaps_vertex(vertex.bounds.inflate(MIN_CLEARANCE), Some(index));
        }
        for (index, (edge, shape)) in edges.iter().zip(&self.edges).enumerate() {
            let ends = [edge.from.index(), edge.to.index()];
            let curve = trim_curve(shape.curve, outlines[ends[0]], outlines[ends[1]]);
            if let Some(vertex) = obstacles.find_blocking_vertex(curve, ends, MIN_CLEARANCE) {
                self.vertices[vertex].is_clear = false;
            }
            obstacles.add_edge(index, curve);
            labels.push(Label::Cost { edge: index, size: measure_cost(edge), curve, is_reached: true });
        }
        let mut placements = position_labels(&labels, &obstacles, self.bounds).into_iter();
        for vertex in &mut self.vertices {
            vertex.badge = placements.next().flatten();
        }
        for edge in &mut self.edges {
            edge.cost = placements.next().flatten();
        }
        self.is_legible = self.vertices.iter().all(|vertex| vertex.is_clear && vertex.badge.is_some());
    }

    pub fn has_all_costs(&self) -> bool {
        self.edges.iter().all(|edge| edge.cost.is_some())
    }
}

//! Where a graph is drawn: positions for its vertices, and then its shapes in screen pixels.

mod auto_layout;
mod camera;
mod culling;
mod curve;
mod drawing;
mod edge_routing;
mod fit;
mod labels;
mod model;
mod obstacles;
mod outline;
mod overlay;
mod raster;
mod relaxation;
mod scene;
mod spatial_index;
mod tour;
mod vector;

pub use auto_layout::arrange;
pub use camera::Camera;
pub use culling::{VisibleScene, is_large, window};
pub use curve::Curve;
pub use drawing::{DrawingInput, EdgeDrawing, GraphDrawing, NodeDrawing, NodeText, ParentPointer};
pub use fit::{fit_camera, fit_first_legible, fit_partial_camera};
pub use labels::{ARROW_LENGTH, measure_cost};
pub use model::{Detail, GraphModel, HFormatter, TextKind};
pub use outline::Outline;
pub use overlay::{EdgeMark, Marks, VertexMark};
pub use raster::{Colour, Palette, Raster};
pub use scene::{EdgeShape, GraphScene, VertexShape};
pub use vector::Segment;

use super::Point;
use crate::problems::graph::{Graph, Position};

impl From<Position> for Point {
    fn from(Position { x, y }: Position) -> Point {
        Point { x, y }
    }
}

impl From<Point> for Position {
    fn from(Point { x, y }: Point) -> Position {
        Position { x, y }
    }
}

/// Returns the position of each vertex of `graph`, computing those that it does not specify.
pub fn positions(graph: &Graph) -> Vec<Point> {
    let fixed: Vec<Option<Point>> = graph.vertices.iter().map(|vertex| vertex.position.map(Point::from)).collect();
    arrange_with_fixed(graph, &fixed)
}

/// Returns a computed position for every vertex, ignoring the stored positions.
pub fn compute_fresh_positions(graph: &Graph) -> Vec<Position> {
    arrange_with_fixed(graph, &[]).into_iter().map(Position::from).collect()
}

fn arrange_with_fixed(graph: &Graph, fixed: &[Option<Point>]) -> Vec<Point> {
    let edges: Vec<(usize, usize)> = graph.edges.iter().map(|edge| (edge.from.index(), edge.to.index())).collect();
    arrange(graph.vertices.len(), &edges, fixed, graph.starts.first().map(|start| start.index()))
}

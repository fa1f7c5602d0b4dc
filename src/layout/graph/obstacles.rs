//! A spatial index of the vertices and edges of a scene.

use super::Curve;
use super::spatial_index::SpatialGrid;
use super::vector::Segment;
use crate::layout::Rect;

pub struct Obstacles {
    /// The bounds of each vertex.
    pub vertices: Vec<Rect>,
    vertex_grid: SpatialGrid<usize>,
    /// Each with the index of its edge.
    segments: Vec<(usize, Segment)>,
    segment_grid: SpatialGrid<usize>,
}

/// In pixels: about a pill's width.
pub const CELL_SIZE: f64 = 96.0;

impl Obstacles {
    /// Creates an index of `vertices`, with no edges. `cell_size` is the side of a grid cell.
    pub fn new(vertices: Vec<Rect>, cell_size: f64) -> Obstacles {
        let mut vertex_grid = SpatialGrid::new(cell_size);
        for (vertex, &bounds) in vertices.iter().enumerate() {
            vertex_grid.insert(bounds, vertex);
        }
        Obstacles { vertices, vertex_grid, segments: Vec::new(), segment_grid: SpatialGrid::new(cell_size) }
    }

    pub fn add_edge(&mut self, edge: usize, curve: Curve) {
        for segment in curve.segments() {
            self.segment_grid.cover(segment).for_each(|rect| self.segment_grid.insert(rect, self.segments.len()));
            self.segments.push((edge, segment));
        }
    }

    /// Replaces the bounds of `vertex` with `bounds`, which must contain them.
    pub fn enlarge_vertex(&mut self, vertex: usize, bounds: Rect) {
        self.vertices[vertex] = bounds;
        self.vertex_grid.insert(bounds, vertex);
    }

    /// Returns `true` if `rect` overlaps a vertex other than `except`.
    pub fn overlaps_vertex(&self, rect: Rect, except: Option<usize>) -> bool {
        self.vertex_grid.near(rect).any(|vertex| Some(vertex) != except && self.vertices[vertex].overlaps(rect))
    }

    /// Returns a vertex other than `ends` that `curve` passes within `clearance`.
    pub fn find_blocking_vertex(&self, curve: Curve, ends: [usize; 2], clearance: f64) -> Option<usize> {
        curve.segments().find_map(|segment| {
            let mut near =
                self.vertex_grid.cover(segment).flat_map(|rect| self.vertex_grid.near(rect.inflate(clearance)));
            near.find(|&vertex| !ends.contains(&vertex) && segment.touches(self.vertices[vertex].inflate(clearance)))
        })
    }

    /// Returns `true` if an edge other than `except` crosses `rect`.
    pub fn overlaps_edge(&self, rect: Rect, except: Option<usize>) -> bool {
        let mut near = self.segment_grid.near(rect).map(|index| self.segments[index]);
        near.any(|(edge, segment)| Some(edge) != except && segment.touches(rect))
    }
}

//! The parent pointer of a vertex, as in textbooks: a short arrow along the edge to its parent.

use super::{GraphDrawing, NodeDrawing};
use crate::layout::Point;
use crate::layout::graph::labels::ARROW_LENGTH;
use crate::layout::graph::vector::{heading, rotate};
use crate::layout::graph::{Outline, VertexMark};
use crate::problems::graph::{EdgeId, Graph};

/// The distance from its edge and the length of a pointer that is drawn beside the edge.
const LATERAL_OFFSET: f64 = 8.0;
const MAX_LATERAL_LENGTH: f64 = 18.0;
/// The distance of the tail from the vertex, without which an arrowhead would merge with the outline.
const BORDER_GAP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParentPointer {
    /// Whether this step redirected it.
    pub is_redirected: bool,
    is_new: bool,
    border: Outline,
    /// Its direction before and after this step, as fractions of a full turn.
    old_heading: f64,
    new_heading: f64,
    lateral_offset: f64,
    length: f64,
}

impl ParentPointer {
    /// Returns the pointer of `node`, if `mark` has one. If `is_beside_edge`, it is drawn beside its edge, where it
    /// cannot be mistaken for the arrowhead of a directed edge.
    pub(super) fn new(
        drawing: &GraphDrawing,
        graph: &Graph,
        node: &NodeDrawing,
        mark: VertexMark,
        is_beside_edge: bool,
    ) -> Option<ParentPointer> {
        let border = node.border();
        let find_heading = |edge: EdgeId| {
            let curve = drawing.find_edge(edge)?.curve;
            let end = if graph.edges[edge.index()].to == node.vertex { curve.0[3] } else { curve.0[0] };
            let direction = end - border.bounds.centre();
            Some(direction.y.atan2(direction.x) / std::f64::consts::TAU)
        };
        let new_heading = find_heading(mark.pointer?)?;
        let curve = drawing.find_edge(mark.pointer?)?.curve;
        let edge_length = (curve.0[3] - curve.0[0]).length();
        let lateral_length = (edge_length * 0.3).clamp(ARROW_LENGTH, MAX_LATERAL_LENGTH);
        Some(ParentPointer {
            is_redirected: mark.before.is_some(),
            is_new: mark.is_new,
            border,
            old_heading: mark.before.and_then(|(edge, _)| find_heading(edge?)).unwrap_or(new_heading),
            new_heading,
            lateral_offset: if is_beside_edge && !node.is_dot() { LATERAL_OFFSET } else { 0.0 },
            length: if is_beside_edge { lateral_length } else { ARROW_LENGTH + 1.0 }.min(edge_length * 0.8),
        })
    }

    /// Returns the tail and the tip when the step's animation is at `progress`, from 0 to 1. A new pointer grows,
    /// and a redirected one rotates about its vertex by the smaller angle.
    pub fn compute_arrow(&self, progress: f64) -> [Point; 2] {
        let rotation = (self.old_heading - self.new_heading + 1.5).rem_euclid(1.0) - 0.5;
        let direction = heading(self.new_heading + rotation * (1.0 - progress));
        let on_border = self.border.border_point(direction);
        let beside_border = on_border + rotate(direction, Point::new(0.0, -self.lateral_offset));
        // The tail of a pointer beside its edge may start inside a wide pill.
        let mut tails = (0..24).map(|distance| beside_border + direction * f64::from(distance));
        let tail = tails.find(|&tail| !self.border.contains(tail)).unwrap_or(on_border);
        let length = (self.length - BORDER_GAP).max(1.0) * if self.is_new { progress } else { 1.0 };
        [BORDER_GAP, BORDER_GAP + length].map(|distance| tail + direction * distance)
    }
}

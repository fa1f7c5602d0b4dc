//! Candidate positions of badges and edge costs. No label is placed over a vertex, an edge or another label.

mod solver;

use super::Curve;
use super::model::{FONT_SIZE, LINE_HEIGHT};
use super::obstacles::Obstacles;
use super::vector::{distance_to_rect, rotate};
use crate::layout::{Point, Rect, Size, text_width};
use crate::problems::graph::GraphEdge;
use solver::{LabelSolver, PlacementCandidates};

/// The length at each end of an edge that an arrowhead or a parent pointer may occupy.
pub const ARROW_LENGTH: f64 = 10.0;
const BADGE_HEIGHT: f64 = 16.0;
/// The distance of a cost that is beside its edge from that edge. It leaves space for an arrowhead.
const BESIDE_EDGE_GAP: f64 = 4.0;

const OMITTED_BADGE_PENALTY: f64 = 400.0;
const OMITTED_COST_PENALTY: f64 = 100.0;
const OMITTED_UNREACHED_COST_PENALTY: f64 = 30.0;
const BESIDE_EDGE_PENALTY: f64 = 8.0;
const EDGE_PROXIMITY_PENALTY: f64 = 3.0;
/// For a cost that is beside its edge and also near another one.
const AMBIGUITY_PENALTY: f64 = 12.0;

/// The direction of a badge from the centre of its vertex. Best first.
const BADGE_SIDES: [(f64, f64); 8] =
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
/// The offsets of a cost from the middle of its edge, as fractions of the edge. Best first.
const COST_OFFSETS: [f64; 13] = [0.0, -0.06, 0.06, -0.12, 0.12, -0.18, 0.18, -0.24, 0.24, -0.3, 0.3, -0.36, 0.36];

pub enum Label {
    /// `reserved` is the position to use if none on the vertex's current outline is free.
    Badge { vertex: usize, size: Size, reserved: Option<Rect> },
    /// `curve` is the visible part of the edge. `is_reached` is `true` if the search has reached one of its ends.
    Cost { edge: usize, size: Size, curve: Curve, is_reached: bool },
    /// A label that is already placed.
    Fixed(Rect),
}

struct Candidates<'a> {
    labels: &'a [Label],
    obstacles: &'a Obstacles,
    frame: Rect,
}

pub fn measure_cost(edge: &GraphEdge) -> Size {
    Size::new(text_width(&edge.label(), FONT_SIZE) + 2.0, LINE_HEIGHT)
}

pub fn measure_badge(number: u32) -> Size {
    Size::new((text_width(&number.to_string(), FONT_SIZE) + 7.0).max(BADGE_HEIGHT), BADGE_HEIGHT)
}

/// Returns the bounds of each of `labels` inside `frame`, or `None` for one that has no space.
pub fn position_labels(labels: &[Label], obstacles: &Obstacles, frame: Rect) -> Vec<Option<Rect>> {
    LabelSolver::solve(&Candidates { labels, obstacles, frame })
}

/// Returns the bounds of a badge of `size` on the side `(x, y)` of `vertex`, clear of the text inside it.
fn compute_badge_bounds(vertex: Rect, size: Size, (x, y): (f64, f64)) -> Rect {
    let overlap = if x == 0.0 || y == 0.0 { Point::new(5.0, 2.0) } else { Point::new(7.0, 8.0) };
    let distance = vertex.size().half() + size.half() - overlap;
    Rect::from_center_size(vertex.centre() + Point::new(x * distance.x, y * distance.y), size)
}

impl PlacementCandidates for Candidates<'_> {
    const MAX_CANDIDATES: usize = 3 * COST_OFFSETS.len();

    fn count(&self) -> usize {
        self.labels.len()
    }

    fn candidate(&self, item: usize, candidate: usize) -> Option<(Rect, f64)> {
        match self.labels[item] {
            Label::Fixed(bounds) => (candidate == 0).then_some((bounds, 0.0)),
            Label::Badge { vertex, size, reserved } => {
                let bounds = match BADGE_SIDES.get(candidate) {
                    Some(&side) => compute_badge_bounds(self.obstacles.vertices[vertex], size, side),
                    None => Rect::from_center_size(reserved.filter(|_| candidate == BADGE_SIDES.len())?.centre(), size),
                };
                Some((bounds, candidate as f64))
            }
            Label::Cost { size, curve, .. } => {
                // Each offset is tried on the edge, and then on both sides of it.
                let (offset, side) = match candidate.checked_sub(COST_OFFSETS.len()) {
                    None => (COST_OFFSETS[candidate], 0.0),
                    Some(index) => (*COST_OFFSETS.get(index / 2)?, if index % 2 == 0 { 1.0 } else { -1.0 }),
                };
                let normal = rotate(curve.direction(0.5 + offset), Point::new(0.0, side));
                let distance = normal.x.abs() * size.half().x + normal.y.abs() * size.half().y + BESIDE_EDGE_GAP;
                let bounds = Rect::from_center_size(curve.point_at(0.5 + offset) + normal * distance, size);
                Some((bounds, offset.abs() * 10.0 + BESIDE_EDGE_PENALTY * side.abs()))
            }
        }
    }

    fn collision_penalty(&self, item: usize, rect: Rect) -> f64 {
        let mut proximity_penalty = EDGE_PROXIMITY_PENALTY;
        let (own_vertex, own_edge) = match self.labels[item] {
            Label::Fixed(_) => return 0.0,
            Label::Badge { vertex, .. } => (Some(vertex), None),
            Label::Cost { edge, curve, .. } => {
                let is_on_edge = curve.segments().any(|segment| segment.touches(rect));
                let covers_arrow =
                    [curve.0[0], curve.0[3]].iter().any(|&end| distance_to_rect(end, rect) < ARROW_LENGTH);
                if is_on_edge && covers_arrow {
                    return f64::INFINITY;
                }
                if !is_on_edge {
                    proximity_penalty = AMBIGUITY_PENALTY;
                }
                (None, Some(edge))
            }
        };
        if self.frame.union(rect) != self.frame
            || self.obstacles.overlaps_vertex(rect.inflate(1.5), own_vertex)
            || self.obstacles.overlaps_edge(rect.inflate(1.5), own_edge)
        {
            return f64::INFINITY;
        }
        if self.obstacles.overlaps_edge(rect.inflate(6.0), own_edge) { proximity_penalty } else { 0.0 }
    }

    fn omission_penalty(&self, item: usize) -> f64 {
        match self.labels[item] {
            Label::Fixed(_) => 2.0 * OMITTED_BADGE_PENALTY,
            Label::Badge { .. } => OMITTED_BADGE_PENALTY,
            Label::Cost { is_reached: true, .. } => OMITTED_COST_PENALTY,
            Label::Cost { .. } => OMITTED_UNREACHED_COST_PENALTY,
        }
    }
}

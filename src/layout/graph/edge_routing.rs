//! The curve of each edge, from centre to centre.

use super::obstacles::Obstacles;
use super::vector::{dot, find_min_by_score, heading, rotate, unit};
use super::{Curve, Outline};
use crate::layout::Point;
use crate::problems::graph::GraphEdge;
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;

/// The space between a vertex's border and an edge that passes it.
const CLEARANCE: f64 = 4.0;
/// The distance between the midpoints of parallel edges, in pixels. It leaves space for their costs.
const LANE_SPACING: f64 = 28.0;
/// The midpoint offsets tried to route an edge around a third vertex, in pixels.
const DETOURS: [f64; 11] = [0.0, 14.0, -14.0, 26.0, -26.0, 38.0, -38.0, 52.0, -52.0, 72.0, -72.0];
const LOOP_HEADINGS: usize = 8;
/// The distance by which each self-loop extends beyond its vertex or the previous loop, in pixels.
const LOOP_SPACING: f64 = 26.0;

/// Returns a curve for each of `edges`. If `obstacles` is `None`, edges are not routed around vertices.
pub fn route_edges(
    edges: &[GraphEdge],
    centres: &[Point],
    outlines: &[Outline],
    obstacles: Option<&Obstacles>,
) -> Vec<Curve> {
    let ends = |edge: &GraphEdge| (edge.from.min(edge.to).index(), edge.from.max(edge.to).index());
    let mut order: Vec<usize> = (0..edges.len()).collect();
    order.compact_sort_by_key(|&index| ends(&edges[index]));
    let headings = loop_headings(edges, centres);
    let mut curves = vec![Curve([Point::default(); 4]); edges.len()];
    for group in order.chunk_by(|&a, &b| ends(&edges[a]) == ends(&edges[b])) {
        let (low, high) = ends(&edges[group[0]]);
        let bundle = Bundle { from: centres[low], to: centres[high], lanes: group.len() };
        let detour =
            obstacles.filter(|_| low != high).map_or(0.0, |obstacles| bundle.find_detour(obstacles, [low, high]));
        for (lane, &index) in group.iter().enumerate() {
            let curve = match low == high {
                true => self_loop_curve(centres[low], outlines[low], headings[&low], lane),
                false => bundle.lane_curve(lane, detour),
            };
            curves[index] = if edges[index].from.index() == low { curve } else { curve.reversed() };
        }
    }
    curves
}

/// The edges between two vertices.
struct Bundle {
    from: Point,
    to: Point,
    lanes: usize,
}

impl Bundle {
    /// Returns the centre-to-centre curve of `lane`, offset by `detour`.
    fn lane_curve(&self, lane: usize, detour: f64) -> Curve {
        let along = self.to - self.from;
        let width = LANE_SPACING.min(along.length() / self.lanes as f64);
        let bow = (lane as f64 - (self.lanes - 1) as f64 / 2.0) * width + detour;
        Curve::bowed(self.from, self.to, rotate(unit(along), Point::new(0.0, -1.0)) * bow)
    }

    /// Returns the minimum midpoint offset that clears all other vertices, or 0 if none does.
    fn find_detour(&self, obstacles: &Obstacles, ends: [usize; 2]) -> f64 {
        let is_clear = |detour: f64| {
            (0..self.lanes)
                .all(|lane| obstacles.find_blocking_vertex(self.lane_curve(lane, detour), ends, CLEARANCE).is_none())
        };
        let max_detour = (self.to - self.from).length() * 0.45;
        let detours = DETOURS.into_iter();
        detours.filter(|detour| detour.abs() <= max_detour).find(|&detour| is_clear(detour)).unwrap_or(0.0)
    }
}

/// For each vertex with an edge to itself, the direction furthest from its other edges.
fn loop_headings(edges: &[GraphEdge], centres: &[Point]) -> FxHashMap<usize, Point> {
    let headings: [Point; LOOP_HEADINGS] = std::array::from_fn(|i| heading(i as f64 / LOOP_HEADINGS as f64 - 0.25));
    let looped = edges.iter().filter(|edge| edge.from == edge.to);
    let mut alignments: FxHashMap<_, _> = looped.map(|edge| (edge.from.index(), [-1.0; LOOP_HEADINGS])).collect();
    for edge in edges.iter().filter(|edge| edge.from != edge.to) {
        for (vertex, other) in [(edge.from.index(), edge.to.index()), (edge.to.index(), edge.from.index())] {
            for (alignment, &heading) in alignments.get_mut(&vertex).into_iter().flatten().zip(&headings) {
                *alignment = dot(heading, unit(centres[other] - centres[vertex])).max(*alignment);
            }
        }
    }
    alignments
        .into_iter()
        .map(|(vertex, alignment)| (vertex, find_min_by_score(headings.into_iter().zip(alignment)).unwrap_or_default()))
        .collect()
}

/// Each further loop of a vertex goes around the one before.
fn self_loop_curve(centre: Point, outline: Outline, outward: Point, lane: usize) -> Curve {
    let apex_distance = (outline.border_point(outward) - centre).length() + LOOP_SPACING * (1 + lane.min(8)) as f64;
    // The midpoint of the curve is at three quarters of the distance of its control points.
    let [left, right] =
        [-1.0, 1.0].map(|side| centre + rotate(outward, Point::new(1.0, side)) * (apex_distance / 0.75));
    Curve([centre, left, right, centre])
}

//! Moves pills apart, and away from the edges that pass them, while preserving the shape of the graph.
//!
//! It is a pattern search: each vertex in turn takes the step that lowers its penalty most. It uses no randomness.
//! If a label then has no space, the penalties around it are raised and the search continues.

use super::GraphScene;
use super::labels::{ARROW_LENGTH, measure_cost};
use super::vector::{Segment, dot, unit};
use crate::layout::{Point, Rect, Size};
use crate::problems::graph::GraphEdge;

/// The step lengths of one round, in pixels.
const STEP_LENGTHS: [f64; 5] = [32.0, 16.0, 8.0, 4.0, 2.0];
/// The number of rounds in which the pills grow to their full size.
const GROWTH_ROUND_COUNT: usize = 3;
const DIRECTIONS: [(f64, f64); 8] =
    [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)];

/// Smaller distances are penalized, in pixels.
const PREFERRED_VERTEX_GAP: f64 = 18.0;
const PREFERRED_EDGE_GAP: f64 = 18.0;
/// Smaller distances count as collisions.
const MIN_GAP: f64 = 4.0;

// Penalties per squared pixel.
const DISPLACEMENT_PENALTY: f64 = 0.004;
const DISTORTION_PENALTY: f64 = 0.004;
const PROXIMITY_PENALTY: f64 = 0.35;
const SHORT_EDGE_PENALTY: f64 = 0.2;
// Penalties per occurrence.
const COLLISION_PENALTY: f64 = 200.0;
const NEW_CROSSING_PENALTY: f64 = 3000.0;
const WEIGHT_GROWTH: f64 = 4.0;

/// The parameters of one search. A search ends in a local minimum, so a crowded graph may need several.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The size of the pills in the first round, as a fraction of their full size. Pills that grow push their
    /// neighbours aside gradually, instead of starting with edges caught inside them.
    initial_scale: f64,
    /// The factor of the penalty for short edges.
    length_weight: f64,
    /// The factor of the penalties for displacement and distortion.
    shape_weight: f64,
}

pub const SCHEDULES: [Schedule; 4] = [
    Schedule { initial_scale: 0.4, length_weight: 0.6, shape_weight: 1.0 },
    Schedule { initial_scale: 1.0, length_weight: 0.4, shape_weight: 1.0 },
    Schedule { initial_scale: 0.2, length_weight: 1.0, shape_weight: 0.25 },
    Schedule { initial_scale: 0.7, length_weight: 0.25, shape_weight: 0.4 },
];

struct Link {
    ends: [usize; 2],
    half_cost_size: Point,
    /// The factor of its penalties. It rises while its cost has no space.
    weight: f64,
}

pub struct Relaxation<'a> {
    edges: &'a [GraphEdge],
    area: Rect,
    schedule: Schedule,
    targets: &'a [Point],
    pub centres: Vec<Point>,
    /// The factor of each vertex's proximity penalties. It rises while its badge has no space.
    weights: Vec<f64>,
    half_sizes: Vec<Point>,
    /// One for each pair of adjacent vertices.
    links: Vec<Link>,
}

/// Returns the distance from the centre of a box of `half_size` to its border, along the unit vector `direction`.
fn compute_exit_distance(half_size: Point, direction: Point) -> f64 {
    (half_size.x / direction.x.abs()).min(half_size.y / direction.y.abs())
}

fn compute_gap_penalty(gap: f64, preferred_gap: f64) -> f64 {
    let shortfall = (preferred_gap - gap).max(0.0);
    PROXIMITY_PENALTY * shortfall * shortfall + if gap < MIN_GAP { COLLISION_PENALTY } else { 0.0 }
}

fn get_sorted_ends(edge: &GraphEdge) -> [usize; 2] {
    [edge.from.min(edge.to).index(), edge.from.max(edge.to).index()]
}

impl<'a> Relaxation<'a> {
    /// Searches for a centre near each of `targets`, so that pills of `sizes` lie inside `area` and collide as
    /// little as possible with each other and with `edges`.
    pub fn new(
        edges: &'a [GraphEdge],
        targets: &'a [Point],
        sizes: &[Size],
        area: Rect,
        schedule: Schedule,
    ) -> Relaxation<'a> {
        let mut links: Vec<Link> = Vec::new();
        for edge in edges.iter().filter(|edge| edge.from != edge.to) {
            let ends = get_sorted_ends(edge);
            if links.iter().all(|link| link.ends != ends) {
                links.push(Link { ends, half_cost_size: measure_cost(edge).half(), weight: 1.0 });
            }
        }
        let weights = vec![1.0; targets.len()];
        let centres = targets.to_vec();
        let mut relaxation =
            Relaxation { edges, area, schedule, targets, centres, weights, half_sizes: Vec::new(), links };
        for round in 0..=GROWTH_ROUND_COUNT {
            let scale = 1.0 - (1.0 - schedule.initial_scale) * (1.0 - round as f64 / GROWTH_ROUND_COUNT as f64);
            relaxation.half_sizes = sizes.iter().map(|size| size.half() * scale).collect();
            for vertex in 0..targets.len() {
                relaxation.centres[vertex] = relaxation.clamp_centre(vertex, relaxation.centres[vertex]);
            }
            relaxation.run_rounds(1);
        }
        relaxation
    }

    /// Moves the vertices for `max_rounds` rounds, or until none moves.
    pub fn run_rounds(&mut self, max_rounds: usize) {
        for _ in 0..max_rounds {
            let mut has_moved = false;
            for step_length in STEP_LENGTHS {
                for vertex in 0..self.centres.len() {
                    has_moved |= self.improve_vertex(vertex, step_length);
                }
            }
            if !has_moved {
                break;
            }
        }
    }

    /// Raises the penalties around each badge and cost that has no space in `scene`, which shows the current centres.
    pub fn reweight(&mut self, scene: &GraphScene) {
        for (weight, vertex) in self.weights.iter_mut().zip(&scene.vertices) {
            if vertex.badge.is_none() || !vertex.is_clear {
                *weight *= WEIGHT_GROWTH;
            }
        }
        for (edge, _) in self.edges.iter().zip(&scene.edges).filter(|(_, shape)| shape.cost.is_none()) {
            if let Some(link) = self.links.iter_mut().find(|link| link.ends == get_sorted_ends(edge)) {
                link.weight *= WEIGHT_GROWTH;
                link.half_cost_size = link.half_cost_size + Point::new(2.0, 2.0);
            }
        }
    }

    fn compute_vertex_pair_penalty(&self, a: usize, b: usize) -> f64 {
        let offset = self.centres[a] - self.centres[b];
        let extent = self.half_sizes[a] + self.half_sizes[b];
        let gap = (offset.x.abs() - extent.x).max(offset.y.abs() - extent.y);
        compute_gap_penalty(gap, PREFERRED_VERTEX_GAP) * self.weights[a].max(self.weights[b])
    }

    /// Returns the penalty for `link` passing `vertex`, from their largest gap along a separating axis.
    fn compute_passing_penalty(&self, link: &Link, vertex: usize) -> f64 {
        let [from, to] = [self.centres[link.ends[0]], self.centres[link.ends[1]]];
        let half = self.half_sizes[vertex];
        let along = to - from;
        let offset = self.centres[vertex] - from.lerp(to, 0.5);
        let axis_gap =
            (offset.x.abs() - along.x.abs() / 2.0 - half.x).max(offset.y.abs() - along.y.abs() / 2.0 - half.y);
        if axis_gap >= PREFERRED_EDGE_GAP || link.ends.contains(&vertex) {
            return 0.0;
        }
        let normal = unit(Point::new(-along.y, along.x));
        let normal_gap = dot(offset, normal).abs() - half.x * normal.x.abs() - half.y * normal.y.abs();
        compute_gap_penalty(axis_gap.max(normal_gap), PREFERRED_EDGE_GAP) * link.weight.max(self.weights[vertex])
    }

    /// Returns the penalty for `link` being distorted, or too short for its cost and arrowheads.
    fn compute_length_penalty(&self, link: &Link) -> f64 {
        let [from, to] = link.ends;
        let along = self.centres[to] - self.centres[from];
        let exit_distance = |half_size| compute_exit_distance(half_size, unit(along));
        let length = along.length() - exit_distance(self.half_sizes[from]) - exit_distance(self.half_sizes[to]);
        let shortfall = (2.0 * (exit_distance(link.half_cost_size) + ARROW_LENGTH + 2.0) - length).max(0.0);
        let distortion = along - (self.targets[to] - self.targets[from]);
        let collision_penalty = if length < ARROW_LENGTH + 2.0 { COLLISION_PENALTY } else { 0.0 };
        self.schedule.length_weight * link.weight * SHORT_EDGE_PENALTY * shortfall * shortfall
            + self.schedule.shape_weight * DISTORTION_PENALTY * dot(distortion, distortion)
            + collision_penalty
    }

    fn is_new_crossing(&self, a: &Link, b: &Link) -> bool {
        let crosses = |points: &[Point]| {
            Segment(points[a.ends[0]], points[a.ends[1]]).crosses(Segment(points[b.ends[0]], points[b.ends[1]]))
        };
        crosses(&self.centres) && !crosses(self.targets)
    }

    /// Returns the sum of the penalties that depend on `vertex`, or a partial sum once that reaches `limit`.
    fn compute_penalty(&self, vertex: usize, limit: f64) -> f64 {
        let displacement = self.centres[vertex] - self.targets[vertex];
        let others = (0..self.centres.len()).filter(|&other| other != vertex);
        let incident = self.links.iter().filter(|link| link.ends.contains(&vertex));
        let mut penalty = self.schedule.shape_weight * DISPLACEMENT_PENALTY * dot(displacement, displacement);
        penalty += incident.clone().map(|link| self.compute_length_penalty(link)).sum::<f64>();
        if penalty >= limit {
            return penalty;
        }
        penalty += others.clone().map(|other| self.compute_vertex_pair_penalty(vertex, other)).sum::<f64>();
        penalty += self.links.iter().map(|link| self.compute_passing_penalty(link, vertex)).sum::<f64>();
        for link in incident {
            if penalty >= limit {
                break;
            }
            penalty += others.clone().map(|other| self.compute_passing_penalty(link, other)).sum::<f64>();
            let crossing_count = self.links.iter().filter(|other| self.is_new_crossing(link, other)).count();
            penalty += NEW_CROSSING_PENALTY * crossing_count as f64;
        }
        penalty
    }

    fn clamp_centre(&self, vertex: usize, centre: Point) -> Point {
        let min = self.area.min + self.half_sizes[vertex];
        let max = self.area.max - self.half_sizes[vertex];
        Point::new(centre.x.min(max.x).max(min.x), centre.y.min(max.y).max(min.y))
    }

    /// Moves `vertex` by its best step of `step_length`. Returns `true` if any step was an improvement.
    fn improve_vertex(&mut self, vertex: usize, step_length: f64) -> bool {
        let start = self.centres[vertex];
        let mut best_centre = start;
        // A negligible gain does not justify another round.
        let mut best_penalty = self.compute_penalty(vertex, f64::INFINITY) - 0.1;
        for (x, y) in DIRECTIONS {
            self.centres[vertex] = self.clamp_centre(vertex, start + Point::new(x, y) * step_length);
            let penalty = self.compute_penalty(vertex, best_penalty);
            if penalty < best_penalty {
                best_penalty = penalty;
                best_centre = self.centres[vertex];
            }
        }
        self.centres[vertex] = best_centre;
        best_centre != start
    }
}

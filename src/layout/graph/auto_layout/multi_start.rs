//! Layout of a small graph: the best of several random starts, then local repair of single vertices.

use super::adjacency::{Adjacency, UNREACHED};
use super::stress::{Term, jitter, pair_stress, relax};
use crate::layout::Point;
use crate::layout::graph::vector::{Segment, find_min_by_score, heading, mean};
use rand_pcg::Pcg32;

pub const MAX_ATTEMPTS: usize = 8;

// Penalties, in the units of stress.
const CROSSING_PENALTY: f64 = 0.6;
const VERTEX_OVERLAP_PENALTY: f64 = 8.0;
const EDGE_OVERLAP_PENALTY: f64 = 3.0;
/// The distances at which those penalties begin, in edge lengths.
const VERTEX_CLEARANCE: f64 = 0.7;
const EDGE_CLEARANCE: f64 = 0.35;
/// The distances by which local repair may move a colliding vertex.
const MOVE_DISTANCES: [f64; 5] = [0.15, 0.35, 0.7, 1.2, 1.8];
const DIRECTION_COUNT: u8 = 12;

struct LayoutScorer<'a> {
    adjacency: &'a Adjacency,
    /// Empty if the graph is too dense for crossings to be avoidable.
    edges: Vec<(usize, usize)>,
    distances: Vec<Vec<u32>>,
}

pub fn compute_layout(adjacency: &Adjacency, pins: &[Option<Point>], attempt_count: usize) -> Vec<Point> {
    let count = adjacency.count();
    let mut edges: Vec<_> = adjacency.pairs().collect();
    if edges.len() > 3 * count {
        edges.clear();
    }
    let scorer = LayoutScorer {
        adjacency,
        edges,
        distances: (0..count).map(|vertex| adjacency.distances_from(vertex)).collect(),
    };
    let free: Vec<usize> = (0..count).filter(|&vertex| pins[vertex].is_none()).collect();
    let pairs = free.iter().flat_map(|&a| scorer.ideal_distances(a).map(move |(b, ideal)| Term { a, b, ideal }));
    let mut terms: Vec<Term> = pairs.filter(|term| term.a < term.b || pins[term.b].is_some()).collect();
    let centre = mean(pins.iter().copied().flatten());
    let mut rng = Pcg32::new(1, 1);
    let layouts = (0..attempt_count.min(count).min(300 / count).max(1)).map(|_| {
        let mut points: Vec<Point> = pins.iter().map(|pin| pin.unwrap_or_else(|| centre + jitter(&mut rng))).collect();
        relax(&mut points, pins, &mut terms, &mut rng);
        let penalty = free.iter().map(|&vertex| scorer.penalty(&points, vertex, points[vertex])).sum();
        (points, penalty)
    });
    let mut points = find_min_by_score(layouts).unwrap_or_default();
    // Local repair is limited in larger graphs, where it would be too slow to run on each keystroke.
    for &vertex in free.iter().cycle().take((2 * free.len()).min(40_000 / count.pow(2) * attempt_count)) {
        points[vertex] = scorer.find_better_position(&points, vertex);
    }
    points
}

impl LayoutScorer<'_> {
    fn ideal_distances(&self, vertex: usize) -> impl Iterator<Item = (usize, f64)> {
        let reached = self.distances[vertex]
            .iter()
            .enumerate()
            .filter(|&(_, &distances)| distances != 0 && distances != UNREACHED);
        reached.map(|(other, &distances)| (other, f64::from(distances)))
    }

    fn stress(&self, points: &[Point], vertex: usize, position: Point) -> f64 {
        self.ideal_distances(vertex).map(|(other, ideal)| pair_stress(points[other] - position, ideal)).sum()
    }

    /// The penalty for crossings and near misses, if the vertex were at `position`.
    fn collision_penalty(&self, points: &[Point], vertex: usize, position: Point) -> f64 {
        let within = |clearance: f64, distance: f64| (1.0 - distance / clearance).max(0.0);
        let others = || points.iter().enumerate().filter(move |&(other, _)| other != vertex);
        let apart = self.edges.iter().filter(|&&(a, b)| a != vertex && b != vertex);
        let edges = apart.map(|&(a, b)| Segment(points[a], points[b]));
        let mut collision_penalty = VERTEX_OVERLAP_PENALTY
            * others().map(|(_, &other)| within(VERTEX_CLEARANCE, (other - position).length())).sum::<f64>();
        collision_penalty += EDGE_OVERLAP_PENALTY
            * edges.clone().map(|edge| within(EDGE_CLEARANCE, edge.distance_to(position))).sum::<f64>();
        for &end in self.adjacency.neighbors(vertex).iter().filter(|_| !self.edges.is_empty()) {
            let incident_edge = Segment(position, points[end]);
            let passed = others().filter(|&(other, _)| other != end);
            collision_penalty +=
                CROSSING_PENALTY * edges.clone().filter(|edge| edge.crosses(incident_edge)).count() as f64;
            collision_penalty += EDGE_OVERLAP_PENALTY
                * passed.map(|(_, &other)| within(EDGE_CLEARANCE, incident_edge.distance_to(other))).sum::<f64>();
        }
        collision_penalty
    }

    fn penalty(&self, points: &[Point], vertex: usize, position: Point) -> f64 {
        self.stress(points, vertex, position) + self.collision_penalty(points, vertex, position)
    }

    fn find_better_position(&self, points: &[Point], vertex: usize) -> Point {
        let current = points[vertex];
        if self.collision_penalty(points, vertex, current) < CROSSING_PENALTY / 2.0 {
            return current;
        }
        // A slight gain does not justify breaking a symmetry.
        let mut best = (current, self.penalty(points, vertex, current) - CROSSING_PENALTY / 3.0);
        let headings = (0..DIRECTION_COUNT).map(|step| heading(f64::from(step) / f64::from(DIRECTION_COUNT)));
        for position in headings.flat_map(|heading| MOVE_DISTANCES.map(|distance| current + heading * distance)) {
            let stress = self.stress(points, vertex, position);
            let penalty =
                if stress < best.1 { stress + self.collision_penalty(points, vertex, position) } else { stress };
            if penalty < best.1 {
                best = (position, penalty);
            }
        }
        best.0
    }
}

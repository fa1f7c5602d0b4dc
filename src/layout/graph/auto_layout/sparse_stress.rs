//! Draws a large graph in near-linear time: a few pivots first, and then each vertex by its
//! distances from the pivots and its neighbours.

use super::GAP;
use super::adjacency::{Adjacency, UNREACHED};
use super::stress::{Term, compute_step_sizes, displacement, jitter, relax};
use crate::layout::graph::spatial_index::SpatialGrid;
use crate::layout::graph::vector::{find_min_by_score, heading, mean};
use crate::layout::{Point, Rect};
use rand_pcg::Pcg32;

const PIVOTS: usize = 32;
const ROUNDS: i32 = 12;
/// The golden angle as a fraction of a full turn. A spiral with this step fills the plane evenly.
const GOLDEN_ANGLE: f64 = 0.381_966;

pub fn compute_layout(adjacency: &Adjacency) -> Vec<Point> {
    let mut rng = Pcg32::new(1, 1);
    let pivots = select_pivots(adjacency);
    let mut terms = Vec::new();
    for (a, (_, distances)) in pivots.iter().enumerate() {
        let earlier = pivots[..a].iter().enumerate();
        terms.extend(earlier.map(|(b, &(vertex, _))| Term { a, b, ideal: distances[vertex].into() }));
    }
    let mut pivot_positions: Vec<Point> = pivots.iter().map(|_| jitter(&mut rng)).collect();
    relax(&mut pivot_positions, &[None; PIVOTS], &mut terms, &mut rng);

    let longest = terms.iter().map(|term| term.ideal).fold(1.0, f64::max);
    let beside_nearest = |vertex: usize| {
        let nearest = find_min_by_score(
            pivot_positions
                .iter()
                .zip(&pivots)
                .map(|(&pivot_position, (_, distances))| (pivot_position, distances[vertex].into())),
        );
        nearest.unwrap_or_default() + jitter(&mut rng)
    };
    let mut points: Vec<Point> = (0..adjacency.count()).map(beside_nearest).collect();
    for step in compute_step_sizes(longest * longest / 4.0, 0.1, ROUNDS) {
        for (&pivot_position, (_, distances)) in pivot_positions.iter().zip(&pivots) {
            for (point, &distances) in points.iter_mut().zip(distances) {
                *point = *point + displacement(*point, pivot_position, distances.max(1).into(), step);
            }
        }
        for (a, b) in adjacency.pairs() {
            let displacement = displacement(points[a], points[b], 1.0, step.min(0.5)) * 0.5;
            (points[a], points[b]) = (points[a] + displacement, points[b] - displacement);
        }
    }
    points
}

/// Selects mutually distant vertices, and returns each with its distance to every vertex.
fn select_pivots(adjacency: &Adjacency) -> Vec<(usize, Vec<u32>)> {
    let mut nearest = vec![UNREACHED; adjacency.count()];
    let pivot = |_| {
        let vertex = (0..nearest.len()).max_by_key(|&vertex| nearest[vertex]).unwrap_or_default();
        let distances = adjacency.distances_from(vertex);
        for (nearest, &distances) in nearest.iter_mut().zip(&distances) {
            *nearest = distances.min(*nearest);
        }
        (vertex, distances)
    };
    (0..PIVOTS).map(pivot).collect()
}

/// Places the vertices that have no pin. Each of them is connected to one that has.
pub fn extend(adjacency: &Adjacency, pins: &[Option<Point>]) -> Vec<Point> {
    const MAX_ATTEMPTS: usize = 24;
    let pinned: Vec<usize> = (0..pins.len()).filter(|&vertex| pins[vertex].is_some()).collect();
    let preferred_positions =
        if pinned.len() * 2 < pins.len() { layout_from_scratch(adjacency, pins) } else { Vec::new() };
    let mut points = pins.to_vec();
    let mut occupied = SpatialGrid::new(1.0);
    for vertex in adjacency.traverse_breadth_first(pinned, &mut vec![UNREACHED; pins.len()]) {
        let position = pins[vertex].unwrap_or_else(|| {
            let among_neighbours = || mean(adjacency.neighbors(vertex).iter().filter_map(|&other| points[other]));
            let preferred = preferred_positions.get(vertex).copied().unwrap_or_else(among_neighbours);
            // The spiral opens faster and faster, so that it soon leaves any cluster.
            let spiral = |attempt: usize| {
                let distance = GAP * 1.3f64.powi(attempt as i32) - GAP;
                preferred + heading((attempt + vertex) as f64 * GOLDEN_ANGLE) * distance
            };
            let is_free = |&position: &Point| {
                occupied
                    .near(Rect { min: position, max: position }.inflate(GAP))
                    .all(|other: Point| (other - position).length() >= GAP * 0.99)
            };
            (0..MAX_ATTEMPTS).map(spiral).find(is_free).unwrap_or_else(|| spiral(MAX_ATTEMPTS))
        });
        occupied.insert(Rect { min: position, max: position }, position);
        points[vertex] = Some(position);
    }
    points.into_iter().flatten().collect()
}

/// Returns a new layout, translated to `pins`. Growing outward from a few pins would cause many crossings.
fn layout_from_scratch(adjacency: &Adjacency, pins: &[Option<Point>]) -> Vec<Point> {
    let mut points = vec![Point::default(); pins.len()];
    for component in adjacency.components(None) {
        let layout = super::compute_layout(&adjacency.induced_subgraph(&component), 1, None);
        let shift =
            mean(component.iter().zip(&layout).filter_map(|(&vertex, &position)| Some(pins[vertex]? - position)));
        for (&vertex, position) in component.iter().zip(layout) {
            points[vertex] = position + shift;
        }
    }
    points
}

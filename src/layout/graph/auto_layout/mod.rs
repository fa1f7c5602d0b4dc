//! Automatic layout. Each connected component is drawn so that distances follow the number of edges
//! between vertices, with an edge one unit long; then the components are rotated and packed side by side.

mod adjacency;
mod multi_start;
mod overlap_removal;
mod pack;
mod sparse_stress;
mod stress;
#[cfg(test)]
mod tests;

use super::vector::{bounds, gaps, quantile};
use crate::layout::Point;
use crate::sort::CompactSort;
use adjacency::Adjacency;

/// The edge length used when no fixed vertices determine the scale.
const DEFAULT_EDGE_LENGTH: f64 = 120.0;
/// The minimum distance between two vertices, in edge lengths.
const GAP: f64 = 0.45;
/// The maximum number of vertices for which every pair is considered.
const MAX_SMALL_VERTEX_COUNT: usize = 120;

/// Returns a deterministic position for each of `count` vertices.
///
/// A vertex that has a point in `fixed`, which may be short or empty, stays there. `first` goes toward the left.
pub fn arrange(count: usize, edges: &[(usize, usize)], fixed: &[Option<Point>], first: Option<usize>) -> Vec<Point> {
    let fixed: Vec<Option<Point>> = (0..count).map(|vertex| fixed.get(vertex).copied().flatten()).collect();
    if let Some(points) = fixed.iter().copied().collect() {
        return points;
    }
    let adjacency = Adjacency::new(count, edges.iter().copied());
    let edge_length = median_edge_length(&adjacency, &fixed);
    let (anchored, unanchored): (Vec<_>, Vec<_>) = adjacency
        .components(first)
        .into_iter()
        .partition(|component| component.iter().any(|&vertex| fixed[vertex].is_some()));

    let mut anchored = anchored.concat();
    anchored.compact_sort();
    let pins: Vec<Option<Point>> =
        anchored.iter().map(|&vertex| fixed[vertex].map(|position| position * edge_length.recip())).collect();
    let core = match anchored.len() {
        0 => Vec::new(),
        1..=MAX_SMALL_VERTEX_COUNT => {
            multi_start::compute_layout(&adjacency.induced_subgraph(&anchored), &pins, multi_start::MAX_ATTEMPTS)
        }
        _ => sparse_stress::extend(&adjacency.induced_subgraph(&anchored), &pins),
    };

    let attempt_count =
        (multi_start::MAX_ATTEMPTS * MAX_SMALL_VERTEX_COUNT / count).clamp(1, multi_start::MAX_ATTEMPTS);
    let compute_layout = |component: &Vec<usize>| {
        compute_layout(
            &adjacency.induced_subgraph(component),
            attempt_count,
            first.and_then(|vertex| component.binary_search(&vertex).ok()),
        )
    };
    let mut layouts: Vec<Vec<Point>> = unanchored.iter().map(compute_layout).collect();
    pack::pack(&mut layouts, (!core.is_empty()).then(|| bounds(core.iter().copied())));

    let mut points = vec![Point::default(); count];
    for (&vertex, &point) in anchored.iter().zip(&core).chain(unanchored.iter().flatten().zip(layouts.iter().flatten()))
    {
        points[vertex] = fixed[vertex].unwrap_or(point * edge_length);
    }
    points
}

/// Lays out a connected component that has no fixed vertex.
fn compute_layout(adjacency: &Adjacency, attempt_count: usize, first: Option<usize>) -> Vec<Point> {
    let mut points = match adjacency.count() {
        1 => return vec![Point::default()],
        count @ ..=MAX_SMALL_VERTEX_COUNT => multi_start::compute_layout(adjacency, &vec![None; count], attempt_count),
        _ => sparse_stress::compute_layout(adjacency),
    };
    pack::orient(&mut points, adjacency, first.unwrap_or(0));
    overlap_removal::remove_overlaps(&mut points);
    points
}

/// Returns the median edge length among the `fixed` positions.
fn median_edge_length(adjacency: &Adjacency, fixed: &[Option<Point>]) -> f64 {
    let lengths = adjacency.pairs().filter_map(|(a, b)| Some((fixed[a]? - fixed[b]?).length()));
    let median_gap = || quantile(gaps(&fixed.iter().copied().flatten().collect::<Vec<_>>()), 0.5);
    quantile(lengths.filter(|&length| length > 0.0), 0.5).or_else(median_gap).unwrap_or(DEFAULT_EDGE_LENGTH)
}

//! Moves crowded vertices apart, so that no two are closer than [`GAP`].

use super::GAP;
use crate::layout::graph::spatial_index::SpatialGrid;
use crate::layout::graph::vector::bounds;
use crate::layout::{Point, Rect};

/// A drawing is enlarged up to this many times before any vertex is moved.
const MAX_ENLARGEMENT: f64 = 1.5;

pub fn remove_overlaps(points: &mut [Point]) {
    let enlargement = GAP / min_distance(points, GAP / MAX_ENLARGEMENT);
    if enlargement <= MAX_ENLARGEMENT {
        for point in points.iter_mut() {
            *point = *point * enlargement;
        }
        return;
    }
    // Each vertex gets a cell of a lattice to itself, and there are three cells or more for each.
    let frame = bounds(points.iter().copied());
    let size = frame.inflate(GAP).size();
    let enlargement = (3.0 * points.len() as f64 * GAP * GAP / (size.width * size.height)).sqrt().max(MAX_ENLARGEMENT);
    let cells = [size.width, size.height].map(|side| (side * enlargement / GAP).ceil() as u64);
    let in_cells = |point: &Point| (*point - frame.min + Point::new(GAP, GAP)) * (enlargement / GAP);
    let mut vertices: Vec<(usize, [f64; 2])> =
        points.iter().map(in_cells).map(|position| [position.x, position.y]).enumerate().collect();
    assign_cells(&mut vertices, [0, 0], cells);
    for (vertex, [x, y]) in vertices {
        points[vertex] = Point::new(x, y) * GAP;
    }
}

/// Returns the minimum distance between `points`, at most `GAP`. Stops once it is below `early_exit_distance`.
fn min_distance(points: &[Point], early_exit_distance: f64) -> f64 {
    let mut grid = SpatialGrid::new(2.0 * GAP);
    let mut min_distance = GAP;
    for &point in points {
        let candidate = Rect { min: point, max: point };
        min_distance =
            grid.near(candidate.inflate(GAP)).map(|other: Point| (other - point).length()).fold(min_distance, f64::min);
        if min_distance < early_exit_distance {
            break;
        }
        grid.insert(candidate, point);
    }
    min_distance
}

/// Halves a block of cells until each vertex has a block of its own. A half that is too full passes
/// its nearest vertices to the other. The depth is the logarithm of the number of cells.
fn assign_cells(vertices: &mut [(usize, [f64; 2])], low: [u64; 2], high: [u64; 2]) {
    if vertices.len() <= 1 {
        for (_, position) in vertices {
            *position = [0, 1].map(|axis| position[axis].max(low[axis] as f64 + 0.5).min(high[axis] as f64 - 0.5));
        }
        return;
    }
    let sides = [high[0] - low[0], high[1] - low[1]];
    let axis = usize::from(sides[1] > sides[0]);
    let middle = low[axis] + sides[axis] / 2;
    let [capacity_before, capacity_after] =
        [middle - low[axis], high[axis] - middle].map(|side| side * sides[1 - axis]);
    let preferred_count = vertices.iter().filter(|(_, position)| position[axis] < middle as f64).count() as u64;
    let before =
        preferred_count.min(capacity_before).max((vertices.len() as u64).saturating_sub(capacity_after)) as usize;
    if before < vertices.len() {
        vertices.select_nth_unstable_by(before, |a, b| a.1[axis].total_cmp(&b.1[axis]));
    }
    let cut = |mut corner: [u64; 2]| {
        corner[axis] = middle;
        corner
    };
    let (first, second) = vertices.split_at_mut(before);
    assign_cells(first, low, cut(high));
    assign_cells(second, cut(low), high);
}

//! Rotates each connected component to fit a screen, and packs the components into rows.

use super::adjacency::Adjacency;
use crate::layout::graph::vector::{bounds, find_min_by_score, heading, mean, rotate, unit};
use crate::layout::{Point, Rect};

/// Width over height.
const ASPECT: f64 = 4.0 / 3.0;
const ANGLES: u8 = 48;
/// The gap between components, in edge lengths.
const MARGIN: f64 = 1.0;

/// Prefers a drawing that is large on screen, is symmetric, has axis-aligned edges, and has `first` at the left.
pub fn orient(points: &mut [Point], adjacency: &Adjacency, first: usize) {
    // With their angles quadrupled, the edges of a grid all point the same way.
    let double_angle = |direction: Point| rotate(direction, direction);
    let dominant_direction =
        mean(adjacency.pairs().map(|(a, b)| double_angle(double_angle(unit(points[b] - points[a])))));
    let level = -dominant_direction.y.atan2(dominant_direction.x) / std::f64::consts::TAU / 4.0;
    let rotations = (0..ANGLES).map(|step| heading(level + f64::from(step) / f64::from(ANGLES)));
    let centre = mean(points.iter().copied());
    let to_center = unit(centre - points[first]);
    let rotations = rotations.chain([Point::new(to_center.x, -to_center.y), Point::new(to_center.y, to_center.x)]);
    let penalty = |rotation: Point| {
        let bounding_box = bounds(points.iter().map(|&point| rotate(point, rotation))).inflate(0.3);
        let size = bounding_box.size();
        let from_left = (rotate(points[first], rotation).x - bounding_box.min.x) / size.width;
        let axis_alignment = rotate(dominant_direction, double_angle(double_angle(rotation))).x;
        let shrinkage = size.width.max(size.height * ASPECT * 1.1).ln();
        shrinkage + 0.4 * from_left - 0.3 * axis_alignment - 0.5 * measure_symmetry(points, centre, rotation)
    };
    let rotation = find_min_by_score(rotations.map(|rotation| (rotation, penalty(rotation)))).unwrap_or(heading(0.0));
    for point in points.iter_mut() {
        *point = rotate(*point, rotation);
    }
    // Slides are read from the top, so earlier vertices go there.
    let middle = mean(points.iter().copied()).y;
    if points.iter().zip(0..).map(|(point, rank)| (point.y - middle) * f64::from(rank)).sum::<f64>() < 0.0 {
        for point in points.iter_mut() {
            point.y = -point.y;
        }
    }
}

/// Returns the horizontal or vertical mirror symmetry of `points` after `rotation`, from 0 to 1.
fn measure_symmetry(points: &[Point], centre: Point, rotation: Point) -> f64 {
    const MAX_VERTEX_COUNT: usize = 16;
    const TOLERANCE: f64 = 0.15;
    if points.len() > MAX_VERTEX_COUNT {
        return 0.0;
    }
    let points = points.iter().map(|&point| rotate(point - centre, rotation));
    let error = |flip: f64| {
        let distances_to_mirror_image = |position: Point| {
            points.clone().map(move |other| (other - Point::new(position.x, -position.y) * flip).length())
        };
        points.clone().map(|position| distances_to_mirror_image(position).fold(TOLERANCE, f64::min)).fold(0.0, f64::max)
    };
    1.0 - error(1.0).min(error(-1.0)) / TOLERANCE
}

/// Packs `components` into rows. The first row begins to the right of `fixed`.
pub fn pack(components: &mut [Vec<Point>], fixed: Option<Rect>) {
    let bounding_boxes: Vec<Rect> = components.iter().map(|component| bounds(component.iter().copied())).collect();
    let sizes = || fixed.iter().chain(&bounding_boxes).map(|bounding_box| bounding_box.inflate(MARGIN / 2.0).size());
    let area: f64 = sizes().map(|size| size.width * size.height).sum();
    let min_width = sizes().map(|size| size.width).fold((area * ASPECT).sqrt(), f64::max);
    let packings = [1.0, 1.15, 1.3, 1.5, 1.75, 2.0].map(|stretch| {
        let shifts = compute_row_offsets(&bounding_boxes, fixed, min_width * stretch);
        let moved = bounding_boxes
            .iter()
            .zip(&shifts)
            .flat_map(|(bounding_box, &shift)| [bounding_box.min + shift, bounding_box.max + shift]);
        let size =
            bounds(moved.chain(fixed.iter().flat_map(|bounding_box| [bounding_box.min, bounding_box.max]))).size();
        (shifts, size.width.max(size.height * ASPECT))
    });
    for (component, shift) in components.iter_mut().zip(find_min_by_score(packings).unwrap_or_default()) {
        for point in component.iter_mut() {
            *point = *point + shift;
        }
    }
}

/// Returns the translation of each of `frames` that packs them into rows of `width`.
fn compute_row_offsets(bounding_boxes: &[Rect], fixed: Option<Rect>, width: f64) -> Vec<Point> {
    let Rect { min: origin, max } = fixed.unwrap_or_default();
    let mut next = fixed.map_or(origin, |_| Point::new(max.x + MARGIN, origin.y));
    let mut bottom = max.y;
    let shift = |bounding_box: &Rect| {
        let size = bounding_box.size();
        if next.x > origin.x && next.x + size.width + MARGIN > origin.x + width {
            next = Point::new(origin.x, bottom + MARGIN);
        }
        let shift = next - bounding_box.min;
        bottom = bottom.max(next.y + size.height);
        next.x += size.width + MARGIN;
        shift
    };
    bounding_boxes.iter().map(shift).collect()
}

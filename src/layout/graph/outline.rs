//! The rounded rectangle of a drawn vertex.

use super::Curve;
use super::vector::distance_to_rect;
use crate::layout::{Point, Rect, Size};

const BISECTION_STEP_COUNT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub bounds: Rect,
    pub corner_radius: f64,
}

/// Returns the parameter between `inside` and `outside` at which `is_inside` changes.
fn bisect(mut inside: f64, mut outside: f64, is_inside: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTION_STEP_COUNT {
        let middle = inside.midpoint(outside);
        if is_inside(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    outside
}

impl Outline {
    const MAX_CORNER_RADIUS: f64 = 13.0;

    /// Creates a pill, or a circle if `size` is a small square.
    pub fn from_center_size(centre: Point, size: Size) -> Outline {
        let corner_radius = (size.width.min(size.height) / 2.0).min(Self::MAX_CORNER_RADIUS);
        Outline { bounds: Rect::from_center_size(centre, size), corner_radius }
    }

    #[must_use]
    pub fn inflate(self, margin: f64) -> Outline {
        Outline { bounds: self.bounds.inflate(margin), corner_radius: self.corner_radius + margin }
    }

    pub fn contains(self, point: Point) -> bool {
        distance_to_rect(point, self.bounds.inflate(-self.corner_radius)) <= self.corner_radius
    }

    /// Returns the point at which a ray from the centre along the unit vector `direction` leaves the outline.
    pub fn border_point(self, direction: Point) -> Point {
        let point_at = |distance: f64| self.bounds.centre() + direction * distance;
        point_at(bisect(0.0, self.bounds.size().half().length(), |distance| self.contains(point_at(distance))))
    }
}

/// Removes the parts of `curve` inside the outlines `from` and `to` of its ends, unless nothing would remain.
pub fn trim_curve(curve: Curve, from: Outline, to: Outline) -> Curve {
    let is_self_loop = curve.0[0] == curve.0[3];
    let (start_limit, end_limit) = if is_self_loop { (0.5, 0.5) } else { (1.0, 0.0) };
    let start = bisect(0.0, start_limit, |t| from.contains(curve.point_at(t)));
    let end = bisect(1.0, end_limit, |t| to.contains(curve.point_at(t)));
    if start < end { curve.subcurve(start, end) } else { curve }
}

//! Cubic Bézier curves.

use super::vector::{Segment, bounds, unit};
use crate::layout::{Point, Rect};

/// A start, two control points and an end. `t` runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    /// Returns a parabola whose midpoint is offset by `bow` from the midpoint of the straight line.
    pub fn bowed(from: Point, to: Point, bow: Point) -> Curve {
        let control = |fraction| from.lerp(to, fraction) + bow * (4.0 / 3.0);
        Curve([from, control(1.0 / 3.0), control(2.0 / 3.0), to])
    }

    pub fn point_at(&self, t: f64) -> Point {
        self.blossom([t; 3])
    }

    /// Returns the unit tangent at `t`.
    pub fn direction(&self, t: f64) -> Point {
        unit(self.blossom([t, t, 1.0]) - self.blossom([t, t, 0.0]))
    }

    pub fn reversed(&self) -> Curve {
        let [a, b, c, d] = self.0;
        Curve([d, c, b, a])
    }

    /// Returns the part of the curve between two values of `t`.
    pub fn subcurve(&self, from: f64, to: f64) -> Curve {
        Curve([[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|ts| self.blossom(ts)))
    }

    pub fn svg_path(&self) -> String {
        let [a, b, c, d] = self.0.map(|point| format!("{:.1} {:.1}", point.x, point.y));
        format!("M{a}C{b} {c} {d}")
    }

    /// Returns an approximately tight bounding box.
    pub fn bounds(&self) -> Rect {
        if self.is_straight() {
            return bounds(self.0);
        }
        bounds([0.0, 0.25, 0.5, 0.75].into_iter().flat_map(|t| self.subcurve(t, t + 0.25).0))
    }

    pub fn is_straight(&self) -> bool {
        let [a, b, c, d] = self.0;
        [b, c].iter().all(|&control| Segment(a, d).distance_to(control) < 0.01)
    }

    /// Returns line segments that approximate the curve.
    pub(super) fn segments(self) -> impl Iterator<Item = Segment> {
        let pieces: u8 = if self.is_straight() { 1 } else { 8 };
        let point = move |piece: u8| self.point_at(f64::from(piece) / f64::from(pieces));
        (0..pieces).map(move |piece| Segment(point(piece), point(piece + 1)))
    }

    /// Evaluates de Casteljau's algorithm with a separate parameter (`r`, `s`, `t`) at each level.
    fn blossom(&self, [r, s, t]: [f64; 3]) -> Point {
        let [a, b, c, d] = self.0;
        let (a, b, c) = (a.lerp(b, r), b.lerp(c, r), c.lerp(d, r));
        a.lerp(b, s).lerp(b.lerp(c, s), t)
    }
}

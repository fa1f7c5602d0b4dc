//! Positions 12 px labels where they overlap no node, no line and no other label.

use super::graph::Segment;
use super::{Point, Rect, Size, text_width};

const LABEL_HEIGHT: f64 = 16.0;
/// The minimum distance from a label to anything else.
const CLEARANCE: f64 = 2.0;
/// The positions along a line that are tried, as fractions of its length.
const FRACTIONS: [f64; 11] = [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2, 0.88, 0.12, 0.95, 0.05];

/// Returns `true` if the polyline `points` passes through `rect`.
pub fn crosses_rect(points: &[Point], rect: Rect) -> bool {
    points.array_windows().any(|&[start, end]| Segment(start, end).touches(rect))
}

/// Returns the point at `fraction` of the length of the polyline `points`, and the unit normal there.
fn sample_polyline(points: &[Point], fraction: f64) -> Option<(Point, Point)> {
    let mut distance = fraction * points.array_windows().map(|&[start, end]| (end - start).length()).sum::<f64>();
    for &[start, end] in points.array_windows() {
        let direction = end - start;
        let length = direction.length();
        if distance < length {
            return Some((start.lerp(end, distance / length), Point::new(direction.y, -direction.x) * length.recip()));
        }
        distance -= length;
    }
    None
}

pub struct LabelPositioner<'a> {
    /// The nodes, and the labels positioned so far.
    obstacles: Vec<Rect>,
    lines: &'a [Vec<Point>],
    bounds: Rect,
}

impl<'a> LabelPositioner<'a> {
    /// Creates a positioner whose labels lie within `bounds` and avoid `obstacles` and the polylines `lines`.
    pub fn new(obstacles: Vec<Rect>, lines: &'a [Vec<Point>], bounds: Rect) -> LabelPositioner<'a> {
        LabelPositioner { obstacles, lines, bounds }
    }

    /// Reserves the first free rectangle for `text`. Each of `anchors` is a point, and the unit vector from it
    /// toward the label.
    fn reserve(&mut self, anchors: impl Iterator<Item = (Point, Point)>, text: &str) -> Option<Rect> {
        if text.is_empty() {
            return None;
        }
        let size = Size::new(text_width(text, 12.0), LABEL_HEIGHT);
        let half = size.half() + Point::new(CLEARANCE, CLEARANCE);
        let mut candidates = anchors.map(|(point, normal)| {
            let distance = normal.x.abs() * half.x + normal.y.abs() * half.y + 1.0;
            Rect::from_center_size(point + normal * distance, size)
        });
        let rect = candidates.find(|&rect| {
            let padded = rect.inflate(CLEARANCE);
            rect.union(self.bounds) == self.bounds
                && !self.obstacles.iter().any(|obstacle| obstacle.overlaps(padded))
                && !self.lines.iter().any(|line| crosses_rect(line, padded))
        })?;
        self.obstacles.push(rect);
        Some(rect)
    }

    /// Returns the rectangle of `text` beside the polyline `line`, or `None` if there is no free space.
    pub fn position_beside_line(&mut self, line: &[Point], text: &str) -> Option<Rect> {
        let samples = FRACTIONS.into_iter().filter_map(|fraction| sample_polyline(line, fraction));
        self.reserve(samples.flat_map(|(point, normal)| [(point, normal), (point, normal * -1.0)]), text)
    }

    /// Returns the rectangle of `text` beside `node`, or `None` if there is no free space.
    pub fn position_beside_node(&mut self, node: Rect, text: &str) -> Option<Rect> {
        let distance = node.size().half().length() + CLEARANCE;
        let directions = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.6, 0.8), (-0.6, 0.8), (0.6, -0.8)];
        let normals = directions.into_iter().map(|(x, y)| Point::new(x, y));
        self.reserve(normals.map(|normal| (node.centre() + normal * distance, normal)), text)
    }
}

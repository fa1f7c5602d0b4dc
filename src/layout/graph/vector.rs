//! Vectors and line segments.

use crate::layout::{Point, Rect};

pub fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y
}

fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

/// Returns the normalized vector, or (1, 0) for the zero vector.
pub fn unit(vector: Point) -> Point {
    match vector.length() {
        length if length > 1e-12 => vector * length.recip(),
        _ => Point::new(1.0, 0.0),
    }
}

/// Returns the unit vector at the angle `turns`, a fraction of a full turn, clockwise on screen from the right.
pub fn heading(turns: f64) -> Point {
    let (y, x) = (turns * std::f64::consts::TAU).sin_cos();
    Point::new(x, y)
}

/// Rotates a vector by the angle of the unit vector `by`.
pub fn rotate(point: Point, by: Point) -> Point {
    Point::new(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x)
}

pub fn bounds(points: impl IntoIterator<Item = Point>) -> Rect {
    Rect::bounding(points.into_iter().map(|point| Rect { min: point, max: point })).unwrap_or_default()
}

pub fn mean(points: impl Iterator<Item = Point>) -> Point {
    let (sum, count) = points.fold((Point::default(), 0.0), |(sum, count), point| (sum + point, count + 1.0));
    sum * f64::max(count, 1.0).recip()
}

/// The value that this fraction of the values lie below.
pub fn quantile(values: impl Iterator<Item = f64>, fraction: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let index = (values.len() as f64 * fraction) as usize;
    (index < values.len()).then(|| *values.select_nth_unstable_by(index, f64::total_cmp).1)
}

/// For a uniform sample of `points`, returns the distance to the nearest point at a different position.
pub fn gaps(points: &[Point]) -> impl Iterator<Item = f64> {
    const SAMPLE: usize = 64;
    points.iter().step_by(points.len().div_ceil(SAMPLE).max(1)).filter_map(|&point| {
        let squares = points.iter().map(|&other| dot(other - point, other - point));
        squares.filter(|&square| square > 0.0).reduce(f64::min).map(f64::sqrt)
    })
}

/// Returns the first item with the lowest score.
pub fn find_min_by_score<T>(scored: impl IntoIterator<Item = (T, f64)>) -> Option<T> {
    scored.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}

pub fn distance_to_rect(point: Point, rect: Rect) -> f64 {
    let nearest = Point::new(point.x.max(rect.min.x).min(rect.max.x), point.y.max(rect.min.y).min(rect.max.y));
    (point - nearest).length()
}

#[derive(Clone, Copy, Debug)]
pub struct Segment(pub Point, pub Point);

impl Segment {
    pub fn length(self) -> f64 {
        (self.1 - self.0).length()
    }

    pub fn distance_to(self, point: Point) -> f64 {
        let along = self.1 - self.0;
        let fraction = dot(point - self.0, along) / dot(along, along).max(f64::MIN_POSITIVE);
        (self.0.lerp(self.1, fraction.clamp(0.0, 1.0)) - point).length()
    }

    /// Segments that only share an end do not cross.
    pub fn crosses(self, other: Segment) -> bool {
        let separates = |a: Segment, b: Segment| cross(a.1 - a.0, b.0 - a.0) * cross(a.1 - a.0, b.1 - a.0) < 0.0;
        separates(self, other) && separates(other, self)
    }

    pub fn touches(self, rect: Rect) -> bool {
        let along = self.1 - self.0;
        let half = rect.size().half();
        bounds([self.0, self.1]).overlaps(rect)
            && cross(along, rect.centre() - self.0).abs() <= half.x * along.y.abs() + half.y * along.x.abs()
    }
}

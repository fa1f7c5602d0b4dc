//! Points, sizes and rectangles, in CSS pixels unless documented otherwise.

use std::ops::{Add, Mul, Sub};
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Interpolates linearly between `self`, at `fraction` 0, and `other`, at 1.
    pub fn lerp(self, other: Point, fraction: f64) -> Point {
        self + (other - self) * fraction
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

impl Size {
    pub const fn new(width: f64, height: f64) -> Size {
        Size { width, height }
    }

    /// Returns the vector from the centre to the bottom right corner.
    pub fn half(self) -> Point {
        Point::new(self.width / 2.0, self.height / 2.0)
    }
}

impl Rect {
    pub fn from_center_size(centre: Point, size: Size) -> Rect {
        Rect { min: centre - size.half(), max: centre + size.half() }
    }

    /// Returns the bounding box of `rects`, or `None` if it is empty.
    pub fn bounding(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        rects.into_iter().reduce(Rect::union)
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn size(self) -> Size {
        Size::new(self.max.x - self.min.x, self.max.y - self.min.y)
    }

    pub fn centre(self) -> Point {
        self.min.lerp(self.max, 0.5)
    }

    pub fn inflate(self, margin: f64) -> Rect {
        Rect { min: self.min - Point::new(margin, margin), max: self.max + Point::new(margin, margin) }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Returns the point of the rectangle that is nearest to `point`.
    pub fn clamp_point(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }
}

/// Returns an upper estimate of the width of `text` at `font_size`, since layout has no access to font metrics.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' | '\'' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '→' | '∞' => 0.96,
        'A'..='Z' | '+' | '=' | '<' | '>' | '&' => 0.73,
        _ => [0.0, 0.62, 1.0][c.encode_utf8(&mut [0; 4]).width().min(2)],
    };
    text.chars().map(ems).sum::<f64>() * font_size
}

/// The number of characters at which views truncate a name. The tables and the inspector show it in full.
const MAX_NAME_CHARS: usize = 22;

/// Returns `name`, truncated with an ellipsis if it has more than `MAX_NAME_CHARS` characters.
pub fn truncate_name(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

//! Line and scatter plots: two axes in a rectangle, and names at the ends of lines.

mod axis;
#[cfg(test)]
mod tests;

pub use axis::{Axis, Scale, Span, Tick};

use super::{Point, Rect, text_width};
use crate::sort::CompactSort;

/// The font size of every label.
pub const FONT_SIZE: f64 = 12.0;

/// The gap between an axis and its labels.
pub const GAP: f64 = 6.0;

const LINE_HEIGHT: f64 = 15.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// The plot area. The axis labels lie to its left and below it.
    pub plot: Rect,
    pub x: Axis,
    pub y: Axis,
}

fn max_label_width<'a>(labels: impl IntoIterator<Item = &'a String>) -> f64 {
    labels.into_iter().map(|label| text_width(label, FONT_SIZE)).fold(0.0, f64::max)
}

impl Chart {
    /// Fits the plot, its ticks' labels and, on the right, the `names` of its lines into `frame`.
    pub fn new(frame: Rect, x: Span, y: Span, names: &[String]) -> Chart {
        let top = frame.min.y + LINE_HEIGHT / 2.0;
        let bottom = (frame.max.y - LINE_HEIGHT - GAP).max(top + 1.0);
        let y = Axis::new(y, (bottom, top), |_| 2.0 * LINE_HEIGHT);
        let build_x_axis = |left: f64, right: f64| {
            let left = frame.min.x + left.max(max_label_width(y.ticks.iter().map(|tick| &tick.label)) + GAP);
            let right = (frame.max.x - right.max(max_label_width(names) + GAP)).max(left + 1.0);
            let x = Axis::new(x, (left, right), |label| text_width(label, FONT_SIZE) + 3.0 * FONT_SIZE);
            (x, Rect { min: Point::new(left, top), max: Point::new(right, bottom) })
        };
        // The labels at the ends overhang the axis, and fewer ticks may make them a digit longer.
        let overhang =
            (max_label_width(build_x_axis(0.0, 0.0).0.ticks.iter().map(|tick| &tick.label)) + FONT_SIZE) / 2.0;
        let (x, plot) = build_x_axis(overhang, overhang);
        Chart { plot, x, y }
    }

    pub fn to_pixel(&self, (x, y): (f64, f64)) -> Point {
        Point::new(self.x.to_pixel(x), self.y.to_pixel(y))
    }

    /// Returns the left-center position of the label of each line that ends at `ends`: right of the plot, and as near
    /// its line's height as the others allow.
    pub fn layout_line_labels(&self, ends: &[Point]) -> Vec<Point> {
        let mut order: Vec<usize> = (0..ends.len()).collect();
        order.compact_sort_by(|&a, &b| ends[a].y.total_cmp(&ends[b].y));
        // Names that would touch form a stack, centred on the mean of their heights.
        let mut stacks: Vec<(f64, f64)> = Vec::new();
        let top = |(sum, count): (f64, f64)| {
            let height = (count - 1.0) * LINE_HEIGHT;
            (sum / count - height / 2.0).min(self.plot.max.y - height).max(self.plot.min.y)
        };
        for &line in &order {
            let mut stack = (ends[line].y, 1.0);
            while let Some(above) = stacks.pop_if(|above| top(*above) + above.1 * LINE_HEIGHT > top(stack)) {
                stack = (above.0 + stack.0, above.1 + stack.1);
            }
            stacks.push(stack);
        }
        let heights =
            |stack: (f64, f64)| (0..stack.1 as u32).map(move |index| top(stack) + f64::from(index) * LINE_HEIGHT);
        let mut positions = ends.to_vec();
        for (line, y) in order.into_iter().zip(stacks.into_iter().flat_map(heights)) {
            positions[line] = Point::new(self.plot.max.x + GAP, y);
        }
        positions
    }
}

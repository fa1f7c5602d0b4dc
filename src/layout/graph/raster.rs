//! Rasterizes a large graph. A canvas takes seconds to draw a path of 200,000 segments.

use super::{EdgeMark, Marks, VisibleScene};
use crate::layout::Point;
use crate::layout::node_style::NodeStyle;
use crate::search::Named;

pub type Colour = [u8; 3];

/// After about this many line pixels, the remaining edges with the same mark are omitted.
const MAX_LINE_PIXELS: f64 = 6e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    pub background: Colour,
    /// Indexed by [`EdgeMark`].
    pub edges: [Colour; 6],
    /// Indexed by [`NodeStyle`].
    pub vertices: [Colour; 7],
}

pub struct Raster {
    width: usize,
    height: usize,
    /// In row-major order, as in a canvas's `ImageData`.
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    /// Rasterizes the scene. A scene position `p` maps to the pixel `(p + offset) * density`.
    pub fn paint(
        visible_scene: &VisibleScene,
        marks: &Marks,
        offset: Point,
        density: f64,
        [width, height]: [usize; 2],
        palette: &Palette,
    ) -> Raster {
        let [red, green, blue] = palette.background;
        let mut raster = Raster { width, height, pixels: vec![[red, green, blue, u8::MAX]; width * height] };
        let graph = visible_scene.graph();
        let to_pixel = |vertex| (visible_scene.centre(vertex) + offset) * density;
        let draw_edges = |raster: &mut Raster, mark: EdgeMark, thickness: f64| {
            let mut pixel_count = 0.0;
            for (edge, _) in graph.edges.iter().zip(&marks.edges).filter(|&(_, &value)| value == mark) {
                pixel_count += raster.draw_line(
                    to_pixel(edge.from),
                    to_pixel(edge.to),
                    thickness * density,
                    palette.edges[mark as usize],
                );
                if pixel_count > MAX_LINE_PIXELS {
                    break;
                }
            }
        };
        let (faint, bold) = EdgeMark::all().split_at(EdgeMark::Current as usize);
        for &mark in faint.iter() {
            draw_edges(&mut raster, mark, if mark == EdgeMark::Unused { 0.7 } else { 1.1 });
        }
        let mut frontier = Vec::new();
        for (vertex, mark) in graph.vertex_ids().zip(&marks.vertices) {
            let (style, size) = match mark.style() {
                style @ (NodeStyle::Best | NodeStyle::Open | NodeStyle::BackOpen) => {
                    frontier.push((vertex, style));
                    continue;
                }
                style => (style, if style == NodeStyle::Unseen { 0.6 } else { 1.0 }),
            };
            raster.draw_dot(to_pixel(vertex), visible_scene.radius * size * density, palette.vertices[style as usize]);
        }
        for &mark in bold.iter() {
            draw_edges(&mut raster, mark, 3.0);
        }
        for (vertex, style) in frontier {
            raster.draw_dot(to_pixel(vertex), (visible_scene.radius + 1.2) * density, palette.vertices[style as usize]);
        }
        raster
    }

    #[inline]
    fn blend(&mut self, x: usize, y: usize, colour: Colour, coverage: f64) {
        let alpha = (coverage * 256.0) as i32;
        for (channel, value) in self.pixels[y * self.width + x].iter_mut().zip(colour) {
            *channel = (i32::from(*channel) + (((i32::from(value) - i32::from(*channel)) * alpha) >> 8)) as u8;
        }
    }

    fn draw_dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        // The cast to an unsigned integer saturates at 0, which clips the top and the left.
        let span = |middle: f64, size: usize| (middle - radius) as usize..((middle + radius + 1.0) as usize).min(size);
        for y in span(centre.y, self.height) {
            for x in span(centre.x, self.width) {
                let distance = (Point::new(x as f64 + 0.5, y as f64 + 0.5) - centre).length();
                self.blend(x, y, colour, (radius + 0.5 - distance).clamp(0.0, 1.0));
            }
        }
    }

    /// Draws an antialiased line along its major axis, and returns the number of steps.
    fn draw_line(&mut self, from: Point, to: Point, thickness: f64, colour: Colour) -> f64 {
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let transpose = |point: Point| if is_steep { Point::new(point.y, point.x) } else { point };
        let (length, breadth) = if is_steep { (self.height, self.width) } else { (self.width, self.height) };
        let (from, to) = if transpose(from).x <= transpose(to).x {
            (transpose(from), transpose(to))
        } else {
            (transpose(to), transpose(from))
        };
        let slope = (to.y - from.y) / (to.x - from.x).max(f64::MIN_POSITIVE);
        let half = thickness * (1.0 + slope * slope).sqrt() / 2.0;
        if from.y.max(to.y) + half < 0.0 || from.y.min(to.y) - half > breadth as f64 {
            return 0.0;
        }
        let steps = (from.x + 0.5) as usize..((to.x + 0.5) as usize).min(length);
        for along in steps.clone() {
            let middle = from.y + (along as f64 + 0.5 - from.x) * slope;
            for across in (middle - half) as usize..((middle + half + 1.0) as usize).min(breadth) {
                let coverage = (middle + half).min(across as f64 + 1.0) - (middle - half).max(across as f64);
                let (x, y) = if is_steep { (across, along) } else { (along, across) };
                self.blend(x, y, colour, coverage.clamp(0.0, 1.0));
            }
        }
        steps.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: Colour = [255; 3];

    fn render(draw: impl FnOnce(&mut Raster)) -> Vec<String> {
        let mut raster = Raster { width: 5, height: 3, pixels: vec![[0; 4]; 15] };
        draw(&mut raster);
        let mark = |pixel: &[u8; 4]| ['.', '+', '#'][(usize::from(pixel[0]) + 64) / 128];
        raster.pixels.chunks(5).map(|row| row.iter().map(mark).collect()).collect()
    }

    #[test]
    fn lines_and_dots_are_smooth_and_clipped() {
        let line = |from, to| render(|raster| assert!(raster.draw_line(from, to, 1.0, WHITE) <= 5.0));
        assert_eq!(line(Point::new(-1e9, 0.5), Point::new(1e9, 0.5)), ["#####", ".....", "....."]);
        assert_eq!(line(Point::new(2.0, 9.0), Point::new(2.0, 1.0)), [".....", ".++..", ".++.."]);
        assert_eq!(line(Point::new(-9.0, -3.0), Point::new(9.0, -2.0)), ["....."; 3]);
        assert_eq!(render(|raster| raster.draw_dot(Point::new(4.5, 0.5), 1.0, WHITE)), ["...+#", "....+", "....."]);
    }
}

//! Pan and zoom: the mapping between content coordinates and screen pixels, shared by every zoomable view.

use super::{Point, Rect, Size};

/// A screen area of `size` pixels in which the content position `p` appears at `p * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    /// Pixels per content unit along each axis. Only trees scale the two axes differently.
    pub scale: Point,
    pub offset: Point,
}

impl Default for Viewport {
    fn default() -> Viewport {
        Viewport::new(Size::default(), 1.0, Point::default())
    }
}

impl Viewport {
    /// Creates a viewport with the same `scale` along both axes.
    pub fn new(size: Size, scale: f64, offset: Point) -> Viewport {
        Viewport { size, scale: Point::new(scale, scale), offset }
    }

    /// Creates a viewport that shows the content position `centre` in the middle of the screen.
    pub fn from_centre(size: Size, scale: Point, centre: Point) -> Viewport {
        Viewport { size, scale, offset: size.half() - Point::new(centre.x * scale.x, centre.y * scale.y) }
    }

    /// Converts the content `position` to screen pixels.
    pub fn to_screen(self, position: Point) -> Point {
        Point::new(position.x * self.scale.x, position.y * self.scale.y) + self.offset
    }

    /// Converts the screen `position` to content coordinates.
    pub fn to_content(self, position: Point) -> Point {
        let scaled = position - self.offset;
        Point::new(scaled.x * self.scale.x.recip(), scaled.y * self.scale.y.recip())
    }

    /// Returns the content position in the middle of the screen.
    pub fn centre(self) -> Point {
        self.to_content(self.size.half())
    }

    /// Returns the visible rectangle, in content coordinates.
    pub fn visible_rect(self) -> Rect {
        Rect { min: self.to_content(Point::default()), max: self.to_content(self.size.half() * 2.0) }
    }

    /// Returns the visible rectangle in pixels from the content's origin, for content that is laid out at `scale`.
    pub fn scaled_visible_rect(self) -> Rect {
        Rect { min: self.offset * -1.0, max: self.size.half() * 2.0 - self.offset }
    }

    /// Moves the content by `delta` pixels.
    #[must_use]
    pub fn pan(self, delta: Point) -> Viewport {
        Viewport { offset: self.offset + delta, ..self }
    }

    /// Sets the scale to `scale`. The content at the screen position `anchor` does not move.
    #[must_use]
    pub fn zoom_to(self, scale: Point, anchor: Point) -> Viewport {
        let before = anchor - self.offset;
        let after = Point::new(before.x * (scale.x / self.scale.x), before.y * (scale.y / self.scale.y));
        Viewport { scale, offset: anchor - after, ..self }
    }

    /// Multiplies a uniform scale by `factor` about `anchor`, within the limits. `min_scale` wins if they conflict.
    #[must_use]
    pub fn zoom_by(self, factor: f64, anchor: Point, min_scale: f64, max_scale: f64) -> Viewport {
        let scale = (self.scale.x * factor).min(max_scale).max(min_scale);
        self.zoom_to(Point::new(scale, scale), anchor)
    }

    /// Pans minimally so that content of the screen's size covers the screen. Requires a scale of at least 1.
    #[must_use]
    pub fn clamp_to_cover(self) -> Viewport {
        let x = self.offset.x.clamp(self.size.width * (1.0 - self.scale.x), 0.0);
        let y = self.offset.y.clamp(self.size.height * (1.0 - self.scale.y), 0.0);
        Viewport { offset: Point::new(x, y), ..self }
    }

    /// Pans minimally to bring `point`, in pixels from the content's origin, into the central area of the screen.
    #[must_use]
    pub fn scroll_into_view(self, point: Point) -> Viewport {
        let inner = self.scaled_visible_rect().inflate(-self.size.width.min(self.size.height) / 5.0);
        self.pan(inner.clamp_point(point) - point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::new(400.0, 200.0);

    #[test]
    fn converts_between_content_and_screen() {
        let viewport = Viewport::from_centre(SIZE, Point::new(2.0, 0.5), Point::new(10.0, 20.0));
        assert_eq!(viewport.centre(), Point::new(10.0, 20.0));
        assert_eq!(viewport.to_screen(Point::new(11.0, 22.0)), Point::new(202.0, 101.0));
        assert_eq!(viewport.visible_rect(), Rect::from_center_size(viewport.centre(), Size::new(200.0, 400.0)));
    }

    #[test]
    fn zoom_keeps_the_anchor_fixed() {
        let before = Viewport::new(SIZE, 2.0, Point::new(-30.0, 8.0));
        let anchor = Point::new(120.0, 50.0);
        assert_eq!(before.zoom_to(Point::new(8.0, 0.5), anchor).to_screen(before.to_content(anchor)), anchor);
    }

    #[test]
    fn zoom_stays_within_limits() {
        let viewport = Viewport::new(SIZE, 2.0, Point::default());
        assert_eq!(viewport.zoom_by(10.0, SIZE.half(), 1.0, 4.0).scale, Point::new(4.0, 4.0));
        assert_eq!(viewport.zoom_by(0.0, SIZE.half(), 1.0, 4.0).scale, Point::new(1.0, 1.0));
        assert_eq!(viewport.zoom_by(2.0, SIZE.half(), 1.0, 0.5).scale, Point::new(1.0, 1.0));
    }

    #[test]
    fn clamped_content_covers_the_screen() {
        let viewport = Viewport::new(SIZE, 2.0, Point::default()).pan(Point::new(50.0, -900.0));
        assert_eq!(viewport.clamp_to_cover().offset, Point::new(0.0, -200.0));
    }

    #[test]
    fn scrolls_only_for_a_point_outside_the_central_area() {
        let viewport = Viewport::new(SIZE, 2.0, Point::default());
        assert_eq!(viewport.scroll_into_view(SIZE.half()), viewport);
        assert_eq!(viewport.scroll_into_view(Point::new(500.0, 100.0)).offset, Point::new(-140.0, 0.0));
    }
}

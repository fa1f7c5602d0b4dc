//! The tree's camera: selects the part of a picture that is on screen.

use super::fitting::{MIN_MARGIN, PREFERRED_MARGIN};
use super::{Item, Picture};
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Rect};

/// The distance that the camera keeps between the focus and the border of the canvas, in pixels.
pub(super) const MARGIN: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// The point of the scene in the middle of the screen.
    pub centre: Point,
}

/// Returns the coordinate nearest to `centre` at which a view of half-width `half` shows the interval `target`,
/// with minimal empty space outside the interval `content`.
fn scroll_into_view(centre: f64, half: f64, target: (f64, f64), content: (f64, f64)) -> f64 {
    // Padding shows the neighbors, and avoids moving again at the next step.
    let padding = ((2.0 * half - (target.1 - target.0)) / 2.0).clamp(0.0, half * 0.6);
    centre.max(target.1 + padding - half).min(target.0 - padding + half).min(content.1 - half).max(content.0 + half)
}

impl Camera {
    /// Returns the mapping from the scene of `picture` to the screen.
    pub fn to_viewport(self, picture: &Picture) -> Viewport {
        Viewport::from_centre(picture.viewport, Point::new(picture.scale, picture.scale), self.centre)
    }

    /// Returns the part of the scene of `picture` that is on screen.
    pub fn view(self, picture: &Picture) -> Rect {
        self.to_viewport(picture).visible_rect()
    }

    /// Returns `true` if `picture` holds the whole tree and all of it is on screen.
    pub fn shows_whole_tree(self, picture: &Picture) -> bool {
        let view = self.view(picture);
        picture.scene.is_small && picture.scene.bounds.union(view) == view
    }

    /// Centres `picture` along each axis on which it fits. Along the others, pans minimally to show the focus,
    /// its parent and its children.
    #[must_use]
    pub fn follow_focus(self, picture: &Picture) -> Camera {
        let scene = &picture.scene;
        let inset_half = |margin: f64| {
            let half = picture.viewport.half() - Point::new(margin, margin);
            Point::new(half.x.max(1.0), half.y.max(1.0)) * picture.scale.recip()
        };
        let target = scene.focus_regions();
        let drawn = Rect::bounding(scene.items.iter().map(Item::extent)).unwrap_or_default();
        let along = |axis: fn(Point) -> f64| {
            let span = |rect: Rect| (axis(rect.min), axis(rect.max));
            let fits = |(from, to): (f64, f64), margin| to - from <= 2.0 * axis(inset_half(margin)) + 0.5;
            if fits(span(scene.bounds), MIN_MARGIN) {
                return axis(scene.bounds.centre());
            }
            let fitting = target.into_iter().map(span).find(|&span| fits(span, MARGIN));
            let half = axis(inset_half(MARGIN));
            scroll_into_view(axis(self.centre), half, fitting.unwrap_or(span(target[2])), span(drawn))
        };
        let mut centre = Point::new(along(|point| point.x), along(|point| point.y));
        if !picture.has_run_layout {
            // A tree that may grow is aligned near the top, so that its root does not move.
            centre.y = centre.y.max(scene.bounds.min.y + inset_half(PREFERRED_MARGIN).y);
        }
        Camera { centre }
    }

    /// Returns the camera that is centred on the point of `picture` nearest to `centre`.
    pub fn centred_on(picture: &Picture, centre: Point) -> Camera {
        Camera { centre: picture.scene.bounds.clamp_point(centre) }
    }

    /// Moves `picture` by `delta` pixels.
    #[must_use]
    pub fn pan(self, picture: &Picture, delta: Point) -> Camera {
        Camera::centred_on(picture, self.to_viewport(picture).pan(delta).centre())
    }

    /// Returns the camera for `zoomed` that keeps the part of `picture` at the screen position `anchor` there.
    /// The two pictures may differ in layout, so the node nearest to `anchor` is the reference.
    #[must_use]
    pub fn keep_anchor(self, picture: &Picture, zoomed: &Picture, anchor: Point) -> Camera {
        let position = self.to_viewport(picture).to_content(anchor);
        let centres = zoomed.scene.centres();
        let pairs = picture.scene.items.iter().filter_map(|item| Some((item.centre, *centres.get(&item.key)?)));
        let nearest = pairs.min_by(|a, b| (a.0 - position).length().total_cmp(&(b.0 - position).length()));
        let zoomed_position = nearest.map_or(position, |(before, after)| after + (position - before));
        Camera::centred_on(zoomed, zoomed_position + (zoomed.viewport.half() - anchor) * zoomed.scale.recip())
    }
}

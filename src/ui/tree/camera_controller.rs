//! The tree view's camera, and the animated transition between consecutive pictures.

use crate::layout::Point;
use crate::layout::tree::{Camera, Picture, Placement, Zoom};
use crate::ui::hooks::Transition;
use std::rc::Rc;

const BUTTON_TRANSITION_MS: f64 = 220.0;
const MAX_ZOOM_LEVEL: f64 = 3.0;

/// A change of the zoom whose picture has not been laid out yet.
#[derive(Clone, Copy)]
struct PendingZoom {
    /// The screen position that a gesture keeps fixed. A button has none.
    anchor: Option<Point>,
}

#[derive(Default)]
pub struct CameraController {
    pub picture: Rc<Picture>,
    pub camera: Camera,
    pub zoom: Zoom,
    /// Until the user pans, the camera follows the focus.
    pub is_panned: bool,
    pub placement: Placement,
    pending_zoom: Option<PendingZoom>,
    start_placement: Placement,
    end_placement: Placement,
    transition: Transition,
}

impl CameraController {
    pub fn new(zoom: Zoom) -> CameraController {
        CameraController { zoom, ..CameraController::default() }
    }

    /// Starts a transition to `picture`, which was laid out for `self.zoom`. After a step it takes `step_duration_ms`.
    pub fn set_picture(&mut self, picture: &Rc<Picture>, step_duration_ms: f64) {
        let pending_zoom = self.pending_zoom.take();
        if Rc::ptr_eq(picture, &self.picture) {
            return;
        }
        let previous = std::mem::replace(&mut self.picture, picture.clone());
        if let Some(PendingZoom { anchor }) = pending_zoom {
            self.camera = self.camera.keep_anchor(&previous, picture, anchor.unwrap_or(previous.viewport.half()));
            self.is_panned = !picture.is_fitted && (self.is_panned || anchor.is_some());
            self.start_transition(if anchor.is_some() { 0.0 } else { BUTTON_TRANSITION_MS });
            return;
        }
        match picture.scene.offset_from(&previous.scene) {
            Some(drift) => self.camera.centre = self.camera.centre + drift,
            // The scenes have no node in common, so the user's pan position no longer applies.
            None => {
                self.camera.centre = picture.scene.items[picture.scene.focus].centre;
                self.is_panned = false;
            }
        }
        let is_resized = previous.viewport.width != picture.viewport.width;
        self.start_transition(if is_resized { 0.0 } else { step_duration_ms });
    }

    fn start_transition(&mut self, duration_ms: f64) {
        let picture = &self.picture;
        if picture.scene.items.is_empty() {
            return;
        }
        if !self.is_panned {
            self.camera = self.camera.follow_focus(picture);
        }
        self.end_placement = Placement::new(picture, self.camera);
        self.start_placement = self.end_placement.transition_start(&picture.scene, &self.placement);
        self.transition = Transition::start(duration_ms);
    }

    /// Updates `placement` for the current time. Returns `true` if the transition is still in progress.
    pub fn advance(&mut self) -> bool {
        let progress = self.transition.progress();
        self.placement = if progress < 1.0 {
            self.start_placement.lerp(&self.end_placement, progress)
        } else {
            self.end_placement.clone()
        };
        progress < 1.0
    }

    fn set_manual_camera(&mut self, camera: Camera) {
        if self.zoom == Zoom::Auto {
            // The end of the run no longer changes the level of detail.
            self.zoom = if self.picture.is_fitted && !self.picture.has_captions { Zoom::Fit } else { Zoom::Legible };
        }
        self.camera = camera;
        self.is_panned = true;
        self.start_transition(0.0);
    }

    pub fn pan(&mut self, delta: Point) {
        self.set_manual_camera(self.camera.pan(&self.picture, delta));
    }

    pub fn center_on(&mut self, centre: Point) {
        self.set_manual_camera(Camera::centred_on(&self.picture, centre));
    }

    pub fn can_zoom_in(&self) -> bool {
        self.picture.zoom_level < MAX_ZOOM_LEVEL
    }

    /// Multiplies the zoom level by `factor`. The screen position `anchor` does not move. Without an anchor, the
    /// camera continues to follow the focus.
    pub fn zoom_by(&mut self, factor: f64, anchor: Option<Point>) {
        let level = match self.zoom {
            Zoom::Manual(level) if self.pending_zoom.is_some() => level,
            _ if factor < 1.0 && self.picture.is_fitted => return,
            _ => self.picture.zoom_level,
        };
        self.zoom = Zoom::Manual((level * factor).min(MAX_ZOOM_LEVEL));
        self.pending_zoom = Some(PendingZoom { anchor });
    }

    /// Sets the zoom to `zoom`, and follows the focus again.
    pub fn reset(&mut self, zoom: Zoom) {
        self.zoom = zoom;
        self.is_panned = false;
        self.pending_zoom = Some(PendingZoom { anchor: None });
        self.start_transition(BUTTON_TRANSITION_MS);
    }
}

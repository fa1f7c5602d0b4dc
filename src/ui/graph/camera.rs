//! The graph view's camera, which is automatic until the user pans, zooms or edits.

use crate::layout::Size;
use crate::layout::graph::{Camera, Detail, GraphModel, fit_camera, fit_partial_camera};
use crate::state::FrameId;
use std::rc::Rc;
use yew::prelude::*;

/// A canvas that grows by no more than this many pixels in height keeps its layout.
const MAX_IGNORED_GROWTH: f64 = 66.0;

#[derive(Default)]
pub struct CameraState {
    /// `None` until the user pans, zooms or edits.
    pub manual_camera: Option<Camera>,
    /// Whether the user requested the whole graph, even if it is then illegible.
    pub is_fit_requested: bool,
}

/// Returns the size to fit the graph to: `size`, ignoring a small increase in height that comes with a new step.
/// The text below the view may gain or lose a line, which would otherwise move the vertices back and forth.
#[hook]
fn use_stable_size(size: Size, frame_id: FrameId) -> Size {
    let stable_size = use_mut_ref(|| (size, frame_id));
    let mut stable_size = stable_size.borrow_mut();
    let (previous_size, previous_frame_id) = *stable_size;
    let is_small_growth =
        size.width == previous_size.width && (0.0..=MAX_IGNORED_GROWTH).contains(&(size.height - previous_size.height));
    if !is_small_growth || frame_id == previous_frame_id {
        *stable_size = (size, frame_id);
    }
    stable_size.0
}

/// Returns the camera for a canvas of `size`, and whether it shows only a part and must follow the current vertex.
/// `model_key` identifies `model`.
#[hook]
pub fn use_camera<K>(
    state: &CameraState,
    model: &GraphModel,
    model_key: K,
    size: Size,
    frame_id: FrameId,
) -> (Camera, bool)
where
    K: PartialEq + 'static,
{
    let stable_size = use_stable_size(size, frame_id);
    let may_follow = !state.is_fit_requested && model.shows_search();
    // With a manual camera, the fit is not recomputed on each move of a dragged vertex.
    let fit_inputs = state.manual_camera.is_none().then_some((model_key, stable_size, may_follow));
    let camera_and_mode = use_memo(fit_inputs, |_| {
        if let Some(camera) = &state.manual_camera {
            return (camera.clone(), false);
        }
        let camera = fit_camera(model, stable_size);
        let should_follow = may_follow && camera.detail < Detail::Brief && stable_size.width > 0.0;
        match should_follow.then(|| fit_partial_camera(model, stable_size)).flatten() {
            Some(partial_camera) => (partial_camera, true),
            None => (camera, false),
        }
    });
    let (automatic_camera, is_following) = Rc::unwrap_or_clone(camera_and_mode);
    (state.manual_camera.clone().unwrap_or(automatic_camera).resize(size), is_following)
}

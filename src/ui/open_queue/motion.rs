//! Remembers the previous frame of the OPEN strip, from which its entries are animated.

use super::entry::MeasuredEntry;
use crate::layout::open_queue::QueueLayout;
use crate::state::{FrameId, Player};
use std::rc::Rc;
use yew::prelude::*;

/// The entries are not animated if the player allows less time than this.
const MIN_TRANSITION_MS: f64 = 250.0;

/// The visible entries of one frame. `entries` is parallel to `layout.entries`.
#[derive(Default, PartialEq)]
pub struct Snapshot {
    pub layout: QueueLayout,
    pub entries: Vec<MeasuredEntry>,
}

#[derive(Clone, Default)]
pub struct MotionHistory {
    frame_id: FrameId,
    pick_count: u32,
    current: Rc<Snapshot>,
    /// `None` if the current frame is not animated.
    pub previous: Option<Rc<Snapshot>>,
    pub is_odd_frame: bool,
}

/// Records `snapshot` as the content of frame `frame_id`. If `player` got there by one slow step, keeps the last one.
///
/// Returns the history, and a callback that ends the animation.
#[hook]
pub fn use_motion_history(
    frame_id: FrameId,
    snapshot: Rc<Snapshot>,
    player: &Player,
) -> (MotionHistory, Callback<AnimationEvent>) {
    let shared_history = use_mut_ref(MotionHistory::default);
    let rerender = use_force_update();
    let history = {
        let mut history = shared_history.borrow_mut();
        if history.frame_id != frame_id {
            // A manual pick starts a new run, but one with the same earlier nodes.
            let has_same_nodes = history.frame_id.run_id == frame_id.run_id || history.pick_count != player.pick_count;
            let is_animated = has_same_nodes && player.transition_ms() >= MIN_TRANSITION_MS;
            history.previous = is_animated.then(|| history.current.clone());
            history.is_odd_frame ^= true;
        } else if history.current.layout != snapshot.layout {
            history.previous = None;
        }
        history.frame_id = frame_id;
        history.pick_count = player.pick_count;
        history.current = snapshot;
        history.clone()
    };
    let end_animation = Callback::from(move |_| {
        let was_animating = shared_history.borrow_mut().previous.take().is_some();
        if was_animating {
            rerender.force_update();
        }
    });
    (history, end_animation)
}

//! Animation by re-rendering. Frames are requested only while a transition is in progress.

use crate::browser::scheduler::now;
use gloo::render::request_animation_frame;
use gloo::utils::window;
use yew::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Transition {
    start_time: f64,
    duration_ms: f64,
}

impl Transition {
    /// Starts a transition of `duration_ms`. It completes immediately if the user prefers reduced motion.
    pub fn start(duration_ms: f64) -> Transition {
        let prefers_reduced_motion = || {
            window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
        };
        Transition {
            start_time: now(),
            duration_ms: if duration_ms > 0.0 && !prefers_reduced_motion() { duration_ms } else { 0.0 },
        }
    }

    /// Returns the progress from 0 to 1, with smoothstep easing.
    pub fn progress(self) -> f64 {
        let t = if self.duration_ms > 0.0 { ((now() - self.start_time) / self.duration_ms).min(1.0) } else { 1.0 };
        t * t * (3.0 - 2.0 * t)
    }
}

/// Re-renders the component at the next animation frame if `is_animating`.
#[hook]
pub fn use_animation_frame(is_animating: bool) {
    let force_update = use_force_update();
    use_effect(move || {
        let frame = is_animating.then(|| request_animation_frame(move |_| force_update.force_update()));
        move || drop(frame)
    });
}

/// Returns the progress of a transition of `duration_ms` that restarts whenever `key` changes.
#[hook]
pub fn use_transition<K: PartialEq + 'static>(key: K, duration_ms: f64) -> f64 {
    let progress = use_memo(key, |_| Transition::start(duration_ms)).progress();
    use_animation_frame(progress < 1.0);
    progress
}

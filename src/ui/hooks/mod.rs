//! Hooks for measurement, animation, focus, gestures, and pan and zoom.

mod animation;
mod deferred_blur;
mod focus;
mod gestures;
mod ime_filter;
mod intersection;
mod measure;
mod repeated_click;
mod stable_size;
mod viewport;
mod whole_rows;

pub use animation::{Transition, use_animation_frame, use_transition};
pub use deferred_blur::use_deferred_blur;
pub use focus::use_focus_restoration;
pub use gestures::{Gesture, Hit, ScrollMode, get_pointer_position, use_gestures};
pub use ime_filter::use_ime_filter;
pub use intersection::use_intersection_observer;
pub use measure::{focus_in_app, scroll_into_view, set_pixel_properties, use_media_query, use_size};
pub use repeated_click::use_repeated_click_filter;
pub use stable_size::{use_peak_height, use_whole_row_height};
pub use viewport::{ViewportHandle, use_viewport};
pub use whole_rows::{scroll_to_whole_row, use_whole_rows};

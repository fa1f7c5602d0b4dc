//! The geometry of the view of a complete state space.

mod arrangement;
mod routing;
mod scene;

pub use routing::CORNER_RADIUS;
pub use scene::{Detail, MARGIN, MAX_BADGE_NUMBER, MAX_ROUTED_STATES, Scene, StateSpaceLayout, compute_badge_rect};

/// The maximum number of states in the view.
pub const MAX_DRAWN: usize = crate::problems::MAX_SMALL_SPACE_STATES;

//! What a grid view displays of an explorer's run, and the strokes that edit the grid.

mod overlay;
mod settings;
mod stroke;

pub use overlay::{GridOverlay, GridOverlayCache, GridOverlayKey};
pub use settings::{ContourMode, GridSettings};
pub use stroke::Stroke;

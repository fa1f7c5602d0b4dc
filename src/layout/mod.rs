//! Geometry: plain functions that say where things are drawn.

pub mod chart;
pub mod flowchart;
mod geometry;
pub mod graph;
pub mod grid;
pub mod line_labels;
pub mod node_style;
pub mod open_queue;
pub mod overview;
pub mod state_index;
pub mod state_space;
pub mod tour_figure;
pub mod tree;
pub mod viewport;

pub use geometry::{Point, Rect, Size, text_width, truncate_name};

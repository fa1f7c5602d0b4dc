//! The search tree view, and the search graph view with the tree highlighted.

mod camera_controller;
mod card;
mod edges;
mod minimap;
mod overview;
mod render;
mod request;
mod thumbnail;
mod toolbar;
mod view;

pub use card::{measure_card, render_card, render_plain_card};
pub use edges::{format_rounded_polyline, format_tree_edge};
pub use overview::render_overview_figure;
pub use render::render_figure;
pub use thumbnail::render_tree_thumbnail;
pub use view::TreeView;

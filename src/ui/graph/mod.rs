//! The graph view and editor.

mod camera;
mod canvas_layer;
mod decorator;
mod figure;
mod input;
mod inspector;
mod panel;
mod render;
mod text_editor;
mod view;

pub use decorator::describe_edge;
pub use figure::{render_figure, render_static_graph, render_whole_drawing};
pub use inspector::{render_edge_tools, render_h_field, render_vertex_tools};
pub use panel::{GraphPanel, HeuristicNote, render_vertex_select};
pub use render::{Decorator, render_outline};
pub use view::MapView;

//! Static pictures of a graph: thumbnails, exported figures and printed pages.

use super::render::{Decorator, Renderer, get_edge_class};
use crate::layout::graph::{DrawingInput, EdgeMark, GraphDrawing, GraphModel, Marks, VisibleScene, fit_camera};
use crate::layout::node_style::NodeStyle;
use crate::layout::state_index::StateIndex;
use crate::layout::{Rect, Size};
use crate::problems::graph::{Graph, VertexId};
use crate::search::Named;
use crate::state::graph_editor::create_graph_model;
use crate::ui::context::AppContext;
use crate::ui::svg;
use std::rc::Rc;
use yew::prelude::*;

const SMALL_FIGURE_SIZE: Size = Size::new(620.0, 400.0);
const LARGE_FIGURE_SIZE: Size = Size::new(1100.0, 660.0);

struct StaticDecorator;

impl Decorator for StaticDecorator {}

/// Renders what the canvas layer shows of a rasterized graph, as a few SVG paths.
fn render_overview(scene: &VisibleScene, marks: &Marks) -> Html {
    let graph = scene.graph();
    let render_edges = |mark: EdgeMark| {
        let edges = graph.edges.iter().zip(&marks.edges).filter(|&(_, &edge_mark)| edge_mark == mark);
        let lines: String =
            edges.map(|(edge, _)| svg::format_polyline([edge.from, edge.to].map(|end| scene.centre(end)))).collect();
        html!(<g class={get_edge_class(mark)}><path class="sl-line" d={lines} /></g>)
    };
    let render_dots = |style: NodeStyle| {
        let matching = graph.vertex_ids().filter(|&vertex| marks.vertex(vertex).style() == style);
        let dots = svg::format_dots(matching.map(|vertex| scene.centre(vertex)), scene.radius);
        html!(<g class={classes!("sl-small", style.class())}><path class="sl-shape" d={dots} /></g>)
    };
    html! {
        <g class="sl-large-graph">
            {for EdgeMark::all().iter().copied().map(render_edges)}
            {for NodeStyle::all().iter().rev().copied().map(render_dots)}
        </g>
    }
}

/// Renders all of `drawing` at `magnification`, and returns its size and its SVG content, which starts at the origin.
pub fn render_whole_drawing(
    DrawingInput { scene, marks, .. }: DrawingInput,
    drawing: &GraphDrawing,
    decorator: &dyn Decorator,
    heuristic_segments: &[(VertexId, VertexId)],
    magnification: f64,
) -> (Size, Html) {
    let view = scene.bounds;
    let graph = scene.graph();
    let renderer = Renderer { graph, drawing, decorator, view, heuristic_segments, transition_progress: 1.0 };
    let content = html! {
        <g transform={format!("scale({magnification:.3}) {}", svg::format_translate(view.min * -1.0))}>
            if scene.detailed().is_none() { {render_overview(scene, marks)} }
            {renderer.render()}
        </g>
    };
    (Size::new(view.size().width * magnification, view.size().height * magnification), content)
}

/// Renders `model` no larger than `max_size`, and returns the size and the SVG content.
fn render_fitted(model: &GraphModel, marks: &Marks, segments: &[(VertexId, VertexId)], max_size: Size) -> (Size, Html) {
    let camera = fit_camera(model, max_size);
    let window = Rect::from_center_size(camera.viewport.scaled_visible_rect().centre(), max_size);
    let input = DrawingInput { model, scene: &VisibleScene::new(model, &camera, window), marks, selected: None };
    render_whole_drawing(input, &GraphDrawing::new(input), &StaticDecorator, segments, camera.magnification)
}

/// Returns SVG content, for an `<svg class="sl-drawing">`, that shows `graph` in the rectangle from the origin to
/// `size`. Vertices are pills if their names fit, and otherwise dots.
///
/// `marks` are the statuses of a run, from `Explorer::graph_overlay` or `Marks::from_frame`. Each of
/// `heuristic_segments` is a dashed line between two vertices.
pub fn render_static_graph(
    graph: &Rc<Graph>,
    marks: Option<&Marks>,
    heuristic_segments: &[(VertexId, VertexId)],
    size: Size,
) -> Html {
    let model = GraphModel::new(graph, None, None);
    let (content_size, content) = render_fitted(&model, marks.unwrap_or(&Marks::none(graph)), heuristic_segments, size);
    html!(<g transform={svg::format_translate(size.half() - content_size.half())}>{content}</g>)
}

/// Returns the size and the SVG content of the whole graph at the current step, for export and printing.
pub fn render_figure(app: &AppContext) -> Option<(Size, Html)> {
    let explorer = app.explorer();
    let graph = explorer.editable_graph()?;
    let marks = explorer.graph_overlay(&mut StateIndex::default())?;
    let max_size = if graph.vertices.len() < 10 { SMALL_FIGURE_SIZE } else { LARGE_FIGURE_SIZE };
    Some(render_fitted(&create_graph_model(graph, &explorer), &marks, &[], max_size))
}

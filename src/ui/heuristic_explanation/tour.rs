//! The edges that a travelling salesman heuristic sums, with their costs.

use crate::layout::tour_figure::{FONT_SIZE, TourFigure};
use crate::layout::{Rect, Size};
use crate::problems::explanation::{TourEdge, TourEdgeRole};
use crate::problems::graph::{Graph, VertexId};
use crate::ui::svg;
use yew::prelude::*;

/// Renders the vertices of `graph` and `edges` in `size`. The edges to and from a spanning tree are dashed.
pub fn render_tour_edges(graph: &Graph, edges: &[TourEdge], size: Size) -> Html {
    let figure = TourFigure::new(graph, edges, size);
    let render_edge = |edge: &TourEdge| {
        let is_link = matches!(edge.role, TourEdgeRole::Entry | TourEdgeRole::Return);
        let ends = [edge.from, edge.to].map(|vertex| figure.nodes[vertex.index()].centre());
        let class = classes!("sl-explanation-line", is_link.then_some("sl-explanation-link"));
        html!(<path {class} d={svg::format_polyline(ends)} />)
    };
    let render_cost = |(outline, text): &(Rect, String)| {
        svg::render_text_with_background("sl-explanation-value", outline.centre(), text, FONT_SIZE)
    };
    let render_vertex = |(vertex, outline): (VertexId, &Rect)| {
        let is_used = edges.iter().any(|edge| edge.from == vertex || edge.to == vertex);
        html! {
            <g class={if is_used { "sl-unseen" } else { "sl-closed" }}>
                {svg::render_rect("sl-shape", *outline, outline.size().height / 2.0)}
                if figure.shows_names {
                    {svg::render_text("sl-explanation-name", outline.centre(), graph.vertex(vertex).name.clone())}
                }
            </g>
        }
    };
    html! {
        <>
            {for edges.iter().map(render_edge)}
            {for figure.labels.iter().map(render_cost)}
            {for graph.vertex_ids().zip(&figure.nodes).map(render_vertex)}
        </>
    }
}

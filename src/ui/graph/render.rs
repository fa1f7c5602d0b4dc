//! The one graph renderer: converts a [`GraphDrawing`] to SVG.

use crate::layout::graph::{
    ARROW_LENGTH, EdgeDrawing, EdgeMark, GraphDrawing, NodeDrawing, Outline, ParentPointer, TextKind,
};
use crate::layout::{Point, Rect};
use crate::problems::graph::{Graph, VertexId};
use crate::ui::hooks::Hit;
use crate::ui::svg;
use yew::prelude::*;

/// Wraps the shapes of each node and edge in a `<g>`. A view overrides it to add its own attributes and marks.
pub trait Decorator {
    fn wrap_node(&self, _node: &NodeDrawing, class: Classes, shapes: Html) -> Html {
        html!(<g {class}>{shapes}</g>)
    }

    fn wrap_edge(&self, _edge: &EdgeDrawing, class: Classes, shapes: Html) -> Html {
        html!(<g {class}>{shapes}</g>)
    }

    /// Returns `true` if the text of h is a separate target for gestures.
    fn is_h_editable(&self) -> bool {
        false
    }
}

pub struct Renderer<'a> {
    pub graph: &'a Graph,
    pub drawing: &'a GraphDrawing,
    pub decorator: &'a dyn Decorator,
    /// The visible rectangle, in scene coordinates.
    pub view: Rect,
    /// The ends of the dashed lines that explain h.
    pub heuristic_segments: &'a [(VertexId, VertexId)],
    /// The progress of the current step's parent pointer animation, from 0 to 1.
    pub transition_progress: f64,
}

pub fn get_edge_class(mark: EdgeMark) -> &'static str {
    match mark {
        EdgeMark::Unused => "sl-edge",
        EdgeMark::Tree => "sl-edge sl-tree-edge",
        EdgeMark::Abandoned => "sl-edge sl-dropped",
        EdgeMark::Current => "sl-edge sl-current",
        EdgeMark::Reference => "sl-edge sl-reference",
        EdgeMark::Solution => "sl-edge sl-solution",
    }
}

pub fn render_outline(class: &'static str, outline: Outline) -> Html {
    svg::render_rect(class, outline.bounds, outline.corner_radius)
}

/// Renders `text` on a background that fills `bounds`.
fn render_label(background_class: &'static str, bounds: Rect, text: String) -> Html {
    let background = svg::render_rect(background_class, bounds, bounds.size().height / 2.0);
    html!(<>{background}{svg::render_text("", bounds.centre(), text)}</>)
}

impl Renderer<'_> {
    pub fn render(&self) -> Html {
        let visible_area = self.view.inflate(30.0);
        let nodes = self.drawing.nodes.iter().filter(|node| node.outline.bounds.overlaps(visible_area));
        let edges = self.drawing.edges.iter().filter(|edge| edge.curve.bounds().inflate(1.0).overlaps(visible_area));
        let edges: Vec<&EdgeDrawing> = edges.collect();
        let pointers = nodes.clone().filter_map(|node| Some(self.render_pointer(node.vertex, node.pointer?)));
        let segments = self.heuristic_segments.iter().filter_map(|&(from, to)| self.drawing.connect_nodes(from, to));
        let heuristic_path: String = segments.map(|line| line.svg_path()).collect();
        html! {
            <g class="sl-graph">
                <g>if !heuristic_path.is_empty() { <path class="sl-heuristic-lines" d={heuristic_path} /> }</g>
                <g>{for edges.iter().map(|edge| self.render_edge(edge))}</g>
                <g aria-hidden="true">{for edges.iter().filter_map(|edge| self.render_cost(edge))}</g>
                <g>{for pointers}</g>
                <g>{for nodes.map(|node| self.render_node(node))}</g>
            </g>
        }
    }

    fn render_edge(&self, drawing: &EdgeDrawing) -> Html {
        let edge = &self.graph.edges[drawing.edge.index()];
        let curve = drawing.curve;
        let length = 2.0 * (curve.point_at(0.5) - curve.point_at(1.0)).length();
        let head_length = ARROW_LENGTH.min(length * 0.6);
        // The line ends inside the arrowhead, so that a thick one does not widen its tip.
        let line =
            if edge.is_directed { curve.subcurve(0.0, 1.0 - 0.6 * head_length / length.max(1.0)) } else { curve };
        let shapes = html! {
            <>
                <path class="sl-line" d={line.svg_path()} data-edge={format!("{} {}", edge.from.0, edge.to.0)} />
                if edge.is_directed {
                    <path class="sl-head"
                        d={svg::format_arrowhead(curve.point_at(1.0), curve.direction(1.0), head_length)} />
                }
            </>
        };
        self.decorator.wrap_edge(drawing, get_edge_class(drawing.mark).into(), shapes)
    }

    fn render_cost(&self, drawing: &EdgeDrawing) -> Option<Html> {
        let index = drawing.edge.index();
        let label = render_label("sl-patch", drawing.cost?, self.graph.edges[index].label());
        Some(html!(<g key={index} class="sl-edge-cost" data-hit={Hit::Cost.format_attribute(index)}>{label}</g>))
    }

    fn render_pointer(&self, vertex: VertexId, pointer: ParentPointer) -> Html {
        let [tail, tip] = pointer.compute_arrow(self.transition_progress);
        let length = (tip - tail).length();
        let head_length = if length > ARROW_LENGTH + 1.0 { 8.0 } else { length };
        html! {
            <g key={vertex.0} class={classes!("sl-pointer", pointer.is_redirected.then_some("sl-changed"))}>
                <path class="sl-shaft" d={svg::format_polyline([tail, tail.lerp(tip, 0.65)])} />
                <path d={svg::format_arrowhead(tip, tip - tail, head_length)} />
            </g>
        }
    }

    fn render_node(&self, node: &NodeDrawing) -> Html {
        let Outline { bounds, corner_radius } = node.outline;
        let [x, y, width, height, rx] =
            [bounds.min.x, bounds.min.y, bounds.size().width, bounds.size().height, corner_radius]
                .map(svg::format_coordinate);
        let texts = node.texts.iter().map(|text| {
            let class = match text.kind {
                TextKind::Name => "sl-vertex-name",
                TextKind::H => "sl-vertex-h",
                TextKind::Key => "sl-vertex-key",
            };
            let is_editable = text.kind == TextKind::H && self.decorator.is_h_editable();
            let centre = text.bounds.centre();
            html! {
                <text {class} x={svg::format_coordinate(centre.x)} y={svg::format_coordinate(centre.y + 4.3)}
                    data-hit={is_editable.then(|| Hit::H.format_attribute(node.vertex.index()))}>{&text.content}</text>
            }
        });
        let shapes = html! {
            <>
                if node.is_expected { {render_outline("sl-expected", node.border().inflate(4.0))} }
                {node.ring.map(|ring| render_outline("sl-ring", ring))}
                <rect class="sl-shape" {x} {y} {width} {height} {rx} data-node={node.vertex.0.to_string()} />
                if let Some(tip) = node.start_marker {
                    <path class="sl-start-marker"
                        d={svg::format_polyline([tip, tip + Point::new(-6.0, -4.0), tip + Point::new(-6.0, 4.0)])} />
                }
                if let Some((bounds, number)) = node.badge {
                    <g class="sl-order-badge">{render_label("", bounds, number.to_string())}</g>
                }
                {for texts}
            </>
        };
        let class = classes!(
            "sl-vertex",
            node.class,
            node.is_on_solution.then_some("sl-on-solution"),
            node.is_dot().then_some("sl-vertex-dot")
        );
        self.decorator.wrap_node(node, class, shapes)
    }
}

//! What the interactive view adds to each node and edge: focus, selection, accessible names and the edge handle.

use super::render::{Decorator, render_outline};
use crate::i18n::Message;
use crate::layout::graph::{EdgeDrawing, Marks, NodeDrawing};
use crate::problems::graph::{Graph, GraphEdge, VertexId};
use crate::search::Status;
use crate::state::SelectionTarget;
use crate::ui::context::AppContext;
use crate::ui::hooks::Hit;
use crate::ui::svg;
use yew::prelude::*;

pub struct InteractiveDecorator<'a> {
    pub app: &'a AppContext,
    pub graph: &'a Graph,
    pub marks: &'a Marks,
    /// The vertex that Tab reaches, besides the selected one.
    pub tab_stop: Option<VertexId>,
    pub has_edge_handles: bool,
    pub is_h_editable: bool,
}

/// Returns the accessible description of `edge` of `graph`.
pub fn describe_edge(graph: &Graph, edge: &GraphEdge) -> Message {
    let name = |vertex| &graph.vertex(vertex).name;
    let message = Message::new(if edge.is_directed { "map.one_way_road" } else { "map.two_way_road" });
    message.with("from", name(edge.from)).with("to", name(edge.to)).with("cost", edge.cost)
}

impl InteractiveDecorator<'_> {
    /// Returns what the shape and colour of `node` convey, and its name if it is a dot.
    fn describe_node(&self, node: &NodeDrawing) -> Vec<Message> {
        let mark = self.marks.vertex(node.vertex);
        let name = node.is_dot().then(|| Message::verbatim(&self.graph.vertex(node.vertex).name));
        let start = self.graph.starts.contains(&node.vertex).then(|| Message::new("side.start"));
        let goal = node.ring.map(|_| Message::new("side.goal"));
        let status = mark.node.map(|node| {
            let default_key = if node.status == Status::Open { "legend.open" } else { "legend.closed" };
            let algorithm = self.app.explorer().displayed_algorithm();
            Message::new(mark.style.and_then(|style| style.legend_key(algorithm)).unwrap_or(default_key))
        });
        let expected = node.is_expected.then(|| Message::new("user_run.legend.expected"));
        [name, start, goal, status, expected].into_iter().flatten().collect()
    }

    fn render_edge_handle(&self, node: &NodeDrawing) -> Html {
        html! {
            <g class="sl-edge-handle" data-hit={Hit::EdgeHandle.format_attribute(node.vertex.index())}
                transform={svg::format_translate(node.handle)} aria-hidden="true">
                <circle r={svg::format_coordinate(NodeDrawing::HANDLE_RADIUS)} />
                <path d="M-4 0H4M0-4V4" />
            </g>
        }
    }
}

impl Decorator for InteractiveDecorator<'_> {
    fn wrap_node(&self, node: &NodeDrawing, class: Classes, shapes: Html) -> Html {
        let explorer = self.app.explorer();
        let vertex = node.vertex;
        let state = explorer.graph().map(|_| vertex.state());
        let is_selected = explorer.selection().selected == Some(SelectionTarget::Vertex(vertex));
        let is_marked = is_selected || state.is_some_and(|state| explorer.is_highlighted(state));
        let is_exclusive = state.is_some_and(|state| explorer.is_expanded_only_by_this_run(state));
        let descriptions = self.describe_node(node);
        html! {
            <g key={vertex.0}
                class={classes!(class, is_marked.then_some("sl-marked"), is_selected.then_some("sl-selected"))}
                data-hit={Hit::Vertex.format_attribute(vertex.index())} role="button"
                tabindex={if is_selected || self.tab_stop == Some(vertex) { "0" } else { "-1" }}>
                {render_outline("sl-vertex-halo", node.border().inflate(3.0))}
                if self.has_edge_handles { {self.render_edge_handle(node)} }
                if is_exclusive { {render_outline("sl-only", node.border().inflate(3.5))} }
                {shapes}
                if !descriptions.is_empty() {
                    {svg::render_accessible_label(self.app.format_message(Message::joined(descriptions, "join.list")))}
                }
            </g>
        }
    }

    fn wrap_edge(&self, drawing: &EdgeDrawing, class: Classes, shapes: Html) -> Html {
        let id = drawing.edge;
        let is_selected = self.app.explorer().selection().selected == Some(SelectionTarget::Edge(id));
        html! {
            <g key={id.0} class={classes!(class, is_selected.then_some("sl-selected"))}
                data-hit={Hit::Edge.format_attribute(id.index())} role="button" tabindex="-1"
                aria-label={self.app.format_message(describe_edge(self.graph, &self.graph.edges[id.index()]))}>
                <path class="sl-edge-target" d={drawing.curve.svg_path()} />
                {shapes}
            </g>
        }
    }

    fn is_h_editable(&self) -> bool {
        self.is_h_editable
    }
}

//! A question's graph with the student's answer overlaid. It reads no search run, so it cannot reveal the solution.

use crate::homework::graph_layout;
use crate::homework::questions::AnswerOverlay;
use crate::i18n::Message;
use crate::layout::Rect;
use crate::layout::graph::{DrawingInput, EdgeMark, GraphDrawing, Marks, NodeDrawing, measure_cost};
use crate::layout::node_style::NodeStyle;
use crate::problems::graph::Graph;
use crate::search::StateId;
use crate::ui::context::{AppContext, use_app};
use crate::ui::graph::{Decorator, describe_edge, render_outline, render_whole_drawing};
use crate::ui::hooks::use_size;
use crate::ui::svg;
use crate::ui::widgets::CallbackExt;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub graph: Rc<Graph>,
    /// The label under each vertex name, by vertex index. Empty if h is not shown.
    pub h_labels: Vec<String>,
    pub overlay: AnswerOverlay,
    pub wrong_state: Option<StateId>,
    pub ontap: Option<Callback<StateId>>,
}

/// Returns `(onclick, onkeydown)` handlers that emit `value` on a click, Enter or Space, like a native button.
pub fn activation_callbacks<T: Clone + 'static>(
    callback: &Callback<T>,
    value: T,
) -> (Callback<MouseEvent>, Callback<KeyboardEvent>) {
    let click_value = value.clone();
    let on_key = move |event: KeyboardEvent| {
        if !matches!(&*event.key(), "Enter" | " ") {
            return None;
        }
        event.prevent_default();
        Some(value.clone())
    };
    (callback.reform(move |_| click_value.clone()), callback.filter_map_input(on_key))
}

/// Returns the marks that show the student's answer `overlay` on `graph`.
fn create_marks(graph: &Graph, overlay: &AnswerOverlay) -> Marks {
    let mut marks = Marks::none(graph);
    for (vertex, mark) in graph.vertex_ids().zip(&mut marks.vertices) {
        let last_index = overlay.numbered.iter().rposition(|&entry| entry == Some(vertex.state()));
        let open_style = overlay.open.contains(&vertex.state()).then_some(NodeStyle::Open);
        mark.number = last_index.map(|index| index as u32 + 1);
        mark.style = open_style.or(mark.number.map(|_| NodeStyle::Closed));
    }
    for (edge, mark) in graph.edges.iter().zip(&mut marks.edges) {
        let [from, to] = [edge.from.state(), edge.to.state()];
        if overlay.path.windows(2).any(|pair| pair == [from, to] || !edge.is_directed && pair == [to, from]) {
            *mark = EdgeMark::Current;
        }
    }
    marks
}

struct AnswerDecorator<'a> {
    app: &'a AppContext,
    props: &'a Props,
}

impl Decorator for AnswerDecorator<'_> {
    fn wrap_node(&self, node: &NodeDrawing, class: Classes, shapes: Html) -> Html {
        let Props { wrong_state, ontap, .. } = self.props;
        let state = node.vertex.state();
        let (onclick, onkeydown) = ontap.as_ref().map(|ontap| activation_callbacks(ontap, state)).unzip();
        html! {
            <g {class} role={ontap.as_ref().map(|_| "button")} tabindex={ontap.as_ref().map(|_| "0")}
                {onclick} {onkeydown}>
                {render_outline("sl-vertex-halo", node.border().inflate(3.0))}
                if *wrong_state == Some(state) {
                    <g class="sl-hw-wrong"><title>{self.app.t("homework_ui.first_wrong")}</title>
                        {render_outline("", node.border().inflate(3.0))}</g>
                }
                {shapes}
            </g>
        }
    }
}

/// Returns a text description of every edge and h value, for screen readers.
fn describe_graph(Props { graph, h_labels, .. }: &Props) -> Message {
    let edges = graph.edges.iter().map(|edge| describe_edge(graph, edge));
    let h_labels = graph
        .vertices
        .iter()
        .zip(h_labels)
        .map(|(vertex, value)| Message::verbatim(format!("{} {value}", vertex.name)));
    Message::joined(edges.chain(h_labels).collect(), "hw.join.clauses")
}

#[component]
pub fn QuestionMap(props: &Props) -> Html {
    let app = use_app();
    let container = use_node_ref();
    let width = use_size(&container).width;
    let layout = use_memo((props.graph.clone(), props.h_labels.clone(), width), |(graph, h_labels, width)| {
        graph_layout::build_layout(graph, h_labels, width.max(280.0))
    });
    let Props { graph, overlay, .. } = props;
    let marks = create_marks(graph, overlay);
    let input = DrawingInput { model: &layout.model, scene: &layout.scene, marks: &marks, selected: None };
    let mut drawing = GraphDrawing::new(input);
    for node in &mut drawing.nodes {
        if overlay.path.contains(&node.vertex.state()) || overlay.unknown == Some(node.vertex.state()) {
            node.class = "sl-current";
        }
    }
    // A student needs every cost, even one that has no free space.
    for edge in &mut drawing.edges {
        let size = measure_cost(&graph.edges[edge.edge.index()]);
        edge.cost.get_or_insert(Rect::from_center_size(edge.curve.point_at(0.5), size));
    }
    let decorator = AnswerDecorator { app: &app, props };
    let (size, content) = render_whole_drawing(input, &drawing, &decorator, &[], layout.magnification);
    let is_scrollable = size.width > width + 1.0;
    let is_whole = !is_scrollable && layout.scene.is_legible() && layout.scene.has_all_costs();
    html! {
        <div ref={container} class="sl-hw-map" data-large={(size.height > 340.0).then_some("")}
            data-fit={is_whole.then_some("whole")} tabindex={is_scrollable.then_some("0")}>
            <svg class="sl-drawing" role="group" aria-label={app.format_message(describe_graph(props))}
                viewBox={svg::format_view_box(size)} width={svg::format_coordinate(size.width)}
                height={svg::format_coordinate(size.height)}>
                {content}
            </svg>
        </div>
    }
}

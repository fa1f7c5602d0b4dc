//! The inspector controls for a selected vertex or edge.

use super::panel::render_vertex_select;
use crate::problems::graph::{EdgeId, Graph, GraphEdge, GraphEdit, VertexId};
use crate::problems::text_input;
use crate::state::graph_editor::{create_edge_edit, describe_existing_edge, find_existing_edge};
use crate::state::{Action, Edit, ExplorerAction, SelectionTarget};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::Hit;
use crate::ui::problems::render_action_field;
use crate::ui::widgets::{Field, FieldKind, Icon, render_button, render_icon_button, render_toggle};
use std::rc::Rc;
use yew::prelude::*;

/// Renders a field for the name or h value of vertex `index`, or the cost of edge `index`. The index must be valid.
pub fn render_value_field(
    app: &AppContext,
    graph: &Rc<Graph>,
    (hit, index): (Hit, usize),
    ondone: Option<Callback<()>>,
) -> Html {
    let vertex = VertexId(index as u32);
    let edge = EdgeId(index as u32);
    let (label, kind, value) = match hit {
        Hit::Cost => ("map.cost", FieldKind::Number, graph.edges[index].cost.to_string()),
        Hit::H => ("map.h", FieldKind::Number, graph.vertex(vertex).h.to_string()),
        _ => ("map.name", FieldKind::Text, graph.vertex(vertex).name.clone()),
    };
    let graph = graph.clone();
    let commit = app.parse_callback(move |text| {
        let parse_cost = || text_input::parse_cost(text).map_err(|error| error.message(text));
        let edit = match hit {
            Hit::Cost => GraphEdit::SetCost { edge, cost: parse_cost()? },
            Hit::H => GraphEdit::SetH { vertex, h: parse_cost()? },
            _ => GraphEdit::Rename { vertex, name: text.trim().into() },
        };
        // Applies the edit to a copy first, so that a validation error appears at the field.
        Graph::clone(&graph).apply(edit.clone()).map_err(|error| error.message())?;
        Ok(Edit::Graph(edit))
    });
    html!(<Field label={app.t(label)} {kind} {value} {commit} {ondone} />)
}

/// Renders a field for the h value of `vertex`. The label includes the vertex name, for use in a table.
pub fn render_h_field(app: &AppContext, graph: &Graph, vertex: VertexId) -> Html {
    let label = format!("h({})", graph.vertex(vertex).name);
    let commit = app.parse_callback(move |text| {
        Ok(Edit::Graph(GraphEdit::SetH {
            vertex,
            h: text_input::parse_cost(text).map_err(|error| error.message(text))?,
        }))
    });
    // The key discards a rejected text when another graph is opened.
    let key = app.explorer().settings().camera_reset_count;
    html!(<><Field {key} {label} kind={FieldKind::Number} value={graph.vertex(vertex).h.to_string()} {commit} /></>)
}

fn edit_callback(app: &AppContext, edit: GraphEdit) -> Callback<MouseEvent> {
    app.action_callback(Action::Edit(Edit::Graph(edit)))
}

#[derive(Properties, PartialEq)]
struct NewEdgeProps {
    from: VertexId,
}

/// A list with a separate button, because keyboard navigation in a list fires `change` for every option passed.
#[component]
fn NewEdgeForm(&NewEdgeProps { from }: &NewEdgeProps) -> Html {
    let app = use_app();
    let selected = use_state(|| None::<VertexId>);
    let graph = app.explorer().editable_graph().cloned().unwrap_or_default();
    let to = selected.filter(|to| to.index() < graph.vertices.len());
    let add_callback = to.map(|to| match find_existing_edge(&graph, from, to) {
        None => edit_callback(&app, create_edge_edit(&graph, from, to)),
        Some(edge) => {
            let app = app.clone();
            let message = describe_existing_edge(&graph, edge);
            Callback::from(move |_| {
                app.dispatch(ExplorerAction::Select(Some(SelectionTarget::Edge(edge))));
                app.dispatch(Action::SetNotice(Some(message.clone())));
            })
        }
    });
    html! {
        <div class="sl-row sl-new-edge-form">
            {render_vertex_select(
                &app, &graph, "map.road_to", to.as_slice(), Callback::from(move |to| selected.set(Some(to)))
            )}
            {render_icon_button(
                Icon::Add, app.t("map.add_road"), add_callback.is_some(), add_callback.unwrap_or_default()
            )}
        </div>
    }
}

pub fn render_vertex_tools(app: &AppContext, graph: &Rc<Graph>, vertex: VertexId) -> Html {
    let vertices_are_states = app.explorer().graph().is_some();
    html! {
        <div key={Hit::Vertex.format_attribute(vertex.index())} class="sl-tools">
            {render_value_field(app, graph, (Hit::Name, vertex.index()), None)}
            if vertices_are_states { {render_value_field(app, graph, (Hit::H, vertex.index()), None)} }
            <NewEdgeForm from={vertex} />
            {render_toggle(
                app.t("map.start"), graph.starts.contains(&vertex), edit_callback(app, GraphEdit::ToggleStart(vertex))
            )}
            if vertices_are_states {
                {render_toggle(
                    app.t("map.goal"), graph.goals.contains(&vertex), edit_callback(app, GraphEdit::ToggleGoal(vertex))
                )}
            }
            {render_button(app.t("map.delete"), edit_callback(app, GraphEdit::DeleteVertex(vertex)))}
        </div>
    }
}

pub fn render_edge_tools(app: &AppContext, graph: &Rc<Graph>, edge: EdgeId) -> Html {
    let GraphEdge { from, to, cost, is_directed, .. } = graph.edges[edge.index()];
    let add_parallel_edge = {
        let app = app.clone();
        let new_edge = EdgeId(graph.edges.len() as u32);
        Callback::from(move |_| {
            app.dispatch(Action::Edit(Edit::Graph(GraphEdit::AddEdge { from, to, cost, is_directed })));
            app.dispatch(ExplorerAction::Select(Some(SelectionTarget::Edge(new_edge))));
        })
    };
    html! {
        <div key={Hit::Edge.format_attribute(edge.index())} class="sl-tools">
            {render_value_field(app, graph, (Hit::Cost, edge.index()), None)}
            {render_action_field(app, graph, edge)}
            {render_toggle(
                app.t("map.one_way"),
                is_directed,
                edit_callback(app, GraphEdit::SetDirected { edge, is_directed: !is_directed })
            )}
            if is_directed { {render_button(app.t("map.reverse"), edit_callback(app, GraphEdit::ReverseEdge(edge)))} }
            {render_button(app.t("graph_view.add_parallel_edge"), add_parallel_edge)}
            {render_button(app.t("map.delete"), edit_callback(app, GraphEdit::DeleteEdge(edge)))}
        </div>
    }
}

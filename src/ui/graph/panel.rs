//! The graph section of the setup panel.

use super::text_editor::GraphTextEditor;
use crate::browser::{file_input, scheduler};
use crate::export::graph::GraphFormat;
use crate::i18n::Message;
use crate::layout::graph::is_large;
use crate::problems::BuiltinHeuristic;
use crate::problems::graph::{Graph, GraphEdit, StraightLine, VertexId};
use crate::state::graph_editor::find_free_position;
use crate::state::import::ImportAction;
use crate::state::{Action, Edit, ExplorerAction, SelectionTarget, Tab};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::focus_in_app;
use crate::ui::widgets::{
    CallbackExt, Field, Icon, Severity, render_button, render_callout, render_placeholder, render_select, render_toggle,
};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// With more vertices than this, a text field replaces the drop-down list.
const MAX_LISTED_VERTICES: usize = 200;

fn format_vertex_names(graph: &Graph, vertices: &[VertexId]) -> Message {
    let names = vertices.iter().take(5).map(|&vertex| Message::verbatim(&graph.vertex(vertex).name));
    let mut names: Vec<_> = names.collect();
    if vertices.len() > 5 {
        names.push(Message::verbatim("…"));
    }
    Message::joined(names, "join.list")
}

/// Renders a control that shows the zero or more `selected` vertices, and lets the user select a single one.
pub fn render_vertex_select(
    app: &AppContext,
    graph: &Rc<Graph>,
    label: &'static str,
    selected: &[VertexId],
    onselect: Callback<VertexId>,
) -> Html {
    let selected_names = app.format_message(format_vertex_names(graph, selected));
    if graph.vertices.len() > MAX_LISTED_VERTICES {
        let graph = graph.clone();
        let commit = Callback::from(move |name: String| match graph.find_vertex(name.trim()) {
            Some(vertex) => {
                onselect.emit(vertex);
                None
            }
            None => Some(Message::new("error.unknown_name").with("name", name)),
        });
        return html!(<Field label={app.t(label)} value={selected_names} {commit} />);
    }
    let single_selection = if let [vertex] = selected { Some(*vertex) } else { None };
    let placeholder =
        (None, "".into(), if selected.is_empty() { app.t("map.choose").into() } else { selected_names.into() });
    let vertices = graph.vertex_ids().map(|vertex| {
        (Some(vertex), graph.vertex(vertex).name.clone().into(), graph.vertex(vertex).name.clone().into())
    });
    render_select(
        app.t(label),
        single_selection.is_none().then_some(placeholder).into_iter().chain(vertices),
        &single_selection,
        onselect.filter_map_input(|vertex| vertex),
    )
}

/// Returns a callback that adds a vertex to `graph` and starts editing its name. `node` is any element of the app.
fn add_vertex_callback(app: &AppContext, graph: &Rc<Graph>, node: &NodeRef) -> Callback<MouseEvent> {
    let app = app.clone();
    let graph = graph.clone();
    let node = node.clone();
    Callback::from(move |_| {
        let vertex = VertexId(graph.vertices.len() as u32);
        app.dispatch(Action::Edit(Edit::Graph(GraphEdit::AddVertex { position: find_free_position(&graph) })));
        app.dispatch(ExplorerAction::Select(Some(SelectionTarget::Vertex(vertex))));
        let node = node.clone();
        wasm_bindgen_futures::spawn_local(async move {
            scheduler::render_now();
            focus_in_app(&node, &[".sl-inspector .sl-tools input"]);
            if let Some(input) = gloo::utils::document().active_element()
                && let Some(input) = input.dyn_ref::<HtmlInputElement>()
            {
                input.select();
            }
        });
    })
}

fn auto_layout_callback(app: &AppContext, graph: &Graph) -> Callback<MouseEvent> {
    if !is_large(graph) {
        return app.action_callback(Action::Edit(Edit::AutoLayout));
    }
    let store = app.store.clone();
    Callback::from(move |_| file_input::dispatch_with_busy_indicator(&store, Action::Edit(Edit::AutoLayout)))
}

#[component]
pub fn GraphPanel() -> Html {
    let app = use_app();
    let tools = use_node_ref();
    let explorer = app.explorer();
    let view_settings = app.view_settings();
    let Some(graph) = explorer.editable_graph() else { return render_placeholder() };
    let is_text_editor_open = view_settings.shows_text_editor;
    let endpoint_callback =
        |edit: fn(Vec<VertexId>) -> GraphEdit| app.edit_callback(move |vertex| Edit::Graph(edit(vec![vertex])));
    html! {
        <>
            <div class="sl-row sl-even">
                {render_vertex_select(&app, graph, "map.start", &graph.starts, endpoint_callback(GraphEdit::SetStarts))}
                if explorer.graph().is_some() {
                    {render_vertex_select(
                        &app, graph, "map.goal", &graph.goals, endpoint_callback(GraphEdit::SetGoals)
                    )}
                }
            </div>
            <div ref={tools.clone()} class="sl-row sl-even">
                {render_button(
                    html!(<>{Icon::Add.render()}{app.t("map.add_city")}</>), add_vertex_callback(&app, graph, &tools)
                )}
                {render_button(app.t("map.arrange"), auto_layout_callback(&app, graph))}
            </div>
            <div class="sl-row sl-even">
                {render_toggle(
                    app.t("map.as_text"), is_text_editor_open, app.action_callback(Action::ToggleTextEditor)
                )}
                {render_button(
                    app.t("map.new"), app.action_callback(Action::Edit(Edit::ReplaceGraph(Graph::default())))
                )}
            </div>
            <div class="sl-row sl-even">
                {render_button(app.t("import.paste"), app.action_callback(Action::Import(ImportAction::StartTyping)))}
                {render_button(
                    app.t("import.export"),
                    app.action_callback(Action::Import(ImportAction::Export(Some(GraphFormat::default()))))
                )}
            </div>
            if is_text_editor_open {
                <GraphTextEditor />
            } else if app.view_settings().tab != Tab::Compare {
                <p class="sl-hint">{app.t("map.hint")}</p>
            }
        </>
    }
}

/// Shows a warning if the graph's h table is stale or missing, or the scale factor of the straight-line heuristic.
#[component]
pub fn HeuristicNote() -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let scenario = app.scenario();
    let (Some(graph), scenario) = (explorer.graph(), scenario) else { return render_placeholder() };
    if scenario.uses_stale_h_table() {
        let message = Message::new(if graph.h_goals.is_empty() { "map.set_aside_unknown" } else { "map.set_aside" });
        let adopt_button =
            render_button(app.t("map.adopt"), app.action_callback(Action::Edit(Edit::Graph(GraphEdit::AdoptHTable))));
        return render_callout(
            Severity::Warning,
            html!(
                <><p>{app.render_message(&message.with_message("goals", format_vertex_names(graph, &graph.h_goals)))}
                    </p>{adopt_button}</>
            ),
        );
    }
    let hint = match scenario.heuristic {
        BuiltinHeuristic::StraightLine => StraightLine::new(graph)
            .ok()
            .map(|line| Message::new("map.factor").with("factor", round_to_significant_digits(line.factor()))),
        BuiltinHeuristic::Table if !graph.has_h_table() && !graph.vertices.is_empty() => {
            Some(Message::new("map.no_table"))
        }
        _ => None,
    };
    hint.map(|hint| html!(<p class="sl-hint">{app.render_message(&hint)}</p>)).unwrap_or_else(render_placeholder)
}

/// Rounds `value` to five significant digits.
fn round_to_significant_digits(value: f64) -> f64 {
    format!("{value:.4e}").parse().unwrap_or(value)
}

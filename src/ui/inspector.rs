//! The inspector: details and commands for the selected node, vertex or edge.

use crate::i18n::Message;
use crate::problems::graph::VertexId;
use crate::search::{NodeId, StateId};
use crate::sort::CompactSort;
use crate::state::{ExplorerAction, SelectionTarget, View};
use crate::ui::context::{AppContext, use_app};
use crate::ui::graph::{render_edge_tools, render_vertex_tools};
use crate::ui::hooks::focus_in_app;
use crate::ui::widgets::{CallbackExt, Icon, render_button, render_icon_button, render_placeholder};
use yew::prelude::*;

/// The maximum number of history events listed. Earlier ones are omitted.
const MAX_EVENTS: usize = 12;

/// The title, the action buttons and the body of the inspector.
type InspectorContent = (String, Html, Html);

/// Renders the events of `nodes` in step order, each with a link that seeks to its step.
fn render_history(app: &AppContext, nodes: &[NodeId]) -> Option<Html> {
    let explorer = app.explorer();
    let narrator = explorer.narrator()?;
    let frame = explorer.frame()?;
    let last_step = if explorer.hides_future() { frame.last_completed_step() } else { frame.run.step_count() };
    let mut events: Vec<_> = nodes
        .iter()
        .rev()
        .flat_map(|&id| narrator.describe_history(id, last_step.max(frame.run.open_interval(id).generated_at)))
        .collect();
    events.compact_sort_by_key(|(step, _)| *step);
    Some(html! {
        <ol class="sl-events" aria-label={app.t("inspect.history")}>
            for (step, message) in &events[events.len().saturating_sub(MAX_EVENTS)..] {
                <li class={classes!((*step > frame.step()).then_some("sl-to-come"))}>
                    <button class="sl-link" onclick={app.action_callback(ExplorerAction::Seek(step.0))}>
                        {app.format_message(Message::new("inspect.step").count(step.0))}</button>
                    <span>{app.render_message(message)}</span>
                </li>
            }
        </ol>
    })
}

fn render_run_to_button(app: &AppContext, action: ExplorerAction) -> Html {
    let can_run = !app.explorer().hides_future() && app.explorer().frame().is_some();
    if can_run { render_button(app.t("inspect.run_to"), app.action_callback(action)) } else { Html::default() }
}

fn inspect_node(app: &AppContext, id: NodeId) -> Option<InspectorContent> {
    let explorer = app.explorer();
    let frame = explorer.frame()?;
    let narrator = explorer.narrator()?;
    let is_folded = explorer.selection().collapsed.contains(&id);
    let can_fold = matches!(explorer.settings().view, View::Tree | View::MapAndTree | View::Graph)
        && frame.exists(id)
        && (is_folded || frame.successors(id).iter().any(|successor| successor.node.is_some()));
    let future_removal_step = frame.run.open_interval(id).removed_at.filter(|&step| step > frame.last_completed_step());
    let actions = html! {
        <>
            {future_removal_step.map(|step| render_run_to_button(app, ExplorerAction::Seek(step.0)))}
            if can_fold {
                {render_button(
                    app.t(if is_folded { "inspect.unfold" } else { "inspect.fold" }),
                    app.action_callback(ExplorerAction::ToggleCollapse(id))
                )}
            }
        </>
    };
    Some((narrator.format_state(frame.run.state(id)), actions, render_history(app, &[id])?))
}

/// Returns the most recent nodes of `state`. A vertex has many only in a tree search of a cyclic graph.
fn find_recent_nodes(app: &AppContext, state: StateId) -> Option<Vec<NodeId>> {
    let explorer = app.explorer();
    let frame = explorer.frame()?;
    let first = (0..frame.counts().nodes as usize).map(NodeId::new).find(|&id| frame.run.state(id) == state)?;
    Some(frame.duplicates(first).into_iter().take(MAX_EVENTS / 2).collect())
}

fn inspect_vertex(app: &AppContext, vertex: VertexId) -> Option<InspectorContent> {
    let explorer = app.explorer();
    let graph = explorer.editable_graph()?;
    let name = graph.vertices.get(vertex.index())?.name.clone();
    let state = explorer.selected_state();
    let events = state.and_then(|state| render_history(app, &find_recent_nodes(app, state)?));
    Some((
        name,
        state.map(|state| render_run_to_button(app, ExplorerAction::SeekToState(state))).unwrap_or_default(),
        html!(<><>{render_vertex_tools(app, graph, vertex)}</>{events}</>),
    ))
}

#[component]
pub fn Inspector() -> Html {
    let app = use_app();
    let section = use_node_ref();
    let explorer = app.explorer();
    let content = explorer
        .selection()
        .selected
        .filter(|_| !matches!(explorer.settings().view, View::Solution | View::Table))
        .and_then(|target| match target {
            SelectionTarget::Node(id) => inspect_node(&app, id),
            SelectionTarget::Vertex(vertex) => inspect_vertex(&app, vertex),
            SelectionTarget::Edge(id) => {
                let graph = explorer.editable_graph()?;
                let edge = graph.edges.get(id.index())?;
                let title = format!(
                    "{} {} {}",
                    graph.vertex(edge.from).name,
                    if edge.is_directed { '→' } else { '—' },
                    graph.vertex(edge.to).name
                );
                Some((title, Html::default(), html!(<>{render_edge_tools(&app, graph, id)}</>)))
            }
        });
    let Some((title, actions, body)) = content else { return render_placeholder() };
    // Moves the focus to the view first, so that it is not lost when the inspector is removed.
    let close = {
        let app = app.clone();
        let section = section.clone();
        Callback::from(move |()| {
            focus_in_app(&section, &[".sl-edge.sl-selected", ".sl-vertex.sl-marked", ".sl-canvas"]);
            app.dispatch(ExplorerAction::Select(None));
        })
    };
    let onkeydown =
        close.filter_map_input(|event: KeyboardEvent| (event.key() == "Escape").then(|| event.prevent_default()));
    html! {
        <section ref={section} class="sl-inspector" tabindex="-1" aria-label={app.t("inspect.title")} {onkeydown}>
            <div class="sl-row">
                <h2>{title}</h2>
                {actions}
                {render_icon_button(Icon::Close, app.t("main_panel.dismiss"), true, close.reform(drop))}
            </div>
            {body}
        </section>
    }
}

//! Each vertex's h and h*, and the ranges of h that preserve admissibility and consistency.

use crate::analysis::{CostRange, heuristic_messages};
use crate::i18n::Message;
use crate::problems::BuiltinHeuristic;
use crate::search::Cost;
use crate::state::heuristics::VertexRow;
use crate::state::{ExplorerAction, SelectionTarget};
use crate::ui::context::{AppContext, use_app};
use crate::ui::graph::render_h_field;
use crate::ui::hooks::scroll_into_view;
use crate::ui::widgets::Icon;
use web_sys::Element;
use yew::prelude::*;

/// Renders the range that this vertex alone requires of `h`. The summary reports violations at other vertices.
fn render_range(app: &AppContext, span: CostRange, h: Cost) -> Html {
    let local_span = CostRange { fails_elsewhere: false, ..span };
    let is_outside = !local_span.contains(h);
    html! {
        <td class={classes!("sl-range", is_outside.then_some("sl-bad"))}>
            if is_outside {
                <span role="img" aria-label={app.t("heuristics_tab.outside")}>{Icon::Warning.render()}</span>
            }
            {app.format_message(heuristic_messages::describe_range(&local_span))}
        </td>
    }
}

#[component]
pub fn VertexTable() -> Html {
    let app = use_app();
    let scroller = use_node_ref();
    let explorer = app.explorer();
    let heuristics_state = app.heuristics_state();
    let history = app.history();
    let graph = explorer.graph().cloned().unwrap_or_default();
    let selected = explorer.selected_state();
    let is_ready = heuristics_state.report().is_some();
    let rows = use_memo((history.revision(), is_ready, selected), |_| {
        heuristics_state.vertex_rows(selected).unwrap_or_default()
    });
    use_effect_with((scroller.clone(), selected), |(scroller, _)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroll_into_view(&scroller, "tr:has([aria-pressed=true])");
        }
    });
    let is_editable = heuristics_state.checked_heuristic() == BuiltinHeuristic::Table && !graph.is_h_table_stale();
    let render_row = |&VertexRow { vertex, h, h_star, ranges }: &VertexRow| {
        let is_selected = selected == Some(vertex.state());
        let select =
            app.action_callback(ExplorerAction::Select((!is_selected).then_some(SelectionTarget::Vertex(vertex))));
        html! {
            <tr key={vertex.0} class={classes!(explorer.is_highlighted(vertex.state()).then_some("sl-marked"))}>
                <th scope="row" class="sl-state">
                    <button aria-pressed={is_selected.to_string()} onclick={select}>{&graph.vertex(vertex).name}
                        </button>
                </th>
                <td class="sl-number">if is_editable { {render_h_field(&app, &graph, vertex)} } else { {h.to_string()} }
                    </td>
                <td class="sl-number">{h_star.map_or_else(|| "∞".into(), |h_star| h_star.to_string())}</td>
                {render_range(&app, ranges.admissible, h)}
                {render_range(&app, ranges.consistent, h)}
            </tr>
        }
    };
    let is_truncated = (1..graph.vertices.len()).contains(&rows.len());
    html! {
        <section class="sl-sheet sl-cities" aria-label={app.t("heuristics_tab.cities")}>
            <div class="sl-heading"><h2>{app.t("heuristics_tab.cities")}</h2><span>
                {app.t("heuristics_tab.others_fixed")}</span></div>
            <div ref={scroller} class="sl-scroll">
                <table aria-label={app.t("heuristics_tab.cities")}>
                    <thead>
                        <tr>
                            <th scope="col">{app.t("heuristics_tab.city")}</th>
                            <th scope="col" class="sl-number">{"h"}</th>
                            <th scope="col" class="sl-number">{"h*"}</th>
                            <th scope="col" class="sl-range">{app.t("heuristics_tab.for_admissible")}</th>
                            <th scope="col" class="sl-range">{app.t("heuristics_tab.for_consistent")}</th>
                        </tr>
                    </thead>
                    <tbody>{for rows.iter().map(render_row)}</tbody>
                </table>
            </div>
            if is_truncated {
                <p class="sl-hint">
                    {app.render_message(
                        &Message::new("heuristics_tab.cut").count(graph.vertices.len()).with("shown", rows.len()),
                    )}
                </p>
            }
        </section>
    }
}

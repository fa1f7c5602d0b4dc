//! The Heuristics tab: whether h is admissible and consistent, how it compares with another, and its values beside h*.

mod counterexample;
mod scatter;
mod summary;
mod vertex_table;

pub use summary::render_verdict;

use super::context::use_app;
use super::graph::MapView;
use crate::search::Named;
use crate::state::View;
use yew::prelude::*;

#[component]
pub fn HeuristicsPage() -> Html {
    let app = use_app();
    let scenario = app.scenario();
    let explorer = app.explorer();
    html! {
        <main class="sl-tab-page">
            <div class="sl-heuristic-check" data-problem={scenario.problem.kind().name()}>
                {summary::render_properties(&app)}
                if explorer.graph().is_some() {
                    <section class="sl-sheet sl-heuristic-check-graph"
                        aria-label={app.translate_value("view", View::Map)}>
                        <MapView />
                    </section>
                    <vertex_table::VertexTable />
                }
                <scatter::ScatterPlot />
                {summary::render_dominance(&app)}
            </div>
        </main>
    }
}

//! The legend of the marks that the current view uses.

use crate::i18n::Message;
use crate::layout::node_style::NodeStyle;
use crate::state::{Explorer, View};
use crate::ui::context::use_app;
use yew::prelude::*;

/// Returns the CSS class and the locale key of each entry. The list is the same at every step, so nothing shifts.
fn list_entries(explorer: &Explorer) -> Vec<(&'static str, &'static str)> {
    let view = explorer.settings().view;
    if matches!(view, View::Table | View::Solution) {
        return Vec::new();
    }
    let algorithm = explorer.displayed_algorithm();
    let styles = [NodeStyle::Open, NodeStyle::BackOpen, NodeStyle::Closed, NodeStyle::Dropped, NodeStyle::Best];
    let mut entries = vec![("sl-current", "legend.current")];
    entries.extend(styles.into_iter().filter_map(|style| Some((style.class(), style.legend_key(algorithm)?))));
    let shows_tree = matches!(view, View::Tree | View::MapAndTree);
    if shows_tree && NodeStyle::Dropped.legend_key(algorithm).is_none() {
        entries.push(("sl-dropped", "legend.dropped"));
    }
    if explorer.scenario().user_search.is_none() {
        entries.push(("sl-solution", "legend.solution"));
    }
    let shows_graph = matches!(view, View::Map | View::MapAndTree) && explorer.graph().is_some();
    if explorer.editable_graph().is_some() && view == View::Map || shows_tree || view == View::Graph {
        entries.push(("sl-key-order", "workspace.legend.order"));
    }
    if shows_graph && algorithm.uses_open_closed() {
        entries.push(("sl-key-pointer", "legend.pointer"));
    }
    if view == View::Graph {
        entries.extend([("sl-key-pointer", "legend.tree_arc"), ("sl-key-cross", "legend.cross_arc")]);
    }
    if shows_graph {
        entries.push(("sl-key-start", "map.start"));
    }
    if shows_graph || shows_tree || view == View::StateSpace {
        entries.push(("sl-key-goal", "map.goal"));
    }
    entries
}

/// Returns the class that colours the solution of `explorer` as wrong, if it is.
pub fn get_path_class(explorer: &Explorer) -> Option<&'static str> {
    explorer.has_costlier_path().then_some("sl-costlier-path")
}

/// Returns the classes and the text of the entries that only a user's search has.
fn list_comparison_entries(explorer: &Explorer) -> Vec<(Classes, Message)> {
    if matches!(explorer.settings().view, View::Table | View::Solution) {
        return Vec::new();
    }
    let user_path = explorer.user_path_cost().map(|cost| {
        let class = classes!("sl-key-path", "sl-solution", get_path_class(explorer));
        (class, Message::new("user_run.legend.path").with("cost", cost))
    });
    let draws_reference = explorer.settings().view != View::StateSpace;
    let reference_path = explorer.reference_solution().filter(|_| draws_reference).map(|(solution, is_optimal)| {
        let key = if is_optimal { "user_run.legend.optimal_path" } else { "user_run.legend.reference_path" };
        (classes!("sl-key-path", "sl-reference"), Message::new(key).with("cost", solution.cost))
    });
    let difference = explorer.comparison().and_then(|comparison| comparison.difference.as_ref());
    let expected = difference.filter(|difference| draws_reference && !difference.expected.is_empty());
    let expected = expected.map(|_| (classes!("sl-reference"), Message::new("user_run.legend.expected")));
    [user_path, reference_path, expected].into_iter().flatten().collect()
}

#[component]
pub fn Legend() -> Html {
    let app = use_app();
    let entries = list_entries(&app.explorer());
    let comparison_entries = list_comparison_entries(&app.explorer());
    html! {
        <ul class="sl-legend" aria-label={app.t("legend.title")}>
            for (class, text) in comparison_entries { <li {class}>{app.format_message(text)}</li> }
            for (class, text) in entries { <li {class}>{app.t(text)}</li> }
        </ul>
    }
}

//! What the graph view displays for an explorer.

use crate::layout::graph::{GraphModel, HFormatter};
use crate::problems::explanation::HeuristicBreakdown;
use crate::problems::graph::{Graph, VertexId};
use crate::problems::{AnyProblem, BuiltinHeuristic, Evaluator, Heuristic, ProblemKind};
use crate::state::{Explorer, SelectionTarget};
use std::rc::Rc;

/// Returns the model of `graph`, the graph of `explorer`, with the h and the key of its strategy.
pub fn create_graph_model(graph: &Rc<Graph>, explorer: &Explorer) -> GraphModel {
    let heuristic = explorer.displayed_heuristic().filter(|_| explorer.graph().is_some());
    let format_h = heuristic.and_then(|heuristic| -> Option<HFormatter> {
        let evaluator = Evaluator::new(&AnyProblem::Graph(graph.clone()), &heuristic).ok()?;
        // A computed value is abridged. The tables show it in full.
        let is_computed = heuristic != Heuristic::Named(BuiltinHeuristic::Table);
        Some(Box::new(move |vertex| {
            let h = evaluator.h(vertex.state())?;
            Some(format!("h {}", if is_computed { h.to_short_string() } else { h.to_string() }))
        }))
    });
    let key = explorer.settings().mode.shows_search().then(|| explorer.displayed_algorithm().key());
    GraphModel::new(graph, format_h, key)
}

/// Returns `true` if the displayed h is read from the vertices, so that the view can edit it.
pub fn is_h_editable(explorer: &Explorer) -> bool {
    let heuristic = explorer.displayed_heuristic().filter(|_| explorer.graph().is_some());
    heuristic.is_some_and(|heuristic| heuristic.depends_on(ProblemKind::Graph, BuiltinHeuristic::Table))
}

/// Returns the vertex that is selected, directly or through one of its nodes.
pub fn find_selected_vertex(explorer: &Explorer) -> Option<VertexId> {
    match explorer.selection().selected? {
        SelectionTarget::Vertex(vertex) => Some(vertex),
        _ => explorer.graph().and(explorer.selected_state()).map(VertexId::from_state),
    }
}

/// Returns the ends of the lines that show why h has its value at the selected node, or else at the current one.
pub fn list_heuristic_segments(explorer: &Explorer) -> Vec<(VertexId, VertexId)> {
    let find_current_state = || {
        let frame = explorer.frame().filter(|_| explorer.settings().mode.shows_search())?;
        Some(frame.run.state(explorer.replayed_node().or(frame.current())?))
    };
    let state = explorer.selected_state().or_else(find_current_state);
    let breakdown = (state.zip(explorer.displayed_heuristic()))
        .and_then(|(state, heuristic)| HeuristicBreakdown::new(&explorer.scenario().problem, &heuristic, state));
    breakdown.map(|breakdown| breakdown.list_segments()).unwrap_or_default()
}

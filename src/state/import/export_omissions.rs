//! What an exported graph loses of the current problem.

use crate::export::graph::GraphFormat;
use crate::i18n::Message;
use crate::problems::AnyProblem;

/// Returns a message for each part of `problem` that `format` cannot hold.
pub fn list_export_omissions(problem: &AnyProblem, format: GraphFormat) -> Vec<Message> {
    let Some(graph) = problem.graph() else { return Vec::new() };
    let has_positions = graph.vertices.iter().any(|vertex| vertex.position.is_some());
    let omissions = [
        (matches!(problem, AnyProblem::Salesman(_)), "import.omitted.salesman"),
        (has_positions && format == GraphFormat::EdgeList, "import.omitted.positions"),
        (
            format == GraphFormat::Python && graph.edges.iter().any(|edge| edge.action.is_some()),
            "import.omitted.actions",
        ),
        (graph.has_h_table() && graph.is_h_table_stale(), "import.omitted.stale_h"),
    ];
    omissions.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| Message::new(key)).collect()
}

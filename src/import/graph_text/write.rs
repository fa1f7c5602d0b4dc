//! Serializes a graph as text that parses unambiguously, whatever its vertex names are.

use super::action_comment::MARKER;
use super::directive::{Keyword, is_end_marker};
use crate::i18n::Lang;
use crate::problems::graph::{Graph, VertexId};
use crate::search::Cost;

/// Returns `name` as a JSON string, or unchanged if it is a single plain word.
fn quote_name(name: &str) -> String {
    let is_word =
        name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "_.'’′·".contains(c));
    if is_word { name.into() } else { serde_json::Value::from(name).to_string() }
}

pub fn write(graph: &Graph, lang: Lang) -> String {
    let names: Vec<String> = graph.vertices.iter().map(|vertex| quote_name(&vertex.name)).collect();
    let name = |id: VertexId| names[id.index()].as_str();
    let is_keyword = |id: VertexId| Keyword::from_word(name(id)).is_some();

    let mut has_edge = vec![false; names.len()];
    let mut edge_section = String::new();
    for edge in &graph.edges {
        has_edge[edge.from.index()] = true;
        has_edge[edge.to.index()] = true;
        let connector = match edge.is_directed {
            true => " -> ",
            false if is_keyword(edge.from) => " - ",
            false => " ",
        };
        let comment = edge.action.as_ref().map(|action| format!("  {MARKER} {}", quote_name(action)));
        let comment = comment.unwrap_or_default();
        edge_section += &format!("{}{connector}{} {}{comment}\n", name(edge.from), name(edge.to), edge.cost);
    }
    for id in graph.vertex_ids().filter(|id| !has_edge[id.index()]) {
        let quote = if is_keyword(id) || is_end_marker(name(id)) { "\"" } else { "" };
        edge_section += &format!("{quote}{}{quote}\n", name(id));
    }

    let format_list = |key: &str, ids: &[VertexId]| match ids {
        [] => String::new(),
        _ => format!("{}{}\n", lang.text(key), ids.iter().map(|&id| name(id)).collect::<Vec<_>>().join(", ")),
    };
    let endpoint_section =
        format_list("graph_text.start", &graph.starts) + &format_list("graph_text.goal", &graph.goals);
    let nonzero_h_ids = graph.vertex_ids().filter(|&id| graph.vertex(id).h != Cost::ZERO);
    let h_section = nonzero_h_ids.map(|id| format!("h({}) = {}\n", name(id), graph.vertex(id).h)).collect();
    [endpoint_section, edge_section, h_section]
        .into_iter()
        .filter(|section| !section.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

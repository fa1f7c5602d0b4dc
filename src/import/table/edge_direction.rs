//! Interprets an edge list without directions in which edges are listed again in reverse.

use super::{get_builder, update_graph};
use crate::i18n::Message;
use crate::import::common::{EdgeListing, GraphBuilder, InputFormat};
use crate::import::merge_arcs::{find_reverse_arcs, replace_edges};
use crate::import::reader::{Choice, Reading};
use crate::problems::graph::GraphEdge;
use rustc_hash::FxHashSet;

/// Makes each edge of `builder` an arc from the vertex that is named first.
pub fn make_directed(builder: &mut GraphBuilder) {
    for edge in &mut builder.graph.edges {
        edge.is_directed = true;
    }
    builder.listing = EdgeListing::Successors;
}

/// Returns the index of the first edge whose endpoints an earlier edge has in reverse.
fn find_reversed_edge(edges: &[GraphEdge]) -> Option<usize> {
    let mut seen = FxHashSet::default();
    edges.iter().position(|edge| {
        seen.insert((edge.from, edge.to));
        edge.from != edge.to && seen.contains(&(edge.to, edge.from))
    })
}

/// Returns `reading` as arcs if it lists every edge once in each direction, and as the choices `directed` and
/// `undirected` if it lists only some in reverse, or at another cost. Returns any other `reading` unchanged.
pub fn resolve(reading: Reading) -> Vec<Reading> {
    let is_edge_list =
        |builder: &&GraphBuilder| matches!(builder.format, InputFormat::EdgeList | InputFormat::Dictionary);
    let Some(builder) = get_builder(&reading).filter(is_edge_list) else {
        return vec![reading];
    };
    let edges = &builder.graph.edges;
    let has_directions = edges.iter().any(|edge| edge.is_directed);
    let Some(reversed_index) = (!has_directions).then(|| find_reversed_edge(edges)).flatten() else {
        return vec![reading];
    };
    let arcs: Vec<GraphEdge> = edges.iter().map(|edge| GraphEdge { is_directed: true, ..edge.clone() }).collect();
    let reverse_arcs = find_reverse_arcs(&arcs, false);
    let to_directed = |reading| {
        update_graph(reading, &|builder| {
            make_directed(builder);
            Ok(())
        })
    };
    if arcs.iter().zip(&reverse_arcs).all(|(arc, reverse)| reverse.is_some() || arc.from == arc.to) {
        return vec![to_directed(reading)];
    }
    let directed_description = Message::new("import.table.directed")
        .with("edge", GraphBuilder::format_edge(&builder.graph, &arcs[reversed_index]))
        .with("line", builder.edge_lines[reversed_index]);
    let undirected = update_graph(reading.clone(), &|builder| {
        let edges = std::mem::take(&mut builder.graph.edges).into_iter().enumerate();
        replace_edges(builder, edges.filter(|&(index, _)| reverse_arcs[index].is_none_or(|reverse| index < reverse)));
        Ok(())
    });
    vec![
        to_directed(reading).with_choice(Choice::new("directed", directed_description)),
        undirected.with_choice(Choice::new("undirected", Message::new("import.table.undirected"))),
    ]
}

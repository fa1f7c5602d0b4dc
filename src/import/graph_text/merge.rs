//! Copies what the text format cannot express from the previous graph to a newly parsed one.

use crate::problems::graph::{Graph, GraphEdge, Vertex, VertexId};
use crate::search::Cost;
use crate::sort::CompactSort;
use rustc_hash::FxHashMap;

pub fn merge(mut graph: Graph, previous: &Graph) -> Graph {
    let previous_ids = match_previous_ids(&graph, previous);
    let mut vertices: Vec<(usize, Vertex)> = std::mem::take(&mut graph.vertices).into_iter().enumerate().collect();
    vertices.compact_sort_by_key(|&(index, _)| previous_ids[index].map_or(usize::MAX, VertexId::index));

    let mut ids = vec![VertexId(0); vertices.len()];
    let mut new_ids = vec![None; previous.vertices.len()];
    for (id, (index, mut vertex)) in (0..).map(VertexId).zip(vertices) {
        ids[index] = id;
        if let Some(previous_id) = previous_ids[index] {
            vertex.position = previous.vertex(previous_id).position;
            new_ids[previous_id.index()] = Some(id);
        }
        graph.vertices.push(vertex);
    }
    let endpoints = graph.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
    for id in endpoints.chain(&mut graph.starts).chain(&mut graph.goals) {
        *id = ids[id.index()];
    }
    copy_actions(&mut graph, previous, &new_ids);
    let kept = find_retained_h_goals(&graph, previous, &new_ids);
    graph.has_lost_h_goals = kept.as_ref().is_some_and(Vec::is_empty)
        && graph.goals.is_empty()
        && graph.has_h_table()
        && (previous.is_h_table_orphaned() || !previous.h_goals.is_empty());
    graph.h_goals = kept.unwrap_or_else(|| graph.goals.clone());
    graph
}

/// Gives each edge of `graph` the action of the edge with the same endpoints in `previous`. Parallel edges are matched
/// by cost first, and then in order. `new_ids` maps each vertex of `previous` to its id in `graph`.
fn copy_actions(graph: &mut Graph, previous: &Graph, new_ids: &[Option<VertexId>]) {
    let has_actions = |graph: &Graph| graph.edges.iter().any(|edge| edge.action.is_some());
    if has_actions(graph) || !has_actions(previous) {
        return;
    }
    let mut is_matched = vec![false; graph.edges.len()];
    let mut unmatched: Vec<&GraphEdge> = previous.edges.iter().collect();
    for compares_costs in [true, false] {
        let mut indices_by_key: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, edge) in graph.edges.iter().enumerate().rev().filter(|&(index, _)| !is_matched[index]) {
            let key = (Some(edge.from), Some(edge.to), compares_costs.then_some(edge.cost));
            indices_by_key.entry(key).or_default().push(index);
        }
        unmatched.retain(|edge| {
            let key = (new_ids[edge.from.index()], new_ids[edge.to.index()], compares_costs.then_some(edge.cost));
            let Some(index) = indices_by_key.get_mut(&key).and_then(Vec::pop) else { return true };
            graph.edges[index].action.clone_from(&edge.action);
            is_matched[index] = true;
            false
        });
    }
}

/// Returns each vertex's id in `previous`. If exactly one name was removed and one added, that is a rename.
fn match_previous_ids(graph: &Graph, previous: &Graph) -> Vec<Option<VertexId>> {
    let mut unmatched: FxHashMap<&str, VertexId> =
        previous.vertex_ids().map(|id| (previous.vertex(id).name.as_str(), id)).collect();
    let mut previous_ids: Vec<Option<VertexId>> =
        graph.vertices.iter().map(|vertex| unmatched.remove(vertex.name.as_str())).collect();
    let mut added = previous_ids.iter_mut().filter(|previous_id| previous_id.is_none());
    if let (1, Some(renamed), None) = (unmatched.len(), added.next(), added.next()) {
        *renamed = unmatched.into_values().next();
    }
    previous_ids
}

/// Returns the goals that the h table remains associated with, or `None` if it belongs to the current goals. `new_ids`
/// maps each vertex of `previous` to its id in `graph`.
fn find_retained_h_goals(graph: &Graph, previous: &Graph, new_ids: &[Option<VertexId>]) -> Option<Vec<VertexId>> {
    let to_new_ids = |ids: &[VertexId]| ids.iter().filter_map(|id| new_ids[id.index()]).collect::<Vec<_>>();
    let h_goals = to_new_ids(&previous.h_goals);
    let table_size = graph.vertices.iter().filter(|vertex| vertex.h != Cost::ZERO).count();
    let is_kept = |(old, id): &(&Vertex, &Option<VertexId>)| {
        old.h != Cost::ZERO && id.is_some_and(|id| graph.vertex(id).h == old.h)
    };
    let kept = previous.vertices.iter().zip(new_ids).filter(is_kept).count();
    let adopts_current_goals = if to_new_ids(&previous.goals) == graph.goals {
        graph.has_h_table() != previous.has_h_table()
    } else {
        // If the goals and most of the table changed together, as when a graph is pasted, the table belongs to the new
        // goals.
        previous.h_goals.is_empty() && !previous.is_h_table_orphaned() || kept * 2 <= table_size
    };
    (!adopts_current_goals).then_some(h_goals)
}

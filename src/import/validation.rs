//! Checks an imported graph for likely errors, and applies the fixes that the user selected.

use super::merge_arcs::{group_by_endpoints, make_undirected, merge_opposite_arcs, replace_edges, sort_by_endpoints};
use crate::i18n::Message;
use crate::import::common::{EdgeListing, GraphBuilder, WarningKind, fold_name, truncate_text};
use crate::problems::graph::{Graph, GraphEdge, VertexId};
use crate::search::Cost;
use crate::sort::CompactSort;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum EdgeDirection {
    #[default]
    #[strum(serialize = "as_written")]
    AsWritten,
    #[strum(serialize = "two_way")]
    Undirected,
    /// Directed from the vertex that is named first.
    #[strum(serialize = "one_way")]
    Directed,
}

/// The fixes that the user selected in response to the warnings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    pub direction: EdgeDirection,
    /// Keeps only the cheapest of duplicate edges.
    pub merges_duplicate_edges: bool,
    /// Merges vertices whose names differ only in case, width or spacing.
    pub merges_names: bool,
    pub flips_positions: bool,
}

/// Maps each vertex to the first vertex with the same folded name, and warns about each such pair.
fn find_canonical_ids(builder: &mut GraphBuilder) -> Vec<VertexId> {
    let graph = &builder.graph;
    let mut first_by_folded_name = FxHashMap::default();
    let canonical_ids: Vec<VertexId> = graph
        .vertex_ids()
        .map(|id| *first_by_folded_name.entry(fold_name(&graph.vertex(id).name)).or_insert(id))
        .collect();
    for (id, &first) in graph.vertex_ids().zip(&canonical_ids).filter(|(id, first)| id != *first) {
        let [first, second] = [first, id].map(|id| truncate_text(&graph.vertex(id).name));
        builder.warnings.add(WarningKind::SimilarNames, &|| Message::verbatim(format!("{first} / {second}")));
    }
    canonical_ids
}

/// Merges each vertex of `old` into its entry in `canonical_ids`, keeping the first spelling, h value and position.
fn merge_similar_names(old: &GraphBuilder, canonical_ids: &[VertexId]) -> GraphBuilder {
    let mut new = old.without_graph();
    let mut ids = Vec::new();
    for (id, &first) in old.graph.vertex_ids().zip(canonical_ids) {
        // `old` already satisfies the limits, so this cannot fail.
        let Ok(new_id) = new.get_or_add_vertex(&old.graph.vertex(first).name) else { return old.clone() };
        let vertex = old.graph.vertex(id);
        if old.has_h(id) && !new.has_h(new_id) {
            new.set_h(new_id, vertex.h, 0).ok();
        }
        let position = &mut new.graph.vertices[new_id.index()].position;
        *position = position.or(vertex.position);
        ids.push(new_id);
    }
    let remap_edge =
        |edge: &GraphEdge| GraphEdge { from: ids[edge.from.index()], to: ids[edge.to.index()], ..edge.clone() };
    new.graph.edges = old.graph.edges.iter().map(remap_edge).collect();
    [new.graph.starts, new.graph.goals] = [&old.graph.starts, &old.graph.goals].map(|vertices| {
        let mut seen = FxHashSet::default();
        vertices.iter().map(|id| ids[id.index()]).filter(|&id| seen.insert(id)).collect()
    });
    new
}

/// Warns about duplicate edges, and removes them if `should_merge`. An edge is a duplicate if edges of equal or lower
/// cost already cover each of its directions.
fn check_duplicate_edges(builder: &mut GraphBuilder, should_merge: bool) {
    let edges = std::mem::take(&mut builder.graph.edges);
    let mut is_duplicate = vec![false; edges.len()];
    let order = sort_by_endpoints(&edges);
    for group in group_by_endpoints(&edges, &order).filter(|group| group.len() > 1) {
        let mut covered = [false; 2];
        for &index in group {
            let GraphEdge { from, to, is_directed, .. } = edges[index];
            let directions = [!is_directed || from <= to, !is_directed || from >= to];
            is_duplicate[index] = (0..2).all(|direction| covered[direction] || !directions[direction]);
            covered = [0, 1].map(|direction| covered[direction] || directions[direction]);
        }
        if group.iter().any(|&index| is_duplicate[index]) {
            let mut lines: Vec<usize> = group.iter().map(|&index| builder.edge_lines[index]).collect();
            lines.compact_sort();
            let lines = || lines.iter().take(4).map(Message::verbatim).collect();
            let case = || {
                Message::new("import.case.repeated")
                    .with("road", GraphBuilder::format_edge(&builder.graph, &edges[group[0]]))
            };
            builder.warnings.add(WarningKind::DuplicateEdge, &|| case().with_all("lines", lines(), "join.list"));
        }
    }
    replace_edges(builder, edges.into_iter().enumerate().filter(|&(index, _)| !(should_merge && is_duplicate[index])));
}

/// Returns the first vertex of each weakly connected component other than the largest.
fn find_minor_components(graph: &Graph) -> Vec<VertexId> {
    let mut parents: Vec<usize> = (0..graph.vertices.len()).collect();
    fn find_root(parents: &mut [usize], mut vertex: usize) -> usize {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    for edge in &graph.edges {
        let [from, to] = [edge.from, edge.to].map(|endpoint| find_root(&mut parents, endpoint.index()));
        parents[from.max(to)] = from.min(to);
    }
    let mut sizes = vec![0u32; parents.len()];
    for vertex in 0..parents.len() {
        sizes[find_root(&mut parents, vertex)] += 1;
    }
    let largest = graph.vertex_ids().min_by_key(|id| std::cmp::Reverse(sizes[id.index()]));
    graph.vertex_ids().filter(|&id| sizes[id.index()] > 0 && Some(id) != largest).collect()
}

pub fn validate_edges(mut builder: GraphBuilder, options: ImportOptions) -> GraphBuilder {
    let canonical_ids = find_canonical_ids(&mut builder);
    if options.merges_names {
        builder = merge_similar_names(&builder, &canonical_ids);
    }
    // An unweighted graph is intentional, so it gets no warning.
    if builder.warnings.get(WarningKind::MissingCost).is_some_and(|note| note.count >= builder.graph.edges.len()) {
        builder.warnings.remove(WarningKind::MissingCost);
        builder.cost_source = Some(Message::new("import.origin.no_costs"));
    }
    let lists_successors = builder.listing == EdgeListing::Successors;
    match options.direction {
        EdgeDirection::Directed => builder.graph.edges.iter_mut().for_each(|edge| edge.is_directed = true),
        _ if lists_successors => merge_opposite_arcs(&mut builder),
        _ => {}
    }
    if options.direction == EdgeDirection::Undirected {
        make_undirected(&mut builder);
    }
    check_duplicate_edges(&mut builder, options.merges_duplicate_edges);
    for id in find_minor_components(&builder.graph) {
        builder.warnings.add_text(WarningKind::Disconnected, &builder.graph.vertices[id.index()].name);
    }
    builder
}

/// Warns about vertices that lack an h value or a position that others have, and about goals with a nonzero h.
pub fn validate_vertex_values(builder: &mut GraphBuilder) {
    let ids = builder.graph.vertex_ids();
    let has_h = builder.has_any_h();
    let has_positions = builder.has_any_position();
    let mut is_goal = vec![false; builder.graph.vertices.len()];
    for goal in &builder.graph.goals {
        is_goal[goal.index()] = true;
    }
    for id in ids {
        let vertex = builder.graph.vertex(id);
        if has_h && !builder.has_h(id) && !is_goal[id.index()] {
            builder.warnings.add_text(WarningKind::MissingH, &vertex.name);
        }
        if has_positions && vertex.position.is_none() {
            builder.warnings.add_text(WarningKind::MissingPosition, &vertex.name);
        }
        if is_goal[id.index()] && vertex.h != Cost::ZERO && !builder.graph.is_h_table_stale() {
            let case = || Message::verbatim(format!("h({}) = {}", truncate_text(&vertex.name), vertex.h));
            builder.warnings.add(WarningKind::NonzeroGoalH, &case);
        }
    }
}

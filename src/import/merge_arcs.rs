//! Merges pairs of opposite arcs into undirected edges.

use crate::i18n::Message;
use crate::import::common::{EdgeListing, GraphBuilder, WarningKind};
use crate::problems::graph::{GraphEdge, VertexId};

fn sorted_endpoints(edge: &GraphEdge) -> (VertexId, VertexId) {
    (edge.from.min(edge.to), edge.from.max(edge.to))
}

/// Returns the indices of `edges`, sorted by unordered endpoint pair and then by cost.
pub fn sort_by_endpoints(edges: &[GraphEdge]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..edges.len()).collect();
    order.sort_unstable_by_key(|&index| (sorted_endpoints(&edges[index]), edges[index].cost, index));
    order
}

pub fn group_by_endpoints<'a>(edges: &'a [GraphEdge], order: &'a [usize]) -> impl Iterator<Item = &'a [usize]> {
    order.chunk_by(|&a, &b| sorted_endpoints(&edges[a]) == sorted_endpoints(&edges[b]))
}

/// Returns the index of each arc's reverse arc. Arcs of equal cost are paired first, and the rest only if `any_cost`.
pub fn find_reverse_arcs(edges: &[GraphEdge], any_cost: bool) -> Vec<Option<usize>> {
    let mut reverse_arcs = vec![None; edges.len()];
    let order = sort_by_endpoints(edges);
    for group in group_by_endpoints(edges, &order) {
        for arcs in group.chunk_by(|&a, &b| edges[a].cost == edges[b].cost).chain(any_cost.then_some(group)) {
            let unpaired = arcs.iter().filter(|&&arc| edges[arc].is_directed && reverse_arcs[arc].is_none());
            let (forward, reverse): (Vec<usize>, Vec<usize>) =
                unpaired.partition(|&&arc| edges[arc].from < edges[arc].to);
            for (forward, reverse) in
                forward.into_iter().zip(reverse).filter(|&(_, reverse)| edges[reverse].from != edges[reverse].to)
            {
                reverse_arcs[forward] = Some(reverse);
                reverse_arcs[reverse] = Some(forward);
            }
        }
    }
    reverse_arcs
}

/// Replaces the edges of `builder` with `kept`, each paired with its previous index.
pub fn replace_edges(builder: &mut GraphBuilder, kept: impl Iterator<Item = (usize, GraphEdge)>) {
    (builder.edge_lines, builder.graph.edges) = kept.map(|(index, edge)| (builder.edge_lines[index], edge)).unzip();
}

/// Makes every edge undirected. Two opposite arcs become one edge with the lower cost, and with their action if they agree.
pub fn make_undirected(builder: &mut GraphBuilder) {
    let edges = std::mem::take(&mut builder.graph.edges);
    let reverse_arcs = find_reverse_arcs(&edges, true);
    let first_indices = (0..edges.len()).filter(|&index| reverse_arcs[index].is_none_or(|reverse| index < reverse));
    let to_undirected = |index: usize| {
        let cost = reverse_arcs[index].map_or(edges[index].cost, |reverse| edges[reverse].cost.min(edges[index].cost));
        let action = edges[index].action.clone();
        let action =
            action.filter(|_| reverse_arcs[index].is_none_or(|reverse| edges[reverse].action == edges[index].action));
        (index, GraphEdge { cost, is_directed: false, action, ..edges[index] })
    };
    replace_edges(builder, first_indices.map(to_undirected));
    builder.listing = EdgeListing::Edges;
}

/// Warns about each arc that has no reverse arc of equal cost.
fn warn_asymmetric_arcs(builder: &mut GraphBuilder, edges: &[GraphEdge], reverse_arcs: &[Option<usize>]) {
    let any_cost_reverse_arcs = find_reverse_arcs(edges, true);
    for (index, edge) in
        edges.iter().enumerate().filter(|&(index, edge)| reverse_arcs[index].is_none() && edge.from != edge.to)
    {
        let case = |key| {
            Message::new(key).with("road", GraphBuilder::format_edge(&builder.graph, edge)).with("cost", edge.cost)
        };
        match any_cost_reverse_arcs[index] {
            None => builder.warnings.add(WarningKind::Asymmetric, &|| case("import.case.no_way_back")),
            Some(reverse) if reverse > index => {
                builder
                    .warnings
                    .add(WarningKind::Asymmetric, &|| case("import.case.other_cost").with("back", edges[reverse].cost));
            }
            Some(_) => {}
        }
    }
}

/// Merges each arc with its reverse arc of equal cost, preserving every vertex's successor order, on which search
/// results depend. An undirected edge has one index for both endpoints, so it is emitted when both arcs are at the
/// heads of their successor lists. If no such order exists, the pair remains two arcs.
pub fn merge_opposite_arcs(builder: &mut GraphBuilder) {
    let edges = std::mem::take(&mut builder.graph.edges);
    let mut reverse_arcs = find_reverse_arcs(&edges, false);
    warn_asymmetric_arcs(builder, &edges, &reverse_arcs);
    let mut heads = vec![None; builder.graph.vertices.len()];
    let mut next = vec![None; edges.len()];
    for (index, edge) in edges.iter().enumerate().rev() {
        next[index] = heads[edge.from.index()].replace(index);
    }
    let mut kept = Vec::with_capacity(edges.len());
    let mut drain = |vertex: VertexId, heads: &mut [Option<usize>], reverse_arcs: &[Option<usize>]| {
        let mut pending = vec![vertex];
        while let Some(vertex) = pending.pop() {
            while let Some(arc) = heads[vertex.index()] {
                let edge = &edges[arc];
                match reverse_arcs[arc] {
                    Some(reverse) if heads[edge.to.index()] != Some(reverse) => break,
                    Some(reverse) => {
                        heads[edge.to.index()] = next[reverse];
                        pending.push(edge.to);
                    }
                    None => {}
                }
                heads[vertex.index()] = next[arc];
                let first = reverse_arcs[arc].map_or(arc, |reverse| reverse.min(arc));
                kept.push((
                    first,
                    GraphEdge {
                        is_directed: reverse_arcs[arc].is_none() && edge.from != edge.to,
                        ..edges[first].clone()
                    },
                ));
            }
        }
    };
    for edge in &edges {
        drain(edge.from, &mut heads, &reverse_arcs);
    }
    for (arc, edge) in edges.iter().enumerate() {
        if let Some(reverse) = reverse_arcs[arc]
            && heads[edge.from.index()] == Some(arc)
        {
            reverse_arcs[arc] = None;
            reverse_arcs[reverse] = None;
            builder.warnings.add_text(
                WarningKind::UnmergedArcs,
                &GraphBuilder::format_edge(&builder.graph, &GraphEdge { is_directed: false, ..edge.clone() }),
            );
            drain(edge.from, &mut heads, &reverse_arcs);
        }
    }
    replace_edges(builder, kept.into_iter());
    builder.listing = EdgeListing::Edges;
}

//! The edges whose costs the travelling salesman's heuristics sum.

use crate::problems::BuiltinHeuristic;
use crate::problems::graph::VertexId;
use crate::problems::salesman::{MAX_TOUR_VERTICES, Salesman, TourSpace};
use crate::search::{Cost, StateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourEdgeRole {
    /// The minimum-cost edge from the current vertex to an unvisited one.
    Entry,
    /// An edge of the minimum spanning tree of the unvisited vertices.
    Tree,
    /// The minimum-cost edge back to the start.
    Return,
    /// The minimum-cost edge out of a vertex that the tour has yet to leave.
    Outgoing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TourEdge {
    pub from: VertexId,
    pub to: VertexId,
    /// If the graph has no such edge, the maximum cost of its edges.
    pub cost: Cost,
    pub role: TourEdgeRole,
}

/// Returns the edges that `heuristic` sums at `state`, or `None` if `salesman` cannot be searched.
pub(super) fn list_tour_edges(
    salesman: &Salesman,
    heuristic: BuiltinHeuristic,
    state: StateId,
) -> Option<Vec<TourEdge>> {
    let graph = salesman.graph();
    let start = graph.starts.first().filter(|_| (2..=MAX_TOUR_VERTICES).contains(&graph.vertices.len()))?.index();
    let space = TourSpace::new(salesman, start);
    let (current, unvisited) = space.decode_state(state);
    let create_edge = |role, from: usize, to: usize, millionths| TourEdge {
        from: VertexId(from as u32),
        to: VertexId(to as u32),
        cost: Cost::from_millionths(millionths),
        role,
    };
    let find_minimum_edge = |role, sources: u32, targets: u32| {
        let pairs = space.set_members(sources).flat_map(|from| space.set_members(targets).map(move |to| (from, to)));
        pairs.map(|(from, to)| create_edge(role, from, to, space.cost(from, to))).min_by_key(|edge| edge.cost)
    };
    if (current, unvisited) == (start, 0) {
        return Some(Vec::new());
    }
    if heuristic == BuiltinHeuristic::CheapestEdge {
        let sources = space.set_members(unvisited | 1 << current);
        return sources.map(|from| find_minimum_edge(TourEdgeRole::Outgoing, 1 << from, !(1 << from))).collect();
    }
    let mut edges = Vec::from_iter(find_minimum_edge(TourEdgeRole::Entry, 1 << current, unvisited));
    space.for_each_tree_edge(unvisited, |from, to, cost| edges.push(create_edge(TourEdgeRole::Tree, from, to, cost)));
    let last_vertices = if unvisited == 0 { 1 << current } else { unvisited };
    edges.extend(find_minimum_edge(TourEdgeRole::Return, last_vertices, 1 << start));
    Some(edges)
}

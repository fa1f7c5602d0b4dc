//! The values of h at one vertex that preserve each property, with h fixed at every other vertex.

use crate::problems::Distances;
use crate::problems::graph::{Graph, VertexId};
use crate::search::Cost;

/// From `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CostRange {
    pub low: Cost,
    /// `None` is no bound. It may be below `low`.
    pub high: Option<Cost>,
    /// Whether the property fails at another vertex, so that no value at this one restores it.
    pub fails_elsewhere: bool,
}

impl CostRange {
    /// Returns `true` if `high` is below `low`, regardless of other vertices.
    pub fn is_inverted(&self) -> bool {
        self.high.is_some_and(|high| high < self.low)
    }

    pub fn is_empty(&self) -> bool {
        self.fails_elsewhere || self.is_inverted()
    }

    /// Returns `true` if the heuristic has the property when its value at this vertex is `h`.
    pub fn contains(&self, h: Cost) -> bool {
        !self.fails_elsewhere && self.low <= h && self.high.is_none_or(|high| h <= high)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranges {
    pub admissible: CostRange,
    pub consistent: CostRange,
}

/// Returns the ranges at `vertex`. `values` holds h for each vertex of `graph`.
pub fn compute_ranges(graph: &Graph, h_star: &Distances, values: &[Cost], vertex: VertexId) -> Ranges {
    let h = |vertex: VertexId| values[vertex.index()];
    let overestimates =
        |other: VertexId| other != vertex && h_star.get(other.state()).is_some_and(|limit| h(other) > limit);
    let admissible = CostRange {
        low: Cost::ZERO,
        high: h_star.get(vertex.state()),
        fails_elsewhere: graph.vertex_ids().any(overestimates),
    };
    let mut consistent = CostRange {
        low: Cost::ZERO,
        high: graph.goals.contains(&vertex).then_some(Cost::ZERO),
        fails_elsewhere: graph.goals.iter().any(|&goal| goal != vertex && h(goal) != Cost::ZERO),
    };
    for (from, to, edge) in graph.directed_edges().filter(|(from, to, _)| from != to) {
        let cost = graph.edges[edge.index()].cost;
        if from == vertex {
            consistent.high = consistent.high.into_iter().chain(h(to).checked_add(cost)).min();
        } else if to == vertex {
            consistent.low = consistent.low.max(h(from).saturating_sub(cost));
        } else {
            consistent.fails_elsewhere |= h(from).saturating_sub(h(to)) > cost;
        }
    }
    Ranges { admissible, consistent }
}

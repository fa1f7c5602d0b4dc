//! A Python problem's state space once all of it is known, which also gives its goals, predecessors and costs.

use super::{ESTIMATE_NANOS, PythonSpace, WORK_UNIT_NANOS};
use crate::problems::{BuiltinHeuristic, IndexedEdge, StateGraph, StateSpace};
use crate::search::{Cost, Edge, Operator, StateId};
use crate::sort::CompactSort;
use std::rc::Rc;

pub struct EnumeratedSpace {
    space: Rc<dyn PythonSpace>,
    graph: Rc<StateGraph>,
    /// `(target_index, edge_index)` for each edge of `graph`, in ascending order.
    incoming_edges: Vec<(usize, usize)>,
    cost_range: (Cost, Cost),
}

impl EnumeratedSpace {
    /// `graph` must be the complete enumeration of `space`.
    pub fn new(space: Rc<dyn PythonSpace>, graph: Rc<StateGraph>) -> EnumeratedSpace {
        let mut incoming_edges: Vec<(usize, usize)> = graph.edges.iter().map(|edge| edge.to).zip(0..).collect();
        incoming_edges.compact_sort();
        let costs = graph.edges.iter().map(|edge| edge.cost);
        let cost_range = (costs.clone().min().unwrap_or(Cost::ONE), costs.max().unwrap_or(Cost::ONE));
        EnumeratedSpace { space, graph, incoming_edges, cost_range }
    }
}

impl StateSpace for EnumeratedSpace {
    fn starts(&self) -> Vec<StateId> {
        self.space.starts()
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.space.is_goal(state)
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        self.space.successors(state)
    }

    fn goals(&self) -> Option<Vec<StateId>> {
        Some(self.graph.goals.iter().map(|&index| self.graph.states[index]).collect())
    }

    fn predecessors(&self, state: StateId) -> Option<Vec<Edge<StateId>>> {
        let index = self.graph.index_of(state)?;
        let first = self.incoming_edges.partition_point(|&(target_index, _)| target_index < index);
        let incoming = self.incoming_edges[first..].iter().take_while(|&&(target_index, _)| target_index == index);
        let reverse_edge = |&(_, edge_index): &(usize, usize)| {
            let IndexedEdge { from, cost, operator, .. } = self.graph.edges[edge_index];
            Edge { to: self.graph.states[from], cost, operator }
        };
        Some(incoming.map(reverse_edge).collect())
    }

    fn name_order(&self, state: StateId) -> u128 {
        self.space.name_order(state)
    }

    fn estimate(&self, heuristic: BuiltinHeuristic, state: StateId) -> Cost {
        self.space.estimate(heuristic, state)
    }

    fn work_unit_nanos(&self) -> u32 {
        WORK_UNIT_NANOS
    }

    fn estimate_nanos(&self, _: BuiltinHeuristic) -> u32 {
        ESTIMATE_NANOS
    }
}

impl PythonSpace for EnumeratedSpace {
    fn name(&self, state: StateId) -> Option<String> {
        self.space.name(state)
    }

    fn action(&self, operator: Operator) -> Option<String> {
        self.space.action(operator)
    }

    fn cost_range(&self) -> Option<(Cost, Cost)> {
        Some(self.cost_range)
    }
}

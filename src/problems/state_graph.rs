//! An explicit enumeration of the states and edges reachable from a problem's starts.

use super::StateSpace;
use super::graph::{Graph, GraphEdge, Vertex, VertexId};
use crate::search::{Cost, Operator, StateId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The maximum number of states that are enumerated.
pub const MAX_ENUMERATED_STATES: usize = 200_000;
/// The maximum number of states of a space that is drawn whole, or converted to a graph.
pub const MAX_SMALL_SPACE_STATES: usize = 2500;
pub const MAX_EDGES_PER_STATE: usize = 8;

/// An edge between two state indices of a [`StateGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexedEdge {
    pub from: usize,
    pub to: usize,
    pub cost: Cost,
    pub operator: Operator,
}

/// The reachable state space. `states` is in breadth-first order, and begins with the start states.
pub struct StateGraph {
    pub states: Vec<StateId>,
    /// Sorted by `from`, then in operator order.
    pub edges: Vec<IndexedEdge>,
    pub start_count: usize,
    pub goals: Vec<usize>,
    space: Rc<dyn StateSpace>,
    indices: FxHashMap<StateId, usize>,
    limit: usize,
    expanded_count: usize,
}

impl StateGraph {
    /// Prepares to enumerate `space`. Enumeration stops beyond `limit` states, or eight times as many edges.
    pub fn new(space: Rc<dyn StateSpace>, limit: usize) -> StateGraph {
        let states = space.starts();
        let indices = states.iter().copied().zip(0..).collect();
        StateGraph {
            start_count: states.len(),
            states,
            edges: Vec::new(),
            goals: Vec::new(),
            space,
            indices,
            limit,
            expanded_count: 0,
        }
    }

    /// Enumerates all of `space`. Returns `None` if it exceeds `limit`.
    pub fn enumerate(space: Rc<dyn StateSpace>, limit: usize) -> Option<StateGraph> {
        let mut graph = StateGraph::new(space, limit);
        while !graph.advance(u32::MAX) {}
        graph.is_complete().then_some(graph)
    }

    /// Processes about `work` states and edges. Returns `true` when finished.
    pub fn advance(&mut self, work: u32) -> bool {
        let work_limit = (self.expanded_count + self.edges.len()).saturating_add(work as usize);
        while !self.is_finished() && self.expanded_count + self.edges.len() <= work_limit {
            let from = self.expanded_count;
            let state = self.states[from];
            if self.space.is_goal(state) {
                self.goals.push(from);
            }
            for edge in self.space.successors(state) {
                let to = *self.indices.entry(edge.to).or_insert(self.states.len());
                if to == self.states.len() {
                    self.states.push(edge.to);
                }
                self.edges.push(IndexedEdge { from, to, cost: edge.cost, operator: edge.operator });
            }
            self.expanded_count += 1;
        }
        self.is_finished()
    }

    fn is_finished(&self) -> bool {
        self.is_complete()
            || self.states.len() > self.limit
            || self.edges.len() > MAX_EDGES_PER_STATE * self.limit
            || !self.space.knows_successors(self.states[self.expanded_count])
    }

    pub fn is_complete(&self) -> bool {
        self.expanded_count == self.states.len()
    }

    pub fn index_of(&self, state: StateId) -> Option<usize> {
        self.indices.get(&state).copied()
    }

    /// Returns a [`Graph`] with an unnamed vertex for each state index.
    pub fn to_graph(&self) -> Graph {
        let to_vertex = |index: usize| VertexId(index as u32);
        let to_edge = |&IndexedEdge { from, to, cost, .. }| GraphEdge {
            from: to_vertex(from),
            to: to_vertex(to),
            cost,
            is_directed: true,
            action: None,
        };
        Graph {
            vertices: vec![Vertex { name: String::new(), position: None, h: Cost::ZERO }; self.states.len()],
            edges: self.edges.iter().map(to_edge).collect(),
            starts: (0..self.start_count).map(to_vertex).collect(),
            goals: self.goals.iter().copied().map(to_vertex).collect(),
            ..Graph::default()
        }
    }
}

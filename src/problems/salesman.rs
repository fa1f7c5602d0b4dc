//! The travelling salesman problem on a graph. A state is the list of vertices visited after the start.

use super::graph::{EdgeId, Graph, VertexId};
use super::{BuiltinHeuristic, Naming, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError, packed_list};
use crate::i18n::Message;
use crate::search::{Cost, Edge, Operator, StateId};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The maximum vertex count for a search. A larger graph can still be edited and saved.
pub const MAX_TOUR_VERTICES: usize = packed_list::MAX_ITEMS;

#[derive(Clone, Debug, PartialEq)]
pub struct Salesman {
    graph: Rc<Graph>,
}

impl Salesman {
    /// The tour begins and ends at the last start of `graph`. Its goals and h values are discarded.
    pub fn new(mut graph: Graph) -> Salesman {
        graph.starts = Vec::from_iter(graph.starts.last().copied());
        graph.goals = Vec::new();
        graph.h_goals = Vec::new();
        for vertex in &mut graph.vertices {
            vertex.h = Cost::ZERO;
        }
        Salesman { graph: Rc::new(graph) }
    }

    pub fn graph(&self) -> &Rc<Graph> {
        &self.graph
    }

    pub(super) fn edit<E>(&mut self, edit: impl FnOnce(&mut Graph) -> Result<(), E>) -> Result<(), E> {
        let mut graph = Graph::clone(&self.graph);
        edit(&mut graph)?;
        *self = Salesman::new(graph);
        Ok(())
    }

    /// Returns the cheapest edge from `from` to `to`, the first in case of a tie. Ignores self-loops.
    pub fn find_cheapest_edge(&self, from: VertexId, to: VertexId) -> Option<EdgeId> {
        let edges = self
            .graph
            .directed_edges()
            .filter(|edge| (edge.0, edge.1) == (from, to) && from != to)
            .map(|(.., edge)| edge);
        edges.min_by_key(|edge| self.graph.edges[edge.index()].cost)
    }

    /// Returns the vertices of the partial tour `state`, including the start.
    pub fn visited_vertices(&self, state: StateId) -> impl Iterator<Item = VertexId> {
        self.graph.starts.iter().copied().chain(packed_list::unpack(state).map(|vertex| VertexId(vertex as u32)))
    }
}

impl ProblemDefinition for Salesman {
    fn metadata() -> ProblemMetadata {
        let heuristics = &[
            BuiltinHeuristic::SpanningTree,
            BuiltinHeuristic::CheapestEdge,
            BuiltinHeuristic::Exact,
            BuiltinHeuristic::Zero,
        ];
        ProblemMetadata {
            has_unit_costs: false,
            has_map: true,
            naming: Naming::Long,
            ..ProblemMetadata::new("salesman", heuristics)
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        let start_vertex = self.graph.starts.first().ok_or(ValidationError::NoStart)?;
        match self.graph.vertices.len() {
            ..2 => Err(ValidationError::Custom(Message::new("salesman.too_few"))),
            2..=MAX_TOUR_VERTICES => Ok(Rc::new(TourSpace::new(&self, start_vertex.index()))),
            vertex_count => Err(ValidationError::Custom(
                Message::new("salesman.too_many").count(MAX_TOUR_VERTICES).with("found", vertex_count),
            )),
        }
    }

    fn name(&self, state: StateId) -> String {
        let names: Vec<&str> = self.visited_vertices(state).map(|vertex| &*self.graph.vertex(vertex).name).collect();
        format!("({})", names.join(","))
    }

    /// Omits the commas if all names are single characters, as in `(ACD)`.
    fn short_name(&self, state: StateId) -> String {
        let are_letters = self.graph.vertices.iter().all(|vertex| vertex.name.len() == 1 && vertex.name != ",");
        self.name(state).replace(',', if are_letters { "" } else { "," })
    }

    fn path_element_name(&self, state: StateId) -> String {
        self.visited_vertices(state).last().map(|vertex| self.graph.vertex(vertex).name.clone()).unwrap_or_default()
    }

    fn describe_operators(&self) -> Vec<Message> {
        vec![Message::new("salesman.go"), Message::new("salesman.return")]
    }

    fn edge_label(&self, operator: Operator) -> Option<Message> {
        self.graph.edge_label(operator)
    }

    fn cost_range(&self) -> (Cost, Cost) {
        self.graph.cost_range()
    }

    fn consistency_factor(&self, _: BuiltinHeuristic) -> Option<u32> {
        Some(1)
    }

    fn memory_size(&self) -> usize {
        self.graph.memory_size()
    }
}

pub(super) struct TourSpace {
    start_vertex: usize,
    /// The cheapest edge for each ordered pair of vertices.
    edges: Vec<Vec<Option<(Cost, Operator)>>>,
    /// The heuristics use this cost for a missing edge. The true cost is infinite, so they remain lower bounds.
    max_cost: Cost,
    /// Each vertex's index in name order.
    name_ranks: Vec<usize>,
    /// Caches the minimum spanning tree cost, in millionths, by vertex bit set.
    spanning_tree_costs: RefCell<FxHashMap<u32, u64>>,
}

impl TourSpace {
    pub(super) fn new(salesman: &Salesman, start_vertex: usize) -> TourSpace {
        let graph = &salesman.graph;
        let edge =
            |from, to| salesman.find_cheapest_edge(from, to).map(|id| (graph.edges[id.index()].cost, Operator(id.0)));
        let edges = graph.vertex_ids().map(|from| graph.vertex_ids().map(|to| edge(from, to)).collect()).collect();
        let rank = |name: &str| graph.vertices.iter().filter(|vertex| *vertex.name < *name).count();
        let name_ranks = graph.vertices.iter().map(|vertex| rank(&vertex.name)).collect();
        TourSpace {
            start_vertex,
            edges,
            max_cost: graph.cost_range().1,
            name_ranks,
            spanning_tree_costs: RefCell::default(),
        }
    }

    /// Returns the current vertex of `state`, and the bit set of its unvisited vertices.
    pub(super) fn decode_state(&self, state: StateId) -> (usize, u32) {
        let all_but_start = (1 << self.edges.len()) - 1 - (1 << self.start_vertex);
        packed_list::unpack(state)
            .fold((self.start_vertex, all_but_start), |(_, unvisited), vertex| (vertex, unvisited & !(1 << vertex)))
    }

    pub(super) fn set_members(&self, set: u32) -> impl Iterator<Item = usize> + Clone {
        (0..self.edges.len()).filter(move |vertex| set >> vertex & 1 == 1)
    }

    pub(super) fn cost(&self, from: usize, to: usize) -> u64 {
        self.edges[from][to].map_or(self.max_cost, |edge| edge.0).millionths()
    }

    /// Calls `visit(from, to, cost)` for each edge of a minimum spanning tree of `set`, by Prim's algorithm. `cost` is
    /// in millionths, and is the lower of the edge's two directions.
    pub(super) fn for_each_tree_edge(&self, set: u32, mut visit: impl FnMut(usize, usize, u64)) {
        // Each entry is `(min_cost, vertex, nearest_tree_vertex)`.
        let mut outside: Vec<_> = self.set_members(set).map(|vertex| (u64::MAX, vertex, vertex)).collect();
        let mut joined = outside.pop();
        while let Some((_, last, _)) = joined {
            for (min_cost, vertex, nearest) in &mut outside {
                let cost = self.cost(last, *vertex).min(self.cost(*vertex, last));
                if cost < *min_cost {
                    (*min_cost, *nearest) = (cost, last);
                }
            }
            joined = (0..outside.len()).min_by_key(|&index| outside[index].0).map(|index| outside.swap_remove(index));
            if let Some((cost, vertex, nearest)) = joined {
                visit(nearest, vertex, cost);
            }
        }
    }

    fn spanning_tree_cost(&self, set: u32) -> u64 {
        let mut total = 0;
        self.for_each_tree_edge(set, |_, _, cost| total += cost);
        total
    }
}

impl StateSpace for TourSpace {
    fn starts(&self) -> Vec<StateId> {
        vec![packed_list::EMPTY]
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.decode_state(state) == (self.start_vertex, 0)
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let (current, unvisited) = self.decode_state(state);
        let edge = |to: usize| {
            self.edges[current][to].map(|(cost, operator)| Edge { to: packed_list::append(state, to), cost, operator })
        };
        self.set_members(if unvisited == 0 { 1 << self.start_vertex } else { unvisited }).filter_map(edge).collect()
    }

    fn name_order(&self, state: StateId) -> u128 {
        packed_list::unpack(state).map(|vertex| self.name_ranks[vertex]).fold(packed_list::EMPTY, packed_list::append).0
    }

    /// Both heuristics are lower bounds on the remaining cost, and are consistent.
    fn estimate(&self, heuristic: BuiltinHeuristic, state: StateId) -> Cost {
        let (current, unvisited) = self.decode_state(state);
        let minimum = |costs: &mut dyn Iterator<Item = u64>| costs.min().unwrap_or_default();
        Cost::from_millionths(match heuristic {
            _ if (current, unvisited) == (self.start_vertex, 0) => 0,
            BuiltinHeuristic::CheapestEdge => {
                let min_outgoing_cost =
                    |from: usize| minimum(&mut self.set_members(!(1 << from)).map(|to| self.cost(from, to)));
                self.set_members(unvisited | 1 << current).map(min_outgoing_cost).sum()
            }
            _ if unvisited == 0 => self.cost(current, self.start_vertex),
            _ => {
                let spanning_tree_cost = *self
                    .spanning_tree_costs
                    .borrow_mut()
                    .entry(unvisited)
                    .or_insert_with(|| self.spanning_tree_cost(unvisited));
                let entry_cost = minimum(&mut self.set_members(unvisited).map(|vertex| self.cost(current, vertex)));
                entry_cost
                    + spanning_tree_cost
                    + minimum(&mut self.set_members(unvisited).map(|vertex| self.cost(vertex, self.start_vertex)))
            }
        })
    }

    fn estimate_nanos(&self, heuristic: BuiltinHeuristic) -> u32 {
        let vertex_count = self.edges.len() as u32;
        // Spanning trees are cached.
        if heuristic == BuiltinHeuristic::CheapestEdge { vertex_count * vertex_count } else { 8 * vertex_count }
    }
}

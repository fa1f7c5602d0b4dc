//! The search representation of a graph: compressed sparse row (CSR) arrays, shared between runs.

use super::{EdgeId, Graph, MAX_VERTICES, StraightLine, VertexId};
use crate::problems::{
    self, AnyProblem, BuiltinHeuristic, Distances, Evaluator, Heuristic, ValidationError, evaluated_problem,
};
use crate::search::{Cost, Edge, Operator, Problem, SearchConfig, StateId, Timeline, indices_except};
use crate::sort::CompactSort;
use std::cell::OnceCell;
use std::rc::Rc;

const VERTEX_BITS: u32 = MAX_VERTICES.ilog2() + 1;

/// A vertex id, packed with the index of its outgoing edge that leads back to the parent.
#[derive(Clone, Copy, Default)]
struct PackedVertex(u32);

impl PackedVertex {
    const NO_BACK_EDGE: u32 = u32::MAX >> VERTEX_BITS;

    /// A `back_edge` index too large to pack is stored as `NO_BACK_EDGE`, which only disables parent pruning.
    fn new(vertex: VertexId, back_edge: u32) -> PackedVertex {
        PackedVertex(back_edge.min(PackedVertex::NO_BACK_EDGE) << VERTEX_BITS | vertex.0)
    }

    #[inline(always)]
    fn vertex(self) -> VertexId {
        VertexId(self.0 % (1 << VERTEX_BITS))
    }

    /// Returns the index of the edge back to the parent, or `usize::MAX` if there is none.
    #[inline(always)]
    fn back_edge(self) -> usize {
        if self.0 >> VERTEX_BITS == PackedVertex::NO_BACK_EDGE { usize::MAX } else { (self.0 >> VERTEX_BITS) as usize }
    }
}

struct CsrArrays {
    graph: Rc<Graph>,
    /// The outgoing edges of vertex `v` are `edges[offsets[v]..offsets[v + 1]]`.
    offsets: Vec<u32>,
    edges: Vec<Edge<PackedVertex>>,
    mean_cost: Cost,
    name_order: OnceCell<Vec<u32>>,
    reversed: OnceCell<CsrGraph>,
}

impl CsrArrays {
    #[inline(always)]
    fn outgoing_edges(&self, vertex: VertexId) -> &[Edge<PackedVertex>] {
        &self.edges[self.offsets[vertex.index()] as usize..self.offsets[vertex.index() + 1] as usize]
    }
}

#[derive(Clone)]
pub struct CsrGraph(Rc<CsrArrays>);

/// A built-in heuristic, prepared for one graph and its goals.
pub enum GraphHeuristic {
    Zero,
    Table,
    StraightLine(StraightLine),
    Exact(Rc<Distances>),
}

impl GraphHeuristic {
    pub fn new(graph: &Graph, heuristic: BuiltinHeuristic) -> Result<GraphHeuristic, ValidationError> {
        Ok(match heuristic {
            BuiltinHeuristic::Table if !graph.is_h_table_stale() => GraphHeuristic::Table,
            BuiltinHeuristic::StraightLine => GraphHeuristic::StraightLine(StraightLine::new(graph)?),
            BuiltinHeuristic::Exact => {
                GraphHeuristic::Exact(Distances::compute_h_star(&AnyProblem::Graph(Rc::new(graph.clone())))?)
            }
            _ => GraphHeuristic::Zero,
        })
    }

    #[inline(always)]
    pub fn h(&self, graph: &Graph, vertex: VertexId) -> Cost {
        match self {
            GraphHeuristic::Zero => Cost::ZERO,
            GraphHeuristic::Table => graph.vertex(vertex).h,
            GraphHeuristic::StraightLine(line) => line.h(vertex),
            GraphHeuristic::Exact(h_star) => h_star.estimate(vertex.state()),
        }
    }
}

impl CsrGraph {
    pub fn new(graph: Rc<Graph>) -> CsrGraph {
        CsrGraph::build(graph, false)
    }

    /// Like [`CsrGraph::new`], with every directed edge reversed.
    pub fn reversed(graph: Rc<Graph>) -> CsrGraph {
        CsrGraph::build(graph, true)
    }

    fn build(graph: Rc<Graph>, reversed: bool) -> CsrGraph {
        let orient = |(from, to, id): (VertexId, VertexId, EdgeId)| {
            if reversed && graph.edges[id.index()].is_directed { (to, from, id) } else { (from, to, id) }
        };
        let mut offsets = vec![0u32; graph.vertices.len() + 1];
        for (from, ..) in graph.directed_edges().map(orient) {
            offsets[from.index() + 1] += 1;
        }
        for index in 1..offsets.len() {
            offsets[index] += offsets[index - 1];
        }
        let placeholder = Edge { to: PackedVertex(0), cost: Cost::ZERO, operator: Operator(0) };
        let mut edges = vec![placeholder; offsets[graph.vertices.len()] as usize];
        let mut next_slot = offsets.clone();
        for (from, to, id) in graph.directed_edges().map(orient) {
            let edge = &graph.edges[id.index()];
            // Both directions of an edge are inserted consecutively, so the reverse is the next or the latest entry of
            // `to`.
            let inserted_count = next_slot[to.index()] - offsets[to.index()];
            let back_edge = if edge.is_directed || from == to {
                PackedVertex::NO_BACK_EDGE
            } else {
                inserted_count - u32::from(from != edge.from)
            };
            edges[next_slot[from.index()] as usize] =
                Edge { to: PackedVertex::new(to, back_edge), cost: edge.cost, operator: Operator(id.0) };
            next_slot[from.index()] += 1;
        }
        let total: u128 = graph.edges.iter().map(|edge| u128::from(edge.cost.millionths())).sum();
        let mean_cost = Cost::from_millionths((total / graph.edges.len().max(1) as u128) as u64);
        CsrGraph(Rc::new(CsrArrays {
            graph,
            offsets,
            edges,
            mean_cost,
            name_order: OnceCell::new(),
            reversed: OnceCell::new(),
        }))
    }

    fn check_endpoints(&self) -> Result<(), ValidationError> {
        if self.0.graph.starts.is_empty() {
            return Err(ValidationError::NoStart);
        }
        if self.0.graph.goals.is_empty() {
            return Err(ValidationError::NoGoal);
        }
        Ok(())
    }

    /// Returns a state space that lists a vertex's successors in time proportional to its degree.
    pub(super) fn to_state_space(&self) -> Result<Rc<dyn problems::StateSpace>, ValidationError> {
        self.check_endpoints()?;
        let graph = &self.0.graph;
        Ok(Rc::new(self.build_space(&graph.starts, &graph.goals, GraphHeuristic::Zero)))
    }

    /// Searches from the graph's starts to its goals.
    pub fn search(
        &self,
        heuristic: impl Into<Heuristic>,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        let graph = &self.0.graph;
        self.check_endpoints()?;
        let (estimate, evaluator) = match (heuristic.into(), config.strategy.formula()) {
            (Heuristic::Named(builtin), None) if builtin != BuiltinHeuristic::Exact => {
                (GraphHeuristic::new(graph, builtin)?, None)
            }
            (heuristic, f) => (
                GraphHeuristic::Zero,
                Some(Evaluator::with_options(&AnyProblem::Graph(graph.clone()), &heuristic, f.as_ref(), None)?),
            ),
        };
        Ok(evaluated_problem::start(self.build_space(&graph.starts, &graph.goals, estimate), evaluator, config))
    }

    /// Searches from `starts` to `goals`. If `goals` is empty, visits every reachable vertex. `config` must have no f
    /// formula.
    pub fn search_between(
        &self,
        starts: &[VertexId],
        goals: &[VertexId],
        estimate: GraphHeuristic,
        config: SearchConfig,
    ) -> Box<dyn Timeline> {
        evaluated_problem::start(self.build_space(starts, goals, estimate), None, config)
    }

    fn build_space(&self, starts: &[VertexId], goals: &[VertexId], estimate: GraphHeuristic) -> GraphSpace {
        let mut is_goal = vec![false; self.0.graph.vertices.len()];
        for goal in goals {
            is_goal[goal.index()] = true;
        }
        GraphSpace { arrays: self.0.clone(), starts: starts.to_vec(), is_goal, estimate }
    }
}

struct GraphSpace {
    arrays: Rc<CsrArrays>,
    starts: Vec<VertexId>,
    is_goal: Vec<bool>,
    estimate: GraphHeuristic,
}

impl problems::StateSpace for GraphSpace {
    fn starts(&self) -> Vec<StateId> {
        self.starts.iter().map(|vertex| vertex.state()).collect()
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.is_goal[VertexId::from_state(state).index()]
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let edges = self.arrays.outgoing_edges(VertexId::from_state(state)).iter();
        edges.map(|&Edge { to, cost, operator }| Edge { to: to.vertex().state(), cost, operator }).collect()
    }

    fn name_order(&self, state: StateId) -> u128 {
        Problem::name_order(self, PackedVertex::new(VertexId::from_state(state), PackedVertex::NO_BACK_EDGE))
    }
}

impl Problem for GraphSpace {
    type State = PackedVertex;
    type PathCost = Cost;
    const RANKED: bool = true;
    const NAME_BITS: u32 = VERTEX_BITS;

    fn starts(&self) -> Vec<PackedVertex> {
        self.starts.iter().map(|&vertex| PackedVertex::new(vertex, PackedVertex::NO_BACK_EDGE)).collect()
    }

    #[inline(always)]
    fn is_goal(&self, state: PackedVertex) -> bool {
        self.is_goal[state.vertex().index()]
    }

    #[inline(always)]
    fn successors(&self, state: PackedVertex) -> impl Iterator<Item = Edge<PackedVertex>> {
        self.pruned_successors(PackedVertex::new(state.vertex(), PackedVertex::NO_BACK_EDGE)).1
    }

    #[inline(always)]
    fn pruned_successors(&self, state: PackedVertex) -> (usize, impl Iterator<Item = Edge<PackedVertex>>) {
        let edges = self.arrays.outgoing_edges(state.vertex());
        (edges.len(), indices_except(state.back_edge(), edges.len()).map(|index| edges[index]))
    }

    fn goals(&self) -> Option<Vec<PackedVertex>> {
        let goals = self.arrays.graph.vertex_ids().filter(|vertex| self.is_goal[vertex.index()]);
        Some(goals.map(|vertex| PackedVertex::new(vertex, PackedVertex::NO_BACK_EDGE)).collect())
    }

    fn predecessors(&self, state: PackedVertex) -> Vec<Edge<PackedVertex>> {
        let CsrArrays { graph, reversed, .. } = &*self.arrays;
        reversed.get_or_init(|| CsrGraph::reversed(graph.clone())).0.outgoing_edges(state.vertex()).to_vec()
    }

    fn typical_cost(&self) -> Option<Cost> {
        Some(self.arrays.mean_cost)
    }

    #[inline(always)]
    fn h(&self, state: PackedVertex) -> Cost {
        self.estimate.h(&self.arrays.graph, state.vertex())
    }

    fn work_unit_nanos(&self) -> u32 {
        if matches!(self.estimate, GraphHeuristic::StraightLine(_)) { 4 } else { 1 }
    }

    fn integer_h_bound(&self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn id(&self, state: PackedVertex) -> StateId {
        state.vertex().state()
    }

    fn name_order(&self, state: PackedVertex) -> u128 {
        let CsrArrays { graph, name_order, .. } = &*self.arrays;
        let ranks = name_order.get_or_init(|| {
            let mut sorted: Vec<VertexId> = graph.vertex_ids().collect();
            sorted.compact_sort_by_key(|&id| &graph.vertex(id).name);
            let mut ranks = vec![0; sorted.len()];
            for (id, rank) in sorted.iter().zip(0..) {
                ranks[id.index()] = rank;
            }
            ranks
        });
        ranks[state.vertex().index()].into()
    }

    fn name(&self, state: StateId) -> String {
        self.arrays.graph.vertex(VertexId::from_state(state)).name.clone()
    }

    fn rank_count(&self) -> usize {
        self.is_goal.len()
    }

    #[inline(always)]
    fn rank(&self, state: PackedVertex) -> usize {
        state.vertex().index()
    }
}

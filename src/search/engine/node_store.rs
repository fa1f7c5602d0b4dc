//! The nodes of a run, and object-safe access to them.

use super::arena::Arena;
use super::state_table::StateTable;
use super::successors::{collect_successors, extend_path, sort_successors};
use crate::search::{
    Algorithm, Cost, Direction, Edge, NodeId, Operator, PathInfo, Problem, SearchConfig, StateId, Step,
};
use std::cell::RefCell;
use std::rc::Rc;

/// The properties of a state, without the problem's types.
#[derive(Clone, Copy)]
pub struct StateInfo {
    pub id: StateId,
    pub h: Cost,
    /// The f of the node that holds the state. `Some` only under ordered search.
    pub f: Option<Cost>,
    pub is_goal: bool,
}

/// A problem and the nodes that a search of it has generated.
pub struct NodeStore<P: Problem> {
    /// Shared, so that a loop can add nodes while a successor iterator borrows the problem.
    pub problem: Rc<P>,
    pub nodes: Arena<P>,
    /// Indexed by direction. A table that the algorithm does not use is unallocated.
    state_tables: [StateTable; 2],
    /// The result of the last [`DynNodeStore::list_edges`].
    listed_edges: RefCell<Vec<Edge<P::State>>>,
}

impl<P: Problem> NodeStore<P> {
    /// Creates an empty store. It indexes nodes by state unless `algorithm` is stack-based.
    pub fn new(problem: P, algorithm: Algorithm) -> Self {
        let mut state_tables = <[StateTable; 2]>::default();
        if !algorithm.is_stack_based() {
            for &direction in algorithm.directions() {
                state_tables[direction as usize] = StateTable::new(&problem);
            }
        }
        NodeStore { problem: Rc::new(problem), nodes: Arena::new(), state_tables, listed_edges: RefCell::default() }
    }

    /// Returns the newest node of `state` in `direction`. `problem` is the store's own, already dereferenced.
    /// The algorithm must index `direction`.
    #[inline(always)]
    pub fn find_latest(&self, problem: &P, state: P::State, direction: Direction) -> Option<NodeId> {
        self.state_tables[direction as usize].latest(problem, &self.nodes, state)
    }

    /// Appends a node of `state` in `direction`. `latest` must be the result of [`NodeStore::find_latest`].
    #[inline(always)]
    pub fn insert(
        &mut self,
        problem: &P,
        state: P::State,
        direction: Direction,
        path_info: PathInfo,
        latest: Option<NodeId>,
    ) -> NodeId {
        let id = self.nodes.push(state, path_info, latest);
        self.state_tables[direction as usize].set(problem, state, latest, id);
        id
    }

    #[inline(never)]
    fn describe_state(&self, state: P::State) -> StateInfo {
        let problem = &*self.problem;
        StateInfo { id: problem.id(state), h: problem.h(state), f: problem.f(state), is_goal: problem.is_goal(state) }
    }

    /// As [`NodeStore::find_latest`], but returns `None` if `direction` is not indexed. It is also correct for a
    /// state that only the opposite direction can reach, which may share its rank with another state.
    #[inline(never)]
    fn find_latest_checked(&self, state: P::State, direction: Direction) -> Option<NodeId> {
        let problem = &*self.problem;
        if !self.state_tables[direction as usize].is_allocated() {
            return None;
        }
        let latest = self.find_latest(problem, state, direction)?;
        (problem.id(self.nodes[latest].state) == problem.id(state)).then_some(latest)
    }
}

/// A [`NodeStore`] without the problem's types. The code that is built on it is compiled once for all problems.
pub trait DynNodeStore {
    fn node_count(&self) -> usize;
    /// Returns the path of node `id` after the last step.
    fn path_info(&self, id: NodeId) -> PathInfo;
    /// Returns the step at which node `id` left OPEN, or [`super::arena::NEVER`].
    fn removed_at(&self, id: NodeId) -> Step;
    fn set_removed_at(&mut self, id: NodeId, step: Step);
    /// Returns the previous node with the state and direction of node `id`, if states are indexed.
    fn previous_duplicate(&self, id: NodeId) -> Option<NodeId>;
    /// Returns the newest forward node with the state of node `id`, if states are indexed.
    fn latest_duplicate(&self, id: NodeId) -> Option<NodeId>;
    fn state(&self, id: NodeId) -> StateId;
    fn state_info(&self, id: NodeId) -> StateInfo;
    /// Returns the properties that node `id` would have if it were reached by `path_info`.
    fn state_info_at(&self, id: NodeId, path_info: PathInfo) -> StateInfo;
    fn name(&self, state: StateId) -> String;
    fn reached_size_limit(&self) -> bool;

    /// Returns the edges out of `parent` in `direction`, in the successor order of `config`, or one edge to each root
    /// if `parent` is `None`. Returns `None` if the roots are goals and the problem cannot enumerate them.
    fn list_edges(
        &self,
        parent: Option<NodeId>,
        direction: Direction,
        config: &SearchConfig,
    ) -> Option<Vec<Edge<StateInfo>>>;
    /// Returns the newest node in `direction` of the target of edge `edge_index` in the last [`Self::list_edges`].
    fn latest_of_target(&self, edge_index: usize, direction: Direction) -> Option<NodeId>;
    /// Appends a node for the target of edge `edge_index` in the last [`Self::list_edges`]. `latest` must be the result
    /// of [`Self::latest_of_target`].
    fn insert_target(
        &mut self,
        edge_index: usize,
        direction: Direction,
        path_info: PathInfo,
        latest: Option<NodeId>,
    ) -> NodeId;
}

impl<P: Problem> DynNodeStore for NodeStore<P> {
    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn path_info(&self, id: NodeId) -> PathInfo {
        self.nodes[id].path_info()
    }

    fn removed_at(&self, id: NodeId) -> Step {
        self.nodes[id].removed_at
    }

    fn set_removed_at(&mut self, id: NodeId, step: Step) {
        self.nodes[id].removed_at = step;
    }

    fn previous_duplicate(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].previous_duplicate
    }

    fn latest_duplicate(&self, id: NodeId) -> Option<NodeId> {
        self.find_latest_checked(self.nodes[id].state, Direction::Forward)
    }

    fn state(&self, id: NodeId) -> StateId {
        self.problem.id(self.nodes[id].state)
    }

    fn state_info(&self, id: NodeId) -> StateInfo {
        self.describe_state(self.nodes[id].state)
    }

    fn state_info_at(&self, id: NodeId, path_info: PathInfo) -> StateInfo {
        self.describe_state(self.problem.score(self.nodes[id].state, path_info))
    }

    fn name(&self, state: StateId) -> String {
        self.problem.name(state)
    }

    fn reached_size_limit(&self) -> bool {
        self.problem.reached_size_limit()
    }

    fn list_edges(
        &self,
        parent: Option<NodeId>,
        direction: Direction,
        config: &SearchConfig,
    ) -> Option<Vec<Edge<StateInfo>>> {
        let problem = &*self.problem;
        let edges = &mut *self.listed_edges.borrow_mut();
        match (parent, direction) {
            (Some(id), Direction::Forward) => collect_successors(problem, config, self.nodes[id].state, edges),
            (Some(id), Direction::Backward) => {
                *edges = problem.predecessors(self.nodes[id].state);
                sort_successors(problem, config, edges);
            }
            (None, _) => {
                let roots = if direction == Direction::Forward { problem.starts() } else { problem.goals()? };
                edges.clear();
                edges.extend(roots.into_iter().map(|to| Edge { to, cost: Cost::ZERO, operator: Operator(0) }));
            }
        }
        let describe_edge = |edge: &mut Edge<P::State>| {
            if P::SCORED {
                // Only f depends on the path, and a node that has an f is never redirected. No f is read after an overflow.
                let path_info = parent.and_then(|id| extend_path(id, self.nodes[id].path_info(), edge).ok());
                edge.to = problem.score(edge.to, path_info.unwrap_or(PathInfo::ROOT));
            }
            Edge { to: self.describe_state(edge.to), cost: edge.cost, operator: edge.operator }
        };
        Some(edges.iter_mut().map(describe_edge).collect())
    }

    fn latest_of_target(&self, edge_index: usize, direction: Direction) -> Option<NodeId> {
        self.find_latest_checked(self.listed_edges.borrow()[edge_index].to, direction)
    }

    fn insert_target(
        &mut self,
        edge_index: usize,
        direction: Direction,
        path_info: PathInfo,
        latest: Option<NodeId>,
    ) -> NodeId {
        let state = self.listed_edges.get_mut()[edge_index].to;
        let problem = Rc::clone(&self.problem);
        self.insert(&problem, state, direction, path_info, latest)
    }
}

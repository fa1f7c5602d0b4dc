//! Exact distances: h* to the nearest goal, or g* from the nearest start, for every state.

use super::graph::{CsrGraph, Graph, GraphHeuristic, VertexId};
use super::puzzle::{Board, MAX_ENUMERABLE_CELLS, Puzzle};
use super::{AnyProblem, MAX_ENUMERATED_STATES, StateGraph, ValidationError};
use crate::search::{Algorithm, Cost, NodeId, SearchConfig, StateId, Step, Timeline};
use std::rc::Rc;

/// Marks an unreached board. It exceeds the diameter of every enumerable puzzle.
const UNREACHED: u8 = u8::MAX;

enum Table {
    Boards { cells: usize, moves: Vec<u8> },
    Vertices(Vec<Option<Cost>>),
}

/// The distance of every state, from a goal-less breadth-first or uniform-cost search, which selects states in order of
/// distance.
///
/// ```
/// use searchlab::{analysis::Distances, problems::AnyProblem, scenario::Scenario};
/// let scenario = Scenario::from_json(
///     r#"{"version": 1, "problem": {"kind": "puzzle", "start": "283164705", "goal": "123804765"},
///         "strategy": {"kind": "bfs"}}"#,
/// );
/// let problem = scenario.unwrap().problem;
/// let h_star = Distances::compute_h_star(&problem).unwrap();
/// let AnyProblem::Puzzle(puzzle) = problem else { unreachable!() };
/// assert_eq!(h_star.get(puzzle.start.state()).unwrap().to_string(), "5");
/// ```
pub struct Distances {
    table: Table,
    /// For problems other than puzzles and graphs: the enumerated states, whose indices serve as vertex ids, and `true`
    /// for h* or `false` for g*.
    state_graph: Option<(StateGraph, bool)>,
    /// The reached states in order of distance, as packed boards or vertex ids. Both fit in 64 bits.
    nearest_first: Vec<u64>,
    /// The search. `None` once all its steps have been read.
    run: Option<Box<dyn Timeline>>,
    is_exact: bool,
}

/// Returns the lexicographic rank of `state` among the permutations of `cells` tiles.
#[inline]
fn rank(state: StateId, cells: usize) -> usize {
    // Hex digit t of `smaller_counts` is the number of unread tiles smaller than t.
    let mut smaller_counts = 0xFEDC_BA98_7654_3210_u64;
    let mut rank = 0;
    for remaining in (1..cells).rev() {
        let shift = 4 * (state.0 as u64 >> (4 * remaining) & 15);
        rank = rank * (remaining + 1) + (smaller_counts >> shift & 15) as usize;
        smaller_counts = smaller_counts.wrapping_sub(0x1111_1111_1111_1110 << shift);
    }
    rank
}

impl Distances {
    /// Prepares to compute h* for `problem`. Returns `None` if its states are already known not to be enumerable.
    pub fn to_goals(problem: &AnyProblem) -> Option<Distances> {
        match problem {
            AnyProblem::Puzzle(puzzle) => Distances::from_board(puzzle.goal),
            AnyProblem::Graph(graph) => {
                Some(Distances::from_sources(&CsrGraph::reversed(graph.clone()), graph, &graph.goals))
            }
            _ => Distances::from_enumeration(problem, MAX_ENUMERATED_STATES, true),
        }
    }

    /// Like [`Distances::to_goals`], for g*.
    pub fn from_starts(problem: &AnyProblem) -> Option<Distances> {
        match problem {
            AnyProblem::Puzzle(puzzle) => Distances::from_board(puzzle.start),
            AnyProblem::Graph(graph) => {
                Some(Distances::from_sources(&CsrGraph::new(graph.clone()), graph, &graph.starts))
            }
            _ => Distances::from_enumeration(problem, MAX_ENUMERATED_STATES, false),
        }
    }

    /// Computes h* for `problem` to completion.
    pub fn compute_h_star(problem: &AnyProblem) -> Result<Rc<Distances>, ValidationError> {
        Distances::to_goals(problem).ok_or(ValidationError::TooLargeToEnumerate)?.finish()
    }

    /// Prepares to compute h* (if `to_goals`) or g* over the states reachable from the starts, up to `limit` states.
    pub fn from_enumeration(problem: &AnyProblem, limit: usize, to_goals: bool) -> Option<Distances> {
        let state_graph = Some((StateGraph::new(problem.state_space().ok()?, limit), to_goals));
        Some(Distances {
            table: Table::Vertices(Vec::new()),
            state_graph,
            nearest_first: Vec::new(),
            run: None,
            is_exact: false,
        })
    }

    /// Returns the enumerated states. `None` for puzzles and graphs.
    pub fn state_graph(&self) -> Option<&StateGraph> {
        self.state_graph.as_ref().map(|(state_graph, _)| state_graph)
    }

    /// Distances from `board`. They equal the distances to `board`, because every move is reversible.
    fn from_board(board: Board) -> Option<Distances> {
        let cells = board.shape().cell_count();
        if cells > MAX_ENUMERABLE_CELLS {
            return None;
        }
        let run = Puzzle::enumerate_from(board);
        let table = Table::Boards { cells, moves: vec![UNREACHED; (1..=cells).product()] };
        Some(Distances { table, state_graph: None, nearest_first: Vec::new(), run: Some(run), is_exact: false })
    }

    fn from_sources(adjacency: &CsrGraph, graph: &Graph, sources: &[VertexId]) -> Distances {
        let run = adjacency.search_between(sources, &[], GraphHeuristic::Zero, SearchConfig::standard(Algorithm::Ucs));
        let table = Table::Vertices(vec![None; graph.vertices.len()]);
        Distances { table, state_graph: None, nearest_first: Vec::new(), run: Some(run), is_exact: false }
    }

    /// Processes about `work` states and edges. Returns `true` when finished.
    pub fn advance(&mut self, work: u32) -> bool {
        if let Some((state_graph, to_goals)) =
            self.state_graph.as_mut().filter(|(state_graph, _)| !state_graph.is_complete())
        {
            let is_finished = state_graph.advance(work);
            if !state_graph.is_complete() {
                return is_finished;
            }
            let graph = Rc::new(state_graph.to_graph());
            let distances = if *to_goals {
                Distances::from_sources(&CsrGraph::reversed(graph.clone()), &graph, &graph.goals)
            } else {
                Distances::from_sources(&CsrGraph::new(graph.clone()), &graph, &graph.starts)
            };
            *self = Distances { state_graph: self.state_graph.take(), ..distances };
        }
        let Some(run) = &mut self.run else { return true };
        let is_finished = run.advance(work).is_some();
        let end = run.step_count();
        for row in self.nearest_first.len()..end.0 as usize {
            // Breadth-first search selects nodes in generation order.
            let node = if matches!(self.table, Table::Boards { .. }) { NodeId::new(row) } else { run.closed_node(row) };
            let state = run.state(node);
            let path = run.path_info(node, Step(row as u32));
            self.nearest_first.push(state.0 as u64);
            match &mut self.table {
                Table::Boards { cells, moves } => moves[rank(state, *cells)] = path.depth as u8,
                Table::Vertices(costs) => costs[VertexId::from_state(state).index()] = Some(path.g),
            }
        }
        if is_finished {
            self.is_exact = run.is_complete();
            self.run = None;
        }
        is_finished
    }

    /// Runs the remaining computation to completion.
    pub fn finish(mut self) -> Result<Rc<Distances>, ValidationError> {
        while !self.advance(u32::MAX) {}
        if self.is_exact {
            return Ok(Rc::new(self));
        }
        match self.state_graph() {
            Some(state_graph) if !state_graph.is_complete() => Err(ValidationError::TooLargeToEnumerate),
            _ => Err(ValidationError::Overflow),
        }
    }

    /// Returns `true` if the computation has finished without overflow, so that every distance is known.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Returns the distance of `state`. `None` means infinite if [`Distances::is_exact`], and otherwise not yet
    /// reached.
    #[inline]
    pub fn get(&self, state: StateId) -> Option<Cost> {
        match &self.table {
            Table::Boards { cells, moves } => moves
                .get(rank(state, *cells))
                .filter(|&&moves| moves != UNREACHED)
                .map(|&move_count| Cost::from_integer(move_count.into())),
            Table::Vertices(costs) => {
                let index = match self.state_graph() {
                    Some(state_graph) => state_graph.index_of(state)?,
                    None => VertexId::from_state(state).index(),
                };
                *costs.get(index)?
            }
        }
    }

    /// Returns the `exact` heuristic at `state`. An infinite distance becomes 1 more than the maximum finite one, which
    /// is still consistent and orders dead ends after every node on an optimal path.
    pub fn estimate(&self, state: StateId) -> Cost {
        self.get(state).unwrap_or_else(|| {
            let max_distance =
                self.nth_nearest(self.reached_count().saturating_sub(1)).map_or(Cost::ZERO, |(_, distance)| distance);
            max_distance.checked_add(Cost::ONE).unwrap_or(Cost::MAX)
        })
    }

    /// Returns the number of states known to have a finite distance.
    pub fn reached_count(&self) -> usize {
        self.nearest_first.len()
    }

    /// Returns the reached state at `index` in order of distance, with its distance.
    #[inline]
    pub fn nth_nearest(&self, index: usize) -> Option<(StateId, Cost)> {
        let id = *self.nearest_first.get(index)?;
        let state = self.state_graph().map_or(StateId(id.into()), |state_graph| state_graph.states[id as usize]);
        Some((state, self.get(state)?))
    }

    pub fn nearest_first(&self) -> impl Iterator<Item = (StateId, Cost)> {
        (0..).map_while(|index| self.nth_nearest(index))
    }
}

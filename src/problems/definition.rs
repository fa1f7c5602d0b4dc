//! The traits that a problem implements: [`ProblemDefinition`] and [`StateSpace`].

use super::{AnyProblem, BuiltinHeuristic, Heuristic, Term, ValidationError, dyn_problem};
use crate::i18n::Message;
use crate::search::{Cost, Edge, Operator, SearchConfig, StateId, Timeline};
use std::rc::Rc;

/// How tables and narration refer to states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Always by name.
    Short,
    /// A node on CLOSED is referred to by its row number in CLOSED.
    Long,
    /// Like `Long`, and a successor is referred to by the move of the blank that generates it.
    Boards,
}

/// Static properties shared by all problems of one [`super::ProblemKind`].
#[derive(Clone, Copy, Debug)]
pub struct ProblemMetadata {
    /// The name of the default example.
    pub default_example: &'static str,
    /// The supported heuristics. The first is the default when an informed algorithm replaces an uninformed one.
    pub heuristics: &'static [BuiltinHeuristic],
    /// Formula variables in addition to the heuristics' names.
    pub formula_variables: &'static [(&'static str, Term)],
    pub has_unit_costs: bool,
    /// Whether all solutions have the same cost.
    pub has_equal_cost_solutions: bool,
    /// Whether a search for all solutions expands goal nodes, because their descendants can be solutions too.
    pub expands_goals: bool,
    /// Whether the search is drawn on a map of the problem.
    pub has_map: bool,
    /// Whether each state is a position on that map, so that the map also shows the whole state space.
    pub states_are_positions: bool,
    pub naming: Naming,
}

impl ProblemMetadata {
    /// Returns metadata with short names, no map and unit costs.
    pub const fn new(example: &'static str, heuristics: &'static [BuiltinHeuristic]) -> ProblemMetadata {
        let naming = Naming::Short;
        ProblemMetadata {
            default_example: example,
            heuristics,
            formula_variables: &[],
            has_unit_costs: true,
            has_equal_cost_solutions: false,
            expands_goals: false,
            has_map: false,
            states_are_positions: false,
            naming,
        }
    }
}

/// An editable, serializable problem, with its metadata and the names of its states and operators.
pub trait ProblemDefinition {
    fn metadata() -> ProblemMetadata
    where
        Self: Sized;

    /// Validates the problem and returns its state space.
    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError>;

    /// As [`ProblemDefinition::state_space`], for a caller that expands many states. It may take linear time to build.
    fn indexed_state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        self.state_space()
    }

    /// Returns whether the untrusted `state` is a state of this problem, or `None` if only generating it can show that.
    fn contains_state(&self, _state: StateId) -> Option<bool> {
        None
    }

    /// Returns the state that `name` denotes, if the problem can decode a name without generating the state.
    fn parse_name(&self, _name: &str) -> Option<StateId> {
        None
    }

    /// Returns the unique name of `state`, as used in files and reports.
    fn name(&self, state: StateId) -> String;

    /// Returns the name of `state` for tables and narration.
    fn short_name(&self, state: StateId) -> String {
        self.name(state)
    }

    /// Returns the name of `state` as an element of a path.
    fn path_element_name(&self, state: StateId) -> String {
        self.short_name(state)
    }

    /// Describes the operators and their preconditions.
    fn describe_operators(&self) -> Vec<Message>;

    /// Describes `operator`. Returns `None` if paths are described by their states instead.
    fn describe_operator(&self, _operator: Operator) -> Option<Message> {
        None
    }

    /// Returns the label of an edge that applies `operator`.
    fn edge_label(&self, operator: Operator) -> Option<Message> {
        self.describe_operator(operator)
    }

    /// Returns `(min, max)`: bounds on the cost of every edge.
    fn cost_range(&self) -> (Cost, Cost) {
        (Cost::ONE, Cost::ONE)
    }

    /// Returns a proven k such that `heuristic` is 0 at every goal, and decreases along an edge by at most k times the
    /// edge's cost. If k is 1, `heuristic` is consistent.
    ///
    /// A small state space needs no proof, because it is checked exhaustively.
    fn consistency_factor(&self, _heuristic: BuiltinHeuristic) -> Option<u32> {
        None
    }

    /// Returns the heuristic to use if the user has not chosen one.
    fn default_heuristic(&self) -> Option<BuiltinHeuristic> {
        None
    }

    /// Returns the approximate memory size of a copy, in units of one graph vertex.
    fn memory_size(&self) -> usize {
        1
    }

    /// Starts a search with `heuristic` and `config`. `problem` wraps `self`.
    ///
    /// Only problems with a specialized state representation override this.
    fn start_search(
        self: Rc<Self>,
        problem: &AnyProblem,
        heuristic: Heuristic,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        dyn_problem::start(problem, &heuristic, config)
    }
}

/// The successors of one state.
pub struct Expansion {
    /// In operator order.
    pub edges: Vec<Edge<StateId>>,
    /// Whether `edges` omits a successor that is too large to be represented as a state.
    pub reached_size_limit: bool,
}

/// A state space with dynamic dispatch. Every method must be deterministic.
pub trait StateSpace {
    fn starts(&self) -> Vec<StateId>;
    fn is_goal(&self, state: StateId) -> bool;
    /// Returns the outgoing edges of `state`, in operator order.
    fn successors(&self, state: StateId) -> Vec<Edge<StateId>>;

    /// Returns [`StateSpace::successors`] of `state`, and whether a size limit omitted any. A space with such a limit
    /// overrides this.
    fn expand(&self, state: StateId) -> Expansion {
        Expansion { edges: self.successors(state), reached_size_limit: false }
    }

    /// Returns `false` if this is a partial record of a space that lacks the successors of `state`.
    fn knows_successors(&self, _state: StateId) -> bool {
        true
    }

    /// Returns all goal states, or `None` if backward search is unsupported. It requires every operator to have an
    /// inverse, or else [`StateSpace::predecessors`].
    fn goals(&self) -> Option<Vec<StateId>> {
        None
    }

    /// Returns the edges into `state`, reversed, or `None` if they are the inverses of its successors.
    fn predecessors(&self, _state: StateId) -> Option<Vec<Edge<StateId>>> {
        None
    }

    /// Returns the sort key of `state` for the `by_name` successor order and for tie-breaking by name.
    fn name_order(&self, state: StateId) -> u128 {
        state.0
    }

    /// Returns the value of `heuristic` at `state`. Never called with `Zero` or `Exact`, which all problems share.
    fn estimate(&self, _heuristic: BuiltinHeuristic, _state: StateId) -> Cost {
        Cost::ZERO
    }

    /// The estimated time of [`StateSpace::successors`] and [`StateSpace::is_goal`], in nanoseconds per step or
    /// successor. It scales the default work limit.
    fn work_unit_nanos(&self) -> u32 {
        80
    }

    /// The estimated time of [`StateSpace::estimate`], in nanoseconds. It scales the default work limit.
    fn estimate_nanos(&self, _heuristic: BuiltinHeuristic) -> u32 {
        30
    }
}

/// Returns an edge of cost 1.
pub(super) fn unit_edge(to: StateId, operator: usize) -> Edge<StateId> {
    Edge { to, cost: Cost::ONE, operator: Operator(operator as u32) }
}

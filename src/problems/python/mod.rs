//! A problem and a heuristic that a user has written in Python.
//!
//! Each is only source text until it is bound to the values that a job has recorded, or to a live interpreter.

mod enumerated_space;
pub mod source_summary;
pub mod state_text;

use super::definition::Expansion;
use super::edge_label::format_edge_label;
use super::{
    AnyProblem, BuiltinHeuristic, Heuristic, MAX_ENUMERATED_STATES, Naming, ProblemDefinition, ProblemMetadata,
    StateGraph, StateSpace, ValidationError, dyn_problem,
};
use crate::i18n::Message;
use crate::python::{Binding, JobResult, Source};
use crate::search::{Algorithm, Cost, Edge, Operator, SearchConfig, StateId, Timeline};
use enumerated_space::EnumeratedSpace;
use state_text::{MAX_SHORT_NAME_CHARS, format_single_line};
use std::rc::Rc;

/// The estimated time of Python's share of a step or a successor, and of one heuristic value, in nanoseconds.
pub const WORK_UNIT_NANOS: u32 = 4_000;
pub const ESTIMATE_NANOS: u32 = 1_000;

/// The state space of a Python problem, which also knows the names of its states and actions.
pub trait PythonSpace: StateSpace {
    fn name(&self, state: StateId) -> Option<String>;
    fn action(&self, operator: Operator) -> Option<String>;

    /// Returns the minimum and maximum cost of an edge, or `None` unless every edge is known.
    fn cost_range(&self) -> Option<(Cost, Cost)> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonProblem {
    pub source: Source,
    pub space: Binding<Rc<dyn PythonSpace>>,
}

impl PythonProblem {
    pub fn new(source: impl Into<Source>) -> PythonProblem {
        PythonProblem { source: source.into(), space: Binding::default() }
    }

    /// Returns `true` if the source has a `def` of the optional heuristic, in either style. It does not run the source.
    pub fn declares_heuristic(&self) -> bool {
        let mut definitions = self.source.lines().filter_map(|line| line.trim_start().strip_prefix("def "));
        definitions.any(|rest| matches!(rest.split('(').next().map(str::trim), Some("heuristic" | "h")))
    }

    pub fn bind(&self, space: Rc<dyn PythonSpace>) -> PythonProblem {
        PythonProblem { source: self.source.clone(), space: Binding(Some(space)) }
    }

    /// Returns this bound problem with `graph`, its complete enumeration, which gives its goals and costs.
    pub fn with_enumeration(&self, graph: Rc<StateGraph>) -> PythonProblem {
        match self.space.0.clone() {
            Some(space) => self.bind(Rc::new(EnumeratedSpace::new(space, graph))),
            None => self.clone(),
        }
    }

    /// Returns the name of `operator` on one line of at most `max_chars` characters, or `None` if it is blank.
    pub fn format_action(&self, operator: Operator, max_chars: usize) -> Option<String> {
        let action = format_single_line(&self.space.0.as_ref()?.action(operator)?, max_chars);
        (!action.is_empty()).then_some(action)
    }
}

impl ProblemDefinition for PythonProblem {
    fn metadata() -> ProblemMetadata {
        let heuristics = &[BuiltinHeuristic::Problem, BuiltinHeuristic::Exact, BuiltinHeuristic::Zero];
        ProblemMetadata { has_unit_costs: false, naming: Naming::Long, ..ProblemMetadata::new("hanoi", heuristics) }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        match self.space.0.clone() {
            Some(space) => Ok(space),
            None => Err(ValidationError::NeedsPython),
        }
    }

    fn contains_state(&self, state: StateId) -> Option<bool> {
        Some(self.space.0.as_ref().is_some_and(|space| space.name(state).is_some()))
    }

    fn name(&self, state: StateId) -> String {
        self.space.0.as_ref().and_then(|space| space.name(state)).unwrap_or_else(|| "?".into())
    }

    fn short_name(&self, state: StateId) -> String {
        match format_single_line(&self.name(state), MAX_SHORT_NAME_CHARS) {
            name if name.is_empty() => "\"\"".into(),
            name => name,
        }
    }

    fn describe_operators(&self) -> Vec<Message> {
        vec![Message::new("python.operators")]
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        self.format_action(operator, MAX_SHORT_NAME_CHARS).map(Message::verbatim)
    }

    /// An operator does not determine the cost, so the label has only the action.
    fn edge_label(&self, operator: Operator) -> Option<Message> {
        let action = self.format_action(operator, MAX_SHORT_NAME_CHARS)?;
        Some(Message::verbatim(format_edge_label(Some(&action), Cost::ONE)))
    }

    fn cost_range(&self) -> (Cost, Cost) {
        self.space.0.as_ref().and_then(|space| space.cost_range()).unwrap_or((Cost::ZERO, Cost::MAX_INPUT))
    }

    /// The code gives neither the goals nor the predecessors, so a bidirectional search enumerates the space first.
    fn start_search(
        self: Rc<Self>,
        problem: &AnyProblem,
        heuristic: Heuristic,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        if config.strategy.algorithm != Algorithm::Bidirectional {
            return dyn_problem::start(problem, &heuristic, config);
        }
        let graph = StateGraph::enumerate(problem.state_space()?, MAX_ENUMERATED_STATES).ok_or_else(|| {
            ValidationError::Custom(Message::new("python_problem.bidirectional_too_large").count(MAX_ENUMERATED_STATES))
        })?;
        dyn_problem::start(&self.with_enumeration(Rc::new(graph)).into(), &heuristic, config)
    }
}

/// Returns h at a state, or `None` if it was not recorded.
pub type EstimateFunction = Rc<dyn Fn(StateId) -> Option<Cost>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonHeuristic {
    pub source: Source,
    pub function: Binding<EstimateFunction>,
}

impl PythonHeuristic {
    pub fn new(source: impl Into<Source>) -> PythonHeuristic {
        PythonHeuristic { source: source.into(), function: Binding::default() }
    }

    pub fn bind(&self, function: EstimateFunction) -> PythonHeuristic {
        PythonHeuristic { source: self.source.clone(), function: Binding(Some(function)) }
    }
}

/// A recorded state space. A state that the job did not expand has no successors, and counts as cut off.
impl StateSpace for JobResult {
    fn starts(&self) -> Vec<StateId> {
        self.space.id_at(0).into_iter().collect()
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.space.is_goal(state)
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        self.expand(state).edges
    }

    fn expand(&self, state: StateId) -> Expansion {
        let edges = self.space.successors(state);
        Expansion { reached_size_limit: edges.is_none(), edges: edges.unwrap_or_default() }
    }

    fn knows_successors(&self, state: StateId) -> bool {
        self.space.successors(state).is_some()
    }

    fn name_order(&self, state: StateId) -> u128 {
        self.space.name_rank(state).map_or(u128::MAX, u128::from)
    }

    fn estimate(&self, _: BuiltinHeuristic, state: StateId) -> Cost {
        self.problem_estimates.get(&state).copied().unwrap_or(Cost::MAX)
    }

    fn work_unit_nanos(&self) -> u32 {
        WORK_UNIT_NANOS
    }

    fn estimate_nanos(&self, _: BuiltinHeuristic) -> u32 {
        ESTIMATE_NANOS
    }
}

impl PythonSpace for JobResult {
    fn name(&self, state: StateId) -> Option<String> {
        self.space.name(state).map(String::from)
    }

    fn action(&self, operator: Operator) -> Option<String> {
        self.space.action(operator).map(String::from)
    }
}

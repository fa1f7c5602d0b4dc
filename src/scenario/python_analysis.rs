//! The computations of the `Check` and `Enumerate` jobs. The sandbox runs each with live Python functions, and the page
//! repeats it with the recorded values.

use super::{Scenario, ScenarioError};
use crate::analysis::HeuristicCheck;
use crate::problems::graph::VertexId;
use crate::problems::python::PythonHeuristic;
use crate::problems::{AnyProblem, Evaluator, Heuristic, MAX_SMALL_SPACE_STATES, StateGraph, ValidationError};
use crate::python::JobKind;
use crate::search::{Algorithm, Cost};

/// Returns a scenario of `problem` and `heuristic`, bound to its job of `kind`. All its other settings are defaults, so
/// that one job serves every algorithm and textbook.
///
/// # Errors
///
/// As [`Scenario::bind`].
pub fn bind_analysis(problem: &AnyProblem, heuristic: &Heuristic, kind: JobKind) -> Result<Scenario, ScenarioError> {
    let mut scenario = Scenario::new(problem.clone(), Algorithm::Astar);
    scenario.set_heuristic(heuristic.clone());
    scenario.bind(kind)
}

/// Returns `true` if analysing `heuristic` on `problem` runs Python.
pub fn needs_python(problem: &AnyProblem, heuristic: &Heuristic) -> bool {
    problem.python().is_some() || matches!(heuristic, Heuristic::Python(_))
}

/// Returns the user's Python heuristic in `scenario`: the selected one, or else the one in the editor.
pub fn find_user_heuristic(scenario: &Scenario) -> Option<Heuristic> {
    let draft = || scenario.code.heuristic.clone().map(PythonHeuristic::new);
    scenario.python_heuristic.clone().or_else(draft).map(Heuristic::Python)
}

/// Returns the computation of a [`JobKind::Check`] job for the bound `scenario`.
///
/// It evaluates the heuristic at every state that it examines, even after it has found a counterexample.
pub fn create_check(scenario: &Scenario) -> HeuristicCheck {
    HeuristicCheck::new(&scenario.problem, scenario.selected_heuristic())
}

/// A state space of at most [`MAX_SMALL_SPACE_STATES`] states.
pub struct SmallSpace {
    /// The reachable states. `None` for a graph problem, whose states are all its vertices.
    pub graph: Option<StateGraph>,
    /// The value of the heuristic at each state.
    pub estimates: Vec<Cost>,
}

/// Runs the computation of a [`JobKind::Enumerate`] job for the bound `scenario`. Returns `Ok(None)`, without
/// evaluating the heuristic, if the state space is too large.
pub fn enumerate_small_space(scenario: &Scenario) -> Result<Option<SmallSpace>, ValidationError> {
    let problem = &scenario.problem;
    let (graph, states) = match problem.state_graph() {
        Some(graph) if graph.vertices.len() > MAX_SMALL_SPACE_STATES => return Ok(None),
        Some(graph) => (None, graph.vertex_ids().map(VertexId::state).collect()),
        None => {
            let Some(graph) = StateGraph::enumerate(problem.state_space()?, MAX_SMALL_SPACE_STATES) else {
                return Ok(None);
            };
            let states = graph.states.clone();
            (Some(graph), states)
        }
    };
    let evaluator = Evaluator::new(problem, &scenario.selected_heuristic())?;
    let estimates: Option<Vec<Cost>> = states.into_iter().map(|state| evaluator.h(state)).collect();
    Ok(Some(SmallSpace { graph, estimates: estimates.ok_or(ValidationError::Overflow)? }))
}

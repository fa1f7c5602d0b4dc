//! Builds the graph scenario that takes the same steps as an enumerated Python problem.

use crate::i18n::Message;
use crate::layout::graph::compute_fresh_positions;
use crate::problems::graph::{Graph, GraphEdit, MAX_NAME_LENGTH};
use crate::problems::python::state_text::format_single_line;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, ProblemKind, StateGraph};
use crate::scenario::{CodeDrafts, Scenario};
use crate::search::{Cost, Formula, Named, StateId};
use crate::sort::CompactSort;
use crate::state::space_enumeration::EnumeratedProblem;
use std::rc::Rc;

/// The length of a vertex name's numeric prefix, with its separator.
const MAX_PREFIX_CHARS: usize = "2500: ".len();

/// Returns the heuristic of `scenario` whose values become the graph's h table.
pub fn select_table_heuristic(scenario: &Scenario) -> Heuristic {
    let has_own_heuristic = scenario.uses_heuristic(BuiltinHeuristic::Problem)
        || scenario.problem.python().is_some_and(|problem| problem.declares_heuristic());
    match scenario.effective_heuristic() {
        python @ Heuristic::Python(_) => python,
        _ if has_own_heuristic => BuiltinHeuristic::Problem.into(),
        _ => BuiltinHeuristic::Zero.into(),
    }
}

/// Returns a valid vertex name for each of `states`. The names are distinct and sort as the states' own names do, which
/// rules by name rely on. If the names on one line would not, each gets its rank as a prefix.
fn create_vertex_names(problem: &AnyProblem, states: &[StateId]) -> Vec<String> {
    let mut by_name: Vec<(String, usize)> = states.iter().map(|&state| problem.name(state)).zip(0..).collect();
    by_name.compact_sort();
    for (name, _) in &mut by_name {
        *name = format_single_line(name, MAX_NAME_LENGTH - MAX_PREFIX_CHARS);
    }
    let is_valid = by_name.iter().all(|(name, _)| !name.is_empty()) && by_name.is_sorted_by(|a, b| a.0 < b.0);
    let digit_count = states.len().to_string().len();
    let mut names = vec![String::new(); states.len()];
    for ((name, index), rank) in by_name.into_iter().zip(1..) {
        names[index] = if is_valid { name } else { format!("{rank:0digit_count$}: {name}").trim_end().into() };
    }
    names
}

fn build_graph(problem: &AnyProblem, state_graph: &StateGraph, estimates: &[Cost]) -> Result<Graph, Message> {
    let mut graph = state_graph.to_graph();
    let names = create_vertex_names(problem, &state_graph.states);
    for ((vertex, name), &h) in graph.vertices.iter_mut().zip(names).zip(estimates) {
        vertex.name = name;
        vertex.h = h.min(Cost::MAX_INPUT);
    }
    for (edge, source_edge) in graph.edges.iter_mut().zip(&state_graph.edges) {
        let action = problem.python().and_then(|problem| problem.format_action(source_edge.operator, MAX_NAME_LENGTH));
        edge.action = action.map(Rc::new);
    }
    graph.adopt_h_table();
    graph.apply(GraphEdit::SetPositions(compute_fresh_positions(&graph))).map_err(|error| error.message())?;
    Ok(graph)
}

/// Returns the text of `formula` with the h table in place of the problem's own heuristic.
fn rename_own_heuristic(formula: &Formula) -> String {
    formula.text().to_ascii_lowercase().replace(BuiltinHeuristic::Problem.name(), BuiltinHeuristic::Table.name())
}

/// Returns `scenario` on the graph of `enumerated`, with no Python. A user's search is replaced with its reference.
///
/// `enumerated` must have the heuristic of [`select_table_heuristic`].
pub fn convert_scenario(scenario: &Scenario, enumerated: &EnumeratedProblem) -> Result<Scenario, Message> {
    let EnumeratedProblem { problem, heuristic, graph, estimates, .. } = enumerated;
    if *heuristic != BuiltinHeuristic::Problem && scenario.uses_heuristic(BuiltinHeuristic::Problem) {
        return Err(Message::new("conversion.two_heuristics"));
    }
    let state_graph = graph.as_ref().ok_or_else(|| Message::new("python.not_run"))?;
    let mut converted = Scenario {
        problem: build_graph(problem, state_graph, estimates)?.into(),
        user_search: None,
        code: CodeDrafts::default(),
        ..scenario.clone()
    };
    converted.set_heuristic(match scenario.effective_heuristic() {
        Heuristic::Named(BuiltinHeuristic::Problem) | Heuristic::Python(_) => BuiltinHeuristic::Table.into(),
        Heuristic::Formula(h) => {
            ProblemKind::Graph.parse_h(&rename_own_heuristic(&h)).map_err(|error| error.message())?
        }
        named => named,
    });
    let f = scenario.strategy.formula().map(|f| ProblemKind::Graph.parse_f(&rename_own_heuristic(&f)));
    converted.strategy.f = f.transpose().map_err(|error| error.message())?;
    converted.strategy.picks.clear();
    Ok(converted)
}

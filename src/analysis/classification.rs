//! A fast classification of a heuristic as admissible or consistent.

use super::{HeuristicCheck, HeuristicClass, Overestimate, formula_bounds};
use crate::problems::graph::{Graph, VertexId};
use crate::problems::{AnyProblem, BuiltinHeuristic, Distances, Evaluator, Heuristic, Term};
use crate::search::Cost;

/// The number of states examined when there is no proof: those nearest the puzzle's goal, or a whole space this small.
const SAMPLE_STATE_COUNT: usize = 200;

impl HeuristicClass {
    /// Classifies `heuristic` on `problem`. A graph is checked exhaustively, and other problems by proof and then by
    /// sampling.
    pub fn classify(problem: &AnyProblem, heuristic: impl Into<Heuristic>) -> HeuristicClass {
        match (problem, heuristic.into()) {
            (_, Heuristic::Named(BuiltinHeuristic::Zero)) => HeuristicClass::Zero,
            (AnyProblem::Graph(graph), heuristic) => {
                classify_on_graph(problem, graph, &heuristic).unwrap_or(HeuristicClass::Unknown)
            }
            (_, heuristic) => match formula_bounds::classify(problem, &heuristic) {
                HeuristicClass::Unknown => classify_by_sampling(problem, heuristic).unwrap_or(HeuristicClass::Unknown),
                proved => proved,
            },
        }
    }
}

fn classify_by_sampling(problem: &AnyProblem, heuristic: Heuristic) -> Option<HeuristicClass> {
    // The exact heuristic would enumerate every board, which is too slow for a sample.
    if problem.kind().bind_h(&heuristic).ok()?.inputs().any(|term| term == Term::Named(BuiltinHeuristic::Exact)) {
        return None;
    }
    Some(HeuristicCheck::near_goal(problem, heuristic, SAMPLE_STATE_COUNT).finish().ok()?.to_class(problem))
}

fn classify_on_graph(problem: &AnyProblem, graph: &Graph, heuristic: &Heuristic) -> Option<HeuristicClass> {
    let evaluator = Evaluator::new(problem, heuristic).ok()?;
    let values: Vec<Cost> = graph.vertex_ids().map(|vertex| evaluator.h(vertex.state())).collect::<Option<_>>()?;
    let h = |vertex: VertexId| values[vertex.index()];
    if values.iter().all(|&h| h == Cost::ZERO) {
        return Some(HeuristicClass::Zero);
    }
    // A consistent heuristic is the common case, and it is recognised without computing h*.
    if graph.goals.iter().all(|&goal| h(goal) == Cost::ZERO)
        && graph
            .directed_edges()
            .all(|(from, to, edge)| h(from).saturating_sub(h(to)) <= graph.edges[edge.index()].cost)
    {
        return Some(HeuristicClass::Consistent);
    }
    let h_star = Distances::compute_h_star(problem).ok()?;
    let overestimates = h_star.nearest_first().filter(|&(state, limit)| h(VertexId::from_state(state)) > limit);
    Some(match overestimates.min_by_key(|&(state, limit)| (limit, state)) {
        Some((state, h_star)) => HeuristicClass::Inadmissible(Overestimate {
            state: problem.name(state),
            h: h(VertexId::from_state(state)),
            h_star,
        }),
        None => HeuristicClass::Admissible,
    })
}

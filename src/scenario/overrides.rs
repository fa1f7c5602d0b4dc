//! Overrides of a scenario's fields, given as text, as on the command line.

use super::json_cursor::{JsonCursor, excerpt, find_by_name, parse_heuristic};
use super::json_writer::{Layout, to_json_text};
use super::{Location, Scenario, ScenarioError, ScenarioErrorKind, problems};
use crate::problems::AnyProblem;
use crate::problems::graph::{Graph, VertexId};
use crate::problems::puzzle::Board;
use crate::search::Named;
use serde_json::Value;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct ScenarioOverrides {
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub f: Option<String>,
    pub textbook: Option<String>,
    pub starts: Vec<String>,
    pub goals: Vec<String>,
}

fn find_vertices(graph: &Graph, names: &[String]) -> Result<Vec<VertexId>, ScenarioErrorKind> {
    let mut ids = Vec::new();
    for name in names {
        match graph.find_vertex(name) {
            None => return Err(ScenarioErrorKind::UnknownName(excerpt(name))),
            Some(id) if ids.contains(&id) => return Err(ScenarioErrorKind::DuplicateName(excerpt(name))),
            Some(id) => ids.push(id),
        }
    }
    Ok(ids)
}

fn parse_board_override(texts: &[String], current: Board) -> Result<Board, ScenarioErrorKind> {
    match texts {
        [] => Ok(current),
        [text] => Board::parse(text, Some(current.shape())).map_err(ScenarioErrorKind::Board),
        _ => Err(ScenarioErrorKind::TooMany { limit: 1 }),
    }
}

/// Returns `problem` with its JSON fields `start` and `goal` replaced by `endpoints`. An empty slice leaves its field
/// unchanged.
fn override_endpoints(problem: &AnyProblem, endpoints: [&[String]; 2]) -> Result<AnyProblem, ScenarioError> {
    let overrides =
        [("start", "--start"), ("goal", "--goal")].into_iter().zip(endpoints).filter(|(_, texts)| !texts.is_empty());
    let Some(((_, last_option), _)) = overrides.clone().next_back() else { return Ok(problem.clone()) };
    let json = to_json_text(&problems::ProblemJson(problem), |_, _| Layout::Compact);
    let mut fields: Value = serde_json::from_str(&json).expect("a problem is written as JSON");
    for ((key, option), texts) in overrides {
        let [text] = texts else {
            return Err(ScenarioError::at_field(option, ScenarioErrorKind::TooMany { limit: 1 }));
        };
        fields[key] = text.as_str().into();
    }
    let option = |location| if location == Location::Field("start".into()) { "--start" } else { last_option };
    problems::read(JsonCursor::root(&fields))
        .map_err(|error| ScenarioError::at_field(option(error.location), error.kind))
}

impl ScenarioOverrides {
    /// Applies the overrides to `scenario`. A new algorithm keeps those options of the old one that it supports.
    pub fn apply(&self, mut scenario: Scenario) -> Result<Scenario, ScenarioError> {
        let error_at = |option: &'static str| move |kind| ScenarioError::at_field(option, kind);
        if let Some(name) = &self.algorithm {
            scenario.set_strategy(
                scenario.strategy.with_algorithm(find_by_name(name, Named::all()).map_err(error_at("--strategy"))?),
            );
        }
        if let Some(name) = &self.heuristic {
            let algorithm = scenario.strategy.algorithm;
            if !algorithm.supports_heuristic() {
                return Err(error_at("--heuristic")(ScenarioErrorKind::UnsupportedOption {
                    option: "heuristic",
                    algorithm,
                }));
            }
            scenario.set_heuristic(parse_heuristic(name, scenario.problem.kind()).map_err(error_at("--heuristic"))?);
        }
        if let Some(text) = &self.f {
            let algorithm = scenario.strategy.algorithm;
            if !algorithm.supports_f() {
                return Err(error_at("--f")(ScenarioErrorKind::UnsupportedOption { option: "f", algorithm }));
            }
            scenario.strategy.f = Some(
                scenario.problem.kind().parse_f(text).map_err(ScenarioErrorKind::Formula).map_err(error_at("--f"))?,
            );
        }
        if let Some(name) = &self.textbook {
            scenario.textbook = find_by_name(name, Named::all()).map_err(error_at("--textbook"))?;
        }
        match &mut scenario.problem {
            AnyProblem::Puzzle(puzzle) => {
                let puzzle = Rc::make_mut(puzzle);
                puzzle.start = parse_board_override(&self.starts, puzzle.start).map_err(error_at("--start"))?;
                puzzle.goal = parse_board_override(&self.goals, puzzle.goal).map_err(error_at("--goal"))?;
                let (start, goal) = (puzzle.start.shape(), puzzle.goal.shape());
                if start != goal {
                    return Err(error_at("")(ScenarioErrorKind::ShapeMismatch { start, goal }));
                }
            }
            AnyProblem::Graph(graph) => {
                let graph = Rc::make_mut(graph);
                if !self.starts.is_empty() {
                    graph.starts = find_vertices(graph, &self.starts).map_err(error_at("--start"))?;
                }
                if !self.goals.is_empty() {
                    graph.set_goals(find_vertices(graph, &self.goals).map_err(error_at("--goal"))?);
                }
            }
            other => *other = override_endpoints(other, [&self.starts, &self.goals])?,
        }
        Ok(scenario)
    }
}

//! A summary of a problem's goal, for screens that do not show the problem's editor.

use super::algebra::Endpoint;
use super::conditional_puzzle::{GoalCondition, Line};
use super::numeric_condition::NumericCondition;
use super::{AnyProblem, ProblemDefinition};
use crate::i18n::Message;
use crate::search::StateId;

/// The maximum number of goal vertices that a summary names.
const MAX_GOAL_NAMES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum GoalSummary {
    /// The only goal state, which is clearer as a thumbnail than as text.
    State(StateId),
    Text(Message),
}

fn describe_condition(key: &'static str, condition: NumericCondition) -> Message {
    Message::new(key).with_message("operator", Message::from_variant("sign", condition.operator)).count(condition.value)
}

impl GoalSummary {
    /// Returns the summary of the goal of `problem`, or `None` if it has no goal yet.
    pub fn from_problem(problem: &AnyProblem) -> Option<GoalSummary> {
        let text = match problem {
            AnyProblem::Puzzle(puzzle) => return Some(GoalSummary::State(puzzle.goal.state())),
            AnyProblem::ConditionalPuzzle(puzzle) => match &puzzle.goal {
                GoalCondition::Every(Line::Row(row), condition) => {
                    describe_condition("goal.row", *condition).with("row", row + 1)
                }
                GoalCondition::Every(Line::Column(column), condition) => {
                    describe_condition("goal.column", *condition).with("column", column + 1)
                }
                pattern @ GoalCondition::Pattern(_) => Message::verbatim(pattern.to_text(puzzle.start.shape())),
            },
            AnyProblem::Graph(graph) if graph.goals.is_empty() => return None,
            AnyProblem::Graph(graph) if graph.goals.len() > MAX_GOAL_NAMES => {
                Message::new("goal.any_vertex").count(graph.goals.len())
            }
            AnyProblem::Graph(graph) => {
                let names = graph.goals.iter().map(|&goal| Message::verbatim(&graph.vertex(goal).name));
                Message::joined(names.collect(), "join.list")
            }
            AnyProblem::Maze(maze) => Message::verbatim(maze.goal?),
            AnyProblem::Salesman(_) => Message::new("goal.tour"),
            AnyProblem::Missionaries(_) => Message::new("goal.crossed"),
            AnyProblem::Python(_) => Message::verbatim("is_goal(state)"),
            AnyProblem::Monkey(_) => Message::new("goal.bananas"),
            AnyProblem::Queens(queens) => Message::new("goal.queens").count(queens.size),
            AnyProblem::Jugs(jugs) => Message::new("goal.volume").count(jugs.goal),
            AnyProblem::Family(family) => describe_condition("goal.age", family.age),
            AnyProblem::Algebra(algebra) => {
                Message::verbatim(algebra.short_name(algebra.endpoint_state(Endpoint::Target)))
            }
        };
        Some(GoalSummary::Text(text))
    }
}

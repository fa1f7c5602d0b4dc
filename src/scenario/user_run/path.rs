//! Validates the path that a user's search returned.

use super::states::StateValidator;
use crate::i18n::{Lang, Message};
use crate::problems::text_input::excerpt;
use crate::problems::{AnyProblem, StateSpace, ValidationError};
use crate::python::ReturnedPath;
use crate::search::{Cost, Operator, StateId};

/// A path along the edges of a problem, from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidPath {
    /// Each state, with the cost of the path up to it. Never empty.
    pub steps: Vec<(StateId, Cost)>,
}

impl ValidPath {
    pub fn cost(&self) -> Cost {
        self.steps.last().map_or(Cost::ZERO, |&(_, g)| g)
    }

    /// The states from the start to the goal.
    pub fn states(&self) -> impl ExactSizeIterator<Item = StateId> {
        self.steps.iter().map(|&(state, _)| state)
    }
}

/// The first fault of a returned path. An `index` is the zero-based position in the returned list, and a string is the
/// name of a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum PathError {
    /// The element is neither a state nor an applicable action.
    InvalidElement {
        index: usize,
        text: String,
    },
    /// The path begins with `first`, which is neither a start nor a successor of one.
    WrongStart {
        first: String,
        start: String,
    },
    /// The path leads from a goal to a start.
    Reversed,
    NoEdge {
        index: usize,
        from: String,
        to: String,
    },
    NotGoal {
        last: String,
    },
    /// The problem is invalid, or the cost of the path overflows.
    Problem(ValidationError),
}

impl PathError {
    pub fn message(&self) -> Message {
        match self {
            PathError::InvalidElement { index, text } => {
                Message::new("user_run.path.invalid_element").count(index + 1).with("text", excerpt(text))
            }
            PathError::WrongStart { first, start } => {
                Message::new("user_run.path.wrong_start").with("first", first).with("start", start)
            }
            PathError::Reversed => Message::new("user_run.path.reversed"),
            PathError::NoEdge { index, from, to } => {
                Message::new("user_run.path.no_edge").count(index + 1).with("from", from).with("to", to)
            }
            PathError::NotGoal { last } => Message::new("user_run.path.not_goal").with("last", last),
            PathError::Problem(error) => error.message(),
        }
    }
}

/// Returns the least cost of an edge from `from` to `to`, among those of `operator` if that is given.
fn find_edge_cost(space: &dyn StateSpace, from: StateId, to: StateId, operator: Option<Operator>) -> Option<Cost> {
    let edges = space.successors(from).into_iter();
    let edges = edges.filter(|edge| edge.to == to && operator.is_none_or(|operator| edge.operator == operator));
    edges.map(|edge| edge.cost).min()
}

/// Checks that `returned` leads along the edges of `problem` from a start to a goal, and computes its real cost.
///
/// A list of states may omit the start, and takes the cheapest of parallel edges. Returns `None` if the search reported
/// that there is no solution, which an empty list does unless a start is a goal.
pub fn validate_path(problem: &AnyProblem, returned: &ReturnedPath) -> Result<Option<ValidPath>, PathError> {
    let space = problem.definition().indexed_state_space().map_err(PathError::Problem)?;
    let starts = space.starts();
    let mut validator = StateValidator::new(problem, space.clone());
    let (start, first_index, moves): (_, usize, Vec<(Option<Operator>, StateId)>) = match returned {
        ReturnedPath::NoSolution => return Ok(None),
        ReturnedPath::InvalidElement { index, text } => {
            return Err(PathError::InvalidElement { index: *index as usize, text: text.clone() });
        }
        ReturnedPath::Actions { start, steps } => {
            (*start, 0, steps.iter().map(|&(operator, state)| (Some(operator), state)).collect())
        }
        ReturnedPath::States(states) => {
            let Some((&first, &last)) = states.first().zip(states.last()) else {
                let goal = starts.iter().find(|&&start| space.is_goal(start));
                return Ok(goal.map(|&goal| ValidPath { steps: vec![(goal, Cost::ZERO)] }));
            };
            if !starts.contains(&first) && starts.contains(&last) && validator.contains(first) && space.is_goal(first) {
                return Err(PathError::Reversed);
            }
            let omitted_start = || {
                let costs =
                    starts.iter().filter_map(|&start| Some((find_edge_cost(&*space, start, first, None)?, start)));
                costs.min().map(|(_, start)| start)
            };
            let start = if starts.contains(&first) { None } else { omitted_start() };
            let first_index = usize::from(start.is_none());
            (start.unwrap_or(first), first_index, states[first_index..].iter().map(|&state| (None, state)).collect())
        }
    };
    let mut format_name = |state| if validator.contains(state) { problem.short_name(state) } else { "?".into() };
    if !starts.contains(&start) {
        let expected = starts.first().map(|&start| problem.short_name(start)).unwrap_or_default();
        return Err(PathError::WrongStart { first: format_name(start), start: expected });
    }
    let mut steps = vec![(start, Cost::ZERO)];
    let (mut from, mut g) = steps[0];
    for (index, (operator, to)) in (first_index..).zip(moves) {
        let Some(cost) = find_edge_cost(&*space, from, to, operator) else {
            return Err(PathError::NoEdge { index, from: problem.short_name(from), to: format_name(to) });
        };
        (from, g) = (to, g.checked_add(cost).ok_or(PathError::Problem(ValidationError::Overflow))?);
        steps.push((from, g));
    }
    if space.is_goal(from) {
        Ok(Some(ValidPath { steps }))
    } else if steps.len() == 1 && matches!(returned, ReturnedPath::Actions { .. }) {
        Ok(None)
    } else {
        Err(PathError::NotGoal { last: problem.short_name(from) })
    }
}

//! The misconceptions by which a search with correct expansions returns a path other than the one that it found.

use super::Misconception;
use super::matcher::{IndexedTrace, StateIndex};
use crate::python::ReturnedPath;
use crate::search::{Operator, StateId};

/// When a table of parents is written for a successor.
#[derive(Clone, Copy)]
enum ParentUpdate {
    FirstGeneration,
    UntilExpanded,
    EveryGeneration,
}

/// Returns the misconceptions that build `path` from the expansions of `trace`.
pub fn find_construction_mistakes(trace: &IndexedTrace, path: &ReturnedPath) -> Vec<Misconception> {
    let Some(states) = index_states(trace, path).filter(|states| !states.is_empty()) else { return Vec::new() };
    let goal = states.last().copied().filter(|&last| trace.state(last).is_goal);
    let is_expansion_order = states[..states.len() - usize::from(goal.is_some())] == trace.expansions;
    let follows_table = |update| goal.is_some() && follows_parent_table(trace, &states, update);
    let is_overwritten = follows_table(ParentUpdate::UntilExpanded) || follows_table(ParentUpdate::EveryGeneration);
    let mistakes = [
        is_expansion_order.then_some(Misconception::OrderAsPath),
        is_overwritten.then_some(Misconception::OverwrittenParent),
        follows_table(ParentUpdate::FirstGeneration).then_some(Misconception::ParentNotUpdated),
    ];
    mistakes.into_iter().flatten().collect()
}

/// Returns `true` if overwriting a state's parent at every generation leads from a goal of `trace` into a cycle.
pub fn has_overwritten_parent_cycle(trace: &IndexedTrace) -> bool {
    let parents = build_parent_table(trace, ParentUpdate::EveryGeneration);
    let goal = (0..parents.len() as StateIndex).find(|&state| trace.state(state).is_goal);
    std::iter::successors(goal, |&state| parents[state as usize]).nth(parents.len()).is_some()
}

/// Returns `true` if each of `states` has its predecessor as its parent, in a table that `update` maintains.
fn follows_parent_table(trace: &IndexedTrace, states: &[StateIndex], update: ParentUpdate) -> bool {
    let parents = build_parent_table(trace, update);
    trace.starts.contains(&states[0])
        && states.array_windows().all(|&[parent, child]| parents[child as usize] == Some(parent))
}

/// Returns the parent of each state after the expansions of `trace`, in a table that `update` maintains.
fn build_parent_table(trace: &IndexedTrace, update: ParentUpdate) -> Vec<Option<StateIndex>> {
    let mut parents: Vec<Option<StateIndex>> = vec![None; trace.states.len()];
    let mut is_expanded = vec![false; trace.states.len()];
    for &state in &trace.expansions {
        is_expanded[state as usize] = true;
        for child in trace.edges(state).iter().map(|edge| edge.to as usize) {
            let is_written = match update {
                ParentUpdate::FirstGeneration => parents[child].is_none(),
                ParentUpdate::UntilExpanded => !is_expanded[child],
                ParentUpdate::EveryGeneration => true,
            };
            if is_written {
                parents[child] = Some(state);
            }
        }
    }
    parents
}

/// Returns the paths that `path` would have been without a misconception, each with that misconception.
pub fn list_repaired_paths(trace: &IndexedTrace, path: &ReturnedPath) -> Vec<(Misconception, ReturnedPath)> {
    let mut repairs = Vec::new();
    let reversed = match path {
        ReturnedPath::States(states) => Some(states.iter().rev().copied().collect()),
        ReturnedPath::Actions { start, steps } => apply_operators(trace, *start, steps.iter().rev().map(|step| step.0)),
        _ => None,
    };
    repairs.extend(reversed.map(|states| (Misconception::ReversedPath, states)));
    let states = index_states(trace, path).unwrap_or_default();
    let last_edges = states.last().map_or(&[][..], |&last| trace.edges(last));
    for goal in last_edges.iter().map(|edge| &edge.to).filter(|&&state| trace.state(state).is_goal) {
        let indices = states.iter().chain([goal]);
        repairs.push((Misconception::MissingGoal, indices.map(|&index| trace.state(index).id).collect()));
    }
    repairs.into_iter().map(|(misconception, states)| (misconception, ReturnedPath::States(states))).collect()
}

/// Returns the states that `operators` lead through from `start`, if each applies to an expanded state.
fn apply_operators(
    trace: &IndexedTrace,
    start: StateId,
    operators: impl Iterator<Item = Operator>,
) -> Option<Vec<StateId>> {
    let mut index = trace.find_state(start)?;
    let mut states = vec![start];
    for operator in operators {
        index = trace.edges(index).iter().find(|edge| edge.operator == operator)?.to;
        states.push(trace.state(index).id);
    }
    Some(states)
}

/// Returns the states of `path`, or `None` unless `trace` has indexed them all.
fn index_states(trace: &IndexedTrace, path: &ReturnedPath) -> Option<Vec<StateIndex>> {
    match path {
        ReturnedPath::States(states) => states.iter().map(|&id| trace.find_state(id)).collect(),
        ReturnedPath::Actions { start, steps } => {
            std::iter::once(*start).chain(steps.iter().map(|step| step.1)).map(|id| trace.find_state(id)).collect()
        }
        ReturnedPath::NoSolution | ReturnedPath::InvalidElement { .. } => None,
    }
}

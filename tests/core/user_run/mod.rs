//! Tests of a user's search: its timeline, its returned path, the trace reader and the `trace` command.

mod command_line;
mod path;
mod text;
mod timeline;

use searchlab::problems::StateGraph;
use searchlab::scenario::{Example, Scenario};
use searchlab::search::StateId;

fn load_example(name: &str) -> Scenario {
    Example::find(name).unwrap().load_scenario().unwrap()
}

/// Returns the states of `scenario` that have the space-separated `names`.
fn find_states(scenario: &Scenario, names: &str) -> Vec<StateId> {
    let states = StateGraph::enumerate(scenario.problem.state_space().unwrap(), 1000).unwrap().states;
    let find_state = |name| *states.iter().find(|&&state| scenario.problem.name(state) == name).unwrap();
    names.split_whitespace().map(find_state).collect()
}

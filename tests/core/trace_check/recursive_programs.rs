//! Recursive searches with a random successor order, against the references that they implement.

use super::{
    MAX_EXPANSIONS, assert_accepted, compare, create_limit_ending, create_returned_ending, create_scenario,
    create_trace, generate_simple_graph,
};
use crate::generators::Random;
use searchlab::problems::{Evaluator, StateSpace};
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Cost, StateId};
use searchlab::trace::{Misconception, Trace};
use serde_json::json;
use std::rc::Rc;

struct RecursiveSearch {
    algorithm: Algorithm,
    space: Rc<dyn StateSpace>,
    evaluator: Evaluator,
    random: Random,
    expansions: Vec<StateId>,
    path: Vec<StateId>,
    solution: Option<Vec<StateId>>,
    /// The highest allowed f, or the depth at which a node is not expanded.
    bound: u64,
    next_bound: Option<u64>,
}

impl RecursiveSearch {
    /// Visits `state` with cost `g`, and returns `true` if the search is to stop.
    fn visit(&mut self, state: StateId, g: u64) -> bool {
        let f = g + self.evaluator.h(state).unwrap().floor();
        let is_visited = self.algorithm == Algorithm::Dfs && self.expansions.contains(&state);
        if is_visited || self.path.contains(&state) {
            return false;
        }
        if self.algorithm == Algorithm::BranchAndBound && f >= self.bound {
            return false;
        }
        if self.algorithm == Algorithm::IdaStar && f > self.bound {
            self.next_bound = Some(self.next_bound.map_or(f, |bound| bound.min(f)));
            return false;
        }
        if self.space.is_goal(state) {
            self.solution = Some([&self.path[..], &[state]].concat());
            self.bound = g;
            return self.algorithm != Algorithm::BranchAndBound;
        }
        if self.algorithm == Algorithm::Iddfs && self.path.len() as u64 >= self.bound {
            self.next_bound = Some(self.bound + 1);
            return false;
        }
        self.expansions.push(state);
        self.path.push(state);
        let edges = self.random.shuffled(self.space.successors(state));
        let is_stopped = self.expansions.len() >= MAX_EXPANSIONS
            || edges.iter().any(|edge| self.visit(edge.to, g + edge.cost.floor()));
        self.path.pop();
        is_stopped
    }
}

fn run_recursive_search(scenario: &Scenario, seed: u64) -> Trace {
    let algorithm = scenario.strategy.algorithm;
    let mut search = RecursiveSearch {
        algorithm,
        space: scenario.problem.state_space().unwrap(),
        evaluator: Evaluator::new(&scenario.problem, &scenario.effective_heuristic()).unwrap(),
        random: Random::new(seed),
        expansions: Vec::new(),
        path: Vec::new(),
        solution: None,
        bound: 0,
        next_bound: Some(if algorithm.is_iterative() { 0 } else { Cost::MAX.floor() }),
    };
    while let Some(bound) = search.next_bound.take() {
        search.bound = bound;
        if search.visit(search.space.starts()[0], 0) {
            break;
        }
    }
    let is_cut_short = search.expansions.len() >= MAX_EXPANSIONS;
    let ending = if is_cut_short { create_limit_ending() } else { create_returned_ending(search.solution) };
    create_trace(search.expansions, ending)
}

#[test]
fn accepts_recursive_searches_and_rejects_them_without_one_expansion() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let problem = generate_simple_graph(&mut random, 7, 6);
        for (strategy, textbook) in [
            (json!({"kind": "dfs"}), "cs188"),
            (json!({"kind": "dfs"}), "aima3"),
            (json!({"kind": "dfs"}), "graphsearch"),
            (json!({"kind": "backtracking"}), "nilsson"),
            (json!({"kind": "iddfs"}), "nilsson"),
            (json!({"kind": "iddfs"}), "aima4"),
            (json!({"kind": "ida_star", "heuristic": "table"}), "nilsson"),
            (json!({"kind": "branch_and_bound", "heuristic": "table"}), "nilsson"),
        ] {
            let scenario = create_scenario(&problem, strategy, textbook);
            let mut trace = run_recursive_search(&scenario, seed);
            assert_accepted(&scenario, &trace, &format!("seed {seed}"));
            if !trace.expansions.is_empty() && trace.expansions[0] != *trace.expansions.get(1).unwrap_or(&StateId(99)) {
                trace.expansions.remove(0);
                assert_eq!(compare(&scenario, &trace).first_difference, Some(1), "seed {seed}");
            }
        }
    }
}

#[test]
fn names_a_recursion_without_a_cycle_check() {
    let problem = json!({"kind": "graph", "starts": ["S"], "goals": ["G"],
        "nodes": [{"name": "S"}, {"name": "A"}, {"name": "G"}],
        "edges": [{"from": "S", "to": "A"}, {"from": "A", "to": "G"}]});
    let scenario = create_scenario(&problem, json!({"kind": "backtracking"}), "nilsson");
    let expansions = [StateId(0), StateId(1)].repeat(50);
    let comparison = compare(&scenario, &create_trace(expansions, create_limit_ending()));
    assert_eq!((comparison.first_difference, comparison.likely_mistakes), (Some(3), vec![Misconception::NoVisitedSet]));
}

//! Properties of every kind of problem, checked on seeded random instances.

use super::{create_scenario_json, load_example_problem, run_scenario, samples};
use crate::generators::Random;
use crate::parse_scenario;
use searchlab::analysis::{Guarantee, HeuristicCheck, HeuristicClass, Optimality, Scope};
use searchlab::problems::{AnyProblem, BuiltinHeuristic, ProblemKind, StateGraph};
use searchlab::scenario::Example;
use searchlab::search::{Cost, Named};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn for_each_sample(mut check: impl FnMut(&Value, &AnyProblem)) {
    for (seed, generate) in (0..20).flat_map(|seed| samples::GENERATORS.map(|generate| (seed, generate))) {
        let problem = generate(&mut Random::new(seed));
        check(&problem, &parse_scenario(&create_scenario_json(&problem, json!({"kind": "bfs"}))).problem);
    }
}

/// Returns the optimal solution cost in `state_graph` by Bellman–Ford, independently of the search engine.
fn compute_optimal_cost(state_graph: &StateGraph) -> Option<Cost> {
    let mut costs: Vec<_> =
        (0..state_graph.states.len()).map(|index| (index < state_graph.start_count).then_some(Cost::ZERO)).collect();
    loop {
        let before = costs.clone();
        for edge in &state_graph.edges {
            let cost_via = costs[edge.from].and_then(|g| g.checked_add(edge.cost));
            costs[edge.to] = cost_via.into_iter().chain(costs[edge.to]).min();
        }
        if costs == before {
            return state_graph.goals.iter().filter_map(|&goal| costs[goal]).min();
        }
    }
}

#[test]
fn search_with_an_optimality_guarantee_finds_the_optimal_cost() {
    let mut optimal_count = 0;
    for_each_sample(|problem, instance| {
        let optimal_cost = compute_optimal_cost(&StateGraph::enumerate(instance.state_space().unwrap(), 1000).unwrap());
        let informed = instance.kind().heuristics().iter().map(|h| json!({"kind": "astar", "heuristic": h.name()}));
        let others = [json!({"kind": "ucs"}), json!({"kind": "bfs"}), json!({"kind": "ordered", "f": "g + 0.5*exact"})];
        for strategy in informed.chain(others) {
            let scenario = parse_scenario(&create_scenario_json(problem, strategy));
            let class = HeuristicClass::classify(instance, scenario.effective_heuristic());
            let run = scenario.run().unwrap();
            let found = run.solutions().first().map(|&goal| run.path_info(goal, run.step_count()).g);
            assert_eq!(found.is_some(), optimal_cost.is_some(), "{}", scenario.to_json());
            if Guarantee::new(instance, run.config(), &class).optimality == Optimality::Optimal {
                assert_eq!(found, optimal_cost, "{}", scenario.to_json());
                optimal_count += 1;
            }
        }
    });
    assert!(optimal_count > 700, "{optimal_count}");
}

#[test]
fn names_cost_range_and_consistency_factor_are_valid() {
    for_each_sample(|problem, instance| {
        let state_graph = StateGraph::enumerate(instance.state_space().unwrap(), 1000).unwrap();
        let definition = instance.definition();
        let names: BTreeSet<String> = state_graph.states.iter().map(|&state| definition.short_name(state)).collect();
        assert_eq!(names.len(), state_graph.states.len(), "{problem}");
        let (min_cost, max_cost) = definition.cost_range();
        assert!(state_graph.edges.iter().all(|edge| (min_cost..=max_cost).contains(&edge.cost)), "{problem}");
        for &heuristic in instance.kind().heuristics() {
            let Some(factor) = definition.consistency_factor(heuristic) else { continue };
            let scaled = format!("{} * {}", 1.0 / f64::from(factor), heuristic.name());
            let check_report =
                HeuristicCheck::new(instance, instance.kind().parse_h(&scaled).unwrap()).finish().unwrap();
            let answers = (check_report.scope, check_report.admissible.holds(), check_report.consistent.holds());
            assert_eq!(answers, (Scope::AllStates, Some(true), Some(true)), "{scaled} on {problem}");
        }
    });
}

#[test]
fn salesman_cost_matches_brute_force() {
    fn brute_force_tour_cost(problem: &Value, current: &Value, unvisited: &[&Value]) -> Option<u64> {
        let edge_cost = |to: &Value| {
            let connects = |edge: &&Value| {
                (&edge["from"], &edge["to"]) == (current, to)
                    || edge["directed"] == false && (&edge["to"], &edge["from"]) == (current, to)
            };
            problem["edges"]
                .as_array()?
                .iter()
                .filter(connects)
                .map(|edge| (edge["cost"].as_f64().unwrap() * 10.0) as u64)
                .min()
        };
        let cost_via = |next: usize| {
            Some(
                edge_cost(unvisited[next])?
                    + brute_force_tour_cost(
                        problem,
                        unvisited[next],
                        &[&unvisited[..next], &unvisited[next + 1..]].concat(),
                    )?,
            )
        };
        if unvisited.is_empty() {
            edge_cost(&problem["start"])
        } else {
            (0..unvisited.len()).filter_map(cost_via).min()
        }
    }
    for problem in (0..150).map(|seed| samples::random_salesman(&mut Random::new(seed))) {
        let names = problem["nodes"].as_array().unwrap().iter().map(|node| &node["name"]);
        let others: Vec<&Value> = names.filter(|name| **name != problem["start"]).collect();
        let found = run_scenario(&create_scenario_json(
            &problem,
            json!({"kind": "astar", "heuristic": "spanning_tree"}),
        ))["cost"]
            .as_f64();
        assert_eq!(
            found.map(|cost| (cost * 10.0).round() as u64),
            brute_force_tour_cost(&problem, &problem["start"], &others),
            "{problem}"
        );
    }
}

#[test]
fn heuristic_check_finds_overestimates_and_uses_proofs_on_large_spaces() {
    let check = |problem: Value, heuristic| {
        let instance = parse_scenario(&create_scenario_json(&problem, json!({"kind": "bfs"}))).problem;
        let check_report = HeuristicCheck::new(&instance, heuristic).finish().unwrap();
        let counterexample =
            check_report.admissible.counterexample().map(|sample| (instance.name(sample.state), sample.h.to_string()));
        (check_report.scope, check_report.admissible.holds(), counterexample)
    };
    let overestimate_at =
        |state: &str, h: &str| (Scope::AllStates, Some(false), Some((state.to_owned(), h.to_owned())));
    assert_eq!(
        check(load_example_problem("maze", json!({"moves": 8})), BuiltinHeuristic::Manhattan),
        overestimate_at("(19,4)", "2")
    );
    assert_eq!(
        check(load_example_problem("missionaries", json!({"boat": 4})), BuiltinHeuristic::PeopleLeft),
        overestimate_at("(2,2,1)", "2")
    );
    assert_eq!(
        check(load_example_problem("queens", json!({"size": 14})), BuiltinHeuristic::QueensLeft),
        (Scope::NotEnumerated, Some(true), None)
    );
}

#[test]
fn default_example_has_the_matching_problem_kind() {
    for &kind in ProblemKind::all() {
        assert_eq!(
            Example::find(kind.metadata().default_example).unwrap().load_scenario().unwrap().problem.kind(),
            kind
        );
    }
}

#[test]
fn problems_round_trip_through_json() {
    for_each_sample(|problem, _| {
        let original = parse_scenario(&create_scenario_json(problem, json!({"kind": "bfs"})));
        assert_eq!(searchlab::scenario::Scenario::from_json(&original.to_json()), Ok(original));
    });
}

#[test]
fn maze_search_matches_search_of_the_equivalent_graph() {
    for seed in 0..400 {
        let mut rng = Random::new(seed);
        let symbols: &[char] = rng.pick(&[&['.', '.', '.', '.', '#'][..], &['.', '.', '.', '.', '.', '#', '2', '9']]);
        let mut rows: Vec<String> = (0..6).map(|_| (0..7).map(|_| rng.pick(symbols)).collect()).collect();
        rows[2].replace_range(2..3, ".");
        rows[5].replace_range(6.., ".");
        let maze =
            json!({"kind": "maze", "rows": rows, "start": [2, 2], "goal": [6, 5], "moves": rng.pick(&[4, 8, 8])});
        let instance = parse_scenario(&create_scenario_json(&maze, json!({"kind": "bfs"}))).problem;
        let space = instance.state_space().unwrap();
        let cells = || (0..42).map(|cell| searchlab::problems::maze::Cell { x: cell / 6, y: cell % 6 }.state());
        let node = |state| {
            let h = space.estimate(BuiltinHeuristic::Manhattan, state).to_f64();
            json!({"name": instance.name(state), "h": h})
        };
        let edges = cells().flat_map(|from| space.successors(from).into_iter().map(move |edge| (from, edge)));
        let edges = edges.map(|(from, edge)| {
            json!({"from": instance.name(from), "to": instance.name(edge.to), "cost": edge.cost.to_f64()})
        });
        let graph = json!({"kind": "graph", "directed": true, "nodes": cells().map(node).collect::<Vec<_>>(),
            "edges": edges.collect::<Vec<_>>(), "starts": ["(2,2)"], "goals": ["(6,5)"]});
        let algorithm = rng.pick(&["astar", "astar", "greedy", "local_best", "astar_fm"]);
        let on_open = rng.pick(&["drop", "replace", "add_if_better"]);
        let on_closed = rng.pick(&["drop", "reopen"]);
        let rules = json!({"on_open": on_open, "on_closed": on_closed});
        let report = |problem: &Value, heuristic: &str| {
            let mut document = create_scenario_json(problem, json!({"kind": algorithm, "heuristic": heuristic}));
            document["rules"] = rules.clone();
            run_scenario(&document)
        };
        assert_eq!(report(&maze, "manhattan"), report(&graph, "table"), "{maze} {algorithm} {rules}");
    }
}

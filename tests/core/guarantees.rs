//! The guarantees of searches and heuristics, against brute force.

use crate::generators::Random;
use crate::reference::problem::Problem;
use crate::{parse_scenario, to_json_text};
use searchlab::analysis::{Completeness, Guarantee, HeuristicClass, Optimality, SuboptimalityReason};
use searchlab::problems::BuiltinHeuristic;
use searchlab::scenario::Scenario;
use searchlab::search::{NodeId, Outcome, Step};
use serde_json::{Value, json};

/// A random graph whose h table is admissible, and seldom consistent.
pub fn graph_with_admissible_h(random: &mut Random) -> Value {
    let mut json = json!({"problem": random.generate_graph()});
    let h_star = Problem::from_scenario(&json).h_star().clone();
    for node in json["problem"]["nodes"].as_array_mut().unwrap() {
        let exact_cost = h_star.get(node["name"].as_str().unwrap()).map_or(50.0, |&h| h as f64 / 1e6);
        node["h"] = random.pick(&[0.0, exact_cost, exact_cost]).into();
    }
    json["problem"].take()
}

fn derive_guarantee(scenario: &Scenario) -> Guarantee {
    let class = HeuristicClass::classify(&scenario.problem, scenario.effective_heuristic());
    Guarantee::new(&scenario.problem, &scenario.search_config().unwrap(), &class)
}

fn check_guarantee(json: &Value, scenario: &Scenario) {
    let problem = Problem::from_scenario(json);
    let compute_min_distance = |length| {
        let distances = problem.distances(&problem.vertex_names(), length);
        problem.starts().iter().filter_map(|start| distances.get(start).copied()).min()
    };
    let cheapest = compute_min_distance(|cost| cost);
    let min_edge_count = compute_min_distance(|_| 1);
    let Guarantee { completeness, optimality, .. } = derive_guarantee(scenario);
    let run = scenario.run().unwrap();
    let must_find = match completeness {
        Completeness::Always | Completeness::Impractical => min_edge_count.is_some(),
        Completeness::WithinBound => {
            min_edge_count.is_some_and(|edge_count| edge_count <= scenario.strategy.depth_bound.unwrap().into())
        }
        Completeness::MayMiss
        | Completeness::MayLoop
        | Completeness::MayStopAtLocalMinimum
        | Completeness::MayPrune => false,
    };
    let Some(&goal) = run.solutions().first() else {
        assert!(!must_find || run.outcome() == Outcome::Limit, "{completeness:?} fails in {json}");
        return;
    };
    let path_info = run.path_info(goal, run.step_count());
    match optimality {
        Optimality::Optimal => assert_eq!(Some(path_info.g.millionths()), cheapest, "{json}"),
        Optimality::FewestEdges => assert_eq!(Some(path_info.depth.into()), min_edge_count, "{json}"),
        Optimality::NotGuaranteed(_) => {
            assert!(cheapest.is_some_and(|min_cost| min_cost <= path_info.g.millionths()), "{json}")
        }
    }
}

#[test]
fn the_course_textbooks_keep_their_guarantees() {
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let problem = graph_with_admissible_h(random);
        let textbook = random.pick(&["nilsson", "graphsearch"]);
        let cheapest = &[Optimality::Optimal][..];
        for (strategy, completeness, optimalities) in [
            (json!({"kind": "bfs"}), Completeness::Always, &[Optimality::FewestEdges, Optimality::Optimal][..]),
            (json!({"kind": "dfs"}), Completeness::Always, &[]),
            (json!({"kind": "dfs", "depth_bound": random.below(5)}), Completeness::WithinBound, &[]),
            (json!({"kind": "ucs"}), Completeness::Always, cheapest),
            (json!({"kind": "astar", "heuristic": "table"}), Completeness::Always, cheapest),
            (json!({"kind": "astar", "heuristic": "straight_line"}), Completeness::Always, cheapest),
            (json!({"kind": "astar_fm", "heuristic": "table"}), Completeness::Always, cheapest),
            (json!({"kind": "bidirectional"}), Completeness::Always, cheapest),
            (json!({"kind": "backtracking", "depth_bound": random.below(5)}), Completeness::WithinBound, &[]),
            (json!({"kind": "hill_climbing", "heuristic": "table"}), Completeness::MayStopAtLocalMinimum, &[]),
            (json!({"kind": "beam", "heuristic": "table"}), Completeness::MayPrune, &[]),
        ] {
            let json = json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook});
            let scenario = parse_scenario(&json);
            let guarantee = derive_guarantee(&scenario);
            assert!(
                guarantee.completeness == completeness
                    && (optimalities.is_empty() || optimalities.contains(&guarantee.optimality)),
                "{json}"
            );
            assert!(scenario.run().unwrap().is_complete(), "{json}");
            check_guarantee(&json, &scenario);
        }
    }
}

#[test]
fn every_guarantee_holds_under_any_rules() {
    for seed in 0..20_000 {
        let random = &mut Random::new(seed);
        let problem = if random.one_in(3) { random.generate_graph() } else { graph_with_admissible_h(random) };
        let mut json = random.generate_scenario(problem);
        json["max_selected"] = 300.into();
        if let Ok(scenario) = Scenario::from_json(&to_json_text(&json)) {
            check_guarantee(&json, &scenario);
        }
    }
}

#[test]
fn ordered_search_guarantee_follows_from_its_formula() {
    let problem = json!({"kind": "puzzle", "start": "283164705", "goal": "123804765"});
    for (f, is_proved) in
        [("d + W", true), ("max(W, P) + g", true), ("g", true), ("g + P + 3S", false), ("−d", false), ("g − W", false)]
    {
        let scenario =
            parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": "ordered", "f": f}}));
        let optimality =
            if is_proved { Optimality::Optimal } else { Optimality::NotGuaranteed(SuboptimalityReason::CustomFormula) };
        let guarantee = derive_guarantee(&scenario);
        assert_eq!((guarantee.completeness, guarantee.optimality), (Completeness::Always, optimality), "{f}");
    }
}

#[test]
fn search_that_can_loop_is_not_reported_complete() {
    let problem = json!({"kind": "graph", "directed": true, "starts": ["S"], "goals": ["G"],
        "nodes": [{"name": "S"}, {"name": "G", "h": 1}],
        "edges": [{"from": "S", "to": "S", "cost": 0}, {"from": "S", "to": "G"}]});
    for kind in ["bfs", "dfs", "ucs", "greedy", "astar", "astar_fm", "local_best"] {
        let mut json = json!({"version": 1, "problem": problem, "strategy": {"kind": kind}, "textbook": "poole"});
        json["max_selected"] = 50.into();
        json["rules"] = json!({"successor_order": "reversed", "ties": ["newest"]});
        let scenario = parse_scenario(&json);
        let is_looping = scenario.run().unwrap().outcome() == Outcome::Limit;
        assert_eq!(
            (is_looping, derive_guarantee(&scenario).completeness == Completeness::MayLoop),
            (kind != "bfs", kind != "bfs"),
            "{kind}"
        );
    }
}

fn check_classification(json: &Value, states: &[String]) -> HeuristicClass {
    let problem = Problem::from_scenario(json);
    let scenario = parse_scenario(json);
    let h_star = problem.distances(states, |cost| cost);
    let admissible = h_star.iter().all(|(state, &exact_cost)| problem.h(state) <= exact_cost);
    let consistent = problem.goals().iter().all(|goal| problem.h(goal) == 0)
        && states
            .iter()
            .all(|from| problem.edges(from).iter().all(|edge| problem.h(from) <= edge.cost + problem.h(&edge.to)));
    let class = HeuristicClass::classify(&scenario.problem, scenario.heuristic);
    assert_eq!(class.is_admissible(), admissible, "{json}");
    assert_eq!(matches!(class, HeuristicClass::Zero | HeuristicClass::Consistent), consistent, "{json}");
    assert_eq!(class == HeuristicClass::Zero, states.iter().all(|state| problem.h(state) == 0), "{json}");
    if let (HeuristicClass::Inadmissible(example), BuiltinHeuristic::Table) = (&class, scenario.heuristic) {
        assert!(example.h > example.h_star);
        assert_eq!(
            [example.h, example.h_star].map(|h| h.millionths()),
            [problem.h(&example.state), h_star[&example.state]]
        );
    }
    class
}

#[test]
fn heuristic_classes_on_graphs_are_correct() {
    for seed in 0..2_000 {
        let random = &mut Random::new(seed);
        let problem = if seed % 2 == 0 { random.generate_graph() } else { graph_with_admissible_h(random) };
        let mut json = json!({"version": 1, "problem": problem, "strategy": {"kind": "astar", "heuristic": "table"}});
        let vertices = Problem::from_scenario(&json).vertex_names();
        check_classification(&json, &vertices);
        json["strategy"]["heuristic"] = "straight_line".into();
        assert!(
            matches!(check_classification(&json, &vertices), HeuristicClass::Zero | HeuristicClass::Consistent),
            "{json}"
        );
    }
}

#[test]
fn heuristic_classes_on_the_puzzle_are_correct() {
    let problem = json!({"kind": "puzzle", "start": "1 2 3/4 0 5", "goal": "1 2 3/4 0 5"});
    let mut json = json!({"version": 1, "problem": problem, "strategy": {"kind": "greedy"}});
    let mut exhaustive_json = json.clone();
    exhaustive_json["problem"]["goal"] = "2 1 3/4 0 5".into();
    let run = parse_scenario(&exhaustive_json).run().unwrap();
    let states: Vec<String> = (0..360).map(|index| run.node_name(NodeId::new(index))).collect();
    assert_eq!(run.step_count(), Step(360));
    for heuristic in ["zero", "misplaced", "manhattan", "misplaced_with_blank", "linear_conflict", "exact"] {
        json["strategy"]["heuristic"] = heuristic.into();
        check_classification(&json, &states);
    }
}

#[test]
fn the_straight_line_is_consistent_at_any_scale() {
    for seed in 0..2_000 {
        let random = &mut Random::new(seed);
        let mut problem = random.generate_graph();
        let [length, cost] = [(); 2].map(|()| random.pick(&[1e-7, 1e-3, 0.7, 12_345.678, 2e7]));
        for (list, field, scale) in [("nodes", "x", length), ("nodes", "y", length), ("edges", "cost", cost)] {
            for item in problem[list].as_array_mut().unwrap() {
                item[field] = (item[field].as_f64().unwrap() * scale).into();
            }
        }
        let json = json!({"version": 1, "problem": problem, "strategy": {"kind": "astar"}});
        let class = HeuristicClass::classify(&parse_scenario(&json).problem, BuiltinHeuristic::StraightLine);
        assert!(matches!(class, HeuristicClass::Zero | HeuristicClass::Consistent), "{json}");
    }
}

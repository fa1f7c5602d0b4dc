//! The six theorems, on runs that satisfy their assumptions and on runs that violate them.

use crate::comparison::{create_puzzle_scenario, load_example};
use crate::generators::Random;
use crate::{parse_scenario, to_json_text};
use searchlab::analysis::Distances;
use searchlab::comparison::TheoremStatus::{Fails, Holds, NotApplicable, NotYet};
use searchlab::comparison::{AssumptionViolation, SearchSettings, TheoremChecker, TheoremResult};
use searchlab::i18n::Lang;
use searchlab::problems::{AnyProblem, BuiltinHeuristic};
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Cost, GoalTest, OnClosed, OnOpen, RunOutcome, Step, Strategy};
use serde_json::json;
use std::rc::Rc;

const END: Step = Step(u32::MAX);

fn compute_h_star(problem: &AnyProblem) -> Rc<Distances> {
    Distances::compute_h_star(problem).unwrap()
}

fn build_checker(scenario: &Scenario, other: BuiltinHeuristic) -> TheoremChecker {
    let g_star = Distances::from_starts(&scenario.problem).unwrap().finish().unwrap();
    let mut checker = TheoremChecker::new(scenario, compute_h_star(&scenario.problem), g_star, other).unwrap();
    assert!(checker.check_all(END).is_none());
    while !checker.advance(40) {}
    checker
}

fn check_at_end(scenario: &Scenario) -> [TheoremResult; 6] {
    build_checker(scenario, BuiltinHeuristic::Zero).check_all(END).unwrap()
}

#[test]
fn nothing_fails_with_an_admissible_h() {
    for seed in 0..4000 {
        let mut random = Random::new(seed);
        let mut json = random.generate_scenario_with_reopening();
        let mut other = BuiltinHeuristic::Zero;
        if random.one_in(2) {
            json["problem"] = random.generate_graph();
            other = random.pick(&[BuiltinHeuristic::Zero, BuiltinHeuristic::StraightLine]);
        }
        json["rules"] = json!({});
        json["strategy"]["kind"] = random.pick(&["astar", "astar", "astar_fm"]).into();
        json["textbook"] = random.pick(&["nilsson", "graphsearch"]).into();
        json["max_selected"] = 10_000.into();
        let mut scenario = parse_scenario(&json);
        let exact = compute_h_star(&scenario.problem);
        let AnyProblem::Graph(graph) = &mut scenario.problem else { unreachable!() };
        for id in graph.vertex_ids() {
            let h = &mut Rc::make_mut(graph).vertices[id.index()].h;
            *h = if random.one_in(3) { Cost::MAX_INPUT } else { *h }.min(exact.get(id.state()).unwrap_or(*h));
        }
        let checker = build_checker(&scenario, other);
        for step in 0..=scenario.run().unwrap().step_count().0 {
            let results = checker.check_all(Step(step)).unwrap();
            assert!(results.iter().all(|result| result.status != Fails), "seed {seed}, {step}: {results:#?}");
        }
        assert_eq!(checker.check_all(END).unwrap()[3].status, Holds, "seed {seed}");
    }
}

#[test]
fn reported_violations_occur_in_the_run() {
    let mut violation_kinds = std::collections::HashSet::new();
    for seed in 0..12_000 {
        let mut random = Random::new(seed);
        let problem = if random.one_in(2) {
            random.generate_graph()
        } else {
            random.generate_scenario_with_reopening()["problem"].take()
        };
        let Ok(scenario) = Scenario::from_json(&to_json_text(&random.generate_scenario(problem))) else { continue };
        // The straight-line heuristic fails if a vertex has no position.
        let exact = compute_h_star(&scenario.problem);
        let Ok(run) = scenario.run() else { continue };
        let strategy = &run.config().strategy;
        let rules = &run.config().rules;
        let is_best_first = matches!(strategy.algorithm, Algorithm::Ucs | Algorithm::Astar | Algorithm::AstarFm);
        let checker = build_checker(&scenario, random.pick(&[BuiltinHeuristic::Zero, BuiltinHeuristic::Table]));
        for step in (0..=run.step_count().0).map(Step) {
            for result in checker.check_all(step).unwrap() {
                assert_ne!(result.explanation.text(Lang::En), result.explanation.text(Lang::Zh));
                assert!(result.witnesses.iter().all(|witness| run.node(witness.node, step).state == witness.state));
                assert_eq!(result.violation.is_some(), result.status == Fails);
                let Some(violation) = result.violation else { continue };
                let is_true = match violation {
                    AssumptionViolation::Overestimate(node) => node.h > exact.get(node.state).unwrap(),
                    AssumptionViolation::Weight(node) => {
                        strategy.weight > Cost::ONE && node.h <= exact.get(node.state).unwrap()
                    }
                    AssumptionViolation::NeverReopens(_) => rules.on_closed.skips(),
                    AssumptionViolation::DropsOnOpen(_) => rules.on_open == OnOpen::Drop,
                    AssumptionViolation::DepthBound(id) => Some(run.path_info(id, step).depth) == strategy.depth_bound,
                    AssumptionViolation::EarlyGoalTest => rules.goal_test != GoalTest::Selection,
                    AssumptionViolation::Order
                    | AssumptionViolation::PrefersHigherCost(_)
                    | AssumptionViolation::HighF(_) => !is_best_first,
                    AssumptionViolation::OtherDrops => rules.on_closed.skips() || rules.on_open == OnOpen::Drop,
                };
                assert!(is_true, "seed {seed}, {step:?}: {}", result.explanation.text(Lang::En));
                violation_kinds.insert(std::mem::discriminant(&violation));
            }
        }
    }
    assert!(violation_kinds.len() >= 8, "{violation_kinds:?}");
}

#[test]
fn each_example_fails_for_its_own_reason() {
    for (name, statuses, explanation) in [
        (
            "overestimate",
            [Holds, Fails, Holds, Fails, Holds, Holds],
            "Its solution costs 7, but f*(S) = 5. h overestimates at A: h = 7 > h* = 3.",
        ),
        (
            "never-reopening",
            [Holds, Fails, Holds, Fails, Holds, NotApplicable],
            "Its solution costs 6, but f*(S) = 5. h is not consistent, and these rules never reopen a node: \
             at step 4, a better path to C (2 < 3) was discarded because it was on CLOSED.",
        ),
        (
            "early-goal-test",
            [Holds, Holds, Fails, Fails, NotApplicable, NotApplicable],
            "Its solution costs 10, but f*(S) = 5. The goal test is applied when a node is generated, \
             not when it is popped.",
        ),
    ] {
        let results = check_at_end(&load_example(name));
        assert_eq!(results[3].explanation.text(Lang::En), explanation);
        assert_eq!(results.map(|result| result.status), statuses, "{name}");
    }
    let mut corrected = load_example("never-reopening");
    corrected.rules.on_closed = Some(OnClosed::Reopen);
    assert_eq!(check_at_end(&corrected).map(|result| result.status), [Holds; 6]);
}

/// Martelli's graph with `n` nodes before its goal, which is node 0.
fn create_martelli_scenario(n: u32, kind: &str) -> Scenario {
    let h = |i: u32| if i == 0 { 0 } else { (1 << (i - 1)) + 2 * i - 3 };
    let nodes: Vec<_> = (0..=n).map(|i| json!({"name": i.to_string(), "h": h(i)})).collect();
    let edge = |i: u32, j: u32, cost: u32| json!({"from": i.to_string(), "to": j.to_string(), "cost": cost});
    let down = |i: u32| (1..i).map(move |j| edge(i, j, (1 << (i - 2)) + i - (1 << (j - 1)) - j));
    let edges: Vec<_> = (2..=n).flat_map(down).chain([edge(1, 0, (1 << (n - 1)) + n - 2)]).collect();
    let problem = json!({
        "kind": "graph", "directed": true, "nodes": nodes, "edges": edges, "starts": [n.to_string()], "goals": ["0"],
    });
    parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": kind, "heuristic": "table"}}))
}

#[test]
fn on_martellis_graphs_astar_is_exponential_and_f_m_is_not() {
    let compute_outcome = |scenario: Scenario| {
        assert_eq!(check_at_end(&scenario).map(|result| result.status), [Holds; 6]);
        RunOutcome::from_run(&*scenario.run().unwrap())
    };
    for n in 3..=12 {
        assert_eq!(
            ["astar", "astar_fm"].map(|kind| compute_outcome(create_martelli_scenario(n, kind)).totals.expanded),
            [1 << (n - 1), n.into()]
        );
    }
    for (name, kind) in [("martelli", "astar"), ("martelli-fm", "astar_fm")] {
        assert_eq!(compute_outcome(load_example(name)), compute_outcome(create_martelli_scenario(5, kind)));
    }
}

#[test]
fn on_the_puzzle_p_is_better_informed_than_w() {
    let astar = |heuristic| Scenario {
        strategy: Strategy::new(Algorithm::Astar),
        heuristic,
        ..create_puzzle_scenario("216408753")
    };
    let with_p = build_checker(&astar(BuiltinHeuristic::Manhattan), BuiltinHeuristic::Misplaced);
    assert_eq!(with_p.optimum(), Some(Cost::from_integer(18)));
    let statuses = |checker: &TheoremChecker, step| checker.check_all(step).unwrap().map(|result| result.status);
    assert_eq!(statuses(&with_p, Step(5)), [Holds, Holds, Holds, NotYet, Holds, NotYet]);
    assert_eq!(statuses(&with_p, END), [Holds; 6]);
    let with_w =
        build_checker(&astar(BuiltinHeuristic::Misplaced), BuiltinHeuristic::Manhattan).check_all(END).unwrap();
    assert!(with_w[4].explanation.text(Lang::En).contains("This h is lower at"));
}

#[test]
fn theorems_apply_to_formula_heuristics() {
    let with_strategy = |strategy| {
        let mut json: serde_json::Value = serde_json::from_str(&load_example("overestimate").to_json()).unwrap();
        json["strategy"] = strategy;
        parse_scenario(&json)
    };
    let explanation = |scenario: &Scenario| check_at_end(scenario)[3].explanation.text(Lang::En);
    let ordered = with_strategy(json!({"kind": "ordered", "f": "g + 1.1 * table"}));
    assert!(
        explanation(&ordered).ends_with("f overestimates at A: f = 9.7 > g + h* = 2 + 3."),
        "{}",
        explanation(&ordered)
    );
    let scaled = with_strategy(json!({"kind": "astar", "heuristic": "0.4 * table"}));
    assert_eq!(check_at_end(&scaled).map(|result| result.status), [Holds; 6]);
    assert_eq!(
        SearchSettings::from_scenario(&ordered).apply_to(&scaled).selected_heuristic(),
        ordered.selected_heuristic()
    );
}

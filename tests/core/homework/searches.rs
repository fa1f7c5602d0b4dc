//! The questions about a complete search, each over a thousand seeds, with answers from `simulated_students`.

use super::generate_instances;
use super::simulated_students::{run_all_tie_orders, run_by_rules, run_with_misconceptions};
use searchlab::homework::{Answer, Misconception};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn create_variants(question_type: &str) -> Vec<Value> {
    let graph = |h| json!({"kind": "graph", "nodes": 7, "h": h, "steps": [3, 7], "depth": [3, 5]});
    let astar = json!({"kind": "astar", "heuristic": "table"});
    let puzzle = json!({"kind": "puzzle", "steps": [3, 6], "depth": [3, 5]});
    let mut variants = vec![
        json!({"generate": graph("consistent"), "strategy": astar}),
        json!({"generate": graph("inconsistent"), "strategy": astar, "ties": "open"}),
        json!({"generate": graph("inconsistent"), "strategy": astar, "textbook": "aima3"}),
        json!({"generate": graph("inconsistent"), "strategy": astar, "textbook": "graphsearch", "ties": "open"}),
        json!({"generate": graph("mixed"), "strategy": {"kind": "greedy", "heuristic": "table"}}),
        json!({"generate": graph("consistent"), "strategy": {"kind": "ucs"}, "textbook": "cs188", "ties": "open"}),
        json!({"generate": graph("consistent"), "strategy": {"kind": "bfs"}, "ties": "open"}),
        json!({"generate": graph("consistent"), "strategy": {"kind": "bfs"}}),
        json!({"generate": graph("consistent"), "strategy": {"kind": "dfs", "depth_bound": 3}}),
        json!({"generate": graph("consistent"), "strategy": astar, "textbook": "cost_tree", "ties": "open"}),
        json!({"generate": {"kind": "graph", "nodes": 9, "steps": [4, 7]},
            "strategy": {"kind": "dfs", "depth_bound": 5}}),
        json!({"generate": puzzle, "strategy": {"kind": "astar", "heuristic": "misplaced"}}),
    ];
    if question_type == "count" {
        for variant in &mut variants {
            variant["of"] = "generated".into();
        }
    }
    variants
}

/// Grades simulated answers to `question_type` questions. Returns the misconceptions that changed an answer.
fn inject_misconceptions(question_type: &str) -> BTreeSet<Misconception> {
    let mut detected = BTreeSet::new();
    for (instance, question) in generate_instances(question_type, &create_variants(question_type)) {
        let scenario = instance.scenario().unwrap();
        let allows_any_tie = question["ties"] == "open";
        let solutions =
            if allows_any_tie { run_all_tie_orders(scenario, 300).unwrap() } else { vec![run_by_rules(scenario)] };
        let valid_answers: Vec<Answer> = solutions.iter().map(|solution| solution.answer(question_type)).collect();
        for answer in &valid_answers {
            assert!(instance.grade(answer).is_perfect(), "{answer:?} to {question} on {}", scenario.to_json());
        }
        let mut injected: Vec<_> = run_with_misconceptions(scenario)
            .iter()
            .map(|(misconception, solution)| (*misconception, solution.answer(question_type)))
            .collect();
        if question_type == "path" {
            injected.push((
                Misconception::OrderAsPath,
                Answer::from_rows([&solutions[0].order().join("→"), valid_answers[0].text(1)]),
            ));
        }
        for (misconception, answer) in injected {
            // If the path is correct, an incorrect cost alone is not diagnosed.
            let is_same =
                |valid: &Answer| *valid == answer || question_type == "path" && valid.text(0) == answer.text(0);
            if answer.is_empty() || valid_answers.iter().any(is_same) {
                continue;
            }
            let grade = instance.grade(&answer);
            let describe_case =
                || format!("{misconception:?} in {answer:?} to {question} on {}: {grade:?}", scenario.to_json());
            assert!(grade.to_points(1) < searchlab::homework::Points::from_integer(1), "{}", describe_case());
            assert!(
                grade.misconceptions.contains(&misconception) && grade.first_incorrect_part().is_some(),
                "{}",
                describe_case()
            );
            detected.insert(misconception);
        }
    }
    detected
}

fn assert_detected(detected: &BTreeSet<Misconception>, additional: &[Misconception]) {
    use Misconception::*;
    for misconception in
        [StoppedAtGeneration, NoUpdate, TieOrder, OnlyH, LastEdge, NewestChildren, OffByOne].iter().chain(additional)
    {
        assert!(detected.contains(misconception), "{misconception:?} never changed an answer");
    }
}

#[test]
fn order_questions_diagnose_misconceptions() {
    assert_detected(
        &inject_misconceptions("order"),
        &[
            Misconception::NotReopened,
            Misconception::Reopened,
            Misconception::SuccessorOrder,
            Misconception::CountedBlank,
        ],
    );
}

#[test]
fn open_closed_questions_diagnose_misconceptions() {
    assert_detected(
        &inject_misconceptions("lists"),
        &[
            Misconception::NotReopened,
            Misconception::Reopened,
            Misconception::SuccessorOrder,
            Misconception::CountedBlank,
        ],
    );
}

#[test]
fn tree_questions_diagnose_misconceptions() {
    assert_detected(
        &inject_misconceptions("tree"),
        &[
            Misconception::NotReopened,
            Misconception::Reopened,
            Misconception::SuccessorOrder,
            Misconception::CountedBlank,
        ],
    );
}

#[test]
fn path_questions_diagnose_misconceptions() {
    assert_detected(&inject_misconceptions("path"), &[Misconception::OrderAsPath, Misconception::SuccessorOrder]);
}

#[test]
fn count_questions_diagnose_misconceptions() {
    assert_detected(&inject_misconceptions("count"), &[Misconception::SuccessorOrder, Misconception::CountedBlank]);
}

#[test]
fn strategies_key_lists_every_algorithm_that_can_produce_the_order() {
    use searchlab::homework::questions::CANDIDATE_ALGORITHMS;
    let among = ["bfs", "dfs", "ucs", "greedy", "astar"];
    let generate = json!({"kind": "graph", "nodes": 6, "steps": [4, 6]});
    let variants = ["open", "ruled"].map(|ties| json!({"generate": generate, "among": among, "ties": ties}));
    let mut keys = BTreeSet::new();
    for (instance, question) in generate_instances("strategies", &variants) {
        let mut scenario = instance.scenario().unwrap().clone();
        let displayed_order = instance.build_overlay(&Answer::default()).numbered;
        let displayed_order: Vec<String> =
            displayed_order.into_iter().map(|state| scenario.problem.name(state.unwrap())).collect();
        let is_possible = |&option: &usize| {
            scenario.strategy.algorithm = CANDIDATE_ALGORITHMS[option];
            let solutions = if question["ties"] == "open" {
                run_all_tie_orders(&scenario, 300).unwrap()
            } else {
                vec![run_by_rules(&scenario)]
            };
            solutions.iter().any(|solution| solution.order() == displayed_order)
        };
        assert_eq!(
            instance.answer_key(),
            Answer::from_selection((0..5).filter(is_possible)),
            "{displayed_order:?} on {}",
            scenario.to_json()
        );
        for option in 0..5 {
            let mut answer = instance.answer_key();
            answer.toggle(0, option);
            assert!(!instance.grade(&answer).is_perfect());
        }
        keys.insert(instance.answer_key().0);
    }
    assert!(keys.len() > 10, "{keys:?}");
}

//! Checks the rewrite rules with an independent evaluator of the formatted expressions.

use super::{create_scenario_json, load_example_problem, run_scenario};
use crate::generators::Random;
use crate::parse_scenario;
use searchlab::i18n::Lang;
use searchlab::problems::algebra::{Algebra, Endpoint, Law};
use searchlab::problems::{ProblemDefinition, StateGraph};
use searchlab::search::Named;
use serde_json::json;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Evaluates `text` by splitting it at the last top-level operator of the lowest precedence.
fn evaluate(text: &str) -> f64 {
    let chars: Vec<char> = text.chars().filter(|&c| c != ' ').collect();
    let is_top_level =
        |index: &usize| chars[..*index].iter().map(|&c| i32::from(c == '(') - i32::from(c == ')')).sum::<i32>() == 0;
    let top_level_indices = || (1..chars.len()).rev().filter(is_top_level).filter(|&index| chars[index - 1] != '·');
    let evaluate_range = |from: usize, to: usize| evaluate(&chars[from..to].iter().collect::<String>());
    let sign =
        ["+−", "/"].into_iter().find_map(|signs| top_level_indices().find(|&index| signs.contains(chars[index])));
    match (sign.or(top_level_indices().next()), chars[0]) {
        (Some(index), _) => {
            let (left, right) = (
                evaluate_range(0, index),
                evaluate_range(index + usize::from("+−/·".contains(chars[index])), chars.len()),
            );
            [('+', left + right), ('−', left - right), ('/', left / right)]
                .iter()
                .find(|entry| entry.0 == chars[index])
                .map_or(left * right, |entry| entry.1)
        }
        (None, '(') => evaluate_range(1, chars.len() - 1),
        (None, atom) => atom.to_digit(10).map_or_else(|| f64::from(atom as u32 - 63).sqrt() + 0.1, f64::from),
    }
}

fn random_expression(rng: &mut Random, depth: u32) -> String {
    if depth == 0 {
        return rng.pick(&["A", "A", "B", "B", "C", "1", "2"]).into();
    }
    let [left, right] = [(); 2].map(|()| {
        let depth_decrease = 1 + rng.below(2) as u32;
        random_expression(rng, depth.saturating_sub(depth_decrease))
    });
    format!("({left} {} {right})", rng.pick(&["+", "-", "*", "*", "/", "/"]))
}

#[test]
fn course_example_takes_five_rewrites() {
    let report =
        run_scenario(&create_scenario_json(&load_example_problem("algebra", json!({})), json!({"kind": "bfs"})));
    let path = ["(AB + CD)/BC", "AB/BC + CD/BC", "BA/BC + CD/BC", "A/C + CD/BC", "A/C + CD/CB", "A/C + D/B"];
    assert_eq!(report["path"], json!(path));
}

#[test]
fn rewrites_preserve_value_and_expressions_round_trip() {
    let seeded = (0..250).map(|seed| random_expression(&mut Random::new(seed), 3));
    let fixed = ["(AB + CD)/BC", "AB - AC", "A/C - B/C", "AB + AC", "A/C + B/C", "A/AB"].map(String::from);
    let mut applied_rules = BTreeSet::new();
    for algebra in seeded.chain(fixed).filter_map(|text| Algebra::new(&text, "A", Law::all()).ok()) {
        let mut graph = StateGraph::new(Rc::new(algebra.clone()), 40);
        graph.advance(u32::MAX);
        for edge in &graph.edges {
            let [from, to] = [edge.from, edge.to].map(|index| algebra.name(graph.states[index]));
            assert!((evaluate(&from) - evaluate(&to)).abs() < 1e-9 * (1.0 + evaluate(&from).abs()), "{from} to {to}");
            let reparsed = Algebra::new(&to, "A", &[]).unwrap();
            assert_eq!(
                reparsed.to_tree(reparsed.endpoint_state(Endpoint::Start)),
                algebra.to_tree(graph.states[edge.to]),
                "{to}"
            );
            applied_rules.insert(edge.operator.0);
        }
    }
    assert_eq!(applied_rules.len(), 21, "each rule has been tried");
}

#[test]
fn parser_accepts_common_notations() {
    let name = |text| {
        Algebra::new(text, "A", &[]).map(|algebra| algebra.name(algebra.endpoint_state(Endpoint::Start))).unwrap()
    };
    for text in ["(AB+CD)/BC", "（ＡＢ＋ＣＤ）／ＢＣ", "[A*B + C×D] ÷ (B*C)", " ( A B + C·D ) / B⋅C "] {
        assert_eq!(name(text), "(AB + CD)/BC");
    }
    assert_eq!(
        ["A/B*C", "A/(B/C)", "A(BC)", "2*12A", "A-(B-C)"].map(name),
        ["(A/B)C", "A/(B/C)", "A(BC)", "2(12A)", "A − (B − C)"]
    );
}

#[test]
fn unequal_expressions_have_a_counterexample_and_stop_at_the_node_limit() {
    let counterexample = |target| {
        Algebra::new("(A + B)/B", target, &[]).unwrap().find_counterexample().map(|message| message.text(Lang::En))
    };
    assert_eq!(counterexample("A/B + 1"), None);
    assert!(counterexample("A + 1").unwrap().ends_with("With A = 2, B = 3, one is 5/3 and the other is 3."));
    let laws: Vec<&str> = Law::all().iter().map(|law| law.name()).collect();
    let mut document = create_scenario_json(
        &load_example_problem("algebra", json!({"goal": "A", "laws": laws})),
        json!({"kind": "dfs"}),
    );
    document["max_selected"] = 300.into();
    let report = crate::report(&*parse_scenario(&document).run().unwrap(), false);
    assert_eq!((&report["outcome"], &report["counts"]["selected"]), (&json!("limit"), &json!(300)));
}

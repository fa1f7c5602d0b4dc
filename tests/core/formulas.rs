//! Formula parsing and evaluation, and the presets that express uninformed algorithms as ordered search.

use crate::generators::Random;
use crate::reference::formula;
use crate::reference::rules::TEXTBOOKS;
use crate::{parse_scenario, report};
use searchlab::i18n::Lang;
use searchlab::problems::{ProblemKind, Term, ValidationError};
use searchlab::scenario::{Preset, Scenario, ScenarioErrorKind};
use searchlab::search::{Cost, Formula, FormulaErrorKind, MAX_FORMULA, MAX_NESTING, Named};
use serde_json::{Value, json};

/// Evaluates `f` with g = 2 and every other variable 3.
fn evaluate_formula(f: &Formula) -> Option<Cost> {
    ProblemKind::Puzzle
        .bind_f(f)
        .unwrap()
        .evaluate(|term| Some(Cost::from_integer(if term == Term::G { 2 } else { 3 })))
}

#[test]
fn parser_accepts_common_notations() {
    for (text, expected) in [
        ("g + P + 3*S", "14"),
        ("f(n) = g(n) + P(n) + 3S(n)", "14"),
        ("ｆ＝ｇ＋３×Ｓ", "11"),
        ("−d", "-3"),
        ("f = -depth", "-3"),
        ("MAX（g，w，1）", "3"),
        ("2(g − W) − −1", "-1"),
        ("0.1 + 0.2 − .3", "0"),
        ("−0.000001 × 0.5", "-0.000001"),
        ("g − d − h", "-4"),
        ("2 min(g, linear_conflict) * 2", "8"),
    ] {
        assert_eq!(evaluate_formula(&Formula::parse(text).unwrap()).unwrap().to_string(), expected, "{text}");
    }
    assert_eq!(evaluate_formula(&Formula::parse("1000000000 * 1000000000 * 0").unwrap()), None);
}

#[test]
fn errors_report_their_range_and_kind() {
    let deep = "(".repeat(MAX_NESTING + 1);
    let long = "g+".repeat(1_000_000);
    for (text, range, expected_kind) in [
        ("f = ", 4..4, FormulaErrorKind::Empty),
        ("g +", 3..3, FormulaErrorKind::UnexpectedEnd),
        ("ｇ ＋ ＊ h", 4..5, FormulaErrorKind::ValueExpected),
        ("g W", 2..3, FormulaErrorKind::OperatorExpected),
        ("g / 2", 2..3, FormulaErrorKind::Division),
        ("g; alert(1)", 1..2, FormulaErrorKind::Character),
        ("1.2.3", 0..5, FormulaErrorKind::BadNumber),
        ("g + 1000000001", 4..14, FormulaErrorKind::LargeNumber),
        ("max(g, (W)", 3..4, FormulaErrorKind::Unclosed),
        ("g)", 1..2, FormulaErrorKind::Unopened),
        ("1,5", 1..2, FormulaErrorKind::StrayComma),
        ("g + max(W)", 4..10, FormulaErrorKind::Arguments),
        ("min g", 0..3, FormulaErrorKind::Arguments),
        (&deep, MAX_NESTING..MAX_NESTING + 1, FormulaErrorKind::TooDeep),
        (&long, MAX_FORMULA..long.len(), FormulaErrorKind::TooLong),
    ] {
        let error = ProblemKind::Puzzle.parse_f(text).unwrap_err();
        assert_eq!((error.range, error.kind), (range, expected_kind));
    }
    let error = ProblemKind::Graph.parse_f("g + W").unwrap_err();
    assert_eq!(error.range, 4..5);
    assert!(error.message().text(Lang::En).contains("Unknown variable “W”. Use any of: g, d, depth, h, table"));
    let error = ProblemKind::Puzzle.parse_h("P + d").unwrap_err();
    assert_eq!((error.range, error.kind), (4..5, FormulaErrorKind::DependsOnPath));
}

#[test]
fn formula_at_the_nesting_limit_evaluates() {
    let text = format!("1+1*-{}max(1,1+1*-g{}", "max(1,1+1*-".repeat(MAX_NESTING - 1), ")".repeat(MAX_NESTING));
    assert_eq!(evaluate_formula(&Formula::parse(&text).unwrap()), Some(Cost::ZERO));
}

#[test]
fn random_formulas_have_the_reference_values() {
    let rng = &mut Random::new(4);
    for _ in 0..5_000 {
        let text = rng.generate_formula(&["g", "d", "W"], 3);
        if text.len() <= MAX_FORMULA {
            let expected = formula::evaluate(&text, &|name| if name == "g" { 2_000_000 } else { 3_000_000 });
            assert_eq!(
                evaluate_formula(&Formula::parse(&text).unwrap()).unwrap().signed_millionths(),
                expected,
                "{text}"
            );
        }
    }
}

#[test]
fn random_text_parses_or_reports_a_valid_range() {
    let tokens: Vec<&str> =
        "g|g|W|P|3|0.5|.|999999999|+|+|-|−|×|*|(|)|)|max(|min|,|，| |　|f=|(n)|/|😀|价|\n|\0".split('|').collect();
    let rng = &mut Random::new(5);
    let mut parsed_count = 0;
    for _ in 0..40_000 {
        let text: String = (0..rng.below(9)).map(|_| rng.pick(&tokens)).collect();
        match ProblemKind::Puzzle.parse_f(&text) {
            Ok(f) => {
                parsed_count += 1;
                assert_eq!(evaluate_formula(&f), evaluate_formula(&Formula::parse(&f.to_string()).unwrap()), "{text}");
            }
            Err(error) => {
                assert!(error.range.start <= error.range.end && error.range.end <= text.chars().count(), "{text}");
                assert!(text.contains(&error.found), "{text}");
                assert_ne!(error.message().text(Lang::En), error.message().text(Lang::Zh));
            }
        }
    }
    assert!(parsed_count > 1_000, "{parsed_count}");
}

fn create_puzzle_scenario(goal: &str, strategy: Value) -> Scenario {
    parse_scenario(
        &json!({"version": 1, "problem": {"kind": "puzzle", "start": goal, "goal": goal}, "strategy": strategy}),
    )
}

#[test]
fn uncomputable_heuristics_return_specific_errors() {
    let astar = |h| json!({"kind": "astar", "heuristic": h, "weight": 0.5});
    let ordered = |f| json!({"kind": "ordered", "f": f});
    for (goal, strategy, expected_kind) in [
        ("123456780", astar("nilsson"), ScenarioErrorKind::Validation(ValidationError::SequenceScoreUndefined)),
        ("123/405", ordered("g + S"), ScenarioErrorKind::Validation(ValidationError::SequenceScoreUndefined)),
        ("12345/67890", astar("exact"), ScenarioErrorKind::Validation(ValidationError::TooLargeToEnumerate)),
        ("123/405", astar("1000000000 * 1000000000"), ScenarioErrorKind::Overflow),
        ("123/405", ordered("-1000000000 * 1000000000"), ScenarioErrorKind::Overflow),
    ] {
        assert_eq!(create_puzzle_scenario(goal, strategy).run().err().map(|error| error.kind), Some(expected_kind));
    }
}

#[test]
fn formulas_round_trip_through_json() {
    let scenario =
        create_puzzle_scenario("123/405", json!({"kind": "ordered", "f": "f = d ＋ 2h", "heuristic": "max(W,P)"}));
    assert_eq!(Scenario::from_json(&scenario.to_json()), Ok(scenario));
}

#[test]
fn presets_reproduce_the_uninformed_algorithms() {
    for seed in 0..3_000 {
        let rng = &mut Random::new(seed);
        let problem = if rng.one_in(4) { rng.generate_puzzle() } else { rng.generate_graph() };
        for &preset in Preset::all() {
            let uninformed =
                parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": preset.name()},
                "textbook": rng.pick(&TEXTBOOKS).0, "all_solutions": rng.one_in(6), "max_selected": 40}));
            let ordered = preset.apply(uninformed.clone());
            assert!(preset.is_applied(&ordered) && !preset.is_applied(&uninformed));
            let [mut expected, actual] =
                [&uninformed, &ordered].map(|scenario| report(&*scenario.run().unwrap(), true));
            if preset == Preset::Dfs {
                let entries =
                    expected["open"].as_array_mut().unwrap().iter_mut().flat_map(|row| row.as_array_mut().unwrap());
                for entry in entries {
                    entry[1] = (-entry[1].as_i64().unwrap()).into();
                }
            }
            assert_eq!(actual, expected, "{}", ordered.to_json());
        }
    }
}

//! Fixed answers on one small graph: the accepted notations, and the penalty for a single error.

use super::{instantiate_question, parse_rows};
use searchlab::homework::{Answer, Correctness, Misconception, QuestionInstance, StateNameParser};
use searchlab::i18n::Lang;
use serde_json::{Value, json};
use std::rc::Rc;

/// Uniform cost selects S 0, A 1, B 3, C 4, D 6 and G 8, and finds cheaper paths to B and to G.
fn create_graph() -> Value {
    let edges =
        [("S", "A", 1), ("S", "B", 5), ("S", "C", 4), ("A", "B", 2), ("B", "D", 3), ("C", "G", 9), ("D", "G", 2)];
    json!({
        "kind": "graph", "directed": true, "starts": ["S"], "goals": ["G"],
        "nodes": (["S", "A", "B", "C", "D", "G"].map(|name| json!({"name": name}))),
        "edges": (edges.map(|(from, to, cost)| json!({"from": from, "to": to, "cost": cost}))),
    })
}

fn instantiate_on_graph(question_type: &str) -> Rc<QuestionInstance> {
    instantiate_question(&json!({"ask": question_type, "problem": create_graph(), "strategy": {"kind": "ucs"}}), 0)
}

fn compute_score(instance: &QuestionInstance, answer: &Answer) -> (u32, u32) {
    let grade = instance.grade(answer);
    (grade.earned, grade.possible)
}

#[test]
fn all_list_notations_are_equivalent() {
    let instance = instantiate_on_graph("order");
    for text in [
        "S,A,B,C,D,G",
        "s a b c d g",
        "S→A→B→C→D→G",
        "S、A、B、C、D、G",
        "Ｓ，Ａ，Ｂ，Ｃ，Ｄ，Ｇ。",
        "S -> A -> B => C — D > G",
        "SABCDG",
        "[S; A; B; C; D]",
        " S,\nA,\tB,,C,D, ",
    ] {
        assert!(instance.grade(&Answer::from_rows([text])).is_perfect(), "{text}");
    }
}

#[test]
fn names_may_contain_spaces_and_punctuation_or_differ_only_in_case() {
    let names = ["Rimnicu Vilcea", "Rimnicu", "a", "A", "St. Paul-Nord", "北京", "北京西", "1", "12"];
    let nodes = names.map(|name| json!({"name": name}));
    let scenario = json!({"version": 1, "problem": {"kind": "graph", "nodes": nodes}, "strategy": {"kind": "bfs"}});
    let mut parser = StateNameParser::new(&crate::parse_scenario(&scenario).problem);
    let mut parse_names = |text: &str| {
        parser.parse_list(text).into_iter().map(|name| (name.text, name.state.is_some())).collect::<Vec<_>>()
    };
    assert_eq!(parse_names(&names.join(" - ")), names.map(|name| (name.to_owned(), true)));
    let expected = [("Rimnicu Vilcea", true), ("北京西", true), ("北京", true), ("Rome", false)];
    assert_eq!(
        parse_names("rimnicu  vilcea，北京西北京 Rome"),
        expected.map(|(name, is_known)| (name.to_owned(), is_known))
    );
}

#[test]
fn boards_are_parsed_with_any_separator() {
    let problem = json!({"kind": "puzzle", "start": "123084765", "goal": "123804765"});
    let instance = instantiate_question(&json!({"ask": "path", "problem": problem, "strategy": {"kind": "bfs"}}), 0);
    for path in ["123084765 123804765", "123 _84 765 → 123 8_4 765", "1 2 3/0 8 4/7 6 5, 1 2 3/8 0 4/7 6 5"] {
        assert!(instance.grade(&Answer::from_rows([path, "g = 0 + １ = 1"])).is_perfect(), "{path}");
    }
}

#[test]
fn one_error_in_an_order_costs_one_point() {
    let instance = instantiate_on_graph("order");
    let score_answer = |text| compute_score(&instance, &Answer::from_rows([text]));
    assert_eq!(score_answer("S A C B D G"), (5, 6), "two swapped");
    assert_eq!(score_answer("S A B D G"), (5, 6), "one overlooked to the end");
    assert_eq!(score_answer("S A C D G"), (5, 6), "one left out whose child follows");
    assert_eq!(score_answer("S A B X C D G"), (6, 7), "one too many");
    assert_eq!(score_answer("S A B"), (3, 5), "unfinished");
    assert_eq!(score_answer("S C G"), (3, 6), "a direct path to the goal");
    let grade = instance.grade(&Answer::from_rows(["S A C B D G"]));
    let first = grade.first_incorrect_part().unwrap();
    assert_eq!(first.step, 2);
    assert_eq!(first.note.as_ref().unwrap().text(Lang::En), "Under these rules, C is not the next node popped.");
    assert_eq!(grade.misconceptions, [Misconception::NoUpdate]);
}

#[test]
fn an_incorrect_value_gets_follow_through_credit_in_later_steps() {
    let instance = instantiate_on_graph("lists");
    let correct = "S A 1 S B 5 S C 4 S | A B 3 A C 4 S | B C 4 S D 6 B | C D 6 B G 13 C | D G 8 D | G";
    assert_eq!(compute_score(&instance, &parse_rows(correct)), (11, 11));
    // With the value 4.5, B is selected after C, and the error propagates to D and G.
    let follow_through = "S A 1 S B 5 S C 4 S | A B 4.5 A C 4 S | C B 4.5 A G 13 C | B G 13 C D 7.5 B | D G 9.5 D | G";
    let grade = instance.grade(&parse_rows(follow_through));
    assert_eq!((grade.earned, grade.possible), (10, 11));
    assert_eq!(
        grade.first_incorrect_part().unwrap().note.as_ref().unwrap().text(Lang::En),
        "The value of B is missing or incorrect."
    );
    assert_eq!(grade.parts.iter().filter(|part| part.correctness == Correctness::FollowThrough).count(), 4);
    assert_eq!(grade.misconceptions, [], "no misconception reproduces this answer");
    assert_eq!(
        compute_score(&instance, &parse_rows(&follow_through.replace("7.5", "7").replace("9.5", "9"))),
        (9, 11),
        "a second error"
    );
    let forgot_c = "S A 1 S B 5 S | A B 3 A | B D 6 B | D G 8 D | G";
    assert_eq!(compute_score(&instance, &parse_rows(forgot_c)), (8, 9));
    assert_eq!(compute_score(&instance, &parse_rows(&correct.replace("B 3 A", "B 3 S"))), (10, 11), "a wrong parent");
    assert_eq!(compute_score(&instance, &parse_rows("S | A | B | C | D | G")), (6, 11), "choices alone");
}

#[test]
fn a_tree_is_graded_like_the_equivalent_open_lists() {
    let instance = instantiate_on_graph("tree");
    assert_eq!(instance.answer_key(), parse_rows("S 0 A 1 B 5 C 4 | A 1 B 3 | B 2 D 6 | C 1 G 13 | D 3 G 8 | G 5"));
    assert_eq!(
        compute_score(&instance, &parse_rows("S 0 A 2 B 5 C 4 | A 1 B 4 | B 2 D 7 | C 1 G 13 | D 3 G 9 | G 5")),
        (10, 11)
    );
    let grade = instance.grade(&parse_rows("S 0 A 1 B 5 C 4 | A 1 B 3 | B 2 D 6 | C 1 G 13"));
    assert_eq!(
        (grade.earned, grade.possible, &grade.misconceptions[..]),
        (8, 11, &[Misconception::StoppedAtGeneration][..])
    );
}

#[test]
fn the_cost_of_an_incorrect_path_gets_follow_through_credit() {
    let instance = instantiate_on_graph("path");
    let score_answer = |path, cost| compute_score(&instance, &Answer::from_rows([path, cost]));
    assert_eq!(
        [
            score_answer("SABDG", "8"),
            score_answer("SABDG", "9"),
            score_answer("SCG", "13"),
            score_answer("SCG", "12"),
            score_answer("SA", "1")
        ]
        .map(|s| s.0),
        [3, 2, 1, 0, 0]
    );
    assert_eq!(instance.grade(&Answer::from_rows(["SABCDG", "8"])).misconceptions, [Misconception::OrderAsPath]);
}

#[test]
fn a_question_states_the_rules_that_its_key_depends_on() {
    let rules = instantiate_on_graph("order")
        .rules()
        .into_iter()
        .map(|(name, value)| [name, value].map(|part| part.text(Lang::En)).join(": "));
    let expected = [
        "Successor order: in alphabetical order",
        "Tie-breaking: goal nodes first, then first in (FIFO)",
        "Goal test: when a node is popped",
        "If a successor is an ancestor: discard it",
        "If a successor is on OPEN: replace if better",
        "If a successor is on CLOSED: reopen if better",
        "“Better” means: a lower g",
    ];
    assert_eq!(rules.collect::<Vec<_>>(), expected);
    assert_eq!(instantiate_on_graph("order").strategy().unwrap().text(Lang::En), "Uniform-cost");
}

//! A correct answer is accepted in every notation that courses use.

use super::instantiate_question;
use searchlab::homework::{Answer, Points};
use searchlab::scenario::Example;
use serde_json::{Value, json};

/// Grades `cells` on the five-cities graph, where uniform cost selects A, C, B, D, E and finds A, C, D, E at cost 8.
fn grade_cells(question_type: &str, cells: &[&str]) -> Points {
    let scenario: Value =
        serde_json::from_str(&Example::find("five-cities").unwrap().load_scenario().unwrap().to_json()).unwrap();
    let question = json!({"ask": question_type, "problem": scenario["problem"], "strategy": {"kind": "ucs"}});
    instantiate_question(&question, 0).grade(&Answer::from_rows(cells)).to_points(10)
}

#[test]
fn an_order_may_have_values_numbers_arrows_or_whole_paths() {
    for order in [
        "A(0) C(3) B(4) D(5) E(8)",
        "A [g = 0], C [g = 3], B [g = 4], D [g = 5]",
        "1.A 2.C 3.B 4.D 5.E",
        "A➡️C➡️B➡️D➡️E",
        "A》C》B》D》E",
        "ac'bde",
        "['A', 'C', 'B', 'D', 'E']",
        "A then C then B then D",
        "A, A-C, A-B, A-C-D, A-C-D-E",
        "A，AC，AB，ACD",
    ] {
        assert_eq!(grade_cells("order", &[order]), Points::from_integer(10), "{order}");
    }
    for incorrect in ["A 7 C B D", "A, A-B, A-C, A-C-D", "A(3) B(4) C(3) D(5)"] {
        assert!(grade_cells("order", &[incorrect]) < Points::from_integer(10), "{incorrect}");
    }
}

#[test]
fn a_number_may_have_a_unit_and_partial_scores_sum_to_the_total() {
    assert_eq!(grade_cells("path", &["A to C to D to E", "3 + 2 + 3 = 8。"]), Points::from_integer(10));
    assert_eq!([grade_cells("path", &["ACDE", ""]), grade_cells("path", &["", "8 步"])], [Points(667), Points(333)]);
}

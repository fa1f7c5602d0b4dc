//! A search that discards a successor for its size cannot conclude that no solution exists.

use crate::parse_scenario;
use searchlab::search::{Algorithm, Named, Outcome};
use serde_json::{Value, json};

#[test]
fn a_discarded_rewrite_is_a_cutoff_under_every_algorithm() {
    let mut json: Value = serde_json::from_str(include_str!("../cases/regressions/algebra-cap.json")).unwrap();
    let is_applicable =
        |kind: &&Algorithm| !matches!(kind, Algorithm::Manual | Algorithm::Ordered | Algorithm::Bidirectional);
    for kind in Algorithm::all().iter().filter(is_applicable) {
        json["strategy"]["kind"] = kind.name().into();
        let run = parse_scenario(&json).run().unwrap();
        assert_eq!((run.outcome(), run.is_complete()), (Outcome::Cutoff, true), "{kind:?}");
    }
}

#[test]
fn the_same_rewrites_succeed_or_are_exhausted_below_the_limit() {
    for (goal, expected) in [("B+C/A+D", Outcome::Found), ("B+C+D", Outcome::Exhausted)] {
        let problem =
            json!({"kind": "algebra", "start": "(AB+C)/A+D", "goal": goal, "laws": ["distributive", "cancellation"]});
        let run =
            parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": "bfs"}})).run().unwrap();
        assert_eq!(run.outcome(), expected);
    }
}

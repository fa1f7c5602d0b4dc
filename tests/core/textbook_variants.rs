//! The textbooks that define iterative deepening or hill climbing in their own way.

use crate::generators::Random;
use crate::{parse_scenario, report};
use serde_json::{Value, json};

fn run_report(json: &Value) -> Value {
    report(&*parse_scenario(json).run().unwrap(), true)
}

fn run_file(text: &str) -> Value {
    run_report(&serde_json::from_str(text).unwrap())
}

fn join_names(names: &Value) -> String {
    names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

#[test]
fn aima3_iddfs_has_no_cycle_check() {
    let report = run_file(include_str!("../cases/regressions/aima3-iddfs.json"));
    assert_eq!(join_names(&report["selected"]), ["S", "SB", "SBSDC", "SBSBDBG"].concat());
    assert_eq!(join_names(&report["path"]), "SBDG");
}

#[test]
fn aima4_iddfs_visits_the_last_successor_first() {
    let report = run_file(include_str!("../cases/regressions/aima4-iddfs.json"));
    assert_eq!(join_names(&report["selected"]), ["S", "SBE", "SBDG"].concat());
    assert_eq!(join_names(&report["path"]), "SBG");
}

#[test]
fn each_aima_iteration_equals_the_depth_limited_search() {
    let mut iteration_count = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let problem = if random.one_in(5) { random.generate_puzzle() } else { random.generate_graph() };
        let mut json = json!({"version": 1, "problem": problem, "strategy": {"kind": "iddfs"}, "max_selected": 200,
            "textbook": random.pick(&["aima3", "aima4"]),
            "rules": {"successor_order": random.pick(&["listed", "reversed", "by_name"])}});
        // An unsolvable puzzle is rejected.
        let Ok(run) = parse_scenario(&json).run() else { continue };
        let actual = report(&*run, false);
        let mut expected = Vec::new();
        for depth_bound in 0..run.iterations().len() {
            json["strategy"] = json!({"kind": "dfs", "depth_bound": depth_bound});
            expected.extend(run_report(&json)["selected"].as_array().unwrap().clone());
            iteration_count += 1;
        }
        expected.truncate(200);
        assert_eq!(actual["selected"], json!(expected), "{json}");
    }
    assert!(iteration_count > 500, "{iteration_count}");
}

#[test]
fn mit6034_hill_climbing_backtracks() {
    let mut json: Value = serde_json::from_str(include_str!("../cases/regressions/mit-hill.json")).unwrap();
    let report = run_report(&json);
    assert_eq!([&report["selected"], &report["path"]].map(join_names), ["SABG", "SBG"]);
    json["strategy"]["kind"] = "local_best".into();
    assert_eq!(report, run_report(&json));

    json["strategy"]["kind"] = "hill_climbing".into();
    json["textbook"] = "nilsson".into();
    assert_eq!(run_report(&json)["outcome"], "cutoff");
}

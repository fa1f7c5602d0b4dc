//! `all_solutions` lists every loop-free path to a goal, or reports that it may not have.

use crate::generators::Random;
use crate::reference::problem::Problem;
use crate::reference::rules::TEXTBOOKS;
use crate::{parse_scenario, report};
use serde_json::{Value, json};

fn run_report(json: &Value) -> Value {
    report(&*parse_scenario(json).run().unwrap(), false)
}

fn load_diamond() -> Value {
    serde_json::from_str(include_str!("../cases/regressions/all-solutions.json")).unwrap()
}

fn list_sorted_paths(report: &Value) -> Vec<Vec<String>> {
    let solutions = report["solutions"].as_array().unwrap().iter();
    let mut paths: Vec<Vec<String>> =
        solutions.map(|solution| serde_json::from_value(solution["path"].clone()).unwrap()).collect();
    paths.sort();
    paths
}

/// Appends to `paths` each loop-free extension of `path` that ends at its first goal.
fn enumerate_paths(problem: &Problem, path: Vec<String>, paths: &mut Vec<Vec<String>>) {
    let state = path.last().unwrap();
    if problem.goals().contains(state) {
        paths.push(path);
        return;
    }
    for edge in problem.edges(state).into_iter().filter(|edge| !path.contains(&edge.to)) {
        enumerate_paths(problem, [path.clone(), vec![edge.to]].concat(), paths);
    }
}

#[test]
fn finds_both_paths_through_a_shared_state_under_every_textbook() {
    for (textbook, _) in TEXTBOOKS {
        for kind in ["bfs", "dfs", "ucs", "greedy", "astar", "astar_fm", "local_best", "backtracking"] {
            let mut json = load_diamond();
            json["textbook"] = textbook.into();
            json["strategy"]["kind"] = kind.into();
            let report = run_report(&json);
            assert_eq!(list_sorted_paths(&report), [["S", "A", "C", "G"], ["S", "B", "C", "G"]], "{kind}, {textbook}");
            assert_eq!(report["complete"], true);
        }
    }
}

#[test]
fn is_incomplete_if_overrides_discard_a_path() {
    for (kind, rules) in [
        ("bfs", json!({"on_open": "drop"})),
        ("bfs", json!({"on_closed": "skip"})),
        ("ucs", json!({"on_closed": "drop"})),
        ("dfs", json!({"on_closed": "reopen"})),
    ] {
        let mut json = load_diamond();
        json["strategy"]["kind"] = kind.into();
        json["rules"] = rules;
        let report = run_report(&json);
        assert_eq!((list_sorted_paths(&report).len(), &report["complete"]), (1, &json!(false)), "{json}");
    }
}

#[test]
fn is_complete_if_overrides_discard_only_cycles() {
    let mut json = load_diamond();
    json["problem"]["directed"] = false.into();
    json["problem"]["edges"].as_array_mut().unwrap().remove(2);
    json["rules"] = json!({"ancestors": "keep", "on_open": "drop", "on_closed": "drop"});
    assert_eq!(run_report(&json)["complete"], true);
}

#[test]
fn a_complete_report_lists_every_loop_free_path() {
    let mut complete_count = 0;
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let mut json = json!({"version": 1, "problem": random.generate_graph(), "all_solutions": true,
            "max_selected": 2000, "strategy": {"kind": random.pick(&["bfs", "dfs", "ucs"])},
            "textbook": random.pick(&TEXTBOOKS).0});
        if random.one_in(2) {
            json["rules"] = json!({"on_open": random.pick(&["keep_both", "drop", "add_if_better", "replace"]),
                "on_closed": random.pick(&["ignore", "skip", "drop", "reopen"])});
        }
        let report = run_report(&json);
        if report["complete"] == false {
            continue;
        }
        let problem = Problem::from_scenario(&json);
        let mut expected = Vec::new();
        for start in problem.starts() {
            enumerate_paths(&problem, vec![start], &mut expected);
        }
        let actual = list_sorted_paths(&report);
        assert!(expected.iter().all(|path| actual.contains(path)), "{json}");
        complete_count += 1;
    }
    assert!(complete_count > 200, "{complete_count}");
}

#[test]
fn the_family_table_finds_descendants_of_goals() {
    let mut json: Value = serde_json::from_str(include_str!("../../static/examples/family.json")).unwrap();
    json["problem"]["goal"] = "age >= 50".into();
    assert_eq!(run_report(&json)["expanded"], json!(["A"]));
    json["all_solutions"] = true.into();
    let list_goals = |report: &Value| {
        let mut goals: Vec<String> = list_sorted_paths(report).into_iter().filter_map(|mut path| path.pop()).collect();
        goals.sort();
        goals
    };
    for kind in ["bfs", "dfs", "ucs", "astar", "backtracking"] {
        json["strategy"] = json!({"kind": kind});
        let report = run_report(&json);
        assert_eq!(list_goals(&report), ["B1", "B2", "B3", "C2", "D1", "E1", "E2", "G1", "H1"], "{kind}");
        assert_eq!((&report["complete"], &report["counts"]["expanded"]), (&json!(true), &json!(12)), "{kind}");
        assert_eq!(report["expanded"], report["selected"], "{kind}");
    }
    for kind in ["dfs", "backtracking"] {
        json["strategy"] = json!({"kind": kind, "depth_bound": 2});
        assert_eq!(list_goals(&run_report(&json)), ["B1", "B2", "B3", "C2", "D1", "E1", "E2"], "{kind}");
    }
}

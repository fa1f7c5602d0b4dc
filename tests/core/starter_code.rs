//! The starter code of the Code tab. `tests/browser/search_programs.spec.js` runs the programs that are checked here.

use crate::parse_scenario;
use searchlab::i18n::Lang;
use searchlab::problems::ProblemKind;
use searchlab::scenario::starter_code::{
    build_heuristic_starter, build_problem_starter, build_search_starter, build_trace_starter,
};
use searchlab::scenario::user_run::read_text;
use searchlab::scenario::{EXAMPLES, Example, Scenario};
use searchlab::search::{Named, Textbook};
use serde_json::{Value, json};
use std::path::Path;

fn load_example(name: &str) -> Scenario {
    Example::find(name).unwrap().load_scenario().unwrap()
}

fn create_scenario(reference: &Value, textbook: &str, rules: &Value) -> Scenario {
    let problem = json!({"kind": "graph", "nodes": [{"name": "S"}], "edges": [], "starts": ["S"], "goals": ["S"]});
    parse_scenario(
        &json!({"version": 1, "problem": problem, "strategy": reference, "textbook": textbook, "rules": rules}),
    )
}

/// Returns `(reference, textbook, rules)` for each cell of the textbook table, and for each other kind of starter.
fn list_configurations() -> Vec<(Value, &'static str, Value)> {
    let columns = json!([
        {"kind": "bfs"}, {"kind": "dfs"}, {"kind": "dfs", "depth_bound": 3}, {"kind": "ucs"}, {"kind": "greedy"},
        {"kind": "astar"}, {"kind": "iddfs"},
    ]);
    let other_references = json!([
        {"kind": "astar", "weight": 2}, {"kind": "ordered", "f": "2g + max(h, 1)"}, {"kind": "local_best"},
        {"kind": "backtracking"}, {"kind": "backtracking", "depth_bound": 3}, {"kind": "ida_star"},
        {"kind": "branch_and_bound", "depth_bound": 4}, {"kind": "hill_climbing"}, {"kind": "beam", "width": 2},
    ]);
    let list_items = |list: &Value| list.as_array().unwrap().clone();
    let cells = Textbook::all()
        .iter()
        .flat_map(|textbook| list_items(&columns).into_iter().map(|reference| (reference, textbook.name(), json!({}))));
    let others = list_items(&other_references).into_iter().map(|reference| (reference, "nilsson", json!({})));
    let fixed_orders = [
        (json!({"kind": "astar"}), "nilsson", json!({"ties": ["goal", "high_g", "newest"]})),
        (json!({"kind": "bfs"}), "cs188", json!({"successor_order": "by_name"})),
        (json!({"kind": "dfs"}), "nilsson", json!({"successor_order": "reversed", "ties": ["oldest"]})),
    ];
    cells.chain(others).chain(fixed_orders).collect()
}

#[test]
fn the_search_starters_are_those_that_the_browser_tests_run() {
    let mut starters = Vec::new();
    let mut listed_keys = Vec::new();
    for (reference, textbook, rules) in list_configurations() {
        let scenario = create_scenario(&reference, textbook, &rules);
        let source = build_search_starter(&scenario, Lang::En);
        let key = (source.clone(), scenario.search_config().unwrap().rules.on_closed);
        if !listed_keys.contains(&key) {
            listed_keys.push(key);
            starters.push(json!({"reference": reference, "textbook": textbook, "rules": rules, "source": source}));
        }
    }
    for kind in ProblemKind::all() {
        let example = kind.metadata().default_example;
        starters.push(json!({"example": example, "source": build_heuristic_starter(&load_example(example), Lang::En)}));
    }
    let actual: String = starters.iter().map(|starter| format!("{starter}\n")).collect();
    let expected_path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser/programs/starters.jsonl");
    if std::fs::read_to_string(&expected_path).unwrap_or_default() != actual {
        let actual_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starters.jsonl");
        std::fs::write(&actual_path, actual).unwrap();
        panic!("after a deliberate change, copy {} over {}", actual_path.display(), expected_path.display());
    }
}

#[test]
fn the_languages_differ_only_in_comments() {
    let list_code_lines = |source: &str| -> Vec<String> {
        source.lines().filter(|line| !line.trim_start().starts_with("# ")).map(String::from).collect()
    };
    for example in EXAMPLES {
        let scenario = example.load_scenario().unwrap();
        for build_starter in [build_search_starter, build_heuristic_starter, |_: &_, lang| build_problem_starter(lang)]
        {
            let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| build_starter(&scenario, lang));
            assert_ne!(english, chinese, "{}", example.name);
            assert_eq!(list_code_lines(&english), list_code_lines(&chinese), "{}", example.name);
            assert!(!list_code_lines(&english).concat().contains(['#', '$']), "{english}");
        }
    }
}

#[test]
fn a_formula_that_the_program_cannot_evaluate_gives_a_skeleton() {
    let build_starter = |f: &str| {
        let reference = json!({"kind": "ordered", "f": f, "heuristic": "table"});
        build_search_starter(&create_scenario(&reference, "nilsson", &json!({})), Lang::En)
    };
    assert!(build_starter("3(d - table)").contains("priority = 3 * ((depth + 1) - problem.heuristic(child))\n"));
    assert!(!build_starter("g + table").contains("Change the priority"));
    assert!(build_starter("g + exact").contains("Change the priority"));
}

#[test]
fn the_example_trace_lists_the_expansions_of_the_reference() {
    let scenario = load_example("romania");
    for lang in [Lang::En, Lang::Zh] {
        let trace = read_text(&scenario, &build_trace_starter(&scenario, lang)).unwrap();
        let names: Vec<_> = trace.expansions.iter().map(|&state| scenario.problem.name(state)).collect();
        assert_eq!(names, ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti"]);
    }
    let long_run = load_example("ida-star-15");
    let text = build_trace_starter(&long_run, Lang::En);
    assert!(text.contains("begins with"), "{text}");
    assert_eq!(read_text(&long_run, &text).unwrap().expansions.len(), 50);
}

//! Users' code in a scenario file.

use searchlab::python::limits::MAX_SOURCE_BYTES;
use searchlab::scenario::{CodeDrafts, Scenario, UserSource};
use serde_json::{Value, json};

const STORED_SCENARIO: &str = include_str!("../stored/scenario-1-python.json");

fn parse_with_strategy(strategy: Value) -> Result<Scenario, String> {
    let problem = json!({"kind": "jugs", "a": 4, "b": 3, "goal": 2});
    let text = json!({"version": 1, "problem": problem, "strategy": strategy}).to_string();
    Scenario::from_json(&text).map_err(|error| error.to_string())
}

#[test]
fn stored_scenario_opens_whole_and_is_written_unchanged() {
    let scenario = Scenario::from_json(STORED_SCENARIO).unwrap();
    let Some(UserSource::Python(program)) = scenario.user_search.as_ref().map(|search| &search.source) else {
        panic!("the strategy is not a Python search");
    };
    assert_eq!((&*program.function, program.files.len()), ("solve", 1));
    assert_eq!(scenario.to_json(), STORED_SCENARIO);
}

#[test]
fn editors_show_a_draft_in_preference_to_the_code_that_runs() {
    let scenario = Scenario::from_json(STORED_SCENARIO).unwrap();
    let latest = CodeDrafts::from_latest(&scenario);
    assert_eq!(latest.heuristic.as_deref(), Some("def heuristic("));
    assert!(latest.problem.unwrap().starts_with("def initial_state"));
}

#[test]
fn source_may_be_a_list_of_lines() {
    let parse_source = |source| parse_with_strategy(json!({"kind": "python", "source": source})).unwrap();
    assert_eq!(parse_source(json!(["a", "", "b"])), parse_source(json!("a\n\nb")));
}

#[test]
fn invalid_code_fields_name_their_location() {
    let cases = [
        (json!({"kind": "python"}), "source"),
        (json!({"kind": "python", "source": "", "heuristic": "zero"}), "heuristic"),
        (json!({"kind": "python", "source": "", "reference": {"kind": "python"}}), "strategy.reference.kind"),
        (json!({"kind": "python", "source": "", "files": {"util.py": 1}}), "strategy.files.util.py"),
        (json!({"kind": "python", "source": "", "files": {"../util.py": ""}}), "../util.py"),
        (json!({"kind": "python", "source": "#".repeat(MAX_SOURCE_BYTES + 1)}), "limit of 1 MB"),
        (json!({"kind": "astar", "heuristic": {"pyhton": ""}}), "pyhton"),
        (json!({"kind": "trace", "states": ["(0,0)", 1]}), "strategy.states[1]"),
    ];
    for (strategy, expected_text) in cases {
        let error = parse_with_strategy(strategy).unwrap_err();
        assert!(error.contains(expected_text), "{error} lacks {expected_text}");
    }
}

//! Which assets a standalone HTML file includes.

use searchlab::export::snapshot::parse_native_scenario;
use searchlab::export::standalone_html::{self, AppSource, Asset};
use searchlab::i18n::Lang;
use searchlab::scenario::Scenario;
use searchlab::state::{Action, AppState, LinkDetail, UrlParams, select_assets};
use serde_json::{Value, json};

const BOTH_ASSETS: &[Asset] = &[Asset::Editor, Asset::Python];

/// Returns a breadth-first search of a puzzle, with the top-level fields of `overrides`.
fn build_scenario(overrides: Value) -> Scenario {
    let problem = json!({"kind": "puzzle", "start": "123456708", "goal": "123456780"});
    let mut scenario = json!({"version": 1, "problem": problem, "strategy": {"kind": "bfs"}});
    scenario.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    Scenario::from_json(&scenario.to_string()).unwrap()
}

#[test]
fn assets_depend_on_the_code_in_the_scenario() {
    let cases: [(Value, &[Asset]); 7] = [
        (json!({}), &[]),
        (json!({"problem": {"kind": "python", "source": "pass"}}), BOTH_ASSETS),
        (json!({"strategy": {"kind": "astar", "heuristic": {"python": "pass"}}}), BOTH_ASSETS),
        (json!({"strategy": {"kind": "python", "source": "pass"}}), BOTH_ASSETS),
        (json!({"code": {"heuristic": "pass"}}), BOTH_ASSETS),
        (json!({"strategy": {"kind": "trace", "states": "123456708"}}), &[Asset::Editor]),
        (json!({"code": {"trace": "123456708"}}), &[Asset::Editor]),
    ];
    for (overrides, expected) in cases {
        assert_eq!(select_assets(&build_scenario(overrides.clone()), &UrlParams::default()), expected, "{overrides}");
    }
}

#[test]
fn assets_depend_on_the_open_code_pane() {
    let cases: [(&str, &[Asset]); 5] = [
        ("tab=compare", &[]),
        ("pane=problem", &[]),
        ("tab=code", BOTH_ASSETS),
        ("tab=code&pane=problem", BOTH_ASSETS),
        ("tab=code&pane=trace", &[Asset::Editor]),
    ];
    for (fragment, expected) in cases {
        assert_eq!(select_assets(&build_scenario(json!({})), &UrlParams::parse(fragment)), expected, "{fragment}");
    }
}

#[test]
fn asset_scripts_precede_the_app_and_leave_the_scenario_readable() {
    let scenario = build_scenario(json!({"code": {"heuristic": "# </script>"}}));
    let mut state = AppState::new(Lang::En);
    state.update(Action::Open(scenario.clone()));
    let fragment = state.to_shared_params(&UrlParams::default(), LinkDetail::Full).to_string();
    let asset_scripts = vec!["first()".into(), "second()".into()];
    let source = AppSource { script: "start()".into(), styles: String::new(), asset_scripts };
    let html = standalone_html::write(&source, "", Lang::En, &fragment);
    let (before_app, _) = html.split_once("start()").unwrap();
    assert!(before_app.contains("<script>first()</script><script>second()</script>"));
    assert_eq!(parse_native_scenario(&html), Some(Ok(scenario)));
}

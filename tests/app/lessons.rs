//! The guided course: its sequence of examples, and the numbers in its notes.

use crate::driver::Driver;
use searchlab::i18n::{Lang, format_count};
use searchlab::scenario::{EXAMPLES, Example, Scenario};
use searchlab::state::{Action, Aside, DialogKind, ExplorerAction, ShareAction, StepUnit, View};
use serde_json::{Value, json};

fn open_lesson(name: &str) -> Action {
    Action::OpenLesson(Example::find(name).unwrap())
}

#[test]
fn every_example_opens_as_the_course_shows_it() {
    let mut driver = Driver::open_example("romania");
    for &example in EXAMPLES {
        driver
            .dispatch(Action::Share(ShareAction::Show(Some(DialogKind::Lessons))))
            .dispatch(Action::OpenLesson(example));
        let view_params = driver.0.view_params().to_string();
        assert!(
            view_params.contains(example.url_params) && view_params.contains("notes=1"),
            "{}: {view_params}",
            example.name
        );
        assert!(
            driver.0.explorer().available_views().any(|view| view == driver.0.explorer().settings().view),
            "{}",
            example.name
        );
        assert_eq!((driver.0.document().example, driver.0.dialogs().open), (Some(example), None));
    }
}

#[test]
fn lesson_view_is_independent_of_the_previous_state() {
    let mut driver = Driver::open_example("romania");
    assert_eq!(driver.dispatch(open_lesson("graphsearch")).0.explorer().player().step_unit, StepUnit::Line);
    assert_eq!(driver.dispatch(open_lesson("china")).0.explorer().player().step_unit, StepUnit::Node);
    assert_eq!(driver.dispatch(open_lesson("overestimate")).0.view_settings().aside, Aside::Theory);
    assert_eq!(driver.dispatch(open_lesson("reopen-descendants")).0.view_settings().aside, Aside::Steps);
    driver
        .dispatch(ExplorerAction::SetView(View::Table))
        .dispatch(ExplorerAction::TogglePredict)
        .dispatch(Action::SetAside(Aside::Flowchart));
    let state = &driver.dispatch(open_lesson("romania")).0;
    assert_eq!((state.explorer().settings().view, state.view_settings().aside), (View::Map, Aside::Flowchart));
    assert!(state.explorer().quiz().is_none());
}

#[test]
fn lesson_notes_match_the_search_counts() {
    let strategy = |strategy: Value| json!({"strategy": strategy});
    let astar = |h: &str| strategy(json!({"kind": "astar", "heuristic": h}));
    let no_changes = || json!({});
    let dfs = |bound: u32| strategy(json!({"kind": "dfs", "depth_bound": bound}));
    let greedy = strategy(json!({"kind": "greedy", "heuristic": "manhattan"}));
    let cost = "cost";
    let expanded = "expanded";
    for (name, part, changes, metric) in [
        ("graphsearch", "answer", strategy(json!({"kind": "manual", "picks": ["A", "B", "E"]})), cost),
        ("lecture-bfs", "watch", no_changes(), expanded),
        ("lecture-bfs-centre", "watch", no_changes(), expanded),
        ("lecture-bfs-centre", "answer", json!({"rules": {"goal_test": "selection"}}), expanded),
        ("lecture-dfs-5", "answer", dfs(10), cost),
        ("lecture-dfs-4", "watch", no_changes(), expanded),
        ("lecture-dfs-4", "answer", strategy(json!({"kind": "dfs"})), cost),
        ("five-cities", "answer", strategy(json!({"kind": "bfs"})), cost),
        ("early-goal-test", "watch", no_changes(), cost),
        ("early-goal-test", "answer", json!({"rules": {}}), cost),
        ("lecture-ordered", "watch", no_changes(), expanded),
        ("greedy", "watch", no_changes(), cost),
        ("romania", "answer", no_changes(), cost),
        ("maze", "watch", no_changes(), expanded),
        ("maze", "watch", astar("zero"), expanded),
        ("maze", "answer", greedy.clone(), expanded),
        ("maze", "answer", greedy, cost),
        ("reopen-descendants", "watch", no_changes(), expanded),
        ("redirect-descendants", "watch", no_changes(), expanded),
        ("better-informed", "watch", no_changes(), expanded),
        ("better-informed", "answer", astar("manhattan"), expanded),
        ("better-informed", "answer", astar("zero"), expanded),
        ("never-reopening", "watch", no_changes(), cost),
        ("martelli", "watch", no_changes(), expanded),
        ("martelli-fm", "watch", no_changes(), expanded),
        ("dont-care", "watch", no_changes(), cost),
        ("salesman", "watch", no_changes(), expanded),
        ("salesman", "answer", astar("cheapest_edge"), expanded),
        ("salesman", "answer", astar("zero"), expanded),
        ("jugs", "watch", no_changes(), cost),
        ("ida-star-15", "watch", no_changes(), cost),
        ("beam", "answer", strategy(json!({"kind": "beam", "heuristic": "misplaced", "width": 1})), cost),
    ] {
        let example_json = Example::find(name).unwrap().load_scenario().unwrap().to_json();
        let mut scenario_json: Value = serde_json::from_str(&example_json).unwrap();
        scenario_json.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let run = Scenario::from_json(&scenario_json.to_string()).unwrap().run().unwrap();
        let actual = format_count(match metric {
            "cost" => run.path_info(run.solutions()[0], run.step_count()).g.floor(),
            _ => run.totals().expanded,
        });
        for lang in [Lang::En, Lang::Zh] {
            let text = lang.text(&format!("example.{name}.{part}"));
            let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != ',');
            assert!(numbers.any(|number| number.trim_matches(',') == actual), "{name}: no {metric} {actual} in {text}");
        }
    }
}

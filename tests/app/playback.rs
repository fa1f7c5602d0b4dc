use crate::driver::{Driver, format_puzzle_scenario};
use searchlab::comparison::TheoremStatus;
use searchlab::i18n::Lang;
use searchlab::scenario::{EXAMPLES, Example};
use searchlab::search::{Algorithm, Named, Textbook};
use searchlab::state::{Action, Aside, Edit, ExplorerAction, StepUnit, SuggestedAction, UrlParams, View};

#[test]
fn line_steps_are_equal_in_both_directions() {
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let uses_rules = example.load_scenario().unwrap().strategy.algorithm.uses_open_closed();
        for &textbook in if uses_rules { Textbook::all() } else { &[Textbook::Mit6034] } {
            let mut driver = Driver::open_example(example.name);
            driver
                .apply_edit(Edit::Textbook(textbook))
                .apply_edit(Edit::MaxSelected(30))
                .dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
            let mut screens = vec![driver.format_screen()];
            while !driver.0.explorer().is_at_end() {
                screens.push(driver.dispatch(ExplorerAction::StepForward).format_screen());
                assert_eq!(driver.frame().open_rows(0..usize::MAX).len(), driver.frame().counts().open as usize);
            }
            assert!(screens.len() > driver.step() as usize * 2, "{} has lines within its passes", example.name);
            for screen in screens.iter().rev() {
                assert_eq!(&driver.format_screen(), screen, "{} under {textbook:?}", example.name);
                driver.dispatch(ExplorerAction::StepBack);
            }
            assert!(driver.0.explorer().is_at_start());
        }
    }
}

#[test]
fn line_stepping_propagates_a_lower_g_one_node_at_a_time() {
    let mut driver = Driver::open_example("redirect-descendants");
    driver.dispatch(ExplorerAction::Seek(4)).dispatch(ExplorerAction::SetStepUnit(StepUnit::Line));
    let mut seen: Vec<String> = Vec::new();
    while driver.step() < 6 {
        seen.push(format!("{} / {}", driver.format_closed(), driver.format_open()));
        driver.dispatch(ExplorerAction::StepForward);
    }
    seen.dedup();
    assert_eq!(
        seen,
        [
            "S 0, A 5, C 6, D 7 / B 9, G 13, E 17",
            "S 0, A 5, C 6, D 7, B 9 / G 13, E 17",
            "S 0, A 2, C 6, D 7, B 9 / G 13, E 17",
            "S 0, A 2, C 3, D 7, B 9 / G 13, E 17",
            "S 0, A 2, C 3, D 4, B 9 / G 13, E 17",
            "S 0, A 2, C 3, D 4, B 9 / G 13, E 14",
            "S 0, A 2, C 3, D 4, B 9 / G 10, E 14",
        ]
    );
}

#[test]
fn a_layer_is_a_depth_or_a_value_of_f() {
    for (example, ends) in [("lecture-bfs", vec![1, 4, 9, 19, 26]), ("lecture-ordered", vec![2, 7])] {
        let mut driver = Driver::open_example(example);
        driver.dispatch(ExplorerAction::SetStepUnit(StepUnit::Layer));
        assert_eq!(ends.iter().map(|_| driver.dispatch(ExplorerAction::StepForward).step()).collect::<Vec<_>>(), ends);
        assert_eq!(driver.dispatch(ExplorerAction::StepBack).step(), ends[ends.len() - 2]);
    }
}

#[test]
fn playing_stops_at_the_end_and_starts_again_from_the_start() {
    let mut driver = Driver::open_example("five-cities");
    driver.dispatch(ExplorerAction::TogglePlay);
    while driver.0.explorer().player().is_playing {
        driver.dispatch(ExplorerAction::Tick);
    }
    assert_eq!(driver.format_result(), "Solution, cost 8: A → C → D → E. This solution is optimal.");
    assert_eq!(driver.dispatch(ExplorerAction::TogglePlay).step(), 0);
    assert!(driver.0.explorer().player().is_playing);
}

#[test]
fn summary_claims_optimality_only_when_guaranteed() {
    let mut driver = Driver::open_example("romania");
    assert!(
        driver
            .apply_edit(Edit::Algorithm(Algorithm::Greedy))
            .seek_end()
            .format_result()
            .ends_with("not guaranteed to find an optimal solution.")
    );
    assert!(
        driver
            .apply_edit(Edit::Algorithm(Algorithm::Bfs))
            .seek_end()
            .format_result()
            .ends_with("but may not have the lowest cost.")
    );
    let mut driver = Driver::open_example("reopen-descendants");
    let result = driver.apply_edit(Edit::Textbook(Textbook::Cs188)).seek_end().format_result();
    assert_eq!(
        result,
        "Solution, cost 13: S → A → C → D → G. This algorithm is not guaranteed to find an optimal solution."
    );
}

#[test]
fn each_failure_summary_gives_a_reason_and_a_remedy() {
    let mut driver = Driver::open_example("lecture-dfs-5");
    assert!(driver.apply_edit(Edit::DepthBound(Some(3))).seek_end().format_result().contains("depth bound of 3"));
    assert_eq!(driver.0.explorer().summary().unwrap().suggestions, [SuggestedAction::RaiseBound(4)]);

    let mut driver = Driver::open_example("lecture-bfs");
    assert!(
        driver.apply_edit(Edit::MaxSelected(20)).seek_end().format_result().starts_with("Node limit reached after 20")
    );
    assert_eq!(driver.dispatch(ExplorerAction::ContinueSearch).step(), 26);
    assert!(driver.format_result().starts_with("Solved in 5 moves: up, up, left, down, right."));

    let mut driver = Driver::load_scenario(&format_puzzle_scenario("283164057", "123804765", r#"{"kind": "bfs"}"#));
    assert!(driver.seek_end().format_result().starts_with("No solution. OPEN is empty"));
    assert_eq!(driver.step(), 181_440);
}

#[test]
fn a_stopped_search_can_be_read_and_continued() {
    let mut driver = Driver::open_example("lecture-bfs");
    driver.0.update(Action::Open(
        searchlab::scenario::Scenario::from_json(&format_puzzle_scenario(
            "283164057",
            "123804765",
            r#"{"kind": "dfs"}"#,
        ))
        .unwrap(),
    ));
    assert!(driver.0.explorer().is_searching());
    assert!(driver.dispatch(ExplorerAction::StopSearch).seek_end().format_result().starts_with("Stopped after"));
    assert!((1..181_440).contains(&driver.step()));
    assert_eq!(driver.dispatch(ExplorerAction::ContinueSearch).step(), 181_440);
}

#[test]
fn the_solution_is_replayed_move_by_move() {
    let mut driver = Driver::open_example("romania");
    driver
        .dispatch(ExplorerAction::SetView(View::Solution))
        .dispatch(ExplorerAction::StepForward)
        .dispatch(ExplorerAction::StepForward);
    assert_eq!(driver.0.explorer().position(), (2, 4));
    assert_eq!(driver.0.explorer().narration().text(Lang::En), "Move 2: from Sibiu to Rimnicu costs 80, so g = 220.");
}

#[test]
fn manual_search_applies_picks_and_discards_overridden_ones() {
    let mut driver = Driver::open_example("five-cities");
    driver.apply_edit(Edit::Algorithm(Algorithm::Manual)).pick_node("A").pick_node("B").pick_node("E");
    assert_eq!(
        driver.format_result(),
        "Solution, cost 9: A → B → E. This algorithm is not guaranteed to find an optimal solution."
    );
    driver.dispatch(ExplorerAction::Seek(1)).pick_node("C");
    assert_eq!((driver.format_closed().as_str(), driver.0.explorer().position()), ("A 0, C 3", (2, 2)));
    assert!(driver.0.scenario().to_json().contains(r#""picks": ["A", "C"]"#));
    assert_eq!(driver.dispatch(Action::Undo).format_closed(), "A 0, B 4, E 9");
}

#[test]
fn wrong_prediction_is_explained_and_does_not_advance() {
    let mut driver = Driver::open_example("romania");
    driver.dispatch(ExplorerAction::TogglePredict).pick_node("Arad").pick_node("Zerind");
    let reason = driver.0.explorer().quiz().unwrap().error_feedback.clone().unwrap().text(Lang::En);
    assert_eq!(
        (driver.step(), reason.as_str()),
        (1, "Zerind has f = 449, but Sibiu has f = 393, and the lowest goes first.")
    );
    let quiz = driver.pick_node("Sibiu").0.explorer().quiz().unwrap();
    assert_eq!((quiz.correct_count, quiz.answer_count, quiz.was_correct), (1, 2, true));
    assert!(driver.0.explorer().overview().is_none());
}

#[test]
fn url_opens_an_example_at_a_step_and_reports_errors() {
    let mut driver = Driver::open_example("five-cities");
    driver.dispatch(Action::Navigate(UrlParams::parse("#example=china&step=99&lang=zh&from=chat")));
    assert_eq!((driver.step(), driver.0.notice()), (12, None));
    assert!(driver.format_closed().starts_with("北京"));
    assert!(driver.dispatch(Action::SetLang(Lang::En)).format_closed().starts_with("Beijing"));
    driver.dispatch(Action::Navigate(UrlParams::parse("example=atlantis")));
    assert!(driver.0.notice().unwrap().text(Lang::En).contains("example=atlantis"));
    assert_eq!(driver.step(), 12);
}

#[test]
fn theorem_checks_follow_the_step_and_highlight_witnesses() {
    let mut driver = Driver::open_example("overestimate");
    let list_statuses = |driver: &Driver| {
        driver.0.explorer().theorem_results().unwrap().iter().map(|result| result.status).collect::<Vec<_>>()
    };
    assert_eq!(list_statuses(driver.dispatch(Action::SetAside(Aside::Theory)))[3], TheoremStatus::NotYet);
    assert_eq!(list_statuses(driver.seek_end())[3], TheoremStatus::Fails);

    driver
        .dispatch(Action::OpenExample(Example::find("romania").unwrap()))
        .dispatch(ExplorerAction::Seek(3))
        .dispatch(ExplorerAction::HighlightTheorem(Some(1)));
    assert!(!list_statuses(&driver).contains(&TheoremStatus::Fails));
    let graph = driver.0.explorer().graph().unwrap();
    let highlighted: Vec<_> = graph
        .vertex_ids()
        .filter(|vertex| driver.0.explorer().is_highlighted(vertex.state()))
        .map(|vertex| &graph.vertex(vertex).name)
        .collect();
    assert_eq!(highlighted, ["Pitesti"]);
}

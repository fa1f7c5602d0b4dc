//! Scenario files: round trips, error messages and random mutations.

use crate::generators::Random;
use crate::to_json_text;
use searchlab::export::snapshot::parse_native_scenario;
use searchlab::i18n::Lang;
use searchlab::problems::puzzle::Board;
use searchlab::scenario::{EXAMPLES, Scenario, describe_scenario_error};

const GRAPH: &str = r#"{"version": 1, "problem": {"kind": "graph", "nodes": [{"name": "A"}, {"name": "B"}],
"edges": [{"from": "A", "to": "B", "cost": 3}], "starts": ["A"], "goals": ["B"]}, "strategy": {"kind": "ucs"}}"#;

const PUZZLE: &str = r#"{"version": 1, "problem": {"kind": "puzzle", "start": "2 8 3/1 6 4/7 0 5",
"goal": "1 2 3/8 0 4/7 6 5", "moves": "LURD"}, "strategy": {"kind": "astar", "heuristic": "misplaced"}}"#;

#[test]
fn scenarios_round_trip_through_json() {
    let generated = (0..2_000).filter_map(|seed| {
        let rng = &mut Random::new(seed);
        let problem = if seed % 4 == 0 { rng.generate_puzzle() } else { rng.generate_graph() };
        Scenario::from_json(&to_json_text(&rng.generate_scenario(problem))).ok()
    });
    let scenarios: Vec<Scenario> =
        generated.chain(EXAMPLES.iter().map(|example| example.load_scenario().unwrap())).collect();
    assert!(scenarios.len() > 1_500);
    for scenario in scenarios {
        assert_eq!(Scenario::from_json(&scenario.to_json()), Ok(scenario));
    }
}

#[test]
fn errors_report_their_location_in_both_languages() {
    for (file, original, replacement, common_parts, english) in [
        (GRAPH, "3}", "-3}", &["problem.edges[0].cost", "-3"][..], "negative"),
        (GRAPH, "3}", "1e10}", &["problem.edges[0].cost"], "too large"),
        (GRAPH, "3}", "\"three\"}", &["problem.edges[0].cost", "three"], "a number"),
        (GRAPH, r#""to": "B""#, r#""to": "Z""#, &["problem.edges[0].to", "Z"], "no node"),
        (GRAPH, r#""name": "B""#, r#""name": "A""#, &["problem.nodes[1].name", "A"], "more than once"),
        (GRAPH, r#"["A"]"#, r#"["A", "A"]"#, &["problem.starts[1]"], "more than once"),
        (GRAPH, r#"["B"]"#, "[]", &[], "no goal"),
        (GRAPH, "cost", "cots", &["problem.edges[0]", "cots", "cost"], "Unknown field"),
        (GRAPH, "ucs", "usc", &["strategy.kind", "usc", "ucs"], "Unknown value"),
        (GRAPH, r#""ucs""#, r#""ucs", "depth_bound": 3"#, &["strategy.depth_bound", "ucs"], "does not accept"),
        (GRAPH, r#""ucs""#, r#""astar", "heuristic": "manhattan""#, &["strategy.heuristic", "table"], "Unknown value"),
        (GRAPH, r#""ucs""#, r#""astar", "heuristic": "straight_line""#, &["A"], "position"),
        (GRAPH, r#""ucs""#, r#""manual", "picks": ["A", "A"]"#, &["strategy.picks[1]", "A"], "not on OPEN"),
        (GRAPH, r#""ucs"}"#, r#""bfs"}, "rules": {"on_closed": "redirect"}"#, &["rules.on_closed"], "requires"),
        (GRAPH, r#""A", "to""#, r#""A"，"to""#, &["2", "23", "，"], "ASCII comma"),
        (GRAPH, r#""ucs"}}"#, r#""ucs"}"#, &["2"], "Unexpected end"),
        (GRAPH, ": 1,", ": 2,", &["version", "2"], "version 1"),
        (PUZZLE, "7 0 5", "7 0 8", &["problem.start", "8", "5"], "row 3, column 3"),
        (PUZZLE, "1 2 3/8 0 4/7 6 5", "1 2/3 0", &["3×3", "2×2"], "sizes differ"),
        (PUZZLE, "LURD", "LURR", &["problem.moves", "LURR"], "once each"),
    ] {
        let error = Scenario::from_json(&file.replace(original, replacement))
            .and_then(|scenario| scenario.run())
            .err()
            .expect(replacement);
        let [en, zh] = [Lang::En, Lang::Zh].map(|lang| describe_scenario_error(&error).text(lang));
        assert!(common_parts.iter().all(|part| en.contains(part) && zh.contains(part)), "{en} {zh}");
        assert!(en.contains(english) && zh.contains('。'), "{en} {zh}");
    }
}

#[test]
fn comments_and_code_fences_are_ignored_and_preserve_line_numbers() {
    let expected = Scenario::from_json(GRAPH).unwrap();
    for text in [
        format!("```json\r\n{GRAPH}\r\n```"),
        format!("// Week 3\n\n{GRAPH}\n# end\n"),
        GRAPH.replace('\n', "\n  // The edges.\n"),
    ] {
        assert_eq!(parse_native_scenario(&text).unwrap().unwrap(), expected, "{text}");
    }
    let named = Scenario::from_json(&format!("// Names stay.\n{}", GRAPH.replace(r#""B""#, r#""// B""#))).unwrap();
    assert!(named.to_json().contains(r#""// B""#));
    let broken = format!("```\n// Week 3\n{}\n```", GRAPH.replace(r#""A", "to""#, r#""A"，"to""#));
    assert!(parse_native_scenario(&broken).unwrap().unwrap_err().text(Lang::En).starts_with("Line 4, column 23"));
}

fn mutate_text(text: &str, rng: &mut Random) -> String {
    let fragments = [
        "", "", "0", "9", "-", "e99", "\"", "\\", ",", "，", "/", "_", "[", "]", "{", "}", "\n", "\r", "\t", "空",
        "null",
    ];
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..=rng.below(3) {
        let index = rng.below(pieces.len());
        pieces[index] = if rng.one_in(2) { pieces[index].clone() } else { String::new() } + rng.pick(&fragments);
    }
    pieces.truncate(if rng.one_in(20) { rng.below(pieces.len()) } else { usize::MAX });
    pieces.concat()
}

#[test]
fn mutated_file_runs_or_has_a_localized_error() {
    let rng = &mut Random::new(3);
    for _ in 0..20_000 {
        let text = mutate_text(rng.pick(&[GRAPH, PUZZLE]), rng);
        match Scenario::from_json(&text).and_then(|scenario| Scenario { max_selected: 9, ..scenario }.run()) {
            Ok(run) => assert!(run.counts(run.step_count()).selected <= 9),
            Err(error) => assert_ne!(
                describe_scenario_error(&error).text(Lang::En),
                describe_scenario_error(&error).text(Lang::Zh)
            ),
        }
    }
}

#[test]
fn mutated_board_parses_or_has_a_localized_error() {
    let rng = &mut Random::new(4);
    for _ in 0..20_000 {
        let text = rng.pick(&["283164705", "1 2/3 0", "[[1,2,3],[4,5,0]]", "1\t2\t3\t4\n5\t6\t7\t8\n9\t10\t11\t"]);
        match Board::parse(&mutate_text(text, rng), None) {
            Ok(board) => {
                assert!((0..board.tiles().len() as u8).all(|tile| board.tiles().contains(&tile)));
                assert_eq!(
                    [board.name(), board.to_compact_string()].map(|text| Board::parse(&text, None)),
                    [Ok(board), Ok(board)]
                );
            }
            Err(error) => assert_ne!(error.message().text(Lang::En), error.message().text(Lang::Zh)),
        }
    }
}

#[test]
fn duplicate_goals_are_merged() {
    assert_eq!(
        Scenario::from_json(&GRAPH.replace(r#"["B"]"#, r#"["B", "B"]"#)).unwrap(),
        Scenario::from_json(GRAPH).unwrap()
    );
}

#[test]
fn null_cost_or_h_is_an_error() {
    let graph = |h: &str, cost: &str| {
        let problem =
            format!(r#""nodes": [{{"name": "A", "h": {h}}}], "edges": [{{"from": "A", "to": "A", "cost": {cost}}}]"#);
        let text =
            format!(r#"{{"version": 1, "problem": {{"kind": "graph", {problem}}}, "strategy": {{"kind": "ucs"}}}}"#);
        Scenario::from_json(&text).err().map(|error| describe_scenario_error(&error).text(Lang::En))
    };
    assert_eq!(graph("1", "1"), None);
    assert!(
        graph("null", "1").unwrap().contains("nodes[0].h") && graph("1", "null").unwrap().contains("edges[0].cost")
    );
}

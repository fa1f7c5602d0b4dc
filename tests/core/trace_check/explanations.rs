//! The verdict, the sentences and the JSON of designed cases.

use super::{compare, create_limit_ending, create_scenario, create_trace};
use searchlab::i18n::Lang;
use searchlab::python::{Limit, PythonFailure, ReturnedPath};
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{Algorithm, StateId, Textbook, Tie};
use searchlab::trace::{Misconception, Trace, TraceComparison, TraceEnding, Verdict, read_text};
use serde_json::json;

pub fn load_romania() -> Scenario {
    Example::find("romania").unwrap().load_scenario().unwrap()
}

/// Returns the graph S–A, S–B, A–C, B–C, C–G, with an isolated X, under `algorithm` and `textbook`.
fn create_diamond(algorithm: &str, textbook: &str) -> Scenario {
    let nodes = ["S", "A", "B", "C", "G", "X"].map(|name| json!({"name": name}));
    let edges =
        [["S", "A"], ["S", "B"], ["A", "C"], ["B", "C"], ["C", "G"]].map(|[from, to]| json!({"from": from, "to": to}));
    let problem = json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": ["S"], "goals": ["G"]});
    create_scenario(&problem, json!({"kind": algorithm}), textbook)
}

/// Returns the vertices with the comma-separated `names`.
fn parse_states(scenario: &Scenario, names: &str) -> Vec<StateId> {
    let find_state = |name| (0..).map(StateId).find(|&state| scenario.problem.name(state) == name).unwrap();
    names.split_terminator(',').map(find_state).collect()
}

/// Compares a program that expands `expansions` at line 9, and returns `path` at line 11.
fn compare_program(scenario: &Scenario, expansions: &str, path: Option<&str>) -> TraceComparison {
    let expansions = parse_states(scenario, expansions);
    let path = path.map_or(ReturnedPath::NoSolution, |path| ReturnedPath::States(parse_states(scenario, path)));
    let ending = TraceEnding::Returned { path, line: Some(11) };
    compare(scenario, &Trace { lines: vec![9; expansions.len()], expansions, ending })
}

fn compare_pasted(scenario: &Scenario, names: &str) -> TraceComparison {
    compare(scenario, &read_text(scenario, &names.replace(',', "\n")).unwrap())
}

/// Returns the English headline and explanation. The Chinese ones must render too.
fn format_comparison(comparison: &TraceComparison) -> String {
    let messages = [&comparison.headline, &comparison.explanation];
    assert!(messages.iter().all(|message| !message.text(Lang::Zh).contains("trace.")));
    messages.map(|message| message.text(Lang::En)).join(". ")
}

#[test]
fn explains_a_goal_test_at_generation_on_romania() {
    let scenario = load_romania();
    let comparison = compare_program(&scenario, "Arad,Sibiu,Rimnicu,Fagaras", Some("Arad,Sibiu,Fagaras,Bucharest"));
    let explanation =
        "Your search returns at line 11. A* expands Pitesti next, because its f = 417 is below the 450 of Bucharest.";
    assert_eq!(comparison.headline.text(Lang::En), "First difference: after step 4");
    assert_eq!(
        comparison.explanation.text(Lang::Zh),
        "你的搜索在第 11 行返回。A* 算法下一步扩展 Pitesti，因为它的 f = 417 小于 Bucharest 的 450。"
    );
    assert_eq!(
        comparison.describe_mistakes()[0].text(Lang::En),
        "Likely mistake: you test for the goal when a node is generated, not when it is removed. \
         Move the goal test to just after the pop."
    );
    assert_eq!(
        serde_json::to_value(&comparison).unwrap(),
        json!({
            "first_difference": 5, "likely_mistakes": ["stopped_at_generation"], "verdict": "different_expansion",
            "found": null, "expected": ["Pitesti"], "path_valid": true, "expected_cost": 418, "matching_textbooks": [],
            "explanation": explanation,
        })
    );
    let optimal_path = parse_states(&scenario, "Arad,Sibiu,Rimnicu,Pitesti,Bucharest");
    assert_eq!(comparison.reference_solution.unwrap().path, optimal_path);
}

#[test]
fn explains_each_kind_of_difference() {
    let scenario = create_diamond("bfs", "cs188");
    let solution = Some("S,A,C,G");
    for (expansions, path, expected) in [
        (
            "S,B,A,C",
            solution,
            "Your search matches Breadth-first. Breadth-first could have made all 4 expansions in this order. \
             The returned path is valid, and costs 3.",
        ),
        (
            "S,A,C",
            solution,
            "First difference: step 3. Your search expands C at line 9. \
             Breadth-first expands B next, because it is at depth 1, and C is at depth 2.",
        ),
        (
            "S,A,B,S",
            solution,
            "First difference: step 4. Your search expands S again at line 9. It was expanded at step 1, and is no \
             longer on OPEN. Breadth-first expands C next.",
        ),
        (
            "S,X",
            None,
            "First difference: step 2. Your search expands X at line 9, which has never been generated. \
             Breadth-first expands A next.",
        ),
        (
            "A",
            None,
            "First difference: step 1. Your search first expands A at line 9, which is not a start state. \
             Breadth-first expands S next.",
        ),
        (
            "S,A,B,C,G",
            solution,
            "First difference: step 5. Your search expands the goal G at line 9. \
             Breadth-first stops as soon as it removes a goal from OPEN.",
        ),
        (
            "S,A",
            None,
            "First difference: after step 2. Your search returns no solution at line 11. Breadth-first expands B next.",
        ),
        (
            "S,A,B,C",
            None,
            "Wrong result. Your search returns no solution at line 11. \
             With the same expansions, Breadth-first finds S → A → C → G, at cost 3.",
        ),
        (
            "S,A,B,C",
            Some("S,A,S,B,C,G"),
            "Wrong result. Your search returns S → A → S → B → C → G, at cost 5. \
             With the same expansions, Breadth-first finds S → A → C → G, at cost 3.",
        ),
    ] {
        assert_eq!(format_comparison(&compare_program(&scenario, expansions, path)), expected);
    }
}

#[test]
fn an_invalid_path_fails_without_a_first_difference() {
    let comparison = compare_program(&create_diamond("bfs", "cs188"), "S,A,B,C", Some("G,C,A,S"));
    assert_eq!((comparison.verdict, comparison.first_difference), (Verdict::WrongResult, None));
    assert_eq!(
        (comparison.is_path_valid, comparison.likely_mistakes),
        (Some(false), vec![Misconception::ReversedPath])
    );
}

#[test]
fn lists_the_textbooks_under_which_a_different_trace_is_correct() {
    let problem = json!({"kind": "graph", "directed": true, "starts": ["S"], "goals": ["G"],
        "nodes": [{"name": "S"}, {"name": "A"}, {"name": "B"}, {"name": "G"}],
        "edges": [{"from": "S", "to": "A"}, {"from": "S", "to": "B"}, {"from": "A", "to": "G"}]});
    let scenario = create_scenario(&problem, json!({"kind": "bfs"}), "nilsson");
    let comparison = compare_program(&scenario, "S,A,B", Some("S,A,G"));
    assert_eq!(
        format_comparison(&comparison),
        "First difference: step 3. Your search expands B at line 9. Breadth-first has already stopped: under these \
         rules it tests each successor, and the last step generated the goal G."
    );
    assert_eq!(comparison.likely_mistakes, [Misconception::LateGoalTest]);
    use Textbook::*;
    assert_eq!(comparison.matching_textbooks, [Graphsearch, CostTree, Cs188, Mit6034, Poole]);
}

#[test]
fn names_a_mistake_on_top_of_another_textbook() {
    let mut scenario = load_romania();
    scenario.strategy.algorithm = Algorithm::Bfs;
    let expansions = "Arad,Sibiu,Rimnicu,Pitesti,Craiova,Drobeta,Mehadia,Lugoj,Timisoara";
    let comparison = compare_program(&scenario, expansions, Some("Arad,Sibiu,Rimnicu,Pitesti,Bucharest"));
    assert_eq!((comparison.first_difference, &comparison.likely_mistakes[..]), (Some(3), &[][..]));
    assert_eq!(comparison.textbook_mistake, Some((Textbook::Cs188, Misconception::StackForQueue)));
}

#[test]
fn prescribed_ties_are_enforced() {
    let mut scenario = create_diamond("ucs", "nilsson");
    assert!(compare_pasted(&scenario, "S,B,A,C").passes());
    scenario.rules.ties = Some(vec![Tie::Name]);
    assert!(compare_pasted(&scenario, "S,A,B,C").passes());
    let comparison = compare_pasted(&scenario, "S,B,A,C");
    assert_eq!(
        format_comparison(&comparison),
        "First difference: step 2. Your search expands B (line 2 of the trace). \
         Uniform-cost expands A next, because the rules for ties and successor order put it before B."
    );
    assert_eq!(comparison.likely_mistakes[0], Misconception::TieOrder);
}

#[test]
fn a_pasted_trace_may_end_with_the_goal() {
    let scenario = create_diamond("bfs", "cs188");
    for names in ["S,A,B,C", "S,A,B,C,G"] {
        assert!(compare_pasted(&scenario, names).passes(), "{names}");
    }
    assert_eq!(compare_pasted(&scenario, "S,A,B").first_difference, Some(4));
    assert_eq!(compare_pasted(&scenario, "S,A,B,C,G,A").first_difference, Some(5));
    let comparison = compare_pasted(&load_romania(), "Arad,Sibiu,Rimnicu,Fagaras,Bucharest");
    assert_eq!(
        format_comparison(&comparison),
        "First difference: step 5. Your search ends with the goal Bucharest (line 5 of the trace). \
         A* expands Pitesti next, because its f = 417 is below the 450 of Bucharest."
    );
    assert_eq!(comparison.likely_mistakes, [Misconception::StoppedAtGeneration]);
}

#[test]
fn an_interrupted_trace_is_compared_as_far_as_it_goes() {
    let scenario = create_diamond("dfs", "cs188");
    let compare_interrupted = |states| compare(&scenario, &create_trace(states, create_limit_ending()));
    let comparison = compare_interrupted(parse_states(&scenario, "S,A"));
    assert_eq!((comparison.verdict, comparison.first_difference), (Verdict::Unfinished, None));
    let comparison = compare_interrupted(parse_states(&scenario, "S,A").repeat(250_000));
    assert_eq!((comparison.first_difference, comparison.likely_mistakes), (Some(3), vec![Misconception::NoVisitedSet]));
}

#[test]
fn compares_only_the_result_of_a_bidirectional_search() {
    let scenario = create_diamond("bidirectional", "nilsson");
    assert!(compare_program(&scenario, "G,S,C", Some("S,B,C,G")).passes());
    assert_eq!(compare_program(&scenario, "G,S,C", Some("S,A,S,B,C,G")).verdict, Verdict::WrongResult);
    assert_eq!(compare_pasted(&scenario, "S,A,B,C,G").verdict, Verdict::Unverified);
}

#[test]
fn names_a_cycle_of_overwritten_parents_that_never_returns() {
    let scenario = create_diamond("bfs", "cs188");
    let find_mistakes = |names| {
        let ending = TraceEnding::Failed(PythonFailure::Limit(Limit::Memory, None));
        compare(&scenario, &create_trace(parse_states(&scenario, names), ending)).likely_mistakes
    };
    assert_eq!(find_mistakes("S,A,B,C"), [Misconception::OverwrittenParent]);
    assert_eq!(find_mistakes("S,A,B"), []);
}

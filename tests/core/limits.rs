//! Tests of runs that are large or reach a limit.

use crate::generators::Random;
use crate::{parse_scenario, report};
use searchlab::scenario::{Example, Scenario, ScenarioErrorKind};
use searchlab::search::{NODE_CAP, NodeId, Outcome, Step, StopReason};
use serde_json::{Value, json};

/// Returns a scenario whose start has `count` self-loops of `cost`, and whose goal is unreachable.
fn create_self_loop_scenario(count: usize, cost: f64, strategy: Value) -> Scenario {
    let edges = vec![json!({"from": "S", "to": "S", "cost": cost}); count];
    let nodes = json!([{"name": "S", "h": 1e9}, {"name": "G"}]);
    let problem = json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": ["S"], "goals": ["G"]});
    parse_scenario(&json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": "poole"}))
}

#[test]
fn overflow_is_an_error_and_earlier_steps_are_readable() {
    let weighted = |weight| json!({"kind": "astar", "heuristic": "table", "weight": weight});
    for strategy in [json!({"kind": "dfs"}), json!({"kind": "ucs"}), weighted(9_000), weighted(1_000_000)] {
        let scenario = create_self_loop_scenario(1, 1e9, strategy);
        assert_eq!(scenario.run().err().map(|error| error.kind), Some(ScenarioErrorKind::Overflow));
        let mut run = scenario.start().unwrap();
        assert_eq!(run.finish(), StopReason::Overflow);
        let end = run.step_count();
        let counts = run.counts(end);
        assert_eq!(run.open_rows(end, 0..9).len(), counts.open as usize);
        for node in run.successors(end).iter().filter_map(|successor| successor.node) {
            assert_eq!(run.node(node, end).depth, end.0);
        }
    }
}

#[test]
fn run_stops_at_node_cap() {
    let run = create_self_loop_scenario(100, 1.0, json!({"kind": "bfs"})).run().unwrap();
    assert_eq!((run.stop_reason(), run.outcome()), (Some(StopReason::MemoryLimit), Outcome::Limit));
    assert!((NODE_CAP..NODE_CAP + 100).contains(&(run.counts(run.step_count()).nodes as usize)));
}

#[test]
fn report_tables_are_truncated_at_a_million_entries() {
    // OPEN grows by one per step, and 1 + 2 + … + 1413 is the last such sum under a million.
    let tables = |max_selected| {
        let report = report(
            &*Scenario { max_selected, ..create_self_loop_scenario(2, 1.0, json!({"kind": "bfs"})) }.run().unwrap(),
            true,
        );
        (report["open"].as_array().unwrap().len(), report.get("open_truncated").cloned())
    };
    assert_eq!(tables(1413), (1413, None));
    assert_eq!(tables(1414), (1413, Some(json!(true))));
}

#[test]
fn supports_very_long_paths() {
    let run =
        Scenario { max_selected: 200_000, ..create_self_loop_scenario(1, 1.0, json!({"kind": "dfs"})) }.run().unwrap();
    assert_eq!(run.path(NodeId::new(200_000), run.step_count()).len(), 200_001);
}

/// Small runs neither fill an arena chunk nor exercise the sampled bounds that select rows of OPEN.
#[test]
fn row_ranges_of_large_open_match_full_sort() {
    let mut json: Value =
        serde_json::from_str(&Example::find("lecture-bfs").unwrap().load_scenario().unwrap().to_json()).unwrap();
    json["problem"]["start"] = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".into();
    json["problem"]["goal"] = "0 2 1 3/4 5 6 7/8 9 10 11/12 13 14 15".into();
    json["max_selected"] = 40_000.into();
    let manhattan = |kind| json!({"kind": kind, "heuristic": "manhattan"});
    for (strategy, ties) in [
        (json!({"kind": "bfs"}), json!([])),
        (json!({"kind": "dfs"}), json!(["newest"])),
        (manhattan("astar"), json!(["high_g"])),
        (manhattan("greedy"), json!(["goal", "name", "low_g"])),
    ] {
        json["strategy"] = strategy;
        json["rules"] = json!({"ties": ties});
        let run = parse_scenario(&json).run().unwrap();
        for step in [Step(17_001), Step(39_999)] {
            let generated = (0..run.counts(step).nodes as usize).map(NodeId::new);
            let mut open: Vec<NodeId> = generated
                .filter(|&id| run.open_interval(id).removed_at.is_none_or(|removed_at| removed_at > step))
                .collect();
            run.sort(step, &mut open);
            assert_eq!(open[0], run.step_record(step.next()).unwrap().node);
            for first in [0, 1, 3_000, open.len() / 2, open.len() - 40] {
                assert_eq!(run.open_rows(step, first..first + 40), open[first..first + 40], "{ties} {step:?} {first}");
            }
        }
    }
}

/// The priority queue and the replay of OPEN share only the key computation, so each checks the other.
#[test]
fn each_step_selects_first_row_of_open_on_large_graph() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let size = 1_500;
        let unit = random.pick(&[0.000001, 0.037, 1.0, 9_000.0]);
        let vertex = |index: usize| json!({"name": index.to_string(), "h": (index * index % 701) as f64 * unit});
        let mut edge = |from: usize| {
            let max_cost = random.pick(&[10, 1_000, 1_000, 1_000, 30_000]);
            let to = (from + random.below(40)) % size;
            let cost = random.below(max_cost) as f64 * unit;
            json!({"from": from.to_string(), "to": to.to_string(), "cost": cost})
        };
        let nodes: Value = (0..=size).map(vertex).collect();
        let edges: Value = (0..3 * size).map(|index| edge(index % size)).collect();
        let problem =
            json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": ["0"], "goals": [size.to_string()]});
        let strategy = json!({"kind": "astar", "heuristic": random.pick(&["zero", "table", "table"])});
        let textbook = random.pick(&["nilsson", "graphsearch", "aima4", "cs188"]);
        let run =
            parse_scenario(&json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook}))
                .run()
                .unwrap();
        assert!(run.is_complete() && run.step_count() > Step(1_400));
        for step in (0..run.step_count().0).map(Step) {
            assert_eq!(
                run.open_rows(step, 0..1),
                [run.step_record(step.next()).unwrap().node],
                "seed {seed}, {step:?}"
            );
        }
    }
}

#[test]
fn supports_high_degree_vertices() {
    let spokes = (0..20_000).map(|spoke| spoke.to_string());
    let nodes: Value = spokes.clone().chain(["hub".into(), "G".into()]).map(|name| json!({"name": name})).collect();
    let edges: Value = spokes.map(|spoke| json!({"from": spoke, "to": "hub"})).collect();
    for start in ["0", "16383", "19999"] {
        let problem = json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": [start], "goals": ["G"]});
        let run =
            parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": "ucs"}})).run().unwrap();
        assert_eq!((run.counts(run.step_count()).expanded, run.totals().successors), (20_001, 40_000));
    }
}

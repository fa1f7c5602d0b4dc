//! Tests of the depth-first and frontier algorithms, which do not use the OPEN/CLOSED loop.

use crate::generators::Random;
use crate::guarantees::graph_with_admissible_h;
use crate::reference::depth_first_and_frontier::{Trace, compute_trace};
use crate::reference::problem::Problem;
use crate::{parse_scenario, read_shared_file, report, to_json_text};
use searchlab::scenario::{Location, Scenario, ScenarioErrorKind, ScenarioOverrides};
use searchlab::search::{
    Algorithm, Cost, Direction, MAX_STACK, NO_BUDGET, Named, NodeId, RECORDED_STEPS, SelectionOutcome, Status, Step,
    StopReason, Timeline,
};
use serde_json::{Value, json};

fn list_algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().iter().copied().filter(|algorithm| !algorithm.uses_open_closed())
}

fn create_scenario_json(problem: &Value, strategy: Value) -> Value {
    json!({"version": 1, "problem": problem, "strategy": strategy})
}

fn random_scenario(random: &mut Random, algorithm: Algorithm) -> Value {
    let problem = if random.one_in(4) { random.generate_puzzle() } else { random.generate_graph() };
    let mut json = create_scenario_json(&problem, json!({"kind": algorithm.name()}));
    if algorithm.supports_heuristic() {
        json["strategy"]["heuristic"] = random.generate_heuristic(&problem).into();
    }
    if algorithm.supports_depth_bound() && random.one_in(2) {
        json["strategy"]["depth_bound"] = random.below(6).into();
    }
    if algorithm.supports_width() {
        json["strategy"]["width"] = (1 + random.below(4)).into();
    }
    json["rules"] = json!({"successor_order": random.pick(&["listed", "listed", "reversed", "by_name"])});
    json["all_solutions"] = (algorithm.supports_all_solutions() && random.one_in(2)).into();
    json["max_selected"] = random.pick(&[0, 2, 9, 60, 60, 60]).into();
    json["textbook"] = random.pick(&["nilsson", "nilsson", "aima3", "aima4", "mit6034", "cs188"]).into();
    if random.one_in(4) {
        json["rules"] = json!({});
    }
    json
}

fn extract_trace(run: &dyn Timeline) -> Trace {
    let names = |id| run.path(id, run.step_count()).into_iter().map(|id| run.node_name(id)).collect();
    let records = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    Trace {
        steps: records.map(|record| (names(record.node), record.outcome)).collect(),
        solutions: run
            .solutions()
            .iter()
            .map(|&goal| (names(goal), run.path_info(goal, run.step_count()).g.millionths()))
            .collect(),
        bounds: run.iterations().iter().map(|iteration| iteration.bound.millionths()).collect(),
        generated: run.totals().generated,
        pruned: run.totals().pruned,
        outcome: run.outcome().name(),
    }
}

/// Checks that the replay of `step` agrees with the statuses of the nodes and with `problem`.
fn check_step(run: &dyn Timeline, problem: &Problem, step: Step) {
    let counts = run.counts(step);
    let with_status = |status: Status| {
        (0..counts.nodes as usize)
            .map(NodeId::new)
            .filter(|&id| run.node(id, step).status == status)
            .collect::<Vec<_>>()
    };
    let mut open = with_status(Status::Open);
    run.sort(step, &mut open);
    assert_eq!((run.open_rows(step, 0..usize::MAX), counts.open as usize), (open.clone(), open.len()));
    assert_eq!(run.open_rows(step, 1..3), open.iter().copied().skip(1).take(2).collect::<Vec<_>>());
    assert_eq!(counts.pruned as usize, with_status(Status::Pruned).len());
    if step < run.step_count() {
        assert_eq!(run.step_record(step.next()).unwrap().node, open[0]);
    }
    for (frontier, &direction) in run.frontiers(step).into_iter().flatten().zip(Direction::all()) {
        let open_rows = run.open_in_direction(direction, step, 0..usize::MAX);
        assert_eq!((frontier.size as usize, frontier.first), (open_rows.len(), open_rows.first().copied()));
    }
    let Some(record) = run.step_record(step).filter(|record| record.outcome == SelectionOutcome::Expanded) else {
        return;
    };
    let successors = run.successors(step);
    assert!(successors.iter().filter_map(|successor| successor.node).map(NodeId::index).eq(record.children));
    if run.direction(record.node) == Direction::Forward {
        assert_eq!(successors.len(), problem.edges(&run.node_name(record.node)).len());
    }
    for successor in successors {
        assert!(successor.outcome.duplicate().is_none_or(|duplicate| run.state(duplicate) == successor.state));
        if let Some(id) = successor.node {
            assert_eq!(
                (run.state(id), run.path_info(id, step).g, run.operator(id, step)),
                (successor.state, successor.g, Some(successor.operator))
            );
        }
    }
}

#[test]
fn each_algorithm_matches_reference_trace() {
    for (algorithm, seed) in list_algorithms().flat_map(|algorithm| (0..250).map(move |seed| (algorithm, seed))) {
        let random = &mut Random::new(seed);
        let json = random_scenario(random, algorithm);
        let full_scenario = parse_scenario(&json);
        assert_eq!(
            Scenario::from_json(&full_scenario.to_json()).unwrap().search_config(),
            full_scenario.search_config()
        );
        // Run in tiny slices, then raise the budget.
        let mut run = match (Scenario { max_selected: full_scenario.max_selected / 2, ..full_scenario.clone() }).start()
        {
            Err(error) if error.kind == ScenarioErrorKind::Unsolvable && algorithm.stores_single_path() => continue,
            result => result.unwrap(),
        };
        while run.advance(1 + random.below(4) as u32).is_none() {}
        run.set_budget(full_scenario.max_selected);
        run.finish();
        assert_eq!(extract_trace(&*run), compute_trace(&json), "{json}");

        let counts = run.counts(run.step_count());
        let totals = run.totals();
        let counted = [counts.selected, counts.expanded, counts.generated, counts.pruned].map(u64::from);
        assert_eq!(counted, [totals.selected, totals.expanded, totals.generated, totals.pruned], "{json}");
        let steps = (0..=run.step_count().0).map(Step);
        assert!(steps.clone().all(|step| run.frontier_size(step) <= totals.peak_open), "{json}");
        for step in steps {
            check_step(&*run, &Problem::from_scenario(&json), step);
        }
    }
}

#[test]
fn optimal_algorithms_match_ucs_cost_and_iddfs_matches_bfs_depth() {
    let mut solved_count = 0;
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let (problem, heuristic) = match seed % 5 {
            0 => (json!({"kind": "puzzle", "start": random.generate_board(2, 3), "goal": "1 2 3/4 5 0"}), "manhattan"),
            _ => (graph_with_admissible_h(random), random.pick(&["table", "straight_line", "zero"])),
        };
        let solve = |strategy| {
            let mut json = create_scenario_json(&problem, strategy);
            json["max_selected"] = 20_000.into();
            let run = parse_scenario(&json).run().ok().filter(|run| run.is_complete())?;
            Some(run.solutions().first().map(|&goal| run.path_info(goal, run.step_count())))
        };
        let [cheapest, shortest] = ["ucs", "bfs"].map(|algorithm| solve(json!({"kind": algorithm})).unwrap());
        for strategy in [
            json!({"kind": "bidirectional"}),
            json!({"kind": "ida_star", "heuristic": heuristic}),
            json!({"kind": "branch_and_bound", "heuristic": heuristic}),
        ] {
            let Some(path_info) = solve(strategy.clone()) else { continue };
            assert_eq!(
                path_info.map(|path_info| path_info.g),
                cheapest.map(|path_info| path_info.g),
                "{strategy} on {problem}"
            );
            solved_count += usize::from(path_info.is_some());
        }
        for strategy in [json!({"kind": "iddfs"}), json!({"kind": "beam", "width": 1000})] {
            let Some(path_info) = solve(strategy.clone()) else { continue };
            assert_eq!(
                path_info.map(|path_info| path_info.depth),
                shortest.map(|path_info| path_info.depth),
                "{strategy} on {problem}"
            );
            solved_count += usize::from(path_info.is_some());
        }
    }
    assert!(solved_count > 1500, "{solved_count}");
}

fn create_fifteen_puzzle(start: &str) -> Value {
    json!({"kind": "puzzle", "start": start, "goal": "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15", "moves": "ULRD"})
}

/// The last two instances take more steps than are recorded.
#[test]
#[ignore = "needs ../shared"]
fn ida_star_matches_korf_node_counts() {
    let table = read_shared_file("data/korf100.tsv");
    let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| ["12", "79", "97", "19"].contains(&row[0])).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let [first_bound, moves, nodes] = [2, 3, 4].map(|column| row[column].parse::<u32>().unwrap());
        let run = parse_scenario(&create_scenario_json(
            &create_fifteen_puzzle(row[1]),
            json!({"kind": "ida_star", "heuristic": "manhattan"}),
        ))
        .run()
        .unwrap();
        assert_eq!(run.totals().generated + 1, u64::from(nodes));
        assert!(
            run.iterations()
                .iter()
                .map(|iteration| iteration.bound)
                .eq((first_bound..=moves).step_by(2).map(Cost::from_integer))
        );
        assert_eq!(
            (run.is_recording_truncated(), run.step_count().0 == RECORDED_STEPS),
            (nodes > 1_000_000, nodes > 1_000_000)
        );
        let path = run.path(run.solutions()[0], run.step_count());
        assert_eq!(path.len() as u32, moves + 1);
        assert!(path[1..].iter().all(|&id| run.operator(id, run.step_count()).is_some()));
        assert!(run.node(path[moves as usize], run.step_count()).is_goal);
    }
}

/// Returns a chain of `stages` pairs of parallel edges. The costlier edge of each pair is first, so the cheapest path
/// is found last.
fn create_ladder_graph(stages: usize) -> Value {
    let nodes: Value = (0..=stages).map(|index| json!({"name": index.to_string()})).collect();
    let edge = |index: usize, cost| json!({"from": index.to_string(), "to": (index + 1).to_string(), "cost": cost});
    let edges: Value =
        (0..stages).flat_map(|index| [edge(index, 1 + (1 << (stages - 1 - index))), edge(index, 1)]).collect();
    json!({"kind": "graph", "directed": true, "nodes": nodes, "edges": edges,
        "starts": ["0"], "goals": [stages.to_string()]})
}

#[test]
fn unrecorded_incumbent_overwrites_previous_solution() {
    let run = parse_scenario(&create_scenario_json(&create_ladder_graph(19), json!({"kind": "branch_and_bound"})))
        .run()
        .unwrap();
    assert_eq!(
        (run.total_step_count(), run.incumbents().len(), run.step_count().0),
        ((1 << 20) - 1, 1 << 19, RECORDED_STEPS)
    );
    let &[goal] = run.solutions() else { panic!() };
    assert_eq!(
        (run.path_info(goal, run.step_count()).g, run.path(goal, run.step_count()).len()),
        (Cost::from_integer(19), 20)
    );
    assert_eq!(goal.index(), run.counts(run.step_count()).nodes as usize + 19);
}

#[test]
fn search_stops_at_max_stack() {
    let distant_puzzle = json!({"kind": "puzzle",
        "start": "0 2 1 3 4/5 6 7 8 9/10 11 12 13 14/15 16 17 18 19/20 21 22 24 23",
        "goal": "0 1 2 3 4/5 6 7 8 9/10 11 12 13 14/15 16 17 18 19/20 21 22 23 24"});
    let run = parse_scenario(&create_scenario_json(&distant_puzzle, json!({"kind": "backtracking"}))).run().unwrap();
    assert_eq!((run.stop_reason(), run.totals().peak_open), (Some(StopReason::MemoryLimit), MAX_STACK + 1));
}

#[test]
fn report_includes_iterations_pruned_count_and_stack() {
    let problem = json!({"kind": "graph", "starts": ["S"], "goals": ["G"],
        "nodes": [{"name": "S", "h": 2}, {"name": "A", "h": 1}, {"name": "G"}],
        "edges": [{"from": "S", "to": "G", "cost": 9}, {"from": "S", "to": "A", "cost": 1},
            {"from": "A", "to": "G", "cost": 2}]});
    let run = parse_scenario(&create_scenario_json(&problem, json!({"kind": "ida_star", "heuristic": "table"})))
        .run()
        .unwrap();
    let report = report(&*run, true);
    assert_eq!(report["rounds"], json!([{"bound": 2, "steps": 4}, {"bound": 3, "steps": 4}]));
    assert_eq!((&report["selected"], &report["cost"]), (&json!(["S", "A", "S", "A", "G"]), &json!(3)));
    let counts = json!({"selected": 5, "expanded": 4, "successors": 8, "generated": 6, "skipped": 0, "pruned": 3,
        "open": 3, "peak_open": 3});
    assert_eq!((&report["counts"], &report["open"][3]), (&counts, &json!([["A", 2], ["S", 2]])));
}

#[test]
fn unsupported_options_are_rejected_with_location() {
    let error_location = |strategy: Value, extra_fields: Value| {
        let mut json = create_scenario_json(&create_ladder_graph(2), strategy);
        json.as_object_mut().unwrap().extend(extra_fields.as_object().unwrap().clone());
        Scenario::from_json(&to_json_text(&json)).unwrap_err().location
    };
    let field_location = |field: &str| Location::Field(field.into());
    assert_eq!(
        error_location(json!({"kind": "iddfs"}), json!({"rules": {"ties": ["newest"]}})),
        field_location("rules.ties")
    );
    assert_eq!(
        error_location(json!({"kind": "beam"}), json!({"all_solutions": true})),
        field_location("all_solutions")
    );
    assert_eq!(error_location(json!({"kind": "beam", "width": 0}), json!({})), field_location("strategy.width"));
    assert_eq!(error_location(json!({"kind": "bfs", "width": 2}), json!({})), field_location("strategy.width"));
    assert_eq!(
        error_location(json!({"kind": "bidirectional", "heuristic": "table"}), json!({})),
        field_location("strategy.heuristic")
    );

    let unsolvable_puzzle = json!({"kind": "puzzle", "start": "2 1 3/4 5 0", "goal": "1 2 3/4 5 0"});
    for algorithm in list_algorithms() {
        let result = parse_scenario(&create_scenario_json(&unsolvable_puzzle, json!({"kind": algorithm.name()}))).run();
        let expected = if algorithm.stores_single_path() {
            Err(ScenarioErrorKind::Unsolvable)
        } else {
            Ok((Some(StopReason::OpenEmpty), 0))
        };
        assert_eq!(result.map(|run| (run.stop_reason(), run.solutions().len())).map_err(|error| error.kind), expected);
    }
}

#[test]
fn changing_algorithm_resets_default_budget_and_drops_unsupported_options() {
    let mut json = create_scenario_json(&create_ladder_graph(2), json!({"kind": "astar"}));
    json["rules"] = json!({"ties": ["newest"], "successor_order": "reversed"});
    json["all_solutions"] = true.into();
    let change_algorithm = |scenario, algorithm: &str| {
        ScenarioOverrides { algorithm: Some(algorithm.into()), ..ScenarioOverrides::default() }.apply(scenario).unwrap()
    };
    let changed = change_algorithm(parse_scenario(&json), "ida_star");
    assert_eq!((changed.max_selected, changed.rules.count(), changed.all_solutions), (NO_BUDGET, 1, false));
    assert_eq!(Scenario::from_json(&changed.to_json()), Ok(changed.clone()));
    assert_eq!(change_algorithm(changed, "beam").max_selected, 2_000_000);
    assert_eq!(change_algorithm(Scenario { max_selected: 7, ..parse_scenario(&json) }, "iddfs").max_selected, 7);
}

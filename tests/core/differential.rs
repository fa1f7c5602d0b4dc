//! Compares the engine with the reference implementation on random scenarios: the report, and the timeline at every
//! step.

use crate::generators::Random;
use crate::reference::{Reference, Snapshot};
use crate::{parse_scenario, report, to_json_text};
use searchlab::scenario::{Scenario, ScenarioErrorKind};
use searchlab::search::{Counts, NodeId, PathInfo, SelectionOutcome, Status, Step, SuccessorOutcome, Timeline};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

/// Prints the scenario when it is dropped during a panic.
struct PrintOnPanic<'a>(&'a Value);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the scenario {}", self.0);
        }
    }
}

fn to_indices(ids: &[NodeId]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}

/// Adds random picks to the manual search in `json`, each from OPEN at its step.
fn add_picks(json: &mut Value, random: &mut Random) {
    let mut picks = Vec::new();
    for _ in 0..random.below(12) {
        let Some(Snapshot { nodes, open, .. }) =
            Reference::run(json).and_then(|mut reference| reference.snapshots.pop())
        else {
            return;
        };
        if !open.is_empty() {
            let row = random.below(open.len());
            let state = &nodes[open[row]].state;
            let occurrence = open[..=row].iter().filter(|&&id| nodes[id].state == *state).count();
            picks.push(if occurrence == 1 { json!(state) } else { json!([state, occurrence]) });
            json["strategy"]["picks"] = json!(picks);
        }
    }
}

/// Runs `json` in tiny slices while raising the budget gradually, and sometimes checks the latest step.
fn run_in_slices(json: &Value, expected: &Reference, random: &mut Random) -> Box<dyn Timeline> {
    let full_scenario = parse_scenario(json);
    let mut run = Scenario { max_selected: 0, ..full_scenario.clone() }.start().unwrap();
    while run.advance(1 + random.below(3) as u32).is_none() || run.config().max_selected < full_scenario.max_selected {
        if run.stop_reason().is_some() {
            run.set_budget(full_scenario.max_selected.min(run.config().max_selected + 1 + random.below(9) as u32));
        }
        if random.one_in(10) {
            check_step(&*run, expected, run.step_count(), random);
        }
    }
    run
}

fn check_step(run: &dyn Timeline, expected: &Reference, step: Step, random: &mut Random) {
    let Snapshot { nodes, open, solutions } = &expected.snapshots[step.0 as usize];
    let records = &expected.steps[..step.0 as usize];
    let closed: Vec<usize> = records
        .iter()
        .filter(|record| record.selection != SelectionOutcome::Skipped)
        .map(|record| record.node)
        .collect();
    let counts = Counts {
        selected: closed.len() as u32,
        expanded: records.iter().filter(|record| record.selection == SelectionOutcome::Expanded).count() as u32,
        generated: nodes.iter().filter(|node| node.parent.is_some()).count() as u32,
        skipped: (records.len() - closed.len()) as u32,
        pruned: 0,
        open: open.len() as u32,
        nodes: nodes.len() as u32,
    };
    assert_eq!(run.counts(step), counts, "{step:?}");
    assert_eq!((0..closed.len()).map(|row| run.closed_node(row).index()).collect::<Vec<_>>(), closed);
    assert_eq!(to_indices(run.solutions_at(step)), *solutions, "{step:?}");

    assert_eq!(to_indices(&run.open_rows(step, 0..usize::MAX)), *open, "{step:?}");
    let first = random.below(open.len() + 2);
    let rows = random.below(6);
    let expected_rows: Vec<usize> = open.iter().copied().skip(first).take(rows).collect();
    assert_eq!(to_indices(&run.open_rows(step, first..first + rows)), expected_rows, "{step:?}");
    let mut sorted = random.shuffled(open.iter().map(|&id| NodeId::new(id)));
    run.sort(step, &mut sorted);
    assert_eq!(to_indices(&sorted), *open, "{step:?}");

    for index in random.shuffled(0..nodes.len()).into_iter().take(12) {
        check_node(run, expected, NodeId::new(index), step);
    }
    match step {
        Step::START => assert_eq!((run.step_record(step), run.successors(step)), (None, Vec::new())),
        _ => check_step_record(run, expected, step),
    }
}

fn check_node(run: &dyn Timeline, expected: &Reference, id: NodeId, step: Step) {
    let nodes = &expected.snapshots[step.0 as usize].nodes;
    let actual = run.node(id, step);
    let node = &nodes[id.index()];
    assert_eq!(
        (&run.name(actual.state), actual.parent.map(NodeId::index), actual.depth, actual.is_goal, actual.status),
        (&node.state, node.parent, node.depth, node.is_goal, node.status),
        "{id:?} at {step:?}"
    );
    assert_eq!(
        (actual.g.millionths(), actual.h.millionths(), actual.key.signed_millionths()),
        (node.g, node.h, expected.key(node))
    );
    assert_eq!(run.path_info(id, step), PathInfo { parent: actual.parent, depth: actual.depth, g: actual.g });
    assert_eq!(run.operator(id, step).map(|operator| operator.0), node.operator, "{id:?} at {step:?}");
    let duplicates: Vec<usize> = (0..nodes.len()).rev().filter(|&other| nodes[other].state == node.state).collect();
    assert_eq!(to_indices(&run.duplicates(id, step)), duplicates, "{id:?} at {step:?}");

    let statuses = || {
        expected.snapshots[..=run.step_count().0 as usize]
            .iter()
            .map(|snapshot| Some(snapshot.nodes.get(id.index())?.status))
    };
    let interval = run.open_interval(id);
    assert_eq!(Some(interval.generated_at.0 as usize), statuses().position(|status| status.is_some()));
    let removed_at = statuses().position(|status| status.is_some_and(|status| status != Status::Open));
    assert_eq!(interval.removed_at.map(|removed_at| removed_at.0 as usize), removed_at);
}

fn check_step_record(run: &dyn Timeline, expected: &Reference, step: Step) {
    let index = step.0 as usize;
    let record = &expected.steps[index - 1];
    let before = &expected.snapshots[index - 1].nodes;
    let after = &expected.snapshots[index].nodes;
    let actual = run.step_record(step).unwrap();
    assert_eq!(
        (actual.node.index(), actual.outcome, &actual.children),
        (record.node, record.selection, &(before.len()..after.len()))
    );

    let successors = run.successors(step);
    let outcomes: Vec<SuccessorOutcome> = record.successors.iter().map(|(_, outcome)| *outcome).collect();
    assert_eq!(successors.iter().map(|successor| successor.outcome).collect::<Vec<_>>(), outcomes, "{step:?}");
    assert!(successors.iter().filter_map(|successor| successor.node).map(NodeId::index).eq(actual.children));
    for (actual, (node, _)) in successors.iter().zip(&record.successors) {
        assert_eq!(
            (&run.name(actual.state), Some(actual.operator.0), actual.depth, actual.is_goal),
            (&node.state, node.operator, node.depth, node.is_goal)
        );
        assert_eq!(
            (actual.g.millionths(), actual.h.millionths(), actual.key.signed_millionths()),
            (node.g, node.h, expected.key(node))
        );
    }

    // The changes must transform the tree after the expansion into the tree after the step.
    let generated = record.successors.iter().filter(|(_, outcome)| outcome.is_generated()).map(|(node, _)| node);
    let mut paths: Vec<_> = before.iter().chain(generated).map(|node| (node.parent, node.depth, node.g)).collect();
    let to_tuple =
        |path_info: PathInfo| (path_info.parent.map(NodeId::index), path_info.depth, path_info.g.millionths());
    for change in run.changes_at(step) {
        assert_eq!(std::mem::replace(&mut paths[change.node.index()], to_tuple(change.after)), to_tuple(change.before));
    }
    assert_eq!(paths, after.iter().map(|node| (node.parent, node.depth, node.g)).collect::<Vec<_>>(), "{step:?}");
}

/// Compares the runs of `seed_count` scenarios from `generate`. Returns the successor outcome variants that occurred.
fn compare_with_reference(
    seed_count: u64,
    generate: fn(&mut Random) -> Value,
) -> HashSet<Discriminant<SuccessorOutcome>> {
    let mut outcomes = HashSet::new();
    for seed in 0..seed_count {
        let random = &mut Random::new(seed);
        let mut json = generate(random);
        if json["strategy"]["kind"] == "manual" {
            add_picks(&mut json, random);
        }
        let _print_on_panic = PrintOnPanic(&json);
        let Some(expected) = Reference::run(&json) else {
            assert!(matches!(
                Scenario::from_json(&to_json_text(&json)).unwrap_err().kind,
                ScenarioErrorKind::Redirect(_)
            ));
            continue;
        };
        let run =
            if seed % 2 == 0 { parse_scenario(&json).run().unwrap() } else { run_in_slices(&json, &expected, random) };
        assert_eq!(report(&*run, true), expected.report());
        let steps = 0..=run.step_count().0;
        for step in if random.one_in(2) { steps.rev().collect() } else { random.shuffled(steps) } {
            check_step(&*run, &expected, Step(step), random);
        }
        outcomes.extend(
            expected.steps.iter().flat_map(|record| &record.successors).map(|(_, outcome)| discriminant(outcome)),
        );
    }
    outcomes
}

#[test]
fn matches_reference_on_graphs() {
    let outcomes = compare_with_reference(12_000, |random| {
        let graph = random.generate_graph();
        random.generate_scenario(graph)
    });
    let redirects = discriminant(&SuccessorOutcome::Redirects(NodeId::new(0)));
    assert_eq!(outcomes.iter().filter(|&&outcome| outcome != redirects).count(), 10, "every other outcome occurs");
}

/// Returns `json` with the textbook's duplicate detection as overrides, if `all_solutions` would replace it.
///
/// On a puzzle, some outcomes occur only in a search that continues past its goal with duplicate detection.
fn keep_duplicate_detection(mut json: Value) -> Value {
    if json["all_solutions"] != true {
        return json;
    }
    let mut first_solution = json.clone();
    first_solution["all_solutions"] = false.into();
    if let Some(rules) = crate::reference::rules::Rules::from_scenario(&first_solution) {
        json["rules"]["ancestors"] = rules.ancestors.into();
        json["rules"]["on_open"] = rules.on_open.into();
        json["rules"]["on_closed"] = rules.on_closed.replace("redirect", "reopen").into();
    }
    json
}

#[test]
fn matches_reference_on_puzzles() {
    let outcomes = compare_with_reference(4_000, |random| {
        let puzzle = random.generate_puzzle();
        keep_duplicate_detection(random.generate_scenario(puzzle))
    });
    assert!(outcomes.len() >= 9, "only {} outcomes occur", outcomes.len());
}

#[test]
fn matches_reference_with_redirection() {
    assert!(
        compare_with_reference(5_000, Random::generate_scenario_with_reopening)
            .contains(&discriminant(&SuccessorOutcome::Redirects(NodeId::new(0))))
    );
}

/// With zero-cost edges, an f that prefers long paths reopens nodes, including ancestors.
#[test]
fn matches_reference_when_longer_path_has_lower_f() {
    let outcomes = compare_with_reference(5_000, |random| {
        let mut json = random.generate_scenario_with_reopening();
        for edge in json["problem"]["edges"].as_array_mut().unwrap() {
            edge["cost"] = (random.below(5) / 2).saturating_sub(random.below(2)).into();
        }
        let f = random.pick(&["-d", "h - d", "g - 2 * d", "max(d - 3, 3 - d) + h * 0.1", "min(d, 5 - d)"]);
        json["strategy"] = json!({"kind": "ordered", "f": f, "heuristic": "table"});
        json["rules"]["on_open"] = random.pick(&["replace", "add_if_better", "keep_both", "drop"]).into();
        json["rules"]["on_closed"] = "reopen".into();
        json["max_selected"] = 30.into();
        json
    });
    assert!(outcomes.contains(&discriminant(&SuccessorOutcome::Reopens(NodeId::new(0)))));
}

/// The paths are deep, and the nodes fill more than one arena chunk.
#[test]
fn matches_reference_on_long_runs() {
    compare_with_reference(120, |random| {
        let problem = if random.one_in(3) { random.generate_graph() } else { random.generate_puzzle() };
        let mut json = random.generate_scenario(problem);
        if random.one_in(3) {
            json["strategy"] = json!({"kind": "dfs"});
            json["textbook"] = "cost_tree".into();
        }
        json["max_selected"] = 220.into();
        json
    });
}

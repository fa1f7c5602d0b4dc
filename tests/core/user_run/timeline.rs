//! The timeline of a user's expansions.

use super::{find_states, load_example};
use crate::generators::Random;
use crate::{report, to_json_text};
use searchlab::layout::overview::Overview;
use searchlab::python::{PythonFailure, ReturnedPath};
use searchlab::scenario::{Scenario, UserSearch, UserSource};
use searchlab::search::{
    Algorithm, Cost, NodeId, NodeOrigin, Outcome, RunOutcome, SelectionOutcome, StateId, Status, Step, Timeline,
};
use searchlab::trace::{Trace, TraceEnding, UserRun};
use serde_json::json;

fn play_trace(scenario: &Scenario, expansions: Vec<StateId>, ending: TraceEnding) -> Box<dyn Timeline> {
    let trace = Trace { lines: vec![0; expansions.len()], expansions, ending };
    let mut run = UserRun::new(scenario, trace).start(scenario).unwrap();
    while run.advance(7).is_none() {}
    run
}

fn return_path(states: Vec<StateId>) -> TraceEnding {
    TraceEnding::Returned { path: ReturnedPath::States(states), line: None }
}

fn list_expansion_steps(run: &dyn Timeline) -> Vec<Step> {
    let is_expansion = |&step: &Step| run.step_record(step).unwrap().outcome == SelectionOutcome::Expanded;
    (1..=run.step_count().0).map(Step).filter(is_expansion).collect()
}

/// Returns the state, the parent's state, g and the key of the node of `step`.
fn summarize_step(run: &dyn Timeline, step: Step) -> (StateId, Option<StateId>, Cost, Cost) {
    let node = run.node(run.step_record(step).unwrap().node, step.previous());
    (node.state, node.parent.map(|parent| run.state(parent)), node.g, node.key)
}

/// Plays the expansions and the solution of the built-in search of `scenario`, and checks that the trees are equal.
fn assert_same_tree(scenario: &Scenario) {
    let Ok(reference) = scenario.run() else { return };
    let steps = list_expansion_steps(&*reference);
    let expected: Vec<_> = steps.iter().map(|&step| summarize_step(&*reference, step)).collect();
    let path = reference.solutions().iter().take(1).flat_map(|&goal| reference.path(goal, reference.step_count()));
    let ending = return_path(path.map(|id| reference.state(id)).collect());
    let run = play_trace(scenario, expected.iter().map(|summary| summary.0).collect(), ending);
    let actual: Vec<_> = list_expansion_steps(&*run).into_iter().map(|step| summarize_step(&*run, step)).collect();
    assert_eq!(actual, expected, "{}", scenario.to_json());
    assert_consistent(&*run);
}

/// Checks the counts and OPEN of every step of `run` against its nodes.
fn assert_consistent(run: &dyn Timeline) {
    for step in (0..=run.step_count().0.min(60)).chain([run.step_count().0]).map(Step) {
        let counts = run.counts(step);
        let nodes = (0..counts.nodes as usize).map(NodeId::new);
        let mut open: Vec<NodeId> = nodes.filter(|&id| run.node(id, step).status == Status::Open).collect();
        run.sort(step, &mut open);
        assert_eq!((counts.selected, counts.open as usize), (step.0, open.len()));
        assert_eq!(run.open_rows(step, 0..open.len() + 1), open);
        let generated = run.successors(step).into_iter().filter_map(|successor| successor.node);
        assert!(
            generated.map(NodeId::index).eq(run.step_record(step).map(|record| record.children).unwrap_or_default())
        );
    }
    let mut overview = Overview::new(run);
    while !overview.advance(run, 100) {}
    assert_eq!(overview.total_selection_counts().iter().sum::<u32>(), run.step_count().0);
}

fn generate_scenario(random: &mut Random) -> Option<Scenario> {
    let problem = if random.one_in(4) { random.generate_puzzle() } else { random.generate_graph() };
    let mut json =
        if random.one_in(6) { random.generate_scenario_with_reopening() } else { random.generate_scenario(problem) };
    json["all_solutions"] = false.into();
    Scenario::from_json(&to_json_text(&json)).ok()
}

#[test]
fn agreeing_trace_has_the_tree_of_its_reference() {
    for seed in 0..1500 {
        // Modified A* may take the duplicates of a state in another order than that of OPEN.
        let scenario = generate_scenario(&mut Random::new(seed));
        if let Some(scenario) = scenario.filter(|scenario| scenario.strategy.algorithm != Algorithm::AstarFm) {
            assert_same_tree(&scenario);
        }
    }
    let examples = "romania lecture-ordered maze martelli-fm redirect-descendants iterative-deepening ida-star \
                    backtracking hill-climbing beam jugs salesman";
    for name in examples.split(' ') {
        assert_same_tree(&load_example(name));
    }
}

#[test]
fn any_sequence_of_states_plays_one_step_each() {
    let algorithms = [Algorithm::Iddfs, Algorithm::IdaStar, Algorithm::BranchAndBound, Algorithm::Beam];
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let Some(mut scenario) = generate_scenario(&mut random).filter(|scenario| scenario.start().is_ok()) else {
            continue;
        };
        let space = scenario.problem.state_space().unwrap();
        let mut known = space.starts();
        known.extend(scenario.problem.graph().iter().flat_map(|graph| graph.vertex_ids().map(|vertex| vertex.state())));
        let mut expansions = Vec::new();
        for _ in 0..random.below(40) {
            expansions.push(random.pick(&known));
            known.extend(space.successors(*expansions.last().unwrap()).iter().map(|edge| edge.to));
        }
        let solved =
            Scenario { max_selected: 200, ..Scenario::new(scenario.problem.clone(), Algorithm::Bfs) }.run().unwrap();
        let path = solved.solutions().iter().flat_map(|&goal| solved.path(goal, solved.step_count()));
        let path: Vec<StateId> = path.map(|id| solved.state(id)).collect();
        if random.one_in(3) {
            scenario.set_strategy(scenario.strategy.with_algorithm(random.pick(&algorithms)));
            scenario.rules = Default::default();
        }
        scenario.user_search =
            Some(UserSearch { source: UserSource::Trace("".into()), has_reference: !random.one_in(3) });
        let run = play_trace(&scenario, expansions.clone(), return_path(path.clone()));
        let steps = (1..=run.step_count().0).map(Step);
        assert_eq!(steps.map(|step| summarize_step(&*run, step).0).collect::<Vec<_>>(), expansions, "seed {seed}");
        let solution = run.solutions().iter().flat_map(|&goal| run.path(goal, run.step_count()));
        assert_eq!(solution.map(|id| run.state(id)).collect::<Vec<_>>(), path, "seed {seed}");
        assert_consistent(&*run);
        assert_consistent(&*play_trace(&scenario, expansions, TraceEnding::Unknown));
    }
}

#[test]
fn origin_of_each_node_is_recorded() {
    let romania = load_example("romania");
    let run =
        play_trace(&romania, find_states(&romania, "Arad Zerind Sibiu Arad Iasi Neamt Sibiu"), TraceEnding::Unknown);
    let origins = [1, 2, 3, 4, 5, 6, 7].map(|step| run.trace_log().unwrap().get_origin(Step(step)).unwrap());
    use NodeOrigin::*;
    assert_eq!(origins, [Open, Open, Open, Repeated(Step(1)), Ungenerated, Open, Repeated(Step(3))]);
    assert_eq!([4, 7].map(|step| summarize_step(&*run, Step(step)).2.floor()), [150, 290]);
}

#[test]
fn restart_begins_a_new_tree_under_any_reference() {
    let romania = load_example("romania");
    let run = play_trace(&romania, find_states(&romania, "Arad Arad Zerind Sibiu Arad Zerind"), TraceEnding::Unknown);
    let first_steps: Vec<u64> = run.iterations().iter().map(|iteration| iteration.earlier_step_count + 1).collect();
    assert_eq!(first_steps, [1, 2, 5]);
    assert_eq!(run.tree_size(Step(5), run.counts(Step(5))), 4);
}

#[test]
fn solution_is_the_returned_path_even_if_the_tree_lacks_it() {
    let romania = load_example("romania");
    let path = find_states(&romania, "Arad Zerind Oradea Sibiu Fagaras Bucharest");
    for expansions in ["Arad Sibiu Rimnicu Fagaras Pitesti", ""] {
        let run = play_trace(&romania, find_states(&romania, expansions), return_path(path.clone()));
        let report = report(&*run, true);
        assert_eq!(
            (&report["outcome"], &report["cost"], &report["path"][2]),
            (&json!("found"), &json!(607), &json!("Oradea"))
        );
    }
}

#[test]
fn only_a_valid_path_solves_the_run() {
    let romania = load_example("romania");
    let find = |names| find_states(&romania, names);
    for (ending, expected) in [
        (return_path(find("Arad Bucharest")), Outcome::InvalidPath),
        (TraceEnding::Returned { path: ReturnedPath::NoSolution, line: None }, Outcome::Exhausted),
        (TraceEnding::Failed(PythonFailure::Stopped), Outcome::Limit),
    ] {
        let run = play_trace(&romania, find("Arad Sibiu Fagaras Bucharest"), ending);
        assert_eq!((run.outcome(), RunOutcome::from_run(&*run).solution()), (expected, None));
    }
}

#[test]
fn pasted_trace_is_solved_if_it_reaches_a_goal() {
    let romania = load_example("romania");
    for (names, expanded_count, cost) in [
        ("Arad Sibiu Rimnicu Fagaras Pitesti Bucharest", 5, json!(418)),
        ("Arad Sibiu Rimnicu Fagaras Pitesti", 5, json!(418)),
        ("Arad Sibiu Rimnicu Fagaras", 4, json!(450)),
        ("Arad Sibiu Fagaras Zerind", 4, json!(null)),
        ("Arad Sibiu", 2, json!(null)),
        ("Arad Bucharest", 1, json!(null)),
        ("Arad Pitesti", 2, json!(null)),
    ] {
        let report = report(&*play_trace(&romania, find_states(&romania, names), TraceEnding::Unknown), false);
        assert_eq!((&report["counts"]["expanded"], &report["cost"]), (&json!(expanded_count), &cost), "{names}");
    }
}

#[test]
fn long_cycle_takes_linear_work() {
    let mut romania = load_example("romania");
    romania.rules.on_open = Some(searchlab::search::OnOpen::KeepBoth);
    romania.rules.on_closed = Some(searchlab::search::OnClosed::Ignore);
    let expansions = find_states(&romania, "Arad Zerind Oradea Sibiu").into_iter().cycle().take(40_000).collect();
    let trace = Trace { expansions, lines: vec![0; 40_000], ending: TraceEnding::Unknown };
    let mut run = UserRun::new(&romania, trace).start(&romania).unwrap();
    let slice_count = std::iter::from_fn(|| run.advance(5_000).is_none().then_some(())).count();
    assert_eq!(run.step_count(), Step(40_000));
    assert!((50..1_000).contains(&slice_count), "{slice_count} slices");
}

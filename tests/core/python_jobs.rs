//! The worker's jobs, with closures in place of Python, and their replay on the page.

use crate::interpreter::{CallResult, Closures, SearchContext, Successor, create_exception};
use crate::{parse_scenario, report};
use searchlab::problems::Evaluator;
use searchlab::python::{JobKind, Limit, PythonFailure, ReturnedPath};
use searchlab::scenario::python_analysis::{create_check, enumerate_small_space};
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{Algorithm, Named, Outcome, Step, Timeline};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// Returns a scenario of a Python problem with the top-level `fields`.
fn create_scenario(mut fields: Value) -> Scenario {
    fields["version"] = json!(1);
    fields["problem"] = json!({"kind": "python", "source": ""});
    parse_scenario(&fields)
}

fn replay(bound: &Scenario) -> Box<dyn Timeline> {
    let mut run = bound.start_bound().unwrap();
    run.finish();
    run
}

fn list_selected_names(run: &dyn Timeline) -> Vec<String> {
    (1..=run.step_count().0).map(|step| run.node_name(run.step_record(Step(step)).unwrap().node)).collect()
}

fn to_successors<T: ToString>(targets: impl IntoIterator<Item = T>) -> Vec<Successor> {
    targets.into_iter().map(|target| ("go".into(), target.to_string(), 1.0)).collect()
}

fn list_children(state: &str) -> Vec<Successor> {
    let number: u64 = state.parse().unwrap();
    to_successors([2 * number, 2 * number + 1])
}

/// Returns the infinite binary tree, whose states are numbered in breadth-first order from 1.
fn create_tree(goal: u32) -> Closures {
    Closures::default().with_problem("1", list_children, move |state| state == goal.to_string())
}

/// Returns [`create_tree`], but expanding `failing_state` raises an exception.
fn create_failing_tree(goal: u32, failing_state: u32) -> Closures {
    let successors = move |state: &str| {
        if state == failing_state.to_string() { Err(create_exception(state)) } else { Ok(list_children(state)) }
    };
    Closures { successors: Some(Rc::new(successors)), ..create_tree(goal) }
}

fn search_breadth_first(problem: &SearchContext) -> CallResult<ReturnedPath> {
    let mut queue = VecDeque::from([problem.initial_state()]);
    while let Some(state) = queue.pop_front().filter(|&state| !problem.is_goal(state)) {
        queue.extend(problem.successors(state, 7)?.iter().map(|edge| edge.to));
    }
    Ok(ReturnedPath::NoSolution)
}

#[test]
fn every_algorithm_replays_as_on_the_equivalent_graph() {
    let format_name = |number: u32| format!("a name of more than sixteen bytes {}", number * 7 % 30);
    let list_targets = |number: u32| [(number * 3 + 1) % 30, (number + 7) % 30, number / 2];
    let compute_h = |number: u32| number % 4;
    let nodes: Vec<Value> =
        (0..30).map(|number| json!({"name": format_name(number), "h": compute_h(number)})).collect();
    let edges = (0..30).flat_map(|from| list_targets(from).map(|to| (from, to)));
    let edges: Vec<Value> =
        edges.map(|(from, to)| json!({"from": format_name(from), "to": format_name(to), "cost": 1})).collect();
    let graph = json!({"kind": "graph", "directed": true, "nodes": nodes, "edges": edges,
        "starts": [format_name(0)], "goals": [format_name(23)]});
    let code = Closures {
        format_state: Some(Rc::new(move |state| format_name(state.parse().unwrap()))),
        ..Closures::default()
            .with_problem("0", move |state| to_successors(list_targets(state.parse().unwrap())), |state| state == "23")
            .with_heuristic(move |state| compute_h(state.parse().unwrap()).into())
    };
    for kind in ["bfs", "dfs", "ucs", "greedy", "astar", "iddfs", "ida_star", "hill_climbing"] {
        let is_informed = Algorithm::all().iter().any(|known| known.name() == kind && known.supports_heuristic());
        let create_strategy =
            |heuristic| if is_informed { json!({"kind": kind, "heuristic": heuristic}) } else { json!({"kind": kind}) };
        for textbook in ["aima3", "mit6034"] {
            let scenario = create_scenario(json!({"strategy": create_strategy("problem"), "textbook": textbook}));
            let actual = report(&*replay(&code.bind(&scenario, JobKind::Search).unwrap()), false);
            let builtin =
                json!({"version": 1, "problem": graph, "strategy": create_strategy("table"), "textbook": textbook});
            let expected = report(&*parse_scenario(&builtin).run().unwrap(), false);
            for field in ["expanded", "path", "cost"] {
                assert_eq!(actual[field], expected[field], "{field} of {kind} under {textbook}");
            }
        }
    }
}

#[test]
fn name_ties_survive_relabelling() {
    // Names that converge from both sides exhaust the labels.
    let targets = || (0..3_000).flat_map(|number| [number, 5_999 - number]).map(|number| format!("{number:04}"));
    let successors = move |state: &str| match state {
        "start" => to_successors(targets()),
        _ if state.len() == 4 => to_successors([format!("{state}'")]),
        _ => Vec::new(),
    };
    let code = Closures::default().with_problem("start", successors, |_| false);
    let fields = json!({"strategy": {"kind": "ucs"}, "rules": {"ties": ["name"]}, "max_selected": 900});
    let bound = code.bind(&create_scenario(fields), JobKind::Search).unwrap();
    let run = replay(&bound);
    let expected: Vec<String> = targets().collect::<BTreeSet<_>>().into_iter().take(899).collect();
    assert_eq!(list_selected_names(&*run)[1..], expected);
    assert!(!run.reached_size_limit());
}

#[test]
fn each_value_is_computed_once() {
    let calls = Rc::new(RefCell::new(Vec::new()));
    let [successor_calls, heuristic_calls] = [calls.clone(), calls.clone()];
    let successors = move |state: &str| {
        successor_calls.borrow_mut().push(format!("successors({state})"));
        list_children(state)
    };
    let heuristic = move |state: &str| {
        heuristic_calls.borrow_mut().push(format!("heuristic({state})"));
        0.0
    };
    let code = Closures::default().with_problem("1", successors, |state| state == "3000").with_heuristic(heuristic);
    let scenario = create_scenario(json!({"strategy": {"kind": "ida_star", "heuristic": "problem"}}));
    assert_eq!(replay(&code.bind(&scenario, JobKind::Search).unwrap()).outcome(), Outcome::Found);
    assert_eq!(calls.borrow().iter().collect::<BTreeSet<_>>().len(), calls.borrow().len());
}

#[test]
fn a_failure_leaves_the_steps_before_it() {
    for failing_state in [6, 1_500] {
        let fields = json!({"strategy": {"kind": "ucs"}, "max_selected": failing_state * 10});
        let bound = create_failing_tree(0, failing_state).bind(&create_scenario(fields), JobKind::Search).unwrap();
        assert_eq!(bound.python_failure(), Some(&create_exception(&failing_state.to_string())));
        let expected: Vec<String> = (1..failing_state).map(|number| number.to_string()).collect();
        assert_eq!(list_selected_names(&*replay(&bound)), expected);
    }
}

#[test]
fn a_failure_in_a_state_that_the_search_does_not_expand_is_ignored() {
    // The first is reached by the enumeration of a small space, and the second by prefetching.
    for goal in [5, 1_500] {
        let scenario = create_scenario(json!({"strategy": {"kind": "ucs"}, "max_selected": goal * 10}));
        let bound = create_failing_tree(goal, goal + 1).bind(&scenario, JobKind::Search).unwrap();
        assert_eq!(bound.python_failure(), None);
        assert_eq!(replay(&bound).outcome(), Outcome::Found);
    }
}

#[test]
fn a_slow_search_ends_at_the_time_limit() {
    let mut code = create_tree(0);
    let clock_millis = code.clock_millis.clone();
    code.successors = Some(Rc::new(move |state| {
        clock_millis.update(|millis| millis + 1_000.0);
        Ok(list_children(state))
    }));
    let bound = code.bind(&create_scenario(json!({"strategy": {"kind": "ucs"}})), JobKind::Search).unwrap();
    assert_eq!(bound.python_failure(), Some(&PythonFailure::Limit(Limit::Time, None)));
    assert_eq!(replay(&bound).totals().selected, 60);
}

#[test]
fn a_python_heuristic_is_recorded_at_every_vertex_of_a_small_graph() {
    let mut fields: Value =
        serde_json::from_str(&Example::find("romania").unwrap().load_scenario().unwrap().to_json()).unwrap();
    fields["strategy"] = json!({"kind": "greedy", "heuristic": {"python": ""}});
    let code = Closures::default().with_heuristic(|name| name.len() as f64 + 0.3);
    let bound = code.bind(&parse_scenario(&fields), JobKind::Search).unwrap();
    let evaluator = Evaluator::new(&bound.problem, &bound.selected_heuristic()).unwrap();
    let graph = bound.problem.graph().unwrap();
    for vertex in graph.vertex_ids() {
        assert_eq!(evaluator.h(vertex.state()).unwrap().to_string(), format!("{}.3", graph.vertex(vertex).name.len()));
    }
}

#[test]
fn check_and_enumeration_replay_from_their_records() {
    let successors = |state: &str| to_successors((state.len() < 5).then(|| format!("{state}x")));
    let code = Closures::default()
        .with_problem("x", successors, |state| state.len() == 5)
        .with_heuristic(|state| if state == "xx" { 4.0 } else { 0.0 });
    let scenario = create_scenario(json!({"strategy": {"kind": "astar", "heuristic": "problem"}}));
    let bound = code.bind(&scenario, JobKind::Check).unwrap();
    let check = create_check(&bound).finish().unwrap();
    assert_eq!(bound.problem.name(check.admissible.counterexample().unwrap().state), "xx");
    let space = enumerate_small_space(&code.bind(&scenario, JobKind::Enumerate).unwrap()).unwrap().unwrap();
    assert_eq!(space.estimates.iter().map(|h| h.floor()).collect::<Vec<_>>(), [0, 4, 0, 0, 0]);
}

#[test]
fn a_limited_user_search_records_h_and_its_reference() {
    let code = create_tree(40).with_heuristic(|_| 0.0).with_search(search_breadth_first);
    let strategy = json!({"kind": "python", "source": "", "reference": {"kind": "astar", "heuristic": "problem"}});
    let bound = code.bind(&create_scenario(json!({"strategy": strategy, "max_selected": 9})), JobKind::Search).unwrap();
    assert_eq!(bound.python_failure(), Some(&PythonFailure::Limit(Limit::Expansions(9), None)));
    let result = bound.job_result().unwrap();
    assert_eq!(result.expansions.iter().map(|record| record.line).collect::<Vec<_>>(), [7; 9]);
    for record in &result.expansions {
        let edges = result.space.successors(record.state).unwrap();
        assert!(edges.iter().all(|edge| result.problem_estimates.contains_key(&edge.to)));
    }
}

//! Exact distances, heuristic classes and ranges, against brute force and published counts.

use crate::generators::Random;
use crate::guarantees::graph_with_admissible_h;
use crate::reference::problem::{ONE, Problem};
use crate::{parse_scenario, read_shared_file};
use searchlab::analysis::{
    ConsistencyViolation, Distances, HeuristicCheck, HeuristicClass, HeuristicReport, PropertyStatus, Relation, Scope,
    Side, heuristic_messages,
};
use searchlab::i18n::{Lang, Message};
use searchlab::problems::graph::VertexId;
use searchlab::problems::puzzle::Board;
use searchlab::problems::{AnyProblem, Heuristic, ProblemKind};
use searchlab::search::{Cost, StateId};
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn create_astar_json(problem: Value, h: &str) -> Value {
    json!({"version": 1, "problem": problem, "strategy": {"kind": "astar", "heuristic": h}})
}

fn create_puzzle_json(goal: &str) -> Value {
    json!({"kind": "puzzle", "start": goal, "goal": goal})
}

fn create_puzzle(goal: &str) -> AnyProblem {
    parse_scenario(&create_astar_json(create_puzzle_json(goal), "zero")).problem
}

fn parse_heuristic(text: &str) -> Heuristic {
    ProblemKind::Puzzle.parse_h(text).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn h_star_gives_the_published_number_of_states_at_each_depth() {
    let table = read_shared_file("data/eight_depths.tsv");
    for (column, goal) in [(1, "123456780"), (2, "123804765"), (3, "102345678")] {
        let mut states = vec![0; 32];
        Distances::compute_h_star(&create_puzzle(goal))
            .unwrap()
            .nearest_first()
            .for_each(|(_, moves)| states[moves.floor() as usize] += 1);
        let published = table.lines().skip(1).map(|line| line.split('\t').nth(column).unwrap().parse().unwrap());
        assert_eq!(states, published.collect::<Vec<u32>>());
    }
}

#[test]
fn the_named_heuristics_on_the_whole_eight_puzzle() {
    let problem = create_puzzle("123804765");
    let h_star = Distances::compute_h_star(&problem).ok();
    let check = |h| HeuristicCheck::new(&problem, parse_heuristic(h)).with_h_star(h_star.clone());
    for (h, holds) in [
        ("W", true),
        ("P", true),
        ("linear_conflict", true),
        ("exact", true),
        ("nilsson", false),
        ("misplaced_with_blank", false),
    ] {
        let report = check(h).finish().unwrap();
        assert_eq!(
            (report.state_count, report.admissible.holds(), report.consistent.holds()),
            (181_440, Some(holds), Some(holds))
        );
        assert_eq!(report.to_class(&problem), HeuristicClass::classify(&problem, parse_heuristic(h)), "{h}");
    }
    for (first, second, relation) in [
        ("nilsson", "P + 3S", Relation::Equal),
        ("W", "P", Relation::AtLeast(Side::Second)),
        ("W", "zero", Relation::Above(Side::First)),
        ("misplaced_with_blank", "P", Relation::Neither),
    ] {
        assert_eq!(
            check(first).compare(parse_heuristic(second)).finish().unwrap().dominance.unwrap().relation,
            relation
        );
    }
}

#[test]
fn a_large_puzzle_has_proofs_and_counter_examples_near_the_goal() {
    let problem = create_puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    for (h, admissible, consistent) in [
        ("max(W, linear_conflict)", Some(true), Some(true)),
        ("0.5 misplaced_with_blank", Some(true), Some(true)),
        ("min(P, W × W)", Some(true), Some(false)),
        ("1.1P", Some(false), Some(false)),
        ("2P − 30", None, None),
    ] {
        let report = HeuristicCheck::new(&problem, parse_heuristic(h)).finish().unwrap();
        assert!(matches!(report.scope, Scope::NearGoal(_)) && report.admissible != PropertyStatus::Checked);
        assert_eq!((report.admissible.holds(), report.consistent.holds()), (admissible, consistent), "{h}");
        check_messages(&problem, &report);
    }
    for (first, second, relation) in [
        ("manhattan", "misplaced", Relation::AtLeast(Side::First)),
        ("zero", "manhattan", Relation::Above(Side::Second)),
        ("P", "2P − 30", Relation::Unknown),
    ] {
        let report =
            HeuristicCheck::new(&problem, parse_heuristic(first)).compare(parse_heuristic(second)).finish().unwrap();
        assert_eq!(report.dominance.unwrap().relation, relation);
    }
}

fn check_messages(problem: &AnyProblem, report: &HeuristicReport) {
    let names = || ["h₁", "h₂"].map(Message::verbatim);
    let mut messages = [
        heuristic_messages::describe_scope,
        heuristic_messages::describe_admissibility,
        heuristic_messages::describe_consistency,
    ]
    .map(|describe| describe(problem, report))
    .to_vec();
    messages.push(heuristic_messages::describe_point(problem, &report.plot[0]));
    if let Some(dominance) = &report.dominance {
        messages.push(heuristic_messages::describe_dominance(dominance, names()));
        messages
            .extend(dominance.equal_at.iter().map(|pair| heuristic_messages::describe_pair(problem, pair, names())));
    }
    messages.iter().for_each(|message| assert_ne!(message.text(Lang::En), message.text(Lang::Zh)));
}

/// Whether h is admissible, and whether it is consistent.
fn compute_properties(problem: &Problem, states: &[String], h: impl Fn(&str) -> u64) -> [bool; 2] {
    let is_consistent_at = |from: &String| problem.edges(from).iter().all(|edge| h(from) <= edge.cost + h(&edge.to));
    [
        problem.h_star().iter().all(|(state, &exact_cost)| h(state) <= exact_cost),
        problem.goals().iter().all(|goal| h(goal) == 0) && states.iter().all(is_consistent_at),
    ]
}

/// `states` are in the order of their ids.
fn check_report(json: &Value, second: &str, mut states: Vec<String>, random: &mut Random) -> HeuristicCheck {
    let problem = Problem::from_scenario(json);
    let scenario = parse_scenario(json);
    let instance = &scenario.problem;
    let mut check =
        HeuristicCheck::new(instance, scenario.selected_heuristic()).compare(instance.kind().parse_h(second).unwrap());
    while !check.advance(1 + random.below(30) as u32) {}
    let report = check.finish().unwrap();
    let values: BTreeMap<String, u64> = states.iter().map(|state| (state.clone(), problem.h(state))).collect();
    let h = |state: &str| values[state];
    let h_star = |state: &str| problem.h_star().get(state).copied();
    let name = |state: StateId| instance.name(state);
    let holds = compute_properties(&problem, &states, h);
    assert_eq!([report.admissible.holds(), report.consistent.holds()], holds.map(Some), "{json}");
    match HeuristicClass::classify(instance, scenario.selected_heuristic()) {
        HeuristicClass::Unknown => assert_eq!(instance.kind(), ProblemKind::Puzzle),
        HeuristicClass::ProvedAdmissible => assert!(holds[0], "{json}"),
        // The static proof may not detect that h is 0.
        HeuristicClass::Consistent => assert!(holds[1], "{json}"),
        static_class => assert_eq!(static_class, report.to_class(instance), "{json}"),
    }

    states.sort_by_key(|state| h_star(state).unwrap_or(u64::MAX));
    let first = |expected: &dyn Fn(&String) -> bool| states.iter().find(|state| expected(state)).cloned();
    let overestimate = first(&|state| h_star(state).is_some_and(|exact_cost| h(state) > exact_cost));
    assert_eq!(report.admissible.counterexample().map(|sample| name(sample.state)), overestimate, "{json}");
    let is_goal = |state: &String| problem.goals().contains(state);
    let bad_goal = first(&|state| is_goal(state) && h(state) > 0);
    match report.consistent.counterexample() {
        Some(ConsistencyViolation::Goal(goal)) => assert_eq!(Some(name(goal.state)), bad_goal),
        Some(&ConsistencyViolation::Edge { from, to, h_to, cost, operator }) => {
            let inconsistent_state =
                first(&|state| problem.edges(state).iter().any(|edge| h(state) > edge.cost + h(&edge.to)));
            assert_eq!((Some(name(from.state)), None), (inconsistent_state, bad_goal), "{json}");
            let edge = problem.edges(&name(from.state)).into_iter().find(|edge| edge.operator == operator.0).unwrap();
            assert_eq!(
                (name(to), [cost, from.h, h_to].map(Cost::millionths)),
                (edge.to.clone(), [edge.cost, h(&name(from.state)), h(&edge.to)])
            );
            assert!(from.h.saturating_sub(h_to) > cost);
        }
        None => {}
    }

    let mut plot = BTreeMap::new();
    states.iter().for_each(|state| plot.entry((h_star(state), h(state))).or_insert((state.clone(), 0)).1 += 1);
    let points = report.plot.iter().map(|point| {
        let sample = point.sample;
        ((sample.h_star.map(Cost::millionths), sample.h.millionths()), (name(sample.state), point.count))
    });
    assert_eq!(points.collect::<BTreeMap<_, _>>(), plot, "{json}");

    let other = |state: &str| problem.estimate(second, state);
    let dominance = report.dominance.unwrap();
    let expected = [
        first(&|state| h(state) > other(state)),
        first(&|state| h(state) < other(state)),
        first(&|state| h(state) == other(state) && !is_goal(state)),
    ];
    let found = [dominance.first_higher, dominance.second_higher, dominance.equal_at];
    assert_eq!(found.map(|pair| Some(name(pair?.first.state))), expected, "{json} against {second}");
    let create_relation = if expected[2].is_some() { Relation::AtLeast } else { Relation::Above };
    let relation = [Relation::Equal, create_relation(Side::First), create_relation(Side::Second), Relation::Neither];
    assert_eq!(
        dominance.relation,
        relation[usize::from(expected[0].is_some()) + 2 * usize::from(expected[1].is_some())]
    );
    check_messages(instance, &report);
    check
}

#[test]
fn graph_checks_and_ranges_agree_with_brute_force() {
    for seed in 0..1_500 {
        let random = &mut Random::new(seed);
        let graph = if seed % 2 == 0 { random.generate_graph() } else { graph_with_admissible_h(random) };
        let [h, second] = [(); 2].map(|()| random.generate_heuristic(&graph));
        let json = create_astar_json(graph, &h);
        let problem = Problem::from_scenario(&json);
        let vertices = problem.vertex_names();
        let check = check_report(&json, &second, vertices.clone(), random);

        let values: BTreeMap<&str, u64> = vertices.iter().map(|vertex| (vertex.as_str(), problem.h(vertex))).collect();
        let vertex = random.below(vertices.len());
        let ranges = check.ranges(VertexId(vertex as u32)).unwrap();
        let intervals = [ranges.admissible, ranges.consistent];
        let ends =
            intervals.iter().flat_map(|interval| [Some(interval.low), interval.high]).flatten().map(Cost::millionths);
        for candidate in ends
            .flat_map(|end| [end.saturating_sub(1), end, end + 1])
            .chain([values[&*vertices[vertex]], 1_000_000 * ONE])
        {
            let holds = compute_properties(&problem, &vertices, |state| {
                if state == vertices[vertex] { candidate } else { values[state] }
            });
            assert_eq!(
                intervals.map(|interval| interval.contains(Cost::from_millionths(candidate))),
                holds,
                "{candidate} at {vertex} in {json}"
            );
        }
        for interval in intervals {
            assert_eq!(interval.is_empty(), !interval.contains(interval.low));
            assert!(heuristic_messages::describe_range(&interval).text(Lang::Zh).contains(&interval.low.to_string()));
        }
    }
}

#[test]
fn g_star_equals_h_star_on_the_reversed_graph() {
    for seed in 0..300 {
        let json = create_astar_json(Random::new(seed).generate_graph(), "zero");
        let mut reversed = json.clone();
        reversed["problem"]["goals"] = json["problem"]["starts"].clone();
        for edge in reversed["problem"]["edges"].as_array_mut().unwrap() {
            (edge["from"], edge["to"]) = (edge["to"].clone(), edge["from"].clone());
        }
        let expected = Problem::from_scenario(&reversed);
        let g_star = Distances::from_starts(&parse_scenario(&json).problem);
        let g_star = g_star.unwrap().finish().ok().unwrap();
        for (vertex, id) in expected.vertex_names().iter().zip(0..) {
            assert_eq!(g_star.get(VertexId(id).state()).map(Cost::millionths), expected.h_star().get(vertex).copied());
        }
    }
}

#[test]
fn small_puzzle_checks_and_proofs_agree_with_brute_force() {
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let (rows, columns) = random.pick(&[(2, 3), (3, 2)]);
        let problem = create_puzzle_json(&random.generate_board(rows, columns));
        let [h, second] = [(); 2].map(|()| random.generate_heuristic(&problem));
        let json = create_astar_json(problem, &h);
        let mut boards: Vec<String> = Problem::from_scenario(&json).h_star().keys().cloned().collect();
        boards.sort_by_key(|board| Board::parse(board, None).unwrap().state());
        check_report(&json, &second, boards, random);
    }
}

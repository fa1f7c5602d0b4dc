//! The parts of each heuristic's breakdown add up to the value that the search uses.

use super::{create_scenario_json, load_example_problem, samples};
use crate::generators::Random;
use crate::parse_scenario;
use searchlab::i18n::Lang;
use searchlab::problems::explanation::{HeuristicBreakdown, describe_heuristic_value};
use searchlab::problems::graph::StraightLine;
use searchlab::problems::{AnyProblem, BuiltinHeuristic, Evaluator};
use searchlab::scenario::Scenario;
use searchlab::search::{Named, Node, NodeId, Step};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

fn sum_parts(problem: &AnyProblem, heuristic: BuiltinHeuristic, breakdown: HeuristicBreakdown) -> f64 {
    match breakdown {
        HeuristicBreakdown::Tiles(tiles) => {
            tiles.costs.iter().map(|cost| f64::from(cost.distance + cost.penalty)).sum()
        }
        HeuristicBreakdown::TourEdges(edges) => edges.iter().map(|edge| edge.cost.to_f64()).sum(),
        HeuristicBreakdown::StraightLine { distance, .. } => {
            distance * StraightLine::new(problem.graph().unwrap()).unwrap().factor()
        }
        HeuristicBreakdown::GridOffset { dx, dy, .. } => match heuristic {
            BuiltinHeuristic::Manhattan => f64::from(dx + dy),
            BuiltinHeuristic::Octile => f64::from(dx.abs_diff(dy)) + SQRT_2 * f64::from(dx.min(dy)),
            _ => f64::from(dx).hypot(dy.into()),
        },
        HeuristicBreakdown::EmptyRows { filled_row_count, row_count } => f64::from(row_count - filled_row_count),
        HeuristicBreakdown::People(river) => {
            (f64::from(river.left.missionaries + river.left.cannibals) - 2.0 * f64::from(river.has_boat)).max(0.0)
        }
        HeuristicBreakdown::Subexpressions(expressions) => expressions.len() as f64,
    }
}

fn create_scenario(problem: &Value, heuristic: &str) -> Scenario {
    let mut scenario = parse_scenario(&create_scenario_json(problem, json!({"kind": "astar", "heuristic": heuristic})));
    scenario.set_max_selected(Some(12));
    scenario
}

fn describe_node(scenario: &Scenario, node: &Node, lang: Lang) -> String {
    let heuristic = scenario.effective_heuristic();
    let evaluator = Evaluator::new(&scenario.problem, &heuristic).unwrap();
    describe_heuristic_value(&scenario.problem, &heuristic, node.state, node.h, || Some(&evaluator)).unwrap().text(lang)
}

fn list_sample_problems() -> Vec<Value> {
    let mut problems = vec![load_example_problem("romania", json!({"goals": ["Bucharest", "Oradea"]}))];
    problems.extend(["algebra", "salesman", "lecture-ordered"].map(|name| load_example_problem(name, json!({}))));
    for seed in 0..12 {
        let mut rng = Random::new(seed);
        problems.extend(samples::GENERATORS.map(|generate| generate(&mut rng)));
        for (rows, columns) in [(2, 5), (3, 3), (4, 4), (5, 5)] {
            let [start, goal] = [(); 2].map(|()| rng.generate_board(rows, columns));
            problems.push(json!({"kind": "puzzle", "start": start, "goal": goal}));
        }
    }
    problems
}

#[test]
fn breakdown_adds_up_to_the_h_of_every_node() {
    use BuiltinHeuristic::{Exact, Nilsson, Problem, Table, Zero};
    let heuristics_without_parts = [Zero, Exact, Table, Problem];
    let mut checked_heuristics = BTreeSet::new();
    for problem in list_sample_problems() {
        let kind = create_scenario(&problem, "zero").problem.kind();
        let supports_nilsson = problem["goal"] == "1 2 3/8 0 4/7 6 5";
        let is_checked =
            |heuristic| !heuristics_without_parts.contains(&heuristic) && (heuristic != Nilsson || supports_nilsson);
        for heuristic in kind.heuristics().iter().copied().filter(|&heuristic| is_checked(heuristic)) {
            let scenario = create_scenario(&problem, heuristic.name());
            let mut run = scenario.problem.start_search(heuristic, scenario.search_config().unwrap()).unwrap();
            run.finish();
            for index in 0..run.counts(run.step_count()).nodes as usize {
                let node = run.node(NodeId::new(index), run.step_count());
                let breakdown = HeuristicBreakdown::new(&scenario.problem, &heuristic.into(), node.state).unwrap();
                let sum = sum_parts(&scenario.problem, heuristic, breakdown);
                assert!((sum - node.h.to_f64()).abs() < 1e-5, "{heuristic:?}: {sum} for {node:?} in {problem}");
                assert!(!describe_node(&scenario, &node, Lang::all()[index % 2]).is_empty());
                checked_heuristics.insert(heuristic.name());
            }
        }
    }
    assert_eq!(checked_heuristics.len(), BuiltinHeuristic::all().len() - heuristics_without_parts.len());
}

#[test]
fn description_states_the_numbers() {
    let lecture = load_example_problem("lecture-ordered", json!({}));
    let conflict = json!({"kind": "puzzle", "start": "2 3 1/4 5 6/7 8 0", "goal": "1 2 3/4 5 6/7 8 0"});
    let maze = json!({"kind": "maze", "rows": ["....", "...."], "start": [0, 0], "goal": [3, 1], "moves": 8});
    let cases = [
        (&lecture, "misplaced", "4 tiles are misplaced: 1, 2, 6, 8."),
        (&lecture, "misplaced_with_blank", "4 + 1 = 5."),
        (&lecture, "manhattan", "1 + 2 + 1 + 1 = 5."),
        (&lecture, "max(w, P) + W", "With W = 4, P = 5, the formula max(w, P) + W gives 9."),
        (&lecture, "W - P", "A negative value counts as 0."),
        (&conflict, "linear_conflict", "Tile 1 must leave its goal row or column to let another pass: 4 + 2 × 1 = 6."),
        (&maze, "octile", "2 + 1 × √2 = 3.4…"),
        (&load_example_problem("romania", json!({})), "table", "gives 366 for Arad"),
    ];
    for (problem, heuristic, expected) in cases {
        let scenario = create_scenario(problem, heuristic);
        let description =
            describe_node(&scenario, &scenario.start().unwrap().node(NodeId::new(0), Step::START), Lang::En);
        assert!(description.contains(expected), "{description}");
    }
}

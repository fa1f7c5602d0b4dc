//! The questions about states and heuristics, each over a thousand seeds, against independently computed values.

use super::generate_instances;
use searchlab::analysis::HeuristicClass;
use searchlab::homework::{Answer, Misconception, QuestionInstance};
use searchlab::problems::graph::Graph;
use searchlab::problems::{AnyProblem, BuiltinHeuristic};
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Cost};
use serde_json::json;
use std::collections::BTreeSet;
use std::rc::Rc;

fn get_graph(instance: &QuestionInstance) -> Graph {
    let AnyProblem::Graph(graph) = &instance.scenario().unwrap().problem else { panic!("no graph") };
    Graph::clone(graph)
}

fn classify_heuristic(graph: &Graph) -> HeuristicClass {
    HeuristicClass::classify(&AnyProblem::Graph(Rc::new(graph.clone())), BuiltinHeuristic::Table)
}

fn parse_integer(answer: &Answer, row: usize) -> u32 {
    answer.text(row).parse().unwrap()
}

fn assert_diagnosed(instance: &QuestionInstance, answer: Answer, misconception: Misconception) {
    let grade = instance.grade(&answer);
    assert!(
        answer == instance.answer_key() || !grade.is_perfect() && grade.misconceptions.contains(&misconception),
        "{misconception:?}, {answer:?}: {grade:?}"
    );
}

#[test]
fn value_questions_grade_h_of_a_board() {
    let variant = |h| {
        json!({"of": "h", "generate": {"kind": "puzzle", "depth": [6, 15]},
        "strategy": {"kind": "astar", "heuristic": h}})
    };
    for (instance, question) in generate_instances("value", &["misplaced", "manhattan"].map(variant)) {
        let AnyProblem::Puzzle(puzzle) = &instance.scenario().unwrap().problem else { panic!("no puzzle") };
        let compute_distance = |tile| {
            let cell = puzzle.start.cell_of(tile);
            let goal_cell = puzzle.goal.cell_of(tile);
            let moves = (cell / 3).abs_diff(goal_cell / 3) + (cell % 3).abs_diff(goal_cell % 3);
            if question["strategy"]["heuristic"] == "misplaced" { moves.min(1) } else { moves }
        };
        assert_eq!(instance.answer_key(), Answer::from_rows([(1..9).map(compute_distance).sum::<usize>()]));
        assert_diagnosed(
            &instance,
            Answer::from_rows([(0..9).map(compute_distance).sum::<usize>()]),
            Misconception::CountedBlank,
        );
    }
}

#[test]
fn value_questions_grade_f_of_a_node() {
    let variant =
        json!({"of": "f", "generate": {"kind": "graph"}, "strategy": {"kind": "astar", "heuristic": "table"}});
    for (instance, _) in generate_instances("value", &[variant]) {
        let graph = get_graph(&instance);
        let path = instance.build_overlay(&Answer::default()).path;
        let cost = |ends: &[_]| {
            let edge = graph.directed_edges().find(|edge| [edge.0.state(), edge.1.state()] == ends).unwrap();
            graph.edges[edge.2.index()].cost.floor()
        };
        let costs: Vec<u64> = path.windows(2).map(cost).collect();
        let g = costs.iter().sum::<u64>();
        let last = costs[costs.len() - 1];
        let h = graph.vertices[path[path.len() - 1].0 as usize].h.floor();
        assert_eq!(instance.answer_key(), Answer::from_rows([g, h, g + h]));
        assert_diagnosed(&instance, Answer::from_rows([last, h, last + h]), Misconception::LastEdge);
        assert_diagnosed(&instance, Answer::from_rows([g, h, h]), Misconception::OnlyH);
        assert_eq!(instance.grade(&Answer::from_rows([g + 1, h, g + 1 + h])).earned, 2, "a wrong g costs once");
    }
}

#[test]
fn solvable_key_matches_inversion_parity() {
    let mut solvable_count = 0;
    for (instance, _) in generate_instances("solvable", &[json!({"generate": {"kind": "puzzle"}})]) {
        let AnyProblem::Puzzle(puzzle) = &instance.scenario().unwrap().problem else { panic!("no puzzle") };
        let is_solvable = puzzle.start.inversion_count() % 2 == 1;
        solvable_count += u32::from(is_solvable);
        assert!(instance.grade(&Answer::from_selection([usize::from(!is_solvable)])).is_perfect());
        assert_eq!(instance.grade(&Answer::from_selection([usize::from(is_solvable)])).earned, 0);
        assert_eq!(instance.grade(&Answer::from_selection([0, 1])).earned, 0);
    }
    assert!((400..600).contains(&solvable_count));
}

#[test]
fn heuristic_check_accepts_exactly_the_violating_edges() {
    let variant = |h, directed| json!({"generate": {"kind": "graph", "h": h, "directed": directed}});
    let variants = [variant("consistent", false), variant("inconsistent", true), variant("inadmissible", false)];
    for (instance, question) in generate_instances("audit", &variants) {
        let graph = get_graph(&instance);
        let key = instance.answer_key();
        let holds = [classify_heuristic(&graph).is_admissible(), classify_heuristic(&graph).is_consistent()];
        assert_eq!(holds, [question["generate"]["h"] != "inadmissible", question["generate"]["h"] == "consistent"]);
        assert_eq!([key.text(0) == "0", key.text(2) == "0"], holds);
        for edge in graph.edges.iter().filter(|_| !holds[1]) {
            let [from, to] = [edge.from, edge.to].map(|vertex| graph.vertex(vertex));
            let is_inconsistent =
                from.h.saturating_sub(to.h) > edge.cost || !edge.is_directed && to.h.saturating_sub(from.h) > edge.cost;
            let mut answer = key.clone();
            answer.set(3, 0, format!("{}→{}", from.name, to.name));
            assert_eq!(instance.grade(&answer).earned, if is_inconsistent { 4 } else { 3 });
        }
    }
}

#[test]
fn range_key_gives_tight_bounds() {
    let variants =
        [false, true].map(|directed| json!({"generate": {"kind": "graph", "nodes": 6, "directed": directed}}));
    for (instance, _) in generate_instances("range", &variants) {
        let key = instance.answer_key();
        let vertex = instance.build_overlay(&Answer::default()).unknown.unwrap().0 as usize;
        let classify_with_h = |h: u32| {
            let mut graph = get_graph(&instance);
            graph.vertices[vertex].h = Cost::from_integer(h);
            classify_heuristic(&graph)
        };
        let [max_admissible, low, high] = [0, 1, 2].map(|row| parse_integer(&key, row));
        assert!(
            classify_with_h(max_admissible).is_admissible() && !classify_with_h(max_admissible + 1).is_admissible()
        );
        assert!(classify_with_h(low).is_consistent() && (low == 0 || !classify_with_h(low - 1).is_consistent()));
        assert!(classify_with_h(high).is_consistent() && !classify_with_h(high + 1).is_consistent());
        assert_diagnosed(&instance, Answer::from_rows([max_admissible, 0, high]), Misconception::OutgoingEdgesOnly);
    }
}

#[test]
fn counterexample_is_accepted_exactly_if_it_meets_the_goal() {
    let goals = ["inconsistent", "greedy_misses", "astar_misses", "expands_fewer"];
    let variant = |goal, set| json!({"aim": goal, "set": set, "generate": {"kind": "graph", "nodes": 6}});
    let variants: Vec<_> = goals.iter().flat_map(|goal| [variant(goal, "h"), variant(goal, "costs")]).collect();
    let mut outcomes = BTreeSet::new();
    for (index, (instance, question)) in generate_instances("build", &variants).enumerate() {
        let mut other = instance.answer_key();
        other.set(index / 8 % 6, 0, (1 + index % 13).to_string());
        for answer in [instance.answer_key(), other] {
            let edited_graph = instance.build_overlay(&answer).graph.unwrap();
            let run = |algorithm, graph: Rc<Graph>| {
                let run = Scenario {
                    heuristic: BuiltinHeuristic::Table,
                    ..Scenario::new(AnyProblem::Graph(graph), algorithm)
                }
                .run()
                .unwrap();
                (run.path_info(run.solutions()[0], run.step_count()).g, run.counts(run.step_count()).expanded)
            };
            let is_suboptimal =
                |algorithm| run(algorithm, edited_graph.clone()).0 > run(Algorithm::Ucs, edited_graph.clone()).0;
            let prompt = instance.prompt().text(searchlab::i18n::Lang::En);
            let bound = prompt.split(' ').find_map(|word| word.parse::<u32>().ok().filter(|&n| n > 0));
            let meets_goal = match question["aim"].as_str().unwrap() {
                "inconsistent" => classify_heuristic(&edited_graph) == HeuristicClass::Admissible,
                "greedy_misses" => {
                    classify_heuristic(&edited_graph).is_admissible() && is_suboptimal(Algorithm::Greedy)
                }
                "astar_misses" => is_suboptimal(Algorithm::Astar),
                _ => {
                    classify_heuristic(&edited_graph).is_admissible()
                        && run(Algorithm::Astar, edited_graph.clone()).1 < bound.unwrap()
                }
            };
            assert_eq!(instance.grade(&answer).is_perfect(), meets_goal, "{answer:?} to {question}");
            outcomes.insert((question.to_string(), meets_goal));
        }
    }
    assert_eq!(outcomes.len(), 2 * variants.len());
}

#[test]
fn choice_questions_give_partial_credit() {
    let variant = |correct| json!({"text": "Which?", "options": ["a", "b", "c", "d"], "correct": correct});
    for (instance, question) in generate_instances("choice", &[variant(json!([2])), variant(json!([1, 4]))]) {
        let points = |selected: &[usize]| {
            instance.grade(&Answer::from_selection(selected.iter().copied())).to_points(10).to_string()
        };
        let actual = [&[1][..], &[0], &[0, 3], &[0, 1, 3], &[0, 1, 2, 3]].map(points);
        assert_eq!(
            actual,
            if question["correct"][0] == 2 { ["10", "0", "0", "0", "0"] } else { ["0", "5", "10", "5", "0"] }
        );
    }
}

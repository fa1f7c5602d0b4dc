//! The grader accepts the order in which the engine selects nodes.

use super::{create_student, instantiate_question};
use searchlab::homework::{Answer, Assignment, InstanceGenerator, QuestionInstance};
use searchlab::search::{SelectionOutcome, Step};
use serde_json::json;

/// Returns the short names of the nodes that the engine selects for `instance`.
fn list_selected(instance: &QuestionInstance) -> Vec<String> {
    let scenario = instance.scenario().unwrap();
    let run = scenario.run().unwrap();
    let steps = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    let selected = steps.filter(|record| record.outcome != SelectionOutcome::Skipped);
    selected.map(|record| scenario.problem.short_name(run.state(record.node))).collect()
}

fn list_first_cells(answer: &Answer) -> Vec<String> {
    answer.0.iter().map(|row| row[0].clone()).collect()
}

#[test]
fn name_ties_on_a_maze_compare_coordinates_as_numbers() {
    let assignment = Assignment::from_json(include_str!("../../cases/regressions/maze-name-ties-assignment.json"));
    let instances = InstanceGenerator::new(&assignment.unwrap().into(), &create_student(1)).finish().unwrap();
    let selected = list_selected(&instances[0]);
    assert_eq!(selected[1].replace(' ', ""), "(9,3)");
    let first_two_steps = instances[0].grade(&Answer::from_rows([selected[..2].join(", ")]));
    assert_eq!(first_two_steps.earned, 2);
    assert!(instances[0].grade(&Answer::from_rows([selected.join(", ")])).is_perfect());
    assert_eq!(list_first_cells(&instances[1].answer_key()), selected);
    assert!(instances[1].grade(&instances[1].answer_key()).is_perfect());
}

#[test]
fn the_key_follows_the_engine_under_every_tie_rule() {
    // The search crosses from column 9 to column 10, where string order and numeric order differ.
    let maze = json!({"kind": "maze", "rows": vec![".".repeat(12); 3], "start": [9, 0], "goal": [11, 2], "moves": 4});
    for algorithm in ["local_best", "greedy", "astar", "astar_fm"] {
        for ties in [json!(["name"]), json!(["goal", "name"]), json!(["high_g", "name"]), json!(["low_g", "newest"])] {
            let question = json!({"ask": "lists", "problem": maze, "rules": {"ties": ties},
                "strategy": {"kind": algorithm, "heuristic": "2*manhattan"}});
            let instance = instantiate_question(&question, 0);
            assert_eq!(list_first_cells(&instance.answer_key()), list_selected(&instance), "{question}");
        }
    }
}

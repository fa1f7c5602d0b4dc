//! Homework: grading over many seeds, answer parsing, the stored formats, class results, and the SCORM package.

mod answer_parsing;
mod archives;
mod files;
mod golden;
mod gradebook;
mod migration;
mod misconceptions;
mod open_order;
mod searches;
mod simulated_students;
mod theory;
mod versions;

use searchlab::homework::{Answer, Assignment, InstanceGenerator, QuestionInstance, Student};
use serde_json::{Value, json};
use std::rc::Rc;

const SEED_COUNT: u32 = 1000;

fn create_assignment_json(questions: &[Value]) -> String {
    json!({"searchlab": "assignment", "version": 1, "generator": 1, "id": "test", "questions": questions}).to_string()
}

fn create_assignment(questions: &[Value]) -> Rc<Assignment> {
    Assignment::from_json(&create_assignment_json(questions))
        .unwrap_or_else(|error| panic!("{error:?} in {questions:?}"))
        .into()
}

fn create_student(id: impl ToString) -> Student {
    Student::new(&id.to_string(), "").unwrap()
}

fn instantiate_question(question: &Value, seed: u32) -> Rc<QuestionInstance> {
    let instances =
        InstanceGenerator::new(&create_assignment(std::slice::from_ref(question)), &create_student(seed)).finish();
    instances.unwrap_or_else(|error| panic!("{error:?} for {question}")).remove(0)
}

/// Returns an instance of `question_type` for each seed, cycling through `variants`.
///
/// Asserts that each answer key gets a perfect grade, and that a blank answer earns nothing.
fn generate_instances(question_type: &str, variants: &[Value]) -> impl Iterator<Item = (Rc<QuestionInstance>, Value)> {
    (0..SEED_COUNT).zip(variants.iter().cycle()).map(move |(seed, variant)| {
        let mut question = variant.clone();
        question["ask"] = question_type.into();
        let instance = instantiate_question(&question, seed);
        let key_grade = instance.grade(&instance.answer_key());
        let blank_grade = instance.grade(&Answer::default());
        assert!(
            key_grade.is_perfect() && key_grade.misconceptions.is_empty(),
            "seed {seed} of {question}: {key_grade:?}"
        );
        assert!(
            blank_grade.earned == 0 && blank_grade.possible > 0 && blank_grade.misconceptions.is_empty(),
            "seed {seed} of {question}"
        );
        (instance, question)
    })
}

/// Parses `text`, in which `|` separates rows and whitespace separates cells.
fn parse_rows(text: &str) -> Answer {
    Answer(text.split('|').map(|row| row.split_whitespace().map(String::from).collect()).collect())
}

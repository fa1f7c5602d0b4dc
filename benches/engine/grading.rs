//! Benchmarks grading a class's submissions, and generating and solving their instances.

use searchlab::homework::class_results::ClassResults;
use searchlab::homework::{
    Answer, Assignment, AssignmentInstance, BUILTIN_ASSIGNMENTS, InstanceGenerator, Student, Submission,
};
use std::rc::Rc;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct GradingBenchmark {
    assignment: Rc<Assignment>,
    files: Vec<String>,
    class: ClassResults,
}

fn generate_instance(assignment: &Rc<Assignment>, id: usize) -> (Student, AssignmentInstance) {
    let student = Student::new(&id.to_string(), "").unwrap();
    let instance = InstanceGenerator::new(assignment, &student).finish().unwrap();
    (student, instance)
}

fn answer_keys(instance: &AssignmentInstance) -> Vec<Answer> {
    instance.iter().map(|question| question.answer_key()).collect()
}

/// Returns `answer` with an error near its end, so that each rerun that tests for a misconception runs to completion.
fn corrupt_answer(mut answer: Answer) -> Answer {
    let row = answer.0.len().saturating_sub(2);
    let column = answer.row(row).len().saturating_sub(1);
    answer.set(row, column, format!("{}1", answer.cell(row, column)));
    answer
}

#[wasm_bindgen]
impl GradingBenchmark {
    /// A third of the submissions are correct, a third are wrong in every question, and a third copy the previous
    /// student's.
    #[wasm_bindgen(constructor)]
    pub fn new(assignment_index: usize, student_count: usize) -> Self {
        let assignment = Rc::new(BUILTIN_ASSIGNMENTS[assignment_index].to_assignment());
        let mut latest_keys = Vec::new();
        let file = |id| {
            let (student, instance) = generate_instance(&assignment, id);
            let copied = std::mem::replace(&mut latest_keys, answer_keys(&instance));
            let answers = match id % 3 {
                0 => latest_keys.clone(),
                1 => latest_keys.iter().cloned().map(corrupt_answer).collect(),
                _ => copied,
            };
            Submission { answers, ..Submission::new(&assignment.id, student, &instance) }.to_json()
        };
        Self { files: (0..student_count).map(file).collect(), class: ClassResults::new(assignment.clone()), assignment }
    }

    /// Generates and solves `student_count` instances, and returns the number of answers.
    pub fn solve(&self, student_count: usize) -> usize {
        (0..student_count).map(|id| answer_keys(&generate_instance(&self.assignment, id).1).len()).sum()
    }

    pub fn queue_submissions(&mut self, student_count: usize) {
        self.class = ClassResults::new(self.assignment.clone());
        for text in &self.files[..student_count] {
            self.class.add_file("submission", Ok(text.clone()));
        }
    }

    /// Grades all queued submissions, and returns the number of students in the gradebook.
    pub fn grade_submissions(&mut self) -> usize {
        while self.class.has_work() {
            self.class.advance();
        }
        self.class.to_csv(Default::default()).lines().count() - 1 - self.class.rejected().len()
    }
}

//! Generated practice questions. The current one survives a reload, and a browser restart once it has an answer.

use super::context::IdGenerator;
use super::{Attempt, Role, SourceKind, parse_assignment_json};
use crate::homework::generate::ProblemFamily;
use crate::homework::questions::count::CountKind;
use crate::homework::questions::counterexample::{CounterexampleGoal, CounterexampleSpec};
use crate::homework::questions::value::ValueKind;
use crate::homework::questions::{QuestionKind, QuestionType};
use crate::homework::{Assignment, Feedback, LocalizedText, Question, Student, Submission};
use crate::search::{Algorithm, Named};
use crate::state::persistence::RecordStore;
use std::rc::Rc;

const QUESTION_KEY: &str = "homework.practice";
const WORK_KEY: &str = "homework.practice_work";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PracticeTopic {
    pub question_kind: QuestionKind,
    pub algorithm: Algorithm,
    pub family: ProblemFamily,
}

impl Default for PracticeTopic {
    fn default() -> PracticeTopic {
        PracticeTopic { question_kind: QuestionKind::Order, algorithm: Algorithm::Astar, family: ProblemFamily::GRAPH }
    }
}

#[derive(Default)]
pub struct Practice {
    pub topic: PracticeTopic,
    pub attempt: Option<Attempt>,
    question_count: usize,
    stored_work: Option<Submission>,
}

impl Practice {
    /// Stores the current question and its answer in `records` if they have changed.
    pub(super) fn store_work(&mut self, records: &mut RecordStore) {
        let Some(attempt) = &self.attempt else { return };
        if self.stored_work.as_ref() == Some(&attempt.work) {
            return;
        }
        let is_answered = attempt.work.answers.iter().any(|answer| !answer.is_empty());
        for (key, json) in [(QUESTION_KEY, attempt.assignment.to_json()), (WORK_KEY, attempt.work.to_json())] {
            if is_answered {
                records.write_scratch(key, Some(&json));
            } else {
                records.write_tab_value(key, Some(&json));
            }
        }
        self.stored_work = Some(attempt.work.clone());
    }

    /// Replaces the question with a new one on `topic`, seeded by `id`.
    pub(super) fn generate_question(&mut self, topic: PracticeTopic, id: String) {
        let mut question = Question::with_defaults(topic.question_kind, topic.algorithm, topic.family);
        self.question_count += 1;
        match &mut question.question_type {
            QuestionType::Count(metric) => *metric = cycle_variant::<CountKind>(self.question_count),
            QuestionType::Value(quantity) if topic.family == ProblemFamily::PUZZLE => {
                *quantity = cycle_variant::<ValueKind>(self.question_count)
            }
            QuestionType::Counterexample(CounterexampleSpec { goal, .. }) => {
                *goal = cycle_variant::<CounterexampleGoal>(self.question_count)
            }
            _ => {}
        }
        let assignment = Rc::new(Assignment {
            id,
            title: LocalizedText::default(),
            note: LocalizedText::default(),
            feedback: Feedback::Full,
            questions: vec![question],
        });
        self.attempt =
            Student::new(&assignment.id, "").map(|student| Attempt::new(&assignment, student, Role::Unrestricted));
        self.topic = topic;
    }

    /// Restores the stored question, or generates one if there is none.
    pub(super) fn resume(&mut self, records: &RecordStore, ids: &mut IdGenerator) {
        let read_stored = |key| records.read_scratch(key);
        let assignment = read_stored(QUESTION_KEY).and_then(|json| parse_assignment_json(&json).ok());
        let work = read_stored(WORK_KEY).and_then(|json| Submission::from_json(&json).ok());
        let (Some(assignment), Some(work)) = (assignment, work) else {
            self.generate_question(PracticeTopic::default(), ids.generate_id(records));
            return;
        };
        let topic = |question: &Question| PracticeTopic {
            question_kind: question.question_type.kind(),
            algorithm: question.scenario.strategy.algorithm,
            family: if SourceKind::from_question(question) == SourceKind::Puzzle {
                ProblemFamily::PUZZLE
            } else {
                ProblemFamily::GRAPH
            },
        };
        self.topic = assignment.questions.first().map(topic).unwrap_or_default();
        self.stored_work = Some(work.clone());
        self.attempt = Some(Attempt::with_work(&assignment, work, Role::Unrestricted));
    }
}

/// Returns the variant of `T` at `index`, wrapping around.
fn cycle_variant<T: Named>(index: usize) -> T {
    T::all()[index % T::all().len()]
}

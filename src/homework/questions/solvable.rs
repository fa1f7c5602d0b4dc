//! Asks whether a puzzle's goal is reachable.

use super::form::{is_answered_with, to_option_index};
use super::{Form, FormField, QuestionContext, Task};
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{Answer, Correctness, Grade, GradedPart, QuestionError};
use crate::i18n::{Lang, Message};
use crate::problems::AnyProblem;
use crate::problems::puzzle::Puzzle;
use std::rc::Rc;

pub struct Solvable(Rc<Puzzle>);

impl Solvable {
    /// A generated board is shuffled uniformly, so it is solvable with probability 1/2.
    pub fn instantiate(context: &mut QuestionContext) -> Result<Solvable, QuestionError> {
        let AnyProblem::Puzzle(puzzle) = &mut context.variant.scenario.problem else {
            return Err(QuestionError::NeedsPuzzle);
        };
        if context.limits.is_some() {
            let start = &mut Rc::make_mut(puzzle).start;
            for cell in 1..start.shape().cell_count() {
                *start = start.swapped(cell, context.rng.sample_index(cell + 1));
            }
        }
        Ok(Solvable(puzzle.clone()))
    }
}

impl Task for Solvable {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::new("hw.prompt.solvable")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        Form::Fields(vec![FormField::yes_or_no(0, Message::new("hw.blank.solvable"))])
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_selection([to_option_index(self.0.is_solvable())])
    }

    fn grade(&self, _: &SearchVariant, answer: &Answer) -> Grade {
        Grade::from_parts([GradedPart::new(
            0,
            Correctness::from_input(answer.text(0), is_answered_with(answer, 0, self.0.is_solvable())),
        )])
    }

    fn solution_steps(&self, _: &SearchVariant) -> Vec<Message> {
        let Puzzle { start, goal, .. } = &*self.0;
        let is_even = goal.shape().columns().is_multiple_of(2);
        let counts = Message::new(if is_even { "hw.working.inversions_and_row" } else { "hw.working.inversions" });
        let conclusion_key = if self.0.is_solvable() { "hw.working.same_parity" } else { "hw.working.other_parity" };
        vec![counts.with("start", start.parity_count()).with("goal", goal.parity_count()), Message::new(conclusion_key)]
    }
}

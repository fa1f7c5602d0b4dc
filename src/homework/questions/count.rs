//! Asks for one of the search's node counts.

use super::{Form, FormField, QuestionContext, Task};
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{Answer, Correctness, Grade, GradedPart, Misconception, QuestionError, parse_number};
use crate::i18n::{Lang, Message};
use crate::search::{Cost, Counts, Named};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum CountKind {
    #[strum(serialize = "expanded")]
    Expanded,
    #[strum(serialize = "selected")]
    Selected,
    #[strum(serialize = "generated")]
    Generated,
}

impl CountKind {
    fn select(self, counts: Counts) -> u32 {
        match self {
            CountKind::Expanded => counts.expanded,
            CountKind::Selected => counts.selected,
            CountKind::Generated => counts.generated,
        }
    }
}

pub struct Count {
    kind: CountKind,
    /// The counts at the end of each allowed search. Never empty.
    final_counts: Vec<Counts>,
}

impl Count {
    pub fn instantiate(context: &mut QuestionContext, kind: CountKind) -> Result<Count, QuestionError> {
        Ok(Count {
            kind,
            final_counts: context.run_all_searches()?.iter().map(|run| run.counts(run.step_count())).collect(),
        })
    }
}

impl Task for Count {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::from_variant("hw.prompt.count", self.kind)
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        Form::Fields(vec![FormField::number(0, Message::from_variant("hw.counted", self.kind))])
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_rows([self.kind.select(self.final_counts[0])])
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let actual = parse_number(answer.text(0));
        let is_answer = |count: u32| actual == Some(Cost::from_integer(count));
        let is_correct = self.final_counts.iter().any(|&counts| is_answer(self.kind.select(counts)));
        let mut grade = Grade::from_parts([GradedPart::new(0, Correctness::from_input(answer.text(0), is_correct))]);
        if !is_correct && actual.is_some() {
            let matches_other_count = |&counts: &Counts| {
                is_answer(counts.nodes) || CountKind::all().iter().any(|other| is_answer(other.select(counts)))
            };
            if self.final_counts.iter().any(matches_other_count) {
                grade.misconceptions.push(Misconception::OtherCount);
            }
            grade.misconceptions.extend(variant.find_misconceptions(|mistaken_variant| {
                mistaken_variant
                    .runs()
                    .any(|run| run.is_complete() && is_answer(self.kind.select(run.counts(run.step_count()))))
            }));
        }
        grade
    }

    fn fingerprint_input(&self) -> String {
        self.kind.name().into()
    }
}

//! A multiple-choice question written by the instructor.

use super::{Form, FormField, Input, Task};
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{Answer, Grade, LocalizedText, QuestionError};
use crate::i18n::{Lang, Message};

pub const MAX_OPTIONS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Each option's text, and whether the option is correct.
    pub texts: Vec<(LocalizedText, bool)>,
    /// Whether the form allows several selections even if only one option is correct, so as not to reveal that.
    pub allows_multiple: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { texts: vec![Default::default(); 3], allows_multiple: false }
    }
}

impl Options {
    pub(in crate::homework) fn validate(&self) -> Result<Options, QuestionError> {
        if self.texts.len() < 2 || self.texts.iter().any(|(text, _)| text.is_empty()) {
            return Err(QuestionError::TooFewOptions);
        }
        match self.texts.iter().filter(|(_, is_correct)| *is_correct).count() {
            0 => Err(QuestionError::NoCorrectOption),
            correct => Ok(Options { texts: self.texts.clone(), allows_multiple: self.allows_multiple || correct > 1 }),
        }
    }
}

impl Task for Options {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::verbatim("")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, lang: Lang) -> Form {
        let texts = self.texts.iter().map(|(text, _)| Message::verbatim(text.get(lang))).collect();
        let field = if self.allows_multiple {
            FormField::new(0, Message::new("hw.blank.several"), Input::MultipleChoice(texts))
        } else {
            FormField::new(0, Message::new("hw.blank.one_of"), Input::SingleChoice(texts))
        };
        Form::Fields(vec![field])
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_selection((0..self.texts.len()).filter(|&option| self.texts[option].1))
    }

    fn grade(&self, _: &SearchVariant, answer: &Answer) -> Grade {
        let options = self.texts.iter().enumerate();
        let (selected, correct): (Vec<_>, Vec<_>) =
            options.map(|(index, text)| (answer.is_selected(0, index), text.1)).unzip();
        Grade::from_selections(&selected, &correct)
    }

    /// Excludes which options are correct, so that the key can be corrected after submission.
    fn fingerprint_input(&self) -> String {
        self.texts.len().to_string()
    }
}

//! Handles a program whose h is a function or a rule, which only running it would evaluate.

use super::common::{ParseErrorKind, at_line};
use super::reader::{Choice, Reading, Support};
use crate::i18n::Message;

impl Reading {
    /// Returns an error for the h that is computed on `line`, and this reading as the choice `h:none`.
    pub(super) fn refuse_computed_h(self, line: usize) -> Vec<Reading> {
        if self.content.is_err() {
            return vec![self];
        }
        let error = at_line(line)(ParseErrorKind::FormatSpecific(Message::new("import.code.computed_h")));
        let refusal = Reading { content: Err(error), choices: self.choices.clone(), ..self };
        let choice = Choice::new("h:none", Message::new("import.code.no_h"));
        vec![refusal, self.with_choice(choice).with_support(Support::OnRequest)]
    }
}

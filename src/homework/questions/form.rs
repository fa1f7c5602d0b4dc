//! The input fields of a question, and the overlay that shows an answer on the diagram.

use crate::homework::Answer;
use crate::i18n::Message;
use crate::problems::graph::Graph;
use crate::search::{Cost, StateId};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Fields(Vec<FormField>),
    /// See [`super::open_closed`].
    OpenClosed,
    /// See [`super::tree`].
    Tree,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub row: usize,
    pub label: Message,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A number, with the default value that applies if the field is blank.
    Number(Option<Cost>),
    /// A list of states, with its maximum length.
    States(usize),
    SingleChoice(Vec<Message>),
    MultipleChoice(Vec<Message>),
}

impl FormField {
    pub(super) fn new(row: usize, label: Message, input: Input) -> FormField {
        FormField { row, label, input }
    }

    pub(super) fn number(row: usize, label: Message) -> FormField {
        FormField::new(row, label, Input::Number(None))
    }

    pub(super) fn yes_or_no(row: usize, label: Message) -> FormField {
        FormField::new(row, label, Input::SingleChoice(vec![Message::new("hw.yes"), Message::new("hw.no")]))
    }
}

/// Returns the index of the option that answers [`FormField::yes_or_no`] with `is_yes`.
pub(super) fn to_option_index(is_yes: bool) -> usize {
    usize::from(!is_yes)
}

pub(super) fn is_answered_with(answer: &Answer, row: usize, is_yes: bool) -> bool {
    answer.row(row) == [to_option_index(is_yes).to_string()]
}

/// Shows only what the student has entered or been given, and nothing of the search that they have to compute.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerOverlay {
    /// The graph as the student has changed it.
    pub graph: Option<Rc<Graph>>,
    /// The state whose h is asked for.
    pub unknown: Option<StateId>,
    pub numbered: Vec<Option<StateId>>,
    pub open: Vec<StateId>,
    pub path: Vec<StateId>,
}

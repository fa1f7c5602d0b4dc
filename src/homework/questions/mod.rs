//! The question types. A new type needs one file in this directory, and one arm in each `match` of this file.

pub mod choice;
mod context;
pub mod count;
pub mod counterexample;
mod form;
mod heuristic_check;
pub mod open_closed;
mod order;
mod path;
mod range;
mod solvable;
mod strategies;
pub mod tree;
pub mod value;

pub(super) use context::QuestionContext;
pub use form::{AnswerOverlay, Form, FormField, Input};
pub use strategies::CANDIDATE_ALGORITHMS;

use super::trace_grading::SearchVariant;
use super::{Answer, Grade, QuestionError};
use crate::i18n::{Lang, Message};
use crate::search::Algorithm;
use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

/// The maximum size of OPEN in a question that asks for its contents.
pub const MAX_OPEN_SIZE: u32 = 14;

#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(name(QuestionKind), derive(IntoStaticStr, VariantArray), strum(serialize_all = "snake_case"))]
pub enum QuestionType {
    #[strum_discriminants(strum(serialize = "order"))]
    Order,
    #[strum_discriminants(strum(serialize = "lists"))]
    OpenClosed,
    #[strum_discriminants(strum(serialize = "tree"))]
    Tree,
    #[strum_discriminants(strum(serialize = "path"))]
    Path,
    #[strum_discriminants(strum(serialize = "count"))]
    Count(count::CountKind),
    #[strum_discriminants(strum(serialize = "value"))]
    Value(value::ValueKind),
    #[strum_discriminants(strum(serialize = "solvable"))]
    Solvable,
    #[strum_discriminants(strum(serialize = "audit"))]
    HeuristicCheck,
    /// The range of h for the named vertex or, if `None`, for a vertex chosen for each student.
    #[strum_discriminants(strum(serialize = "range"))]
    Range(Option<String>),
    #[strum_discriminants(strum(serialize = "strategies"))]
    Strategies(Vec<Algorithm>),
    #[strum_discriminants(strum(serialize = "build"))]
    Counterexample(counterexample::CounterexampleSpec),
    #[strum_discriminants(strum(serialize = "choice"))]
    Choice(choice::Options),
}

/// The part of the scenario on which a question's answer key depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyDependency {
    Problem,
    Heuristic,
    /// The heuristic and the definition of f.
    Values,
    /// The heuristic and the rules, but not the algorithm.
    Rules,
    Search,
}

/// The behaviour of one question type, instantiated for one problem.
pub(super) trait Task {
    fn prompt(&self, variant: &SearchVariant) -> Message;
    /// Returns the fields to fill in, which may depend on `answer`.
    fn form(&self, variant: &SearchVariant, answer: &Answer, lang: Lang) -> Form;
    fn answer_key(&self, variant: &SearchVariant) -> Answer;
    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade;

    /// Returns the visualization of `answer` on the diagram.
    fn build_overlay(&self, _variant: &SearchVariant, _answer: &Answer) -> AnswerOverlay {
        AnswerOverlay::default()
    }

    /// Returns the explanation of the answer key. A question about a run uses the run's narration instead.
    fn solution_steps(&self, _variant: &SearchVariant) -> Vec<Message> {
        Vec::new()
    }

    /// Returns a hint that reveals the next step after `answer`.
    fn next_hint(&self, _variant: &SearchVariant, _answer: &Answer) -> Option<Message> {
        None
    }

    /// Returns the question's parameters apart from the scenario. Fingerprints depend on it, so it must never change.
    fn fingerprint_input(&self) -> String {
        String::new()
    }
}

impl QuestionKind {
    /// Returns the question type of this kind with default options.
    pub fn to_default_type(self) -> QuestionType {
        match self {
            QuestionKind::Order => QuestionType::Order,
            QuestionKind::OpenClosed => QuestionType::OpenClosed,
            QuestionKind::Tree => QuestionType::Tree,
            QuestionKind::Path => QuestionType::Path,
            QuestionKind::Count => QuestionType::Count(count::CountKind::Expanded),
            QuestionKind::Value => QuestionType::Value(value::ValueKind::F),
            QuestionKind::Solvable => QuestionType::Solvable,
            QuestionKind::HeuristicCheck => QuestionType::HeuristicCheck,
            QuestionKind::Range => QuestionType::Range(None),
            QuestionKind::Strategies => QuestionType::Strategies(CANDIDATE_ALGORITHMS.to_vec()),
            QuestionKind::Counterexample => QuestionType::Counterexample(counterexample::CounterexampleSpec::default()),
            QuestionKind::Choice => QuestionType::Choice(choice::Options::default()),
        }
    }

    /// Returns `true` if the answer is a selection among so few options that a student could try them all.
    pub fn is_selection(self) -> bool {
        use QuestionKind::*;
        matches!(self, Solvable | HeuristicCheck | Strategies | Choice)
    }

    /// Returns `true` if the question is about a complete run, so that generator limits and the tie policy apply.
    pub fn is_about_run(self) -> bool {
        use QuestionKind::*;
        matches!(self, Order | OpenClosed | Tree | Path | Count | Strategies)
    }
}

/// Upper bounds on the size of a question's instances.
pub(super) struct InstanceBounds {
    pub step_count: usize,
    pub open_size: usize,
    /// The length of a state's name, in characters.
    pub name_length: usize,
    pub vertex_count: usize,
    pub edge_count: usize,
}

impl QuestionType {
    pub fn kind(&self) -> QuestionKind {
        self.into()
    }

    pub fn key_dependency(&self) -> KeyDependency {
        match self {
            QuestionType::Order
            | QuestionType::OpenClosed
            | QuestionType::Tree
            | QuestionType::Path
            | QuestionType::Count(_) => KeyDependency::Search,
            QuestionType::Counterexample(spec) if spec.goal != counterexample::CounterexampleGoal::Inconsistent => {
                KeyDependency::Search
            }
            QuestionType::Strategies(_) => KeyDependency::Rules,
            QuestionType::Value(value::ValueKind::F) => KeyDependency::Values,
            QuestionType::Value(_)
            | QuestionType::HeuristicCheck
            | QuestionType::Range(_)
            | QuestionType::Counterexample(_) => KeyDependency::Heuristic,
            QuestionType::Solvable | QuestionType::Choice(_) => KeyDependency::Problem,
        }
    }

    pub(super) fn instantiate(&self, context: &mut QuestionContext) -> Result<Box<dyn Task>, QuestionError> {
        Ok(match self {
            QuestionType::Order => Box::new(order::Order::instantiate(context)?),
            QuestionType::OpenClosed => Box::new(open_closed::OpenClosed::instantiate(context)?),
            QuestionType::Tree => Box::new(tree::Tree::instantiate(context)?),
            QuestionType::Path => Box::new(path::Path::instantiate(context)?),
            QuestionType::Count(count_kind) => Box::new(count::Count::instantiate(context, *count_kind)?),
            QuestionType::Value(value_kind) => Box::new(value::Value::instantiate(context, *value_kind)?),
            QuestionType::Solvable => Box::new(solvable::Solvable::instantiate(context)?),
            QuestionType::HeuristicCheck => Box::new(heuristic_check::HeuristicCheck::instantiate(context)?),
            QuestionType::Range(node) => Box::new(range::Range::instantiate(context, node.as_deref())?),
            QuestionType::Strategies(algorithms) => Box::new(strategies::Strategies::instantiate(context, algorithms)?),
            QuestionType::Counterexample(spec) => {
                Box::new(counterexample::Counterexample::instantiate(context, *spec)?)
            }
            QuestionType::Choice(options) => Box::new(options.validate()?),
        })
    }

    /// Returns the maximum JSON length, in characters, of a reasonable answer to an instance within `bounds`.
    pub(super) fn max_answer_length(&self, bounds: &InstanceBounds) -> usize {
        const NUMBER_LENGTH: usize = 7;
        let &InstanceBounds { step_count, open_size, name_length, vertex_count, edge_count } = bounds;
        // Each cell adds two quotes and a comma, and each row two brackets.
        let name_cell_length = name_length + 3;
        let row_overhead = 2;
        row_overhead
            + match self {
                QuestionType::Order | QuestionType::Path => {
                    step_count * name_cell_length + NUMBER_LENGTH + 3 * row_overhead
                }
                QuestionType::OpenClosed => (1..=step_count)
                    .map(|step| {
                        row_overhead
                            + name_cell_length
                            + open_size.min(4 * step) * (2 * name_cell_length + NUMBER_LENGTH)
                    })
                    .sum(),
                QuestionType::Tree => {
                    step_count * (row_overhead + name_cell_length + NUMBER_LENGTH)
                        + (step_count + 2 * open_size) * (name_cell_length + NUMBER_LENGTH)
                }
                QuestionType::Count(_) | QuestionType::Value(_) | QuestionType::Solvable | QuestionType::Range(_) => {
                    3 * (row_overhead + 2 * NUMBER_LENGTH)
                }
                QuestionType::HeuristicCheck => 4 * (row_overhead + NUMBER_LENGTH) + 3 * name_cell_length,
                QuestionType::Strategies(algorithms) => row_overhead + 5 * algorithms.len(),
                QuestionType::Counterexample(spec) => {
                    (row_overhead + NUMBER_LENGTH)
                        * if spec.editable == counterexample::EditableValues::H { vertex_count } else { edge_count }
                }
                QuestionType::Choice(options) => row_overhead + 5 * options.texts.len(),
            }
    }
}

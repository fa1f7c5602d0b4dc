//! The assignment editor. The draft is stored after each change, and each question is validated in the background.

mod persistence;
mod update;

pub use update::EditorAction;
pub(super) use update::update_editor;

use super::{Attempt, Role};
use crate::homework::generate::{Generator, ProblemFamily};
use crate::homework::{
    Assignment, AssignmentInstance, FeasibilityCheck, InstanceGenerator, LocalizedText, ProblemSource, Question,
    QuestionError, QuestionInstance, Student,
};
use crate::i18n::Message;
use crate::state::persistence::Binding;
use crate::state::{Payload, PayloadKind, UrlParams};
use crate::task::Task;
use std::rc::Rc;

/// The maximum number of worksheets that are generated at once.
const MAX_WORKSHEETS: usize = 60;
const SAMPLE_STUDENT_ID: &str = "2026001";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum EditorStage {
    #[default]
    Questions,
    Preview,
    #[strum(serialize = "hand_out")]
    Distribute,
    Print,
}

/// The source of a question's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SourceKind {
    Graph,
    Puzzle,
    /// The scenario on the Explore tab.
    Fixed,
    #[strum(serialize = "nowhere")]
    NoProblem,
}

impl SourceKind {
    pub fn from_question(question: &Question) -> SourceKind {
        match &question.source {
            ProblemSource::Generated(Generator { family: ProblemFamily::Graph { .. }, .. }) => SourceKind::Graph,
            ProblemSource::Generated(_) => SourceKind::Puzzle,
            ProblemSource::Fixed => SourceKind::Fixed,
            ProblemSource::None => SourceKind::NoProblem,
        }
    }
}

enum QuestionValidation {
    Running(Box<FeasibilityCheck>),
    Done(Result<Rc<QuestionInstance>, QuestionError>),
}

/// One student's worksheet.
pub struct StudentWorksheet {
    pub student: Student,
    pub instances: AssignmentInstance,
    generator: Option<InstanceGenerator>,
}

pub struct EditorState {
    pub draft: Rc<Assignment>,
    pub stage: EditorStage,
    pub selected_index: usize,
    pub student_ids: String,
    pub preview: Option<Attempt>,
    pub worksheets: Vec<StudentWorksheet>,
    /// The validation of each question of the draft.
    validations: Vec<(Question, QuestionValidation)>,
    history: Vec<Rc<Assignment>>,
    /// The most recently published version.
    published: Option<Rc<Assignment>>,
    binding: Binding<Rc<Assignment>>,
}

impl EditorState {
    /// Creates an editor for `draft`, which is stored through `binding`.
    fn new(draft: Rc<Assignment>, binding: Binding<Rc<Assignment>>) -> EditorState {
        EditorState {
            draft,
            stage: EditorStage::default(),
            selected_index: 0,
            student_ids: SAMPLE_STUDENT_ID.into(),
            preview: None,
            worksheets: Vec::new(),
            validations: Vec::new(),
            history: Vec::new(),
            published: None,
            binding,
        }
    }

    /// Returns a sample instance of the question at `index`, or its error. Returns `None` while it is being validated.
    pub fn validation_result(&self, index: usize) -> Option<&Result<Rc<QuestionInstance>, QuestionError>> {
        match self.validations.get(index)? {
            (_, QuestionValidation::Done(outcome)) => Some(outcome),
            (_, QuestionValidation::Running(_)) => None,
        }
    }

    /// Returns the reason why the draft cannot be published yet, if any.
    pub fn publish_error(&self) -> Option<Message> {
        if self.validations.is_empty() {
            return Some(Message::new("assignment_editor.no_questions"));
        }
        (0..self.validations.len()).find_map(|index| match self.validation_result(index) {
            None => Some(Message::new("assignment_editor.checking")),
            Some(outcome) => outcome.as_ref().err().map(|error| error.message_for_question(index)),
        })
    }

    /// Returns `true` if the questions differ from the published ones in more than their points and wording.
    pub fn has_changed_since_published(&self) -> bool {
        let list_questions = |assignment: &Assignment| -> Vec<Question> {
            let strip_presentation =
                |question: &Question| Question { points: 0, text: LocalizedText::default(), ..question.clone() };
            assignment.questions.iter().map(strip_presentation).collect()
        };
        self.published.as_ref().is_some_and(|published| list_questions(published) != list_questions(&self.draft))
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Returns the URL parameters that open the draft for a student. They do not set the language.
    pub fn to_url_params(&self) -> UrlParams {
        let payload = Payload { kind: PayloadKind::Assignment, json: self.draft.to_json().into() };
        UrlParams { payload: Some(payload), ..UrlParams::default() }
    }

    /// Restarts the validations, the preview and the worksheets that a change of the draft or the stage has
    /// invalidated.
    pub(super) fn refresh(&mut self) {
        let mut previous = std::mem::take(&mut self.validations);
        for question in &self.draft.questions {
            let reused = previous
                .iter()
                .position(|(validated, _)| validated == question)
                .map(|index| previous.swap_remove(index));
            self.validations.push(reused.unwrap_or_else(|| {
                (question.clone(), QuestionValidation::Running(FeasibilityCheck::new(question).into()))
            }));
        }
        self.selected_index = self.selected_index.min(self.validations.len().saturating_sub(1));
        let ids = self.student_ids.split(|c: char| c.is_whitespace() || ",;，；、".contains(c));
        let students = ids.filter_map(|id| Student::new(id, "")).take(MAX_WORKSHEETS);
        self.preview = None;
        if self.stage == EditorStage::Preview
            && let Some(student) = students.clone().next()
        {
            let mut preview = Attempt::new(&self.draft, student, Role::Unrestricted);
            preview.go_to_question(self.selected_index);
            self.preview = Some(preview);
        }
        let create_worksheet = |student| StudentWorksheet {
            generator: Some(InstanceGenerator::new(&self.draft, &student)),
            student,
            instances: Vec::new(),
        };
        self.worksheets =
            if self.stage == EditorStage::Print { students.map(create_worksheet).collect() } else { Vec::new() };
    }
}

impl Task for EditorState {
    fn has_work(&self) -> bool {
        self.validations.iter().any(|(_, validation)| matches!(validation, QuestionValidation::Running(_)))
            || self.preview.as_ref().is_some_and(Attempt::has_work)
            || self.worksheets.iter().any(|worksheet| worksheet.generator.is_some())
    }

    fn advance(&mut self) {
        let mut validations = self.validations.iter_mut().map(|(_, validation)| validation);
        if let Some(validation) = validations.find(|validation| matches!(validation, QuestionValidation::Running(_))) {
            if let QuestionValidation::Running(check) = validation
                && let Some(outcome) = check.advance()
            {
                *validation = QuestionValidation::Done(outcome.map(Rc::new));
            }
            return;
        }
        if let Some(preview) = &mut self.preview {
            preview.advance();
        }
        if let Some(worksheet) = self.worksheets.iter_mut().find(|worksheet| worksheet.generator.is_some())
            && let Some(instances) = worksheet.generator.as_mut().and_then(InstanceGenerator::advance)
        {
            worksheet.instances = instances.unwrap_or_default();
            worksheet.generator = None;
        }
    }
}

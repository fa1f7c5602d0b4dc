//! Applies an [`EditorAction`].

use super::{EditorStage, EditorState, SourceKind};
use crate::homework::generate::{Generator, ProblemFamily};
use crate::homework::questions::QuestionKind;
use crate::homework::{Assignment, BuiltinAssignment, Feedback, LocalizedText, MAX_QUESTIONS, ProblemSource, Question};
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::search::Algorithm;
use crate::state::Edit;
use crate::state::homework::context::{HomeworkContext, IdGenerator};
use crate::state::homework::drafts::{self, EDITING_KEY};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum EditorAction {
    New,
    /// Opens a copy of a built-in assignment, with a new id.
    CopyBuiltin(BuiltinAssignment),
    /// Makes this assignment the draft with its id. A different stored draft is listed as replaced.
    Open(Rc<Assignment>),
    /// Opens the stored draft with this id.
    Resume(String),
    Delete(String),
    DeleteReplaced(Rc<Assignment>),
    Close,
    Show(EditorStage),
    /// Sets the title in the current language.
    SetTitle(String),
    SetNote(String),
    SetFeedback(Feedback),
    Add(QuestionKind),
    Select(usize),
    // These act on the question that is selected.
    Replace(Box<Question>),
    SetSource(SourceKind),
    EditSearch(Edit),
    /// Copies the strategy and its rules from the Explore tab.
    CopyRules,
    Duplicate,
    MoveUp,
    Remove,
    Undo,
    /// The ids of the students to preview or to print for.
    SetStudentIds(String),
}

/// Applies `change` to `question`. Generator limits that have their default values follow the new algorithm's defaults.
fn change_search(question: &mut Question, change: impl FnOnce(&mut Question)) {
    let question_kind = question.question_type.kind();
    let previous_algorithm = question.scenario.strategy.algorithm;
    change(question);
    if let ProblemSource::Generated(generator) = &mut question.source
        && *generator == Generator::with_defaults(generator.family, question_kind, previous_algorithm)
    {
        *generator = Generator::with_defaults(generator.family, question_kind, question.scenario.strategy.algorithm);
    }
}

/// Applies `action` to `current`, the open editor if there is one. A new assignment gets its id from `ids`.
pub(in crate::state::homework) fn update_editor(
    current: &mut Option<EditorState>,
    action: EditorAction,
    ids: &mut IdGenerator,
    context: &mut HomeworkContext,
) {
    let records = &mut *context.records;
    match action {
        EditorAction::New => {
            let draft = Assignment {
                id: ids.generate_id(records),
                title: LocalizedText::default(),
                note: LocalizedText::default(),
                feedback: Feedback::default(),
                questions: Vec::new(),
            };
            *current = Some(EditorState::open(draft.into(), records));
        }
        EditorAction::CopyBuiltin(builtin) => {
            let draft = Assignment { id: ids.generate_id(records), ..builtin.to_assignment() };
            *current = Some(EditorState::open(draft.into(), records));
        }
        EditorAction::Open(draft) => *current = Some(EditorState::open(draft, records)),
        EditorAction::Resume(id) => {
            if let Some(draft) = drafts::load_draft(records, &id) {
                *current = Some(EditorState::open(draft, records));
            }
        }
        EditorAction::Delete(id) => drafts::delete_draft(records, &id),
        EditorAction::DeleteReplaced(draft) => drafts::delete_replaced_draft(records, &draft),
        EditorAction::Close => {
            *current = None;
            records.write_tab_value(EDITING_KEY, None);
        }
        action => {
            if let Some(editor) = current {
                editor.apply_edit(action, context);
            }
        }
    }
}

impl EditorState {
    fn apply_edit(&mut self, action: EditorAction, context: &mut HomeworkContext) {
        let is_undo = matches!(action, EditorAction::Undo);
        let draft = self.edit_draft(action, context);
        if draft != *self.draft {
            self.preserve_corrections(context.records, &draft);
            let previous = std::mem::replace(&mut self.draft, draft.into());
            if !is_undo {
                self.history.push(previous);
            }
        }
        self.refresh();
    }

    /// Applies `action` to the view state, and returns the edited copy of its draft.
    fn edit_draft(&mut self, action: EditorAction, context: &mut HomeworkContext) -> Assignment {
        let mut draft = Assignment::clone(&self.draft);
        let index = self.selected_index;
        let lang = context.lang;
        let questions = &mut draft.questions;
        let copies_scenario = matches!(action, EditorAction::SetSource(SourceKind::Fixed) | EditorAction::CopyRules);
        let current_scenario = match crate::homework::to_question_scenario(context.scenario) {
            Err(error) if copies_scenario => {
                *context.notice = Some(error.message());
                return draft;
            }
            scenario => scenario.unwrap_or_else(|_| context.scenario.clone()),
        };
        match (action, index < questions.len()) {
            (EditorAction::Show(stage), _) => self.stage = stage,
            (EditorAction::SetStudentIds(ids), _) => {
                context.records.write_scratch(&drafts::format_student_ids_key(&draft.id), Some(&ids));
                self.student_ids = ids;
            }
            (EditorAction::Select(selected_index), _) => self.selected_index = selected_index,
            (EditorAction::Undo, _) => return self.history.pop().map_or(draft, Rc::unwrap_or_clone),
            (EditorAction::SetTitle(text), _) => draft.title.set(lang, &text),
            (EditorAction::SetNote(text), _) => draft.note.set(lang, &text),
            (EditorAction::SetFeedback(feedback), _) => draft.feedback = feedback,
            (EditorAction::Add(_) | EditorAction::Duplicate, _) if questions.len() == MAX_QUESTIONS => {
                *context.notice = Some(Message::new("error.too_many").count(MAX_QUESTIONS))
            }
            (EditorAction::Add(question_kind), _) => {
                self.selected_index = questions.len();
                let mut question = Question::with_defaults(question_kind, Algorithm::Astar, ProblemFamily::GRAPH);
                question.scenario.textbook =
                    questions.last().map_or(current_scenario.textbook, |last| last.scenario.textbook);
                questions.push(question);
            }
            (EditorAction::Replace(question), true) => questions[index] = *question,
            (EditorAction::Duplicate, true) => {
                questions.insert(index, questions[index].clone());
                self.selected_index += 1;
            }
            (EditorAction::MoveUp, true) if index > 0 => {
                questions.swap(index - 1, index);
                self.selected_index -= 1;
            }
            (EditorAction::Remove, true) => {
                questions.remove(index);
            }
            (EditorAction::SetSource(source), true) => {
                let question = &mut questions[index];
                let question_kind = question.question_type.kind();
                let family = if source == SourceKind::Puzzle { ProblemFamily::PUZZLE } else { ProblemFamily::GRAPH };
                let default_question =
                    Question::with_defaults(question_kind, question.scenario.strategy.algorithm, family);
                // The arrow keys select each source in turn, so returning to a source must restore its earlier
                // settings.
                let mut earlier = self.history.iter().rev().map_while(|previous| {
                    previous.questions.get(index).filter(|previous| previous.question_type == question.question_type)
                });
                (question.source, question.scenario) =
                    match (source, earlier.find(|previous| SourceKind::from_question(previous) == source)) {
                        (SourceKind::Fixed, _) => (ProblemSource::Fixed, current_scenario),
                        (_, Some(previous)) => (previous.source.clone(), previous.scenario.clone()),
                        (SourceKind::NoProblem, _) => (ProblemSource::None, default_question.scenario),
                        _ => (
                            default_question.source,
                            Scenario { textbook: question.scenario.textbook, ..default_question.scenario },
                        ),
                    };
            }
            (EditorAction::EditSearch(edit), true) => {
                let mut scenario = questions[index].scenario.clone();
                *context.notice = edit.apply(&mut scenario).err();
                if context.notice.is_none() {
                    change_search(&mut questions[index], |question| question.scenario = scenario);
                }
            }
            (EditorAction::CopyRules, true)
                if current_scenario.problem.kind() == questions[index].scenario.problem.kind() =>
            {
                change_search(&mut questions[index], |question| {
                    question.scenario = Scenario { problem: question.scenario.problem.clone(), ..current_scenario }
                });
            }
            (EditorAction::CopyRules, true) => *context.notice = Some(Message::new("assignment_editor.other_kind")),
            _ => {}
        }
        draft
    }
}

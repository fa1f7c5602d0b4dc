//! Edits of an answer by keyboard, click or tap.

use super::Attempt;
use crate::homework::questions::{Form, Input, QuestionKind, open_closed, tree};
use crate::homework::{Answer, QuestionInstance, StateNameParser};
use crate::i18n::Lang;
use crate::search::{OnOpen, StateId};

#[derive(Clone, Debug)]
pub enum AnswerEdit {
    Type {
        row: usize,
        column: usize,
        text: String,
    },
    Choose {
        row: usize,
        option: usize,
    },
    Toggle {
        row: usize,
        option: usize,
    },
    /// A tap on a state in the graph, or on one of [`Attempt::suggested_states`].
    Tap(StateId),
    /// Starts a step that selects the entry of the student's OPEN, or the node of their tree, with this index.
    SelectNode(usize),
    /// Adds an entry to the step that is being edited.
    AddEntry,
    RemoveEntry(usize),
    RemoveStep,
    Clear,
}

/// Returns `(header_width, entry_width)`: the number of cells before the entries of a step, and in each entry.
fn step_row_layout(kind: QuestionKind) -> (usize, usize) {
    if kind == QuestionKind::Tree {
        (tree::HEADER_CELL_COUNT, tree::CELLS_PER_SUCCESSOR)
    } else {
        (1, open_closed::CELLS_PER_ENTRY)
    }
}

impl Attempt {
    /// Returns the row of the step that can be edited: the selected one, or else the last.
    pub fn editable_step_row(&self) -> Option<usize> {
        if !self.may_edit() {
            return None;
        }
        let last_row = self.work.answers.get(self.question_index)?.0.len().checked_sub(1)?;
        Some(self.selected_row.unwrap_or(last_row).min(last_row))
    }

    /// Returns the row of the state list that a tap fills, and the maximum number of states in it.
    fn find_state_list_field(
        &self,
        instance: &QuestionInstance,
        answer: &Answer,
        lang: Lang,
    ) -> Option<(usize, usize)> {
        let Form::Fields(fields) = instance.form(answer, lang) else { return None };
        let lists = fields.iter().filter_map(|field| match field.input {
            Input::States(max_count) => Some((field.row, max_count)),
            _ => None,
        });
        let selected = lists.clone().find(|list| Some(list.0) == self.selected_row);
        selected.or(lists.clone().find(|list| answer.text(list.0).is_empty())).or(lists.clone().next_back())
    }

    /// Returns `true` if a tap on the graph edits the answer.
    pub fn accepts_taps(&self, lang: Lang) -> bool {
        let Some(instance) = self.current_instance() else { return false };
        self.may_edit()
            && (matches!(instance.kind(), QuestionKind::OpenClosed | QuestionKind::Tree)
                || self.find_state_list_field(instance, &self.answer(), lang).is_some())
    }

    /// Returns the states that are offered as an alternative to typing. They depend only on the student's answer and
    /// the problem's operators, and not on the rules of the search.
    pub fn suggested_states(&self) -> Vec<StateId> {
        if !self.may_edit() {
            return Vec::new();
        }
        let Some(instance) = self.current_instance() else { return Vec::new() };
        let Some(scenario) = instance.scenario() else { return Vec::new() };
        let name_parser = StateNameParser::new(&scenario.problem);
        let answer = self.answer();
        let overlay = instance.build_overlay(&answer);
        let parents: Vec<StateId> = match instance.kind() {
            QuestionKind::OpenClosed | QuestionKind::Tree => {
                Vec::from_iter(self.editable_step_row().and_then(|row| *overlay.numbered.get(row)?))
            }
            QuestionKind::Order => overlay.numbered.into_iter().flatten().collect(),
            QuestionKind::Path => Vec::from_iter(overlay.path.last().copied()),
            _ => return Vec::new(),
        };
        let includes_starts =
            instance.kind() == QuestionKind::Order || instance.kind() == QuestionKind::Path && parents.is_empty();
        let mut suggestions = if includes_starts { name_parser.starts() } else { Vec::new() };
        for (state, _) in parents.into_iter().flat_map(|state| name_parser.successors(state)) {
            if !suggestions.contains(&state) {
                suggestions.push(state);
            }
        }
        suggestions
    }

    /// Returns the current answer to `instance` with `edit` applied, and updates the selected row and the focus.
    pub(super) fn apply_edit(&mut self, instance: &QuestionInstance, edit: AnswerEdit, lang: Lang) -> Answer {
        let mut answer = self.answer();
        let (header_width, entry_width) = step_row_layout(instance.kind());
        let has_steps = matches!(instance.kind(), QuestionKind::OpenClosed | QuestionKind::Tree);
        let step_row = if has_steps { self.editable_step_row() } else { None };
        match (edit, step_row) {
            (AnswerEdit::Type { row, column, text }, _) => answer.set(row, column, text),
            (AnswerEdit::Choose { row, option }, _) => {
                *answer.row_mut(row) = vec![option.to_string()];
                self.selected_row = Some(row + 1);
            }
            (AnswerEdit::Toggle { row, option }, _) => answer.toggle(row, option),
            (AnswerEdit::Tap(state), _) => {
                let Some(problem) = instance.scenario().map(|scenario| &scenario.problem) else { return answer };
                let name = problem.short_name(state);
                if let Some((row, max_count)) = self.find_state_list_field(instance, &answer, lang) {
                    let listed_count = StateNameParser::new(problem).parse_list(answer.text(row)).len();
                    let prefix = answer.text(row).trim_end_matches([',', '，', '、']);
                    answer.set(
                        row,
                        0,
                        if (1..max_count).contains(&listed_count) { format!("{prefix}, {name}") } else { name },
                    );
                    self.selected_row = Some(row);
                } else if let Some(row) = step_row {
                    self.enter_state(instance, &mut answer, row, name);
                } else if let Some(start) =
                    instance.initial_open().chunks(open_closed::CELLS_PER_ENTRY).position(|entry| entry[0] == name)
                {
                    return self.apply_edit(instance, AnswerEdit::SelectNode(start), lang);
                }
            }
            (AnswerEdit::SelectNode(entry), _) if has_steps => {
                if instance.kind() == QuestionKind::OpenClosed {
                    open_closed::select_entry(&mut answer, &instance.initial_open(), entry);
                } else if let Some(node) = tree::parse_nodes(&answer, &instance.initial_open()).get(entry) {
                    if node.selected_in_row.is_some() {
                        self.selected_row = node.selected_in_row;
                        return answer;
                    }
                    tree::select_node(&mut answer, node);
                }
                self.selected_row = None;
                self.request_focus(answer.0.len().saturating_sub(1), 0);
            }
            (AnswerEdit::AddEntry, Some(row)) => self.add_entry(&mut answer, row, String::new(), entry_width),
            (AnswerEdit::RemoveEntry(entry), Some(row)) => {
                let cells = answer.row_mut(row);
                cells.drain(
                    (header_width + entry * entry_width).min(cells.len())
                        ..(header_width + (entry + 1) * entry_width).min(cells.len()),
                );
                self.request_focus(row, 0);
            }
            (AnswerEdit::RemoveStep, Some(_)) => {
                answer.0.pop();
            }
            (AnswerEdit::Clear, _) => answer = Answer::default(),
            (
                AnswerEdit::SelectNode(_) | AnswerEdit::AddEntry | AnswerEdit::RemoveEntry(_) | AnswerEdit::RemoveStep,
                _,
            ) => {}
        }
        answer
    }

    /// Adds the state `name` to the step in `row`. If it is already listed, focuses its entry instead, unless the rules
    /// allow duplicates on OPEN and the parent differs.
    fn enter_state(&mut self, instance: &QuestionInstance, answer: &mut Answer, row: usize, name: String) {
        let (header_width, entry_width) = step_row_layout(instance.kind());
        let parent = answer.cell(row, 0).to_owned();
        let on_open =
            instance.scenario().and_then(|scenario| scenario.search_config().ok()).map(|config| config.rules.on_open);
        let keeps_duplicates = matches!(on_open, Some(OnOpen::KeepBoth | OnOpen::AddIfBetter));
        let is_match = |entry: &[String]| {
            entry[0] == name && (!keeps_duplicates || entry.get(2).is_none_or(|entry_parent| *entry_parent == parent))
        };
        let Some(entry) =
            answer.row(row).get(header_width..).unwrap_or_default().chunks(entry_width).position(is_match)
        else {
            self.add_entry(answer, row, name, entry_width);
            return;
        };
        if instance.kind() == QuestionKind::OpenClosed && on_open == Some(OnOpen::Replace) {
            answer.set(row, header_width + entry * entry_width + 2, parent);
        }
        self.request_focus(row, header_width + entry * entry_width + 1);
    }

    /// Appends an entry for `name` whose parent is the node selected in `row`, and focuses its first empty cell.
    fn add_entry(&mut self, answer: &mut Answer, row: usize, name: String, entry_width: usize) {
        let parent = answer.cell(row, 0).to_owned();
        let column = answer.row(row).len() + usize::from(!name.is_empty());
        answer.row_mut(row).extend([name, String::new(), parent].into_iter().take(entry_width));
        self.request_focus(row, column);
    }

    fn request_focus(&mut self, row: usize, column: usize) {
        self.focus_request = (Some((row, column)), self.focus_request.1 + 1);
    }
}

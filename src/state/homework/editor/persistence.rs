//! Opens the editor on a stored draft, and keeps the draft and its published versions stored.

use super::{EditorStage, EditorState};
use crate::homework::Assignment;
use crate::homework::versions::discards_correction;
use crate::i18n::Message;
use crate::state::homework::context::HomeworkContext;
use crate::state::homework::drafts::{self, EDITING_KEY};
use crate::state::persistence::{Binding, Persistent, Record, RecordStore};
use std::rc::Rc;

impl Persistent for EditorState {
    type Record = Rc<Assignment>;

    fn binding_mut(&mut self) -> &mut Binding<Rc<Assignment>> {
        &mut self.binding
    }

    fn to_record(&self) -> Option<Rc<Assignment>> {
        let is_untouched = self.draft.questions.is_empty() && self.draft.title.is_empty() && self.history.is_empty();
        if is_untouched && !self.binding.has_record() { None } else { Some(self.draft.clone()) }
    }

    fn apply_record(&mut self, record: Rc<Assignment>) {
        // Undo reverts only this tab's edits, so the other tab's changes are applied to the history too.
        for earlier in &mut self.history {
            *earlier = Record::merge(Some(&self.draft), earlier.clone(), record.clone());
        }
        let selected_question = self.draft.questions.get(self.selected_index);
        if selected_question != record.questions.get(self.selected_index)
            && let Some(index) = record.questions.iter().position(|question| Some(question) == selected_question)
        {
            self.selected_index = index;
        }
        self.draft = record;
        self.refresh();
    }
}

impl EditorState {
    /// Stores the draft as a published version if it is on a stage from which students can receive it.
    pub(in crate::state::homework) fn store_published_version(&mut self, records: &mut RecordStore) {
        if matches!(self.stage, EditorStage::Distribute | EditorStage::Print)
            && self.published.as_ref() != Some(&self.draft)
        {
            self.store_version(records);
        }
    }

    /// Stores the draft as a version if replacing it with `edited` would discard a correction to a published question,
    /// which must still apply to the students who answered that question.
    pub(super) fn preserve_corrections(&mut self, records: &mut RecordStore, edited: &Assignment) {
        if self.published.as_ref().is_some_and(|published| discards_correction(published, &self.draft, edited)) {
            self.store_version(records);
        }
    }

    fn store_version(&mut self, records: &mut RecordStore) {
        drafts::store_published_version(records, &self.draft);
        self.published = Some(self.draft.clone());
    }

    /// Opens `draft` for editing. A different stored draft with its id is backed up, and Undo restores it.
    pub(super) fn open(draft: Rc<Assignment>, records: &mut RecordStore) -> EditorState {
        let (binding, stored) = records.open::<Rc<Assignment>>(drafts::format_draft_key(&draft.id));
        let mut editor = EditorState::new(draft.clone(), binding);
        if let Some(replaced) = stored.filter(|stored| *stored != draft) {
            drafts::store_replaced_draft(records, &replaced);
            editor.history.push(replaced);
        }
        editor.published = drafts::load_published_version(records, &draft.id);
        if let Some(student_ids) = records.read_scratch(&drafts::format_student_ids_key(&draft.id)) {
            editor.student_ids = student_ids;
        }
        editor.refresh();
        records.sync(&mut editor);
        if !records.is_pending(editor.binding.key()) {
            drafts::delete_replaced_draft(records, &draft);
        }
        records.write_tab_value(EDITING_KEY, Some(&draft.id));
        editor
    }

    /// Opens the assignment in a `file`. If it is a published version that the stored draft supersedes, opens that
    /// draft instead and lists `file` as replaced, so that the corrections to it continue to apply.
    pub(in crate::state::homework) fn open_file(file: Rc<Assignment>, context: &mut HomeworkContext) -> EditorState {
        match drafts::load_draft(context.records, &file.id) {
            Some(newer) if newer != file && drafts::list_published_versions(context.records).contains(&file) => {
                drafts::store_replaced_draft(context.records, &file);
                *context.notice = Some(Message::new("assignment_editor.superseded_file"));
                EditorState::open(newer, context.records)
            }
            _ => EditorState::open(file, context.records),
        }
    }

    /// Opens the draft that this tab was editing before a reload, if there is one.
    pub(in crate::state::homework) fn resume(records: &mut RecordStore) -> Option<EditorState> {
        let draft = drafts::load_draft(records, &records.read_tab_value(EDITING_KEY)?)?;
        Some(EditorState::open(draft, records))
    }
}

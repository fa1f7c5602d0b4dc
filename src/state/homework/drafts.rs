//! Storage of assignment drafts, of the drafts that an opened file replaced, and of published versions.

use crate::homework::{Assignment, LocalizedText, MAX_QUESTIONS};
use crate::state::digest_texts;
use crate::state::persistence::{Record, RecordStore, merge_list, merge_value};
use std::rc::Rc;

/// Followed by the assignment's id.
const DRAFT_PREFIX: &str = "homework.draft.";
/// Followed by a digest of the content.
const REPLACED_DRAFT_PREFIX: &str = "homework.replaced.";
/// Followed by the assignment's id, the time of publication and a sequence number.
const PUBLISHED_PREFIX: &str = "homework.edition.";
/// The tab value that holds the id of the open draft.
pub(super) const EDITING_KEY: &str = "homework.editing";

pub(super) fn format_draft_key(id: &str) -> String {
    format!("{DRAFT_PREFIX}{id}")
}

fn format_replaced_draft_key(draft: &Assignment) -> String {
    format!("{REPLACED_DRAFT_PREFIX}{}", digest_texts(&[&draft.to_json()]))
}

pub(super) fn format_student_ids_key(id: &str) -> String {
    format!("homework.student_ids.{id}")
}

/// Returns the keys of the published versions of assignment `id`, oldest first.
fn list_published_keys(records: &RecordStore, id: &str) -> Vec<String> {
    let prefix = format!("{PUBLISHED_PREFIX}{id} ");
    let mut keys = records.list_keys(&prefix);
    // An id may contain spaces, so "week" must not match the versions of "week 2".
    keys.retain(|key| key[prefix.len()..].matches(' ').count() == 1);
    keys
}

/// Deletes the draft of assignment `id` with its published versions.
pub(super) fn delete_draft(records: &mut RecordStore, id: &str) {
    for key in list_published_keys(records, id) {
        records.delete(&key);
    }
    records.write_scratch(&format_student_ids_key(id), None);
    records.delete(&format_draft_key(id));
}

pub(super) fn delete_replaced_draft(records: &mut RecordStore, draft: &Assignment) {
    records.delete(&format_replaced_draft_key(draft));
}

pub(super) fn load_draft(records: &RecordStore, id: &str) -> Option<Rc<Assignment>> {
    records.load(&format_draft_key(id))
}

/// Returns the assignments that were created or edited in this browser.
pub fn list_drafts(records: &RecordStore) -> Vec<Rc<Assignment>> {
    records.load_all(DRAFT_PREFIX)
}

pub(super) fn store_replaced_draft(records: &mut RecordStore, draft: &Rc<Assignment>) {
    records.insert(&format_replaced_draft_key(draft), draft);
}

/// Returns the drafts that were replaced by opening a file with the same assignment id.
pub fn list_replaced_drafts(records: &RecordStore) -> Vec<Rc<Assignment>> {
    records.load_all(REPLACED_DRAFT_PREFIX)
}

/// Stores `version` as the latest published version of its assignment.
pub(super) fn store_published_version(records: &mut RecordStore, version: &Rc<Assignment>) {
    let prefix = format!("{PUBLISHED_PREFIX}{} {}", version.id, records.now());
    let sequence_number = records.list_keys(&prefix).len();
    records.insert(&format!("{prefix} {sequence_number}"), version);
}

/// Returns the latest published version of assignment `id`.
pub(super) fn load_published_version(records: &RecordStore, id: &str) -> Option<Rc<Assignment>> {
    records.load(list_published_keys(records, id).last()?)
}

/// Returns every published version, the oldest of each assignment first.
pub(super) fn list_published_versions(records: &RecordStore) -> Vec<Rc<Assignment>> {
    records.load_all(PUBLISHED_PREFIX)
}

fn merge_text(base: Option<&LocalizedText>, local: LocalizedText, stored: LocalizedText) -> LocalizedText {
    LocalizedText {
        en: merge_value(base.map(|base| &base.en), local.en, stored.en),
        zh: merge_value(base.map(|base| &base.zh), local.zh, stored.zh),
    }
}

impl Record for Rc<Assignment> {
    fn encode(&self) -> String {
        self.to_json()
    }

    fn decode(text: &str) -> Option<Self> {
        Assignment::from_json(text).ok().map(Rc::new)
    }

    fn merge(base: Option<&Self>, local: Self, stored: Self) -> Self {
        let mut merged = Rc::unwrap_or_clone(local);
        let stored = Rc::unwrap_or_clone(stored);
        merged.title = merge_text(base.map(|base| &base.title), merged.title, stored.title);
        merged.note = merge_text(base.map(|base| &base.note), merged.note, stored.note);
        merged.feedback = merge_value(base.map(|base| &base.feedback), merged.feedback, stored.feedback);
        let base_questions = base.map_or(&[][..], |base| &base.questions);
        merged.questions = merge_list(base_questions, merged.questions, stored.questions);
        merged.questions.truncate(MAX_QUESTIONS);
        Rc::new(merged)
    }
}

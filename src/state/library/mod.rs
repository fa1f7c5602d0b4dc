//! The library of scenarios: drafts, which are stored as they are edited, and entries saved under a name.
//!
//! An entry's key is a digest of its content, so two tabs that edit one entry produce two entries and neither
//! overwrites the other. An entry is deleted only by the user, or when a later state of the same document replaces it.

mod identity;

pub use identity::DocumentIdentity;

use super::Document;
use super::digest::digest_entry;
use super::document::History;
use super::persistence::RecordStore;
use crate::export::snapshot::{AnalysisSettings, Snapshot, SnapshotHeader};
use crate::i18n::Lang;
use crate::scenario::{CodeDrafts, Scenario};
use crate::sort::CompactSort;
use std::cell::RefCell;
use std::rc::Rc;

const DRAFT_PREFIX: &str = "draft.";
const SAVED_PREFIX: &str = "kept.";
/// The tab value that holds the key of the entry whose resume offer the user dismissed.
const DISMISSED_OFFER_KEY: &str = "resume_offer.dismissed";
/// In characters.
pub const MAX_NAME_LENGTH: usize = 100;

/// Returns the storage key of an entry. `scenario_json` is the file text of `scenario`.
fn format_entry_key(
    prefix: &str,
    name: Option<&str>,
    scenario: &Scenario,
    scenario_json: &str,
    settings: &AnalysisSettings,
) -> String {
    let content = format!("{scenario_json}{}", settings.to_key_text(scenario.problem.kind()));
    format!("{prefix}{}", digest_entry(name, &content))
}

/// Returns the keys of all entries, drafts first.
pub fn list_entry_keys(records: &RecordStore) -> Vec<String> {
    [DRAFT_PREFIX, SAVED_PREFIX].into_iter().flat_map(|prefix| records.list_keys(prefix)).collect()
}

/// Returns each entry's key and header.
fn list_headers(records: &RecordStore) -> impl Iterator<Item = (String, SnapshotHeader)> {
    list_entry_keys(records).into_iter().filter_map(|key| {
        let header = SnapshotHeader::from_json(&records.read_text(&key)?)?;
        Some((key, header))
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct LibraryEntry {
    pub key: String,
    pub snapshot: Snapshot,
    /// `true` if the storage rejected it, so that closing the page loses it.
    pub is_in_memory_only: bool,
    pub is_current: bool,
}

/// Returns the entries that this release can read, newest first. `current` is the open document.
pub fn list_entries(records: &RecordStore, current: &Document) -> Vec<LibraryEntry> {
    let state = current.identity.0.borrow();
    let current_key = state.draft_key.as_ref().or(state.saved_key.as_ref());
    let mut entries = Vec::new();
    for key in list_entry_keys(records) {
        if let Some(Ok(snapshot)) = records.read_text(&key).map(|text| Snapshot::from_json(&text)) {
            let is_current = current_key == Some(&key);
            entries.push(LibraryEntry { is_in_memory_only: records.is_pending(&key), is_current, key, snapshot });
        }
    }
    entries.compact_sort_by_key(|entry| std::cmp::Reverse(entry.snapshot.time));
    entries
}

/// Loads the entry under `key`, with example names in `lang`. Returns `None` if it is missing or cannot be parsed.
pub(super) fn load_entry(records: &RecordStore, key: &str, lang: Lang) -> Option<Document> {
    let snapshot = Snapshot::from_json(&records.read_text(key)?).ok()?;
    let document = Document::from_snapshot(&snapshot, lang)?;
    let mut state = document.identity.0.borrow_mut();
    // The key that the content yields differs from `key` if an earlier release wrote the scenario differently.
    if key.starts_with(DRAFT_PREFIX) {
        state.draft_key = Some(key.into());
    } else {
        state.saved_key = Some(key.into());
    }
    drop(state);
    Some(document)
}

/// Returns `title` followed by the lowest number that makes it differ from the name of every entry.
fn generate_unique_name(records: &RecordStore, title: &str) -> String {
    let names: Vec<String> = list_headers(records).filter_map(|(_, header)| header.name).collect();
    let mut number = 1;
    while names.contains(&format!("{title} {number}")) {
        number += 1;
    }
    format!("{title} {number}")
}

/// The most recently edited entry, offered on a page that did not open on it.
#[derive(Clone, Debug, PartialEq)]
pub struct ResumeOffer {
    pub key: String,
    pub header: SnapshotHeader,
}

/// Keeps the open document's entry up to date.
#[derive(Default)]
pub struct Library {
    /// The document revision for which the draft is up to date.
    synced_revision: Option<u32>,
    /// The scenario's file text, with the document revision that it belongs to. A large map is slow to serialise.
    cached_json: RefCell<Option<(u32, Rc<str>)>>,
    resume_offer: Option<ResumeOffer>,
}

impl Library {
    /// Returns the file text of the present scenario in `history`.
    pub(super) fn serialize_scenario(&self, history: &History) -> Rc<str> {
        let mut cached = self.cached_json.borrow_mut();
        cached.take_if(|(revision, _)| *revision != history.revision());
        cached.get_or_insert_with(|| (history.revision(), history.present().scenario.to_json().into())).1.clone()
    }

    /// Makes the next [`Library::save_draft`] compare the document with the storage, even if its revision is unchanged.
    pub(super) fn invalidate_draft(&mut self) {
        self.synced_revision = None;
    }

    /// Writes the present document under its `draft.` key if it has unsaved changes, and otherwise deletes that key.
    pub(super) fn save_draft(&mut self, records: &mut RecordStore, history: &History) {
        if self.synced_revision.replace(history.revision()) == Some(history.revision()) {
            return;
        }
        let document = history.present();
        if !document.is_draft() {
            if let Some(key) = document.identity.0.borrow_mut().draft_key.take() {
                records.delete(&key);
            }
            return;
        }
        self.resume_offer = None;
        let mut snapshot = document.to_snapshot();
        let json = self.serialize_scenario(history);
        let key =
            format_entry_key(DRAFT_PREFIX, snapshot.name.as_deref(), &document.scenario, &json, &snapshot.settings);
        let mut state = document.identity.0.borrow_mut();
        let is_unchanged = state.draft_key.as_ref() == Some(&key);
        if is_unchanged && records.read_text(&key).is_some() {
            return;
        }
        // An unchanged draft is missing if another tab continued from it. It must not then rank as the newer one.
        if !is_unchanged || state.edited_at.is_none() {
            state.edited_at = Some(records.now());
        }
        snapshot.time = state.edited_at;
        records.replace_text(state.draft_key.as_deref(), &key, snapshot.to_json(|_| json));
        state.draft_key = Some(key);
    }

    /// Saves the present document under `name`, or under a new name in `lang` if `name` is blank.
    ///
    /// It replaces the entry in which this document was last saved under the same name, and no other.
    pub(super) fn save_as(&mut self, records: &mut RecordStore, history: &History, name: &str, lang: Lang) {
        let document = history.present();
        let name: String = match name.trim() {
            "" => generate_unique_name(records, document.default_title(lang)),
            name => name.chars().take(MAX_NAME_LENGTH).collect(),
        };
        let snapshot = Snapshot {
            name: Some(name.clone()),
            is_draft: false,
            saved_key: None,
            time: Some(records.now()),
            ..document.to_snapshot()
        };
        let json = self.serialize_scenario(history);
        let key = format_entry_key(SAVED_PREFIX, Some(&name), &document.scenario, &json, &snapshot.settings);
        let mut state = document.identity.0.borrow_mut();
        let previous_key = state.saved_key.take().filter(|_| state.name == snapshot.name);
        records.set_warning_dismissed(false);
        records.replace_text(previous_key.as_deref(), &key, snapshot.to_json(|_| json));
        if let Some(draft_key) = state.draft_key.take() {
            records.delete_once_stored(&draft_key, &key);
        }
        state.clean_content = Some((document.scenario.clone(), snapshot.settings));
        state.name = Some(name);
        state.saved_key = Some(key);
    }

    /// Deletes the entry under `key`. If `current` was saved there, it becomes a draft.
    pub(super) fn delete_entry(&mut self, records: &mut RecordStore, current: &Document, key: &str) {
        records.delete(key);
        let mut state = current.identity.0.borrow_mut();
        if state.saved_key.take_if(|saved_key| saved_key == key).is_some() {
            state.clean_content = None;
        }
        self.resume_offer.take_if(|offer| offer.key == key);
        self.invalidate_draft();
    }

    pub fn resume_offer(&self) -> Option<&ResumeOffer> {
        self.resume_offer.as_ref()
    }

    /// Offers the most recently edited entry if `current` is an unchanged example or an unchanged link with code, and
    /// either `is_default_page` or the entry has the same example and kind of problem.
    pub(super) fn offer_latest_entry(&mut self, records: &RecordStore, current: &Document, is_default_page: bool) {
        let is_exercise = current.is_unmodified_example() || !CodeDrafts::from_latest(&current.scenario).is_empty();
        if !is_exercise || current.is_draft() || current.identity.name().is_some() {
            return;
        }
        let has_same_origin = |header: &SnapshotHeader| {
            header.example == current.example && header.problem_kind == current.scenario.problem.kind()
        };
        let candidates = list_headers(records).filter(|(_, header)| is_default_page || has_same_origin(header));
        let Some((key, header)) = candidates.max_by_key(|(_, header)| header.time) else { return };
        if records.read_tab_value(DISMISSED_OFFER_KEY).as_ref() != Some(&key) {
            self.resume_offer = Some(ResumeOffer { key, header });
        }
    }

    /// Withdraws the resume offer, and does not repeat it in this tab.
    pub(super) fn dismiss_resume_offer(&mut self, records: &RecordStore) {
        if let Some(offer) = self.resume_offer.take() {
            records.write_tab_value(DISMISSED_OFFER_KEY, Some(&offer.key));
        }
    }
}

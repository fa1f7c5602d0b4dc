//! The stored form of a class: its files, the versions of its assignment, and the instructor's decisions.
//!
//! Scores are never stored. They are computed again from the answers.

use crate::homework::class_results::Selections;
use crate::homework::entry::Entry;
use crate::homework::versions::{KeyDecisions, VersionHistory};
use crate::homework::{Assignment, LocalizedText};
use crate::state::persistence::{Record, merge_value};
use data_encoding::BASE64_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const FORMAT_VERSION: u32 = 1;
const COMPRESSION_LEVEL: u8 = 6;

/// Returns `value` as JSON, compressed with zlib and encoded in base64.
fn pack_json(value: &impl Serialize) -> String {
    BASE64_NOPAD.encode(&compress_to_vec_zlib(&serde_json::to_vec(value).unwrap_or_default(), COMPRESSION_LEVEL))
}

fn unpack_json<T: DeserializeOwned>(packed: &str) -> Option<T> {
    serde_json::from_slice(&decompress_to_vec_zlib(&BASE64_NOPAD.decode(packed.as_bytes()).ok()?).ok()?).ok()
}

/// The entries that were added at one time. They are compressed once, and never change.
#[derive(PartialEq, Eq)]
struct Batch {
    packed: String,
    /// Each with its id.
    entries: Vec<(String, Rc<Entry>)>,
}

impl Batch {
    fn new(packed: String, entries: Vec<Entry>) -> Rc<Batch> {
        Rc::new(Batch {
            packed,
            entries: entries.into_iter().map(|entry| (entry.compute_id(), entry.into())).collect(),
        })
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct ClassRecord {
    /// The version whose points, wording and keys are correct. `None` while the files wait for their assignment.
    pub current: Option<Rc<Assignment>>,
    /// The versions that students may have received, oldest first.
    pub published: Vec<Rc<Assignment>>,
    /// This browser's draft of the assignment when it was last read. A draft that differs replaces `current`.
    pub draft: Option<Rc<Assignment>>,
    batches: Vec<Rc<Batch>>,
    /// The ids of the entries that the instructor made versions of the assignment.
    pub adopted_entries: BTreeSet<String>,
    pub key_decisions: KeyDecisions,
    pub selections: Selections,
    pub paste_count: u32,
}

impl ClassRecord {
    pub fn has_entries(&self) -> bool {
        !self.list_entries().is_empty()
    }

    /// Returns the entries in the order of their addition, without the adopted ones.
    pub fn list_entries(&self) -> Vec<Rc<Entry>> {
        let entries = self.batches.iter().flat_map(|batch| &batch.entries);
        let mut seen_ids: BTreeSet<&String> = self.adopted_entries.iter().collect();
        entries.filter(|(id, _)| seen_ids.insert(id)).map(|(_, entry)| entry.clone()).collect()
    }

    /// Adds those of `entries` that the class does not have with the same name and content.
    pub fn add_entries(&mut self, mut entries: Vec<Entry>) {
        let known_ids: BTreeSet<&String> =
            self.batches.iter().flat_map(|batch| &batch.entries).map(|(id, _)| id).collect();
        entries.retain(|entry| !known_ids.contains(&entry.compute_id()));
        if !entries.is_empty() {
            self.batches.push(Batch::new(pack_json(&entries), entries));
        }
    }

    /// Returns the versions of the current assignment, if there is one.
    pub fn to_history(&self) -> Option<VersionHistory> {
        let current = self.current.clone()?;
        let earlier: Vec<_> = self.published.iter().filter(|version| version.id == current.id).cloned().collect();
        Some(VersionHistory {
            is_current_published: earlier.is_empty() || earlier.contains(&current),
            earlier,
            current,
        })
    }
}

/// What the list of classes shows, readable without unpacking anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassSummary {
    #[serde(rename = "assignment")]
    pub assignment_id: Option<String>,
    #[serde(rename = "title")]
    title: (String, String),
    #[serde(rename = "entry_count")]
    pub entry_count: usize,
}

impl ClassSummary {
    /// Reads the summary in `text`, an encoded [`ClassRecord`].
    pub(super) fn decode(text: &str) -> Option<ClassSummary> {
        Some(StoredClass::parse(text)?.summary)
    }

    pub fn title(&self) -> LocalizedText {
        LocalizedText { en: self.title.0.clone(), zh: self.title.1.clone() }
    }
}

/// Assignments as JSON text.
#[derive(Serialize, Deserialize)]
struct StoredVersions {
    #[serde(rename = "current")]
    current: Option<String>,
    #[serde(rename = "draft")]
    draft: Option<String>,
    #[serde(rename = "published")]
    published: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredClass<'a> {
    #[serde(rename = "version")]
    format_version: u32,
    #[serde(rename = "summary")]
    summary: ClassSummary,
    /// Packed [`StoredVersions`].
    #[serde(rename = "assignments")]
    versions: &'a str,
    /// Packed lists of [`Entry`].
    #[serde(rename = "batches", borrow)]
    batches: Vec<&'a str>,
    #[serde(rename = "adopted_entries")]
    adopted_entries: BTreeSet<String>,
    #[serde(rename = "key_decisions")]
    key_decisions: BTreeMap<String, bool>,
    #[serde(rename = "counted_entries")]
    counted_entries: BTreeMap<String, String>,
    #[serde(rename = "answered_versions")]
    answered_versions: BTreeMap<String, String>,
    #[serde(rename = "paste_count")]
    paste_count: u32,
}

impl StoredClass<'_> {
    fn parse(text: &str) -> Option<StoredClass<'_>> {
        let stored: StoredClass = serde_json::from_str(text).ok()?;
        (stored.format_version == FORMAT_VERSION).then_some(stored)
    }
}

/// Returns `stored` with the values that `local` changed from `base`.
fn merge_map<V: PartialEq>(
    base: &BTreeMap<String, V>,
    local: BTreeMap<String, V>,
    mut stored: BTreeMap<String, V>,
) -> BTreeMap<String, V> {
    for (key, value) in local {
        if base.get(&key) != Some(&value) || !stored.contains_key(&key) {
            stored.insert(key, value);
        }
    }
    stored
}

/// Appends those of `items` that `list` lacks.
pub(super) fn append_missing<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

impl Record for ClassRecord {
    fn encode(&self) -> String {
        let title = self.current.as_ref().map(|current| current.title.clone()).unwrap_or_default();
        let versions = pack_json(&StoredVersions {
            current: self.current.as_deref().map(Assignment::to_json),
            draft: self.draft.as_deref().map(Assignment::to_json),
            published: self.published.iter().map(|version| version.to_json()).collect(),
        });
        let stored = StoredClass {
            format_version: FORMAT_VERSION,
            summary: ClassSummary {
                assignment_id: self.current.as_ref().map(|current| current.id.clone()),
                title: (title.en, title.zh),
                entry_count: self.list_entries().len(),
            },
            versions: &versions,
            batches: self.batches.iter().map(|batch| batch.packed.as_str()).collect(),
            adopted_entries: self.adopted_entries.clone(),
            key_decisions: self.key_decisions.by_id.clone(),
            counted_entries: self.selections.entries.clone(),
            answered_versions: self.selections.versions.clone(),
            paste_count: self.paste_count,
        };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    fn decode(text: &str) -> Option<ClassRecord> {
        let stored = StoredClass::parse(text)?;
        let versions: StoredVersions = unpack_json(stored.versions)?;
        let parse_version = |json: String| Assignment::from_json(&json).map(Rc::new);
        let unpack_batch = |packed: &str| Some(Batch::new(packed.into(), unpack_json(packed)?));
        Some(ClassRecord {
            current: versions.current.map(parse_version).transpose().ok()?,
            published: versions.published.into_iter().map(parse_version).collect::<Result<_, _>>().ok()?,
            draft: versions.draft.map(parse_version).transpose().ok()?,
            batches: stored.batches.into_iter().map(unpack_batch).collect::<Option<_>>()?,
            adopted_entries: stored.adopted_entries,
            key_decisions: KeyDecisions { by_id: stored.key_decisions, ..KeyDecisions::default() },
            selections: Selections { entries: stored.counted_entries, versions: stored.answered_versions },
            paste_count: stored.paste_count,
        })
    }

    fn merge(base: Option<&ClassRecord>, local: ClassRecord, mut stored: ClassRecord) -> ClassRecord {
        let base = base.cloned().unwrap_or_default();
        stored.current = merge_value(Some(&base.current), local.current, stored.current);
        stored.draft = merge_value(Some(&base.draft), local.draft, stored.draft);
        append_missing(&mut stored.published, local.published);
        append_missing(&mut stored.batches, local.batches);
        stored.adopted_entries.extend(local.adopted_entries);
        stored.key_decisions.by_id =
            merge_map(&base.key_decisions.by_id, local.key_decisions.by_id, stored.key_decisions.by_id);
        stored.selections = Selections {
            entries: merge_map(&base.selections.entries, local.selections.entries, stored.selections.entries),
            versions: merge_map(&base.selections.versions, local.selections.versions, stored.selections.versions),
        };
        stored.paste_count = stored.paste_count.max(local.paste_count);
        stored
    }
}

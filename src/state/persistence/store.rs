//! Reading and writing records, with conflict detection between tabs.

use super::{Binding, Persistent, Record};
use crate::sort::CompactSort;
use crate::state::compare::Clock;
use crate::state::storage::{MemoryStorage, Storage, StorageError};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A write that the storage rejected. It is served from memory and retried.
struct PendingWrite {
    text: String,
    /// The stored text that it replaces. A different stored text means that another tab has written since.
    replaced_text: Option<String>,
    error: StorageError,
    policy: WritePolicy,
}

/// What a pending write does if another tab has written its key in the meantime.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WritePolicy {
    Overwrite,
    /// Waits for [`RecordStore::sync`] to merge the two values.
    Merge,
}

/// The only writer of users' work to storage.
pub struct RecordStore {
    shared_storage: Rc<dyn Storage>,
    tab_storage: Rc<dyn Storage>,
    clock: Clock,
    pending_writes: BTreeMap<String, PendingWrite>,
    /// Pairs of a key to delete and the pending key that must be stored first.
    pending_deletions: Vec<(String, String)>,
    is_warning_dismissed: bool,
    revision: u32,
}

impl Default for RecordStore {
    fn default() -> RecordStore {
        RecordStore {
            shared_storage: Rc::new(MemoryStorage::default()),
            tab_storage: Rc::new(MemoryStorage::default()),
            clock: || 0.0,
            pending_writes: BTreeMap::new(),
            pending_deletions: Vec::new(),
            is_warning_dismissed: false,
            revision: 0,
        }
    }
}

impl RecordStore {
    /// Sets the storage that all tabs share and that survives a restart, and the `clock` for timestamps.
    pub fn set_shared_storage(&mut self, storage: Rc<dyn Storage>, clock: Clock) {
        self.shared_storage = storage;
        self.clock = clock;
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Returns the time in milliseconds since 1970.
    pub fn now(&self) -> u64 {
        (self.clock)() as u64
    }

    /// Sets the storage that belongs to one tab and survives only a reload.
    pub fn set_tab_storage(&mut self, storage: Rc<dyn Storage>) {
        self.tab_storage = storage;
    }

    /// Returns a counter that changes whenever a record may have been written or deleted, by any tab.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Returns the text under `key`, including text that is only held in memory.
    pub fn read_text(&self, key: &str) -> Option<String> {
        match self.pending_writes.get(key) {
            Some(pending) => Some(pending.text.clone()),
            None => self.shared_storage.get(key),
        }
    }

    /// Returns the record under `key`, or `None` if it is missing or unreadable.
    pub fn load<R: Record>(&self, key: &str) -> Option<R> {
        R::decode(&self.read_text(key)?)
    }

    /// Returns the keys that start with `prefix`, sorted.
    pub fn list_keys(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.shared_storage.keys(prefix);
        keys.extend(self.pending_writes.keys().filter(|key| key.starts_with(prefix)).cloned());
        keys.compact_sort();
        keys.dedup();
        keys
    }

    /// Returns the readable records whose keys start with `prefix`, in key order.
    pub fn load_all<R: Record>(&self, prefix: &str) -> Vec<R> {
        self.list_keys(prefix).iter().filter_map(|key| self.load(key)).collect()
    }

    /// Loads the record under `key` for editing. Returns its binding, and the record if there is a readable one.
    pub fn open<R: Record>(&self, key: String) -> (Binding<R>, Option<R>) {
        let text = self.read_text(&key);
        let Some(record) = text.as_deref().and_then(R::decode) else { return (Binding::new(key), None) };
        (Binding { key, base: Some(record.clone()), text }, Some(record))
    }

    /// Applies other tabs' changes to `feature`, and then stores the feature's value if it has changed.
    ///
    /// A record that another tab deleted is stored again only when this tab changes it.
    pub fn sync<P: Persistent>(&mut self, feature: &mut P) {
        let key = feature.binding_mut().key.clone();
        self.discard_conflicting_write(feature.binding_mut());
        let stored_text = self.read_text(&key);
        let mut local = feature.to_record();
        let binding = feature.binding_mut();
        let mut is_dirty = local.is_some() && local != binding.base;

        if let Some(text) = stored_text.as_deref().filter(|_| stored_text != binding.text) {
            let Some(stored) = P::Record::decode(text) else {
                if let Some(record) = local.filter(|_| is_dirty) {
                    self.hold_unreadable_conflict(binding, record, stored_text);
                }
                return;
            };
            let merged = match local {
                Some(record) if is_dirty => P::Record::merge(binding.base.as_ref(), record, stored.clone()),
                _ => stored.clone(),
            };
            is_dirty = merged != stored;
            feature.apply_record(merged);
            local = feature.to_record();
            feature.binding_mut().base = local.clone().or(Some(stored));
            self.revision += 1;
        }

        let binding = feature.binding_mut();
        binding.text = stored_text;
        if let Some(record) = local.filter(|_| is_dirty) {
            let text = record.encode();
            self.write_text(&key, text.clone(), WritePolicy::Merge);
            binding.base = Some(record);
            binding.text = Some(text);
        }
    }

    /// If another tab wrote the key of `binding` while a write to it was pending, rewinds `binding` to the state before
    /// that write, so that the next sync merges the two.
    fn discard_conflicting_write<R: Record>(&mut self, binding: &mut Binding<R>) {
        let Some(pending) = self.pending_writes.get(&binding.key) else { return };
        if pending.replaced_text != self.shared_storage.get(&binding.key) {
            binding.base = pending.replaced_text.as_deref().and_then(R::decode);
            binding.text = pending.replaced_text.clone();
            self.pending_writes.remove(&binding.key);
        }
    }

    /// Holds `record` in memory, because its key has `stored_text`, which only a later release can read.
    fn hold_unreadable_conflict<R: Record>(
        &mut self,
        binding: &mut Binding<R>,
        record: R,
        stored_text: Option<String>,
    ) {
        let text = record.encode();
        binding.base = Some(record);
        binding.text = Some(text.clone());
        let pending = PendingWrite {
            text,
            replaced_text: stored_text,
            error: StorageError::NewerRecord,
            policy: WritePolicy::Merge,
        };
        self.pending_writes.insert(binding.key.clone(), pending);
    }

    /// Stores `record` without conflict detection. `key` must determine the content, or be unique to this write.
    pub fn insert<R: Record>(&mut self, key: &str, record: &R) {
        self.write_text(key, record.encode(), WritePolicy::Overwrite);
    }

    /// Stores `text` under `key`, which must determine the content, and deletes `previous_key` once that has succeeded.
    pub fn replace_text(&mut self, previous_key: Option<&str>, key: &str, text: String) {
        self.pending_deletions.retain(|(obsolete_key, _)| obsolete_key != key);
        let previous_key = previous_key.filter(|&previous_key| previous_key != key);
        if let Some(previous_key) = previous_key {
            self.pending_writes.remove(previous_key);
            self.defer_deletion(previous_key, key);
        }
        self.write_text(key, text, WritePolicy::Overwrite);
    }

    /// Deletes `obsolete_key` now, or once `required_key` has been stored if that is still pending.
    pub fn delete_once_stored(&mut self, obsolete_key: &str, required_key: &str) {
        self.revision += 1;
        self.pending_writes.remove(obsolete_key);
        self.defer_deletion(obsolete_key, required_key);
        self.retry_pending_writes();
    }

    /// Makes the deletion of `obsolete_key`, and those that waited for it, wait for `required_key`.
    fn defer_deletion(&mut self, obsolete_key: &str, required_key: &str) {
        for (_, awaited_key) in &mut self.pending_deletions {
            if awaited_key == obsolete_key {
                *awaited_key = required_key.into();
            }
        }
        if self.shared_storage.get(obsolete_key).is_some() {
            self.pending_deletions.push((obsolete_key.into(), required_key.into()));
        }
    }

    fn write_text(&mut self, key: &str, text: String, policy: WritePolicy) {
        self.revision += 1;
        if let Some(pending) = self.pending_writes.get_mut(key) {
            pending.text = text;
        } else if let Err(error) = self.shared_storage.set(key, &text) {
            let pending = PendingWrite { text, replaced_text: self.shared_storage.get(key), error, policy };
            self.pending_writes.insert(key.into(), pending);
            return;
        }
        self.retry_pending_writes();
    }

    /// Deletes the record under `key`.
    pub fn delete(&mut self, key: &str) {
        self.revision += 1;
        self.pending_writes.remove(key);
        self.pending_deletions.retain(|(_, required_key)| required_key != key);
        self.shared_storage.remove(key);
        self.retry_pending_writes();
    }

    /// Stores the rejected writes that now fit and that no other tab has overtaken.
    pub fn retry_pending_writes(&mut self) {
        let storage = &self.shared_storage;
        self.pending_writes.retain(|key, pending| {
            pending.error == StorageError::NewerRecord
                || pending.policy == WritePolicy::Merge && storage.get(key) != pending.replaced_text
                || storage.set(key, &pending.text).is_err()
        });
        self.pending_deletions.retain(|(obsolete_key, required_key)| {
            let is_waiting = self.pending_writes.contains_key(required_key);
            if !is_waiting {
                storage.remove(obsolete_key);
            }
            is_waiting
        });
        self.is_warning_dismissed &= !self.pending_writes.is_empty();
    }

    /// Records that another tab has changed the storage, which may also have freed capacity.
    pub fn notify_external_change(&mut self) {
        self.revision += 1;
        self.retry_pending_writes();
    }

    /// Returns `true` if the latest value of `key` is held only in memory.
    pub fn is_pending(&self, key: &str) -> bool {
        self.pending_writes.contains_key(key)
    }

    /// Returns why some work is held only in memory, or `None` if all of it is stored.
    pub fn error(&self) -> Option<StorageError> {
        self.pending_writes.values().next().map(|pending| pending.error)
    }

    /// Returns why the latest value of `key` is held only in memory, or `None` if it is stored.
    pub fn error_for(&self, key: &str) -> Option<StorageError> {
        self.pending_writes.get(key).map(|pending| pending.error)
    }

    /// Returns [`RecordStore::error`], unless the user has dismissed the warning about it.
    pub fn warning(&self) -> Option<StorageError> {
        self.error().filter(|_| !self.is_warning_dismissed)
    }

    pub fn set_warning_dismissed(&mut self, is_dismissed: bool) {
        self.is_warning_dismissed = is_dismissed;
    }

    /// Returns this tab's navigation value under `key`, such as which assignment is open.
    pub fn read_tab_value(&self, key: &str) -> Option<String> {
        self.tab_storage.get(key)
    }

    /// Sets this tab's navigation value under `key`. Deletes it if `text` is `None` or the storage rejects it.
    pub fn write_tab_value(&self, key: &str, text: Option<&str>) {
        if text.is_none_or(|text| self.tab_storage.set(key, text).is_err()) {
            self.tab_storage.remove(key);
        }
    }

    /// Returns this tab's unfinished input under `key`. A new tab gets the input that any tab wrote last.
    pub fn read_scratch(&self, key: &str) -> Option<String> {
        self.read_tab_value(key).or_else(|| self.read_text(key))
    }

    /// Stores unfinished input, such as text that does not parse yet, of which each tab has its own copy.
    ///
    /// A `text` of `None` deletes this tab's copy, and the shared copy unless another tab has replaced it.
    pub fn write_scratch(&mut self, key: &str, text: Option<&str>) {
        let previous_text = self.read_scratch(key);
        self.write_tab_value(key, text);
        if self.read_text(key).as_deref() == text {
            return;
        }
        match text {
            Some(text) => self.write_text(key, text.into(), WritePolicy::Overwrite),
            None if self.read_text(key) == previous_text => self.delete(key),
            None => {}
        }
    }
}

//! Keeps a Python job that hit a limit, was stopped or never ended from running again by itself after a reload.
//!
//! A job's record is written before it runs and deleted when it ends normally, so it also survives a crash of the tab.

use super::storage::Storage;
use crate::python::{JobHandle, Limit, PythonFailure, limits};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A record's key is this prefix and the job's digest. Its value is a sequence number, by which the oldest is evicted.
const KEY_PREFIX: &str = "unfinished_job.";
pub const MAX_RECORD_COUNT: usize = 100;

pub struct RerunGuard {
    /// In order of preference. A record goes to the first that accepts it.
    storages: Vec<Rc<dyn Storage>>,
    /// The records from before this page loaded. A later one may belong to a job that another tab is still running.
    blocked_keys: BTreeSet<String>,
}

fn format_key(job: &JobHandle) -> String {
    format!("{KEY_PREFIX}{:032x}", job.digest())
}

/// Returns `true` if a job that ended with `failure` may run again automatically.
fn is_normal_end(failure: Option<&PythonFailure>) -> bool {
    match failure {
        // A lower limit is one that the scenario sets on purpose.
        Some(PythonFailure::Limit(Limit::Expansions(count), _)) => *count < limits::DEFAULT_MAX_EXPANSIONS,
        Some(PythonFailure::Limit(..) | PythonFailure::Stopped) => false,
        Some(PythonFailure::NotRerun | PythonFailure::Runtime(_)) => false,
        _ => true,
    }
}

/// Writes the record `key` to `storage`, and evicts the oldest beyond the limit. Returns `false` if it is rejected.
fn insert_record(storage: &dyn Storage, key: &str) -> bool {
    let read_sequence_number = |key: &str| storage.get(key).and_then(|text| text.parse().ok()).unwrap_or(0_u64);
    let other_keys = storage.keys(KEY_PREFIX).into_iter().filter(|other_key| other_key != key);
    let records: BTreeSet<(u64, String)> = other_keys.map(|key| (read_sequence_number(&key), key)).collect();
    for (_, evicted_key) in records.iter().rev().skip(MAX_RECORD_COUNT - 1) {
        storage.remove(evicted_key);
    }
    let sequence_number = records.last().map_or(0, |(latest, _)| latest.saturating_add(1));
    storage.set(key, &sequence_number.to_string()).is_ok()
}

impl RerunGuard {
    /// Reads the records of `storages`, which are in order of preference. Call it when the page loads.
    pub fn load(storages: Vec<Rc<dyn Storage>>) -> RerunGuard {
        let blocked_keys = storages.iter().flat_map(|storage| storage.keys(KEY_PREFIX)).collect();
        RerunGuard { storages, blocked_keys }
    }

    /// Returns `true` if `job` must end as [`PythonFailure::NotRerun`] instead of running.
    pub fn is_blocked(&self, job: &JobHandle) -> bool {
        !job.is_explicit() && self.blocked_keys.contains(&format_key(job))
    }

    /// Records that `job` is about to run, or was stopped before it could.
    pub fn insert_job(&self, job: &JobHandle) {
        let key = format_key(job);
        for storage in &self.storages {
            if insert_record(&**storage, &key) {
                return;
            }
        }
    }

    /// Deletes the record of `job` if it has ended normally, or is unfinished because it was abandoned.
    pub fn release_job(&mut self, job: &JobHandle) {
        if !is_normal_end(job.failure()) {
            return;
        }
        let key = format_key(job);
        self.blocked_keys.remove(&key);
        for storage in &self.storages {
            storage.remove(&key);
        }
    }
}

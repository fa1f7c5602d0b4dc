//! Makes a reload, or a return by Back or Forward, restore the latest autosave.
//!
//! A browser reads the history state when a reload begins, and ignores states that are set between then and the unload.
//! So the tab's storage also holds the latest autosave, with digests of the history states that it superseded.

use super::storage::{Storage, StorageArea};
use crate::state::digest_texts;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

/// Holds the digests on its first line, and then the autosave.
const JOURNAL_KEY: &str = "reload_journal";
/// More autosaves than this are not written in the time that a reload takes to begin.
const MAX_SUPERSEDED_STATES: usize = 8;

thread_local! {
    static SUPERSEDED_DIGESTS: RefCell<VecDeque<String>> = RefCell::default();
    /// The autosaves of entries that were left before their history state was updated, by the digest of that state.
    static DEPARTED_AUTOSAVES: RefCell<BTreeMap<String, String>> = RefCell::default();
}

/// Records that `autosave` supersedes the history entry with this `fragment` and `state`.
pub(super) fn record(fragment: &str, state: Option<&str>, autosave: &str) {
    // An entry without a state is also what following a link creates, which must open as the link says.
    let Some(state) = state else {
        reset();
        return;
    };
    SUPERSEDED_DIGESTS.with_borrow_mut(|digests| {
        digests.push_front(digest_texts(&[fragment, state]));
        digests.truncate(MAX_SUPERSEDED_STATES);
        let journal = format!("{}\n{autosave}", digests.make_contiguous().join(" "));
        if StorageArea::Session.set(JOURNAL_KEY, &journal).is_err() {
            StorageArea::Session.remove(JOURNAL_KEY);
        }
    });
}

/// Returns the autosave that superseded the history entry with this `fragment` and `state`, if there is one.
pub(super) fn find_newer_autosave(fragment: &str, state: Option<&str>) -> Option<String> {
    let digest = digest_texts(&[fragment, state?]);
    let journal = StorageArea::Session.get(JOURNAL_KEY)?;
    let (digests, autosave) = journal.split_once('\n')?;
    digests.contains(&digest).then(|| autosave.into())
}

/// Deletes the journal, when the user moves to another history entry.
pub(super) fn reset() {
    SUPERSEDED_DIGESTS.take();
    StorageArea::Session.remove(JOURNAL_KEY);
}

/// Records `autosave` for the entry with this `fragment` and `state`, which the user has left and cannot be updated.
pub(super) fn record_departure(fragment: &str, state: Option<&str>, autosave: String) {
    if let Some(state) = state
        && state != autosave
    {
        DEPARTED_AUTOSAVES.with_borrow_mut(|autosaves| autosaves.insert(digest_texts(&[fragment, state]), autosave));
    }
}

/// Removes and returns what [`record_departure`] recorded for the entry with this `fragment` and `state`.
pub(super) fn take_departed_autosave(fragment: &str, state: Option<&str>) -> Option<String> {
    let digest = digest_texts(&[fragment, state?]);
    DEPARTED_AUTOSAVES.with_borrow_mut(|autosaves| autosaves.remove(&digest))
}

//! Choosing the assignment that a class is graded by. A file replaces it only when the instructor says so.

use super::record::{ClassRecord, append_missing};
use crate::homework::entry::{Content, Entry};
use crate::homework::{Assignment, BUILTIN_ASSIGNMENTS, Submission};
use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The assignments that were created in this browser.
#[derive(Default)]
pub(super) struct AuthoredAssignments {
    pub drafts: Vec<Rc<Assignment>>,
    /// The oldest of each assignment first.
    pub published: Vec<Rc<Assignment>>,
}

impl AuthoredAssignments {
    /// Returns the newest version of each authored assignment, and then the built-in assignments.
    pub fn list_latest(&self) -> Vec<Rc<Assignment>> {
        let authored = self.drafts.iter().chain(self.published.iter().rev()).cloned();
        let mut latest: Vec<Rc<Assignment>> = Vec::new();
        for assignment in authored.chain(BUILTIN_ASSIGNMENTS.map(|builtin| Rc::new(builtin.to_assignment()))) {
            if latest.iter().all(|other| other.id != assignment.id) {
                latest.push(assignment);
            }
        }
        latest
    }
}

/// The number of submissions for each assignment id.
pub(super) struct SubmissionCounts(BTreeMap<String, usize>);

impl SubmissionCounts {
    pub fn from_entries(entries: &[impl Borrow<Entry>]) -> SubmissionCounts {
        let mut counts = BTreeMap::new();
        for entry in entries {
            if let Content::Submission(json) = &entry.borrow().content
                && let Ok(submission) = Submission::from_json(json)
            {
                *counts.entry(submission.assignment_id).or_insert(0) += 1;
            }
        }
        SubmissionCounts(counts)
    }

    pub fn get(&self, assignment_id: &str) -> usize {
        self.0.get(assignment_id).copied().unwrap_or_default()
    }

    pub fn find_most_common_id(&self) -> Option<&str> {
        self.0.iter().max_by_key(|&(_, count)| count).map(|(id, _)| id.as_str())
    }
}

/// Returns the assignment in `entry`, if it is a readable assignment file.
pub(super) fn parse_assignment(entry: &Entry) -> Option<Rc<Assignment>> {
    let Content::Assignment(json) = &entry.content else { return None };
    Assignment::from_json(json).ok().map(Rc::new)
}

impl ClassRecord {
    /// Adds the versions that `authored` has published, and adopts its draft if that has changed. Returns `true` if
    /// anything changed.
    pub(super) fn sync_authored_versions(&mut self, authored: &AuthoredAssignments) -> bool {
        let Some(id) = self.current.as_ref().map(|current| current.id.clone()) else { return false };
        let previous_count = self.published.len();
        append_missing(&mut self.published, authored.published.iter().filter(|version| version.id == id).cloned());
        let draft = authored.drafts.iter().find(|draft| draft.id == id);
        if draft.is_none() || draft == self.draft.as_ref() {
            return self.published.len() > previous_count;
        }
        self.draft = draft.cloned();
        self.current = draft.cloned();
        true
    }

    /// Makes `assignment` the current version, until the draft in `authored` next changes.
    pub(super) fn set_current(&mut self, assignment: Rc<Assignment>, authored: &AuthoredAssignments) {
        self.current = Some(assignment.clone());
        self.sync_authored_versions(authored);
        if self.draft.as_ref() != Some(&assignment) && !self.published.contains(&assignment) {
            self.adopt_entry(&assignment);
            self.published.push(assignment.clone());
        }
        self.current = Some(assignment);
    }

    /// Adds `assignment` as the oldest version.
    pub(super) fn add_earlier_version(&mut self, assignment: Rc<Assignment>) {
        if self.published.contains(&assignment) {
            return;
        }
        // With no record of what was published, students may have the current version too.
        if self.to_history().is_some_and(|history| history.earlier.is_empty()) {
            self.published.extend(self.current.clone());
        }
        self.adopt_entry(&assignment);
        self.published.insert(0, assignment);
    }

    /// Stops listing the first file that holds `assignment` as not counted.
    fn adopt_entry(&mut self, assignment: &Rc<Assignment>) {
        let entry = self.list_entries().into_iter().find(|entry| parse_assignment(entry).as_ref() == Some(assignment));
        self.adopted_entries.extend(entry.map(|entry| entry.compute_id()));
    }

    /// Returns the assignment with the most submissions: from `authored`, or else from a file that no other
    /// contradicts.
    pub(super) fn infer_assignment(&self, authored: &AuthoredAssignments) -> Option<Rc<Assignment>> {
        let entries = self.list_entries();
        let counts = SubmissionCounts::from_entries(&entries);
        let mut files: Vec<Rc<Assignment>> = entries.iter().filter_map(|entry| parse_assignment(entry)).collect();
        if let Some(id) = counts.find_most_common_id() {
            if let Some(assignment) = authored.list_latest().into_iter().find(|assignment| assignment.id == id) {
                return Some(assignment);
            }
            files.retain(|assignment| assignment.id == id);
        }
        files.dedup();
        if files.len() == 1 { files.pop() } else { None }
    }
}

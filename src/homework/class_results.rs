//! A class's submissions, each regraded from its answers. An entry that is not counted is listed with the reason.

use super::entry::{Content, Entry, FileError};
pub use super::graded_submission::{Diagnosis, GradedSubmission, RejectionReason};
use super::grading::GradingTask;
use super::versions::{KeyChange, KeyDecisions, Version, VersionHistory};
use super::{Assignment, Submission};
use crate::i18n::Message;
use crate::sort::CompactSort;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct RejectedEntry {
    pub file: String,
    pub reason: RejectionReason,
}

/// The instructor's choices among grades that have been computed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selections {
    /// By student key, the id of the entry to count.
    pub entries: BTreeMap<String, String>,
    /// By entry id, the id of the version that an ambiguous submission answered.
    pub versions: BTreeMap<String, String>,
}

impl Selections {
    /// Returns the only grade in `grades`, or the one for the selected version.
    fn find_grade<'a>(&self, grades: &'a [Rc<GradedSubmission>]) -> Option<&'a Rc<GradedSubmission>> {
        grades.iter().find(|grade| grades.len() == 1 || self.versions.get(&grade.entry_id) == Some(&grade.version.id))
    }

    /// Returns a value that is highest for the submission of a student that should count.
    fn rank_grade(&self, grade: &GradedSubmission) -> (bool, bool) {
        (self.entries.get(&grade.submission.student.key()) == Some(&grade.entry_id), grade.submission.is_final)
    }
}

pub struct ClassResults {
    history: VersionHistory,
    decisions: KeyDecisions,
    versions: Vec<Rc<Version>>,
    selections: Selections,
    entries: Vec<Rc<Entry>>,
    /// The results of the first entries, in order.
    results: Vec<Result<Vec<Rc<GradedSubmission>>, RejectionReason>>,
    /// Grades the first entry that has no result.
    task: Option<GradingTask>,
    /// The counted submissions, by student key.
    graded: BTreeMap<String, Rc<GradedSubmission>>,
    rejected: Vec<RejectedEntry>,
}

impl ClassResults {
    /// Creates a class for an `assignment` that has only one version.
    pub fn new(assignment: Rc<Assignment>) -> ClassResults {
        let history = VersionHistory { earlier: Vec::new(), current: assignment, is_current_published: true };
        ClassResults::from_history(history, KeyDecisions::default())
    }

    pub fn from_history(history: VersionHistory, decisions: KeyDecisions) -> ClassResults {
        ClassResults {
            versions: history.apply_corrections(&decisions),
            history,
            decisions,
            selections: Selections::default(),
            entries: Vec::new(),
            results: Vec::new(),
            task: None,
            graded: BTreeMap::new(),
            rejected: Vec::new(),
        }
    }

    /// Returns `true` if the class was created from `history` and `decisions`.
    pub fn is_graded_by(&self, history: &VersionHistory, decisions: &KeyDecisions) -> bool {
        self.history == *history && self.decisions == *decisions
    }

    /// Returns the current version.
    pub fn assignment(&self) -> &Rc<Assignment> {
        &self.history.current
    }

    /// Returns every known version, with the current one last.
    pub fn versions(&self) -> &[Rc<Version>] {
        &self.versions
    }

    /// Adds the file named `file`: a submission, any text with codes in it, or why it could not be read.
    pub fn add_file(&mut self, file: &str, text: Result<String, FileError>) {
        self.entries.extend(Entry::parse_file(file, text).into_iter().map(Rc::new));
    }

    /// Replaces the entries, retaining the results of those at the start that are unchanged.
    pub fn set_entries(&mut self, entries: Vec<Rc<Entry>>) {
        if self.entries == entries {
            return;
        }
        let same_count = self.entries.iter().zip(&entries).take_while(|(old, new)| old == new).count();
        if same_count <= self.results.len() {
            self.results.truncate(same_count);
            self.task = None;
        }
        self.entries = entries;
        self.tally_results();
    }

    pub fn set_selections(&mut self, selections: Selections) {
        if self.selections != selections {
            self.selections = selections;
            self.tally_results();
        }
    }

    /// Returns the number of entries that are graded or rejected, and the number of all entries.
    pub fn progress(&self) -> (usize, usize) {
        (self.results.len(), self.entries.len())
    }

    pub fn has_work(&self) -> bool {
        self.results.len() < self.entries.len()
    }

    /// Reads one submission, tries one instance for it, or grades it. The results are complete once there is no work.
    pub fn advance(&mut self) {
        let Some(entry) = self.entries.get(self.results.len()) else { return };
        let result = match &mut self.task {
            Some(task) => task.advance(),
            None => match self.read_submission(entry) {
                Ok(submission) => {
                    self.task = Some(GradingTask::new(entry.clone(), submission, &self.versions, &self.decisions));
                    None
                }
                Err(reason) => Some(Err(reason)),
            },
        };
        let Some(result) = result else { return };
        self.task = None;
        self.results.push(result);
        if !self.has_work() {
            self.tally_results();
        }
    }

    fn read_submission(&self, entry: &Entry) -> Result<Submission, RejectionReason> {
        let submission = match &entry.content {
            Content::Submission(json) => Submission::from_json(json).map_err(RejectionReason::Damaged)?,
            Content::Assignment(json) => {
                return Err(RejectionReason::AssignmentFile(
                    Assignment::from_json(json).map_err(RejectionReason::Damaged)?.into(),
                ));
            }
            Content::Error(error) => return Err(RejectionReason::File(error.clone())),
        };
        if submission.assignment_id != self.assignment().id {
            return Err(RejectionReason::OtherAssignment {
                student: submission.student.id().into(),
                id: submission.assignment_id,
            });
        }
        Ok(submission)
    }

    /// Rebuilds `graded` and `rejected` from `results`. Of a student's equally ranked submissions, the first counts.
    fn tally_results(&mut self) {
        self.graded.clear();
        // `None` for a directory with submissions from several students.
        let mut directory_owners: BTreeMap<&str, Option<&str>> = BTreeMap::new();
        for grade in self.results.iter().flatten().filter_map(|grades| self.selections.find_grade(grades)) {
            let counted = self.graded.entry(grade.submission.student.key()).or_insert_with(|| grade.clone());
            if self.selections.rank_grade(grade) > self.selections.rank_grade(counted) {
                *counted = grade.clone();
            }
            if let Some(directory) = get_directory(&grade.file) {
                let student = grade.submission.student.id();
                let owner = directory_owners.entry(directory).or_insert(Some(student));
                *owner = owner.filter(|&other| other == student);
            }
        }
        self.rejected.clear();
        for (entry, result) in self.entries.iter().zip(&self.results) {
            let owner = get_directory(&entry.file).and_then(|directory| *directory_owners.get(directory)?);
            let reason = match (result, owner) {
                (Err(RejectionReason::File(FileError::NotASubmission)), Some(id)) => {
                    RejectionReason::Attachment { student: id.into() }
                }
                (Err(reason), _) => reason.clone(),
                (Ok(grades), _) => match self.selections.find_grade(grades) {
                    None => RejectionReason::AmbiguousVersion(grades.clone()),
                    Some(grade) => {
                        let counted = &self.graded[&grade.submission.student.key()];
                        if Rc::ptr_eq(counted, grade) {
                            continue;
                        }
                        RejectionReason::Duplicate {
                            counted: (counted.file.clone(), counted.total()),
                            graded: grade.clone(),
                        }
                    }
                },
            };
            self.rejected.push(RejectedEntry { file: entry.file.clone(), reason });
        }
    }

    /// Returns the counted submissions, ordered by student id.
    pub fn graded(&self) -> impl ExactSizeIterator<Item = &GradedSubmission> + Clone {
        self.graded.values().map(Rc::as_ref)
    }

    pub fn rejected(&self) -> &[RejectedEntry] {
        &self.rejected
    }

    /// Returns each uncertain key change with the number of submissions that it affects, in question order.
    pub fn count_key_changes(&self) -> BTreeMap<&KeyChange, usize> {
        let rejected_changes = self.rejected.iter().filter_map(|refused| match &refused.reason {
            RejectionReason::ChangedKey { change, .. } => Some(change),
            _ => None,
        });
        let mut counts = BTreeMap::new();
        for change in self.graded().flat_map(|graded| &graded.key_changes).chain(rejected_changes) {
            *counts.entry(change).or_insert(0) += 1;
        }
        counts
    }

    /// Returns each diagnosis with the number of students whose answer it explains, most frequent first.
    pub fn count_diagnoses(&self) -> Vec<(&Diagnosis, usize)> {
        let mut counts = BTreeMap::new();
        for diagnosis in self.graded().flat_map(|graded| &graded.diagnoses) {
            *counts.entry(diagnosis).or_insert(0) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.compact_sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }
}

/// Returns the directory part of `path`, if it has one.
fn get_directory(path: &str) -> Option<&str> {
    Some(path.rsplit_once(['/', '\\'])?.0)
}

/// Returns a description of `misconceptions`, prefixed with the number of `question`.
pub fn describe_diagnosis((question, misconceptions): &Diagnosis) -> Message {
    let messages =
        misconceptions.iter().map(|&misconception| Message::from_variant("hw.mistake", misconception)).collect();
    Message::new("hw.table.mistake").count(question + 1).with_all("slip", messages, "homework_ui.or")
}

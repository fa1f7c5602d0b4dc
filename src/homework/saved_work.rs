//! One student's answers to every version of one assignment, in a form that any two copies can be merged in.
//!
//! Each answer is stored under the identity of its question, with the time of its last change. Merging keeps the
//! later answer to each question, so neither another tab, a course site nor a revised assignment can erase one.

use super::fingerprint::{Detail, Fingerprint};
use super::{Answer, AssignmentInstance, Student, Submission, scorm};
use serde::{Deserialize, Serialize};

/// Milliseconds since the Unix epoch. 0 means that the time is unknown.
pub type Timestamp = u64;

/// Version 1 was a submission.
const VERSION: u32 = 2;
/// The field that a course site's state has in addition to those of a submission.
const TIMESTAMPS_FIELD: &str = "modified";

/// Identifies a question across versions of an assignment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct QuestionKey {
    #[serde(rename = "fingerprint")]
    fingerprint: String,
    /// The number of earlier questions with the same fingerprint.
    #[serde(rename = "occurrence")]
    occurrence: usize,
}

impl QuestionKey {
    /// Returns a key for each of `fingerprints`, which are those of one version of an assignment, in order.
    fn from_fingerprints(fingerprints: &[String]) -> Vec<QuestionKey> {
        let to_key = |(index, fingerprint): (usize, &String)| {
            let occurrence = fingerprints[..index].iter().filter(|&earlier| earlier == fingerprint).count();
            QuestionKey { fingerprint: fingerprint.clone(), occurrence }
        };
        fingerprints.iter().enumerate().map(to_key).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    #[serde(rename = "question")]
    key: QuestionKey,
    /// The question's index in the version in which it was last answered.
    #[serde(rename = "index")]
    index: usize,
    #[serde(rename = "answer")]
    rows: Vec<Vec<String>>,
    #[serde(rename = "modified")]
    modified: Timestamp,
}

impl Entry {
    fn answer(&self) -> Answer {
        Answer(self.rows.clone())
    }

    fn is_blank(&self) -> bool {
        self.rows.iter().flatten().all(|cell| cell.trim().is_empty())
    }

    /// A total order on the entries of one question, so that merging is commutative. The greatest is retained.
    fn precedence(&self) -> impl Ord {
        (self.modified, !self.is_blank(), &self.rows, self.index)
    }
}

/// One student's instances of the questions in one version of an assignment.
#[derive(Default)]
pub struct QuestionSet {
    keys: Vec<QuestionKey>,
    instances: AssignmentInstance,
}

impl QuestionSet {
    pub fn new(instances: &AssignmentInstance) -> QuestionSet {
        let fingerprints: Vec<String> = instances.iter().map(|instance| instance.fingerprint()).collect();
        QuestionSet { keys: QuestionKey::from_fingerprints(&fingerprints), instances: instances.clone() }
    }

    /// Returns, for each question, the index in `entries` of its answer. No entry is assigned twice.
    ///
    /// An entry with the question's key comes first, and then the latest one for which `is_variant` holds.
    fn resolve(&self, entries: &[Entry]) -> Vec<Option<usize>> {
        let find_exact = |key: &QuestionKey| entries.iter().position(|entry| entry.key == *key);
        let mut assigned: Vec<Option<usize>> = self.keys.iter().map(find_exact).collect();
        for index in 0..self.keys.len() {
            let exact = assigned[index].map(|entry_index| &entries[entry_index]);
            if exact.is_some_and(|entry| entry.modified > 0 || !entry.is_blank()) {
                continue;
            }
            let variant = (0..entries.len())
                .filter(|&candidate| !assigned.contains(&Some(candidate)))
                .filter(|&candidate| self.is_variant(index, &entries[candidate], exact.is_some()))
                .max_by_key(|&candidate| entries[candidate].precedence());
            assigned[index] = variant.or(assigned[index]);
        }
        assigned
    }

    /// Whether `entry` answers question `index` before or after a correction, or under a fingerprint of release 0.1.
    ///
    /// If `was_left_blank`, the question is known to differ from the others of its version, so none of theirs matches.
    fn is_variant(&self, index: usize, entry: &Entry, was_left_blank: bool) -> bool {
        let stored = Fingerprint::parse(&entry.key.fingerprint);
        let current = Fingerprint::parse(&self.keys[index].fingerprint);
        let is_same_index = entry.index == index;
        let is_plausible = match (&stored.detail, &current.detail) {
            (Some(Detail::Choice(stored)), Some(Detail::Choice(current))) => {
                let is_same_text = stored.text == current.text;
                let are_same_options = stored.options == current.options;
                is_same_text && are_same_options
                    || is_same_index && !was_left_blank && (is_same_text || are_same_options)
            }
            (None, Some(Detail::Choice(_))) => is_same_index,
            _ => true,
        };
        is_plausible && stored.base == current.base && self.instances[index].matches_fingerprint(&entry.key.fingerprint)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SubmissionState {
    /// The answers as submitted, in order. `None` while the work is in progress.
    #[serde(rename = "answers")]
    entries: Option<Vec<Entry>>,
    /// When the work was last submitted or reopened.
    #[serde(rename = "modified")]
    modified: Timestamp,
}

impl SubmissionState {
    /// As [`Entry::precedence`].
    fn precedence(&self) -> impl Ord {
        let entries = self.entries.as_ref().map(|entries| entries.iter().map(|entry| (&entry.key, &entry.rows)));
        (self.modified, entries.map(Vec::from_iter))
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<Work> {
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "work")]
    work: Work,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedWork {
    #[serde(rename = "assignment")]
    assignment_id: String,
    #[serde(rename = "name")]
    student_name: String,
    /// When `student_name` last changed.
    #[serde(rename = "name_modified")]
    name_modified: Timestamp,
    /// In the order of their keys.
    #[serde(rename = "answers")]
    entries: Vec<Entry>,
    #[serde(rename = "submission")]
    submission: SubmissionState,
    /// The time of the latest submission that a course site accepted without an error.
    #[serde(rename = "delivered")]
    delivered: Timestamp,
}

impl SavedWork {
    pub fn new(assignment_id: &str, student: &Student) -> SavedWork {
        SavedWork {
            assignment_id: assignment_id.into(),
            student_name: student.name().into(),
            name_modified: 0,
            entries: Vec::new(),
            submission: SubmissionState::default(),
            delivered: 0,
        }
    }

    /// Converts `work`, whose answers have no timestamps.
    pub fn from_submission(work: &Submission) -> SavedWork {
        // A submitted answer supersedes a draft of unknown age.
        let timestamps = vec![Timestamp::from(work.is_final); work.fingerprints.len()];
        SavedWork::from_parts(work, &timestamps, 0)
    }

    /// Reads the result of [`SavedWork::to_json`], or a submission, which is what release 0.1 stored.
    pub fn from_json(text: &str) -> Option<SavedWork> {
        let Ok(file) = serde_json::from_str::<Versioned<SavedWork>>(text) else {
            return Submission::from_json(text).ok().as_ref().map(SavedWork::from_submission);
        };
        let is_sorted = file.work.entries.is_sorted_by(|first, second| first.key < second.key);
        (file.version == VERSION && is_sorted).then_some(file.work)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Versioned { version: VERSION, work: self }).unwrap_or_default()
    }

    /// Reads the result of [`SavedWork::to_site_state`]. Returns `None` if `state` is invalid or has no timestamps.
    pub fn from_site_state(state: &str) -> Option<SavedWork> {
        let work = Submission::from_json(state).ok()?;
        let json: serde_json::Value = serde_json::from_str(state).ok()?;
        let fields = json.get(TIMESTAMPS_FIELD)?.as_str()?.split(' ');
        let timestamps: Option<Vec<_>> = fields.map(|field| Timestamp::from_str_radix(field, 16).ok()).collect();
        let (&submission_modified, answer_timestamps) = timestamps.as_ref()?.split_first()?;
        if answer_timestamps.len() != work.fingerprints.len() {
            return None;
        }
        Some(SavedWork::from_parts(&work, answer_timestamps, submission_modified))
    }

    /// `timestamps` has the modification time of each answer of `work`.
    fn from_parts(work: &Submission, timestamps: &[Timestamp], submission_modified: Timestamp) -> SavedWork {
        let keys = QuestionKey::from_fingerprints(&work.fingerprints);
        let entries: Vec<Entry> = (keys.into_iter().zip(&work.answers).enumerate())
            .map(|(index, (key, answer))| Entry { key, index, rows: answer.0.clone(), modified: timestamps[index] })
            .collect();
        let mut saved = SavedWork::new(&work.assignment_id, &work.student);
        for entry in &entries {
            saved.merge_entry(entry);
        }
        saved.submission = SubmissionState { entries: work.is_final.then_some(entries), modified: submission_modified };
        saved
    }

    /// Returns the work on `questions` as a submission's JSON, with timestamps if it then has at most `max_length`
    /// UTF-16 code units.
    pub fn to_site_state(&self, questions: &QuestionSet, student: &Student, max_length: usize) -> String {
        let json = self.to_submission(questions, student).to_json();
        let mut timestamps = format!("{:x}", self.submission.modified);
        for entry in self.submitted_entries(questions).map_or_else(|| self.draft_entries(questions), <[_]>::to_vec) {
            timestamps += &format!(" {:x}", entry.modified);
        }
        let fields = json.strip_suffix('}').unwrap_or(&json);
        let state = format!(r#"{fields},"{TIMESTAMPS_FIELD}":"{timestamps}"}}"#);
        if scorm::measure_length(&state) <= max_length { state } else { json }
    }

    /// Returns `true` if there is no answer and no submission state to store.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.submission == SubmissionState::default()
    }

    pub fn student_name(&self) -> &str {
        &self.student_name
    }

    /// Sets the student's name. An empty `name` does not replace a known one.
    pub fn set_student_name(&mut self, name: &str, now: Timestamp) {
        if !name.is_empty() && name != self.student_name {
            self.student_name = name.into();
            self.name_modified = self.next_timestamp(now);
        }
    }

    pub fn has_answers(&self) -> bool {
        self.has_submission() || self.entries.iter().any(|entry| !entry.is_blank())
    }

    /// Whether some version of the assignment is submitted.
    pub fn has_submission(&self) -> bool {
        self.submission.entries.is_some()
    }

    /// Whether there is a submission that no course site has accepted.
    pub fn has_undelivered_submission(&self) -> bool {
        self.has_submission() && self.submission.modified > self.delivered
    }

    /// Whether `other` has an answer that was changed after this copy was last submitted or reopened.
    pub fn is_submission_older_than(&self, other: &SavedWork) -> bool {
        other.entries.iter().any(|entry| entry.modified > self.submission.modified)
    }

    /// Returns the submission for `questions` if there is one, and otherwise [`SavedWork::to_draft`].
    pub fn to_submission(&self, questions: &QuestionSet, student: &Student) -> Submission {
        match self.submitted_entries(questions) {
            Some(entries) => Submission { is_final: true, ..self.collect_answers(entries, student) },
            None => self.to_draft(questions, student),
        }
    }

    /// Returns the latest answer to each of `questions`, as work in progress by `student`.
    pub fn to_draft(&self, questions: &QuestionSet, student: &Student) -> Submission {
        self.collect_answers(&self.draft_entries(questions), student)
    }

    /// Returns the indices of the unanswered `questions` at which another version of the assignment has an answer.
    pub fn outdated_indices(&self, questions: &QuestionSet) -> Vec<usize> {
        let assigned = questions.resolve(&self.entries);
        let is_outdated = |&index: &usize| {
            let is_unanswered = assigned[index].is_none_or(|entry_index| self.entries[entry_index].is_blank());
            is_unanswered
                && self.entries.iter().enumerate().any(|(entry_index, entry)| {
                    entry.index == index && !entry.is_blank() && !assigned.contains(&Some(entry_index))
                })
        };
        (0..assigned.len()).filter(is_outdated).collect()
    }

    /// Sets the answer to question `index` of `questions`. Does nothing if there is no such question.
    pub fn set_answer(&mut self, questions: &QuestionSet, index: usize, answer: &Answer, now: Timestamp) {
        let Some(key) = questions.keys.get(index) else { return };
        // A blank entry keeps its question from taking the answer of another that a later version removes.
        for (blank_index, assigned) in questions.resolve(&self.entries).into_iter().enumerate() {
            if assigned.is_none() {
                let key = questions.keys[blank_index].clone();
                self.merge_entry(&Entry { key, index: blank_index, rows: Vec::new(), modified: 0 });
            }
        }
        let modified = self.next_timestamp(now);
        self.merge_entry(&Entry { key: key.clone(), index, rows: answer.0.clone(), modified });
    }

    /// Submits the latest answers to `questions`.
    pub fn submit(&mut self, questions: &QuestionSet, now: Timestamp) {
        let entries = Some(self.draft_entries(questions));
        self.submission = SubmissionState { entries, modified: self.next_timestamp(now) };
    }

    /// Marks the work as in progress, which supersedes any earlier submission.
    pub fn reopen(&mut self, now: Timestamp) {
        self.submission = SubmissionState { entries: None, modified: self.next_timestamp(now) };
    }

    /// Records that a course site accepted the current submission.
    pub fn mark_delivered(&mut self) {
        self.delivered = self.submission.modified;
    }

    /// Takes from `other` whatever is newer. The result does not depend on which copy is `self`.
    pub fn merge(&mut self, other: &SavedWork) {
        for entry in &other.entries {
            self.merge_entry(entry);
        }
        if other.submission.precedence() > self.submission.precedence() {
            self.submission = other.submission.clone();
        }
        let other_name = (other.name_modified, &other.student_name);
        if other_name > (self.name_modified, &self.student_name) {
            self.name_modified = other.name_modified;
            self.student_name = other.student_name.clone();
        }
        self.delivered = self.delivered.max(other.delivered);
    }

    /// Adds the answers of `other` that belong to none of `questions`, unless this copy has its own.
    pub fn add_other_versions(&mut self, other: &SavedWork, questions: &QuestionSet) {
        let assigned = questions.resolve(&other.entries);
        for (entry_index, entry) in other.entries.iter().enumerate() {
            let is_answered = self.entries.iter().any(|existing| existing.key == entry.key && !existing.is_blank());
            if !assigned.contains(&Some(entry_index)) && !is_answered {
                self.merge_entry(entry);
            }
        }
    }

    fn merge_entry(&mut self, entry: &Entry) {
        match self.entries.binary_search_by(|existing| existing.key.cmp(&entry.key)) {
            Ok(index) if entry.precedence() > self.entries[index].precedence() => self.entries[index] = entry.clone(),
            Ok(_) => {}
            Err(index) => self.entries.insert(index, entry.clone()),
        }
    }

    /// Returns `now`, or a later time if necessary, so that a change supersedes all known ones even on a slow clock.
    fn next_timestamp(&self, now: Timestamp) -> Timestamp {
        let times = self.entries.iter().map(|entry| entry.modified);
        let latest = times.fold(self.submission.modified.max(self.name_modified), Timestamp::max);
        // 1 is the time of a submitted answer of unknown age.
        now.max(latest.max(1).saturating_add(1))
    }

    /// Returns one entry for each of `questions`, under that question's key.
    fn draft_entries(&self, questions: &QuestionSet) -> Vec<Entry> {
        let assigned = questions.resolve(&self.entries).into_iter().zip(&questions.keys).enumerate();
        let to_entry = |(index, (entry_index, key)): (usize, (Option<usize>, &QuestionKey))| match entry_index {
            Some(entry_index) => Entry { key: key.clone(), index, ..self.entries[entry_index].clone() },
            None => Entry { key: key.clone(), index, rows: Vec::new(), modified: 0 },
        };
        assigned.map(to_entry).collect()
    }

    /// Returns the submitted answers if they are to exactly `questions`, in that order.
    fn submitted_entries(&self, questions: &QuestionSet) -> Option<&[Entry]> {
        let entries = self.submission.entries.as_deref()?;
        questions.resolve(entries).into_iter().eq((0..entries.len()).map(Some)).then_some(entries)
    }

    fn collect_answers(&self, entries: &[Entry], student: &Student) -> Submission {
        Submission {
            fingerprints: entries.iter().map(|entry| entry.key.fingerprint.clone()).collect(),
            answers: entries.iter().map(Entry::answer).collect(),
            ..Submission::new(&self.assignment_id, student.clone(), &AssignmentInstance::new())
        }
    }
}

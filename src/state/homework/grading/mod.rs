//! Grading a class. Submissions may come before their assignment, and are graded again whenever it is corrected.

mod assignment;
mod record;

pub use record::ClassSummary;

use super::{Attempt, Role, drafts, extract_assignment_json};
use crate::homework::Assignment;
use crate::homework::class_results::{ClassResults, RejectionReason};
use crate::homework::entry::{Content, Entry, File};
use crate::i18n::{Lang, Message};
use crate::state::persistence::{Binding, Persistent, RecordStore};
use crate::task::Task;
use assignment::{AuthoredAssignments, SubmissionCounts, parse_assignment};
use record::ClassRecord;
use std::rc::Rc;

/// Followed by the time of creation and a sequence number.
const CLASS_PREFIX: &str = "homework.class.";
/// The tab value that holds the key of the open class. It is empty if the instructor has closed the class.
const OPEN_CLASS_KEY: &str = "homework.open_class";

#[derive(Clone, Debug)]
pub enum GradingAction {
    /// Submissions, texts with codes in them, and the assignment, in any order.
    AddFiles(Vec<File>),
    /// Pasted text with codes in it.
    Paste(String),
    /// Adds this value to the number of files that are still being read.
    AdjustPendingReads(isize),
    /// Makes this the current version, whose points, wording and keys apply.
    UseAssignment(Rc<Assignment>),
    AddEarlierVersion(Rc<Assignment>),
    /// Opens the work of the student with this key.
    Review(Option<String>),
    /// Counts the entry with `entry_id` instead of any other from the student with `student_key`.
    SelectEntry {
        student_key: String,
        entry_id: String,
    },
    /// Selects the version that an ambiguous submission answered. An `entry_id` of `None` means every matching entry.
    SelectVersion {
        entry_id: Option<String>,
        version_id: String,
    },
    /// Decides whether the uncertain key change with this `id` is a correction.
    DecideKeyChange {
        id: String,
        is_applied: bool,
    },
    /// Opens the stored class with this key, or an empty one.
    OpenClass(Option<String>),
    /// Deletes the open class.
    DeleteClass,
}

#[derive(Default)]
pub struct GradingState {
    /// `None` while the files wait for their assignment.
    pub class: Option<ClassResults>,
    pub review: Option<Attempt>,
    pub pending_read_count: usize,
    /// The key and summary of each stored class, oldest first.
    pub stored_classes: Vec<(String, ClassSummary)>,
    record: ClassRecord,
    /// `None` until the open class has something to store.
    binding: Option<Binding<ClassRecord>>,
    authored: AuthoredAssignments,
    /// Whether the instructor has closed or deleted a class, after which none is opened automatically.
    is_closed: bool,
    /// Whether an action has been applied since the last sync.
    has_changes: bool,
    /// The revision of the record store when `stored_classes` was read.
    listed_revision: Option<u32>,
}

/// The open class, once it has a storage key.
struct BoundClass<'a> {
    record: &'a mut ClassRecord,
    binding: &'a mut Binding<ClassRecord>,
}

impl Persistent for BoundClass<'_> {
    type Record = ClassRecord;

    fn binding_mut(&mut self) -> &mut Binding<ClassRecord> {
        self.binding
    }

    fn to_record(&self) -> Option<ClassRecord> {
        Some(self.record.clone())
    }

    fn apply_record(&mut self, record: ClassRecord) {
        *self.record = record;
    }
}

fn create_class_key(records: &RecordStore) -> String {
    let prefix = format!("{CLASS_PREFIX}{:013} ", records.now());
    let used_keys = records.list_keys(&prefix);
    let last_number = used_keys.iter().filter_map(|key| key[prefix.len()..].parse::<u32>().ok()).max();
    format!("{prefix}{:03}", last_number.map_or(0, |number| number.saturating_add(1)))
}

fn parse_file((name, text): File) -> Vec<Entry> {
    match text.as_deref().ok().and_then(extract_assignment_json) {
        Some(json) => vec![Entry { file: name, content: Content::Assignment(json.to_string()) }],
        None => Entry::parse_file(&name, text),
    }
}

impl GradingState {
    /// Syncs the open class if it `is_visible` or has changes. It is too large to read for every action elsewhere.
    pub(super) fn sync_if_needed(&mut self, records: &mut RecordStore, is_visible: bool) {
        if is_visible || self.has_changes {
            self.sync(records);
        }
    }

    pub(super) fn update(&mut self, action: GradingAction, records: &mut RecordStore, lang: Lang) {
        // Files that are read in the background, or opened with Open, arrive while the class is not visible.
        self.sync(records);
        self.has_changes = true;
        match action {
            GradingAction::AddFiles(files) => self.add_files(records, files),
            GradingAction::Paste(text) => {
                let number = self.record.paste_count.saturating_add(1);
                self.add_files(records, vec![(Message::new("grading.pasted").count(number).text(lang), Ok(text))]);
                self.record.paste_count = self.record.paste_count.max(number);
            }
            GradingAction::AdjustPendingReads(file_count) => {
                self.pending_read_count = self.pending_read_count.saturating_add_signed(file_count)
            }
            GradingAction::UseAssignment(assignment) => self.use_assignment(records, assignment),
            GradingAction::AddEarlierVersion(assignment) => self.record.add_earlier_version(assignment),
            GradingAction::Review(key) => self.review = key.and_then(|key| self.create_review(&key)),
            GradingAction::SelectEntry { student_key, entry_id } => {
                self.record.selections.entries.insert(student_key, entry_id);
            }
            GradingAction::SelectVersion { entry_id, version_id } => {
                self.select_version(entry_id.as_deref(), &version_id)
            }
            GradingAction::DecideKeyChange { id, is_applied } => {
                self.record.key_decisions.by_id.insert(id, is_applied);
            }
            GradingAction::OpenClass(key) => self.open_class(records, key),
            GradingAction::DeleteClass => {
                if let Some(key) = self.open_key() {
                    records.delete(key);
                }
                self.open_class(records, None);
            }
        }
    }

    /// Returns the number of files that wait for their assignment.
    pub fn waiting_file_count(&self) -> usize {
        if self.class.is_none() { self.record.list_entries().len() } else { 0 }
    }

    /// Returns the storage key of the open class, if it has one.
    pub fn open_key(&self) -> Option<&str> {
        self.binding.as_ref().map(Binding::key)
    }

    /// Returns the assignments that the class can be graded by, each with a label that distinguishes its version.
    pub fn list_assignments(&self) -> Vec<(Rc<Assignment>, Option<Message>)> {
        let mut assignments = Vec::new();
        if let Some(class) = &self.class {
            for version in class.versions().iter().rev() {
                let label = Message::new("grading.version").count(version.number);
                assignments.push((version.original.clone(), (class.versions().len() > 1).then_some(label)));
            }
        } else {
            for entry in self.record.list_entries() {
                assignments.extend(parse_assignment(&entry).map(|file| (file, Some(Message::verbatim(&entry.file)))));
            }
        }
        for other in self.authored.list_latest().into_iter().chain(self.record.published.iter().rev().cloned()) {
            if assignments.iter().all(|(listed, _)| listed.id != other.id) {
                assignments.push((other, None));
            }
        }
        assignments
    }

    /// Replaces the open class with the one under `key`, or with an empty one.
    fn open_class(&mut self, records: &RecordStore, key: Option<String>) {
        let opened = key.map(|key| records.open::<ClassRecord>(key));
        if let Some((binding, Some(record))) = opened {
            self.binding = Some(binding);
            self.record = record;
        } else {
            self.binding = None;
            self.record = ClassRecord::default();
        }
        self.is_closed = self.binding.is_none();
        self.class = None;
        self.review = None;
        records.write_tab_value(OPEN_CLASS_KEY, Some(self.open_key().unwrap_or_default()));
    }

    /// Opens this tab's class after a reload, and the newest class in a tab that has had none.
    fn restore_class(&mut self, records: &RecordStore) {
        let keys = records.list_keys(CLASS_PREFIX);
        if let Some(key) = self.open_key() {
            if !self.has_changes && !keys.iter().any(|stored| stored == key) {
                // Another tab has deleted it.
                self.open_class(records, None);
            }
        } else if !self.is_closed && self.record == ClassRecord::default() {
            let key = records.read_tab_value(OPEN_CLASS_KEY).or_else(|| keys.last().cloned());
            if key.is_some() {
                self.open_class(records, key);
            }
        }
    }

    fn sync_record(&mut self, records: &mut RecordStore) {
        if self.binding.is_none() && self.record.has_entries() {
            self.binding = Some(Binding::new(create_class_key(records)));
            records.write_tab_value(OPEN_CLASS_KEY, self.open_key());
        }
        if let Some(binding) = &mut self.binding {
            records.sync(&mut BoundClass { record: &mut self.record, binding });
        }
    }

    /// Exchanges changes with `records`, adopts the assignment's versions in `authored`, and starts any grading needed.
    fn sync(&mut self, records: &mut RecordStore) {
        let authored = AuthoredAssignments {
            drafts: drafts::list_drafts(records),
            published: drafts::list_published_versions(records),
        };
        self.authored = authored;
        self.restore_class(records);
        self.sync_record(records);
        if self.record.sync_authored_versions(&self.authored) {
            self.sync_record(records);
        }
        self.has_changes = false;
        self.refresh_class();
        let keys = records.list_keys(CLASS_PREFIX);
        if self.listed_revision != Some(records.revision()) || keys.len() != self.stored_classes.len() {
            self.listed_revision = Some(records.revision());
            let read_summary = |key: String| Some((key.clone(), ClassSummary::decode(&records.read_text(&key)?)?));
            self.stored_classes = keys.into_iter().filter_map(read_summary).collect();
        }
    }

    /// Makes `class` agree with `record`, keeping the grades that are still valid.
    fn refresh_class(&mut self) {
        let Some(history) = self.record.to_history() else { return };
        if !self.class.as_ref().is_some_and(|class| class.is_graded_by(&history, &self.record.key_decisions)) {
            self.class = Some(ClassResults::from_history(history, self.record.key_decisions.clone()));
            self.review = None;
        }
        if let Some(class) = &mut self.class {
            class.set_entries(self.record.list_entries());
            class.set_selections(self.record.selections.clone());
        }
    }

    /// Returns the assignment id of `entries` if they are evidently another assignment's class, and not stray files.
    fn find_other_class_id(&self, entries: &[Entry]) -> Option<String> {
        let current = self.record.current.as_ref()?;
        let counts = SubmissionCounts::from_entries(entries);
        if counts.get(&current.id) > 0 {
            return None;
        }
        let id = counts.find_most_common_id()?;
        let has_assignment_file = entries.iter().filter_map(parse_assignment).any(|assignment| assignment.id == id);
        (counts.get(id) > 1 || has_assignment_file).then(|| id.to_owned())
    }

    /// Opens the newest stored class for assignment `id`, or an empty one.
    fn open_class_for(&mut self, records: &RecordStore, id: &str) {
        let stored = self.stored_classes.iter().rfind(|(_, summary)| summary.assignment_id.as_deref() == Some(id));
        self.open_class(records, stored.map(|(key, _)| key.clone()));
    }

    fn add_files(&mut self, records: &RecordStore, files: Vec<File>) {
        let entries: Vec<Entry> = files.into_iter().flat_map(parse_file).collect();
        if let Some(id) = self.find_other_class_id(&entries) {
            self.open_class_for(records, &id);
        }
        self.record.add_entries(entries);
        if self.record.current.is_none()
            && let Some(assignment) = self.record.infer_assignment(&self.authored)
        {
            self.record.set_current(assignment, &self.authored);
        }
    }

    fn use_assignment(&mut self, records: &RecordStore, assignment: Rc<Assignment>) {
        let counts = SubmissionCounts::from_entries(&self.record.list_entries());
        let is_graded = self.record.current.as_ref().is_some_and(|current| counts.get(&current.id) > 0);
        if is_graded && counts.get(&assignment.id) == 0 {
            self.open_class(records, None);
        }
        self.record.set_current(assignment, &self.authored);
    }

    fn select_version(&mut self, entry_id: Option<&str>, version_id: &str) {
        for rejected in self.class.iter().flat_map(ClassResults::rejected) {
            if let RejectionReason::AmbiguousVersion(grades) = &rejected.reason
                && let Some(grade) = grades.iter().find(|grade| grade.version.id == version_id)
                && entry_id.is_none_or(|id| id == grade.entry_id)
            {
                self.record.selections.versions.insert(grade.entry_id.clone(), version_id.into());
            }
        }
    }

    fn create_review(&self, student_key: &str) -> Option<Attempt> {
        let graded = self.class.as_ref()?.graded().find(|graded| graded.submission.student.key() == student_key)?;
        Some(Attempt::with_work(&graded.version.corrected, graded.submission.clone(), Role::Grader))
    }
}

impl Task for GradingState {
    fn has_work(&self) -> bool {
        self.class.as_ref().is_some_and(ClassResults::has_work) || self.review.as_ref().is_some_and(Attempt::has_work)
    }

    fn advance(&mut self) {
        if let Some(class) = &mut self.class {
            class.advance();
        }
        if let Some(review) = &mut self.review {
            review.advance();
        }
    }
}

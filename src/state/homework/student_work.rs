//! The signed-in student's stored answers, and the importing of another copy of them.

use crate::homework::{Assignment, QuestionSet, SavedWork, Student, Submission, Timestamp};
use crate::state::digest_texts;
use crate::state::persistence::{Binding, Persistent, Record, RecordStore};

/// Returns the storage key of the work by `student` on every version of `assignment`.
pub(super) fn format_work_key(assignment: &Assignment, student: &Student) -> String {
    // A student's key has no spaces, so no two pairs give one key.
    format!("homework.work.{} {}", student.key(), assignment.id)
}

/// Returns the storage key of the work that undoing an import restores to the record under `work_key`.
fn format_undo_key(work_key: &str) -> String {
    format!("homework.import_undo.{}", digest_texts(&[work_key]))
}

/// The result of importing a copy of the work that has no timestamps, such as a file.
pub struct WorkImport {
    /// The imported answers to the displayed questions.
    imported: Submission,
    /// The indices of the questions whose displayed answer was retained although the imported one differs.
    pub conflicts: Vec<usize>,
    /// The work before the import changed it. `None` if it changed nothing, or if the student has edited it since.
    previous: Option<Submission>,
    /// Whether the copy came from the LMS and not from a file.
    pub is_from_lms: bool,
}

impl WorkImport {
    pub fn can_undo(&self) -> bool {
        self.previous.is_some()
    }
}

pub(super) struct StudentWork {
    binding: Binding<SavedWork>,
    pub saved: SavedWork,
    /// `None` until the student's questions have been generated.
    pub questions: Option<QuestionSet>,
    pub import: Option<WorkImport>,
    /// Whether the student has changed anything since signing in.
    pub has_edits: bool,
    /// Whether another tab has changed `saved` since it was last displayed.
    pub has_external_change: bool,
    /// The value of [`WorkImport::previous`] that was last stored.
    stored_undo: Option<Submission>,
}

impl StudentWork {
    /// Loads the work by `student` on `assignment` from `records`, or starts it.
    pub fn open(records: &RecordStore, assignment: &Assignment, student: &Student) -> StudentWork {
        let (binding, stored) = records.open(format_work_key(assignment, student));
        let undo_json = records.read_scratch(&format_undo_key(binding.key()));
        let stored_undo = undo_json.and_then(|json| Submission::from_json(&json).ok());
        let import = stored_undo.clone().map(|previous| WorkImport {
            imported: previous.clone(),
            conflicts: Vec::new(),
            previous: Some(previous),
            is_from_lms: false,
        });
        StudentWork {
            binding,
            saved: stored.unwrap_or_else(|| SavedWork::new(&assignment.id, student)),
            questions: None,
            import,
            has_edits: false,
            has_external_change: false,
            stored_undo,
        }
    }

    pub fn storage_key(&self) -> &str {
        self.binding.key()
    }

    /// Stores the work that undoing the last import of a file restores, so that the undo survives a reload.
    pub fn store_import_undo(&mut self, records: &mut RecordStore) {
        let file_import = self.import.as_ref().filter(|import| !import.is_from_lms);
        let previous = file_import.and_then(|import| import.previous.as_ref());
        if previous != self.stored_undo.as_ref() {
            records.write_scratch(&format_undo_key(self.binding.key()), previous.map(Submission::to_json).as_deref());
            self.stored_undo = previous.cloned();
        }
    }

    /// Records a change by the student, which undoing an earlier import must not revert.
    pub fn mark_edited(&mut self) {
        self.has_edits = true;
        self.forget_import_undo();
    }

    /// Imports `copy` into the `displayed` work: fills the blank answers, and lists the others that differ.
    /// A blank in `copy` never replaces an answer.
    ///
    /// If `may_submit`, a submission that then equals the work is restored as submitted.
    pub fn import(
        &mut self,
        copy: &Submission,
        displayed: &Submission,
        may_submit: bool,
        now: Timestamp,
    ) -> Option<&mut WorkImport> {
        let questions = self.questions.as_ref()?;
        let saved_copy = SavedWork::from_submission(copy);
        let imported = saved_copy.to_submission(questions, &displayed.student);
        let mut conflicts = Vec::new();
        let mut has_changed = false;
        let mut has_further_answers = false;
        for (index, (answer, current)) in imported.answers.iter().zip(&displayed.answers).enumerate() {
            if answer.is_empty() {
                has_further_answers |= !current.is_empty();
                continue;
            }
            if answer == current {
                continue;
            }
            if current.is_empty() && !displayed.is_final {
                self.saved.set_answer(questions, index, answer, now);
                has_changed = true;
            } else {
                conflicts.push(index);
            }
        }
        self.saved.add_other_versions(&saved_copy, questions);
        if may_submit && imported.is_final && !displayed.is_final && conflicts.is_empty() && !has_further_answers {
            self.saved.submit(questions, now);
            has_changed = true;
        }
        let previous = has_changed.then(|| displayed.clone());
        Some(self.import.insert(WorkImport { imported, conflicts, previous, is_from_lms: false }))
    }

    /// Replaces the conflicting answers of the `displayed` work with the imported ones.
    pub fn accept_import(&mut self, displayed: &Submission, now: Timestamp) {
        let Some(mut import) = self.import.take() else { return };
        let mut work = Submission { is_final: false, ..displayed.clone() };
        for index in std::mem::take(&mut import.conflicts) {
            work.answers[index] = import.imported.answers[index].clone();
        }
        self.overwrite(displayed, &work, now);
        import.previous.get_or_insert_with(|| displayed.clone());
        self.import = Some(import);
    }

    /// Restores the work that the last import changed into the `displayed` work.
    pub fn undo_import(&mut self, displayed: &Submission, now: Timestamp) {
        // After a reload, another version of the assignment may be displayed.
        if let Some(previous) = self.import.take().and_then(|import| import.previous)
            && previous.fingerprints == displayed.fingerprints
        {
            self.overwrite(displayed, &previous, now);
        }
    }

    fn overwrite(&mut self, displayed: &Submission, work: &Submission, now: Timestamp) {
        let Some(questions) = &self.questions else { return };
        for (index, answer) in work.answers.iter().enumerate() {
            if displayed.answers.get(index) != Some(answer) {
                self.saved.set_answer(questions, index, answer, now);
            }
        }
        if work.is_final {
            self.saved.submit(questions, now);
        } else if displayed.is_final {
            self.saved.reopen(now);
        }
    }

    fn forget_import_undo(&mut self) {
        self.import.take_if(|import| import.conflicts.is_empty());
        if let Some(import) = &mut self.import {
            import.previous = None;
        }
    }
}

impl Record for SavedWork {
    fn encode(&self) -> String {
        self.to_json()
    }

    fn decode(text: &str) -> Option<SavedWork> {
        SavedWork::from_json(text)
    }

    fn merge(_: Option<&SavedWork>, mut local: SavedWork, stored: SavedWork) -> SavedWork {
        SavedWork::merge(&mut local, &stored);
        local
    }
}

impl Persistent for StudentWork {
    type Record = SavedWork;

    fn binding_mut(&mut self) -> &mut Binding<SavedWork> {
        &mut self.binding
    }

    fn to_record(&self) -> Option<SavedWork> {
        (!self.saved.is_empty()).then(|| self.saved.clone())
    }

    fn apply_record(&mut self, record: SavedWork) {
        SavedWork::merge(&mut self.saved, &record);
        self.has_external_change = true;
        self.forget_import_undo();
    }
}

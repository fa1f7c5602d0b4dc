//! Grading one submission against the version of the assignment that it answered.

use super::entry::{Entry, FileError};
use super::fingerprint::{ChoiceDigest, Detail, Fingerprint};
use super::graded_submission::{GradedSubmission, RejectionReason};
use super::versions::{KeyChange, KeyDecisions, Version};
use super::{Answer, Assignment, AssignmentInstance, InstanceGenerator, QuestionError, Submission};
use crate::sort::CompactSort;
use std::rc::Rc;

/// A version that the submission may have answered, judging by its multiple-choice questions.
struct Candidate {
    version: Rc<Version>,
    /// The submission's answers, with selected options renumbered for `version`.
    answers: Vec<Answer>,
    /// The number of multiple-choice questions whose text or options are not exactly those of `version`.
    inexact_count: usize,
    /// The uncertain key changes between the answered questions and `version`.
    key_changes: Vec<KeyChange>,
}

impl Candidate {
    fn new(
        version: &Rc<Version>,
        submission: &Submission,
        fingerprints: &[Fingerprint],
        decisions: &KeyDecisions,
    ) -> Candidate {
        let questions = &version.original.questions;
        let digests: Vec<Option<ChoiceDigest>> = questions
            .iter()
            .map(|question| Some(ChoiceDigest::new(&question.text, question.choice_options()?)))
            .collect();
        let mut candidate = Candidate {
            version: version.clone(),
            answers: submission.answers.clone(),
            inexact_count: 0,
            key_changes: Vec::new(),
        };
        for (index, (fingerprint, question)) in fingerprints.iter().zip(questions).enumerate() {
            let (Some(Detail::Choice(answered)), Some(known), Some(options)) =
                (&fingerprint.detail, &digests[index], question.choice_options())
            else {
                continue;
            };
            if answered.text == known.text && answered.options == known.options {
                continue;
            }
            candidate.inexact_count += 1;
            let Some(comparison) = answered.compare(&question.text, options) else { continue };
            candidate.answers[index] = comparison.map_answer(&submission.answers[index]);
            let is_moved =
                answered.text != known.text && digests.iter().flatten().any(|other| other.text == answered.text);
            if is_moved || !comparison.is_certain {
                let is_likely = comparison.is_likely_correction && !is_moved;
                candidate.key_changes.push(decisions.resolve_change(index, answered, known, is_likely));
            }
        }
        candidate
    }

    fn find_unapplied_change(&self) -> Option<&KeyChange> {
        self.key_changes.iter().find(|change| !change.is_applied)
    }
}

/// Returns `true` if the `answered` fingerprint fits `known`. [`Candidate::new`] compares the options.
fn is_same_instance(answered: &Fingerprint, known: &Fingerprint) -> bool {
    answered.base == known.base
        && match (&answered.detail, &known.detail) {
            (None, _) => true,
            (Some(Detail::Choice(answered)), Some(Detail::Choice(known))) => {
                answered.options.len() == known.options.len()
            }
            (answered, known) => answered == known,
        }
}

/// The resumable search for the version that one submission answered.
pub(super) struct GradingTask {
    entry: Rc<Entry>,
    submission: Submission,
    fingerprints: Vec<Fingerprint>,
    /// The untried candidates, best last.
    candidates: Vec<Candidate>,
    generator: Option<InstanceGenerator>,
    /// The instances generated so far for each version, which later candidates reuse.
    instance_sets: Vec<(Rc<Assignment>, AssignmentInstance)>,
    grades: Vec<Rc<GradedSubmission>>,
    /// Why the submission is not counted if `grades` stays empty.
    failure: Option<RejectionReason>,
}

impl GradingTask {
    /// `versions` is ordered oldest first, and ends with the current one.
    pub fn new(
        entry: Rc<Entry>,
        submission: Submission,
        versions: &[Rc<Version>],
        decisions: &KeyDecisions,
    ) -> GradingTask {
        let fingerprints: Vec<Fingerprint> =
            submission.fingerprints.iter().map(|text| Fingerprint::parse(text)).collect();
        // The current version is always tried, to name the question that differs.
        let mut candidates: Vec<Candidate> = versions
            .iter()
            .filter(|version| {
                Some(*version) == versions.last() || version.original.questions.len() == fingerprints.len()
            })
            .map(|version| Candidate::new(version, &submission, &fingerprints, decisions))
            .collect();
        candidates.compact_sort_by_key(|candidate| {
            let difference = (candidate.key_changes.len(), candidate.inexact_count);
            (std::cmp::Reverse(difference), candidate.version.is_published, candidate.version.number)
        });
        GradingTask {
            entry,
            submission,
            fingerprints,
            candidates,
            generator: None,
            instance_sets: Vec::new(),
            grades: Vec::new(),
            failure: None,
        }
    }

    /// Tries one question instance. Returns `None` until the task is finished.
    ///
    /// The result has several grades if the fingerprints fit several versions that score the answers differently.
    pub fn advance(&mut self) -> Option<Result<Vec<Rc<GradedSubmission>>, RejectionReason>> {
        let Some(candidate) = self.candidates.last() else { return Some(self.take_result()) };
        let generator = self.generator.get_or_insert_with(|| {
            InstanceGenerator::new(&candidate.version.corrected, &self.submission.student)
                .with_other_versions(self.instance_sets.clone())
        });
        let instances = generator.advance()?;
        self.generator = None;
        let candidate = self.candidates.pop()?;
        self.try_candidate(candidate, instances);
        None
    }

    fn try_candidate(&mut self, candidate: Candidate, instances: Result<AssignmentInstance, (usize, QuestionError)>) {
        let instances = match instances {
            Ok(instances) => instances,
            Err((question, error)) => {
                self.failure.get_or_insert(RejectionReason::InvalidQuestion(question, error));
                return;
            }
        };
        self.instance_sets.push((candidate.version.corrected.clone(), instances.clone()));
        let mut submission =
            Submission::new(&self.submission.assignment_id, self.submission.student.clone(), &instances);
        let known: Vec<Fingerprint> = submission.fingerprints.iter().map(|text| Fingerprint::parse(text)).collect();
        let pairs = || self.fingerprints.iter().zip(&known);
        let same_count = pairs().take_while(|(answered, known)| is_same_instance(answered, known)).count();
        let is_exact = pairs().all(|(answered, known)| answered.detail.is_some() || known.detail.is_none());
        let student = submission.student.id().to_owned();
        if same_count < known.len().max(self.fingerprints.len()) {
            if matches!(self.failure, None | Some(RejectionReason::InvalidQuestion(..))) {
                self.failure = Some(RejectionReason::OtherVersion { student, question: same_count });
            }
            return;
        }
        if let Some(change) = candidate.find_unapplied_change() {
            self.failure = Some(RejectionReason::ChangedKey { student, change: change.clone() });
            self.candidates.clear();
            return;
        }
        // Unpublished candidates come last, and no student can have answered one.
        if is_exact || candidate.version.is_published {
            self.candidates.retain(|other| !is_exact && other.version.is_published);
        }
        submission.answers = candidate.answers;
        submission.is_final = self.submission.is_final;
        let mut grade = GradedSubmission::new(&self.entry, submission, candidate.version, &instances);
        grade.key_changes.extend(candidate.key_changes);
        self.grades.push(grade.into());
    }

    fn take_result(&mut self) -> Result<Vec<Rc<GradedSubmission>>, RejectionReason> {
        let mut grades = std::mem::take(&mut self.grades);
        let Some(first) = grades.first() else {
            return Err(self.failure.take().unwrap_or(RejectionReason::File(FileError::NotASubmission)));
        };
        if grades.iter().all(|grade| grade.points == first.points && grade.max_points() == first.max_points()) {
            grades.truncate(1);
        }
        grades.reverse();
        Ok(grades)
    }
}

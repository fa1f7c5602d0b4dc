//! The versions of one assignment, each with the corrections that later versions make to it.
//!
//! Only points, wording and multiple-choice keys are carried back. Any other change makes a different question.

use super::fingerprint::{ChoiceDigest, pair_indices};
use super::questions::QuestionType;
use super::questions::choice::Options;
use super::text_similarity::{is_clarification, is_equal_ignoring_typos};
use super::{Assignment, LocalizedText, Question};
use crate::i18n::Message;
use crate::rng::compute_digest;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A multiple-choice key that changed together with the wording, so that it may or may not be a correction.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyChange {
    /// The index of the question in the version that the student answered.
    pub question: usize,
    /// Identifies the old and the new wording.
    pub id: String,
    /// Whether the new key is used.
    pub is_applied: bool,
}

impl KeyChange {
    /// Returns a description of this change, which affects `submission_count` submissions.
    pub fn message(&self, submission_count: usize) -> Message {
        let key = if self.is_applied { "hw.key_change.applied" } else { "hw.key_change.not_applied" };
        Message::new(key).with("question", self.question + 1).count(submission_count)
    }
}

/// The instructor's decisions on [`KeyChange`]s: `true` if the question was reworded, and `false` if it was replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyDecisions {
    pub by_id: BTreeMap<String, bool>,
    pub by_question: BTreeMap<usize, bool>,
}

impl KeyDecisions {
    /// Returns the change from `old` to `new` at index `question`. Without a decision, `is_applied_by_default` applies.
    pub(super) fn resolve_change(
        &self,
        question: usize,
        old: &ChoiceDigest,
        new: &ChoiceDigest,
        is_applied_by_default: bool,
    ) -> KeyChange {
        let digests = [old, new].into_iter().flat_map(|choice| choice.options.iter().chain([&choice.text]));
        let id = format!("{:016x}", compute_digest(digests.map(u16::to_string)));
        let decision = self.by_id.get(&id).or(self.by_question.get(&question));
        KeyChange { question, is_applied: decision.copied().unwrap_or(is_applied_by_default), id }
    }
}

/// Every known version of one assignment.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionHistory {
    /// Oldest first. It may include `current`.
    pub earlier: Vec<Rc<Assignment>>,
    /// The version whose points, wording and keys are correct.
    pub current: Rc<Assignment>,
    /// `false` if `current` is a draft that no student has received.
    pub is_current_published: bool,
}

#[derive(Debug, PartialEq)]
pub struct Version {
    /// Counted from 1, in the order of first publication.
    pub number: usize,
    /// Identifies the content of `original`.
    pub id: String,
    pub original: Rc<Assignment>,
    /// `original` with the corrections of all later versions.
    pub corrected: Rc<Assignment>,
    pub is_published: bool,
    pub key_changes: Vec<KeyChange>,
}

impl VersionHistory {
    /// Returns the distinct versions, oldest first and ending with `current`.
    pub(super) fn apply_corrections(&self, decisions: &KeyDecisions) -> Vec<Rc<Version>> {
        let mut originals: Vec<&Rc<Assignment>> = Vec::new();
        let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
        let compute_id = |assignment: &Assignment| format!("{:016x}", compute_digest([assignment.to_json()]));
        for assignment in self.earlier.iter().chain([&self.current]) {
            let next_number = numbers.len() + 1;
            numbers.entry(compute_id(assignment)).or_insert(next_number);
            originals.retain(|other| *other != assignment);
            originals.push(assignment);
        }
        let mut versions = Vec::new();
        for (index, &original) in originals.iter().enumerate() {
            let mut corrected = Assignment::clone(original);
            let mut key_changes = Vec::new();
            for later in &originals[index + 1..] {
                correct_assignment(&mut corrected, later, decisions, &mut key_changes);
            }
            key_changes.dedup();
            let id = compute_id(original);
            versions.push(Rc::new(Version {
                number: numbers[&id],
                id,
                original: original.clone(),
                corrected: corrected.into(),
                is_published: self.is_current_published || self.earlier.contains(original),
                key_changes,
            }));
        }
        versions
    }
}

impl Question {
    /// Returns `true` if `self` and `other` differ at most in `points` and `text`.
    pub(super) fn has_same_task(&self, other: &Question) -> bool {
        self.question_type == other.question_type
            && *self == Question { points: self.points, text: self.text.clone(), ..other.clone() }
    }

    pub(super) fn choice_options(&self) -> Option<&Options> {
        match &self.question_type {
            QuestionType::Choice(options) => Some(options),
            _ => None,
        }
    }
}

/// Returns, for each option of `old`, the index of the option of `new` that has the same text but for typos.
fn pair_options(old: &Options, new: &Options) -> Vec<Option<usize>> {
    let mut pairs = vec![None; old.texts.len()];
    pair_indices(&mut pairs, new.texts.len(), |source, target| old.texts[source].0 == new.texts[target].0);
    pair_indices(&mut pairs, new.texts.len(), |source, target| {
        is_equal_ignoring_typos(&old.texts[source].0, &new.texts[target].0)
    });
    pairs
}

/// Returns the number of options that `old` and `new` share, or `None` unless both are multiple choices on one problem.
fn count_shared_options(old: &Question, new: &Question) -> Option<usize> {
    let pairs = pair_options(old.choice_options()?, new.choice_options()?);
    let has_same_problem = old.has_same_task(&Question { question_type: old.question_type.clone(), ..new.clone() });
    has_same_problem.then(|| pairs.iter().flatten().count())
}

/// Returns, for each question of `old`, the index of the question of `new` that is a revision of it.
fn pair_questions(old: &[Question], new: &[Question]) -> Vec<Option<usize>> {
    let has_same_text = |source: usize, target: usize| is_equal_ignoring_typos(&old[source].text, &new[target].text);
    let count_shared = |source: usize, target: usize| count_shared_options(&old[source], &new[target]);
    let has_same_task = |source: usize, target: usize| match old[source].choice_options() {
        Some(options) => count_shared(source, target) == Some(options.texts.len()),
        None => old[source].has_same_task(&new[target]),
    };
    let mut pairs = vec![None; old.len()];
    let mut pair_where = |is_same: &dyn Fn(usize, usize) -> bool| pair_indices(&mut pairs, new.len(), is_same);
    pair_where(&|source, target| old[source].text == new[target].text && has_same_task(source, target));
    pair_where(&|source, target| has_same_text(source, target) && count_shared(source, target) > Some(0));
    pair_where(&has_same_task);
    pair_where(&|source, target| has_same_text(source, target) && count_shared(source, target).is_some());
    pair_where(&|source, target| source == target && count_shared(source, target) > Some(0));
    pairs
}

fn correct_assignment(old: &mut Assignment, new: &Assignment, decisions: &KeyDecisions, changes: &mut Vec<KeyChange>) {
    old.title.clone_from(&new.title);
    old.note.clone_from(&new.note);
    for (index, pair) in pair_questions(&old.questions, &new.questions).into_iter().enumerate() {
        let Some(new_index) = pair else { continue };
        let question = &mut old.questions[index];
        let revision = &new.questions[new_index];
        question.points = revision.points;
        match (&mut question.question_type, &revision.question_type) {
            (QuestionType::Choice(options), QuestionType::Choice(new_options)) => {
                let choice = Choice { index, text: &mut question.text, options };
                changes.extend(choice.correct(&revision.text, new_options, decisions));
            }
            _ => question.text.clone_from(&revision.text),
        }
    }
}

/// A multiple-choice question that is being corrected. Its options keep their order.
struct Choice<'a> {
    index: usize,
    text: &'a mut LocalizedText,
    options: &'a mut Options,
}

impl Choice<'_> {
    /// Returns the key in which each option that has an index in `pairs` is as correct as that option of `new`.
    ///
    /// Returns the present key if that would move the key to or from an option that only one version has.
    fn map_key(&self, pairs: &[Option<usize>], new: &Options) -> Vec<bool> {
        let old_key = self.options.texts.iter().map(|(_, is_correct)| *is_correct);
        let map_flag = |(is_correct, pair): (bool, &Option<usize>)| pair.map_or(is_correct, |index| new.texts[index].1);
        let key: Vec<bool> = old_key.clone().zip(pairs).map(map_flag).collect();
        let correct_count = key.iter().filter(|&&is_correct| is_correct).count();
        if correct_count == new.texts.iter().filter(|(_, is_correct)| *is_correct).count() {
            return key;
        }
        old_key.collect()
    }

    /// Takes over the wording and key of a later version. Returns the key change if its meaning is uncertain.
    fn correct(self, new_text: &LocalizedText, new: &Options, decisions: &KeyDecisions) -> Option<KeyChange> {
        // A draft is incomplete while it is being edited.
        if new_text.is_empty() || new.validate().is_err() {
            return None;
        }
        let same_pairs = pair_options(self.options, new);
        let mut all_pairs = same_pairs.clone();
        if all_pairs.len() == new.texts.len() {
            pair_indices(&mut all_pairs, new.texts.len(), |_, _| true);
        }
        let is_text_reworded = is_clarification(self.text, new_text);
        let old_key = self.map_key(&vec![None; same_pairs.len()], new);
        let key_if_reworded = self.map_key(&all_pairs, new);
        let key_of_same_options = self.map_key(&same_pairs, new);
        let key_if_replaced =
            if is_equal_ignoring_typos(self.text, new_text) { &key_of_same_options } else { &old_key };

        let mut change = None;
        if key_if_reworded != *key_if_replaced {
            let old_digest = ChoiceDigest::new(self.text, self.options);
            let is_likely = is_text_reworded && key_if_reworded == key_of_same_options;
            change =
                Some(decisions.resolve_change(self.index, &old_digest, &ChoiceDigest::new(new_text, new), is_likely));
        }
        let is_applied = change.as_ref().map(|change| change.is_applied);
        let (pairs, key) =
            if is_applied == Some(true) { (&all_pairs, &key_if_reworded) } else { (&same_pairs, key_if_replaced) };
        if is_applied.unwrap_or(is_text_reworded) {
            self.text.clone_from(new_text);
        }
        for (index, (text, is_correct)) in self.options.texts.iter_mut().enumerate() {
            *is_correct = key[index];
            if let Some(new_index) = pairs[index] {
                text.clone_from(&new.texts[new_index].0);
            }
        }
        change
    }
}

/// Returns `true` if `draft` corrects a question of `published` that has no revision in `edited`.
pub fn discards_correction(published: &Assignment, draft: &Assignment, edited: &Assignment) -> bool {
    let draft_indices = pair_questions(&published.questions, &draft.questions);
    let edited_indices = pair_questions(&published.questions, &edited.questions);
    published.questions.iter().enumerate().any(|(index, question)| {
        let is_corrected = draft_indices[index].is_some_and(|draft_index| draft.questions[draft_index] != *question);
        is_corrected && edited_indices[index].is_none()
    })
}

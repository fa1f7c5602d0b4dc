//! Grades a student's steps by replaying their selections in a real search, so that each error is penalized once.

use super::open_diff::{Mismatch, OpenDiff};
use super::{AnswerEntry, OpenEntry, SearchVariant, Stepper};
use crate::homework::{Correctness, Grade, GradedPart, ParsedName};
use crate::i18n::Message;
use crate::search::{Algorithm, Cost, Measure, NodeId, SelectionOutcome};
use crate::trace::ChoicePoints;

/// A name is ambiguous if its state is on OPEN twice. At most this many interpretations of a trace are tried.
const MAX_INTERPRETATIONS: usize = 256;

/// What the student has to write for each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceDetail {
    /// Only the selected nodes. Skipped nodes are omitted, and the goal is optional.
    Order,
    /// Each selected node, and the successors that it adds to OPEN.
    Tree,
    /// Each selected node, and all of OPEN.
    FullOpen,
}

#[derive(Clone, Debug)]
pub struct AnswerStep {
    pub name: ParsedName,
    /// The selected entry of the student's OPEN.
    pub selected_entry: Option<AnswerEntry>,
    /// The student's OPEN after the step.
    pub open: Vec<AnswerEntry>,
}

pub struct AnswerTrace {
    pub detail: TraceDetail,
    pub steps: Vec<AnswerStep>,
}

impl AnswerTrace {
    /// Grades the trace against `variant` and diagnoses misconceptions. `max_score` is the score of the answer key.
    pub fn grade(&self, variant: &SearchVariant, max_score: u32) -> Grade {
        let mut grade = self.grade_steps(variant, max_score);
        if !grade.is_perfect() && !self.steps.is_empty() {
            grade.misconceptions =
                variant.find_misconceptions(|mistaken_variant| self.is_produced_by(mistaken_variant));
        }
        grade
    }

    /// As [`AnswerTrace::grade`], but without diagnosing misconceptions.
    pub fn grade_steps(&self, variant: &SearchVariant, max_score: u32) -> Grade {
        let mut best = Grade::default();
        for grade in ChoicePoints::explore_all(|choice_points| self.replay(variant, choice_points, Some(max_score)))
            .take(MAX_INTERPRETATIONS)
            .flatten()
        {
            if grade.is_perfect() {
                return grade;
            }
            if best.possible == 0 || grade.is_better_than(&best) {
                best = grade;
            }
        }
        best
    }

    /// Returns `true` if the trace is a complete and correct run of `variant`.
    fn is_produced_by(&self, variant: &SearchVariant) -> bool {
        ChoicePoints::explore_all(|choice_points| self.replay(variant, choice_points, None))
            .take(MAX_INTERPRETATIONS)
            .flatten()
            .any(|grade| grade.is_perfect())
    }

    /// Returns the node that `variant` selects after these steps, or `None` if the search has ended.
    pub fn find_next_entry(&self, variant: &SearchVariant) -> Option<OpenEntry> {
        let mut grader = TraceGrader::new(self.detail, variant)?;
        for (step, answer_step) in self.steps.iter().enumerate() {
            grader.grade_step(step, answer_step, &mut ChoicePoints::default());
        }
        grader.skip_closed_duplicates();
        if grader.stepper.is_finished() {
            return None;
        }
        grader.stepper.list_choices(&[]).first().copied()
    }

    /// Grades the interpretation that `choice_points` selects.
    ///
    /// If `max_score` is `None`, returns `None` at the first error.
    fn replay(
        &self,
        variant: &SearchVariant,
        choice_points: &mut ChoicePoints,
        max_score: Option<u32>,
    ) -> Option<Grade> {
        let mut grader = TraceGrader::new(self.detail, variant)?;
        for (step, answer_step) in self.steps.iter().enumerate() {
            grader.grade_step(step, answer_step, choice_points);
            if max_score.is_none() && grader.grade.earned < grader.grade.possible {
                return None;
            }
        }
        grader.skip_closed_duplicates();
        let TraceGrader { stepper, mut grade, .. } = grader;
        let lacks_only_goal =
            self.detail == TraceDetail::Order && stepper.list_choices(&[]).iter().any(OpenEntry::is_goal);
        if !(stepper.is_finished() || lacks_only_goal) || self.steps.is_empty() {
            let part =
                GradedPart::new(self.steps.len(), Correctness::Missing).with_note(Message::new("hw.note.not_over"));
            grade.add_part(part, max_score?.saturating_sub(grade.possible).max(1));
        }
        // An error may shorten the search, but a short route to the goal must not earn most of the credit.
        if !grade.is_perfect() {
            grade.possible = grade.possible.max((2 * max_score?).div_ceil(3));
        }
        Some(grade)
    }
}

struct TraceGrader<'a> {
    detail: TraceDetail,
    stepper: Stepper<'a>,
    student_open: Vec<AnswerEntry>,
    /// The nodes that should have been selected earlier and were not.
    overlooked: Vec<NodeId>,
    has_passed_end: bool,
    grade: Grade,
}

impl<'a> TraceGrader<'a> {
    fn new(detail: TraceDetail, variant: &'a SearchVariant) -> Option<TraceGrader<'a>> {
        let stepper = Stepper::new(variant)?;
        let student_open = if detail == TraceDetail::Order {
            Vec::new()
        } else {
            stepper.open().iter().map(AnswerEntry::from).collect()
        };
        Some(TraceGrader {
            detail,
            stepper,
            student_open,
            overlooked: Vec::new(),
            has_passed_end: false,
            grade: Grade::default(),
        })
    }

    /// For [`TraceDetail::Order`], selects the nodes that the rules discard on selection, which answers omit.
    fn skip_closed_duplicates(&mut self) {
        while self.detail == TraceDetail::Order
            && !self.stepper.is_finished()
            && let Some(entry) =
                self.stepper.list_choices(&self.overlooked).iter().find(|entry| self.stepper.is_skipped(entry))
        {
            self.stepper.select(entry.id);
        }
    }

    fn expected_open(&self) -> Vec<AnswerEntry> {
        self.stepper.open().iter().map(AnswerEntry::from).collect()
    }

    fn grade_step(&mut self, step: usize, answer_step: &AnswerStep, choice_points: &mut ChoicePoints) {
        self.skip_closed_duplicates();
        let create_part = |correctness, key| {
            GradedPart::new(step, correctness)
                .with_note(Message::new(key).with("name", &answer_step.name.text))
                .with_state(answer_step.name.state)
        };
        if self.stepper.is_finished() {
            let run = self.stepper.run();
            let unselected = run.solutions().first().filter(|&&goal| run.open_interval(goal).removed_at.is_none());
            let is_goal = unselected.is_some_and(|&goal| Some(run.state(goal)) == answer_step.name.state);
            let (correctness, weight) = if self.has_passed_end {
                (Correctness::FollowThrough, 0)
            } else if is_goal {
                (Correctness::Correct, 0)
            } else {
                (Correctness::Incorrect, 1)
            };
            self.has_passed_end |= correctness == Correctness::Incorrect;
            self.grade.add_part(create_part(correctness, "hw.note.already_over"), weight);
            return;
        }
        let choices = self.stepper.list_choices(&[]);
        let is_best_in_student_open = self.is_best_in_student_open(answer_step, &choices);
        match self.resolve_entry(answer_step, &choices, choice_points) {
            Some(entry) => {
                let remaining_choices = self.stepper.list_choices(&self.overlooked);
                let correctness = if choices.contains(&entry) {
                    Correctness::Correct
                } else if is_best_in_student_open || remaining_choices.contains(&entry) {
                    Correctness::FollowThrough
                } else {
                    self.overlooked.extend(remaining_choices.iter().map(|entry| entry.id));
                    Correctness::Incorrect
                };
                self.grade.add_part(create_part(correctness, "hw.note.not_next"), 1);
                self.expand(step, answer_step, entry);
            }
            // The search cannot replay this selection, so the step has weight 0.
            None if is_best_in_student_open => {
                self.grade.add_part(GradedPart::new(step, Correctness::FollowThrough), 0)
            }
            None if answer_step.name.state.is_none() => {
                self.grade.add_part(create_part(Correctness::Incorrect, "hw.note.unknown"), 1)
            }
            None => self.grade.add_part(create_part(Correctness::Incorrect, "hw.note.not_on_open"), 1),
        }
        self.student_open.clone_from(&answer_step.open);
    }

    /// Returns the node of the expected OPEN to which `answer_step` refers.
    fn resolve_entry(
        &self,
        answer_step: &AnswerStep,
        choices: &[OpenEntry],
        choice_points: &mut ChoicePoints,
    ) -> Option<OpenEntry> {
        let mut entries: Vec<OpenEntry> = self.stepper.open().to_vec();
        entries.retain(|entry| Some(entry.state) == answer_step.name.state);
        let mut prefer = |predicate: &dyn Fn(&OpenEntry) -> bool| {
            let has_match = entries.iter().any(predicate);
            entries.retain(|entry| !has_match || predicate(entry));
            has_match
        };
        prefer(&|entry| !self.stepper.is_skipped(entry) || self.detail != TraceDetail::Order);
        prefer(&|entry| answer_step.selected_entry == Some(entry.into()));
        prefer(&|entry| answer_step.selected_entry.is_some_and(|selected| selected.parent == entry.parent));
        let is_allowed = prefer(&|entry| choices.contains(entry));
        entries.get(if is_allowed { choice_points.choose(entries.len()) } else { 0 }).copied()
    }

    /// Returns `true` if an earlier error in the student's OPEN made the node of `answer_step` appear to be the best.
    fn is_best_in_student_open(&self, answer_step: &AnswerStep, choices: &[OpenEntry]) -> bool {
        let Some(selected @ AnswerEntry { value: Some(value), .. }) = answer_step.selected_entry else { return false };
        let has_earlier_error = !self.expected_open().contains(&selected)
            || choices.iter().any(|entry| !self.student_open.contains(&entry.into()));
        let mut values = self.student_open.iter().filter_map(|entry| entry.value);
        let is_depth_first = self.stepper.variant.scenario.strategy.algorithm == Algorithm::Dfs;
        has_earlier_error && values.all(|other| if is_depth_first { other <= value } else { other >= value })
    }

    fn expand(&mut self, step: usize, answer_step: &AnswerStep, entry: OpenEntry) {
        let mut expected_before = self.expected_open();
        AnswerEntry::from(&entry).remove_from(&mut expected_before);
        if let Some(selected) = answer_step.selected_entry {
            selected.remove_from(&mut self.student_open);
        }
        if self.stepper.select(entry.id).is_none_or(|outcome| outcome == SelectionOutcome::Goal)
            || self.detail == TraceDetail::Order
        {
            return;
        }
        let accumulates = self.stepper.variant.scenario.strategy.algorithm.key() != Measure::H;
        let value_error = match answer_step.selected_entry {
            Some(AnswerEntry { value: Some(value), .. }) if accumulates => value.checked_sub(entry.value),
            _ => None,
        };
        let diff = OpenDiff {
            actual_before: &self.student_open,
            actual_after: &answer_step.open,
            expected_before: &expected_before,
            expected_after: &self.expected_open(),
            expanded: entry.state,
            successors: &self.stepper.list_successors(),
            value_error: value_error.unwrap_or(Cost::ZERO),
            can_redirect: self.detail == TraceDetail::FullOpen,
        };
        let part = match diff.compare() {
            Ok(is_equal) => {
                GradedPart::new(step, if is_equal { Correctness::Correct } else { Correctness::FollowThrough })
            }
            Err((mismatch, state)) => {
                let (key, error_state) = match (mismatch, state) {
                    (Mismatch::Missing, _) => ("hw.note.lacks", entry.state),
                    (_, None) => ("hw.note.unknown_entry", entry.state),
                    (Mismatch::Extra, Some(state)) => ("hw.note.extra", state),
                    (Mismatch::Value, Some(state)) => ("hw.note.value", state),
                    (Mismatch::Parent, Some(state)) => ("hw.note.parent", state),
                };
                let note = Message::new(key).with("name", self.stepper.variant.problem().short_name(error_state));
                GradedPart::new(step, Correctness::Incorrect).with_note(note).with_state(Some(error_state))
            }
        };
        self.grade.add_part(part, 1);
    }
}

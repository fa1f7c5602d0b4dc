//! The first step at which two runs differ, and why they do.

use super::prefix_with_run;
use crate::i18n::{Message, format_count};
use crate::narration::Narrator;
use crate::problems::AnyProblem;
use crate::scenario::{describe_scenario_error, find_run_error};
use crate::search::{
    GoalTest, NodeId, SelectionOutcome, StateId, Status, Step, StopReason, SuccessorOutcome, Timeline,
};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub step: Step,
    /// The first run, and the first that differs from it.
    pub runs: [usize; 2],
    /// The node that each selects, or `None` if it has stopped.
    pub selected: [Option<NodeId>; 2],
    /// Describes both selections.
    pub description: Message,
    /// Why each differs from the other. A run that continues has no reason if the other has stopped.
    pub reasons: Vec<Message>,
}

/// One of the two runs at the step where they diverge.
#[derive(Clone, Copy)]
struct RunAtDivergence<'a> {
    run_index: usize,
    narrator: Narrator<'a>,
    step: Step,
    selected: Option<NodeId>,
}

impl Divergence {
    /// Returns the divergence of `runs` at `step`, if any. They must have selected the same states at every earlier
    /// step.
    /// A run that continued past its recording is not compared there, since its selections are unknown.
    pub(super) fn find_at_step(problems: &[AnyProblem], runs: &[Rc<dyn Timeline>], step: Step) -> Option<Divergence> {
        let known_runs =
            runs.iter().enumerate().filter(|(_, run)| step <= run.step_count() || !run.is_recording_truncated());
        let mut sides = known_runs.map(|(run_index, run)| {
            let taken = (step <= run.step_count()).then(|| run.step_record(step)).flatten().map(|record| record.node);
            RunAtDivergence { run_index, narrator: Narrator::new(&**run, &problems[run_index]), step, selected: taken }
        });
        let first = sides.next()?;
        let other = sides.find(|other| other.state() != first.state())?;
        let what = Message::new("comparison.part").with("step", format_count(step.0));
        Some(Divergence {
            step,
            runs: [first.run_index, other.run_index],
            selected: [first.selected, other.selected],
            description: what
                .with_message("one", first.describe_selection())
                .with_message("other", other.describe_selection()),
            reasons: [first.reason(other), other.reason(first)].into_iter().flatten().collect(),
        })
    }

    /// Describes both selections and their reasons.
    pub fn message(&self) -> Message {
        Message::joined([&self.description].into_iter().chain(&self.reasons).cloned().collect(), "join.sentences")
    }
}

impl RunAtDivergence<'_> {
    fn state(self) -> Option<StateId> {
        self.selected.map(|id| self.narrator.run.state(id))
    }

    fn describe_selection(self) -> Message {
        let describe_selection = match self.state() {
            Some(state) => Message::new("comparison.part.takes").with("name", self.narrator.format_state(state)),
            None => Message::new("comparison.part.stopped"),
        };
        describe_selection.with("run", self.run_index + 1)
    }

    fn reason(self, other: RunAtDivergence) -> Option<Message> {
        let run = self.narrator.run;
        let expected_node = other.selected?;
        let state = other.narrator.run.state(expected_node);
        let generated_at = other.narrator.run.open_interval(expected_node).generated_at;
        let message = match run.stop_reason().filter(|_| self.selected.is_none()) {
            None
            | Some(
                StopReason::OpenEmpty | StopReason::NoPath | StopReason::InvalidPath | StopReason::TraceInterrupted,
            ) => self.explain_not_selected(state, generated_at, other)?,
            Some(StopReason::Goal) if run.frontiers(Step::START).is_some() => Message::new("comparison.part.met"),
            Some(StopReason::Goal) => {
                let goal = self.narrator.format_state(run.state(*run.solutions().first()?));
                let tests_early = run.config().rules.goal_test != GoalTest::Selection;
                Message::new(if tests_early { "comparison.part.early_goal" } else { "comparison.part.goal" })
                    .with("name", goal)
            }
            Some(StopReason::Budget) => Message::new("comparison.part.budget").count(run.totals().selected),
            Some(StopReason::MemoryLimit) => Message::new("comparison.part.full"),
            Some(StopReason::AwaitingPick) => Message::new("comparison.part.no_pick"),
            Some(StopReason::InvalidPick(_) | StopReason::Overflow | StopReason::Irreversible) => {
                describe_scenario_error(&find_run_error(run)?)
            }
        };
        Some(prefix_with_run(self.run_index, message))
    }

    /// Explains why this run does not select `state`, whose node `other` generated at step `generated_at`.
    fn explain_not_selected(self, state: StateId, generated_at: Step, other: RunAtDivergence) -> Option<Message> {
        let run = self.narrator.run;
        let before = self.step.previous();
        let newest = (0..run.counts(before).nodes as usize).rev().map(NodeId::new).find(|&id| run.state(id) == state);
        let mut open = newest.map_or_else(Vec::new, |id| run.duplicates(id, before));
        open.retain(|&id| run.node(id, before).status == Status::Open);
        run.sort(before, &mut open);
        let both_use_open_closed =
            [self, other].iter().all(|side| side.narrator.run.config().strategy.algorithm.uses_open_closed());
        Some(match open.first() {
            Some(&first) => self.narrator.explain_wrong_guess(first, self.step),
            // Only searches with one OPEN list generate the same nodes by selecting the same states.
            None if !both_use_open_closed => self.selected.map(|_| self.narrator.describe_step(self.step))?,
            None => self
                .explain_absence(state, generated_at)
                .with("name", other.narrator.format_state(state))
                .with("step", format_count(generated_at.0)),
        })
    }

    /// Explains why `state` is not on OPEN. Both runs selected the same state at step `generated_at`, so that step's
    /// record says.
    fn explain_absence(self, state: StateId, generated_at: Step) -> Message {
        let run = self.narrator.run;
        let Some(record) = run.step_record(generated_at) else { return Message::new("comparison.absent.taken") };
        let mut outcomes = run
            .successors(generated_at)
            .into_iter()
            .filter(|successor| successor.state == state)
            .map(|successor| successor.outcome);
        let dropped = outcomes.clone().all(|outcome| !outcome.is_generated());
        let key = match (record.outcome, outcomes.next().filter(|_| dropped)) {
            (SelectionOutcome::AtBound, _) => "comparison.absent.at_bound",
            (SelectionOutcome::Skipped, _) => "comparison.absent.skipped",
            (_, Some(SuccessorOutcome::Ancestor(_))) => "comparison.absent.ancestor",
            (_, Some(SuccessorOutcome::DuplicateOnClosed(_))) => "comparison.absent.known_closed",
            (_, Some(SuccessorOutcome::DuplicateOnOpen(_))) => "comparison.absent.known_open",
            (_, Some(SuccessorOutcome::NoBetterThanClosed(_))) => "comparison.absent.no_better_closed",
            (_, Some(SuccessorOutcome::NoBetterThanOpen(_))) => "comparison.absent.no_better_open",
            (_, Some(SuccessorOutcome::Redirects(_))) => "comparison.absent.redirected",
            _ => "comparison.absent.taken",
        };
        Message::new(key).with("parent", self.narrator.format_state(run.state(record.node)))
    }
}

//! Splits a step into one sub-step per pseudocode line.

use super::{Procedure, Role};
use crate::i18n::Message;
use crate::narration::successors::{OutcomeCategory, SuccessorCase};
use crate::narration::{MAX_NAMED_NODES, Narrator, bidirectional, join_sentences, join_with_and, pruning};
use crate::search::{Direction, GoalTest, SelectionOutcome, Step, StepRecord, StopReason, SuccessorOutcome, Timeline};

/// The progress of a step after one pseudocode line has executed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineStep {
    /// An index into [`Procedure::lines`].
    pub line: usize,
    /// Whether the step has pruned OPEN or popped the stack.
    pub cleared: bool,
    /// Whether the step's node has left OPEN. Always `false` at step 0.
    pub taken: bool,
    /// How many of the step's successors have been processed.
    pub successors: usize,
    /// How many of the step's changes have been applied.
    pub changes: usize,
    /// Whether the search ends on this line.
    pub ends: bool,
    pub sentence: Message,
}

/// Collects the [`LineStep`]s of one step.
pub(super) struct LineStepRecorder<'a> {
    pub procedure: &'a Procedure,
    pub narrator: &'a Narrator<'a>,
    pub step: Step,
    line_steps: Vec<LineStep>,
}

impl Procedure {
    /// Returns the line steps of `step` in execution order. There is at least one, and the last completes the step.
    pub fn line_steps(&self, narrator: &Narrator, step: Step) -> Vec<LineStep> {
        let mut recorder = LineStepRecorder { procedure: self, narrator, step, line_steps: Vec::new() };
        match narrator.run.step_record(step) {
            Some(record) if narrator.algorithm().is_stack_based() => recorder.record_visit(&record),
            Some(record) => recorder.record_step(&record),
            None => recorder.record_initialization(),
        }
        if let Some(sentence) = bidirectional::describe_final_meeting(narrator, step) {
            recorder.record_termination(Role::HaveMet, sentence);
        }
        if let Some(sentence) = narrator.describe_exhaustion(step) {
            recorder.record_role(Role::Backtrack, Message::new("stack.emptied"));
            recorder.record_role(Role::HaveMet, bidirectional::describe_meeting_test(narrator, step));
            recorder.record_termination(Role::OpenIsEmpty, sentence);
        }
        recorder.line_steps
    }

    /// Returns the index of the most significant line of `step`.
    pub fn main_line(&self, run: &dyn Timeline, step: Step) -> usize {
        let solved_early = run.config().rules.goal_test != GoalTest::Selection && !run.solutions_at(step).is_empty();
        let role = match run.step_record(step).map(|record| record.outcome) {
            _ if step == run.step_count()
                && run.stop_reason() == Some(StopReason::Goal)
                && run.frontiers(step).is_some() =>
            {
                Role::HaveMet
            }
            None if solved_early => Role::StartIsGoal,
            None => Role::Start,
            Some(SelectionOutcome::Goal) => Role::IsGoal,
            Some(_) if run.selected_goal(step).is_some() => Role::IsGoal,
            Some(SelectionOutcome::AtBound) => Role::AtBound,
            Some(SelectionOutcome::Skipped) => return self.line(&[Role::Skip, Role::Prune]),
            Some(SelectionOutcome::Expanded) if run.config().strategy.algorithm.is_stack_based() => Role::Expand,
            Some(SelectionOutcome::Expanded)
                if run.incumbent_at(step).is_some_and(|best| best.step == u64::from(step.0)) =>
            {
                Role::Meet
            }
            Some(SelectionOutcome::Expanded)
                if run.pruned(step).last().is_some_and(|&id| run.open_interval(id).generated_at == step) =>
            {
                Role::LocalMinimum
            }
            Some(SelectionOutcome::Expanded) if solved_early => Role::ChildIsGoal,
            Some(SelectionOutcome::Expanded) => return self.line(Self::most_significant_roles(run, step)),
        };
        self.line(&[role])
    }

    fn most_significant_roles(run: &dyn Timeline, step: Step) -> &'static [Role] {
        let rank = |outcome| match outcome {
            SuccessorOutcome::Redirects(_) => (6, REDIRECT_ROLES),
            SuccessorOutcome::Reopens(_) => (5, roles_for_category(OutcomeCategory::Reopens)),
            SuccessorOutcome::Replaces(_) | SuccessorOutcome::ImprovesOnOpen(_) => {
                (4, roles_for_category(OutcomeCategory::Replaces))
            }
            SuccessorOutcome::New => (3, roles_for_category(OutcomeCategory::New)),
            SuccessorOutcome::Repeats(duplicate) => {
                (2, roles_for_category(OutcomeCategory::from_repeat(run, duplicate, step)))
            }
            SuccessorOutcome::DuplicateOnOpen(_) | SuccessorOutcome::NoBetterThanOpen(_) => {
                (1, roles_for_category(OutcomeCategory::KnownOnOpen))
            }
            SuccessorOutcome::DuplicateOnClosed(_) | SuccessorOutcome::NoBetterThanClosed(_) => {
                (1, roles_for_category(OutcomeCategory::KnownOnClosed))
            }
            SuccessorOutcome::Ancestor(_) => (0, roles_for_category(OutcomeCategory::Ancestor)),
        };
        let best =
            run.successors(step).into_iter().map(|successor| rank(successor.outcome)).max_by_key(|(rank, _)| *rank);
        best.map_or(&[Role::NoSuccessors, Role::Expand], |(_, roles)| roles)
    }
}

/// The lines that redirect the parent pointer of a successor on CLOSED, the most specific first.
const REDIRECT_ROLES: &[Role] = &[Role::NewPointer, Role::OnClosed];

/// Returns the roles of the lines that may handle `category`, the most specific first.
fn roles_for_category(category: OutcomeCategory) -> &'static [Role] {
    match category {
        OutcomeCategory::New => &[Role::New],
        OutcomeCategory::Ancestor | OutcomeCategory::Loop => &[Role::Ancestors, Role::Expand],
        OutcomeCategory::Replaces => &[Role::NewPointer, Role::OnOpen],
        // This is only the comparison: the pointer moves after the last successor, on a line of `REDIRECT_ROLES`.
        OutcomeCategory::Redirects => &[Role::Duplicates, Role::OnClosed],
        OutcomeCategory::Reopens => &[Role::BackToOpen, Role::OnClosed],
        OutcomeCategory::RepeatsOpen
        | OutcomeCategory::Outdoes
        | OutcomeCategory::NoBetterThanOpen
        | OutcomeCategory::KnownOnOpen => &[Role::OnOpen, Role::Duplicates, Role::New],
        OutcomeCategory::RepeatsClosed
        | OutcomeCategory::Overtaken
        | OutcomeCategory::NoBetterThanClosed
        | OutcomeCategory::KnownOnClosed => &[Role::OnClosed, Role::Duplicates],
    }
}

impl LineStepRecorder<'_> {
    /// Appends a line step for `line` with the same progress as the previous one.
    pub(super) fn record_line(&mut self, line: usize, sentence: Message) -> &mut LineStep {
        let progress = |last: &LineStep| (last.cleared, last.taken, last.successors, last.changes);
        let (cleared, taken, successors, changes) = self.line_steps.last().map(progress).unwrap_or_default();
        let index = self.line_steps.len();
        self.line_steps.push(LineStep { line, cleared, taken, successors, changes, ends: false, sentence });
        &mut self.line_steps[index]
    }

    /// Records the line with `role`, if the procedure has one.
    pub(super) fn record_role(&mut self, role: Role, sentence: Message) -> Option<&mut LineStep> {
        Some(self.record_line(self.procedure.find(role)?, sentence))
    }

    /// Records the test line `role`, after which `record` continues. `sentence` is used unless the
    /// line records a solution.
    pub(super) fn record_test_passed(&mut self, role: Role, record: &StepRecord, sentence: Message) {
        match self.narrator.describe_expanded_goal(self.step) {
            Some(solution) if role == Role::IsGoal => {
                let tested = Message::new("line_step.tested")
                    .with_message("node", self.narrator.describe_node(record.node, self.step));
                self.record_role(role, join_sentences([tested, solution]))
            }
            _ => self.record_role(role, sentence),
        };
    }

    fn record_termination(&mut self, role: Role, sentence: Message) {
        self.record_line(self.procedure.line(&[role]), sentence).ends = true;
    }

    fn record_initialization(&mut self) {
        let narrator = self.narrator;
        let starts = if narrator.algorithm().is_stack_based() {
            narrator.describe_stack_starts()
        } else {
            narrator.describe_starts()
        };
        self.record_role(
            Role::Start,
            join_sentences([starts].into_iter().chain(bidirectional::describe_meeting(narrator, self.step))),
        );
        if let Some(sentence) = self.narrator.describe_early_goal(self.step) {
            self.record_termination(Role::StartIsGoal, sentence);
            return;
        }
        self.record_role(
            Role::StartIsGoal,
            Message::new("line_step.start_no_goal").count(self.narrator.run.counts(self.step).open),
        );
        self.record_role(Role::EmptyClosed, Message::new("line_step.empty_closed"));
    }

    fn record_step(&mut self, record: &StepRecord) {
        let narrator = self.narrator;
        let step = self.step;
        let run = narrator.run;
        self.record_role(Role::HaveMet, bidirectional::describe_meeting_test(narrator, step.previous()));
        self.record_role(
            Role::OpenIsEmpty,
            Message::new("line_step.not_empty").count(run.counts(step.previous()).open),
        );
        let pruning_sentence =
            pruning::describe_pruning_by_name(narrator, step).unwrap_or(Message::new("line_step.narrow.none"));
        if let Some(line_step) = self.record_role(Role::PruneOpen, pruning_sentence) {
            line_step.cleared = true;
        }
        self.record_selection(record);
        let with_node = |key| Message::new(key).with_message("node", narrator.describe_node(record.node, step));
        let tests = [
            (SelectionOutcome::Skipped, Role::Skip, "line_step.not_skipped"),
            (SelectionOutcome::Goal, Role::IsGoal, "line_step.no_goal"),
            (SelectionOutcome::AtBound, Role::AtBound, "line_step.within_bound"),
        ];
        for (outcome, role, passed_key) in tests {
            if outcome == record.outcome {
                let sentence =
                    join_sentences([with_node("line_step.tested"), narrator.describe_no_successors(record, step)]);
                let line_step = self.record_line(self.procedure.line(&[role]), sentence);
                line_step.ends = outcome == SelectionOutcome::Goal && !run.config().all_solutions;
                return;
            }
            let bound = run.config().strategy.depth_bound.unwrap_or_default();
            let sentence =
                with_node(passed_key).with("depth", run.path_info(record.node, step).depth).with("bound", bound);
            self.record_test_passed(role, record, sentence);
        }
        let cases = narrator.classify_successors(step);
        let expanded = match run.direction(record.node) {
            Direction::Backward => with_node("line_step.meet.expand"),
            Direction::Forward => {
                with_node(if cases.is_empty() { "line_step.expand_none" } else { "line_step.expand" })
            }
        };
        let expanded = expanded.count(cases.len());
        let tests_before_expanding =
            self.procedure.find(Role::NoSuccessors).is_some_and(|test| test < self.expand_line());
        if !tests_before_expanding {
            self.record_role(Role::Expand, expanded.clone());
        }
        let answer = with_node(if cases.is_empty() { "line_step.barren" } else { "line_step.not_barren" });
        if self.record_role(Role::NoSuccessors, answer).is_some() && cases.is_empty() {
            return;
        }
        if tests_before_expanding {
            self.record_role(Role::Expand, expanded);
        }
        self.record_successors(record, &cases);
        self.record_completion(record);
    }

    fn expand_line(&self) -> usize {
        self.procedure.line(&[Role::Expand])
    }

    fn record_selection(&mut self, record: &StepRecord) {
        let narrator = self.narrator;
        let step = self.step;
        let name = narrator.describe_node(record.node, step.previous());
        let key = if record.outcome == SelectionOutcome::Skipped { "narration.took" } else { "line_step.closed" };
        let moved = Message::new(key).with_message("node", name.clone()).count(narrator.run.counts(step).selected);
        let reason = narrator.explain_selection(record.node, step);
        let (role, sentence) = match self.procedure.find(Role::Choose) {
            Some(choose) => {
                self.record_line(
                    choose,
                    join_sentences([Message::new("line_step.chosen").with_message("node", name), reason]),
                );
                (Role::Close, moved)
            }
            None => (Role::Take, join_sentences([moved, reason])),
        };
        self.record_line(self.procedure.line(&[role]), sentence).taken = true;
    }

    fn record_successors(&mut self, record: &StepRecord, cases: &[SuccessorCase]) {
        let narrator = self.narrator;
        let step = self.step;
        let kept = cases.iter().filter(|case| case.category < OutcomeCategory::Ancestor).map(|case| &case.successor);
        let with_key = |item| narrator.with_key(narrator.describe_successor(item), item.key);
        match kept.clone().count() {
            0 => None,
            1..=MAX_NAMED_NODES => self.record_role(
                Role::Evaluate,
                Message::new("line_step.evaluate").with_message("list", join_with_and(kept.map(with_key).collect())),
            ),
            count => self.record_role(Role::Evaluate, Message::new("line_step.evaluate_many").count(count)),
        };
        for case in cases {
            self.record_line(
                self.procedure.line(roles_for_category(case.category)),
                narrator.describe_pending_outcome(case, step),
            )
            .successors += 1;
        }
        for change in narrator.run.changes_at(step) {
            let is_successor = change.after.parent == Some(record.node);
            let line = self.procedure.line(if is_successor { REDIRECT_ROLES } else { &[Role::Propagate] });
            self.record_line(line, narrator.describe_change(change)).changes += 1;
        }
    }

    fn record_completion(&mut self, record: &StepRecord) {
        let narrator = self.narrator;
        let step = self.step;
        if let Some(sentence) = narrator.describe_early_goal(step) {
            self.record_termination(Role::ChildIsGoal, sentence);
            return;
        }
        let open = narrator.run.counts(step).open;
        let head = self.procedure.lines[self.procedure.head()].step;
        self.record_role(Role::ChildIsGoal, Message::new("line_step.no_child_goal"));
        self.record_role(Role::Reorder, Message::new("line_step.reorder").count(open));
        let climb_key = if record.children.is_empty() { "line_step.narrow.nowhere" } else { "line_step.narrow.climbs" };
        self.record_role(
            Role::LocalMinimum,
            pruning::describe_local_minimum(narrator, step).unwrap_or(Message::new(climb_key)),
        );
        self.record_role(
            Role::Meet,
            bidirectional::describe_meeting(narrator, step).unwrap_or(Message::new("line_step.meet.none")),
        );
        self.record_role(Role::Repeat, Message::new("line_step.repeat").with("head", head));
    }
}

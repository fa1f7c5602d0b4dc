//! Playback of a run: stepping by line, node or layer, and replaying a solution.

use super::{Explorer, SelectionTarget, StepUnit, View};
use crate::narration::LineStep;
use crate::scenario::Scenario;
use crate::search::{Algorithm, FrameData, NodeId, Progress, Step, StopReason, Timeline};

/// A sentinel for the last step of the run, however long that becomes.
pub(super) const END_STEP: Step = Step(u32::MAX);

/// Returns `true` if `step` is in the same layer of `run` as the previous step. Depending on the algorithm, a layer is
/// an iteration, a descent without backtracking, a depth or a priority.
fn continues_layer(run: &dyn Timeline, step: Step) -> bool {
    let selected_node = |step: Step| Some(run.node(run.step_record(step)?.node, step.previous()));
    let Some((previous, current)) = selected_node(step.previous()).zip(selected_node(step)) else { return false };
    match run.config().strategy.algorithm {
        algorithm if algorithm.is_iterative() => run.iteration_at(step.previous()) == run.iteration_at(step),
        algorithm if algorithm.is_stack_based() => current.parent == Some(previous.id),
        algorithm if algorithm.prunes_open() => current.depth == previous.depth,
        _ => current.key == previous.key,
    }
}

impl Explorer {
    /// Returns the step of the current frame.
    pub fn step(&self) -> Step {
        self.frame_data.step
    }

    /// Returns `true` in predict mode until playback reaches the last frame.
    pub fn hides_result(&self) -> bool {
        self.quiz.is_some() && !self.frame().is_some_and(|frame| frame.is_last())
    }

    /// Returns the goal node of the solution that is being replayed.
    pub fn replayed_goal(&self) -> Option<NodeId> {
        let run = self.run().ok().filter(|_| self.settings.view == View::Solution && !self.hides_result())?;
        run.timeline().solutions().get(self.player.solution_index).copied()
    }

    /// Returns the node that the solution replay has reached.
    pub fn replayed_node(&self) -> Option<NodeId> {
        let run = self.frame()?.run;
        let (move_count, total_moves) = self.position();
        run.path_to_root(self.replayed_goal()?, run.step_count()).nth((total_moves - move_count) as usize)
    }

    /// Returns the scrubber's `(position, end)`, in moves in the solution view and otherwise in steps.
    pub fn position(&self) -> (u32, u32) {
        let Some(frame) = self.frame() else { return (0, 0) };
        match self.replayed_goal() {
            Some(goal) => {
                // A URL can request a move before the search has determined the solution's length.
                let total_moves = frame.run.path_info(goal, frame.run.step_count()).depth;
                (self.player.move_count.min(total_moves), total_moves)
            }
            None => (frame.step().0, frame.run.step_count().0),
        }
    }

    /// Returns the end of the scrubber, or `None` in predict mode, where it would reveal when the goal is selected.
    pub fn visible_end(&self) -> Option<u32> {
        (!self.hides_result()).then(|| self.position().1)
    }

    fn has_remaining_lines(&self) -> bool {
        self.replayed_goal().is_none()
            && self.player.line_index.is_some_and(|line_index| line_index + 1 < self.line_steps.len())
    }

    pub fn is_at_start(&self) -> bool {
        self.position().0 == 0
            && (self.replayed_goal().is_some() || self.player.line_index.is_none_or(|line_index| line_index == 0))
    }

    pub fn is_at_end(&self) -> bool {
        let (position, end) = self.position();
        position == end && !self.has_remaining_lines()
    }

    /// Returns `true` if the user must now pick a node from OPEN, in manual search or as a prediction.
    pub fn awaits_pick(&self) -> bool {
        let Some(frame) = self.frame().filter(|frame| frame.data.progress.is_none()) else { return false };
        let has_next_step =
            frame.step() < frame.run.step_count() || frame.run.stop_reason() == Some(StopReason::AwaitingPick);
        has_next_step && self.hides_future() && self.replayed_goal().is_none() && self.settings.mode.is_interactive()
    }

    /// Returns `true` if the views must not reveal later steps.
    pub fn hides_future(&self) -> bool {
        self.quiz.is_some() || self.displayed_algorithm() == Algorithm::Manual
    }

    /// Recomputes the frame data and the line steps for the player's target step.
    pub(in crate::state) fn refresh_frame(&mut self) {
        let (Ok(run), Some(narrator)) = (self.run(), self.narrator()) else {
            self.frame_data = FrameData::default();
            self.player.is_playing = false;
            self.line_steps.clear();
            return;
        };
        let step = self.player.target_step.min(run.timeline().step_count());
        let line_steps = match self.pseudocode() {
            Some(pseudocode) if self.player.step_unit == StepUnit::Line => pseudocode.line_steps(&narrator, step),
            _ => Vec::new(),
        };
        let last_index = line_steps.len().checked_sub(1);
        let line_index = match (self.player.line_index, last_index) {
            (Some(index), Some(last_index)) if step == self.player.target_step => Some(index.min(last_index)),
            _ => last_index,
        };
        let progress = if line_index == last_index { None } else { line_index.map(|index| &line_steps[index]) };
        let progress = progress.map(|&LineStep { cleared, taken, successors, changes, .. }| Progress {
            has_discarded_nodes: cleared,
            has_removed_node: taken,
            successors,
            changes,
        });
        let is_searching = run.is_searching();
        let last_solution_index = run.timeline().solutions().len().saturating_sub(1);
        self.frame_data = FrameData::new(run.timeline(), step, progress);
        self.line_steps = line_steps;
        self.player.line_index = line_index;
        if !is_searching {
            self.player.target_step = step;
            self.player.solution_index = self.player.solution_index.min(last_solution_index);
        }
        self.refresh_theorem_results();
    }

    pub(in crate::state) fn pause(&mut self) {
        self.player.is_playing = false;
    }

    /// Restarts the search for `scenario`, and keeps its result visible: at the end if playback was at the end, and
    /// otherwise at the current step.
    pub(in crate::state) fn restart_at_same_position(&mut self, scenario: Scenario) {
        self.player.target_step = if self.is_showing_end() { END_STEP } else { self.step() };
        self.restart(scenario);
        self.go_to_step(self.player.target_step, None, false);
    }

    /// Returns `true` if playback is at the last step of a run that has one, or is following a running search.
    pub(in crate::state) fn is_showing_end(&self) -> bool {
        self.player.target_step == END_STEP
            || self.frame().is_some_and(|frame| frame.is_last() && frame.step() > Step::START)
    }

    pub(in crate::state) fn seek_start(&mut self) {
        self.go_to_step(Step::START, Some(0), false);
    }

    /// Moves to `step` and the line step with index `line`, or the last one if that is `None`. `is_single_step` enables
    /// the animation.
    pub(in crate::state) fn go_to_step(&mut self, step: Step, line: Option<usize>, is_single_step: bool) {
        self.player.target_step = step;
        self.player.line_index = line;
        self.player.is_single_step = is_single_step;
        self.selection.focus = None;
        self.refresh_frame();
        if let Some(quiz) = &mut self.quiz {
            quiz.reveal_step(self.frame_data.step);
        }
        // The inspector would describe a node from a step that is hidden.
        if let Some(SelectionTarget::Node(id)) = self.selection.selected
            && self.hides_future()
            && self.frame().is_some_and(|frame| !frame.exists(id))
        {
            self.selection.selected = None;
        }
    }

    pub(super) fn seek(&mut self, position: u32) {
        if self.replayed_goal().is_some() {
            self.player.is_single_step = position.abs_diff(self.position().0) == 1;
            self.player.move_count = position.min(self.position().1);
        } else {
            self.go_to_step(Step(position), (position == 0).then_some(0), false);
        }
    }

    pub(super) fn step_forward(&mut self, count: u32) {
        let Ok(run) = self.run() else { return };
        let (position, end) = self.position();
        let run = run.timeline();
        let target = Step(position.saturating_add(count).min(end));
        if self.is_at_end() {
            return;
        }
        if self.replayed_goal().is_some() {
            self.seek(target.0);
            return;
        }
        match self.player.step_unit {
            StepUnit::Line if count > 1 => self.go_to_step(target, None, false),
            StepUnit::Line if self.has_remaining_lines() => {
                self.go_to_step(Step(position), self.player.line_index.map(|line_index| line_index + 1), true)
            }
            StepUnit::Line | StepUnit::Node => self.go_to_step(target, Some(0), count == 1),
            StepUnit::Layer => {
                let layer_steps = (target.0 + 1..=end).map(Step).take_while(|&step| continues_layer(run, step));
                self.go_to_step(layer_steps.last().unwrap_or(target), None, true);
            }
        }
    }

    pub(super) fn step_back(&mut self) {
        let Ok(run) = self.run() else { return };
        let run = run.timeline();
        let (position, _) = self.position();
        if self.is_at_start() {
            return;
        }
        if self.replayed_goal().is_some() {
            self.seek(position - 1);
            return;
        }
        match (self.player.step_unit, self.player.line_index) {
            (StepUnit::Line, Some(line_index @ 1..)) => self.go_to_step(Step(position), Some(line_index - 1), true),
            (StepUnit::Line | StepUnit::Node, _) => self.go_to_step(Step(position - 1), None, true),
            (StepUnit::Layer, _) => {
                let first = (1..=position).rev().map(Step).find(|&step| !continues_layer(run, step));
                self.go_to_step(first.unwrap_or_default().previous(), None, true);
            }
        }
    }

    pub(super) fn toggle_play(&mut self) {
        self.player.is_playing = !self.player.is_playing;
        if self.player.is_playing {
            if self.is_at_end() {
                self.seek(0)
            } else {
                self.advance_playback()
            }
            self.player.is_playing &= !self.is_at_end();
        }
    }

    /// Returns `true` if predict mode is asking for the next node, so the timer must not reveal it.
    fn awaits_prediction(&self) -> bool {
        self.quiz.is_some() && self.awaits_pick()
    }

    pub(super) fn handle_tick(&mut self) {
        self.player.is_playing &= !self.awaits_prediction();
        if self.player.is_playing {
            self.advance_playback();
        }
    }

    /// Moves forward by one timer tick, and pauses at the end of the run or at a question.
    fn advance_playback(&mut self) {
        self.step_forward(if self.quiz.is_some() { 1 } else { self.player.steps_per_tick() });
        let is_finished = self.is_at_end() && !self.is_searching();
        self.player.is_playing = !(is_finished || self.awaits_prediction());
    }
}

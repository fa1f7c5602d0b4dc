//! Synchronized playback of the compared runs.

use super::RunList;
use crate::comparison::Comparison;
use crate::i18n::Message;
use crate::python::{JobHandle, JobKind};
use crate::scenario::{JobWait, Scenario};
use crate::search::Step;
use crate::state::{ExclusiveExpansions, Explorer, ExplorerAction, ExplorerMode, Player};
use crate::task::{Task, WORK_UNIT};
use std::rc::Rc;

#[derive(Default)]
pub struct ComparisonPlayback {
    /// Incremented on each restart.
    id: u32,
    /// The bound scenarios of the runs whose Python jobs, if any, have finished.
    scenarios: Vec<Scenario>,
    pub(super) wait: JobWait,
    in_progress: Option<Comparison>,
    outcome: Option<Result<Rc<Comparison>, Message>>,
    /// One for each run of a complete comparison.
    explorers: Vec<Explorer>,
    step: Step,
    /// The step at the last call of `sync_explorers`.
    synced_step: Option<Step>,
    /// The step to display once the comparison is complete. `None` means the last step.
    initial_step: Option<Step>,
}

impl ComparisonPlayback {
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Returns the complete comparison or its error, or `None` while it is being computed.
    pub fn outcome(&self) -> Option<Result<&Rc<Comparison>, &Message>> {
        self.outcome.as_ref().map(Result::as_ref)
    }

    /// Returns the unfinished or failed Python job of the run at `index`.
    pub fn job(&self, index: usize) -> Option<&JobHandle> {
        self.wait.job().filter(|_| index == self.scenarios.len())
    }

    /// Returns `true` if a run's Python job has failed.
    pub fn has_failed_job(&self) -> bool {
        self.wait.job().is_some_and(|job| job.failure().is_some())
    }

    /// Returns `(current_step, last_step)`.
    pub fn position(&self) -> (u32, u32) {
        (self.step.0, self.outcome().and_then(Result::ok).map_or(0, |comparison| comparison.step_count().0))
    }

    /// Returns the explorer of the run at `index`, or `None` until the comparison is complete.
    pub fn explorer(&self, index: usize) -> Option<&Explorer> {
        self.explorers.get(index)
    }

    pub(super) fn update_explorer(&mut self, index: usize, action: ExplorerAction) {
        if let Some(explorer) = self.explorers.get_mut(index) {
            explorer.update(action);
        }
    }

    pub(super) fn restart(&mut self, initial_step: Option<Step>) {
        *self = ComparisonPlayback { id: self.id.wrapping_add(1), initial_step, ..ComparisonPlayback::default() };
    }

    pub(super) fn has_work(&self) -> bool {
        self.outcome.is_none() && !self.wait.is_blocked() || self.explorers.iter().any(Explorer::has_work)
    }

    /// Does one unit of work on comparing `run_list` on `scenario`. A complete comparison opens at its last step, where
    /// the runs differ most.
    pub(super) fn advance(&mut self, scenario: &Scenario, run_list: &RunList) {
        if let Some(explorer) = self.explorers.iter_mut().find(|explorer| explorer.has_work()) {
            explorer.advance();
            return;
        }
        for (settings, _) in run_list.runs().iter().skip(self.scenarios.len()) {
            let Some(bound) = self.wait.accept(settings.apply_to(scenario).bind(JobKind::Search)) else { return };
            self.scenarios.push(bound);
        }
        let started = self.in_progress.take().map_or_else(|| Comparison::from_scenarios(&self.scenarios), Ok);
        let mut comparison = match started {
            Ok(comparison) => comparison,
            Err(error) => {
                self.outcome = Some(Err(error));
                return;
            }
        };
        if comparison.advance(WORK_UNIT) {
            self.step = self.initial_step.map_or(comparison.step_count(), |step| step.min(comparison.step_count()));
            for (scenario, timeline) in self.scenarios.iter().zip(comparison.runs()) {
                let mut explorer = Explorer::from_timeline(scenario.clone(), timeline.clone());
                explorer.set_mode(ExplorerMode::ReadOnly);
                self.explorers.push(explorer);
            }
            self.outcome = Some(Ok(Rc::new(comparison)));
        } else {
            self.in_progress = Some(comparison);
        }
    }

    /// Moves the explorers to the current step, with the speed and the hovered state of `leader`. The two runs in
    /// `pair` mark the states that only they have expanded.
    pub(super) fn sync_explorers(&mut self, leader: &Explorer, pair: [usize; 2]) {
        let Some(Ok(comparison)) = &self.outcome else { return };
        let step = self.step;
        let previous_step = self.synced_step.replace(step);
        let is_single_step = previous_step.is_some_and(|previous_step| previous_step.0.abs_diff(step.0) == 1);
        for (run_index, explorer) in self.explorers.iter_mut().enumerate() {
            if previous_step != Some(step) {
                explorer.go_to_step(step, None, is_single_step);
            }
            explorer.player.speed_index = leader.player().speed_index;
            explorer.player.is_playing = leader.player().is_playing;
            explorer.selection.hovered = leader.selection().hovered;
            let other_index = pair.iter().position(|&index| index == run_index).map(|position| pair[1 - position]);
            explorer.exclusive_expansions = other_index.map(|other_index| ExclusiveExpansions {
                comparison: comparison.clone(),
                run_index,
                other_index,
                step,
            });
        }
    }

    pub(super) fn apply_action(&mut self, action: ExplorerAction, player: &mut Player) {
        let (position, end) = self.position();
        let next_position = position.saturating_add(player.steps_per_tick());
        let (target, keeps_playing) = match action {
            ExplorerAction::Tick if self.outcome.is_none() => return,
            ExplorerAction::TogglePlay if !player.is_playing => (if position == end { 0 } else { next_position }, true),
            ExplorerAction::Tick if player.is_playing => (next_position, true),
            ExplorerAction::StepForward => (position + 1, false),
            ExplorerAction::StepBack => (position.saturating_sub(1), false),
            ExplorerAction::Seek(step) => (step, false),
            _ => (position, false),
        };
        self.step = Step(target.min(end));
        player.is_playing = keeps_playing && target < end;
    }
}

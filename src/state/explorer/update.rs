//! Applies an [`ExplorerAction`].

use super::playback::END_STEP;
use super::{Explorer, ExplorerAction, ExplorerEvent, Quiz, Run, SPEEDS, SelectionTarget, View};
use crate::i18n::Message;
use crate::search::{Algorithm, NodeId, Pick, StateId, Status, Step};
use std::rc::Rc;

impl Explorer {
    /// Applies `action`. Returns an event if it changed the scenario or failed.
    pub fn update(&mut self, action: ExplorerAction) -> Option<ExplorerEvent> {
        match action {
            ExplorerAction::StopSearch => self.update_run(Run::stop),
            ExplorerAction::ContinueSearch => return self.continue_search(),

            ExplorerAction::TogglePlay => self.toggle_play(),
            ExplorerAction::Tick => self.handle_tick(),
            ExplorerAction::StepForward => {
                self.pause();
                self.step_forward(1);
            }
            ExplorerAction::StepBack => {
                self.pause();
                self.step_back();
            }
            ExplorerAction::Seek(position) => {
                self.pause();
                self.seek(position);
            }
            ExplorerAction::SeekToState(state) => return self.seek_to_state(state),
            ExplorerAction::SetSpeed(speed_index) => self.player.speed_index = speed_index.min(SPEEDS.len() - 1),
            ExplorerAction::SetStepUnit(unit) => {
                self.player.step_unit = unit;
                self.seek(self.position().0);
            }
            ExplorerAction::ShowSolution(index) => {
                self.pause();
                self.player.solution_index = index;
                self.player.move_count = 0;
                self.settings.view = View::Solution;
            }

            ExplorerAction::Hover(state) => self.selection.hovered = state,
            ExplorerAction::Select(target) => self.selection.selected = target,
            ExplorerAction::Activate(id) => return self.activate_node(id),
            ExplorerAction::Focus(id) => self.selection.focus = id,
            ExplorerAction::ToggleCollapse(id) => {
                let collapsed = Rc::make_mut(&mut self.selection.collapsed);
                if !collapsed.remove(&id) {
                    collapsed.insert(id);
                }
                self.selection.focus = Some(id);
            }
            ExplorerAction::HighlightTheorem(index) => self.theorems.highlighted_index = index,
            ExplorerAction::TogglePredict => {
                self.quiz = (self.quiz.is_none() && self.scenario.user_search.is_none()).then(Quiz::default);
                self.pause();
                self.seek(if self.is_at_end() { 0 } else { self.position().0 });
            }

            ExplorerAction::SetView(view) => self.set_view(view),
            ExplorerAction::SetGridSettings(settings) => self.settings.grid = settings,
            ExplorerAction::ShowOverview(is_enabled) => self.settings.shows_overview = is_enabled,
            ExplorerAction::ToggleDroppedSuccessors => self.settings.shows_dropped_successors ^= true,
        }
        None
    }

    /// Shows `view`, or the tree if `view` is the search graph and the algorithm builds none.
    pub(in crate::state) fn set_view(&mut self, view: View) {
        // The solution view plays moves and the others play steps.
        if (view == View::Solution) != (self.settings.view == View::Solution) {
            self.pause();
        }
        let lacks_graph = view == View::Graph && !self.available_views().any(|view| view == View::Graph);
        self.settings.view = if lacks_graph { View::Tree } else { view };
        self.player.is_single_step = false;
    }

    fn update_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Ok(run) = &mut self.run {
            change(run);
        }
        self.refresh_frame();
    }

    fn continue_search(&mut self) -> Option<ExplorerEvent> {
        let max_selected = self.run().ok().and_then(Run::doubled_limit);
        if max_selected.is_some() {
            self.scenario.set_max_selected(max_selected);
        }
        if max_selected.is_some() && self.scenario.needs_python() {
            // The job has recorded only the values that the previous limit needed.
            self.restart(self.scenario.clone());
        } else {
            self.theorems.restart();
            self.update_run(|run| run.resume(max_selected));
        }
        // Seeking to the end would reveal the steps that are still to be predicted.
        if self.quiz.is_none() {
            self.go_to_step(END_STEP, None, false);
        }
        max_selected.map(|_| ExplorerEvent::LimitRaised)
    }

    fn seek_to_state(&mut self, state: StateId) -> Option<ExplorerEvent> {
        self.pause();
        let run = self.frame()?.run;
        let position = self.step().0;
        let selects_state = |&step: &Step| run.step_record(step).is_some_and(|record| run.state(record.node) == state);
        let Some(step) = (position + 1..=run.step_count().0).chain(1..=position).map(Step).find(selects_state) else {
            return Some(ExplorerEvent::Failed(Message::new("inspect.never_selected").with("name", run.name(state))));
        };
        self.go_to_step(step, None, false);
        None
    }

    fn activate_node(&mut self, id: NodeId) -> Option<ExplorerEvent> {
        let frame = self.frame().filter(|frame| frame.exists(id))?;
        if !self.awaits_pick() || frame.node(id).status != Status::Open {
            self.selection.selected = Some(SelectionTarget::Node(id));
            self.selection.focus = Some(id);
            return None;
        }
        let is_manual = frame.run.config().strategy.algorithm == Algorithm::Manual;
        let is_next_node = frame.run.step_record(frame.step().next()).is_some_and(|record| record.node == id);
        self.selection.selected = None;
        self.player.pick_count = self.player.pick_count.wrapping_add(1);
        self.pause();
        if !is_manual {
            self.score_prediction(id, is_next_node);
            return None;
        }
        let next_step = self.step().next();
        let event = if is_next_node { None } else { self.record_pick(id) };
        self.go_to_step(next_step, Some(0), true);
        event
    }

    /// Restarts a manual search with `id`, which is on OPEN, as the pick after the current step.
    fn record_pick(&mut self, id: NodeId) -> Option<ExplorerEvent> {
        let frame = self.frame()?;
        let mut entries = frame.duplicates(id);
        entries.retain(|&duplicate| frame.node(duplicate).status == Status::Open);
        frame.run.sort(frame.step(), &mut entries);
        let entry = entries.iter().position(|&duplicate| duplicate == id).unwrap_or_default() as u32;
        let mut scenario = self.scenario.clone();
        scenario.strategy.picks.truncate(frame.step().0 as usize);
        scenario.strategy.picks.push(Pick { state: frame.run.node_name(id), entry });
        self.restart(scenario);
        Some(ExplorerEvent::PickRecorded)
    }

    /// Scores `id` as the predicted next node, and moves to the next step if `is_correct`.
    fn score_prediction(&mut self, id: NodeId, is_correct: bool) {
        let next_step = self.step().next();
        let error_feedback =
            if is_correct { None } else { self.narrator().map(|narrator| narrator.explain_wrong_guess(id, next_step)) };
        let Some(quiz) = &mut self.quiz else { return };
        quiz.score_answer(next_step, is_correct);
        if is_correct {
            self.go_to_step(next_step, Some(0), true);
        }
        if let Some(quiz) = &mut self.quiz {
            quiz.error_feedback = error_feedback;
            quiz.was_correct = is_correct;
        }
    }
}

//! Schedules the features' background work, in order of priority.

use super::{AppState, Tab, code_tab, graph_conversion};
use crate::task::Task;

#[derive(Clone, Copy)]
enum PendingTask {
    Homework,
    Explorer,
    GraphConversion,
    HeuristicCheck,
    CodeTests,
    Comparison,
}

fn shows_heuristic_check(state: &AppState) -> bool {
    state.view_settings.tab == Tab::Heuristics || code_tab::awaits_heuristic_check(state)
}

/// Returns the most urgent task of `state`. A hidden tab's work is skipped unless something else needs its result.
fn find_pending_task(state: &AppState) -> Option<PendingTask> {
    let tab = state.view_settings.tab;
    if state.homework.has_work() {
        Some(PendingTask::Homework)
    } else if state.explorer.has_work() {
        Some(PendingTask::Explorer)
    } else if state.graph_conversion.has_work() {
        Some(PendingTask::GraphConversion)
    } else if state.is_heuristic_class_pending() || shows_heuristic_check(state) && state.heuristics_state.has_work() {
        Some(PendingTask::HeuristicCheck)
    } else if tab == Tab::Code && state.code_state.tests().has_work() {
        Some(PendingTask::CodeTests)
    } else if tab == Tab::Compare && state.compare_state.has_work() {
        Some(PendingTask::Comparison)
    } else {
        None
    }
}

/// Abandons the Python jobs of hidden tabs and of an earlier document, so that they do not delay the next run.
pub(super) fn release_unneeded_jobs(state: &mut AppState) {
    let tab = state.view_settings.tab;
    if !shows_heuristic_check(state) && state.heuristics_state.has_pending_job() {
        state.heuristics_state.release_pending_jobs();
    }
    if tab != Tab::Compare && state.compare_state.has_pending_job() {
        state.compare_state.release_pending_jobs();
    }
    state.graph_conversion.sync_with_document(state.history.revision());
}

impl Task for AppState {
    fn has_work(&self) -> bool {
        find_pending_task(self).is_some()
    }

    fn advance(&mut self) {
        match find_pending_task(self) {
            Some(PendingTask::Homework) => {
                self.homework.advance();
                if self.homework.needs_sync() {
                    self.sync_records();
                }
            }
            Some(PendingTask::Explorer) => {
                let run_id = self.explorer.frame_id().run_id;
                self.explorer.advance();
                // A run that waited for Python has started again, and has lost the result of the check.
                if self.explorer.frame_id().run_id != run_id {
                    self.sync_heuristics();
                }
            }
            Some(PendingTask::GraphConversion) => graph_conversion::advance_conversion(self),
            Some(PendingTask::HeuristicCheck) => {
                let had_report = self.heuristics_state.report().is_some();
                self.heuristics_state.advance();
                if !had_report && self.heuristics_state.report().is_some() {
                    self.sync_heuristics();
                }
            }
            Some(PendingTask::CodeTests) => self.code_state.tests.advance(),
            Some(PendingTask::Comparison) => self.compare_state.advance(),
            None => {}
        }
    }

    fn finish_slice(&mut self) {
        if self.explorer.is_frame_stale() {
            self.explorer.finish_slice();
        }
        self.sync_comparison();
        code_tab::sync(self);
    }
}

//! The one mechanism that stores what users author.
//!
//! A feature implements [`Persistent`] and is listed in [`AppState::sync_records`]. That runs before each action, so
//! the action applies to the latest work of every tab, and after it, so the result is stored. No feature calls a save
//! method.

mod record;
mod store;

pub use record::{Binding, Persistent, Record, merge_list, merge_value};
pub use store::RecordStore;

use super::compare::Clock;
use super::storage::Storage;
use super::{AppState, Tab};
use crate::export::snapshot::AnalysisSettings;
use std::rc::Rc;

impl AppState {
    /// Stores records in `storage`, with timestamps from `clock`. Without this call they are kept only in memory.
    pub fn with_shared_storage(mut self, storage: Rc<dyn Storage>, clock: Clock) -> AppState {
        self.records.set_shared_storage(storage, clock);
        self
    }

    /// Stores what belongs to one browser tab in `storage`.
    pub fn with_tab_storage(mut self, storage: Rc<dyn Storage>) -> AppState {
        self.records.set_tab_storage(storage);
        self
    }

    pub fn records(&self) -> &RecordStore {
        &self.records
    }

    /// Applies other tabs' changes to every open record, and stores this tab's changes.
    pub(super) fn sync_records(&mut self) {
        self.sync_document();
        self.records.sync(&mut self.compare_state.experiment);
        self.homework.sync_records(&mut self.records, self.view_settings.tab == Tab::Homework);
    }

    /// Stores what is left out between actions: a drag or typing in progress, writes that the storage rejected, and a
    /// draft that another tab has replaced. The host calls it after a pause and when the page is hidden.
    pub fn flush_records(&mut self) {
        self.records.retry_pending_writes();
        self.library.invalidate_draft();
        self.sync_records();
    }

    fn read_analysis_settings(&self) -> AnalysisSettings {
        AnalysisSettings {
            runs: self.compare_state.run_list.customized_runs(),
            second_heuristic: self.heuristics_state.chosen_second_heuristic().cloned(),
        }
    }

    /// Copies changed Compare and Heuristics settings to the present document, and stores its draft.
    pub(super) fn sync_document(&mut self) {
        let settings = self.read_analysis_settings();
        if settings != self.synced_settings {
            self.document().identity.set_settings(settings.clone());
            self.synced_settings = settings;
            self.library.invalidate_draft();
        }
        self.library.save_draft(&mut self.records, &self.history);
    }

    /// Replaces the Compare and Heuristics settings with those of the present document.
    pub(super) fn restore_analysis_settings(&mut self) {
        let document = self.history.present();
        let settings = document.identity.settings();
        self.compare_state.run_list.restore(document, settings.runs);
        self.heuristics_state.set_second_heuristic(settings.second_heuristic);
        self.synced_settings = self.read_analysis_settings();
    }
}

//! "Convert to graph": opens a small Python problem as an explicit graph, which needs no Python.

mod build;

use super::space_enumeration::SpaceEnumeration;
use super::{Action, AppState, Document, Tab};
use crate::i18n::{Message, format_count};
use crate::problems::{MAX_EDGES_PER_STATE, MAX_SMALL_SPACE_STATES};
use crate::python::JobHandle;
use crate::task::Task;

/// The conversion that the user has requested for the document at `document_revision`.
#[derive(Default)]
pub struct GraphConversion {
    document_revision: u32,
    enumeration: SpaceEnumeration,
    error: Option<Message>,
}

impl GraphConversion {
    /// The job that has not finished or has failed.
    pub fn job(&self) -> Option<&JobHandle> {
        self.enumeration.job()
    }

    /// Says why the problem was not converted.
    pub fn error(&self) -> Option<&Message> {
        self.error.as_ref()
    }

    pub(super) fn has_work(&self) -> bool {
        self.enumeration.has_work()
    }

    /// Discards the conversion unless the document is still at `revision`.
    pub(super) fn sync_with_document(&mut self, revision: u32) {
        if self.document_revision != revision {
            *self = GraphConversion::default();
        }
    }
}

/// Begins to convert the document of `state`. Does nothing unless its problem is written in Python.
pub(super) fn start_conversion(state: &mut AppState) {
    if state.scenario().problem.python().is_some() && state.check_allowed(state.embed_config.check_open_permission()) {
        let scenario = state.scenario();
        let enumeration = SpaceEnumeration::new(&scenario.problem, build::select_table_heuristic(scenario));
        state.graph_conversion =
            GraphConversion { document_revision: state.history.revision(), enumeration, error: None };
    }
}

/// Advances the conversion of `state`, and opens the graph as a new document once the space is enumerated.
pub(super) fn advance_conversion(state: &mut AppState) {
    state.graph_conversion.enumeration.advance();
    let enumeration = &state.graph_conversion.enumeration;
    let converted = match enumeration.result() {
        Some(enumerated) => build::convert_scenario(state.scenario(), enumerated),
        None if enumeration.job().is_some() => return,
        None if enumeration.is_too_large() => Err(Message::new("conversion.too_large")
            .count(MAX_SMALL_SPACE_STATES)
            .with("edges", format_count((MAX_EDGES_PER_STATE * MAX_SMALL_SPACE_STATES) as u64))),
        None => Err(enumeration.describe_status()),
    };
    match converted {
        Ok(scenario) => {
            state.graph_conversion = GraphConversion::default();
            state.sync_records();
            state.open_document(Document::new_draft(scenario));
            state.update(Action::SetTab(Tab::Explore));
        }
        Err(error) => state.graph_conversion.error = Some(error),
    }
}

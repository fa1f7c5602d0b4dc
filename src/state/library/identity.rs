//! The save state that all undo steps of one opened document share.

use super::{DRAFT_PREFIX, SAVED_PREFIX, format_entry_key};
use crate::export::snapshot::{AnalysisSettings, Snapshot};
use crate::scenario::Scenario;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Debug, Default)]
pub(super) struct SaveState {
    /// The content when the document was opened or last saved. `None` if it exists only as a draft.
    pub clean_content: Option<(Scenario, AnalysisSettings)>,
    pub settings: AnalysisSettings,
    pub name: Option<String>,
    pub draft_key: Option<String>,
    /// The entry that saving under the same name replaces.
    pub saved_key: Option<String>,
    /// When the draft last changed, in milliseconds since 1970.
    pub edited_at: Option<u64>,
}

/// The identity of one opened document. Two values are equal if one is a clone of the other.
#[derive(Clone, Debug, Default)]
pub struct DocumentIdentity(pub(super) Rc<RefCell<SaveState>>);

impl DocumentIdentity {
    /// Creates the identity of `scenario`, which exists outside the library and so is no draft until it is edited.
    pub(in crate::state) fn from_clean(scenario: &Scenario) -> DocumentIdentity {
        let clean_content = Some((scenario.clone(), AnalysisSettings::default()));
        DocumentIdentity(Rc::new(SaveState { clean_content, ..SaveState::default() }.into()))
    }

    /// Restores the identity that `snapshot` recorded for `scenario`.
    pub(in crate::state) fn from_snapshot(snapshot: &Snapshot, scenario: &Scenario) -> DocumentIdentity {
        let mut state = SaveState {
            settings: snapshot.settings.clone(),
            name: snapshot.name.clone(),
            saved_key: snapshot.saved_key.clone().filter(|key| key.starts_with(SAVED_PREFIX)),
            edited_at: snapshot.time,
            ..SaveState::default()
        };
        let format_key = |prefix| {
            format_entry_key(prefix, snapshot.name.as_deref(), scenario, &scenario.to_json(), &snapshot.settings)
        };
        if snapshot.is_draft {
            state.draft_key = Some(format_key(DRAFT_PREFIX));
        } else {
            state.clean_content = Some((scenario.clone(), snapshot.settings.clone()));
            if state.name.is_some() && state.saved_key.is_none() {
                state.saved_key = Some(format_key(SAVED_PREFIX));
            }
        }
        DocumentIdentity(Rc::new(state.into()))
    }

    /// Returns the name under which the document was last saved.
    pub fn name(&self) -> Option<String> {
        self.0.borrow().name.clone()
    }

    pub(in crate::state) fn settings(&self) -> AnalysisSettings {
        self.0.borrow().settings.clone()
    }

    pub(in crate::state) fn set_settings(&self, settings: AnalysisSettings) {
        self.0.borrow_mut().settings = settings;
    }

    /// Returns `true` if `scenario` or the settings differ from what was opened or last saved.
    ///
    /// `is_unmodified_example` says that `scenario` is an unchanged example, which never counts as a change.
    pub(in crate::state) fn has_unsaved_changes(&self, scenario: &Scenario, is_unmodified_example: bool) -> bool {
        let state = self.0.borrow();
        match &state.clean_content {
            Some((clean_scenario, clean_settings)) => {
                *clean_settings != state.settings || !is_unmodified_example && clean_scenario != scenario
            }
            None => !is_unmodified_example || state.settings != AnalysisSettings::default(),
        }
    }

    /// Returns a snapshot with the fields that [`DocumentIdentity::from_snapshot`] restores.
    pub(in crate::state) fn to_snapshot(&self) -> Snapshot {
        let state = self.0.borrow();
        Snapshot {
            settings: state.settings.clone(),
            name: state.name.clone(),
            saved_key: state.saved_key.clone(),
            time: state.edited_at,
            ..Snapshot::default()
        }
    }
}

impl PartialEq for DocumentIdentity {
    fn eq(&self, other: &DocumentIdentity) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

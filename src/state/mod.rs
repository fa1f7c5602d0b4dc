//! The application state, independent of the browser: the open document and each feature's state.
//!
//! Data flows in one direction: an [`Action`] updates the [`AppState`], and the UI renders from it.
//! Each feature has its own struct, actions and revision. [`AppState`] routes actions and connects the features.

mod action;
pub mod code;
mod code_tab;
pub mod compare;
mod dialogs;
mod digest;
mod document;
mod edit;
mod embed_config;
pub mod explanation_subject;
mod explorer;
pub mod gallery;
pub mod graph_conversion;
pub mod graph_editor;
pub mod grid;
pub mod heuristics;
pub mod homework;
pub mod import;
pub mod library;
mod navigation;
pub mod node_list;
mod open_document;
pub mod open_queue;
mod panel_layout;
pub mod persistence;
pub mod rerun_guard;
mod revision;
mod serialize;
pub mod space_enumeration;
mod standalone_assets;
pub mod storage;
mod tasks;
pub mod unparsed_text;
mod update;
mod url_params;
mod view_settings;
mod welcome;

pub use action::Action;
pub use code_tab::{find_visible_explorer, is_code_running};
pub use dialogs::{CopyFallback, DialogKind, Dialogs, ExportDestination, ShareAction};
pub use digest::digest_texts;
pub use document::{Document, History};
pub use edit::{BoardSide, Edit};
pub use embed_config::{EmbedConfig, EnumSet, Permission, Region};
pub use explorer::{
    ExclusiveExpansions, Explorer, ExplorerAction, ExplorerEvent, ExplorerMode, ExplorerSettings, FigureKind, FrameId,
    Player, Quiz, Run, RunSummary, SPEEDS, SelectionState, SelectionTarget, StateOverlay, StepUnit, SuggestedAction,
    View, describe_progress,
};
pub use panel_layout::{LayoutAction, Pane, PanelLayout, VisiblePanes};
pub use revision::Feature;
pub use serialize::{LinkDetail, MAX_LINK_LENGTH};
pub use standalone_assets::select_assets;
pub use url_params::{MAX_LINK_BYTES, Payload, PayloadKind, UrlFlag, UrlParams};
pub use view_settings::{Aside, Tab, Theme, ViewSettings};

use crate::export::snapshot::AnalysisSettings;
use crate::i18n::{Lang, Locale, Message};
use crate::problems::ProblemKind;
use crate::scenario::Scenario;
use code::CodeState;
use compare::{ComparePart, CompareState};
use heuristics::HeuristicsState;
use homework::HomeworkState;
use import::ImportState;
use revision::Tracked;

pub struct AppState {
    history: Tracked<History>,
    /// The run of the present document.
    explorer: Tracked<Explorer>,
    compare_state: Tracked<CompareState>,
    heuristics_state: Tracked<HeuristicsState>,
    code_state: Tracked<CodeState>,
    homework: Tracked<HomeworkState>,
    import_state: Tracked<ImportState>,
    view_settings: Tracked<ViewSettings>,
    embed_config: Tracked<EmbedConfig>,
    /// The most recent document of each other problem type, restored by [`Action::SwitchProblem`].
    inactive_documents: Vec<Document>,
    dialogs: Dialogs,
    graph_conversion: graph_conversion::GraphConversion,
    library: library::Library,
    /// The Compare and Heuristics settings when they were last copied to or from the document.
    synced_settings: AnalysisSettings,
    records: persistence::RecordStore,
    origin: navigation::LastNavigation,
    notice: Option<Message>,
}

impl AppState {
    /// Creates the state in `lang`, with the default puzzle example open and its search started.
    pub fn new(lang: Lang) -> AppState {
        let document = Document::default_for(ProblemKind::Puzzle, lang);
        AppState {
            explorer: Tracked::new(Explorer::new(document.scenario.clone())),
            heuristics_state: Tracked::new(HeuristicsState::new(&document.scenario)),
            history: Tracked::new(History::new(document)),
            view_settings: Tracked::new(ViewSettings::new(lang)),
            compare_state: Default::default(),
            code_state: Default::default(),
            homework: Default::default(),
            import_state: Default::default(),
            embed_config: Default::default(),
            inactive_documents: Vec::new(),
            dialogs: Dialogs::default(),
            graph_conversion: Default::default(),
            library: Default::default(),
            synced_settings: Default::default(),
            records: Default::default(),
            origin: Default::default(),
            notice: None,
        }
    }

    /// Returns a counter that differs after any change to `feature`.
    pub fn feature_revision(&self, feature: Feature) -> u32 {
        match feature {
            Feature::Document => Tracked::revision(&self.history),
            Feature::Explorer => Tracked::revision(&self.explorer),
            Feature::Compare => Tracked::revision(&self.compare_state),
            Feature::Heuristics => Tracked::revision(&self.heuristics_state),
            Feature::Code => Tracked::revision(&self.code_state),
            Feature::Homework => Tracked::revision(&self.homework),
            Feature::Import => Tracked::revision(&self.import_state),
            Feature::ViewSettings => Tracked::revision(&self.view_settings),
            Feature::EmbedConfig => Tracked::revision(&self.embed_config),
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn document(&self) -> &Document {
        self.history.present()
    }

    pub fn scenario(&self) -> &Scenario {
        &self.document().scenario
    }

    pub fn explorer(&self) -> &Explorer {
        &self.explorer
    }

    pub fn compare_state(&self) -> &CompareState {
        &self.compare_state
    }

    pub fn heuristics_state(&self) -> &HeuristicsState {
        &self.heuristics_state
    }

    pub fn code_state(&self) -> &CodeState {
        &self.code_state
    }

    pub fn homework(&self) -> &HomeworkState {
        &self.homework
    }

    pub fn import_state(&self) -> &ImportState {
        &self.import_state
    }

    pub fn view_settings(&self) -> &ViewSettings {
        &self.view_settings
    }

    pub fn embed_config(&self) -> EmbedConfig {
        *self.embed_config
    }

    pub fn dialogs(&self) -> &Dialogs {
        &self.dialogs
    }

    pub fn graph_conversion(&self) -> &graph_conversion::GraphConversion {
        &self.graph_conversion
    }

    pub fn library(&self) -> &library::Library {
        &self.library
    }

    pub fn lang(&self) -> Lang {
        self.view_settings.lang
    }

    /// Returns the page's locale, whose vocabulary is that of the document's textbook.
    ///
    /// The Homework tab does not show the document, and each of its questions has its own textbook.
    pub fn locale(&self) -> Locale {
        match self.view_settings.tab {
            Tab::Homework => self.lang().into(),
            _ => Locale { lang: self.lang(), vocabulary: self.scenario().textbook.vocabulary() },
        }
    }

    /// Returns the message that explains why the last action failed.
    pub fn notice(&self) -> Option<&Message> {
        self.notice.as_ref()
    }

    /// Returns `true` if the side-by-side comparison is visible, so that it receives the playback actions.
    pub fn is_side_by_side(&self) -> bool {
        self.view_settings.tab == Tab::Compare && self.compare_state.part == ComparePart::SideBySide
    }

    /// Returns `true` if the heuristic's classification may still change when the check finishes. A check that needs
    /// Python does not count, since it runs only on the Heuristics tab.
    pub fn is_heuristic_class_pending(&self) -> bool {
        !self.explorer.heuristic_class().is_decided()
            && self.heuristics_state.report().is_none()
            && !self.heuristics_state.needs_python()
    }
}

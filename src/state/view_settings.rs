//! The settings of the page around the explorer. None of them affects a search result.

use super::{EmbedConfig, ExplorerMode, LayoutAction, Pane, PanelLayout, VisiblePanes};
use crate::i18n::Lang;
use crate::layout::Size;
use strum::{IntoStaticStr, VariantArray};

/// The top-level tabs. All except Homework share the open document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Tab {
    #[strum(serialize = "explore")]
    Explore,
    #[strum(serialize = "compare")]
    Compare,
    #[strum(serialize = "heuristics")]
    Heuristics,
    #[strum(serialize = "code")]
    Code,
    #[strum(serialize = "homework")]
    Homework,
}

/// The tabs of the details panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Aside {
    #[strum(serialize = "steps")]
    Steps,
    #[strum(serialize = "flowchart")]
    Flowchart,
    #[strum(serialize = "tables")]
    Tables,
    #[strum(serialize = "theory")]
    Theory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Theme {
    #[strum(serialize = "system")]
    System,
    #[strum(serialize = "light")]
    Light,
    #[strum(serialize = "dark")]
    Dark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ViewSettings {
    pub lang: Lang,
    pub theme: Theme,
    pub tab: Tab,
    pub layout: PanelLayout,
    pub aside: Aside,
    /// Whether the example's note is visible.
    pub shows_notes: bool,
    /// Whether the first-visit screen replaces the picture.
    pub shows_welcome: bool,
    pub shows_text_editor: bool,
    pub is_projector_mode: bool,
    pub is_embedded: bool,
}

impl ViewSettings {
    /// Returns the mode in which the current tab shows the document's explorer.
    pub(super) fn explorer_mode(&self) -> ExplorerMode {
        match self.tab {
            Tab::Explore => ExplorerMode::Interactive { shows_theorems: self.aside == Aside::Theory },
            Tab::Code => ExplorerMode::Interactive { shows_theorems: false },
            Tab::Heuristics => ExplorerMode::ProblemOnly,
            Tab::Compare | Tab::Homework => ExplorerMode::ReadOnly,
        }
    }

    /// Returns `true` if the current tab has the setup panel beside it.
    pub fn shows_setup(&self) -> bool {
        !matches!(self.tab, Tab::Code | Tab::Homework)
    }

    /// Returns the panes that are visible on a screen of `size`, given the panels that `embed_config` omits.
    pub fn resolve_panes(&self, size: Size, embed_config: EmbedConfig) -> VisiblePanes {
        let mut layout = self.layout;
        if self.shows_welcome {
            layout = layout.collapsed_by_default(Pane::Details);
        }
        if self.is_projector_mode {
            layout = layout.collapsed_by_default(Pane::Setup);
        }
        layout.resolve(size, |pane| {
            let is_in_tab = self.tab == Tab::Explore
                || pane == Pane::Setup && self.shows_setup()
                || pane == Pane::Main && self.tab == Tab::Code;
            is_in_tab && embed_config.allows_pane(pane)
        })
    }

    /// Selects the tab `aside` of the details panel, and opens that panel.
    pub(super) fn show_aside(&mut self, aside: Aside) {
        self.aside = aside;
        self.layout.update(LayoutAction::Open(Pane::Details));
    }

    pub(super) fn set_projector_mode(&mut self, is_enabled: bool) {
        if self.is_projector_mode != is_enabled {
            self.is_projector_mode = is_enabled;
            self.layout.set_open(Pane::Setup, None);
        }
    }

    pub fn new(lang: Lang) -> ViewSettings {
        ViewSettings {
            lang,
            theme: Theme::System,
            tab: Tab::Explore,
            layout: PanelLayout::default(),
            aside: Aside::Steps,
            shows_notes: false,
            shows_welcome: false,
            shows_text_editor: false,
            is_projector_mode: false,
            is_embedded: false,
        }
    }
}

//! Which side panels are open, and which pane fills the screen.

use crate::layout::Size;
use strum::IntoStaticStr;

/// Below either dimension, at most one side panel is open. Both match the container queries of the style sheets.
const MIN_WIDE_SIZE: Size = Size::new(900.0, 540.0);
/// From this width, both side panels are open by default.
const MIN_TWO_PANEL_WIDTH: f64 = 1200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Pane {
    Setup,
    /// The picture, with its narration and playback controls.
    Main,
    /// The pseudocode, flowchart, tables and theorems.
    Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutAction {
    Open(Pane),
    Collapse(Pane),
    /// Makes a pane fill the screen, or restores the layout for `None`.
    Maximize(Option<Pane>),
}

/// The user's choices. A panel that has been neither opened nor collapsed follows the size of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PanelLayout {
    is_setup_open: Option<bool>,
    is_details_open: Option<bool>,
    /// The panel that was opened last, which is the only open one on a compact screen.
    active_panel: Option<Pane>,
    maximized: Option<Pane>,
}

/// A [`PanelLayout`] resolved for one screen size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisiblePanes {
    pub is_compact: bool,
    pub shows_setup: bool,
    pub shows_details: bool,
    pub maximized: Option<Pane>,
}

impl PanelLayout {
    /// Returns the default layout with `panel`, if any, open on a compact screen.
    pub fn with_active_panel(panel: Option<Pane>) -> PanelLayout {
        PanelLayout { active_panel: panel, ..PanelLayout::default() }
    }

    pub fn maximized(self) -> Option<Pane> {
        self.maximized
    }

    pub fn update(&mut self, action: LayoutAction) {
        match action {
            LayoutAction::Open(pane) => {
                self.set_open(pane, Some(true));
                self.active_panel = Some(pane);
            }
            LayoutAction::Collapse(pane) => {
                self.set_open(pane, Some(false));
                self.active_panel = None;
                self.maximized = None;
            }
            LayoutAction::Maximize(pane) => self.maximized = pane,
        }
    }

    /// Opens `pane` on a wide screen, or reverts it to its default for `None`. A compact screen is unaffected.
    pub fn set_open(&mut self, pane: Pane, is_open: Option<bool>) {
        match pane {
            Pane::Setup => self.is_setup_open = is_open,
            Pane::Details => self.is_details_open = is_open,
            Pane::Main => {}
        }
    }

    /// Returns this layout with `pane` collapsed, unless the user has opened it.
    pub fn collapsed_by_default(mut self, pane: Pane) -> PanelLayout {
        let choice = if pane == Pane::Setup { self.is_setup_open } else { self.is_details_open };
        self.set_open(pane, choice.or(Some(false)));
        self
    }

    /// Returns the visible panes on a screen of `size`. `is_allowed` is `false` for a pane that the page omits.
    pub fn resolve(self, size: Size, is_allowed: impl Fn(Pane) -> bool) -> VisiblePanes {
        let allows_setup = is_allowed(Pane::Setup);
        let allows_details = is_allowed(Pane::Details);
        let is_compact = size.width < MIN_WIDE_SIZE.width || size.height < MIN_WIDE_SIZE.height;
        let maximized = self.maximized.filter(|&pane| is_allowed(pane));
        let (shows_setup, shows_details) = if is_compact || maximized.is_some() {
            let pane = maximized.or(self.active_panel);
            (pane == Some(Pane::Setup), pane == Some(Pane::Details))
        } else {
            let fits_both = size.width >= MIN_TWO_PANEL_WIDTH;
            let shows_details = allows_details && self.is_details_open.unwrap_or(fits_both || !allows_setup);
            (self.is_setup_open.unwrap_or(fits_both || !shows_details), shows_details)
        };
        VisiblePanes {
            is_compact,
            shows_setup: shows_setup && allows_setup,
            shows_details: shows_details && allows_details,
            maximized,
        }
    }
}

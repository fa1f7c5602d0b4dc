//! The visible regions of an embed, and the permissions of its user.
//!
//! Permissions keep students on the exercise. They are not a security measure: the URL contains the entire scenario.

use super::{Aside, Edit, Pane, Tab};
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::search::{Named, Strategy};
use std::fmt;
use std::marker::PhantomData;

/// A part of the UI that an embed can show beside the main view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Region {
    #[strum(serialize = "lists")]
    Lists,
    #[strum(serialize = "procedure")]
    Pseudocode,
    #[strum(serialize = "setup")]
    Setup,
    #[strum(serialize = "views")]
    Views,
    #[strum(serialize = "sentence")]
    Narration,
    #[strum(serialize = "controls")]
    Controls,
}

const PANEL_REGIONS: [Region; 3] = [Region::Lists, Region::Pseudocode, Region::Setup];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Permission {
    #[strum(serialize = "problem")]
    Problem,
    /// Includes the heuristic and the algorithm's options.
    #[strum(serialize = "strategy")]
    Strategy,
    /// Includes the textbook and the node limit.
    #[strum(serialize = "rules")]
    Rules,
}

/// A bit set of the variants of an enum that has at most eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnumSet<T>(u8, PhantomData<T>);

impl<T> Default for EnumSet<T> {
    fn default() -> EnumSet<T> {
        EnumSet(0, PhantomData)
    }
}

impl<T: Named + PartialEq> EnumSet<T> {
    pub fn full() -> EnumSet<T> {
        T::all().iter().copied().collect()
    }

    fn bit(value: T) -> u8 {
        const { assert!(T::VARIANTS.len() <= 8) };
        T::all().iter().position(|&variant| variant == value).map_or(0, |index| 1 << index)
    }

    pub fn contains(self, value: T) -> bool {
        self.0 & EnumSet::bit(value) != 0
    }

    pub fn with(self, value: T, is_included: bool) -> EnumSet<T> {
        EnumSet(if is_included { self.0 | EnumSet::bit(value) } else { self.0 & !EnumSet::bit(value) }, PhantomData)
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::all().iter().copied().filter(move |&variant| self.contains(variant))
    }
}

impl<T: Named + PartialEq> FromIterator<T> for EnumSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> EnumSet<T> {
        values.into_iter().fold(EnumSet::default(), |set, value| set.with(value, true))
    }
}

impl<T: Named + PartialEq> fmt::Display for EnumSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Named::name).collect();
        if names.is_empty() { f.write_str("none") } else { f.write_str(&names.join(",")) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmbedConfig {
    pub regions: EnumSet<Region>,
    pub permissions: EnumSet<Permission>,
}

impl Default for EmbedConfig {
    fn default() -> EmbedConfig {
        EmbedConfig { regions: EnumSet::full(), permissions: EnumSet::full() }
    }
}

impl EmbedConfig {
    pub fn may_change(self, permission: Permission) -> bool {
        self.permissions.contains(permission)
    }

    /// Returns `true` if another scenario may be opened, which requires every permission.
    pub fn may_open(self) -> bool {
        self.permissions == EnumSet::full()
    }

    /// Returns the message for the user if `permission` is not granted.
    pub(super) fn check_permission(self, permission: Permission) -> Result<(), Message> {
        if self.may_change(permission) { Ok(()) } else { Err(Message::from_variant("embed.fixed", permission)) }
    }

    pub(super) fn check_open_permission(self) -> Result<(), Message> {
        Permission::all().iter().try_for_each(|&permission| self.check_permission(permission))
    }

    /// Checks the permission to change `old` into `new`, by an edit that `chooses_strategy` or not.
    pub(super) fn check_edit_permission(
        self,
        old: &Scenario,
        new: &Scenario,
        chooses_strategy: bool,
    ) -> Result<(), Message> {
        if self.may_open() {
            return Ok(());
        }
        self.check_permission(if chooses_strategy { Permission::Strategy } else { required_permission(old, new) })
    }

    pub fn allows_pane(self, pane: Pane) -> bool {
        match pane {
            Pane::Setup => self.regions.contains(Region::Setup),
            Pane::Main => true,
            Pane::Details => self.asides().next().is_some(),
        }
    }

    /// Returns the enabled tabs of the details panel.
    pub fn asides(self) -> impl Iterator<Item = Aside> {
        let get_region = |aside| if aside == Aside::Tables { Region::Lists } else { Region::Pseudocode };
        Aside::all().iter().copied().filter(move |&aside| self.regions.contains(get_region(aside)))
    }

    fn has_every_panel(self) -> bool {
        PANEL_REGIONS.into_iter().all(|region| self.regions.contains(region))
    }

    /// Returns the panel that a compact embed opens with: none, unless its author chose particular panels.
    pub(super) fn initial_panel(self) -> Option<Pane> {
        [Pane::Details, Pane::Setup].into_iter().find(|&pane| !self.has_every_panel() && self.allows_pane(pane))
    }

    pub(super) fn initial_aside(self) -> Aside {
        if self.regions.contains(Region::Lists) && !self.has_every_panel() { Aside::Tables } else { Aside::Steps }
    }

    /// Returns the recommended minimum height of an embed that shows `tab` at `width`, both in CSS pixels.
    pub fn min_height(self, tab: Tab, width: f64) -> u32 {
        if tab != Tab::Explore {
            return 720;
        }
        let has_panel = PANEL_REGIONS.into_iter().any(|region| self.regions.contains(region));
        match width as u32 {
            ..560 if has_panel => 720,
            ..560 => 480,
            _ => 420,
        }
    }
}

impl Edit {
    /// Returns `true` if the edit selects the algorithm or heuristic, even if it also changes the problem or the rules.
    pub(super) fn chooses_strategy(&self) -> bool {
        matches!(
            self,
            Edit::Algorithm(_)
                | Edit::UserSearch(_)
                | Edit::Reference(_)
                | Edit::PythonHeuristic(_)
                | Edit::Heuristic(_)
                | Edit::HFormula(_)
                | Edit::FFormula(_)
                | Edit::Preset(_)
        )
    }
}

/// Returns the permission needed to change `old` into `new`. Comparing the scenarios covers every problem type and
/// edit. Manual picks count as playback, not as a change of strategy.
fn required_permission(old: &Scenario, new: &Scenario) -> Permission {
    let search_settings = |scenario: &Scenario| {
        (
            Strategy { picks: Vec::new(), ..scenario.strategy.clone() },
            scenario.selected_heuristic(),
            scenario.user_search.clone(),
        )
    };
    if old.problem != new.problem {
        Permission::Problem
    } else if search_settings(old) != search_settings(new) {
        Permission::Strategy
    } else {
        Permission::Rules
    }
}

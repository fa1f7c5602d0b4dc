//! What an explorer displays. No setting affects a search result.

use crate::comparison::Comparison;
use crate::problems::{ProblemKind, ProblemMetadata};
use crate::search::{StateId, Step};
use crate::state::grid::GridSettings;
use std::rc::Rc;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum View {
    #[strum(serialize = "map")]
    Map,
    #[strum(serialize = "tree")]
    Tree,
    #[strum(serialize = "both")]
    MapAndTree,
    /// The search graph G, with the search tree T highlighted.
    #[strum(serialize = "graph")]
    Graph,
    /// Every state that is reachable from the start.
    #[strum(serialize = "space")]
    StateSpace,
    #[strum(serialize = "table")]
    Table,
    #[strum(serialize = "solution")]
    Solution,
}

impl View {
    pub fn default_for(problem: ProblemKind) -> View {
        View::for_problem(problem)[0]
    }

    /// Returns the views for `problem`. The first is the default.
    pub fn for_problem(problem: ProblemKind) -> &'static [View] {
        use View::*;
        match problem.metadata() {
            ProblemMetadata { states_are_positions: true, .. } => &[Map, Tree, MapAndTree, Graph, Table, Solution],
            ProblemMetadata { has_map: true, .. } => &[Map, Tree, MapAndTree, StateSpace, Table, Solution],
            _ => &[Tree, Graph, StateSpace, Table, Solution],
        }
    }
}

/// What the views of an explorer offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExplorerMode {
    /// The camera follows the search, and the user can edit the problem and pick nodes.
    Interactive { shows_theorems: bool },
    /// The editable problem with its heuristic values, and no search.
    ProblemOnly,
    /// The entire search fits the view, which has no editing controls.
    ReadOnly,
}

impl ExplorerMode {
    pub fn is_interactive(self) -> bool {
        matches!(self, ExplorerMode::Interactive { .. })
    }

    pub fn is_read_only(self) -> bool {
        self == ExplorerMode::ReadOnly
    }

    pub fn shows_search(self) -> bool {
        self != ExplorerMode::ProblemOnly
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExplorerSettings {
    pub mode: ExplorerMode,
    pub view: View,
    pub grid: GridSettings,
    /// Whether the overview of the entire run replaces the tree.
    pub shows_overview: bool,
    pub shows_dropped_successors: bool,
    /// Incremented by each change after which the camera must fit the view again.
    pub camera_reset_count: u32,
}

impl ExplorerSettings {
    /// Creates the default settings for a `problem` of that type.
    pub(super) fn new(problem: ProblemKind) -> ExplorerSettings {
        ExplorerSettings {
            mode: ExplorerMode::Interactive { shows_theorems: false },
            view: View::default_for(problem),
            grid: GridSettings::default(),
            shows_overview: false,
            shows_dropped_successors: false,
            camera_reset_count: 0,
        }
    }
}

/// The states that run `run_index` of `comparison` has expanded by `step`, and run `other_index` has not.
pub struct ExclusiveExpansions {
    pub comparison: Rc<Comparison>,
    pub run_index: usize,
    pub other_index: usize,
    pub step: Step,
}

impl ExclusiveExpansions {
    pub(super) fn contains(&self, state: StateId) -> bool {
        self.comparison.is_exclusive(self.run_index, self.other_index, state, self.step)
    }
}

//! The marks of an explorer's current frame on a grid.

use super::{ContourMode, GridSettings};
use crate::layout::grid::{CellDetail, CellMark, ContourScale, GridMarks, get_node_value};
use crate::layout::node_style::NodeStyle;
use crate::layout::state_index::{StateIndex, StateStatus};
use crate::problems::maze::{Cell, Grid};
use crate::search::{Measure, NodeId, Step};
use crate::state::{Explorer, FrameId};
use std::rc::Rc;

/// Everything on which a [`GridOverlay`] depends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridOverlayKey {
    frame_id: FrameId,
    replayed_node: Option<NodeId>,
    shows_search: bool,
    settings: GridSettings,
    scale: Option<ContourScale>,
    /// The index and the step of the run that this one is compared with.
    compared_run: Option<(usize, Step)>,
}

pub struct GridOverlay {
    pub key: GridOverlayKey,
    pub marks: GridMarks,
    grid: Rc<Grid>,
    statuses: Vec<StateStatus>,
    /// For each cell, 1 plus its index in `statuses`, or 0 if it has none.
    status_numbers: Vec<u32>,
}

impl GridOverlay {
    fn new(explorer: &Explorer, grid: &Rc<Grid>, key: GridOverlayKey, state_index: &mut StateIndex) -> GridOverlay {
        let overlay = explorer.state_overlay(state_index);
        let algorithm = explorer.displayed_algorithm();
        let mut marks = GridMarks::new(grid.clone());
        marks.path = overlay.path.iter().map(|node| Cell::from_state(node.state)).collect();
        marks.is_solution = overlay.is_solution;
        marks.reference_path = explorer.visible_reference_path().iter().copied().map(Cell::from_state).collect();
        marks.expected_cells = explorer.iter_expected_states().map(Cell::from_state).collect();
        let mut status_numbers = vec![0; grid.cells().len()];
        for (number, &StateStatus { ref node, style, .. }) in (1..).zip(&overlay.statuses) {
            let cell = Cell::from_state(node.state);
            // The grid of a compared run is the document's, which may have been resized since the run began.
            if !grid.contains(cell) {
                continue;
            }
            let is_closed = matches!(style, NodeStyle::Closed | NodeStyle::BackClosed);
            let scale = key.scale.as_ref().filter(|_| is_closed);
            let band = scale.map(|scale| scale.find_band(get_node_value(algorithm, scale.measure, node)));
            let is_exclusive = is_closed && explorer.is_expanded_only_by_this_run(node.state);
            marks.set(cell, CellMark { style, band, is_exclusive });
            status_numbers[grid.index(cell)] = number;
        }
        GridOverlay { key, marks, grid: grid.clone(), statuses: overlay.statuses, status_numbers }
    }

    /// Returns `false` if only the grid and a path are displayed, as in the solution view.
    pub fn shows_search(&self) -> bool {
        self.key.shows_search
    }

    /// Returns `true` if parent arrows are displayed where the cells are large enough.
    pub fn shows_arrows(&self) -> bool {
        self.key.shows_search && self.key.settings.shows_arrows
    }

    /// Returns the scale of the contours, if they are displayed.
    pub fn scale(&self) -> Option<ContourScale> {
        self.key.scale
    }

    /// Returns the status of `cell`, or `None` if the search has not reached it.
    pub fn find_status(&self, cell: Cell) -> Option<&StateStatus> {
        let number = self.grid.contains(cell).then(|| self.status_numbers[self.grid.index(cell)])?;
        self.statuses.get(number.checked_sub(1)? as usize)
    }

    /// Returns the value and the parent of `cell`, as far as the settings show them. `explorer` must be the one of
    /// this overlay.
    pub fn get_detail(&self, explorer: &Explorer, cell: Cell) -> CellDetail {
        let Some((status, frame)) = self.find_status(cell).zip(explorer.frame()) else { return CellDetail::default() };
        let GridSettings { contours, shows_values, shows_arrows } = self.key.settings;
        let algorithm = explorer.displayed_algorithm();
        CellDetail {
            value: shows_values.then(|| get_node_value(algorithm, contours.resolve_measure(algorithm), &status.node)),
            parent: status.node.parent.filter(|_| shows_arrows).map(|parent| Cell::from_state(frame.run.state(parent))),
        }
    }
}

/// Computes the overlays of one explorer, and keeps what its frames share.
#[derive(Default)]
pub struct GridOverlayCache {
    run_id: u32,
    state_index: StateIndex,
    /// The exact scale, and the step count for which it was computed.
    run_scale: Option<(ContourScale, Step)>,
    overlay: Option<Rc<GridOverlay>>,
}

impl GridOverlayCache {
    /// Returns a scale that is the same at every step. It is estimated from the start if the later steps are hidden or
    /// not yet known.
    fn compute_scale(&mut self, explorer: &Explorer, grid: &Grid, measure: Measure) -> Option<ContourScale> {
        let run = explorer.frame()?.run;
        if explorer.hides_future() || explorer.is_searching() {
            return Some(ContourScale::from_start(run, grid, measure));
        }
        self.run_scale.take_if(|(scale, step_count)| scale.measure != measure || *step_count != run.step_count());
        Some(self.run_scale.get_or_insert_with(|| (ContourScale::from_run(run, measure), run.step_count())).0)
    }

    /// Returns the overlay of the current frame of `explorer`, whose problem has `grid`.
    pub fn get_overlay(&mut self, explorer: &Explorer, grid: &Rc<Grid>) -> Rc<GridOverlay> {
        let frame_id = explorer.frame_id();
        if self.run_id != frame_id.run_id {
            *self = GridOverlayCache { run_id: frame_id.run_id, ..GridOverlayCache::default() };
        }
        let settings = explorer.settings().grid;
        let replayed_node = explorer.replayed_node();
        let shows_search = explorer.settings().mode.shows_search() && replayed_node.is_none();
        let measure = settings.contours.resolve_measure(explorer.displayed_algorithm());
        let shows_contours = shows_search && settings.contours != ContourMode::Off;
        let scale = if shows_contours { self.compute_scale(explorer, grid, measure) } else { None };
        let compared_run = explorer.exclusive_expansions.as_ref().map(|other| (other.other_index, other.step));
        let key = GridOverlayKey { frame_id, replayed_node, shows_search, settings, scale, compared_run };
        self.overlay.take_if(|overlay| overlay.key != key);
        let create_overlay = || Rc::new(GridOverlay::new(explorer, grid, key, &mut self.state_index));
        self.overlay.get_or_insert_with(create_overlay).clone()
    }
}

//! The style of each cell, from a search or from a homework answer.

use super::{GridViewport, Segment};
use crate::layout::node_style::NodeStyle;
use crate::problems::maze::{Cell, Grid};
use std::rc::Rc;

/// The cell size, in pixels, below which lines between cells would hide the cells.
const MIN_BOUNDARY_CELL_SIZE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellMark {
    pub style: NodeStyle,
    /// The contour band of a cell on CLOSED. It replaces the fill of `style`.
    pub band: Option<u8>,
    /// Whether only this run of a comparison has expanded the cell.
    pub is_exclusive: bool,
}

pub struct GridMarks {
    grid: Rc<Grid>,
    /// In row-major order. Empty until a cell is marked.
    cells: Vec<CellMark>,
    has_exclusive_cells: bool,
    /// The path from the start to the current cell, or the solution.
    pub path: Vec<Cell>,
    pub is_solution: bool,
    /// The solution of the reference of a user's search, if it differs from `path`.
    pub reference_path: Vec<Cell>,
    /// The cells that the reference would have selected at the first difference.
    pub expected_cells: Vec<Cell>,
}

impl GridMarks {
    pub fn new(grid: Rc<Grid>) -> GridMarks {
        GridMarks {
            grid,
            cells: Vec::new(),
            has_exclusive_cells: false,
            path: Vec::new(),
            is_solution: false,
            reference_path: Vec::new(),
            expected_cells: Vec::new(),
        }
    }

    /// Returns the mark of `cell`, which is the default outside the grid.
    pub fn get(&self, cell: Cell) -> CellMark {
        if !self.grid.contains(cell) {
            return CellMark::default();
        }
        self.cells.get(self.grid.index(cell)).copied().unwrap_or_default()
    }

    /// Sets the mark of `cell`, unless it is outside the grid.
    pub fn set(&mut self, cell: Cell, mark: CellMark) {
        if self.cells.is_empty() {
            self.cells = vec![CellMark::default(); self.grid.cells().len()];
        }
        if self.grid.contains(cell) {
            self.cells[self.grid.index(cell)] = mark;
            self.has_exclusive_cells |= mark.is_exclusive;
        }
    }

    pub fn has_exclusive_cells(&self) -> bool {
        self.has_exclusive_cells
    }

    /// Returns the lines between adjacent cells of different bands.
    pub fn find_contour_lines(&self, viewport: &GridViewport) -> Vec<Segment> {
        if viewport.cell_size < MIN_BOUNDARY_CELL_SIZE {
            return Vec::new();
        }
        viewport.find_boundaries(&|first, second| {
            self.get(first).band.zip(self.get(second).band).is_some_and(|(first, second)| first != second)
        })
    }

    /// Returns the outline of the cells that only this run has expanded.
    pub fn find_exclusive_outline(&self, viewport: &GridViewport) -> Vec<Segment> {
        if viewport.cell_size < MIN_BOUNDARY_CELL_SIZE || !self.has_exclusive_cells {
            return Vec::new();
        }
        viewport.find_boundaries(&|first, second| self.get(first).is_exclusive != self.get(second).is_exclusive)
    }
}

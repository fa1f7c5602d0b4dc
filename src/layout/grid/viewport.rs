//! The visible part of a grid, and the areas and boundaries of its cells.

use crate::layout::{Point, Rect, Size};
use crate::problems::maze::{Cell, Grid, Maze};
use std::fmt::Write;
use std::ops::Range;

pub type Segment = [Point; 2];

/// Returns the largest cell size at which `grid` fits in `available_size`. Large cells have an integer size.
pub fn compute_fitting_cell_size(grid: &Grid, available_size: Size) -> f64 {
    let size = (available_size.width / f64::from(grid.width())).min(available_size.height / f64::from(grid.height()));
    if size < 16.0 { size.max(0.05) } else { size.floor().min(64.0) }
}

/// The visible cells and their size in pixels. The grid's top left corner is at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct GridViewport {
    pub cell_size: f64,
    columns: Range<u16>,
    rows: Range<u16>,
}

impl GridViewport {
    /// Creates a viewport of the cells of `grid` that intersect `view`.
    pub fn new(grid: &Grid, cell_size: f64, view: Rect) -> GridViewport {
        let to_range = |min: f64, max: f64, cell_count: u16| {
            ((min / cell_size) as u16).min(cell_count)..((max / cell_size).ceil() as u16).min(cell_count)
        };
        GridViewport {
            cell_size,
            columns: to_range(view.min.x, view.max.x, grid.width()),
            rows: to_range(view.min.y, view.max.y, grid.height()),
        }
    }

    pub fn from_whole_grid(grid: &Grid, cell_size: f64) -> GridViewport {
        GridViewport { cell_size, columns: 0..grid.width(), rows: 0..grid.height() }
    }

    /// Returns the top left corner of the cell in column `x` and row `y`.
    fn corner(&self, x: u16, y: u16) -> Point {
        Point::new(x.into(), y.into()) * self.cell_size
    }

    /// Returns the bounding box of the visible cells.
    pub fn bounds(&self) -> Rect {
        Rect {
            min: self.corner(self.columns.start, self.rows.start),
            max: self.corner(self.columns.end, self.rows.end),
        }
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.corner(cell.x, cell.y) + Point::new(0.5, 0.5) * self.cell_size
    }

    /// Returns the square of `cell`, enlarged if it is too small to be seen.
    pub fn marker_rect(&self, cell: Cell) -> Rect {
        let side = self.cell_size.max(8.0);
        Rect::from_center_size(self.centre(cell), Size::new(side, side))
    }

    /// Returns the radius of the discs of the start and the goal.
    pub fn disc_radius(&self) -> f64 {
        (self.cell_size * 0.46).clamp(8.0, 18.0)
    }

    /// Returns the cell at `position`, which may be outside the grid.
    pub fn find_cell(&self, position: Point) -> Cell {
        let to_index = |coordinate: f64| (coordinate / self.cell_size).floor() as i16;
        Cell::default().offset((to_index(position.x), to_index(position.y)))
    }

    /// Like [`GridViewport::find_cell`], but a disc that is larger than its cell takes precedence over what it covers.
    pub fn find_pressed_cell(&self, maze: &Maze, position: Point) -> Cell {
        let cell = self.find_cell(position);
        let mut endpoints = [maze.goal, maze.start].into_iter().flatten();
        if endpoints.clone().any(|endpoint| endpoint == cell) {
            return cell;
        }
        endpoints.find(|&endpoint| (self.centre(endpoint) - position).length() <= self.disc_radius()).unwrap_or(cell)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }

    /// Returns the visible cells in row-major order, or none if they are smaller than `min_cell_size`.
    pub fn iter_cells(&self, min_cell_size: f64) -> impl Iterator<Item = Cell> {
        let rows = if self.cell_size < min_cell_size { 0..0 } else { self.rows.clone() };
        rows.flat_map(|y| self.columns.clone().map(move |x| Cell { x, y }))
    }

    /// Returns the SVG path data, in units of cells, of each of `class_count` classes. `classify` returns the class of
    /// a cell, if any. Cells smaller than a pixel are sampled, so that one represents several.
    pub fn format_areas(&self, class_count: usize, classify: &dyn Fn(Cell) -> Option<usize>) -> Vec<String> {
        let mut paths = vec![String::new(); class_count];
        let stride = self.cell_size.recip().ceil() as usize;
        for y in self.rows.clone().step_by(stride) {
            let row: Vec<_> = self.columns.clone().step_by(stride).map(|x| (x, classify(Cell { x, y }))).collect();
            let height = stride.min((self.rows.end - y).into());
            for run in row.chunk_by(|left, right| left.1 == right.1) {
                if let (x, Some(class)) = run[0] {
                    let width = (run.len() * stride).min((self.columns.end - x).into());
                    let _ = write!(paths[class], "M{x} {y}h{width}v{height}h-{width}z");
                }
            }
        }
        paths
    }

    /// Returns the sides between two cells for which `is_boundary` holds, with collinear sides merged. One of the two
    /// cells may be outside the grid.
    pub fn find_boundaries(&self, is_boundary: &dyn Fn(Cell, Cell) -> bool) -> Vec<Segment> {
        let mut segments: Vec<Segment> = Vec::new();
        let mut push_side = |start: Point, end: Point| match segments.last_mut() {
            Some(last) if last[1] == start && (last[0].x == end.x || last[0].y == end.y) => last[1] = end,
            _ => segments.push([start, end]),
        };
        for y in self.rows.start..=self.rows.end {
            for x in self.columns.clone().filter(|&x| is_boundary(Cell { x, y }.offset((0, -1)), Cell { x, y })) {
                push_side(self.corner(x, y), self.corner(x + 1, y));
            }
        }
        for x in self.columns.start..=self.columns.end {
            for y in self.rows.clone().filter(|&y| is_boundary(Cell { x, y }.offset((-1, 0)), Cell { x, y })) {
                push_side(self.corner(x, y), self.corner(x, y + 1));
            }
        }
        segments
    }
}

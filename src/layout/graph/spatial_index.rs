//! A spatial hash: query time does not depend on the number of distant items.

use super::vector::{Segment, bounds};
use crate::layout::{Point, Rect};
use rustc_hash::FxHashMap;

type Cell = (i32, i32);

/// The maximum number of items in a cell. A denser region is illegible anyway.
const CELL_CAPACITY: usize = 256;
/// A long segment is followed through this many cells from each end.
const MAX_CELLS_PER_END: usize = 24;

pub struct SpatialGrid<T> {
    cell_size: f64,
    cells: FxHashMap<Cell, Vec<T>>,
}

impl<T: Copy + PartialEq> SpatialGrid<T> {
    pub fn new(cell_size: f64) -> SpatialGrid<T> {
        SpatialGrid { cell_size, cells: FxHashMap::default() }
    }

    pub fn insert(&mut self, rect: Rect, item: T) {
        for cell in self.cells_of(rect) {
            let items = self.cells.entry(cell).or_default();
            if items.len() < CELL_CAPACITY && items.last() != Some(&item) {
                items.push(item);
            }
        }
    }

    pub fn remove(&mut self, rect: Rect, item: T) {
        for cell in self.cells_of(rect) {
            self.cells.entry(cell).or_default().retain(|&other| other != item);
        }
    }

    /// Yields an item once for each cell that it shares with the rectangle.
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = T> {
        self.cells_of(rect).filter_map(|cell| self.cells.get(&cell)).flatten().copied()
    }

    /// Small rectangles that cover a segment.
    pub fn cover(&self, segment: Segment) -> impl Iterator<Item = Rect> + use<T> {
        let pieces = ((segment.length() / self.cell_size).ceil() as usize).max(1);
        let point = move |piece: usize| segment.0.lerp(segment.1, piece as f64 / pieces as f64);
        let ends = (0..pieces.min(MAX_CELLS_PER_END))
            .chain(pieces.saturating_sub(MAX_CELLS_PER_END).max(MAX_CELLS_PER_END)..pieces);
        ends.map(move |piece| bounds([point(piece), point(piece + 1)]))
    }

    fn cells_of(&self, rect: Rect) -> impl Iterator<Item = Cell> + use<T> {
        let cell =
            |point: Point| ((point.x / self.cell_size).floor() as i32, (point.y / self.cell_size).floor() as i32);
        let min = cell(rect.min);
        let max = cell(rect.max);
        (min.0..=max.0).flat_map(move |x| (min.1..=max.1).map(move |y| (x, y)))
    }
}

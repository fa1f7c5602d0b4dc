//! A drag that paints cells, or moves the start or the goal.

use crate::problems::maze::{Brush, Cell, Maze};
use crate::state::{Action, Edit};

/// Its actions form one undo step, which [`Action::EndAdjusting`] ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    brush: Brush,
    first_cell: Cell,
    /// The cell of the latest action.
    last_cell: Option<Cell>,
}

impl Stroke {
    /// Begins a stroke at `cell` with the `selected` brush. Returns `None` if `cell` is outside `maze`.
    pub fn begin(maze: &Maze, selected: Brush, cell: Cell) -> Option<Stroke> {
        let brush = maze.brush_at(cell, selected);
        maze.grid.contains(cell).then_some(Stroke { brush, first_cell: cell, last_cell: None })
    }

    /// Extends the stroke to `cell`, or not at all if that is outside `maze`. Returns the action that applies the new
    /// part, or `None` if there is none.
    pub fn extend(&mut self, maze: &Maze, cell: Cell) -> Option<Action> {
        let from = self.last_cell.unwrap_or(self.first_cell);
        let to = if maze.grid.contains(cell) { cell } else { from };
        if self.last_cell.replace(to) == Some(to) {
            return None;
        }
        Some(Action::Adjust(Edit::Problem(maze.with_stroke(self.brush, from, to).into())))
    }
}

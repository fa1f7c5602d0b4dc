//! Translates the gestures and keys of the grid view into strokes, selections and camera moves.

use crate::layout::Point;
use crate::layout::grid::GridViewport;
use crate::layout::viewport::Viewport;
use crate::problems::AnyProblem;
use crate::problems::maze::{Brush, Cell, Maze};
use crate::state::grid::{GridOverlay, Stroke};
use crate::state::{Action, ExplorerAction};
use crate::ui::context::AppContext;
use crate::ui::hooks::{Gesture, ViewportHandle};
use crate::ui::shortcuts;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// Smaller cells are not highlighted on hover, because each pointer move would render every view.
const MIN_HOVER_CELL_SIZE: f64 = 7.0;

#[derive(Clone, Copy)]
pub enum Drag {
    Pan,
    Paint(Stroke),
}

/// The state of the latest render that the event handlers need.
pub struct GridInput {
    pub app: AppContext,
    pub maze: Maze,
    pub overlay: Rc<GridOverlay>,
    pub viewport: GridViewport,
    /// The position of the grid's top left corner in the canvas.
    pub origin: Point,
    pub pan_zoom: ViewportHandle<Viewport>,
    pub max_zoom: f64,
    /// `None` if the grid is not being edited.
    pub brush: Option<Brush>,
    pub drag: Rc<RefCell<Option<Drag>>>,
    /// The cell that the arrow keys have reached.
    pub cursor: UseStateHandle<Option<Cell>>,
}

impl GridInput {
    fn begin_stroke(&self, cell: Cell) -> Option<Stroke> {
        Stroke::begin(&self.maze, self.brush?, cell)
    }

    /// Extends `stroke` to `cell`. Reads the maze from the state, because several events may arrive between renders.
    fn extend_stroke(&self, stroke: &mut Stroke, cell: Cell) {
        let AnyProblem::Maze(maze) = self.app.explorer().scenario().problem.clone() else { return };
        if let Some(action) = stroke.extend(&maze, cell) {
            self.app.dispatch(action);
        }
    }

    /// Paints `cell` or, without a brush, activates its node.
    fn activate_cell(&self, cell: Cell) {
        if let Some(mut stroke) = self.begin_stroke(cell) {
            self.extend_stroke(&mut stroke, cell);
            self.app.dispatch(Action::EndAdjusting);
            return;
        }
        self.app.dispatch(match self.overlay.find_status(cell) {
            Some(status) => ExplorerAction::Activate(status.click_target()),
            None => ExplorerAction::Select(None),
        });
    }

    pub fn handle_gesture(&self, gesture: Gesture) {
        match gesture {
            Gesture::Tap { position, .. } => self.activate_cell(self.viewport.find_cell(position - self.origin)),
            // A two-finger drag has no source, so it pans.
            Gesture::Drag { position, delta, source: Some(_) } => {
                let drag = *self.drag.borrow_mut().get_or_insert_with(|| {
                    let pressed_cell = self.viewport.find_pressed_cell(&self.maze, position - delta - self.origin);
                    self.begin_stroke(pressed_cell).map_or(Drag::Pan, Drag::Paint)
                });
                let Drag::Paint(mut stroke) = drag else {
                    self.pan_zoom.handle_gesture(gesture, self.max_zoom);
                    return;
                };
                self.extend_stroke(&mut stroke, self.viewport.find_cell(position - self.origin));
                self.drag.replace(Some(Drag::Paint(stroke)));
            }
            Gesture::Drop { .. } => {
                if let Some(Drag::Paint(_)) = self.drag.take() {
                    self.app.dispatch(Action::EndAdjusting);
                }
            }
            Gesture::Hover(None) => self.app.set_hovered_state(None),
            _ => self.pan_zoom.handle_gesture(gesture, self.max_zoom),
        }
    }

    /// Highlights the cell at `position` in every view, if the search has reached it.
    pub fn hover_position(&self, position: Point) {
        let status = self.overlay.find_status(self.viewport.find_cell(position - self.origin));
        let status = status.filter(|_| self.viewport.cell_size >= MIN_HOVER_CELL_SIZE);
        self.app.set_hovered_state(status.map(|status| status.node.state));
    }

    pub fn handle_key(&self, event: &KeyboardEvent) {
        // After a click, these keys remain playback shortcuts.
        let Some(cell) = self.cursor.filter(|_| !shortcuts::has_pointer_focus(event)) else { return };
        let offset = match event.key().as_str() {
            "ArrowLeft" => Some((-1, 0)),
            "ArrowUp" => Some((0, -1)),
            "ArrowRight" => Some((1, 0)),
            "ArrowDown" => Some((0, 1)),
            "Enter" | " " => None,
            _ => return,
        };
        event.prevent_default();
        match offset.map(|offset| cell.offset(offset)) {
            Some(next) if self.maze.grid.contains(next) => self.cursor.set(Some(next)),
            Some(_) => {}
            None => self.activate_cell(cell),
        }
    }
}

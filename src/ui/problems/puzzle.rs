//! The sliding-tile puzzle.

use super::{AppContext, ProblemView, StateTransition};
use crate::layout::{Point, Rect, Size};
use crate::problems::puzzle::{Board, Puzzle, Shape};
use crate::search::StateId;
use crate::ui::puzzle::{BoardThumbnail, MIN_BOARD_SCALE, PuzzleEditor, board_size, render_board};
use crate::ui::svg;
use yew::prelude::*;

pub fn render_thumbnail(shape: Shape, state: StateId, from: Option<StateId>) -> Html {
    html!(
        <BoardThumbnail board={Board::from_state(shape, state)}
            moved={from.map(|from| Board::from_state(shape, from).blank_cell())} />
    )
}

pub fn render_move(shape: Shape, motion: StateTransition) -> Html {
    let [from, board] = [motion.from, motion.to].map(|state| Board::from_state(shape, state));
    let is_one_move = from != board && board.swapped(board.blank_cell(), from.blank_cell()) == from;
    html! {
        <g class="sl-large-board">
            {svg::render_rect("sl-tray", Rect::from_center_size(Point::default(), board_size(shape)).inflate(2.0), 3.5)}
            {render_board(&board, is_one_move.then(|| from.blank_cell()), motion.fraction)}
        </g>
    }
}

impl ProblemView for Puzzle {
    fn render_editor(&self, _: &AppContext) -> Html {
        html!(<PuzzleEditor />)
    }

    fn measure_state(&self, _: StateId) -> Size {
        board_size(self.start.shape())
    }

    fn min_thumbnail_scale(&self) -> f64 {
        MIN_BOARD_SCALE
    }

    fn render_state(&self, state: StateId, from: Option<StateId>) -> Html {
        render_thumbnail(self.start.shape(), state, from)
    }

    fn render_transition(&self, motion: StateTransition) -> Html {
        render_move(self.start.shape(), motion)
    }
}

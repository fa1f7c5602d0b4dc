//! Measures and renders the thumbnail of a state, for any problem type.

use super::problems::get_problem_view;
use super::puzzle::render_explained_board;
use super::svg;
use crate::layout::{Point, Rect, Size};
use crate::problems::explanation::HeuristicBreakdown;
use crate::problems::{AnyProblem, Heuristic};
use crate::search::StateId;
use yew::prelude::*;

pub fn measure_thumbnail(problem: &AnyProblem, state: StateId) -> Size {
    get_problem_view(problem).measure_state(state)
}

/// Renders `state` centred on the origin. `parent_state` is the state from which it was reached.
pub fn render_thumbnail(problem: &AnyProblem, state: StateId, parent_state: Option<StateId>) -> Html {
    get_problem_view(problem).render_state(state, parent_state)
}

/// Renders `state` at the size of [`render_thumbnail`], and marks the parts of it that `heuristic` counts.
pub fn render_explained_thumbnail(problem: &AnyProblem, heuristic: &Heuristic, state: StateId) -> Html {
    match HeuristicBreakdown::new(problem, heuristic, state) {
        Some(HeuristicBreakdown::Tiles(tiles)) => render_explained_board(&tiles),
        Some(HeuristicBreakdown::EmptyRows { filled_row_count, row_count }) => {
            let size = measure_thumbnail(problem, state);
            let row_height = size.height / f64::from(row_count);
            let render_row = |row: u32| {
                let centre = Point::new(0.0, (f64::from(row) + 0.5) * row_height - size.height / 2.0);
                let outline = Rect::from_center_size(centre, Size::new(size.width, row_height));
                svg::render_rect("sl-empty-row", outline.inflate(-0.8), 1.0)
            };
            html!(<>{render_thumbnail(problem, state, None)}{for (filled_row_count..row_count).map(render_row)}</>)
        }
        _ => render_thumbnail(problem, state, None),
    }
}

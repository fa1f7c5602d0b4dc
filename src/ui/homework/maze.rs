//! A question's maze, with its rows and columns numbered so that cells can be named.

use super::question_view::QuestionView;
use crate::layout::grid::{CellDetail, CellMark, GridMarks, GridViewport, TerrainLevel, compute_fitting_cell_size};
use crate::layout::node_style::NodeStyle;
use crate::layout::{Point, Size};
use crate::problems::maze::{Cell, Maze};
use crate::search::Cost;
use crate::ui::hooks::get_pointer_position;
use crate::ui::problems::GridRenderer;
use crate::ui::svg;
use crate::ui::widgets::CallbackExt;
use web_sys::Element;
use yew::prelude::*;

/// The position of the grid's top left corner, which leaves space for the row and column numbers.
const ORIGIN: Point = Point::new(24.0, 22.0);
/// A small grid is enlarged up to this size, which fits a phone.
const PREFERRED_SIZE: Size = Size::new(290.0, 290.0);
const MAX_CELL_SIZE: f64 = 44.0;

/// Returns a cell size at which each of `step_count` step numbers fits, beside the cell's cost if `maze` has costs.
fn select_cell_size(maze: &Maze, step_count: usize) -> f64 {
    let min_size = match (TerrainLevel::list_levels(&maze.grid).is_empty(), step_count) {
        (true, _) => 26.0,
        (false, ..100) => 28.0,
        (false, _) => 34.0,
    };
    compute_fitting_cell_size(&maze.grid, PREFERRED_SIZE).clamp(min_size, MAX_CELL_SIZE)
}

pub fn render_maze(view: &QuestionView, maze: &Maze) -> Html {
    let overlay = view.overlay;
    let grid = &maze.grid;
    let viewport = GridViewport::from_whole_grid(grid, select_cell_size(maze, overlay.numbered.len()));
    let mut marks = GridMarks::new(grid.clone());
    let closed_states = overlay.numbered.iter().flatten().map(|&state| (state, NodeStyle::Closed));
    for (state, style) in closed_states.chain(overlay.open.iter().map(|&state| (state, NodeStyle::Open))) {
        marks.set(Cell::from_state(state), CellMark { style, ..CellMark::default() });
    }
    marks.path = overlay.path.iter().map(|&state| Cell::from_state(state)).collect();
    let get_detail = |cell: Cell| {
        let step_index = overlay.numbered.iter().rposition(|&entry| entry == Some(cell.state()));
        CellDetail { value: step_index.map(|index| Cost::from_integer(index as u32 + 1)), parent: None }
    };
    let bottom_right = viewport.bounds().max + ORIGIN;
    let size = Size::new(bottom_right.x + 4.0, bottom_right.y + 4.0);
    // Cells are not focusable, which avoids hundreds of tab stops. Keyboard users have the suggestion buttons.
    let onclick = view.tap_callback().map(|ontap| {
        let viewport = viewport.clone();
        let grid = grid.clone();
        ontap.filter_map_input(move |event: MouseEvent| {
            let drawing = event.target_unchecked_into::<Element>().closest("svg").ok()??;
            let scale = size.width / f64::from(drawing.client_width().max(1));
            let cell = viewport.find_cell(get_pointer_position(&drawing, &event) * scale - ORIGIN);
            grid.is_free(cell).then(|| cell.state())
        })
    });
    let column_labels = (0..grid.width()).map(|x| (x, Point::new(viewport.centre(Cell { x, y: 0 }).x, -11.0)));
    let row_labels = (0..grid.height()).map(|y| (y, Point::new(-12.0, viewport.centre(Cell { x: 0, y }).y)));
    let wrong_square = view.first_wrong_state().map(|state| viewport.marker_rect(Cell::from_state(state)));
    let renderer = GridRenderer { maze, viewport: &viewport };
    html! {
        <div class="sl-hw-map" data-large="" tabindex="0">
            <svg class={classes!("sl-drawing", onclick.is_some().then_some("sl-grid-clickable"))} role="img"
                aria-label={view.app.translate_value("problem", "maze")} viewBox={svg::format_view_box(size)}
                width={svg::format_coordinate(size.width)} height={svg::format_coordinate(size.height)} {onclick}>
                <g transform={svg::format_translate(ORIGIN)}>
                    <g>
                        for (index, position) in column_labels.chain(row_labels) {
                            {svg::render_text("sl-grid-axis", position, index)}
                        }
                    </g>
                    {renderer.render(renderer.render_terrain(), &marks, &get_detail)}
                    <g class="sl-hw-wrong">{wrong_square.map(|square| svg::render_rect("", square, 3.0))}</g>
                </g>
            </svg>
        </div>
    }
}

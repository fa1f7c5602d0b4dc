//! The offset from a cell to the goal, with the route whose length the heuristic measures.

use crate::layout::{Point, Size};
use crate::problems::BuiltinHeuristic;
use crate::problems::maze::Cell;
use crate::ui::svg;
use yew::prelude::*;

const MAX_CELL_SIDE: f64 = 24.0;
/// Smaller cells are not outlined.
const MIN_OUTLINED_CELL_SIDE: f64 = 4.0;
/// The space on each side of the route, for labels.
const MARGIN: Point = Point::new(72.0, 26.0);
const LABEL_OFFSET: f64 = 16.0;

/// Renders the route of `heuristic` from the cell `from` to the cell `goal` in `size`.
pub fn render_grid_offset(
    [from, goal]: [Cell; 2],
    heuristic: BuiltinHeuristic,
    goal_caption: String,
    size: Size,
) -> Html {
    let offset = Point::new(f64::from(goal.x) - f64::from(from.x), f64::from(goal.y) - f64::from(from.y));
    let [dx, dy] = [from.x.abs_diff(goal.x), from.y.abs_diff(goal.y)];
    let cell_side = ((size.width - 2.0 * MARGIN.x).max(1.0) / f64::from(dx))
        .min((size.height - 2.0 * MARGIN.y) / f64::from(dy))
        .min(MAX_CELL_SIDE);
    let sign = Point::new(offset.x.signum(), offset.y.signum());
    let start = size.half() - offset * (cell_side / 2.0);
    let end = start + offset * cell_side;
    let corner = Point::new(end.x, start.y);
    let bend = match heuristic {
        BuiltinHeuristic::Manhattan => corner,
        BuiltinHeuristic::Octile => start + sign * (f64::from(dx.min(dy)) * cell_side),
        _ => start,
    };
    let mut grid_lines = String::new();
    if cell_side >= MIN_OUTLINED_CELL_SIDE {
        for x in (0..=dx).map(|column| start.x + sign.x * f64::from(column) * cell_side) {
            grid_lines += &svg::format_polyline([Point::new(x, start.y), Point::new(x, end.y)]);
        }
        for y in (0..=dy).map(|row| start.y + sign.y * f64::from(row) * cell_side) {
            grid_lines += &svg::format_polyline([Point::new(start.x, y), Point::new(end.x, y)]);
        }
    }
    let dx_position = start.lerp(corner, 0.5) - Point::new(0.0, sign.y * LABEL_OFFSET);
    let dy_position = corner.lerp(end, 0.5) + Point::new(sign.x * (MARGIN.x / 2.0 + 3.0), 0.0);
    html! {
        <>
            <path class="sl-explanation-grid" d={grid_lines} />
            <path class="sl-explanation-guide" d={svg::format_polyline([start, corner, end])} />
            <path class="sl-explanation-line" d={svg::format_polyline([start, bend, end])} />
            <g class="sl-solution"><path class="sl-shape" d={svg::format_dots([end], 5.0)} /></g>
            <g class="sl-explained-state"><path class="sl-shape" d={svg::format_dots([start], 5.0)} /></g>
            {svg::render_text("sl-explanation-value", dx_position, format!("dx = {dx}"))}
            {svg::render_text("sl-explanation-value", dy_position, format!("dy = {dy}"))}
            {svg::render_text("sl-explanation-caption", end + Point::new(0.0, sign.y * LABEL_OFFSET), goal_caption)}
        </>
    }
}

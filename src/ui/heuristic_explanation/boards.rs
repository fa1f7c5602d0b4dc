//! A board with each tile's contribution to the heuristic, beside the goal.

use super::CAPTION_HEIGHT;
use crate::layout::{Point, Rect, Size};
use crate::problems::explanation::{TileBreakdown, TileCost};
use crate::problems::puzzle::Shape;
use crate::ui::context::AppContext;
use crate::ui::puzzle::get_tile_class;
use crate::ui::svg;
use yew::prelude::*;

const BOARD_GAP: f64 = 12.0;
const BOARD_MARGIN: f64 = 4.0;
const MAX_CELL_WIDTH: f64 = 38.0;
/// The smallest cell that holds two digits.
const MIN_CELL_SIZE: Size = Size::new(17.0, 15.0);
/// The smallest cell that holds a tile's number with its distance in a corner.
const MIN_ANNOTATED_CELL_SIZE: Size = Size::new(29.0, 23.0);

/// The content of one cell.
struct CellContent {
    label: String,
    class: Option<&'static str>,
    distance: Option<u32>,
}

fn render_cell(CellContent { label, class, distance }: CellContent, outline: Rect) -> Html {
    if label.is_empty() && class.is_none() {
        return Html::default();
    }
    let is_large = outline.size().height >= 26.0;
    let offset = if distance.is_some() { Point::new(-4.0, 2.0) } else { Point::default() };
    let offset = offset + Point::new(0.0, if is_large { 1.5 } else { 0.0 });
    let label_class = if is_large { "sl-tile-large" } else { "sl-tile-small" };
    let distance_position = Point::new(outline.max.x - 5.5, outline.min.y + 7.5);
    html! {
        <g class={class.unwrap_or("sl-plain-tile")}>
            {svg::render_rect("", outline, 3.0)}
            {svg::render_text(label_class, outline.centre() + offset, label)}
            {distance.map(|distance| svg::render_text("sl-tile-distance", distance_position, distance))}
        </g>
    }
}

/// Renders a board of `shape` whose cells fill `bounds`, with `caption` below it.
fn render_board(
    class: &'static str,
    shape: Shape,
    bounds: Rect,
    caption: String,
    get_content: impl Fn(usize) -> CellContent,
) -> Html {
    let cell_size = Size::new(bounds.size().width / shape.columns() as f64, bounds.size().height / shape.rows() as f64);
    let compute_outline = |cell| {
        let (row, column) = shape.coordinates(cell);
        let corner = bounds.min + Point::new(column as f64 * cell_size.width, row as f64 * cell_size.height);
        Rect::from_center_size(corner + cell_size.half(), cell_size).inflate(-0.8)
    };
    let caption_position = Point::new(bounds.centre().x, bounds.max.y + BOARD_MARGIN + CAPTION_HEIGHT / 2.0);
    html! {
        <g {class}>
            {svg::render_rect("sl-shape", bounds.inflate(2.5), 6.0)}
            for cell in 0..shape.cell_count() { {render_cell(get_content(cell), compute_outline(cell))} }
            {svg::render_text("sl-explanation-caption", caption_position, caption)}
        </g>
    }
}

/// Renders the board of `tiles` and its goal in `size`. Returns `None` if their cells would be too small to read.
///
/// If the cells are too small for the tiles' distances, a board of those replaces the goal.
pub fn render_boards(app: &AppContext, tiles: &TileBreakdown, captions: [String; 2], size: Size) -> Option<Html> {
    let shape = tiles.board.shape();
    let [rows, columns] = [shape.rows(), shape.columns()].map(|count| count as f64);
    let cell_width = (((size.width - BOARD_GAP) / 2.0 - 2.0 * BOARD_MARGIN) / columns).min(MAX_CELL_WIDTH);
    let cell_height = ((size.height - CAPTION_HEIGHT - 2.0 * BOARD_MARGIN) / rows).min(cell_width);
    let fits = |min_size: Size| cell_width >= min_size.width && cell_height >= min_size.height;
    if !fits(MIN_CELL_SIZE) {
        return None;
    }
    let is_annotated = !tiles.counts_tiles() && fits(MIN_ANNOTATED_CELL_SIZE);
    let shows_goal = tiles.counts_tiles() || is_annotated;
    let board_size = Point::new(columns * cell_width, rows * cell_height);
    let compute_bounds = |index: f64| {
        let min = Point::new(BOARD_MARGIN + index * (board_size.x + BOARD_GAP + 2.0 * BOARD_MARGIN), BOARD_MARGIN);
        Rect { min, max: min + board_size }
    };
    let format_number = |cell: usize, number: u32| {
        if cell == tiles.board.blank_cell() { String::new() } else { number.to_string() }
    };
    let get_tile = |cell: usize| {
        let cost @ TileCost { distance, .. } = tiles.costs[cell];
        CellContent {
            label: format_number(cell, tiles.board.tiles()[cell].into()),
            class: get_tile_class(cost),
            distance: (is_annotated && distance > 0).then_some(distance),
        }
    };
    let get_goal_cell = |cell: usize| CellContent {
        label: if shows_goal {
            tiles.goal_labels[cell].clone()
        } else {
            format_number(cell, tiles.costs[cell].distance)
        },
        class: None,
        distance: None,
    };
    let [caption, goal_caption] = captions;
    let goal_caption = if shows_goal { goal_caption } else { app.t("explanation.distances").into() };
    Some(html! {
        <>
            {render_board("sl-explained-state", shape, compute_bounds(0.0), caption, get_tile)}
            {render_board("sl-explained-goal", shape, compute_bounds(1.0), goal_caption, get_goal_cell)}
        </>
    })
}

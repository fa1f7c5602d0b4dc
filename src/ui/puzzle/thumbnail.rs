//! Renders a board as SVG.

use crate::layout::{Point, Rect, Size};
use crate::problems::explanation::{TileBreakdown, TileCost};
use crate::problems::puzzle::{Board, Shape};
use crate::ui::svg;
use yew::prelude::*;

/// The scale at which a board's 14 px numbers are just over 12 px.
pub const MIN_BOARD_SCALE: f64 = 0.86;

fn compute_cell_size(shape: Shape) -> Size {
    Size::new(if shape.cell_count() > 10 { 21.0 } else { 18.0 }, 17.0)
}

pub fn board_size(shape: Shape) -> Size {
    Size::new(
        compute_cell_size(shape).width * shape.columns() as f64,
        compute_cell_size(shape).height * shape.rows() as f64,
    )
}

fn compute_cell_centre(shape: Shape, cell: usize) -> Point {
    let (row, column) = shape.coordinates(cell);
    let cell_size = compute_cell_size(shape);
    Point::new(column as f64 * cell_size.width, row as f64 * cell_size.height) + cell_size.half()
        - board_size(shape).half()
}

/// Returns the outline of a tile whose cell is centred on `centre`.
fn compute_tile_rect(shape: Shape, centre: Point) -> Rect {
    Rect::from_center_size(centre, compute_cell_size(shape)).inflate(-0.6)
}

/// Renders the tiles of `board` as one path with their numbers, except those whose cell `is_omitted`.
fn render_plain_tiles(board: &Board, is_omitted: impl Fn(usize) -> bool) -> Html {
    let shape = board.shape();
    let size = compute_tile_rect(shape, Point::default()).size();
    let tiles = || board.tiles().iter().enumerate().filter(|&(cell, &tile)| tile != 0 && !is_omitted(cell));
    let width = svg::format_coordinate(size.width - 4.0);
    let height = svg::format_coordinate(size.height - 4.0);
    let outline = format!("h{width}q2 0 2 2v{height}q0 2-2 2h-{width}q-2 0-2-2v-{height}q0-2 2-2");
    let corner = |cell| compute_cell_centre(shape, cell) - size.half() + Point::new(2.0, 0.0);
    let outlines: String = tiles().map(|(cell, _)| format!("M{}{outline}", svg::format_point(corner(cell)))).collect();
    html! {
        <>
            <path d={outlines} />
            for (cell, tile) in tiles() {
                {svg::render_text("", compute_cell_centre(shape, cell) + Point::new(0.0, 0.5), *tile)}
            }
        </>
    }
}

/// Renders the tile in `cell` of `board` at `centre`, in a group of `class`.
fn render_marked_tile(class: &'static str, board: &Board, cell: usize, centre: Point) -> Html {
    html! {
        <g {class}>
            {svg::render_rect("", compute_tile_rect(board.shape(), centre), 2.0)}
            if cell != board.blank_cell() { {svg::render_text("", centre + Point::new(0.0, 0.5), board.tiles()[cell])} }
        </g>
    }
}

/// Renders `board` centred on the origin, with the tile in cell `moved` at `fraction` of its move from the blank.
pub fn render_board(board: &Board, moved: Option<usize>, fraction: f64) -> Html {
    let centre = |cell| compute_cell_centre(board.shape(), cell);
    let moved_tile = moved.map(|cell| {
        render_marked_tile("sl-moved-tile", board, cell, centre(board.blank_cell()).lerp(centre(cell), fraction))
    });
    html!(<g class="sl-tiles">{render_plain_tiles(board, |cell| Some(cell) == moved)}{moved_tile}</g>)
}

/// Returns the CSS class of a tile with `cost`, or `None` if it adds nothing to the heuristic.
pub fn get_tile_class(cost: TileCost) -> Option<&'static str> {
    if cost.penalty > 0 {
        return Some("sl-penalized-tile");
    }
    (cost.distance > 0).then_some("sl-misplaced-tile")
}

/// Renders the board of `tiles` centred on the origin, and marks each tile that adds to the heuristic.
pub fn render_explained_board(TileBreakdown { board, costs, .. }: &TileBreakdown) -> Html {
    let marked_tiles = costs.iter().enumerate().filter_map(|(cell, &cost)| {
        Some(render_marked_tile(get_tile_class(cost)?, board, cell, compute_cell_centre(board.shape(), cell)))
    });
    html! {
        <g class="sl-tiles">
            {render_plain_tiles(board, |cell| get_tile_class(costs[cell]).is_some())}
            {for marked_tiles}
        </g>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub board: Board,
    /// The cell of the tile that has just moved.
    pub moved: Option<usize>,
}

/// A component, so that a board whose position alone is animated is not re-rendered.
#[component]
pub fn BoardThumbnail(Props { board, moved }: &Props) -> Html {
    render_board(board, *moved, 1.0)
}

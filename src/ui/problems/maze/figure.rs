//! Static drawings of a whole grid: thumbnails and exported figures.

use super::legend::{self, LegendEntry};
use super::render::GridRenderer;
use crate::layout::grid::{
    CellDetail, GridMarks, GridViewport, MIN_ARROW_CELL_SIZE, TerrainLevel, compute_fitting_cell_size,
};
use crate::layout::{Point, Rect, Size};
use crate::problems::maze::Maze;
use crate::state::Explorer;
use crate::state::grid::{GridOverlay, GridOverlayCache};
use crate::ui::context::AppContext;
use crate::ui::svg;
use yew::prelude::*;

const MAX_FIGURE_GRID_SIZE: Size = Size::new(1100.0, 700.0);
/// The width that the colour scale needs.
const MIN_FIGURE_WIDTH: f64 = 280.0;
const FIGURE_MARGIN: f64 = 16.0;
/// The space around a thumbnail, for a disc that is larger than its cell.
const THUMBNAIL_MARGIN: f64 = 10.0;

fn render_run(renderer: GridRenderer, explorer: &Explorer, overlay: &GridOverlay) -> Html {
    renderer.render(renderer.render_terrain(), &overlay.marks, &|cell| overlay.get_detail(explorer, cell))
}

/// Renders `maze` to fit in `size`, with the current frame of `explorer` if there is one. Returns the drawing's bounds,
/// which add a margin to `size`, and its SVG content.
pub fn render_grid_thumbnail(maze: &Maze, explorer: Option<&Explorer>, size: Size) -> (Rect, Html) {
    let viewport = GridViewport::from_whole_grid(&maze.grid, compute_fitting_cell_size(&maze.grid, size));
    let renderer = GridRenderer { maze, viewport: &viewport };
    let content = match explorer {
        Some(explorer) => {
            render_run(renderer, explorer, &GridOverlayCache::default().get_overlay(explorer, &maze.grid))
        }
        None => {
            renderer.render(renderer.render_terrain(), &GridMarks::new(maze.grid.clone()), &|_| CellDetail::default())
        }
    };
    (Rect::from_center_size(viewport.bounds().centre(), size).inflate(THUMBNAIL_MARGIN), content)
}

/// Renders `maze` without a search. See [`render_grid_thumbnail`].
pub fn render_maze_thumbnail(maze: &Maze, size: Size) -> (Rect, Html) {
    render_grid_thumbnail(maze, None, size)
}

/// Renders the current frame on `maze` with its legend. Returns the figure's size and its SVG content.
pub fn render_figure(app: &AppContext, maze: &Maze) -> (Size, Html) {
    let explorer = app.explorer();
    let cell_size = compute_fitting_cell_size(&maze.grid, MAX_FIGURE_GRID_SIZE).max(1.0);
    let viewport = GridViewport::from_whole_grid(&maze.grid, cell_size);
    let overlay = GridOverlayCache::default().get_overlay(&explorer, &maze.grid);
    let mut entries = legend::list_entries(app, &overlay, &TerrainLevel::list_levels(&maze.grid));
    if overlay.shows_arrows() && cell_size >= MIN_ARROW_CELL_SIZE {
        entries.push(LegendEntry::from_arrow(app));
    }
    let width = viewport.bounds().max.x.max(MIN_FIGURE_WIDTH);
    let legend_top = viewport.bounds().max.y + 10.0;
    let (legend_height, legend) = legend::render_figure_legend(&entries, width);
    let content = html! {
        <g transform={svg::format_translate(Point::new(FIGURE_MARGIN, FIGURE_MARGIN))}>
            {render_run(GridRenderer { maze, viewport: &viewport }, &explorer, &overlay)}
            <g transform={svg::format_translate(Point::new(0.0, legend_top))}>{legend}</g>
        </g>
    };
    (Size::new(width + 2.0 * FIGURE_MARGIN, legend_top + legend_height + 2.0 * FIGURE_MARGIN), content)
}

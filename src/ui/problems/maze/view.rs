//! The interactive grid view, on which the maze is also painted.

use super::controls::{describe_cell, render_brush_select, render_view_options};
use super::input::{Drag, GridInput};
use super::legend::{self, LegendEntry};
use super::render::GridRenderer;
use crate::layout::grid::{GridViewport, MIN_ARROW_CELL_SIZE, TerrainLevel, compute_fitting_cell_size};
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Rect, Size};
use crate::problems::maze::{Brush, Cell, Maze, Terrain};
use crate::state::grid::GridOverlayCache;
use crate::state::{Action, Permission};
use crate::ui::context::use_app;
use crate::ui::hooks::{Hit, get_pointer_position, use_gestures, use_size, use_viewport};
use crate::ui::svg;
use crate::ui::widgets::{Icon, render_icon_button};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// The space around the grid, for a disc that is larger than its cell.
const MARGIN: f64 = 8.0;
/// The cell size, in pixels, at which zooming in stops.
const MAX_CELL_SIZE: f64 = 80.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub maze: Maze,
}

#[component]
pub fn GridView(Props { maze }: &Props) -> Html {
    let app = use_app();
    let canvas = use_node_ref();
    let canvas_size = use_size(&canvas);
    let layout_size = use_mut_ref(Size::default);
    let overlay_cache = use_mut_ref(GridOverlayCache::default);
    let cursor = use_state_eq(|| None::<Cell>);
    let selected_brush = use_state_eq(|| Some(Brush::Paint(Terrain::WALL)));
    let drag = use_mut_ref(|| None::<Drag>);
    let explorer = app.explorer();
    let grid = &maze.grid;
    let pan_zoom =
        use_viewport((explorer.settings().camera_reset_count, grid.width(), grid.height()), Viewport::default);

    // A stroke changes the result text and the legend, and so the canvas size. The cells must stay under the pointer.
    let is_painting = matches!(*drag.borrow(), Some(Drag::Paint(_)));
    if !is_painting {
        layout_size.replace(canvas_size);
    }
    let size = *layout_size.borrow();
    pan_zoom.set_size(size);
    let fitted_cell_size =
        compute_fitting_cell_size(grid, Size::new(size.width - 2.0 * MARGIN, size.height - 2.0 * MARGIN));
    let max_zoom = MAX_CELL_SIZE / fitted_cell_size;
    let whole_grid = GridViewport::from_whole_grid(grid, fitted_cell_size * pan_zoom.zoom());
    let corner = size.half() * pan_zoom.zoom() - whole_grid.bounds().centre();

    let overlay = overlay_cache.borrow_mut().get_overlay(&explorer, grid);
    let scroll_to_cell = |cell: &Option<Cell>| {
        if let Some(cell) = *cell {
            pan_zoom.scroll_into_view(corner + whole_grid.centre(cell));
        }
    };
    // The camera follows playback, but not the new runs that an edit starts.
    let followed_run_id = use_mut_ref(|| 0);
    let is_same_run = followed_run_id.replace(explorer.frame_id().run_id) == explorer.frame_id().run_id;
    use_memo(overlay.marks.path.last().copied(), |cell| scroll_to_cell(&cell.filter(|_| is_same_run && !is_painting)));
    use_memo(*cursor, scroll_to_cell);
    let origin = pan_zoom.get().offset + corner;
    let origin = Point::new(origin.x.round(), origin.y.round());
    let viewport = GridViewport::new(grid, whole_grid.cell_size, Rect::from_center_size(size.half() - origin, size));

    let renderer = GridRenderer { maze, viewport: &viewport };
    let terrain_levels = use_memo(grid.clone(), |grid| TerrainLevel::list_levels(grid));
    let terrain = use_memo((grid.clone(), viewport.clone()), |_| renderer.render_terrain());
    let drawing = use_memo((maze.clone(), viewport.clone(), overlay.key), |_| {
        renderer.render((*terrain).clone(), &overlay.marks, &|cell| overlay.get_detail(&explorer, cell))
    });
    let hovered_cell = explorer.selection().hovered.map(Cell::from_state);
    let highlighted_cells = [hovered_cell, explorer.selected_state().map(Cell::from_state), *cursor];
    let render_highlight = |cell| svg::render_rect("sl-halo", viewport.marker_rect(cell), 2.0);

    let can_edit = app.embed_config().may_change(Permission::Problem)
        && !explorer.settings().mode.is_read_only()
        && !explorer.awaits_pick()
        && explorer.replayed_goal().is_none();
    let input = Rc::new(GridInput {
        app: app.clone(),
        maze: maze.clone(),
        overlay: overlay.clone(),
        viewport: viewport.clone(),
        origin,
        pan_zoom: pan_zoom.clone(),
        max_zoom,
        brush: selected_brush.filter(|_| can_edit),
        drag,
        cursor: cursor.clone(),
    });
    use_gestures(&canvas, app.scroll_mode(), {
        let input = input.clone();
        Callback::from(move |gesture| input.handle_gesture(gesture))
    });
    let onkeydown = {
        let input = input.clone();
        move |event| input.handle_key(&event)
    };
    let onpointermove = {
        let input = input.clone();
        let canvas = canvas.clone();
        move |event: PointerEvent| {
            if let Some(canvas) = canvas.cast::<Element>().filter(|_| event.buttons() == 0) {
                input.hover_position(get_pointer_position(&canvas, &event));
            }
        }
    };
    // A press also focuses the canvas. Scrolling to the cursor then would move the pressed cell.
    let onfocus = {
        let cursor = cursor.setter();
        let first_cell = maze.start.unwrap_or_default();
        move |event: FocusEvent| {
            let is_keyboard_focus = event.target_unchecked_into::<Element>().matches(":focus-visible");
            cursor.set(is_keyboard_focus.unwrap_or(true).then_some(first_cell));
        }
    };
    let onblur = {
        let cursor = cursor.setter();
        move |_| cursor.set(None)
    };
    let select_brush = {
        let selected_brush = selected_brush.setter();
        Callback::from(move |brush| selected_brush.set(brush))
    };
    let legend_entries = legend::list_entries(&app, &overlay, &terrain_levels);
    let view_options = overlay.shows_search().then(|| render_view_options(&app));
    let can_undo = app.history().can_undo();
    html! {
        <div class={classes!("sl-picture", "sl-grid-view", input.brush.map(|_| "sl-grid-editable"))}>
            <div ref={canvas} class="sl-canvas" tabindex="0" role="application" aria-label={app.t("maze.label")}
                data-hit={Hit::Tile.format_attribute(0)} data-fit={(pan_zoom.zoom() <= 1.0).then_some("whole")}
                {onkeydown} {onpointermove} {onfocus} {onblur}>
                <svg class="sl-drawing" viewBox={svg::format_view_box(canvas_size)} aria-hidden="true">
                    if size.width > 0.0 {
                        <g transform={svg::format_translate(origin)}>
                            {(*drawing).clone()}
                            <g>{for highlighted_cells.into_iter().flatten().map(render_highlight)}</g>
                        </g>
                    }
                </svg>
            </div>
            <div class="sl-grid-footer">
                <ul class="sl-grid-legend" aria-label={app.t("grid.legend.title")}>
                    {for legend_entries.iter().map(|entry| entry.render_item(true))}
                    if overlay.shows_arrows() {
                        {LegendEntry::from_arrow(&app).render_item(viewport.cell_size >= MIN_ARROW_CELL_SIZE)}
                    }
                </ul>
                <p class="sl-grid-cursor" aria-live="polite">{cursor.map(|cell| describe_cell(&app, maze, cell))}</p>
                <div class="sl-grid-brush">
                    if can_edit {
                        {render_brush_select(&app, *selected_brush, select_brush)}
                        // A stray tap paints a cell, and the setup panel with its own Undo may be collapsed.
                        {render_icon_button(Icon::Undo, app.t("grid.undo"), can_undo, app.action_callback(Action::Undo))}
                    }
                </div>
            </div>
            {pan_zoom.render_toolbar(&app, max_zoom, view_options)}
        </div>
    }
}

//! The brush and the view options of the grid view.

use crate::i18n::Message;
use crate::problems::maze::{Brush, Cell, Maze, Terrain};
use crate::search::Named;
use crate::state::ExplorerAction;
use crate::state::grid::{ContourMode, GridSettings};
use crate::ui::context::AppContext;
use crate::ui::widgets::{render_checkbox, render_select};
use yew::prelude::*;

fn describe_terrain(app: &AppContext, terrain: Terrain) -> String {
    app.format_message(match terrain {
        Terrain::WALL => Message::new("maze.wall"),
        _ => Message::new("maze.cost").count(terrain.cost()),
    })
}

/// Returns the name and the terrain of `cell`.
pub fn describe_cell(app: &AppContext, maze: &Maze, cell: Cell) -> String {
    format!("{cell} {}", describe_terrain(app, maze.grid.terrain(cell)))
}

/// Renders the choice of a brush. Without one, a drag pans and a click selects.
pub fn render_brush_select(app: &AppContext, brush: Option<Brush>, onselect: Callback<Option<Brush>>) -> Html {
    let create_option = |brush, key: &'static str| (brush, key.into(), app.t(key).into());
    let costs = ('2'..='9').filter_map(Terrain::from_char).map(|terrain| {
        (Some(Brush::Paint(terrain)), terrain.cost().to_string().into(), describe_terrain(app, terrain).into())
    });
    let first = [
        create_option(Some(Brush::Paint(Terrain::WALL)), "maze.wall"),
        create_option(Some(Brush::Paint(Terrain::FREE)), "maze.erase"),
    ];
    let last = [
        create_option(Some(Brush::Start), "map.start"),
        create_option(Some(Brush::Goal), "map.goal"),
        create_option(None, "maze.look"),
    ];
    render_select(app.t("maze.brush"), first.into_iter().chain(costs).chain(last), &brush, onselect)
}

/// Renders the contents of the "View options" menu.
pub fn render_view_options(app: &AppContext) -> Html {
    let settings = app.explorer().settings().grid;
    let algorithm = app.explorer().displayed_algorithm();
    let modes = ContourMode::all().iter().filter(|mode| mode.is_available(algorithm)).map(|&mode| {
        let label = Message::from_variant("grid.contours", mode).with("measure", algorithm.key().name());
        (mode, mode.name().into(), app.format_message(label).into())
    });
    let current_mode = if settings.contours.is_available(algorithm) { settings.contours } else { ContourMode::Auto };
    let onselect =
        app.map_callback(move |contours| ExplorerAction::SetGridSettings(GridSettings { contours, ..settings }));
    let render_option = |key, is_checked, toggled| {
        render_checkbox(app.t(key), is_checked, app.action_callback(ExplorerAction::SetGridSettings(toggled)))
    };
    let GridSettings { shows_values, shows_arrows, .. } = settings;
    html! {
        <>
            {render_select(app.t("grid.contours_label"), modes, &current_mode, onselect)}
            {render_option("grid.values", shows_values, GridSettings { shows_values: !shows_values, ..settings })}
            {render_option("grid.arrows", shows_arrows, GridSettings { shows_arrows: !shows_arrows, ..settings })}
        </>
    }
}

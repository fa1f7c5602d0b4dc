//! The editor and the views of the maze problem.

mod controls;
mod figure;
mod generator_form;
mod input;
mod legend;
mod render;
mod view;

pub use figure::render_maze_thumbnail;
pub use render::GridRenderer;

use super::{AppContext, ProblemView, measure_name, render_name, render_number_field, replace_problem_callback};
use crate::i18n::Message;
use crate::layout::Size;
use crate::problems::ProblemDefinition;
use crate::problems::maze::{Cell, Connectivity, Grid, MAX_SIDE, Maze, Terrain};
use crate::search::{Named, StateId};
use crate::state::{Edit, Explorer};
use crate::ui::svg;
use crate::ui::widgets::{Field, Icon, render_button, render_button_group};
use std::rc::Rc;
use yew::prelude::*;

fn render_endpoint_field(
    app: &AppContext,
    maze: &Maze,
    label: &'static str,
    endpoint: fn(&mut Maze) -> &mut Option<Cell>,
) -> Html {
    let original_maze = maze.clone();
    let value = endpoint(&mut maze.clone()).map(|cell| cell.to_string()).unwrap_or_default();
    let commit = app.parse_callback(move |text| {
        let cell = Cell::parse(text).ok_or_else(|| Message::new("maze.bad_cell").with("found", text))?;
        let mut maze = original_maze.clone();
        *endpoint(&mut maze) = Some(original_maze.grid.check_endpoint(cell)?);
        Ok(Edit::Problem(maze.into()))
    });
    html!(<Field label={app.t(label)} placeholder="(x,y)" {value} {commit} />)
}

/// Renders the moves in order. Pressing one lists it earlier, or last if it is the first.
fn render_move_order(app: &AppContext, maze: &Maze) -> Html {
    let moves = maze.list_moves();
    let render_move = |index: usize| {
        let key = if index == 0 { "puzzle.move_last" } else { "puzzle.move_earlier" };
        let label = app.format_message(Message::new(key).with_message("move", moves[index].message()));
        let reordered = Maze { move_order: maze.move_order.with_promoted_move(&moves, index), ..maze.clone() };
        html! {
            <button key={moves[index].name()} class="sl-button" aria-label={label.clone()} title={label}
                onclick={replace_problem_callback(app, move |_| reordered.clone())}>
                <span class="sl-grid-move" data-direction={moves[index].name()}>{Icon::Up.render()}</span>
            </button>
        }
    };
    html! {
        <div class="sl-field">
            <span>{app.format_message(maze.describe_move_order("grid.move_order"))}</span>
            <div class="sl-grid-move-order">{for (0..moves.len()).map(render_move)}</div>
        </div>
    }
}

impl ProblemView for Maze {
    fn render_editor(&self, app: &AppContext) -> Html {
        let width = self.grid.width();
        let height = self.grid.height();
        let size_range = 1..=MAX_SIDE.into();
        let [maze_for_width, maze_for_height, maze_for_clear] = [(); 3].map(|()| self.clone());
        let moves = [("maze.four", Connectivity::Four), ("maze.eight", Connectivity::Eight)].map(|(label, moves)| {
            let maze = Maze { connectivity: moves, ..self.clone() };
            (app.t(label), moves == self.connectivity, replace_problem_callback(app, move |_| maze.clone()))
        });
        let clear = app.edit_callback(move |_| {
            let grid = Rc::new(Grid::from_fn(width, height, |_| Terrain::FREE));
            Edit::NewProblem(Maze { grid, ..maze_for_clear.clone() }.into())
        });
        html! {
            <>
                {render_button_group("sl-segments sl-grid-connectivity", app.t("maze.moves"), moves)}
                <div class="sl-row sl-even sl-top">
                    {render_endpoint_field(app, self, "map.start", |maze| &mut maze.start)}
                    {render_endpoint_field(app, self, "map.goal", |maze| &mut maze.goal)}
                </div>
                <div class="sl-row sl-even sl-bottom">
                    {render_number_field(
                        app,
                        "maze.width",
                        (width, size_range.clone()),
                        move |width| maze_for_width.resized(width as u16, height)
                    )}
                    {render_number_field(
                        app,
                        "maze.height",
                        (height, size_range),
                        move |height| maze_for_height.resized(width, height as u16)
                    )}
                    {render_button(app.t("maze.clear"), clear)}
                </div>
                {render_move_order(app, self)}
                <p class="sl-hint">{app.t("maze.hint")}</p>
                <generator_form::GeneratorForm maze={self.clone()} />
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_name(&self.name(state))
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        render_name(&self.name(state))
    }

    fn render_map(&self) -> Option<Html> {
        Some(html!(<view::GridView maze={self.clone()} />))
    }

    fn render_map_thumbnail(&self, explorer: &Explorer, size: Size) -> Option<Html> {
        let grid_size = Size::new(size.width - 12.0, size.height - 12.0);
        let (bounds, content) = figure::render_grid_thumbnail(self, Some(explorer), grid_size);
        Some(html!(<g transform={svg::format_translate(size.half() - bounds.centre())}>{content}</g>))
    }

    fn render_map_figure(&self, app: &AppContext) -> Option<(Size, Html)> {
        Some(figure::render_figure(app, self))
    }
}

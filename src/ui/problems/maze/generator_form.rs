//! The form that generates a maze from a type and a seed.

use crate::i18n::Message;
use crate::problems::maze::{Maze, MazeKind, generate_maze};
use crate::problems::text_input;
use crate::search::Named;
use crate::state::{Action, Edit};
use crate::ui::context::use_app;
use crate::ui::widgets::{Field, FieldKind, render_button, render_named_select};
use yew::prelude::*;

/// A new seed is at most this, so that it is easy to read out and to type.
const MAX_RANDOM_SEED: u32 = 9999;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Supplies the size and the moves of the generated maze.
    pub maze: Maze,
}

#[component]
pub fn GeneratorForm(Props { maze }: &Props) -> Html {
    let app = use_app();
    let parameters = use_state_eq(|| (MazeKind::Loops, 1));
    let (kind, seed) = *parameters;
    let generate = {
        let app = app.clone();
        let maze = maze.clone();
        Callback::from(move |(kind, seed)| {
            parameters.set((kind, seed));
            app.dispatch(Action::Edit(Edit::NewProblem(generate_maze(&maze, kind, seed).into())));
        })
    };
    let commit_seed = {
        let generate = generate.clone();
        Callback::from(move |text: String| {
            let Some(seed) = text_input::parse_u32(&text) else {
                return Some(Message::out_of_range(&(0..=u32::MAX), text_input::excerpt(&text)));
            };
            generate.emit((kind, seed));
            None
        })
    };
    let select_kind = generate.reform(move |kind| (kind, seed));
    let draw_seed = move |_| (kind, 1 + (js_sys::Math::random() * f64::from(MAX_RANDOM_SEED)) as u32);
    html! {
        <details class="sl-more">
            <summary>{app.t("grid.generator")}</summary>
            {render_named_select(&app, ("grid.kind_label", "grid.kind"), MazeKind::all(), kind, select_kind)}
            <Field label={app.t("grid.seed")} kind={FieldKind::Number} value={seed.to_string()} commit={commit_seed} />
            <div class="sl-row sl-even">
                {render_button(app.t("grid.generate"), generate.reform(move |_| (kind, seed)))}
                {render_button(app.t("grid.random_seed"), generate.reform(draw_seed))}
            </div>
        </details>
    }
}

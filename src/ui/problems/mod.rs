//! The renderer and the editor of each problem type.

mod algebra;
mod family;
mod goal_condition;
mod graph;
mod jugs;
mod maze;
mod missionaries;
mod monkey;
mod puzzle;
mod python;
mod queens;

pub use graph::render_action_field;
pub use maze::{GridRenderer, render_maze_thumbnail};
pub use python::{ConvertToGraph, measure_state_text, render_state_text};

use super::context::AppContext;
use super::svg;
use super::widgets::{Field, FieldKind};
use crate::i18n::Message;
use crate::layout::{Point, Size, text_width};
use crate::problems::{AnyProblem, text_input, with_problem};
use crate::search::StateId;
use crate::state::{Edit, Explorer};
use std::ops::RangeInclusive;
use yew::prelude::*;

const NAME_HEIGHT: f64 = 20.0;

/// An animated move between two states in a solution replay. `fraction` is its progress from 0 to 1.
#[derive(Clone, Copy)]
pub struct StateTransition {
    pub from: StateId,
    pub to: StateId,
    pub fraction: f64,
}

impl StateTransition {
    fn at_rest(state: StateId) -> StateTransition {
        StateTransition { from: state, to: state, fraction: 1.0 }
    }
}

/// Renders a problem type. States are rendered as SVG, centred on the origin.
pub trait ProblemView {
    /// Renders the problem's section of the setup panel.
    fn render_editor(&self, app: &AppContext) -> Html;

    fn measure_state(&self, state: StateId) -> Size;

    /// Returns the smallest scale at which a thumbnail is legible, with no text under 12 px.
    fn min_thumbnail_scale(&self) -> f64 {
        1.0
    }

    /// Renders the thumbnail of `state`. `parent_state` is the state from which it was reached.
    fn render_state(&self, state: StateId, parent_state: Option<StateId>) -> Html;

    /// Renders a move in the solution replay, where it is shown enlarged.
    fn render_transition(&self, StateTransition { from, to, .. }: StateTransition) -> Html {
        self.render_state(to, Some(from))
    }

    /// Returns the note shown below a state in the solution replay.
    fn get_replay_note(&self, _state: StateId) -> Option<Message> {
        None
    }

    /// Renders the search on a map of the problem, if its metadata declares one. The replay uses it too.
    fn render_map(&self) -> Option<Html> {
        None
    }

    /// Renders the run of `explorer` on a map that is not a graph, in the rectangle from the origin to `size`.
    fn render_map_thumbnail(&self, _explorer: &Explorer, _size: Size) -> Option<Html> {
        None
    }

    /// Returns the size and the SVG content of the whole map, for export and printing.
    fn render_map_figure(&self, _app: &AppContext) -> Option<(Size, Html)> {
        None
    }
}

pub fn get_problem_view(any_problem: &AnyProblem) -> &dyn ProblemView {
    with_problem!(any_problem, problem => &**problem)
}

pub fn measure_name(name: &str) -> Size {
    Size::new(text_width(&svg::truncate_name(name), 15.0) + 8.0, NAME_HEIGHT)
}

pub fn render_name(name: &str) -> Html {
    html!(<text class="sl-name" y="5.5">{svg::truncate_name(name)}</text>)
}

/// Returns the size of an image of size `image` with the caption `name` below it.
fn measure_captioned(image: Size, name: &str) -> Size {
    Size::new(image.width.max(measure_name(name).width), image.height + NAME_HEIGHT)
}

/// Renders `image`, whose top left corner is at the origin, with the caption `name` below it.
fn render_captioned(size: Size, image: Html, name: &str) -> Html {
    html! {
        <>
            <g transform={svg::format_translate(Point::new(0.0, -NAME_HEIGHT / 2.0) - size.half())}>{image}</g>
            <g transform={svg::format_translate(Point::new(0.0, size.height / 2.0 + 1.0))}>{render_name(name)}</g>
        </>
    }
}

/// Renders a field for an integer parameter in `range`. `build_problem` creates the problem with a new value.
fn render_number_field<P: Into<AnyProblem>>(
    app: &AppContext,
    label: &'static str,
    (value, range): (impl Into<u32>, RangeInclusive<u32>),
    build_problem: impl Fn(u32) -> P + 'static,
) -> Html {
    let commit = app.parse_callback(move |text| {
        let number = text_input::parse_u32(text).filter(|number| range.contains(number));
        Ok(Edit::Problem(
            build_problem(number.ok_or_else(|| Message::out_of_range(&range, text_input::excerpt(text)))?).into(),
        ))
    });
    html!(<Field label={app.t(label)} kind={FieldKind::Number} value={value.into().to_string()} {commit} />)
}

/// Returns a callback that replaces the problem with `build_problem(event)`.
fn replace_problem_callback<E, P: Into<AnyProblem>>(
    app: &AppContext,
    build_problem: impl Fn(E) -> P + 'static,
) -> Callback<E> {
    app.edit_callback(move |event| Edit::Problem(build_problem(event).into()))
}

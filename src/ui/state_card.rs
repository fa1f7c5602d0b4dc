//! A state's thumbnail in an outline, fitted to a given space.

use super::problems::get_problem_view;
use super::state_thumbnail::measure_thumbnail;
use super::svg;
use crate::layout::{Point, Rect, Size, text_width};
use crate::problems::AnyProblem;
use crate::search::StateId;
use yew::prelude::*;

/// The space between a thumbnail and its outline.
const PADDING: f64 = 2.0;
/// The height of a card that holds one line of text.
pub const NAME_CARD_HEIGHT: f64 = 24.0;
const NAME_FONT_SIZE: f64 = 13.0;
/// The space on each side of a name.
const NAME_PADDING: f64 = 5.0;

#[derive(Clone, PartialEq)]
enum CardContent {
    Thumbnail { scale: f64 },
    Name(String),
}

#[derive(Clone, PartialEq)]
pub struct StateCard {
    pub size: Size,
    content: CardContent,
}

impl StateCard {
    /// Fits the thumbnail of `state` in `max_size`, enlarged by at most `max_scale`. If it would be too small to read,
    /// or is only one line high, the card holds the state's name, truncated to the width.
    pub fn new(problem: &AnyProblem, state: StateId, max_size: Size, max_scale: f64) -> StateCard {
        let size = measure_thumbnail(problem, state);
        let scale = ((max_size.width - 2.0 * PADDING) / size.width)
            .min((max_size.height - 2.0 * PADDING) / size.height)
            .min(max_scale);
        if size.height > NAME_CARD_HEIGHT && scale >= get_problem_view(problem).min_thumbnail_scale() {
            let size = Size::new(size.width * scale + 2.0 * PADDING, size.height * scale + 2.0 * PADDING);
            return StateCard { size, content: CardContent::Thumbnail { scale } };
        }
        let measure_width = |name: &str| text_width(name, NAME_FONT_SIZE) + 2.0 * NAME_PADDING;
        let mut name = problem.short_name(state);
        while measure_width(&name) > max_size.width && name.chars().count() > 2 {
            name = name.chars().take(name.chars().count() - 2).chain(['…']).collect();
        }
        StateCard {
            size: Size::new(measure_width(&name).max(NAME_CARD_HEIGHT), NAME_CARD_HEIGHT),
            content: CardContent::Name(name),
        }
    }

    /// Renders the card centred on `centre`. `render_thumbnail` renders its state centred on the origin.
    pub fn render(&self, class: &'static str, centre: Point, render_thumbnail: impl FnOnce() -> Html) -> Html {
        let content = match &self.content {
            CardContent::Thumbnail { scale } => {
                html!(<g transform={format!("scale({scale})")}>{render_thumbnail()}</g>)
            }
            CardContent::Name(name) => svg::render_text("sl-state-card-name", Point::default(), name.clone()),
        };
        html! {
            <g {class} transform={svg::format_translate(centre)}>
                {svg::render_rect("sl-shape", Rect::from_center_size(Point::default(), self.size), 5.0)}
                {content}
            </g>
        }
    }
}

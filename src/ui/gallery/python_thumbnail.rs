//! The picture of an example that needs Python: its start state, an arrow, and its goal state.

use crate::layout::{Point, Rect, Size};
use crate::ui::problems::{measure_state_text, render_state_text};
use crate::ui::svg;
use yew::prelude::*;

/// The distance between the two cards.
const GAP: f64 = 24.0;
const ARROW_MARGIN: f64 = 4.0;

/// Renders the states with the texts `start` and `goal` in the rectangle from the origin to `size`.
pub fn render_python_thumbnail([start, goal]: [&str; 2], size: Size) -> Html {
    let sizes = [start, goal].map(measure_state_text);
    let card_size = Size::new(sizes[0].width.max(sizes[1].width) + 4.0, sizes[0].height.max(sizes[1].height) + 4.0);
    let is_stacked = card_size.width > 2.0 * card_size.height;
    let (direction, card_length) =
        if is_stacked { (Point::new(0.0, 1.0), card_size.height) } else { (Point::new(1.0, 0.0), card_size.width) };
    let render_card = |class: &'static str, text: &str, sign: f64| {
        html! {
            <g {class} transform={svg::format_translate(direction * (sign * (card_length + GAP) / 2.0))}>
                {svg::render_rect("sl-shape", Rect::from_center_size(Point::default(), card_size), 5.0)}
                {render_state_text(text)}
            </g>
        }
    };
    let tip = direction * (GAP / 2.0 - ARROW_MARGIN);
    html! {
        <g transform={svg::format_translate(size.half())}>
            {render_card("sl-unseen", start, -1.0)}
            <path class="sl-stroke" d={svg::format_polyline([tip * -1.0, tip * 0.5])} />
            <path class="sl-ink" d={svg::format_arrowhead(tip, direction, 7.0)} />
            {render_card("sl-solution", goal, 1.0)}
        </g>
    }
}

//! A state's thumbnail as a standalone image, outside any drawing.

use super::svg;
use crate::layout::{Point, Rect, Size};
use yew::prelude::*;

const PADDING: f64 = 2.0;

/// Renders `thumbnail`, which has `size` and is centred on the origin, in the outline of the node style `class`.
pub fn render_framed_thumbnail(class: &'static str, size: Size, thumbnail: Html) -> Html {
    let outline = Rect::from_center_size(Point::default(), size).inflate(PADDING);
    let bounds = outline.inflate(1.0);
    html! {
        <svg class="sl-drawing sl-framed-thumbnail" width={svg::format_coordinate(bounds.size().width)}
            viewBox={svg::format_view_box(bounds.size())} aria-hidden="true">
            <g {class} transform={svg::format_translate(bounds.size().half())}>
                {svg::render_rect("sl-shape", outline, 3.0)}
                {thumbnail}
            </g>
        </svg>
    }
}

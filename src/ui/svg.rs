//! SVG helpers shared by the views. Coordinates are rounded to a tenth of a pixel.

use crate::layout::tree::measure_badge;
use crate::layout::{Point, Rect, Size, text_width};
use std::fmt::Write;
use yew::prelude::*;

pub use crate::layout::truncate_name;

/// Formats `value` to one decimal. Uses integers, because floats are slow to format and a view has thousands.
pub fn format_coordinate(value: f64) -> String {
    let tenths = (value * 10.0).round() as i64;
    match tenths % 10 {
        0 => (tenths / 10).to_string(),
        _ => format!("{}{}.{}", if tenths < 0 { "-" } else { "" }, tenths.abs() / 10, tenths.abs() % 10),
    }
}

pub fn format_point(point: Point) -> String {
    format!("{} {}", format_coordinate(point.x), format_coordinate(point.y))
}

pub fn format_translate(to: Point) -> String {
    format!("translate({})", format_point(to))
}

pub fn format_view_box(size: Size) -> String {
    format!("0 0 {} {}", format_coordinate(size.width.max(1.0)), format_coordinate(size.height.max(1.0)))
}

pub fn format_polyline(points: impl IntoIterator<Item = Point>) -> String {
    let mut path = String::new();
    for point in points {
        let _ = write!(path, "{}{}", if path.is_empty() { 'M' } else { 'L' }, format_point(point));
    }
    path
}

/// Returns the data of one path with a circle of `radius` at each of `centres`.
pub fn format_dots(centres: impl IntoIterator<Item = Point>, radius: f64) -> String {
    let r = format_coordinate(radius);
    let diameter = format_coordinate(2.0 * radius);
    let circle = format!("a{r} {r} 0 1 0 {diameter} 0a{r} {r} 0 1 0-{diameter} 0");
    centres.into_iter().map(|centre| format!("M{}{circle}", format_point(centre - Point::new(radius, 0.0)))).collect()
}

/// Returns the path data of a triangle of `length` that points in `direction`, with its apex at `tip`.
pub fn format_arrowhead(tip: Point, direction: Point, length: f64) -> String {
    let back = direction * (-length / direction.length().max(1e-9));
    let side = Point::new(-back.y, back.x) * 0.42;
    format_polyline([tip, tip + back + side, tip + back - side]) + "Z"
}

pub fn render_rect(class: impl Into<Classes>, rect: Rect, corner_radius: f64) -> Html {
    render_indexed_rect(class.into(), rect, corner_radius, None)
}

/// Renders the outline of a node. `node_index` identifies the node within its drawing.
pub fn render_node_outline(rect: Rect, corner_radius: f64, node_index: Option<usize>) -> Html {
    render_indexed_rect("sl-shape".into(), rect, corner_radius, node_index)
}

fn render_indexed_rect(class: Classes, rect: Rect, corner_radius: f64, node_index: Option<usize>) -> Html {
    let size = rect.size();
    html! {
        <rect {class} x={format_coordinate(rect.min.x)} y={format_coordinate(rect.min.y)}
            width={format_coordinate(size.width)} height={format_coordinate(size.height)}
            rx={format_coordinate(corner_radius)} data-node={node_index.map(|index| index.to_string())} />
    }
}

/// Returns the `data-edge` value of the edge between the nodes with these indices.
pub fn format_edge_ends([from, to]: [usize; 2]) -> String {
    format!("{from} {to}")
}

/// Renders `content` centred on `position`. The baseline offset assumes a font size of 12 to 14 px.
pub fn render_text(class: impl Into<Classes>, position: Point, content: impl Into<Html>) -> Html {
    html!(
        <text class={class.into()} x={format_coordinate(position.x)} y={format_coordinate(position.y + 4.5)}>
            {content.into()}</text>
    )
}

/// Renders `description` for screen readers, for what a control conveys only by shape or colour. It is appended
/// to the visible text in the accessible name, which an `aria-label` on the control itself would replace.
pub fn render_accessible_label(description: String) -> Html {
    html!(<g role="img" aria-label={description} />)
}

/// Renders `content` on a rectangle of the background colour, so that it is legible over a line.
pub fn render_text_with_background(class: &'static str, position: Point, content: &str, font_size: f64) -> Html {
    let background = Rect::from_center_size(position, Size::new(text_width(content, font_size) + 4.0, font_size + 1.0));
    html!(<>{render_rect("sl-patch", background, 3.0)}{render_text(class, position, content.to_owned())}</>)
}

/// Renders `number` in a circle at `position`, or in a square if its node `is_on_solution`. A long number widens it.
pub fn render_badge(position: Point, number: u32, is_on_solution: bool) -> Html {
    let size = measure_badge(number);
    let corner_radius = if is_on_solution { 2.0 } else { size.height / 2.0 };
    html!(
        <g class="sl-badge">{render_rect("", Rect::from_center_size(position, size), corner_radius)}
            {render_text("", position, number)}</g>
    )
}

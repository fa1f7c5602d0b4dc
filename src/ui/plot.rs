//! A line and scatter plot that fills its container.

use super::hooks::use_size;
use super::svg::{self, format_coordinate};
use super::widgets::CallbackExt;
use crate::layout::chart::{Chart, FONT_SIZE, GAP, Scale, Span};
use crate::layout::{Point, Rect, Size, text_width};
use std::iter::once;
use web_sys::Element;
use yew::prelude::*;

/// The height reserved for an axis title, above the plot area and below it.
const AXIS_TITLE_HEIGHT: f64 = 18.0;

/// The number of series styles in the style sheet.
const STYLE_COUNT: usize = 8;

/// A line with more points than this has a marker only at its last point.
const MAX_MARKERS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Marks {
    Line(Vec<(f64, f64)>),
    /// Each dot is `((x, y), radius)`, with the radius in pixels.
    Dots(Vec<((f64, f64), f64)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The label to the right of the plot area, aligned with the last point. May be empty.
    pub name: String,
    /// Selects a colour, a dash pattern and a marker: 0 is blue and round, 1 red, 2 green, 3 purple.
    pub style_index: usize,
    pub marks: Marks,
}

impl Series {
    fn points(&self) -> Vec<(f64, f64)> {
        match &self.marks {
            Marks::Line(points) => points.clone(),
            Marks::Dots(dots) => dots.iter().map(|dot| dot.0).collect(),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The accessible description of the plot.
    pub label: AttrValue,
    pub x_title: AttrValue,
    pub y_title: AttrValue,
    pub series: Vec<Series>,
    /// An axis includes 0, unless it is logarithmic.
    #[prop_or(Scale::Integer)]
    pub x_scale: Scale,
    #[prop_or(Scale::Linear)]
    pub y_scale: Scale,
    /// The x value at which a vertical line is drawn.
    #[prop_or_default]
    pub cursor: Option<f64>,
    /// The label of the line y = x. `None` omits the line.
    #[prop_or_default]
    pub diagonal: Option<AttrValue>,
    /// Called on click with the data coordinates `(x, y)` of the pointer.
    #[prop_or_default]
    pub onpick: Option<Callback<(f64, f64)>>,
}

fn format_style_index(style: usize) -> String {
    (style % STYLE_COUNT).to_string()
}

fn format_marker_path(style: usize, position: Point, radius: f64) -> String {
    let corners: &[(f64, f64)] = match style % 4 {
        0 => return svg::format_dots([position], radius),
        1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
        2 => &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
        _ => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    };
    svg::format_polyline(corners.iter().map(|&(x, y)| position + Point::new(x, y) * radius)) + "Z"
}

/// Renders a legend sample of the line and marker with index `style`.
pub fn render_swatch(style: usize) -> Html {
    html! {
        <svg class="sl-swatch" data-look={format_style_index(style)} viewBox="0 0 28 12" aria-hidden="true">
            <path class="sl-trace" d="M0 6H28" />
            <path class="sl-markers" d={format_marker_path(style, Point::new(14.0, 6.0), 3.0)} />
        </svg>
    }
}

fn render_series(chart: &Chart, Series { style_index: style, marks, .. }: &Series) -> Html {
    let (line, markers): (_, String) = match marks {
        Marks::Line(points) => {
            let positions = || points.iter().map(|&point| chart.to_pixel(point));
            let marked = positions().skip(if points.len() > MAX_MARKERS { points.len() - 1 } else { 0 });
            (
                Some(svg::format_polyline(positions())),
                marked.map(|position| format_marker_path(*style, position, 3.0)).collect(),
            )
        }
        Marks::Dots(dots) => (
            None,
            dots.iter()
                .map(|&(position, radius)| format_marker_path(*style, chart.to_pixel(position), radius))
                .collect(),
        ),
    };
    html! {
        <g data-look={format_style_index(*style)}>
            <path class={classes!("sl-markers", line.is_none().then_some("sl-scatter"))} d={markers} />
            <path class="sl-trace" d={line} />
        </g>
    }
}

fn render_axes(chart: &Chart, props: &Props, size: Size) -> Html {
    let Rect { min, max } = chart.plot;
    let grid_lines = chart.y.ticks.iter().map(|tick| {
        format!("M{} {}H{}", format_coordinate(min.x), format_coordinate(tick.position), format_coordinate(max.x))
    });
    let ticks = chart
        .x
        .ticks
        .iter()
        .map(|tick| format!("M{} {}v4", format_coordinate(tick.position), format_coordinate(max.y)));
    let axes = once(svg::format_polyline([min, Point::new(min.x, max.y), max])).chain(ticks);
    html! {
        <g>
            <path class="sl-grid" d={grid_lines.collect::<String>()} />
            <path class="sl-axes" d={axes.collect::<String>()} />
            for tick in &chart.x.ticks {
                {svg::render_text("", Point::new(tick.position, max.y + 2.0 * GAP), tick.label.clone())}
            }
            for tick in &chart.y.ticks {
                {svg::render_text("sl-end", Point::new(min.x - GAP, tick.position), tick.label.clone())}
            }
            {svg::render_text("sl-start sl-axis-title", Point::new(0.0, 7.0), &props.y_title)}
            {svg::render_text("sl-axis-title", Point::new(chart.plot.centre().x, size.height - 9.0), &props.x_title)}
        </g>
    }
}

/// Lays out the plot in `size`, and returns the layout and the SVG content.
fn render_plot(props: &Props, size: Size) -> (Chart, Html) {
    let points: Vec<_> = props.series.iter().flat_map(Series::points).chain([(0.0, 0.0)]).collect();
    let max_x = points.iter().map(|point| point.0).filter(|x| x.is_finite()).fold(0.0, f64::max);
    let diagonal = props.diagonal.as_ref().map(|name| (name.to_string(), None, (max_x, max_x)));
    let create_end_label = |series: &Series| {
        Some((series.name.clone(), Some(format_style_index(series.style_index)), *series.points().last()?))
    };
    let end_labels = props.series.iter().filter_map(create_end_label).chain(diagonal.clone());
    // A label of a third of the width or more is omitted; the caller's legend must show it.
    let fits = |name: &str| !name.is_empty() && text_width(name, FONT_SIZE) < size.width / 3.0;
    let end_labels: Vec<_> = end_labels.filter(|label| fits(&label.0)).collect();

    let x = Span::from_values(props.x_scale, points.iter().map(|point| point.0));
    let y =
        Span::from_values(props.y_scale, points.iter().map(|point| point.1).chain(diagonal.as_ref().map(|_| max_x)));
    let bounds = Rect {
        min: Point::new(0.0, AXIS_TITLE_HEIGHT),
        max: Point::new(size.width - GAP, size.height - AXIS_TITLE_HEIGHT + 4.0),
    };
    let chart = Chart::new(bounds, x, y, &end_labels.iter().map(|label| label.0.clone()).collect::<Vec<_>>());
    let positions =
        chart.layout_line_labels(&end_labels.iter().map(|label| chart.to_pixel(label.2)).collect::<Vec<_>>());
    let format_cursor_path = |x: f64| {
        format!(
            "M{} {}V{}",
            format_coordinate(chart.x.to_pixel(x)),
            format_coordinate(chart.plot.min.y),
            format_coordinate(chart.plot.max.y)
        )
    };
    let content = html! {
        <>
            {render_axes(&chart, props, size)}
            <path class="sl-diagonal"
                d={diagonal.map(
                    |_| svg::format_polyline([(0.0, 0.0), (max_x, max_x)].map(|position| chart.to_pixel(position)))
                )} />
            <path class="sl-cursor" d={props.cursor.map(format_cursor_path)} />
            for series in &props.series { {render_series(&chart, series)} }
            for ((name, style, _), position) in end_labels.into_iter().zip(positions) {
                <g data-look={style}>
                    {svg::render_text("sl-start sl-series-name", position + Point::new(3.0, 0.0), name)}</g>
            }
        </>
    };
    (chart, content)
}

/// The height comes from the `.sl-plot` rule, which the caller's style sheet may override.
#[component]
pub fn Plot(props: &Props) -> Html {
    let node = use_node_ref();
    let size = use_size(&node);
    let (chart, content) = (size.width > 0.0).then(|| render_plot(props, size)).unzip();
    let onclick = props.onpick.as_ref().zip(chart).map(|(onpick, chart)| {
        let node = node.clone();
        onpick.filter_map_input(move |event: MouseEvent| {
            let bounds = node.cast::<Element>()?.get_bounding_client_rect();
            let position =
                Point::new(f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top());
            let position = position * (size.width / bounds.width());
            Some((chart.x.value_at(position.x), chart.y.value_at(position.y)))
        })
    });
    html! {
        <div ref={node} class={classes!("sl-plot", onclick.is_some().then_some("sl-pickable"))} role="img"
            aria-label={&props.label} {onclick}>
            <svg class="sl-drawing" viewBox={svg::format_view_box(size)} aria-hidden="true">{content}</svg>
        </div>
    }
}

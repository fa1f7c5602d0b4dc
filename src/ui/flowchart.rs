//! Renders the search procedure as a flowchart.

use super::context::{AppContext, use_app};
use super::svg;
use crate::layout::flowchart::{Arrow, FlowBox, Flowchart, LEADING, Shape, Tone};
use crate::layout::{Point, Rect, Size};
use crate::state::Explorer;
use crate::ui::widgets::render_placeholder;
use yew::prelude::*;

const MAX_WIDTH: f64 = 520.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub width: f64,
}

fn render_arrow(Arrow { points, label }: &Arrow) -> Html {
    let head = points.last_chunk().map(|&[from, to]| svg::format_arrowhead(to, to - from, 7.0));
    html! {
        <g class="sl-flow-arrow">
            <path class="sl-shaft" d={svg::format_polyline(points.iter().copied())} />
            <path d={head} />
            {label.as_ref().map(|(text, position)| svg::render_text("", *position, text.clone()))}
        </g>
    }
}

fn render_box(flow_box: &FlowBox, is_highlighted: bool) -> Html {
    let outcome_class = match flow_box.shape {
        Shape::Terminal(Tone::Success) => Some("sl-success"),
        Shape::Terminal(Tone::Failure) => Some("sl-failure"),
        _ => None,
    };
    let first_line_position =
        flow_box.rect.centre() - Point::new(0.0, (flow_box.text.len() as f64 - 1.0) * LEADING / 2.0);
    html! {
        <g class={classes!("sl-flow-box", outcome_class, is_highlighted.then_some("sl-lit"))}>
            {match flow_box.shape {
                Shape::Decision => html!(<path d={svg::format_polyline(flow_box.corners()) + "Z"} />),
                Shape::Action => svg::render_rect("", flow_box.rect, 3.0),
                Shape::Terminal(_) => svg::render_rect("", flow_box.rect, flow_box.rect.size().height / 2.0),
            }}
            for (row, text) in flow_box.text.iter().enumerate() {
                {svg::render_text("", first_line_position + Point::new(0.0, row as f64 * LEADING), text.clone())}
            }
            <text class="sl-flow-number" x={svg::format_coordinate(flow_box.number_position.x)}
                y={svg::format_coordinate(flow_box.number_position.y)}>{&flow_box.number}</text>
        </g>
    }
}

#[component]
pub fn FlowchartView(&Props { width }: &Props) -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let width = width.min(MAX_WIDTH);
    let chart = use_memo((explorer.frame_id().run_id, app.locale, width), |_| {
        Some(Flowchart::new(explorer.pseudocode()?, app.locale, width - 2.0))
    });
    let Some(chart) = &*chart else { return render_placeholder() };
    html! {
        <svg class="sl-drawing sl-flowchart" width={svg::format_coordinate(chart.size.width)}
            viewBox={svg::format_view_box(chart.size)} role="img"
            aria-label={app.t("procedure_panel.flowchart_means")}>
            {render_flowchart(&explorer, chart)}
        </svg>
    }
}

fn render_flowchart(explorer: &Explorer, chart: &Flowchart) -> Html {
    let is_finished = explorer.frame().is_some_and(|frame| frame.is_last() && frame.run.is_complete());
    let line = explorer.highlighted_line();
    let is_terminal = explorer.line_step().map_or(is_finished, |line_step| line_step.ends);
    let boxes = chart
        .boxes
        .iter()
        .map(|flow_box| render_box(flow_box, line.is_some_and(|line| flow_box.is_highlighted(line, is_terminal))));
    chart.arrows.iter().map(render_arrow).chain(boxes).collect()
}

/// Returns the size and the SVG content of the flowchart, for export.
pub fn render_figure(app: &AppContext) -> Option<(Size, Html)> {
    let explorer = app.explorer();
    let chart = Flowchart::new(explorer.pseudocode()?, app.locale, MAX_WIDTH);
    let bounds = Rect::from_center_size(chart.size.half(), chart.size).inflate(12.0);
    Some((
        bounds.size(),
        html!(
            <g class="sl-flowchart" transform={svg::format_translate(bounds.min * -1.0)}>
                {render_flowchart(&explorer, &chart)}</g>
        ),
    ))
}

//! The plot of h against h*, where an overestimate is a mark above the diagonal.

use super::counterexample;
use crate::analysis::{HeuristicReport, HeuristicSample, PlotPoint, heuristic_messages};
use crate::i18n::Message;
use crate::layout::chart::Scale;
use crate::search::Cost;
use crate::ui::context::use_app;
use crate::ui::plot::{Marks, Plot, Series};
use yew::prelude::*;

/// The maximum number of points in each series. A larger series is sampled at regular intervals.
const MAX_POINTS: usize = 1_500;

fn to_coordinates(point: &PlotPoint) -> Option<(f64, f64)> {
    Some((point.sample.h_star?.to_f64(), point.sample.h.to_f64()))
}

/// Returns `([admissible_points, overestimates], is_sampled)`, where `is_sampled` means that points were omitted.
fn partition_points(report: &HeuristicReport) -> ([Vec<PlotPoint>; 2], bool) {
    let sides = [false, true].map(|is_above| {
        let is_on_side =
            |point: &&PlotPoint| point.sample.h_star.is_some_and(|h_star| (point.sample.h > h_star) == is_above);
        report.plot.iter().filter(is_on_side).copied().collect::<Vec<_>>()
    });
    let is_sampled = sides.iter().any(|side| side.len() > MAX_POINTS);
    (sides.map(|side| side.iter().copied().step_by(side.len().div_ceil(MAX_POINTS).max(1)).collect()), is_sampled)
}

/// Returns the sample nearest to `(x, y)` on screen, with each axis scaled to its maximum value.
fn find_nearest(points: &[PlotPoint], (x, y): (f64, f64)) -> Option<HeuristicSample> {
    let (max_x, max_y) = points
        .iter()
        .filter_map(to_coordinates)
        .fold((1e-6, 1e-6), |max, position| (position.0.max(max.0), position.1.max(max.1)));
    let distance = |point: &PlotPoint| {
        to_coordinates(point)
            .map_or(f64::MAX, |position| ((position.0 - x) / max_x).hypot((position.1 - y) / max_y.max(max_x)))
    };
    points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|point| point.sample)
}

#[component]
pub fn ScatterPlot() -> Html {
    let app = use_app();
    let selected_sample = use_state(|| None::<HeuristicSample>);
    let heuristics_state = app.heuristics_state();
    let report = heuristics_state.report().and_then(Result::ok);
    let (sides, is_sampled) = report.map(partition_points).unwrap_or_default();
    let points = sides.concat();
    let max_count = points.iter().map(|point| point.count).max().unwrap_or(1);
    let radius = |point: &PlotPoint| {
        if max_count == 1 { 4.0 } else { 2.0 + 4.5 * (f64::from(point.count) / f64::from(max_count)).cbrt() }
    };
    let build_series = |style_index, side: &[PlotPoint], extra_radius: f64| Series {
        name: String::new(),
        style_index,
        marks: Marks::Dots(
            side.iter().filter_map(|point| Some((to_coordinates(point)?, radius(point) + extra_radius))).collect(),
        ),
    };
    let selected_point = points.iter().find(|point| Some(point.sample) == *selected_sample).copied();
    let series = vec![
        build_series(0, &sides[0], 0.0),
        build_series(1, &sides[1], 0.0),
        build_series(3, selected_point.as_slice(), 3.0),
    ];
    let is_integral = |value: fn(&HeuristicSample) -> Option<Cost>| {
        points.iter().filter_map(|point| value(&point.sample)).all(Cost::is_integer)
    };
    let scale = |is_integral| if is_integral { Scale::Integer } else { Scale::Linear };
    let x_scale = scale(is_integral(|sample| sample.h_star));
    let y_scale = scale(is_integral(|sample| Some(sample.h)));
    let has_dead_ends =
        report.is_some_and(|report| report.plot.last().is_some_and(|last| to_coordinates(last).is_none()));
    let notes = [
        (true, "heuristics_tab.plot_hint"),
        (max_count > 1, "heuristics_tab.plot_size"),
        (has_dead_ends, "heuristics_tab.dead_ends"),
        (is_sampled, "heuristics_tab.sampled"),
    ];
    let notes = notes.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| Message::new(key)).collect();
    let onpick = Callback::from(move |position| {
        selected_sample.set(find_nearest(&points, position).filter(|new| Some(*new) != *selected_sample))
    });
    html! {
        <section class="sl-sheet sl-spread" aria-label={app.t("heuristics_tab.plot")}>
            <div class="sl-heading"><h2>{app.t("heuristics_tab.plot")}</h2></div>
            <Plot label={app.t("heuristics_tab.plot_label")} x_title={app.t("heuristics_tab.h_star")} y_title="h"
                diagonal="h = h*"
                {series} {x_scale} {y_scale} {onpick} />
            <div class="sl-picked">
                if let Some(point) = selected_point {
                    {counterexample::render_counterexample(
                        &app,
                        html! {
                            <p>
                                {app.render_message(
                                    &heuristic_messages::describe_point(heuristics_state.problem(), &point)
                                )}</p>
                        },
                        point.sample.state.into(),
                    )}
                } else {
                    <p class="sl-hint">{app.render_message(&Message::joined(notes, "join.sentences"))}</p>
                }
            </div>
        </section>
    }
}

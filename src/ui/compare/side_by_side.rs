//! The compared runs in adjacent columns, with shared playback controls.

use super::{compare_action_callback, differences, run_column};
use crate::comparison::{Comparison, MAX_RUN_COUNT, SeriesKind};
use crate::i18n::Message;
use crate::layout::chart::Scale;
use crate::search::Named;
use crate::state::compare::CompareAction;
use crate::state::{ExplorerAction, Permission};
use crate::ui::context::AppContext;
use crate::ui::main_panel::PlaybackControls;
use crate::ui::plot::{Marks, Plot, Series};
use crate::ui::widgets::{Icon, Severity, render_button, render_callout, render_toggle};
use yew::prelude::*;

pub fn render_toolbar(app: &AppContext) -> Html {
    let compare_state = app.compare_state();
    let explorer = app.explorer();
    let embed_config = app.embed_config();
    let legend_items = [
        ("sl-current", "legend.current"),
        ("sl-open", "legend.open"),
        ("sl-closed", "legend.closed"),
        ("sl-solution", "legend.solution"),
        ("sl-key-only", "compare.legend.only"),
    ];
    html! {
        <>
            <ul class="sl-legend" aria-label={app.t("legend.title")}>
                for (class, text) in legend_items { <li {class}>{app.t(text)}</li> }
            </ul>
            <div class="sl-row">
                if explorer.problem_metadata().has_map {
                    {render_toggle(
                        app.t("compare.trees"),
                        compare_state.shows_trees,
                        compare_action_callback(app, CompareAction::ShowTrees(!compare_state.shows_trees)),
                    )}
                }
                if compare_state.run_list.runs().len() < MAX_RUN_COUNT
                    && embed_config.may_change(Permission::Strategy)
                {
                    {render_button(
                        html!(<>{Icon::Add.render()}{app.t("compare.add")}</>),
                        compare_action_callback(app, CompareAction::AddRun),
                    )}
                }
            </div>
        </>
    }
}

/// Renders a marker on the playback slider at the step where the runs diverge.
fn render_divergence_marker(app: &AppContext, comparison: &Comparison) -> Option<Html> {
    let step = comparison.divergence()?.step.0;
    let x = format!("{:.2}%", 100.0 * f64::from(step) / f64::from(comparison.step_count().0.max(1)));
    Some(html! {
        <svg class="sl-flags" aria-hidden="true">
            <svg {x}><path d="M-6 0H6L0 9Z" onclick={app.action_callback(ExplorerAction::Seek(step))} /></svg>
        </svg>
    })
}

fn render_divergence(app: &AppContext, comparison: &Comparison) -> Html {
    html! {
        <>
            if let Some(step) = comparison.divergence().map(|divergence| divergence.step.0) {
                {render_button(
                    html! {
                        <>
                            <span class="sl-flag" />
                            {app.format_message(Message::new("compare.go_to_divergence").count(step))}
                        </>
                    },
                    app.action_callback(ExplorerAction::Seek(step)),
                )}
            }
            <p>{app.render_message(&comparison.describe_difference())}</p>
        </>
    }
}

fn render_plot(app: &AppContext, comparison: &Comparison, metric: SeriesKind, current_step: u32) -> Html {
    let series = comparison.runs().iter().enumerate().map(|(index, run)| Series {
        name: match metric {
            SeriesKind::OpenSize => (index + 1).to_string(),
            SeriesKind::Key => format!("{}: {}", index + 1, run.config().strategy.algorithm.key().name()),
        },
        style_index: index,
        marks: Marks::Line(comparison.series(index, metric).to_vec()),
    });
    let (title, y_scale) = match metric {
        SeriesKind::OpenSize => (app.t("compare.plot.open"), Scale::Integer),
        SeriesKind::Key => (app.t("compare.plot.key"), Scale::Linear),
    };
    html! {
        <Plot label={app.format_message(Message::new("compare.plot.label").with("what", title))}
            x_title={app.t("playback.step")}
            y_title={title} {y_scale} series={series.collect::<Vec<_>>()} cursor={f64::from(current_step)}
            onpick={app.map_callback(|(step, _): (f64, f64)| ExplorerAction::Seek(step.round() as u32))} />
    }
}

pub fn render_side_by_side(app: &AppContext) -> Html {
    let compare_state = app.compare_state();
    let playback = compare_state.playback();
    let runs = compare_state.run_list.runs();
    let comparison = playback.outcome().and_then(Result::ok);
    let position = playback.position();
    html! {
        <div class="sl-side-by-side">
            <div class="sl-run-columns" data-runs={runs.len().to_string()}>
                for (index, run) in runs.iter().enumerate() { {run_column::render_run_column(app, index, run)} }
            </div>
            <PlaybackControls shared_position={position}
                markers={comparison.and_then(|comparison| render_divergence_marker(app, comparison))} />
            <div class="sl-divergence" role="status">
                {match playback.outcome() {
                    None if playback.has_failed_job() => Html::default(),
                    None => html!(<p>{app.t("compare.working")}</p>),
                    Some(Err(error)) => render_callout(Severity::Error, app.render_message(error)),
                    Some(Ok(comparison)) => render_divergence(app, comparison),
                }}
            </div>
            <div class="sl-contrasts">
                if let Some(comparison) = comparison {
                    {differences::render_differences(app, comparison)}
                    {render_plot(app, comparison, SeriesKind::OpenSize, position.0)}
                    {render_plot(app, comparison, SeriesKind::Key, position.0)}
                }
            </div>
        </div>
    }
}

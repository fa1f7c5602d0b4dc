//! The experiment's settings, and its progress.

use super::{compare_action_callback, compare_map_callback, results};
use crate::browser::download;
use crate::comparison::CostMetric;
use crate::i18n::{Message, format_count};
use crate::search::Named;
use crate::state::compare::{CompareAction, ExperimentState};
use crate::ui::context::AppContext;
use crate::ui::plot::render_swatch;
use crate::ui::python_status::PythonStatus;
use crate::ui::widgets::{Severity, render_button, render_callout, render_named_select, render_select};
use wasm_bindgen::JsValue;
use yew::prelude::*;

const BOARD_COUNTS: [u32; 6] = [5, 10, 20, 50, 100, 1000];

/// No 8-puzzle needs more than 31 moves.
const MAX_DEPTH: u32 = 30;

fn render_number_select(
    label: &'static str,
    values: impl IntoIterator<Item = u32>,
    current: u32,
    onselect: Callback<u32>,
) -> Html {
    render_select(
        label,
        values.into_iter().map(|value| (value, value.to_string().into(), format_count(value).into())),
        &current,
        onselect,
    )
}

fn download_csv(app: &AppContext) -> Result<(), JsValue> {
    let compare_state = app.compare_state();
    let experiment_state = &compare_state.experiment;
    let names: Vec<_> = experiment_state.selected_algorithms().map(|(_, entry)| entry.name.text(app.locale)).collect();
    let experiment = experiment_state.experiment().and_then(Result::ok).ok_or(JsValue::NULL)?;
    let bytes = experiment.to_csv(&names, app.lang).map_err(|error| error.to_string())?;
    drop(compare_state);
    download::download_text(&app.store, "experiment.csv", "text/csv", &String::from_utf8_lossy(&bytes));
    Ok(())
}

fn render_controls(app: &AppContext, experiment_state: &ExperimentState) -> Html {
    let progress = experiment_state.experiment().and_then(Result::ok).map(|experiment| experiment.progress());
    let (label, action) = if experiment_state.is_running() {
        ("compare.stop", CompareAction::StopExperiment)
    } else {
        ("compare.start", CompareAction::RunExperiment)
    };
    let onsave = {
        let app = app.clone();
        Callback::from(move |_| download::report_save_result(&app.store, download_csv(&app)))
    };
    html! {
        <div class="sl-settings">
            {render_number_select(
                app.t("compare.boards"),
                BOARD_COUNTS,
                experiment_state.board_count,
                compare_map_callback(app, CompareAction::SetBoardCount),
            )}
            {render_number_select(
                app.t("compare.deepest"),
                (2..=MAX_DEPTH).step_by(2),
                experiment_state.max_depth,
                compare_map_callback(app, CompareAction::SetMaxDepth),
            )}
            {render_named_select(
                app,
                ("compare.counting", "compare.counted"),
                CostMetric::all(),
                experiment_state.metric,
                compare_map_callback(app, CompareAction::SetMetric),
            )}
            <button class="sl-button sl-primary" onclick={compare_action_callback(app, action)}>{app.t(label)}</button>
            if let Some((completed, total)) = progress {
                <div class="sl-row sl-progress">
                    <progress value={completed.to_string()} max={total.max(1).to_string()}
                        aria-label={app.t("compare.progress")} />
                    if total > 0 {
                        <span>
                            {app.format_message(
                                Message::new("compare.tried").count(completed).with("all", format_count(total as u64)),
                            )}
                        </span>
                    }
                </div>
                if completed > 0 {
                    {render_button(app.t("compare.save"), onsave)}
                }
            }
        </div>
    }
}

pub fn render_experiment(app: &AppContext) -> Html {
    let compare_state = app.compare_state();
    let experiment_state = &compare_state.experiment;
    let description = experiment_state.goal.map(|goal| {
        app.render_message(&Message::new("compare.experiment.about").with("goal", goal.to_compact_string()))
    });
    html! {
        <div class="sl-comparison-section">
            <h2>{app.t("compare.experiment.title")}</h2>
            <p>{experiment_state.describe_puzzle().map(|puzzle| app.render_message(&puzzle))}</p>
            <p>{description}</p>
            <div class="sl-experiment-algorithms" role="group" aria-label={app.t("compare.entrants")}>
                for (index, entry) in experiment_state.algorithms.iter().enumerate() {
                    <label class="sl-check">
                        <input type="checkbox" checked={entry.is_selected}
                            onchange={compare_action_callback(app, CompareAction::ToggleAlgorithm(index))} />
                        {app.render_message(&entry.name)}{render_swatch(index)}
                    </label>
                }
            </div>
            {render_controls(app, experiment_state)}
            {match experiment_state.experiment() {
                None if let Some(job) = experiment_state.job() => html! {
                    <div class="sl-plate sl-not-started"><PythonStatus job={job.clone()} /></div>
                },
                None => html!(<p class="sl-plate sl-not-started">{app.t("compare.experiment.unrun")}</p>),
                Some(Err(error)) => html! {
                    <div role="alert">{render_callout(Severity::Error, app.render_message(error))}</div>
                },
                Some(Ok(experiment)) => results::render_results(app, experiment_state, experiment),
            }}
            <p class="sl-hint">{app.t("compare.factor")}</p>
        </div>
    }
}

//! The experiment's means, as a plot and a table.

use crate::comparison::{CostMetric, DepthRow, Experiment};
use crate::i18n::{Message, format_count};
use crate::layout::chart::Scale;
use crate::state::compare::{ExperimentState, format_two_decimals};
use crate::ui::context::AppContext;
use crate::ui::plot::{Marks, Plot, Series};
use yew::prelude::*;

fn render_row(row: &DepthRow, metric: CostMetric) -> Html {
    let format_rounded = |mean: Option<f64>| mean.map_or_else(|| "–".into(), |mean| format_count(mean.round() as u64));
    html! {
        <tr>
            <th scope="row">{row.depth}</th>
            for means in &row.means {
                <td>{format_rounded(means.nodes(metric))}{(means.solved < row.board_count).then_some("†")}</td>
                <td class="sl-plain">{format_two_decimals(means.branching_factor(metric))}</td>
            }
        </tr>
    }
}

pub fn render_results(app: &AppContext, experiment_state: &ExperimentState, experiment: &Experiment) -> Html {
    let series = experiment_state.selected_algorithms().enumerate().map(|(index, (style_index, entry))| Series {
        name: entry.name.text(app.locale),
        style_index,
        marks: Marks::Line(experiment.series(index, experiment_state.metric)),
    });
    let title = app.format_message(
        Message::new("compare.mean")
            .with_message("what", Message::from_variant("compare.counted", experiment_state.metric)),
    );
    let has_unsolved = experiment.rows().iter().any(|row| row.means.iter().any(|means| means.solved < row.board_count));
    html! {
        <div class="sl-results">
            <div class="sl-plate">
                <Plot label={title.clone()} x_title={app.t("compare.depth")} y_title={app.t("compare.log_mean")}
                    y_scale={Scale::Log} series={series.collect::<Vec<_>>()} />
            </div>
            <div class="sl-plate sl-scroll" tabindex="0" role="group" aria-label={title.clone()}>
                <table class="sl-means" aria-label={title}>
                    <thead>
                        <tr>
                            <th scope="col" rowspan="2">{app.t("comparison.column.depth")}</th>
                            for (style_index, entry) in experiment_state.selected_algorithms() {
                                <th scope="colgroup" colspan="2" data-look={style_index.to_string()}>
                                    {app.render_message(&entry.name)}
                                </th>
                            }
                        </tr>
                        <tr>
                            for _ in experiment_state.selected_algorithms() {
                                <th scope="col">{app.t("compare.nodes")}</th>
                                <th scope="col">{"b*"}</th>
                            }
                        </tr>
                    </thead>
                    <tbody>for row in experiment.rows() { {render_row(row, experiment_state.metric)} }</tbody>
                </table>
                if has_unsolved { <p class="sl-hint">{app.t("compare.unsolved")}</p> }
            </div>
        </div>
    }
}

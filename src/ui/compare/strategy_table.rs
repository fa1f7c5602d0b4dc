//! The table of every strategy on this problem.

use crate::comparison::{BenchmarkRow, IsOptimal, StrategyBenchmark};
use crate::export::table::TableFormat;
use crate::i18n::format_count;
use crate::scenario::describe_scenario_error;
use crate::search::RunOutcome;
use crate::state::compare::{EXPANDED_COLUMN, OPTIMALITY_COLUMN, STRATEGY_COLUMNS, StrategyTable};
use crate::ui::context::AppContext;
use crate::ui::python_status::PythonStatus;
use crate::ui::widgets::{Severity, TableExport, render_callout};
use yew::prelude::*;

/// Renders a bar for `expanded_count`, on a logarithmic scale up to the largest count in `benchmark`.
fn render_expanded_bar(benchmark: &StrategyBenchmark, expanded_count: u64) -> Html {
    let counts = benchmark.rows().iter().filter_map(BenchmarkRow::outcome).map(|outcome| outcome.totals.expanded);
    let max_count = counts.max().unwrap_or_default().max(1);
    let width = format!("{:.1}%", 100.0 * (expanded_count as f64).ln_1p() / (max_count as f64).ln_1p());
    html!(<svg class="sl-share" aria-hidden="true"><rect {width} height="100%" /></svg>)
}

fn render_cells(app: &AppContext, table: &StrategyTable, row: &BenchmarkRow, outcome: &RunOutcome) -> Html {
    let severity = table.benchmark.is_optimal(row).map(|is_optimal| match is_optimal {
        IsOptimal::Yes => Severity::Success,
        IsOptimal::No => Severity::Warning,
        IsOptimal::Unknown => Severity::Info,
    });
    let render_cell = |(index, text): (usize, String)| {
        let content = match (index, severity) {
            (OPTIMALITY_COLUMN, Some(severity)) => render_callout(severity, text.into()),
            (EXPANDED_COLUMN, _) => html!(<>{text}{render_expanded_bar(table.benchmark, outcome.totals.expanded)}</>),
            _ => text.into(),
        };
        html!(<td data-label={app.t(STRATEGY_COLUMNS[index])}>{content}</td>)
    };
    table.format_cells(row, outcome, format_count).into_iter().enumerate().map(render_cell).collect()
}

fn render_row(app: &AppContext, table: &StrategyTable, row: &BenchmarkRow) -> Html {
    let has_failed_job = table.benchmark.wait.job().is_some_and(|job| job.failure().is_some());
    let render_spanning_cell =
        |content: Html| html!(<td class="sl-across" colspan={STRATEGY_COLUMNS.len().to_string()}>{content}</td>);
    html! {
        <tr>
            <th scope="row">{table.format_title(row)}</th>
            {match &row.result {
                None if has_failed_job => render_spanning_cell("–".into()),
                None => render_spanning_cell(app.t("compare.working").into()),
                Some(Err(error)) => render_spanning_cell(
                    render_callout(Severity::Error, app.render_message(&describe_scenario_error(error))),
                ),
                Some(Ok(outcome)) => render_cells(app, table, row, outcome),
            }}
        </tr>
    }
}

fn export_callback(app: &AppContext) -> Callback<TableFormat, Option<String>> {
    let app = app.clone();
    Callback::from(move |format| {
        Some(app.compare_state().strategy_table(&app.explorer(), app.locale)?.to_export_table().write(format))
    })
}

pub fn render_strategy_table(app: &AppContext) -> Html {
    let compare_state = app.compare_state();
    let explorer = app.explorer();
    let Some(table) = compare_state.strategy_table(&explorer, app.locale) else {
        return html!(<p class="sl-comparison-section">{app.t("compare.working")}</p>);
    };
    html! {
        <div class="sl-comparison-section">
            <h2>{app.t("compare.survey.title")}</h2>
            <p>{table.describe_settings().map(|message| app.render_message(&message))}</p>
            <TableExport file_suffix="strategies" write={export_callback(app)} />
            if let Some(job) = table.benchmark.wait.job() { <PythonStatus job={job.clone()} /> }
            <div class="sl-plate">
                <table class="sl-strategy-table" aria-label={app.t("compare.survey.title")}>
                    <thead>
                        <tr>
                            <th scope="col">{app.t("setup.strategy")}</th>
                            for column in STRATEGY_COLUMNS { <th scope="col">{app.t(column)}</th> }
                        </tr>
                    </thead>
                    <tbody>for row in table.benchmark.rows() { {render_row(app, &table, row)} }</tbody>
                </table>
            </div>
            <p class="sl-hint">{app.t("compare.survey.cheapest")}</p>
            <p class="sl-hint">{app.t("compare.factor")}</p>
        </div>
    }
}

//! The text of the table of every strategy, for the screen and for export.

use super::{format_strategy_title, select_heuristic_class};
use crate::analysis::{HeuristicClass, heuristic_messages};
use crate::comparison::{BenchmarkRow, IsOptimal, StrategyBenchmark, outcome_branching_factor};
use crate::export::table::{Table, TableCell, TableColumn};
use crate::i18n::{Locale, Message};
use crate::narration::outcome::describe_status;
use crate::scenario::describe_scenario_error;
use crate::search::RunOutcome;
use crate::state::Explorer;

/// The locale keys of the columns that follow the strategy's name.
pub const STRATEGY_COLUMNS: [&str; 7] = [
    "compare.column.cost",
    "compare.column.cheapest",
    "count.expanded",
    "count.generated",
    "compare.column.peak",
    "compare.column.factor",
    "compare.column.time",
];
/// The index in [`STRATEGY_COLUMNS`] of the only column that is not numeric.
pub const OPTIMALITY_COLUMN: usize = 1;
/// The index in [`STRATEGY_COLUMNS`] of the number of expanded nodes.
pub const EXPANDED_COLUMN: usize = 2;
/// The fractions of the line width in LaTeX: the strategy's name, and then [`STRATEGY_COLUMNS`].
const WIDTH_FRACTIONS: [f64; STRATEGY_COLUMNS.len() + 1] = [0.21, 0.11, 0.11, 0.13, 0.13, 0.12, 0.11, 0.08];

/// Formats `value` with two decimals, or as a dash if it is `None`.
pub fn format_two_decimals(value: Option<f64>) -> String {
    value.map_or_else(|| "–".into(), |value| format!("{value:.2}"))
}

pub struct StrategyTable<'a> {
    pub benchmark: &'a StrategyBenchmark,
    pub heuristic_class: &'a HeuristicClass,
    /// The document's explorer, which may have a more precise class for its heuristic.
    pub explorer: &'a Explorer,
    pub locale: Locale,
}

impl StrategyTable<'_> {
    pub fn format_title(&self, row: &BenchmarkRow) -> String {
        let strategy = &row.settings.strategy;
        let mut title =
            format_strategy_title(strategy, select_heuristic_class(self.explorer, &row.settings, self.heuristic_class));
        if strategy.algorithm.supports_width() {
            title = Message::new("compare.name.wide").with_message("name", title).count(strategy.width);
        }
        title.text(self.locale)
    }

    /// Returns the text of each of [`STRATEGY_COLUMNS`] for `row`, whose run ended with `outcome`. `format_integer`
    /// formats the node counts and the time.
    pub fn format_cells(
        &self,
        row: &BenchmarkRow,
        outcome: &RunOutcome,
        format_integer: fn(u64) -> String,
    ) -> [String; STRATEGY_COLUMNS.len()] {
        let cost = outcome.solution().map(|solution| solution.cost.to_string());
        let optimality = self.benchmark.is_optimal(row).map(|is_optimal| match is_optimal {
            IsOptimal::Yes => "compare.cheapest.yes",
            IsOptimal::No => "compare.cheapest.no",
            IsOptimal::Unknown => "compare.cheapest.unknown",
        });
        [
            cost.unwrap_or_else(|| describe_status(outcome).text(self.locale)),
            optimality.map_or("–", |key| self.locale.text(key)).into(),
            format_integer(outcome.totals.expanded),
            format_integer(outcome.totals.generated),
            format_integer(outcome.totals.peak_open.into()),
            format_two_decimals(outcome_branching_factor(outcome)),
            if row.needs_python {
                "–".into()
            } else if row.time < 1.0 {
                "< 1".into()
            } else {
                format_integer(row.time.round() as u64)
            },
        ]
    }

    /// Describes the heuristic, textbook and node limit that all rows share.
    pub fn describe_settings(&self) -> Option<Message> {
        let settings = &self.benchmark.rows().first()?.settings;
        let h = heuristic_messages::describe_heuristic(&settings.heuristic);
        let message = Message::new("compare.survey.terms").with_message("h", h).count(self.benchmark.max_selected());
        Some(message.with_message("textbook", Message::from_variant("textbook", settings.textbook)))
    }

    /// Returns the table for export. Integers have no digit grouping, so that a spreadsheet reads them as numbers. A
    /// run that is pending or has failed has its status in the cost column.
    pub fn to_export_table(&self) -> Table {
        let headings = std::iter::once("setup.strategy").chain(STRATEGY_COLUMNS);
        let columns = headings.zip(WIDTH_FRACTIONS).enumerate().map(|(index, (key, width_fraction))| TableColumn {
            heading: self.locale.text(key).into(),
            is_numeric: index > 0 && index - 1 != OPTIMALITY_COLUMN,
            width_fraction,
        });
        let to_cells = |row: &BenchmarkRow| {
            let mut texts = vec![self.format_title(row)];
            match &row.result {
                None => texts.push(self.locale.text("compare.working").into()),
                Some(Err(error)) => texts.push(describe_scenario_error(error).text(self.locale)),
                Some(Ok(outcome)) => texts.extend(self.format_cells(row, outcome, |integer| integer.to_string())),
            }
            texts.resize(WIDTH_FRACTIONS.len(), String::new());
            texts.into_iter().map(TableCell::Text).collect()
        };
        Table {
            columns: columns.collect(),
            rows: self.benchmark.rows().iter().map(to_cells).collect(),
            note: self.describe_settings().map(|settings| settings.text(self.locale)),
        }
    }
}

//! Exports the step table as Markdown, CSV or LaTeX.

use super::{Cell, Row, StepTable};
use crate::export::table::{Table, TableCell, TableColumn, TableFormat};
use crate::i18n::{Message, format_count};
use crate::narration::outcome::{describe_status, describe_truncation};
use crate::search::RunOutcome;

/// The maximum total number of OPEN and CLOSED entries in an export.
pub const MAX_EXPORTED_ENTRIES: usize = 200_000;
/// The fraction of the line width that each column has in LaTeX.
const WIDTH_FRACTIONS: [f64; 4] = [0.09, 0.23, 0.37, 0.31];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub text: String,
    /// Includes the row of step 0, and excludes the header.
    pub rows_written: u32,
    pub rows_total: u32,
}

impl StepTable<'_> {
    /// Exports complete rows from step 0, up to [`MAX_EXPORTED_ENTRIES`], with a note if they do not cover the entire
    /// search.
    pub fn export(&self, format: TableFormat) -> Export {
        let rows_total = self.row_count();
        let mut entries = 0;
        let fits = |row: &Row| {
            entries += row.open.entries.len() + row.closed.entries.len();
            entries <= MAX_EXPORTED_ENTRIES
        };
        // One entry more than the limit is enough to show that a row does not fit.
        let rows = self.iter_rows(0..rows_total, MAX_EXPORTED_ENTRIES + 1).take_while(fits).map(to_cells);
        let rows: Vec<_> = rows.collect();
        let rows_written = rows.len() as u32;
        let columns = self.header().into_iter().zip(WIDTH_FRACTIONS).enumerate();
        let columns = columns.map(|(index, (heading, width_fraction))| TableColumn {
            heading,
            is_numeric: index == 0,
            width_fraction,
        });
        let note = self.describe_omissions(rows_written).map(|note| note.text(self.locale));
        let text = Table { columns: columns.collect(), rows, note }.write(format);
        Export { text, rows_written, rows_total }
    }

    /// Returns why an export of `rows_written` rows is not the whole search, or `None` if it is.
    /// It reveals nothing about the steps after the table's last row.
    fn describe_omissions(&self, rows_written: u32) -> Option<Message> {
        let mut sentences = Vec::new();
        if rows_written < self.row_count() {
            sentences.push(
                Message::new("worksheet.stops")
                    .with("written", format_count(rows_written))
                    .with("total", format_count(self.row_count()))
                    .with("limit", format_count(MAX_EXPORTED_ENTRIES as u64)),
            );
        }
        if self.last_step == self.narrator.run.step_count() {
            let outcome = RunOutcome::from_run(self.narrator.run);
            if !outcome.has_terminated() {
                sentences.push(Message::new("worksheet.status").with_message("status", describe_status(&outcome)));
            }
            sentences.extend(describe_truncation(&outcome));
        }
        (!sentences.is_empty()).then(|| Message::joined(sentences, "join.sentences"))
    }
}

fn to_cells(row: Row) -> Vec<TableCell> {
    let to_states = |cell: Cell| TableCell::States(cell.entries.into_iter().map(|entry| entry.text).collect());
    vec![
        TableCell::Text(row.step.0.to_string()),
        TableCell::States(row.selected.into_iter().map(|entry| entry.text).collect()),
        to_states(row.open),
        to_states(row.closed),
    ]
}

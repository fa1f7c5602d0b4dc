//! The table of a class's scores. Each student's questions are numbered as in the version that they answered.

use super::class_results::{ClassResults, GradedSubmission, RejectedEntry, describe_diagnosis};
use super::{Assignment, Points};
use crate::export::spreadsheet;
use crate::export::spreadsheet::Cell;
use crate::i18n::{Lang, Message};
use std::collections::BTreeMap;

/// A question's scores, or the totals.
pub struct Column {
    pub title: Message,
    /// `None` if the answered versions disagree.
    pub max_points: Option<u32>,
    pub mean: Points,
}

impl Column {
    fn new(title: Message, max_points: Vec<u32>, scores: Vec<Points>) -> Column {
        let sum: u64 = scores.iter().map(|score| u64::from(score.0)).sum();
        let count = scores.len().max(1) as u64;
        Column {
            title,
            max_points: max_points.first().copied().filter(|first| max_points.iter().all(|other| other == first)),
            mean: Points(((sum + count / 2) / count) as u32),
        }
    }
}

impl ClassResults {
    /// Returns the corrected versions that counted submissions answered, or the current one if there are none.
    fn list_answered_versions(&self) -> Vec<&Assignment> {
        let versions: BTreeMap<usize, &Assignment> =
            self.graded().map(|graded| (graded.version.number, &*graded.version.corrected)).collect();
        if versions.is_empty() { vec![self.assignment()] } else { versions.into_values().collect() }
    }

    /// Returns `true` if the counted submissions did not all answer the same questions.
    pub fn has_mixed_versions(&self) -> bool {
        self.list_answered_versions().windows(2).any(|pair| pair[0].questions != pair[1].questions)
    }

    /// Returns a column for each question, and then one for the total.
    pub fn compute_columns(&self) -> Vec<Column> {
        let versions = self.list_answered_versions();
        let question_count = versions.iter().map(|version| version.questions.len()).max().unwrap_or_default();
        let mut columns = Vec::new();
        for index in 0..question_count {
            columns.push(Column::new(
                Message::new("hw.table.question").count(index + 1),
                versions.iter().filter_map(|version| Some(version.questions.get(index)?.points)).collect(),
                self.graded().filter_map(|graded| graded.points.get(index).copied()).collect(),
            ));
        }
        columns.push(Column::new(
            Message::new("hw.table.total"),
            versions.iter().map(|version| version.points()).collect(),
            self.graded().map(GradedSubmission::total).collect(),
        ));
        columns
    }

    /// Returns CSV with a row for each student, and then a row without an id for each rejected entry.
    ///
    /// It starts with a byte-order mark, for Excel. A class with mixed versions has two more columns at the end.
    pub fn to_csv(&self, lang: Lang) -> String {
        let to_cell = |message: Message| Cell::Text(message.text(lang));
        let to_heading = |key| to_cell(Message::new(key));
        let columns = self.compute_columns();
        let question_count = columns.len() - 1;
        let mut header = vec![to_heading("hw.table.id"), to_heading("hw.table.name")];
        header.extend(columns.into_iter().map(|column| match column.max_points {
            Some(points) => to_cell(Message::new("hw.table.out_of").with_message("what", column.title).count(points)),
            None => to_cell(column.title),
        }));
        header.extend(["hw.table.percent", "hw.table.mistakes", "hw.table.file", "hw.table.note"].map(to_heading));
        let file_column = header.len() - 2;
        if self.has_mixed_versions() {
            header.extend(["hw.table.version", "hw.table.max_points"].map(to_heading));
        }
        let column_count = header.len();
        let mut rows = vec![header];
        for graded in self.graded() {
            let student = &graded.submission.student;
            let mut row = vec![Cell::Identifier(student.id().into()), Cell::Text(student.name().into())];
            row.extend(graded.points.iter().map(|points| Cell::Number(points.to_string())));
            row.resize(2 + question_count, Cell::Empty);
            row.extend([
                Cell::Number(graded.total().to_string()),
                Cell::Number(graded.total().percent_of(graded.max_points()).to_string()),
                to_cell(Message::joined(graded.diagnoses.iter().map(describe_diagnosis).collect(), "hw.join.clauses")),
                Cell::Text(graded.file.clone()),
                Cell::Empty,
                Cell::Number(graded.version.number.to_string()),
                Cell::Number(graded.max_points().to_string()),
            ]);
            row.truncate(column_count);
            rows.push(row);
        }
        for RejectedEntry { file, reason } in self.rejected() {
            let mut row = vec![Cell::Empty; column_count];
            row[file_column] = Cell::Text(file.clone());
            row[file_column + 1] = to_cell(reason.message());
            rows.push(row);
        }
        format!("\u{FEFF}{}", spreadsheet::write_csv(rows))
    }
}

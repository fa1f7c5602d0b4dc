//! Detects a matrix in a table: full or triangular, with optional row and column labels.

use super::columns::MAX_TITLE_LINES;
use super::tokenizer::{Row, SAMPLE_SIZE, Separator, Table};
use crate::import::adjacency_matrix::{is_infinity_sentinel, is_no_edge};
use crate::import::column_kind::ColumnKind;
use crate::import::common::{fold_name, looks_numeric};
use crate::import::reader::Support;
use crate::problems::graph::MAX_VERTICES;
use crate::problems::text_input::parse_u32;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct MatrixLayout<'a> {
    /// The row that names the columns.
    pub header: Option<Row<'a>>,
    /// The index of the first data row.
    pub first: usize,
    /// The column that names the rows.
    pub labels: Option<usize>,
    /// 1 if the header has no corner cell above the row labels, and otherwise 0.
    pub header_offset: usize,
    /// Whether the last row holds h values.
    pub has_h_row: bool,
    pub support: Support,
    /// The first line with a cost on the diagonal, if nothing but its shape suggests a matrix.
    pub diagonal_cost_line: Option<usize>,
}

fn is_distance(cell: &str) -> bool {
    looks_numeric(cell) || is_no_edge(cell)
}

fn is_mostly_true(results: impl Iterator<Item = bool>) -> bool {
    let (true_count, total) =
        results.fold((0, 0), |(true_count, total), result| (true_count + usize::from(result), total + 1));
    true_count * 4 >= total * 3
}

/// Detects a matrix whose header is row `index` and whose row labels match that header.
fn find_labelled_matrix(table: &Table, index: usize) -> Option<MatrixLayout<'_>> {
    let header = table.row(index);
    let rows = table.rows(index + 1).take(SAMPLE_SIZE);
    let names: FxHashMap<String, usize> = header.cells().map(fold_name).zip(0..).collect();
    let column_of = |label: &str| names.get(&fold_name(label)).copied().filter(|_| !label.is_empty());
    let is_label_column = |&column: &usize| {
        let matched_columns: Vec<usize> = rows.clone().filter_map(|row| column_of(row.cell(column))).collect();
        let values = rows
            .clone()
            .flat_map(|row| (0..row.len()).filter(move |&index| index != column).map(move |index| row.cell(index)));
        matched_columns.iter().collect::<FxHashSet<_>>().len() == matched_columns.len()
            && matched_columns.len() >= 2
            && matched_columns.len() * 5
                >= rows.clone().count().max((header.non_empty_count() - 1).min(SAMPLE_SIZE)) * 3
            && is_mostly_true(values.map(is_distance))
    };
    let labels = [0, header.len() - 1].into_iter().find(is_label_column)?;
    let is_corner = |cell: &str| {
        !looks_numeric(cell)
            || header.len() > 3
                && cell == "0"
                && index + header.len() == table.row_count()
                && header.cells().zip(0..).all(|(cell, number)| parse_u32(cell) == Some(number))
    };
    let is_edge_list_header = [0, 1].map(|column| ColumnKind::from_name(header.cell(column)))
        == [Some(ColumnKind::From), Some(ColumnKind::To)];
    let count_diagonal_edges = |header_offset: usize| {
        rows.clone()
            .filter(|row| column_of(row.cell(labels)).is_some_and(|index| !is_no_edge(row.cell(index + header_offset))))
            .count()
    };
    let is_first_label = rows.clone().any(|row| row.cell(0).eq_ignore_ascii_case(header.cell(0)));
    let has_corner = labels > 0
        || header.cell(0).is_empty()
        || !is_first_label && count_diagonal_edges(0) <= count_diagonal_edges(1);
    // Purely numeric rows may be edges between numbered vertices.
    let is_unambiguous = !header.cells().skip(1).all(is_distance)
        || if has_corner {
            is_corner(header.cell(labels))
        } else {
            rows.clone().all(|row| row.len() == header.len() + 1)
        };
    let has_marker = header.cells().skip(1).any(|cell| cell.len() > 1 && is_no_edge(cell));
    let is_data_row = header.cells().all(is_distance) && !header.cell(labels).is_empty() && (labels > 0 || has_marker);
    // One title may end in a year, but several rows that end in a number are edges.
    let is_below_edges =
        table.rows(0).take(index).filter(|row| row.len() > 2 && looks_numeric(row.cell(row.len() - 1))).count() > 1;
    (is_unambiguous && !is_data_row && !is_edge_list_header && !is_below_edges).then_some(MatrixLayout {
        header: Some(header),
        first: index + 1,
        labels: Some(labels),
        header_offset: usize::from(!has_corner),
        has_h_row: false,
        support: Support::Confirmed,
        diagonal_cost_line: None,
    })
}

/// Detects a matrix that starts at row `first` by its shape: square or triangular.
fn find_square_matrix(table: &Table, first: usize, is_forced: bool) -> Option<MatrixLayout<'_>> {
    let sample = table.rows(first).take(SAMPLE_SIZE);
    let labels = usize::from(sample.clone().all(|row| !is_distance(row.cell(0))));
    if !is_mostly_true(sample.flat_map(|row| row.cells().skip(labels).take(SAMPLE_SIZE)).map(is_distance)) {
        return None;
    }
    let is_empty = |cell: &str| is_no_edge(cell) || cell.len() > 2 && is_infinity_sentinel(cell);
    let row_count = table.row_count() - first;
    let has_h_row = labels == 0
        && row_count > 3
        && !table.has_padded_rows
        && table.rows(first).all(|row| row.len() == row_count - 1)
        && table.rows(first).zip(0..).all(|(row, column)| is_empty(row.cell(column)));
    let count = row_count - usize::from(has_h_row);
    let rows = table.rows(first).take(count);
    let widths = rows.clone().map(|row| row.len() - labels);
    let diagonal_cost_line =
        rows.clone().zip(labels..).find(|&(row, column)| !is_empty(row.cell(column))).map(|(row, _)| row.line);
    let is_triangular = widths.clone().eq(0..count)
        || widths.clone().eq(1..=count) && diagonal_cost_line.is_none()
        || widths.clone().eq((1..=count).rev()) && (is_forced || rows.clone().all(|row| is_empty(row.cell(labels))));
    // A few rows of the wrong width get an error later.
    let is_full = widths.clone().filter(|&width| width == count).count() * 3 >= count * 2
        || table.separator != Separator::Space
            && diagonal_cost_line.is_none()
            && widths.max().is_some_and(|width| width == count || width + 1 == count);
    let min_count = if diagonal_cost_line.is_some() && !is_triangular { 4 } else { 3 };
    if !(is_full || is_triangular) || count < min_count && !is_forced {
        return None;
    }
    let is_sentence = |row: &Row| {
        table.separator == Separator::Space
            && row.cell(0).starts_with(char::is_uppercase)
            && row.cells().any(|word| word.starts_with(char::is_lowercase))
    };
    let header = first
        .checked_sub(1)
        .map(|above| table.row(above))
        .filter(|row| labels == 0 && row.len() == count && !is_sentence(row));
    let is_symmetric = || {
        let get_cell = |row: usize, column: usize| table.row(first + row).cell(labels + column);
        (0..count).all(|row| {
            table.row(first + row).len() + 1 >= count
                && (0..row).all(|column| get_cell(row, column) == get_cell(column, row))
        })
    };
    let is_confirmed =
        is_triangular || diagonal_cost_line.is_none() && (labels == 1 || header.is_some() || is_symmetric());
    Some(MatrixLayout {
        header,
        first,
        labels: (labels == 1).then_some(0),
        header_offset: 0,
        has_h_row,
        support: if is_confirmed { Support::Confirmed } else { Support::Consistent },
        diagonal_cost_line: diagonal_cost_line.filter(|_| !is_triangular && !is_forced && header.is_none()),
    })
}

impl<'a> MatrixLayout<'a> {
    /// Returns the layout in which a first row and column of `0 1 2 3` are costs, if this one takes them for labels.
    pub fn find_unlabelled_alternative(&self, table: &'a Table) -> Option<MatrixLayout<'a>> {
        self.header.filter(|header| self.labels == Some(0) && self.header_offset == 0 && header.cell(0) == "0")?;
        find_square_matrix(table, self.first - 1, false)
    }

    /// Detects a matrix in `table`. If `is_forced`, it may have self-loops and be small enough to resemble an edge
    /// list. `header` is the index of a row recognized as another format's header; no matrix starts below it.
    pub fn find(table: &'a Table, header: Option<usize>, is_forced: bool) -> Option<MatrixLayout<'a>> {
        let header_candidates = 0..header.map_or(table.row_count().min(MAX_TITLE_LINES), |header| header + 1);
        let first = header_candidates.clone().find(|&index| {
            table.row(index).cells().any(|cell| !cell.is_empty() && is_distance(cell) && cell.len() < 20)
        });
        let is_title = |index: usize| table.row(index).cells().filter(|cell| !is_distance(cell)).count() > 1;
        let first = first
            .map(|first| if is_title(first) { first + 1 } else { first })
            .filter(|&first| first < table.row_count());
        // The first row of a lower triangle may hold only its name.
        let first_row_candidates =
            first.filter(|_| header.is_none()).into_iter().flat_map(|first| [first, first.saturating_sub(1)]);
        header_candidates
            .filter(|&index| (2..=MAX_VERTICES).contains(&table.row(index).len()))
            .find_map(|index| find_labelled_matrix(table, index))
            .or_else(|| first_row_candidates.into_iter().find_map(|first| find_square_matrix(table, first, is_forced)))
    }
}

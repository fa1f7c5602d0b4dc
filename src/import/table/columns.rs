//! Determines the kind of each column, from the header or else from the data.

use super::tokenizer::{Row, SAMPLE_SIZE, Table};
use crate::import::column_kind::{ColumnKind, parse_direction};
use crate::import::common::{InputFormat, looks_numeric};
use rustc_hash::FxHashSet;

/// The number of leading rows that are searched for a header.
pub const MAX_TITLE_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Columns {
    /// `None` for a column that is not used.
    kinds: Vec<Option<ColumnKind>>,
    /// Empty where there is no header.
    pub names: Vec<String>,
}

impl Columns {
    pub fn find(&self, kind: ColumnKind) -> Option<usize> {
        self.kinds.iter().position(|&other| other == Some(kind))
    }

    pub fn has(&self, kind: ColumnKind) -> bool {
        self.find(kind).is_some()
    }

    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    pub fn unused_names(&self) -> impl Iterator<Item = &str> {
        let unused = self.names.iter().zip(&self.kinds).filter(|(name, kind)| kind.is_none() && !name.is_empty());
        unused.map(|(name, _)| name.as_str())
    }

    /// Returns `true` if `column` holds neighbours. In an adjacency table, they continue into every unnamed column.
    pub fn is_neighbour_column(&self, column: usize) -> bool {
        match self.kinds.get(column).copied().flatten() {
            Some(kind) => matches!(kind, ColumnKind::Neighbours | ColumnKind::Undirected),
            None => self.names.get(column).is_none_or(String::is_empty),
        }
    }

    fn reassign_kind(&mut self, old: ColumnKind, new: ColumnKind) {
        if let Some(column) = self.find(old)
            && !self.has(new)
        {
            self.kinds[column] = Some(new);
        }
    }

    pub fn input_format(&self) -> Option<InputFormat> {
        let has_both = |first, second| self.has(first) && self.has(second);
        if has_both(ColumnKind::From, ColumnKind::To) {
            Some(InputFormat::EdgeList)
        } else if !self.has(ColumnKind::Name) {
            None
        } else if self.has(ColumnKind::Neighbours) {
            Some(InputFormat::AdjacencyList)
        } else if self.has(ColumnKind::H) {
            Some(InputFormat::H)
        } else if has_both(ColumnKind::X, ColumnKind::Y) || has_both(ColumnKind::Longitude, ColumnKind::Latitude) {
            Some(InputFormat::Positions)
        } else {
            None
        }
    }

    /// Parses `row` as a header, or returns `None` if it is not one. `below` is a data row that shows which columns are
    /// numeric.
    pub fn from_header(row: Row, below: Option<Row>) -> Option<Columns> {
        if row.len() > SAMPLE_SIZE || row.has_number() || row.cell(0).contains([':', '：']) {
            return None;
        }
        let mut columns = Columns {
            kinds: row.cells().map(ColumnKind::from_name).collect(),
            names: row.cells().map(String::from).collect(),
        };
        let is_number = |column: usize| below.is_some_and(|below| looks_numeric(below.cell(column)));
        if columns.kinds.iter().filter(|&&kind| kind == Some(ColumnKind::Name)).count() > 1
            && !columns.has(ColumnKind::Id)
        {
            columns.reassign_kind(ColumnKind::Name, ColumnKind::From);
        }
        if columns.has(ColumnKind::From) {
            columns.reassign_kind(ColumnKind::Name, ColumnKind::To);
        }
        if columns.has(ColumnKind::Neighbours) && columns.has(ColumnKind::Cost) {
            columns.reassign_kind(ColumnKind::Neighbours, ColumnKind::To);
        }
        if columns.has(ColumnKind::To) {
            columns.reassign_kind(ColumnKind::Name, ColumnKind::From);
        }
        if !columns.has(ColumnKind::To) {
            columns.reassign_kind(ColumnKind::From, ColumnKind::Name);
            columns.reassign_kind(ColumnKind::Id, ColumnKind::Name);
            if !columns.has(ColumnKind::Name) && columns.kinds.first() == Some(&None) {
                columns.kinds[0] = Some(ColumnKind::Name);
            }
            if columns.input_format().is_none() && row.non_empty_count() == 2 {
                columns.reassign_kind(ColumnKind::Cost, ColumnKind::H);
            }
        }
        let format = columns.input_format()?;
        for (column, kind) in columns.kinds.iter_mut().enumerate().take(row.len()) {
            if kind.is_none() && below.is_some_and(|below| parse_direction(below.cell(column)).is_some()) {
                *kind = Some(ColumnKind::Directed);
            }
        }
        let unknown = (0..row.len()).find(|&column| columns.kinds[column].is_none() && is_number(column) && column > 0);
        if let Some(column) = unknown
            && format == InputFormat::EdgeList
            && !columns.has(ColumnKind::Cost)
        {
            columns.kinds[column] = Some(ColumnKind::Cost);
        }
        for column in 0..row.len() {
            let is_used = |&kind: &ColumnKind| match kind {
                ColumnKind::Id | ColumnKind::Total | ColumnKind::Position => false,
                ColumnKind::Name | ColumnKind::Neighbours => format != InputFormat::EdgeList,
                ColumnKind::Cost | ColumnKind::Directed | ColumnKind::Action | ColumnKind::To | ColumnKind::From => {
                    format == InputFormat::EdgeList
                }
                _ => true,
            };
            columns.kinds[column] = columns.kinds[column]
                .filter(is_used)
                .filter(|&kind| kind == ColumnKind::Neighbours || columns.find(kind) == Some(column));
        }
        Some(columns)
    }

    /// Returns the row index and the columns of the header of `table`.
    pub fn find_header(table: &Table) -> Option<(usize, Columns)> {
        (0..table.row_count().min(MAX_TITLE_LINES)).find_map(|index| {
            let row = table.row(index);
            let below = table.rows(index + 1).take(SAMPLE_SIZE);
            let columns = Columns::from_header(row, below.clone().find(|row| row.has_number()))?;
            let is_data = |above: Row| above.len() >= row.len().max(3) && looks_numeric(above.cell(above.len() - 1));
            // In an unweighted list, `u v` may be an edge.
            let is_short = row.len() == 2 || row.cells().all(|cell| cell.len() == 1);
            let is_vertex = |name: &str| {
                table.rows(0).take(SAMPLE_SIZE).flat_map(Row::cells).filter(|&cell| cell == name).count() > 1
            };
            let is_edge = is_short && row.cells().any(is_vertex) && !below.clone().any(Row::has_number);
            (!is_edge && !table.rows(0).take(index).any(is_data)).then_some((index, columns))
        })
    }

    /// Returns the default columns of a table in `format` with `width` columns.
    pub fn default_for(format: InputFormat, width: usize) -> Columns {
        let kinds: &[Option<ColumnKind>] = match (format, width) {
            (InputFormat::H, _) => &[Some(ColumnKind::Name), Some(ColumnKind::H)],
            (InputFormat::Positions, _) => &[Some(ColumnKind::Name), Some(ColumnKind::X), Some(ColumnKind::Y)],
            (_, 2) => &[Some(ColumnKind::From), Some(ColumnKind::To)],
            (_, 4) => &[None, Some(ColumnKind::From), Some(ColumnKind::To), Some(ColumnKind::Cost)],
            _ => &[Some(ColumnKind::From), Some(ColumnKind::To), Some(ColumnKind::Cost)],
        };
        Columns { kinds: kinds.to_vec(), names: Vec::new() }
    }

    /// Marks each unused column that holds successors in the rows of `table` from `first` on as a neighbour column.
    pub fn with_continued_neighbours(mut self, table: &Table, first: usize) -> Columns {
        let Some(name_column) = self.find(ColumnKind::Name) else { return self };
        let heads: FxHashSet<&str> = table.rows(first).map(|row| row.cell(name_column)).collect();
        let is_successor = |cell: &str| {
            heads.contains(cell)
                || cell.split_once([':', '：', '(', '=']).is_some_and(|(_, cost)| looks_numeric(cost.trim()))
        };
        let first_column = self.find(ColumnKind::Neighbours).unwrap_or_default();
        for column in first_column..self.width() {
            let declared_kinds = [Some(ColumnKind::Directed), Some(ColumnKind::Cost)];
            let is_declared =
                declared_kinds.contains(&ColumnKind::from_name(&self.names[column])) || self.names[column] == "dir";
            if self.kinds[column].is_none()
                && (is_declared || table.rows(first).any(|row| is_successor(row.cell(column))))
            {
                self.kinds[column] = Some(ColumnKind::Neighbours);
            }
        }
        self
    }
}

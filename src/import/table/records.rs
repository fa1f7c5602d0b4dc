//! Parses a table with one edge or one vertex per row.

use super::columns::Columns;
use super::numbers::{Comma, NumberFormat};
use super::tokenizer::{Row, Separator, Table};
use crate::i18n::Message;
use crate::import::column_kind::{ColumnKind, is_total, parse_boolean, parse_direction};
use crate::import::common::{
    EdgeListing, GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line, looks_numeric,
};
use crate::import::graph_text::adjacency::ListSyntax;
use crate::import::graph_text::directive::Keyword;
use crate::import::graph_text::lexer::tokenize_line;
use crate::import::merge_arcs::make_undirected;
use crate::problems::graph::{Position, VertexId};

struct RecordReader<'a> {
    columns: &'a Columns,
    number_format: NumberFormat,
    separator: Separator,
    /// Used only for an adjacency table.
    syntax: ListSyntax,
    builder: GraphBuilder,
}

/// Parses `table` from row `first` on. A header after a blank row starts a vertex table for the same graph.
pub fn read(table: &Table, columns: &Columns, first: usize) -> Result<GraphBuilder, ParseError> {
    let parse_second_header = |&index: &usize| {
        let row = table.row(index);
        let below = table.rows(index + 1).next();
        let follows_blank_row =
            index > 0 && row.line > table.row(index - 1).line + 1 && row.non_empty_count() == row.len();
        if !follows_blank_row {
            return None;
        }
        Columns::from_header(row, below).filter(|next| next.input_format().is_some_and(InputFormat::is_vertex_table))
    };
    let may_have_second_table = columns.has(ColumnKind::Cost);
    let second = if may_have_second_table {
        (first..table.row_count()).find_map(|index| Some((index, parse_second_header(&index)?)))
    } else {
        None
    };
    let mut builder = read_rows(table, columns, first, second.as_ref().map_or(table.row_count(), |second| second.0))?;
    if columns.has(ColumnKind::Undirected) && builder.format == InputFormat::AdjacencyList {
        make_undirected(&mut builder);
    }
    if let Some((index, columns)) = second {
        builder.merge_vertex_values(&read_rows(table, &columns, index + 1, table.row_count())?);
    }
    Ok(builder)
}

fn read_rows(table: &Table, columns: &Columns, first: usize, end: usize) -> Result<GraphBuilder, ParseError> {
    let rows = table.rows(first).take(end - first);
    let mut builder = GraphBuilder::new(columns.input_format().unwrap_or(InputFormat::EdgeList));
    let number_format = NumberFormat::detect(table, &mut builder.warnings);
    for name in columns.unused_names() {
        builder.warnings.add_text(WarningKind::Unused, name);
    }
    let describe_source =
        |kind| Some(Message::new("import.origin.column").with("name", columns.names.get(columns.find(kind)?)?));
    builder.cost_source = describe_source(ColumnKind::Cost);
    builder.h_source = describe_source(ColumnKind::H);
    let mut syntax = ListSyntax::default();
    if let (InputFormat::AdjacencyList, Some(name)) = (builder.format, columns.find(ColumnKind::Name)) {
        syntax = ListSyntax::new(rows.clone().map(|row| row.cell(name).into()), table.separator != Separator::Space);
        syntax.has_decimal_commas = number_format.comma == Comma::Decimal;
        builder.listing = EdgeListing::Successors;
    }
    let mut reader = RecordReader { columns, number_format, separator: table.separator, syntax, builder };
    for row in rows {
        reader.read_row(row).map_err(at_line(row.line))?;
    }
    let mut builder = reader.builder;
    if columns.has(ColumnKind::Latitude) {
        project_longitudes(&mut builder);
    }
    Ok(builder)
}

/// Scales each x by the cosine of the mean latitude, since a degree of longitude is shorter than one of latitude.
fn project_longitudes(builder: &mut GraphBuilder) {
    let positions = || builder.graph.vertices.iter().filter_map(|vertex| vertex.position);
    let mean_latitude = positions().map(|position| position.y).sum::<f64>() / positions().count().max(1) as f64;
    // Rounded, because the last digit of a cosine differs between platforms.
    let scale = (mean_latitude.to_radians().cos().abs() * 1000.0).round().max(100.0) / 1000.0;
    for position in builder.graph.vertices.iter_mut().filter_map(|vertex| vertex.position.as_mut()) {
        position.x = (position.x * scale * 1e6).round() / 1e6;
    }
}

impl RecordReader<'_> {
    fn read_row(&mut self, row: Row) -> Result<(), ParseErrorKind> {
        let columns = self.columns;
        let format = self.builder.format;
        let mut fields: Vec<&str> = row.cells().collect();
        // In a space-separated table, extra fields are words of the name.
        let extra_count = fields.len().saturating_sub(columns.width());
        let name;
        if self.separator == Separator::Space && format.is_vertex_table() && columns.find(ColumnKind::Name) == Some(0) {
            name = fields.drain(..=extra_count).collect::<Vec<_>>().join(" ");
            fields.insert(0, &name);
        }
        let cell = |kind| columns.find(kind).and_then(|column| fields.get(column)).copied().unwrap_or_default();
        let name = cell(if format == InputFormat::EdgeList { ColumnKind::From } else { ColumnKind::Name });
        let is_total = is_total(row.cell(0)) && self.builder.find(row.cell(0)).is_none();
        let is_prose =
            name.is_empty() && !row.has_number() || row.non_empty_count() == 1 && format == InputFormat::EdgeList;
        if is_prose && self.builder.find(name).is_none()
            || is_total && cell(ColumnKind::To).is_empty() && cell(ColumnKind::Endpoint).is_empty()
        {
            self.builder.warnings.add_skipped_line(row.line, &row.text());
            return Ok(());
        }
        if fields.len() > columns.width() && format != InputFormat::AdjacencyList {
            return Err(ParseErrorKind::WidthMismatch { found: fields.len(), expected: columns.width() });
        }
        let from = self.builder.get_or_add_vertex(name)?;
        match cell(ColumnKind::To) {
            "" if !cell(ColumnKind::Cost).is_empty() => return Err(ParseErrorKind::BlankName),
            "" => {}
            to => {
                let cost = match cell(ColumnKind::Cost) {
                    _ if !columns.has(ColumnKind::Cost) => None,
                    "" => return Err(ParseErrorKind::MissingCost),
                    cost => Some(self.number_format.parse_cost(cost)?),
                };
                let to = self.builder.get_or_add_vertex(to)?;
                let is_directed = match cell(ColumnKind::Undirected) {
                    "" => parse_boolean(cell(ColumnKind::Directed))?,
                    value => parse_direction(value)
                        .map_or_else(|| parse_boolean(value).map(|is_undirected| !is_undirected), Ok)?,
                };
                self.builder.add_edge([from, to], cost, is_directed, row.line)?;
                self.builder.set_action(self.builder.graph.edges.len() - 1, cell(ColumnKind::Action))?;
            }
        }
        if format == InputFormat::AdjacencyList {
            self.read_neighbours(from, row)?;
        }
        self.read_vertex_values(from, row.line, &cell)
    }

    fn read_vertex_values<'a>(
        &mut self,
        vertex: VertexId,
        line: usize,
        cell: &dyn Fn(ColumnKind) -> &'a str,
    ) -> Result<(), ParseErrorKind> {
        if !cell(ColumnKind::H).is_empty() {
            self.builder.set_h(vertex, self.number_format.parse_cost(cell(ColumnKind::H))?, line)?;
        }
        let axes = if self.columns.has(ColumnKind::X) {
            [ColumnKind::X, ColumnKind::Y]
        } else {
            [ColumnKind::Longitude, ColumnKind::Latitude]
        };
        let [x, y] = axes.map(cell);
        if axes.iter().all(|&axis| self.columns.has(axis)) && !(x.is_empty() && y.is_empty()) {
            // The table's y axis points up.
            self.builder.set_position(
                vertex,
                Position { x: self.number_format.parse_coordinate(x)?, y: -self.number_format.parse_coordinate(y)? },
            )?;
        }
        for word in cell(ColumnKind::Endpoint).split([' ', ',', '、']) {
            match Keyword::from_word(word) {
                Some(Keyword::Start) => self.builder.add_start(vertex)?,
                Some(Keyword::Goal) => self.builder.add_goal(vertex)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_neighbours(&mut self, from: VertexId, row: Row) -> Result<(), ParseErrorKind> {
        let fields =
            (0..row.len()).filter(|&column| self.columns.is_neighbour_column(column)).map(|column| row.cell(column));
        let mut text = String::new();
        for cell in fields {
            let is_cost = looks_numeric(cell) && text.ends_with(|c: char| c.is_alphabetic());
            text += if is_cost || self.separator == Separator::Space { " " } else { "\t" };
            text += cell;
        }
        for (to, cost) in self.syntax.parse_successors(&tokenize_line(&text)?.words, &text)? {
            let to = self.builder.get_or_add_vertex(&to)?;
            self.builder.add_edge([from, to], cost, true, row.line)?;
        }
        Ok(())
    }
}

//! Reads a matrix as the edges of a graph, or as the distances that give h.

use super::document::Document;
use super::matrix_layout::MatrixLayout;
use super::numbers::NumberFormat;
use super::tokenizer::{Row, SAMPLE_SIZE, Separator};
use super::update_graph;
use super::vertex_table::list_vertex_orders;
use crate::i18n::Message;
use crate::import::adjacency_matrix::{MatrixBuilder, is_no_edge};
use crate::import::column_kind::{ColumnKind, is_total};
use crate::import::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line, fold_name, looks_numeric,
};
use crate::import::merge_arcs::replace_edges;
use crate::import::reader::{Choice, Reading, Support};
use crate::problems::graph::VertexId;
use crate::search::Cost;
use rustc_hash::{FxHashMap, FxHashSet};

/// Handles the non-empty cell for a pair of vertices, given its line number and the table's number format.
type CellVisitor<'a> =
    dyn FnMut(&mut GraphBuilder, [VertexId; 2], &str, usize, NumberFormat) -> Result<(), ParseErrorKind> + 'a;

fn create_error(line: usize, message: Message) -> ParseError {
    at_line(line)(ParseErrorKind::FormatSpecific(message))
}

pub fn read(document: &Document) -> Vec<Reading> {
    let Some(layout) = &document.matrix else {
        let is_requested = document.source.is_requested(InputFormat::Matrix);
        let create_reading = || Reading::new(InputFormat::Matrix, Err(ParseErrorKind::NoMatrix.into()));
        return is_requested.then(create_reading).into_iter().collect();
    };
    let Some(unlabelled) = layout.find_unlabelled_alternative(document.table) else {
        return read_layout(document, layout);
    };
    let choices = [
        (layout, Choice::new("labels", Message::new("import.table.labels"))),
        (&unlabelled, Choice::new("no_labels", Message::new("import.table.no_labels"))),
    ];
    let mut readings = Vec::new();
    for (layout, choice) in choices {
        readings.extend(read_layout(document, layout).into_iter().map(|reading| reading.with_choice(choice.clone())));
    }
    readings
}

fn read_layout(document: &Document, layout: &MatrixLayout) -> Vec<Reading> {
    let mut readings = read_distances(document, layout);
    if !document.source.expects_table {
        readings.extend(read_edges(document, layout));
    }
    readings
}

fn read_edges(document: &Document, layout: &MatrixLayout) -> Vec<Reading> {
    let mut matrix_builder = MatrixBuilder::default();
    let result = layout.visit_cells(
        document,
        InputFormat::Matrix,
        None,
        &mut |builder, endpoints, cell, line, number_format| {
            matrix_builder.add_cell(builder, endpoints, cell, line, &|cell| number_format.parse_cost(cell))
        },
    );
    let builder = match result {
        Ok(builder) => builder,
        Err(error) => return vec![Reading::new(InputFormat::Matrix, Err(error)).with_support(layout.support)],
    };
    let support = if layout.diagonal_cost_line.is_some() { Support::OnRequest } else { layout.support };
    let complete = |reading: Reading| {
        let support = if reading.support == Support::OnRequest { Support::OnRequest } else { support };
        update_graph(reading, &|builder| document.apply_directives(builder)).with_support(support)
    };
    let refusal = layout.diagonal_cost_line.map(|line| {
        Reading::new(InputFormat::Matrix, Err(create_error(line, Message::new("import.table.diagonal_cost"))))
    });
    matrix_builder.into_readings(builder).into_iter().map(complete).chain(refusal).collect()
}

/// Returns the readings in which each cell is the h of its row's vertex when its column's vertex is the goal.
fn read_distances(document: &Document, layout: &MatrixLayout) -> Vec<Reading> {
    let source = document.source;
    let is_expected = source.expects_table || source.is_requested(InputFormat::HMatrix);
    let has_names = layout.header.is_some() || layout.labels.is_some();
    let is_vertex = |name: &str| source.is_vertex(name);
    let names_target = layout.header.is_some_and(|header| header.cells().skip(1).all(is_vertex));
    if !is_expected && !names_target || layout.diagonal_cost_line.is_some() {
        return Vec::new();
    }
    let row_count = document.table.row_count() - layout.first;
    let orders = match source.target.filter(|_| !has_names) {
        Some(target) if target.graph.vertices.len() != row_count => {
            let message =
                Message::new("import.table.h_count").count(row_count).with("expected", target.graph.vertices.len());
            return vec![Reading::new(InputFormat::HMatrix, Err(ParseErrorKind::FormatSpecific(message).into()))];
        }
        Some(target) => list_vertex_orders(target).into_iter().map(|(names, choice)| (Some(names), choice)).collect(),
        None => vec![(None, None)],
    };
    let mut readings = Vec::new();
    for (names, choice) in orders {
        let mut has_triangle = [false; 2];
        let result = layout.visit_cells(
            document,
            InputFormat::HMatrix,
            names.as_deref(),
            &mut |builder, [from, to], cell, line, number_format| match number_format.parse_cost(cell) {
                Err(_) if is_no_edge(cell) => Ok(()),
                distance => {
                    let distance = distance?;
                    has_triangle[usize::from(from < to)] |= from != to && distance > Cost::ZERO;
                    builder.add_edge([from, to], Some(distance), true, line)
                }
            },
        );
        // A matrix with a row or a column of h is a graph, or a table that another reader handles.
        if result.as_ref().is_ok_and(GraphBuilder::has_any_h) {
            continue;
        }
        let result = result.map(|builder| mirror_triangle(builder, has_triangle));
        let support = if is_expected { layout.support } else { Support::OnRequest };
        let reading = Reading::from_graph(InputFormat::HMatrix, result).with_support(support);
        readings.push(Reading { choices: choice.into_iter().collect(), ..reading });
    }
    readings
}

/// Makes the distances symmetric if only one triangle has any above 0. `has_triangle` is for the lower and the upper one.
fn mirror_triangle(mut builder: GraphBuilder, has_triangle: [bool; 2]) -> GraphBuilder {
    if has_triangle[0] != has_triangle[1] {
        let edges = std::mem::take(&mut builder.graph.edges).into_iter().enumerate();
        let kept = edges.filter(|(_, edge)| has_triangle[usize::from(edge.from < edge.to)]);
        replace_edges(&mut builder, kept);
        for edge in &mut builder.graph.edges {
            edge.is_directed = false;
        }
    }
    builder
}

impl MatrixLayout<'_> {
    /// Creates a builder with the vertices and any h values, and calls `visit` for each cell between two vertices.
    /// `default_names` has one name per row, for a matrix without labels.
    fn visit_cells(
        &self,
        document: &Document,
        format: InputFormat,
        default_names: Option<&[&str]>,
        visit: &mut CellVisitor,
    ) -> Result<GraphBuilder, ParseError> {
        let table = document.table;
        let mut builder = GraphBuilder::new(format);
        let number_format = NumberFormat::detect(table, &mut builder.warnings);
        let is_skipped = |row: Row| {
            let label = self.labels.map(|column| row.cell(column));
            label.is_some_and(|label| is_total(label) || label.is_empty() && !row.has_number())
        };
        let (skipped_rows, mut rows): (Vec<Row>, Vec<Row>) = table.rows(self.first).partition(|&row| is_skipped(row));
        let h_row = rows.pop_if(|row| {
            let is_h_label = |(header, column): (Row, usize)| {
                ColumnKind::from_name(row.cell(column)) == Some(ColumnKind::H)
                    && !header.cells().any(|name| fold_name(name) == fold_name(row.cell(column)))
            };
            self.has_h_row || self.header.zip(self.labels).is_some_and(is_h_label)
        });
        let (row_vertices, columns, h_column) = self.add_vertices(&mut builder, &rows, default_names)?;
        for row in table.rows(0).take(self.first - usize::from(self.header.is_some())).chain(skipped_rows) {
            if row.cells().all(|cell| looks_numeric(cell) || builder.find(cell).is_some()) {
                return Err(create_error(row.line, Message::new("import.table.line_above_matrix")));
            }
            builder.warnings.add_skipped_line(row.line, &row.text());
        }

        let first = usize::from(self.labels == Some(0));
        // Without empty cells as padding, the rows of an upper triangle are aligned to the last column.
        let is_upper = rows.len() > 1 && rows.windows(2).all(|pair| pair[1].len() + 1 == pair[0].len());
        let is_lower = rows.windows(2).all(|pair| pair[0].len() + 1 == pair[1].len());
        let has_empty_cells = table.has_padded_rows || rows.iter().any(|row| row.non_empty_count() < row.len());
        let is_right_aligned = is_upper
            && (table.separator == Separator::Space
                || self.header.is_none() && rows.iter().all(|row| row.non_empty_count() == row.len()));
        let min_width = if is_upper || is_lower || has_empty_cells {
            0
        } else {
            columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
        };
        for (row, from) in rows.into_iter().zip(row_vertices.into_iter().map(Some)).chain(h_row.map(|row| (row, None)))
        {
            if !(min_width..=columns.len()).contains(&row.len()) {
                let message = Message::new("import.table.matrix_width")
                    .count(row.len() - first)
                    .with("expected", columns.len() - first);
                return Err(create_error(row.line, message));
            }
            let indent = if is_right_aligned { columns.len() - row.len() } else { 0 };
            for index in (first..row.len()).filter(|&index| !row.cell(index).is_empty()) {
                let cell = row.cell(index);
                let result = match (from, columns[index + indent]) {
                    (Some(from), Some(to)) => visit(&mut builder, [from, to], cell, row.line, number_format),
                    (Some(_), None) if h_column != Some(index) => Ok(()),
                    (Some(id), None) | (None, Some(id)) => {
                        number_format.parse_cost(cell).and_then(|h| builder.set_h(id, h, row.line))
                    }
                    (None, None) => Ok(()),
                };
                result.map_err(at_line(row.line))?;
            }
        }
        Ok(builder)
    }

    /// Adds the vertices to `builder`. Returns the vertex of each row, the vertex of each column, and the index of the
    /// h column.
    #[expect(clippy::type_complexity, reason = "the doc comment describes the tuple")]
    fn add_vertices(
        &self,
        builder: &mut GraphBuilder,
        rows: &[Row],
        default_names: Option<&[&str]>,
    ) -> Result<(Vec<VertexId>, Vec<Option<VertexId>>, Option<usize>), ParseError> {
        let name = |index: usize, row: &Row| match (self.labels, self.header) {
            (Some(column), _) => row.cell(column).into(),
            (None, Some(header)) => header.cell(index).into(),
            (None, None) => default_names.map_or_else(|| index.to_string(), |names| names[index].into()),
        };
        let names: Vec<String> = rows.iter().enumerate().map(|(index, row)| name(index, row)).collect();
        let (Some(header), Some(labels)) = (self.header, self.labels) else {
            let row_vertices =
                names.iter().zip(rows).map(|(name, row)| builder.add_new_vertex(name).map_err(at_line(row.line)));
            let row_vertices: Vec<VertexId> = row_vertices.collect::<Result<_, _>>()?;
            if self.header.is_none() && self.labels.is_none() && default_names.is_none() {
                builder.warnings.add_text(WarningKind::GeneratedNames, &format!("0 … {}", row_vertices.len() - 1));
            }
            let columns = self.labels.map(|_| None).into_iter().chain(row_vertices.iter().copied().map(Some)).collect();
            return Ok((row_vertices, columns, None));
        };
        let exact: FxHashSet<&str> = names.iter().map(String::as_str).collect();
        let by_folded_name: FxHashMap<String, &str> =
            names.iter().map(|name| (fold_name(name), name.as_str())).collect();
        let has_numbers = |column: usize| rows.iter().take(SAMPLE_SIZE).any(|row| looks_numeric(row.cell(column)));
        let mut columns = vec![None; self.header_offset];
        let mut h_column = None;
        for (name, column) in header.cells().zip(self.header_offset..) {
            let known = exact.get(name).or_else(|| by_folded_name.get(&fold_name(name))).copied();
            let is_last_of_triangle = rows.iter().take(SAMPLE_SIZE).all(|row| is_no_edge(row.cell(column)));
            columns.push(match (known, ColumnKind::from_name(name)) {
                _ if column == labels || name.is_empty() && !has_numbers(column) => None,
                (None, Some(ColumnKind::H)) => {
                    h_column = Some(column);
                    None
                }
                (None, kind) if kind == Some(ColumnKind::Total) || !has_numbers(column) && !is_last_of_triangle => {
                    builder.warnings.add_text(WarningKind::Unused, name);
                    None
                }
                _ => Some(builder.add_new_vertex(known.unwrap_or(name)).map_err(at_line(header.line))?),
            });
        }
        let mut row_vertices = Vec::new();
        let mut seen = FxHashSet::default();
        let column_vertex_count = builder.graph.vertices.len();
        for (name, row) in names.iter().zip(rows) {
            let from = builder.get_or_add_vertex(name).map_err(at_line(row.line))?;
            if !seen.insert(from) {
                return Err(at_line(row.line)(ParseErrorKind::Duplicate(name.clone())));
            }
            row_vertices.push(from);
        }
        for id in builder.graph.vertex_ids().filter(|id| id.index() >= column_vertex_count || !seen.contains(id)) {
            builder.warnings.add_text(WarningKind::MissingRow, &builder.graph.vertices[id.index()].name);
        }
        Ok((row_vertices, columns, h_column))
    }
}

//! Reads h values or coordinates for the vertices of another graph.

use super::columns::Columns;
use super::document::Document;
use super::numbers::NumberFormat;
use super::tokenizer::{Row, Separator, Table};
use crate::i18n::Message;
use crate::import::common::{GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line, looks_numeric};
use crate::import::graph_text::lexer::{normalize_symbol, tokenize_line};
use crate::import::reader::{Choice, Reading, Source, Support};
use crate::problems::text_input::parse_u32;
use crate::sort::CompactSort;
use rustc_hash::FxHashSet;

fn count_trailing_numbers(row: Row) -> usize {
    row.cells().rev().take_while(|cell| looks_numeric(cell)).count()
}

/// Returns the number of values after each key of `table`, if its second column holds values and not vertex names.
fn count_values(table: &Table, is_vertex: &dyn Fn(&str) -> bool) -> Option<usize> {
    let is_edge_syntax = |name: &str| {
        !is_vertex(name)
            && (name.chars().any(|c| normalize_symbol(c) == '-')
                || tokenize_line(name).is_ok_and(|line| line.has_connector()))
    };
    let is_entry = |row: Row, value_count: usize| {
        let name_length = row.len().saturating_sub(value_count);
        let is_spaced_name = || {
            table.separator == Separator::Space
                && is_vertex(&row.cells().take(name_length).collect::<Vec<_>>().join(" "))
        };
        count_trailing_numbers(row) == value_count
            && (name_length == 1 && !is_edge_syntax(row.cell(0)) || name_length > 1 && is_spaced_name())
    };
    if table.most_rows_match(&|row| is_entry(row, 1)) {
        return Some(1);
    } else if table.most_rows_match(&|row| is_entry(row, 2)) {
        return table.has_unique_keys().then_some(2);
    }
    let is_numbered =
        |row: Row, value_count: usize| row.len() == value_count + 1 && count_trailing_numbers(row) == row.len();
    let value_count = [1, 2].into_iter().find(|&count| table.most_rows_match(&|row| is_numbered(row, count)))?;
    if table.sample_rows().count() < 3 || !table.has_unique_keys() {
        return None;
    }
    // Few values are also keys, whereas most targets of edges are also sources, unless the graph is a star.
    let keys: FxHashSet<&str> = table.rows(0).map(|row| row.cell(0)).collect();
    let second_cells: FxHashSet<&str> = table.sample_rows().map(|row| row.cell(1)).collect();
    (second_cells.len() > 1 && table.most_rows_match(&|row| !keys.contains(row.cell(1)))).then_some(value_count)
}

/// Returns `true` if reading `table` as edges would take h values or coordinates for vertices.
pub fn has_values_for_endpoints(table: &Table) -> bool {
    // `AB 3` is an edge between two letters.
    let is_name_and_number = |row: Row| !looks_numeric(row.cell(0)) && row.len() == 2;
    table.row_count() > 1 && count_values(table, &|_| false).is_some() && !table.most_rows_match(&is_name_and_number)
}

pub fn read(document: &Document) -> Vec<Reading> {
    let Document { source, table, .. } = document;
    if let Some((index, columns)) = document.find_header(InputFormat::is_vertex_table) {
        return vec![Reading::from_graph(InputFormat::H, document.read_records(columns, *index))];
    } else if !document.allows_headerless(InputFormat::H) || table.row_count() == 0 {
        return Vec::new();
    }
    let bare_readings = read_bare_values(source, table);
    if !bare_readings.is_empty() {
        return bare_readings;
    }
    let lists_every_vertex = || {
        let vertex_count = source.target.map_or(0, |target| target.graph.vertices.len());
        table.rows(0).filter(|row| row.len() == 3 && source.is_vertex(row.cell(0))).count() == vertex_count
            && table.has_unique_keys()
    };
    let format = match count_values(table, &|name| source.is_vertex(name)) {
        _ if source.is_requested(InputFormat::H) => InputFormat::H,
        _ if source.is_requested(InputFormat::Positions) => InputFormat::Positions,
        Some(1) => InputFormat::H,
        Some(_) => InputFormat::Positions,
        None if !source.expects_table || document.matrix.is_some() => return Vec::new(),
        None if table.most_rows_match(&|row| count_trailing_numbers(row) == 3) && lists_every_vertex() => {
            InputFormat::Positions
        }
        None if table.most_rows_match(&|row| row.len() > 2) => return Vec::new(),
        None => InputFormat::H,
    };
    let title_count = table.rows(0).take_while(|row| !row.has_number() && !source.is_vertex(row.cell(0))).count();
    vec![Reading::from_graph(format, document.read_records(&Columns::default_for(format, 0), title_count))]
}

/// Returns each order in which unnamed values may follow the vertices of `target`: the order of the graph's file, and
/// that of the vertices' numbers if it differs.
pub fn list_vertex_orders(target: &GraphBuilder) -> Vec<(Vec<&str>, Option<Choice>)> {
    let names: Vec<&str> = target.graph.vertices.iter().map(|vertex| vertex.name.as_str()).collect();
    let numbered: Option<Vec<(u32, &str)>> = names.iter().map(|&name| Some((parse_u32(name)?, name))).collect();
    let Some(mut numbered) = numbered.filter(|numbered| !numbered.is_sorted()) else { return vec![(names, None)] };
    numbered.compact_sort_by_key(|&(number, _)| number);
    vec![
        (
            numbered.into_iter().map(|(_, name)| name).collect(),
            Some(Choice::new("number_order", Message::new("import.table.number_order"))),
        ),
        (names, Some(Choice::new("file_order", Message::new("import.table.file_order")))),
    ]
}

/// Reads one row or one column of h values, which follow the target's vertices or a row of names.
fn read_bare_values(source: &Source, table: &Table) -> Vec<Reading> {
    let is_expected = source.expects_table || source.is_requested(InputFormat::H);
    let Some(target) = source.target else { return Vec::new() };
    let names_row =
        (table.row_count() == 2).then(|| table.row(0)).filter(|row| row.len() > 2 && row.len() == table.row(1).len());
    let names_row =
        names_row.filter(|row| row.cells().skip(1).all(|name| source.is_vertex(name) && !looks_numeric(name)));
    let first = usize::from(names_row.is_some() || !table.row(0).has_number() && table.row(0).len() == 1);
    if table.row_count() > first + 1 && table.rows(first).any(|row| row.len() > 1) {
        return Vec::new();
    }
    let mut values: Vec<(usize, &str)> =
        table.rows(first).flat_map(|row| row.cells().map(move |cell| (row.line, cell))).collect();
    let has_label = values.len() > 2 && !looks_numeric(values[0].1) && !source.is_vertex(values[0].1);
    values.drain(..usize::from(has_label));
    let orders = match names_row {
        Some(row) => vec![(row.cells().skip(usize::from(has_label)).collect(), None)],
        None => list_vertex_orders(target),
    };
    let expected_count = orders[0].0.len();
    if values.len() < 2
        || !values.iter().all(|(_, cell)| looks_numeric(cell))
        || !is_expected && values.len() != expected_count
    {
        return Vec::new();
    }
    let read_values = |names: &[&str]| -> Result<GraphBuilder, ParseError> {
        if values.len() != expected_count {
            let message = Message::new("import.table.h_count").count(values.len()).with("expected", expected_count);
            return Err(ParseErrorKind::FormatSpecific(message).into());
        }
        let mut builder = GraphBuilder::new(InputFormat::H);
        let number_format = NumberFormat::detect(table, &mut builder.warnings);
        for (name, &(line, cell)) in names.iter().zip(&values) {
            let id = builder.add_new_vertex(name).map_err(at_line(line))?;
            number_format.parse_cost(cell).and_then(|h| builder.set_h(id, h, line)).map_err(at_line(line))?;
        }
        Ok(builder)
    };
    let support = if is_expected { Support::Confirmed } else { Support::Consistent };
    let to_reading = |(names, choice): (Vec<&str>, Option<Choice>)| Reading {
        choices: choice.into_iter().collect(),
        ..Reading::from_graph(InputFormat::H, read_values(&names)).with_support(support)
    };
    orders.into_iter().map(to_reading).collect()
}

//! Reads rows of one edge each.

use super::columns::Columns;
use super::document::Document;
use super::tokenizer::{Row, Separator, Table};
use super::{filter_lines, get_builder, networkx, update_graph, vertex_table};
use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{GraphBuilder, InputFormat, ParseError, WarningKind, looks_numeric};
use crate::import::graph_text;
use crate::import::graph_text::header_detection::find_title_lines;
use crate::import::reader::{Choice, Reading, Support};
use crate::problems::graph::VertexId;
use crate::problems::text_input::parse_u32;

pub fn read(document: &Document) -> Vec<Reading> {
    let result = match document.find_header(|format| format == InputFormat::EdgeList) {
        Some((index, columns)) => {
            return vec![Reading::from_graph(InputFormat::EdgeList, read_below_header(document, *index, columns))];
        }
        None if document.allows_headerless(InputFormat::EdgeList) => read_without_header(document),
        None => return Vec::new(),
    };
    // As edges, the rows of a small matrix include self-loops, and those of a vertex table have values for endpoints.
    let is_implausible = |builder: &GraphBuilder| {
        document.matrix.is_some() && builder.graph.edges.iter().any(|edge| edge.from == edge.to)
            || vertex_table::has_values_for_endpoints(document.table)
    };
    let support = if result.as_ref().is_ok_and(is_implausible) { Support::OnRequest } else { Support::Consistent };
    read_endpoint_rows(document.table, Reading::from_graph(InputFormat::EdgeList, result).with_support(support))
}

/// Takes the first or last two names of `table` for the start and the goal if they have no cost and other edges have
/// both. On one line they may also be an edge, which is a choice.
fn read_endpoint_rows(table: &Table, reading: Reading) -> Vec<Reading> {
    let Some(builder) = get_builder(&reading).filter(|_| table.row_count() > 2) else { return vec![reading] };
    let row_from_end = |offset: usize| table.row(table.row_count() - offset);
    let ends_with_names = row_from_end(1).len() == 1 && row_from_end(2).len() == 1 && row_from_end(3).len() > 1;
    let is_one_line = table.row(0).len() == 2 && !ends_with_names;
    let names = match (table.row(0).len(), table.row(1).len()) {
        _ if ends_with_names => [row_from_end(2).cell(0), row_from_end(1).cell(0)],
        (2, 3..) => [table.row(0).cell(0), table.row(0).cell(1)],
        (1, 1) if table.row(2).len() > 1 => [table.row(0).cell(0), table.row(1).cell(0)],
        _ => return vec![reading],
    };
    let graph = &builder.graph;
    let later_edges = graph.edges.get(usize::from(is_one_line)..).unwrap_or_default();
    let has_edge = |&id: &VertexId| later_edges.iter().any(|edge| edge.from == id || edge.to == id);
    let [Some(start), Some(goal)] = names.map(|name| builder.find(name).filter(has_edge)) else { return vec![reading] };
    if !graph.starts.is_empty() || !graph.goals.is_empty() {
        return vec![reading];
    }
    let missing_cost_count = builder.warnings.get(WarningKind::MissingCost).map_or(0, |warning| warning.count);
    let line = table.row(0).line;
    if is_one_line && (missing_cost_count != 1 || builder.edge_lines.first() != Some(&line)) {
        return vec![reading];
    }
    let with_endpoints = update_graph(reading.clone(), &|builder| {
        if is_one_line {
            builder.graph.edges.remove(0);
            builder.edge_lines.remove(0);
            builder.warnings.remove(WarningKind::MissingCost);
        }
        builder.add_start(start)?;
        Ok(builder.add_goal(goal)?)
    });
    if !is_one_line {
        return vec![with_endpoints];
    }
    let create_choice = |id, key| Choice::new(id, Message::new(key).with("line", line));
    vec![
        with_endpoints.with_choice(create_choice("start_goal", "import.table.start_goal")),
        reading.with_choice(create_choice("first_edge", "import.table.first_edge")),
    ]
}

fn read_below_header(document: &Document, index: usize, columns: &Columns) -> Result<GraphBuilder, ParseError> {
    let default_kinds = [ColumnKind::From, ColumnKind::To, ColumnKind::Cost];
    let has_default_columns =
        columns.width() <= 3 && (0..columns.width()).all(|column| columns.find(default_kinds[column]) == Some(column));
    if document.table.separator != Separator::Space || !has_default_columns {
        return document.read_records(columns, index);
    }
    // The rows under the header may use any edge syntax of the text format.
    let skipped_lines: Vec<usize> = document.table.rows(0).take(index + 1).map(|row| row.line).collect();
    let mut builder = graph_text::parse(&filter_lines(document.text, &|line, _| !skipped_lines.contains(&line)))?;
    document.skip_titles(&mut builder, index);
    Ok(builder)
}

fn read_without_header(document: &Document) -> Result<GraphBuilder, ParseError> {
    if networkx::is_edge_list(document.text) {
        return networkx::read(document.text);
    }
    let table = document.table;
    let starts_with_id = |row: Row| {
        let has_names = row.cell(1).contains(char::is_alphanumeric);
        row.len() == 4 && parse_u32(row.cell(0)).is_some() && has_names && looks_numeric(row.cell(3))
    };
    // Four rows of four numbers are edges only if their ids count up.
    let counts_up = |first: u32| table.sample_rows().zip(first..).all(|(row, id)| parse_u32(row.cell(0)) == Some(id));
    let has_ids = document.matrix.is_none() || counts_up(0) || counts_up(1);
    if has_ids && table.most_rows_match(&starts_with_id) && table.has_unique_keys() {
        let title_count = table.rows(0).take_while(|row| !row.has_number()).count();
        return document.read_records(&Columns::default_for(InputFormat::EdgeList, 4), title_count);
    }
    let has_connector = |row: Row| row.cells().take(2).any(|cell| cell.contains(['→', '←', '>', '<']));
    if table.separator == Separator::Space
        || table.sample_rows().any(has_connector)
        || !table.most_rows_match(&|row| row.len() == 3 && row.non_empty_count() == 3)
    {
        return graph_text::parse(document.text);
    }
    let titles = find_title_lines(document.text);
    let title_count = table.rows(0).take_while(|row| titles.iter().any(|title| title.0 == row.line)).count();
    document.read_records(&Columns::default_for(InputFormat::EdgeList, 3), title_count)
}

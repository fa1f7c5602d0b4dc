//! Reads a file that has edges and also sections of vertices, h values, starts or goals.

use super::columns::Columns;
use super::document::parse_directive;
use super::edge_direction::make_directed;
use super::section_layout::{Section, SectionKind, SectionLayout};
use super::tokenizer::{Row, Separator, Table};
use super::{count_line, get_builder, has_quoted_cells, records, update_graph};
use crate::i18n::Message;
use crate::import::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line, looks_numeric, numbered_lines,
};
use crate::import::graph_text::apply_directive;
use crate::import::graph_text::directive::{Keyword, parse_vertex_list};
use crate::import::graph_text::lexer::tokenize_line;
use crate::import::reader::{Choice, Reading, Source, Support};

/// Adds the vertices that `line` lists as starts or as goals.
pub fn add_endpoints(
    builder: &mut GraphBuilder,
    keyword: Keyword,
    (line_number, line): (usize, &str),
) -> Result<(), ParseError> {
    let ids = tokenize_line(line).and_then(|line| parse_vertex_list(&line.words, |name| builder.find(name)));
    let add = |id| if keyword == Keyword::Start { builder.add_start(id) } else { builder.add_goal(id) };
    ids.and_then(|ids| ids.into_iter().try_for_each(add)).map_err(at_line(line_number))
}

/// Returns a text with each of `rows` on its original line.
fn join_rows<'a>(rows: impl Iterator<Item = &'a (usize, &'a str)>) -> String {
    let mut text = String::new();
    let mut current_line = 1;
    for &(line_number, row) in rows {
        text.extend(std::iter::repeat_n('\n', line_number - current_line));
        text += row;
        current_line = line_number;
    }
    text
}

/// Reads a section of vertices or of h values.
fn read_vertex_section(section: &Section) -> Result<GraphBuilder, ParseError> {
    let table = Table::parse(&join_rows(section.rows.iter()));
    let rows = table.rows(0);
    if let Some(columns) = rows.clone().next().and_then(|row| Columns::from_header(row, None))
        && columns.input_format().is_some_and(InputFormat::is_vertex_table)
    {
        return records::read(&table, &columns, 1);
    }
    let count_values = |row: Row| {
        row.cells().skip(1).collect::<Vec<_>>().into_iter().rev().take_while(|cell| looks_numeric(cell)).count()
    };
    let value_count = rows.clone().map(count_values).max().unwrap_or_default();
    let is_one_list = table.row_count() == 1 && (value_count == 0 || looks_numeric(table.row(0).cell(0)));
    let has_id_and_name = |row: &Row| looks_numeric(row.cell(0)) && row.len() > 1 && !looks_numeric(row.cell(1));
    let is_unclear = |row: &Row| !is_one_list && (has_id_and_name(row) || count_values(*row) > 2);
    if let Some(row) = rows.clone().find(is_unclear).filter(|_| section.kind == SectionKind::Vertices) {
        return Err(at_line(row.line)(ParseErrorKind::FormatSpecific(Message::new("import.table.vertex_columns"))));
    }
    match (section.kind, value_count) {
        (SectionKind::Vertices, _) if value_count == 0 || is_one_list => {
            let mut builder = GraphBuilder::new(InputFormat::Positions);
            for row in rows {
                let is_one_name = table.separator == Separator::Space && !is_one_list;
                let names: Vec<String> =
                    if is_one_name { vec![row.text()] } else { row.cells().map(String::from).collect() };
                for name in names {
                    builder.add_new_vertex(&name).map_err(at_line(row.line))?;
                }
            }
            Ok(builder)
        }
        (SectionKind::H, _) | (_, 1) => records::read(&table, &Columns::default_for(InputFormat::H, 2), 0),
        _ => records::read(&table, &Columns::default_for(InputFormat::Positions, 3), 0),
    }
}

/// Returns `true` for the convention that has an `Origin` section and writes each arc as `(from,to): cost`.
fn has_ordered_pairs(layout: &SectionLayout) -> bool {
    let is_ordered_pair = |(_, row): &(usize, &str)| row.starts_with(['(', '（']) && row.contains([':', '：']);
    layout.sections.iter().any(|section| section.kind == SectionKind::Endpoints(Keyword::Start))
        && layout
            .sections
            .iter()
            .filter(|section| section.is_graph())
            .flat_map(|section| &section.rows)
            .all(is_ordered_pair)
}

/// Adds everything in `text` but the edges to `builder`. `tables` has the content of each section of vertex values.
fn apply_sections(
    builder: &mut GraphBuilder,
    text: &str,
    layout: &SectionLayout,
    tables: &[(SectionKind, GraphBuilder)],
) -> Result<(), ParseError> {
    if builder.format == InputFormat::EdgeList {
        if has_ordered_pairs(layout) {
            make_directed(builder);
        }
        for section in layout.sections.iter().filter(|section| section.kind == SectionKind::Arcs) {
            let (Some(first), Some(last)) = (section.rows.first(), section.rows.last()) else { continue };
            for (edge, line) in builder.graph.edges.iter_mut().zip(&builder.edge_lines) {
                edge.is_directed |= (first.0..=last.0).contains(line);
            }
        }
    }
    for (kind, table) in tables {
        if *kind == SectionKind::Vertices {
            builder.prepend_vertices(table)?;
        }
        if table.has_any_h() && builder.has_any_h() || table.has_any_position() && builder.has_any_position() {
            return Err(ParseErrorKind::FormatSpecific(Message::new("import.table.second_table")).into());
        }
        builder.merge_vertex_values(table);
    }
    for section in &layout.sections {
        if let SectionKind::Endpoints(keyword) = section.kind {
            section.rows.iter().try_for_each(|&row| add_endpoints(builder, keyword, row))?;
        }
    }
    for (line_number, line) in numbered_lines(text) {
        if layout.prose_lines.contains(&line_number) {
            builder.warnings.add_skipped_line(line_number, line);
        }
        if let Some((keyword, line)) = parse_directive(line) {
            apply_directive(builder, keyword, &line, line_number).map_err(at_line(line_number))?;
        }
    }
    Ok(())
}

/// Returns `true` if the x coordinates of `table` could be vertex numbers, so that its rows could be edges.
fn has_vertex_numbers_for_x(table: &GraphBuilder) -> bool {
    let vertices = &table.graph.vertices;
    let is_vertex_number = |x: f64| x.fract() == 0.0 && (0.0..=4.0 * vertices.len() as f64).contains(&x);
    vertices.iter().all(|vertex| {
        looks_numeric(&vertex.name) && vertex.position.is_some_and(|position| is_vertex_number(position.x))
    })
}

pub fn read(source: &Source, text: &str) -> Vec<Reading> {
    let is_excluded = source.expects_table || has_quoted_cells(text);
    let Some(layout) = (!is_excluded).then(|| SectionLayout::find(text)).flatten() else { return Vec::new() };
    let value_sections = layout
        .sections
        .iter()
        .filter(|section| matches!(section.kind, SectionKind::Vertices | SectionKind::H) && !section.rows.is_empty());
    let tables = value_sections.map(|section| Ok((section.kind, read_vertex_section(section)?)));
    let tables: Vec<(SectionKind, GraphBuilder)> = match tables.collect() {
        Ok(tables) => tables,
        Err(error) => {
            return vec![Reading::new(InputFormat::EdgeList, Err(error)).with_support(if layout.is_inferred {
                Support::Consistent
            } else {
                Support::Confirmed
            })];
        }
    };
    let graph_text =
        join_rows(layout.sections.iter().filter(|section| section.is_graph()).flat_map(|section| &section.rows));
    let mut readings = Vec::new();
    for reading in count_line::read(source, &graph_text) {
        if reading.format.is_vertex_table() {
            continue;
        }
        // Sections that are inferred from shapes must give values to most vertices, and are confirmed if to all.
        let (vertex_count, covered_count) =
            get_builder(&reading).filter(|_| layout.is_inferred).map_or((0, 0), |builder| {
                let vertices = &builder.graph.vertices;
                let count_covered = |(_, table): &(_, GraphBuilder)| {
                    vertices.iter().filter(|vertex| table.find(&vertex.name).is_some()).count()
                };
                (vertices.len(), tables.iter().map(count_covered).min().unwrap_or_default())
            });
        if covered_count * 2 > vertex_count || vertex_count == 0 {
            let may_be_edges = tables.iter().any(|(_, table)| has_vertex_numbers_for_x(table));
            let is_confirmed =
                !layout.is_inferred || covered_count == vertex_count && vertex_count > 0 && !may_be_edges;
            readings.push((
                update_graph(reading, &|builder| apply_sections(builder, text, &layout, &tables)),
                is_confirmed,
            ));
        }
    }
    // Confirming the sections must not erase the ranking of the readings of the edges.
    let best_support = readings.iter().map(|(reading, _)| reading.support).max().unwrap_or(Support::Consistent);
    let has_success = readings.iter().any(|(reading, _)| reading.support == best_support && reading.content.is_ok());
    let rank = |(reading, is_confirmed): (Reading, bool)| {
        let is_best = reading.support == best_support
            && best_support > Support::OnRequest
            && (reading.content.is_ok() || !has_success);
        let support =
            if is_confirmed && is_best { Support::Confirmed } else { reading.support.min(Support::Consistent) };
        reading.with_support(support).with_choice(Choice::new("sections", Message::new("import.table.sections")))
    };
    readings.into_iter().map(rank).collect()
}

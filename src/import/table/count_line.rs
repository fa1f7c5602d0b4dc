//! Reads a first line of counts (`n`, `m`, `n m`, `n m start`, `n m start goal`), and a line with the start and the goal
//! that may come with it.

use super::document::parse_directive;
use super::tokenizer::SAMPLE_SIZE;
use super::{filter_lines, get_builder, limit_support, read_document, split_cells, update_graph};
use crate::i18n::Message;
use crate::import::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line, content_lines, looks_numeric,
    truncate_text,
};
use crate::import::graph_text::lexer::tokenize_line;
use crate::import::reader::{Choice, Reading, Source, Support};
use crate::problems::graph::{GraphEdge, MAX_VERTICES};
use crate::problems::text_input::parse_u32;

struct CountLine<'a> {
    line_number: usize,
    text: &'a str,
    /// One or two counts.
    counts: Vec<usize>,
    /// The start and then the goal, each with its line number.
    endpoints: Vec<(usize, &'a str)>,
    /// The numbers of the lines that hold `counts` and `endpoints`.
    line_numbers: Vec<usize>,
    /// Whether the line has as many cells as the rows, and so could be one of them.
    has_row_width: bool,
    /// The number of rows below the counts.
    row_count: usize,
}

/// How well the counts describe a graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Mismatch,
    /// They match if some vertices have no edges.
    Possible,
    Exact,
}

/// Returns the cells of `line` before any comment.
fn list_cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    split_cells(line).take_while(|cell| !cell.starts_with('#') && !cell.starts_with("//"))
}

fn parse_integers(line: &str) -> Option<Vec<usize>> {
    let parse_integer = |cell: &str| Some(parse_u32(cell).filter(|_| !cell.contains('.'))? as usize);
    list_cells(line)
        .take(5)
        .map(parse_integer)
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| (1..=4).contains(&numbers.len()))
}

impl<'a> CountLine<'a> {
    fn find(text: &'a str) -> Option<CountLine<'a>> {
        const MAX_TITLE_COUNT: usize = 4;
        let lines = content_lines(text)
            .filter(|(_, line)| split_cells(line).next().is_some() && parse_directive(line).is_none());
        let is_title = |line: &str| {
            let has_edge_syntax = line.contains('"') || tokenize_line(line).is_ok_and(|line| line.has_connector());
            !has_edge_syntax && !list_cells(line).step_by(2).take(2).any(looks_numeric)
        };
        let title_count = lines.clone().take(MAX_TITLE_COUNT).take_while(|(_, line)| is_title(line)).count();
        let mut rows = lines.clone().skip(title_count);
        let (line_number, line) = rows.next()?;
        let mut counts = parse_integers(line).filter(|counts| counts[0] > 0)?;
        // A title shares no word with the rows, unlike an edge without a cost.
        let is_in_rows = |word: &str| {
            rows.clone().take(SAMPLE_SIZE).any(|(_, row)| list_cells(row).take(2).any(|cell| cell == word))
        };
        if lines
            .take(title_count)
            .any(|(_, title)| list_cells(title).take(2).any(|word| !looks_numeric(word) && is_in_rows(word)))
        {
            return None;
        }
        let count_cells = |(_, row): (usize, &str)| list_cells(row).count();
        let row_width = rows.clone().take(SAMPLE_SIZE).map(count_cells).max().filter(|&width| width > 1)?;
        let has_row_width =
            rows.clone().take(SAMPLE_SIZE).all(|row| count_cells(row) >= counts.len()) && counts.len() == row_width;
        let mut row_count = rows.clone().count();
        if counts.len() >= row_width && !(row_count.saturating_sub(2)..=row_count).contains(&counts[1]) {
            return None;
        }
        let mut endpoints: Vec<(usize, &str)> = list_cells(line).skip(2).map(|name| (line_number, name)).collect();
        counts.truncate(2);
        let mut line_numbers = vec![line_number];
        if let ([_], Some((number, second_line))) = (counts.as_slice(), rows.clone().next())
            && let Some(&[edge_count]) = parse_integers(second_line).as_deref()
            && edge_count > 0
            && (row_count.saturating_sub(3)..row_count).contains(&edge_count)
        {
            counts.push(edge_count);
            line_numbers.push(number);
            rows.next();
            row_count -= 1;
        }
        // Up to two short rows, before or after rows of one width, name the start and the goal.
        let is_short = |row: (usize, &str)| count_cells(row) < row_width && !row.1.contains([':', '：']);
        let short_rows: Vec<(usize, (usize, &str))> =
            rows.clone().enumerate().filter(|&(_, row)| is_short(row)).take(3).collect();
        let is_outer = |&(index, _): &(usize, _)| index < short_rows.len() || index + short_rows.len() >= row_count;
        let names: Vec<(usize, &str)> =
            short_rows.iter().flat_map(|&(_, (number, row))| list_cells(row).map(move |name| (number, name))).collect();
        if counts.last() != Some(&row_count) && endpoints.len() + names.len() <= 2 && short_rows.iter().all(is_outer) {
            line_numbers.extend(names.iter().map(|name| name.0));
            endpoints.extend(names);
        }
        Some(CountLine { line_number, text: line, counts, endpoints, line_numbers, has_row_width, row_count })
    }

    fn assess_fit(&self, builder: &GraphBuilder) -> Fit {
        let graph = &builder.graph;
        let numbers: Option<Vec<u32>> = graph.vertices.iter().map(|vertex| parse_u32(&vertex.name)).collect();
        let max_number = numbers.as_ref().and_then(|numbers| numbers.iter().max()).map(|&number| number as usize);
        let is_edge_list = builder.format == InputFormat::EdgeList;
        let fit_vertices = |count: usize| match max_number {
            _ if count == graph.vertices.len()
                && (!self.has_row_width || max_number.is_none_or(|max| max <= count)) =>
            {
                Fit::Exact
            }
            _ if !is_edge_list || count < graph.vertices.len() || count > MAX_VERTICES => Fit::Mismatch,
            Some(max_number) if max_number > count => Fit::Mismatch,
            _ => Fit::Possible,
        };
        let edge_count = graph.edges.len();
        let fits_edges =
            |count: usize| count == edge_count || !self.has_row_width && count.checked_mul(2) == Some(edge_count);
        match self.counts[..] {
            [count] if is_edge_list && count == edge_count => Fit::Exact,
            [count] if builder.format == InputFormat::AdjacencyList && count == self.row_count => Fit::Exact,
            [count] => fit_vertices(count),
            [first, second] if fits_edges(second) || builder.format == InputFormat::Matrix && first == second => {
                fit_vertices(first)
            }
            [first, second] if !self.has_row_width && fits_edges(first) => fit_vertices(second),
            _ => Fit::Mismatch,
        }
    }

    /// Returns `true` if the line is also a new weighted edge to a vertex of `builder`, so that matching counts may be a
    /// coincidence.
    fn is_plausible_edge(&self, builder: &GraphBuilder) -> bool {
        let endpoints: Vec<_> = self.counts.iter().map(|count| builder.find(&count.to_string())).collect();
        let [first, Some(second)] = endpoints[..] else { return false };
        let joins_endpoints = |edge: &GraphEdge| {
            first.is_some_and(|first| [(first, second), (second, first)].contains(&(edge.from, edge.to)))
        };
        self.has_row_width
            && list_cells(self.text).count() > 2
            && first != Some(second)
            && !builder.graph.edges.iter().any(joins_endpoints)
    }

    /// Adds the numbered vertices that have no edges, and the start and the goal.
    fn apply(&self, builder: &mut GraphBuilder) -> Result<(), ParseError> {
        let is_numbered = builder
            .graph
            .vertices
            .iter()
            .all(|vertex| parse_u32(&vertex.name).is_some_and(|number| number.to_string() == vertex.name));
        let is_vertex_count = self.counts.last() == Some(&builder.graph.edges.len()) && self.counts.len() == 2
            || self.counts[0] != builder.graph.edges.len() && self.counts.len() == 1;
        if is_numbered && is_vertex_count && self.assess_fit(builder) == Fit::Possible {
            let first = usize::from(builder.find("0").is_none());
            for number in first..first + self.counts[0] {
                builder.get_or_add_vertex(&number.to_string()).map_err(at_line(self.line_number))?;
            }
        }
        for (index, &(line_number, name)) in self.endpoints.iter().enumerate() {
            let id = builder.find(name).ok_or_else(|| ParseErrorKind::UnknownVertex(name.into()));
            id.and_then(|id| if index == 0 { builder.add_start(id) } else { builder.add_goal(id) })
                .map_err(at_line(line_number))?;
        }
        Ok(())
    }

    /// Returns `reading` with the counts and endpoints applied. The endpoints of a matrix without names may count from 0
    /// or from 1.
    fn complete_reading(&self, reading: Reading) -> Vec<Reading> {
        let has_generated_names =
            get_builder(&reading).is_some_and(|builder| builder.warnings.get(WarningKind::GeneratedNames).is_some());
        if !has_generated_names || self.endpoints.is_empty() || self.endpoints.iter().any(|&(_, name)| name == "0") {
            return vec![update_graph(reading, &|builder| self.apply(builder))];
        }
        let one_based = update_graph(reading.clone(), &|builder| {
            let vertex_count = builder.graph.vertices.len();
            let names: Vec<String> = (1..=vertex_count).map(|number| number.to_string()).collect();
            builder.rename_vertices(&names);
            builder.warnings.remove(WarningKind::GeneratedNames);
            builder.warnings.add_text(WarningKind::GeneratedNames, &format!("1 … {vertex_count}"));
            Ok(())
        });
        let complete = |(reading, first): (Reading, usize)| {
            let choice = Choice::new(format!("first:{first}"), Message::new("import.table.first_number").count(first));
            update_graph(reading, &|builder| self.apply(builder)).with_choice(choice)
        };
        [(reading, 0), (one_based, 1)].map(complete).into()
    }

    fn describe(&self, key: &'static str) -> Message {
        Message::new(key).with("line", self.line_number).with("text", truncate_text(self.text))
    }
}

/// Returns the readings of `text`, with and without its first line as a count line if it may be one.
pub fn read(source: &Source, text: &str) -> Vec<Reading> {
    let plain_readings = read_document(source, text);
    let Some(count_line) = CountLine::find(text) else { return plain_readings };
    let is_matrix = |reading: &Reading| reading.format == InputFormat::Matrix && reading.content.is_ok();
    let may_be_data = count_line.has_row_width || plain_readings.iter().any(is_matrix);
    let mut readings = Vec::new();
    let mut best_fit = Fit::Mismatch;
    for reading in read_document(source, &filter_lines(text, &|number, _| !count_line.line_numbers.contains(&number))) {
        let fit = get_builder(&reading).map_or(Fit::Mismatch, |builder| count_line.assess_fit(builder));
        if fit == Fit::Mismatch && !may_be_data {
            readings.push(update_graph(reading, &|builder| {
                let message = count_line.describe("import.table.count_mismatch");
                let message =
                    message.with("nodes", builder.graph.vertices.len()).with("edges", builder.graph.edges.len());
                Err(at_line(count_line.line_number)(ParseErrorKind::FormatSpecific(message)))
            }));
        } else if fit > Fit::Mismatch {
            let may_be_edge = get_builder(&reading).is_some_and(|builder| count_line.is_plausible_edge(builder));
            let fit = if may_be_edge { Fit::Possible } else { fit };
            let mut completed = count_line.complete_reading(reading);
            completed.retain(|reading| reading.content.is_ok() || !may_be_data);
            if completed.iter().any(|reading| reading.support > Support::OnRequest) {
                best_fit = best_fit.max(fit);
            }
            readings.extend(completed);
        }
    }
    if readings.is_empty() {
        return plain_readings;
    }
    let max_support = if may_be_data && best_fit < Fit::Exact { Support::Confirmed } else { Support::OnRequest };
    let counts_choice = Choice::new("counts", count_line.describe("import.table.counts"));
    let data_choice = Choice::new("no_counts", count_line.describe("import.table.no_counts"));
    let plain_readings =
        plain_readings.into_iter().map(|reading| limit_support(reading, max_support).with_choice(data_choice.clone()));
    readings.into_iter().map(|reading| reading.with_choice(counts_choice.clone())).chain(plain_readings).collect()
}

//! Parses a travelling salesman instance in TSPLIB format, with the distance functions of its specification.

use crate::i18n::Message;
use crate::import::common::{
    self, GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line, looks_numeric, numbered_lines,
};
use crate::import::reader::{Reader, Reading, Source};
use crate::problems::graph::{MAX_EDGES, Position, VertexId};
use crate::problems::text_input;
use crate::search::Cost;

/// Splits `line` into its keyword and its value.
fn split_entry(line: &str) -> (&str, &str) {
    line.split_once(':').map_or((line.trim(), ""), |(key, value)| (key.trim(), value.trim()))
}

/// A keyword line and the numbers that follow it, each with its line number.
struct Section<'a> {
    key: &'a str,
    line: usize,
    value: &'a str,
    numbers: Vec<(usize, &'a str)>,
}

fn parse_sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, text) in numbered_lines(text).filter(|(_, text)| !text.trim().is_empty()) {
        match sections.last_mut() {
            Some(section) if looks_numeric(text.trim_start()) => {
                section.numbers.extend(text.split_whitespace().map(|number| (line, number)));
            }
            _ => {
                let (key, value) = split_entry(text);
                sections.push(Section { key, line, value, numbers: Vec::new() });
            }
        }
    }
    sections
}

impl Section<'_> {
    fn unsupported_error(&self) -> ParseError {
        at_line(self.line)(ParseErrorKind::Unsupported(format!("{}: {}", self.key, self.value)))
    }

    fn expect_numbers(&self, expected: usize) -> Result<&[(usize, &str)], ParseError> {
        let found = self.numbers.len();
        if found == expected {
            Ok(&self.numbers)
        } else {
            Err(at_line(self.line)(ParseErrorKind::WidthMismatch { found, expected }))
        }
    }

    /// Parses the coordinates of `count` nodes, ordered by node number.
    fn parse_points(&self, count: usize) -> Result<Vec<[f64; 2]>, ParseError> {
        let mut points = vec![None; count];
        for row in self.expect_numbers(3 * count)?.chunks(3) {
            let (line, index) = row[0];
            let slot = text_input::parse_u32(index).and_then(|index| points.get_mut((index as usize).checked_sub(1)?));
            let point = [
                common::parse_coordinate(row[1].1).map_err(at_line(line))?,
                common::parse_coordinate(row[2].1).map_err(at_line(line))?,
            ];
            if slot.ok_or_else(|| at_line(line)(ParseErrorKind::UnknownIndex(index.into())))?.replace(point).is_some() {
                return Err(at_line(line)(ParseErrorKind::Duplicate(index.into())));
            }
        }
        Ok(points.into_iter().flatten().collect())
    }
}

/// Converts `value` from degrees and minutes, written as DDD.MM.
fn to_decimal_degrees(value: f64) -> f64 {
    value.trunc() + value.fract() * 5.0 / 3.0
}

#[expect(clippy::approx_constant, reason = "the published optima depend on the specification's value of π")]
fn geographical_distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [[lat1, lon1], [lat2, lon2]] =
        [from, to].map(|point| point.map(|value| 3.141592 * to_decimal_degrees(value) / 180.0));
    let [q1, q2, q3] = [lon1 - lon2, lat1 - lat2, lat1 + lat2].map(f64::cos);
    (6378.388 * (0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3)).clamp(-1.0, 1.0).acos() + 1.0).trunc()
}

type Metric = fn([f64; 2], [f64; 2]) -> f64;

fn find_metric(name: &str) -> Option<Metric> {
    fn squared_distance(a: [f64; 2], b: [f64; 2]) -> f64 {
        (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
    }
    Some(match name {
        "EUC_2D" => |a, b| squared_distance(a, b).sqrt().round(),
        "CEIL_2D" => |a, b| squared_distance(a, b).sqrt().ceil(),
        "ATT" => |a, b| (squared_distance(a, b) / 10.0).sqrt().ceil(),
        "MAN_2D" => |a, b| ((a[0] - b[0]).abs() + (a[1] - b[1]).abs()).round(),
        "MAX_2D" => |a, b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).round(),
        "GEO" => geographical_distance,
        _ => return None,
    })
}

/// Returns a predicate for whether `format` lists the cell at a row and column. A triangle in column order equals the
/// opposite triangle in row order.
fn find_cell_filter(format: &str) -> Option<fn(usize, usize) -> bool> {
    Some(match format {
        "FULL_MATRIX" => |_, _| true,
        "UPPER_ROW" | "LOWER_COL" => |row, column| row < column,
        "LOWER_ROW" | "UPPER_COL" => |row, column| row > column,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => |row, column| row <= column,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => |row, column| row >= column,
        _ => return None,
    })
}

fn read_instance(text: &str) -> Result<GraphBuilder, ParseError> {
    let sections = parse_sections(text);
    let find = |key: &str| sections.iter().find(|section| section.key == key);
    let require = |key: &'static str| find(key).ok_or(ParseError::from(ParseErrorKind::MissingField(key)));
    if let Some(kind) = find("TYPE").filter(|kind| !matches!(kind.value.split(' ').next(), Some("TSP" | "ATSP"))) {
        return Err(kind.unsupported_error());
    }
    let dimension = require("DIMENSION")?;
    let weight_type = require("EDGE_WEIGHT_TYPE")?;
    let count = text_input::parse_u32(dimension.value).ok_or_else(|| dimension.unsupported_error())? as usize;
    if count.saturating_mul(count) / 2 > MAX_EDGES {
        return Err(at_line(dimension.line)(ParseErrorKind::TooManyEdges));
    }
    let mut builder = GraphBuilder::new(InputFormat::Tsplib);
    let known_keys =
        ["NAME", "TYPE", "COMMENT", "DIMENSION", "EDGE_WEIGHT_", "NODE_COORD_", "DISPLAY_DATA_", "EOF", "```"];
    for section in sections.iter().filter(|section| !known_keys.iter().any(|key| section.key.starts_with(key))) {
        builder.warnings.add_skipped_line(section.line, section.key);
    }
    for number in 1..=count {
        builder.get_or_add_vertex(&number.to_string())?;
    }
    builder.cost_source = Some(Message::verbatim(format!("EDGE_WEIGHT_TYPE: {}", weight_type.value)));
    let display_section = find("DISPLAY_DATA_SECTION").or(find("NODE_COORD_SECTION"));
    let display_points =
        display_section.map(|display_section| display_section.parse_points(count)).transpose()?.unwrap_or_default();
    for (vertex, [a, b]) in builder.graph.vertex_ids().zip(display_points) {
        let is_geographical = weight_type.value == "GEO"
            && display_section.is_some_and(|display_section| display_section.key == "NODE_COORD_SECTION");
        builder
            .set_position(vertex, if is_geographical { Position { x: b, y: -a } } else { Position { x: a, y: -b } })?;
    }

    let cells = (0..count).flat_map(|row| (0..count).map(move |column| (row, column)));
    let to_endpoints = |(row, column): (usize, usize)| [row, column].map(|index| VertexId(index as u32));
    if weight_type.value == "EXPLICIT" {
        let format = require("EDGE_WEIGHT_FORMAT")?;
        let is_listed = find_cell_filter(format.value).ok_or_else(|| format.unsupported_error())?;
        let cells = cells.filter(|&(row, column)| is_listed(row, column));
        let is_full = format.value == "FULL_MATRIX";
        let numbers = require("EDGE_WEIGHT_SECTION")?.expect_numbers(cells.clone().count())?;
        for (cell, &(line, number)) in cells.zip(numbers).filter(|((row, column), _)| row != column) {
            common::parse_cost(number)
                .and_then(|cost| builder.add_edge(to_endpoints(cell), Some(cost), is_full, line))
                .map_err(at_line(line))?;
        }
        if is_full {
            builder.listing = common::EdgeListing::Successors;
        }
    } else {
        let metric = find_metric(weight_type.value).ok_or_else(|| weight_type.unsupported_error())?;
        let section = require("NODE_COORD_SECTION")?;
        let points = section.parse_points(count)?;
        for (row, column) in cells.filter(|(row, column)| row < column) {
            let distance = metric(points[row], points[column]);
            let cost =
                Cost::from_f64(distance).map_err(|error| ParseErrorKind::Cost { error, found: distance.to_string() });
            cost.and_then(|cost| builder.add_edge(to_endpoints((row, column)), Some(cost), false, section.line))
                .map_err(at_line(section.line))?;
        }
    }
    if count > 0 {
        builder.add_start(VertexId(0))?;
    }
    Ok(builder)
}

pub struct TsplibReader;

impl Reader for TsplibReader {
    fn has_signature(&self, text: &str) -> bool {
        text.lines()
            .take(40)
            .any(|line| matches!(split_entry(line), ("EDGE_WEIGHT_TYPE", _) | ("NODE_COORD_SECTION", "")))
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        vec![Reading::from_graph(InputFormat::Tsplib, read_instance(source.text))]
    }
}

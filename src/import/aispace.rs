//! Reads the XML of AIspace's search applet, whose edges are directed and refer to nodes by index.

use super::common::{self, BinaryFileKind, GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line};
use super::reader::{Reader, Reading, Source};
use super::xml::{self, Element};
use crate::i18n::Message;
use crate::problems::graph::{Position, VertexId};
use rustc_hash::FxHashMap;

/// Applies `parse` to the text of the child `name` of `record`, unless it is missing or blank.
fn parse_optional_field<T>(
    record: &Element,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, ParseErrorKind>,
) -> Result<Option<T>, ParseError> {
    let field = record.children_named(name).find(|field| !field.text.trim().is_empty());
    field.map(|field| parse(field.text.trim()).map_err(at_line(field.line))).transpose()
}

fn parse_required_field<T>(
    record: &Element,
    name: &'static str,
    parse: impl FnOnce(&str) -> Result<T, ParseErrorKind>,
) -> Result<T, ParseError> {
    parse_optional_field(record, name, parse)?.ok_or_else(|| at_line(record.line)(ParseErrorKind::MissingField(name)))
}

fn read_graph(text: &str) -> Result<GraphBuilder, ParseError> {
    let document = match xml::find_root_name(text).as_deref() {
        Some("search" | "graph") | None => xml::parse_document(text)?,
        Some("svg") => return Err(ParseErrorKind::BinaryFile(BinaryFileKind::Image).into()),
        Some("workbook") => return Err(ParseErrorKind::BinaryFile(BinaryFileKind::Workbook).into()),
        Some(_) => return Err(ParseErrorKind::UnsupportedXml.into()),
    };
    let mut builder = GraphBuilder::new(InputFormat::Aispace);
    let mut ids_by_index: FxHashMap<String, VertexId> = FxHashMap::default();
    for node in document.descendants().filter(|element| element.name == "node") {
        let vertex = parse_required_field(node, "NAME", |name| builder.add_new_vertex(name))?;
        parse_required_field(node, "INDEX", |index| {
            ids_by_index.insert(index.into(), vertex).map_or(Ok(()), |_| Err(ParseErrorKind::Duplicate(index.into())))
        })?;
        parse_optional_field(node, "HEURISTICVALUE", |h| builder.set_h(vertex, common::parse_cost(h)?, node.line))?;
        if let Some(x) = parse_optional_field(node, "XPOS", common::parse_coordinate)? {
            parse_required_field(node, "YPOS", |y| {
                builder.set_position(vertex, Position { x, y: common::parse_coordinate(y)? })
            })?;
        }
        parse_optional_field(node, "TYPE", |kind| match kind.to_uppercase().as_str() {
            "START" => builder.add_start(vertex),
            "GOAL" => builder.add_goal(vertex),
            _ => Ok(()),
        })?;
    }
    for edge in document.descendants().filter(|element| element.name == "edge") {
        let vertex =
            |index: &str| ids_by_index.get(index).copied().ok_or_else(|| ParseErrorKind::UnknownIndex(index.into()));
        let endpoints =
            [parse_required_field(edge, "STARTINDEX", vertex)?, parse_required_field(edge, "ENDINDEX", vertex)?];
        builder
            .add_edge(endpoints, parse_optional_field(edge, "COST", common::parse_cost)?, true, edge.line)
            .map_err(at_line(edge.line))?;
    }
    let describe_source = |name| Some(Message::new("import.origin.element").with("name", name));
    builder.cost_source = describe_source("COST");
    builder.h_source = describe_source("HEURISTICVALUE");
    builder.position_source = describe_source("XPOS, YPOS");
    Ok(builder)
}

/// Claims all the XML that no earlier reader has, in order to explain the refusal of other document types.
pub struct AispaceReader;

impl Reader for AispaceReader {
    fn has_signature(&self, text: &str) -> bool {
        xml::is_xml(text)
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        vec![Reading::from_graph(InputFormat::Aispace, read_graph(source.text))]
    }
}

//! Reads GraphML, with the attributes that networkx, igraph and Gephi write and the graphics that yEd writes.

use super::attributed::label::{decode_entities, strip_tags};
use super::attributed::{AttributedGraph, Attributes, Edge, create_readings, to_edge_value};
use super::column_kind::{ColumnKind, parse_boolean};
use super::common::{InputFormat, ParseError, ParseErrorKind, at_line, looks_numeric, parse_coordinate, truncate_text};
use super::reader::{Reader, Reading, Source};
use super::xml::{self, Element};
use crate::i18n::Message;
use crate::problems::graph::VertexId;
use rustc_hash::FxHashMap;

/// Bounds the number of attributes of a node or an edge.
const MAX_KEYS: usize = 100;
/// Bounds the work for a default value, which is processed once for each node.
const MAX_VALUE_BYTES: usize = 1000;

fn create_error(line: usize, message: Message) -> ParseError {
    at_line(line)(ParseErrorKind::FormatSpecific(message))
}

/// Returns the attribute of [`super::attributed::Node`] that the data called `name` sets, and its value.
fn to_node_attribute<'a>(name: &str, value: &'a str) -> Option<(&'static str, &'a str)> {
    let key = match (name, ColumnKind::from_name(name.strip_prefix("is_").unwrap_or(name))) {
        ("label", _) => "label",
        ("name", _) => "name",
        ("type" | "kind", _) | (_, Some(ColumnKind::Endpoint)) => {
            return match ColumnKind::from_name(value)? {
                ColumnKind::From => Some(("start", "true")),
                ColumnKind::To => Some(("goal", "true")),
                _ => None,
            };
        }
        ("h", _) => "h",
        (_, Some(ColumnKind::H)) => "heuristic",
        (_, Some(ColumnKind::X | ColumnKind::Longitude)) => "x",
        (_, Some(ColumnKind::Y | ColumnKind::Latitude)) => "y",
        ("pos", _) => "pos",
        ("start" | "is_start" | "initial", _) => "start",
        ("goal" | "is_goal", _) => "goal",
        _ => return None,
    };
    Some((key, value))
}

/// Returns the text of the yEd labels in `data`, one to a line.
fn collect_labels(data: &Element) -> String {
    let texts = data.descendants().filter_map(|element| match element.name.as_str() {
        "nodelabel" | "edgelabel" | "label.text" => Some(element.text.trim()),
        "label" => element.attribute("text"),
        _ => None,
    });
    let to_plain_text =
        |text: &str| if text.starts_with("<html>") { decode_entities(&strip_tags(text), &['&']) } else { text.into() };
    texts.filter(|text| !text.is_empty()).map(to_plain_text).collect::<Vec<String>>().join("\n")
}

/// Sets the position in `attributes` to the centre of the yEd rectangle `geometry`, whose y grows downward.
fn read_geometry(geometry: &Element, attributes: &mut Attributes) -> Result<(), ParseError> {
    let parse = |name| geometry.attribute(name).map_or(Ok(0.0), parse_coordinate).map_err(at_line(geometry.line));
    let x = parse("x")? + parse("width")? / 2.0;
    let y = parse("y")? + parse("height")? / 2.0;
    attributes.set("pos", &format!("{x},{}", -y), geometry.line);
    Ok(())
}

#[derive(Default)]
struct GraphMlParser<'a> {
    /// The attribute name of each key id, in lower case.
    key_names: FxHashMap<&'a str, String>,
    node_defaults: Attributes,
    edge_defaults: Attributes,
    graph: AttributedGraph,
}

impl<'a> GraphMlParser<'a> {
    fn read_key(&mut self, key: &'a Element) -> Result<(), ParseError> {
        if self.key_names.len() == MAX_KEYS {
            return Err(create_error(key.line, Message::new("import.graphml.too_many_keys").count(MAX_KEYS)));
        }
        let id = key.require_attribute("id")?;
        let name = truncate_text(key.attribute("attr.name").unwrap_or(id)).to_lowercase();
        let name = if name == "edge label" { "label".into() } else { name };
        if let Some(default) = key.children_named("default").next() {
            let domain = key.attribute("for").unwrap_or("all");
            if let "node" | "all" = domain
                && let Some((key, value)) = to_node_attribute(&name, default.text.trim())
            {
                if value.len() > MAX_VALUE_BYTES {
                    return Err(at_line(default.line)(ParseErrorKind::NameTooLong));
                }
                self.node_defaults.set(key, value, default.line);
            }
            if let "edge" | "all" = domain {
                self.edge_defaults.set(&name, &to_edge_value(&default.text), default.line);
            }
        }
        self.key_names.insert(id, name);
        Ok(())
    }

    /// Returns the attribute name of `data`. An undeclared key is its own name.
    fn resolve_key(&mut self, data: &'a Element) -> Result<String, ParseError> {
        let id = data.require_attribute("key")?;
        if !self.key_names.contains_key(id) && self.key_names.len() == MAX_KEYS {
            return Err(create_error(data.line, Message::new("import.graphml.too_many_keys").count(MAX_KEYS)));
        }
        Ok(self.key_names.entry(id).or_insert_with(|| truncate_text(id).to_lowercase()).clone())
    }

    fn read_node(&mut self, node: &'a Element) -> Result<(), ParseError> {
        let id = node.require_attribute("id")?;
        if self.graph.find_node(id).is_some() {
            return Err(at_line(node.line)(ParseErrorKind::Duplicate(id.into())));
        }
        let mut attributes = self.node_defaults.clone();
        for data in node.children_named("data") {
            let name = self.resolve_key(data)?;
            let label = collect_labels(data);
            if !label.is_empty() {
                attributes.set("label", &label, data.line);
            } else if let Some((key, value)) = to_node_attribute(&name, data.text.trim()) {
                attributes.set(key, value, data.line);
            } else if looks_numeric(data.text.trim()) && !self.graph.unused_keys.contains(&name) {
                self.graph.unused_keys.push(name);
            }
            if let Some(geometry) = data.descendants().find(|element| matches!(&*element.name, "geometry" | "rectd")) {
                read_geometry(geometry, &mut attributes)?;
            }
        }
        if let (None, Some(name)) = (attributes.get("label"), attributes.get("name").cloned()) {
            attributes.set("label", &name.value, name.line);
        }
        self.graph.get_or_add_node(id, node.line, &attributes).map(drop)
    }

    fn find_node(&self, id: &str, line: usize) -> Result<VertexId, ParseError> {
        let create_message = || Message::new("import.graphml.unknown_node").with("name", truncate_text(id));
        self.graph.find_node(id).ok_or_else(|| create_error(line, create_message()))
    }

    fn read_edge(&mut self, element: &'a Element, is_directed_by_default: bool) -> Result<(), ParseError> {
        let line = element.line;
        let [source, target] = ["source", "target"].map(|name| self.find_node(element.require_attribute(name)?, line));
        let is_directed =
            element.attribute("directed").map_or(Ok(is_directed_by_default), parse_boolean).map_err(at_line(line))?;
        let mut edge =
            Edge { endpoints: [source?, target?], is_directed, line, attributes: self.edge_defaults.clone() };
        for data in element.children_named("data") {
            let name = self.resolve_key(data)?;
            let label = collect_labels(data);
            let (key, value) = if label.is_empty() { (name.as_str(), &data.text) } else { ("label", &label) };
            edge.attributes.set(key, &to_edge_value(value), data.line);
        }
        // yEd declares every graph directed, and records the direction that the author drew as arrowheads.
        if let Some(arrows) = element.descendants().find(|element| element.name == "arrows") {
            let [at_source, at_target] =
                ["source", "target"].map(|end| arrows.attribute(end).is_some_and(|head| head != "none"));
            edge.is_directed = at_source != at_target;
            if at_source && !at_target {
                edge.endpoints.reverse();
            }
        }
        self.graph.add_edge(edge)
    }

    /// Reads the `start` and `goal` data of `graph`, each of which is a node's id.
    fn read_endpoints(&mut self, graph: &'a Element) -> Result<(), ParseError> {
        for data in graph.children_named("data") {
            let name = self.resolve_key(data)?;
            if let "start" | "goal" = name.as_str() {
                let vertex = self.find_node(data.text.trim(), data.line)?;
                self.graph.nodes[vertex.index()].attributes.set(&name, "true", data.line);
            }
        }
        Ok(())
    }
}

fn parse_graph(text: &str) -> Result<AttributedGraph, ParseError> {
    let document = xml::parse_document(text)?;
    let mut parser = GraphMlParser::default();
    for key in document.children.iter().flat_map(|root| root.children_named("key")) {
        parser.read_key(key)?;
    }
    let mut top_level_graphs = document.children.iter().flat_map(|root| root.children_named("graph"));
    let top_level_graph = top_level_graphs.next().ok_or(ParseErrorKind::MissingField("graph"))?;
    if let Some(second) = top_level_graphs.next() {
        return Err(create_error(second.line, Message::new("import.graphml.second_graph")));
    }
    // A node that contains a graph with nodes is a group, and only its members are vertices.
    let mut graphs = vec![top_level_graph];
    let mut index = 0;
    while let Some(&graph) = graphs.get(index) {
        for node in graph.children_named("node") {
            match node.children_named("graph").find(|nested| !nested.children.is_empty()) {
                Some(nested) => graphs.push(nested),
                None => parser.read_node(node)?,
            }
        }
        index += 1;
    }
    for graph in graphs {
        if let Some(hyperedge) = graph.children_named("hyperedge").next() {
            return Err(create_error(hyperedge.line, Message::new("import.graphml.hyperedge")));
        }
        // The attribute is required. Without it, networkx reads the edges as undirected.
        let edge_default = graph.attribute("edgedefault").or(top_level_graph.attribute("edgedefault"));
        let is_directed = edge_default.is_some_and(|direction| direction.eq_ignore_ascii_case("directed"));
        for edge in graph.children_named("edge") {
            parser.read_edge(edge, is_directed)?;
        }
    }
    parser.read_endpoints(top_level_graph)?;
    Ok(parser.graph)
}

pub struct GraphMlReader;

impl Reader for GraphMlReader {
    fn has_signature(&self, text: &str) -> bool {
        xml::is_xml(text) && xml::find_root_name(text).is_some_and(|name| name == "graphml")
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        create_readings(InputFormat::GraphMl, parse_graph(source.text))
    }
}

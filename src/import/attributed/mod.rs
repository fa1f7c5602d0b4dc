//! A graph whose nodes and edges have named attributes, as in DOT, GraphML and Mermaid, and its readings.

mod costs;
pub mod label;
mod vertices;

use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, at_line};
use crate::import::reader::Reading;
use crate::problems::graph::{MAX_EDGES, MAX_VERTICES, VertexId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub use costs::{RANKED_COST_KEYS, to_edge_value};

#[derive(Clone)]
pub struct Attribute {
    pub key: Rc<str>,
    pub value: Rc<str>,
    pub line: usize,
}

/// A few attributes with distinct keys. Clones share their storage until one is modified.
#[derive(Clone, Default)]
pub struct Attributes(Rc<Vec<Attribute>>);

impl Attributes {
    /// Returns the attribute `key`, unless its value is empty.
    pub fn get(&self, key: &str) -> Option<&Attribute> {
        self.iter().find(|attribute| *attribute.key == *key)
    }

    /// Returns the attributes whose values are not empty.
    pub fn iter(&self) -> impl Iterator<Item = &Attribute> {
        self.0.iter().filter(|attribute| !attribute.value.is_empty())
    }

    pub fn set(&mut self, key: &str, value: &str, line: usize) {
        self.insert(Attribute { key: key.into(), value: value.into(), line });
    }

    fn insert(&mut self, attribute: Attribute) {
        let attributes = Rc::make_mut(&mut self.0);
        attributes.retain(|existing| existing.key != attribute.key);
        attributes.push(attribute);
    }

    /// Sets every attribute of `overrides`, including the empty ones.
    pub fn update(&mut self, overrides: &Attributes) {
        if self.0.is_empty() {
            self.clone_from(overrides);
        } else {
            overrides.0.iter().for_each(|attribute| self.insert(attribute.clone()));
        }
    }
}

pub struct Node {
    pub id: String,
    pub line: usize,
    /// `label` and `xlabel` as plain text, `h`, `heuristic`, `pos` or `x` and `y` with y upward, `start` and `goal`.
    pub attributes: Attributes,
}

pub struct Edge {
    pub endpoints: [VertexId; 2],
    pub is_directed: bool,
    pub line: usize,
    /// Any attribute may hold the cost. Each value is the result of [`to_edge_value`].
    pub attributes: Attributes,
}

#[derive(Default)]
pub struct AttributedGraph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The names of the node attributes that have numbers and no known meaning.
    pub unused_keys: Vec<String>,
    ids: FxHashMap<String, VertexId>,
}

impl AttributedGraph {
    pub fn find_node(&self, id: &str) -> Option<VertexId> {
        self.ids.get(id).copied()
    }

    /// Returns the node `id`, adding it with the attributes `defaults` if it is new.
    pub fn get_or_add_node(&mut self, id: &str, line: usize, defaults: &Attributes) -> Result<VertexId, ParseError> {
        if let Some(vertex) = self.find_node(id) {
            return Ok(vertex);
        } else if self.nodes.len() == MAX_VERTICES {
            return Err(at_line(line)(ParseErrorKind::TooManyVertices));
        }
        let vertex = VertexId(self.nodes.len() as u32);
        self.ids.insert(id.into(), vertex);
        self.nodes.push(Node { id: id.into(), line, attributes: defaults.clone() });
        Ok(vertex)
    }

    pub fn add_edge(&mut self, edge: Edge) -> Result<(), ParseError> {
        if self.edges.len() == MAX_EDGES {
            return Err(at_line(edge.line)(ParseErrorKind::TooManyEdges));
        }
        self.edges.push(edge);
        Ok(())
    }
}

fn describe_source(key: &str) -> Message {
    Message::new("import.origin.attribute").with("name", key)
}

/// Returns one reading of the `parsed` graph for each attribute that may hold the costs, or else the error.
pub fn create_readings(format: InputFormat, parsed: Result<AttributedGraph, ParseError>) -> Vec<Reading> {
    let readings =
        parsed.and_then(|graph| Ok(costs::read_edges(&vertices::read_vertices(format, &graph)?, &graph.edges)));
    readings.unwrap_or_else(|error| vec![Reading::new(format, Err(error))])
}

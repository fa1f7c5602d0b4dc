//! Parses DOT by recursive descent, following <https://graphviz.org/doc/info/lang.html>.
//!
//! As in Graphviz, an endpoint or the subject of a node statement may also be a comma-separated list of nodes.

use super::label::{to_plain_text, unescape};
use super::lexer::is_word_char;
use crate::i18n::Message;
use crate::import::attributed::{AttributedGraph, Attributes, Edge, RANKED_COST_KEYS, to_edge_value};
use crate::import::common::{MAX_DEPTH, ParseError, ParseErrorKind, at_line, truncate_text};
use crate::problems::graph::{MAX_EDGES, VertexId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

const KEYWORDS: [&str; 4] = ["graph", "node", "edge", "subgraph"];
const NODE_KEYS: [&str; 8] = ["label", "xlabel", "shape", "pos", "h", "heuristic", "start", "goal"];
/// The edge attributes that are read besides [`RANKED_COST_KEYS`].
const EDGE_KEYS: [&str; 10] = ["dir", "key", "dist", "km", "miles", "time", "w", "value", "headlabel", "taillabel"];
/// Bounds the work for a default value, which is processed once for each node.
const MAX_NODE_VALUE_BYTES: usize = 4000;

/// The attributes that a subgraph gives to its new nodes and edges.
#[derive(Clone, Default)]
struct Defaults {
    node: Attributes,
    edge: Attributes,
}

struct Operand {
    vertices: Vec<VertexId>,
    is_subgraph: bool,
    /// Whether an earlier subgraph has the same name, so that `vertices` lacks some members.
    is_reopened: bool,
    line: usize,
}

pub struct Parser<'a> {
    /// The remaining tokens with their line numbers.
    tokens: &'a [(usize, &'a str)],
    is_directed: bool,
    is_strict: bool,
    graph: AttributedGraph,
    /// The index of each edge that a later statement may update, by its endpoints and its `key` attribute.
    edge_indices: FxHashMap<([VertexId; 2], String), usize>,
    /// The number of edges created or updated.
    edge_visit_count: usize,
    /// The defaults that each named subgraph has set.
    subgraph_defaults: FxHashMap<String, Defaults>,
}

fn is_id(token: &str) -> bool {
    token.starts_with(|symbol| is_word_char(symbol) || "\"<-".contains(symbol))
        && !matches!(token, "->" | "--")
        && !KEYWORDS.iter().any(|keyword| token.eq_ignore_ascii_case(keyword))
}

impl<'a> Parser<'a> {
    /// Parses `tokens`, which begin with a graph's header. Node attributes keep their escape sequences and HTML.
    pub fn parse(tokens: &'a [(usize, &'a str)]) -> Result<AttributedGraph, ParseError> {
        let mut parser = Parser {
            tokens,
            is_directed: false,
            is_strict: false,
            graph: AttributedGraph::default(),
            edge_indices: FxHashMap::default(),
            edge_visit_count: 0,
            subgraph_defaults: FxHashMap::default(),
        };
        parser.is_strict = parser.consume("strict");
        parser.is_directed = parser.consume("digraph");
        parser.tokens = &parser.tokens[parser.tokens.iter().take_while(|(_, token)| *token != "{").count()..];
        parser.parse_block(Defaults::default(), &mut Defaults::default(), 0)?;
        parser.consume(";");
        match parser.tokens.first() {
            Some(&(line, token)) => Err(at_line(line)(ParseErrorKind::Unsupported(token.into()))),
            None => Ok(parser.graph),
        }
    }

    fn peek(&self, offset: usize) -> &'a str {
        self.tokens.get(offset).map_or("", |(_, token)| token)
    }

    fn line(&self) -> usize {
        self.tokens.first().map_or(0, |(line, _)| *line)
    }

    /// Consumes the next token if it is `expected` in any letter case, and returns whether it was.
    fn consume(&mut self, expected: &str) -> bool {
        let is_next = self.peek(0).eq_ignore_ascii_case(expected);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn create_syntax_error(&self, expected: Message) -> ParseError {
        let Some(&(line, token)) = self.tokens.first() else { return ParseErrorKind::UnexpectedEnd.into() };
        let message = Message::new("import.dot.expected").with_message("expected", expected);
        at_line(line)(ParseErrorKind::FormatSpecific(message.with("found", truncate_text(token))))
    }

    fn expect_symbol(&mut self, symbol: &str) -> Result<(), ParseError> {
        if self.consume(symbol) { Ok(()) } else { Err(self.create_syntax_error(Message::verbatim(symbol))) }
    }

    /// Parses an identifier, joining quoted strings at `+`. Only an HTML string keeps its delimiters.
    fn parse_id(&mut self) -> Result<Cow<'a, str>, ParseError> {
        let token = self.peek(0);
        if !is_id(token) {
            return Err(self.create_syntax_error(Message::new("import.dot.id")));
        }
        self.tokens = &self.tokens[1..];
        if !token.starts_with('"') {
            return Ok(token.into());
        }
        let mut text = Cow::Borrowed(&token[1..token.len() - 1]);
        while let [(_, "+"), (_, next), rest @ ..] = self.tokens
            && next.starts_with('"')
        {
            text.to_mut().push_str(&next[1..next.len() - 1]);
            self.tokens = rest;
        }
        // The escape distinguishes a quoted `<` from the start of an HTML string.
        Ok(if text.starts_with('<') { format!("\\{text}").into() } else { text })
    }

    /// Parses any number of attribute lists, keeping the attributes that are read for an edge or for a node.
    fn parse_attributes(&mut self, is_edge: bool) -> Result<Attributes, ParseError> {
        let mut attributes = Attributes::default();
        while self.consume("[") {
            while !self.consume("]") {
                let key = self.parse_id()?.to_ascii_lowercase();
                self.expect_symbol("=")?;
                let line = self.line();
                let value = self.parse_id()?;
                if is_edge && (RANKED_COST_KEYS.contains(&&*key) || EDGE_KEYS.contains(&&*key)) {
                    attributes.set(&key, &to_edge_value(&to_plain_text(&value, "", false)), line);
                } else if is_edge && key == "action" {
                    attributes.set(&key, &unescape(&value, ""), line);
                } else if !is_edge && NODE_KEYS.contains(&&*key) {
                    if value.len() > MAX_NODE_VALUE_BYTES {
                        return Err(at_line(line)(ParseErrorKind::NameTooLong));
                    }
                    attributes.set(&key, &value, line);
                }
                self.consume(";");
                self.consume(",");
            }
        }
        Ok(attributes)
    }

    /// Parses a block in braces and returns its nodes. The defaults that it sets are also recorded in `own_defaults`.
    fn parse_block(
        &mut self,
        mut defaults: Defaults,
        own_defaults: &mut Defaults,
        depth: usize,
    ) -> Result<Vec<VertexId>, ParseError> {
        if depth > MAX_DEPTH {
            return Err(at_line(self.line())(ParseErrorKind::TooDeep));
        }
        self.expect_symbol("{")?;
        let mut members = Vec::new();
        loop {
            defaults.node.update(&own_defaults.node);
            defaults.edge.update(&own_defaults.edge);
            while self.consume(";") || self.consume(",") {}
            let has_attributes = self.peek(1) == "[";
            if self.consume("}") {
                break;
            } else if has_attributes && self.consume("node") {
                own_defaults.node.update(&self.parse_attributes(false)?);
            } else if has_attributes && self.consume("edge") {
                own_defaults.edge.update(&self.parse_attributes(true)?);
            } else if has_attributes && self.consume("graph") {
                self.parse_attributes(true)?;
            } else if self.peek(1) == "=" {
                self.parse_id()?;
                self.expect_symbol("=")?;
                self.parse_id()?;
            } else {
                members
                    .extend(self.parse_statement(&defaults, depth)?.into_iter().flat_map(|operand| operand.vertices));
            }
        }
        let mut seen = FxHashSet::default();
        members.retain(|&vertex| seen.insert(vertex));
        Ok(members)
    }

    /// Parses a subgraph, or a list of nodes. Ports do not affect the graph.
    fn parse_operand(&mut self, defaults: &Defaults, depth: usize) -> Result<Operand, ParseError> {
        let line = self.line();
        if self.consume("subgraph") || self.peek(0) == "{" {
            let name = (self.peek(0) != "{").then(|| self.parse_id()).transpose()?;
            let previous = name.as_ref().and_then(|name| self.subgraph_defaults.remove(&**name));
            let is_reopened = previous.is_some();
            let mut own_defaults = previous.unwrap_or_default();
            let vertices = self.parse_block(defaults.clone(), &mut own_defaults, depth + 1)?;
            if let Some(name) = name {
                self.subgraph_defaults.insert(name.into(), own_defaults);
            }
            return Ok(Operand { vertices, is_subgraph: true, is_reopened, line });
        }
        let mut vertices = Vec::new();
        loop {
            let line = self.line();
            let id = self.parse_id()?;
            let id = if id.starts_with('<') { to_plain_text(&id, "", false).trim().into() } else { unescape(&id, "") };
            vertices.push(self.graph.get_or_add_node(&id, line, &defaults.node)?);
            while self.consume(":") {
                self.parse_id()?;
            }
            if !(is_id(self.peek(1)) && self.consume(",")) {
                return Ok(Operand { vertices, is_subgraph: false, is_reopened: false, line });
            }
        }
    }

    /// Parses a node statement, a subgraph or a chain of edges, and returns its operands.
    fn parse_statement(&mut self, defaults: &Defaults, depth: usize) -> Result<Vec<Operand>, ParseError> {
        let mut operands = vec![self.parse_operand(defaults, depth)?];
        let mut operators = Vec::new();
        while let operator @ ("->" | "--") = self.peek(0) {
            self.consume(operator);
            operators.push(operator);
            operands.push(self.parse_operand(defaults, depth)?);
        }
        let explicit = self.parse_attributes(!operators.is_empty())?;
        if let [Operand { vertices, is_subgraph: false, .. }] = &operands[..] {
            for vertex in vertices {
                self.graph.nodes[vertex.index()].attributes.update(&explicit);
            }
        }
        let mut attributes = defaults.edge.clone();
        attributes.update(&explicit);
        for ([tails, heads], operator) in operands.array_windows().zip(operators) {
            let line = heads.line;
            self.edge_visit_count =
                self.edge_visit_count.saturating_add(tails.vertices.len().saturating_mul(heads.vertices.len()));
            if self.edge_visit_count > MAX_EDGES {
                return Err(at_line(line)(ParseErrorKind::TooManyEdges));
            } else if tails.is_reopened || heads.is_reopened {
                return Err(at_line(line)(ParseErrorKind::FormatSpecific(Message::new("import.subgraph_endpoint"))));
            }
            let is_directed = self.is_directed || operator == "->";
            for &from in &tails.vertices {
                for &to in &heads.vertices {
                    let edge = Edge { endpoints: [from, to], is_directed, line, attributes: attributes.clone() };
                    self.add_or_update_edge(edge, &explicit)?;
                }
            }
        }
        Ok(operands)
    }

    /// Adds `edge`. If the graph is strict or the `key` is repeated, applies `explicit` to the existing edge instead.
    fn add_or_update_edge(&mut self, edge: Edge, explicit: &Attributes) -> Result<(), ParseError> {
        let key = if self.is_strict { Some("") } else { explicit.get("key").map(|key| &*key.value) };
        if let Some(key) = key {
            let [from, to] = edge.endpoints;
            let endpoints = if edge.is_directed { [from, to] } else { [from.min(to), from.max(to)] };
            let index = *self.edge_indices.entry((endpoints, key.into())).or_insert(self.graph.edges.len());
            if let Some(existing) = self.graph.edges.get_mut(index) {
                existing.attributes.update(explicit);
                return Ok(());
            }
        }
        self.graph.add_edge(edge)
    }
}

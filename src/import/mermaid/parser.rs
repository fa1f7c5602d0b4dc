//! Parses the statements of a Mermaid flowchart.

use crate::i18n::Message;
use crate::import::attributed::label::{decode_entities, strip_tags};
use crate::import::attributed::{AttributedGraph, Attributes, Edge, to_edge_value};
use crate::import::common::{ParseError, ParseErrorKind, at_line, truncate_text};
use crate::problems::graph::VertexId;
use rustc_hash::FxHashSet;

/// The statements that affect only the drawing.
const STYLE_KEYWORDS: [&str; 9] =
    ["end", "direction", "classDef", "class", "style", "linkStyle", "click", "accTitle", "accDescr"];
/// The opening and closing delimiters of each node shape, longest first.
const SHAPES: [(&str, &str); 12] = [
    ("(((", ")))"),
    ("((", "))"),
    ("([", "])"),
    ("[[", "]]"),
    ("[(", ")]"),
    ("{{", "}}"),
    ("[/", "]"),
    ("[\\", "]"),
    ("[", "]"),
    ("(", ")"),
    ("{", "}"),
    (">", "]"),
];

struct Link {
    is_directed: bool,
    /// Whether the link is `~~~`, which only positions its nodes.
    is_invisible: bool,
    attributes: Attributes,
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    graph: AttributedGraph,
    subgraph_ids: FxHashSet<&'a str>,
    link_ids: FxHashSet<&'a str>,
}

/// Returns the text that Mermaid displays for `label`, which may be Markdown in backticks.
fn to_plain_text(label: &str) -> String {
    let markdown = label.strip_prefix('`').and_then(|inner| inner.strip_suffix('`'));
    let text = markdown.map_or_else(|| label.replace("\\n", "\n"), |markdown| markdown.replace('*', ""));
    decode_entities(&strip_tags(&text), &['&', '#'])
}

/// Returns the identifier at the start of `text`. A hyphen belongs to it unless it begins a link.
fn scan_id(text: &str) -> &str {
    let is_end = |&(offset, symbol): &(usize, char)| match symbol {
        '-' | '.' => !text[offset + 1..].starts_with(char::is_alphanumeric),
        _ => !symbol.is_alphanumeric() && !matches!(symbol, '_' | '\''),
    };
    &text[..text.char_indices().find(is_end).map_or(text.len(), |(offset, _)| offset)]
}

/// Returns the byte length of the complete link at the start of `text`, such as `-->`, `===` or `-.-`.
fn scan_link(text: &str) -> Option<usize> {
    let count_prefix = |text: &str, symbol: char| text.len() - text.trim_start_matches(symbol).len();
    let has_head = |length: usize| text[length..].starts_with(['>', 'o', 'x']);
    let dash_length = usize::from(text.starts_with('-'));
    let dot_count = count_prefix(&text[dash_length..], '.');
    let length = match text.chars().next()? {
        _ if dot_count > 0 => {
            text[dash_length + dot_count..].starts_with('-').then_some(dash_length + dot_count + 1)?
        }
        '~' => {
            let length = count_prefix(text, '~');
            return (length >= 3).then_some(length);
        }
        stroke @ ('-' | '=') => {
            let length = count_prefix(text, stroke);
            (length + usize::from(has_head(length)) >= 3).then_some(length)?
        }
        _ => return None,
    };
    Some(length + usize::from(has_head(length)))
}

impl<'a> Parser<'a> {
    fn advance(&mut self, length: usize) -> &'a str {
        let consumed;
        (consumed, self.rest) = self.rest.split_at(length);
        self.line += consumed.matches('\n').count();
        consumed
    }

    fn consume(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && !self.advance(prefix.len()).is_empty()
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(|symbol: char| symbol.is_whitespace() && symbol != '\n');
    }

    fn skip_whitespace(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_start().len());
    }

    /// Consumes the text before the first of `terminators`, or all of it.
    fn advance_to(&mut self, terminators: &[char]) -> &'a str {
        self.advance(self.rest.find(terminators).unwrap_or(self.rest.len()))
    }

    fn create_syntax_error(&self) -> ParseError {
        let found = truncate_text(self.rest.lines().next().unwrap_or_default().trim());
        let key = if found.is_empty() { "import.mermaid.incomplete" } else { "import.mermaid.syntax" };
        at_line(self.line)(ParseErrorKind::FormatSpecific(Message::new(key).with("found", found)))
    }

    /// Parses a label up to `closing`, which is not consumed. Only a quoted label may span lines.
    fn parse_label(&mut self, closing: &str) -> Result<&'a str, ParseError> {
        self.skip_spaces();
        let quoted = self.rest.strip_prefix('"').and_then(|inner| inner.split_once('"')).map(|(label, _)| label);
        let start = quoted.map_or(0, |label| label.len() + 2);
        let tail = self.rest[start..].split_once(closing).map(|(tail, _)| tail).filter(|tail| !tail.contains('\n'));
        let tail = tail.ok_or_else(|| self.create_syntax_error())?;
        let whole = self.advance(start + tail.len());
        Ok(quoted.filter(|_| tail.trim_matches([' ', '/', '\\', '-', '.']).is_empty()).unwrap_or(whole).trim())
    }

    /// Parses the `{ shape: circle, label: "A" }` that follows `@`, and returns its label.
    fn parse_properties(&mut self) -> Result<Option<&'a str>, ParseError> {
        let mut label = None;
        loop {
            self.skip_whitespace();
            if self.consume("}") {
                return Ok(label);
            }
            let key = self.advance_to(&[':', '}']);
            if !self.consume(":") {
                return Err(self.create_syntax_error());
            }
            self.skip_spaces();
            let quoted = self.consume("\"").then(|| self.advance_to(&['"']));
            let unquoted = self.advance_to(&[',', '\n', '}']).trim();
            self.consume(",");
            if key.trim() == "label" {
                label = quoted.or(Some(unquoted));
            }
        }
    }

    /// Parses a node's shape, if it has one, and returns its label.
    fn parse_shape(&mut self) -> Result<Option<&'a str>, ParseError> {
        if self.consume("@{") {
            return self.parse_properties();
        }
        self.skip_spaces();
        let Some((opening, closing)) = SHAPES.into_iter().find(|(opening, _)| self.consume(opening)) else {
            return Ok(None);
        };
        let label = self.parse_label(closing)?;
        self.consume(closing);
        Ok(Some(if opening.ends_with(['/', '\\']) { label.trim_end_matches(['/', '\\']) } else { label }))
    }

    /// Parses nodes that are joined by `&`.
    fn parse_nodes(&mut self) -> Result<Vec<VertexId>, ParseError> {
        let mut vertices = Vec::new();
        loop {
            self.skip_whitespace();
            let line = self.line;
            let id = self.advance(scan_id(self.rest).len());
            if id.is_empty() {
                return Err(self.create_syntax_error());
            }
            let label = self.parse_shape()?;
            if self.consume(":::") {
                self.advance(scan_id(self.rest).len());
            }
            if !self.link_ids.contains(id) {
                let vertex = self.graph.get_or_add_node(id, line, &Attributes::default())?;
                if let Some(label) = label {
                    self.graph.nodes[vertex.index()].attributes.set("label", &to_plain_text(label), line);
                }
                vertices.push(vertex);
            }
            self.skip_spaces();
            if !self.consume("&") {
                return Ok(vertices);
            }
        }
    }

    fn parse_link(&mut self) -> Result<Link, ParseError> {
        let id = scan_id(self.rest);
        if self.rest[id.len()..].starts_with('@') {
            self.link_ids.insert(id);
            self.advance(id.len() + 1);
        }
        let line = self.line;
        let has_tail = ["<", "o", "x"].into_iter().any(|tail| self.consume(tail));
        let mut label = None;
        if scan_link(self.rest).is_none()
            && let Some((_, closing)) =
                [("--", "--"), ("==", "=="), ("-.", ".-")].into_iter().find(|(opening, _)| self.consume(opening))
        {
            label = Some(self.parse_label(closing)?.trim_end_matches([' ', '.', '-']));
        }
        let length = scan_link(self.rest).ok_or_else(|| self.create_syntax_error())?;
        let has_head = self.rest[..length].ends_with(['>', 'o', 'x']);
        if has_tail && !has_head {
            return Err(self.create_syntax_error());
        }
        let is_invisible = self.advance(length).starts_with('~');
        self.skip_spaces();
        if label.is_none() && self.consume("|") {
            label = Some(self.parse_label("|")?);
            self.consume("|");
        }
        let mut attributes = Attributes::default();
        if let Some(label) = label {
            attributes.set("label", &to_edge_value(&to_plain_text(label)), line);
        }
        Ok(Link { is_directed: has_head && !has_tail, is_invisible, attributes })
    }

    /// Parses a chain of nodes and links. As in Mermaid, a link may begin on the next line.
    fn parse_chain(&mut self) -> Result<(), ParseError> {
        let mut tails = self.parse_nodes()?;
        loop {
            if self.rest.trim_start().starts_with(['-', '=', '<']) {
                self.skip_whitespace();
            } else if self.rest.is_empty() || self.rest.starts_with(['\n', ';', '%']) {
                return Ok(());
            }
            let line = self.line;
            let Link { is_directed, is_invisible, attributes } = self.parse_link()?;
            let heads = self.parse_nodes()?;
            for &from in tails.iter().filter(|_| !is_invisible) {
                for &to in &heads {
                    self.graph.add_edge(Edge {
                        endpoints: [from, to],
                        is_directed,
                        line,
                        attributes: attributes.clone(),
                    })?;
                }
            }
            tails = heads;
        }
    }

    fn parse_statement(&mut self) -> Result<(), ParseError> {
        let word = scan_id(self.rest);
        let arguments = self.rest[word.len()..].trim_start_matches([' ', '\t']);
        let is_keyword = !arguments.starts_with(['-', '=', '<', '&', '(', '[']);
        if self.rest.starts_with("%%") {
            self.advance_to(&['\n']);
        } else if word == "accDescr" && arguments.starts_with('{') {
            self.advance_to(&['}']);
            self.consume("}");
        } else if word == "subgraph" {
            let title = self.advance_to(&['\n', ';'])[word.len()..].split('[').next();
            self.subgraph_ids.extend(title.map(str::trim));
        } else if is_keyword && STYLE_KEYWORDS.contains(&word) {
            self.advance_to(&['\n', ';']);
        } else {
            self.parse_chain()?;
        }
        Ok(())
    }
}

/// Parses `body`, the text after a flowchart's header, which begins on `first_line`.
pub fn parse(body: &str, first_line: usize) -> Result<AttributedGraph, ParseError> {
    let mut parser = Parser {
        rest: body,
        line: first_line,
        graph: AttributedGraph::default(),
        subgraph_ids: FxHashSet::default(),
        link_ids: FxHashSet::default(),
    };
    loop {
        parser.skip_whitespace();
        if parser.rest.is_empty() {
            break;
        } else if !parser.consume(";") {
            parser.parse_statement()?;
        }
    }
    match parser.graph.nodes.iter().find(|node| parser.subgraph_ids.contains(node.id.as_str())) {
        Some(node) => Err(at_line(node.line)(ParseErrorKind::FormatSpecific(Message::new("import.subgraph_endpoint")))),
        None => Ok(parser.graph),
    }
}

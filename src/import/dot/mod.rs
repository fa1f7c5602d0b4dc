//! Reads Graphviz DOT.

mod label;
mod lexer;
mod parser;

use super::attributed::{AttributedGraph, create_readings};
use super::common::{InputFormat, ParseError};
use super::reader::{Reader, Reading, Source};
use super::{MAX_MARKUP_BYTES, check_size};

fn parse_graph(text: &str) -> Result<AttributedGraph, ParseError> {
    let tokens = lexer::tokenize(check_size(text, MAX_MARKUP_BYTES)?).collect::<Result<Vec<_>, _>>()?;
    let mut graph = parser::Parser::parse(&tokens)?;
    for node in &mut graph.nodes {
        let shape = node.attributes.get("shape");
        let has_fields = shape.is_some_and(|shape| matches!(&*shape.value.to_ascii_lowercase(), "record" | "mrecord"));
        for (key, is_record) in [("label", has_fields), ("xlabel", false)] {
            if let Some(label) = node.attributes.get(key).cloned() {
                node.attributes.set(key, &label::to_plain_text(&label.value, &node.id, is_record), label.line);
            }
        }
    }
    for edge in &mut graph.edges {
        if let Some(direction) = edge.attributes.get("dir") {
            edge.is_directed = match &*direction.value {
                "both" | "none" => false,
                "forward" | "back" => true,
                _ => edge.is_directed,
            };
            if *direction.value == *"back" {
                edge.endpoints.reverse();
            }
        }
    }
    Ok(graph)
}

pub struct DotReader;

impl Reader for DotReader {
    fn has_signature(&self, text: &str) -> bool {
        let words: Vec<&str> = lexer::tokenize(text).take(4).map_while(|token| Some(token.ok()?.1)).collect();
        let is_strict = words.first().is_some_and(|word| word.eq_ignore_ascii_case("strict"));
        match words[usize::from(is_strict)..] {
            [_, "=", ..] => false,
            [keyword, "{", ..] | [keyword, _, "{", ..] => matches!(&*keyword.to_ascii_lowercase(), "graph" | "digraph"),
            _ => false,
        }
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        create_readings(InputFormat::Dot, parse_graph(source.text))
    }
}

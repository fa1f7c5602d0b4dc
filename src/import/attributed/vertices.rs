//! Reads the names, h values, positions, starts and goals of an attributed graph.

use super::label::split_name_and_h;
use super::{Attribute, AttributedGraph, Attributes, describe_source};
use crate::import::column_kind::parse_boolean;
use crate::import::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line, parse_coordinate, parse_cost,
};
use crate::problems::graph::{Position, VertexId};
use crate::problems::text_input::parse_u32;
use crate::sort::CompactSort;
use rustc_hash::FxHashSet;

/// Sets the h value of `vertex`. Two attributes that give different values are an error.
fn read_h(builder: &mut GraphBuilder, vertex: VertexId, attributes: &Attributes) -> Result<(), ParseError> {
    for Attribute { key, value, line } in attributes.iter() {
        let text = match &**key {
            "h" | "heuristic" => Some(&**value),
            "label" | "xlabel" => split_name_and_h(value).1,
            _ => None,
        };
        if let Some(text) = text {
            parse_cost(text).and_then(|h| builder.set_h(vertex, h, *line)).map_err(at_line(*line))?;
            builder.h_source.get_or_insert_with(|| describe_source(key));
        }
    }
    Ok(())
}

fn read_position(builder: &mut GraphBuilder, vertex: VertexId, attributes: &Attributes) -> Result<(), ParseError> {
    let (source, x, y, line) = match ["pos", "x", "y"].map(|key| attributes.get(key)) {
        [Some(Attribute { value, line, .. }), ..] => {
            let mut parts = value.trim_matches(['!', '(', ')', '[', ']']).split(',');
            let (Some(x), Some(y)) = (parts.next(), parts.next()) else {
                return Err(at_line(*line)(ParseErrorKind::InvalidCoordinate(value.to_string())));
            };
            ("pos", x, y, *line)
        }
        [None, Some(x), Some(y)] => ("x, y", &*x.value, &*y.value, x.line),
        _ => return Ok(()),
    };
    let [x, y] = [x, y].map(|text| parse_coordinate(text.trim()).map_err(at_line(line)));
    builder.set_position(vertex, Position { x: x?, y: -y? }).map_err(at_line(line))?;
    builder.position_source.get_or_insert_with(|| describe_source(source));
    Ok(())
}

/// Returns a builder with the vertices of `graph`. They are named by their labels, or by their ids if two labels are equal.
pub fn read_vertices(format: InputFormat, graph: &AttributedGraph) -> Result<GraphBuilder, ParseError> {
    let mut builder = GraphBuilder::new(format);
    let labels = graph.nodes.iter().map(|node| {
        let label = node.attributes.get("label").map(|label| split_name_and_h(&label.value).0);
        label.filter(|label| !label.is_empty()).unwrap_or_else(|| node.id.clone())
    });
    let labels: Vec<String> = labels.collect();
    let mut seen = FxHashSet::default();
    for label in &labels {
        if !seen.insert(label) {
            builder.warnings.add_text(WarningKind::DuplicateLabel, label);
        }
    }
    let mut starts = Vec::new();
    for (node, label) in graph.nodes.iter().zip(&labels) {
        let name = if seen.len() == labels.len() { label } else { &node.id };
        let vertex = builder.add_new_vertex(name).map_err(at_line(node.line))?;
        read_h(&mut builder, vertex, &node.attributes)?;
        read_position(&mut builder, vertex, &node.attributes)?;
        if let Some(Attribute { value, line, .. }) = node.attributes.get("goal")
            && parse_boolean(value).map_err(at_line(*line))?
        {
            builder.add_goal(vertex)?;
        }
        if let Some(Attribute { value, line, .. }) = node.attributes.get("start") {
            // Multiple starts are numbered, because their order affects the search.
            let rank =
                parse_u32(value).map_or_else(|| parse_boolean(value).map(u32::from), Ok).map_err(at_line(*line))?;
            if rank > 0 {
                starts.push((rank, vertex));
            }
        }
    }
    starts.compact_sort();
    for (_, vertex) in starts {
        builder.add_start(vertex)?;
    }
    for key in &graph.unused_keys {
        builder.warnings.add_text(WarningKind::Unused, key);
    }
    Ok(builder)
}

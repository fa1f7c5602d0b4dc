//! Selects the edge attribute that holds the costs.

use super::{Attribute, Edge, describe_source};
use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{GraphBuilder, ParseError, WarningKind, at_line, looks_numeric, parse_cost, truncate_text};
use crate::import::reader::{Choice, Reading, Support};

/// The attributes that hold the costs, in order of priority. Any other attribute has a lower priority.
pub const RANKED_COST_KEYS: [&str; 7] = ["cost", "distance", "length", "label", "xlabel", "weight", "len"];
/// The attributes whose numbers name, identify or style an edge.
const NON_COST_KEYS: [&str; 12] =
    ["action", "id", "edge id", "edgeid", "key", "osmid", "r", "g", "b", "size", "width", "color"];
/// The maximum number of attributes that get a reading.
const MAX_CANDIDATES: usize = 8;

/// Returns the bounded text to store for an edge attribute. `cost = 3`, `w: 3` and `(3)` all give `3`.
pub fn to_edge_value(text: &str) -> String {
    let is_cost_name = |name: &str| matches!(name, "c" | "d") || ColumnKind::from_name(name) == Some(ColumnKind::Cost);
    let text = text.trim();
    let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text);
    let assignment = text.split_once(['=', ':', '：']).filter(|(name, _)| is_cost_name(name.trim()));
    truncate_text(assignment.map_or(text, |(_, value)| value).trim())
}

fn has_number(attribute: &&Attribute) -> bool {
    looks_numeric(&attribute.value)
}

/// Returns `true` for a value that must be the cost if no attribute is numeric: a `cost`, or a label such as `go 3`.
fn implies_cost(attribute: &&Attribute) -> bool {
    let mut words = attribute.value.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    *attribute.key == *"cost" || RANKED_COST_KEYS.contains(&&*attribute.key) && words.any(looks_numeric)
}

/// Returns the keys of the attributes that satisfy `predicate` on some edge, in order of priority.
fn find_keys(edges: &[Edge], predicate: fn(&&Attribute) -> bool) -> Vec<&str> {
    let mut keys = Vec::new();
    for attribute in edges.iter().flat_map(|edge| edge.attributes.iter()).filter(predicate) {
        if !NON_COST_KEYS.contains(&&*attribute.key) && !keys.contains(&&*attribute.key) {
            keys.push(&*attribute.key);
        }
    }
    let ranked = RANKED_COST_KEYS.into_iter().filter(|key| keys.contains(key));
    ranked.chain(keys.iter().copied().filter(|key| !RANKED_COST_KEYS.contains(key))).collect()
}

/// Adds `edges` to a copy of `vertices`. Each edge's cost is the first of `cost_keys` that it has.
fn add_edges(
    vertices: &GraphBuilder,
    edges: &[Edge],
    cost_keys: &[&str],
    keys: &[&str],
) -> Result<GraphBuilder, ParseError> {
    let mut builder = vertices.clone();
    for edge in edges {
        let attribute = cost_keys.iter().find_map(|key| edge.attributes.get(key));
        let cost = attribute.map(|cost| parse_cost(&cost.value).map_err(at_line(cost.line))).transpose()?;
        builder.add_edge(edge.endpoints, cost, edge.is_directed, edge.line).map_err(at_line(edge.line))?;
        if let Some(action) = edge.attributes.get("action") {
            builder.set_action(builder.graph.edges.len() - 1, &action.value).map_err(at_line(action.line))?;
        }
    }
    for key in keys.iter().filter(|key| !cost_keys.contains(key)) {
        builder.warnings.add_text(WarningKind::Unused, key);
    }
    builder.cost_source = (!cost_keys.is_empty()).then(|| describe_source(&cost_keys.join(", ")));
    Ok(builder)
}

/// Returns a reading of `edges` for each attribute that may hold the costs.
///
/// The priority settles the choice unless the best attribute is unranked, or an edge has a number only in another one.
pub fn read_edges(vertices: &GraphBuilder, edges: &[Edge]) -> Vec<Reading> {
    let mut keys = find_keys(edges, has_number);
    if keys.is_empty() {
        keys = find_keys(edges, implies_cost);
    }
    let read = |cost_keys: &[&str]| Reading::from_graph(vertices.format, add_edges(vertices, edges, cost_keys, &keys));
    let Some(&best_key) = keys.first() else { return vec![read(&[])] };
    let is_cost_name =
        |key: &str| RANKED_COST_KEYS.contains(&key) || ColumnKind::from_name(key) == Some(ColumnKind::Cost);
    if keys.len() == 1 && is_cost_name(best_key) {
        return vec![read(&keys)];
    }
    let cost_keys: Vec<&str> = keys.iter().copied().filter(|key| is_cost_name(key)).take(MAX_CANDIDATES).collect();
    let has_cost_elsewhere = |edge: &Edge| {
        edge.attributes.get(best_key).is_none()
            && edge.attributes.iter().filter(has_number).any(|attribute| cost_keys.contains(&&*attribute.key))
    };
    let is_mixed = cost_keys.len() > 1 && edges.iter().any(has_cost_elsewhere);
    let is_settled = RANKED_COST_KEYS.contains(&best_key) && !is_mixed;
    let other_keys = keys.iter().filter(|key| !cost_keys.contains(key));
    let mut readings = Vec::new();
    for &key in cost_keys.iter().chain(other_keys).take(MAX_CANDIDATES) {
        let description = Message::new("import.cost_attribute").with("name", key);
        let reading = read(&[key]).with_choice(Choice::new(format!("cost:{key}"), description));
        let competes = if is_settled { key == best_key } else { cost_keys.is_empty() || cost_keys.contains(&key) };
        readings.push(match (competes, &reading.content) {
            (false, _) => reading.with_support(Support::OnRequest),
            // An invalid cost must not cause another attribute to be used silently.
            (true, Err(_)) if !cost_keys.is_empty() => reading.with_support(Support::Confirmed),
            (true, _) => reading,
        });
    }
    if is_mixed {
        readings.push(read(&cost_keys).with_choice(Choice::new("cost:any", Message::new("import.any_cost_attribute"))));
    } else if cost_keys.is_empty() {
        readings.push(read(&[]).with_choice(Choice::new("cost:none", Message::new("import.no_cost_attribute"))));
    }
    readings
}

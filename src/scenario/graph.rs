//! Reads and writes the graph of a scenario file.

use super::json_cursor::{JsonCursor, ReadResult, excerpt};
use super::json_writer::{Decimal, ExactCost};
use super::{Expected, ScenarioErrorKind};
use crate::problems::graph::{
    Graph, GraphEdge, MAX_COORDINATE, MAX_EDGES, MAX_NAME_LENGTH, MAX_VERTICES, Position, Vertex, VertexId,
};
use crate::search::Cost;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::rc::Rc;

pub const FIELDS: &[&str] = &["kind", "directed", "nodes", "edges", "starts", "goals", "h_goals"];

fn read_coordinate(field: JsonCursor) -> ReadResult<f64> {
    field
        .value
        .as_f64()
        .filter(|value| value.abs() <= MAX_COORDINATE)
        .ok_or_else(|| field.type_error(Expected::Coordinate))
}

fn read_name(field: JsonCursor) -> ReadResult<String> {
    match field.as_str()? {
        text if text.trim().is_empty() => Err(field.error(ScenarioErrorKind::BlankName)),
        text if text.chars().count() > MAX_NAME_LENGTH => Err(field.error(ScenarioErrorKind::NameTooLong)),
        text => Ok(text.into()),
    }
}

fn read_vertex(field: JsonCursor) -> ReadResult<Vertex> {
    field.deny_unknown_fields(&["name", "x", "y", "h"])?;
    let name = read_name(field.require_field("name")?)?;
    let position = match (field.get("x"), field.get("y")) {
        (None, None) => None,
        _ => Some(Position {
            x: read_coordinate(field.require_field("x")?)?,
            y: read_coordinate(field.require_field("y")?)?,
        }),
    };
    Ok(Vertex { name, position, h: field.read_optional_cost("h")?.unwrap_or_default() })
}

pub fn read(field: JsonCursor) -> ReadResult<Graph> {
    let directed = field.read_optional("directed", |field| field.as_bool())?.unwrap_or_default();
    let mut ids: FxHashMap<String, VertexId> = FxHashMap::default();
    let vertices = field.require_field("nodes")?.read_array(MAX_VERTICES, |item| {
        let vertex = read_vertex(item)?;
        match ids.insert(vertex.name.clone(), VertexId(ids.len() as u32)) {
            Some(_) => Err(item.require_field("name")?.error(ScenarioErrorKind::DuplicateName(excerpt(&vertex.name)))),
            None => Ok(vertex),
        }
    })?;
    let read_id = |field: JsonCursor| {
        let name = field.as_str()?;
        ids.get(name).copied().ok_or_else(|| field.error(ScenarioErrorKind::UnknownName(excerpt(name))))
    };
    let read_edge = |field: JsonCursor| {
        field.deny_unknown_fields(&["from", "to", "cost", "directed", "action"])?;
        Ok(GraphEdge {
            from: read_id(field.require_field("from")?)?,
            to: read_id(field.require_field("to")?)?,
            cost: field.read_optional_cost("cost")?.unwrap_or(Cost::ONE),
            is_directed: field.read_optional("directed", |field| field.as_bool())?.unwrap_or(directed),
            action: field.read_optional("action", read_name)?.map(Rc::new),
        })
    };
    let read_distinct_ids = |field: JsonCursor| {
        let mut seen = FxHashSet::default();
        field.read_array(MAX_VERTICES, |item| match read_id(item)? {
            vertex if seen.insert(vertex) => Ok(vertex),
            _ => Err(item.error(ScenarioErrorKind::DuplicateName(excerpt(item.as_str()?)))),
        })
    };
    // A duplicate start is rejected, since it could mean two nodes on OPEN. A duplicate goal is unambiguous.
    let read_id_set = |field: JsonCursor| {
        let mut seen = FxHashSet::default();
        Ok(field
            .read_array(MAX_VERTICES, read_id)?
            .into_iter()
            .filter(|&vertex| seen.insert(vertex))
            .collect::<Vec<_>>())
    };
    let edges = field.read_optional("edges", |field| field.read_array(MAX_EDGES, read_edge))?.unwrap_or_default();
    let starts = field.read_optional("starts", read_distinct_ids)?.unwrap_or_default();
    let goals = field.read_optional("goals", read_id_set)?.unwrap_or_default();
    let h_goals = field.read_optional("h_goals", read_id_set)?;
    let has_lost_h_goals = goals.is_empty() && h_goals.as_ref().is_some_and(Vec::is_empty);
    Ok(Graph { vertices, edges, starts, h_goals: h_goals.unwrap_or_else(|| goals.clone()), goals, has_lost_h_goals })
}

#[derive(Serialize)]
pub struct VertexJson<'a> {
    #[serde(rename = "name")]
    name: &'a str,
    #[serde(rename = "x", skip_serializing_if = "Option::is_none")]
    x: Option<Decimal>,
    #[serde(rename = "y", skip_serializing_if = "Option::is_none")]
    y: Option<Decimal>,
    #[serde(rename = "h", skip_serializing_if = "Option::is_none")]
    h: Option<ExactCost>,
}

#[derive(Serialize)]
pub struct EdgeJson<'a> {
    #[serde(rename = "from")]
    from: &'a str,
    #[serde(rename = "to")]
    to: &'a str,
    #[serde(rename = "cost")]
    cost: ExactCost,
    #[serde(rename = "directed", skip_serializing_if = "Option::is_none")]
    is_directed: Option<bool>,
    #[serde(rename = "action", skip_serializing_if = "Option::is_none")]
    action: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "graph")]
pub struct GraphJson<'a> {
    #[serde(rename = "directed")]
    pub is_directed: bool,
    #[serde(rename = "nodes")]
    pub vertices: Vec<VertexJson<'a>>,
    #[serde(rename = "edges")]
    pub edges: Vec<EdgeJson<'a>>,
    #[serde(rename = "starts")]
    pub starts: Vec<&'a str>,
    #[serde(rename = "goals")]
    goals: Vec<&'a str>,
    #[serde(rename = "h_goals", skip_serializing_if = "Option::is_none")]
    h_goals: Option<Vec<&'a str>>,
}

impl GraphJson<'_> {
    pub fn new(graph: &Graph) -> GraphJson<'_> {
        let is_directed = !graph.edges.is_empty() && graph.edges.iter().all(|edge| edge.is_directed);
        let get_name = |id: VertexId| graph.vertex(id).name.as_str();
        let list_names = |ids: &[VertexId]| ids.iter().copied().map(get_name).collect();
        let vertices = graph.vertices.iter().map(|vertex| VertexJson {
            name: &vertex.name,
            x: vertex.position.map(|position| Decimal(position.x)),
            y: vertex.position.map(|position| Decimal(position.y)),
            h: (vertex.h != Cost::ZERO).then_some(ExactCost(vertex.h)),
        });
        let edges = graph.edges.iter().map(|edge| EdgeJson {
            from: get_name(edge.from),
            to: get_name(edge.to),
            cost: ExactCost(edge.cost),
            is_directed: (edge.is_directed != is_directed).then_some(edge.is_directed),
            action: edge.action.as_deref().map(String::as_str),
        });
        GraphJson {
            is_directed,
            vertices: vertices.collect(),
            edges: edges.collect(),
            starts: list_names(&graph.starts),
            goals: list_names(&graph.goals),
            h_goals: (graph.h_goals != graph.goals || graph.has_lost_h_goals).then(|| list_names(&graph.h_goals)),
        }
    }
}

//! JSON for the salesman problem: a graph with one start and no goals.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::salesman::Salesman;
use crate::scenario::ScenarioErrorKind;
use crate::scenario::graph::{self, EdgeJson, GraphJson, VertexJson};
use crate::scenario::json_cursor::excerpt;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "salesman")]
struct SalesmanJson<'a> {
    #[serde(rename = "directed")]
    is_directed: bool,
    #[serde(rename = "nodes")]
    vertices: Vec<VertexJson<'a>>,
    #[serde(rename = "edges")]
    edges: Vec<EdgeJson<'a>>,
    #[serde(rename = "start", skip_serializing_if = "Option::is_none")]
    start: Option<&'a str>,
}

impl JsonCodec for Salesman {
    const FIELDS: &'static [&'static str] = &["kind", "directed", "nodes", "edges", "start"];

    fn read(field: JsonCursor) -> ReadResult<Salesman> {
        let mut tour_graph = graph::read(field)?;
        let read_vertex = |field: JsonCursor| {
            let name = field.as_str()?;
            tour_graph.find_vertex(name).ok_or_else(|| field.error(ScenarioErrorKind::UnknownName(excerpt(name))))
        };
        tour_graph.starts = Vec::from_iter(field.read_optional("start", read_vertex)?);
        Ok(Salesman::new(tour_graph))
    }

    fn to_json(&self) -> impl Serialize {
        let GraphJson { is_directed, vertices, edges, starts, .. } = GraphJson::new(self.graph());
        SalesmanJson { is_directed, vertices, edges, start: starts.first().copied() }
    }
}

//! An editable weighted graph, with start vertices, goal vertices and a table of h values.

mod csr;
mod definition;
mod edit;
mod generator;
mod kd_tree;
mod straight_line;

pub use csr::{CsrGraph, GraphHeuristic};
pub use edit::{EditError, GraphEdit, parse_action};
pub use generator::HeuristicQuality;
pub(crate) use generator::generate_graph;
pub use straight_line::StraightLine;

use crate::search::{Cost, Operator, StateId};
use crate::sort::CompactSort;
use std::rc::Rc;

pub const MAX_VERTICES: usize = 250_000;
pub const MAX_EDGES: usize = 1_000_000;
/// The maximum length of a vertex name or an action, in characters.
pub const MAX_NAME_LENGTH: usize = 200;
/// The maximum absolute value of a vertex coordinate.
pub const MAX_COORDINATE: f64 = 1e9;

/// An index into [`Graph::vertices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId(pub u32);

impl VertexId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_state(state: StateId) -> VertexId {
        VertexId(state.0 as u32)
    }

    #[inline]
    pub fn state(self) -> StateId {
        StateId(self.0.into())
    }
}

/// An index into [`Graph::edges`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub u32);

impl EdgeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn from_operator(operator: Operator) -> EdgeId {
        EdgeId(operator.0)
    }
}

/// A point in the drawing. `y` increases downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vertex {
    /// Not blank, and unique in its graph.
    pub name: String,
    pub position: Option<Position>,
    pub h: Cost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphEdge {
    pub from: VertexId,
    pub to: VertexId,
    pub cost: Cost,
    pub is_directed: bool,
    /// The name of the operator, such as `east`. Not blank. The pointer is thin, since most edges have none.
    pub action: Option<Rc<String>>,
}

impl GraphEdge {
    /// Returns the text that a drawing shows on this edge: its action, if any, and its cost.
    pub fn label(&self) -> String {
        super::edge_label::format_edge_label(self.action.as_deref().map(String::as_str), self.cost)
    }
}

/// Invariant: every id is valid, and `starts`, `goals` and `h_goals` contain no duplicates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    /// Their order determines the successor order.
    pub edges: Vec<GraphEdge>,
    pub starts: Vec<VertexId>,
    pub goals: Vec<VertexId>,
    /// The goals for which the vertices' h values were written.
    pub h_goals: Vec<VertexId>,
    /// Whether `h_goals` is empty because those vertices were deleted. Set only while `goals` and `h_goals` are empty.
    pub has_lost_h_goals: bool,
}

impl Graph {
    pub fn vertex(&self, id: VertexId) -> &Vertex {
        &self.vertices[id.index()]
    }

    pub fn vertex_ids(&self) -> impl Iterator<Item = VertexId> + Clone + use<> {
        (0..self.vertices.len() as u32).map(VertexId)
    }

    pub fn find_vertex(&self, name: &str) -> Option<VertexId> {
        self.vertex_ids().find(|&id| self.vertex(id).name == name)
    }

    /// Returns `(from, to, edge_id)` for each traversable direction of each edge, in edge order.
    pub fn directed_edges(&self) -> impl Iterator<Item = (VertexId, VertexId, EdgeId)> + Clone {
        self.edges.iter().zip((0..).map(EdgeId)).flat_map(|(edge, id)| {
            let reverse = (!edge.is_directed && edge.from != edge.to).then_some((edge.to, edge.from, id));
            std::iter::once((edge.from, edge.to, id)).chain(reverse)
        })
    }

    pub fn has_h_table(&self) -> bool {
        self.vertices.iter().any(|vertex| vertex.h != Cost::ZERO)
    }

    /// Returns `true` if the h table was written for other goals. The `table` heuristic is then 0 everywhere.
    pub fn is_h_table_stale(&self) -> bool {
        let sorted = |ids: &[VertexId]| {
            let mut ids = ids.to_vec();
            ids.compact_sort();
            ids
        };
        sorted(&self.goals) != sorted(&self.h_goals) && self.has_h_table()
    }

    /// Returns `true` if the goals for which the h table was written have been deleted.
    pub fn is_h_table_orphaned(&self) -> bool {
        self.h_goals.is_empty() && (self.has_lost_h_goals || !self.goals.is_empty()) && self.has_h_table()
    }

    /// Sets `goals`. Also sets `h_goals`, if the h table is empty or was written before any goal was chosen.
    pub fn set_goals(&mut self, goals: Vec<VertexId>) {
        let is_orphaned = self.is_h_table_orphaned();
        if self.h_goals.is_empty() && !is_orphaned || !self.has_h_table() {
            self.h_goals.clone_from(&goals);
        }
        self.has_lost_h_goals = is_orphaned && goals.is_empty();
        self.goals = goals;
    }
}

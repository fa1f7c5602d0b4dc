//! Edit operations on a graph. Each preserves the invariants that saving and reloading need.

use super::{
    EdgeId, Graph, GraphEdge, MAX_COORDINATE, MAX_EDGES, MAX_NAME_LENGTH, MAX_VERTICES, Position, Vertex, VertexId,
};
use crate::i18n::{Lang, Message};
use crate::search::Cost;
use rustc_hash::FxHashSet;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum GraphEdit {
    /// Appends a vertex with the first unused name of A to Z, A1 to Z1, and so on.
    AddVertex {
        position: Position,
    },
    MoveVertex {
        vertex: VertexId,
        to: Position,
    },
    /// `name` is trimmed.
    Rename {
        vertex: VertexId,
        name: String,
    },
    SetH {
        vertex: VertexId,
        h: Cost,
    },
    /// Also deletes the incident edges. The ids of later vertices and edges decrease.
    DeleteVertex(VertexId),
    AddEdge {
        from: VertexId,
        to: VertexId,
        cost: Cost,
        is_directed: bool,
    },
    SetCost {
        edge: EdgeId,
        cost: Cost,
    },
    /// `action` is trimmed. A blank one removes the edge's action.
    SetAction {
        edge: EdgeId,
        action: String,
    },
    SetDirected {
        edge: EdgeId,
        is_directed: bool,
    },
    ReverseEdge(EdgeId),
    DeleteEdge(EdgeId),
    SetStarts(Vec<VertexId>),
    SetGoals(Vec<VertexId>),
    ToggleStart(VertexId),
    ToggleGoal(VertexId),
    /// Marks the h table as written for the current goals.
    AdoptHTable,
    /// Sets the position of every vertex.
    SetPositions(Vec<Position>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum EditError {
    BlankName,
    NameTooLong,
    DuplicateName(String),
    TooMany {
        limit: usize,
    },
    /// The edit refers to a vertex or edge that no longer exists.
    NotFound,
}

impl EditError {
    pub fn message(&self) -> Message {
        match self {
            EditError::BlankName => Message::new("error.blank_name"),
            EditError::NameTooLong => Message::new("error.long_name").count(MAX_NAME_LENGTH),
            EditError::DuplicateName(name) => Message::new("graph.name_taken").with("name", name),
            EditError::TooMany { limit } => Message::new("error.too_many").count(*limit),
            EditError::NotFound => Message::new("graph.gone"),
        }
    }
}

/// The rounding precision of positions: integers, or decimals if the drawing is too small for integers.
#[derive(Clone, Copy)]
struct Precision {
    steps_per_unit: f64,
}

impl Precision {
    const MIN_STEP_COUNT: f64 = 400.0;

    fn from_positions(positions: impl Iterator<Item = Position> + Clone) -> Precision {
        let span = |axis: fn(Position) -> f64| {
            let values = positions.clone().map(axis);
            values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
        };
        let extent = span(|position| position.x).max(span(|position| position.y));
        let mut steps_per_unit = 1.0;
        while extent > 0.0 && extent * steps_per_unit < Self::MIN_STEP_COUNT && steps_per_unit < 1e6 {
            steps_per_unit *= 10.0;
        }
        Precision { steps_per_unit }
    }

    fn round(self, position: Position) -> Position {
        let round = |value: f64| {
            // The conversion to an integer maps NaN and −0 to 0.
            let steps = (value.clamp(-MAX_COORDINATE, MAX_COORDINATE) * self.steps_per_unit).round() as i64;
            steps as f64 / self.steps_per_unit
        };
        Position { x: round(position.x), y: round(position.y) }
    }
}

fn toggle_membership(ids: &[VertexId], vertex: VertexId) -> Vec<VertexId> {
    let others = ids.iter().copied().filter(|&id| id != vertex);
    let mut toggled_ids: Vec<VertexId> = others.collect();
    if !ids.contains(&vertex) {
        toggled_ids.push(vertex);
    }
    toggled_ids
}

/// Returns the trimmed `text` as an edge's action, or `None` if it is blank.
pub fn parse_action(text: &str) -> Result<Option<Rc<String>>, EditError> {
    match text.trim() {
        "" => Ok(None),
        action if action.chars().count() > MAX_NAME_LENGTH => Err(EditError::NameTooLong),
        action => Ok(Some(Rc::new(action.into()))),
    }
}

fn check_capacity(count: usize, limit: usize) -> Result<(), EditError> {
    if count < limit { Ok(()) } else { Err(EditError::TooMany { limit }) }
}

impl Graph {
    /// Applies `edit`. On an error, the graph is unchanged.
    pub fn apply(&mut self, edit: GraphEdit) -> Result<(), EditError> {
        match edit {
            GraphEdit::AddVertex { position } => {
                check_capacity(self.vertices.len(), MAX_VERTICES)?;
                self.vertices.push(Vertex {
                    name: self.find_unused_name(),
                    position: Some(self.round_position(position)),
                    h: Cost::ZERO,
                });
            }
            GraphEdit::MoveVertex { vertex, to } => self.vertex_mut(vertex)?.position = Some(self.round_position(to)),
            GraphEdit::Rename { vertex, name } => self.rename(vertex, name.trim())?,
            GraphEdit::SetH { vertex, h } => {
                let was_empty = !self.has_h_table();
                self.vertex_mut(vertex)?.h = h.min(Cost::MAX_INPUT);
                if was_empty || !self.has_h_table() {
                    self.adopt_h_table();
                }
            }
            GraphEdit::DeleteVertex(vertex) => self.delete_vertex(self.check_vertex(vertex)?),
            GraphEdit::AddEdge { from, to, cost, is_directed } => {
                check_capacity(self.edges.len(), MAX_EDGES)?;
                let (from, to) = (self.check_vertex(from)?, self.check_vertex(to)?);
                self.edges.push(GraphEdge { from, to, cost: cost.min(Cost::MAX_INPUT), is_directed, action: None });
            }
            GraphEdit::SetCost { edge, cost } => self.edge_mut(edge)?.cost = cost.min(Cost::MAX_INPUT),
            GraphEdit::SetAction { edge, action } => self.edge_mut(edge)?.action = parse_action(&action)?,
            GraphEdit::SetDirected { edge, is_directed } => self.edge_mut(edge)?.is_directed = is_directed,
            GraphEdit::ReverseEdge(edge) => {
                let edge = self.edge_mut(edge)?;
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
            GraphEdit::DeleteEdge(edge) => {
                self.edge_mut(edge)?;
                self.edges.remove(edge.index());
            }
            GraphEdit::SetStarts(starts) => self.starts = self.check_and_deduplicate(starts)?,
            GraphEdit::SetGoals(goals) => self.set_goals(self.check_and_deduplicate(goals)?),
            GraphEdit::ToggleStart(vertex) => self.starts = toggle_membership(&self.starts, self.check_vertex(vertex)?),
            GraphEdit::ToggleGoal(vertex) => self.set_goals(toggle_membership(&self.goals, self.check_vertex(vertex)?)),
            GraphEdit::AdoptHTable => self.adopt_h_table(),
            GraphEdit::SetPositions(positions) => self.set_positions(&positions)?,
        }
        Ok(())
    }

    /// Marks the h table as written for the current goals.
    pub fn adopt_h_table(&mut self) {
        self.h_goals.clone_from(&self.goals);
        self.has_lost_h_goals = false;
    }

    fn check_vertex(&self, vertex: VertexId) -> Result<VertexId, EditError> {
        if vertex.index() < self.vertices.len() { Ok(vertex) } else { Err(EditError::NotFound) }
    }

    fn vertex_mut(&mut self, vertex: VertexId) -> Result<&mut Vertex, EditError> {
        self.vertices.get_mut(vertex.index()).ok_or(EditError::NotFound)
    }

    fn edge_mut(&mut self, edge: EdgeId) -> Result<&mut GraphEdge, EditError> {
        self.edges.get_mut(edge.index()).ok_or(EditError::NotFound)
    }

    fn check_and_deduplicate(&self, ids: Vec<VertexId>) -> Result<Vec<VertexId>, EditError> {
        let mut seen = FxHashSet::default();
        ids.into_iter().filter(|&id| seen.insert(id)).map(|id| self.check_vertex(id)).collect()
    }

    fn round_position(&self, position: Position) -> Position {
        Precision::from_positions(self.vertices.iter().filter_map(|vertex| vertex.position).chain([position]))
            .round(position)
    }

    fn find_unused_name(&self) -> String {
        let used_names: FxHashSet<&str> = self.vertices.iter().map(|vertex| vertex.name.as_str()).collect();
        let suffixes = std::iter::once(String::new()).chain((1u32..).map(|number| number.to_string()));
        let mut names = suffixes.flat_map(|suffix| ('A'..='Z').map(move |letter| format!("{letter}{suffix}")));
        names.find(|name| !used_names.contains(name.as_str())).unwrap_or_default()
    }

    fn rename(&mut self, vertex: VertexId, name: &str) -> Result<(), EditError> {
        self.check_vertex(vertex)?;
        if name.is_empty() {
            return Err(EditError::BlankName);
        }
        if name.chars().count() > MAX_NAME_LENGTH {
            return Err(EditError::NameTooLong);
        }
        if self.find_vertex(name).is_some_and(|other| other != vertex) {
            return Err(EditError::DuplicateName(name.into()));
        }
        self.vertex_mut(vertex)?.name = name.into();
        Ok(())
    }

    fn delete_vertex(&mut self, vertex: VertexId) {
        let shift = |id: &mut VertexId| id.0 -= u32::from(*id > vertex);
        let had_goals = self.is_h_table_orphaned() || !self.h_goals.is_empty();
        self.vertices.remove(vertex.index());
        self.edges.retain(|edge| edge.from != vertex && edge.to != vertex);
        self.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]).for_each(shift);
        for ids in [&mut self.starts, &mut self.goals, &mut self.h_goals] {
            ids.retain(|&id| id != vertex);
            ids.iter_mut().for_each(shift);
        }
        self.has_lost_h_goals = had_goals && self.h_goals.is_empty() && self.goals.is_empty() && self.has_h_table();
    }

    fn set_positions(&mut self, positions: &[Position]) -> Result<(), EditError> {
        if positions.len() != self.vertices.len() {
            return Err(EditError::NotFound);
        }
        let precision = Precision::from_positions(positions.iter().copied());
        for (vertex, &position) in self.vertices.iter_mut().zip(positions) {
            // Rounding an unmoved vertex would change the straight-line heuristic.
            if vertex.position != Some(position) {
                vertex.position = Some(precision.round(position));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;

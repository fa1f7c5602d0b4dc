//! Builds a graph within the size limits, and records the source line of each part.

use super::{InputFormat, ParseErrorKind, WarningKind, Warnings, fold_name, truncate_text};
use crate::i18n::Message;
use crate::problems::graph::{
    Graph, GraphEdge, MAX_EDGES, MAX_NAME_LENGTH, MAX_VERTICES, Position, Vertex, VertexId, parse_action,
};
use crate::search::Cost;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeListing {
    /// Each edge is listed once.
    Edges,
    /// Each vertex lists its successors, so an undirected edge appears as two arcs.
    Successors,
}

/// What the input declared about a vertex, beyond what `Graph` stores.
#[derive(Clone, Copy, Default)]
struct VertexFlags {
    h_line: Option<usize>,
    is_start: bool,
    is_goal: bool,
}

#[derive(Clone)]
pub struct GraphBuilder {
    pub graph: Graph,
    pub format: InputFormat,
    pub listing: EdgeListing,
    pub warnings: Warnings,
    /// The source line of each edge.
    pub edge_lines: Vec<usize>,
    /// The column, attribute or variable that held the costs, if the format allows a choice.
    pub cost_source: Option<Message>,
    pub h_source: Option<Message>,
    pub position_source: Option<Message>,
    ids: FxHashMap<String, VertexId>,
    flags: Vec<VertexFlags>,
}

impl GraphBuilder {
    pub fn new(format: InputFormat) -> GraphBuilder {
        GraphBuilder {
            graph: Graph::default(),
            format,
            listing: EdgeListing::Edges,
            warnings: Warnings::default(),
            edge_lines: Vec::new(),
            cost_source: None,
            h_source: None,
            position_source: None,
            ids: FxHashMap::default(),
            flags: Vec::new(),
        }
    }

    /// Wraps an existing `graph`, so that vertex tables can be merged into it.
    pub fn from_graph(graph: &Graph) -> GraphBuilder {
        let flags = VertexFlags { h_line: graph.has_h_table().then_some(0), ..VertexFlags::default() };
        GraphBuilder {
            ids: graph.vertex_ids().map(|id| (graph.vertex(id).name.clone(), id)).collect(),
            flags: vec![flags; graph.vertices.len()],
            graph: graph.clone(),
            ..GraphBuilder::new(InputFormat::EdgeList)
        }
    }

    /// Returns a copy with an empty graph, keeping the format, warnings and sources.
    pub fn without_graph(&self) -> GraphBuilder {
        GraphBuilder { graph: Graph::default(), ids: FxHashMap::default(), flags: Vec::new(), ..self.clone() }
    }

    /// Returns `true` if any vertex of `table` is in this graph, comparing folded names.
    pub fn shares_vertex_with(&self, table: &GraphBuilder) -> bool {
        let fold_names =
            |builder: &GraphBuilder| builder.ids.keys().map(|name| fold_name(name)).collect::<FxHashSet<_>>();
        table.ids.keys().any(|name| self.ids.contains_key(name)) || !fold_names(self).is_disjoint(&fold_names(table))
    }

    pub fn find(&self, name: &str) -> Option<VertexId> {
        self.ids.get(name).copied()
    }

    /// Returns the vertex called `name`, adding it if it is new.
    pub fn get_or_add_vertex(&mut self, name: &str) -> Result<VertexId, ParseErrorKind> {
        match self.find(name) {
            Some(id) => Ok(id),
            None if name.trim().is_empty() => Err(ParseErrorKind::BlankName),
            None if name.chars().count() > MAX_NAME_LENGTH => Err(ParseErrorKind::NameTooLong),
            None if self.ids.len() == MAX_VERTICES => Err(ParseErrorKind::TooManyVertices),
            None => {
                let id = VertexId(self.ids.len() as u32);
                self.ids.insert(name.into(), id);
                self.graph.vertices.push(Vertex { name: name.into(), position: None, h: Cost::ZERO });
                self.flags.push(VertexFlags::default());
                Ok(id)
            }
        }
    }

    /// Adds a vertex called `name`. Fails if it already exists.
    pub fn add_new_vertex(&mut self, name: &str) -> Result<VertexId, ParseErrorKind> {
        if self.find(name).is_some() {
            return Err(ParseErrorKind::Duplicate(name.into()));
        }
        self.get_or_add_vertex(name)
    }

    /// Replaces the name of each vertex with its entry in `names`, which must be distinct.
    pub fn rename_vertices(&mut self, names: &[String]) {
        for (vertex, name) in self.graph.vertices.iter_mut().zip(names) {
            vertex.name.clone_from(name);
        }
        self.ids = self.graph.vertex_ids().map(|id| (self.graph.vertex(id).name.clone(), id)).collect();
    }

    /// Moves the vertices of `table` to the front, in its order, and adds those that are missing.
    pub fn prepend_vertices(&mut self, table: &GraphBuilder) -> Result<(), ParseErrorKind> {
        let mut reordered = self.without_graph();
        for vertex in &table.graph.vertices {
            reordered.get_or_add_vertex(&vertex.name)?;
        }
        let mut new_ids = Vec::new();
        for (vertex, &flags) in self.graph.vertices.iter().zip(&self.flags) {
            let id = reordered.get_or_add_vertex(&vertex.name)?;
            reordered.graph.vertices[id.index()] = vertex.clone();
            reordered.flags[id.index()] = flags;
            new_ids.push(id);
        }
        self.graph.vertices = reordered.graph.vertices;
        self.ids = reordered.ids;
        self.flags = reordered.flags;
        let endpoints = self.graph.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
        for id in endpoints.chain(&mut self.graph.starts).chain(&mut self.graph.goals) {
            *id = new_ids[id.index()];
        }
        Ok(())
    }

    /// Adds an edge read from `line`. If `cost` is `None`, the edge costs 1 and a warning is recorded.
    pub fn add_edge(
        &mut self,
        endpoints: [VertexId; 2],
        cost: Option<Cost>,
        is_directed: bool,
        line: usize,
    ) -> Result<(), ParseErrorKind> {
        if self.graph.edges.len() == MAX_EDGES {
            return Err(ParseErrorKind::TooManyEdges);
        }
        let edge = GraphEdge {
            from: endpoints[0],
            to: endpoints[1],
            cost: cost.unwrap_or(Cost::ONE),
            is_directed,
            action: None,
        };
        if cost.is_none() {
            self.warnings
                .add_at_line(WarningKind::MissingCost, line, &|| GraphBuilder::format_edge(&self.graph, &edge));
        }
        self.graph.edges.push(edge);
        self.edge_lines.push(line);
        Ok(())
    }

    /// Sets the action of the edge at `index` to the trimmed `text`. A blank `text` means no action.
    pub fn set_action(&mut self, index: usize, text: &str) -> Result<(), ParseErrorKind> {
        self.graph.edges[index].action = parse_action(text).map_err(|_| ParseErrorKind::NameTooLong)?;
        Ok(())
    }

    pub fn format_edge(graph: &Graph, edge: &GraphEdge) -> String {
        let [from, to] = [edge.from, edge.to].map(|endpoint| truncate_text(&graph.vertex(endpoint).name));
        format!("{from} {} {to}", if edge.is_directed { '→' } else { '–' })
    }

    pub fn add_start(&mut self, id: VertexId) -> Result<(), ParseErrorKind> {
        let is_repeated = std::mem::replace(&mut self.flags[id.index()].is_start, true);
        self.graph.starts.push(id);
        self.reject_duplicate(id, is_repeated)
    }

    pub fn add_goal(&mut self, id: VertexId) -> Result<(), ParseErrorKind> {
        let is_repeated = std::mem::replace(&mut self.flags[id.index()].is_goal, true);
        self.graph.goals.push(id);
        self.reject_duplicate(id, is_repeated)
    }

    pub fn set_position(&mut self, id: VertexId, position: Position) -> Result<(), ParseErrorKind> {
        // Adding 0 normalizes −0, which would otherwise be serialized with its sign.
        let position = Position { x: position.x + 0.0, y: position.y + 0.0 };
        let previous = self.graph.vertices[id.index()].position.replace(position);
        self.reject_duplicate(id, previous.is_some_and(|previous| previous != position))
    }

    fn reject_duplicate(&self, id: VertexId, is_repeated: bool) -> Result<(), ParseErrorKind> {
        if is_repeated { Err(ParseErrorKind::Duplicate(self.graph.vertex(id).name.clone())) } else { Ok(()) }
    }

    pub fn set_h(&mut self, id: VertexId, h: Cost, line: usize) -> Result<(), ParseErrorKind> {
        let vertex = &mut self.graph.vertices[id.index()];
        match self.flags[id.index()].h_line.replace(line) {
            Some(line) if vertex.h != h => {
                Err(ParseErrorKind::ConflictingH { name: vertex.name.clone(), first: vertex.h, line })
            }
            _ => {
                vertex.h = h;
                Ok(())
            }
        }
    }

    /// Returns `true` if the input gave vertex `id` an h value, even 0.
    pub fn has_h(&self, id: VertexId) -> bool {
        self.flags[id.index()].h_line.is_some()
    }

    pub fn has_any_h(&self) -> bool {
        self.flags.iter().any(|flags| flags.h_line.is_some())
    }

    pub fn has_any_position(&self) -> bool {
        self.graph.vertices.iter().any(|vertex| vertex.position.is_some())
    }

    /// Replaces the h values and positions with those in `table`. Names match exactly, or else after folding. The
    /// starts and goals of `table` apply if the graph has none.
    pub fn merge_vertex_values(&mut self, table: &GraphBuilder) {
        self.warnings.append(&table.warnings);
        if table.has_any_h() {
            for vertex in &mut self.graph.vertices {
                vertex.h = Cost::ZERO;
            }
            for flags in &mut self.flags {
                flags.h_line = None;
            }
            self.h_source.clone_from(&table.h_source);
        }
        if table.has_any_position() {
            for vertex in &mut self.graph.vertices {
                vertex.position = None;
            }
            self.position_source.clone_from(&table.position_source);
        }
        let unmatched = self.graph.vertex_ids().map(|id| (&self.graph.vertex(id).name, id));
        let unmatched = unmatched.filter(|(name, _)| table.find(name).is_none());
        let mut unmatched_by_folded_name: FxHashMap<String, VertexId> =
            unmatched.map(|(name, id)| (fold_name(name), id)).collect();
        let adopts_starts = self.graph.starts.is_empty();
        let adopts_goals = self.graph.goals.is_empty();
        for (entry, flags) in table.graph.vertices.iter().zip(&table.flags) {
            let Some(id) = self.find(&entry.name).or_else(|| unmatched_by_folded_name.remove(&fold_name(&entry.name)))
            else {
                self.warnings.add_text(WarningKind::UnknownVertex, &entry.name);
                continue;
            };
            self.graph.starts.extend((adopts_starts && flags.is_start).then_some(id));
            self.graph.goals.extend((adopts_goals && flags.is_goal).then_some(id));
            let vertex = &mut self.graph.vertices[id.index()];
            if vertex.name != entry.name {
                self.warnings.add_text(WarningKind::InexactNameMatch, &format!("{} = {}", entry.name, vertex.name));
            }
            vertex.position = entry.position.or(vertex.position);
            if flags.h_line.is_some() {
                vertex.h = entry.h;
                self.flags[id.index()].h_line = flags.h_line;
            }
        }
    }
}

//! Adds the vertices and edges in a literal to a graph.

use super::schema::find_successor_field;
use super::value::{ParseResult, Value, ValueKind, create_error};
use crate::i18n::Message;
use crate::import::adjacency_matrix::{MatrixBuilder, is_no_edge, warn_infinity};
use crate::import::column_kind::{ColumnKind, parse_boolean};
use crate::import::common::{self, EdgeListing, GraphBuilder, InputFormat, ParseErrorKind, WarningKind, looks_numeric};
use crate::import::merge_arcs::{find_reverse_arcs, replace_edges};
use crate::problems::graph::{GraphEdge, Position, VertexId};
use crate::problems::text_input::{parse_number, parse_u32};
use crate::search::Cost;
use rustc_hash::FxHashMap;

const MAX_COST_FIELDS: usize = 4;

pub struct EdgeReader<'f> {
    pub builder: GraphBuilder,
    /// The field of an edge's record that holds its cost.
    cost_field: Option<&'f str>,
    /// The fields seen so far that could hold the cost.
    pub cost_fields: Vec<String>,
    /// The number of vertices that edges may refer to by index.
    indexed_count: usize,
}

impl Value<'_> {
    pub fn to_vertex(&self, builder: &mut GraphBuilder) -> ParseResult<VertexId> {
        self.with_line(builder.get_or_add_vertex(self.name()?))
    }

    pub fn to_cost(&self) -> ParseResult<Cost> {
        self.with_line(common::parse_cost(self.name()?))
    }

    /// Parses a pair or a record of coordinates. The input's y axis points up, as in tables.
    pub fn to_position(&self) -> Option<ParseResult<Position>> {
        let (x, y) = match self.items() {
            Some([x, y]) => (x, y),
            _ => self.find_field(ColumnKind::X).zip(self.find_field(ColumnKind::Y))?,
        };
        let coordinate = |value: &Value| value.with_line(common::parse_coordinate(value.name()?));
        Some(coordinate(x).and_then(|x| Ok(Position { x, y: -coordinate(y)? })))
    }

    fn find_name_field(&self) -> Option<&Self> {
        self.find_field(ColumnKind::Id).or(self.find_field(ColumnKind::Name))
    }
}

impl<'f> EdgeReader<'f> {
    pub fn new(cost_field: Option<&'f str>) -> EdgeReader<'f> {
        let builder = GraphBuilder::new(InputFormat::Dictionary);
        EdgeReader { builder, cost_field, cost_fields: Vec::new(), indexed_count: 0 }
    }

    /// Adds the vertices in `items`. Unless one has a numeric id, a number in an edge is an index into them.
    pub fn read_vertex_list(&mut self, items: &[Value]) -> ParseResult<()> {
        for item in items {
            let name = item.find_name_field().unwrap_or(item);
            let vertex = name.with_line(self.builder.add_new_vertex(name.name()?))?;
            self.read_attributes(vertex, item)?;
        }
        // A record's string `name` is a label, even if it is numeric.
        let has_numeric_id = |item: &Value| {
            let id = item.find_name_field().unwrap_or(item);
            let is_label = item.pairs().is_some() && item.find_field(ColumnKind::Id).is_none();
            id.is_number() || !is_label && id.as_scalar().is_some_and(looks_numeric)
        };
        if !items.iter().any(has_numeric_id) {
            self.indexed_count = items.len();
        }
        Ok(())
    }

    /// Reads the arguments of a call such as `add_node('A', h=4)`.
    pub fn read_vertex_call(&mut self, arguments: &Value) -> ParseResult<()> {
        match arguments.items().unwrap_or(std::slice::from_ref(arguments)) {
            [name] => name.to_vertex(&mut self.builder).map(drop),
            [name, record] if record.pairs().is_some() => {
                let vertex = name.to_vertex(&mut self.builder)?;
                self.read_attributes(vertex, record)
            }
            _ => Err(create_error(arguments.line, Message::new("import.code.node_arguments"))),
        }
    }

    fn read_attributes(&mut self, vertex: VertexId, record: &Value) -> ParseResult<()> {
        if let Some(h) = record.find_field(ColumnKind::H) {
            h.with_line(self.builder.set_h(vertex, h.to_cost()?, h.line as usize))?;
        }
        match record.find_field(ColumnKind::Position).unwrap_or(record).to_position() {
            Some(position) => record.with_line(self.builder.set_position(vertex, position?)),
            None => Ok(()),
        }
    }

    fn resolve_vertex(&mut self, value: &Value) -> ParseResult<VertexId> {
        let text = value.name()?;
        if matches!(value.kind, ValueKind::Bare("None" | "null" | "NaN" | "nan" | "inf")) {
            return value.fail(ParseErrorKind::UnknownVertex(text.into()));
        }
        let is_index = self.indexed_count > 0
            && (value.is_number() || parse_u32(text).is_some() && self.builder.find(text).is_none());
        if !is_index {
            return value.to_vertex(&mut self.builder);
        }
        let index = parse_u32(text).filter(|&index| (index as usize) < self.indexed_count);
        value.with_line(index.map(VertexId).ok_or_else(|| ParseErrorKind::UnknownIndex(text.into())))
    }

    /// Parses a number, or the cost field of a record if it has one.
    fn read_cost(&mut self, value: &Value) -> ParseResult<Option<Cost>> {
        let Some(pairs) = value.pairs() else { return value.to_cost().map(Some) };
        let mut cost = None;
        for (key, field) in pairs {
            let key = key.name()?;
            if Some(key) == self.cost_field {
                cost = Some(field.to_cost()?);
            } else if self.cost_field.is_none() && !self.cost_fields.iter().any(|known| known == key) {
                let kind = ColumnKind::from_name(key);
                let is_unknown_number = kind.is_none() && key != "key" && field.is_number();
                let limit = if is_unknown_number { MAX_COST_FIELDS } else { 2 * MAX_COST_FIELDS };
                if (kind == Some(ColumnKind::Cost) || is_unknown_number) && self.cost_fields.len() < limit {
                    self.cost_fields.push(key.into());
                }
            }
        }
        Ok(cost)
    }

    /// Reads a dictionary of successors, or a list of records that each have a name and successors.
    pub fn read_adjacency(&mut self, value: &Value) -> ParseResult<()> {
        self.builder.listing = EdgeListing::Successors;
        let records =
            value.items().unwrap_or_default().iter().map(|item| (item.find_name_field().unwrap_or(item), item));
        let entries = value.pairs().unwrap_or_default().iter().map(|(key, value)| (key, value)).chain(records);
        let mut is_listed = vec![false; self.builder.graph.vertices.len()];
        for (key, _) in entries.clone() {
            let vertex = self.resolve_vertex(key)?;
            is_listed.resize(self.builder.graph.vertices.len(), false);
            // Reject duplicate keys, of which Python would silently keep the last.
            if std::mem::replace(&mut is_listed[vertex.index()], true) {
                return key.fail(ParseErrorKind::Duplicate(key.name()?.into()));
            }
        }
        for (key, entry) in entries {
            let from = self.resolve_vertex(key)?;
            let successors = find_successor_field(entry);
            if successors.is_some() {
                self.read_attributes(from, entry)?;
            }
            self.read_successors(from, key.is_number(), successors.unwrap_or(entry))?;
        }
        Ok(())
    }

    pub fn read_indexed_adjacency(&mut self, rows: &[Value]) -> ParseResult<()> {
        self.builder.listing = EdgeListing::Successors;
        self.add_row_vertices(rows)?;
        self.indexed_count = rows.len();
        rows.iter().zip(0..).try_for_each(|(row, index)| self.read_successors(VertexId(index), true, row))
    }

    fn add_arc(&mut self, from: VertexId, to: &Value, cost: Option<&Value>) -> ParseResult<()> {
        if let Some(word) = cost.and_then(Value::as_scalar).filter(|word| !looks_numeric(word) && is_no_edge(word)) {
            warn_infinity(&mut self.builder, word);
            return Ok(());
        }
        let vertex = self.resolve_vertex(to)?;
        let cost = cost.map(|cost| self.read_cost(cost)).transpose()?.flatten();
        to.with_line(self.builder.add_edge([from, vertex], cost, true, to.line as usize))
    }

    fn read_successors(&mut self, from: VertexId, has_numeric_names: bool, successors: &Value) -> ParseResult<()> {
        let fail = |reader: &Self, value: &Value| {
            value.fail(ParseErrorKind::InvalidSuccessors(reader.builder.graph.vertex(from).name.clone()))
        };
        match &successors.kind {
            ValueKind::Map(map) => map.pairs.iter().try_for_each(|(to, cost)| self.add_arc(from, to, Some(cost))),
            // `('B', 3)` is one successor with its cost, and not two successors.
            ValueKind::List(items)
                if !has_numeric_names
                    && matches!(&items[..], [to, cost] if !to.is_container() && !to.is_number() && cost.is_number()) =>
            {
                self.add_arc(from, &items[0], Some(&items[1]))
            }
            ValueKind::List(items) => items.iter().try_for_each(|item| match &item.kind {
                ValueKind::List(pair) => match &pair[..] {
                    [cost, to] if cost.is_number() && !to.is_number() && !has_numeric_names => {
                        self.add_arc(from, to, Some(cost))
                    }
                    [to, cost] => self.add_arc(from, to, Some(cost)),
                    _ => fail(self, item),
                },
                ValueKind::Map(map) => match item.find_field(ColumnKind::To).or(item.find_name_field()) {
                    Some(to) if !to.is_number() || map.pairs.len() > 1 => self.add_arc(from, to, Some(item)),
                    _ => map.pairs.iter().try_for_each(|(to, cost)| self.add_arc(from, to, Some(cost))),
                },
                _ if item.is_number() && !has_numeric_names && self.builder.find(item.name()?).is_none() => {
                    fail(self, item)
                }
                _ => self.add_arc(from, item, None),
            }),
            ValueKind::Bare("None" | "null") => Ok(()),
            _ => fail(self, successors),
        }
    }

    pub fn read_edge_list(&mut self, value: &Value, is_directed: bool) -> ParseResult<()> {
        for (endpoints, cost) in value.pairs().unwrap_or_default() {
            self.read_edge(endpoints, Some(cost), is_directed)?;
        }
        value.items().unwrap_or_default().iter().try_for_each(|item| self.read_edge(item, None, is_directed))
    }

    /// Reads a tuple or a record. `is_directed` applies unless it has a `directed` field.
    pub fn read_edge(&mut self, value: &Value, cost: Option<&Value>, is_directed: bool) -> ParseResult<()> {
        let (items, record) = match value.items() {
            Some([items @ .., record]) if record.pairs().is_some() => (items, Some(record)),
            Some(items) => (items, None),
            None => (&[][..], Some(value)),
        };
        let invalid_edge = || Err(create_error(value.line, Message::new("import.code.edge")));
        let (from, to, cost) = match (items, value.find_field(ColumnKind::From), value.find_field(ColumnKind::To)) {
            ([from, to], ..) if from.is_number() == to.is_number() => (from, to, cost.or(record)),
            ([cost, from, to], ..) if cost.is_number() && !from.is_number() && !to.is_number() => {
                (from, to, Some(cost))
            }
            ([from, cost, to], ..) if cost.is_number() && !from.is_number() && !to.is_number() => {
                (from, to, Some(cost))
            }
            ([from, to, cost], ..) => (from, to, Some(cost)),
            (_, Some(from), Some(to)) if self.indexed_count == 0 || from.is_number() == to.is_number() => {
                (from, to, record)
            }
            _ => return invalid_edge(),
        };
        let flag = record.and_then(|record| record.find_field(ColumnKind::Directed));
        let is_directed = flag.map_or(Ok(is_directed), |flag| flag.with_line(parse_boolean(flag.name()?)))?;
        let [from, to] = [self.resolve_vertex(from)?, self.resolve_vertex(to)?];
        let cost = cost.map(|cost| self.read_cost(cost)).transpose()?.flatten();
        let line = value.line as usize;
        let lists_arcs = self.builder.listing == EdgeListing::Successors;
        if lists_arcs && !is_directed && from != to {
            value.with_line(self.builder.add_edge([to, from], cost, true, line))?;
        }
        value.with_line(self.builder.add_edge([from, to], cost, is_directed || lists_arcs, line))
    }

    /// Gives each edge that was added more than once its last cost, and removes the repetitions.
    pub fn keep_last_costs(&mut self) {
        let mut first_indices = FxHashMap::default();
        let mut kept: Vec<(usize, GraphEdge)> = Vec::new();
        for (index, edge) in std::mem::take(&mut self.builder.graph.edges).into_iter().enumerate() {
            let key = if edge.is_directed || edge.from < edge.to { [edge.from, edge.to] } else { [edge.to, edge.from] };
            let first_index = *first_indices.entry(key).or_insert(kept.len());
            match kept.get_mut(first_index) {
                Some((_, first)) => first.cost = edge.cost,
                None => kept.push((index, edge)),
            }
        }
        replace_edges(&mut self.builder, kept.into_iter());
    }

    /// Takes undirected edges for arcs if each is listed in both directions, with equal costs unless `allows_any_cost`.
    pub fn merge_mirrored_edges(&mut self, allows_any_cost: bool) {
        let edges = &mut self.builder.graph.edges;
        if edges.is_empty() || edges.iter().any(|edge| edge.is_directed) {
            return;
        }
        let arcs: Vec<GraphEdge> = edges.iter().map(|edge| GraphEdge { is_directed: true, ..edge.clone() }).collect();
        if find_reverse_arcs(&arcs, allows_any_cost).iter().all(Option::is_some) {
            *edges = arcs;
            self.builder.listing = EdgeListing::Successors;
        }
    }

    /// Keeps the existing vertices if there is one for each of `rows`, and otherwise numbers them from 0.
    fn add_row_vertices(&mut self, rows: &[Value]) -> ParseResult<()> {
        if self.builder.graph.vertices.len() != rows.len() {
            self.builder = self.builder.without_graph();
            for (index, row) in rows.iter().enumerate() {
                row.with_line(self.builder.get_or_add_vertex(&index.to_string()))?;
            }
            self.builder.warnings.add_text(WarningKind::GeneratedNames, &format!("0 … {}", rows.len() - 1));
        }
        Ok(())
    }

    /// Reads the matrix `rows`. A named constant that exceeds every other cost denotes a missing edge.
    pub fn read_matrix(&mut self, rows: &[Value]) -> ParseResult<MatrixBuilder> {
        self.add_row_vertices(rows)?;
        let cells = rows.iter().flat_map(|row| row.items().unwrap_or_default());
        let to_number = |cell: &Value| cell.as_scalar().and_then(parse_number).unwrap_or_default();
        let max_literal = cells.filter(|cell| !cell.is_named_constant).map(to_number).fold(0.0, f64::max);
        let mut matrix_builder = MatrixBuilder::default();
        for (row, from) in rows.iter().zip(self.builder.graph.vertex_ids()) {
            let cells = row.items().unwrap_or_default();
            if cells.len() != rows.len() {
                return row.fail(ParseErrorKind::WidthMismatch { found: cells.len(), expected: rows.len() });
            }
            for (cell, to) in cells.iter().zip(self.builder.graph.vertex_ids()) {
                let mut text = cell.name()?;
                if cell.is_named_constant
                    && (text.starts_with("0x") || to_number(cell) >= (5.0 * max_literal).max(99.0))
                {
                    warn_infinity(&mut self.builder, text);
                    text = "inf";
                }
                let line = cell.line as usize;
                cell.with_line(matrix_builder.add_cell(
                    &mut self.builder,
                    [from, to],
                    text,
                    line,
                    &common::parse_cost,
                ))?;
            }
        }
        Ok(matrix_builder)
    }
}

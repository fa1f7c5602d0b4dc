//! Infers what a value represents from its variable name and structure.

use super::names::{has_kind, has_word, is_graph_name, is_h_name};
use super::value::{Value, ValueKind};
use crate::import::adjacency_matrix::is_no_edge;
use crate::import::column_kind::ColumnKind;
use crate::import::common::looks_numeric;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schema {
    /// `{'A': {'B': 3}}`, `{'A': [('B', 3)]}` or `{'A': ['B']}`
    Successors,
    /// `[[1, 2], [2], []]` or `[[(1, 3)], []]`, in which row `i` lists the successors of vertex `i`
    IndexedSuccessors,
    /// `[('A', 'B', 3)]`, `[{'from': 'A', 'to': 'B'}]` or `{('A', 'B'): 3}`
    Edges,
    Matrix,
    /// `['A', 'B']` or `[{'name': 'A', 'h': 4}]`
    Vertices,
    /// `{'A': 4}` or `[('A', 4)]`
    Numbers,
    Positions,
}

/// Returns `true` for a list like `[('B', 3), ('C', 4)]`.
pub fn is_name_number_pairs(value: &Value) -> bool {
    let is_pair = |item: &Value| matches!(item.items(), Some([Value { kind: ValueKind::Text(_), .. }, number]) if number.is_number());
    value.items().is_some_and(|items| items.iter().all(is_pair))
}

/// Returns `true` if each of `rows` has only distinct indices of rows.
pub fn has_row_indices(rows: &[Value]) -> bool {
    rows.iter().all(|row| {
        let mut seen = FxHashSet::default();
        let mut is_new_index = |cell: &Value| {
            cell.as_scalar()
                .and_then(|cell| cell.parse().ok())
                .is_some_and(|index: usize| index < rows.len() && seen.insert(index))
        };
        row.is_empty_container() || row.items().is_some_and(|cells| cells.iter().all(&mut is_new_index))
    })
}

/// Returns the container of successors in a vertex's record, such as `{'h': 4, 'neighbours': ['B']}`.
pub fn find_successor_field<'v, 'a>(record: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let is_successor_field = |(key, value): &&(Value, Value)| {
        value.is_container()
            && value.find_field(ColumnKind::Cost).is_none()
            && key.as_scalar().and_then(ColumnKind::from_name) == Some(ColumnKind::Neighbours)
    };
    record.pairs()?.iter().take(16).find(is_successor_field).map(|(_, value)| value)
}

fn is_cell(value: &Value) -> bool {
    matches!(value.kind, ValueKind::Bare(_))
        || value.as_scalar().is_some_and(|cell| looks_numeric(cell) || is_no_edge(cell))
}

impl Schema {
    pub fn has_edges(self) -> bool {
        matches!(self, Schema::Successors | Schema::IndexedSuccessors | Schema::Edges | Schema::Matrix)
    }

    pub fn infer(name: &str, value: &Value) -> Option<Schema> {
        match &value.kind {
            ValueKind::Map(map) => Schema::infer_from_pairs(name, &map.pairs),
            ValueKind::List(items) if !items.is_empty() && is_name_number_pairs(value) => Some(Schema::Numbers),
            ValueKind::List(items) => Schema::infer_from_items(name, items),
            _ => None,
        }
    }

    fn infer_from_pairs(name: &str, pairs: &[(Value, Value)]) -> Option<Schema> {
        let (key, first) = pairs.first()?;
        let is_point = |(key, value): &(Value, Value)| {
            let is_pair = matches!(value.items(), Some([x, y]) if x.is_number() && y.is_number());
            is_pair && !key.as_scalar().is_some_and(looks_numeric)
        };
        if key.items().is_some() {
            (!is_h_name(name)).then_some(Schema::Edges)
        } else if !pairs.iter().any(|(_, value)| value.is_container()) {
            (matches!(first.kind, ValueKind::Bare(word) if !matches!(word, "True" | "False" | "true" | "false" | "None" | "null"))
                || is_h_name(name))
            .then_some(Schema::Numbers)
        } else if has_kind(name, ColumnKind::Position)
            || pairs.iter().all(is_point) && !has_kind(name, ColumnKind::Cost)
        {
            Some(Schema::Positions)
        } else {
            (!is_h_name(name)).then_some(Schema::Successors)
        }
    }

    fn infer_from_items(name: &str, items: &[Value]) -> Option<Schema> {
        let first = items.iter().find(|item| !item.is_empty_container())?;
        let Some(cells) = first.items() else {
            return match first.kind {
                ValueKind::Map(_) if first.find_field(ColumnKind::To).is_some() => Some(Schema::Edges),
                ValueKind::Map(_) if find_successor_field(first).is_some() => Some(Schema::Successors),
                ValueKind::Map(_) => {
                    first.find_field(ColumnKind::Name).or(first.find_field(ColumnKind::Id)).map(|_| Schema::Vertices)
                }
                _ => (has_kind(name, ColumnKind::Name) || has_word(name, "names labels vexs"))
                    .then_some(Schema::Vertices),
            };
        };
        if is_h_name(name) {
            return None;
        }
        let get_cell = |index: usize| items[index].items().and_then(|row| row.get(index)).and_then(Value::as_scalar);
        let has_width = |width: usize| items.iter().all(|row| row.items().is_some_and(|row| row.len() == width));
        let is_numeric = items.iter().all(|row| row.items().and_then(<[_]>::first).is_none_or(is_cell));
        let has_empty_diagonal = (0..items.len()).all(|index| {
            get_cell(index).is_some_and(|cell| is_no_edge(cell) || cell.len() > 1 && Some(cell) == get_cell(0))
        });
        let is_named_edges = has_word(name, "edge edges arcs links roads");
        if has_width(items.len()) && is_numeric && (items.len() > 3 || has_empty_diagonal || has_word(name, "matrix")) {
            Some(Schema::Matrix)
        } else if cells[0].is_container() {
            is_graph_name(name).then_some(Schema::IndexedSuccessors)
        } else if !is_numeric || is_named_edges || has_width(2) || has_width(3) {
            (2..=4).contains(&cells.len()).then_some(Schema::Edges)
        } else if is_graph_name(name) && has_row_indices(items) {
            Some(Schema::IndexedSuccessors)
        } else {
            // A matrix with a missing cell or row, which gets its error when it is read.
            (items.len() > 2 && (cells.len().abs_diff(items.len()) < 2 || is_graph_name(name)))
                .then_some(Schema::Matrix)
        }
    }
}

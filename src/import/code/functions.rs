//! Infers from the body of a function such as `add_edge(u, v, cost)` whether it adds one arc or both.

use super::names::{Operation, has_word};
use super::value::{Value, ValueKind};

pub struct Function<'a> {
    pub name: &'a str,
    /// The parameters that hold the two ends of an edge.
    endpoints: Option<[&'a str; 2]>,
    /// The branch depth of the first statement that stores the forward arc, and the backward one.
    arc_depths: [Option<usize>; 2],
    /// Whether the forward arc is stored under its source, as opposed to in a list of edges.
    is_stored_by_source: bool,
    /// The variable in which the forward arc is stored.
    pub container: Option<&'a str>,
}

/// Returns the index in `endpoints` of each of their occurrences in `value`, in source order.
fn list_mentions(value: &Value, endpoints: [&str; 2]) -> Vec<usize> {
    let mut mentions = Vec::new();
    value.find(&mut |value| {
        if let ValueKind::Name(path) = value.kind {
            mentions.extend(endpoints.iter().position(|&endpoint| path.split('.').next() == Some(endpoint)));
        }
        false
    });
    mentions
}

impl<'a> Function<'a> {
    pub fn new(name: &'a str, parameters: &[&'a str]) -> Function<'a> {
        let has_graph_parameter = parameters.len() > 2 && has_word(parameters[0], "graph g adj adjacency matrix mat");
        let endpoints = parameters[usize::from(has_graph_parameter)..].first_chunk().copied();
        Function { name, endpoints, arc_depths: [None; 2], is_stored_by_source: false, container: None }
    }

    pub fn adds_edges(&self) -> bool {
        Operation::from_name(self.name) == Some(Operation::AddEdge)
    }

    /// Records a statement of the body that stores `stored` in `target`.
    pub fn record_store(&mut self, target: &Value<'a>, stored: &Value, branch_depth: usize) {
        let Some(endpoints) = self.endpoints else { return };
        let mut mentions = list_mentions(target, endpoints);
        let is_keyed = !mentions.is_empty();
        mentions.extend(list_mentions(stored, endpoints));
        if mentions.contains(&0) && mentions.contains(&1) {
            self.arc_depths[mentions[0]].get_or_insert(branch_depth);
            self.is_stored_by_source |= is_keyed;
            self.container = self.container.or(target.root_name());
        }
    }

    /// Returns whether the function adds a directed edge, or `None` if its body does not show that.
    pub fn is_directed(&self) -> Option<bool> {
        match self.arc_depths {
            [Some(forward), Some(backward)] if forward == backward => Some(false),
            [Some(_), None] if self.is_stored_by_source => Some(true),
            _ => None,
        }
    }
}

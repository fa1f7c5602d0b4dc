//! What a program states about one of its variables.

use super::value::{ParseResult, Value, create_computed_error};

/// An edge as a list of its two ends and its cost or attributes, with the function that added it.
pub struct EdgeCall<'a> {
    pub edge: Value<'a>,
    pub function: &'a str,
    pub is_directed: Option<bool>,
}

pub struct Variable<'a> {
    pub name: String,
    pub value: Value<'a>,
    pub scope: usize,
    /// Shared by the arguments of one call, and by the entries of one wrapper object.
    pub group: Option<usize>,
    /// The class of a graph object, such as `DiGraph`.
    pub class: Option<&'a str>,
    /// The direction that the class or a `directed` argument states.
    pub is_directed: Option<bool>,
    /// Whether adding an edge again replaces its cost, as in networkx.
    pub replaces_edges: bool,
    pub edge_calls: Vec<EdgeCall<'a>>,
    /// Names, or pairs of a name and its attributes.
    pub vertex_calls: Vec<Value<'a>>,
    /// The line of the first change that only running the program would determine.
    pub computed_line: Option<u32>,
    /// The function of a call such as `add_edge(u, v, w)` in a loop, and whether it passes its variables unchanged.
    pub computed_edge_call: Option<(&'a str, bool)>,
    /// Whether the value has been copied into another variable, which then stands for it.
    pub is_consumed: bool,
    /// Whether the variable has been used without an assignment so far.
    pub is_implicit: bool,
}

impl<'a> Variable<'a> {
    pub fn new(name: &str, value: Value<'a>, scope: usize) -> Variable<'a> {
        Variable {
            name: name.trim_start_matches("self.").trim_start_matches("this.").chars().take(100).collect(),
            value,
            scope,
            group: None,
            class: None,
            is_directed: None,
            replaces_edges: false,
            edge_calls: Vec::new(),
            vertex_calls: Vec::new(),
            computed_line: None,
            computed_edge_call: None,
            is_consumed: false,
            is_implicit: false,
        }
    }

    /// Returns an error unless the text states the entire value.
    pub fn check_literal(&self) -> ParseResult<()> {
        if self.value.is_container() || self.edge_calls.is_empty() && self.computed_line.is_none() {
            self.value.check_literal()?;
        }
        self.computed_line.map_or(Ok(()), |line| Err(create_computed_error(line)))
    }
}

//! The text format of a graph, with one statement per line:
//!
//! ```text
//! start: A        # a comment
//! goal: G
//! A B 3           # an undirected edge; the cost defaults to 1
//! B -> G 2        # a directed edge
//! A -> G 9        # action: fly
//! "New York"      # an isolated vertex
//! h(A) = 4
//! ```
//!
//! The parser accepts common variants of this syntax, and rejects ambiguous lines.

mod action_comment;
pub(super) mod adjacency;
pub(super) mod directive;
mod edge_line;
pub(super) mod header_detection;
pub(super) mod lexer;
mod merge;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use merge::merge;
pub(super) use read::apply_directive;
pub use read::parse;
pub use write::write;

use super::common::ParseError;
use crate::problems::graph::Graph;

/// Parses `text`. What the format cannot express is copied from `previous`: the vertex order, the positions, and the
/// goals that the h table was written for. So are the actions, unless `text` has any.
pub fn read(text: &str, previous: &Graph) -> Result<Graph, ParseError> {
    Ok(merge(parse(text)?.graph, previous))
}

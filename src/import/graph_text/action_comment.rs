//! An edge's action, as a comment at the end of its line: `A -> B 3  # action: east`.
//!
//! Other programs, and earlier releases, skip the comment.

use crate::import::common::{GraphBuilder, ParseError, at_line, numbered_lines};
use rustc_hash::FxHashMap;

pub const MARKER: &str = "# action:";

/// Returns the action in the comment of `line`: a JSON string, or else text without quotes.
fn find_action(line: &str) -> Option<String> {
    line.match_indices(MARKER).take(2).find_map(|(offset, _)| match line[offset + MARKER.len()..].trim() {
        text if text.contains('"') => serde_json::from_str(text).ok(),
        text => Some(text.into()),
    })
}

/// Sets the action of each edge of `builder` whose line in `text` has an action comment.
pub fn read_actions(builder: &mut GraphBuilder, text: &str) -> Result<(), ParseError> {
    if !text.contains(MARKER) {
        return Ok(());
    }
    let actions: FxHashMap<usize, String> =
        numbered_lines(text).filter_map(|(line_number, line)| Some((line_number, find_action(line)?))).collect();
    for index in 0..builder.graph.edges.len() {
        let line_number = builder.edge_lines[index];
        if let Some(action) = actions.get(&line_number) {
            builder.set_action(index, action).map_err(at_line(line_number))?;
        }
    }
    Ok(())
}

//! Reads rows of a vertex and its successors.

use super::document::Document;
use super::sections::add_endpoints;
use super::{filter_lines, networkx};
use crate::i18n::Message;
use crate::import::common::{GraphBuilder, InputFormat, content_lines};
use crate::import::graph_text::adjacency;
use crate::import::graph_text::directive::Keyword;
use crate::import::reader::{Choice, Reading, Support};

const FORMAT: InputFormat = InputFormat::AdjacencyList;

pub fn read(document: &Document) -> Vec<Reading> {
    if let Some((index, columns)) = document.find_header(|format| format == FORMAT) {
        let columns = columns.clone().with_continued_neighbours(document.table, index + 1);
        return vec![Reading::from_graph(FORMAT, document.read_records(&columns, *index))];
    } else if !document.allows_headerless(FORMAT) || networkx::is_edge_list(document.text) {
        return Vec::new();
    } else if let Some(reading) = read_state_space(document.text) {
        return vec![reading];
    }
    let support = adjacency::assess_resemblance(document.text);
    let support = support.or(document.source.is_requested(FORMAT).then_some(Support::Consistent));
    let Some(support) = support else { return Vec::new() };
    let read_list = |has_bare_pairs| {
        Reading::from_graph(FORMAT, adjacency::read(document.text, has_bare_pairs)).with_support(support)
    };
    if !adjacency::may_have_bare_pairs(document.text) {
        return vec![read_list(false)];
    }
    vec![
        read_list(true).with_choice(Choice::new("pairs", Message::new("import.table.pairs"))),
        read_list(false).with_choice(Choice::new("no_costs", Message::new("import.table.no_costs"))),
    ]
}

/// Reads a list whose rows all have a colon, below a line with the start and a line with the goals. Returns `None` if
/// `text` has another structure, as when the first line is a title.
fn read_state_space(text: &str) -> Option<Reading> {
    let has_colon = |(_, line): (usize, &str)| line.contains([':', '：']);
    let mut lines = content_lines(text);
    let [start, goals] = [lines.next()?, lines.next()?];
    if has_colon(start) || has_colon(goals) || !has_colon(lines.next()?) || !lines.all(has_colon) {
        return None;
    }
    let rows = filter_lines(text, &|line_number, _| line_number > goals.0);
    let result = match adjacency::read(&rows, false) {
        Ok(builder) if builder.find(start.1).is_none() || builder.graph.edges.is_empty() => return None,
        Err(_) if adjacency::assess_resemblance(&rows).is_none() => return None,
        result => result,
    };
    let add_start_and_goals = |mut builder: GraphBuilder| {
        add_endpoints(&mut builder, Keyword::Start, start)?;
        add_endpoints(&mut builder, Keyword::Goal, goals)?;
        Ok(builder)
    };
    Some(Reading::from_graph(FORMAT, result.and_then(add_start_and_goals)).with_support(Support::Confirmed))
}

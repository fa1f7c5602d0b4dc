//! Reads the output of networkx's `write_edgelist`, such as `A B {'weight': 3}`.

use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line, content_lines, looks_numeric,
    parse_cost, truncate_text,
};
use rustc_hash::FxHashSet;

const MAX_TITLE_COUNT: usize = 3;

/// Splits `line` into the text of its endpoints and the content of its attribute dictionary.
fn split_line(line: &str) -> Option<(&str, &str)> {
    let (endpoints, attributes) = line.trim_end_matches('"').strip_suffix('}')?.split_once('{')?;
    let is_dictionary = attributes.is_empty() || attributes.starts_with(['\'', '"']) && attributes.contains(':');
    is_dictionary.then_some((endpoints.trim_end_matches(['"', ' ', ',', ';', '\t']), attributes))
}

fn split_endpoints(text: &str) -> Option<[&str; 2]> {
    let separator = ['\t', ';', ','].into_iter().find(|&separator| text.contains(separator)).unwrap_or(' ');
    let mut names = text.split(separator).map(str::trim).filter(|name| !name.is_empty());
    let endpoints = [names.next()?, names.next()?];
    names.next().is_none().then_some(endpoints)
}

pub fn is_edge_list(text: &str) -> bool {
    let first_line = content_lines(text).take(MAX_TITLE_COUNT + 1).find_map(|(_, line)| split_line(line));
    first_line
        .is_some_and(|(endpoints, _)| !endpoints.contains(['"', ':']) && endpoints.contains([' ', ',', ';', '\t']))
}

pub fn read(text: &str) -> Result<GraphBuilder, ParseError> {
    let mut builder = GraphBuilder::new(InputFormat::EdgeList);
    let mut unused_keys = FxHashSet::default();
    let titles: Vec<(usize, &str)> = content_lines(text).take_while(|(_, line)| split_line(line).is_none()).collect();
    for (line_number, line) in content_lines(text).skip(titles.len()) {
        let mut read_line = || {
            let (endpoints, attributes) = split_line(line).ok_or(ParseErrorKind::InvalidStatement)?;
            let [from, to] =
                split_endpoints(endpoints).ok_or_else(|| ParseErrorKind::AmbiguousSpaces(endpoints.into()))?;
            let attributes: Vec<(&str, &str)> = attributes
                .split(',')
                .filter_map(|attribute| attribute.split_once(':'))
                .map(|(key, value)| (key.trim_matches([' ', '\'', '"']), value.trim_matches([' ', '\'', '"'])))
                .collect();
            let cost_index = find_cost(&attributes)?;
            for (index, &(key, _)) in attributes.iter().enumerate() {
                if Some(index) != cost_index && unused_keys.insert(key) {
                    builder.warnings.add_text(WarningKind::Unused, key);
                }
            }
            let cost = cost_index.map(|index| parse_cost(strip_numpy_type(attributes[index].1))).transpose()?;
            let endpoints = [builder.get_or_add_vertex(from)?, builder.get_or_add_vertex(to)?];
            builder.add_edge(endpoints, cost, false, line_number)
        };
        read_line().map_err(at_line(line_number))?;
    }
    for (line_number, title) in titles {
        if super::split_cells(title).take(2).any(|word| !looks_numeric(word) && builder.find(word).is_some()) {
            return Err(at_line(line_number)(ParseErrorKind::InvalidStatement));
        }
        builder.warnings.add_skipped_line(line_number, title);
    }
    Ok(builder)
}

/// Returns `3.0` for `np.float64(3.0)`, and any other `value` unchanged.
fn strip_numpy_type(value: &str) -> &str {
    value.strip_prefix("np.").and_then(|call| call.split_once('(')?.1.strip_suffix(')')).unwrap_or(value)
}

/// Returns the index of `weight`, or else of the only attribute that is named like a cost, or else of the only number.
fn find_cost(attributes: &[(&str, &str)]) -> Result<Option<usize>, ParseErrorKind> {
    type AttributePredicate = fn(&(&str, &str)) -> bool;
    let predicates: [AttributePredicate; 3] = [
        |&(key, _)| key == "weight",
        |&(key, _)| ColumnKind::from_name(key) == Some(ColumnKind::Cost),
        |&(_, value)| looks_numeric(value),
    ];
    for predicate in predicates {
        let mut indices = (0..attributes.len()).filter(|&index| predicate(&attributes[index]));
        match (indices.next(), indices.next()) {
            (Some(first), Some(second)) => {
                let message = Message::new("import.table.two_costs");
                let [first, second] = [first, second].map(|index| truncate_text(attributes[index].0));
                return Err(ParseErrorKind::FormatSpecific(message.with("first", first).with("second", second)));
            }
            (Some(index), None) => return Ok(Some(index)),
            (None, _) => {}
        }
    }
    Ok(None)
}

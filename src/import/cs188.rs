//! Reads a test case of the Berkeley CS188 search autograder: a graph, or a Pacman layout.

use super::common::{
    GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, Warnings, at_line, numbered_lines, parse_cost,
};
use super::maze::{GridRow, read_grid};
use super::reader::{Reader, Reading, Source};
use crate::i18n::Message;
use crate::search::Cost;

const BLOCK_QUOTE: &str = "\"\"\"";

/// `key: "value"`, or `key: """` with the lines up to the closing quotes.
struct Property<'a> {
    key: &'a str,
    line: usize,
    value: &'a str,
    /// The lines of a block that are not blank, with their numbers.
    block: Vec<(usize, &'a str)>,
}

fn create_error(line: usize, key: &'static str) -> ParseError {
    at_line(line)(ParseErrorKind::FormatSpecific(Message::new(key)))
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

/// Splits `key: value` into its trimmed parts.
fn split_property(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').map(|(key, value)| (key.trim(), value.trim()))
}

fn parse_properties(text: &str) -> Result<Vec<Property<'_>>, ParseError> {
    let mut properties = Vec::new();
    let mut lines = numbered_lines(text);
    while let Some((line, content)) = lines.find(|(_, content)| is_content(content)) {
        let (key, value) = split_property(content).ok_or_else(|| create_error(line, "import.cs188.property"))?;
        let mut block = Vec::new();
        let mut block_line = value.strip_prefix(BLOCK_QUOTE).map(|rest| (line, rest));
        while let Some((number, content)) = block_line {
            let last_content = content.trim_end().strip_suffix(BLOCK_QUOTE);
            block.push((number, last_content.unwrap_or(content)));
            block_line = match last_content {
                Some(_) => None,
                None => Some(lines.next().ok_or_else(|| at_line(line)(ParseErrorKind::UnexpectedEnd))?),
            };
        }
        block.retain(|(_, content)| !content.trim().is_empty());
        properties.push(Property { key, line, value: value.trim_matches('"'), block });
    }
    Ok(properties)
}

fn read_graph_line(builder: &mut GraphBuilder, line: usize, content: &str) -> Result<(), ParseErrorKind> {
    if let Some(("start_state", name)) = split_property(content) {
        let start = builder.get_or_add_vertex(name)?;
        return builder.add_start(start);
    }
    let (from, action, to, cost) = match content.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        [from, action, to] => (from, action, to, Cost::ONE),
        [from, action, to, cost] => (from, action, to, parse_cost(cost)?),
        _ => return Err(ParseErrorKind::FormatSpecific(Message::new("import.cs188.edge"))),
    };
    let endpoints = [builder.get_or_add_vertex(from)?, builder.get_or_add_vertex(to)?];
    builder.add_edge(endpoints, Some(cost), true, line)?;
    builder.set_action(builder.graph.edges.len() - 1, action)
}

fn read_graph(graph_lines: &[(usize, &str)], heuristic_lines: &[(usize, &str)]) -> Result<GraphBuilder, ParseError> {
    let is_comment = |content: &str| content.split_whitespace().next() == Some("#");
    let mut builder = GraphBuilder::new(InputFormat::Cs188);
    let mut goals = Vec::new();
    for &(line, content) in graph_lines.iter().filter(|(_, content)| !is_comment(content)) {
        match split_property(content) {
            Some(("goal_states", names)) => goals.extend(names.split_whitespace().map(|name| (line, name))),
            _ => read_graph_line(&mut builder, line, content).map_err(at_line(line))?,
        }
    }
    for (line, name) in goals {
        builder.get_or_add_vertex(name).and_then(|goal| builder.add_goal(goal)).map_err(at_line(line))?;
    }
    for &(line, content) in heuristic_lines.iter().filter(|(_, content)| !is_comment(content)) {
        let [name, h] = content.split_whitespace().take(3).collect::<Vec<_>>()[..] else {
            return Err(create_error(line, "import.cs188.heuristic"));
        };
        match builder.find(name) {
            Some(vertex) => parse_cost(h).and_then(|h| builder.set_h(vertex, h, line)).map_err(at_line(line))?,
            None => builder.warnings.add_text(WarningKind::UnknownVertex, name),
        }
    }
    builder.cost_source = Some(Message::new("import.origin.variable").with("name", "graph"));
    builder.h_source = Some(Message::new("import.origin.variable").with("name", "heuristic"));
    Ok(builder)
}

fn read_test_case(text: &str) -> Result<Vec<Reading>, ParseError> {
    let content_lines = numbered_lines(text).filter(|(_, content)| is_content(content));
    if content_lines.clone().next().is_some_and(|(_, content)| content.trim_start().starts_with("start_state")) {
        return Ok(vec![Reading::from_graph(InputFormat::Cs188, read_graph(&content_lines.collect::<Vec<_>>(), &[]))]);
    }
    let properties = parse_properties(text)?;
    let find = |key: &str| {
        let mut matching = properties.iter().filter(|property| property.key == key);
        match (matching.next(), matching.next()) {
            (_, Some(second)) => Err(at_line(second.line)(ParseErrorKind::Duplicate(key.into()))),
            (first, None) => Ok(first),
        }
    };
    if let Some(graph) = find("graph")? {
        let heuristic_lines = find("heuristic")?.map_or(&[][..], |heuristic| &heuristic.block);
        return Ok(vec![Reading::from_graph(InputFormat::Cs188, read_graph(&graph.block, heuristic_lines))]);
    }
    let layout = find("layout")?.filter(|layout| !layout.block.is_empty());
    let layout = layout.ok_or_else(|| ParseErrorKind::FormatSpecific(Message::new("import.cs188.no_problem")))?;
    if let Some(cost_function) = find("costFn")? {
        return Err(create_error(cost_function.line, "import.cs188.cost_function"));
    } else if let Some(class) =
        properties.iter().find(|property| property.key.ends_with("lass") && property.value.contains("Corner"))
    {
        return Err(at_line(class.line)(ParseErrorKind::Unsupported(class.value.into())));
    }
    let rows: Vec<GridRow> = layout.block.iter().map(|&(line, row)| (line, row.trim().chars().collect())).collect();
    Ok(read_grid(&rows, &Warnings::default(), true))
}

pub struct Cs188Reader;

impl Reader for Cs188Reader {
    fn has_signature(&self, text: &str) -> bool {
        let mut properties = text.lines().filter(|line| is_content(line)).map(split_property);
        match properties.next().flatten() {
            Some(("start_state", _)) => matches!(properties.next(), Some(Some(("goal_states", _)))),
            Some(("class", value)) if value.starts_with('"') => true,
            Some(("graph" | "layout", BLOCK_QUOTE)) => true,
            Some((key, value)) if value.starts_with('"') && key.chars().all(char::is_alphabetic) => {
                properties.any(|property| matches!(property, Some(("graph" | "layout", BLOCK_QUOTE))))
            }
            _ => false,
        }
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        read_test_case(source.text).unwrap_or_else(|error| vec![Reading::new(InputFormat::Cs188, Err(error))])
    }
}

//! Reads a Mermaid flowchart, by itself or in the code fences of a Markdown document.

mod parser;

use super::attributed::create_readings;
use super::common::{InputFormat, ParseErrorKind, Warnings, at_line};
use super::reader::{Choice, Content, Reader, Reading, Source, Support};
use super::{MAX_MARKUP_BYTES, check_size};
use crate::i18n::Message;

const DIRECTIONS: [&str; 5] = ["TB", "TD", "BT", "LR", "RL"];
/// The maximum number of a document's flowcharts that are offered.
const MAX_FLOWCHARTS: usize = 16;

/// The statements of one flowchart.
struct Flowchart<'a> {
    body: &'a str,
    first_line: usize,
}

/// Returns the flowchart in `text`, which begins on `first_line`, if there is a header after any front matter and comments.
fn parse_header(text: &str, first_line: usize, is_declared: bool) -> Option<Flowchart<'_>> {
    let mut rest = text.trim_start();
    if let Some(front_matter) = rest.strip_prefix("---\n") {
        rest = front_matter.split_once("---\n")?.1.trim_start();
    }
    while rest.starts_with("%%") {
        rest = rest.split_once(if rest.starts_with("%%{") { "}%%" } else { "\n" })?.1.trim_start();
    }
    let keyword = ["flowchart-elk", "flowchart", "graph"].into_iter().find(|keyword| rest.starts_with(keyword))?;
    let arguments = rest[keyword.len()..].trim_start_matches([' ', '\t']);
    let after_direction = DIRECTIONS.iter().find_map(|direction| arguments.strip_prefix(direction));
    let body = after_direction.unwrap_or(arguments);
    let has_terminator = body.starts_with(['\n', ';']) || after_direction.is_some() && body.starts_with([' ', '\t']);
    // `graph LR {` is DOT, and `graph` alone may be the title of a list of edges.
    let is_flowchart = has_terminator
        && !body.trim_start().starts_with('{')
        && (after_direction.is_some()
            || is_declared
            || keyword != "graph"
            || body.contains("-->|")
            || body.contains("---|"));
    is_flowchart
        .then(|| Flowchart { body, first_line: first_line + text[..text.len() - body.len()].matches('\n').count() })
}

/// Returns the flowcharts of `text`. Calls `visit_prose` with each line outside the code fences, and its number.
fn find_flowcharts<'a>(text: &'a str, visit_prose: &mut dyn FnMut(usize, &str)) -> Vec<Flowchart<'a>> {
    if let Some(flowchart) = parse_header(text, 1, false) {
        return vec![flowchart];
    } else if !text.contains("```") && !text.contains("~~~") {
        return Vec::new();
    }
    let mut flowcharts = Vec::new();
    // The byte offset and line number of the open fence's content, and whether its language is `mermaid`.
    let mut open_fence = None;
    let mut offset = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let language = ["```", "~~~"].iter().find_map(|fence| line.trim().strip_prefix(fence));
        match (language, open_fence) {
            (Some(language), None) => {
                open_fence = Some((offset + line.len(), number + 1, language.contains("mermaid")))
            }
            (Some(_), Some((start, first_line, is_declared))) => {
                flowcharts.extend(parse_header(&text[start..offset], first_line, is_declared));
                open_fence = None;
            }
            (None, None) if !line.trim().is_empty() => visit_prose(number, line.trim()),
            (None, _) => {}
        }
        offset += line.len();
    }
    flowcharts
        .extend(open_fence.and_then(|(start, line, is_declared)| parse_header(&text[start..], line, is_declared)));
    flowcharts
}

/// Returns `true` if a `line` of Markdown is a table row with a number, or gives an h value.
fn has_data(line: &str) -> bool {
    (line.starts_with('|') || line.contains("h(") && line.contains('='))
        && line.contains(|symbol: char| symbol.is_ascii_digit())
}

pub struct MermaidReader;

impl Reader for MermaidReader {
    fn has_signature(&self, text: &str) -> bool {
        !find_flowcharts(text, &mut |_, _| {}).is_empty()
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        if let Err(error) = check_size(source.text, MAX_MARKUP_BYTES) {
            return vec![Reading::new(InputFormat::Mermaid, Err(error.into()))];
        }
        let mut warnings = Warnings::default();
        let mut data_line = None;
        let flowcharts = find_flowcharts(source.text, &mut |number, line| {
            warnings.add_skipped_line(number, line);
            data_line = data_line.or(has_data(line).then_some(number));
        });
        if let Some(line) = data_line {
            let error = at_line(line)(ParseErrorKind::FormatSpecific(Message::new("import.mermaid.outside_data")));
            return vec![Reading::new(InputFormat::Mermaid, Err(error))];
        }
        let mut readings = Vec::new();
        for (number, flowchart) in (1..=MAX_FLOWCHARTS).zip(&flowcharts) {
            for mut reading in
                create_readings(InputFormat::Mermaid, parser::parse(flowchart.body, flowchart.first_line))
            {
                match &mut reading.content {
                    Ok(Content::Graph(builder)) => builder.warnings.append(&warnings),
                    // An error must not cause another flowchart to be used silently.
                    _ => reading.support = Support::Confirmed,
                }
                if flowcharts.len() > 1 {
                    let description = Message::new("import.mermaid.flowchart").with("line", flowchart.first_line);
                    reading = reading.with_choice(Choice::new(format!("flowchart:{number}"), description));
                }
                readings.push(reading);
            }
        }
        readings
    }
}

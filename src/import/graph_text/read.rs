//! Parses an entire text. Unambiguous edges are parsed first, because their vertices disambiguate the other lines.

use super::directive::Keyword;
use super::edge_line::{Entry, NameSet};
use super::header_detection::find_title_lines;
use super::lexer::{Line, LinkDirection, can_join, join_words, tokenize_line};
use super::{action_comment, directive, edge_line};
use crate::import::common::{GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line, numbered_lines};
use crate::problems::graph::MAX_VERTICES;
use crate::sort::CompactSort;

/// Parses `text`, with a warning for each title line that is skipped.
pub fn parse(text: &str) -> Result<GraphBuilder, ParseError> {
    let mut builder = GraphBuilder::new(InputFormat::EdgeList);
    let titles = find_title_lines(text);
    for &(line_number, line) in &titles {
        builder.warnings.add_skipped_line(line_number, line);
    }
    let lines = numbered_lines(text).filter(|line| !titles.contains(line));
    let Statements { mut entries, directives, .. } = Statements::parse(lines)?;
    entries.compact_sort_by_key(|&(line_number, _)| line_number);
    for (line_number, entry) in entries {
        add_entry(&mut builder, entry, line_number).map_err(at_line(line_number))?;
    }
    action_comment::read_actions(&mut builder, text)?;
    let is_h_table =
        builder.graph.vertices.is_empty() && directives.iter().all(|(_, keyword, _)| *keyword == Keyword::H);
    for (line_number, keyword, line) in directives {
        if is_h_table {
            builder.format = InputFormat::H;
            add_h_table_vertices(&mut builder, &line).map_err(at_line(line_number))?;
        }
        apply_directive(&mut builder, keyword, &line, line_number).map_err(at_line(line_number))?;
    }
    Ok(builder)
}

/// The statements of a text, each with its line number.
#[derive(Default)]
struct Statements<'a> {
    entries: Vec<(usize, Entry)>,
    directives: Vec<(usize, Keyword, Line<'a>)>,
    vertices: NameSet,
}

impl<'a> Statements<'a> {
    fn parse(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Statements<'a>, ParseError> {
        let mut statements = Statements::default();
        let mut hyphenated = Vec::new();
        let mut keyword_lines = Vec::new();
        for (line_number, text) in lines {
            let line = tokenize_line(text).map_err(at_line(line_number))?;
            match Keyword::from_line(&line) {
                Some(keyword) => keyword_lines.push((line_number, keyword, line)),
                None if line.words.is_empty() => {}
                None if edge_line::is_hyphenated(&line) => hyphenated.push((line_number, line)),
                None => match edge_line::parse_letter_pairs(&line) {
                    Some(edges) => edges.into_iter().try_for_each(|edge| statements.add(line_number, edge))?,
                    None => statements.add(line_number, edge_line::parse_entry(&line))?,
                },
            }
        }
        // All lines of a pass are classified before any is added, so that their order does not matter.
        let edges = hyphenated
            .iter()
            .map(|(line_number, line)| (*line_number, edge_line::parse_hyphenated(line, &statements.vertices)));
        for (line_number, entry) in edges.collect::<Vec<_>>() {
            statements.add(line_number, entry)?;
        }
        // Two passes, because `start A 3` reveals a vertex called `start`, to which `start B` may refer.
        for _ in 0..2 {
            let is_vertex = |(_, keyword, line): &(usize, Keyword, Line)| keyword.is_vertex(line, &statements.vertices);
            let results: Vec<_> = keyword_lines.iter().map(is_vertex).collect();
            for ((line_number, keyword, line), is_vertex) in std::mem::take(&mut keyword_lines).into_iter().zip(results)
            {
                if is_vertex.map_err(at_line(line_number))? {
                    statements.add(line_number, edge_line::parse_entry(&line))?;
                } else {
                    keyword_lines.push((line_number, keyword, line));
                }
            }
        }
        Ok(Statements { directives: keyword_lines, ..statements })
    }

    fn add(&mut self, line_number: usize, entry: Result<Entry, ParseErrorKind>) -> Result<(), ParseError> {
        let entry = entry.map_err(at_line(line_number))?;
        for name in entry.names() {
            if !self.vertices.contains(name) {
                self.vertices.insert(name.clone());
            }
        }
        if self.vertices.len() > MAX_VERTICES {
            return Err(at_line(line_number)(ParseErrorKind::TooManyVertices));
        }
        self.entries.push((line_number, entry));
        Ok(())
    }
}

fn add_entry(builder: &mut GraphBuilder, entry: Entry, line_number: usize) -> Result<(), ParseErrorKind> {
    match entry {
        Entry::Vertex(name) => {
            builder.get_or_add_vertex(&name)?;
            Ok(())
        }
        Entry::Edge { endpoints: [left, right], cost, direction } => {
            let (left, right) = (builder.get_or_add_vertex(&left)?, builder.get_or_add_vertex(&right)?);
            let endpoints = if direction == LinkDirection::Backward { [right, left] } else { [left, right] };
            builder.add_edge(endpoints, cost, direction != LinkDirection::Both, line_number)
        }
    }
}

/// Adds the vertices named in an h `line`, for a text that has no edges.
fn add_h_table_vertices(builder: &mut GraphBuilder, line: &Line) -> Result<(), ParseErrorKind> {
    let fields = line.words[1..].chunk_by(|first, second| can_join(first, second) && !second.is_numeric());
    let fields: Vec<_> = fields.collect();
    for pair in fields.windows(2).filter(|pair| !pair[0][0].is_numeric() && pair[1][0].is_numeric()) {
        builder.get_or_add_vertex(&join_words(pair[0]))?;
    }
    Ok(())
}

pub fn apply_directive(
    builder: &mut GraphBuilder,
    keyword: Keyword,
    line: &Line,
    line_number: usize,
) -> Result<(), ParseErrorKind> {
    let words = &line.words[1..];
    let find = |name: &str| builder.find(name);
    match keyword {
        Keyword::Start => {
            directive::parse_vertex_list(words, find)?.into_iter().try_for_each(|id| builder.add_start(id))
        }
        Keyword::Goal => directive::parse_vertex_list(words, find)?.into_iter().try_for_each(|id| builder.add_goal(id)),
        Keyword::H => directive::parse_h_values(words, find)?
            .into_iter()
            .try_for_each(|(id, h)| builder.set_h(id, h, line_number)),
    }
}

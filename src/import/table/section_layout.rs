//! Finds the sections of a file by their titles, their headers, their counts or the shape of their rows.

use super::columns::{Columns, MAX_TITLE_LINES};
use super::document::parse_directive;
use super::split_cells;
use super::tokenizer::Table;
use crate::import::common::{InputFormat, content_lines, fold_name, looks_numeric, numbered_lines};
use crate::import::graph_text::adjacency::assess_resemblance;
use crate::import::graph_text::directive::Keyword;
use crate::import::graph_text::lexer::{can_join, tokenize_line};
use crate::problems::text_input::{is_comment, normalize_char, parse_u32};
use rustc_hash::FxHashSet;

const MAX_SECTION_COUNT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    /// Names, each alone or with h, with coordinates, or with both.
    Vertices,
    H,
    Edges,
    Arcs,
    Endpoints(Keyword),
}

const TITLES: [(SectionKind, &str); 6] = [
    (
        SectionKind::Vertices,
        "nodes vertices vertexes cities towns states locations coordinates coords positions nodelist 节点 结点 顶点 城市 坐标 节点坐标 城市坐标 节点列表",
    ),
    (
        SectionKind::H,
        "heuristic heuristics heuristicvalues hvalues h(n) estimates 启发值 启发式 启发函数 启发函数值 估计值 h值 直线距离",
    ),
    (
        SectionKind::Edges,
        "edges roads links connections distances edgelist undirectededges 边 道路 路径 距离 边列表 无向边 邻接表 邻接矩阵",
    ),
    (SectionKind::Arcs, "arcs directededges transitions 弧 有向边"),
    (
        SectionKind::Endpoints(Keyword::Start),
        "origin source start startnode startstate startcity initial initialstate 起点 起始节点 初始状态 出发点",
    ),
    (
        SectionKind::Endpoints(Keyword::Goal),
        "destination destinations target targets goal goals goalnode goalnodes goalstate goalstates goalcity 终点 目标 目标节点 目标状态 目的地",
    ),
];

pub struct Section<'a> {
    pub kind: SectionKind,
    /// Each row with its line number.
    pub rows: Vec<(usize, &'a str)>,
}

impl Section<'_> {
    pub fn is_graph(&self) -> bool {
        matches!(self.kind, SectionKind::Edges | SectionKind::Arcs)
    }

    /// Returns `true` if every row has one name and then `value_count` numbers.
    fn has_row_values(&self, value_count: usize) -> bool {
        self.rows.iter().all(|(_, line)| count_row_values(line) == Some(value_count))
    }
}

pub struct SectionLayout<'a> {
    pub sections: Vec<Section<'a>>,
    /// The numbers of the lines above the first section, which are skipped.
    pub prose_lines: Vec<usize>,
    /// Whether only the shape of the rows shows the sections.
    pub is_inferred: bool,
}

/// Parses a title such as `Nodes:`, `[edges]`, `*Vertices 4` or `Origin: 1`. Returns the text after any colon too.
fn parse_title(line: &str) -> Option<(SectionKind, &str)> {
    let (label, rest) = line.split_once([':', '：', '=']).unwrap_or((line, ""));
    let is_decoration = |c: char| c.is_whitespace() || "#/%*[]【】-,;".contains(c);
    let label = label.trim_matches(is_decoration);
    let label = if line.starts_with('*') { label.trim_end_matches(|c: char| c.is_ascii_digit()) } else { label };
    if !(3..=60).contains(&label.len()) || label.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let label = if label == "h(n)" { label } else { label.split(['(', '（']).next()? };
    let label = fold_name(label).replace('_', "");
    let &(kind, _) =
        TITLES.iter().find(|(_, words)| words.contains(&label) && words.split(' ').any(|word| word == label))?;
    Some((kind, rest.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '='))))
}

/// Returns the kind of section that `line` is the header of.
fn parse_header(line: &str) -> Option<SectionKind> {
    let table = Table::parse(line);
    let row = table.rows(0).next().filter(|row| row.cells().any(|cell| cell.len() > 1))?;
    Some(match Columns::from_header(row, None)?.input_format()? {
        InputFormat::H => SectionKind::H,
        InputFormat::Positions => SectionKind::Vertices,
        _ => SectionKind::Edges,
    })
}

fn has_digit(line: &str) -> bool {
    line.chars().any(|c| normalize_char(c).is_ascii_digit())
}

/// Returns the number of values in `line` if it has one name and then only numbers.
fn count_row_values(line: &str) -> Option<usize> {
    let line = tokenize_line(line).ok().filter(|line| !line.has_connector())?;
    let (name, values) = line.words.split_at(line.words.iter().position(|word| word.is_numeric())?);
    let is_one_name = name.len() == 1
        || name.len() > 1 && name.windows(2).all(|pair| can_join(&pair[0], &pair[1])) && values.len() == 2;
    (is_one_name && values.iter().all(|word| word.is_numeric())).then_some(values.len())
}

impl<'a> SectionLayout<'a> {
    /// Returns the layout of `text` if it has a section of edges and another one.
    pub fn find(text: &'a str) -> Option<SectionLayout<'a>> {
        let is_complete = |layout: &SectionLayout| {
            let has_rows = |is_graph| {
                layout.sections.iter().any(|section| section.is_graph() == is_graph && !section.rows.is_empty())
            };
            has_rows(true)
                && (has_rows(false) || layout.sections.iter().any(|section| section.kind == SectionKind::Arcs))
        };
        let finders: [fn(&'a str) -> Option<SectionLayout<'a>>; 4] =
            [Self::find_by_titles, Self::find_by_counts, Self::find_counted_blocks, Self::find_by_shape];
        finders.iter().find_map(|find| find(text).filter(is_complete))
    }

    fn find_by_titles(text: &'a str) -> Option<SectionLayout<'a>> {
        let lines = numbered_lines(text)
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| split_cells(line).next().is_some());
        let titles: Vec<(usize, &str, SectionKind, &str)> = lines
            .clone()
            .filter_map(|(number, line)| parse_title(line).map(|(kind, rest)| (number, line, kind, rest)))
            .filter(|title| parse_directive(title.1).is_none())
            .take(MAX_SECTION_COUNT + 1)
            .collect();
        let has_graph_title = titles.iter().any(|title| matches!(title.2, SectionKind::Edges | SectionKind::Arcs));
        // Without a title over the edges, `source: A, B` and `goal:` may be rows of an adjacency list.
        let allows_endpoints = has_graph_title || !titles.is_empty() && assess_resemblance(text).is_none();
        let mut layout = SectionLayout {
            sections: vec![Section { kind: SectionKind::Edges, rows: Vec::new() }],
            prose_lines: Vec::new(),
            is_inferred: false,
        };
        let mut titles = titles.into_iter().peekable();
        let mut follows_number = false;
        for (index, (number, line)) in lines.enumerate() {
            let title = titles.next_if(|title| title.0 == number).filter(|&(_, _, kind, rest)| match kind {
                SectionKind::Endpoints(_) => {
                    allows_endpoints
                        && !is_comment(line)
                        && (has_graph_title || !rest.is_empty() || !line.ends_with([':', '：']))
                }
                SectionKind::H if is_comment(line) => has_graph_title || rest.is_empty(),
                _ if is_comment(line) => has_graph_title,
                SectionKind::Vertices if has_graph_title => true,
                _ => rest.is_empty() || parse_u32(rest).is_some(),
            });
            if let Some((_, _, kind, rest)) = title {
                let is_count = !matches!(kind, SectionKind::Endpoints(_)) && parse_u32(rest).is_some();
                let has_row = !rest.is_empty() && !is_count && !is_comment(line);
                layout.sections.push(Section { kind, rows: has_row.then_some((number, rest)).into_iter().collect() });
                if has_row && matches!(kind, SectionKind::Endpoints(_)) {
                    layout.sections.push(Section { kind: SectionKind::Edges, rows: Vec::new() });
                }
            } else if !is_comment(line) && parse_directive(line).is_none() {
                let has_number = has_digit(line);
                let current = layout.sections.last()?;
                let may_be_header = (follows_number || index < MAX_TITLE_LINES) && !has_number;
                let ends_endpoints = matches!(current.kind, SectionKind::Endpoints(_))
                    && !current.rows.is_empty()
                    && split_cells(line).nth(1).is_some();
                match may_be_header.then(|| parse_header(line)).flatten() {
                    Some(SectionKind::Edges) if current.is_graph() => {}
                    Some(kind) => layout.sections.push(Section { kind, rows: Vec::new() }),
                    None if ends_endpoints => {
                        layout.sections.push(Section { kind: SectionKind::Edges, rows: Vec::new() })
                    }
                    None => {}
                }
                layout.sections.last_mut()?.rows.push((number, line));
                follows_number = has_number;
            }
            if layout.sections.len() > MAX_SECTION_COUNT {
                return None;
            }
        }
        // Rows of `name x y` above the title of the edges are the vertices.
        if has_graph_title && layout.sections[0].rows.len() > 1 && layout.sections[0].has_row_values(2) {
            layout.sections[0].kind = SectionKind::Vertices;
        }
        // Prose above the first section is the title of the file.
        let is_prose = |section: &Section| {
            section.rows.len() <= 3
                && section.rows.iter().all(|(_, line)| {
                    !line.contains([',', ';', '\t', '>'])
                        && count_row_values(line).is_none()
                        && split_cells(line).skip(2).all(|cell| !looks_numeric(cell))
                })
        };
        let has_later_graph = layout.sections[1..].iter().any(|section| section.is_graph() && !section.rows.is_empty());
        let is_lone_table = layout.sections.len() == 2
            && layout.sections[0].rows.len() <= 2
            && layout.sections[0]
                .rows
                .iter()
                .all(|(_, line)| split_cells(line).skip(2).all(|cell| !looks_numeric(cell)));
        if has_later_graph && is_prose(&layout.sections[0]) || is_lone_table && !has_graph_title {
            layout.prose_lines.extend(layout.sections.remove(0).rows.iter().map(|row| row.0));
        }
        Some(layout)
    }

    /// Finds `n` rows of vertices and `m` rows of edges, below `n m` or each below its count.
    fn find_by_counts(text: &'a str) -> Option<SectionLayout<'a>> {
        let parse_counts = |line: &str| {
            split_cells(line).take(3).map(|cell| Some(parse_u32(cell)? as usize)).collect::<Option<Vec<_>>>()
        };
        let counts = parse_counts(content_lines(text).next()?.1)
            .filter(|counts| (1..=2).contains(&counts.len()) && counts[0] > 1)?;
        let lines: Vec<(usize, &str)> = content_lines(text).collect();
        let (vertex_rows, rest) = lines[1..].split_at_checked(counts[0])?;
        let (edge_count, edge_rows) = match counts[..] {
            [_, edge_count] => (edge_count, rest),
            _ => (parse_u32(rest.first()?.1)? as usize, &rest[1..]),
        };
        let keys: FxHashSet<&str> = vertex_rows.iter().filter_map(|(_, line)| split_cells(line).next()).collect();
        let is_vertex_row = |&(_, line): &(usize, &str)| match parse_counts(line) {
            Some(numbers) => numbers.len() == 3 && numbers[0] <= counts[0],
            None => split_cells(line).skip(1).all(looks_numeric),
        };
        let is_edge_row = |&(_, line): &(usize, &str)| split_cells(line).next().is_some_and(|name| keys.contains(name));
        if edge_rows.len() != edge_count
            || keys.len() != counts[0]
            || !vertex_rows.iter().all(is_vertex_row)
            || !edge_rows.iter().any(is_edge_row)
        {
            return None;
        }
        let sections = vec![
            Section { kind: SectionKind::Vertices, rows: vertex_rows.into() },
            Section { kind: SectionKind::Edges, rows: edge_rows.into() },
        ];
        Some(SectionLayout { sections, prose_lines: Vec::new(), is_inferred: false })
    }

    /// Finds blocks of named edges, h values or positions, each below the count of its rows. The first block needs no
    /// count. It may instead be a line with the start and one with the goal, below an optional title.
    fn find_counted_blocks(text: &'a str) -> Option<SectionLayout<'a>> {
        let mut blocks = vec![(None, Vec::new())];
        for (number, line) in content_lines(text) {
            match parse_u32(line.trim()) {
                Some(count) if blocks.len() < MAX_SECTION_COUNT => blocks.push((Some(count as usize), Vec::new())),
                _ if looks_numeric(split_cells(line).next()?) => return None,
                _ => blocks.last_mut()?.1.push((number, line)),
            }
        }
        if blocks.len() == 1 || blocks.iter().any(|(count, rows)| count.is_some_and(|count| count != rows.len())) {
            return None;
        }
        let mut layout = SectionLayout { sections: Vec::new(), prose_lines: Vec::new(), is_inferred: false };
        let is_endpoint = |(_, name): (usize, &str)| {
            let mut rows = blocks[1..].iter().flat_map(|(_, rows)| rows);
            rows.any(|(_, line)| split_cells(line).take(2).any(|cell| cell == name.trim()))
        };
        if let [ref titles @ .., start, goal] = blocks[0].1[..]
            && titles.iter().all(|&title| titles.len() == 1 && !is_endpoint(title))
            && titles.iter().all(|(_, title)| split_cells(title).count() == 1)
            && is_endpoint(start)
            && is_endpoint(goal)
        {
            layout.prose_lines.extend(titles.iter().map(|title| title.0));
            for (keyword, row) in [(Keyword::Start, start), (Keyword::Goal, goal)] {
                layout.sections.push(Section { kind: SectionKind::Endpoints(keyword), rows: vec![row] });
            }
            blocks.remove(0);
        }
        for (_, rows) in blocks.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            let mut section = Section { kind: SectionKind::Edges, rows };
            if section.has_row_values(1) {
                section.kind = SectionKind::H;
            } else if section.has_row_values(2) {
                section.kind = SectionKind::Vertices;
            } else if layout.sections.iter().any(Section::is_graph)
                || section.rows.iter().any(|(_, line)| split_cells(line).count() < 2 || parse_directive(line).is_some())
            {
                return None;
            }
            layout.sections.push(section);
        }
        Some(layout)
    }

    /// Finds runs of `name x y` or `name h` rows before or after the edges.
    fn find_by_shape(text: &'a str) -> Option<SectionLayout<'a>> {
        let lines = content_lines(text)
            .filter(|(_, line)| split_cells(line).next().is_some() && parse_directive(line).is_none());
        let mut outer_lines = lines.clone().take(MAX_TITLE_LINES).chain(lines.clone().last());
        if !outer_lines.any(|(_, line)| count_row_values(line).is_some()) {
            return Self::find_numbered_blocks(text);
        }
        type NumberedLines<'a> = Vec<(usize, &'a str)>;
        let mut runs: Vec<(Option<usize>, NumberedLines)> = Vec::new();
        for (number, line) in lines {
            let value_count = count_row_values(line);
            match runs.last_mut() {
                Some((run_value_count, rows)) if *run_value_count == value_count => rows.push((number, line)),
                _ => runs.push((value_count, vec![(number, line)])),
            }
            if runs.len() > MAX_SECTION_COUNT {
                return None;
            }
        }
        let mut layout = SectionLayout { sections: Vec::new(), prose_lines: Vec::new(), is_inferred: true };
        let has_title = runs.len() > 2
            && runs[0].0.is_none()
            && runs[0].1.len() <= 2
            && runs[2..].iter().any(|run| run.0.is_none());
        for (index, (value_count, rows)) in runs.into_iter().enumerate() {
            // A row of an adjacency list with h has a number in its second cell, and may have nothing after it.
            let has_h = |(_, line): &(usize, &str)| {
                split_cells(line).nth(1).is_some_and(looks_numeric) && split_cells(line).nth(2).is_some()
            };
            let kind = match value_count {
                None if has_title
                    && index == 0
                    && !rows.iter().any(|(_, line)| split_cells(line).skip(2).any(looks_numeric)) =>
                {
                    layout.prose_lines.extend(rows.iter().map(|row| row.0));
                    continue;
                }
                // A number below the edges is a count that does not match, and not a vertex.
                None if rows.last().is_some_and(|(_, line)| parse_u32(line.trim()).is_some()) => return None,
                None if !rows.iter().any(has_h)
                    && !layout.sections.iter().any(Section::is_graph)
                    && (rows.len() > 2 || rows.iter().any(|row| has_digit(row.1))) =>
                {
                    SectionKind::Edges
                }
                Some(1) if rows.len() > 1 => SectionKind::H,
                Some(2) if rows.len() > 1 => SectionKind::Vertices,
                _ => return None,
            };
            layout.sections.push(Section { kind, rows });
        }
        Some(layout)
    }

    /// Finds rows of `number x y` that count up from 0 or 1, above edges between those numbers only.
    fn find_numbered_blocks(text: &'a str) -> Option<SectionLayout<'a>> {
        let parse_cell = |line: &str, column: usize| parse_u32(split_cells(line).nth(column)?);
        let lines = content_lines(text).filter(|(_, line)| split_cells(line).next().is_some());
        let first = parse_cell(lines.clone().next()?.1, 0).filter(|&first| first <= 1)?;
        let is_vertex_row = |&((_, line), number): &((usize, &str), u32)| {
            parse_cell(line, 0) == Some(number) && split_cells(line).count() == 3
        };
        let vertex_rows: Vec<(usize, &str)> =
            lines.clone().zip(first..).take_while(is_vertex_row).map(|(row, _)| row).collect();
        let numbers = first..first + vertex_rows.len() as u32;
        let is_edge = |(_, line): (usize, &str)| {
            (0..2).all(|column| parse_cell(line, column).is_some_and(|number| numbers.contains(&number)))
        };
        let edge_rows = lines.skip(vertex_rows.len());
        let has_gap = edge_rows.clone().next()?.0 > vertex_rows.last()?.0 + 1;
        let outside_count = vertex_rows.iter().filter(|&&row| !is_edge(row)).count();
        if vertex_rows.len() < 3
            || outside_count < if has_gap { 1 } else { vertex_rows.len().div_ceil(2) }
            || !edge_rows.clone().all(is_edge)
        {
            return None;
        }
        let sections = vec![
            Section { kind: SectionKind::Vertices, rows: vertex_rows },
            Section { kind: SectionKind::Edges, rows: edge_rows.collect() },
        ];
        Some(SectionLayout { sections, prose_lines: Vec::new(), is_inferred: true })
    }
}

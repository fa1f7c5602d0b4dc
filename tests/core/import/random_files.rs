//! Random graphs, written in every format with titles, count lines and comments, read back as the same graph or are
//! refused. They never become another graph.

use super::*;
use crate::generators::Random;

/// `(from, to, cost)`.
type Arc = (String, String, String);

const NAME_SETS: [[&str; 8]; 5] = [
    ["S", "A", "B", "C", "D", "E", "F", "G"],
    ["mill", "ford", "weir", "dam", "keep", "quay", "loft", "kiln"],
    ["北京", "天津", "济南", "郑州", "武汉", "南京", "上海", "西安"],
    ["0", "1", "2", "3", "4", "5", "6", "7"],
    ["1", "2", "3", "4", "5", "6", "7", "8"],
];
const TITLES: [&str; 4] = ["Road network", "Homework 2: uniform cost search", "第二次作业", "Graph for lab 3"];

/// A connected graph with no loops and at most one edge between two vertices.
struct SampleGraph {
    names: &'static [&'static str],
    /// `(from, to, cost)`, with vertex indices.
    edges: Vec<(usize, usize, usize)>,
    is_directed: bool,
}

impl SampleGraph {
    fn generate(random: &mut Random, format: &FileFormat) -> SampleGraph {
        let vertex_count = 3 + random.below(6);
        let name_set = if format.needs_indices { 3 } else { random.below(NAME_SETS.len()) };
        let max_cost = random.pick(&[3, 9, 500]);
        let mut edges = Vec::new();
        for second in 1..vertex_count {
            let parent = random.below(second);
            for first in 0..second {
                if first == parent || random.one_in(3) {
                    let (from, to) = if random.one_in(3) { (second, first) } else { (first, second) };
                    edges.push((from, to, 1 + random.below(max_cost)));
                }
            }
        }
        let is_directed = format.fixed_direction.unwrap_or(random.one_in(2));
        SampleGraph { names: &NAME_SETS[name_set][..vertex_count], edges: random.shuffled(edges), is_directed }
    }

    /// Returns `(to, cost)` for each successor of `vertex`.
    fn list_successors(&self, vertex: usize) -> Vec<(usize, usize)> {
        let forward = self.edges.iter().filter(|edge| edge.0 == vertex).map(|edge| (edge.1, edge.2));
        let backward = self.edges.iter().filter(|edge| edge.1 == vertex && !self.is_directed);
        forward.chain(backward.map(|edge| (edge.0, edge.2))).collect()
    }

    fn list_arcs(&self) -> Vec<Arc> {
        let mut arcs = Vec::new();
        for (from, name) in self.names.iter().enumerate() {
            for (to, cost) in self.list_successors(from) {
                arcs.push((name.to_string(), self.names[to].to_string(), cost.to_string()));
            }
        }
        arcs.sort();
        arcs
    }

    fn format_edges(&self, format_edge: impl Fn(&str, &str, usize) -> String) -> Vec<String> {
        self.edges.iter().map(|&(from, to, cost)| format_edge(self.names[from], self.names[to], cost)).collect()
    }

    /// Returns each vertex's name and its formatted successors, joined by `separator`.
    fn format_successors(
        &self,
        separator: &str,
        format_successor: impl Fn(&str, usize) -> String,
    ) -> Vec<(&str, String)> {
        let format_vertex = |vertex| {
            let successors =
                self.list_successors(vertex).into_iter().map(|(to, cost)| format_successor(self.names[to], cost));
            (self.names[vertex], successors.collect::<Vec<_>>().join(separator))
        };
        (0..self.names.len()).map(format_vertex).collect()
    }

    fn format_matrix_rows(&self, separator: &str, no_edge: &str) -> Vec<String> {
        let format_row = |vertex| {
            let mut cells = vec![no_edge.to_string(); self.names.len()];
            cells[vertex] = "0".into();
            for (to, cost) in self.list_successors(vertex) {
                cells[to] = cost.to_string();
            }
            cells.join(separator)
        };
        (0..self.names.len()).map(format_row).collect()
    }
}

struct FileFormat {
    name: &'static str,
    write: fn(&SampleGraph, &mut Random) -> Vec<String>,
    /// The prefix of a comment line, if the format has one.
    comment: Option<&'static str>,
    allows_title: bool,
    /// Whether every graph in this format is directed or undirected. `None` if it can express both.
    fixed_direction: Option<bool>,
    /// Whether the vertices must be called 0, 1, 2 and so on.
    needs_indices: bool,
}

impl FileFormat {
    const fn new(
        name: &'static str,
        comment: Option<&'static str>,
        write: fn(&SampleGraph, &mut Random) -> Vec<String>,
    ) -> FileFormat {
        FileFormat { name, write, comment, allows_title: false, fixed_direction: None, needs_indices: false }
    }

    const fn rows(name: &'static str, write: fn(&SampleGraph, &mut Random) -> Vec<String>) -> FileFormat {
        FileFormat { allows_title: true, ..FileFormat::new(name, Some("#"), write) }
    }
}

fn enclose(first: impl Into<String>, mut lines: Vec<String>, last: &str) -> Vec<String> {
    lines.insert(0, first.into());
    lines.push(last.into());
    lines
}

fn write_edge_list(graph: &SampleGraph, random: &mut Random) -> Vec<String> {
    let separator = random.pick(&[" ", ",", ", ", ";", "\t"]);
    let mut lines = graph.format_edges(|from, to, cost| format!("{from}{separator}{to}{separator}{cost}"));
    let (vertex_count, edge_count) = (graph.names.len(), graph.edges.len());
    match random.below(5) {
        0 => lines.insert(0, ["from", "to", "cost"].join(separator)),
        1 => lines.insert(0, edge_count.to_string()),
        2 => lines.insert(0, format!("{vertex_count}{separator}{edge_count}")),
        3 => lines.insert(0, vertex_count.to_string()),
        _ => {}
    }
    lines
}

fn write_both_directions(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    graph.list_arcs().into_iter().map(|(from, to, cost)| format!("{from},{to},{cost}")).collect()
}

fn write_arrows(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    graph.format_edges(|from, to, cost| format!("{from} -> {to} {cost}"))
}

fn write_adjacency_list(graph: &SampleGraph, random: &mut Random) -> Vec<String> {
    let rows = if random.one_in(2) {
        graph.format_successors(", ", |to, cost| format!("{to} {cost}"))
    } else {
        graph.format_successors(", ", |to, cost| format!("{to}({cost})"))
    };
    rows.into_iter().map(|(name, successors)| format!("{name}: {successors}")).collect()
}

fn write_named_matrix(graph: &SampleGraph, random: &mut Random) -> Vec<String> {
    let rows = graph.format_matrix_rows(",", random.pick(&["0", "-1", "inf"]));
    let rows = graph.names.iter().zip(rows).map(|(name, row)| format!("{name},{row}"));
    enclose(format!(",{}", graph.names.join(",")), rows.collect(), "")
}

fn write_bare_matrix(graph: &SampleGraph, random: &mut Random) -> Vec<String> {
    let rows = graph.format_matrix_rows(" ", random.pick(&["0", "-1", "inf"]));
    if random.one_in(2) { enclose(graph.names.len().to_string(), rows, "") } else { rows }
}

fn write_networkx_edge_list(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    graph.format_edges(|from, to, cost| format!("{from} {to} {{'weight': {cost}}}"))
}

fn write_dictionary(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let rows = graph.format_successors(", ", |to, cost| format!("'{to}': {cost}"));
    let rows = rows.into_iter().map(|(name, successors)| format!("    '{name}': {{{successors}}},"));
    enclose("import heapq\ngraph = {", rows.collect(), "}\nprint(len(graph))")
}

fn write_edge_calls(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let calls = graph.format_edges(|from, to, cost| format!("net.add_edge('{from}', '{to}', weight={cost})"));
    enclose(
        format!("import networkx as nx\nnet = nx.{}()", if graph.is_directed { "DiGraph" } else { "Graph" }),
        calls,
        "",
    )
}

fn write_notebook(graph: &SampleGraph, random: &mut Random) -> Vec<String> {
    let cell = serde_json::json!({"cell_type": "code", "source": write_dictionary(graph, random).join("\n")});
    vec![serde_json::json!({"cells": [cell], "nbformat": 4}).to_string()]
}

fn write_node_link(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let nodes: Vec<_> = graph.names.iter().map(|name| serde_json::json!({"name": name})).collect();
    let to_link = |(source, target, value): &(usize, usize, usize)| serde_json::json!({"source": source, "target": target, "value": value});
    let links: Vec<_> = graph.edges.iter().map(to_link).collect();
    vec![serde_json::json!({"directed": graph.is_directed, "nodes": nodes, "links": links}).to_string()]
}

fn write_brace_matrix(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let rows = graph.format_matrix_rows(", ", "INF").into_iter().map(|row| format!("    {{{row}}},"));
    enclose(format!("#define INF 0x3f3f3f3f\nint graph[{0}][{0}] = {{", graph.names.len()), rows.collect(), "};")
}

fn write_dot(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let (keyword, operator) = if graph.is_directed { ("digraph", "->") } else { ("graph", "--") };
    let edges = graph.format_edges(|from, to, cost| format!("\"{from}\" {operator} \"{to}\" [label={cost}];"));
    enclose(format!("{keyword} {{"), edges, "}")
}

fn write_graphml(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let mut lines: Vec<String> = graph.names.iter().map(|name| format!("<node id=\"{name}\"/>")).collect();
    lines.extend(graph.format_edges(|from, to, cost| {
        format!("<edge source=\"{from}\" target=\"{to}\"><data key=\"w\">{cost}</data></edge>")
    }));
    let direction = if graph.is_directed { "directed" } else { "undirected" };
    let key = "<key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"int\"/>";
    enclose(format!("<graphml>\n{key}\n<graph edgedefault=\"{direction}\">"), lines, "</graph></graphml>")
}

fn write_mermaid(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let link = if graph.is_directed { "-->" } else { "---" };
    enclose("graph LR", graph.format_edges(|from, to, cost| format!("    {from} {link}|{cost}| {to}")), "")
}

fn write_prolog(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let mut facts = graph.format_edges(|from, to, cost| format!("arc('{from}', '{to}', {cost})."));
    if !graph.is_directed {
        facts.push("move(X, Y, C) :- arc(X, Y, C).\nmove(X, Y, C) :- arc(Y, X, C).".into());
    }
    facts
}

fn write_cs188(graph: &SampleGraph, _: &mut Random) -> Vec<String> {
    let header = format!("graph: \"\"\"\nstart_state: {}\ngoal_states: {}", graph.names[0], graph.names[2]);
    let edges = graph.format_edges(|from, to, cost| format!("{from} to_{to} {to} {cost}.0")).join("\n");
    vec!["class: \"GraphSearchTest\"".into(), format!("{header}\n{edges}\n\"\"\"")]
}

const FORMATS: [FileFormat; 17] = [
    FileFormat { fixed_direction: Some(false), ..FileFormat::rows("edge list", write_edge_list) },
    FileFormat { fixed_direction: Some(false), ..FileFormat::rows("both directions", write_both_directions) },
    FileFormat { fixed_direction: Some(false), ..FileFormat::rows("networkx", write_networkx_edge_list) },
    FileFormat { fixed_direction: Some(true), ..FileFormat::rows("arrows", write_arrows) },
    FileFormat::rows("adjacency list", write_adjacency_list),
    FileFormat::rows("named matrix", write_named_matrix),
    FileFormat { needs_indices: true, ..FileFormat::rows("bare matrix", write_bare_matrix) },
    FileFormat::new("dictionary", Some("#"), write_dictionary),
    FileFormat::new("edge calls", Some("#"), write_edge_calls),
    FileFormat::new("notebook", None, write_notebook),
    FileFormat::new("node-link", None, write_node_link),
    FileFormat { needs_indices: true, ..FileFormat::new("brace matrix", Some("//"), write_brace_matrix) },
    FileFormat::new("DOT", Some("//"), write_dot),
    FileFormat::new("GraphML", None, write_graphml),
    FileFormat::new("Mermaid", Some("%%"), write_mermaid),
    FileFormat::new("Prolog", Some("%"), write_prolog),
    FileFormat { fixed_direction: Some(true), ..FileFormat::new("CS188", Some("#"), write_cs188) },
];

fn write_file(graph: &SampleGraph, format: &FileFormat, random: &mut Random) -> String {
    let mut lines = (format.write)(graph, random);
    if let Some(prefix) = format.comment
        && random.one_in(2)
    {
        let comment = random.pick(&["edges", "costs in km, checked twice", "version 2", "无向图"]);
        lines.insert(random.below(lines.len() + 1), format!("{prefix} {comment}"));
    }
    if format.allows_title && random.one_in(3) {
        lines.insert(0, format!("{}{}", random.pick(&TITLES), random.pick(&["", "\n"])));
    }
    lines.join(random.pick(&["\n", "\r\n"]))
}

/// Returns the sorted arcs and the vertex count of `result`, or `None` if it is not a graph.
fn list_imported_arcs(result: &ImportResult) -> Option<(Vec<Arc>, usize)> {
    let graph = result.scenario.problem.state_graph()?;
    let mut arcs = Vec::new();
    for edge in &graph.edges {
        let [from, to] = [edge.from, edge.to].map(|vertex| graph.vertex(vertex).name.clone());
        if !edge.is_directed {
            arcs.push((to.clone(), from.clone(), edge.cost.to_string()));
        }
        arcs.push((from, to, edge.cost.to_string()));
    }
    arcs.sort();
    Some((arcs, graph.vertices.len()))
}

#[test]
fn random_graph_is_read_back_or_refused_in_every_format() {
    let round_count: u64 = std::env::var("ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut failures = Vec::new();
    for format in &FORMATS {
        let mut refusals = Vec::new();
        let mut misreads = Vec::new();
        for seed in 0..round_count {
            let mut random = Random::new(seed);
            let graph = SampleGraph::generate(&mut random, format);
            let text = write_file(&graph, format, &mut random);
            match import_texts(&[&text], ImportOptions::default()) {
                Ok(result) if list_imported_arcs(&result) == Some((graph.list_arcs(), graph.names.len())) => {}
                Ok(result) => misreads.push(format!("{text}\n=> {:?}", list_imported_arcs(&result))),
                Err(message) => refusals.push(format!("{text}\n=> {message}")),
            }
        }
        // A reader that refused everything would otherwise pass.
        let refusal_limit = round_count as usize / 5;
        for (verb, cases, limit) in [("misread", misreads, 0), ("refused", refusals, refusal_limit)] {
            if cases.len() > limit {
                let shortest = cases.iter().min_by_key(|case| case.len()).unwrap();
                failures.push(format!("{}: {verb} {} files, such as\n{shortest}", format.name, cases.len()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

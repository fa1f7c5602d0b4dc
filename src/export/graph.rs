//! Exports a graph for other programs. Importing the result restores the vertices, successor order, h values,
//! positions, starts and goals, and the actions except from Python.

use crate::i18n::Lang;
use crate::import::graph_text;
use crate::problems::graph::{Graph, GraphEdge, Vertex, VertexId};
use crate::search::Cost;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum GraphFormat {
    /// The text editor's format, which has no positions.
    #[default]
    #[strum(serialize = "edge_list")]
    EdgeList,
    #[strum(serialize = "csv")]
    Csv,
    #[strum(serialize = "dot")]
    Dot,
    #[strum(serialize = "python")]
    Python,
}

impl GraphFormat {
    /// The file's extension and its media type.
    pub fn file_type(self) -> (&'static str, &'static str) {
        match self {
            GraphFormat::EdgeList => ("txt", "text/plain"),
            GraphFormat::Csv => ("csv", "text/csv"),
            GraphFormat::Dot => ("dot", "text/vnd.graphviz"),
            GraphFormat::Python => ("py", "text/x-python"),
        }
    }

    /// Serializes `graph`. A stale h table is omitted, because no format can record the goals that it was written for.
    pub fn write(self, graph: &Graph, lang: Lang) -> String {
        let mut graph = graph.clone();
        if graph.is_h_table_stale() {
            for vertex in &mut graph.vertices {
                vertex.h = Cost::ZERO;
            }
        }
        // In a list of edges, `A B` followed by `B A` would be imported as one edge that is listed in both directions.
        let mut listed = FxHashSet::default();
        for edge in graph.edges.iter_mut().filter(|edge| !edge.is_directed) {
            if listed.contains(&(edge.to, edge.from)) {
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
            listed.insert((edge.from, edge.to));
        }
        match self {
            GraphFormat::EdgeList => graph_text::write(&graph, lang),
            GraphFormat::Csv => write_csv(&graph),
            GraphFormat::Dot => write_dot(&graph),
            GraphFormat::Python => write_python(&graph),
        }
    }
}

/// Returns the position of `vertex` with y pointing up, as in every format but Searchlab's JSON.
fn export_coordinates(vertex: &Vertex) -> Option<[f64; 2]> {
    vertex.position.map(|position| [position.x, 0.0 - position.y])
}

/// Wraps `name` in apostrophes if a spreadsheet could evaluate it, or a parser could trim it or treat it as a comment.
fn quote_name(name: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || c == ')';
    if name.starts_with(is_bare) && name.ends_with(is_bare) { name.into() } else { format!("'{name}'") }
}

/// Writes one row per edge, and then a row with an empty `to` for each vertex that has an h value, a position or a
/// role.
fn write_csv(graph: &Graph) -> String {
    let has_h = graph.has_h_table();
    let has_directed_edges = graph.edges.iter().any(|edge| edge.is_directed);
    let has_positions = graph.vertices.iter().any(|vertex| vertex.position.is_some());
    let connected: FxHashSet<VertexId> = graph.edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
    let [starts, goals] = [&graph.starts, &graph.goals].map(|ids| ids.iter().copied().collect::<FxHashSet<_>>());
    let has_roles = !starts.is_empty() || !goals.is_empty() || connected.len() < graph.vertices.len();
    let has_actions = graph.edges.iter().any(|edge| edge.action.is_some());
    let is_column_used =
        [true, true, true, has_directed_edges, has_actions, has_h, has_positions, has_positions, has_roles];
    let name = |id: VertexId| quote_name(&graph.vertex(id).name);
    let empty = String::new;
    let edge_rows = graph.edges.iter().map(|edge| {
        let directed = if edge.is_directed { "yes" } else { "no" };
        let action = edge.action.as_ref().map_or_else(empty, |action| quote_name(action));
        [
            name(edge.from),
            name(edge.to),
            edge.cost.to_string(),
            directed.into(),
            action,
            empty(),
            empty(),
            empty(),
            empty(),
        ]
    });
    // The starts come first, to preserve their order.
    let vertex_rows =
        graph.starts.iter().copied().chain(graph.vertex_ids().filter(|id| !starts.contains(id))).filter_map(|id| {
            let vertex = graph.vertex(id);
            let role = match (starts.contains(&id), goals.contains(&id)) {
                (true, true) => "start goal",
                (true, false) => "start",
                (false, true) => "goal",
                (false, false) if connected.contains(&id) => "",
                (false, false) => "city",
            };
            let [x, y] = export_coordinates(vertex)
                .map_or([empty(), empty()], |position| position.map(|value| value.to_string()));
            (has_h || !x.is_empty() || !role.is_empty())
                .then(|| [name(id), empty(), empty(), empty(), empty(), vertex.h.to_string(), x, y, role.into()])
        });
    let header = ["from", "to", "cost", "one_way", "action", "h", "x", "y", "role"].map(String::from);
    // Quoting keeps a name in one cell even if the spreadsheet also splits on semicolons or tabs.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    for row in [header].into_iter().chain(edge_rows).chain(vertex_rows) {
        // Writing rows of equal length to memory cannot fail.
        writer.write_record(row.iter().zip(is_column_used).filter_map(|(cell, is_used)| is_used.then_some(cell))).ok();
    }
    // Without the byte order mark, Excel would assume the system's legacy encoding.
    format!("\u{FEFF}{}", String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()))
}

fn quote_dot_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn write_dot(graph: &Graph) -> String {
    let is_directed = graph.edges.iter().any(|edge| edge.is_directed);
    let name = |id: VertexId| quote_dot_string(&graph.vertex(id).name);
    let mut attributes = vec![Vec::new(); graph.vertices.len()];
    let has_h = graph.has_h_table();
    for (vertex, vertex_attributes) in graph.vertices.iter().zip(&mut attributes) {
        if has_h {
            vertex_attributes.push(format!("h={0}, xlabel=\"h={0}\"", vertex.h));
        }
        if let Some([x, y]) = export_coordinates(vertex) {
            vertex_attributes.push(format!("pos=\"{x},{y}\""));
        }
    }
    for (id, rank) in graph.starts.iter().zip(1..) {
        attributes[id.index()].push(format!("start={rank}, shape=box"));
    }
    for id in &graph.goals {
        attributes[id.index()].push("goal=true, peripheries=2".into());
    }
    let nodes = graph.vertex_ids().zip(attributes).map(|(id, vertex_attributes)| match vertex_attributes.join(", ") {
        vertex_attributes if vertex_attributes.is_empty() => format!("  {};\n", name(id)),
        vertex_attributes => format!("  {} [{vertex_attributes}];\n", name(id)),
    });
    let (keyword, operator) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
    let edges = graph.edges.iter().map(|edge| {
        let both = if is_directed && !edge.is_directed { ", dir=both" } else { "" };
        let action = edge.action.as_ref().map(|action| format!(", action={}", quote_dot_string(action)));
        let action = action.unwrap_or_default();
        format!("  {} {operator} {} [label={}{action}{both}];\n", name(edge.from), name(edge.to), edge.cost)
    });
    format!("{keyword} {{\n{}}}\n", nodes.chain(edges).collect::<String>())
}

/// Writes Python dictionaries. If `graph` has parallel edges, successors are lists of pairs, because keys must be
/// unique, and the key of an action also has the successor's index.
fn write_python(graph: &Graph) -> String {
    // A JSON string is a Python string too.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let names: Vec<String> = graph.vertices.iter().map(|vertex| quote(&vertex.name)).collect();
    let mut seen = FxHashSet::default();
    let is_simple = graph.directed_edges().all(|(from, to, _)| seen.insert((from, to)));
    let mut successors = vec![Vec::new(); names.len()];
    let mut actions = String::new();
    for (from, to, edge) in graph.directed_edges() {
        let to = &names[to.index()];
        let GraphEdge { cost, action, .. } = &graph.edges[edge.index()];
        if let Some(action) = action {
            let key = format!("{}, {to}", names[from.index()]);
            let key = if is_simple { key } else { format!("{key}, {}", successors[from.index()].len()) };
            actions += &format!("    ({key}): {},\n", quote(action));
        }
        successors[from.index()].push(if is_simple { format!("{to}: {cost}") } else { format!("({to}, {cost})") });
    }
    let format_dictionary = |variable: &str, value: &dyn Fn(usize) -> Option<String>| {
        let entries: String = names
            .iter()
            .enumerate()
            .filter_map(|(vertex, name)| Some(format!("    {name}: {},\n", value(vertex)?)))
            .collect();
        if entries.is_empty() { None } else { Some(format!("{variable} = {{\n{entries}}}\n")) }
    };
    let format_endpoints = |variable: &str, ids: &[VertexId]| match ids {
        [] => None,
        [id] => Some(format!("{variable} = {}\n", names[id.index()])),
        _ => Some(format!(
            "{variable}s = [{}]\n",
            ids.iter().map(|id| names[id.index()].as_str()).collect::<Vec<_>>().join(", ")
        )),
    };
    let has_h = graph.has_h_table();
    let [open, close] = if is_simple { ['{', '}'] } else { ['[', ']'] };
    let sections = [
        format_dictionary("graph", &|vertex| Some(format!("{open}{}{close}", successors[vertex].join(", ")))),
        (!actions.is_empty()).then(|| format!("actions = {{\n{actions}}}\n")),
        format_dictionary("h", &|vertex| has_h.then(|| graph.vertices[vertex].h.to_string())),
        format_dictionary("positions", &|vertex| {
            export_coordinates(&graph.vertices[vertex]).map(|[x, y]| format!("({x}, {y})"))
        }),
        format_endpoints("start", &graph.starts),
        format_endpoints("goal", &graph.goals),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

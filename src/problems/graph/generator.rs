//! Generates a layered graph from S to G. Edges join adjacent columns in order, so that no two cross.
//!
//! The output must never change, because grading regenerates the homework instances of a submission.

use super::{Graph, GraphEdge, Position, Vertex, VertexId};
use crate::problems::{AnyProblem, Distances};
use crate::rng::SeededRng;
use crate::search::Cost;
use crate::sort::CompactSort;
use std::rc::Rc;

/// The names of the inner vertices. S and G are reserved, and I resembles 1.
const LETTERS: [char; 10] = ['A', 'B', 'C', 'D', 'E', 'F', 'H', 'J', 'K', 'L'];
const COLUMN_GAP: i32 = 130;
const ROW_GAP: i32 = 130;

/// The property that the heuristic of a generated graph has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum HeuristicQuality {
    #[strum(serialize = "consistent")]
    Consistent,
    /// Admissible, but not consistent.
    #[strum(serialize = "inconsistent")]
    Inconsistent,
    #[strum(serialize = "inadmissible")]
    Inadmissible,
    /// One of the other three, chosen at random.
    #[strum(serialize = "mixed")]
    Mixed,
}

/// Returns the vertices of each column, from top to bottom, for a graph with `nodes` vertices.
fn generate_columns(nodes: u32, rng: &mut SeededRng) -> Vec<Vec<VertexId>> {
    let inner_count = nodes - 2;
    let column_count = if inner_count < 6 { 2 } else { 3 };
    let mut sizes: Vec<u32> = (0..column_count).map(|column| (inner_count + column) / column_count).collect();
    rng.shuffle(&mut sizes);
    let mut ids = (0..).map(VertexId);
    [1].into_iter().chain(sizes).chain([1]).map(|size| ids.by_ref().take(size as usize).collect()).collect()
}

fn generate_vertices(columns: &[Vec<VertexId>], rng: &mut SeededRng) -> Vec<Vertex> {
    let mut letters = LETTERS[..columns.concat().len() - 2].to_vec();
    rng.shuffle(&mut letters);
    let mut names = ['S'].into_iter().chain(letters).chain(['G']);
    let mut vertices = Vec::new();
    for (column, ids) in (0..).zip(columns) {
        for (row, name) in (0..ids.len() as i32).zip(&mut names) {
            let x = column * COLUMN_GAP;
            let y = (2 * row + 1 - ids.len() as i32) * ROW_GAP / 2;
            let [x, y] = [x, y].map(|coordinate| f64::from(coordinate + rng.sample_range(0..=16) as i32 - 8));
            vertices.push(Vertex { name: name.into(), position: Some(Position { x, y }), h: Cost::ZERO });
        }
    }
    vertices
}

/// Returns non-crossing pairs that connect `left` to `right`, always advancing in the column that is behind.
fn connect_columns(left: &[VertexId], right: &[VertexId], rng: &mut SeededRng) -> Vec<(VertexId, VertexId)> {
    let mut left_index = 0;
    let mut right_index = 0;
    let mut pairs = vec![(left[0], right[0])];
    while left_index + 1 < left.len() || right_index + 1 < right.len() {
        let left_progress = 2 * left_index + right.len();
        let right_progress = 2 * right_index + left.len();
        let left_is_behind = left_progress < right_progress || left_progress == right_progress && rng.sample_one_in(2);
        if right_index + 1 == right.len() || left_index + 1 < left.len() && left_is_behind {
            left_index += 1
        } else {
            right_index += 1
        }
        pairs.push((left[left_index], right[right_index]));
    }
    // A pair is removable if both endpoints have another, so every vertex stays on a path from S to G.
    for index in (0..pairs.len()).rev() {
        let (from, to) = pairs[index];
        let is_redundant = pairs.iter().filter(|pair| pair.0 == from).count() > 1
            && pairs.iter().filter(|pair| pair.1 == to).count() > 1;
        if is_redundant && rng.sample_one_in(3) {
            pairs.remove(index);
        }
    }
    pairs
}

fn generate_edges(
    columns: &[Vec<VertexId>],
    vertices: &[Vertex],
    directed: bool,
    rng: &mut SeededRng,
) -> Vec<GraphEdge> {
    let mut pairs: Vec<_> = columns.windows(2).flat_map(|pair| connect_columns(&pair[0], &pair[1], rng)).collect();
    for pair in columns.iter().flat_map(|column| column.windows(2)) {
        match rng.sample_index(3) {
            0 => pairs.push((pair[0], pair[1])),
            1 => pairs.push((pair[1], pair[0])),
            _ => {}
        }
    }
    // This order lists each vertex's successors alphabetically, which a student can read from the diagram.
    pairs.compact_sort_by_key(|&(from, to)| {
        let [a, b] = [from, to].map(|vertex| &vertices[vertex.index()].name);
        (a.min(b), a.max(b))
    });
    let create_edge = |(from, to)| GraphEdge {
        from,
        to,
        cost: Cost::from_integer(rng.sample_range(1..=9)),
        is_directed: directed,
        action: None,
    };
    pairs.into_iter().map(create_edge).collect()
}

/// Lowers `h` until it decreases along no edge of `graph` by more than the edge's cost.
fn make_consistent(graph: &Graph, h: &mut [u32]) {
    for _ in 0..h.len() {
        for (from, to, edge) in graph.directed_edges() {
            h[from.index()] = h[from.index()].min(h[to.index()] + graph.edges[edge.index()].cost.floor() as u32);
        }
    }
}

fn generate_heuristic(graph: &Rc<Graph>, quality: HeuristicQuality, rng: &mut SeededRng) -> Vec<u32> {
    let distances = Distances::compute_h_star(&AnyProblem::Graph(graph.clone())).ok();
    let h_star =
        |vertex: VertexId| distances.as_ref().and_then(|distances| distances.get(vertex.state())).unwrap_or_default();
    let h_star: Vec<u32> = graph.vertex_ids().map(|vertex| h_star(vertex).floor() as u32).collect();
    let mut h: Vec<u32> = h_star.iter().map(|&max| rng.sample_range(max.div_ceil(2)..=max)).collect();
    make_consistent(graph, &mut h);
    let pick_inner_vertex = |rng: &mut SeededRng| 1 + rng.sample_index(h_star.len() - 2);
    let qualities = [HeuristicQuality::Consistent, HeuristicQuality::Inconsistent, HeuristicQuality::Inadmissible];
    let quality = if quality == HeuristicQuality::Mixed { qualities[rng.sample_index(3)] } else { quality };
    match quality {
        HeuristicQuality::Inadmissible => {
            let vertex = pick_inner_vertex(rng);
            h[vertex] = h_star[vertex] + rng.sample_range(1..=4);
        }
        HeuristicQuality::Inconsistent => {
            // An exact h followed by a low one causes A* to reopen a node.
            let edges = graph
                .directed_edges()
                .map(|(from, to, edge)| (from.index(), to.index(), graph.edges[edge.index()].cost));
            let edges = edges.map(|(from, to, cost)| (from, to, cost.floor() as u32));
            let candidate_edges: Vec<_> =
                edges.filter(|&(from, to, cost)| h_star[from] > cost && h_star[to] > 0).collect();
            for _ in 0..2 {
                if let Some((from, to, cost)) = rng.choose(&candidate_edges) {
                    h[from] = h_star[from];
                    h[to] = rng.sample_range(0..=(h[from] - cost - 1).min(h[to]));
                }
            }
        }
        _ => {}
    }
    h
}

/// Returns a graph with `nodes` vertices, which must be 5 to 12, and an h table of quality `h`.
pub fn generate_graph(nodes: u32, directed: bool, h: HeuristicQuality, rng: &mut SeededRng) -> AnyProblem {
    let columns = generate_columns(nodes, rng);
    let vertices = generate_vertices(&columns, rng);
    let edges = generate_edges(&columns, &vertices, directed, rng);
    let goals = vec![VertexId(nodes - 1)];
    let mut graph = Rc::new(Graph {
        vertices,
        edges,
        starts: vec![VertexId(0)],
        h_goals: goals.clone(),
        goals,
        ..Graph::default()
    });
    let h_values = generate_heuristic(&graph, h, rng);
    for (vertex, h) in Rc::make_mut(&mut graph).vertices.iter_mut().zip(h_values) {
        vertex.h = Cost::from_integer(h);
    }
    AnyProblem::Graph(graph)
}

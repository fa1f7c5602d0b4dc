//! Small graphs, each designed to expose one kind of bug under any order of ties and successors.

use crate::i18n::Message;
use crate::problems::graph::{Graph, GraphEdge, Position, Vertex, VertexId};
use crate::search::{Algorithm, Cost, Strategy};

/// The distances between adjacent columns and between adjacent rows. A layout usually skips every other row.
const COLUMN_GAP: f64 = 150.0;
const ROW_GAP: f64 = 70.0;

/// The greatest depth bound for which a path of that length is still legible.
const MAX_TESTED_DEPTH_BOUND: u32 = 10;

/// The reference algorithms for which a graph tests something that the others do not.
#[derive(Clone, Copy)]
enum Scope {
    All,
    UsesCost,
    UsesHeuristic,
    UsesCostAndHeuristic,
}

/// Returns `true` if `algorithm` orders or prunes nodes by their path costs.
pub fn minimizes_cost(algorithm: Algorithm) -> bool {
    !algorithm.compares_depth() && !matches!(algorithm, Algorithm::Greedy | Algorithm::HillClimbing)
}

impl Scope {
    fn includes(self, reference: Option<&Strategy>) -> bool {
        let algorithm = reference.map(|strategy| strategy.algorithm);
        let uses_heuristic = algorithm.is_some_and(Algorithm::supports_heuristic);
        let uses_cost = algorithm.is_some_and(minimizes_cost);
        match self {
            Scope::All => true,
            Scope::UsesCost => uses_cost,
            Scope::UsesHeuristic => uses_heuristic,
            Scope::UsesCostAndHeuristic => uses_cost && uses_heuristic,
        }
    }
}

struct Design {
    title_key: &'static str,
    scope: Scope,
    /// `(name, column, row, h)`. The first is the start.
    vertices: &'static [(char, i8, i8, u32)],
    /// `(endpoints, cost)`, where `A>B` is a directed edge and `A-B` an undirected one.
    edges: &'static [(&'static str, u32)],
    goals: &'static str,
}

/// Every h is admissible, and consistent unless the title says otherwise.
const DESIGNS: &[Design] = &[
    Design {
        title_key: "suite.case.start_is_goal",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 0), ('A', 1, 0, 1)],
        edges: &[("S>A", 1)],
        goals: "S",
    },
    Design {
        title_key: "suite.case.one_edge",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 1), ('G', 1, 0, 0)],
        edges: &[("S>G", 1)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.no_solution",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 2), ('A', 1, 0, 1), ('G', 2, 0, 0)],
        edges: &[("S>A", 1), ("G>A", 1)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.cycle_without_solution",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 2), ('A', 1, -1, 1), ('B', 1, 1, 1), ('G', 2, 1, 0)],
        edges: &[("S>A", 1), ("A>B", 1), ("B>S", 1), ("G>B", 1)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.cycles",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 1), ('A', 1, -1, 1), ('B', 1, 1, 1), ('C', 2, 1, 2), ('G', 3, 1, 0)],
        edges: &[("S-A", 1), ("S-B", 1), ("A-B", 1), ("B-C", 3), ("C-G", 2)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.costly_first_path",
        scope: Scope::UsesCost,
        vertices: &[('S', 0, 0, 2), ('A', 1, -1, 1), ('G', 2, 0, 0)],
        edges: &[("S>G", 10), ("S>A", 1), ("A>G", 2)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.zero_cost_cycle",
        scope: Scope::UsesCost,
        vertices: &[('S', 0, 0, 1), ('A', 1, 0, 1), ('G', 2, 0, 0)],
        edges: &[("S-A", 0), ("A>G", 2)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.costs_add_up",
        scope: Scope::UsesCost,
        vertices: &[('S', 0, 0, 1), ('A', 1, -2, 1), ('B', 2, -2, 1), ('G', 3, 0, 0)],
        edges: &[("S>A", 2), ("A>B", 2), ("B>G", 2), ("S>G", 5)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.long_optimal_path",
        scope: Scope::UsesCostAndHeuristic,
        vertices: &[('S', 0, 0, 6), ('A', 1, -2, 4), ('B', 2, -2, 2), ('G', 3, 0, 0)],
        edges: &[("S>A", 2), ("A>B", 2), ("B>G", 2), ("S>G", 7)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.h_differs_from_f",
        scope: Scope::UsesHeuristic,
        vertices: &[('S', 0, 0, 4), ('A', 1, -2, 1), ('B', 1, 0, 3), ('C', 1, 2, 8), ('G', 2, 0, 0)],
        edges: &[("S>A", 6), ("S>B", 2), ("S>C", 1), ("A>G", 1), ("B>G", 3), ("C>G", 9)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.better_path_on_open",
        scope: Scope::UsesCost,
        vertices: &[('S', 0, 0, 2), ('A', 1, -2, 1), ('B', 2, 0, 1), ('C', 2, 2, 1), ('G', 3, 0, 0)],
        edges: &[("S>A", 1), ("S>B", 5), ("S>C", 3), ("A>B", 1), ("B>G", 6), ("C>G", 6)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.inconsistent_h",
        scope: Scope::UsesCostAndHeuristic,
        vertices: &[('S', 0, 0, 2), ('A', 1, -1, 4), ('B', 1, 1, 1), ('C', 2, 0, 1), ('G', 3, 0, 0)],
        edges: &[("S>A", 1), ("S>B", 1), ("A>C", 1), ("B>C", 2), ("C>G", 3)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.dead_ends",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 2), ('A', 1, -2, 1), ('B', 1, 0, 2), ('C', 1, 2, 1), ('G', 2, 0, 0)],
        edges: &[("S>A", 1), ("S>B", 1), ("S>C", 1), ("B>G", 3)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.equal_paths",
        scope: Scope::All,
        vertices: &[('S', 0, 0, 2), ('A', 1, -1, 1), ('B', 1, 1, 1), ('C', 2, 0, 1), ('D', 3, 0, 2), ('G', 4, 0, 0)],
        edges: &[("S>A", 1), ("S>B", 1), ("A>C", 1), ("B>C", 1), ("C>D", 1), ("D>G", 2)],
        goals: "G",
    },
    Design {
        title_key: "suite.case.deep_and_shallow_goals",
        scope: Scope::All,
        vertices: &[
            ('S', 0, 0, 4),
            ('A', 1, -1, 3),
            ('B', 1, 1, 4),
            ('C', 2, -1, 2),
            ('D', 2, 1, 2),
            ('E', 3, -1, 1),
            ('F', 3, 1, 0),
            ('G', 4, -1, 0),
        ],
        edges: &[("S>A", 1), ("S>B", 3), ("A>C", 1), ("B>D", 3), ("C>E", 1), ("D>F", 3), ("E>G", 1)],
        goals: "FG",
    },
];

fn create_vertex(name: char, column: i8, row: i8, h: u32) -> Vertex {
    let position = Position { x: f64::from(column) * COLUMN_GAP, y: f64::from(row) * ROW_GAP };
    Vertex { name: name.into(), position: Some(position), h: Cost::from_integer(h) }
}

/// Returns the graph that starts at its first vertex.
fn create_graph(vertices: Vec<Vertex>, edges: Vec<GraphEdge>, goals: Vec<VertexId>) -> Graph {
    Graph { vertices, edges, starts: vec![VertexId(0)], h_goals: goals.clone(), goals, ..Graph::default() }
}

impl Design {
    fn build_graph(&self) -> Graph {
        let find_vertex = |name: u8| {
            let index = self.vertices.iter().position(|vertex| vertex.0 == char::from(name));
            VertexId(index.expect("a design names only its own vertices") as u32)
        };
        let create_edge = |&(endpoints, cost): &(&str, u32)| GraphEdge {
            from: find_vertex(endpoints.as_bytes()[0]),
            to: find_vertex(endpoints.as_bytes()[2]),
            cost: Cost::from_integer(cost),
            is_directed: endpoints.contains('>'),
            action: None,
        };
        create_graph(
            self.vertices.iter().map(|&(name, column, row, h)| create_vertex(name, column, row, h)).collect(),
            self.edges.iter().map(create_edge).collect(),
            self.goals.bytes().map(find_vertex).collect(),
        )
    }
}

/// Returns a path of `edge_count` edges from S to G, in rows of four vertices that alternate in direction.
fn build_path_graph(edge_count: u32) -> Graph {
    let inner_names = "ABCDEFHJKL".chars().take(edge_count as usize - 1);
    let names = std::iter::once('S').chain(inner_names).chain(['G']);
    let vertices = names.zip(0..).map(|(name, index): (char, i8)| {
        let row = index / 4;
        create_vertex(name, if row % 2 == 0 { index % 4 } else { 3 - index % 4 }, 2 * row, 0)
    });
    let create_edge = |index| GraphEdge {
        from: VertexId(index),
        to: VertexId(index + 1),
        cost: Cost::ONE,
        is_directed: true,
        action: None,
    };
    create_graph(vertices.collect(), (0..edge_count).map(create_edge).collect(), vec![VertexId(edge_count)])
}

/// Returns the titles and graphs that apply to `reference`.
pub fn list_designed_graphs(reference: Option<&Strategy>) -> Vec<(Message, Graph)> {
    let designs = DESIGNS.iter().filter(|design| design.scope.includes(reference));
    let mut graphs: Vec<_> = designs.map(|design| (Message::new(design.title_key), design.build_graph())).collect();
    if let Some(bound @ 1..=MAX_TESTED_DEPTH_BOUND) = reference.and_then(|strategy| strategy.depth_bound) {
        graphs.push((Message::new("suite.case.goal_at_bound"), build_path_graph(bound)));
        graphs.push((Message::new("suite.case.goal_beyond_bound"), build_path_graph(bound + 1)));
    }
    graphs
}

//! What is written reads back the same, whatever the cities are called.

use super::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use searchlab::export::graph::GraphFormat;
use searchlab::problems::graph::{EdgeId, GraphEdge, Position, Vertex, VertexId, parse_action};
use searchlab::search::{Cost, Named};
use std::collections::BTreeMap;

const FRAGMENTS: [&str; 56] = [
    "A", "a", "B", "h", "H", "x", "u", "v", "start", "goal", "from", "to", "cost", "city", "Total", "END", "graph",
    "node", "起点", "北京", "é", "😀", "0", "1", "20", "３", "1e3", "inf", ".", " ", "\t", "\n", ",", "，", ";", "|",
    "-", "->", "<", ">", ":", "=", "(", ")", "{", "[", "#", "//", "%", "\"", "'", "\\", "\\n", "=1+1", "@", "<b>&",
];

fn random_graph(rng: &mut Pcg32) -> Graph {
    let mut random_below = |limit: usize| rng.next_u32() as usize % limit;
    let (mut graph, has_h, has_positions) = (Graph::default(), random_below(2), random_below(2) == 0);
    while graph.vertices.len() < 2 || random_below(6) > 0 {
        let name: String = (0..=random_below(3)).map(|_| FRAGMENTS[random_below(FRAGMENTS.len())]).collect();
        let position = has_positions
            .then(|| Position { x: random_below(2000) as f64 / 8.0 - 99.0, y: random_below(3) as f64 - 1.0 });
        if !name.trim().is_empty() && graph.find_vertex(&name).is_none() {
            graph.vertices.push(Vertex {
                name,
                position,
                h: Cost::from_millionths((has_h * random_below(3) * 1_234_000) as u64),
            });
        }
    }
    let one_way = random_below(3);
    for _ in 0..=random_below(8) {
        let [from, to] = [(); 2].map(|()| VertexId(random_below(graph.vertices.len()) as u32));
        graph.edges.push(GraphEdge {
            from,
            to,
            cost: Cost::from_millionths(random_below(4) as u64 * 601_000),
            is_directed: random_below(2) < one_way,
            action: None,
        });
    }
    graph.starts = graph.vertex_ids().filter(|_| random_below(4) == 0).collect();
    graph.starts.reverse();
    graph.goals = graph.vertex_ids().filter(|_| random_below(4) == 0).collect();
    graph.h_goals = graph.goals.clone();
    graph
}

fn add_random_actions(graph: &mut Graph, rng: &mut Pcg32) {
    let mut random_below = |limit: usize| rng.next_u32() as usize % limit;
    for edge in &mut graph.edges {
        let action: String = (0..random_below(3)).map(|_| FRAGMENTS[random_below(FRAGMENTS.len())]).collect();
        edge.action = parse_action(&action).unwrap();
    }
}

/// Describes each vertex by name: its h, position, role and successors in order.
fn meaning(graph: &Graph, format: GraphFormat) -> BTreeMap<&str, String> {
    let of = |id: VertexId| {
        let arcs = graph.directed_edges().filter(|arc| arc.0 == id);
        let describe_successor = |(_, to, edge): (_, VertexId, EdgeId)| {
            let GraphEdge { cost, action, .. } = &graph.edges[edge.index()];
            (&graph.vertex(to).name, cost, action.as_ref().filter(|_| format != GraphFormat::Python))
        };
        let successors: Vec<_> = arcs.map(describe_successor).collect();
        let (vertex, start) = (graph.vertex(id), graph.starts.iter().position(|&start| start == id));
        let position = vertex.position.filter(|_| format != GraphFormat::EdgeList);
        (
            vertex.name.as_str(),
            format!("{} {position:?} {start:?} {} {successors:?}", vertex.h, graph.goals.contains(&id)),
        )
    };
    graph.vertex_ids().map(of).collect()
}

#[test]
fn every_format_round_trips() {
    let rounds = std::env::var("ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let mut rng = Pcg32::new(8, 8);
    for lang in [Lang::En, Lang::Zh].into_iter().cycle().take(rounds) {
        let without_actions = random_graph(&mut rng);
        let mut with_actions = without_actions.clone();
        add_random_actions(&mut with_actions, &mut rng.clone());
        for original in [without_actions, with_actions] {
            for &format in GraphFormat::all() {
                let text = format.write(&original, lang);
                assert_eq!(meaning(graph(&import_text(&text)), format), meaning(&original, format), "\n{text}");
            }
        }
    }
}

#[test]
fn no_name_is_a_formula_to_a_spreadsheet() {
    let text = GraphFormat::Csv.write(graph(&import_text("\"=1+1\" \"@A\" 3")), Lang::En);
    assert_eq!(text, "\u{FEFF}\"from\",\"to\",\"cost\"\r\n\"'=1+1'\",\"'@A'\",3\r\n");
}

#[test]
fn an_h_table_for_other_goals_is_not_written() {
    let mut original = graph(&import_text("A B 3\ngoal: B\nh(A) = 2")).clone();
    original.set_goals(vec![VertexId(0)]);
    assert_eq!(GraphFormat::EdgeList.write(&original, Lang::En), "goal: A\n\nA B 3\n");
}

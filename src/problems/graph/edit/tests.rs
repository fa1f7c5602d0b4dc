use super::GraphEdit::*;
use super::*;
use crate::problems::AnyProblem;
use crate::scenario::Scenario;
use crate::search::Algorithm;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const A: VertexId = VertexId(0);
const B: VertexId = VertexId(1);
const C: VertexId = VertexId(2);

fn point(x: f64, y: f64) -> Position {
    Position { x, y }
}

fn apply_edits(mut graph: Graph, edits: impl IntoIterator<Item = GraphEdit>) -> Graph {
    for edit in edits {
        graph.apply(edit).unwrap();
    }
    graph
}

fn make_row_graph(count: u32) -> Graph {
    apply_edits(Graph::default(), (0..count).map(|index| AddVertex { position: point(f64::from(index) * 300.0, 0.0) }))
}

#[test]
fn add_vertex_uses_the_first_unused_name() {
    let graph = apply_edits(make_row_graph(28), [DeleteVertex(B), AddVertex { position: point(0.0, 9.0) }]);
    let names: Vec<&str> = graph.vertices[24..].iter().map(|vertex| vertex.name.as_str()).collect();
    assert_eq!(names, ["Z", "A1", "B1", "B"]);
}

#[test]
fn position_precision_depends_on_the_drawing_size() {
    let moved = |graph, to| apply_edits(graph, [MoveVertex { vertex: A, to }]).vertex(A).position.unwrap();
    assert_eq!(moved(make_row_graph(3), point(10.4, -7.6)), point(10.0, -8.0));
    assert_eq!(moved(make_row_graph(3), point(f64::NAN, f64::INFINITY)), point(0.0, MAX_COORDINATE));
    let small = apply_edits(make_row_graph(2), [SetPositions(vec![point(0.0, 0.0), point(1.0, 1.0)])]);
    assert_eq!(moved(small, point(0.12345, 0.5)), point(0.123, 0.5));
}

#[test]
fn h_table_of_a_deleted_goal_is_stale_for_other_goals() {
    let orphaned = apply_edits(make_row_graph(4), [ToggleGoal(C), SetH { vertex: A, h: Cost::ONE }, DeleteVertex(C)]);
    let saved = Scenario::from_json(&Scenario::new(orphaned.into(), Algorithm::Astar).to_json()).unwrap();
    let mut graph = Graph::clone(saved.problem.graph().unwrap());
    for goals in [vec![B], vec![], vec![C], vec![B]] {
        graph = apply_edits(graph, [SetGoals(goals.clone())]);
        assert_eq!(graph.is_h_table_stale(), !goals.is_empty());
    }
    assert!(!apply_edits(graph, [AdoptHTable]).is_h_table_stale());
    assert!(
        !apply_edits(make_row_graph(3), [SetH { vertex: A, h: Cost::ONE }, DeleteVertex(C), ToggleGoal(B)])
            .is_h_table_stale()
    );
}

#[test]
fn delete_vertex_renumbers_later_vertices() {
    let edge = |from, to| AddEdge { from, to, cost: Cost::ONE, is_directed: true };
    let graph =
        apply_edits(make_row_graph(3), [edge(A, B), edge(C, A), SetStarts(vec![B, A]), ToggleGoal(C), DeleteVertex(B)]);
    assert_eq!(graph.edges, [GraphEdge { from: B, to: A, cost: Cost::ONE, is_directed: true, action: None }]);
    assert_eq!((graph.starts, graph.goals, graph.h_goals), (vec![A], vec![B], vec![B]));
}

#[test]
fn rename_validates_the_name() {
    let rename = |name: &str| make_row_graph(2).apply(Rename { vertex: A, name: name.into() });
    assert_eq!(rename("　"), Err(EditError::BlankName));
    assert_eq!(rename(&"京".repeat(MAX_NAME_LENGTH + 1)), Err(EditError::NameTooLong));
    assert_eq!(rename(" B "), Err(EditError::DuplicateName("B".into())));
    assert_eq!(rename("A"), Ok(()));
}

#[test]
fn h_table_is_stale_after_the_goals_change() {
    let stale =
        apply_edits(make_row_graph(3), [ToggleGoal(C), SetH { vertex: A, h: Cost::ONE }, ToggleGoal(C), ToggleGoal(B)]);
    let is_stale_after = |edits: &[GraphEdit]| apply_edits(stale.clone(), edits.to_vec()).is_h_table_stale();
    assert!(is_stale_after(&[]));
    assert!(is_stale_after(&[SetH { vertex: C, h: Cost::ONE }]));
    assert!(!is_stale_after(&[SetGoals(vec![C])]));
    assert!(!is_stale_after(&[AdoptHTable]));
    assert!(!is_stale_after(&[DeleteVertex(A), SetH { vertex: B, h: Cost::ONE }]));
}

#[test]
fn randomly_edited_graph_round_trips_through_json() {
    let mut rng = Pcg32::new(1, 1);
    let mut graph = Graph::default();
    for _ in 0..3000 {
        let mut random_below = |limit: usize| rng.next_u32() as usize % limit;
        let [vertex, other] = [(); 2].map(|()| VertexId(random_below(graph.vertices.len() + 1) as u32));
        let edge = EdgeId(random_below(graph.edges.len() + 1) as u32);
        let to = point([0.1 + 0.2, -0.0, 1e300, f64::NAN, 77.7][random_below(5)], random_below(900) as f64 / 7.0);
        let cost = [Cost::ZERO, Cost::from_millionths(1_234_567), Cost::MAX][random_below(3)];
        let name = ["", "A", "<b>&\"", "北京", "\u{FFFD}\n\\"][random_below(5)].to_string();
        let is_directed = random_below(2) == 0;
        let edits = [
            AddVertex { position: to },
            MoveVertex { vertex, to },
            Rename { vertex, name },
            SetH { vertex, h: cost },
            DeleteVertex(vertex),
            AddEdge { from: vertex, to: other, cost, is_directed },
            SetCost { edge, cost },
            SetDirected { edge, is_directed },
            ReverseEdge(edge),
            DeleteEdge(edge),
            SetStarts(vec![vertex, other]),
            SetGoals(vec![vertex, other]),
            ToggleStart(vertex),
            ToggleGoal(vertex),
            AdoptHTable,
            SetPositions(vec![to; vertex.index() + 1]),
        ];
        let before = graph.clone();
        if graph.apply(edits[random_below(edits.len())].clone()).is_err() {
            assert_eq!(graph, before);
        }
        let scenario = Scenario::new(AnyProblem::Graph(graph.clone().into()), Algorithm::Bfs);
        assert_eq!(Scenario::from_json(&scenario.to_json()), Ok(scenario));
    }
}

use super::*;
use crate::layout::graph::vector::Segment;
use crate::problems::AnyProblem;
use crate::problems::graph::Graph;
use crate::scenario::Example;

fn load_example_graph(name: &str) -> Graph {
    match Example::find(name).unwrap().load_scenario().unwrap().problem {
        AnyProblem::Graph(graph) => Graph::clone(&graph),
        _ => panic!("{name} is a puzzle"),
    }
}

type Pairs = Vec<(usize, usize)>;

fn grid(columns: usize, rows: usize) -> Pairs {
    let across = (0..columns * rows).filter(|vertex| vertex % columns > 0).map(|vertex| (vertex - 1, vertex));
    across.chain((columns..columns * rows).map(|vertex| (vertex - columns, vertex))).collect()
}

fn tree(count: usize, branching: usize) -> Pairs {
    (1..count).map(|vertex| ((vertex - 1) / branching, vertex)).collect()
}

fn romania() -> Pairs {
    load_example_graph("romania").edges.iter().map(|edge| (edge.from.index(), edge.to.index())).collect()
}

fn crossings(points: &[Point], adjacency: &Pairs) -> usize {
    let edges: Vec<Segment> = adjacency.iter().map(|&(a, b)| Segment(points[a], points[b])).collect();
    (0..edges.len()).map(|a| edges[..a].iter().filter(|edge| edge.crosses(edges[a])).count()).sum()
}

fn min_distance(points: &[Point]) -> f64 {
    let distances = (0..points.len()).flat_map(|a| points[..a].iter().map(move |&b| (points[a] - b).length()));
    distances.fold(f64::INFINITY, f64::min)
}

#[test]
fn plain_graphs_are_wide_and_uncrossed_with_the_start_at_the_left() {
    for (count, adjacency) in [(20, romania()), (12, grid(3, 4)), (5, tree(5, 1)), (600, grid(20, 30))] {
        let points = arrange(count, &adjacency, &[], Some(0));
        let frame = bounds(points.iter().copied());
        assert_eq!(crossings(&points, &adjacency), 0, "{count} vertices");
        assert!(frame.size().width > frame.size().height && points[0].x < frame.centre().x, "{count} vertices");
        assert_eq!(points, arrange(count, &adjacency, &[], Some(0)));
    }
    assert_eq!(crossings(&arrange(31, &tree(31, 2), &[], None), &tree(31, 2)), 0);
}

#[test]
fn vertices_keep_minimum_distance() {
    let complete = |count| (0..count).flat_map(|a| (0..=a).map(move |b| (a, b))).collect();
    for (count, adjacency) in [
        (5, complete(5)),
        (40, complete(40)),
        (60, tree(60, 60)),
        (900, tree(900, 900)),
        (900, tree(900, 3)),
        (300, tree(300, 1)),
        (50, grid(3, 4)),
    ] {
        assert!(
            min_distance(&arrange(count, &adjacency, &[], None)) > GAP * DEFAULT_EDGE_LENGTH * 0.999,
            "{count} vertices"
        );
    }
}

#[test]
fn new_vertices_use_existing_layout_scale() {
    for side in [3, 20] {
        let count = side * side;
        let position = |vertex: usize| Some(Point::new((vertex % side) as f64 * 7.0, (vertex / side) as f64 * 7.0));
        let fixed: Vec<_> = (0..count).map(position).collect();
        let adjacency = [grid(side, side), vec![(0, count), (count, count + 1)]].concat();
        let points = arrange(count + 3, &adjacency, &fixed, None);
        assert!(points.iter().zip(&fixed).all(|(&point, &fixed)| Some(point) == fixed));
        assert!(min_distance(&points) > 3.0 && (points[count] - points[0]).length() < 14.0, "side {side}");
    }
}

#[test]
fn few_fixed_vertices_do_not_distort_large_layout() {
    let adjacency = grid(15, 15);
    let points = arrange(225, &adjacency, &[Some(Point::new(5.0, 5.0))], None);
    assert_eq!((points[0], crossings(&points, &adjacency)), (Point::new(5.0, 5.0), 0));
}

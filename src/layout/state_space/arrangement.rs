//! The position of each state in the view of a complete state space.

use crate::layout::{Point, Rect, Size, graph, tree};
use crate::problems::StateGraph;

/// Returns each state's parent and depth in the breadth-first tree.
fn build_breadth_first_tree(state_graph: &StateGraph) -> Vec<(Option<usize>, usize)> {
    let mut tree_nodes = vec![(None, 0); state_graph.start_count];
    for transition in &state_graph.edges {
        if transition.to == tree_nodes.len() {
            tree_nodes.push((Some(transition.from), tree_nodes[transition.from].1 + 1));
        }
    }
    tree_nodes
}

/// Positions layers from left to right, alternately above and below the x axis, which doubles their available width.
/// A state whose only neighbour is its parent is offset outward from that parent.
fn arrange_zigzag(state_graph: &StateGraph, tree_nodes: &[(Option<usize>, usize)]) -> Vec<Point> {
    let mut other_edge_counts = vec![0; tree_nodes.len()];
    for edge in state_graph
        .edges
        .iter()
        .filter(|edge| tree_nodes[edge.from].0 != Some(edge.to) && tree_nodes[edge.to].0 != Some(edge.from))
    {
        for end in [edge.from, edge.to] {
            other_edge_counts[end] += 1;
        }
    }
    for parent in tree_nodes.iter().filter_map(|&(parent, _)| parent) {
        other_edge_counts[parent] += 1;
    }
    let mut points: Vec<Point> = Vec::new();
    let mut leaf_counts = vec![0.0; tree_nodes.len()];
    let mut x = 0.0;
    let mut previous_depth = 0;
    for (index, &(parent, depth)) in tree_nodes.iter().enumerate() {
        points.push(match parent.filter(|_| other_edge_counts[index] == 0) {
            Some(parent) => {
                leaf_counts[parent] += 1.0;
                Point::new(points[parent].x + 2.0 * (leaf_counts[parent] - 1.0), 2.4 * points[parent].y)
            }
            None => {
                x += if depth == previous_depth { 2.0 } else { 1.0 };
                previous_depth = depth;
                Point::new(x, if depth % 2 == 0 { -1.0 } else { 1.0 })
            }
        });
    }
    points
}

/// Returns a point in the unit square for each state of `state_graph`. A tree has its root at the top.
pub fn arrange(state_graph: &StateGraph) -> Vec<Point> {
    let tree_nodes = build_breadth_first_tree(state_graph);
    let state_count = state_graph.states.len();
    let depths: Vec<usize> = tree_nodes.iter().map(|&(_, depth)| depth).collect();
    let layer_count = depths.last().map_or(0, |last| last + 1);
    let points: Vec<Point> = if state_graph.edges.len() + state_graph.start_count == state_count {
        let cards: Vec<_> = tree_nodes.iter().map(|&(parent, _)| (parent, 100.0)).collect();
        tree::tidy::arrange(&cards).into_iter().zip(depths).map(|(x, depth)| Point::new(x, depth as f64)).collect()
    } else if layer_count > 6 && 2 * state_count < 3 * layer_count {
        arrange_zigzag(state_graph, &tree_nodes)
    } else {
        let edges: Vec<_> = state_graph.edges.iter().map(|transition| (transition.from, transition.to)).collect();
        graph::arrange(state_count, &edges, &[], Some(0))
    };
    let Rect { min, max } =
        Rect::bounding(points.iter().map(|&point| Rect { min: point, max: point })).unwrap_or_default();
    let normalize = |point: f64, min: f64, max: f64| if max > min { (point - min) / (max - min) } else { 0.5 };
    points
        .into_iter()
        .map(|point| Point::new(normalize(point.x, min.x, max.x), normalize(point.y, min.y, max.y)))
        .collect()
}

/// Returns boxes of `sizes` at `points`, scaled to fill `viewport`.
pub fn scale_to_viewport(points: &[Point], sizes: &[Size], viewport: Size) -> Vec<Rect> {
    let largest = |side: fn(&Size) -> f64| sizes.iter().map(side).fold(0.0, f64::max);
    let width = largest(|size| size.width);
    let height = largest(|size| size.height);
    let centre = |point: &Point| {
        Point::new(
            width / 2.0 + point.x * (viewport.width - width),
            height / 2.0 + point.y * (viewport.height - height),
        )
    };
    points.iter().zip(sizes).map(|(point, &size)| Rect::from_center_size(centre(point), size)).collect()
}

/// Returns `true` if any two of `boxes` are closer than `gap`.
pub fn has_overlap(boxes: &[Rect], gap: f64) -> bool {
    (0..boxes.len()).any(|index| boxes[..index].iter().rev().any(|other| other.inflate(gap).overlaps(boxes[index])))
}

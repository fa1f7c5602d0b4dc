//! The edges of the search tree, and the labels of the search graph's edges.

use super::routing::Route;
use super::{Scene, Vertices};
use crate::layout::line_labels::LabelPositioner;
use crate::layout::{Point, Rect};

/// The length of an arrowhead at scale 1.
pub const ARROWHEAD_LENGTH: f64 = 7.0;
/// In a search graph with more items, only the edges at the focus are labelled.
const MAX_LABELLED_ITEMS: usize = 80;

/// The path from a parent to a child: down from `[0]` to `[1]`, an S-curve to `[2]`, and down to `[3]`.
/// The curve lies between two rows, so it meets no node and no label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeEdge(pub [Point; 4]);

impl TreeEdge {
    /// Joins `start` to `end` with a curve that spans the y interval `(top, bottom)`.
    pub fn new(start: Point, end: Point, (top, bottom): (f64, f64)) -> TreeEdge {
        TreeEdge([start, Point::new(start.x, top), Point::new(end.x, bottom), end])
    }

    /// Returns the edge from the parent of item `index` of `scene`, or `None` for a root.
    pub fn from_scene(scene: &Scene, index: usize) -> Option<TreeEdge> {
        let child = &scene.items[index];
        let parent = &scene.items[child.parent?];
        let mut start = Point::new(parent.centre.x, parent.rect().max.y);
        let mut top = scene.rows[parent.row_index].bottom;
        if scene.vertices == Vertices::States && !parent.card.is_dot {
            // The parent pointers of siblings end side by side, so that each arrowhead is visible.
            let max_offset = 0.15 * parent.rect().size().width;
            start.x += ((child.centre.x - start.x) / 6.0).clamp(-max_offset, max_offset);
            top = top.max(start.y + ARROWHEAD_LENGTH.min(scene.row_gap / 2.0));
        }
        let end = Point::new(child.centre.x, child.rect().min.y);
        Some(TreeEdge::new(start, end, (top, scene.rows[child.row_index].top)))
    }

    /// Returns the two inner control points of the cubic Bézier curve.
    pub fn control_points(self) -> [Point; 2] {
        let [_, from, to, _] = self.0;
        let bend = Point::new(0.0, (to.y - from.y) * 0.7);
        [from + bend, to - bend]
    }

    /// Returns a polyline that approximates the path.
    pub fn to_polyline(self) -> Vec<Point> {
        let [start, from, to, end] = self.0;
        let [first, second] = self.control_points();
        let curve = (0..=12).map(|index| {
            let t = f64::from(index) / 12.0;
            let middle = first.lerp(second, t);
            from.lerp(first, t).lerp(middle, t).lerp(middle.lerp(second.lerp(to, t), t), t)
        });
        [start].into_iter().chain(curve).chain([end]).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct EdgeLabel {
    /// The index of the edge's target item, with which the label moves.
    pub item_index: usize,
    pub rect: Rect,
    pub text: String,
    /// Whether the edge is not in the search tree.
    pub is_cross_edge: bool,
}

/// Returns a label beside each edge of the search graph `scene` that has free space for one.
pub(super) fn position_edge_labels(scene: &Scene, routes: &[Route]) -> Vec<EdgeLabel> {
    let mut lines = Vec::new();
    // For each line: its source and target items, its text, and whether it is a cross edge.
    let mut edges = Vec::new();
    for (index, item) in scene.items.iter().enumerate() {
        if let Some((parent, edge)) = item.parent.zip(TreeEdge::from_scene(scene, index)) {
            lines.push(edge.to_polyline());
            edges.push((parent, index, &item.text.edge_label, false));
        }
    }
    for (route, edge) in routes.iter().zip(&scene.cross) {
        lines.push(route.points.clone());
        edges.push((edge.from, edge.to, &edge.label, true));
    }
    let obstacles = scene.items.iter().flat_map(|item| item.list_parts()).collect();
    let mut positioner = LabelPositioner::new(obstacles, &lines, scene.bounds);
    let mut labels = Vec::new();
    for (line, (from, to, text, is_cross_edge)) in lines.iter().zip(edges) {
        let is_labelled = scene.items.len() <= MAX_LABELLED_ITEMS || [from, to].contains(&scene.focus);
        if is_labelled && let Some(rect) = positioner.position_beside_line(line, text) {
            labels.push(EdgeLabel { item_index: to, rect, text: text.clone(), is_cross_edge });
        }
    }
    labels
}

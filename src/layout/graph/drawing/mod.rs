//! Every shape and text of a graph at one step, in scene coordinates. All views of a graph render this.

mod node;
mod pointer;

pub use node::{NodeDrawing, NodeText};
pub use pointer::ParentPointer;

use super::labels::{Label, measure_badge, measure_cost, position_labels};
use super::obstacles::{CELL_SIZE, Obstacles};
use super::outline::trim_curve;
use super::{Curve, Detail, EdgeMark, GraphModel, Marks, VisibleScene};
use crate::layout::node_style::NodeStyle;
use crate::layout::{Point, Rect};
use crate::problems::graph::{EdgeId, VertexId};
use crate::sort::CompactSort;

/// If the pills cover more than this fraction of the scene, unreached vertices omit h.
const MAX_DENSITY_WITH_H: f64 = 0.22;
/// The maximum number of starts and goals that are drawn over a rasterized graph.
const MAX_ENDPOINTS: usize = 40;
/// The minimum distance of a pill from other vertices in a sparse drawing.
const SPARSE_PILL_GAP: f64 = 5.0;
/// In a sparse drawing, an edge with less visible length has no cost.
const MIN_SPARSE_LABELLED_LENGTH: f64 = 36.0;

#[derive(Clone, Debug, PartialEq)]
pub struct EdgeDrawing {
    pub edge: EdgeId,
    pub mark: EdgeMark,
    /// From the outline of `from` to the outline of `to`.
    pub curve: Curve,
    /// The bounds of the cost's text. `None` if it has no space.
    pub cost: Option<Rect>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphDrawing {
    /// Sorted by vertex.
    pub nodes: Vec<NodeDrawing>,
    /// Sorted by edge.
    pub edges: Vec<EdgeDrawing>,
}

/// The inputs of a drawing.
#[derive(Clone, Copy)]
pub struct DrawingInput<'a> {
    pub model: &'a GraphModel,
    pub scene: &'a VisibleScene,
    pub marks: &'a Marks,
    pub selected: Option<VertexId>,
}

impl DrawingInput<'_> {
    /// Returns the vertices that keep their names in a sparse drawing, the most important first.
    fn collect_notable_vertices(self) -> Vec<VertexId> {
        let graph = &self.model.graph;
        let endpoints = graph.starts.iter().chain(&graph.goals).take(MAX_ENDPOINTS).copied();
        let expected = graph.vertex_ids().filter(|&vertex| self.marks.vertex(vertex).is_expected);
        let notable = self.selected.into_iter().chain(self.marks.current).chain(expected).chain(endpoints);
        notable.filter(|vertex| vertex.index() < graph.vertices.len()).collect()
    }

    fn create_pills(self, vertices: &[VertexId]) -> Vec<NodeDrawing> {
        let area = |rect: Rect| rect.size().width * rect.size().height;
        let covered_area: f64 = vertices.iter().map(|&vertex| area(self.scene.vertex_shape(vertex).bounds)).sum();
        let is_crowded = !self.scene.has_all_costs()
            || vertices.len() > 8 && covered_area > MAX_DENSITY_WITH_H * area(self.scene.bounds);
        let hides_unreached_values = is_crowded && self.model.shows_search();
        let shows_values = |vertex| !hides_unreached_values || self.marks.vertex(vertex).node.is_some();
        vertices.iter().map(|&vertex| NodeDrawing::new_pill(self, vertex, shows_values(vertex))).collect()
    }

    /// Draws `vertices` as dots, and then as pills where there is space. Notable vertices may hide other dots.
    fn create_sparse_nodes(self, vertices: &[VertexId], notable: &[VertexId]) -> Vec<NodeDrawing> {
        let mut nodes: Vec<NodeDrawing> = vertices.iter().map(|&vertex| NodeDrawing::new_dot(self, vertex)).collect();
        if self.scene.detail == Detail::Dots {
            return nodes;
        }
        let mut notable_bounds: Vec<Rect> = Vec::new();
        for index in notable.iter().filter_map(|vertex| vertices.binary_search(vertex).ok()) {
            let pill = NodeDrawing::new_pill(self, vertices[index], true);
            if !notable_bounds.iter().any(|bounds| bounds.overlaps(pill.border().bounds)) {
                notable_bounds.push(pill.border().bounds);
                nodes[index] = pill;
            }
        }
        if self.scene.cell_size().is_none() {
            return nodes;
        }
        let mut obstacles = Obstacles::new(nodes.iter().map(|node| node.border().bounds).collect(), CELL_SIZE);
        let mut dots: Vec<usize> = (0..nodes.len()).filter(|&index| nodes[index].is_dot()).collect();
        dots.compact_sort_by_key(|&index| self.marks.vertex(vertices[index]).style() as usize);
        for index in dots {
            let is_open = matches!(self.marks.vertex(vertices[index]).style(), NodeStyle::Open | NodeStyle::BackOpen);
            // Any other vertex shows its values only if they leave space for its neighbours' names.
            let candidates = [(true, if is_open { 1.0 } else { 4.0 }), (false, 1.0)];
            let pill = candidates.into_iter().find_map(|(shows_values, gap_factor)| {
                let pill = NodeDrawing::new_pill(self, vertices[index], shows_values);
                let padded_bounds = pill.border().bounds.inflate(SPARSE_PILL_GAP * gap_factor);
                (!obstacles.overlaps_vertex(padded_bounds, Some(index))).then_some(pill)
            });
            if let Some(pill) = pill {
                obstacles.enlarge_vertex(index, pill.border().bounds);
                nodes[index] = pill;
            }
        }
        nodes
    }
}

impl GraphDrawing {
    /// Draws the visible part of a graph. Of a rasterized graph, it draws only the notable vertices.
    pub fn new(input: DrawingInput) -> GraphDrawing {
        let DrawingInput { model, scene, marks, .. } = input;
        let notable = input.collect_notable_vertices();
        let mut sorted_notable = notable.clone();
        sorted_notable.compact_sort();
        sorted_notable.dedup();
        let (vertices, edges) = scene.detailed().unwrap_or((&sorted_notable, &[]));
        let nodes = if scene.detail >= Detail::Brief {
            input.create_pills(vertices)
        } else {
            input.create_sparse_nodes(vertices, &notable)
        };
        let mut drawing = GraphDrawing { nodes, edges: Vec::new() };
        for &edge in edges {
            let ends = &model.graph.edges[edge.index()];
            let Some((from, to)) = drawing.find_node(ends.from).zip(drawing.find_node(ends.to)) else { continue };
            let curve = trim_curve(scene.edge_shape(edge).curve, from.border(), to.border());
            drawing.edges.push(EdgeDrawing { edge, mark: marks.edge(edge), curve, cost: None });
        }
        if let Some(cell_size) = scene.cell_size().filter(|_| scene.detail > Detail::Dots) {
            drawing.position_labels(input, cell_size);
        }
        drawing.mark_paths(input);
        drawing.remove_hidden_dots(&notable);
        drawing
    }

    pub fn find_node(&self, vertex: VertexId) -> Option<&NodeDrawing> {
        Some(&self.nodes[self.nodes.binary_search_by_key(&vertex, |node| node.vertex).ok()?])
    }

    pub fn find_edge(&self, edge: EdgeId) -> Option<&EdgeDrawing> {
        Some(&self.edges[self.edges.binary_search_by_key(&edge, |drawing| drawing.edge).ok()?])
    }

    /// Returns the straight line between the outlines of `from` and `to`, if both are drawn and they differ.
    pub fn connect_nodes(&self, from: VertexId, to: VertexId) -> Option<Curve> {
        let (from, to) = (self.find_node(from)?.border(), self.find_node(to)?.border());
        let line = Curve::bowed(from.bounds.centre(), to.bounds.centre(), Point::default());
        (from != to).then(|| trim_curve(line, from, to))
    }

    /// Places badges, costs and edge handles. Costs keep their reserved positions if all of them have one.
    fn position_labels(&mut self, DrawingInput { model, scene, marks, .. }: DrawingInput, cell_size: f64) {
        let mut obstacles = Obstacles::new(self.nodes.iter().map(|node| node.border().bounds).collect(), cell_size);
        let has_all_costs = scene.has_all_costs();
        let mut labels = Vec::new();
        let mut labelled_edges = Vec::new();
        for (index, drawing) in self.edges.iter().enumerate() {
            let edge = &model.graph.edges[drawing.edge.index()];
            let curve = drawing.curve;
            obstacles.add_edge(index, curve);
            let length = 2.0 * (curve.point_at(0.5) - curve.0[0]).length();
            if scene.detail == Detail::Sparse && length < MIN_SPARSE_LABELLED_LENGTH {
                continue;
            }
            let is_reached = [edge.from, edge.to].iter().any(|&end| marks.vertex(end).node.is_some());
            labelled_edges.push(index);
            labels.push(match scene.edge_shape(drawing.edge).cost.filter(|_| has_all_costs) {
                Some(bounds) => Label::Fixed(bounds),
                None => Label::Cost { edge: index, size: measure_cost(edge), curve, is_reached },
            });
        }
        let pills = self.nodes.iter().enumerate().filter(|(_, node)| !node.is_dot());
        let numbers: Vec<(usize, u32)> =
            pills.filter_map(|(index, node)| Some((index, marks.vertex(node.vertex).number?))).collect();
        labels.extend(numbers.iter().map(|&(index, number)| Label::Badge {
            vertex: index,
            size: measure_badge(number),
            reserved: scene.vertex_shape(self.nodes[index].vertex).badge,
        }));
        let mut placements = position_labels(&labels, &obstacles, scene.bounds).into_iter();
        for index in labelled_edges {
            self.edges[index].cost = placements.next().flatten();
        }
        for (index, number) in numbers {
            self.nodes[index].badge = placements.next().flatten().map(|bounds| (bounds, number));
        }
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.position_handle(index, &obstacles, scene.bounds);
        }
    }

    /// Adds the parent pointers, and flags the nodes of the solution.
    fn mark_paths(&mut self, DrawingInput { model, marks, .. }: DrawingInput) {
        let is_directed = self.edges.iter().any(|drawing| model.graph.edges[drawing.edge.index()].is_directed);
        let solution_edges = self.edges.iter().filter(|drawing| drawing.mark == EdgeMark::Solution);
        let solution_edges = solution_edges.map(|drawing| &model.graph.edges[drawing.edge.index()]);
        let solution: Vec<VertexId> = solution_edges.flat_map(|edge| [edge.from, edge.to]).collect();
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let pointer = ParentPointer::new(self, &model.graph, node, marks.vertex(node.vertex), is_directed);
            self.nodes[index].is_on_solution = solution.contains(&node.vertex);
            self.nodes[index].pointer = pointer;
        }
    }

    /// Removes the dots that lie under the pill of one of the `notable` vertices.
    fn remove_hidden_dots(&mut self, notable: &[VertexId]) {
        let pills = notable.iter().filter_map(|&vertex| self.find_node(vertex)).filter(|node| !node.is_dot());
        let pills: Vec<Rect> = pills.map(|node| node.outline.bounds).collect();
        self.nodes.retain(|node| !node.is_dot() || !pills.iter().any(|pill| pill.overlaps(node.outline.bounds)));
    }
}

//! The search state of each vertex and edge in a frame. A vertex represents all nodes of its state.

use crate::layout::node_style::NodeStyle;
use crate::layout::state_index::{StateIndex, StateStatus};
use crate::problems::graph::{EdgeId, Graph, VertexId};
use crate::search::{Cost, Direction, Frame, Node, NodeId, StateId, Status, SuccessorOutcome, Timeline};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VertexMark {
    /// Its node on the highlighted path, or else its best node.
    pub node: Option<Node>,
    /// The style of `node`, if it overrides the default for its status.
    pub style: Option<NodeStyle>,
    /// Its best node on OPEN.
    pub on_open: Option<NodeId>,
    /// That node's row of CLOSED.
    pub number: Option<u32>,
    /// The edge to its parent.
    pub pointer: Option<EdgeId>,
    /// Whether this step first reached it.
    pub is_new: bool,
    /// Whether the reference of a user's search would have selected it at the first difference.
    pub is_expected: bool,
    /// Its pointer and key before this step, if the step changed them.
    pub before: Option<(Option<EdgeId>, Cost)>,
}

impl VertexMark {
    pub fn style(&self) -> NodeStyle {
        let default_style = |node: &Node| if node.status == Status::Open { NodeStyle::Open } else { NodeStyle::Closed };
        self.style.or(self.node.as_ref().map(default_style)).unwrap_or_default()
    }
}

/// The variants are in drawing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum EdgeMark {
    #[default]
    Unused,
    /// A parent pointer moved from this edge to another in this step.
    Abandoned,
    Tree,
    Current,
    /// On the reference's path, and not on the path that a user's search returned.
    Reference,
    Solution,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub vertices: Vec<VertexMark>,
    pub edges: Vec<EdgeMark>,
    pub current: Option<VertexId>,
    /// The goal node of the displayed solution.
    pub solved: Option<NodeId>,
}

impl Marks {
    pub fn none(graph: &Graph) -> Marks {
        let vertices = vec![VertexMark::default(); graph.vertices.len()];
        let edges = vec![EdgeMark::Unused; graph.edges.len()];
        Marks { vertices, edges, current: None, solved: None }
    }

    /// Returns the mark of `vertex`, which is the default one if the marks are of a smaller graph.
    pub fn vertex(&self, vertex: VertexId) -> VertexMark {
        self.vertices.get(vertex.index()).copied().unwrap_or_default()
    }

    pub fn edge(&self, edge: EdgeId) -> EdgeMark {
        self.edges.get(edge.index()).copied().unwrap_or_default()
    }

    /// Returns the CSS class of the search status of `vertex`.
    pub fn get_vertex_class(&self, vertex: VertexId) -> &'static str {
        let mark = self.vertex(vertex);
        match mark.node {
            Some(node) if self.solved == Some(node.id) => "sl-solution",
            Some(_) if self.current == Some(vertex) => "sl-current",
            _ => mark.style().class(),
        }
    }

    /// Marks only the path of `run` from its start to the node `end`.
    pub fn from_solution(graph: &Graph, run: &dyn Timeline, end: NodeId) -> Marks {
        let mut marks =
            Marks { solved: Some(end), current: Some(VertexId::from_state(run.state(end))), ..Marks::none(graph) };
        for id in run.path_to_root(end, run.step_count()) {
            let node = run.node(id, run.step_count());
            marks.vertices[VertexId::from_state(node.state).index()].node.get_or_insert(node);
            if let Some(edge) = run.operator(id, run.step_count()) {
                marks.edges[EdgeId::from_operator(edge).index()] = EdgeMark::Solution;
            }
        }
        marks
    }

    /// Adds the `path` of the reference of a user's search, and the states that it `expected` at the first difference.
    pub fn with_reference(mut self, graph: &Graph, path: &[StateId], expected: impl Iterator<Item = StateId>) -> Marks {
        for state in expected {
            self.vertices[VertexId::from_state(state).index()].is_expected = true;
        }
        let mut cheapest_edges: FxHashMap<[StateId; 2], Option<EdgeId>> =
            path.array_windows().map(|&ends| (ends, None)).collect();
        let cost = |edge: EdgeId| graph.edges[edge.index()].cost;
        for (from, to, edge) in graph.directed_edges().take_while(|_| !path.is_empty()) {
            if let Some(cheapest) = cheapest_edges.get_mut(&[from.state(), to.state()])
                && cheapest.is_none_or(|other| cost(edge) < cost(other))
            {
                *cheapest = Some(edge);
            }
        }
        for edge in cheapest_edges.into_values().flatten() {
            if self.edges[edge.index()] != EdgeMark::Solution {
                self.edges[edge.index()] = EdgeMark::Reference;
            }
        }
        self
    }

    pub fn from_frame(graph: &Graph, frame: Frame, state_index: &mut StateIndex) -> Marks {
        let run = frame.run;
        let mut marks = Marks::none(graph);
        let incoming_edge = |id: NodeId| frame.operator(id).map(EdgeId::from_operator);
        let first_new = run.counts(frame.step().previous()).nodes as usize;
        for StateStatus { node, style, on_open, first } in state_index.collect_statuses(frame) {
            let mark = &mut marks.vertices[VertexId::from_state(node.state).index()];
            mark.node = if style == NodeStyle::Unseen { None } else { Some(node) };
            mark.style = Some(style);
            mark.on_open = on_open;
            mark.is_new = first.index() >= first_new;
        }

        marks.solved = frame.solution();
        // After a bidirectional search terminates, its meeting is highlighted instead of the current node.
        let has_met = marks.solved.is_some() && run.frontiers(frame.step()).is_some();
        marks.current = frame.current().filter(|_| !has_met).map(|id| VertexId::from_state(run.state(id)));
        // The length limit truncates a path that repeats a cycle.
        let end = marks.solved.or(frame.current()).or(frame.data.stack.last().copied());
        let path: Vec<NodeId> =
            end.into_iter().flat_map(|end| frame.path_to_root(end)).take(graph.edges.len() + 1).collect();
        for &id in path.iter().rev().filter(|&&id| frame.exists(id)) {
            let node = frame.node(id);
            if node.status != Status::Skipped && (node.status != Status::PathOnly || marks.solved == Some(id)) {
                let mark = &mut marks.vertices[VertexId::from_state(node.state).index()];
                mark.node = Some(node);
                mark.style = Some(NodeStyle::from_node(frame, &node));
            }
        }
        for mark in &mut marks.vertices {
            mark.number =
                mark.node.and_then(|node| if let Status::Closed(number) = node.status { Some(number) } else { None });
        }
        // One pass over the edges finds every pointer. A query per node would be quadratic in a vertex's degree.
        let directions = run.config().strategy.algorithm.directions();
        for ((from, to, edge), &direction) in graph
            .directed_edges()
            .flat_map(|directed_edge| directions.iter().map(move |direction| (directed_edge, direction)))
        {
            let (from, to) = if direction == Direction::Forward { (from, to) } else { (to, from) };
            let mark = &mut marks.vertices[to.index()];
            let Some((node, parent)) = mark.node.and_then(|node| Some((node, node.parent?))) else { continue };
            let is_exact = || frame.path_info(parent).g.checked_add(graph.edges[edge.index()].cost) == Some(node.g);
            if run.state(parent) == from.state()
                && run.direction(parent) == direction
                && (mark.pointer.is_none() || is_exact())
            {
                mark.pointer = Some(edge);
            }
        }
        // Among parallel edges of equal cost, the path uses the edge that the search followed.
        for &id in &path {
            let mark = &mut marks.vertices[VertexId::from_state(run.state(id)).index()];
            if mark.node.is_some_and(|node| node.id == id) {
                mark.pointer = incoming_edge(id);
            }
        }

        let improved = frame.data.successors.iter().filter_map(|successor| match successor.outcome {
            SuccessorOutcome::Replaces(duplicate)
            | SuccessorOutcome::Reopens(duplicate)
            | SuccessorOutcome::ImprovesOnOpen(duplicate) => Some(duplicate),
            _ => None,
        });
        for old in improved.chain(frame.changes().iter().map(|change| change.node)).filter(|id| id.index() < first_new)
        {
            let node = run.node(old, frame.step().previous());
            let pointer = run.operator(old, frame.step().previous()).map(EdgeId::from_operator);
            marks.vertices[VertexId::from_state(node.state).index()].before = Some((pointer, node.key));
            if let Some(edge) = pointer {
                marks.edges[edge.index()] = EdgeMark::Abandoned;
            }
        }
        for pointer in marks.vertices.iter().filter_map(|mark| mark.pointer) {
            marks.edges[pointer.index()] = EdgeMark::Tree;
        }
        for edge in path.into_iter().filter_map(incoming_edge) {
            marks.edges[edge.index()] = if marks.solved.is_some() { EdgeMark::Solution } else { EdgeMark::Current };
        }
        marks
    }
}

//! Reduces a graph on which a program fails, by deleting one vertex or edge at a time.

use crate::problems::graph::{EdgeId, Graph, GraphEdit, VertexId};

/// The maximum number of candidates that are proposed for one graph. Each costs one job.
const MAX_CANDIDATES: usize = 50;

/// Proposes smaller graphs until no single deletion preserves the failure.
pub struct Shrinker {
    /// The smallest graph known to fail.
    graph: Graph,
    /// The deletions not yet tried in this pass. The last has the highest id, so accepting it renumbers no other.
    deletions: Vec<GraphEdit>,
    is_deleting_edges: bool,
    /// The number of consecutive passes, including this one, that have deleted nothing.
    unchanged_pass_count: u32,
    candidate_count: usize,
}

impl Shrinker {
    pub fn new(graph: Graph) -> Shrinker {
        Shrinker { graph, deletions: Vec::new(), is_deleting_edges: true, unchanged_pass_count: 0, candidate_count: 0 }
    }

    /// Returns the next graph to try, or `None` if the reduction has ended.
    pub fn propose_candidate(&mut self) -> Option<Graph> {
        while self.candidate_count < MAX_CANDIDATES {
            let Some(deletion) = self.deletions.pop() else {
                if self.unchanged_pass_count == 2 {
                    break;
                }
                self.start_pass();
                continue;
            };
            let mut candidate = self.graph.clone();
            if candidate.apply(deletion).is_ok() {
                self.candidate_count += 1;
                return Some(candidate);
            }
        }
        None
    }

    /// Continues from `candidate`, the latest proposal, which fails in the same way.
    pub fn accept_candidate(&mut self, candidate: Graph) {
        self.graph = candidate;
        self.unchanged_pass_count = 0;
    }

    /// Lists the deletions of a pass. Passes over the vertices and over the edges alternate.
    fn start_pass(&mut self) {
        let graph = &self.graph;
        self.is_deleting_edges = !self.is_deleting_edges;
        self.unchanged_pass_count += 1;
        self.deletions = if self.is_deleting_edges {
            (0..graph.edges.len() as u32).map(EdgeId).map(GraphEdit::DeleteEdge).collect()
        } else {
            let is_inner = |vertex: &VertexId| !graph.starts.contains(vertex) && !graph.goals.contains(vertex);
            graph.vertex_ids().filter(is_inner).map(GraphEdit::DeleteVertex).collect()
        };
    }
}

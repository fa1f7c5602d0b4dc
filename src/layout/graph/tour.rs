//! The overlay of a traveling salesman search: the tour of one node, since a vertex occurs in many states.

use super::{EdgeMark, Marks};
use crate::problems::salesman::Salesman;
use crate::search::{Node, Status};

impl Marks {
    /// Gives each vertex of the tour the expansion order and the values of the node of `path` that ends there.
    pub fn from_tour(salesman: &Salesman, path: &[Node], is_solution: bool) -> Marks {
        let mut marks = Marks::none(salesman.graph());
        let last = path.last();
        for (&node, vertex) in path.iter().zip(last.iter().flat_map(|last| salesman.visited_vertices(last.state))) {
            let mark = &mut marks.vertices[vertex.index()];
            // The badge is the expansion order, as in the tree and the narration.
            if let Status::Closed(row) = node.status {
                mark.number.get_or_insert(row);
            }
            let status = Status::Closed(mark.number.unwrap_or_default());
            mark.node = Some(Node { state: vertex.state(), status, ..node });
            if let Some(edge) = marks.current.replace(vertex).and_then(|from| salesman.find_cheapest_edge(from, vertex))
            {
                marks.edges[edge.index()] = if is_solution { EdgeMark::Solution } else { EdgeMark::Current };
            }
        }
        Marks { solved: last.filter(|_| is_solution).map(|last| last.id), ..marks }
    }
}

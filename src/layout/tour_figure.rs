//! The geometry of the small drawing of the edges that a travelling salesman heuristic sums.

use super::{Point, Rect, Size, text_width};
use crate::problems::explanation::TourEdge;
use crate::problems::graph::Graph;

pub const FONT_SIZE: f64 = 12.0;
const NODE_HEIGHT: f64 = 18.0;
const DOT_SIZE: Size = Size::new(7.0, 7.0);
/// The positions along an edge at which its label is tried, in order.
const LABEL_FRACTIONS: [f64; 5] = [0.5, 0.38, 0.62, 0.27, 0.73];

pub struct TourFigure {
    /// The outline of each vertex.
    pub nodes: Vec<Rect>,
    /// `false` if the names would overlap, so that the vertices are dots.
    pub shows_names: bool,
    /// The outlines and texts of the edges' costs. Edges between the same two vertices share a label, such as `6+6`.
    /// A label that would overlap a vertex or another label is omitted.
    pub labels: Vec<(Rect, String)>,
}

impl TourFigure {
    /// Lays out the vertices of `graph` and the costs of `edges` in an area of `size`.
    pub fn new(graph: &Graph, edges: &[TourEdge], size: Size) -> TourFigure {
        let measure_name = |name: &str| Size::new((text_width(name, FONT_SIZE) + 8.0).max(NODE_HEIGHT), NODE_HEIGHT);
        let name_sizes: Vec<Size> = graph.vertices.iter().map(|vertex| measure_name(&vertex.name)).collect();
        let named_nodes = arrange_nodes(graph, &name_sizes, size);
        let is_clear = |(index, node): (usize, &Rect)| {
            node.size().width < size.width / 2.0 && !named_nodes[..index].iter().any(|other| other.overlaps(*node))
        };
        let shows_names = named_nodes.iter().enumerate().all(is_clear);
        let nodes =
            if shows_names { named_nodes } else { arrange_nodes(graph, &vec![DOT_SIZE; name_sizes.len()], size) };

        let mut labels: Vec<(Rect, String)> = Vec::new();
        let sort_ends = |edge: &TourEdge| [edge.from.min(edge.to), edge.from.max(edge.to)];
        for (index, edge) in edges.iter().enumerate() {
            let is_coincident = |other: &&TourEdge| sort_ends(other) == sort_ends(edge);
            if edges[..index].iter().any(|other| is_coincident(&other)) {
                continue;
            }
            let costs: Vec<String> =
                edges.iter().filter(is_coincident).map(|edge| edge.cost.to_short_string()).collect();
            let text = costs.join("+");
            let [from, to] = sort_ends(edge).map(|vertex| nodes[vertex.index()].centre());
            let label_size = Size::new(text_width(&text, FONT_SIZE) + 4.0, FONT_SIZE + 3.0);
            let candidates =
                LABEL_FRACTIONS.map(|fraction| Rect::from_center_size(from.lerp(to, fraction), label_size));
            let outline = candidates.into_iter().find(|&rect| {
                let mut obstacles = nodes.iter().chain(labels.iter().map(|label| &label.0));
                rect.min.x >= 0.0 && rect.max.x <= size.width && !obstacles.any(|other| other.overlaps(rect))
            });
            labels.extend(outline.map(|outline| (outline, text)));
        }
        TourFigure { nodes, shows_names, labels }
    }
}

/// Returns the positions of the vertices of `graph`. If any vertex has none, all are put on the unit circle.
pub fn list_vertex_positions(graph: &Graph) -> Vec<Point> {
    let position_on_circle = |index: usize| {
        let (sine, cosine) = (index as f64 * std::f64::consts::TAU / graph.vertices.len() as f64).sin_cos();
        Point::new(sine, -cosine)
    };
    let positions: Option<Vec<Point>> = graph.vertices.iter().map(|vertex| vertex.position.map(Point::from)).collect();
    positions.unwrap_or_else(|| (0..graph.vertices.len()).map(position_on_circle).collect())
}

/// Returns outlines of `node_sizes` at the positions of the vertices, stretched along each axis to fill `size`.
fn arrange_nodes(graph: &Graph, node_sizes: &[Size], size: Size) -> Vec<Rect> {
    let positions = list_vertex_positions(graph);
    let bounds = Rect::bounding(positions.iter().map(|&min| Rect { min, max: min })).unwrap_or_default();
    let max_node_width = node_sizes.iter().map(|size| size.width).fold(0.0, f64::max);
    let scale_x = (size.width - max_node_width - 4.0) / bounds.size().width.max(1e-6);
    let scale_y = (size.height - NODE_HEIGHT - 4.0) / bounds.size().height.max(1e-6);
    let create_outline = |(&position, &node_size): (&Point, &Size)| {
        let offset = position - bounds.centre();
        Rect::from_center_size(size.half() + Point::new(offset.x * scale_x, offset.y * scale_y), node_size)
    };
    positions.iter().zip(node_sizes).map(create_outline).collect()
}

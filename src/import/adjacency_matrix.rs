//! Converts the cells of an adjacency matrix to edges.

use super::merge_arcs::replace_edges;
use super::reader::{Choice, Reading, Support};
use crate::i18n::Message;
use crate::import::common::{EdgeListing, GraphBuilder, ParseErrorKind, WarningKind};
use crate::problems::graph::VertexId;
use crate::problems::text_input;
use crate::problems::text_input::normalize_char;
use crate::search::Cost;

const NO_EDGE_MARKERS: &str =
    "- -- / \\ x × ∞ +∞ inf +inf infinity infinite none null max math.inf np.inf 无 无穷 无穷大";

pub fn is_no_edge(cell: &str) -> bool {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell.bytes().all(|byte| byte == b'0');
    }
    let text: String =
        cell.chars().take(24).map(|c| if c == ',' { '.' } else { normalize_char(c).to_ascii_lowercase() }).collect();
    NO_EDGE_MARKERS.split(' ').any(|marker| marker == text)
        || text_input::parse_number(&text).is_some_and(|value| value == 0.0 || value == -1.0)
}

/// Returns `true` if `cell` is a common sentinel for infinity: all nines, or the maximum of an integer type.
pub fn is_infinity_sentinel(cell: &str) -> bool {
    cell.len() >= 2 && cell.bytes().all(|byte| byte == b'9')
        || ["32767", "65535", "1061109567", "2147483647"].contains(&cell)
}

/// The greatest sentinel that is also a plausible cost.
const MAX_SHORT_SENTINEL: u64 = 999;

#[derive(Clone, Default)]
pub struct MatrixBuilder {
    /// Whether the lower and the upper triangle each have a non-empty cell.
    has_triangle: [bool; 2],
    /// The maximum cost, excluding `sentinel`.
    max_cost: Cost,
    /// The greatest cost that is written like a sentinel for infinity.
    sentinel: Option<Cost>,
    /// Whether a cell off the diagonal marks a missing edge without `sentinel`.
    has_no_edge_marker: bool,
}

impl MatrixBuilder {
    /// Adds the edge for the non-empty `cell`, unless it denotes a missing edge.
    pub fn add_cell(
        &mut self,
        builder: &mut GraphBuilder,
        [from, to]: [VertexId; 2],
        cell: &str,
        line: usize,
        parse_cost: &dyn Fn(&str) -> Result<Cost, ParseErrorKind>,
    ) -> Result<(), ParseErrorKind> {
        if from != to {
            self.has_triangle[usize::from(from < to)] = true;
        }
        if is_no_edge(cell) {
            self.has_no_edge_marker |= from != to;
            return Ok(());
        }
        let cost = match parse_cost(cell) {
            Err(_) if is_infinity_sentinel(cell) => {
                self.has_no_edge_marker = true;
                warn_infinity(builder, cell);
                return Ok(());
            }
            cost => cost?,
        };
        if !is_infinity_sentinel(cell) {
            self.max_cost = self.max_cost.max(cost);
        } else if let Some(other) = self.sentinel.replace(self.sentinel.map_or(cost, |other| other.max(cost)))
            && other != cost
        {
            self.max_cost = self.max_cost.max(other.min(cost));
        }
        builder.add_edge([from, to], Some(cost), true, line)
    }

    /// Returns the sentinel, and whether it denotes a missing edge, or `None` if the matrix does not show that.
    fn classify_sentinel(&self, builder: &GraphBuilder) -> Option<(Cost, Option<bool>)> {
        let sentinel = self.sentinel.filter(|&sentinel| sentinel > self.max_cost)?;
        let edges = &builder.graph.edges;
        let is_far_greater = self.max_cost > Cost::ZERO && sentinel.millionths() >= self.max_cost.millionths() * 5;
        let is_on_diagonal = edges.iter().any(|edge| edge.from == edge.to && edge.cost == sentinel);
        let vertex_count = builder.graph.vertices.len();
        let cell_count = vertex_count * (vertex_count - 1) / if self.has_triangle == [true; 2] { 1 } else { 2 };
        let has_empty_cell = edges.len() < cell_count;
        let is_infinite = if is_on_diagonal || sentinel.floor() > MAX_SHORT_SENTINEL && is_far_greater {
            Some(true)
        } else {
            (self.has_no_edge_marker || has_empty_cell).then_some(false)
        };
        Some((sentinel, is_infinite))
    }

    /// Returns the readings of the matrix. If its greatest cost may denote a missing edge, there are two, with the
    /// choices `no_edge` and `cost`.
    pub fn into_readings(self, builder: GraphBuilder) -> Vec<Reading> {
        let format = builder.format;
        let Some((sentinel, is_infinite)) = self.classify_sentinel(&builder) else {
            return vec![Reading::from_graph(format, Ok(self.build_graph(builder, None)))];
        };
        let choices = [
            (true, "no_edge", "import.table.sentinel_no_edge", builder.clone()),
            (false, "cost", "import.table.sentinel_cost", builder),
        ];
        let readings = choices.map(|(removes_sentinel, id, key, builder)| {
            let is_contradicted = is_infinite == Some(!removes_sentinel);
            Reading::from_graph(format, Ok(self.build_graph(builder, removes_sentinel.then_some(sentinel))))
                .with_choice(Choice::new(id, Message::new(key).with("value", sentinel)))
                .with_support(if is_contradicted { Support::OnRequest } else { Support::Consistent })
        });
        readings.into()
    }

    /// Removes the edges that cost `infinity`, and makes the rest undirected if only one triangle is filled.
    fn build_graph(&self, mut builder: GraphBuilder, infinity: Option<Cost>) -> GraphBuilder {
        if let Some(infinity) = infinity {
            let edges = std::mem::take(&mut builder.graph.edges);
            replace_edges(&mut builder, edges.into_iter().enumerate().filter(|(_, edge)| edge.cost != infinity));
            warn_infinity(&mut builder, &infinity.to_string());
        }
        if self.has_triangle == [true; 2] {
            builder.listing = EdgeListing::Successors;
        } else {
            for edge in &mut builder.graph.edges {
                (edge.from, edge.to) = (edge.from.min(edge.to), edge.from.max(edge.to));
                edge.is_directed = false;
            }
            builder.warnings.add_text(WarningKind::TriangularMatrix, "");
        }
        builder
    }
}

pub fn warn_infinity(builder: &mut GraphBuilder, cell: &str) {
    if builder.warnings.get(WarningKind::Infinite).is_none() {
        builder.warnings.add_text(WarningKind::Infinite, cell);
    }
}

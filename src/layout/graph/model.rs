//! What a graph's vertices display, and the space that they need at each level of detail.

use super::VertexMark;
use crate::layout::{Point, Size, text_width, truncate_name};
use crate::problems::graph::{Graph, VertexId};
use crate::search::{Cost, Measure, Named};
use std::rc::Rc;

/// The size of all text before magnification, in pixels.
pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 14.0;
/// The distance between the outline of a goal and its ring.
pub const RING_GAP: f64 = 3.0;
/// The width that the triangle of a start adds to its name.
pub const START_MARKER_WIDTH: f64 = 9.0;
/// The distance between two values in one row.
pub const VALUE_GAP: f64 = 7.0;
const HORIZONTAL_PADDING: f64 = 7.0;
const ONE_ROW_HEIGHT: f64 = 22.0;
const TWO_ROW_HEIGHT: f64 = 32.0;
const BOLD_WIDTH_FACTOR: f64 = 1.08;
/// The number of edges and vertices sampled to estimate the width of a key.
const SAMPLE_SIZE: usize = 2000;

/// The variants are in increasing order of the space that they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// No text, for a thumbnail.
    Dots,
    /// Dots, which become pills where there is space, in order of importance.
    Sparse,
    /// Pills with the name and one value: the key of a reached vertex, and otherwise h.
    Brief,
    /// Pills with the name, h and the key.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Name,
    H,
    Key,
}

/// Returns the text of the h value of a vertex, such as `h 366`.
pub type HFormatter = Box<dyn Fn(VertexId) -> Option<String>>;

/// The inputs of a drawing that depend on neither the step nor the camera.
pub struct GraphModel {
    pub graph: Rc<Graph>,
    /// The stored position of each vertex, or a computed one if it has none.
    pub positions: Rc<[Point]>,
    format_h: Option<HFormatter>,
    /// The measure by which the search orders OPEN. `None` if no search is displayed.
    key: Option<Measure>,
    /// The estimated width of the widest key. Pills reserve it, so that no step moves a vertex.
    key_width: f64,
}

pub fn measure_name(name: &str) -> f64 {
    text_width(name, FONT_SIZE) * BOLD_WIDTH_FACTOR
}

/// Returns the width of a row of `values`.
pub fn measure_values(values: &[(TextKind, String)]) -> f64 {
    let width: f64 = values.iter().map(|(_, text)| text_width(text, FONT_SIZE) + VALUE_GAP).sum();
    (width - VALUE_GAP).max(0.0)
}

/// Estimates the width of the widest key from `graph` alone, so that compared runs have the same layout.
fn estimate_key_width(graph: &Graph, has_fractional_h: bool) -> f64 {
    let costs = graph.edges.iter().take(SAMPLE_SIZE).map(|edge| edge.cost);
    let h_values = graph.vertices.iter().take(SAMPLE_SIZE).map(|vertex| vertex.h);
    let mean_cost = costs.clone().map(Cost::to_f64).sum::<f64>() / costs.len().max(1) as f64;
    let path_cost = mean_cost * 2.0 * (graph.vertices.len() as f64).sqrt();
    let max_key = path_cost + h_values.clone().max().map_or(0.0, Cost::to_f64);
    let is_integer = !has_fractional_h && costs.chain(h_values).all(Cost::is_integer);
    text_width(&format!("g {}{}", max_key.max(10.0) as u64, if is_integer { "" } else { ".00" }), FONT_SIZE)
}

impl GraphModel {
    /// Creates a model whose vertices show their names, h if `format_h` is given, and `key` once they are reached.
    pub fn new(graph: &Rc<Graph>, format_h: Option<HFormatter>, key: Option<Measure>) -> GraphModel {
        let h_labels = graph.vertex_ids().take(8).filter_map(|vertex| format_h.as_ref()?(vertex));
        let has_fractional_h = h_labels.into_iter().any(|label| label.contains('.'));
        let key_width = key.map_or(0.0, |_| estimate_key_width(graph, has_fractional_h));
        GraphModel { graph: graph.clone(), positions: super::positions(graph).into(), format_h, key, key_width }
    }

    pub fn format_name(&self, vertex: VertexId) -> String {
        truncate_name(&self.graph.vertex(vertex).name)
    }

    fn format_h(&self, vertex: VertexId) -> Option<String> {
        self.format_h.as_ref()?(vertex)
    }

    pub fn shows_search(&self) -> bool {
        self.key.is_some()
    }

    /// Returns the width of the name of `vertex`, including the marker of a start.
    pub fn measure_name_row(&self, vertex: VertexId) -> f64 {
        let marker_width = if self.graph.starts.contains(&vertex) { START_MARKER_WIDTH } else { 0.0 };
        measure_name(&self.format_name(vertex)) + marker_width
    }

    /// Returns the size of the pill of `vertex` with a row of values of `values_width`, or with none if that is 0.
    pub fn measure_pill(&self, vertex: VertexId, values_width: f64) -> Size {
        let height = if values_width > 0.0 { TWO_ROW_HEIGHT } else { ONE_ROW_HEIGHT };
        let width = self.measure_name_row(vertex).max(values_width) + 2.0 * HORIZONTAL_PADDING;
        Size::new(width.max(height), height)
    }

    /// Returns the width that `vertex` reserves for its values.
    fn measure_reserved_values(&self, vertex: VertexId, detail: Detail) -> f64 {
        let h_width = self.format_h(vertex).map_or(0.0, |h| text_width(&h, FONT_SIZE));
        let has_second_value = detail == Detail::Full && self.key.is_some_and(|key| key != Measure::H);
        // The second value is h, or the previous key in the step that lowers it.
        h_width.max(self.key_width) + if has_second_value { self.key_width + VALUE_GAP } else { 0.0 }
    }

    /// Returns the largest size that `vertex` has at any step, including the ring of a goal.
    pub fn measure_reserved_size(&self, vertex: VertexId, detail: Detail) -> Size {
        let size = self.measure_pill(vertex, self.measure_reserved_values(vertex, detail));
        let margin = if self.graph.goals.contains(&vertex) { 2.0 * RING_GAP } else { 0.0 };
        Size::new(size.width + margin, size.height + margin)
    }

    /// Returns the values that `vertex` shows below its name, when its search state is `mark`.
    pub fn format_values(&self, vertex: VertexId, mark: &VertexMark, detail: Detail) -> Vec<(TextKind, String)> {
        let h = self.format_h(vertex).map(|h| (TextKind::H, h));
        let Some((measure, node)) = self.key.zip(mark.node) else { return h.into_iter().collect() };
        if measure == Measure::H && h.is_some() {
            return h.into_iter().collect();
        }
        let name = measure.name();
        let key = node.key.to_short_string();
        if let Some((_, old_key)) = mark.before.filter(|&(_, old_key)| old_key != node.key) {
            let change = format!("{}→{key}", old_key.to_short_string());
            let max_width = self.measure_name_row(vertex).max(self.measure_reserved_values(vertex, detail));
            let candidates = [format!("{name} {change}"), change];
            if let Some(text) = candidates.into_iter().find(|text| text_width(text, FONT_SIZE) <= max_width) {
                return vec![(TextKind::Key, text)];
            }
        }
        h.filter(|_| detail == Detail::Full).into_iter().chain([(TextKind::Key, format!("{name} {key}"))]).collect()
    }
}

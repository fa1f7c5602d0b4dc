//! Cost contours: the division of a node's g, h, f or depth into colour bands.

use crate::problems::maze::Grid;
use crate::search::{Algorithm, Cost, Measure, Node, NodeId, SelectionOutcome, Step, Timeline};

pub const BAND_COUNT: usize = 7;

/// Returns `measure` of `node`. f is the key if `algorithm` orders by f, and otherwise g + h.
pub fn get_node_value(algorithm: Algorithm, measure: Measure, node: &Node) -> Cost {
    match measure {
        Measure::Depth => Cost::from_integer(node.depth),
        Measure::G => node.g,
        Measure::H => node.h,
        Measure::F if algorithm.key() == Measure::F => node.key,
        Measure::F => node.g.saturating_add(node.h),
    }
}

/// Formats `value` with at most one decimal, to fit in a cell. The tables show it in full.
pub fn format_value(value: Cost) -> String {
    if value.is_integer() { value.to_string() } else { format!("{:.1}", value.to_f64()) }
}

/// [`BAND_COUNT`] bands of equal width from `min` to `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContourScale {
    pub measure: Measure,
    pub min: Cost,
    pub max: Cost,
    /// Whether values may lie outside the range. They take the first or last band.
    pub is_estimate: bool,
}

impl ContourScale {
    /// Returns the exact range of `measure` over the start and every node that `run` selects.
    pub fn from_run(run: &dyn Timeline, measure: Measure) -> ContourScale {
        let algorithm = run.config().strategy.algorithm;
        let get_value = |id, step| get_node_value(algorithm, measure, &run.node(id, step));
        let mut min = get_value(NodeId::new(0), Step::START);
        let mut max = min;
        for step in (1..=run.step_count().0).map(Step) {
            if let Some(record) = run.step_record(step).filter(|record| record.outcome != SelectionOutcome::Skipped) {
                let value = get_value(record.node, step);
                min = min.min(value);
                max = max.max(value);
            }
        }
        ContourScale { measure, min, max, is_estimate: false }
    }

    /// Returns a range that depends only on the start node and the size of `grid`, so it reveals no later step.
    pub fn from_start(run: &dyn Timeline, grid: &Grid, measure: Measure) -> ContourScale {
        let strategy = &run.config().strategy;
        let span = u32::from(grid.width() + grid.height());
        let half_span = Cost::from_integer(span / 2);
        let start_value = get_node_value(strategy.algorithm, measure, &run.node(NodeId::new(0), Step::START));
        let upper_value = start_value.saturating_add(half_span);
        let (min, max) = match measure {
            // A formula or a weight can make f decrease along a path.
            Measure::F if strategy.algorithm == Algorithm::Ordered || strategy.weight > Cost::ONE => {
                (start_value.checked_sub(half_span).unwrap_or(start_value), upper_value)
            }
            Measure::F => (start_value, upper_value),
            _ => (Cost::ZERO, Cost::from_integer(span)),
        };
        ContourScale { measure, min, max, is_estimate: true }
    }

    /// Returns the number of bands in use: one if the range is a single value.
    pub fn band_count(&self) -> usize {
        if self.min == self.max { 1 } else { BAND_COUNT }
    }

    /// Returns the index of the band that contains `value`.
    pub fn find_band(&self, value: Cost) -> u8 {
        let get_offset = |value: Cost| value.signed_millionths() as f64 - self.min.signed_millionths() as f64;
        let band = get_offset(value) * BAND_COUNT as f64 / get_offset(self.max).max(1.0);
        (band as u8).min(self.band_count() as u8 - 1)
    }

    /// Returns the labels of the low and the high end, such as `f = 15` and `21.7`.
    pub fn format_labels(&self) -> [String; 2] {
        let relation = if self.is_estimate && self.measure == Measure::F { '≤' } else { '=' };
        let prefix = if self.is_estimate { "≥ " } else { "" };
        [
            format!("{} {relation} {}", <&str>::from(self.measure), format_value(self.min)),
            if self.band_count() == 1 { String::new() } else { format!("{prefix}{}", format_value(self.max)) },
        ]
    }
}

//! Positions the nodes of a forest in rows, for one level of detail and one spacing.

use super::card::{CaptionStyle, CardLayout, CardMetrics, Shape};
use super::tidy;
use crate::layout::{Point, Rect, Size};

/// The space to the left and right of a search graph, for edges that pass its outermost nodes.
const OUTER_LANE_WIDTH: f64 = 10.0;

/// The order in which nodes keep their cards when the others become dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    #[default]
    Normal,
    SolutionPath,
    Focus,
}

/// The space that is reserved for one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The index of the parent's slot, which is lower than this slot's.
    pub parent: Option<usize>,
    pub metrics: CardMetrics,
    pub priority: Priority,
}

/// A forest of slots.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    pub slots: Vec<Slot>,
    /// Whether it is a search graph, whose edge labels are positioned after routing instead of above the cards.
    pub is_graph: bool,
    /// Whether edges outside the tree need space between the nodes.
    pub has_cross_edges: bool,
}

/// A level of detail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    pub shape: Shape,
    /// Nodes of at least this priority are cards in this style instead.
    pub emphasis: Option<(Priority, CaptionStyle)>,
    pub shows_edge_labels: bool,
}

impl Detail {
    pub fn from_caption(style: CaptionStyle, shows_edge_labels: bool) -> Detail {
        Detail { shape: Shape::Card(style), emphasis: None, shows_edge_labels }
    }

    /// Lays out a node of `skeleton` with `metrics` and `priority`.
    pub fn lay_out_card(self, skeleton: &Skeleton, metrics: &CardMetrics, priority: Priority) -> CardLayout {
        let shape = match self.emphasis {
            Some((min_priority, style)) if priority >= min_priority => Shape::Card(style),
            _ => self.shape,
        };
        CardLayout::new(metrics, shape, self.shows_edge_labels && !skeleton.is_graph)
    }
}

/// The vertical interval that the nodes of one depth occupy. Edges move sideways only between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    pub top: f64,
    pub bottom: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrangement {
    pub detail: Detail,
    /// The centre of each slot's outline.
    pub centres: Vec<Point>,
    pub rows: Vec<Row>,
    pub row_gap: f64,
    pub bounds: Rect,
}

/// A skeleton at one level of detail, which can be arranged with any spacing.
pub struct Arranger<'a> {
    skeleton: &'a Skeleton,
    detail: Detail,
    /// Each slot's parent, and its left and right edge relative to its centre.
    spans: Vec<(Option<usize>, (f64, f64))>,
    row_indices: Vec<usize>,
    /// Relative to each row's centre line.
    rows: Vec<Row>,
}

impl<'a> Arranger<'a> {
    pub fn new(skeleton: &'a Skeleton, detail: Detail) -> Arranger<'a> {
        let mut arranger = Arranger { skeleton, detail, spans: Vec::new(), row_indices: Vec::new(), rows: Vec::new() };
        for slot in &skeleton.slots {
            let extent = detail.lay_out_card(skeleton, &slot.metrics, slot.priority).extent;
            let row_index = slot.parent.map_or(0, |parent| arranger.row_indices[parent] + 1);
            if row_index == arranger.rows.len() {
                arranger.rows.push(Row::default());
            }
            let row = &mut arranger.rows[row_index];
            *row = Row { top: row.top.min(extent.min.y), bottom: row.bottom.max(extent.max.y) };
            arranger.row_indices.push(row_index);
            arranger.spans.push((slot.parent, (extent.min.x, extent.max.x)));
        }
        arranger
    }

    /// Returns the number of gaps between rows. Edges within a single row need one below it.
    pub fn count_row_gaps(&self) -> f64 {
        self.rows.len().saturating_sub(1).max(self.skeleton.has_cross_edges.into()) as f64
    }

    pub fn compute_height(&self, row_gap: f64) -> f64 {
        self.rows.iter().map(|row| row.bottom - row.top).sum::<f64>() + self.count_row_gaps() * row_gap
    }

    /// Returns the x of each slot's centre, and the interval that all slots occupy.
    fn arrange_columns(&self, column_gap: f64) -> (Vec<f64>, (f64, f64)) {
        let xs = tidy::arrange_spans(&self.spans, column_gap);
        let lane_width = if self.skeleton.has_cross_edges { OUTER_LANE_WIDTH } else { 0.0 };
        let edges = || xs.iter().zip(&self.spans).map(|(x, (_, (left, right)))| (x + left, x + right));
        let left = edges().map(|(left, _)| left).fold(0.0, f64::min) - lane_width;
        let right = edges().map(|(_, right)| right).fold(0.0, f64::max) + lane_width;
        (xs, (left, right))
    }

    pub fn compute_width(&self, column_gap: f64) -> f64 {
        let (_, (left, right)) = self.arrange_columns(column_gap);
        right - left
    }

    /// Arranges the slots with `gaps` between neighbours in a row (`width`) and between rows (`height`).
    pub fn arrange(&self, gaps: Size) -> Arrangement {
        let (xs, (left, right)) = self.arrange_columns(gaps.width);
        let mut rows = Vec::with_capacity(self.rows.len());
        let mut top = 0.0;
        for row in &self.rows {
            let bottom = top + row.bottom - row.top;
            rows.push(Row { top, bottom });
            top = bottom + gaps.height;
        }
        let centre = |(x, &row_index): (f64, &usize)| Point::new(x, rows[row_index].top - self.rows[row_index].top);
        Arrangement {
            detail: self.detail,
            centres: xs.into_iter().zip(&self.row_indices).map(centre).collect(),
            rows,
            row_gap: gaps.height,
            bounds: Rect { min: Point::new(left, 0.0), max: Point::new(right, self.compute_height(gaps.height)) },
        }
    }
}

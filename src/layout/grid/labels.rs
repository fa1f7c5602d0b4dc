//! The values, costs and parent arrows that fit in the visible cells.

use super::{GridMarks, GridViewport, Segment, format_value};
use crate::layout::node_style::NodeStyle;
use crate::layout::{Point, Rect, Size, text_width};
use crate::problems::maze::{Cell, Maze};
use crate::search::Cost;
use rustc_hash::FxHashSet;

const FONT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 17.0;
/// The space that the cost takes in the top left corner of its cell.
const COST_SIZE: Size = Size::new(10.5, LINE_HEIGHT);
/// The minimum cell sizes, in pixels, for any text, for arrows, and for the values of cells that are not on OPEN.
const MIN_TEXT_CELL_SIZE: f64 = 18.0;
pub const MIN_ARROW_CELL_SIZE: f64 = 28.0;
pub const MIN_CLOSED_VALUE_CELL_SIZE: f64 = 26.0;

/// What a marked cell displays if there is space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellDetail {
    pub value: Option<Cost>,
    pub parent: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    /// The cost of entering the cell.
    Cost,
    /// A cost that is drawn over the disc of the start or the goal.
    EndpointCost,
    Value,
    /// A value that is drawn over the line of the path.
    PathValue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellLabel {
    pub kind: LabelKind,
    pub text: String,
    pub bounds: Rect,
}

#[derive(Debug, Default)]
pub struct GridLabels {
    pub labels: Vec<CellLabel>,
    /// From tail to tip. Each crosses the side or corner that a cell shares with its parent.
    pub arrows: Vec<Segment>,
}

/// Returns the bounds of a value of `size` in `square`, clear of the cost in its corner. `None` if there is no space.
fn compute_value_bounds(square: Rect, size: Size) -> Option<Rect> {
    let centred = Rect::from_center_size(square.centre(), size);
    let right_shift = Point::new((square.min.x + COST_SIZE.width - centred.min.x).max(0.0), 0.0);
    let down_shift = Point::new(0.0, (square.min.y + COST_SIZE.height - centred.min.y).max(0.0));
    let shifts = if down_shift.y == 0.0 { [down_shift, right_shift] } else { [right_shift, down_shift] };
    let mut candidates = shifts.into_iter().map(|shift| Rect::from_center_size(square.centre() + shift, size));
    candidates.find(|bounds| square.contains(bounds.max))
}

impl GridLabels {
    /// Lays out the details that `get_detail` returns for the marked cells. When space is short, the cells on OPEN and
    /// the current cell keep their values longest, and a value takes precedence over its cell's cost.
    pub fn new(
        maze: &Maze,
        viewport: &GridViewport,
        marks: &GridMarks,
        get_detail: &dyn Fn(Cell) -> CellDetail,
    ) -> GridLabels {
        let cell_size = viewport.cell_size;
        let mut layout = GridLabels::default();
        if cell_size < MIN_TEXT_CELL_SIZE {
            return layout;
        }
        let path: FxHashSet<Cell> = marks.path.iter().copied().filter(|&cell| viewport.contains(cell)).collect();
        let is_open = |cell| matches!(marks.get(cell).style, NodeStyle::Open | NodeStyle::BackOpen);
        let cells: Vec<(Cell, CellDetail, Option<String>)> = viewport
            .iter_cells(MIN_TEXT_CELL_SIZE)
            .map(|cell| {
                let detail = if marks.get(cell).style == NodeStyle::Unseen { None } else { Some(get_detail(cell)) };
                (cell, detail.unwrap_or_default(), detail.and_then(|detail| detail.value).map(format_value))
            })
            .collect();
        let texts = cells.iter().filter_map(|(_, _, text)| text.as_deref());
        let max_width = texts.map(|text| text_width(text, FONT_SIZE)).fold(0.0, f64::max);
        let fits_values = max_width + 3.0 <= cell_size;
        let shows_all_values = fits_values && cell_size >= MIN_CLOSED_VALUE_CELL_SIZE;
        let arrow_length = (cell_size - if fits_values { max_width + 2.0 } else { 0.0 }).min(cell_size * 0.32);

        for (cell, detail, text) in cells {
            let square = viewport.marker_rect(cell);
            if let Some(parent) = detail.parent
                && cell_size >= MIN_ARROW_CELL_SIZE
                && !path.contains(&cell)
            {
                let offset = viewport.centre(parent) - square.centre();
                let midpoint = square.centre() + offset * 0.5;
                let half_arrow = offset * (arrow_length.max(6.0) / 2.0 / offset.length());
                layout.arrows.push([midpoint - half_arrow, midpoint + half_arrow]);
            }
            // A disc covers the centre of the start and the goal.
            let is_endpoint = [maze.start, maze.goal].contains(&Some(cell));
            let is_essential = is_open(cell) || marks.path.last() == Some(&cell);
            let cost = maze.grid.terrain(cell).cost();
            let cost_bounds = Rect { min: square.min + Point::new(2.0, 0.0), max: square.min + COST_SIZE.half() * 2.0 };
            let mut shows_cost = cost > 1 && (!is_endpoint || cell_size >= MIN_CLOSED_VALUE_CELL_SIZE);
            if let Some(text) = text.filter(|_| !is_endpoint && (shows_all_values || fits_values && is_essential)) {
                let size = Size::new(text_width(&text, FONT_SIZE), LINE_HEIGHT);
                let shifted_bounds = compute_value_bounds(square, size).filter(|_| shows_cost);
                shows_cost = shifted_bounds.is_some();
                let kind = if path.contains(&cell) { LabelKind::PathValue } else { LabelKind::Value };
                let bounds = shifted_bounds.unwrap_or(Rect::from_center_size(square.centre(), size));
                layout.labels.push(CellLabel { kind, text, bounds });
            }
            if shows_cost {
                let kind = if is_endpoint { LabelKind::EndpointCost } else { LabelKind::Cost };
                layout.labels.push(CellLabel { kind, text: cost.to_string(), bounds: cost_bounds });
            }
        }
        layout
    }
}

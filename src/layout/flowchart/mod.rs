//! Flowchart layout: one column, with exits on its right and the loop's back edge on its left.

#[cfg(test)]
mod tests;
mod text_wrap;

use super::{Point, Rect, Size, text_width};
use crate::i18n::Locale;
use crate::narration::{Branch, Procedure, Stage};
use std::ops::Range;

pub const FONT_SIZE: f64 = 12.0;
pub const LEADING: f64 = 15.0;
/// The minimum layout width. A narrower chart is laid out at this width and scaled down.
pub const MIN_WIDTH: f64 = 260.0;

/// The horizontal distance from a tip of a decision box to the adjacent corners.
const DECISION_INSET: f64 = 11.0;
const PADDING: f64 = 5.0;
const GAP: f64 = 20.0;
const MARGIN: f64 = 2.0;
const TERMINAL: Size = Size::new(60.0, 22.0);
/// The length of a labelled arrow.
const LABELED_ARROW_LENGTH: f64 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A box with rounded ends.
    Terminal(Tone),
    Action,
    /// A box with pointed ends: see [`FlowBox::corners`].
    Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Success,
    Failure,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlowBox {
    pub shape: Shape,
    pub rect: Rect,
    /// Rows, to be centred in the box.
    pub text: Vec<String>,
    /// Such as `6` or `6–7`. Empty for a terminal.
    pub number: String,
    /// Where the number's baseline begins, above the box.
    pub number_position: Point,
    /// Its pseudocode lines. An exit shares the line of its test; see [`FlowBox::is_highlighted`].
    pub lines: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// From tail to head.
    pub points: Vec<Point>,
    /// The "yes" or "no" label, and its centre.
    pub label: Option<(String, Point)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flowchart {
    pub size: Size,
    pub boxes: Vec<FlowBox>,
    pub arrows: Vec<Arrow>,
}

impl FlowBox {
    /// Returns whether the box is highlighted at `line`. `ends` is whether the search terminates there.
    pub fn is_highlighted(&self, line: usize, ends: bool) -> bool {
        self.lines.contains(&line) && (ends || !matches!(self.shape, Shape::Terminal(_)))
    }

    /// The outline of a decision.
    pub fn corners(&self) -> [Point; 6] {
        let Rect { min, max } = self.rect;
        let left = min.x + DECISION_INSET;
        let right = max.x - DECISION_INSET;
        let point = Point::new;
        [self.left(), point(left, min.y), point(right, min.y), self.right(), point(right, max.y), point(left, max.y)]
    }

    fn terminal(centre: Point, text: &str, tone: Tone, lines: Range<usize>) -> FlowBox {
        let shape = Shape::Terminal(tone);
        let rect = Rect::from_center_size(centre, TERMINAL);
        FlowBox { shape, rect, text: vec![text.into()], number: String::new(), number_position: rect.min, lines }
    }

    fn left(&self) -> Point {
        Point::new(self.rect.min.x, self.rect.centre().y)
    }

    fn right(&self) -> Point {
        Point::new(self.rect.max.x, self.rect.centre().y)
    }

    fn top(&self) -> Point {
        Point::new(self.rect.centre().x, self.rect.min.y)
    }

    fn bottom(&self) -> Point {
        Point::new(self.rect.centre().x, self.rect.max.y)
    }
}

/// The horizontal coordinates of the chart.
struct Columns {
    axis: f64,
    action_width: f64,
    decision_width: f64,
    /// The x of the loop's back edges.
    lane: f64,
}

impl Columns {
    fn new(width: f64) -> Columns {
        let axis = (width / 2.0 - 22.0).round();
        let half_action = (axis - 18.0).min(160.0);
        let half_decision =
            (width - MARGIN - TERMINAL.width - LABELED_ARROW_LENGTH - axis).min(half_action - 16.0).min(110.0).floor();
        Columns {
            axis,
            action_width: 2.0 * half_action,
            decision_width: 2.0 * half_decision,
            lane: axis - half_action - 14.0,
        }
    }

    fn layout_stage(&self, procedure: &Procedure, stage: &Stage, locale: Locale, top: f64) -> FlowBox {
        let (shape, width, inset) = match stage.branch {
            Some(_) => (Shape::Decision, self.decision_width, DECISION_INSET),
            None => (Shape::Action, self.action_width, PADDING),
        };
        let text: Vec<String> =
            stage.texts.iter().flat_map(|text| text_wrap::wrap_text(&text.text(locale), width - 2.0 * inset)).collect();
        let size = Size::new(width, text.len() as f64 * LEADING + 2.0 * PADDING - 1.0);
        let rect = Rect::from_center_size(Point::new(self.axis, top + size.height / 2.0), size);
        let number = match [stage.lines.start, stage.lines.end - 1].map(|line| procedure.lines[line].step) {
            [first, last] if first == last => first.to_string(),
            [first, last] => format!("{first}–{last}"),
        };
        let number_at = rect.min + Point::new(inset - 3.0, -3.0);
        FlowBox { shape, rect, text, number, number_position: number_at, lines: stage.lines.clone() }
    }
}

impl Flowchart {
    pub fn new(procedure: &Procedure, locale: impl Into<Locale>, width: f64) -> Flowchart {
        let locale = locale.into();
        let width = width.max(MIN_WIDTH);
        let columns = Columns::new(width);
        let begin = Point::new(columns.axis, MARGIN + TERMINAL.height / 2.0);
        let mut boxes = vec![FlowBox::terminal(begin, locale.text("chart.begin"), Tone::Neutral, 0..0)];
        for stage in &procedure.stages {
            let top = boxes.last().map_or(0.0, |above| above.rect.max.y + GAP);
            boxes.push(columns.layout_stage(procedure, stage, locale, top));
        }

        let head =
            boxes.iter().find(|flow_box| flow_box.lines.contains(&procedure.head())).map_or(begin, FlowBox::left);
        let back_from = |from: Point| [from, Point::new(columns.lane, from.y), Point::new(columns.lane, head.y), head];
        let label = |key: &str, anchor: Point, side: f64, offset_y: f64| {
            let text = locale.text(key);
            let offset_x = side * (text_width(text, FONT_SIZE) / 2.0 + 4.0);
            Some((text.to_string(), anchor + Point::new(offset_x, offset_y)))
        };
        let branches = std::iter::once(None).chain(procedure.stages.iter().map(|stage| stage.branch));
        let mut arrows = Vec::new();
        let mut exits = Vec::new();
        let mut height = 0.0;
        for (index, (from, branch)) in boxes.iter().zip(branches).enumerate() {
            let below = from.bottom() + Point::new(0.0, GAP * 0.8);
            height = below.y + MARGIN;
            let points = match boxes.get(index + 1) {
                Some(next) => vec![from.bottom(), next.top()],
                None => std::iter::once(from.bottom()).chain(back_from(below)).collect(),
            };
            arrows.push(Arrow { points, label: branch.and_then(|_| label("chart.no", from.bottom(), 1.0, 8.0)) });
            let (key, tone) = match branch {
                None => continue,
                Some(Branch::Repeat) => {
                    let label = label("chart.yes", from.left(), -1.0, -8.0);
                    arrows.push(Arrow { points: back_from(from.left()).to_vec(), label });
                    continue;
                }
                Some(Branch::Success) => ("chart.success", Tone::Success),
                Some(Branch::Failure) => ("chart.failure", Tone::Failure),
                Some(Branch::Stop) => ("chart.stop", Tone::Neutral),
            };
            let centre = from.right() + Point::new(LABELED_ARROW_LENGTH + TERMINAL.width / 2.0, 0.0);
            let exit = FlowBox::terminal(centre, locale.text(key), tone, from.lines.clone());
            let label = label("chart.yes", from.right() - Point::new(3.0, 0.0), 1.0, -9.0);
            arrows.push(Arrow { points: vec![from.right(), exit.left()], label });
            exits.push(exit);
        }
        boxes.extend(exits);
        Flowchart { size: Size::new(width, height), boxes, arrows }
    }
}

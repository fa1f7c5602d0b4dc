//! The geometry of one node: a card with its badge and caption, or a dot.

use super::CardText;
use crate::layout::{Point, Rect, Size, text_width};

/// The distance from a goal's outline to its second outline.
pub const RING_OFFSET: f64 = 3.0;
/// The minimum diameter of a dot that holds its expansion number.
pub const NUMBERED_DOT_DIAMETER: f64 = 20.0;
const MIN_DOT_DIAMETER: f64 = 3.0;
const PADDING: f64 = 1.5;
/// The horizontal padding of a card with one line of text, which must stay clear of the badge.
const TEXT_PADDING: f64 = 5.0;
const MIN_CARD_SIZE: Size = Size::new(30.0, 26.0);
const LINE_HEIGHT: f64 = 16.0;
const CAPTION_GAP: f64 = 4.0;
const BADGE_HEIGHT: f64 = 18.0;
/// How far a badge extends into its card from the left, and beyond it at the top.
const BADGE_OVERLAP: f64 = 4.0;
const FOLD_MARKER_SIZE: Size = Size::new(30.0, 20.0);

/// Where a card's caption is, and how much of it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptionStyle {
    /// "f 5" over "2+3", to the right of the outline.
    Beside,
    /// The same lines below the thumbnail, inside the outline.
    Below,
    /// "f 5" to the right of the outline.
    ValueOnly,
    /// "f" over "5", to the right of the outline.
    Stacked,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Card(CaptionStyle),
    /// A dot of this diameter.
    Dot(f64),
    /// A numbered dot, with the state's name and "f 5" to its right.
    LabelledDot,
}

/// Which part of a [`CardText`] a label shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Name,
    SymbolAndValue,
    Symbol,
    Value,
    Terms,
    Note,
    Edge,
}

/// The measurements from which a node is laid out. The width of an absent part is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardMetrics {
    pub thumbnail: Size,
    pub is_goal: bool,
    pub is_folded: bool,
    name_width: f64,
    symbol_width: f64,
    value_width: f64,
    terms_width: f64,
    note_width: f64,
    edge_label_width: f64,
    badge_width: f64,
}

/// Returns the size of the badge that shows `number`.
pub fn measure_badge(number: u32) -> Size {
    let digit_count = number.checked_ilog10().unwrap_or_default() + 1;
    Size::new((8.2 * f64::from(digit_count) + 6.0).max(BADGE_HEIGHT), BADGE_HEIGHT)
}

impl CardMetrics {
    pub fn new(thumbnail: Size, text: &CardText) -> CardMetrics {
        CardMetrics {
            thumbnail,
            is_goal: false,
            is_folded: false,
            name_width: text_width(&text.name, 12.0),
            symbol_width: text_width(&text.symbol, 14.5),
            value_width: text_width(&text.value, 15.5),
            terms_width: text_width(&text.terms, 12.0),
            note_width: text_width(&text.note, 12.0),
            edge_label_width: text_width(&text.edge_label, 12.0),
            badge_width: text.expansion_number.map_or(0.0, |number| measure_badge(number).width),
        }
    }

    /// Returns metrics whose layout contains the layouts of both `self` and `other`.
    #[must_use]
    pub fn union(self, other: CardMetrics) -> CardMetrics {
        CardMetrics {
            thumbnail: self.thumbnail,
            is_goal: self.is_goal || other.is_goal,
            is_folded: self.is_folded || other.is_folded,
            name_width: self.name_width.max(other.name_width),
            symbol_width: self.symbol_width.max(other.symbol_width),
            value_width: self.value_width.max(other.value_width),
            terms_width: self.terms_width.max(other.terms_width),
            note_width: self.note_width.max(other.note_width),
            edge_label_width: self.edge_label_width.max(other.edge_label_width),
            badge_width: self.badge_width.max(other.badge_width),
        }
    }

    pub fn has_edge_label(&self) -> bool {
        self.edge_label_width > 0.0
    }

    /// Returns the kind and width of each line of the caption in `style`, from top to bottom.
    fn list_caption_lines(&self, style: CaptionStyle) -> Vec<(LabelKind, f64)> {
        let separator_width = if self.value_width > 0.0 { 4.5 } else { 0.0 };
        let headline = (LabelKind::SymbolAndValue, self.symbol_width + separator_width + self.value_width);
        let note = (LabelKind::Note, self.note_width);
        let mut lines = match style {
            CaptionStyle::Beside | CaptionStyle::Below => vec![headline, (LabelKind::Terms, self.terms_width), note],
            CaptionStyle::ValueOnly => vec![headline, note],
            CaptionStyle::Stacked => vec![(LabelKind::Symbol, self.symbol_width), (LabelKind::Value, self.value_width)],
            CaptionStyle::Hidden => Vec::new(),
        };
        lines.retain(|&(_, width)| width > 0.0);
        lines
    }
}

/// The parts of a node, relative to the centre of its outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardLayout {
    pub is_dot: bool,
    pub outline: Rect,
    pub thumbnail_centre: Point,
    pub badge: Option<Rect>,
    pub fold_marker: Option<Rect>,
    pub labels: Vec<(LabelKind, Rect)>,
    /// The space that the node occupies.
    pub extent: Rect,
}

fn create_rect(min: Point, size: Size) -> Rect {
    Rect { min, max: min + size.half() * 2.0 }
}

impl CardLayout {
    /// Lays out a node as `shape`. With `shows_edge_label`, a card has the label of its incoming edge above it.
    pub fn new(metrics: &CardMetrics, shape: Shape, shows_edge_label: bool) -> CardLayout {
        match shape {
            Shape::Card(style) => CardLayout::new_card(metrics, style, shows_edge_label),
            Shape::LabelledDot => CardLayout::new_labelled_dot(metrics),
            Shape::Dot(diameter) => {
                let square = |side: f64| Rect::from_center_size(Point::default(), Size::new(side, side));
                let outline = square(diameter.max(MIN_DOT_DIAMETER));
                let marker_size = Size::new(outline.size().width, outline.size().height / 2.0 + 2.0);
                let fold_marker =
                    metrics.is_folded.then(|| create_rect(Point::new(outline.min.x, outline.max.y), marker_size));
                CardLayout { is_dot: true, outline, fold_marker, extent: square(diameter), ..CardLayout::default() }
            }
        }
    }

    fn new_labelled_dot(metrics: &CardMetrics) -> CardLayout {
        let mut dot = CardLayout::new(metrics, Shape::Dot(NUMBERED_DOT_DIAMETER), false);
        let value = metrics.list_caption_lines(CaptionStyle::ValueOnly).into_iter().take(1);
        for (kind, width) in [(LabelKind::Name, metrics.name_width)].into_iter().chain(value) {
            if width > 0.0 {
                let min = Point::new(dot.extent.max.x + CAPTION_GAP + 1.0, -LINE_HEIGHT / 2.0);
                let rect = create_rect(min, Size::new(width, LINE_HEIGHT));
                dot.labels.push((kind, rect));
                dot.extent = dot.extent.union(rect);
            }
        }
        dot
    }

    fn new_card(metrics: &CardMetrics, style: CaptionStyle, shows_edge_label: bool) -> CardLayout {
        let lines = metrics.list_caption_lines(style);
        let caption_height = lines.len() as f64 * LINE_HEIGHT;
        let is_below = style == CaptionStyle::Below;
        let side_padding = if metrics.thumbnail.height < MIN_CARD_SIZE.height { TEXT_PADDING } else { PADDING };
        let mut size = Size::new(
            (metrics.thumbnail.width + 2.0 * side_padding).max(MIN_CARD_SIZE.width),
            (metrics.thumbnail.height + 2.0 * PADDING).max(MIN_CARD_SIZE.height),
        );
        let inner_caption_height = if is_below { caption_height + PADDING } else { 0.0 };
        size.height += inner_caption_height;
        if is_below {
            size.width = lines.iter().map(|(_, width)| width + 2.0 * CAPTION_GAP).fold(size.width, f64::max);
        }
        let outline = Rect::from_center_size(Point::default(), size);
        let border = outline.inflate(if metrics.is_goal { RING_OFFSET } else { 0.0 });

        let caption_top = if is_below { outline.max.y - caption_height - 2.0 * PADDING } else { -caption_height / 2.0 };
        let mut labels = Vec::new();
        for (line_index, (kind, width)) in lines.into_iter().enumerate() {
            let left = if is_below { -width / 2.0 } else { border.max.x + CAPTION_GAP };
            let top = caption_top + line_index as f64 * LINE_HEIGHT;
            labels.push((kind, create_rect(Point::new(left, top), Size::new(width, LINE_HEIGHT))));
        }
        if shows_edge_label && metrics.has_edge_label() {
            let bottom = labels.iter().map(|(_, rect)| rect.min.y).fold(border.min.y - 1.0, f64::min);
            let label_size = Size::new(metrics.edge_label_width, LINE_HEIGHT);
            labels
                .push((LabelKind::Edge, create_rect(Point::new(CAPTION_GAP + 1.0, bottom - LINE_HEIGHT), label_size)));
        }
        let badge = (metrics.badge_width > 0.0).then(|| {
            let min = outline.min + Point::new(BADGE_OVERLAP - metrics.badge_width, -BADGE_OVERLAP);
            create_rect(min, Size::new(metrics.badge_width, BADGE_HEIGHT))
        });
        let fold_marker = metrics
            .is_folded
            .then(|| create_rect(Point::new(-FOLD_MARKER_SIZE.width / 2.0, border.max.y), FOLD_MARKER_SIZE));
        let extent = labels.iter().map(|&(_, rect)| rect).chain(badge).chain(fold_marker).fold(border, Rect::union);
        let thumbnail_centre = Point::new(0.0, -inner_caption_height / 2.0);
        CardLayout { is_dot: false, outline, thumbnail_centre, badge, fold_marker, labels, extent }
    }
}

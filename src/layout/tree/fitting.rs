//! Selects the level of detail, the spacing and the scale of a tree from the size of its canvas.
//!
//! A tree is never scaled below 1, so its text is never smaller than 12 px. It loses detail instead.

use super::arrangement::{Arrangement, Arranger, Detail, Priority, Skeleton};
use super::card::{CaptionStyle, NUMBERED_DOT_DIAMETER, Shape};
use crate::layout::Size;

/// The minimum distance from a tree that fits to the border of its canvas, in pixels.
pub const MIN_MARGIN: f64 = 4.0;
/// That distance if there is spare space.
pub const PREFERRED_MARGIN: f64 = 12.0;
/// The zoom level of cards without captions. Cards with captions have their scale as their zoom level.
const BARE_CARD_ZOOM: f64 = 0.75;
/// The zoom levels from which cards, and cards with captions, are shown.
const MIN_CARD_ZOOM: f64 = 0.6;
pub const MIN_CAPTION_ZOOM: f64 = 0.9;
/// The diameter of a dot, divided by its zoom level.
const DOT_DIAMETER_PER_ZOOM: f64 = 45.0;
/// With more nodes, labelled dots are not tried.
const MAX_LABELLED_DOTS: usize = 100;
const DOT_DIAMETERS: [f64; 12] = [NUMBERED_DOT_DIAMETER, 14.0, 10.0, 7.0, 5.0, 4.0, 3.0, 2.0, 1.4, 1.0, 0.6, 0.2];

/// An arrangement with the scale at which it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub arrangement: Arrangement,
    pub scale: f64,
}

impl Fit {
    pub fn zoom_level(&self) -> f64 {
        match self.arrangement.detail.shape {
            Shape::Card(CaptionStyle::Hidden) if self.scale <= 1.0 => BARE_CARD_ZOOM,
            Shape::Card(_) => self.scale,
            Shape::LabelledDot => NUMBERED_DOT_DIAMETER / DOT_DIAMETER_PER_ZOOM,
            Shape::Dot(diameter) => diameter / DOT_DIAMETER_PER_ZOOM,
        }
    }
}

/// The gaps between neighbours in a row (`width`) and between rows (`height`).
struct GapRange {
    min: Size,
    preferred: Size,
    max: Size,
}

pub struct Fitter<'a> {
    pub skeleton: &'a Skeleton,
    pub viewport: Size,
    pub max_scale: f64,
    /// The user's choice of whether edges are labelled. With `None`, they are if there is space.
    pub edge_labels: Option<bool>,
}

impl Fitter<'_> {
    fn select_gaps(&self, detail: Detail) -> GapRange {
        let (mut min, mut preferred, max) = match detail.shape {
            Shape::Card(_) => (Size::new(4.0, 11.0), Size::new(16.0, 24.0), Size::new(60.0, 52.0)),
            Shape::LabelledDot => (Size::new(10.0, 10.0), Size::new(14.0, 28.0), Size::new(40.0, 60.0)),
            Shape::Dot(diameter) => {
                let min = Size::new(diameter * 0.2, diameter * 0.5);
                (min, Size::new(diameter * 0.3, diameter * 1.4), Size::new(28.0, 60.0))
            }
        };
        if self.skeleton.is_graph && matches!(detail.shape, Shape::Card(_)) {
            if self.skeleton.has_cross_edges {
                min = Size::new(14.0, 22.0);
                preferred = Size::new(24.0, 40.0);
            }
            if detail.shows_edge_labels {
                min.height = 38.0;
                preferred.height = 46.0;
            }
        }
        GapRange { min, preferred, max }
    }

    /// Arranges the tree at `scale` with at least `min_gaps`, widened up to `max_gaps` to fill the viewport.
    fn spread(&self, arranger: &Arranger, scale: f64, min_gaps: Size, max_gaps: Size) -> Fit {
        let width = (self.viewport.width - 2.0 * PREFERRED_MARGIN) / scale;
        let height = (self.viewport.height - 2.0 * PREFERRED_MARGIN) / scale;
        let row_gap = (height - arranger.compute_height(0.0)) / arranger.count_row_gaps().max(1.0);
        let mut column_gap = min_gaps.width;
        if arranger.compute_width(column_gap) < width {
            let mut upper_bound = max_gaps.width;
            for _ in 0..8 {
                let middle = column_gap.midpoint(upper_bound);
                if arranger.compute_width(middle) <= width {
                    column_gap = middle;
                } else {
                    upper_bound = middle;
                }
            }
        }
        let gaps = Size::new(column_gap, row_gap.clamp(min_gaps.height, max_gaps.height));
        Fit { arrangement: arranger.arrange(gaps), scale }
    }

    /// Returns the tree at `detail`, or `None` if it does not fit in the viewport.
    fn try_fit(&self, detail: Detail) -> Option<Fit> {
        let arranger = Arranger::new(self.skeleton, detail);
        let gaps = self.select_gaps(detail);
        if arranger.compute_height(gaps.min.height) > self.viewport.height - 2.0 * MIN_MARGIN
            || arranger.compute_width(gaps.min.width) > self.viewport.width - 2.0 * MIN_MARGIN
        {
            return None;
        }
        let mut scale = 1.0;
        if matches!(detail.shape, Shape::Card(_)) {
            let x_scale = (self.viewport.width - 2.0 * PREFERRED_MARGIN) / arranger.compute_width(gaps.preferred.width);
            let y_scale =
                (self.viewport.height - 2.0 * PREFERRED_MARGIN) / arranger.compute_height(gaps.preferred.height);
            scale = x_scale.min(y_scale).clamp(1.0, self.max_scale);
        }
        Some(self.spread(&arranger, scale, gaps.min, gaps.max))
    }

    /// Returns `false` if the thumbnails alone have a larger area than the viewport.
    pub fn may_fit_cards(&self) -> bool {
        let thumbnails = self.skeleton.slots.iter().map(|slot| slot.metrics.thumbnail);
        thumbnails.map(|size| size.width * size.height).sum::<f64>() <= self.viewport.width * self.viewport.height
    }

    /// Returns the most detailed fit in which every node is a card. Each has a caption if `needs_captions`.
    pub fn fit_cards(&self, needs_captions: bool) -> Option<Fit> {
        use CaptionStyle::{Below, Beside, Hidden, Stacked, ValueOnly};
        if !self.may_fit_cards() {
            return None;
        }
        let shows_edge_labels = self.edge_labels == Some(true);
        let mut candidates = Vec::new();
        if self.edge_labels.is_none() && self.skeleton.slots.iter().any(|slot| slot.metrics.has_edge_label()) {
            candidates.extend([Beside, Below].map(|style| Detail::from_caption(style, true)));
        }
        candidates
            .extend([Beside, Below, ValueOnly, Stacked].map(|style| Detail::from_caption(style, shows_edge_labels)));
        if !needs_captions {
            let bare = Detail::from_caption(Hidden, shows_edge_labels);
            candidates.extend([Detail { emphasis: Some((Priority::Focus, Beside)), ..bare }, bare]);
        }
        candidates.into_iter().find_map(|detail| self.try_fit(detail))
    }

    /// Returns the most detailed fit with dots. The solution path, or else the focus, keeps its cards if possible.
    pub fn fit_dots(&self) -> Fit {
        let create_detail = |shape, emphasis| Detail { shape, emphasis, shows_edge_labels: false };
        let path_styles = [CaptionStyle::Beside, CaptionStyle::Hidden].map(|style| (Priority::SolutionPath, style));
        let focus_style = (Priority::Focus, CaptionStyle::Beside);
        let mut candidates = Vec::new();
        for diameter in DOT_DIAMETERS.into_iter().filter(|&diameter| diameter >= 1.0) {
            for emphasis in path_styles.into_iter().filter(|_| diameter >= 7.0).chain([focus_style]) {
                if diameter == NUMBERED_DOT_DIAMETER && self.skeleton.slots.len() <= MAX_LABELLED_DOTS {
                    candidates.push(create_detail(Shape::LabelledDot, Some(emphasis)));
                }
                candidates.push(create_detail(Shape::Dot(diameter), Some(emphasis)));
            }
        }
        candidates.extend(DOT_DIAMETERS.map(|diameter| create_detail(Shape::Dot(diameter), None)));
        let smallest = candidates[candidates.len() - 1];
        candidates.into_iter().find_map(|detail| self.try_fit(detail)).unwrap_or_else(|| self.overflow(smallest, 1.0))
    }

    /// Returns the tree at `detail` and `scale` with its preferred spacing, whether or not it fits.
    pub fn overflow(&self, detail: Detail, scale: f64) -> Fit {
        let arranger = Arranger::new(self.skeleton, detail);
        let gaps = self.select_gaps(detail);
        match detail.shape {
            Shape::Card(_) => Fit { arrangement: arranger.arrange(gaps.preferred), scale },
            Shape::Dot(_) | Shape::LabelledDot => self.spread(&arranger, scale, gaps.preferred, gaps.max),
        }
    }

    /// Returns the tree at `zoom_level`, whether or not it fits.
    /// `prefers_edge_labels` applies if the user has not chosen.
    pub fn zoom_to(&self, zoom_level: f64, prefers_edge_labels: bool) -> Fit {
        let emphasis = Some((Priority::Focus, CaptionStyle::Beside));
        let detail = if zoom_level >= MIN_CAPTION_ZOOM {
            let style = if self.viewport.width < 480.0 { CaptionStyle::Below } else { CaptionStyle::Beside };
            Detail::from_caption(style, self.edge_labels.unwrap_or(prefers_edge_labels))
        } else if zoom_level >= MIN_CARD_ZOOM {
            Detail { emphasis, ..Detail::from_caption(CaptionStyle::Hidden, self.edge_labels == Some(true)) }
        } else {
            Detail { shape: Shape::Dot(zoom_level * DOT_DIAMETER_PER_ZOOM), emphasis, shows_edge_labels: false }
        };
        self.overflow(detail, zoom_level.max(1.0))
    }
}

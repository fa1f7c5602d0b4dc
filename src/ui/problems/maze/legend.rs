//! The colour scale and the legend under a grid: as HTML in a view, and as SVG in an exported figure.

use super::render::{format_band_class, render_arrows, render_segments};
use crate::i18n::Message;
use crate::layout::grid::{ContourScale, TerrainLevel};
use crate::layout::node_style::NodeStyle;
use crate::layout::{Point, Rect, Size, text_width};
use crate::state::grid::GridOverlay;
use crate::ui::context::AppContext;
use crate::ui::svg;
use yew::prelude::*;

const SWATCH_SIZE: Size = Size::new(14.0, 14.0);
const FIGURE_FONT_SIZE: f64 = 14.0;
const FIGURE_ROW_HEIGHT: f64 = 24.0;

/// A swatch of `swatch_count` squares between two texts. Either text may be empty.
pub struct LegendEntry {
    prefix: String,
    swatch: Html,
    swatch_count: usize,
    label: String,
}

fn compute_swatch_rect(index: usize) -> Rect {
    Rect::from_center_size(SWATCH_SIZE.half() + Point::new(index as f64 * SWATCH_SIZE.width, 0.0), SWATCH_SIZE)
}

impl LegendEntry {
    fn new(swatch: Html, label: impl Into<String>) -> LegendEntry {
        LegendEntry { prefix: String::new(), swatch, swatch_count: 1, label: label.into() }
    }

    fn from_scale(scale: ContourScale) -> LegendEntry {
        let [prefix, label] = scale.format_labels();
        let render_band = |band| svg::render_rect(format_band_class(band), compute_swatch_rect(band), 0.0);
        let bounds = compute_swatch_rect(0).union(compute_swatch_rect(scale.band_count() - 1));
        let swatch = html! {
            <g class="sl-grid-areas sl-grid-scale">
                {for (0..scale.band_count()).map(render_band)}
                {svg::render_rect("sl-grid-border", bounds.inflate(-0.5), 0.0)}
            </g>
        };
        LegendEntry { prefix, swatch, swatch_count: scale.band_count(), label }
    }

    fn from_style(style: NodeStyle, label: &str) -> LegendEntry {
        let render_part = |class: &'static str| {
            svg::render_rect(classes!(class, style.class()), compute_swatch_rect(0).inflate(-1.0), 0.0)
        };
        LegendEntry::new(["sl-grid-fill", "sl-grid-outline"].into_iter().map(render_part).collect(), label)
    }

    fn from_terrain(app: &AppContext, level: TerrainLevel, costs: &[u8]) -> LegendEntry {
        let square = compute_swatch_rect(0).inflate(-0.5);
        let hatching = render_segments("sl-grid-hatching", level.compute_hatching(square));
        let costs = costs.iter().map(Message::verbatim).collect();
        let label = app.format_message(Message::new("grid.legend.cost").with_all("costs", costs, "join.list"));
        LegendEntry::new(html!(<>{hatching}{svg::render_rect("sl-grid-border", square, 0.0)}</>), label)
    }

    /// Returns the entry of the parent arrows.
    pub fn from_arrow(app: &AppContext) -> LegendEntry {
        let arrow = render_arrows(&[[Point::new(13.0, 7.0), Point::new(2.0, 7.0)]]);
        LegendEntry::new(arrow, app.t("grid.legend.parent"))
    }

    fn swatch_size(&self) -> Size {
        Size::new(self.swatch_count as f64 * SWATCH_SIZE.width, SWATCH_SIZE.height)
    }

    /// Renders a list item. It keeps its space unless `is_visible`, so that showing it never resizes the grid.
    pub fn render_item(&self, is_visible: bool) -> Html {
        let size = self.swatch_size();
        html! {
            <li class={classes!((!is_visible).then_some("sl-grid-unused"))}>
                {&self.prefix}
                <svg width={svg::format_coordinate(size.width)} height={svg::format_coordinate(size.height)}
                    aria-hidden="true">{self.swatch.clone()}</svg>
                {&self.label}
            </li>
        }
    }
}

/// Returns the entries for `overlay` and for `levels`, the result of [`TerrainLevel::list_levels`].
pub fn list_entries(app: &AppContext, overlay: &GridOverlay, levels: &[(TerrainLevel, Vec<u8>)]) -> Vec<LegendEntry> {
    let algorithm = app.explorer().displayed_algorithm();
    let mut entries = Vec::from_iter(overlay.scale().map(LegendEntry::from_scale));
    for style in [NodeStyle::Closed, NodeStyle::Open, NodeStyle::BackOpen, NodeStyle::Dropped] {
        let is_drawn = overlay.shows_search() && (style != NodeStyle::Closed || overlay.scale().is_none());
        if let Some(key) = style.legend_key(algorithm).filter(|_| is_drawn) {
            entries.push(LegendEntry::from_style(style, app.t(key)));
        }
    }
    entries.extend(levels.iter().map(|(level, costs)| LegendEntry::from_terrain(app, *level, costs)));
    entries
}

/// Renders `entries` as SVG in rows of at most `max_width`. Returns the height and the content.
pub fn render_figure_legend(entries: &[LegendEntry], max_width: f64) -> (f64, Html) {
    let measure = |text: &str| if text.is_empty() { 0.0 } else { text_width(text, FIGURE_FONT_SIZE) + 6.0 };
    let mut position = Point::new(0.0, FIGURE_ROW_HEIGHT / 2.0);
    let mut items = Vec::new();
    for entry in entries {
        let swatch_left = measure(&entry.prefix);
        let swatch_right = swatch_left + entry.swatch_size().width;
        let width = swatch_right + measure(&entry.label);
        if position.x > 0.0 && position.x + width > max_width {
            position = Point::new(0.0, position.y + FIGURE_ROW_HEIGHT);
        }
        items.push(html! {
            <g transform={svg::format_translate(position)}>
                {svg::render_text("sl-grid-prefix", Point::new(swatch_left - 6.0, 0.0), entry.prefix.clone())}
                <g transform={svg::format_translate(Point::new(swatch_left, -SWATCH_SIZE.height / 2.0))}>
                    {entry.swatch.clone()}
                </g>
                {svg::render_text("sl-grid-suffix", Point::new(swatch_right + 6.0, 0.0), entry.label.clone())}
            </g>
        });
        position.x += width + 14.0;
    }
    (position.y + FIGURE_ROW_HEIGHT / 2.0, items.into_iter().collect())
}

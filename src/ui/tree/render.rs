//! Renders a placed picture as SVG.

use super::{card, edges, request};
use crate::i18n::Message;
use crate::layout::node_style::NodeStyle;
use crate::layout::tree::{
    Camera, EdgeLabel, Item, MAX_UNUSED_HEIGHT, NUMBERED_DOT_DIAMETER, Picture, PlacedItem, Placement, RING_OFFSET,
    Vertices,
};
use crate::layout::{Point, Rect, Size};
use crate::search::{Frame, Named, Status};
use crate::sort::CompactSort;
use crate::state::Explorer;
use crate::ui::context::AppContext;
use crate::ui::hooks::Hit;
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

/// Smaller dots are merged into one path for each status.
const MIN_INDIVIDUAL_DOT_DIAMETER: f64 = 10.0;
/// A smaller dot on OPEN is solid, because a ring would not be visible.
const MIN_HOLLOW_DOT_DIAMETER: f64 = 5.0;

struct Renderer<'a> {
    app: &'a AppContext,
    explorer: &'a Explorer,
    frame: Frame<'a>,
    picture: &'a Picture,
    placement: &'a Placement,
}

pub fn render_tree(app: &AppContext, picture: &Picture, placement: &Placement) -> Html {
    let explorer = app.explorer();
    let Some(frame) = explorer.frame() else { return Html::default() };
    Renderer { app, explorer: &explorer, frame, picture, placement }.render()
}

/// Returns the size and the SVG content of the tree with full detail, for export and printing.
pub fn render_figure(app: &AppContext, vertices: Vertices) -> Option<(Size, Html)> {
    let picture = request::with_request(&app.explorer(), app.locale, vertices, Picture::new_figure)?;
    let placement = Placement::new(&picture, Camera { centre: picture.scene.bounds.centre() });
    Some((picture.viewport, render_tree(app, &picture, &placement)))
}

fn is_merged_dot(item: &Item) -> bool {
    item.card.is_dot && item.card.outline.size().width < MIN_INDIVIDUAL_DOT_DIAMETER
}

/// Returns the path data of the triangle in `bounds` that stands for a folded subtree.
fn format_fold_marker(Rect { min, max }: Rect) -> String {
    svg::format_polyline([Point::new(min.x.midpoint(max.x), min.y), max, Point::new(min.x, max.y)]) + "Z"
}

impl Renderer<'_> {
    fn render(&self) -> Html {
        let items = &self.picture.scene.items;
        let Size { width, height } = self.picture.viewport;
        let screen = Rect { min: Point::default(), max: Point::new(width, height + MAX_UNUSED_HEIGHT) };
        let is_visible = |&index: &usize| self.to_screen(index, items[index].card.extent).inflate(8.0).overlaps(screen);
        let (merged, mut individual): (Vec<usize>, Vec<usize>) =
            (0..items.len()).filter(is_visible).partition(|&index| is_merged_dot(&items[index]));
        // New cards are drawn first, so that they emerge from under their parents.
        individual.compact_sort_by_key(|&index| self.placement.items[index].growth >= 1.0);
        let reference_path = self.explorer.visible_reference_path();
        html! {
            <g class={classes!(items.iter().any(|item| item.card.is_dot).then_some("sl-dots"))}>
                {edges::render_edges(self.picture, self.placement, screen, !merged.is_empty(), reference_path)}
                <g>{for self.picture.edge_labels.iter().filter_map(|label| self.render_edge_label(label))}</g>
                {self.render_merged_dots(&merged)}
                <g>{for individual.into_iter().map(|index| self.render_node(index))}</g>
            </g>
        }
    }

    /// Converts `rect`, a part of the card of item `index`, to screen coordinates.
    fn to_screen(&self, index: usize, rect: Rect) -> Rect {
        let [min, max] =
            [rect.min, rect.max].map(|point| self.placement.items[index].centre + point * self.placement.scale);
        Rect { min, max }
    }

    fn render_edge_label(&self, label: &EdgeLabel) -> Option<Html> {
        let position = self.placement.project_point(&self.picture.scene, label.item_index, label.rect.centre());
        let class = classes!("sl-operator", label.is_cross_edge.then_some("sl-cross-label"));
        let has_grown = self.placement.items[label.item_index].growth >= 1.0;
        has_grown.then(|| svg::render_text(class, position, label.text.clone()))
    }

    /// Returns the tooltip of `item`, which has the details that its card or dot may omit.
    fn format_title(&self, item: &Item) -> String {
        let text = &item.text;
        let mut lines = vec![self.frame.run.name(item.content.state()), text.format_equation(), text.note.clone()];
        if !text.edge_label.is_empty() {
            lines.push(self.app.format_message(Message::new("tree.edge_from_parent").with("label", &text.edge_label)));
        }
        if let Some(number) = text.expansion_number {
            lines.push(self.app.format_message(Message::new("tree.expansion_order").with("number", number)));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    /// Renders the state of `item`. That of the current node shows what its heuristic counts.
    fn render_thumbnail(&self, item: &Item) -> Html {
        let problem = &self.explorer.scenario().problem;
        let state = item.content.state();
        let is_current = item.content.node().is_some_and(|node| self.frame.current() == Some(node.id));
        if is_current && let Some(heuristic) = self.explorer.displayed_heuristic() {
            return state_thumbnail::render_explained_thumbnail(problem, &heuristic, state);
        }
        let parent_state = item.parent.map(|parent| self.picture.scene.items[parent].content.state());
        state_thumbnail::render_thumbnail(problem, state, parent_state)
    }

    /// Returns `true` if the reference of a user's search expected the state of `item` at the first difference.
    fn is_expected(&self, item: &Item) -> bool {
        let node = item.content.node().filter(|node| matches!(node.status, Status::Open | Status::Closed(_)));
        node.is_some_and(|node| self.explorer.iter_expected_states().any(|state| state == node.state))
    }

    fn render_node(&self, index: usize) -> Html {
        let item = &self.picture.scene.items[index];
        let PlacedItem { centre, growth, .. } = self.placement.items[index];
        let state = item.content.state();
        let node_index = item.content.node().map(|node| node.id.index());
        let outline = item.card.outline;
        let corner_radius = if item.card.is_dot { outline.size().width / 2.0 } else { 6.0 };
        let render_ring =
            |class: &'static str, offset: f64| svg::render_rect(class, outline.inflate(offset), corner_radius + offset);
        let dot_number = item
            .text
            .expansion_number
            .filter(|&number| item.card.is_dot && number < 100 && outline.size().width >= NUMBERED_DOT_DIAMETER);
        let class = classes!(
            if item.card.is_dot { "sl-node-dot" } else { "sl-card" },
            card::get_status_class(self.frame, &item.content),
            item.text.is_on_solution.then_some("sl-on-path"),
            (item.card.is_dot && dot_number.is_none() && item.text.expansion_number.is_some()).then_some("sl-small"),
        );
        let scale = self.placement.scale * (0.4 + 0.6 * growth);
        html! {
            <g key={format!("{:?}", item.key)} {class}
                transform={format!("{} scale({}e-3)", svg::format_translate(centre), (scale * 1000.0).ceil() as u32)}
                data-hit={node_index.map(|index| Hit::Node.format_attribute(index))}>
                <title>{self.format_title(item)}</title>
                if let Some(marker) = item.card.fold_marker {
                    <g class="sl-fold" data-hit={node_index.map(|index| Hit::Fold.format_attribute(index))}>
                        <path d={format_fold_marker(marker)} />
                        if !item.card.is_dot { {svg::render_text("", marker.centre() + Point::new(0.0, 3.0), "+")} }
                    </g>
                }
                if self.explorer.is_expanded_only_by_this_run(state) { {render_ring("sl-only", RING_OFFSET)} }
                if self.explorer.is_highlighted(state) { {render_ring("sl-halo", 2.5)} }
                if self.is_expected(item) { {render_ring("sl-expected", RING_OFFSET - 0.5)} }
                if item.metrics.is_goal { {render_ring("sl-ring", RING_OFFSET)} }
                if item.card.is_dot {
                    {svg::render_node_outline(outline, corner_radius, Some(index))}
                    {dot_number.map(|number| svg::render_text("sl-dot-number", Point::default(), number))}
                    {card::render_labels(&item.card, &item.text)}
                } else {
                    {card::render_card(&item.card, &item.text, self.render_thumbnail(item), Some(index))}
                }
            </g>
        }
    }

    /// Renders the items at `indices`, which are dots of one size, as one path for each status.
    fn render_merged_dots(&self, indices: &[usize]) -> Option<Html> {
        let items = &self.picture.scene.items;
        let diameter = items[*indices.first()?].card.outline.size().width;
        let format_dots = |is_included: &dyn Fn(usize) -> bool, radius: f64| {
            let included = indices.iter().filter(|&&index| is_included(index));
            svg::format_dots(included.map(|&index| self.placement.items[index].centre), radius)
        };
        let classes: Vec<&str> = items.iter().map(|item| card::get_status_class(self.frame, &item.content)).collect();
        let render_status = |class: &'static str, radius: f64| {
            let is_hollow = class.ends_with("open") && diameter >= MIN_HOLLOW_DOT_DIAMETER;
            html! {
                <g class={classes!(class, (!is_hollow).then_some("sl-small"))}>
                    <path class="sl-shape" d={format_dots(&|index| classes[index].starts_with(class), radius)} />
                </g>
            }
        };
        let radius = diameter / 2.0;
        let markers = indices.iter().filter_map(|&index| Some(self.to_screen(index, items[index].card.fold_marker?)));
        let is_exclusive = |index: usize| self.explorer.is_expanded_only_by_this_run(items[index].content.state());
        let is_highlighted = |index: usize| self.explorer.is_highlighted(items[index].content.state());
        let styles = NodeStyle::all().iter().rev().map(|style| style.class());
        Some(html! {
            <g>
                <g class="sl-fold"><path d={markers.map(format_fold_marker).collect::<String>()} /></g>
                <path class="sl-only" d={format_dots(&is_exclusive, radius + 2.5)} />
                <path class="sl-expected" d={format_dots(&|index| self.is_expected(&items[index]), radius + 4.0)} />
                <path class="sl-halo" d={format_dots(&is_highlighted, radius + 4.0)} />
                {for ["sl-ghost"].into_iter().chain(styles).map(|class| render_status(class, radius))}
                {for ["sl-current", "sl-solution"].map(|class| render_status(class, radius.max(4.0)))}
            </g>
        })
    }
}

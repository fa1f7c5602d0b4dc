//! Renders a node as a card: its state, its caption and its expansion number.

use crate::layout::node_style::NodeStyle;
use crate::layout::tree::{CaptionStyle, CardLayout, CardMetrics, CardText, Content, LabelKind, Shape};
use crate::layout::{Rect, Size};
use crate::problems::AnyProblem;
use crate::search::{Frame, StateId};
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

const CORNER_RADIUS: f64 = 6.0;

/// Renders the label of `kind` in `rect`. It is centred if it is inside `outline`, and otherwise left-aligned.
fn render_label(text: &CardText, kind: LabelKind, rect: Rect, outline: Rect) -> Html {
    let (class, content) = match kind {
        LabelKind::Name => ("sl-dot-name", text.name.clone()),
        LabelKind::SymbolAndValue => ("sl-caption", format!("{} {}", text.symbol, text.value).trim().to_owned()),
        LabelKind::Symbol => ("sl-terms", text.symbol.clone()),
        LabelKind::Value => ("sl-caption", text.value.clone()),
        LabelKind::Terms => ("sl-terms", text.terms.clone()),
        LabelKind::Note => ("sl-outcome", text.note.clone()),
        LabelKind::Edge => ("sl-operator", text.edge_label.clone()),
    };
    let mut position = rect.centre();
    let is_inside = outline.contains(position);
    if !is_inside {
        position.x = rect.min.x;
    }
    svg::render_text(classes!(class, (!is_inside).then_some("sl-start")), position, content)
}

/// Renders the parts of `text` that `card` has labels for.
pub fn render_labels(card: &CardLayout, text: &CardText) -> Html {
    card.labels.iter().map(|&(kind, rect)| render_label(text, kind, rect, card.outline)).collect()
}

/// Renders the outline, `thumbnail`, labels and badge of `card`, centred on the origin. The caller's `<g>` has the
/// class of the node's status. `node_index` identifies the node within its drawing.
pub fn render_card(card: &CardLayout, text: &CardText, thumbnail: Html, node_index: Option<usize>) -> Html {
    html! {
        <>
            {svg::render_node_outline(card.outline, CORNER_RADIUS, node_index)}
            <g transform={svg::format_translate(card.thumbnail_centre)}>{thumbnail}</g>
            {render_labels(card, text)}
            if let Some((rect, number)) = card.badge.zip(text.expansion_number) {
                {svg::render_badge(rect.centre(), number, text.is_on_solution)}
            }
        </>
    }
}

/// Lays out a card of `state` that encloses `caption`.
fn lay_out_plain_card(problem: &AnyProblem, state: StateId, caption: &str) -> (CardLayout, CardText) {
    let text = CardText { value: caption.into(), ..CardText::default() };
    let metrics = CardMetrics::new(state_thumbnail::measure_thumbnail(problem, state), &text);
    (CardLayout::new(&metrics, Shape::Card(CaptionStyle::Below), false), text)
}

/// Returns the size of the card that [`render_plain_card`] draws.
pub fn measure_card(problem: &AnyProblem, state: StateId, caption: &str) -> Size {
    lay_out_plain_card(problem, state, caption).0.outline.size()
}

/// Renders a card that encloses `caption`, centred on the origin. `state` was reached from `parent_state`.
pub fn render_plain_card(
    problem: &AnyProblem,
    (state, parent_state): (StateId, Option<StateId>),
    caption: &str,
) -> Html {
    let (card, text) = lay_out_plain_card(problem, state, caption);
    render_card(&card, &text, state_thumbnail::render_thumbnail(problem, state, parent_state), None)
}

/// Returns the CSS class for the status of `content` in `frame`.
pub fn get_status_class(frame: Frame, content: &Content) -> &'static str {
    let Content::Node(node) = content else { return "sl-ghost" };
    match NodeStyle::from_node(frame, node) {
        style @ NodeStyle::Dropped => style.class(),
        NodeStyle::Best if frame.is_last() => "sl-solution",
        _ if frame.solution() == Some(node.id) => "sl-solution",
        _ if frame.current() == Some(node.id) => "sl-current",
        NodeStyle::Closed if frame.is_reopened(node.id) => "sl-closed sl-reopened",
        style => style.class(),
    }
}

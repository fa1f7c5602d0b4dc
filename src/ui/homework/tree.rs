//! The search tree that a student builds. The layout uses only their nodes, so gaps do not reveal the solution.

use super::map::activation_callbacks;
use super::question_view::QuestionView;
use super::{edit_answer_action, step_editor};
use crate::homework::StateNameParser;
use crate::homework::questions::tree::{self, AnswerNode};
use crate::i18n::Message;
use crate::layout::tree::{
    Arranger, CaptionStyle, CardLayout, CardMetrics, CardText, Detail, Priority, Skeleton, Slot, TreeEdge,
};
use crate::layout::{Point, Size};
use crate::search::StateId;
use crate::state::homework::AnswerEdit;
use crate::ui::problems::{measure_name, render_name};
use crate::ui::tree::{format_tree_edge, render_card};
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

/// The gaps between neighbours in a row, and between rows.
const GAPS: Size = Size::new(14.0, 22.0);

struct PositionedNode<'a> {
    node: &'a AnswerNode,
    state: Option<StateId>,
    text: CardText,
    card: CardLayout,
    centre: Point,
}

fn render_node(view: &QuestionView, index: usize, positioned: &PositionedNode) -> Html {
    let PositionedNode { node, state, text, card, centre } = positioned;
    let app = view.app;
    let editing_row = view.attempt.and_then(|attempt| attempt.editable_step_row());
    let status_class = match node.selected_in_row {
        None => "sl-open",
        expansion_row if expansion_row == editing_row => "sl-current",
        Some(_) => "sl-closed",
    };
    let label = match node.selected_in_row {
        Some(row) => Message::new("homework_ui.change_pass").count(row + 1),
        None => Message::new("homework_ui.take").with("name", &node.name),
    };
    let onselect = view.attempt.map(|_| app.map_callback(|index| edit_answer_action(AnswerEdit::SelectNode(index))));
    let (onclick, onkeydown) = onselect.as_ref().map(|onselect| activation_callbacks(onselect, index)).unzip();
    let is_wrong = node
        .selected_in_row
        .and_then(|row| view.step_correctness(row))
        .is_some_and(|correctness| !correctness.earns_credit());
    let thumbnail = view.problem().zip(*state).map_or_else(
        || render_name(&node.name),
        |(problem, state)| state_thumbnail::render_thumbnail(problem, state, None),
    );
    let is_named_by_label = onselect.is_some() && node.selected_in_row.is_none();
    let thumbnail = html!(<g aria-hidden={is_named_by_label.to_string()}>{thumbnail}</g>);
    html! {
        <g class={classes!("sl-card", status_class)} role={onselect.as_ref().map(|_| "button")}
            tabindex={onselect.as_ref().map(|_| "0")} transform={svg::format_translate(*centre)}
            {onclick} {onkeydown}>
            if onselect.is_some() { {svg::render_accessible_label(app.format_message(label))} }
            if is_wrong { <g class="sl-hw-wrong">{svg::render_rect("", card.outline.inflate(3.0), 9.0)}</g> }
            {render_card(card, text, thumbnail, Some(index))}
        </g>
    }
}

fn render_tree(view: &QuestionView, nodes: &[AnswerNode]) -> Option<Html> {
    let scenario = view.instance.scenario()?;
    let mut parser = StateNameParser::new(&scenario.problem);
    let symbol = <&str>::from(scenario.strategy.algorithm.key());
    let mut skeleton = Skeleton::default();
    let mut positioned = Vec::new();
    // The caption is inside the outline, so that all of the card is one button.
    let detail = Detail::from_caption(CaptionStyle::Below, false);
    for node in nodes {
        let state = parser.parse_state(&node.name);
        let thumbnail_size = state.map_or_else(
            || measure_name(&node.name),
            |state| state_thumbnail::measure_thumbnail(&scenario.problem, state),
        );
        let text = CardText {
            symbol: symbol.into(),
            value: if node.value.trim().is_empty() { "?" } else { node.value.trim() }.into(),
            expansion_number: node.selected_in_row.map(|row| row as u32 + 1),
            ..CardText::default()
        };
        let metrics = CardMetrics::new(thumbnail_size, &text);
        let card = detail.lay_out_card(&skeleton, &metrics, Priority::Normal);
        skeleton.slots.push(Slot { parent: node.parent, metrics, priority: Priority::Normal });
        positioned.push(PositionedNode { node, state, text, card, centre: Point::default() });
    }
    let arrangement = Arranger::new(&skeleton, detail).arrange(GAPS);
    for (node, &centre) in positioned.iter_mut().zip(&arrangement.centres) {
        node.centre = centre;
    }
    let bounds = arrangement.bounds.inflate(12.0);
    let edges = positioned.iter().filter_map(|child| {
        let parent = &positioned[child.node.parent?];
        let start = parent.centre + Point::new(0.0, parent.card.outline.max.y);
        let end = child.centre + Point::new(0.0, child.card.outline.min.y);
        let row = arrangement.rows.iter().find(|row| row.bottom > parent.centre.y)?;
        Some(format_tree_edge(TreeEdge::new(start, end, (row.bottom, row.bottom + GAPS.height))))
    });
    Some(html! {
        <svg class="sl-drawing" role="group" aria-label={view.app.t("homework_ui.your_tree")}
            viewBox={svg::format_view_box(bounds.size())}
            width={svg::format_coordinate(bounds.size().width)} height={svg::format_coordinate(bounds.size().height)}>
            <g transform={svg::format_translate(bounds.min * -1.0)}>
                <path class="sl-arc" d={edges.collect::<String>()} />
                {for positioned.iter().enumerate().map(|(index, node)| render_node(view, index, node))}
            </g>
        </svg>
    })
}

pub fn render_tree_answer(view: &QuestionView) -> Html {
    let app = view.app;
    let nodes = tree::parse_nodes(view.answer, &view.instance.initial_open());
    let editing_row = view.attempt.and_then(|attempt| attempt.editable_step_row());
    let heading =
        |row: usize| Message::new("homework_ui.successors_of").count(row + 1).with("name", view.answer.text(row));
    html! {
        <>
            <div class="sl-hw-tree" role="group" aria-label={app.t("view.tree")} tabindex="0">
                {render_tree(view, &nodes)}
            </div>
            if let Some(row) = editing_row {
                <div class="sl-hw-open">
                    <p>{app.render_message(&heading(row))}</p>
                    {step_editor::render_step_editor(view, row, tree::HEADER_CELL_COUNT, tree::CELLS_PER_SUCCESSOR)}
                </div>
            }
            if view.attempt.is_some() { <p class="sl-hint">{app.t("homework_ui.pick_in_tree")}</p> }
        </>
    }
}

//! A state beside the goal, joined by a line for the estimated distance.

use super::CAPTION_HEIGHT;
use crate::layout::{Point, Size, text_width};
use crate::problems::AnyProblem;
use crate::search::StateId;
use crate::state::explanation_subject::ExplanationSubject;
use crate::ui::state_card::{NAME_CARD_HEIGHT, StateCard};
use crate::ui::state_thumbnail::{render_explained_thumbnail, render_thumbnail};
use crate::ui::svg;
use yew::prelude::*;

const MARGIN: f64 = 2.0;
const MIN_LINE_LENGTH: f64 = 16.0;
const MAX_SCALE: f64 = 1.8;

/// Renders the state of `subject` at the left of `size`, and `goal`, if there is one, at the right.
pub fn render_state_pair(
    problem: &AnyProblem,
    subject: &ExplanationSubject,
    goal: Option<StateId>,
    [caption, goal_caption]: [String; 2],
    size: Size,
) -> Html {
    let height = size.height - CAPTION_HEIGHT - 2.0 * MARGIN;
    let max_scale = if height < 2.0 * NAME_CARD_HEIGHT { 1.0 } else { MAX_SCALE };
    let width = size.width - 2.0 * MARGIN;
    let create_card = |state, max_width| StateCard::new(problem, state, Size::new(max_width, height), max_scale);
    let goal = goal.map(|goal| (goal, create_card(goal, (width - MIN_LINE_LENGTH) / 2.0)));
    let goal_width = goal.as_ref().map_or(0.0, |(_, card)| card.size.width + MIN_LINE_LENGTH);
    let card = create_card(subject.state, width - goal_width);
    // A card is moved inward if its caption is wider.
    let compute_inset = |card: &StateCard, caption| MARGIN + card.size.width.max(text_width(caption, 12.0)) / 2.0;
    let render_caption = |centre: Point, card: &StateCard, caption: &str| {
        let position = centre + Point::new(0.0, card.size.height / 2.0 + MARGIN + CAPTION_HEIGHT / 2.0);
        svg::render_text("sl-explanation-caption", position, caption.to_owned())
    };
    let centre = Point::new(compute_inset(&card, &caption), MARGIN + height / 2.0);
    let goal_figure = goal.map(|(goal, goal_card)| {
        let goal_centre = Point::new(size.width - compute_inset(&goal_card, &goal_caption), centre.y);
        let from = centre + Point::new(card.size.width / 2.0, 0.0);
        let to = goal_centre - Point::new(goal_card.size.width / 2.0, 0.0);
        html! {
            <>
                <path class="sl-explanation-line sl-explanation-link" d={svg::format_polyline([from, to])} />
                {goal_card.render("sl-explained-goal", goal_centre, || render_thumbnail(problem, goal, None))}
                {render_caption(goal_centre, &goal_card, &goal_caption)}
            </>
        }
    });
    html! {
        <>
            {goal_figure}
            {card.render("sl-explained-state", centre, || {
                render_explained_thumbnail(problem, &subject.heuristic, subject.state)
            })}
            {render_caption(centre, &card, &caption)}
        </>
    }
}

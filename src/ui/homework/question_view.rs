//! The data that every part of a rendered question reads, and the helpers that those parts share.

use super::edit_answer_action;
use crate::homework::questions::AnswerOverlay;
use crate::homework::{Answer, Correctness, Grade, Question, QuestionInstance};
use crate::layout::{Rect, Size};
use crate::problems::AnyProblem;
use crate::search::StateId;
use crate::state::homework::{AnswerEdit, Attempt};
use crate::ui::context::AppContext;
use crate::ui::widgets::Icon;
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

pub struct QuestionView<'a> {
    pub app: &'a AppContext,
    pub question: &'a Question,
    pub instance: &'a QuestionInstance,
    pub answer: &'a Answer,
    pub overlay: &'a AnswerOverlay,
    pub grade: Option<&'a Grade>,
    /// `Some` if the answer is editable.
    pub attempt: Option<&'a Attempt>,
}

impl QuestionView<'_> {
    pub fn problem(&self) -> Option<&AnyProblem> {
        self.instance.scenario().map(|scenario| &scenario.problem)
    }

    /// Returns the worst correctness among the graded parts of `step`.
    pub fn step_correctness(&self, step: usize) -> Option<Correctness> {
        let parts = self.grade?.parts.iter().filter(|part| part.step == step);
        parts
            .map(|part| part.correctness)
            .max_by_key(|&correctness| if correctness == Correctness::Incorrect { 9 } else { correctness as u8 })
    }

    pub fn render_step_icon(&self, step: usize) -> Option<Html> {
        self.step_correctness(step).map(|correctness| render_correctness_icon(self.app, correctness))
    }

    /// Returns a callback that adds a tapped state to the answer, or `None` if the answer does not accept taps.
    pub fn tap_callback(&self) -> Option<Callback<StateId>> {
        if !self.attempt?.accepts_taps(self.app.lang) {
            return None;
        }
        Some(self.app.map_callback(|state| edit_answer_action(AnswerEdit::Tap(state))))
    }

    /// Returns the state at the first wrong step of the answer.
    pub fn first_wrong_state(&self) -> Option<StateId> {
        self.grade?.first_incorrect_part().filter(|part| part.correctness == Correctness::Incorrect)?.state
    }
}

/// Renders the thumbnail of `state` in a frame.
pub fn render_state_card(problem: &AnyProblem, state: StateId) -> Html {
    let size = state_thumbnail::measure_thumbnail(problem, state);
    let outer_size = Size::new(size.width + 8.0, size.height + 8.0);
    html! {
        <svg class="sl-drawing sl-hw-card" role="img" aria-label={problem.short_name(state)}
            viewBox={svg::format_view_box(outer_size)}
            width={svg::format_coordinate(outer_size.width)} height={svg::format_coordinate(outer_size.height)}>
            <g class="sl-closed" transform={svg::format_translate(outer_size.half())}>
                {svg::render_rect("sl-shape", Rect::from_center_size(Default::default(), size).inflate(3.0), 5.0)}
                {state_thumbnail::render_thumbnail(problem, state, None)}
            </g>
        </svg>
    }
}

pub fn render_correctness_icon(app: &AppContext, correctness: Correctness) -> Html {
    let icon = match correctness {
        Correctness::Correct | Correctness::FollowThrough => Icon::Check,
        Correctness::Incorrect => Icon::Close,
        Correctness::Missing => Icon::Minus,
    };
    let label = app.translate_value("homework_ui.verdict", correctness);
    html! {
        <span class="sl-hw-verdict" data-verdict={<&str>::from(correctness)} role="img" aria-label={label}
            title={label}>
            {icon.render()}
        </span>
    }
}

//! Inputs and diagrams that all answer forms share.

use super::answer_input::{AnswerInput, CellType};
use super::map::QuestionMap;
use super::question_view::{QuestionView, render_state_card};
use super::{attempt_action, edit_answer_action};
use crate::homework::questions::AnswerOverlay;
use crate::i18n::Message;
use crate::problems::AnyProblem;
use crate::state::homework::{AnswerEdit, AttemptAction};
use yew::prelude::*;

/// Renders the graph that underlies `problem`, if it has one, since its state thumbnails do not show it.
pub fn render_problem_map(problem: &AnyProblem) -> Option<Html> {
    let graph = problem.graph()?.clone();
    Some(html! {
        <QuestionMap {graph} h_labels={Vec::new()} overlay={AnswerOverlay::default()} wrong_state={None}
            ontap={None::<Callback<_>>} />
    })
}

impl QuestionView<'_> {
    /// Renders the text input at `(row, column)`. Every keystroke is dispatched, and therefore persisted. `error` is
    /// the reason why its text cannot be parsed.
    pub fn render_cell(
        &self,
        (row, column): (usize, usize),
        cell_type: CellType,
        label: String,
        placeholder: String,
        error: Option<Message>,
    ) -> Html {
        let oninput = self.app.map_callback(move |text| edit_answer_action(AnswerEdit::Type { row, column, text }));
        let onfocus = (cell_type == CellType::States && column == 0)
            .then(|| self.app.action_callback(attempt_action(AttemptAction::SelectRow(row))));
        // A phone's number pad has no minus sign, which a formula's value may need.
        let may_be_negative = self.instance.scenario().is_some_and(|scenario| scenario.strategy.algorithm.supports_f());
        html! {
            <AnswerInput cell_id={format!("{row}-{column}")} value={self.answer.cell(row, column).to_owned()} {label}
                {placeholder} {cell_type} uses_number_pad={cell_type == CellType::Number && !may_be_negative} {error}
                {oninput} {onfocus} />
        }
    }

    /// Renders a button for each suggested state, which enters that state without typing.
    pub fn render_suggestions(&self, label: &'static str) -> Option<Html> {
        let suggestions = self.attempt?.suggested_states();
        if suggestions.is_empty() {
            return None;
        }
        let problem = self.problem()?;
        let render_suggestion = |state| {
            let content = match problem {
                AnyProblem::Graph(_) => problem.short_name(state).into(),
                _ => render_state_card(problem, state),
            };
            html! {
                <button class="sl-button sl-hw-offer"
                    onclick={self.app.action_callback(edit_answer_action(AnswerEdit::Tap(state)))}>
                    {content}
                </button>
            }
        };
        Some(html! {
            <div class="sl-hw-offers" role="group" aria-label={self.app.t(label)}>
                <span class="sl-hint">{self.app.t(label)}</span>
                {for suggestions.into_iter().map(render_suggestion)}
            </div>
        })
    }
}

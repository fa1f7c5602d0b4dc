//! Answer forms made of number inputs, state lists, radio buttons and checkboxes.

use super::answer_input::CellType;
use super::edit_answer_action;
use super::question_view::QuestionView;
use crate::homework::questions::{FormField, Input, QuestionKind};
use crate::homework::{ParsedName, StateNameParser, parse_number};
use crate::i18n::Message;
use crate::problems::AnyProblem;
use crate::state::homework::AnswerEdit;
use yew::prelude::*;

fn render_options(view: &QuestionView, field: &FormField, texts: &[Message], is_single_choice: bool) -> Html {
    let app = view.app;
    let row = field.row;
    let render_option = |(option, text): (usize, &Message)| {
        let edit =
            if is_single_choice { AnswerEdit::Choose { row, option } } else { AnswerEdit::Toggle { row, option } };
        html! {
            <label class="sl-check">
                <input type={if is_single_choice { "radio" } else { "checkbox" }}
                    name={view.attempt.map(|_| format!("sl-hw-{row}"))}
                    checked={view.answer.is_selected(row, option)} disabled={view.attempt.is_none()}
                    onchange={app.action_callback(edit_answer_action(edit))} />
                <span>{app.render_message(text)}</span>
            </label>
        }
    };
    html! {
        <fieldset class="sl-hw-options">
            <legend>{app.render_message(&field.label)}{view.render_step_icon(row)}</legend>
            {for texts.iter().enumerate().map(render_option)}
        </fieldset>
    }
}

/// Renders the parsed `names` of an order, with the number and correctness of each step.
fn render_steps(view: &QuestionView, names: &[ParsedName]) -> Html {
    html! {
        <ol class="sl-hw-steps">
            for (step, name) in names.iter().enumerate().take(view.overlay.numbered.len()) {
                <li data-verdict={view.step_correctness(step).map(<&str>::from)}>
                    <small>{step + 1}</small>
                    {&name.text}
                    {view.render_step_icon(step)}
                </li>
            }
        </ol>
    }
}

fn render_text_field(view: &QuestionView, field: &FormField) -> Html {
    let app = view.app;
    let row = field.row;
    let text = view.answer.text(field.row);
    let (cell_type, default_value) = if let Input::Number(default_value) = field.input {
        (CellType::Number, default_value)
    } else {
        (CellType::States, None)
    };
    let names = view
        .problem()
        .filter(|_| cell_type == CellType::States)
        .map(|problem| StateNameParser::new(problem).parse_list(text))
        .unwrap_or_default();
    // Parse errors are shown in every feedback mode, because they reveal nothing about the solution.
    let error = match names.iter().find(|name| name.state.is_none()) {
        Some(name) => Some(Message::new("homework_ui.unknown_name").with("name", &name.text)),
        None => (cell_type == CellType::Number && !text.is_empty() && parse_number(text).is_none())
            .then(|| Message::new("homework_ui.not_a_number")),
    };
    let is_order = view.instance.kind() == QuestionKind::Order;
    let default_value = default_value.map(|value| value.to_string());
    let is_graph = matches!(view.problem(), Some(AnyProblem::Graph(_)));
    let input_hint = (cell_type == CellType::States)
        .then(|| app.t(if is_graph { "homework_ui.type_or_tap" } else { "homework_ui.type_or_choose" }).to_owned());
    html! {
        <div class={classes!("sl-hw-blank", (cell_type == CellType::States).then_some("sl-hw-long"))}>
            <div class="sl-field">
                <span>{app.render_message(&field.label)}{view.render_step_icon(row).filter(|_| !is_order)}</span>
                if view.attempt.is_some() {
                    {view.render_cell(
                        (row, 0),
                        cell_type,
                        app.format_message(field.label.clone()),
                        default_value.or(input_hint).unwrap_or_default(),
                        error.clone(),
                    )}
                } else if !is_order || names.is_empty() {
                    <p class="sl-hw-written">{text}</p>
                }
            </div>
            if let (None, Some(error)) = (view.attempt, &error) { <p class="sl-error">{app.render_message(error)}</p> }
            if is_order && (view.attempt.is_none() || view.grade.is_some() || !is_graph) {
                {render_steps(view, &names)}
            }
            if cell_type == CellType::States && !is_graph { {view.render_suggestions("homework_ui.add_state")} }
        </div>
    }
}

pub fn render_answer_fields(view: &QuestionView, fields: &[FormField]) -> Html {
    let render_field = |field: &FormField| match &field.input {
        Input::SingleChoice(texts) => render_options(view, field, texts, true),
        Input::MultipleChoice(texts) => render_options(view, field, texts, false),
        Input::Number(_) | Input::States(_) => render_text_field(view, field),
    };
    html!(<div class="sl-hw-blanks">{for fields.iter().map(render_field)}</div>)
}

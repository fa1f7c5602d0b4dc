//! The table of OPEN and CLOSED at each step, and the editor for one step, which the tree form also uses.

use super::answer_input::CellType;
use super::question_view::{QuestionView, render_state_card};
use super::{attempt_action, edit_answer_action};
use crate::homework::questions::open_closed;
use crate::homework::questions::open_closed::open_after;
use crate::homework::{StateNameParser, parse_number};
use crate::i18n::Message;
use crate::problems::AnyProblem;
use crate::state::homework::{AnswerEdit, AttemptAction};
use crate::ui::widgets::{Icon, render_button, render_icon_button};
use yew::prelude::*;

/// The number of blank rows on a printed worksheet. It is constant so that it does not reveal the search's length.
const WORKSHEET_ROW_COUNT: usize = 10;

fn get_key_symbol(view: &QuestionView) -> &'static str {
    view.instance.scenario().map_or("", |scenario| scenario.strategy.algorithm.key().into())
}

/// Renders an OPEN entry from its state, value and parent `cells`, as in `B 5 ← S`.
fn render_entry(cells: &[String]) -> Html {
    let cell = |column: usize| cells.get(column).map_or("", |cell| cell.trim());
    html! {
        <span class="sl-hw-entry">
            <b>{cell(0)}</b>{" "}{if cell(1).is_empty() { "?" } else { cell(1) }}
            if !cell(2).is_empty() { {" "}<small>{"← "}{cell(2)}</small> }
        </span>
    }
}

/// Renders the editor for step `row`. Its entries start at `first_column` and have `width` cells each.
pub fn render_step_editor(view: &QuestionView, row: usize, first_column: usize, width: usize) -> Html {
    let app = view.app;
    let cells = view.answer.row(row).get(first_column..).unwrap_or_default();
    let mut parser = view.problem().map(StateNameParser::new);
    // The parser learns state names from the text that it parses, so parse all steps up to `row` first.
    if let Some(parser) = &mut parser {
        for parsed_row in 0..=row {
            parser.parse_list(view.answer.text(parsed_row));
        }
    }
    let selected = parser.as_mut().and_then(|parser| parser.parse_state(view.answer.text(row)));
    let is_goal = view.problem().and_then(|problem| Some(problem.state_space().ok()?.is_goal(selected?))) == Some(true);
    let headings = [app.t("homework_ui.node"), get_key_symbol(view), app.t("homework_ui.parent")];
    let render_entry_row = |(entry_index, cells): (usize, &[String])| {
        let render_field = |(column, text): (usize, &String)| {
            let error = if column == 1 {
                parse_number(text).is_none().then(|| Message::new("homework_ui.not_a_number"))
            } else {
                let state = parser.as_mut().and_then(|parser| parser.parse_state(text));
                state.is_none().then(|| Message::new("homework_ui.unknown_name").with("name", text))
            };
            let name = if column == 0 { (entry_index + 1).to_string() } else { cells[0].clone() };
            let label =
                app.format_message(Message::new("homework_ui.cell").with("name", name).with("what", headings[column]));
            let cell_type = if column == 1 { CellType::Number } else { CellType::States };
            view.render_cell(
                (row, first_column + entry_index * width + column),
                cell_type,
                label,
                String::new(),
                error.filter(|_| !text.trim().is_empty()),
            )
        };
        html! {
            <div class="sl-field">
                {for cells.iter().enumerate().map(render_field)}
                {render_icon_button(
                    Icon::Remove,
                    app.t("homework_ui.remove_entry"),
                    true,
                    app.action_callback(edit_answer_action(AnswerEdit::RemoveEntry(entry_index))),
                )}
            </div>
        }
    };
    html! {
        <div class="sl-hw-editor" data-width={width.to_string()} data-cell={format!("{row}-0")} tabindex="-1">
            if is_goal {
                <p>{app.t("homework_ui.goal_taken")}</p>
            } else {
                if !cells.is_empty() {
                    <div class="sl-hint" aria-hidden="true">
                        {for headings[..width].iter().map(|&text| html!(<span>{text}</span>))}
                    </div>
                }
                <>{for cells.chunks(width).enumerate().map(render_entry_row)}</>
                {view.render_suggestions("homework_ui.add_successor").unwrap_or_default()}
            }
            <div class="sl-buttons">
                if !is_goal {
                    {render_button(
                        app.t("homework_ui.add_entry"), app.action_callback(edit_answer_action(AnswerEdit::AddEntry))
                    )}
                }
                if row + 1 == view.answer.0.len() {
                    {render_button(
                        app.t("homework_ui.remove_pass"),
                        app.action_callback(edit_answer_action(AnswerEdit::RemoveStep))
                    )}
                }
            </div>
        </div>
    }
}

fn render_step_row(view: &QuestionView, row: usize, open_before: &[String]) -> Html {
    let app = view.app;
    let name = view.answer.cell(row, 0);
    let next_open = open_after(view.answer, row);
    let mut candidates = open_before.chunks(open_closed::CELLS_PER_ENTRY).filter(|cells| cells[0] == name);
    let selected = candidates
        .clone()
        .find(|&cells| !next_open.chunks(open_closed::CELLS_PER_ENTRY).any(|remaining| remaining == cells))
        .or(candidates.next());
    let is_editing = view.attempt.is_some_and(|attempt| attempt.editable_step_row() == Some(row));
    html! {
        <>
            <tr data-verdict={view.step_correctness(row).map(<&str>::from)} class={is_editing.then_some("sl-hw-open")}>
                <th scope="row">{row + 1}{view.render_step_icon(row)}</th>
                <td>{selected.map_or_else(|| html!(<b>{name}</b>), render_entry)}</td>
                if is_editing {
                    <td class="sl-hint">{app.t("homework_ui.open_after")}</td>
                } else {
                    <td>
                        {for next_open.chunks(open_closed::CELLS_PER_ENTRY).map(render_entry)}
                        if view.attempt.is_some() {
                            <button class="sl-link"
                                aria-label={app.format_message(Message::new("homework_ui.change_pass").count(row + 1))}
                                onclick={app.action_callback(attempt_action(AttemptAction::SelectRow(row)))}>
                                {app.t("homework_ui.change")}
                            </button>
                        }
                    </td>
                }
            </tr>
            if is_editing {
                <tr class="sl-hw-open"><td colspan="3">{render_step_editor(view, row, 1, open_closed::CELLS_PER_ENTRY)}
                    </td></tr>
            }
        </>
    }
}

pub fn render_list_table(view: &QuestionView) -> Html {
    let app = view.app;
    let initial_open = view.instance.initial_open();
    let step_count = view.answer.0.len();
    let open_before =
        |row: usize| row.checked_sub(1).map_or(&initial_open[..], |previous_row| open_after(view.answer, previous_row));
    let render_select_button = |(entry_index, cells): (usize, &[String])| {
        let label = app.format_message(Message::new("homework_ui.take").with("name", &cells[0]));
        let puzzle = view.problem().filter(|problem| matches!(problem, AnyProblem::Puzzle(_)));
        let content = puzzle.and_then(|problem| {
            Some(html! {
                <>
                    {render_state_card(problem, StateNameParser::new(problem).parse_state(&cells[0])?)}
                    <b>{cells.get(1).cloned()}</b>
                </>
            })
        });
        html! {
            <button class="sl-button" title={label}
                onclick={app.action_callback(edit_answer_action(AnswerEdit::SelectNode(entry_index)))}>
                {content.unwrap_or_else(|| render_entry(cells))}
            </button>
        }
    };
    let blank_row_count = if view.attempt.is_none() && step_count == 0 { WORKSHEET_ROW_COUNT } else { 0 };
    html! {
        <>
            <table class="sl-hw-lists">
                <thead>
                    <tr>
                        <th scope="col">{app.t("homework_ui.pass")}</th>
                        <th scope="col">{app.t("homework_ui.to_closed")}</th>
                        <th scope="col">
                            {app.format_message(Message::new("homework_ui.open").with("value", get_key_symbol(view)))}
                        </th>
                    </tr>
                </thead>
                <tbody>
                    <tr>
                        <th scope="row">{0}</th>
                        <td></td>
                        <td>{for initial_open.chunks(open_closed::CELLS_PER_ENTRY).map(render_entry)}</td>
                    </tr>
                    {for (0..step_count).map(|row| render_step_row(view, row, open_before(row)))}
                    {for (1..=blank_row_count).map(|row| html! {
                        <tr class="sl-hw-spare"><th scope="row">{row}</th><td></td><td></td></tr>
                    })}
                </tbody>
            </table>
            if view.attempt.is_some() && !open_before(step_count).is_empty() {
                <div class="sl-hw-offers" role="group" aria-label={app.t("homework_ui.take_next")}>
                    <span class="sl-hint">{app.t("homework_ui.take_next")}</span>
                    {for open_before(step_count).chunks(
                        open_closed::CELLS_PER_ENTRY
                    ).enumerate().map(render_select_button)}
                </div>
            }
        </>
    }
}

//! The Homework tab.

mod answer;
mod answer_fields;
mod answer_input;
mod attempt;
mod editor;
mod gradebook;
mod grading;
mod map;
mod maze;
mod practice;
mod question;
mod question_view;
mod step_editor;
mod student;
mod tree;
mod uncounted;
mod work_status;

use super::context::{AppContext, use_app};
use super::widgets::{CallbackExt, Severity, render_button_group, render_callout};
use crate::state::Action;
use crate::state::homework::{AnswerEdit, AttemptAction, GradingAction, HomeworkAction, Pane, StudentAction};
use yew::prelude::*;

fn homework_action(action: HomeworkAction) -> Action {
    Action::Homework(action)
}

fn attempt_action(action: AttemptAction) -> Action {
    homework_action(HomeworkAction::Attempt(action))
}

fn edit_answer_action(edit: AnswerEdit) -> Action {
    attempt_action(AttemptAction::Edit(edit))
}

fn student_action(action: StudentAction) -> Action {
    homework_action(HomeworkAction::Student(action))
}

fn grading_action(action: GradingAction) -> Action {
    homework_action(HomeworkAction::Grading(action))
}

/// Returns a click handler for `action` that ignores the second click of a double click.
///
/// Use it for a button that may appear under the pointer as a result of the first click.
fn single_click_callback(app: &AppContext, action: StudentAction) -> Callback<MouseEvent> {
    app.action_callback(student_action(action))
        .filter_map_input(|event: MouseEvent| (event.detail() <= 1).then_some(()))
}

fn render_primary_button(label: impl Into<Html>, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="sl-button sl-primary" {onclick}>{label.into()}</button>)
}

fn render_storage_error(app: &AppContext) -> Option<Html> {
    let error = app.state().records().error()?;
    Some(render_callout(
        Severity::Warning,
        html!(<>{app.render_message(&error.message())}{" "}{app.t("homework_ui.not_stored")}</>),
    ))
}

#[component]
pub fn HomeworkPage() -> Html {
    let app = use_app();
    let current_pane = app.homework().pane;
    let panes = app.homework().panes();
    let panes = panes.iter().map(|&pane| {
        (
            app.translate_value("homework_ui.pane", pane),
            pane == current_pane,
            app.action_callback(homework_action(HomeworkAction::Show(pane))),
        )
    });
    html! {
        <main class="sl-tab-page sl-homework">
            <div class="sl-hw-page">
                {render_button_group("sl-tabs sl-hw-panes", app.t("tab.homework"), panes)}
                {match current_pane {
                    Pane::Practice => html!(<practice::PracticePane />),
                    Pane::Answer => html!(<student::StudentPane />),
                    Pane::Editor => html!(<editor::EditorPane />),
                    Pane::Grading => html!(<grading::GradingPane />),
                }}
            </div>
        </main>
    }
}

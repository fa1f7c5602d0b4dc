//! The student pane: assignment selection, sign-in and submission.

use super::attempt::AttemptView;
use super::work_status::{render_save_work_button, render_work_status};
use super::{render_primary_button, single_click_callback, student_action};
use crate::homework::{Assignment, BUILTIN_ASSIGNMENTS, Feedback, MAX_STUDENT_FIELD_LENGTH};
use crate::i18n::Message;

use crate::state::homework::{
    IdWarning, StudentAction, StudentSession, is_assignment_started, list_started_assignments,
};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{CallbackExt, Dialog, Icon, Severity, render_button, render_callout, render_icon_button};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Renders `assignment` as a clickable tile.
pub fn render_assignment_tile(app: &AppContext, assignment: &Assignment, onclick: Callback<MouseEvent>) -> Html {
    let summary =
        Message::new("homework_ui.size").count(assignment.questions.len()).with("points", assignment.points());
    html! {
        <button class="sl-hw-tile" {onclick}>
            <b>{assignment.name(app.lang)}</b>
            <span>{assignment.note.get(app.lang)}</span>
            <span class="sl-hint">{app.format_message(summary)}</span>
        </button>
    }
}

fn render_id_warning(app: &AppContext, warning: &IdWarning) -> Html {
    let key = if warning.has_other_name { "homework_ui.other_name" } else { "homework_ui.id_in_use" };
    html! {
        <>
            <div role="alert">
                {render_callout(
                    Severity::Warning,
                    app.render_message(&Message::new(key).with("id", warning.student.id())),
                )}
            </div>
            <div>
                {render_button(
                    app.t("homework_ui.confirm_id"), single_click_callback(app, StudentAction::ConfirmSignIn)
                )}</div>
        </>
    }
}

#[component]
fn SignIn() -> Html {
    let app = use_app();
    let id = use_node_ref();
    let name = use_node_ref();
    use_effect_with((id.clone(), app.is_embedded()), |(id, is_in_host)| {
        if !is_in_host && let Some(input) = id.cast::<HtmlInputElement>() {
            let _ = input.focus();
        }
    });
    // This is not a `<form>`, because a sandboxed frame blocks form submission.
    let sign_in = {
        let fields = [id.clone(), name.clone()];
        app.map_callback(move |()| {
            let [id, name] = fields
                .each_ref()
                .map(|field| field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default());
            student_action(StudentAction::SignIn { id, name })
        })
    };
    let onkeydown = sign_in.filter_map_input(|event: KeyboardEvent| (event.key() == "Enter").then_some(()));
    let homework = app.homework();
    let id_warning = homework.student_session.as_ref().and_then(|student_session| student_session.id_warning.as_ref());
    let oninput = id_warning.map(|_| app.action_callback::<InputEvent>(student_action(StudentAction::CancelSignIn)));
    let render_field = |label, node: &NodeRef| {
        html! {
            <label class="sl-field">
                <span>{app.t(label)}</span>
                <input ref={node} type="text" autocomplete="off" autocapitalize="off" spellcheck="false"
                    maxlength={MAX_STUDENT_FIELD_LENGTH.to_string()} onkeydown={onkeydown.clone()}
                    oninput={oninput.clone()} />
            </label>
        }
    };
    html! {
        <div class="sl-hw-box sl-hw-sign-in">
            <p>{app.t("homework_ui.who")}</p>
            {render_field("hw.table.id", &id)}
            {render_field("hw.table.name", &name)}
            <div>{render_primary_button(app.t("homework_ui.start"), sign_in.reform(drop))}</div>
            // Always one node, so that Yew retains the fields and their text.
            if let Some(warning) = id_warning { {render_id_warning(&app, warning)} }
        </div>
    }
}

/// The submit button. It asks for confirmation if an answer is blank or the submission is irreversible.
#[component]
fn SubmitButton() -> Html {
    let app = use_app();
    let is_confirming = use_state(|| false);
    let homework = app.homework();
    let student_session = homework.student_session.as_ref();
    let attempt = homework.attempt();
    let answers = attempt.iter().flat_map(|attempt| (1..).zip(&attempt.work.answers));
    let blank_numbers: Vec<Message> = answers
        .filter(|(_, answer)| answer.is_empty())
        .map(|(number, _): (u32, _)| Message::verbatim(number))
        .collect();
    let is_irreversible = student_session.is_some_and(|student_session| {
        student_session.assignment.feedback == Feedback::AfterSubmission
            || student_session.lms.locks_submission(&student_session.assignment)
    });
    let confirming_callback = |is_open| {
        let is_confirming = is_confirming.setter();
        Callback::from(move |()| is_confirming.set(is_open))
    };
    let submit = single_click_callback(&app, StudentAction::Submit);
    html! {
        <span>
            {render_primary_button(
                app.t("homework_ui.submit"),
                if is_irreversible || !blank_numbers.is_empty() {
                    confirming_callback(true).reform(drop)
                } else { submit.clone() },
            )}
            if *is_confirming {
                <Dialog title={app.t("homework_ui.submit")} onclose={confirming_callback(false)}>
                    if !blank_numbers.is_empty() {
                        <p>
                            {app.render_message(
                                &Message::new("homework_ui.blank").with_all("numbers", blank_numbers, "join.list"),
                            )}
                        </p>
                    }
                    if is_irreversible { <p>{app.t("homework_ui.irreversible")}</p> }
                    <div class="sl-buttons">
                        {render_primary_button(app.t("homework_ui.submit_now"), submit)}
                        {render_button(app.t("homework_ui.not_yet"), confirming_callback(false).reform(drop))}
                    </div>
                </Dialog>
            }
        </span>
    }
}

#[component]
pub fn StudentPane() -> Html {
    let app = use_app();
    let state = app.state();
    let builtin = use_memo((), |()| BUILTIN_ASSIGNMENTS.map(|builtin| Rc::new(builtin.to_assignment())));
    let Some(student_session @ StudentSession { assignment, attempt, lms, .. }) = &state.homework().student_session
    else {
        let render_tiles = |assignments: &[Rc<Assignment>]| {
            let tiles = assignments.iter().map(|assignment| {
                render_assignment_tile(
                    &app,
                    assignment,
                    app.action_callback(student_action(StudentAction::Open(assignment.clone()))),
                )
            });
            html!(<div class="sl-hw-tiles">{for tiles}</div>)
        };
        let started = list_started_assignments(state.records());
        let unstarted: Vec<_> = builtin.iter().filter(|assignment| !started.contains(assignment)).cloned().collect();
        return html! {
            <div class="sl-hw-pane">
                if !started.is_empty() { <h2>{app.t("homework_ui.begun")}</h2>{render_tiles(&started)} }
                <p>{app.render_message(&Message::new("homework_ui.how_to_open"))}</p>
                if !unstarted.is_empty() { <h2>{app.t("homework_ui.ready")}</h2>{render_tiles(&unstarted)} }
            </div>
        };
    };
    let note = assignment.note.get(app.lang);
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-bar">
                <h2 class="sl-hw-title">{assignment.name(app.lang)}</h2>
                <div class="sl-buttons">
                    if let Some(attempt) = attempt {
                        <bdi>{format!("{} {}", attempt.work.student.id(), attempt.work.student.name())}</bdi>
                        if lms.allows_changing_student() {
                            {render_button(
                                app.t("homework_ui.sign_out"), single_click_callback(&app, StudentAction::SignOut)
                            )}
                        }
                        if !attempt.work.is_final && !attempt.instances.is_empty() {
                            {render_save_work_button(&app, attempt, attempt.work.clone())}
                        }
                        if attempt.may_submit() { <SubmitButton /> }
                    }
                    if lms.protocol().is_none() {
                        {render_icon_button(
                            Icon::Close,
                            app.t("homework_ui.close"),
                            true,
                            single_click_callback(&app, StudentAction::Close),
                        )}
                    }
                </div>
            </div>
            if !note.is_empty() && attempt.as_ref().is_none_or(|attempt| attempt.question_index == 0) {
                <p class="sl-hw-text sl-plain">{note}</p>
            }
            if let Some(attempt) = attempt {
                {render_work_status(&app, student_session, attempt)}
                <AttemptView />
            } else {
                <p class="sl-plain">{app.translate_value("homework_ui.feedback", assignment.feedback)}</p>
                if is_assignment_started(state.records(), assignment) {
                    {render_callout(Severity::Success, app.t("homework_ui.is_begun").into())}
                }
                <SignIn />
            }
        </div>
    }
}

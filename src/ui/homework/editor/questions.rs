//! The assignment's settings, its question list, and the form and a sample instance of the selected question.

use super::form::{QuestionForm, render_localized_field};
use super::{editor_action, problem, question_options, text_commit_callback};
use crate::homework::questions::QuestionKind;
use crate::homework::{Answer, MAX_POINTS, Question};
use crate::i18n::Message;

use crate::search::Named;
use crate::state::homework::{EditorAction, EditorState};
use crate::ui::context::{AppContext, use_app};
use crate::ui::homework::question_view::QuestionView;
use crate::ui::widgets::{
    FieldKind, Icon, Menu, Severity, render_button, render_callout, render_icon_button, render_named_select,
    render_placeholder,
};

use yew::prelude::*;

fn render_question_list(app: &AppContext, editor: &EditorState) -> Html {
    let render_item = |(index, question): (usize, &Question)| {
        let app = &app.with_textbook(question.scenario.textbook);
        let kind = question.question_type.kind();
        let strategy =
            kind.takes_algorithm().then(|| app.translate_value("strategy", question.scenario.strategy.algorithm));
        html! {
            <li>
                <button class="sl-menu-item" aria-current={(index == editor.selected_index).then_some("true")}
                    onclick={app.action_callback(editor_action(EditorAction::Select(index)))}>
                    <span>{format!("{}. {}", index + 1, app.translate_value("homework_ui.ask", kind))}</span>
                    if let Some(Err(_)) = editor.validation_result(index) {
                        <span class="sl-bad" role="img" aria-label={app.t("assignment_editor.invalid")}>
                            {Icon::Warning.render()}</span>
                    }
                    <span class="sl-hint">
                        {app.format_message(Message::new("assignment_editor.points_of").count(question.points))}
                        {strategy.map(|name| format!(
                            " · {name} · {}",
                            app.translate_value("textbook", question.scenario.textbook),
                        ))}
                    </span>
                </button>
            </li>
        }
    };
    let summary =
        Message::new("homework_ui.size").count(editor.draft.questions.len()).with("points", editor.draft.points());
    html! {
        <div class="sl-hw-list">
            <ol>{for editor.draft.questions.iter().enumerate().map(render_item)}</ol>
            <Menu label={app.t("assignment_editor.add")}>
                for &question_type in QuestionKind::all() {
                    <button class="sl-menu-item" data-closes=""
                        onclick={app.action_callback(editor_action(EditorAction::Add(question_type)))}>
                        {app.translate_value("homework_ui.ask", question_type)}
                    </button>
                }
            </Menu>
            <p class="sl-hint">{app.format_message(summary)}</p>
        </div>
    }
}

fn render_selected_question(app: &AppContext, editor: &EditorState) -> Option<Html> {
    let index = editor.selected_index;
    let lang = app.lang;
    let question = editor.draft.questions.get(index)?;
    let app = &app.with_textbook(question.scenario.textbook);
    let form = QuestionForm { app, question };
    let sample = match editor.validation_result(index) {
        None => html!(<p class="sl-hint">{app.t("assignment_editor.checking")}</p>),
        Some(Err(error)) => render_callout(Severity::Error, app.render_message(&error.message())),
        Some(Ok(instance)) => {
            let answer = &Answer::default();
            let view = QuestionView {
                app,
                question,
                instance,
                answer,
                overlay: &instance.build_overlay(answer),
                grade: None,
                attempt: None,
            };
            html!(
                <><h2>{app.t("assignment_editor.sample")}</h2>{view.render_prompt()}{view.render_diagram()}
                    {view.render_rules()}</>
            )
        }
    };
    let label = app.t(if question.question_type.kind() == QuestionKind::Choice {
        "assignment_editor.question_text"
    } else {
        "assignment_editor.text"
    });
    Some(html! {
        <>
            <div class="sl-hw-box sl-hw-form" key={index}>
                <div class="sl-hw-bar">
                    <h2>
                        {format!(
                            "{}. {}", index + 1, app.translate_value("homework_ui.ask", question.question_type.kind())
                        )}</h2>
                    <div class="sl-buttons">
                        {render_icon_button(
                            Icon::MoveUp,
                            app.t("assignment_editor.move_up"),
                            index > 0,
                            app.action_callback(editor_action(EditorAction::MoveUp)),
                        )}
                        {render_button(
                            app.t("assignment_editor.duplicate"),
                            app.action_callback(editor_action(EditorAction::Duplicate))
                        )}
                        {render_icon_button(
                            Icon::Trash,
                            app.t("assignment_editor.remove"),
                            true,
                            app.action_callback(editor_action(EditorAction::Remove)),
                        )}
                    </div>
                </div>
                {render_localized_field(
                    app,
                    label.into(),
                    &question.text,
                    FieldKind::Multiline,
                    form.text_callback(move |question, text| question.text.set(lang, &text)),
                )}
                {question_options::render_options(form).unwrap_or_default()}
                <div class="sl-hw-grid">
                    {form.render_number_field(
                        "assignment_editor.points",
                        question.points,
                        0..=MAX_POINTS,
                        |question, points| question.points = points,
                    )}
                    {problem::render_source_select(form)}
                    {question_options::render_settings(form).unwrap_or_default()}
                    {problem::render_search_settings(form)}
                    {problem::render_generator_settings(form).unwrap_or_default()}
                </div>
                {problem::render_constraints(form)}
            </div>
            <div class="sl-hw-sample" key="sample" aria-live="polite">{sample}</div>
        </>
    })
}

#[component]
pub fn QuestionsEditor() -> Html {
    let app = use_app();
    let homework = app.homework();
    let Some(editor) = &homework.editor else { return render_placeholder() };
    let draft = &editor.draft;
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-settings">
                {render_localized_field(
                    &app,
                    app.t("assignment_editor.title").into(),
                    &draft.title,
                    FieldKind::Text,
                    text_commit_callback(&app, EditorAction::SetTitle),
                )}
                {render_localized_field(
                    &app,
                    app.t("assignment_editor.note").into(),
                    &draft.note,
                    FieldKind::Text,
                    text_commit_callback(&app, EditorAction::SetNote),
                )}
                {render_named_select(
                    &app,
                    ("assignment_editor.feedback", "assignment_editor.feedback_is"),
                    Named::all(),
                    draft.feedback,
                    app.map_callback(|feedback| editor_action(EditorAction::SetFeedback(feedback))),
                )}
            </div>
            <div class="sl-hw-builder">
                {render_question_list(&app, editor)}
                {render_selected_question(&app, editor).unwrap_or_else(|| html! {
                    <p class="sl-plain">{app.t("assignment_editor.no_questions")}</p>
                })}
            </div>
        </div>
    }
}

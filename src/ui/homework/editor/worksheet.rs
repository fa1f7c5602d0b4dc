//! Printable worksheets, one per student id, followed by their answer keys.

use super::render_student_ids_field;
use crate::homework::{Answer, Assignment, Question, QuestionInstance};
use crate::i18n::Message;
use crate::state::homework::StudentWorksheet;
use crate::ui::context::{AppContext, use_app};
use crate::ui::homework::question_view::QuestionView;
use crate::ui::homework::render_primary_button;
use crate::ui::widgets::{render_checkbox, render_placeholder};
use std::rc::Rc;
use yew::prelude::*;

fn render_worksheet(app: &AppContext, assignment: &Assignment, worksheet: &StudentWorksheet, is_key: bool) -> Html {
    let render_question = |(index, (question, instance)): (usize, (&Question, &Rc<QuestionInstance>))| {
        let app = &app.with_textbook(question.scenario.textbook);
        let answer = &if is_key { instance.answer_key() } else { Answer::default() };
        let view = QuestionView {
            app,
            question,
            instance,
            answer,
            overlay: &instance.build_overlay(answer),
            grade: None,
            attempt: None,
        };
        let has_steps = instance.kind().takes_algorithm();
        let solution_steps = if is_key && !has_steps { instance.solution_steps() } else { Vec::new() };
        html! {
            <section>
                <div class="sl-heading">
                    <h2>
                        {app.format_message(
                            Message::new("homework_ui.title").count(index + 1).with("points", question.points),
                        )}
                    </h2>
                    <span>{worksheet.student.id()}</span>
                </div>
                if is_key {
                    {view.render_form()}
                    {for solution_steps.iter().map(|line| html!(<p class="sl-hint">{app.render_message(line)}</p>))}
                } else {
                    {view.render_question(Html::default())}
                }
            </section>
        }
    };
    let heading = Message::new(if is_key { "assignment_editor.key_for" } else { "assignment_editor.sheet_for" })
        .with("id", worksheet.student.id());
    html! {
        <article class={classes!("sl-hw-sheet", is_key.then_some("sl-hw-keys"))}>
            <div class="sl-hw-bar">
                <h2 class="sl-hw-title">{assignment.name(app.lang)}</h2>
                <span>{app.format_message(heading)}</span>
            </div>
            if !is_key { <p class="sl-hw-text">{assignment.note.get(app.lang)}</p> }
            {for assignment.questions.iter().zip(&worksheet.instances).enumerate().map(render_question)}
        </article>
    }
}

#[component]
pub fn Worksheets() -> Html {
    let app = use_app();
    let included = use_state(|| [true, true]);
    let homework = app.homework();
    let Some(editor) = &homework.editor else { return render_placeholder() };
    let render_checkbox = |label, index: usize| {
        let included = included.clone();
        render_checkbox(
            app.t(label),
            included[index],
            Callback::from(move |_| {
                included.set(std::array::from_fn(|other_index| included[other_index] != (other_index == index)))
            }),
        )
    };
    let is_generated = editor.worksheets.iter().all(|worksheet| !worksheet.instances.is_empty());
    let worksheets = [false, true].into_iter().filter(|&is_key| is_generated && included[usize::from(is_key)]);
    let worksheets = worksheets.flat_map(|is_key| editor.worksheets.iter().map(move |worksheet| (worksheet, is_key)));
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-fields">
                {render_student_ids_field(&app, editor, "assignment_editor.print_for")}
                {render_checkbox("assignment_editor.sheets", 0)}
                {render_checkbox("assignment_editor.keys", 1)}
                {render_primary_button(
                    app.t("assignment_editor.print"),
                    Callback::from(|_| { let _ = gloo::utils::window().print(); }),
                )}
            </div>
            if !is_generated { <p role="status">{app.t("homework_ui.making")}</p> }
            {for worksheets.map(|(worksheet, is_key)| render_worksheet(&app, &editor.draft, worksheet, is_key))}
        </div>
    }
}

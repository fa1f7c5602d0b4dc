//! An attempt at an assignment: question navigation, the current question and its feedback.

use super::question_view::{QuestionView, render_correctness_icon};
use super::{attempt_action, edit_answer_action, homework_action, render_primary_button};
use crate::homework::questions::QuestionKind;
use crate::homework::{Correctness, Grade, Points};
use crate::i18n::Message;
use crate::state::homework::{AnswerEdit, Attempt, AttemptAction, HomeworkAction, Role};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{focus_in_app, scroll_into_view};
use crate::ui::widgets::{
    Icon, Severity, Slider, render_button, render_callout, render_icon_button, render_placeholder, render_toggle,
};
use web_sys::Element;
use yew::prelude::*;

/// The maximum number of misconceptions listed for one answer. More would confuse the student.
const MAX_MISCONCEPTIONS: usize = 3;

fn render_navigation(app: &AppContext, attempt: &Attempt) -> Html {
    let render_button = |index: usize| {
        let is_started = !attempt.work.answers[index].is_empty();
        let icon = attempt.grade(index).map(|grade| match grade.earned {
            _ if grade.is_perfect() => render_correctness_icon(app, Correctness::Correct),
            0 => render_correctness_icon(app, if is_started { Correctness::Incorrect } else { Correctness::Missing }),
            _ => html! {
                <span class="sl-hw-verdict sl-hw-partly" role="img" aria-label={app.t("homework_ui.partly")}>
                    {Icon::Half.render()}
                </span>
            },
        });
        let label = Message::new(if is_started { "homework_ui.question_begun" } else { "homework_ui.question" })
            .count(index + 1);
        html! {
            <button class={classes!("sl-button", is_started.then_some("sl-hw-begun"))}
                aria-label={app.format_message(label)}
                aria-pressed={(index == attempt.question_index).to_string()}
                onclick={app.action_callback(attempt_action(AttemptAction::GoToQuestion(index)))}>
                {index + 1}{icon}
            </button>
        }
    };
    html! {
        <div class="sl-hw-numbers" role="group" aria-label={app.t("assignment_editor.stage.questions")}>
            {for (0..attempt.instances.len()).map(render_button)}
        </div>
    }
}

fn render_feedback(app: &AppContext, attempt: &Attempt, grade: &Grade) -> Html {
    let kind = attempt.assignment.questions[attempt.question_index].question_type.kind();
    let max_points = attempt.assignment.questions[attempt.question_index].points;
    let score = Message::new(if grade.is_perfect() { "homework_ui.all_right" } else { "homework_ui.score" })
        .with("points", grade.to_points(max_points));
    let has_steps = matches!(kind, QuestionKind::Order | QuestionKind::OpenClosed | QuestionKind::Tree);
    let first_error = grade.first_incorrect_part().and_then(|part| match (part.note.clone()?, part.correctness) {
        (note, Correctness::Incorrect) if has_steps => {
            Some(Message::new("homework_ui.wrong_at").count(part.step + 1).with_message("note", note))
        }
        (note, _) => Some(note),
    });
    let first_error =
        if attempt.answer().is_empty() { Some(Message::new("homework_ui.nothing_yet")) } else { first_error };
    // If many misconceptions produce the same wrong count, no single one is likely, so none is listed.
    let limit = if kind == QuestionKind::Count && grade.misconceptions.len() > 2 { 0 } else { MAX_MISCONCEPTIONS };
    let misconceptions: Vec<Message> = grade
        .misconceptions
        .iter()
        .take(limit)
        .map(|&misconception| Message::from_variant("hw.mistake", misconception))
        .collect();
    html! {
        <>
            {render_callout(
                if grade.is_perfect() { Severity::Success } else { Severity::Error },
                app.render_message(&score.with("most", Points::from_integer(max_points))),
            )}
            {first_error.map(|first_error| html!(<p>{app.render_message(&first_error)}</p>))}
            if !misconceptions.is_empty() {
                <p>
                    {app.render_message(
                        &Message::new("homework_ui.mistakes").with_all("slips", misconceptions, "homework_ui.or")
                    )}</p>
            }
            if grade.parts.iter().any(|part| part.correctness == Correctness::FollowThrough) {
                <p class="sl-hint">{app.t("homework_ui.carried")}</p>
            }
        </>
    }
}

fn render_replay_controls(app: &AppContext, attempt: &Attempt) -> Option<Html> {
    let step_count = attempt.replayable_step_count();
    if step_count <= 1 {
        return None;
    }
    let current_step = attempt.replayed_step_count.unwrap_or(step_count);
    let seek_action = |step: usize| attempt_action(AttemptAction::Replay(step));
    let oninput = app.map_callback(move |step: f64| seek_action(step as _));
    Some(html! {
        <div class="sl-row sl-hw-replay">
            {render_icon_button(
                Icon::Back,
                app.t("homework_ui.replay_back"),
                current_step > 0,
                app.action_callback(seek_action(current_step.saturating_sub(1))),
            )}
            {render_icon_button(
                Icon::Forward,
                app.t("homework_ui.replay_on"),
                current_step < step_count,
                app.action_callback(seek_action(current_step + 1)),
            )}
            <Slider label={app.t("homework_ui.replay")} value={current_step as f64} max={step_count as f64}
                {oninput} />
            <span>{format!("{current_step} / {step_count}")}</span>
        </div>
    })
}

fn render_toolbar(app: &AppContext, attempt: &Attempt, node: &NodeRef) -> Html {
    let can_grade = attempt.current_instance().is_some_and(|instance| attempt.may_show_grade(instance));
    let go_to_next = app.action_callback(attempt_action(AttemptAction::GoToQuestion(attempt.question_index + 1)));
    let node = node.clone();
    let onnext = Callback::from(move |event: MouseEvent| {
        go_to_next.emit(event);
        focus_in_app(&node, &[".sl-hw-words"]);
    });
    let is_editable = attempt.may_edit();
    let has_problem = attempt.current_instance().is_some_and(|instance| instance.scenario().is_some());
    html! {
        <div class="sl-buttons sl-hw-tools">
            if is_editable && can_grade {
                {render_primary_button(
                    app.t("homework_ui.check"), app.action_callback(attempt_action(AttemptAction::Check))
                )}
            }
            if is_editable && attempt.may_see_key() {
                {render_button(app.t("homework_ui.hint"), app.action_callback(attempt_action(AttemptAction::Hint)))}
            }
            if attempt.may_see_key() {
                {render_toggle(
                    app.t("homework_ui.solution"),
                    attempt.shows_key,
                    app.action_callback(attempt_action(AttemptAction::ShowKey(!attempt.shows_key))),
                )}
            }
            if attempt.shows_key && has_problem {
                {render_button(
                    app.t("homework_ui.explore"), app.action_callback(homework_action(HomeworkAction::Explore))
                )}
            }
            if is_editable {
                {render_icon_button(
                    Icon::Undo,
                    app.t("setup.undo"),
                    attempt.can_undo(),
                    app.action_callback(attempt_action(AttemptAction::Undo)),
                )}
                {render_icon_button(
                    Icon::Eraser,
                    app.t("homework_ui.clear"),
                    true,
                    app.action_callback(edit_answer_action(AnswerEdit::Clear)),
                )}
            }
            if attempt.question_index + 1 < attempt.instances.len() {
                {render_button(app.t("homework_ui.next"), onnext)}
            }
            if attempt.may_check() && !can_grade { <p class="sl-hint">{app.t("homework_ui.no_check")}</p> }
        </div>
    }
}

/// The feedback that is visible for the current question.
#[derive(Clone, Copy, PartialEq)]
struct FeedbackState {
    question_index: usize,
    is_graded: bool,
    hint_count: usize,
}

impl FeedbackState {
    /// Returns `true` if the same question has gained a grade or a hint since `previous`.
    fn has_new_feedback_since(self, previous: FeedbackState) -> bool {
        self.question_index == previous.question_index
            && (self.is_graded && !previous.is_graded || self.hint_count > previous.hint_count)
    }
}

#[component]
pub fn AttemptView() -> Html {
    let app = use_app();
    let node = use_node_ref();
    let homework = app.homework();
    let attempt = homework.attempt();
    use_effect_with((attempt.map(|attempt| attempt.focus_request), node.clone()), |(focus, node)| {
        if let Some((Some((row, column)), _)) = focus {
            focus_in_app(node, &[&format!("[data-cell='{row}-{column}']")]);
        }
    });
    let feedback_state = attempt.filter(|attempt| attempt.may_edit()).map(|attempt| FeedbackState {
        question_index: attempt.question_index,
        is_graded: attempt.grade(attempt.question_index).is_some(),
        hint_count: attempt.hint_count,
    });
    let previous_feedback_state = use_mut_ref(|| feedback_state);
    use_effect_with((feedback_state, node.clone()), move |&(current, ref node)| {
        let previous = previous_feedback_state.replace(current);
        if !previous.zip(current).is_some_and(|(previous, current)| current.has_new_feedback_since(previous)) {
            return;
        }
        let Some(element) = node.cast::<Element>() else { return };
        for selector in [".sl-homework", ".sl-frame"] {
            if let Ok(Some(scroller)) = element.closest(selector) {
                scroll_into_view(&scroller, ".sl-hw-feedback");
            }
        }
    });
    let Some(attempt) = attempt else { return render_placeholder() };
    let Some(instance) = attempt.current_instance() else {
        return match &attempt.generation_error {
            Some(error) => render_callout(Severity::Error, app.render_message(error)),
            None => html!(<p role="status">{app.t("homework_ui.making")}</p>),
        };
    };
    let question = &attempt.assignment.questions[attempt.question_index];
    let app = app.with_textbook(question.scenario.textbook);
    let (answer, overlay) = attempt.displayed_answer();
    let grade = attempt.grade(attempt.question_index).filter(|_| !attempt.shows_key);
    let view = QuestionView {
        app: &app,
        question,
        instance,
        answer: &answer,
        overlay: &overlay,
        grade,
        attempt: attempt.may_edit().then_some(attempt),
    };
    let solution_steps = if attempt.shows_key { instance.solution_steps() } else { Vec::new() };
    let hints = if attempt.hint_count > 0 && attempt.may_edit() { instance.hints(&answer) } else { Vec::new() };
    let footer = html! {
        <>
            {render_replay_controls(&app, attempt)}
            {render_toolbar(&app, attempt, &node)}
            <div class="sl-hw-feedback" role="status">
                {grade.map(|grade| render_feedback(&app, attempt, grade))}
                {for hints.iter().take(attempt.hint_count).map(
                    |hint| render_callout(Severity::Info, app.render_message(hint)),
                )}
            </div>
            if !solution_steps.is_empty() {
                <ol class="sl-hw-solution-steps" aria-label={app.t("homework_ui.solution")}>
                    {for solution_steps.iter().take(
                        attempt.replayed_step_count.unwrap_or(usize::MAX)
                    ).map(|line| html! {
                        <li>{app.render_message(line)}</li>
                    })}
                </ol>
            }
        </>
    };
    let title = Message::new("homework_ui.title").count(attempt.question_index + 1).with("points", question.points);
    html! {
        <section ref={node} class={classes!("sl-hw-attempt", attempt.shows_key.then_some("sl-hw-key"))}>
            if attempt.instances.len() > 1 || attempt.role != Role::Unrestricted {
                <div class="sl-hw-bar"><h2>{app.format_message(title)}</h2>{render_navigation(&app, attempt)}</div>
            }
            if attempt.outdated_indices.contains(&attempt.question_index) {
                {render_callout(Severity::Warning, app.t("homework_ui.outdated").into())}
            }
            {view.render_question(footer)}
        </section>
    }
}

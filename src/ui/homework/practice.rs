//! The practice pane: topic selectors above the current attempt.

use super::attempt::AttemptView;
use super::homework_action;
use crate::homework::generate::ProblemFamily;
use crate::homework::questions::{CANDIDATE_ALGORITHMS, QuestionKind};
use crate::problems::ProblemKind;
use crate::search::Named;
use crate::state::homework::{HomeworkAction, PracticeTopic};
use crate::ui::context::use_app;
use crate::ui::widgets::{render_button, render_named_select};
use yew::prelude::*;

#[component]
pub fn PracticePane() -> Html {
    let app = use_app();
    let topic = app.homework().practice.topic;
    let practice_action = |topic| homework_action(HomeworkAction::Practice(topic));
    let question_types: Vec<QuestionKind> =
        QuestionKind::all().iter().copied().filter(|&question_type| question_type != QuestionKind::Choice).collect();
    let problem = if topic.family == ProblemFamily::PUZZLE { ProblemKind::Puzzle } else { ProblemKind::Graph };
    let set_problem = app.map_callback(move |kind| {
        practice_action(PracticeTopic {
            family: if kind == ProblemKind::Puzzle { ProblemFamily::PUZZLE } else { ProblemFamily::GRAPH },
            ..topic
        })
    });
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-fields">
                {render_named_select(
                    &app,
                    ("assignment_editor.ask", "homework_ui.ask"),
                    &question_types,
                    topic.question_kind,
                    app.map_callback(
                        move |question_type| practice_action(PracticeTopic { question_kind: question_type, ..topic })
                    ),
                )}
                if topic.question_kind.takes_algorithm() {
                    {render_named_select(
                        &app,
                        ("setup.strategy", "strategy"),
                        &CANDIDATE_ALGORITHMS,
                        topic.algorithm,
                        app.map_callback(
                            move |strategy| practice_action(PracticeTopic { algorithm: strategy, ..topic })
                        ),
                    )}
                }
                if topic.question_kind.supports_family(ProblemFamily::GRAPH) && topic.question_kind.supports_family(
                    ProblemFamily::PUZZLE
                ) {
                    {render_named_select(
                        &app,
                        ("setup.problem", "problem"),
                        &[ProblemKind::Graph, ProblemKind::Puzzle],
                        problem,
                        set_problem,
                    )}
                }
                {render_button(app.t("homework_ui.another"), app.action_callback(practice_action(topic)))}
            </div>
            <AttemptView />
        </div>
    }
}

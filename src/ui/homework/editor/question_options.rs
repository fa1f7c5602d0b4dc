//! The fields of a question's form that depend on its type.

use super::form::{QuestionForm, render_localized_field};
use crate::homework::questions::choice::{MAX_OPTIONS, Options};
use crate::homework::questions::counterexample::{CounterexampleGoal, CounterexampleSpec};
use crate::homework::questions::{CANDIDATE_ALGORITHMS, QuestionType};
use crate::homework::{ProblemSource, Question};
use crate::i18n::Message;
use crate::problems::text_input;
use crate::search::Named;
use crate::ui::widgets::{
    Field, FieldKind, Icon, render_button, render_checkbox, render_icon_button, render_named_select,
};
use yew::prelude::*;

fn update_options(question: &mut Question, change: impl FnOnce(&mut Options)) {
    if let QuestionType::Choice(options) = &mut question.question_type {
        change(options);
    }
}

fn render_choices(form: QuestionForm, options: &Options) -> Html {
    let app = form.app;
    let lang = form.app.lang;
    let render_option = |(index, (option_text, is_correct)): (usize, &(_, bool))| {
        let label = |key| app.format_message(Message::new(key).count(index + 1));
        let toggle =
            form.update_callback(move |question, _| update_options(question, |options| options.texts[index].1 ^= true));
        let commit = form.text_callback(move |question, text| {
            update_options(question, |options| {
                if let Some((option_text, _)) = options.texts.get_mut(index) {
                    option_text.set(lang, &text);
                }
            })
        });
        let remove = form.update_callback(move |question, _| {
            update_options(question, |options| {
                options.texts.remove(index);
            })
        });
        html! {
            <div class="sl-hw-option">
                <input type="checkbox" checked={*is_correct} aria-label={label("assignment_editor.is_correct")}
                    title={label("assignment_editor.is_correct")} onchange={toggle} />
                {render_localized_field(app, label("assignment_editor.option"), option_text, FieldKind::Text, commit)}
                {render_icon_button(
                    Icon::Remove, app.t("assignment_editor.remove_option"), options.texts.len() > 2, remove
                )}
            </div>
        }
    };
    html! {
        <>
            {for options.texts.iter().enumerate().map(render_option)}
            <div class="sl-buttons">
                if options.texts.len() < MAX_OPTIONS {
                    {render_button(
                        app.t("assignment_editor.add_option"),
                        form.update_callback(
                            |question, _| update_options(question, |options| options.texts.push(Default::default())),
                        ),
                    )}
                }
                {render_checkbox(
                    app.t("assignment_editor.several"),
                    options.allows_multiple,
                    form.update_callback(
                        |question, _| update_options(question, |options| options.allows_multiple ^= true)
                    ),
                )}
            </div>
        </>
    }
}

/// Renders the option editor of a multiple-choice or strategies question. Returns `None` for other types.
pub fn render_options(form: QuestionForm) -> Option<Html> {
    let algorithms = match &form.question.question_type {
        QuestionType::Choice(options) => return Some(render_choices(form, options)),
        QuestionType::Strategies(algorithms) => algorithms,
        _ => return None,
    };
    let render_checkbox = |algorithm| {
        let toggled = CANDIDATE_ALGORITHMS
            .into_iter()
            .filter(|candidate| algorithms.contains(candidate) != (*candidate == algorithm))
            .collect::<Vec<_>>();
        render_checkbox(
            form.app.translate_value("strategy", algorithm),
            algorithms.contains(&algorithm),
            form.update_callback(move |question, _| question.question_type = QuestionType::Strategies(toggled.clone())),
        )
    };
    Some(html!(<div class="sl-hw-selections">{for CANDIDATE_ALGORITHMS.map(render_checkbox)}</div>))
}

fn render_counterexample_settings(form: QuestionForm, spec: CounterexampleSpec) -> Html {
    let app = form.app;
    let set_limit = form.update_callback(move |question, fewer_than| {
        question.question_type =
            QuestionType::Counterexample(CounterexampleSpec { expansion_limit: fewer_than, ..spec })
    });
    let commit = Callback::from(move |text: String| {
        let limit = if text.trim().is_empty() { Some(None) } else { text_input::parse_u32(&text).map(Some) };
        let Some(limit) = limit else { return Some(Message::new("setup.not_whole").with("found", text)) };
        set_limit.emit(limit);
        None
    });
    html! {
        <>
            {render_named_select(
                app,
                ("assignment_editor.aim", "assignment_editor.aim_is"),
                Named::all(),
                spec.goal,
                form.update_callback(
                    move |question, aim| question.question_type = QuestionType::Counterexample(
                        CounterexampleSpec { goal: aim, ..spec }
                    ),
                ),
            )}
            {render_named_select(
                app,
                ("assignment_editor.knobs", "assignment_editor.knobs_are"),
                Named::all(),
                spec.editable,
                form.update_callback(
                    move |question, editable| question.question_type = QuestionType::Counterexample(
                        CounterexampleSpec { editable, ..spec },
                    ),
                ),
            )}
            if spec.goal == CounterexampleGoal::ExpandsFewer {
                <Field label={app.t("assignment_editor.fewer_than")} kind={FieldKind::Number}
                    placeholder={app.t("assignment_editor.automatic")}
                    value={spec.expansion_limit.map(|limit| limit.to_string()).unwrap_or_default()} {commit} />
            }
        </>
    }
}

pub fn render_settings(form: QuestionForm) -> Option<Html> {
    let app = form.app;
    Some(match &form.question.question_type {
        QuestionType::Count(metric) => render_named_select(
            app,
            ("assignment_editor.counted", "hw.counted"),
            Named::all(),
            *metric,
            form.update_callback(|question, metric| question.question_type = QuestionType::Count(metric)),
        ),
        QuestionType::Value(quantity) => render_named_select(
            app,
            ("assignment_editor.sought", "assignment_editor.sought_is"),
            Named::all(),
            *quantity,
            form.update_callback(|question, quantity| question.question_type = QuestionType::Value(quantity)),
        ),
        QuestionType::Range(node) if form.question.source == ProblemSource::Fixed || node.is_some() => {
            let commit = form.text_callback(|question, name| {
                let name = name.trim();
                question.question_type =
                    QuestionType::Range(if name.is_empty() { None } else { Some(name.to_owned()) });
            });
            html! {
                <Field label={app.t("homework_ui.node")} placeholder={app.t("assignment_editor.automatic")}
                    value={node.clone().unwrap_or_default()} {commit} />
            }
        }
        QuestionType::Counterexample(spec) => render_counterexample_settings(form, *spec),
        _ => return None,
    })
}

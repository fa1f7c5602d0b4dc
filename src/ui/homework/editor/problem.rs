//! The fields of a question's form that define the problem, the search settings and the generator.

use super::editor_action;
use super::form::QuestionForm;
use crate::homework::generate::{Generator, Limits, MAX_STEPS, ProblemFamily, VERTEX_COUNT_RANGE};
use crate::homework::questions::{KeyDependency, QuestionKind};
use crate::homework::{ProblemSource, Question, TiePolicy};
use crate::i18n::Message;
use crate::problems::{BuiltinHeuristic, Heuristic};
use crate::search::{Algorithm, Named, Textbook};
use crate::state::Edit;
use crate::state::homework::{EditorAction, SourceKind};
use crate::ui::context::AppContext;
use crate::ui::setup::parse_depth_bound;
use crate::ui::widgets::{Field, FieldKind, render_button, render_checkbox, render_named_select, render_select};
use std::ops::RangeInclusive;
use yew::prelude::*;

fn search_edit_callback<T>(app: &AppContext, edit: fn(T) -> Edit) -> Callback<T>
where
    T: 'static,
{
    app.map_callback(move |value| editor_action(EditorAction::EditSearch(edit(value))))
}

fn parse_edit_callback(
    app: &AppContext,
    edit: impl Fn(&str) -> Result<Edit, Message> + 'static,
) -> Callback<String, Option<Message>> {
    let dispatch_edit = search_edit_callback(app, |edit| edit);
    Callback::from(move |text: String| edit(&text).map(|edit| dispatch_edit.emit(edit)).err())
}

fn update_generator(question: &mut Question, change: impl FnOnce(&mut Generator)) {
    if let ProblemSource::Generated(generator) = &mut question.source {
        change(generator);
    }
}

pub fn render_source_select(form: QuestionForm) -> Html {
    let question_type = form.question.question_type.kind();
    let is_supported = |origin: &SourceKind| match origin {
        SourceKind::Graph => {
            question_type != QuestionKind::Choice && question_type.supports_family(ProblemFamily::GRAPH)
        }
        SourceKind::Puzzle => {
            question_type != QuestionKind::Choice && question_type.supports_family(ProblemFamily::PUZZLE)
        }
        SourceKind::Fixed => true,
        SourceKind::NoProblem => question_type == QuestionKind::Choice,
    };
    let origins: Vec<SourceKind> = SourceKind::all().iter().copied().filter(is_supported).collect();
    let onselect = form.app.map_callback(|origin| editor_action(EditorAction::SetSource(origin)));
    render_named_select(
        form.app,
        ("setup.problem", "assignment_editor.origin"),
        &origins,
        SourceKind::from_question(form.question),
        onselect,
    )
}

pub fn render_search_settings(form: QuestionForm) -> Html {
    let QuestionForm { app, question: Question { question_type, scenario, source, .. } } = form;
    let kind = question_type.kind();
    let problem = scenario.problem.kind();
    let given = question_type.key_dependency();
    let needs_open = matches!(kind, QuestionKind::OpenClosed | QuestionKind::Tree);
    let algorithms: Vec<Algorithm> = Algorithm::all()
        .iter()
        .copied()
        .filter(|&algorithm| algorithm != Algorithm::Manual && (algorithm.uses_open_closed() || !needs_open))
        .collect();
    // A generated graph's positions are only for display, so straight-line distance is not offered for it.
    let is_offered = |&heuristic: &BuiltinHeuristic| {
        heuristic != BuiltinHeuristic::Exact
            && (heuristic != BuiltinHeuristic::StraightLine || *source == ProblemSource::Fixed)
    };
    let builtin = problem.heuristics().iter().copied().filter(is_offered).map(|heuristic| {
        (heuristic.into(), heuristic.name().into(), app.translate_value("heuristic", heuristic).into())
    });
    let custom =
        scenario.h_formula.iter().map(|h| (Heuristic::Formula(h.clone()), "formula".into(), h.to_string().into()));
    let set_h = search_edit_callback(app, |heuristic| match heuristic {
        Heuristic::Named(builtin) => Edit::Heuristic(builtin),
        Heuristic::Formula(formula) => Edit::HFormula(formula),
        Heuristic::Python(python) => Edit::PythonHeuristic(python),
    });
    let set_f = parse_edit_callback(app, move |text| {
        problem.parse_f(text).map(Edit::FFormula).map_err(|error| error.message())
    });
    let strategy = &scenario.strategy;
    html! {
        <>
            if kind.takes_algorithm() {
                {render_named_select(
                    app,
                    ("setup.strategy", "strategy"),
                    &algorithms,
                    strategy.algorithm,
                    search_edit_callback(app, Edit::Algorithm),
                )}
            }
            if let Some(f) = strategy.formula() {
                <Field label={app.t("setup.f")} value={f.text().to_owned()} commit={set_f} />
            }
            if strategy.algorithm.supports_heuristic()
                && given != KeyDependency::Problem
                && kind != QuestionKind::Counterexample
            {
                {render_select(app.t("setup.heuristic"), builtin.chain(custom), &scenario.selected_heuristic(), set_h)}
            }
            if strategy.algorithm.supports_depth_bound() && kind.takes_algorithm() {
                <Field label={app.t("setup.bound")} kind={FieldKind::Number} placeholder={app.t("setup.no_bound")}
                    value={strategy.depth_bound.map(|bound| bound.to_string()).unwrap_or_default()}
                    commit={parse_edit_callback(app, |text| parse_depth_bound(text).map(Edit::DepthBound))} />
            }
            if matches!(given, KeyDependency::Search | KeyDependency::Rules) {
                {render_named_select(
                    app,
                    ("setup.textbook", "textbook"),
                    Textbook::all(),
                    scenario.textbook,
                    search_edit_callback(app, Edit::Textbook),
                )}
            }
            if kind.is_about_run() && strategy.algorithm.uses_open_closed() {
                {render_named_select(
                    app,
                    ("assignment_editor.ties", "assignment_editor.ties_are"),
                    TiePolicy::all(),
                    form.question.tie_policy,
                    form.update_callback(|question, ties| question.tie_policy = ties),
                )}
            }
        </>
    }
}

fn set_min(range: &mut RangeInclusive<u32>, min: u32) {
    *range = min..=min.max(*range.end());
}

fn set_max(range: &mut RangeInclusive<u32>, max: u32) {
    *range = max.min(*range.start())..=max;
}

pub fn render_generator_settings(form: QuestionForm) -> Option<Html> {
    let ProblemSource::Generated(Generator { family, limits }) = &form.question.source else { return None };
    let app = form.app;
    let kind = form.question.question_type.kind();
    let valid_range = 1..=MAX_STEPS;
    let set_h = form.update_callback(|question, new_h| {
        update_generator(question, |generator| {
            if let ProblemFamily::Graph { h, .. } = &mut generator.family {
                *h = new_h;
            }
        })
    });
    let set_node_count = |question: &mut Question, count| {
        update_generator(question, |generator| {
            if let ProblemFamily::Graph { nodes, .. } = &mut generator.family {
                *nodes = count;
            }
        })
    };
    let uses_random_walk = kind == QuestionKind::Value && matches!(family, ProblemFamily::Puzzle { .. });
    // Moving one bound of a range past the other bound moves both.
    Some(html! {
        <>
            if let ProblemFamily::Graph { nodes, h, .. } = *family {
                {form.render_number_field("assignment_editor.nodes", nodes, VERTEX_COUNT_RANGE, set_node_count)}
                if form.question.scenario.strategy.algorithm.supports_heuristic() || !kind.takes_algorithm() {
                    {render_named_select(
                        app, ("assignment_editor.estimates", "assignment_editor.estimates_are"), Named::all(), h, set_h
                    )}
                }
            }
            if kind.is_about_run() {
                <div class="sl-hw-span">
                    {form.render_number_field(
                        "assignment_editor.least_steps",
                        *limits.steps.start(),
                        valid_range.clone(),
                        |question, min| update_generator(
                            question,
                            |generator| set_min(&mut generator.limits.steps, min),
                        ),
                    )}
                    {form.render_number_field(
                        "assignment_editor.most_steps",
                        *limits.steps.end(),
                        valid_range.clone(),
                        |question, max| update_generator(
                            question,
                            |generator| set_max(&mut generator.limits.steps, max),
                        ),
                    )}
                </div>
            }
            if kind.is_about_run() || uses_random_walk {
                <div class="sl-hw-span">
                    {form.render_number_field(
                        "assignment_editor.least_depth",
                        *limits.depth.start(),
                        valid_range.clone(),
                        |question, min| update_generator(
                            question,
                            |generator| set_min(&mut generator.limits.depth, min),
                        ),
                    )}
                    {form.render_number_field(
                        "assignment_editor.most_depth",
                        *limits.depth.end(),
                        valid_range,
                        |question, max| update_generator(
                            question,
                            |generator| set_max(&mut generator.limits.depth, max),
                        ),
                    )}
                </div>
            }
        </>
    })
}

pub fn render_constraints(form: QuestionForm) -> Html {
    let QuestionForm { app, question } = form;
    let render_flag = |label, is_checked, toggle: fn(&mut Generator)| {
        render_checkbox(
            app.t(label),
            is_checked,
            form.update_callback(move |question, _| update_generator(question, toggle)),
        )
    };
    let render_flags = |Generator { family, limits: Limits { must_update, must_reopen, no_ties, .. } }: &Generator| {
        let toggle_family = |generator: &mut Generator| match &mut generator.family {
            ProblemFamily::Graph { directed: flag, .. } | ProblemFamily::Puzzle { shuffle_goal: flag } => *flag ^= true,
        };
        html! {
            <div class="sl-hw-selections">
                {match *family {
                    ProblemFamily::Graph { directed, .. } => render_flag(
                        "assignment_editor.directed", directed, toggle_family
                    ),
                    ProblemFamily::Puzzle { shuffle_goal: has_custom_goal } => render_flag(
                        "assignment_editor.own_goal",
                        has_custom_goal,
                        toggle_family,
                    ),
                }}
                if question.question_type.kind().takes_algorithm() {
                    {render_flag(
                        "assignment_editor.must_update", *must_update, |generator| generator.limits.must_update ^= true
                    )}
                    {render_flag(
                        "assignment_editor.must_reopen", *must_reopen, |generator| generator.limits.must_reopen ^= true
                    )}
                    {render_flag("assignment_editor.no_ties", *no_ties, |generator| generator.limits.no_ties ^= true)}
                }
            </div>
        }
    };
    match &question.source {
        ProblemSource::Generated(generator) => html! {
            <>
                {render_flags(generator)}
                if question.question_type.key_dependency() != KeyDependency::Problem {
                    <div>
                        {render_button(
                            app.t("assignment_editor.take_rules"),
                            app.action_callback(editor_action(EditorAction::CopyRules))
                        )}
                    </div>
                }
            </>
        },
        ProblemSource::Fixed => {
            html! {
                <div>
                    {render_button(
                        app.t("assignment_editor.take_again"),
                        app.action_callback(editor_action(EditorAction::SetSource(SourceKind::Fixed))),
                    )}
                </div>
            }
        }
        ProblemSource::None => Html::default(),
    }
}

//! Whether h is admissible and consistent, and whether it is better informed than another.

use super::counterexample;
use super::counterexample::Counterexample;
use crate::analysis::{ConsistencyViolation, Dominance, HeuristicReport, heuristic_messages};
use crate::i18n::Message;
use crate::problems::{BuiltinHeuristic, Heuristic, ValidationError};
use crate::python::JobHandle;
use crate::scenario::python_analysis::find_user_heuristic;
use crate::state::Action;
use crate::state::heuristics::HeuristicsAction;
use crate::ui::context::AppContext;
use crate::ui::python_status::PythonStatus;
use crate::ui::setup::{find_or_create_user_heuristic, render_heuristic_select, set_heuristic_action};
use crate::ui::widgets::{Severity, render_callout};
use yew::prelude::*;

/// Renders `result` with `render`, its error, the status of the `job` that blocks it, or a placeholder.
fn render_result<T>(
    app: &AppContext,
    result: Option<Result<T, &ValidationError>>,
    job: Option<&JobHandle>,
    render: impl FnOnce(T) -> Html,
) -> Html {
    match result {
        Some(Ok(result)) => render(result),
        Some(Err(error)) => render_callout(Severity::Error, app.render_message(&error.message())),
        None if let Some(job) = job => html!(<PythonStatus job={job.clone()} />),
        None => render_callout(Severity::Info, app.t("heuristics_tab.checking").into()),
    }
}

fn render_property(app: &AppContext, holds: Option<bool>, message: &Message, example: Option<Counterexample>) -> Html {
    let severity = holds.map_or(Severity::Warning, |holds| if holds { Severity::Success } else { Severity::Error });
    let callout = render_callout(severity, app.render_message(message));
    html! {
        <div class="sl-answer">
            {match example {
                Some(example) => counterexample::render_counterexample(app, callout, example),
                None => callout,
            }}
        </div>
    }
}

fn render_report(app: &AppContext, report: &HeuristicReport) -> Html {
    let heuristics_state = app.heuristics_state();
    let problem = heuristics_state.problem();
    let HeuristicReport { admissible, consistent, .. } = report;
    let overestimate = admissible.counterexample().map(|sample| sample.state.into());
    let violation = consistent.counterexample().map(|violation| match *violation {
        ConsistencyViolation::Goal(goal) => goal.state.into(),
        ConsistencyViolation::Edge { from, to, operator, .. } => {
            Counterexample { state: from.state, edge: Some((operator, to)) }
        }
    });
    html! {
        <>
            {render_property(
                app, admissible.holds(), &heuristic_messages::describe_admissibility(problem, report), overestimate
            )}
            {render_property(
                app, consistent.holds(), &heuristic_messages::describe_consistency(problem, report), violation
            )}
            <p class="sl-hint">
                {app.render_message(&Message::joined(
                    [heuristic_messages::describe_scope(problem, report)].into_iter().chain(
                        violation.map(|_| Message::new("heuristics_tab.smallest")),
                    ).collect(),
                    "join.sentences",
                ))}
            </p>
        </>
    }
}

/// Renders whether the checked heuristic is admissible and consistent, with any counterexamples.
pub fn render_verdict(app: &AppContext) -> Html {
    let heuristics_state = app.heuristics_state();
    let (report, job) = (heuristics_state.report(), heuristics_state.check_job());
    html! {
        <div class="sl-answers" aria-live="polite">
            {render_result(app, report, job, |report| render_report(app, report))}
        </div>
    }
}

pub fn render_properties(app: &AppContext) -> Html {
    let scenario = app.scenario();
    let heuristics_state = app.heuristics_state();
    let explorer = app.explorer();
    let heuristic = heuristics_state.checked_heuristic();
    let is_uninformed = !scenario.strategy.algorithm.supports_heuristic();
    // With an uninformed algorithm, the zero heuristic means that none has been chosen.
    let mut builtins = scenario.problem.kind().heuristics().to_vec();
    builtins.retain(|&builtin| !is_uninformed || builtin != BuiltinHeuristic::Zero);
    let reads_table = |heuristic: &Heuristic| heuristic.depends_on(scenario.problem.kind(), BuiltinHeuristic::Table);
    let is_table_stale = explorer.graph().is_some_and(|graph| graph.is_h_table_stale())
        && (reads_table(&heuristic) || reads_table(&heuristics_state.second_heuristic()));
    html! {
        <section class="sl-sheet sl-verdict" aria-label={app.t("heuristics_tab.verdict")}>
            <div class="sl-heading">
                <h2>{app.t("heuristics_tab.verdict")}</h2>
                <span>{app.format_message(heuristic_messages::describe_heuristic(&heuristic))}</span>
            </div>
            <div class={classes!("sl-checked-heuristic", (!is_uninformed).then_some("sl-in-setup-too"))}>
                {render_heuristic_select(
                    app,
                    ("heuristics_tab.choose", "heuristics_tab.formula"),
                    &builtins,
                    (&heuristic, Some(find_or_create_user_heuristic(app))),
                    set_heuristic_action,
                )}
            </div>
            if is_table_stale {
                {render_callout(Severity::Warning, app.t("map.set_aside_unknown").into())}
            }
            {render_verdict(app)}
        </section>
    }
}

fn render_relation(app: &AppContext, dominance: &Dominance) -> Html {
    let heuristics_state = app.heuristics_state();
    let names = || ["h₁", "h₂"].map(Message::verbatim);
    // Show a tie only as the reason why the dominant heuristic is not strictly greater everywhere.
    let tie = dominance.equal_at.filter(|_| dominance.first_higher.is_some() != dominance.second_higher.is_some());
    html! {
        <>
            <p class="sl-relation">{app.render_message(&heuristic_messages::describe_dominance(dominance, names()))}</p>
            for pair in [dominance.first_higher, dominance.second_higher, tie].into_iter().flatten() {
                {counterexample::render_counterexample(
                    app,
                    html! {
                        <p>
                            {app.render_message(
                                &heuristic_messages::describe_pair(heuristics_state.problem(), &pair, names())
                            )}
                        </p>
                    },
                    pair.first.state.into(),
                )}
            }
        </>
    }
}

pub fn render_dominance(app: &AppContext) -> Html {
    let scenario = app.scenario();
    let heuristics_state = app.heuristics_state();
    let builtins = scenario.problem.kind().heuristics();
    let compare_action = |heuristic, _| Action::Heuristics(HeuristicsAction::CompareWith(heuristic));
    html! {
        <section class="sl-sheet sl-informed" aria-label={app.t("heuristics_tab.informed")}>
            <div class="sl-heading">
                <h2>{app.t("heuristics_tab.informed")}</h2>
                <span>
                    {app.format_message(
                        Message::new("heuristics_tab.first").with_message(
                            "name", heuristic_messages::describe_heuristic(&heuristics_state.checked_heuristic())
                        ),
                    )}
                </span>
            </div>
            {render_heuristic_select(
                app,
                ("heuristics_tab.second", "heuristics_tab.second_formula"),
                builtins,
                (&heuristics_state.second_heuristic(), find_user_heuristic(&scenario)),
                compare_action,
            )}
            <div class="sl-answers" aria-live="polite">
                if heuristics_state.check_job().is_none() {
                    {render_result(
                        app,
                        heuristics_state.dominance(),
                        heuristics_state.comparison_job(),
                        |dominance| render_relation(app, dominance),
                    )}
                }
            </div>
            <p class="sl-hint">{app.t("heuristics_tab.both_admissible")}</p>
        </section>
    }
}

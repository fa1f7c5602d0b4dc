//! One run's column: its search settings, its tree or map, and its progress.

use super::run_view::{RunFrame, RunView};
use super::{compare_action_callback, compare_map_callback};
use crate::analysis::HeuristicClass;
use crate::comparison::SearchSettings;
use crate::i18n::{Message, format_count};
use crate::narration::outcome::describe_status;
use crate::problems::{AnyProblem, Heuristic};
use crate::scenario::python_analysis::find_user_heuristic;
use crate::scenario::{describe_scenario_error, find_run_error};
use crate::search::{
    Algorithm, DEFAULT_WIDTH, DisplayedCounts, Named, Overrides, RunOutcome, Step, Strategy, Textbook, Timeline,
};
use crate::sort::CompactSort;
use crate::state::compare::select_heuristic_class;
use crate::state::compare::{CompareAction, format_strategy_title};
use crate::state::{Explorer, ExplorerAction, Permission};
use crate::ui::context::AppContext;
use crate::ui::plot::render_swatch;
use crate::ui::python_status::PythonStatus;
use crate::ui::setup::{get_algorithm_group, parse_beam_width, parse_depth_bound};
use crate::ui::widgets::{Field, FieldKind, Icon, Menu, render_grouped_select, render_icon_button, render_select};
use yew::prelude::*;

/// Returns `defaults`, followed by the items of `extras` that are not already present.
fn merge_options<T: PartialEq>(defaults: impl Iterator<Item = T>, extras: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut merged: Vec<T> = defaults.collect();
    for option in extras {
        if !merged.contains(&option) {
            merged.push(option);
        }
    }
    merged
}

/// Returns a callback that replaces the settings of run `run_index` with `change(run, value)`.
fn update_run_callback<T>(
    app: &AppContext,
    run_index: usize,
    run: &SearchSettings,
    change: fn(SearchSettings, T) -> SearchSettings,
) -> Callback<T>
where
    T: 'static,
{
    let run = run.clone();
    compare_map_callback(app, move |value| CompareAction::SetRun(run_index, change(run.clone(), value)))
}

fn render_strategy_select(
    app: &AppContext,
    run_index: usize,
    (run, heuristic_class): &(SearchSettings, HeuristicClass),
) -> Html {
    let scenario = app.scenario();
    let explorer = app.explorer();
    let compare_state = app.compare_state();
    // The run's own explorer classifies a Python heuristic.
    let run_class = compare_state.playback().explorer(run_index).map(Explorer::heuristic_class);
    let run_class = run_class.filter(|_| run.strategy.algorithm.supports_heuristic() && !heuristic_class.is_decided());
    let heuristic_class = select_heuristic_class(&explorer, run, run_class.unwrap_or(heuristic_class));
    // The depth bound and the beam width have separate fields, so the options ignore them.
    let without_limits = |strategy: &Strategy| Strategy { depth_bound: None, width: DEFAULT_WIDTH, ..strategy.clone() };
    let defaults =
        Algorithm::all().iter().filter(|algorithm| !algorithm.supports_f()).map(|&algorithm| Strategy::new(algorithm));
    let mut merged = merge_options(defaults, [&scenario.strategy, &run.strategy].map(without_limits));
    merged.compact_sort_by_key(|strategy| strategy.algorithm as usize);
    let options = merged.into_iter().filter(|strategy| !strategy.algorithm.supports_picks()).map(|strategy| {
        let name = strategy.algorithm.name();
        let title = app.format_message(format_strategy_title(&strategy, heuristic_class));
        (strategy, name.into(), title.into())
    });
    let onselect = update_run_callback(app, run_index, run, |run, strategy| SearchSettings { strategy, ..run });
    render_grouped_select(
        app.t("setup.strategy"),
        options,
        |strategy| get_algorithm_group(app, strategy.algorithm),
        &without_limits(&run.strategy),
        onselect,
    )
}

fn format_heuristic(app: &AppContext, heuristic: &Heuristic) -> String {
    match heuristic {
        Heuristic::Named(builtin) => app.translate_value("heuristic", *builtin).into(),
        Heuristic::Formula(formula) => format!("h = {formula}"),
        Heuristic::Python(_) => app.t("python.heuristic").into(),
    }
}

fn describe_textbook(textbook: Textbook, rules: &Overrides) -> Message {
    let name = Message::from_variant("textbook", textbook);
    if *rules == Overrides::default() { name } else { Message::new("compare.own_rules").with_message("name", name) }
}

/// Returns the settings of `run` that its strategy's name omits: its limits, and what differs from another run.
fn summarize_options(app: &AppContext, run: &SearchSettings) -> String {
    let compare_state = app.compare_state();
    let algorithm = run.strategy.algorithm;
    let all_runs = || compare_state.run_list.runs().iter().map(|(other, _)| other);
    let has_own_heuristic = algorithm.supports_heuristic()
        && all_runs().any(|other| other.strategy.algorithm.supports_heuristic() && other.heuristic != run.heuristic);
    let has_own_rules = algorithm.varies_by_textbook()
        && all_runs().any(|other| (other.textbook, &other.rules) != (run.textbook, &run.rules));
    let depth_bound = run.strategy.depth_bound.filter(|_| algorithm.supports_depth_bound());
    let options = [
        has_own_heuristic.then(|| format_heuristic(app, &run.heuristic)),
        depth_bound.map(|bound| format!("{} {bound}", app.t("setup.bound"))),
        algorithm.supports_width().then(|| format!("{} {}", app.t("setup.width"), run.strategy.width)),
        has_own_rules.then(|| app.format_message(describe_textbook(run.textbook, &run.rules))),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn render_heuristic_select(app: &AppContext, run_index: usize, run: &SearchSettings) -> Html {
    let scenario = app.scenario();
    let builtin = scenario.problem.kind().heuristics().iter().map(|&builtin| Heuristic::Named(builtin));
    let extras =
        [scenario.selected_heuristic(), run.heuristic.clone()].into_iter().chain(find_user_heuristic(&scenario));
    let options = merge_options(builtin, extras)
        .into_iter()
        .map(|heuristic| (heuristic.clone(), heuristic.to_string().into(), format_heuristic(app, &heuristic).into()));
    let onselect = update_run_callback(app, run_index, run, |run, heuristic| SearchSettings { heuristic, ..run });
    render_select(app.t("setup.heuristic"), options, &run.heuristic, onselect)
}

fn render_depth_bound_field(app: &AppContext, run_index: usize, run: &SearchSettings) -> Html {
    let set = update_run_callback(app, run_index, run, |run, depth_bound| SearchSettings {
        strategy: Strategy { depth_bound, ..run.strategy },
        ..run
    });
    let commit = Callback::from(move |text: String| parse_depth_bound(&text).map(|bound| set.emit(bound)).err());
    html! {
        <Field label={app.t("setup.bound")} kind={FieldKind::Number} placeholder={app.t("setup.no_bound")}
            value={run.strategy.depth_bound.map(|bound| bound.to_string()).unwrap_or_default()} {commit} />
    }
}

fn render_beam_width_field(app: &AppContext, run_index: usize, run: &SearchSettings) -> Html {
    let set = update_run_callback(app, run_index, run, |run, width| SearchSettings {
        strategy: Strategy { width, ..run.strategy },
        ..run
    });
    let commit = Callback::from(move |text: String| parse_beam_width(&text).map(|width| set.emit(width)).err());
    html! {
        <Field label={app.t("setup.width")} kind={FieldKind::Number} value={run.strategy.width.to_string()} {commit} />
    }
}

/// Renders the textbook selector. A textbook with overridden rules is a separate option.
fn render_textbook_select(app: &AppContext, run_index: usize, run: &SearchSettings) -> Html {
    let scenario = app.scenario();
    let current = (run.textbook, run.rules.clone());
    let defaults = Textbook::all().iter().map(|&textbook| (textbook, Overrides::default()));
    let merged = merge_options(defaults, [(scenario.textbook, scenario.rules.clone()), current.clone()]);
    let options = merged.into_iter().map(|(textbook, rules)| {
        let name = describe_textbook(textbook, &rules);
        ((textbook, rules), textbook.name().into(), app.format_message(name).into())
    });
    let onselect =
        update_run_callback(app, run_index, run, |run, (textbook, rules)| SearchSettings { textbook, rules, ..run });
    render_select(app.t("setup.textbook"), options, &current, onselect)
}

/// Renders the node that `run` selects at `step`, or its outcome if it has ended.
fn render_step_description(app: &AppContext, problem: &AnyProblem, run: &dyn Timeline, step: Step) -> Html {
    let selected = run.step_record(step).filter(|_| step < run.step_count()).map(|record| record.node);
    let (class, message) = match (find_run_error(run), selected) {
        (Some(error), _) => ("sl-bad", describe_scenario_error(&error)),
        (None, Some(id)) => {
            let message = Message::new("compare.takes").with("name", problem.short_name(run.state(id)));
            let key = run.node(id, step.previous()).key;
            ("", message.with("key", run.config().strategy.algorithm.key().name()).with("value", key))
        }
        (None, None) if step < run.step_count() => ("", Message::new("compare.at_start")),
        (None, None) => {
            let outcome = RunOutcome::from_run(run);
            (if outcome.solution().is_some() { "sl-good" } else { "sl-caution" }, describe_status(&outcome))
        }
    };
    html!(<p {class}>{app.render_message(&message)}</p>)
}

fn render_progress(app: &AppContext, problem: &AnyProblem, run: &dyn Timeline, step: Step) -> Html {
    let counts = DisplayedCounts::from_step(run, step);
    let frontier_label = if run.config().strategy.algorithm.is_stack_based() { "list.stack" } else { "legend.open" };
    let frontier_size = if step == run.step_count() && run.is_recording_truncated() {
        run.totals().open
    } else {
        run.frontier_size(step)
    };
    let counts = [
        ("count.expanded", counts.expanded),
        ("count.generated", counts.generated),
        (frontier_label, frontier_size.into()),
    ];
    html! {
        <>
            {render_step_description(app, problem, run, step)}
            <dl>for (name, count) in counts { <div><dt>{app.t(name)}</dt><dd>{format_count(count)}</dd></div> }</dl>
        </>
    }
}

pub fn render_run_column(
    app: &AppContext,
    run_index: usize,
    classified_run @ (run, _): &(SearchSettings, HeuristicClass),
) -> Html {
    let compare_state = app.compare_state();
    let explorer = app.explorer();
    let embed_config = app.embed_config();
    let algorithm = run.strategy.algorithm;
    let playback = compare_state.playback();
    let name = app.format_message(Message::new("compare.run").count(run_index + 1));
    let is_locked = !embed_config.may_change(Permission::Strategy);
    let may_remove = compare_state.run_list.runs().len() > 2;
    let options = [
        algorithm.supports_heuristic().then(|| render_heuristic_select(app, run_index, run)),
        algorithm.supports_depth_bound().then(|| render_depth_bound_field(app, run_index, run)),
        algorithm.supports_width().then(|| render_beam_width_field(app, run_index, run)),
        algorithm.varies_by_textbook().then(|| render_textbook_select(app, run_index, run)),
    ];
    let header = html! {
        <>
            <h2 data-look={run_index.to_string()}>{name.clone()}{render_swatch(run_index)}</h2>
            <fieldset class="sl-run-strategy sl-unlabelled" disabled={is_locked}>
                {render_strategy_select(app, run_index, classified_run)}
            </fieldset>
            <p class="sl-run-summary">{summarize_options(app, run)}</p>
            if options.iter().any(Option::is_some) {
                <Menu label={app.t("graph_view.run_settings")} icon={Icon::Sliders}>
                    <fieldset class="sl-run-options" disabled={is_locked}>{for options.into_iter().flatten()}</fieldset>
                </Menu>
            }
            if may_remove && !is_locked {
                {render_icon_button(
                    Icon::Remove,
                    app.t("compare.remove"),
                    true,
                    compare_action_callback(app, CompareAction::RemoveRun(run_index)),
                )}
            }
        </>
    };
    html! {
        <section class="sl-run-column" aria-label={name}
            onpointerleave={explorer.selection().hovered.map(|_| app.action_callback(ExplorerAction::Hover(None)))}>
            <RunFrame {header}>
                if playback.explorer(run_index).is_some() {
                    <RunView key={playback.id()} {run_index} />
                } else if let Some(job) = playback.job(run_index) {
                    <div class="sl-run-python"><PythonStatus job={job.clone()} /></div>
                }
            </RunFrame>
            <div class="sl-run-column-foot">
                if let Some(Ok(comparison)) = playback.outcome() {
                    {render_progress(
                        app,
                        comparison.problem(run_index),
                        &*comparison.runs()[run_index],
                        comparison.clamp_step(run_index, Step(playback.position().0)),
                    )}
                }
            </div>
        </section>
    }
}

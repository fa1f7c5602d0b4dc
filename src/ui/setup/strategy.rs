//! The algorithm and heuristic selectors, and the guarantees of their combination.

use super::formula::{find_or_create_user_heuristic, render_f_field, render_heuristic_select, set_heuristic_action};
use super::user_code::{list_user_search_options, render_user_search_controls};
use crate::analysis::{HeuristicClass, Optimality, guarantee_messages};
use crate::i18n::Message;
use crate::problems::{ValidationError, text_input};
use crate::scenario::{ScenarioError, ScenarioErrorKind, UserSource};
use crate::search::{Algorithm, Cost, Named};
use crate::state::{Action, Edit};
use crate::ui::context::{AppContext, use_app};
use crate::ui::graph::HeuristicNote;
use crate::ui::widgets::{
    CallbackExt, Field, FieldKind, Severity, Slider, render_callout, render_grouped_select, render_placeholder,
};
use yew::prelude::*;

pub fn parse_integer(text: &str) -> Result<u32, Message> {
    text_input::parse_u32(text).ok_or_else(|| Message::new("setup.not_whole").with("found", text))
}

/// Renders a slider for weights from 0 to 5. A separate field takes larger or more precise values.
pub fn render_weight_slider(app: &AppContext, weight: Cost) -> Html {
    let oninput = app
        .map_callback(|weight| Action::Adjust(Edit::Weight(weight)))
        .filter_map_input(|value: f64| text_input::parse_cost(&value.to_string()).ok());
    html! {
        <label class="sl-weight">
            <span>{app.t("setup.weight")}</span>
            <Slider label={app.t("rules.weight")} value={weight.to_f64()} max=5.0 step=0.1
                value_text={weight.to_string()} {oninput} onchange={app.action_callback(Action::EndAdjusting)} />
            <b>{weight.to_short_string()}</b>
        </label>
    }
}

/// Parses a depth bound. Returns `Ok(None)`, meaning no bound, if `text` is blank.
pub fn parse_depth_bound(text: &str) -> Result<Option<u32>, Message> {
    match text.trim() {
        "" => Ok(None),
        text => parse_integer(text).map(Some),
    }
}

pub fn parse_beam_width(text: &str) -> Result<u32, Message> {
    text_input::parse_u32(text)
        .filter(|&width| width > 0)
        .ok_or_else(|| Message::new("setup.not_width").with("found", text))
}

/// Returns the option group label for `algorithm`, or `None` for the basic algorithms, which are listed first.
pub fn get_algorithm_group(app: &AppContext, algorithm: Algorithm) -> Option<&'static str> {
    Some(app.t(match algorithm {
        Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::BranchAndBound => "setup.group.stack",
        Algorithm::HillClimbing | Algorithm::Beam => "setup.group.best",
        Algorithm::Bidirectional => "setup.group.two_ends",
        _ => return None,
    }))
}

fn render_guarantee(app: &AppContext) -> Option<Html> {
    let state = app.state();
    if let Err(ScenarioErrorKind::Validation(
        error @ (ValidationError::SequenceScoreUndefined | ValidationError::TooLargeToEnumerate),
    )) = state.explorer().run().map_err(|error| &error.kind)
    {
        return Some(render_callout(Severity::Error, app.render_message(&error.message())));
    }
    if let Err(ScenarioError {
        kind: error_kind @ (ScenarioErrorKind::Unsolvable | ScenarioErrorKind::Irreversible),
        ..
    }) = state.explorer().run()
    {
        let key = if *error_kind == ScenarioErrorKind::Unsolvable { "setup.unsolvable" } else { "setup.irreversible" };
        return Some(render_callout(Severity::Error, app.t(key).into()));
    }
    // The guarantees are those of the reference, and say nothing about a user's search.
    if state.scenario().user_search.is_some() {
        return None;
    }
    let is_informed = state.scenario().strategy.algorithm.supports_heuristic();
    if state.is_heuristic_class_pending() || is_informed && state.explorer().enumeration().is_pending() {
        return Some(render_callout(Severity::Info, app.t("setup.checking").into()));
    }
    let guarantee = state.explorer().guarantee().filter(|_| state.explorer().run().is_ok())?;
    let severity = match guarantee.optimality {
        Optimality::Optimal => Severity::Success,
        Optimality::NotGuaranteed(reason) if reason.is_avoidable() => Severity::Warning,
        _ => Severity::Info,
    };
    let optimality = guarantee_messages::describe_optimality(guarantee, state.explorer().heuristic_class());
    let is_unchecked = state.scenario().needs_python()
        && *state.explorer().heuristic_class() == HeuristicClass::Unknown
        && state.heuristics_state().report().is_none();
    let check_hint = is_unchecked.then(|| Message::new("setup.check_on_tab"));
    let reasons = [Some(optimality), check_hint, guarantee_messages::describe_completeness(guarantee)];
    Some(html! {
        <details class="sl-guarantee">
            <summary>
                {render_callout(severity, app.render_message(&guarantee_messages::summarize_guarantee(guarantee)))}
            </summary>
            for reason in reasons.into_iter().flatten() { <p>{app.render_message(&reason)}</p> }
        </details>
    })
}

/// States whether the algorithm is complete and optimal, with the reasons in a disclosure.
#[component]
pub fn GuaranteeSummary() -> Html {
    render_guarantee(&use_app()).unwrap_or_else(render_placeholder)
}

/// Names the algorithm above the picture, while the setup panel is collapsed.
#[component]
pub fn AlgorithmCaption() -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let strategy = &explorer.scenario().strategy;
    let name = match explorer.scenario().user_search.as_ref().map(|search| &search.source) {
        Some(UserSource::Python(_)) => Message::new("setup.user_search"),
        Some(UserSource::Trace(_)) => Message::new("setup.user_trace"),
        None => guarantee_messages::describe_algorithm(strategy.algorithm, strategy, explorer.heuristic_class()),
    };
    html!(<b class="sl-algorithm-caption">{app.render_message(&name)}</b>)
}

/// Returns every built-in algorithm as an option of a selector.
pub fn list_algorithm_options(app: &AppContext) -> Vec<(Algorithm, AttrValue, AttrValue)> {
    let scenario = app.scenario();
    let explorer = app.explorer();
    let create_option = |&algorithm: &Algorithm| {
        let name = guarantee_messages::describe_algorithm(algorithm, &scenario.strategy, explorer.heuristic_class());
        (algorithm, algorithm.name().into(), app.format_message(name).into())
    };
    Algorithm::all().iter().map(create_option).collect()
}

#[derive(Clone, PartialEq)]
enum StrategyChoice {
    Builtin(Algorithm),
    User(UserSource),
}

fn render_strategy_select(app: &AppContext) -> Html {
    let scenario = app.scenario();
    let builtins = list_algorithm_options(app).into_iter();
    let user_searches = list_user_search_options(app, &scenario).into_iter();
    let options = builtins
        .map(|(algorithm, name, text)| (StrategyChoice::Builtin(algorithm), name, text))
        .chain(user_searches.map(|(source, name, text)| (StrategyChoice::User(source), name, text)));
    let current = match &scenario.user_search {
        Some(search) => StrategyChoice::User(search.source.clone()),
        None => StrategyChoice::Builtin(scenario.strategy.algorithm),
    };
    let get_group = |choice: &StrategyChoice| match *choice {
        StrategyChoice::Builtin(algorithm) => get_algorithm_group(app, algorithm),
        StrategyChoice::User(_) => Some(app.t("setup.group.user_code")),
    };
    let onselect = app.edit_callback(|choice| match choice {
        StrategyChoice::Builtin(algorithm) => Edit::Algorithm(algorithm),
        StrategyChoice::User(source) => Edit::UserSearch(source),
    });
    render_grouped_select(app.t("setup.strategy"), options, get_group, &current, onselect)
}

#[component]
pub fn StrategyPanel() -> Html {
    let app = use_app();
    let scenario = app.scenario();
    let strategy = &scenario.strategy;
    let heuristics = scenario.problem.kind().heuristics();
    let commit_bound = app.parse_callback(|text| parse_depth_bound(text).map(Edit::DepthBound));
    html! {
        <>
            <h2>{app.t("setup.strategy")}</h2>
            <div class="sl-unlabelled">{render_strategy_select(&app)}</div>
            if let Some(search) = &scenario.user_search {
                {render_user_search_controls(&app, search, strategy.algorithm)}
            }
            if let Some(f) = strategy.formula() { {render_f_field(&app, &f)} }
            if strategy.algorithm.supports_heuristic() {
                {render_heuristic_select(
                    &app,
                    ("setup.heuristic", "setup.h"),
                    heuristics,
                    (&scenario.selected_heuristic(), Some(find_or_create_user_heuristic(&app))),
                    set_heuristic_action,
                )}
                <HeuristicNote />
            }
            if strategy.algorithm.supports_depth_bound() {
                <Field label={app.t("setup.bound")} kind={FieldKind::Number} placeholder={app.t("setup.no_bound")}
                    value={strategy.depth_bound.map(|commit_bound| commit_bound.to_string()).unwrap_or_default()}
                    commit={commit_bound} />
            }
            if strategy.algorithm.supports_width() {
                <Field label={app.t("setup.width")} kind={FieldKind::Number} value={strategy.width.to_string()}
                    commit={app.parse_callback(|text| parse_beam_width(text).map(Edit::BeamWidth))} />
            }
        </>
    }
}

//! The textbook, the active search rules and the advanced options, in a collapsible section.

use super::render_with_permission;
use super::strategy::{parse_integer, render_weight_slider};
use crate::i18n::Message;
use crate::problems::text_input;
use crate::search::{GoalTest, Named, OnClosed, Overrides, Rules, SearchConfig, Textbook, Tie};
use crate::state::{Action, Edit, Permission};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{Field, FieldKind, render_button, render_checkbox, render_named_select};
use yew::prelude::*;

/// Returns a callback that overrides the rule in `field`. Choosing the textbook's `default` removes the override.
fn override_callback<T: PartialEq + Clone + 'static>(
    app: &AppContext,
    default: T,
    field: fn(&mut Overrides) -> &mut Option<T>,
) -> Callback<T> {
    let rules = app.scenario().rules.clone();
    app.edit_callback(move |value| {
        let mut rules = rules.clone();
        *field(&mut rules) = if value == default { None } else { Some(value) };
        Edit::Rules(rules)
    })
}

/// Renders one selector per tie-breaking rule. Age resolves every tie, so the last rule is `oldest` or `newest`.
fn render_tie_rules(app: &AppContext, config: &SearchConfig, onchange: &Callback<Vec<Tie>>) -> Html {
    let ties = config.rules.effective_ties();
    let render_select = |(index, &tie): (usize, &Tie)| {
        let earlier = &ties[..index];
        let values: Vec<Tie> = Tie::all()
            .iter()
            .copied()
            .filter(|tie| !earlier.iter().any(|earlier_tie| earlier_tie.subsumes(*tie)))
            .collect();
        let rules = config.rules.clone();
        let ties = ties.clone();
        let onselect = onchange.reform(move |tie| {
            let mut ties = ties.clone();
            // The age rule stays last, so a rule that replaces it is inserted before it.
            if index + 1 == ties.len() {
                ties.insert(index, tie)
            } else {
                ties[index] = tie
            }
            Rules { ties, ..rules.clone() }.effective_ties()
        });
        render_named_select(app, (if index == 0 { "rules.ties" } else { "rules.then" }, "tie"), &values, tie, onselect)
    };
    ties.iter().enumerate().map(render_select).collect()
}

/// Renders the rules that apply only to algorithms that use OPEN and CLOSED.
fn render_open_closed_rules(app: &AppContext, config: &SearchConfig, base_rules: &Rules) -> Html {
    let rules = &config.rules;
    let tests = if config.all_solutions { &[GoalTest::Selection] } else { GoalTest::all() };
    let applies = |rule: &OnClosed| *rule != OnClosed::Redirect || config.unmet_redirect_requirement().is_none();
    let on_closed: Vec<OnClosed> = OnClosed::all().iter().copied().filter(applies).collect();
    html! {
        <>
            {render_named_select(app, ("rules.goal_test", "goal_test"), tests, rules.goal_test,
                override_callback(app, base_rules.goal_test, |rules| &mut rules.goal_test))}
            {render_named_select(app, ("rules.ancestors", "ancestors"), Named::all(), rules.ancestors,
                override_callback(app, base_rules.ancestors, |rules| &mut rules.ancestors))}
            {render_named_select(app, ("rules.on_open", "on_open"), Named::all(), rules.on_open,
                override_callback(app, base_rules.on_open, |rules| &mut rules.on_open))}
            {render_named_select(app, ("rules.on_closed", "on_closed"), &on_closed, rules.on_closed,
                override_callback(app, base_rules.on_closed, |rules| &mut rules.on_closed))}
            {render_tie_rules(app, config, &override_callback(app, base_rules.ties.clone(), |rules| &mut rules.ties))}
        </>
    }
}

fn render_rules(app: &AppContext, config: &SearchConfig) -> Html {
    let scenario = app.scenario();
    let base_rules = scenario.textbook.base_rules(&scenario.strategy, config.all_solutions);
    let algorithm = scenario.strategy.algorithm;
    let set_successor_order = override_callback(app, base_rules.successor_order, |rules| &mut rules.successor_order);
    let reset_rules = app.action_callback(Action::Edit(Edit::Rules(Overrides::default())));
    let all_solutions_label = if algorithm.uses_open_closed() { "rules.all_solutions" } else { "rules.all_paths" };
    let toggle_all_solutions = app.action_callback(Action::Edit(Edit::AllSolutions(!config.all_solutions)));
    let commit_limit = app.parse_callback(|text| match text.trim() {
        "" => Ok(Edit::DefaultLimits),
        text => parse_integer(&text.replace([',', '，'], "")).map(Edit::MaxSelected),
    });
    let limit = scenario.explicit_max_selected();
    html! {
        <>
            {render_named_select(app, ("rules.successor_order", "successor_order"), Named::all(),
                config.rules.successor_order, set_successor_order)}
            if algorithm.uses_open_closed() { {render_open_closed_rules(app, config, &base_rules)} }
            if algorithm.supports_all_solutions() {
                {render_checkbox(app.t(all_solutions_label), config.all_solutions, toggle_all_solutions)}
            }
            <Field label={app.t("rules.budget")} kind={FieldKind::Number} placeholder={app.t("rules.default_limit")}
                value={limit.map(|limit| limit.to_string()).unwrap_or_default()} commit={commit_limit} />
            if scenario.rules.count() > 0 { {render_button(app.t("rules.reset"), reset_rules)} }
        </>
    }
}

fn render_weight(app: &AppContext) -> Html {
    let weight = app.scenario().strategy.weight;
    let commit =
        app.parse_callback(|text| text_input::parse_cost(text).map(Edit::Weight).map_err(|error| error.message(text)));
    html! {
        <>
            {render_weight_slider(app, weight)}
            <Field label={app.t("rules.weight")} kind={FieldKind::Number} value={weight.to_string()} {commit} />
        </>
    }
}

#[component]
pub fn OptionsPanel() -> Html {
    let app = use_app();
    let scenario = app.scenario();
    let override_count = scenario.rules.count();
    let set_textbook = app.edit_callback(Edit::Textbook);
    let textbook_select =
        render_named_select(&app, ("setup.textbook", "textbook"), Textbook::all(), scenario.textbook, set_textbook);
    html! {
        <details class="sl-more sl-options">
            <summary>
                {app.t("workspace.options")}
                if override_count > 0 {
                    {app.format_message(Message::new("workspace.options.changed").count(override_count))}
                }
            </summary>
            {render_with_permission(&app, Permission::Rules, textbook_select)}
            if scenario.strategy.algorithm.supports_weight() {
                {render_with_permission(&app, Permission::Strategy, render_weight(&app))}
            }
            if let Ok(config) = scenario.search_config() {
                {render_with_permission(&app, Permission::Rules, render_rules(&app, &config))}
            }
        </details>
    }
}
